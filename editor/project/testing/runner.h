// Tests run in a copy of the program, so that one which crashes it costs no other. The copy tells how far it has come.
#pragma once

#include "project/testing/testing.h"

typedef struct TarnTestPlace {
    uint32_t file; // in the folder, from 1; 0 while the project opens or closes
    uint32_t test; // in the file, from 1; 0 while the file loads
} TarnTestPlace;

typedef struct TarnTestLeg {
    TarnTestRun *run;
    const char *directory;
    const char *user_folder;
    TarnTestPlace after; // where the copy before this one died
} TarnTestLeg;

// runner.c
bool tarn_tests_run_leg(const TarnTestLeg *leg, TarnError *error);

// supervisor.c
void tarn_tests_tell_begun(TarnTestPlace place, const char *file, const char *name);
void tarn_tests_tell_result(const TarnTestResult *result);
void tarn_test_result_free(TarnTestResult *result);
