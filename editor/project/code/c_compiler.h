// Builds code/*.c into a shared module with the system's compiler, and keeps what it made in .tarn/.
#pragma once

#include "core/embedded.h"
#include "project/code/build.h"

extern const TarnLanguage tarn_language_c;

extern const TarnEmbeddedFile tarn_public_headers[];

#define TARN_C_COMPILER_ADVICE "Install one (on Debian, the package build-essential), or name it in the variable CC"

typedef TARN_ARRAY(const char *) TarnCompilerWords;

// What starts the compiler: at least one word. They live in the arena, and the caller frees the array.
TarnCompilerWords tarn_c_compiler_words(TarnArena *arena);

// Reports each message of gcc or clang with its place. A fault in a macro of Tarn's is placed where that was used.
void tarn_c_report_output(TarnBuild *build, const char *output);
