#include "core/log.h"

#include "core/text.h"

#include <SDL3/SDL_mutex.h>
#include <stdio.h>
#include <stdlib.h>

#define LARGEST_LOG_FILE (8L << 20)

const char *const tarn_severity_names[] = {"debug", "info", "warning", "error", NULL};

static struct {
    SDL_InitState started;
    SDL_Mutex *lock;
    int least_echoed;
    FILE *file;
    uint64_t latest;
    TarnLogEntry entries[TARN_LOG_CAPACITY];
} journal;

static _Thread_local bool is_muted;

static int echo_from_environment(void) {
    const char *wanted = getenv("TARN_LOG");
    for (int severity = 0; tarn_severity_names[severity]; severity++) {
        if (tarn_text_equal_folded(wanted, tarn_severity_names[severity])) {
            return severity;
        }
    }
    return tarn_text_equal_folded(wanted, "off") ? TARN_LOG_ERROR + 1 : TARN_LOG_INFO;
}

static void lock_log(void) {
    if (SDL_ShouldInit(&journal.started)) {
        journal.lock = SDL_CreateMutex();
        journal.least_echoed = echo_from_environment();
        SDL_SetInitialized(&journal.started, true);
    }
    SDL_LockMutex(journal.lock);
}

static void write_to_file(const TarnLogEntry *entry) {
    fprintf(journal.file, "%s: %s\n", tarn_severity_names[entry->severity], entry->message);
    if (ftell(journal.file) > LARGEST_LOG_FILE) {
        fputs("warning: the log is full, and ends here\n", journal.file);
        fclose(journal.file);
        journal.file = NULL;
    } else {
        fflush(journal.file);
    }
}

TARN_PRINTF(3, 0)

static void append(TarnSeverity severity, TarnLogSubject subject, const char *format, va_list arguments) {
    if (is_muted) {
        return;
    }
    TarnBuffer message = {0};
    tarn_buffer_format_list(&message, format, arguments);
    subject.file = tarn_text_intern(subject.file);
    lock_log();
    journal.latest++;
    TarnLogEntry *entry = &journal.entries[journal.latest % TARN_LOG_CAPACITY];
    tarn_free(entry->message);
    *entry = (TarnLogEntry){journal.latest, severity, message.data, subject};
    if ((int)severity >= journal.least_echoed) {
        fprintf(stderr, "%s: %s\n", tarn_severity_names[severity], entry->message);
    }
    if (journal.file) {
        write_to_file(entry);
    }
    SDL_UnlockMutex(journal.lock);
}

void tarn_log(TarnSeverity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(severity, (TarnLogSubject){0}, format, arguments);
    va_end(arguments);
}

void tarn_log_about(TarnSeverity severity, TarnLogSubject subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(severity, subject, format, arguments);
    va_end(arguments);
}

uint64_t tarn_log_latest(void) {
    lock_log();
    uint64_t latest = journal.latest;
    SDL_UnlockMutex(journal.lock);
    return latest;
}

void tarn_log_read(uint64_t since, void (*visit)(const TarnLogEntry *entry, void *context), void *context) {
    lock_log();
    if (journal.latest > TARN_LOG_CAPACITY && since < journal.latest - TARN_LOG_CAPACITY) {
        since = journal.latest - TARN_LOG_CAPACITY;
    }
    for (; since < journal.latest; since++) {
        visit(&journal.entries[(since + 1) % TARN_LOG_CAPACITY], context);
    }
    SDL_UnlockMutex(journal.lock);
}

void tarn_log_set_echo(TarnSeverity least) {
    lock_log();
    journal.least_echoed = (int)least;
    SDL_UnlockMutex(journal.lock);
}

void tarn_log_set_muted(bool muted) {
    is_muted = muted;
}

bool tarn_log_to_file(const char *path) {
    lock_log();
    if (journal.file) {
        fclose(journal.file);
    }
    journal.file = path ? fopen(path, "ae") : NULL;
    bool is_open = journal.file != NULL;
    SDL_UnlockMutex(journal.lock);
    return is_open;
}

void tarn_log_last_words(const char *format, va_list arguments) {
    if (journal.file) {
        fputs("fatal: ", journal.file);
        vfprintf(journal.file, format, arguments);
        fputc('\n', journal.file);
        fflush(journal.file);
    }
}
