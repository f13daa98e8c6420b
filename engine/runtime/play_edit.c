#include "runtime/play_edit.h"

#include "core/json_edit.h"
#include "scene/component_reload.h"

#include <string.h>

static void capture(TarnWatcher *watcher, TarnEntity entity, bool created) {
    TarnPlayEdit *edit = (TarnPlayEdit *)watcher;
    TarnId id = tarn_entity_id(edit->world, entity);
    if (!tarn_map_put(&edit->touched, id, 0)) {
        return;
    }
    if (created) {
        tarn_snapshot_add_absence(&edit->before, id);
    } else {
        tarn_snapshot_capture(&edit->before, edit->world, id);
    }
}

void tarn_play_edit_begin(TarnPlayEdit *edit, TarnWorld *world) {
    *edit = (TarnPlayEdit){.watcher.notify = capture, .world = world};
    tarn_world_watch(world, &edit->watcher);
}

static void write_state(TarnJsonWriter *writer, const char *key, const TarnSnapshot *snapshot, uint32_t position) {
    const TarnSnapshotEntry *entry = &snapshot->entries.items[position];
    if (entry->size > 0) {
        tarn_json_begin_object(writer, key);
        tarn_json_write_id(writer, "parent", entry->parent);
        tarn_json_write_id(writer, "previous", entry->previous);
        tarn_json_write_raw(writer, "entity", snapshot->text.data + entry->offset, entry->size);
        tarn_json_end_object(writer);
    }
}

static void write_present_state(TarnJsonWriter *writer, const char *key, const TarnWorld *world, TarnId id) {
    TarnSnapshot present = {0};
    tarn_snapshot_capture(&present, world, id);
    write_state(writer, key, &present, 0);
    tarn_snapshot_release(&present);
}

bool tarn_play_edit_end(TarnPlayEdit *edit, const char *title, TarnBuffer *json) {
    tarn_world_unwatch(edit->world, &edit->watcher);
    uint32_t count = edit->before.entries.count;
    if (count > 0) {
        TarnJsonWriter writer = {.text = *json};
        tarn_json_begin_object(&writer, NULL);
        tarn_json_write_string(&writer, "title", title);
        tarn_json_write_id(&writer, "ids", tarn_number_key(tarn_world_id_stream(edit->world)->state));
        tarn_json_begin_array(&writer, "entities");
        for (uint32_t i = 0; i < count; i++) {
            TarnId id = edit->before.entries.items[i].id;
            tarn_json_begin_object(&writer, NULL);
            tarn_json_write_id(&writer, "id", id);
            write_state(&writer, "before", &edit->before, i);
            write_present_state(&writer, "after", edit->world, id);
            tarn_json_end_object(&writer);
        }
        tarn_json_end_array(&writer);
        tarn_json_end_object(&writer);
        *json = writer.text;
    }
    tarn_snapshot_release(&edit->before);
    tarn_map_free(&edit->touched);
    return count > 0;
}

static bool is_same(const TarnJson *a, const TarnJson *b) {
    return a && b ? tarn_json_equal(a, b) : a == b;
}

// `present` with the change from `before` to `after`. NULL stands for absence.
static const TarnJson *merge(TarnArena *arena, const TarnJson *before, const TarnJson *after, const TarnJson *present) {
    if (is_same(before, present)) {
        return after;
    }
    if (is_same(before, after)) {
        return present;
    }
    if (!tarn_json_is(before, TARN_JSON_OBJECT) || !tarn_json_is(after, TARN_JSON_OBJECT)) {
        return after;
    }
    // What the game has removed meanwhile stays so.
    if (!tarn_json_is(present, TARN_JSON_OBJECT)) {
        return present;
    }
    const TarnJson *merged = present;
    TARN_JSON_EACH(member, before) {
        if (!tarn_json_member(after, member->key)) {
            merged = tarn_json_with(arena, merged, member->key, NULL);
        }
    }
    TARN_JSON_EACH(member, after) {
        const TarnJson *value =
            merge(arena, tarn_json_member(before, member->key), member, tarn_json_member(present, member->key));
        merged = tarn_json_with(arena, merged, member->key, value);
    }
    return merged;
}

static TarnId id_in(const TarnJson *object, const char *key) {
    TarnId id = {0};
    return tarn_id_parse(tarn_json_string(tarn_json_member(object, key), ""), &id) ? id : (TarnId){0};
}

static void add_state(TarnSnapshot *snapshot, TarnId id, const TarnJson *state) {
    TarnSnapshotEntry entry = {id, id_in(state, "parent"), id_in(state, "previous"), snapshot->text.size, 0};
    const TarnJson *entity = tarn_json_member(state, "entity");
    if (entity) {
        TarnJsonWriter writer = {.text = snapshot->text};
        tarn_json_write_value(&writer, NULL, entity);
        snapshot->text = writer.text;
        entry.size = snapshot->text.size - entry.offset;
    }
    tarn_array_push(&snapshot->entries, entry);
}

static bool add_change(TarnSnapshot *wanted, const TarnWorld *world, const TarnJson *change, TarnError *error) {
    TarnId id = id_in(change, "id");
    if (tarn_id_is_null(id)) {
        return tarn_fail(error, "an entity in it has no id");
    }
    TarnJsonWriter text = {0};
    write_present_state(&text, NULL, world, id);
    TarnJsonDocument present = {0};
    if (text.text.size > 0 && !tarn_json_parse_buffer(&present, "entity", &text.text, error)) {
        return false;
    }
    TarnArena arena = {0};
    add_state(wanted, id,
              merge(&arena, tarn_json_member(change, "before"), tarn_json_member(change, "after"), present.root));
    tarn_arena_free(&arena);
    tarn_json_free(&present);
    return true;
}

bool tarn_play_edit_apply(TarnWorld *world, const char *json, size_t size, TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse(&document, "edit", json, size, error)) {
        return false;
    }
    TarnSnapshot wanted = {.components_revision = tarn_components_revision(), .from_play = true};
    bool applied = true;
    TARN_JSON_EACH(change, tarn_json_member(document.root, "entities")) {
        applied = applied && add_change(&wanted, world, change, error);
    }
    if (applied) {
        tarn_world_id_stream(world)->state = id_in(document.root, "ids").low;
        applied = tarn_snapshot_restore(&wanted, world, error);
    }
    tarn_snapshot_release(&wanted);
    tarn_json_free(&document);
    return applied;
}

const char *tarn_play_edit_title(TarnArena *arena, const char *json, size_t size) {
    TarnJsonDocument document = {0};
    tarn_json_parse(&document, "edit", json, size, NULL);
    const char *title = tarn_json_string(tarn_json_member(document.root, "title"), "Edit");
    title = tarn_arena_copy(arena, title, strlen(title));
    tarn_json_free(&document);
    return title;
}
