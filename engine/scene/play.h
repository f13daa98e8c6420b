// The start of Play, in the editor and in a game alike.
#pragma once

#include <tarn/ecs.h>

// A new playing world with the scene of `edited`, built in saved order, so that nothing of how that scene came to be
// (edits, undo, the order of its file) can reach the simulation.
TarnWorld *tarn_scene_begin_play(TarnWorld *edited, uint64_t seed);
