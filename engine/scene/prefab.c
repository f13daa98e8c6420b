#include "core/path.h"
#include "scene/overrides.h"
#include "scene/prefab_source.h"
#include "scene/scene_file.h"

static const TarnField instance_fields[] = {
    TARN_FIELD(TarnPrefabInstance, asset, "The model or prefab.", .asset_type = "prefab"),
    TARN_FIELD(TarnPrefabInstance, kept_overrides, "Overrides whose target the source lacks."),
    TARN_FIELD(TarnPrefabInstance, missing, "The source could not be loaded."),
    {0},
};

static const TarnField member_fields[] = {
    TARN_FIELD(TarnPrefabMember, instance, "The root of the instance."),
    TARN_FIELD(TarnPrefabMember, source_high, "The first half of its id in the source."),
    TARN_FIELD(TarnPrefabMember, source_low, "The second half."),
    {0},
};

TARN_COMPONENT(TarnPrefabInstance, "$PrefabInstance", .type.fields = instance_fields, .flags = TARN_COMPONENT_HIDDEN);
TARN_COMPONENT(TarnPrefabMember, "$PrefabMember", .type.fields = member_fields, .flags = TARN_COMPONENT_HIDDEN);

// Sorts an instance's overrides by the source entity that they are for, and keeps the others as JSON.
static bool match_overrides(TarnBlueprintReading *reading, const TarnBlueprint *source, const TarnJson *overrides,
                            const TarnJson **matched, TarnString *kept) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    bool valid = true;
    TARN_JSON_EACH(override, overrides) {
        TarnId id;
        const uint64_t *position =
            source && tarn_id_parse(override->key, &id) ? tarn_map_find(&source->positions, id) : NULL;
        if (override->kind != TARN_JSON_OBJECT) {
            valid = valid && tarn_json_fail(reading->document, override, reading->error,
                                            "an override must be an object, not %s", tarn_json_describe(override));
        } else if (position && *position != source->order.items[0]) {
            matched[*position] = override;
        } else {
            tarn_json_write_value(&writer, override->key, override);
            if (source) {
                tarn_blueprint_warn(reading, override,
                                    "the target %s of this override is gone from its prefab; the override is kept",
                                    override->key);
            }
        }
    }
    tarn_json_end_object_or_drop(&writer, (TarnJsonMark){0});
    tarn_string_set(kept, writer.text.data);
    tarn_buffer_free(&writer.text);
    return valid;
}

static bool expand(TarnBlueprintReading *reading, const TarnBlueprint *source, uint32_t root,
                   const TarnJson *const *overrides) {
    TarnBlueprint *blueprint = reading->blueprint;
    TarnId instance = blueprint->entities.items[root].id;
    if (blueprint->entities.count + source->entities.count > TARN_SCENE_MAX_ENTITIES) {
        return tarn_json_fail(reading->document, blueprint->entities.items[root].json, reading->error,
                              "with its instances the scene has more than the limit of %u entities",
                              TARN_SCENE_MAX_ENTITIES);
    }
    uint32_t *copies = TARN_NEW_ARRAY(uint32_t, source->entities.count);
    copies[source->order.items[0]] = root;
    bool valid = true;
    for (uint32_t i = 1; i < source->order.count && valid; i++) {
        uint32_t position = source->order.items[i];
        const TarnBlueprintEntity *original = &source->entities.items[position];
        const TarnJson *override = overrides[position];
        copies[position] = TARN_BLUEPRINT_NONE;
        // It goes with its parent, unless the file says that it stays.
        bool parent_is_gone = copies[original->parent] == TARN_BLUEPRINT_NONE;
        if (tarn_json_bool(tarn_json_member(override, "removed"), parent_is_gone)) {
            continue;
        }
        copies[position] = tarn_blueprint_add(reading, tarn_prefab_inner_id(source, position, instance),
                                              parent_is_gone ? root : copies[original->parent], NULL);
        TarnBlueprintEntity *copy = &blueprint->entities.items[copies[position]];
        copy->name = tarn_arena_text(&blueprint->arena, original->name);
        copy->disabled = original->disabled;
        tarn_prefab_inherit(source, position, instance, &blueprint->arena, &copy->parts);
        TarnPrefabMember member = {{instance}, (int64_t)original->id.high, (int64_t)original->id.low};
        tarn_parts_add(&copy->parts, &blueprint->arena, TARN_ID(TarnPrefabMember), &member);
        valid = !override || tarn_blueprint_read_entity(reading, copies[position], override, false);
    }
    tarn_free(copies);
    return valid;
}

