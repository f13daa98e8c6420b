// A game that uses all that a run can hold: bodies, joints, animation, sound, chance, input, saves, scene changes,
// spawning and destroying, and scripts with upvalues and coroutines.
#pragma once

#include "support/editor/session.h"

// Saved, with the scene open.
TarnEditor *fair_open(void);
// An empty project whose /Counter adds `speed` to `total` in each step, times ten while jump is held.
TarnEditor *counter_open(void);
void counter_write(const char *amount);
// Half a second of sound.
void write_buzz(const char *name);

const char *hash_now(TarnEditor *editor);
uint64_t step_by(TarnEditor *editor, uint64_t steps);
// Returns the hash there. Fails the test if the run has diverged.
const char *seek_to(TarnEditor *editor, uint64_t step);
double number_of(TarnEditor *editor, const char *entity, const char *path);
double timeline_number(TarnEditor *editor, const char *key);
