// Runs code that may crash, hang or eat memory on bad input in a process of its own.
#pragma once

#include "core/text.h"

typedef struct TarnIsolatedJob {
    // Sees a copy of this process's memory, and only its output comes back. No other thread is there, so it must not
    // log, intern, start jobs or take any other lock.
    bool (*run)(const void *context, TarnBuffer *output, TarnError *error);
    const void *context;
    uint64_t memory;  // how many bytes more than this process has it may ask for
    uint32_t seconds; // of processor time
} TarnIsolatedJob;

// From any thread. Replaces the contents of `output`.
bool tarn_run_isolated(const TarnIsolatedJob *job, TarnBuffer *output, TarnError *error);

// Runs a copy of this program, which must have no other thread yet. The copy has no limits, and prints where this does.
// Appends what it says, also if it dies; then this fails with the cause, such as "crashed (Segmentation fault)".
bool tarn_run_copy(void (*run)(void *context), void *context, TarnBuffer *said, TarnError *error);
// For the copy.
void tarn_copy_say(const void *bytes, size_t size);
