// The selection. It is kept as ids, so that it carries into Play and back.
#include "command/editor_local.h"
#include "ecs/module.h"

static bool still_holds(const TarnWorld *world, const EntityIndex *index, const EntityRefs *list) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (next < index->entities.count &&
            tarn_id_equal(tarn_entity_id(world, index->entities.items[next]), list->items[i].id)) {
            next++;
        } else if (!tarn_entity_is_null(tarn_entity_by_id(world, list->items[i].id))) {
            return false;
        }
    }
    return next == index->entities.count;
}

const EntityIndex *tarn_index_update(TarnEditor *editor, EntityIndex *index, const EntityRefs *list) {
    const TarnWorld *world = tarn_editor_world(editor);
    uint64_t structure = tarn_world_structure_revision(world);
    bool current = index->valid && index->world_serial == editor->world_serial &&
                   (index->structure_revision == structure || still_holds(world, index, list));
    index->structure_revision = structure;
    if (current) {
        return index;
    }
    index->entities.count = 0;
    tarn_map_free(&index->members);
    tarn_map_reserve(&index->members, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        TarnEntity entity = tarn_entity_by_id(world, list->items[i].id);
        if (!tarn_entity_is_null(entity) && tarn_map_put(&index->members, tarn_number_key(entity.index), 0)) {
            tarn_array_push(&index->entities, entity);
        }
    }
    index->valid = true;
    index->world_serial = editor->world_serial;
    index->revision++;
    return index;
}

void tarn_index_free(EntityIndex *index) {
    tarn_array_free(&index->entities);
    tarn_map_free(&index->members);
}

static const EntityIndex *selection_of(TarnEditor *editor) {
    return tarn_index_update(editor, &editor->selection, &state_of(editor)->selection);
}

const TarnEntity *tarn_editor_selection(TarnEditor *editor, uint32_t *count) {
    const EntityIndex *index = selection_of(editor);
    *count = index->entities.count;
    return index->entities.items;
}

bool tarn_editor_is_selected(TarnEditor *editor, TarnEntity entity) {
    return tarn_map_find(&selection_of(editor)->members, tarn_number_key(entity.index)) &&
           tarn_entity_is_alive(tarn_editor_world(editor), entity);
}

uint64_t tarn_editor_selection_revision(TarnEditor *editor) {
    return selection_of(editor)->revision;
}

// In Play, an entity that the game has destroyed stays listed, and is selected again after Stop.
void tarn_selection_prune(TarnEditor *editor, EntityRefs *dropped) {
    EntityRefs *selection = &state_of(editor)->selection;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selection->count && !editor->playing; i++) {
        if (!tarn_entity_is_null(tarn_entity_by_id(editor->edited, selection->items[i].id))) {
            selection->items[kept++] = selection->items[i];
        } else if (dropped) {
            tarn_array_push(dropped, selection->items[i]);
        }
    }
    selection->count = editor->playing ? selection->count : kept;
}

void tarn_selection_add(TarnEditor *editor, const EntityRefs *entities) {
    EntityRefs *selection = &state_of(editor)->selection;
    for (uint32_t i = 0; i < entities->count; i++) {
        tarn_array_push(selection, entities->items[i]);
    }
    editor->selection.valid = editor->selection.valid && entities->count == 0;
}

static void replace_selection(TarnEditor *editor, EntityRefs *entities) {
    EntityRefs *selection = &state_of(editor)->selection;
    tarn_array_free(selection);
    *selection = *entities;
    editor->selection.valid = false;
}

static void write_selection(TarnCall *call, uint32_t begin, uint32_t end) {
    const EntityIndex *index = selection_of(call->editor);
    tarn_json_begin_array(call->result, "entities");
    for (uint32_t i = begin; i < end && i < index->entities.count; i++) {
        tarn_json_write_id(call->result, NULL, tarn_entity_id(call->world, index->entities.items[i]));
    }
    tarn_json_end_array(call->result);
}

typedef enum SelectionMode {
    REPLACE,
    ADD,
    REMOVE,
    TOGGLE
} SelectionMode;

static const char *const modes[] = {"replace", "add", "remove", "toggle", NULL};

static bool set_selection(TarnCall *call) {
    SelectionMode mode = (SelectionMode)tarn_call_option(call, "mode", REPLACE);
    uint32_t count = 0;
    const TarnEntity *given = tarn_call_entities(call, "entities", &count);
    const EntityIndex *old = selection_of(call->editor);
    EntityRefs chosen = {0};
    if (mode != REPLACE) {
        TarnMap named = {0};
        for (uint32_t i = 0; i < count; i++) {
            tarn_map_put(&named, tarn_number_key(given[i].index), 0);
        }
        for (uint32_t i = 0; i < old->entities.count; i++) {
            if (!tarn_map_find(&named, tarn_number_key(old->entities.items[i].index))) {
                tarn_array_push(&chosen, (TarnEntityRef){tarn_entity_id(call->world, old->entities.items[i])});
            }
        }
        tarn_map_free(&named);
    }
    for (uint32_t i = 0; i < count && mode != REMOVE; i++) {
        if (mode != TOGGLE || !tarn_map_find(&old->members, tarn_number_key(given[i].index))) {
            tarn_array_push(&chosen, (TarnEntityRef){tarn_entity_id(call->world, given[i])});
        }
    }
    replace_selection(call->editor, &chosen);
    write_selection(call, 0, UINT32_MAX);
    return true;
}

TARN_COMMAND(set_selection, .name = "selection.set", .title = "Select",
             .help = "Selects entities; the last is the active one. Leaves no undo step. Result: entities.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "An empty list clears the selection."),
                            TARN_PARAMETER("mode", STRING,
                                           "How they combine with the present selection; the default is replace.",
                                           .options = modes)});

static bool select_all(TarnCall *call) {
    EntityRefs all = {0};
    TARN_EACH_IN_SCENE(entity, call->world) {
        tarn_array_push(&all, (TarnEntityRef){tarn_entity_id(call->world, entity)});
    }
    tarn_json_write_integer(call->result, "count", all.count);
    replace_selection(call->editor, &all);
    return true;
}

TARN_COMMAND(select_all, .name = "selection.all", .title = "Select All",
             .help = "Selects every entity of the scene. Result: count.");

static bool get_selection(TarnCall *call) {
    uint32_t begin = 0;
    uint32_t end = 0;
    if (!tarn_call_page(call, selection_of(call->editor)->entities.count, &begin, &end)) {
        return false;
    }
    write_selection(call, begin, end);
    return true;
}

TARN_COMMAND(get_selection, .name = "selection.get", .title = "Selection",
             .help = "Result: entities, in the order of selection.", .flags = TARN_COMMAND_READ_ONLY,
             .parameters = {TARN_PAGING_PARAMETERS});
