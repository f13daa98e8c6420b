// The process, its user and its standard streams on Linux.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/path.h"
#include "core/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

static int result_stream = STDOUT_FILENO;

const char *tarn_program_path(void) {
    char path[PATH_MAX];
    return tarn_text_intern(realpath("/proc/self/exe", path) ? path : program_invocation_name);
}

char *tarn_user_directory(TarnArena *arena, TarnUserDirectory kind) {
    static const char *const variables[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"};
    static const char *const defaults[] = {".config", ".local/share", ".local/state", ".cache"};
    // The specification has relative paths ignored.
    const char *chosen = getenv(variables[kind]);
    if (chosen && chosen[0] == '/') {
        return tarn_arena_text(arena, chosen);
    }
    const char *home = getenv("HOME");
    if (!home || home[0] != '/') {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : "/tmp";
    }
    return tarn_path_join(arena, home, defaults[kind]);
}

double tarn_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

size_t tarn_resident_memory(void) {
    char line[128] = {0};
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    ssize_t size = read(file, line, sizeof line - 1);
    close(file);
    char *second = line;
    strtoul(line, &second, 10);
    return size > 0 ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void tarn_entropy(void *bytes, size_t size) {
    TARN_REQUIRE(getrandom(bytes, size, 0) == (ssize_t)size);
}

void tarn_stdout_claim(void) {
    if (result_stream != STDOUT_FILENO) {
        return;
    }
    fflush(stdout);
    int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    if (copy >= 0) {
        result_stream = copy;
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    // A reader that leaves is reported by tarn_stdout_write.
    signal(SIGPIPE, SIG_IGN);
}

bool tarn_stdout_write(const char *text, size_t size) {
    fflush(stdout);
    while (size > 0) {
        ssize_t written = write(result_stream, text, size);
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return false;
        }
        if (written > 0) {
            text += written;
            size -= (size_t)written;
        }
    }
    return true;
}
