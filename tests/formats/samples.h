// samples/N holds a file of each format as the program wrote it at version N. They are never written again.
#pragma once

#include "support/editor/session.h"

// Copies a sample of version 1 to the scratch folder, and returns where it is.
const char *copy_sample(const char *sample, const char *to);
// An editor on a copy of the sample project, as "project".
TarnEditor *sample_editor(void);
const TarnJson *entity_member(TarnEditor *editor, const char *path, const char *member);
// With the first `from`, which must be there, replaced.
const char *replaced(const char *text, const char *from, const char *to);
