// Gameplay tests: the project's tests/*.lua.
#pragma once

#include "command/editor.h"
#include "core/json_writer.h"

#include <SDL3/SDL_atomic.h>

#define TARN_TEST_FOLDER "tests"
#define TARN_TEST_REFERENCES "tests/screenshots"
#define TARN_TEST_OUTPUT ".tarn/test-results"

typedef struct TarnTestResult {
    const char *file;
    const char *name;
    TarnBuffer failure; // empty if it passed
    TarnBuffer log;
    TARN_ARRAY(const char *) pictures; // of the differences, project-relative
    uint64_t steps;
    double seconds;
} TarnTestResult;

typedef struct TarnTestRun {
    const char *filter;                           // a part of "tests/FILE.lua: NAME", in any letter case; may be NULL
    bool update;                                  // pictures that differ become the references
    void (*report)(const TarnTestResult *result); // as each test ends

    TARN_ARRAY(TarnTestResult) results;
    uint32_t failed;
    TarnArena arena;
} TarnTestRun;

// Opens the project, and keeps the game's saves and settings away from the player's for the rest of the program. Fails
// only if no test could be run. The program must have no other thread.
bool tarn_tests_run(TarnTestRun *run, const char *project, TarnError *error);
void tarn_test_run_free(TarnTestRun *run);

// test_command.c
typedef struct TarnTestJob {
    const char *directory;
    const char *filter;
    bool update;
    SDL_AtomicInt cancelled;
} TarnTestJob;

// Runs `tarn test` on a trusted project, from any thread, and gives what its --json writes.
bool tarn_tests_run_apart(TarnTestJob *job, TarnJsonDocument *results, TarnError *error);

// report.c
void tarn_test_run_write_junit(const TarnTestRun *run, TarnBuffer *text);
void tarn_test_run_write_json(const TarnTestRun *run, TarnBuffer *text);

// pictures.c
typedef struct TarnPictureComparison {
    const char *reference;
    const char *actual;
    const char *difference; // written if they differ: the reference, the picture, and the differing pixels in red
    double threshold;       // by which a channel may differ, 0 to 1
    double tolerance;       // the share of the pixels that may differ by more
} TarnPictureComparison;

bool tarn_pictures_match(const TarnPictureComparison *comparison, TarnError *error);
