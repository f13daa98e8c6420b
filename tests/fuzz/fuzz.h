// One program holds all fuzzers; the variable TARN_FUZZER names the one that runs. seeds.c makes their first inputs.
#pragma once

#include "core/json.h"

typedef struct FuzzInput {
    const char *data;
    size_t size;
} FuzzInput;

void fuzz_register(const char *name, void (*run)(FuzzInput input));

// clang-format off
#define FUZZER(name)                                                                                                   \
    static void fuzz_##name(FuzzInput input);                                                                          \
    TARN_AT_LOAD(register_##name) {                                                                                    \
        fuzz_register(#name, fuzz_##name);                                                                             \
    }                                                                                                                  \
    static void fuzz_##name(FuzzInput input)
// clang-format on

// Takes the bytes up to the next zero, for inputs that hold several texts.
FuzzInput fuzz_next_part(FuzzInput *input);
// A block of exactly that size, so that a read past its end is caught. Free it with tarn_free.
char *fuzz_copy(FuzzInput input);
// In the folder that TARN_FUZZ_SCRATCH names, which is the only place where a fuzzer writes.
const char *fuzz_path(const char *name);
void fuzz_write(const char *name, const char *bytes, size_t size);
// Ends the run with the error's message, unless the call succeeded.
void fuzz_require(bool succeeded, const TarnError *error);
