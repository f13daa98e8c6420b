// Finds what a crash left behind, and brings it back.
#include "command/journal.h"
#include "command/journal_file.h"
#include "core/path.h"
#include "core/platform.h"
#include "scene/scene_file.h"

#define JOURNAL_LIMIT ((size_t)8 << 30)

static bool load(JournalFile *file, const char *path, TarnError *error) {
    TarnBuffer bytes = {0};
    *file = (JournalFile){0};
    bool loaded = tarn_file_read(path, JOURNAL_LIMIT, &bytes, error) &&
                  tarn_journal_read(file, path, tarn_buffer_text(&bytes), bytes.size, error);
    tarn_buffer_free(&bytes);
    return loaded;
}

static bool read_scene_file(const TarnEditor *editor, const char *path, TarnBuffer *text) {
    TarnArena arena = {0};
    const char *inside = path[0] ? tarn_path_inside(&arena, editor->directory, path) : NULL;
    bool read =
        inside && tarn_file_read(tarn_path_join(&arena, editor->directory, inside), TARN_JSON_MAX_SIZE, text, NULL);
    tarn_arena_free(&arena);
    return read;
}

// The event from which the others apply, or NULL.
static const JournalEvent *find_base(const TarnEditor *editor, const JournalFile *file) {
    for (uint32_t i = file->events.count; i-- > 0;) {
        const JournalEvent *event = &file->events.items[i];
        TarnBuffer text = {0};
        bool went_through = event->kind == JOURNAL_SAVING && read_scene_file(editor, event->base.path, &text) &&
                            tarn_id_equal(tarn_hash_bytes(text.data, text.size), event->base.hash);
        tarn_buffer_free(&text);
        if (event->kind == JOURNAL_BASE || went_through) {
            return event;
        }
    }
    return NULL;
}

// Follows the events with a number for each state of the scene, as the history does.
static bool has_unsaved_edits(const JournalFile *file, const JournalEvent *base) {
    uint32_t *states = TARN_NEW_ARRAY(uint32_t, file->events.count + 1);
    uint32_t position = 0;
    uint32_t count = 0;
    uint32_t saved = 0;
    for (uint32_t i = 0; i < file->events.count; i++) {
        const JournalEvent *event = &file->events.items[i];
        if (event->kind == JOURNAL_STEP) {
            states[position + 1] = event->step.before.entries.count > 0 ? i + 1 : states[position];
            count = ++position;
        }
        position -= event->kind == JOURNAL_UNDO && position > 0;
        position += event->kind == JOURNAL_REDO && position < count;
        saved = event == base ? states[position] : saved;
    }
    bool unsaved = base->base.text || states[position] != saved;
    tarn_free(states);
    return unsaved;
}

static void look_at(TarnEditor *editor, const char *path, int64_t *newest) {
    Journal *journal = &editor->journal;
    bool in_use = tarn_append_file_is_in_use(path);
    JournalFile file;
    TarnError error;
    bool loaded = load(&file, path, &error);
    const JournalEvent *base = loaded && !in_use ? find_base(editor, &file) : NULL;
    TarnFileInfo info = tarn_file_info(path);
    if (in_use) {
        journal->other_process = file.process;
    } else if (!loaded && info.size > 0) {
        tarn_log(TARN_LOG_WARNING, "%s; it is left alone", error.message);
    } else if (!base || !has_unsaved_edits(&file, base)) {
        tarn_file_remove(path, NULL);
    } else if (info.modified >= *newest) {
        *newest = info.modified;
        tarn_free(journal->leftover_path);
        tarn_free(journal->leftover_scene);
        journal->leftover_path = tarn_text_copy(path);
        journal->leftover_scene = tarn_text_copy(base->base.path);
    }
    tarn_journal_file_free(&file);
}

static bool is_own(const TarnEditor *editor, const char *path) {
    bool own = tarn_text_equal(path, editor->journal.path);
    for (uint32_t i = 0; i < editor->aside.count; i++) {
        own |= tarn_text_equal(path, editor->aside.items[i].journal.path);
    }
    return own;
}

void tarn_journal_look_around(TarnEditor *editor) {
    Journal *journal = &editor->journal;
    tarn_free(journal->leftover_path);
    tarn_free(journal->leftover_scene);
    journal->leftover_path = NULL;
    journal->leftover_scene = NULL;
    TarnArena arena = {0};
    const char *folder = tarn_path_join(&arena, editor->directory, TARN_JOURNAL_FOLDER);
    TarnDirectory listing;
    tarn_directory_list(&arena, folder, &listing, NULL);
    int64_t newest = INT64_MIN;
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *path = tarn_path_join(&arena, folder, listing.entries[i].name);
        if (tarn_text_ends_with(path, TARN_JOURNAL_SUFFIX) && !is_own(editor, path)) {
            look_at(editor, path, &newest);
        }
    }
    tarn_arena_free(&arena);
    if (journal->other_process && !journal->path) {
        tarn_log(TARN_LOG_WARNING,
                 "Another editor (process %u) has this project open. Neither sees the other's unsaved edits.",
                 journal->other_process);
    }
    if (journal->leftover_scene) {
        tarn_log(TARN_LOG_WARNING, "A crash left unsaved edits to %s; scene.recover brings them back",
                 journal->leftover_scene[0] ? journal->leftover_scene : "an untitled scene");
    }
}

