// What is wrong with a project's files.
#pragma once

#include <tarn/base.h>

typedef struct TarnCheckReport {
    uint32_t asset_count;
    uint32_t problem_count; // without warnings
} TarnCheckReport;

// Cooks every asset, loads every scene and follows every reference, and changes nothing outside .tarn/. False only if
// the check itself cannot run.
bool tarn_project_check(const char *directory, void (*on_problem)(TarnSeverity severity, const char *message),
                        TarnCheckReport *report, TarnError *error);
