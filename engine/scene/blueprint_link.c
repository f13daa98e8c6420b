// Turns the parents that a file names, in any order and perhaps wrongly, into a tree.
#include "scene/blueprint.h"

#define NONE TARN_BLUEPRINT_NONE
// Marks a name that several entities have.
#define AMBIGUOUS UINT64_MAX

static void index_names(const TarnBlueprint *blueprint, TarnMap *names) {
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        TarnId key = tarn_hash_text(blueprint->entities.items[i].name);
        if (blueprint->entities.items[i].json && !tarn_map_put(names, key, i)) {
            tarn_map_put(names, key, AMBIGUOUS);
        }
    }
}

// A parent or a sibling may be inside a prefab that is only missing for now, so the file must go on naming it.
static void keep_place(TarnBlueprint *blueprint, TarnBlueprintEntity *entity, const TarnJson *member) {
    TarnUnknownData *unknown = tarn_parts_find(&entity->parts, TARN_ID(TarnUnknownData));
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_value(&writer, member->key, member);
    tarn_buffer_format(&writer.text, "%s%s", unknown ? "," : "}", unknown ? unknown->json.text + 1 : "");
    if (!unknown) {
        unknown = tarn_parts_add(&entity->parts, &blueprint->arena, TARN_ID(TarnUnknownData), NULL);
    }
    tarn_string_set(&unknown->json, writer.text.data);
    tarn_buffer_free(&writer.text);
}

static bool resolve_parent(TarnBlueprintReading *reading, TarnBlueprintEntity *entity, TarnMap *names) {
    const TarnJson *parent = tarn_json_member(entity->json, "parent");
    if (!parent || parent->kind == TARN_JSON_NULL) {
        return true;
    }
    if (parent->kind != TARN_JSON_STRING) {
        return tarn_json_fail(reading->document, parent, reading->error,
                              "the parent of \"%s\" must be an id or a name, not %s", entity->name,
                              tarn_json_describe(parent));
    }
    TarnId id;
    bool is_id = tarn_id_parse(parent->string, &id);
    const uint64_t *position = is_id ? tarn_map_find(&reading->blueprint->positions, id) : NULL;
    if (!position && parent->count > 0) {
        if (names->count == 0) {
            index_names(reading->blueprint, names);
        }
        position = tarn_map_find(names, tarn_hash_text(parent->string));
    }
    if (position && *position == AMBIGUOUS) {
        return tarn_json_fail(reading->document, parent, reading->error,
                              "the parent of \"%s\" is ambiguous: several entities are named \"%s\"; use an id",
                              entity->name, parent->string);
    }
    if (position) {
        entity->parent = (uint32_t)*position;
    } else if (parent->count > 0) {
        tarn_blueprint_warn(reading, parent, "the parent \"%s\" of \"%s\" is missing, so it loads as a root",
                            parent->string, entity->name);
        if (is_id && reading->has_missing_prefab) {
            keep_place(reading->blueprint, entity, parent);
        }
    }
    return true;
}

static void break_cycles(TarnBlueprintReading *reading) {
    TarnBlueprintEntity *entities = reading->blueprint->entities.items;
    // For each entity, one more than the start of the climb that first reached it.
    uint32_t *reached_from = TARN_NEW_ARRAY(uint32_t, reading->blueprint->entities.count);
    for (uint32_t start = 0; start < reading->blueprint->entities.count; start++) {
        uint32_t at = start;
        for (; at != NONE && reached_from[at] == 0; at = entities[at].parent) {
            reached_from[at] = start + 1;
        }
        if (at != NONE && reached_from[at] == start + 1) {
            while (!entities[at].json) {
                at = entities[at].parent;
            }
            tarn_blueprint_warn(reading, tarn_json_member(entities[at].json, "parent"),
                                "the parents of \"%s\" form a cycle, so it loads as a root", entities[at].name);
            entities[at].parent = NONE;
        }
    }
    tarn_free(reached_from);
}

