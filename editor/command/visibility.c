#include "command/editor_local.h"

#include <string.h>

static const char *const mark_names[] = {"hidden", "locked"};

static EntityRefs *list_of(const TarnEditor *editor, TarnEditorMark mark) {
    return mark == TARN_MARK_HIDDEN ? &state_of(editor)->hidden : &state_of(editor)->locked;
}

static const EntityIndex *index_of(TarnEditor *editor, TarnEditorMark mark) {
    return tarn_index_update(editor, &editor->marks[mark], list_of(editor, mark));
}

bool tarn_editor_is_marked(TarnEditor *editor, TarnEntity entity, TarnEditorMark mark) {
    return tarn_map_find(&index_of(editor, mark)->members, tarn_number_key(entity.index)) != NULL;
}

static bool inherits_mark(TarnEditor *editor, TarnEntity entity, TarnEditorMark mark) {
    const TarnMap *marked = &index_of(editor, mark)->members;
    for (; marked->count > 0 && !tarn_entity_is_null(entity);
         entity = tarn_entity_parent(tarn_editor_world(editor), entity)) {
        if (tarn_map_find(marked, tarn_number_key(entity.index))) {
            return true;
        }
    }
    return false;
}

bool tarn_editor_is_hidden(TarnEditor *editor, TarnEntity entity) {
    return inherits_mark(editor, entity, TARN_MARK_HIDDEN);
}

bool tarn_editor_is_locked(TarnEditor *editor, TarnEntity entity) {
    return inherits_mark(editor, entity, TARN_MARK_LOCKED);
}

static const TarnEntity *marked_entities(TarnEditor *editor, TarnEditorMark mark, uint32_t *count) {
    const EntityIndex *index = index_of(editor, mark);
    *count = index->entities.count;
    return index->entities.items;
}

const TarnEntity *tarn_editor_hidden(TarnEditor *editor, uint32_t *count) {
    return marked_entities(editor, TARN_MARK_HIDDEN, count);
}

const TarnEntity *tarn_editor_locked(TarnEditor *editor, uint32_t *count) {
    return marked_entities(editor, TARN_MARK_LOCKED, count);
}

void tarn_editor_restore_marks(TarnEditor *editor, TarnEditorMark mark, const TarnId *ids, uint32_t count) {
    EntityRefs *list = list_of(editor, mark);
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tarn_array_push(list, (TarnEntityRef){ids[i]});
    }
    editor->marks[mark].valid = false;
    editor->revision++;
}

static TarnEditorMark mark_named(const char *name) {
    return strcmp(name, mark_names[TARN_MARK_HIDDEN]) == 0 ? TARN_MARK_HIDDEN : TARN_MARK_LOCKED;
}

static bool capture_marks(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    (void)error;
    const EntityRefs *list = list_of(editor, mark_named(key));
    tarn_buffer_append(state, list->items, list->count * sizeof(TarnEntityRef));
    return true;
}

static bool restore_marks(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    (void)error;
    TarnId *ids = memcpy(tarn_allocate(size), state, size);
    tarn_editor_restore_marks(editor, mark_named(key), ids, (uint32_t)(size / sizeof(TarnId)));
    tarn_free(ids);
    return true;
}

TARN_RECORD_KIND(marks_record, .name = "marks", .capture = capture_marks, .restore = restore_marks);

static bool set_mark(TarnCall *call, TarnEditorMark mark) {
    if (!tarn_transaction_touch(call->editor, &marks_record, mark_names[mark], call->error)) {
        return false;
    }
    bool marked = tarn_call_bool(call, mark_names[mark], true);
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    const TarnMap *present = &index_of(call->editor, mark)->members;
    EntityRefs *list = list_of(call->editor, mark);
    TarnMap cleared = {0};
    for (uint32_t i = 0; i < count; i++) {
        TarnId id = tarn_entity_id(call->world, entities[i]);
        if (!marked) {
            tarn_map_put(&cleared, id, 0);
        } else if (!tarn_map_find(present, tarn_number_key(entities[i].index))) {
            tarn_array_push(list, (TarnEntityRef){id});
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!tarn_map_find(&cleared, list->items[i].id)) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
    call->editor->marks[mark].valid = false;
    tarn_map_free(&cleared);
    if (!marked) {
        tarn_transaction_rename(call->editor, mark == TARN_MARK_HIDDEN ? "Show" : "Unlock");
    }
    return true;
}

static bool hide(TarnCall *call) {
    return set_mark(call, TARN_MARK_HIDDEN);
}

TARN_COMMAND(
    hide, .name = "entity.hide", .title = "Hide", .flags = TARN_COMMAND_UNDOABLE,
    .help = "Leaves entities and their children out of the editor's view. The scene and the game are not affected.",
    .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which."),
                   TARN_PARAMETER("hidden", BOOL, "False shows them again.")});

static bool lock(TarnCall *call) {
    return set_mark(call, TARN_MARK_LOCKED);
}

TARN_COMMAND(lock, .name = "entity.lock", .title = "Lock", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Keeps entities and their children from being picked in the editor's view.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which."),
                            TARN_PARAMETER("locked", BOOL, "False unlocks them.")});
