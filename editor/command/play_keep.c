// Values that outlast Play. They wait as JSON, which survives a reload of their type.
#include "asset/assets.h"
#include "command/editor_local.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "runtime/game.h"
#include "scene/edit.h"
#include "scene/entity_json.h"

#include <string.h>
#include <tarn/game.h>
#include <tarn/tiles.h>

static TarnId key_of(TarnId entity, const char *type) {
    return tarn_hash_pair(entity, tarn_hash_text(type));
}

bool tarn_editor_keeps(const TarnEditor *editor, TarnId entity, const TarnComponent *component) {
    return tarn_map_find(&editor->play.kept.positions, component ? key_of(entity, component->type.name) : entity);
}

void tarn_kept_free(KeptValues *kept) {
    for (uint32_t i = 0; i < kept->values.count; i++) {
        tarn_buffer_free(&kept->values.items[i].fields);
    }
    tarn_array_free(&kept->values);
    tarn_map_free(&kept->positions);
}

// A scene that can take values: the open one, or the file of another.
typedef struct Home {
    TarnAssetRef scene; // null for the open one
    TarnWorld *world;   // NULL if there is no such scene
} Home;

static bool is_open(const TarnEditor *editor, const char *path) {
    bool found = tarn_text_equal(path, editor->scene_path);
    for (uint32_t i = 0; i < editor->aside.count; i++) {
        found |= tarn_text_equal(path, editor->aside.items[i].file.path);
    }
    return found;
}

static bool load_home(TarnEditor *editor, TarnAssetRef scene, Home *home, TarnError *error) {
    *home = (Home){scene, tarn_world_create(&(TarnWorldDescription){.assets = editor->assets})};
    if (!tarn_assets_resolve(editor->assets, &home->scene)) {
        return tarn_fail(error, "%s has gone", scene.path);
    }
    return tarn_game_load_start(home->world, &(TarnRecordingStart){.scene = home->scene}, editor->directory, error);
}

static bool holds(Home home, TarnId entity) {
    return home.world && !tarn_entity_is_null(tarn_entity_by_id(home.world, entity));
}

// The scene that the game is in comes first, since a level that was copied from the open one has the same ids.
static Home home_of(const TarnCall *call, Home visited, TarnEntity entity) {
    return holds(visited, tarn_entity_id(call->world, entity)) ? visited : (Home){.world = call->editor->edited};
}

static KeptValue *place_for(KeptValues *kept, TarnAssetRef scene, TarnId entity, const char *type) {
    TarnId key = tarn_hash_pair(scene.id, key_of(entity, type));
    if (!tarn_map_find(&kept->positions, key)) {
        tarn_map_put(&kept->positions, key, kept->values.count);
        tarn_map_put(&kept->positions, key_of(entity, type), 0);
        tarn_map_put(&kept->positions, entity, 0);
        tarn_array_push(&kept->values, (KeptValue){.scene = scene, .entity = entity, .type = tarn_text_intern(type)});
    }
    return &kept->values.items[*tarn_map_find(&kept->positions, key)];
}

static void keep_component(TarnEditor *editor, Home home, TarnEntity entity, const TarnComponent *component) {
    KeptValue *kept =
        place_for(&editor->play.kept, home.scene, tarn_entity_id(editor->playing, entity), component->type.name);
    const void *value = tarn_component_get(editor->playing, entity, component);
    TarnJsonWriter writer = {0};
    if (value) {
        tarn_json_begin_object(&writer, NULL);
        tarn_struct_write(&(TarnValueWriter){&writer, editor->assets}, &component->type, value, NULL, NULL);
        tarn_json_end_object(&writer);
    }
    tarn_buffer_free(&kept->fields);
    kept->fields = writer.text;
    kept->is_enabled = tarn_component_is_enabled(editor->playing, entity, component);
}

static void keep_components_of(TarnEditor *editor, Home home, TarnEntity entity, const TarnWorld *world) {
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, tarn_entity_by_id(world, tarn_entity_id(editor->playing, entity)), parts);
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_component_is_public(parts[i].component)) {
            keep_component(editor, home, entity, parts[i].component);
        }
    }
}

