#include "command/journal_file.h"

#include "core/platform_append.h"

#include <string.h>

static const char magic[8] = "TARNJNL";

static void put_number(TarnBuffer *bytes, uint64_t number) {
    tarn_buffer_append(bytes, &number, sizeof number);
}

static void put_id(TarnBuffer *bytes, TarnId id) {
    put_number(bytes, id.high);
    put_number(bytes, id.low);
}

static void put_bytes(TarnBuffer *bytes, const char *data, size_t size) {
    put_number(bytes, size);
    tarn_buffer_append(bytes, data, size);
}

static void put_text(TarnBuffer *bytes, const char *text) {
    put_bytes(bytes, text, strlen(text));
}

// Returns where the event's contents start.
static size_t begin_event(TarnBuffer *bytes, JournalEventKind kind) {
    put_id(bytes, (TarnId){0});
    size_t start = bytes->size;
    put_number(bytes, kind);
    return start;
}

static void end_event(TarnBuffer *bytes, size_t start) {
    uint64_t size_and_checksum[] = {bytes->size - start, tarn_hash_bytes(bytes->data + start, bytes->size - start).low};
    memcpy(bytes->data + start - sizeof size_and_checksum, size_and_checksum, sizeof size_and_checksum);
}

void tarn_journal_write_header(TarnBuffer *bytes) {
    tarn_buffer_append(bytes, magic, sizeof magic);
    put_number(bytes, TARN_JOURNAL_VERSION);
    put_number(bytes, tarn_process_id());
}

static void put_snapshot(TarnBuffer *bytes, const TarnSnapshot *snapshot) {
    put_number(bytes, snapshot->has_instances);
    for (uint32_t i = 0; i < snapshot->entries.count; i++) {
        const TarnSnapshotEntry *entry = &snapshot->entries.items[i];
        put_id(bytes, entry->id);
        put_id(bytes, entry->parent);
        put_id(bytes, entry->previous);
        put_bytes(bytes, tarn_buffer_text(&snapshot->text) + entry->offset, entry->size);
    }
}

void tarn_journal_write_step(TarnBuffer *bytes, const Step *step) {
    size_t start = begin_event(bytes, JOURNAL_STEP);
    put_text(bytes, step->title);
    put_number(bytes, step->before.entries.count);
    put_snapshot(bytes, &step->before);
    put_snapshot(bytes, &step->after);
    put_number(bytes, step->records.count);
    for (uint32_t i = 0; i < step->records.count; i++) {
        const RecordChange *change = &step->records.items[i];
        put_text(bytes, change->kind->name);
        put_text(bytes, change->key);
        put_bytes(bytes, change->before.data, change->before.size);
        put_bytes(bytes, change->after.data, change->after.size);
    }
    end_event(bytes, start);
}

void tarn_journal_write_move(TarnBuffer *bytes, bool forward) {
    end_event(bytes, begin_event(bytes, forward ? JOURNAL_REDO : JOURNAL_UNDO));
}

void tarn_journal_write_base(TarnBuffer *bytes, JournalEventKind kind, JournalBase base) {
    size_t start = begin_event(bytes, kind);
    put_text(bytes, base.path ? base.path : "");
    put_id(bytes, base.hash);
    put_bytes(bytes, base.text, base.text_size);
    end_event(bytes, start);
}

// Past its end it gives zeros, and is no longer valid.
typedef struct Reader {
    const char *at;
    size_t left;
    bool valid;
} Reader;

static Reader take(Reader *reader, uint64_t size) {
    reader->valid = reader->valid && size <= reader->left;
    Reader part = {reader->at, reader->valid ? size : 0, reader->valid};
    reader->at += part.left;
    reader->left -= part.left;
    return part;
}

static uint64_t take_number(Reader *reader) {
    uint64_t number = 0;
    Reader part = take(reader, sizeof number);
    memcpy(&number, part.at, part.left);
    return number;
}

static TarnId take_id(Reader *reader) {
    uint64_t high = take_number(reader);
    return (TarnId){high, take_number(reader)};
}

static Reader take_bytes(Reader *reader) {
    return take(reader, take_number(reader));
}

