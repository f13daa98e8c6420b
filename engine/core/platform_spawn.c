#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT_LIMIT ((size_t)4 << 20)
#define CANCEL_CHECK_MILLISECONDS 20

struct TarnProcess {
    pid_t id;
    int output;
};

static int spawn(pid_t *id, const char *const *arguments, const char *directory, int output) {
    TARN_ARRAY(const char *) environment = {0};
    for (char **variable = environ; *variable; variable++) {
        if (!tarn_text_starts_with(*variable, "LC_ALL=")) {
            tarn_array_push(&environment, *variable);
        }
    }
    tarn_array_push(&environment, "LC_ALL=C");
    tarn_array_push(&environment, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, directory);
    // A group of its own, so that cancelling reaches the programs that it starts in turn.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(id, arguments[0], &actions, &attributes, (char *const *)arguments,
                               (char *const *)environment.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    tarn_array_free(&environment);
    return failure;
}

TarnProcess *tarn_process_start(const char *const *arguments, const char *directory, TarnError *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        tarn_fail(error, "cannot run %s: %s", arguments[0], strerror(errno));
        return NULL;
    }
    pid_t id = 0;
    int failure = spawn(&id, arguments, directory, ends[1]);
    close(ends[1]);
    if (failure != 0) {
        close(ends[0]);
        tarn_fail(error, "cannot run %s: %s", arguments[0], strerror(failure));
        return NULL;
    }
    TarnProcess *process = TARN_NEW(TarnProcess);
    *process = (TarnProcess){id, ends[0]};
    return process;
}

// Returns whether more may come.
static bool read_some(const TarnProcess *process, TarnBuffer *output) {
    if (poll(&(struct pollfd){.fd = process->output, .events = POLLIN}, 1, CANCEL_CHECK_MILLISECONDS) <= 0) {
        return true;
    }
    char chunk[4096];
    ssize_t size = read(process->output, chunk, sizeof chunk);
    if (size > 0 && output->size < OUTPUT_LIMIT) {
        tarn_buffer_append(output, chunk, (size_t)size);
    }
    return size > 0 || (size < 0 && errno == EINTR);
}

bool tarn_process_finish(TarnProcess *process, SDL_AtomicInt *cancelled, TarnBuffer *output) {
    while (read_some(process, output)) {
        if (SDL_GetAtomicInt(cancelled)) {
            // SIGTERM lets a compiler remove its temporary files.
            kill(-process->id, SIGTERM);
            break;
        }
    }
    close(process->output);
    int status = -1;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    tarn_free(process);
    return status == 0;
}
