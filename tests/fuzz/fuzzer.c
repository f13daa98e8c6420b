#include "fuzz.h"

#include "core/path.h"
#include "core/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Fuzzer {
    const char *name;
    void (*run)(FuzzInput input);
} Fuzzer;

static TARN_ARRAY(Fuzzer) fuzzers;
static Fuzzer chosen;
static TarnArena paths;

void fuzz_register(const char *name, void (*run)(FuzzInput input)) {
    tarn_array_push(&fuzzers, (Fuzzer){name, run});
}

FuzzInput fuzz_next_part(FuzzInput *input) {
    FuzzInput part = {input->data, strnlen(input->data, input->size)};
    size_t taken = part.size + (part.size < input->size);
    *input = (FuzzInput){input->data + taken, input->size - taken};
    return part;
}

char *fuzz_copy(FuzzInput input) {
    return memcpy(tarn_allocate(input.size), input.data, input.size);
}

const char *fuzz_path(const char *name) {
    return tarn_path_join(&paths, getenv("TARN_FUZZ_SCRATCH"), name);
}

void fuzz_write(const char *name, const char *bytes, size_t size) {
    TarnError error;
    fuzz_require(tarn_file_save_unsynced(fuzz_path(name), bytes, size, &error), &error);
}

void fuzz_require(bool succeeded, const TarnError *error) {
    if (!succeeded) {
        tarn_panic("%s", error->message);
    }
}

// Without a name it lists the names.
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    const char *name = getenv("TARN_FUZZER");
    for (uint32_t i = 0; i < fuzzers.count; i++) {
        if (!name) {
            puts(fuzzers.items[i].name);
        } else if (tarn_text_equal(name, fuzzers.items[i].name)) {
            chosen = fuzzers.items[i];
        }
    }
    if (!name) {
        exit(0);
    }
    if (!chosen.run || !getenv("TARN_FUZZ_SCRATCH")) {
        fputs("TARN_FUZZER must name a fuzzer, and TARN_FUZZ_SCRATCH an empty folder.\n", stderr);
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen.run((FuzzInput){(const char *)data, size});
    tarn_arena_reset(&paths);
    return 0;
}
