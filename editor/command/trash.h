// Where a project keeps, for a week, the files that a command has taken away.
#pragma once

#include "core/memory.h"

#define TARN_TRASH_FOLDER ".tarn/trash"

// A project-relative path in the trash that nothing has yet.
const char *tarn_trash_path(TarnArena *arena, const char *name);
