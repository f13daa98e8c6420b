#include "core/platform.h"
#include "ecs/value.h"
#include "scene/prefab_source.h"
#include "scene/scene_file.h"

#include <string.h>

typedef struct Writing {
    TarnValueWriter values;
    TarnWorld *world;
    // By entity index: those that an instance has written already, as overrides or by saying nothing, and whether each
    // has moved within it.
    TarnMap inherited;
    // By entity index: for an entity added among an instance's own, the handle of the next of those.
    TarnMap anchors;
    TarnArena scratch;
    uint64_t count; // of the entities that it has come to; those from `begin` up to `end` are written
    uint64_t begin;
    uint64_t end;
} Writing;

static bool is_inherited(const Writing *writing, TarnEntity entity) {
    return tarn_map_find(&writing->inherited, tarn_number_key(entity.index)) != NULL;
}

static bool has_moved(const Writing *writing, TarnEntity entity) {
    const uint64_t *moved = tarn_map_find(&writing->inherited, tarn_number_key(entity.index));
    return moved && *moved;
}

static void write_kept_members(TarnJsonWriter *json, TarnString kept) {
    TarnJsonDocument document = {0};
    if (kept.text) {
        tarn_json_parse(&document, "kept data", kept.text, strlen(kept.text), NULL);
    }
    TARN_JSON_EACH(member, document.root) {
        tarn_json_write_value(json, member->key, member);
    }
    tarn_json_free(&document);
}

static void write_differences(Writing *writing, TarnEntity entity, const TarnBlueprint *source, uint32_t position,
                              TarnId instance) {
    TarnParts inherited = {0};
    tarn_prefab_inherit(source, position, instance, &writing->scratch, &inherited);
    tarn_entity_write_components(&writing->values, writing->world, entity, &inherited);
    tarn_parts_release(&inherited);
    tarn_arena_reset(&writing->scratch);
}

// What went with a removed entity is listed for merges, which do not read the prefab. In the order, it comes next.
static void write_removal(TarnJsonWriter *json, const TarnBlueprint *source, const TarnEntity *members, uint32_t rank,
                          uint32_t *went_with) {
    uint32_t top = source->order.items[rank];
    tarn_json_write_bool(json, "removed", true);
    // Marks all that is below it in the source: with its rank, or beyond all ranks for what was moved out first.
    went_with[top] = rank;
    bool listing = false;
    for (uint32_t i = rank + 1; i < source->order.count; i++) {
        uint32_t position = source->order.items[i];
        uint32_t parent = source->entities.items[position].parent;
        if (went_with[parent] != rank && went_with[parent] != rank + source->order.count) {
            break;
        }
        bool went = went_with[parent] == rank && tarn_entity_is_null(members[position]);
        went_with[position] = went ? rank : rank + source->order.count;
        if (went && !listing) {
            tarn_json_begin_array(json, "with");
            listing = true;
        }
        if (went) {
            tarn_json_write_id(json, NULL, source->entities.items[position].id);
        }
    }
    if (listing) {
        tarn_json_end_array(json);
    }
}

static void write_overrides(Writing *writing, TarnEntity root, const TarnBlueprint *source) {
    TarnJsonWriter *json = writing->values.json;
    const TarnWorld *world = writing->world;
    TarnId instance = tarn_entity_id(world, root);
    TarnEntity *members = tarn_prefab_members(world, root, source);
    bool *moved = tarn_prefab_moves(world, source, members);
    uint32_t *went_with = TARN_NEW_ARRAY(uint32_t, source->entities.count);
    for (uint32_t i = 1; i < source->order.count; i++) {
        uint32_t position = source->order.items[i];
        const TarnBlueprintEntity *original = &source->entities.items[position];
        TarnEntity entity = members[position];
        bool parent_is_gone = tarn_entity_is_null(members[original->parent]);
        if (parent_is_gone && tarn_entity_is_null(entity)) {
            continue;
        }
        TarnJsonMark mark = tarn_json_mark(json);
        tarn_json_begin_object(json, tarn_id_text(original->id).text);
        if (tarn_entity_is_null(entity)) {
            write_removal(json, source, members, i, went_with);
        } else {
            tarn_map_put(&writing->inherited, tarn_number_key(entity.index), moved[position]);
            if (parent_is_gone) {
                tarn_json_write_bool(json, "removed", false);
            }
            if (strcmp(tarn_entity_name(world, entity), original->name) != 0) {
                tarn_json_write_string(json, "name", tarn_entity_name(world, entity));
            }
            if (tarn_entity_is_enabled(world, entity) == original->disabled) {
                tarn_json_write_bool(json, "enabled", original->disabled);
            }
            write_differences(writing, entity, source, position, instance);
        }
        tarn_json_end_object_or_drop(json, mark);
    }
    tarn_free(went_with);
    tarn_free(moved);
    tarn_free(members);
}

