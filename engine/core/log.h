// Reading the log back. Writing is tarn_log, in <tarn/base.h>.
#pragma once

#include <stdarg.h>
#include <tarn/base.h>

// How many entries are kept.
#define TARN_LOG_CAPACITY 10000

extern const char *const tarn_severity_names[];

// What an entry is about, for the console to jump to. Any part may be zero.
typedef struct TarnLogSubject {
    TarnId entity;
    const char *file;
    uint32_t line;
} TarnLogSubject;

typedef struct TarnLogEntry {
    uint64_t sequence; // counts from 1
    TarnSeverity severity;
    const char *message;
    TarnLogSubject subject;
} TarnLogEntry;

void tarn_log_about(TarnSeverity severity, TarnLogSubject subject, const char *format, ...) TARN_PRINTF(3, 4);
// The sequence number of the newest entry.
uint64_t tarn_log_latest(void);
// Visits the entries after `since`, oldest first. The log is locked meanwhile, so `visit` must not log.
void tarn_log_read(uint64_t since, void (*visit)(const TarnLogEntry *entry, void *context), void *context);
// Drops all that this thread logs meanwhile: for frames that have run, and logged, before.
void tarn_log_set_muted(bool muted);
// From now on all entries also go to this file, up to a few MiB. NULL closes it.
bool tarn_log_to_file(const char *path);
// For a panic: writes to that file with no lock and no allocation.
void tarn_log_last_words(const char *format, va_list arguments) TARN_PRINTF(1, 0);
// Sets the least severity that goes to stderr. It starts as info, or as the variable TARN_LOG names it ("off" for
// none).
void tarn_log_set_echo(TarnSeverity least);
