// The flags that `tarn run`, an exported game and a C program share.
#pragma once

#include "core/memory.h"

#define TARN_MAX_VIEW_SIZE 8192

typedef enum TarnExitStatus {
    TARN_EXIT_SUCCESS = 0,
    TARN_EXIT_FAILURE = 1,
    TARN_EXIT_USAGE = 2,
} TarnExitStatus;

// All zero plays in a window until it is closed.
typedef struct TarnRunFlags {
    bool help;
    bool headless;
    bool hash;
    bool has_steps;
    uint64_t steps;
    bool has_seed;
    uint64_t seed;
    const char *record;
    const char *replay;
    const char *trace;
    const char *screenshot;
    int32_t width; // 0 unless --size is given
    int32_t height;
} TarnRunFlags;

typedef struct TarnRunFlag {
    const char *name;
    const char *value; // NULL for a switch
    const char *help;  // NULL for one that is not listed
} TarnRunFlag;

// Ended by one with no name.
extern const TarnRunFlag tarn_run_flags[];
// A line for each flag.
const char *tarn_run_flags_help(TarnArena *arena);

// Reads arguments that do not include the program's name.
bool tarn_run_flags_parse(int count, char *const *arguments, TarnRunFlags *flags, TarnError *error);
// Whether the argument after this one belongs to it.
bool tarn_run_flag_takes_value(const char *argument);
