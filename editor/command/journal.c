// Writes this editor's journal.
#include "command/journal.h"
#include "command/journal_file.h"
#include "core/path.h"
#include "core/platform.h"
#include "scene/scene_file.h"

// A journal that has grown by this much, and to twice its size, is written anew.
#define GROWTH_LIMIT ((size_t)64 << 20)
// A new one keeps this much of the history on either side of the present.
#define KEPT_HISTORY ((size_t)16 << 20)

// A step made with other versions of its prefabs can be restored only through those, which a journal does not hold.
static bool fits(const Step *step, size_t *budget) {
    bool kept = !step->sources && step->memory <= *budget;
    *budget -= kept ? step->memory : 0;
    return kept;
}

static void report(Journal *journal, const TarnError *error) {
    if (!journal->broken) {
        tarn_log(TARN_LOG_ERROR, "A crash would lose your unsaved edits: %s", error->message);
    }
    journal->broken = true;
}

void tarn_journal_rewrite(TarnEditor *editor) {
    Journal *journal = &editor->journal;
    const History *history = &editor->history;
    if (!journal->path || journal->recovering) {
        return;
    }
    uint32_t first = history->position;
    uint32_t end = history->position;
    for (size_t budget = KEPT_HISTORY; first > 0 && fits(&history->steps.items[first - 1], &budget);) {
        first--;
    }
    for (size_t budget = KEPT_HISTORY; end < history->steps.count && fits(&history->steps.items[end], &budget);) {
        end++;
    }
    TarnBuffer bytes = {0};
    tarn_journal_write_header(&bytes);
    for (uint32_t i = first; i < end; i++) {
        tarn_journal_write_step(&bytes, &history->steps.items[i]);
    }
    for (uint32_t i = end; i > history->position; i--) {
        tarn_journal_write_move(&bytes, false);
    }
    TarnBuffer scene = tarn_editor_is_modified(editor) ? tarn_scene_text(editor->edited) : (TarnBuffer){0};
    tarn_journal_write_base(&bytes, JOURNAL_BASE,
                            (JournalBase){editor->scene_path, editor->scene_hash, scene.data, scene.size});

    TarnError error;
    TarnArena arena = {0};
    TarnAppendFile *file = tarn_directory_create(tarn_path_directory(&arena, journal->path), &error)
                               ? tarn_append_file_create(journal->path, bytes.data, bytes.size, scene.size > 0, &error)
                               : NULL;
    if (file) {
        tarn_append_file_close(journal->file);
        journal->file = file;
        journal->size = bytes.size;
        journal->rewritten_size = bytes.size;
        journal->undoable = history->position - first;
        journal->redoable = end - history->position;
        journal->broken = false;
    } else if (scene.size > 0) {
        report(journal, &error);
    }
    journal->outdated = !file;
    tarn_arena_free(&arena);
    tarn_buffer_free(&scene);
    tarn_buffer_free(&bytes);
}

// Returns false if the journal has to be written anew. After a torn event, nothing more could be read.
static bool add(Journal *journal, TarnBuffer *event) {
    size_t size = journal->size + event->size;
    bool too_large = size > journal->rewritten_size + GROWTH_LIMIT && size > 2 * journal->rewritten_size;
    journal->outdated = journal->outdated || !journal->file || too_large ||
                        !tarn_append_file_add(journal->file, event->data, event->size, NULL);
    journal->size = size;
    tarn_buffer_free(event);
    return !journal->outdated;
}

void tarn_journal_add_step(TarnEditor *editor) {
    Journal *journal = &editor->journal;
    TarnBuffer event = {0};
    tarn_journal_write_step(&event, &editor->history.steps.items[editor->history.position - 1]);
    journal->undoable++;
    journal->redoable = 0;
    if (!add(journal, &event)) {
        tarn_journal_rewrite(editor);
    }
}

void tarn_journal_add_move(TarnEditor *editor, bool forward) {
    Journal *journal = &editor->journal;
    uint32_t *ahead = forward ? &journal->redoable : &journal->undoable;
    uint32_t *behind = forward ? &journal->undoable : &journal->redoable;
    // The journal may hold less history than the editor does.
    journal->outdated |= *ahead == 0;
    --*ahead;
    ++*behind;
    TarnBuffer event = {0};
    tarn_journal_write_move(&event, forward);
    if (!add(journal, &event)) {
        tarn_journal_rewrite(editor);
    }
}

void tarn_journal_announce_save(TarnEditor *editor, const char *path, TarnId hash) {
    TarnBuffer event = {0};
    tarn_journal_write_base(&event, JOURNAL_SAVING, (JournalBase){.path = path, .hash = hash});
    add(&editor->journal, &event);
}

void tarn_journal_follow_file(TarnEditor *editor) {
    TarnBuffer event = {0};
    tarn_journal_write_base(&event, JOURNAL_BASE,
                            (JournalBase){.path = editor->scene_path, .hash = editor->scene_hash});
    editor->journal.outdated |= tarn_editor_is_modified(editor);
    // In the middle of a transaction the scene is not that of any step; its end brings the journal up to date.
    if (!add(&editor->journal, &event) && !editor->transaction.open) {
        tarn_journal_rewrite(editor);
    }
}

char *tarn_journal_new_path(const TarnEditor *editor) {
    return tarn_text_format("%s/" TARN_JOURNAL_FOLDER "/%s" TARN_JOURNAL_SUFFIX, editor->directory,
                            tarn_id_text(tarn_id_random()).text);
}

void tarn_journal_open(TarnEditor *editor) {
    tarn_journal_look_around(editor);
    editor->journal.path = tarn_journal_new_path(editor);
    tarn_journal_rewrite(editor);
}

static bool leave_file(Journal *journal) {
    bool is_whole = journal->path && !journal->outdated;
    tarn_free(journal->path);
    journal->path = NULL;
    return is_whole;
}

bool tarn_editor_leave_journal(TarnEditor *editor) {
    if (editor->journal.outdated) {
        tarn_journal_rewrite(editor);
    }
    bool is_whole = leave_file(&editor->journal);
    for (uint32_t i = 0; i < editor->aside.count; i++) {
        is_whole &= leave_file(&editor->aside.items[i].journal);
    }
    return is_whole;
}

void tarn_journal_close(TarnEditor *editor) {
    Journal *journal = &editor->journal;
    if (journal->path) {
        tarn_file_remove(journal->path, NULL);
    }
    tarn_append_file_close(journal->file);
    tarn_free(journal->path);
    tarn_free(journal->leftover_path);
    tarn_free(journal->leftover_scene);
    *journal = (Journal){0};
}
