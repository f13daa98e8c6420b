// Collects what a command or a gesture touches, and turns it into an undo step or takes it back.
#include "command/editor_local.h"

#include <stdlib.h>
#include <string.h>

static TARN_ARRAY(const TarnRecordKind *) record_kinds;

void tarn_record_kind_register(const TarnRecordKind *kind) {
    tarn_array_push(&record_kinds, kind);
}

const TarnRecordKind *tarn_record_kind_find(const char *name) {
    for (uint32_t i = 0; i < record_kinds.count; i++) {
        if (strcmp(record_kinds.items[i]->name, name) == 0) {
            return record_kinds.items[i];
        }
    }
    return NULL;
}

// What it writes is what the records hold, so undo can follow.
bool tarn_records_settle(TarnEditor *editor, TarnError *error) {
    bool settled = true;
    bool was_restoring = editor->restoring_records;
    editor->restoring_records = true;
    for (uint32_t i = 0; i < record_kinds.count; i++) {
        if (record_kinds.items[i]->settle) {
            settled &= record_kinds.items[i]->settle(editor, error);
        }
    }
    editor->restoring_records = was_restoring;
    return settled;
}

static void report_stray_change(TarnEditor *editor, TarnEntity entity) {
    const char *name = tarn_entity_name(editor->edited, entity);
    if (getenv("TARN_STRICT")) {
        tarn_panic("the entity \"%s\" of the edited scene was changed outside a transaction", name);
    }
    if (!editor->reported_stray_change) {
        tarn_log(TARN_LOG_ERROR,
                 "The entity \"%s\" was changed outside a command, which undo cannot follow. A system that changes the "
                 "scene needs .play_only.",
                 name);
    }
    editor->reported_stray_change = true;
    editor->history.saved_scene = UINT64_MAX;
}

static void capture_entity(Transaction *transaction, const TarnWorld *world, TarnEntity entity, bool created) {
    TarnId id = tarn_entity_id(world, entity);
    transaction->touches++;
    if (!tarn_map_put(&transaction->touched, id, 0)) {
        return;
    }
    if (created) {
        tarn_snapshot_add_absence(&transaction->step.before, id);
    } else {
        tarn_snapshot_capture(&transaction->step.before, world, id);
    }
}

static void watch_edited(TarnWatcher *watcher, TarnEntity entity, bool created) {
    Transaction *transaction = (Transaction *)watcher;
    TarnEditor *editor = transaction->editor;
    if (editor->loading > 0) {
        return;
    }
    if (transaction->commands > 0 && !editor->playing) {
        capture_entity(transaction, editor->edited, entity, created);
    } else {
        report_stray_change(editor, entity);
    }
}

void tarn_transaction_touch_entity(TarnEditor *editor, TarnEntity entity) {
    watch_edited(&editor->transaction.watcher, entity, false);
}

// Play's world is watched only while a command runs, and only so that a gesture can be taken back.
static void watch_playing(TarnWatcher *watcher, TarnEntity entity, bool created) {
    Transaction *transaction = ((PlayWatcher *)watcher)->transaction;
    capture_entity(transaction, transaction->editor->playing, entity, created);
}

void tarn_transaction_init(TarnEditor *editor) {
    editor->transaction = (Transaction){.watcher.notify = watch_edited,
                                        .play_watcher = {{.notify = watch_playing}, &editor->transaction},
                                        .editor = editor};
}

void tarn_editor_begin_load(TarnEditor *editor) {
    editor->loading++;
}

void tarn_editor_end_load(TarnEditor *editor) {
    TARN_REQUIRE(editor->loading > 0);
    editor->loading--;
}

bool tarn_transaction_touch(TarnEditor *editor, const TarnRecordKind *kind, const char *key, TarnError *error) {
    Transaction *transaction = &editor->transaction;
    if (transaction->commands == 0) {
        tarn_panic("the %s record %s was changed outside a transaction", kind->name, key);
    }
    TarnId id = tarn_hash_pair(tarn_hash_text(kind->name), tarn_hash_text(key));
    if (!tarn_map_find(&transaction->touched, id)) {
        RecordChange change = {.kind = kind};
        if (!kind->capture(editor, key, &change.before, error)) {
            tarn_buffer_free(&change.before);
            return false;
        }
        change.key = tarn_text_copy(key);
        tarn_array_push(&transaction->step.records, change);
        tarn_map_put(&transaction->touched, id, 0);
    }
    transaction->touches++;
    return true;
}

static void open_transaction(TarnEditor *editor, const char *title) {
    Transaction *transaction = &editor->transaction;
    transaction->open = true;
    transaction->step.title = tarn_text_copy(title);
    transaction->id_stream = *tarn_world_id_stream(tarn_editor_world(editor));
}

static void close_transaction(TarnEditor *editor) {
    Transaction *transaction = &editor->transaction;
    tarn_step_free(&transaction->step);
    tarn_map_free(&transaction->touched);
    transaction->open = false;
    transaction->is_gesture = false;
    tarn_world_update_transforms(tarn_editor_world(editor));
    tarn_scene_publish_changes(tarn_editor_world(editor));
}

static void roll_back(TarnEditor *editor) {
    Transaction *transaction = &editor->transaction;
    TarnError error;
    tarn_editor_begin_load(editor);
    bool restored = tarn_snapshot_restore(&transaction->step.before, tarn_editor_world(editor), &error);
    tarn_editor_end_load(editor);
    if (!restored) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    for (uint32_t i = transaction->step.records.count; i-- > 0;) {
        const RecordChange *change = &transaction->step.records.items[i];
        if (!tarn_record_restore(editor, change, &change->before, &error)) {
            tarn_log(TARN_LOG_ERROR, "Could not take back a change to %s: %s", change->key, error.message);
        }
    }
    if (!tarn_records_settle(editor, &error)) {
        tarn_log(TARN_LOG_ERROR, "Could not take back a change: %s", error.message);
    }
    // A game may have drawn ids of its own during a gesture.
    if (!transaction->is_gesture) {
        *tarn_world_id_stream(tarn_editor_world(editor)) = transaction->id_stream;
    }
    editor->revision++;
}

