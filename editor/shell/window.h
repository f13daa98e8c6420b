// The editor's real window, which shows the Hub or a project.
#pragma once

#include "command/editor.h"
#include "runtime/run_flags.h"

// Takes the editor over, and runs until the window closes. With NULL it starts in the Hub. SDL's video must be running.
// With `resume` it first opens the scene and selection that the project's window last showed, or else its start scene.
bool tarn_editor_window_run(TarnEditor *editor, bool resume, const TarnRunFlags *flags, TarnError *error);
