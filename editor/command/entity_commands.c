// Commands that make, move and delete entities.
#include "command/editor_local.h"
#include "core/log.h"
#include "scene/edit.h"
#include "scene/overrides.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

#include <string.h>
#include <tarn/game_ui.h>

#define INDEX_PARAMETER                                                                                                \
    TARN_PARAMETER("index", INTEGER, "The place among the parent's other children, from 0; the default is last.",      \
                   .max = INFINITY)

static void name_step(TarnCall *call, const TarnEntity *entities, uint32_t count) {
    const char *title = call->command->title;
    tarn_transaction_rename(call->editor, count == 1 ? tarn_arena_format(&call->arena, "%s %s", title,
                                                                         tarn_entity_name(call->world, entities[0]))
                                                     : tarn_arena_format(&call->arena, "%s %u Entities", title, count));
}

static void write_entities(TarnCall *call, const TarnEntityList *entities) {
    tarn_json_begin_array(call->result, "entities");
    for (uint32_t i = 0; i < entities->count; i++) {
        tarn_json_write_id(call->result, NULL, tarn_entity_id(call->world, entities->items[i]));
    }
    tarn_json_end_array(call->result);
}

static bool check_name(TarnCall *call) {
    return tarn_call_string(call, "name", "any")[0] != '\0' ||
           tarn_call_reject(call, "name: an entity's name cannot be empty");
}

// The sibling that "index" puts the moved entities before.
static TarnEntity sibling_at_index(TarnCall *call, TarnEntity parent, const TarnEntity *moved, uint32_t count) {
    int64_t index = tarn_call_integer(call, "index", INT64_MAX);
    if (index >= tarn_entity_child_count(call->world, parent)) {
        return TARN_NO_ENTITY;
    }
    TarnMap skipped = {0};
    for (uint32_t i = 0; i < count; i++) {
        tarn_map_put(&skipped, tarn_number_key(moved[i].index), 0);
    }
    TarnEntity sibling = tarn_entity_first_child(call->world, parent);
    while (!tarn_entity_is_null(sibling) && (tarn_map_find(&skipped, tarn_number_key(sibling.index)) || index-- > 0)) {
        sibling = tarn_entity_next_sibling(call->world, sibling);
    }
    tarn_map_free(&skipped);
    return sibling;
}

// While a prefab is open, nothing that holds it may be put into it.
static bool check_nesting(TarnEditor *editor, TarnEntity entity, TarnError *error) {
    TarnAssetRef open = tarn_asset_ref(editor->scene_path);
    return editor->playing || !open.path || !tarn_assets_resolve(editor->assets, &open) ||
           tarn_prefab_check_nesting(editor->edited, entity, open, error);
}

static bool finish_new_entity(TarnCall *call, TarnEntity entity) {
    TarnEntity parent = tarn_call_entity(call, "parent");
    if (!tarn_entity_set_components(call->world, entity, tarn_call_json(call, "components"), call->error)) {
        return tarn_call_reject(call, NULL);
    }
    tarn_json_write_id(call->result, "id", tarn_entity_id(call->world, entity));
    name_step(call, &entity, 1);
    return tarn_entity_set_parent(call->world, entity, parent, sibling_at_index(call, parent, &entity, 1), call->error);
}

static void note_missing_canvas(TarnCall *call, TarnEntity entity) {
    if (!tarn_has(call->world, entity, TarnGuiElement)) {
        return;
    }
    while (!tarn_entity_is_null(entity) && !tarn_has(call->world, entity, TarnGuiCanvas)) {
        entity = tarn_entity_parent(call->world, entity);
    }
    if (tarn_entity_is_null(entity)) {
        tarn_json_write_string(call->result, "notice", "UI shows only below a GuiCanvas, such as the preset ui_hud");
    }
}

static bool create_entity(TarnCall *call) {
    if (!check_name(call)) {
        return false;
    }
    if (tarn_world_scene_entity_count(call->world) >= TARN_SCENE_MAX_ENTITIES) {
        return tarn_fail(call->error, "a scene can have at most %u entities", TARN_SCENE_MAX_ENTITIES);
    }
    const char *name = tarn_call_string(call, "name", NULL);
    const char *preset = tarn_call_string(call, "preset", NULL);
    TarnEntity parent = tarn_call_entity(call, "parent");
    TarnEntity entity = preset ? tarn_scene_spawn_preset(call->world, preset, name, parent, call->error)
                               : tarn_scene_spawn(call->world, name, parent);
    if (tarn_entity_is_null(entity)) {
        return tarn_call_reject(call, NULL);
    }
    bool finished = finish_new_entity(call, entity);
    note_missing_canvas(call, entity);
    return finished;
}

TARN_COMMAND(
    create_entity, .name = "entity.create", .title = "Create", .flags = TARN_COMMAND_UNDOABLE,
    .help = "Makes an entity, which always has a Transform. Result: id.",
    .parameters = {
        TARN_REQUIRED("name", STRING, "What it is called."),
        TARN_PARAMETER("parent", ENTITY, "The default is the top of the scene.", .nullable = true),
        TARN_PARAMETER("preset", STRING,
                       "Components to start with, such as box or point_light; schema.component lists them."),
        TARN_PARAMETER(
            "components", OBJECT,
            "From component types to fields, set on top of the preset: {\"Transform\": {\"position\": [0, 1, 0]}}."),
        INDEX_PARAMETER});

