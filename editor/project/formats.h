// Which of the project's JSON formats a file has, by its name.
#pragma once

#include <tarn/base.h>

// The newest version of that format that this program reads; INT64_MAX for a game's own data, and any other file.
int64_t tarn_project_file_version(const char *path);
