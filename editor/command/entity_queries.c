// Commands that read entities.
#include "command/command.h"
#include "command/visibility.h"
#include "ecs/value_json.h"
#include "scene/entity_json.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

#include <string.h>

static void write_components(TarnCall *call, TarnEntity entity) {
    TarnValueWriter writer = {call->result, tarn_editor_assets(call->editor)};
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(call->world, entity, parts);
    tarn_json_begin_object(call->result, "components");
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_component_is_public(parts[i].component)) {
            tarn_json_begin_object(call->result, parts[i].component->type.name);
            tarn_struct_write(&writer, &parts[i].component->type, parts[i].value, NULL, NULL);
            tarn_json_end_object(call->result);
        }
    }
    tarn_json_end_object(call->result);

    TarnJsonMark mark = tarn_json_mark(call->result);
    tarn_json_begin_array(call->result, "disabled_components");
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].disabled) {
            tarn_json_write_string(call->result, NULL, parts[i].component->type.name);
        }
    }
    if (call->result->needs_comma) {
        tarn_json_end_array(call->result);
    } else {
        tarn_json_rewind(call->result, mark);
    }

    TarnJsonDocument unknown;
    tarn_entity_unknown_data(call->world, entity, &unknown);
    const TarnJson *kept = tarn_json_member(unknown.root, "components");
    mark = tarn_json_mark(call->result);
    tarn_json_begin_object(call->result, "missing_components");
    TARN_JSON_EACH(fields, kept) {
        const TarnComponent *known = tarn_component_find(fields->key);
        if (fields->kind != TARN_JSON_NULL && !(known && tarn_component_has(call->world, entity, known))) {
            tarn_json_write_value(call->result, fields->key, fields);
        }
    }
    tarn_json_end_object_or_drop(call->result, mark);
    tarn_json_free(&unknown);
}

static bool get_entity(TarnCall *call) {
    const TarnWorld *world = call->world;
    TarnJsonWriter *result = call->result;
    TarnEntity entity = tarn_call_entity(call, "entity");
    tarn_json_write_id(result, "id", tarn_entity_id(world, entity));
    tarn_json_write_string(result, "name", tarn_entity_name(world, entity));
    tarn_json_write_id(result, "parent", tarn_entity_id(world, tarn_entity_parent(world, entity)));
    tarn_json_begin_array(result, "children");
    TARN_EACH_CHILD(child, world, entity) {
        tarn_json_write_id(result, NULL, tarn_entity_id(world, child));
    }
    tarn_json_end_array(result);
    tarn_json_write_bool(result, "enabled", tarn_entity_is_enabled(world, entity));
    if (tarn_editor_is_marked(call->editor, entity, TARN_MARK_HIDDEN)) {
        tarn_json_write_bool(result, "hidden", true);
    }
    if (tarn_editor_is_marked(call->editor, entity, TARN_MARK_LOCKED)) {
        tarn_json_write_bool(result, "locked", true);
    }
    const TarnPrefabInstance *instance = tarn_get(world, entity, TarnPrefabInstance);
    const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
    if (instance) {
        tarn_field_write(&(TarnValueWriter){result, tarn_editor_assets(call->editor)}, "prefab",
                         &(TarnField){.type = TARN_FIELD_ASSET}, &instance->asset);
    }
    if (instance && instance->missing) {
        tarn_json_write_bool(result, "prefab_missing", true);
    }
    if (member) {
        tarn_json_write_id(result, "instance", member->instance.id);
    }
    write_components(call, entity);
    TarnMat4 matrix = tarn_entity_world_matrix(world, entity);
    tarn_json_write_floats(result, "world_matrix", matrix.m, 16);
    return true;
}

TARN_COMMAND(get_entity, .name = "entity.get", .title = "Get Entity", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: id, name, parent, children, enabled, components with every field, and world_matrix "
                     "(column-major). Where they apply also prefab, prefab_missing, instance, hidden, locked, "
                     "disabled_components and missing_components.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "An id, or a path of names such as /Level/Door.")});

static bool find_entities(TarnCall *call) {
    const char *name = tarn_call_string(call, "name", NULL);
    const TarnJson *with = tarn_call_json(call, "with");
    const TarnComponent **wanted = TARN_ARENA_NEW(&call->arena, const TarnComponent *, tarn_json_count(with));
    for (uint32_t i = 0; i < tarn_json_count(with); i++) {
        wanted[i] = tarn_component_lookup(with->items[i].string, call->error);
        if (!wanted[i]) {
            return tarn_call_reject(call, NULL);
        }
    }
    TarnEntityList found = {0};
    TARN_EACH_IN_SCENE(entity, call->world) {
        bool matches = !name || strcmp(tarn_entity_name(call->world, entity), name) == 0;
        for (uint32_t i = 0; matches && i < tarn_json_count(with); i++) {
            matches = tarn_component_has(call->world, entity, wanted[i]);
        }
        if (matches) {
            tarn_array_push(&found, entity);
        }
    }
    bool paged = tarn_call_write_entities(call, found.items, found.count);
    tarn_array_free(&found);
    return paged;
}

TARN_COMMAND(find_entities, .name = "entity.find", .title = "Find Entities", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: entities, the ids of all that match, parents before children.",
             .parameters = {TARN_PARAMETER("name", STRING, "The exact name."),
                            TARN_PARAMETER("with", STRINGS, "Component types that each must have."),
                            TARN_PAGING_PARAMETERS});

static bool copy_entities(TarnCall *call) {
    uint32_t count = 0;
    const TarnEntity *roots = tarn_call_top_entities(call, "entities", &count);
    TarnJsonWriter text = {.pretty = true};
    tarn_scene_copy(&text, NULL, call->world, roots, count);
    tarn_json_write_string(call->result, "text", text.text.data);
    tarn_buffer_free(&text.text);
    return true;
}

TARN_COMMAND(copy_entities, .name = "entity.copy", .title = "Copy", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: text, the entities and their subtrees as a scene of their own, for entity.paste.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which.")});