static bool check_keepable(TarnCall *call, Home visited, TarnEntity entity, const TarnComponent *component) {
    const TarnWorld *world = home_of(call, visited, entity).world;
    TarnEntity original = tarn_entity_by_id(world, tarn_entity_id(call->world, entity));
    const char *name = tarn_entity_name(call->world, entity);
    if (tarn_entity_is_null(original)) {
        return tarn_fail(call->error,
                         "\"%s\" is not in %s, so there is nowhere to keep its values; copy it, and paste it after "
                         "Stop",
                         name, visited.world ? visited.scene.path : "the open scene");
    }
    return !component || tarn_component_has(call->world, entity, component) ||
           tarn_component_has(world, original, component) ||
           tarn_fail(call->error, "\"%s\" has no %s", name, component->type.name);
}

// A map's chunks and prefabs come with it into a selection, and the next Play makes them again.
static bool is_made_by_map(const TarnCall *call, Home visited, TarnEntity entity) {
    bool is_new = true;
    while (is_new && !tarn_entity_is_null(entity)) {
        is_new = !holds(home_of(call, visited, entity), tarn_entity_id(call->world, entity));
        entity = is_new ? tarn_entity_parent(call->world, entity) : TARN_NO_ENTITY;
        if (tarn_has(call->world, entity, TarnTileMap)) {
            return true;
        }
    }
    return false;
}

static bool keep_given(TarnCall *call, Home visited) {
    const TarnComponent *component = tarn_call_component(call, "type");
    uint32_t given_count = 0;
    const TarnEntity *given = tarn_call_entities(call, "entities", &given_count);
    TarnEntity *entities = TARN_ARENA_NEW(&call->arena, TarnEntity, given_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < given_count; i++) {
        if (!is_made_by_map(call, visited, given[i])) {
            entities[count++] = given[i];
        }
    }
    if (count == 0 && given_count > 0) {
        return check_keepable(call, visited, given[0], component);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_keepable(call, visited, entities[i], component)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        Home home = home_of(call, visited, entities[i]);
        if (component) {
            keep_component(call->editor, home, entities[i], component);
        } else {
            keep_components_of(call->editor, home, entities[i], call->editor->playing);
            keep_components_of(call->editor, home, entities[i], home.world);
        }
    }
    return true;
}

static bool keep(TarnCall *call) {
    TarnAssetRef scene = tarn_game_scene(call->world);
    Home visited = {0};
    bool is_elsewhere = scene.path && !is_open(call->editor, scene.path);
    bool kept = (!is_elsewhere || load_home(call->editor, scene, &visited, call->error)) && keep_given(call, visited);
    tarn_world_destroy(visited.world);
    return kept;
}

TARN_COMMAND(keep, .name = "play.keep", .title = "Keep Values", .unavailable = tarn_unless_playing,
             .help = "Notes these entities' values as they are now, and gives them to their scene at Stop, as one undo "
                     "step. A scene that the game has changed to gets them in its file.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which."),
                            TARN_PARAMETER("type", COMPONENT, "Only this component; by default all.")});

typedef struct Lookup {
    const TarnWorld *world;
    bool has_stranger;
} Lookup;

static void look_for_stranger(const TarnField *field, void *item, void *context) {
    (void)field;
    Lookup *lookup = context;
    TarnId id = ((const TarnEntityRef *)item)->id;
    lookup->has_stranger |= !tarn_id_is_null(id) && tarn_entity_is_null(tarn_entity_by_id(lookup->world, id));
}

