// The editor's real window, which shows the Hub or a project.
#pragma once

#include "command/editor.h"
#include "runtime/run_flags.h"

// Opens a project on the scene and selection that its window last showed, or else on its start scene.
TarnEditor *tarn_editor_open_where_left(const char *path, TarnError *error);
// Takes the editor over, and runs until the window closes. With NULL it starts in the Hub. SDL's video must be running.
bool tarn_editor_window_run(TarnEditor *editor, const TarnRunFlags *flags, TarnError *error);
