// The bytes of a journal: a header, and then events, each with its size and a checksum.
#pragma once

#include "command/editor_local.h"

#define TARN_JOURNAL_FOLDER ".tarn/journal"
#define TARN_JOURNAL_SUFFIX ".journal"
#define TARN_JOURNAL_VERSION 1

typedef enum JournalEventKind {
    JOURNAL_STEP = 1,
    JOURNAL_UNDO,
    JOURNAL_REDO,
    // From here on, the events apply to this scene; earlier ones are only history.
    JOURNAL_BASE,
    // A base that holds only if the save that it announces went through.
    JOURNAL_SAVING,
} JournalEventKind;

typedef struct JournalBase {
    const char *path; // "" for none
    TarnId hash;      // of that file
    // The scene itself, if it is not what the file holds.
    const char *text;
    size_t text_size;
} JournalBase;

typedef struct JournalEvent {
    JournalEventKind kind;
    Step step;
    JournalBase base;
} JournalEvent;

typedef struct JournalFile {
    uint32_t process;
    TARN_ARRAY(JournalEvent) events;
    TarnArena arena;
} JournalFile;

void tarn_journal_write_header(TarnBuffer *bytes);
void tarn_journal_write_step(TarnBuffer *bytes, const Step *step);
void tarn_journal_write_move(TarnBuffer *bytes, bool forward);
void tarn_journal_write_base(TarnBuffer *bytes, JournalEventKind kind, JournalBase base);

// Reads up to the first event that is torn or damaged. Fails only for a wrong header. Free the file either way.
bool tarn_journal_read(JournalFile *file, const char *name, const char *bytes, size_t size, TarnError *error);
void tarn_journal_file_free(JournalFile *file);