// For what stands in for an entity of a missing prefab.
static void write_without_source(Writing *writing, TarnEntity entity) {
    TarnPart transform = {TARN_ID(TarnTransform), tarn_struct_defaults(&TARN_ID(TarnTransform)->type), false};
    tarn_entity_write_components(&writing->values, writing->world, entity, &(TarnParts){&transform, 1, 1});
}

static void write_instance(Writing *writing, TarnEntity root, const TarnPrefabInstance *link) {
    TarnJsonWriter *json = writing->values.json;
    const TarnBlueprint *source = link->missing ? NULL : tarn_prefab_source(writing->world, link->asset, NULL);
    tarn_field_write(&writing->values, "prefab", &(TarnField){.type = TARN_FIELD_ASSET}, &link->asset);
    if (source) {
        write_differences(writing, root, source, source->order.items[0], tarn_entity_id(writing->world, root));
    } else {
        write_without_source(writing, root);
    }
    TarnJsonMark mark = tarn_json_mark(json);
    tarn_json_begin_object(json, "overrides");
    if (source) {
        write_overrides(writing, root, source);
    }
    write_kept_members(json, link->kept_overrides);
    tarn_json_end_object_or_drop(json, mark);
}

// Added children load after the instance's own, unless they name one to stand before.
static TarnEntity find_anchor(Writing *writing, TarnEntity entity, TarnEntity parent) {
    const TarnWorld *world = writing->world;
    if (!is_inherited(writing, parent) && !tarn_has(world, parent, TarnPrefabInstance)) {
        return TARN_NO_ENTITY;
    }
    const uint64_t *known =
        tarn_map_find(&writing->anchors, tarn_number_key(tarn_entity_previous_sibling(world, entity).index));
    TarnEntity anchor = known ? (TarnEntity){(uint32_t)*known, (uint32_t)(*known >> 32)} : entity;
    while (!tarn_entity_is_null(anchor) && (!is_inherited(writing, anchor) || has_moved(writing, anchor))) {
        anchor = tarn_entity_next_sibling(world, anchor);
    }
    tarn_map_put(&writing->anchors, tarn_number_key(entity.index), (uint64_t)anchor.generation << 32 | anchor.index);
    return anchor;
}

// A parent or a sibling that could not be found is in `kept`, and holds until the entity gets another.
static void write_place(Writing *writing, TarnEntity entity, TarnEntity root, const TarnJson *kept) {
    static const char *const keys[] = {"parent", "before"};
    TarnEntity parent = tarn_entity_parent(writing->world, entity);
    bool is_root = tarn_entity_equal(entity, root);
    TarnEntity place[] = {parent, is_root ? TARN_NO_ENTITY : find_anchor(writing, entity, parent)};
    for (size_t i = 0; i < TARN_COUNT(keys); i++) {
        if (!tarn_entity_is_null(place[i]) && !is_root) {
            tarn_json_write_id(writing->values.json, keys[i], tarn_entity_id(writing->world, place[i]));
        } else if (tarn_entity_is_null(place[i]) && tarn_json_member(kept, keys[i])) {
            tarn_json_write_value(writing->values.json, keys[i], tarn_json_member(kept, keys[i]));
        }
    }
}

