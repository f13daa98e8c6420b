#include "scene/prefab_source.h"
#include "scene/scene_file.h"

#include <string.h>

static const TarnField extras_fields[] = {
    TARN_FIELD(TarnSceneExtras, json, "Members of the file that the program does not know."), {0}};

TARN_COMPONENT(TarnSceneExtras, "$SceneExtras", .type.fields = extras_fields,
               .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

static void keep_extras(TarnWorld *world, const TarnJson *root) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    TARN_JSON_EACH(member, root) {
        if (strcmp(member->key, "version") != 0 && strcmp(member->key, "entities") != 0) {
            tarn_json_write_value(&writer, member->key, member);
        }
    }
    tarn_json_end_object_or_drop(&writer, (TarnJsonMark){0});
    tarn_string_set(&tarn_singleton(world, TarnSceneExtras)->json, writer.text.data);
    tarn_buffer_free(&writer.text);
}

bool tarn_scene_read_with_sources(TarnWorld *world, const TarnJsonDocument *document, TarnPrefabSources *sources,
                                  bool quiet, TarnError *error) {
    if (tarn_world_is_iterating(world)) {
        return tarn_fail(error, "%s: a scene cannot be replaced while a query iterates", document->name);
    }
    TarnBlueprint blueprint = {0};
    tarn_prefab_sources_swap(world, sources);
    TarnAssetHandles loading = {0};
    tarn_prefab_prefetch(world, tarn_json_member(document->root, "entities"), &loading);
    TarnBlueprintReading reading = {
        .world = world, .document = document, .quiet = quiet, .blueprint = &blueprint, .error = error};
    bool read = tarn_blueprint_read(&reading);
    for (uint32_t i = 0; i < loading.count; i++) {
        tarn_asset_release(tarn_world_assets(world), loading.items[i]);
    }
    tarn_array_free(&loading);
    if (read) {
        tarn_scene_clear(world);

        tarn_blueprint_spawn(&blueprint, world, TARN_NO_ENTITY, TARN_NO_ENTITY);
        keep_extras(world, reading.root);
    } else {
        tarn_prefab_sources_swap(world, sources);
    }
    tarn_blueprint_free(&blueprint);
    return read;
}

bool tarn_scene_read_document(TarnWorld *world, const TarnJsonDocument *document, TarnError *error) {
    TarnPrefabSources *sources = tarn_prefab_sources_create(world);
    bool read = tarn_scene_read_with_sources(world, document, sources, false, error);
    tarn_prefab_sources_destroy(sources);
    return read;
}

bool tarn_scene_read(TarnWorld *world, const char *name, const char *text, size_t size, TarnError *error) {
    TarnJsonDocument document;
    bool read =
        tarn_json_parse(&document, name, text, size, error) && tarn_scene_read_document(world, &document, error);
    tarn_json_free(&document);
    return read;
}

bool tarn_scene_load(TarnWorld *world, const char *file, TarnError *error) {
    TarnJsonDocument document;
    bool read = tarn_json_parse_file(&document, file, error) && tarn_scene_read_document(world, &document, error);
    tarn_json_free(&document);
    return read;
}

bool tarn_scene_insert(TarnWorld *world, const char *text, size_t size, TarnEntity parent, TarnEntity before,
                       TarnError *error) {
    TarnJsonDocument document;
    TarnBlueprint blueprint = {0};
    bool read = tarn_json_parse(&document, "the copied text", text, size, error) &&
                tarn_blueprint_read(&(TarnBlueprintReading){.world = world,
                                                            .document = &document,
                                                            .is_fragment = true,
                                                            .quiet = true,
                                                            .blueprint = &blueprint,
                                                            .error = error});
    for (uint32_t i = 0; read && i < blueprint.entities.count; i++) {
        const TarnBlueprintEntity *entity = &blueprint.entities.items[i];
        read = tarn_entity_is_null(tarn_entity_by_id(world, entity->id)) ||
               tarn_fail(error, "the id of \"%s\" is taken", entity->name);
    }
    if (read) {
        tarn_blueprint_spawn(&blueprint, world, parent, before);
    }
    tarn_blueprint_free(&blueprint);
    tarn_json_free(&document);
    return read;
}

bool tarn_scene_paste(TarnWorld *world, const char *text, size_t size, TarnEntity parent, TarnEntity before,
                      TarnEntityList *roots, TarnError *error) {
    if (!tarn_entity_is_null(parent) && !tarn_has(world, parent, TarnHierarchy)) {
        return tarn_fail(error, "the parent is not a scene entity");
    }
    if (!tarn_entity_is_null(before) && !tarn_entity_equal(tarn_entity_parent(world, before), parent)) {
        return tarn_fail(error, "\"%s\" is not a child of the parent", tarn_entity_name(world, before));
    }
    TarnJsonDocument document;
    TarnBlueprint blueprint = {0};
    bool read =
        tarn_json_parse(&document, "the pasted text", text, size, error) &&
        tarn_blueprint_read(&(TarnBlueprintReading){
            .world = world, .document = &document, .is_fragment = true, .blueprint = &blueprint, .error = error});
    if (read && tarn_world_scene_entity_count(world) + blueprint.entities.count > TARN_SCENE_MAX_ENTITIES) {
        read = tarn_fail(error, "a scene can have at most %u entities", TARN_SCENE_MAX_ENTITIES);
    }
    if (read) {
        tarn_blueprint_renew_ids(&blueprint, world);
        tarn_blueprint_spawn(&blueprint, world, parent, before);
        for (uint32_t i = 0; i < blueprint.order.count; i++) {
            const TarnBlueprintEntity *entity = &blueprint.entities.items[blueprint.order.items[i]];
            if (entity->parent == TARN_BLUEPRINT_NONE) {
                tarn_array_push(roots, tarn_entity_by_id(world, entity->id));
            }
        }
    }
    tarn_blueprint_free(&blueprint);
    tarn_json_free(&document);
    return read;
}
