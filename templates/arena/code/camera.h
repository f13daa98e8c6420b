// The camera follows the ship, and makes hits felt.
#pragma once

#include "common.h"

// From 0 to 1. A stronger shake that is still going on wins.
void camera_shake(TarnWorld *world, float strength);
// Nearly stops the game, which then gathers speed again.
void camera_slow_motion(TarnWorld *world);