bool tarn_blueprint_read_instance(TarnBlueprintReading *reading, uint32_t position) {
    TarnBlueprint *blueprint = reading->blueprint;
    TarnBlueprintEntity *root = &blueprint->entities.items[position];
    const TarnJson *json = root->json;
    const TarnJson *overrides = tarn_json_member(json, "overrides");
    if (overrides && overrides->kind != TARN_JSON_OBJECT) {
        return tarn_json_fail(reading->document, overrides, reading->error,
                              "\"overrides\" must be an object from source ids to changes");
    }
    TarnPrefabInstance *link = tarn_parts_add(&root->parts, &blueprint->arena, TARN_ID(TarnPrefabInstance), NULL);
    TarnValueReader reader = {.document = reading->document, .assets = tarn_world_assets(reading->world)};
    if (!tarn_field_read(&reader, &(TarnField){.name = "prefab", .type = TARN_FIELD_ASSET}, &link->asset,
                         tarn_json_member(json, "prefab"), reading->error)) {
        return false;
    }

    TarnError cause;
    const TarnBlueprint *source = tarn_prefab_source(reading->world, link->asset, &cause);
    if (source) {
        tarn_prefab_inherit(source, source->order.items[0], root->id, &blueprint->arena, &root->parts);
    } else {
        link->missing = true;
        // As if inherited, so that a rotation or scale that the file overrides with the default is pinned.
        tarn_parts_add(&root->parts, &blueprint->arena, TARN_ID(TarnTransform), NULL);
        reading->has_missing_prefab = true;
        tarn_blueprint_warn(reading, tarn_json_member(json, "prefab"),
                            "this instance is kept as it is, since its source is missing: %s", cause.message);
    }
    const TarnJson **matched = TARN_NEW_ARRAY(const TarnJson *, source ? source->entities.count : 0);
    bool valid = tarn_blueprint_read_entity(reading, position, json, !source) &&
                 match_overrides(reading, source, overrides, matched, &link->kept_overrides) &&
                 (!source || expand(reading, source, position, matched));
    tarn_free(matched);
    return valid;
}

TarnBuffer tarn_prefab_instance_text(TarnId id, const char *name, TarnAssetRef asset) {
    TarnJsonWriter json = {0};
    tarn_json_begin_object(&json, NULL);
    tarn_json_begin_array(&json, "entities");
    tarn_json_begin_object(&json, NULL);
    tarn_json_write_id(&json, "id", id);
    tarn_json_write_string(&json, "name", name);
    tarn_field_write(&(TarnValueWriter){.json = &json}, "prefab", &(TarnField){.type = TARN_FIELD_ASSET}, &asset);
    tarn_json_end_object(&json);
    tarn_json_end_array(&json);
    tarn_json_end_object(&json);
    return json.text;
}

TarnEntity tarn_scene_instantiate(TarnWorld *world, TarnAssetRef asset, const char *name, TarnEntity parent,
                                  TarnError *error) {
    tarn_assets_resolve(tarn_world_assets(world), &asset);
    if (!tarn_assets_check(tarn_world_assets(world), asset, tarn_prefab_type.name, error)) {
        return TARN_NO_ENTITY;
    }
    if (!tarn_prefab_source(world, asset, error)) {
        return TARN_NO_ENTITY;
    }

    TarnArena arena = {0};
    TarnBuffer text = tarn_prefab_instance_text(
        (TarnId){0}, name ? name : tarn_path_stem(&arena, asset.path ? asset.path : "Instance"), asset);
    TarnEntityList roots = {0};
    TarnEntity root = tarn_scene_paste(world, text.data, text.size, parent, TARN_NO_ENTITY, &roots, error)
                          ? roots.items[0]
                          : TARN_NO_ENTITY;
    tarn_array_free(&roots);
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return root;
}

void tarn_prefab_unlink(TarnWorld *world, TarnEntity entity) {
    const TarnPrefabMember *link = tarn_get(world, entity, TarnPrefabMember);
    TarnId instance = link ? link->instance.id : tarn_entity_id(world, entity);
    TARN_EACH_IN_SUBTREE(inner, world, entity) {
        const TarnPrefabMember *member = tarn_get(world, inner, TarnPrefabMember);
        if (tarn_id_equal(member ? member->instance.id : tarn_entity_id(world, inner), instance)) {
            tarn_remove(world, inner, TarnPrefabInstance);
            tarn_remove(world, inner, TarnPrefabMember);
            tarn_prefab_unpin(world, inner, NULL, NULL);
        }
    }
}

bool tarn_prefabs_expand_from(TarnWorld *world, TarnPrefabSources *sources, TarnError *error) {
    // Going back to old sources is a passing state, not worth a warning.
    TarnBuffer text = tarn_scene_text(world);
    TarnJsonDocument scene;
    bool expanded = tarn_json_parse_buffer(&scene, "the open scene", &text, error) &&
                    tarn_scene_read_with_sources(world, &scene, sources, !tarn_prefab_sources_are_new(sources), error);
    tarn_json_free(&scene);
    return expanded;
}

bool tarn_scene_load_asset(TarnWorld *world, TarnAssetRef scene, TarnError *error) {
    tarn_assets_resolve(tarn_world_assets(world), &scene);
    const TarnBuffer *text = tarn_asset_require(tarn_world_assets(world), scene, &tarn_scene_type, error);
    return text && tarn_scene_read(world, scene.path ? scene.path : "scene", text->data, text->size, error);
}
