// For leaving nothing behind when making a folder's contents fails.
#pragma once

#include "core/memory.h"

// The topmost folder that making the absolute `path` would create; NULL if `path` exists.
const char *tarn_first_missing_folder(TarnArena *arena, const char *path);
// Removes `path` and the folders above it up to `top`, as long as they are empty. A NULL `top` removes nothing.
void tarn_remove_empty_folders(TarnArena *arena, const char *path, const char *top);
