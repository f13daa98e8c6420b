// Builds code/*.c into a shared module with the system's compiler, and keeps what it made in .tarn/.
#pragma once

#include "project/code/build.h"

extern const TarnLanguage tarn_language_c;

typedef struct TarnPublicHeader {
    const char *path;
    const char *text;
} TarnPublicHeader;

// Ended by one with no path.
extern const TarnPublicHeader tarn_public_headers[];

// Reports each message of gcc or clang with its place. A fault in a macro of Tarn's is placed where that was used.
void tarn_c_report_output(TarnBuild *build, const char *output);
