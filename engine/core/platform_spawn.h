// Runs another program, such as a compiler, from any thread. Its arguments never pass through a shell.
#pragma once

#include "core/text.h"

#include <SDL3/SDL_atomic.h>

typedef struct TarnProcess TarnProcess;

// `arguments` ends with NULL, and the first is looked up on the PATH. It has no input, and runs in the C locale, so
// that its messages can be read.
TarnProcess *tarn_process_start(const char *const *arguments, const char *directory, TarnError *error);
// Appends what it prints on both streams, frees it, and returns whether it succeeded. Setting `cancelled` ends it.
bool tarn_process_finish(TarnProcess *process, SDL_AtomicInt *cancelled, TarnBuffer *output);
