// Short answers about a scene, for programs that cannot take in all of it.
#include "command/command.h"
#include "ecs/scene_entity.h"
#include "render/geometry.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

typedef struct OutlineRow {
    TarnEntity entity;
    uint32_t depth;
    bool folded;
} OutlineRow;

static const char *describe_row(TarnCall *call, OutlineRow row) {
    const TarnWorld *world = call->world;
    TarnBuffer line = {0};
    tarn_buffer_format(&line, "%*s%s %s", (int)row.depth * 2, "", tarn_entity_name(world, row.entity),
                       tarn_id_text(tarn_entity_id(world, row.entity)).text);
    TarnVec3 position = tarn_get(world, row.entity, TarnTransform)->position;
    if (tarn_vec3_length(position) > 0) {
        tarn_buffer_format(&line, " at [%s, %s, %s]", tarn_float_text(position.x).text,
                           tarn_float_text(position.y).text, tarn_float_text(position.z).text);
    }
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, row.entity, parts);
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_component_is_public(parts[i].component) && parts[i].component != TARN_ID(TarnTransform)) {
            tarn_buffer_format(&line, " +%s", parts[i].component->type.name);
        }
    }
    const TarnPrefabInstance *instance = tarn_get(world, row.entity, TarnPrefabInstance);
    if (instance && instance->asset.path) {
        tarn_buffer_format(&line, " from %s", instance->asset.path);
    }
    if (!tarn_entity_is_enabled(world, row.entity)) {
        tarn_buffer_append_text(&line, " (disabled)");
    }
    if (row.folded) {
        tarn_buffer_format(&line, " (%u inside)", tarn_entity_child_count(world, row.entity));
    }
    const char *text = tarn_arena_text(&call->arena, line.data);
    tarn_buffer_free(&line);
    return text;
}

static bool outline_scene(TarnCall *call) {
    const TarnWorld *world = call->world;
    TarnEntity top = tarn_call_entity(call, "entity");
    int64_t levels = tarn_call_integer(call, "depth", 2);
    TARN_ARRAY(OutlineRow) rows = {0};
    uint32_t depth = 0;
    for (TarnEntity entity = tarn_entity_first_child(world, top); !tarn_entity_is_null(entity);) {
        bool has_children = tarn_entity_child_count(world, entity) > 0;
        bool descends = has_children && depth + 1 < levels && !tarn_has(world, entity, TarnPrefabInstance);
        tarn_array_push(&rows, (OutlineRow){entity, depth, has_children && !descends});
        for (; !descends && depth > 0 && tarn_entity_is_null(tarn_entity_next_sibling(world, entity)); depth--) {
            entity = tarn_entity_parent(world, entity);
        }
        entity = descends ? tarn_entity_first_child(world, entity) : tarn_entity_next_sibling(world, entity);
        depth += descends;
    }
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_call_page(call, rows.count, &begin, &end);
    tarn_json_begin_array(call->result, "lines");
    for (uint32_t i = begin; i < end && i < rows.count; i++) {
        tarn_json_write_string(call->result, NULL, describe_row(call, rows.items[i]));
    }
    tarn_json_end_array(call->result);
    tarn_array_free(&rows);
    return paged;
}

TARN_COMMAND(outline_scene, .name = "scene.outline", .title = "Outline", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: lines, one for each entity and indented by depth, with its name, id, local position and "
                     "components. Instances stay folded.",
             .parameters = {TARN_PARAMETER("entity", ENTITY, "Lists what is below this one."),
                            TARN_PARAMETER("depth", INTEGER, "How many levels; the default is 2.", .min = 1, .max = 64),
                            TARN_PAGING_PARAMETERS});

static bool get_bounds(TarnCall *call) {
    TarnAabb box = tarn_subtree_bounds(call->world, tarn_call_entity(call, "entity"));
    if (tarn_aabb_is_empty(box)) {
        tarn_json_write_null(call->result, "bounds");
        return true;
    }
    tarn_json_begin_object(call->result, "bounds");
    tarn_json_write_floats(call->result, "min", (float[]){box.min.x, box.min.y, box.min.z}, 3);
    tarn_json_write_floats(call->result, "max", (float[]){box.max.x, box.max.y, box.max.z}, 3);
    tarn_json_end_object(call->result);
    return true;
}

TARN_COMMAND(get_bounds, .name = "entity.bounds", .title = "Bounds", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: bounds, the world box {min, max} of all that the entity and its subtree draw, or null.",
             .parameters = {TARN_PARAMETER("entity", ENTITY, "The default is the whole scene.")});

// Boxes that only touch, as one standing on another does, do not overlap.
static bool overlap(TarnAabb a, TarnAabb b) {
    const float slack = 1e-4f;
    return a.min.x + slack < b.max.x && b.min.x + slack < a.max.x && a.min.y + slack < b.max.y &&
           b.min.y + slack < a.max.y && a.min.z + slack < b.max.z && b.min.z + slack < a.max.z;
}

static bool find_overlaps(TarnCall *call) {
    TarnWorld *world = call->world;
    TarnEntity subject = tarn_call_entity(call, "entity");
    TarnAabb box = tarn_subtree_bounds(world, subject);
    TarnEntityList found = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        if (tarn_entity_is_active(world, entity) && overlap(box, tarn_entity_bounds(world, entity)) &&
            !tarn_entity_is_within(world, entity, subject)) {
            tarn_array_push(&found, entity);
        }
    }
    bool paged = tarn_call_write_entities(call, found.items, found.count);
    tarn_array_free(&found);
    return paged;
}

TARN_COMMAND(find_overlaps, .name = "entity.overlaps", .title = "Overlaps", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: entities, those outside its subtree whose drawn world box overlaps that of the entity "
                     "and its subtree.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "Which."), TARN_PAGING_PARAMETERS});
