// The best score, which lasts from run to run.
#pragma once

#include "common.h"

int64_t record_best(const TarnWorld *world);
// Saves the score if it is the best so far.
void record_offer(TarnWorld *world, int64_t score);
