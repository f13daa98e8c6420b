#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch

#include "core/platform_isolate.h"

#include "core/platform_local.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RESULT_DESCRIPTOR 3
// A process that waits uses no processor time, so the clock ends it, with room for a busy machine.
#define WAITING_FACTOR 20

// Followed by the output, or by the error's message.
typedef struct Result {
    uint64_t succeeded;
    uint64_t size;
} Result;

static uint64_t address_space_in_use(void) {
    char text[64] = {0};
    int descriptor = open("/proc/self/statm", O_RDONLY);
    if (descriptor < 0) {
        return 0;
    }
    bool known = read(descriptor, text, sizeof text - 1) > 0;
    close(descriptor);
    return known ? strtoull(text, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

static void confine(const TarnIsolatedJob *job, int result) {
    uint64_t in_use = address_space_in_use();
    if (in_use > 0) {
        setrlimit(RLIMIT_AS, &(struct rlimit){in_use + job->memory, in_use + job->memory});
    }
    setrlimit(RLIMIT_CPU, &(struct rlimit){job->seconds, job->seconds + 1});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The program's own handlers, its crash report for one, are not for this process.
    for (int number = 1; number < SIGRTMIN; number++) {
        (void)signal(number, SIG_DFL);
    }
    // Nor are its files, sockets and locks.
    dup2(result, RESULT_DESCRIPTOR);
    int nowhere = open("/dev/null", O_RDWR);
    for (int descriptor = 0; nowhere >= 0 && descriptor < RESULT_DESCRIPTOR; descriptor++) {
        dup2(nowhere, descriptor);
    }
    closefrom(RESULT_DESCRIPTOR + 1);
}

static void send_all(const void *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count = write(RESULT_DESCRIPTOR, (const char *)bytes + sent, size - sent);
        if (count < 0 && errno != EINTR) {
            _exit(1);
        }
        sent += count > 0 ? (size_t)count : 0;
    }
}

_Noreturn static void run_child(const TarnIsolatedJob *job, int result_descriptor) {
    confine(job, result_descriptor);
    TarnBuffer output = {0};
    TarnError error = {0};
    bool succeeded = job->run(job->context, &output, &error);
    Result result = {succeeded, succeeded ? output.size : strlen(error.message)};
    send_all(&result, sizeof result);
    send_all(succeeded ? output.data : error.message, result.size);
    _exit(0);
}

static bool receive_all(int descriptor, void *bytes, size_t size, uint32_t seconds) {
    for (size_t received = 0; received < size;) {
        int ready = poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, (int)seconds * WAITING_FACTOR * 1000);
        ssize_t count = ready > 0 ? read(descriptor, (char *)bytes + received, size - received) : ready;
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        received += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool tarn_run_isolated(const TarnIsolatedJob *job, TarnBuffer *output, TarnError *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return tarn_fail(error, "cannot start a process to read it: %s", strerror(errno));
    }
    pid_t child = fork();
    if (child == 0) {
        run_child(job, ends[1]);
    }
    int cause = errno;
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return tarn_fail(error, "cannot start a process to read it: %s", strerror(cause));
    }
    Result result = {0};
    tarn_buffer_resize(output, 0);
    bool whole = receive_all(ends[0], &result, sizeof result, job->seconds) && result.size <= job->memory &&
                 receive_all(ends[0], tarn_buffer_reserve(output, result.size), result.size, job->seconds);
    close(ends[0]);
    kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        // A signal to this process broke off the wait.
    }
    if (!whole && WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        return tarn_fail(error, "reading it took longer than the limit of %u seconds", job->seconds);
    }
    if (!whole) {
        return tarn_fail(error, "its reader failed, or needed more than the limit of %u MiB",
                         (unsigned)(job->memory >> 20));
    }
    tarn_buffer_resize(output, result.size);
    return result.succeeded || tarn_fail(error, "%s", tarn_buffer_text(output));
}

static int to_original = -1;

void tarn_copy_say(const void *bytes, size_t size) {
    fflush(stdout);
    tarn_write_all(to_original, bytes, size);
}

bool tarn_run_copy(void (*run)(void *context), void *context, TarnBuffer *said, TarnError *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return tarn_fail(error, "could not start: %s", strerror(errno));
    }
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        to_original = ends[1];
        run(context);
        exit(0);
    }
    int cause = errno;
    close(ends[1]);
    char chunk[4096];
    for (ssize_t size; (size = read(ends[0], chunk, sizeof chunk)) > 0 || (size < 0 && errno == EINTR);) {
        tarn_buffer_append(said, chunk, size > 0 ? (size_t)size : 0);
    }
    close(ends[0]);
    if (child < 0) {
        return tarn_fail(error, "could not start: %s", strerror(cause));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) {
        return tarn_fail(error, "crashed (%s)", strsignal(WTERMSIG(status)));
    }
    return status == 0 || tarn_fail(error, "exited with status %d", WEXITSTATUS(status));
}