const char *tarn_editor_recoverable_scene(const TarnEditor *editor) {
    return editor->journal.leftover_scene;
}

uint32_t tarn_editor_other_process(const TarnEditor *editor) {
    return editor->journal.other_process;
}

// Edits are keyed by id, so they can go on top of a file that has changed since.
static bool open_base(TarnEditor *editor, JournalBase base, TarnError *error) {
    TarnBuffer on_disk = {0};
    bool exists = !base.text && read_scene_file(editor, base.path, &on_disk);
    TarnId hash = exists ? tarn_hash_bytes(on_disk.data, on_disk.size) : base.hash;
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.assets = editor->assets});
    bool opened = base.text ? tarn_scene_read(world, "the recovered scene", base.text, base.text_size, error)
                            : !exists || tarn_scene_read(world, base.path, on_disk.data, on_disk.size, error);
    tarn_buffer_free(&on_disk);
    if (!opened) {
        tarn_world_destroy(world);
        return false;
    }
    if (!base.text && base.path[0] && (!exists || !tarn_id_equal(hash, base.hash))) {
        tarn_log(TARN_LOG_WARNING, "%s has %s since the crash; the recovered edits are applied to what there is now",
                 base.path, exists ? "changed" : "gone");
    }
    TarnArena arena = {0};
    tarn_editor_replace_scene(editor, world,
                              base.path[0] ? tarn_path_inside(&arena, editor->directory, base.path) : NULL, hash);
    tarn_arena_free(&arena);
    return true;
}

// Files and settings are on the disk already, so only the scene's part of a step is applied.
static void replay(TarnEditor *editor, JournalFile *file, const JournalEvent *base) {
    History *history = &editor->history;
    for (uint32_t i = 0; i < file->events.count; i++) {
        JournalEvent *event = &file->events.items[i];
        const TarnSnapshot *target = NULL;
        if (event->kind == JOURNAL_STEP) {
            tarn_history_push(editor, &event->step);
            target = &history->steps.items[history->position - 1].after;
        } else if (event->kind == JOURNAL_UNDO || event->kind == JOURNAL_REDO) {
            target = tarn_history_move(editor, event->kind == JOURNAL_REDO);
        } else if (event == base) {
            history->saved_scene = base->base.text ? UINT64_MAX : history->scene;
        }
        TarnError error;
        if (target && event > base && !tarn_snapshot_restore(target, editor->edited, &error)) {
            tarn_log(TARN_LOG_ERROR, "%s", error.message);
        }
    }
}

static bool recover(TarnCall *call) {
    TarnEditor *editor = call->editor;
    Journal *journal = &editor->journal;
    if (!journal->leftover_path) {
        tarn_journal_look_around(editor);
    }
    JournalFile file = {0};
    bool succeeded = !journal->leftover_path ||
                     (tarn_call_may_leave_scene(call) && load(&file, journal->leftover_path, call->error));
    const JournalEvent *base = succeeded ? find_base(editor, &file) : NULL;
    if (base) {
        journal->recovering = true;
        succeeded = open_base(editor, base->base, call->error);
        tarn_editor_begin_load(editor);
        if (succeeded) {
            replay(editor, &file, base);
        }
        tarn_editor_end_load(editor);
        journal->recovering = false;
        tarn_world_update_transforms(editor->edited);
        tarn_journal_rewrite(editor);
    }
    // The old journal goes only once the new one holds the edits.
    if (base && succeeded && !journal->outdated) {
        tarn_file_remove(journal->leftover_path, NULL);
        tarn_journal_look_around(editor);
    }
    tarn_json_write_bool(call->result, "recovered", base != NULL);
    tarn_journal_file_free(&file);
    return succeeded;
}

TARN_COMMAND(recover, .name = "scene.recover", .title = "Recover Unsaved Edits", .flags = TARN_COMMAND_DESTRUCTIVE,
             .unavailable = tarn_unless_editing,
             .help = "Opens the scene that was open at the last crash, with its unsaved edits and their undo history. "
                     "Result: recovered, false if there were none.",
             .parameters = {TARN_PARAMETER("discard", BOOL,
                                           "Drops unsaved edits of the open scene, which are otherwise an error.")});

static bool forget_recovery(TarnCall *call) {
    const char *path = call->editor->journal.leftover_path;
    bool removed = !path || tarn_file_remove(path, call->error);
    tarn_journal_look_around(call->editor);
    return removed;
}

TARN_COMMAND(forget_recovery, .name = "scene.forget_recovery", .title = "Drop Recoverable Edits",
             .flags = TARN_COMMAND_DESTRUCTIVE,
             .help = "Drops for good the unsaved edits that scene.recover would bring back.");
