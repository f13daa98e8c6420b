// The list of undo steps, and the commands that move through it.
#include "command/editor_local.h"

#include <string.h>

void tarn_record_change_free(RecordChange *change) {
    tarn_free(change->key);
    tarn_buffer_free(&change->before);
    tarn_buffer_free(&change->after);
}

void tarn_step_free(Step *step) {
    for (uint32_t i = 0; i < step->records.count; i++) {
        tarn_record_change_free(&step->records.items[i]);
    }
    tarn_array_free(&step->records);
    tarn_array_free(&step->deselected);
    tarn_snapshot_release(&step->before);
    tarn_snapshot_release(&step->after);
    tarn_free(step->title);
    *step = (Step){0};
}

static void drop_steps(History *history, uint32_t first, uint32_t end) {
    if (first == end) {
        return;
    }
    for (uint32_t i = first; i < end; i++) {
        history->memory -= history->steps.items[i].memory;
        tarn_step_free(&history->steps.items[i]);
    }
    memmove(history->steps.items + first, history->steps.items + end, (history->steps.count - end) * sizeof(Step));
    history->steps.count -= end - first;
}

void tarn_history_clear(TarnEditor *editor) {
    drop_steps(&editor->history, 0, editor->history.steps.count);
    tarn_array_free(&editor->history.steps);
    for (uint32_t i = 0; i < editor->history.past_sources.count; i++) {
        tarn_prefab_sources_destroy(editor->history.past_sources.items[i]);
    }
    tarn_array_free(&editor->history.past_sources);
    editor->history = (History){0};
}

void tarn_history_keep_sources(TarnEditor *editor, TarnPrefabSources *sources) {
    History *history = &editor->history;
    bool needed = false;
    for (uint32_t i = 0; i < history->steps.count; i++) {
        Step *step = &history->steps.items[i];
        if (!step->sources && (step->before.has_instances || step->after.has_instances)) {
            step->sources = sources;
            needed = true;
        }
    }
    if (needed) {
        tarn_array_push(&history->past_sources, sources);
    } else {
        tarn_prefab_sources_destroy(sources);
    }
}

void tarn_history_push(TarnEditor *editor, Step *step) {
    History *history = &editor->history;
    drop_steps(history, history->position, history->steps.count);
    step->scene_before = history->scene;
    history->scene = step->before.entries.count > 0 ? ++history->last_scene : history->scene;
    step->scene_after = history->scene;
    step->memory = sizeof(Step) + tarn_snapshot_memory(&step->before) + tarn_snapshot_memory(&step->after) +
                   step->deselected.capacity * sizeof(TarnEntityRef);
    for (uint32_t i = 0; i < step->records.count; i++) {
        step->memory +=
            sizeof(RecordChange) + step->records.items[i].before.capacity + step->records.items[i].after.capacity;
    }
    history->memory += step->memory;
    tarn_array_push(&history->steps, *step);
    *step = (Step){0};

    if (history->memory > TARN_HISTORY_MEMORY) {
        // Dropping an eighth at once keeps a full history from moving all its steps at every edit.
        uint32_t dropped = 0;
        for (size_t left = history->memory; dropped + 1 < history->steps.count && left > TARN_HISTORY_MEMORY / 8 * 7;
             dropped++) {
            left -= history->steps.items[dropped].memory;
        }
        drop_steps(history, 0, dropped);
    }
    history->position = history->steps.count;
}

uint32_t tarn_history_count(const TarnEditor *editor) {
    return editor->history.steps.count;
}

uint32_t tarn_history_position(const TarnEditor *editor) {
    return editor->history.position;
}

size_t tarn_history_memory(const TarnEditor *editor) {
    return editor->history.memory;
}

const char *tarn_history_title(const TarnEditor *editor, uint32_t step) {
    return step < editor->history.steps.count ? editor->history.steps.items[step].title : "";
}

// Play leaves the edited scene alone, so only steps that change nothing but assets and settings can be taken then.
static bool can_take(const TarnEditor *editor, uint32_t step) {
    return step < editor->history.steps.count &&
           (!editor->playing || editor->history.steps.items[step].before.entries.count == 0);
}

bool tarn_history_can_undo(const TarnEditor *editor) {
    return can_take(editor, editor->history.position - 1);
}

bool tarn_history_can_redo(const TarnEditor *editor) {
    return can_take(editor, editor->history.position);
}

static bool restore_record(TarnEditor *editor, const Step *step, uint32_t number, bool forward, bool reverting,
                           TarnError *error) {
    const RecordChange *change = &step->records.items[forward ? number : step->records.count - 1 - number];
    const TarnBuffer *state = forward != reverting ? &change->after : &change->before;
    return tarn_record_restore(editor, change, state, error);
}

// If one record cannot be restored, those before it go back, so that the step stays whole.
static bool restore_records(TarnEditor *editor, const Step *step, bool forward, TarnError *error) {
    for (uint32_t i = 0; i < step->records.count; i++) {
        if (!restore_record(editor, step, i, forward, false, error)) {
            while (i-- > 0) {
                restore_record(editor, step, i, forward, true, NULL);
            }
            return false;
        }
    }
    return true;
}

// A snapshot holds an instance's whole values. Restored against a source that has changed since, the old ones would
// turn into overrides, so the scene goes back to the step's own sources meanwhile.
static void restore_entities(TarnEditor *editor, const Step *step, const TarnSnapshot *target) {
    TarnError error;
    tarn_editor_begin_load(editor);
    bool went_back = step->sources && tarn_prefabs_expand_from(editor->edited, step->sources, NULL);
    if (!tarn_snapshot_restore(target, editor->edited, &error)) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    tarn_editor_end_load(editor);
    if (went_back) {
        // Straight on to the sources as they are now, since the step may have changed one itself.
        TarnPrefabSources *steps_own = tarn_editor_expand_afresh(editor);
        if (steps_own) {
            tarn_prefab_sources_exchange(steps_own, step->sources);
            tarn_history_keep_sources(editor, steps_own);
        }
    }
}

