// Jolt is built for AVX2, and its library runs code as it loads. An older processor is turned away before that.
#include <unistd.h>

#ifdef __x86_64__

// This runs before any library is ready, the sanitizers' included.
__attribute__((no_sanitize("address", "undefined"))) static void require_avx2(void) {
    static const char message[] = "This program needs a processor with AVX2, which most have had since 2015.\n";
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2")) {
        (void)!write(STDERR_FILENO, message, sizeof(message) - 1);
        _exit(1);
    }
}

__attribute__((used, section(".preinit_array"))) static void (*const before_libraries)(void) = require_avx2;

#endif
