// The `tarn` program in a real window on a virtual display, driven with xdotool.
#pragma once

#include "support/editor/programs.h"

#include <tarn/math.h>

// Starts the program on a project, or with NULL in the Hub, and waits for its window.
void desktop_start(const char *project);
// The same with up to 8 arguments, ended by NULL. The window's title must end in "Tarn".
void desktop_start_with(const char *const *given);
// Waits for the program's end, fails the test unless that is a clean success, and returns its log.
const char *desktop_finish(void);
void desktop_signal(int number);

#define XDOTOOL(...) assert_status(TEST_RUN("xdotool", __VA_ARGS__), 0)
void desktop_point(TarnVec2 point);
void desktop_click(TarnVec2 point);
void desktop_resize(int width, int height);
// Returns once the window's title is this.
void desktop_await_title(const char *title);
