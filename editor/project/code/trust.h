// Which projects may have their native code built and loaded. It is the user's word, so it is kept outside them.
#pragma once

#include <tarn/base.h>

bool tarn_project_is_trusted(const char *directory);
bool tarn_project_set_trusted(const char *directory, bool trusted, TarnError *error);
// For a verb that cannot do its work otherwise. `path` is as for tarn_project_locate. Nothing is remembered.
void tarn_project_trust_for_this_run(const char *path);
