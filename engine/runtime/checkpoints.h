// A run's saved states, thinned out to stay within a budget.
#pragma once

#include "core/text.h"

#include <tarn/ecs.h>

typedef struct TarnCheckpoint {
    uint32_t position; // how many moments lie behind it
    TarnBuffer bytes;
} TarnCheckpoint;

// All zero keeps none.
typedef struct TarnCheckpoints {
    size_t budget;
    size_t memory;
    TARN_ARRAY(TarnCheckpoint) kept; // by position
    // Since the last one that was taken, restored or passed.
    uint32_t moments;
    double seconds;
    double cost; // of taking one
} TarnCheckpoints;

void tarn_checkpoints_take(TarnCheckpoints *checkpoints, TarnWorld *world, uint32_t position);
// After each moment, with the time that it took. Takes one if that is due.
void tarn_checkpoints_pass(TarnCheckpoints *checkpoints, TarnWorld *world, uint32_t position, double seconds);
// The last one at or before a position, or NULL.
const TarnCheckpoint *tarn_checkpoints_find(const TarnCheckpoints *checkpoints, uint32_t position);
bool tarn_checkpoints_restore(TarnCheckpoints *checkpoints, const TarnCheckpoint *checkpoint, TarnWorld *world,
                              TarnError *error);
void tarn_checkpoints_drop_from(TarnCheckpoints *checkpoints, uint32_t position);
