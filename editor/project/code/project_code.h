// A project's C code: built, loaded, and kept in step with the disk. All calls are for the main thread.
#pragma once

#include "command/editor.h"
#include "project/code/builder.h"

typedef struct TarnProjectCode TarnProjectCode;

// Builds and loads nothing until it is allowed and updated. `editor` may be NULL.
TarnProjectCode *tarn_project_code_open(const char *directory, TarnEditor *editor);
// Unloads it. Takes NULL.
void tarn_project_code_close(TarnProjectCode *code);
// The editor's own, which it opens, updates and closes by itself.
TarnProjectCode *tarn_editor_code(TarnEditor *editor);

// Taking it back unloads the module.
void tarn_project_code_allow(TarnProjectCode *code, bool allowed);
// Between frames: loads what has been built, and logs what the compiler said. After an error the last good module
// stays.
void tarn_project_code_update(TarnProjectCode *code, TarnBuildUrgency urgency);
// For a run with no editor: allows, builds and loads it. On failure it is still to be closed.
bool tarn_project_code_load(TarnProjectCode *code, TarnError *error);
// Whether all that was on the disk at the last update is loaded, or if not, why.
bool tarn_project_code_check(const TarnProjectCode *code, TarnError *error);

typedef enum TarnCodeState {
    TARN_CODE_NONE,
    TARN_CODE_UNTRUSTED,
    TARN_CODE_BUILDING,
    TARN_CODE_FAILED,
    TARN_CODE_READY
} TarnCodeState;

TarnCodeState tarn_project_code_state(const TarnProjectCode *code);
// A hash of the sources, for recordings.
TarnId tarn_project_code_stamp(const TarnProjectCode *code);
TarnBuilder *tarn_project_code_builder(const TarnProjectCode *code);

// Visits the text of each string literal in the sources that starts with `prefix`, such as "assets/".
void tarn_project_code_visit_literals(const TarnProjectCode *code, const char *prefix,
                                      void (*visit)(const char *text, void *context), void *context);
