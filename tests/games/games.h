// What is asked of every game template, as a user gets it.
#pragma once

#include "support/editor/programs.h"

// Makes the project in the scratch folder, under its template's name, and returns its path.
const char *new_game(const char *template_name);
// Fails unless the program succeeded with no warning. Returns the run.
TestRun assert_clean(TestRun run);
// Runs `lua` as a gameplay test. The run must rewind to the same hash, and the game's export must replay to it.
void assert_game_repeats(const char *template_name, const char *lua);
// From the title, the directional pad must reach every control of the options, and lead out of each.
void assert_gamepad_works_options(const char *template_name);