static bool instantiate(TarnCall *call) {
    if (!check_name(call)) {
        return false;
    }
    const char *name = tarn_call_string(call, "name", NULL);
    TarnEntity entity = tarn_scene_instantiate(call->world, tarn_call_asset(call, "asset"), name,
                                               tarn_call_entity(call, "parent"), call->error);
    if (tarn_entity_is_null(entity)) {
        return false;
    }
    if (!check_nesting(call->editor, entity, call->error)) {
        return false;
    }
    if (!name) {
        tarn_number_names(call->world, &entity, 1);
    }
    return finish_new_entity(call, entity);
}

TARN_COMMAND(instantiate, .name = "prefab.instantiate", .title = "Place", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Places a model or a prefab. It keeps its node tree, and follows changes to its file. Result: id.",
             .parameters = {TARN_REQUIRED("asset", ASSET, "The model or prefab."),
                            TARN_PARAMETER("parent", ENTITY, "The default is the top of the scene.", .nullable = true),
                            TARN_PARAMETER("name", STRING, "The default is the file's."),
                            TARN_PARAMETER("components", OBJECT, "From component types to fields, set on its root."),
                            INDEX_PARAMETER});

static bool unpack(TarnCall *call) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    const TarnPrefabMember *member = tarn_get(call->world, entity, TarnPrefabMember);
    TarnEntity root = member ? tarn_entity_by_id(call->world, member->instance.id) : entity;
    const TarnPrefabInstance *instance = tarn_get(call->world, root, TarnPrefabInstance);
    if (!instance) {
        return tarn_fail(call->error, "\"%s\" is not an instance of a model or a prefab",
                         tarn_entity_name(call->world, entity));
    }
    if (instance->missing) {
        return tarn_fail(call->error, "the source of \"%s\" is missing, so unpacking would lose its contents",
                         tarn_entity_name(call->world, root));
    }
    name_step(call, &root, 1);
    tarn_prefab_unlink(call->world, root);
    return true;
}

TARN_COMMAND(unpack, .name = "prefab.unpack", .title = "Unpack", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Makes ordinary entities of an instance, which then no longer follow its file.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "The instance, or an entity inside it.")});

static bool rename_entity(TarnCall *call) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    if (!check_name(call)) {
        return false;
    }
    name_step(call, &entity, 1);
    tarn_entity_set_name(call->world, entity, tarn_call_string(call, "name", ""));
    return true;
}

TARN_COMMAND(rename_entity, .name = "entity.rename", .title = "Rename", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Renames an entity. References hold ids, and are not affected.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "Which."), TARN_REQUIRED("name", STRING, "The new name.")});

static bool set_enabled(TarnCall *call) {
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    bool enabled = tarn_call_bool(call, "enabled", true);
    tarn_transaction_rename(call->editor, enabled ? "Enable" : "Disable");
    for (uint32_t i = 0; i < count; i++) {
        tarn_entity_set_enabled(call->world, entities[i], enabled);
    }
    return true;
}

TARN_COMMAND(set_enabled, .name = "entity.set_enabled", .title = "Enable", .flags = TARN_COMMAND_UNDOABLE,
             .help = "A disabled entity and its subtree are neither drawn nor simulated.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which."),
                            TARN_REQUIRED("enabled", BOOL, "False switches them off.")});

static bool delete_entities(TarnCall *call) {
    uint32_t count = 0;
    const TarnEntity *roots = tarn_call_top_entities(call, "entities", &count);
    name_step(call, roots, count);
    for (uint32_t i = 0; i < count; i++) {
        tarn_entity_destroy(call->world, roots[i]);
    }
    return true;
}

TARN_COMMAND(delete_entities, .name = "entity.delete", .title = "Delete", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Deletes entities with their subtrees.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which.")});

static bool duplicate_entities(TarnCall *call) {
    TarnWorld *world = call->world;
    uint32_t count = 0;
    const TarnEntity *originals = tarn_call_top_entities(call, "entities", &count);
    name_step(call, originals, count);
    // All in one text, so that references between the originals become references between the copies.
    TarnJsonWriter text = {0};
    tarn_scene_copy(&text, NULL, world, originals, count);
    TarnEntityList copies = {0};
    bool made =
        tarn_scene_paste(world, text.text.data, text.text.size, TARN_NO_ENTITY, TARN_NO_ENTITY, &copies, call->error);
    for (uint32_t i = 0; made && i < count && i < copies.count; i++) {
        made = tarn_entity_set_parent(world, copies.items[i], tarn_entity_parent(world, originals[i]),
                                      tarn_entity_next_sibling(world, originals[i]), call->error);
    }
    tarn_number_names(world, copies.items, copies.count);
    write_entities(call, &copies);
    tarn_array_free(&copies);
    tarn_buffer_free(&text.text);
    return made;
}

TARN_COMMAND(duplicate_entities, .name = "entity.duplicate", .title = "Duplicate", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Copies entities with their subtrees, each right after its original and with a numbered name. "
                     "Result: entities, the new roots.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which.")});

