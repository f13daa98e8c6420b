// Opens the project's files in the user's own code editor.
#pragma once

#include "shell/shell.h"

// The values of the preference, ended by NULL. A preference names no program of its own choosing, since commands can
// change it; the variable TARN_CODE_EDITOR can.
extern const char *const tarn_code_editor_names[];

// Whether the file is one that people write code in.
bool tarn_path_is_code(const char *path);
// Runs script.open, and shows a failure as the shell does.
void tarn_shell_open_code(TarnEditor *editor, const char *path, uint32_t line);