const TarnSnapshot *tarn_history_move(TarnEditor *editor, bool forward) {
    History *history = &editor->history;
    uint32_t number = forward ? history->position : history->position - 1;
    if (number >= history->steps.count) {
        return NULL;
    }
    const Step *step = &history->steps.items[number];
    history->scene = forward ? step->scene_after : step->scene_before;
    history->position = forward ? number + 1 : number;
    return forward ? &step->after : &step->before;
}

static bool take_step(TarnEditor *editor, bool forward, TarnError *error) {
    History *history = &editor->history;
    const Step *step = &history->steps.items[forward ? history->position : history->position - 1];
    for (uint32_t i = 0; i < step->records.count; i++) {
        const RecordChange *change = &step->records.items[i];
        if (change->kind->rescue) {
            change->kind->rescue(editor, change->key, forward ? &change->before : &change->after);
        }
    }
    bool restored = restore_records(editor, step, forward, error);
    if (restored && !tarn_records_settle(editor, error)) {
        restore_records(editor, step, !forward, NULL);
        restored = false;
    }
    if (!restored) {
        tarn_records_settle(editor, NULL);
        return tarn_fail_within(error, "cannot %s %s", forward ? "redo" : "undo", step->title);
    }
    const TarnSnapshot *target = forward ? &step->after : &step->before;
    restore_entities(editor, step, target);
    tarn_history_move(editor, forward);
    editor->journal.outdated |= step->sources != NULL;
    if (!tarn_editor_follow_prefabs(editor)) {
        tarn_journal_add_move(editor, forward);
    }

    bool deleted_any = false;
    for (uint32_t i = 0; i < target->entries.count; i++) {
        deleted_any |= target->entries.items[i].size == 0;
    }
    if (deleted_any) {
        tarn_selection_prune(editor, NULL);
    }
    if (!forward) {
        tarn_selection_add(editor, &step->deselected);
    }
    return true;
}

static bool go_to(TarnCall *call, int64_t position) {
    TarnEditor *editor = call->editor;
    uint32_t start = editor->history.position;
    bool moved = true;
    while (moved && position < editor->history.position && tarn_history_can_undo(editor)) {
        moved = take_step(editor, false, call->error);
    }
    while (moved && position > editor->history.position && tarn_history_can_redo(editor)) {
        moved = take_step(editor, true, call->error);
    }
    tarn_world_update_transforms(editor->edited);
    tarn_scene_publish_changes(editor->edited);
    tarn_json_write_bool(call->result, "changed", editor->history.position != start);
    return moved;
}

static bool undo(TarnCall *call) {
    return tarn_editor_settle(call->editor, call->error) && go_to(call, (int64_t)call->editor->history.position - 1);
}

TARN_COMMAND(undo, .name = "edit.undo", .title = "Undo",
             .help = "Takes back the last step. In Play, steps that changed the scene wait for Stop. Result: changed.");

static bool redo(TarnCall *call) {
    return tarn_editor_settle(call->editor, call->error) && go_to(call, (int64_t)call->editor->history.position + 1);
}

TARN_COMMAND(redo, .name = "edit.redo", .title = "Redo", .help = "Does the last undone step again. Result: changed.");

static bool jump(TarnCall *call) {
    int64_t position = tarn_call_integer(call, "position", 0);
    if (position > tarn_history_count(call->editor)) {
        return tarn_call_reject(call, "position: the history has only %u steps", tarn_history_count(call->editor));
    }
    return tarn_editor_settle(call->editor, call->error) && go_to(call, position);
}

TARN_COMMAND(jump, .name = "edit.jump", .title = "Go to Step",
             .help = "Undoes or redoes until this many steps are done. Result: changed.",
             .parameters = {TARN_REQUIRED("position", INTEGER, "0 is before the first step.", .max = INFINITY)});

static bool list_history(TarnCall *call) {
    uint32_t begin = 0;
    uint32_t end = 0;
    if (!tarn_call_page(call, tarn_history_count(call->editor), &begin, &end)) {
        return false;
    }
    tarn_json_write_integer(call->result, "position", tarn_history_position(call->editor));
    tarn_json_begin_array(call->result, "steps");
    for (uint32_t i = begin; i < end; i++) {
        tarn_json_write_string(call->result, NULL, tarn_history_title(call->editor, i));
    }
    tarn_json_end_array(call->result);
    return true;
}

TARN_COMMAND(list_history, .name = "edit.history", .title = "History", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: steps, their names from the oldest on, and position, how many of them are done.",
             .parameters = {TARN_PAGING_PARAMETERS});

static bool store_snapshot(TarnCall *call) {
    tarn_snapshot_destroy(call->editor->scratch_snapshot);
    call->editor->scratch_snapshot = tarn_snapshot_scene(call->world);
    return true;
}

TARN_COMMAND(store_snapshot, .name = "snapshot.store", .title = "Store Snapshot",
             .help = "Remembers the scene as it is now, in Edit or in Play, until another scene is opened.");

static const char *unless_stored(TarnEditor *editor) {
    return editor->scratch_snapshot ? NULL : "no snapshot has been stored";
}

static bool restore_snapshot(TarnCall *call) {
    return tarn_snapshot_restore(call->editor->scratch_snapshot, call->world, call->error);
}

TARN_COMMAND(restore_snapshot, .name = "snapshot.restore", .title = "Restore Snapshot",
             .help = "Makes the scene what snapshot.store remembered.", .flags = TARN_COMMAND_UNDOABLE,
             .unavailable = unless_stored);