static void write_subtree(Writing *writing, TarnEntity root) {
    TarnJsonWriter *page = writing->values.json;
    const TarnWorld *world = writing->world;
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        bool inherited = is_inherited(writing, entity);
        if (inherited && !has_moved(writing, entity)) {
            continue;
        }
        uint64_t position = writing->count++;
        const TarnPrefabInstance *link = tarn_get(world, entity, TarnPrefabInstance);
        // An instance before the page is written to nowhere, since that finds the entities which it stands for.
        if (position >= writing->end || (position < writing->begin && !link)) {
            continue;
        }
        TarnJsonWriter nowhere = {0};
        TarnJsonWriter *json = writing->values.json = position < writing->begin ? &nowhere : page;
        tarn_json_begin_object(json, NULL);
        tarn_json_write_id(json, "id", tarn_entity_id(world, entity));
        tarn_json_write_string(json, "name", tarn_entity_name(world, entity));
        TarnJsonDocument kept;
        tarn_entity_unknown_data(world, entity, &kept);
        write_place(writing, entity, root, kept.root);
        bool stands_in = tarn_json_bool(tarn_json_member(kept.root, "moved"), false);
        tarn_json_free(&kept);
        if (!inherited && !tarn_entity_is_enabled(world, entity)) {
            tarn_json_write_bool(json, "enabled", false);
        }
        if (inherited) {
            // This gives only its place; its changes are among the instance's overrides.
            tarn_json_write_bool(json, "moved", true);
        } else if (link) {
            write_instance(writing, entity, link);
        } else if (stands_in) {
            write_without_source(writing, entity);
        } else {
            tarn_entity_write_components(&writing->values, world, entity, NULL);
        }
        tarn_json_end_object(json);
        tarn_buffer_free(&nowhere.text);
        writing->values.json = page;
    }
}

static Writing begin_scene(TarnJsonWriter *json, TarnWorld *world) {
    tarn_json_write_integer(json, "version", TARN_SCENE_VERSION);
    return (Writing){.values = {json, tarn_world_assets(world)}, .world = world, .end = UINT64_MAX};
}

static void end_scene(Writing *writing) {
    tarn_json_end_array(writing->values.json);
    tarn_map_free(&writing->inherited);
    tarn_map_free(&writing->anchors);
    tarn_arena_free(&writing->scratch);
}

bool tarn_scene_write_page(TarnJsonWriter *writer, TarnWorld *world, uint64_t begin, uint64_t end) {
    Writing writing = begin_scene(writer, world);
    writing.begin = begin;
    writing.end = end;
    const TarnSceneExtras *extras = tarn_get(world, tarn_world_entity(world), TarnSceneExtras);
    if (extras) {
        write_kept_members(writer, extras->json);
    }
    tarn_json_begin_array(writer, "entities");
    TARN_EACH_CHILD(root, world, TARN_NO_ENTITY) {
        write_subtree(&writing, root);
    }
    end_scene(&writing);
    return writing.count > end;
}

void tarn_scene_write_members(TarnJsonWriter *writer, TarnWorld *world) {
    tarn_scene_write_page(writer, world, 0, UINT64_MAX);
}

void tarn_scene_copy(TarnJsonWriter *writer, const char *key, TarnWorld *world, const TarnEntity *roots,
                     uint32_t count) {
    tarn_json_begin_object(writer, key);
    Writing writing = begin_scene(writer, world);
    tarn_json_begin_array(writer, "entities");
    for (uint32_t i = 0; i < count; i++) {
        write_subtree(&writing, roots[i]);
    }
    end_scene(&writing);
    tarn_json_end_object(writer);
}

TarnBuffer tarn_scene_text(TarnWorld *world) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_scene_write_members(&writer, world);
    tarn_json_end_object(&writer);
    tarn_buffer_append_text(&writer.text, "\n");
    return writer.text;
}

bool tarn_scene_save(TarnWorld *world, const char *file, TarnError *error) {
    TarnBuffer text = tarn_scene_text(world);
    bool saved = tarn_file_save(file, text.data, text.size, error);
    tarn_buffer_free(&text);
    return saved;
}