static void keep_changed_records(TarnEditor *editor, Step *step) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < step->records.count; i++) {
        RecordChange change = step->records.items[i];
        TarnError error;
        bool captured = change.kind->capture(editor, change.key, &change.after, &error);
        if (!captured) {
            tarn_log(TARN_LOG_ERROR, "The change to %s cannot be undone: %s", change.key, error.message);
        }
        if (captured &&
            (change.before.size != change.after.size ||
             memcmp(tarn_buffer_text(&change.before), tarn_buffer_text(&change.after), change.after.size) != 0)) {
            step->records.items[kept++] = change;
        } else {
            tarn_record_change_free(&change);
        }
    }
    step->records.count = kept;
}

static void commit(TarnEditor *editor) {
    Step *step = &editor->transaction.step;
    if (editor->playing) {
        tarn_snapshot_release(&step->before);
    }
    bool deleted_any = false;
    for (uint32_t i = 0; i < step->before.entries.count; i++) {
        tarn_snapshot_capture(&step->after, editor->edited, step->before.entries.items[i].id);
        deleted_any |= step->after.entries.items[i].size == 0;
    }
    if (deleted_any) {
        tarn_selection_prune(editor, &step->deselected);
    }
    tarn_snapshot_keep_differences(&step->before, &step->after);
    keep_changed_records(editor, step);
    bool changed = step->before.entries.count > 0 || step->records.count > 0;
    if (changed && editor->author) {
        char *title = step->title;
        step->title = tarn_text_format("%s (%s)", title, editor->author);
        tarn_free(title);
    }
    if (changed) {
        tarn_history_push(editor, step);
    }
    close_transaction(editor);
    // Following a changed prefab writes the whole journal anew.
    if (!tarn_editor_follow_prefabs(editor) && changed) {
        tarn_journal_add_step(editor);
    }
}

uint64_t tarn_transaction_enter(TarnEditor *editor, const char *title) {
    Transaction *transaction = &editor->transaction;
    if (!transaction->open) {
        open_transaction(editor, title);
    }
    if (transaction->commands++ == 0 && editor->playing) {
        tarn_timeline_begin_edit(&editor->play.timeline);
        tarn_world_watch(editor->playing, &transaction->play_watcher.watcher);
    }
    return transaction->touches;
}

bool tarn_transaction_leave(TarnEditor *editor, uint64_t entered, bool succeeded, TarnError *error) {
    Transaction *transaction = &editor->transaction;
    if (--transaction->commands > 0) {
        return succeeded;
    }
    if (editor->playing) {
        tarn_world_unwatch(editor->playing, &transaction->play_watcher.watcher);
    }
    if (succeeded && !transaction->is_gesture) {
        succeeded = tarn_records_settle(editor, error);
    }
    // A gesture keeps one snapshot for all its commands, so one that fails halfway takes it back to its start.
    if (!succeeded && transaction->touches != entered) {
        roll_back(editor);
    }
    if (editor->playing) {
        bool stays = succeeded || transaction->is_gesture;
        tarn_timeline_end_edit(&editor->play.timeline, stays ? transaction->step.title : NULL);
    }
    if (transaction->is_gesture) {
        tarn_world_update_transforms(tarn_editor_world(editor));
    } else if (succeeded) {
        commit(editor);
    } else {
        close_transaction(editor);
    }
    return succeeded;
}

void tarn_history_set_author(TarnEditor *editor, const char *author) {
    editor->author = author;
}

void tarn_transaction_rename(TarnEditor *editor, const char *title) {
    Transaction *transaction = &editor->transaction;
    if (transaction->commands == 1 && !transaction->is_gesture) {
        tarn_free(transaction->step.title);
        transaction->step.title = tarn_text_copy(title);
    }
}

void tarn_gesture_begin(TarnEditor *editor, const char *title) {
    TARN_REQUIRE(editor->transaction.commands == 0);
    tarn_gesture_end(editor);
    open_transaction(editor, title);
    editor->transaction.is_gesture = true;
}

bool tarn_gesture_finish(TarnEditor *editor, TarnError *error) {
    if (!editor->transaction.is_gesture || editor->transaction.commands > 0) {
        return true;
    }
    if (!tarn_records_settle(editor, error)) {
        tarn_fail_within(error, "%s is taken back", editor->transaction.step.title);
        tarn_gesture_cancel(editor);
        return false;
    }
    tarn_editor_hide_preview(editor);
    commit(editor);
    tarn_editor_show_preview(editor);
    editor->revision++;
    return true;
}

void tarn_gesture_end(TarnEditor *editor) {
    TarnError error;
    if (!tarn_gesture_finish(editor, &error)) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
}

void tarn_gesture_cancel(TarnEditor *editor) {
    if (editor->transaction.is_gesture && editor->transaction.commands == 0) {
        tarn_editor_hide_preview(editor);
        if (editor->playing) {
            tarn_timeline_begin_edit(&editor->play.timeline);
        }
        roll_back(editor);
        if (editor->playing) {
            tarn_timeline_end_edit(&editor->play.timeline, "Cancel");
        }
        tarn_selection_prune(editor, NULL);
        close_transaction(editor);
        tarn_editor_show_preview(editor);
    }
}

bool tarn_gesture_is_open(const TarnEditor *editor) {
    return editor->transaction.is_gesture;
}
