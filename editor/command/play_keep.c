// Values that outlast Play. They wait as JSON, which survives a reload of their type.
#include "command/editor_local.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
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

static KeptValue *place_for(KeptValues *kept, TarnId entity, const char *type) {
    if (!tarn_map_find(&kept->positions, key_of(entity, type))) {
        tarn_map_put(&kept->positions, key_of(entity, type), kept->values.count);
        tarn_map_put(&kept->positions, entity, 0);
        tarn_array_push(&kept->values, (KeptValue){.entity = entity, .type = tarn_text_intern(type)});
    }
    return &kept->values.items[*tarn_map_find(&kept->positions, key_of(entity, type))];
}

static void keep_component(TarnEditor *editor, TarnEntity entity, const TarnComponent *component) {
    KeptValue *kept = place_for(&editor->play.kept, tarn_entity_id(editor->playing, entity), component->type.name);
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

static void keep_components_of(TarnEditor *editor, TarnEntity entity, const TarnWorld *world) {
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, tarn_entity_by_id(world, tarn_entity_id(editor->playing, entity)), parts);
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_component_is_public(parts[i].component)) {
            keep_component(editor, entity, parts[i].component);
        }
    }
}

static bool check_keepable(TarnCall *call, TarnEntity entity, const TarnComponent *component) {
    const TarnWorld *edited = call->editor->edited;
    TarnEntity original = tarn_entity_by_id(edited, tarn_entity_id(call->world, entity));
    const char *name = tarn_entity_name(call->world, entity);
    const char *scene = tarn_game_scene(call->world).path;
    if (tarn_entity_is_null(original) && scene && !tarn_text_equal(scene, call->editor->scene_path)) {
        return tarn_fail(call->error,
                         "\"%s\" is not in the open scene, as the game is in %s; to keep its values, copy it, or open "
                         "that scene and play from there",
                         name, scene);
    }
    if (tarn_entity_is_null(original)) {
        return tarn_fail(call->error,
                         "\"%s\" is not in the open scene, so there is nowhere to keep its values; copy it, and "
                         "paste it after Stop",
                         name);
    }
    return !component || tarn_component_has(call->world, entity, component) ||
           tarn_component_has(edited, original, component) ||
           tarn_fail(call->error, "\"%s\" has no %s", name, component->type.name);
}

// A map's chunks and prefabs come with it into a selection, and the next Play makes them again.
static bool is_made_by_map(const TarnCall *call, TarnEntity entity) {
    bool is_new = true;
    while (is_new && !tarn_entity_is_null(entity)) {
        is_new = tarn_entity_is_null(tarn_entity_by_id(call->editor->edited, tarn_entity_id(call->world, entity)));
        entity = is_new ? tarn_entity_parent(call->world, entity) : TARN_NO_ENTITY;
        if (tarn_has(call->world, entity, TarnTileMap)) {
            return true;
        }
    }
    return false;
}

static bool keep(TarnCall *call) {
    const TarnComponent *component = tarn_call_component(call, "type");
    uint32_t given_count = 0;
    const TarnEntity *given = tarn_call_entities(call, "entities", &given_count);
    TarnEntity *entities = TARN_ARENA_NEW(&call->arena, TarnEntity, given_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < given_count; i++) {
        if (!is_made_by_map(call, given[i])) {
            entities[count++] = given[i];
        }
    }
    if (count == 0 && given_count > 0) {
        return check_keepable(call, given[0], component);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_keepable(call, entities[i], component)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (component) {
            keep_component(call->editor, entities[i], component);
        } else {
            keep_components_of(call->editor, entities[i], call->editor->playing);
            keep_components_of(call->editor, entities[i], call->editor->edited);
        }
    }
    return true;
}

TARN_COMMAND(keep, .name = "play.keep", .title = "Keep Values", .unavailable = tarn_unless_playing,
             .help = "Notes these entities' values as they are now, and gives them to the scene at Stop, as one undo "
                     "step.",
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
static void read_field(TarnEditor *editor, TarnEntity entity, const TarnStruct *type, void *value,
                       const TarnJson *json) {
    const TarnField *field = tarn_struct_field(type, json->key);
    if (!field) {
        return;
    }
    void *trial = tarn_struct_new(type, value);
    TarnError error;
    Lookup lookup = {editor->edited, false};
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
                 tarn_entity_name(editor->edited, entity),
                 read ? "it refers to an entity that was made in Play" : error.message);
    }
    tarn_struct_delete(type, trial);
}

static void apply_value(TarnEditor *editor, const KeptValue *kept) {
    TarnWorld *world = editor->edited;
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
            read_field(editor, entity, &component->type, value, field);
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

void tarn_kept_apply(TarnEditor *editor, const KeptValues *kept) {
    if (kept->values.count == 0) {
        return;
    }
    uint64_t entered = tarn_transaction_enter(editor, "Keep Values from Play");
    for (uint32_t i = 0; i < kept->values.count; i++) {
        apply_value(editor, &kept->values.items[i]);
    }
    tarn_transaction_leave(editor, entered, true, NULL);
}