// A field that cannot outlast Play, as one that refers to something spawned, costs none of the others.
static void read_field(TarnEditor *editor, const TarnWorld *world, TarnEntity entity, const TarnStruct *type,
                       void *value, const TarnJson *json) {
    const TarnField *field = tarn_struct_field(type, json->key);
    if (!field) {
        return;
    }
    void *trial = tarn_struct_new(type, value);
    TarnError error;
    Lookup lookup = {world, false};
    bool read =
        tarn_field_read(&(TarnValueReader){.assets = editor->assets}, field, tarn_field_in(field, trial), json, &error);
    if (read && !tarn_field_equal(field, tarn_field_in(field, trial), tarn_field_in(field, value))) {
        TarnStruct alone = {.fields = (const TarnField[]){*field, {0}}};
        tarn_struct_visit(&alone, trial, TARN_FIELD_ENTITY, look_for_stranger, &lookup);
    }
    if (read && !lookup.has_stranger) {
        tarn_field_assign(field, tarn_field_in(field, value), tarn_field_in(field, trial));
    } else if (!field->hidden) {
        tarn_log(TARN_LOG_WARNING, "%s.%s of \"%s\" is not kept: %s", type->name, field->name,
                 tarn_entity_name(world, entity),
                 read ? "it refers to an entity that was made in Play" : error.message);
    }
    tarn_struct_delete(type, trial);
}

static void apply_value(TarnEditor *editor, TarnWorld *world, const KeptValue *kept) {
    TarnEntity entity = tarn_entity_by_id(world, kept->entity);
    const TarnComponent *component = tarn_component_find(kept->type);
    TarnJsonDocument document;
    if (!component || tarn_entity_is_null(entity)) {
        tarn_log(TARN_LOG_WARNING, "A %s is not kept, since it or its entity has gone", kept->type);
    } else if (kept->fields.size == 0) {
        tarn_component_remove(world, entity, component);
    } else if (tarn_json_parse(&document, kept->type, kept->fields.data, kept->fields.size, NULL)) {
        void *value = tarn_struct_new(&component->type, tarn_component_get(world, entity, component));
        TARN_JSON_EACH(field, document.root) {
            read_field(editor, world, entity, &component->type, value, field);
        }
        tarn_struct_canonicalize(&component->type, value);
        if (!tarn_component_has(world, entity, component)) {
            tarn_entity_forget_unknown(world, entity, kept->type, NULL);
        }
        tarn_component_set(world, entity, component, value);
        tarn_component_set_enabled(world, entity, component, kept->is_enabled);
        tarn_struct_delete(&component->type, value);
        tarn_json_free(&document);
    }
}

static void apply_values(TarnEditor *editor, Home home, const KeptValues *kept) {
    for (uint32_t i = 0; i < kept->values.count; i++) {
        if (tarn_id_equal(kept->values.items[i].scene.id, home.scene.id)) {
            apply_value(editor, home.world, &kept->values.items[i]);
        }
    }
}

static void apply_to_file(TarnEditor *editor, TarnAssetRef scene, const KeptValues *kept) {
    Home home;
    TarnError error;
    bool loaded = load_home(editor, scene, &home, &error);
    if (loaded) {
        apply_values(editor, home, kept);
    }
    if (loaded && tarn_play_rewrite_scene(editor, home.scene.path, home.world, &error)) {
        tarn_log(TARN_LOG_INFO, "Kept values in %s", home.scene.path);
    } else {
        tarn_log(TARN_LOG_ERROR, "Values for %s are not kept: %s", scene.path, error.message);
    }
    tarn_world_destroy(home.world);
}

void tarn_kept_apply(TarnEditor *editor, const KeptValues *kept) {
    if (kept->values.count == 0) {
        return;
    }
    uint64_t entered = tarn_transaction_enter(editor, "Keep Values from Play");
    apply_values(editor, (Home){.world = editor->edited}, kept);
    TarnMap written = {0};
    for (uint32_t i = 0; i < kept->values.count; i++) {
        TarnAssetRef scene = kept->values.items[i].scene;
        if (!tarn_id_is_null(scene.id) && !tarn_map_find(&written, scene.id)) {
            tarn_map_put(&written, scene.id, 0);
            apply_to_file(editor, scene, kept);
        }
    }
    tarn_map_free(&written);
    TarnError error;
    if (!tarn_transaction_leave(editor, entered, true, &error)) {
        tarn_log(TARN_LOG_ERROR, "The values from Play are not kept: %s", error.message);
    }
}