// The instance's own entity that this added one stands before, if it names one.
static uint32_t anchor_of(const TarnBlueprint *blueprint, const TarnBlueprintEntity *entity) {
    if (!entity->has_before) {
        return NONE;
    }
    TarnId id;
    const uint64_t *position = tarn_id_parse(tarn_json_string(tarn_json_member(entity->json, "before"), ""), &id)
                                   ? tarn_map_find(&blueprint->positions, id)
                                   : NULL;
    const TarnBlueprintEntity *anchor = position ? &blueprint->entities.items[*position] : NULL;
    return anchor && !anchor->json && anchor->parent == entity->parent ? (uint32_t)*position : NONE;
}

static void prepend(TarnBlueprintEntity *entities, uint32_t position, uint32_t *first) {
    entities[position].next = *first;
    *first = position;
}

// Under each parent: the instance's own entities, each after those anchored to it, and then the file's in file order.
static uint32_t link_siblings(TarnBlueprint *blueprint, const uint32_t *listed, uint32_t count) {
    TarnBlueprintEntity *entities = blueprint->entities.items;
    uint32_t first_root = NONE;
    uint32_t *last_anchored = TARN_NEW_ARRAY(uint32_t, blueprint->entities.count); // one more than its position
    for (uint32_t index = 0; index < count; index++) {
        uint32_t i = listed[index];
        uint32_t anchor = i == NONE ? NONE : anchor_of(blueprint, &entities[i]);
        if (anchor != NONE) {
            entities[i].next = last_anchored[anchor] - 1;
            last_anchored[anchor] = i + 1;
        }
    }
    for (uint32_t index = count; index-- > 0;) {
        uint32_t i = listed[index];
        if (i != NONE && anchor_of(blueprint, &entities[i]) == NONE) {
            prepend(entities, i, entities[i].parent == NONE ? &first_root : &entities[entities[i].parent].first_child);
        }
    }
    for (uint32_t i = blueprint->entities.count; i-- > 0;) {
        if (entities[i].json) {
            continue;
        }
        uint32_t *first = &entities[entities[i].parent].first_child;
        prepend(entities, i, first);
        for (uint32_t anchored = last_anchored[i] - 1; anchored != NONE;) {
            uint32_t earlier = entities[anchored].next;
            prepend(entities, anchored, first);
            anchored = earlier;
        }
    }
    tarn_free(last_anchored);
    return first_root;
}

bool tarn_blueprint_link(TarnBlueprintReading *reading, const uint32_t *listed, uint32_t count) {
    TarnBlueprint *blueprint = reading->blueprint;
    const TarnBlueprintEntity *entities = blueprint->entities.items;
    TarnMap names = {0};
    bool resolved = true;
    for (uint32_t i = 0; i < blueprint->entities.count && resolved; i++) {
        resolved = resolve_parent(reading, &blueprint->entities.items[i], &names);
        const TarnJson *before = tarn_json_member(entities[i].json, "before");
        blueprint->entities.items[i].has_before = before != NULL;
        TarnId id;
        if (reading->has_missing_prefab && tarn_id_parse(tarn_json_string(before, ""), &id) &&
            !tarn_map_find(&blueprint->positions, id)) {
            keep_place(blueprint, &blueprint->entities.items[i], before);
        }
    }
    tarn_map_free(&names);
    if (!resolved) {
        return false;
    }
    break_cycles(reading);

    tarn_array_reserve(&blueprint->order, blueprint->entities.count);
    for (uint32_t at = link_siblings(blueprint, listed, count); at != NONE;) {
        tarn_array_push(&blueprint->order, at);
        if (entities[at].first_child != NONE) {
            at = entities[at].first_child;
            continue;
        }
        while (entities[at].next == NONE && entities[at].parent != NONE) {
            at = entities[at].parent;
        }
        at = entities[at].next;
    }
    return true;
}
