#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_crash.h"

#include "core/platform_local.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <tarn/base.h>
#include <unistd.h>

static const struct {
    int number;
    const char *name;
} causes[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},
              {SIGFPE, "SIGFPE"},   {SIGABRT, "SIGABRT"}, {SIGTRAP, "SIGTRAP"}};

static struct sigaction former[TARN_COUNT(causes)];
static TarnCrashFiles watched;
// The program's own stack may be what has run out.
static char spare_stack[1 << 16];

static void write_report(int file, const char *cause, bool is_kept) {
    const char *parts[] = {"error: the game crashed with ", cause, is_kept ? "; this run is kept as " : "",
                           is_kept ? watched.kept_recording : "", "\n"};
    for (size_t i = 0; i < TARN_COUNT(parts); i++) {
        tarn_write_all(file, parts[i], strlen(parts[i]));
    }
}

static void stop_watching(void) {
    for (size_t i = 0; i < TARN_COUNT(causes); i++) {
        sigaction(causes[i].number, &former[i], NULL);
    }
}

static void on_crash(int number) {
    stop_watching();
    size_t cause = 0;
    while (causes[cause].number != number) {
        cause++;
    }
    bool is_kept = rename(watched.recording, watched.kept_recording) == 0;
    write_report(STDERR_FILENO, causes[cause].name, is_kept);
    int log = open(watched.log, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (log >= 0) {
        write_report(log, causes[cause].name, is_kept);
        close(log);
    }
    if (is_kept) {
        unlink(watched.kept_log);
        (void)!link(watched.log, watched.kept_log);
    }
    raise(number);
}

void tarn_crash_watch(const TarnCrashFiles *files) {
    if (watched.log) {
        stop_watching();
    }
    watched = files ? *files : (TarnCrashFiles){0};
    if (!files) {
        return;
    }
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    }
    for (size_t i = 0; i < TARN_COUNT(causes); i++) {
        sigaction(causes[i].number, &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, &former[i]);
    }
}
