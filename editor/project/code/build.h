// One run of a compiler over a folder of the project. All but logging may happen on any one thread.
#pragma once

#include "core/memory.h"
#include "core/text.h"

#include <SDL3/SDL_atomic.h>

#define TARN_SOURCE_SIZE_LIMIT ((size_t)64 << 20)

typedef struct TarnBuild TarnBuild;

typedef struct TarnLanguage {
    const char *folder;    // of the project
    const char *extension; // with no such file there is nothing to build
    // Whether another file can change the result, as a header does.
    bool (*is_input)(const char *path);
    // Appends what else the result depends on. For the main thread; may be NULL.
    void (*describe)(TarnBuffer *context);
    // Sets the build's product, or reports errors, or neither if the sources have changed meanwhile.
    void (*compile)(TarnBuild *build);
} TarnLanguage;

typedef struct TarnSourceFile {
    const char *path; // project-relative
    TarnId content;
    bool is_empty;
    bool is_unit; // it has the language's extension
} TarnSourceFile;

typedef struct TarnDiagnostic {
    TarnSeverity severity;
    const char *file; // may be NULL
    uint32_t line;
    const char *message; // starts with the place
} TarnDiagnostic;

struct TarnBuild {
    TarnArena arena;
    const TarnLanguage *language;
    const char *directory;
    TARN_ARRAY(TarnSourceFile) sources; // in a fixed order
    TARN_ARRAY(const char *) folders;
    uint32_t unit_count;
    TarnId fingerprint; // of the sources
    const char *context;
    bool afresh; // trusts nothing that earlier builds left
    SDL_AtomicInt cancelled;

    TARN_ARRAY(TarnDiagnostic) diagnostics;
    uint32_t error_count;
    const char *product; // a file; NULL if none was made
};

// Lists and hashes the sources.
TarnBuild *tarn_build_survey(const TarnLanguage *language, const char *directory);
// Fills in its context.
void tarn_build_describe(TarnBuild *build);
void tarn_build_run(TarnBuild *build);
void tarn_build_destroy(TarnBuild *build);

// The first error, and how many follow. Returns true if there is none.
bool tarn_build_check(const TarnBuild *build, TarnError *error);
void tarn_build_log(const TarnBuild *build);

// For compilers.

void tarn_build_report(TarnBuild *build, TarnSeverity severity, const char *file, uint32_t line, const char *format,
                       ...) TARN_PRINTF(5, 6);
// Whether the sources on disk are still those that were surveyed. If not, nothing that was made of them may be kept.
bool tarn_build_is_current(const TarnBuild *build);
// Leaves a file that holds this text untouched, so that code editors do not see a change. A relative
// path starts at the project, and cannot leave it through a link.
bool tarn_build_write_file(TarnBuild *build, const char *path, const char *text, size_t size);