static void take_into(Reader *reader, TarnBuffer *buffer) {
    Reader part = take_bytes(reader);
    tarn_buffer_append(buffer, part.at, part.left);
}

static char *take_text(Reader *reader, TarnArena *arena) {
    Reader part = take_bytes(reader);
    return tarn_arena_copy(arena, part.at, part.left);
}

static void take_snapshot(Reader *reader, uint64_t count, TarnSnapshot *snapshot) {
    snapshot->has_instances = take_number(reader) != 0;
    for (uint64_t i = 0; i < count && reader->valid; i++) {
        TarnSnapshotEntry entry = {.offset = snapshot->text.size};
        entry.id = take_id(reader);
        entry.parent = take_id(reader);
        entry.previous = take_id(reader);
        take_into(reader, &snapshot->text);
        entry.size = snapshot->text.size - entry.offset;
        reader->valid = reader->valid && !tarn_id_is_null(entry.id);
        tarn_array_push(&snapshot->entries, entry);
    }
}

static void take_step(Reader *reader, TarnArena *arena, Step *step) {
    step->title = tarn_text_copy(take_text(reader, arena));
    uint64_t entities = take_number(reader);
    take_snapshot(reader, entities, &step->before);
    take_snapshot(reader, entities, &step->after);
    for (uint64_t left = take_number(reader); left > 0 && reader->valid; left--) {
        RecordChange change = {.kind = tarn_record_kind_find(take_text(reader, arena))};
        change.key = tarn_text_copy(take_text(reader, arena));
        take_into(reader, &change.before);
        take_into(reader, &change.after);
        // The change itself is on the disk; with a kind that this program lacks, only its undo is lost.
        if (change.kind) {
            tarn_array_push(&step->records, change);
        } else {
            tarn_record_change_free(&change);
        }
    }
}

static bool take_event(Reader *file, TarnArena *arena, JournalEvent *event) {
    uint64_t size = take_number(file);
    uint64_t checksum = take_number(file);
    Reader reader = take(file, size);
    if (!reader.valid || tarn_hash_bytes(reader.at, reader.left).low != checksum) {
        return false;
    }
    uint64_t kind = take_number(&reader);
    if (kind < JOURNAL_STEP || kind > JOURNAL_SAVING) {
        return false;
    }
    event->kind = (JournalEventKind)kind;
    if (kind == JOURNAL_STEP) {
        take_step(&reader, arena, &event->step);
    } else if (kind >= JOURNAL_BASE) {
        event->base.path = take_text(&reader, arena);
        event->base.hash = take_id(&reader);
        Reader text = take_bytes(&reader);
        event->base.text = text.left > 0 ? tarn_arena_copy(arena, text.at, text.left) : NULL;
        event->base.text_size = text.left;
    }
    return reader.valid;
}

bool tarn_journal_read(JournalFile *file, const char *name, const char *bytes, size_t size, TarnError *error) {
    *file = (JournalFile){0};
    Reader reader = {bytes, size, true};
    Reader start = take(&reader, sizeof magic);
    uint64_t version = take_number(&reader);
    file->process = (uint32_t)take_number(&reader);
    if (!reader.valid || memcmp(start.at, magic, sizeof magic) != 0) {
        return tarn_fail(error, "%s is not a journal", name);
    }
    if (version > TARN_JOURNAL_VERSION) {
        return tarn_fail(error, "%s has format version %llu, from a newer Tarn; this one reads up to version %d", name,
                         (unsigned long long)version, TARN_JOURNAL_VERSION);
    }
    for (;;) {
        JournalEvent event = {.kind = JOURNAL_STEP};
        if (!take_event(&reader, &file->arena, &event)) {
            tarn_step_free(&event.step);
            return true;
        }
        tarn_array_push(&file->events, event);
    }
}

void tarn_journal_file_free(JournalFile *file) {
    for (uint32_t i = 0; i < file->events.count; i++) {
        tarn_step_free(&file->events.items[i].step);
    }
    tarn_array_free(&file->events);
    tarn_arena_free(&file->arena);
}
