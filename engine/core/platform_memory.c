#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_memory.h"

#include <sys/mman.h>

#define SMALL_SIZE ((size_t)4 << 20)
// What the rest of the program needs to report the refusal and go on.
#define SPARE_SIZE ((size_t)48 << 20)

// Untouched pages cost nothing, yet count against a cap on the address space and against the system's whole memory.
bool tarn_memory_has_room(size_t size) {
    if (size < SMALL_SIZE) {
        return true;
    }
    void *block = size < SIZE_MAX / 2
                      ? mmap(NULL, size + SPARE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : MAP_FAILED;
    return block != MAP_FAILED && munmap(block, size + SPARE_SIZE) == 0;
}

bool tarn_memory_check_room(size_t size, const char *subject, TarnError *error) {
    return tarn_memory_has_room(size) ||
           tarn_fail(error, "%s: there is not enough memory for it; it needs %zu MiB more", subject, size >> 20);
}