static bool paste_entities(TarnCall *call) {
    const char *text = tarn_call_string(call, "text", "");
    TarnEntity parent = tarn_call_entity(call, "parent");
    TarnEntityList roots = {0};
    if (!tarn_scene_paste(call->world, text, strlen(text), parent, sibling_at_index(call, parent, NULL, 0), &roots,
                          call->error)) {
        return tarn_call_reject(call, NULL);
    }
    bool allowed = true;
    for (uint32_t i = 0; i < roots.count && allowed; i++) {
        allowed = check_nesting(call->editor, roots.items[i], call->error);
    }
    tarn_number_names(call->world, roots.items, roots.count);
    name_step(call, roots.items, roots.count);
    write_entities(call, &roots);
    tarn_array_free(&roots);
    return allowed;
}

TARN_COMMAND(paste_entities, .name = "entity.paste", .title = "Paste", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds the entities of a scene's text, with new ids. Result: entities, the new roots.",
             .parameters = {TARN_REQUIRED("text", STRING, "As entity.copy gives it."),
                            TARN_PARAMETER("parent", ENTITY, "The default is the top of the scene.", .nullable = true),
                            INDEX_PARAMETER});

// A move within an instance is an override.
static void unlink_what_has_left(TarnWorld *world, TarnEntity moved) {
    TarnMap staying = {0}; // instances, by id
    TARN_EACH_IN_SUBTREE(entity, world, moved) {
        const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
        if (tarn_has(world, entity, TarnPrefabInstance)) {
            tarn_map_put(&staying, tarn_entity_id(world, entity), 0);
        }
        if (!member || tarn_map_find(&staying, member->instance.id)) {
            continue;
        }
        TarnEntity root = tarn_entity_by_id(world, member->instance.id);
        if (!tarn_entity_is_null(root) && tarn_entity_is_within(world, entity, root)) {
            tarn_map_put(&staying, member->instance.id, 0);
            continue;
        }
        tarn_prefab_unlink(world, entity);
        tarn_log_about(TARN_LOG_INFO, (TarnLogSubject){.entity = tarn_entity_id(world, entity)},
                       "\"%s\" has left its instance, and no longer follows that file",
                       tarn_entity_name(world, entity));
    }
    tarn_map_free(&staying);
}

static bool move_entity(TarnCall *call, TarnEntity entity, TarnEntity parent, TarnEntity before) {
    TarnWorld *world = call->world;
    bool new_parent = !tarn_entity_equal(tarn_entity_parent(world, entity), parent);
    if (!new_parent && tarn_entity_equal(tarn_entity_next_sibling(world, entity), before)) {
        return true;
    }
    bool keeps_world = new_parent && tarn_call_bool(call, "keep_world", true);
    TarnMat4 placement = keeps_world ? tarn_entity_world_matrix(world, entity) : TARN_MAT4_IDENTITY;
    if (!tarn_entity_set_parent(world, entity, parent, before, call->error)) {
        return false;
    }
    TarnLogSubject subject = {.entity = tarn_entity_id(world, entity)};
    if (keeps_world && !tarn_entity_set_world_matrix(world, entity, &placement)) {
        tarn_log_about(TARN_LOG_WARNING, subject,
                       "\"%s\" would need shear, or a parent that is not flat, to stay exactly as it looked; it got "
                       "the nearest transform",
                       tarn_entity_name(world, entity));
    }
    if (new_parent) {
        unlink_what_has_left(world, entity);
    }
    return true;
}

static bool already_in_place(const TarnWorld *world, const TarnEntity *entities, uint32_t count, TarnEntity parent,
                             TarnEntity before) {
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_entity_equal(tarn_entity_parent(world, entities[i]), parent) ||
            !tarn_entity_equal(tarn_entity_next_sibling(world, entities[i]),
                               i + 1 < count ? entities[i + 1] : before)) {
            return false;
        }
    }
    return true;
}

static bool reparent_entities(TarnCall *call) {
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_top_entities(call, "entities", &count);
    TarnEntity parent = tarn_call_entity(call, "parent");
    TarnEntity before = sibling_at_index(call, parent, entities, count);
    name_step(call, entities, count);
    if (already_in_place(call->world, entities, count, parent, before)) {
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!move_entity(call, entities[i], parent, before)) {
            return false;
        }
    }
    return true;
}

TARN_COMMAND(reparent_entities, .name = "entity.reparent", .title = "Reparent", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Moves entities, with their subtrees and in the order given, under a parent or to another place "
                     "among its children.",
             .parameters = {
                 TARN_REQUIRED("entities", ENTITIES, "Which."),
                 TARN_REQUIRED("parent", ENTITY, "null is the top of the scene.", .nullable = true), INDEX_PARAMETER,
                 TARN_PARAMETER("keep_world", BOOL,
                                "True, the default, keeps them as they look; false keeps their Transforms.")});
