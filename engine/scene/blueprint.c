#include "scene/blueprint.h"

#include "core/log.h"
#include "core/platform_memory.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "scene/prefab_source.h"
#include "scene/scene_file.h"
#include "scene/scene_local.h"

#include <string.h>

// Finding a line costs a pass over the file, so a badly damaged one gets no more warnings than this.
#define MAX_WARNINGS 40
// What an entity takes in a blueprint and then in a world, beside its components' values.
#define ENTITY_MEMORY 800

void tarn_blueprint_warn(TarnBlueprintReading *reading, const TarnJson *json, const char *format, ...) {
    const TarnJsonDocument *document = reading->document;
    if (reading->quiet || ++reading->warning_count > MAX_WARNINGS) {
        return;
    }
    TarnBuffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    TarnTextPosition position = tarn_json_position(document, (json ? json : document->root)->source);
    tarn_log_about(TARN_LOG_WARNING, (TarnLogSubject){.file = document->name, .line = position.line}, "%s:%u:%u: %s",
                   document->name, position.line, position.column, message.data);
    tarn_buffer_free(&message);
}

uint32_t tarn_blueprint_add(TarnBlueprintReading *reading, TarnId id, uint32_t parent, const TarnJson *json) {
    TarnBlueprint *blueprint = reading->blueprint;
    uint32_t position = blueprint->entities.count;
    TarnId wanted = id;
    while (tarn_map_find(&blueprint->positions, id)) {
        id = tarn_hash_pair(id, tarn_number_key(position));
    }
    if (!tarn_id_equal(id, wanted)) {
        tarn_blueprint_warn(reading, json, "duplicate id %s; this entity gets the id %s", tarn_id_text(wanted).text,
                            tarn_id_text(id).text);
    }
    tarn_map_put(&blueprint->positions, id, position);
    tarn_array_push(&blueprint->entities, (TarnBlueprintEntity){.id = id,
                                                                .name = "",
                                                                .json = json,
                                                                .parent = parent,
                                                                .first_child = TARN_BLUEPRINT_NONE,
                                                                .next = TARN_BLUEPRINT_NONE});
    return position;
}

// One warning for each name, and few in all, so that a game whose code is missing does not crowd out the other
// warnings.
static bool is_first_unknown(TarnBlueprintReading *reading, const char *component, const char *field) {
    TarnId key = tarn_hash_pair(tarn_hash_text(component), tarn_hash_text(field));
    for (uint32_t i = 0; i < reading->unknown_count; i++) {
        if (tarn_id_equal(reading->unknown_names[i], key)) {
            return false;
        }
    }
    if (reading->unknown_count == TARN_COUNT(reading->unknown_names)) {
        return false;
    }
    reading->unknown_names[reading->unknown_count++] = key;
    return true;
}

static void warn_of_unknown_data(TarnBlueprintReading *reading, const TarnBlueprintEntity *entity,
                                 const TarnJson *json) {
    const TarnJson *conflicts = tarn_json_member(json, "conflicts");
    if (conflicts) {
        tarn_blueprint_warn(reading, conflicts,
                            "\"%s\" has an unresolved merge conflict; conflict.list and the Conflicts panel show it",
                            entity->name);
    }
    const TarnJson *components = tarn_json_member(json, "components");
    TARN_JSON_EACH(fields, components) {
        const TarnComponent *component = tarn_component_find(fields->key);
        if (!component) {
            if (is_first_unknown(reading, fields->key, "")) {
                tarn_blueprint_warn(reading, fields, "\"%s\": the component %s is unknown; it is kept as it is",
                                    entity->name, fields->key);
            }
            continue;
        }
        TARN_JSON_EACH(field, fields) {
            if (field->key && field->key[0] != '$' && !tarn_struct_field(&component->type, field->key) &&
                is_first_unknown(reading, fields->key, field->key)) {
                tarn_blueprint_warn(reading, field, "\"%s\": %s has no field \"%s\"; it is kept as it is", entity->name,
                                    fields->key, field->key);
            }
        }
    }
}

bool tarn_blueprint_read_entity(TarnBlueprintReading *reading, uint32_t position, const TarnJson *json,
                                bool only_transform) {
    static const char *const known_keys[] = {"id",     "name",      "parent",  "enabled", "before",
                                             "prefab", "overrides", "removed", NULL};
    TarnBlueprint *blueprint = reading->blueprint;
    TarnBlueprintEntity *entity = &blueprint->entities.items[position];
    const TarnJson *name = tarn_json_member(json, "name");
    const TarnJson *enabled = tarn_json_member(json, "enabled");
    if (name && (name->kind != TARN_JSON_STRING || strlen(name->string) != name->count)) {
        return tarn_json_fail(reading->document, name, reading->error, "\"name\" must be text, not %s",
                              name->kind == TARN_JSON_STRING ? "bytes with a zero" : tarn_json_describe(name));
    }
    if (enabled && enabled->kind != TARN_JSON_BOOL) {
        return tarn_json_fail(reading->document, enabled, reading->error, "\"enabled\" must be true or false, not %s",
                              tarn_json_describe(enabled));
    }
    if (name) {
        entity->name = tarn_arena_copy(&blueprint->arena, name->string, name->count);
    }
    if (enabled) {
        entity->disabled = !enabled->boolean;
    }
    TarnEntityReader reader = {
        .values = {.document = reading->document, .assets = tarn_world_assets(reading->world), .self = reading->self},
        .arena = &blueprint->arena,
        .only_transform = only_transform,
        .known_keys = known_keys,
    };
    if (!tarn_entity_read_components(&reader, json, &entity->parts, reading->error)) {
        return reading->error && tarn_fail(reading->error, "%s (entity \"%s\")", reading->error->message, entity->name);
    }
    if (reader.values.saw_unknown && !only_transform) {
        warn_of_unknown_data(reading, entity, json);
    }
    return true;
}

bool tarn_scene_read_id(const TarnJsonDocument *document, const TarnJson *entity, uint32_t index, TarnId *id,
                        TarnError *error) {
    if (entity->kind != TARN_JSON_OBJECT) {
        return tarn_json_fail(document, entity, error, "an entity must be an object, not %s",
                              tarn_json_describe(entity));
    }
    const TarnJson *written = tarn_json_member(entity, "id");
    *id = (TarnId){0};
    if (written && written->kind != TARN_JSON_NULL && !tarn_id_parse(tarn_json_string(written, ""), id)) {
        return tarn_json_fail(document, written, error,
                              "\"id\" must be 32 hexadecimal digits; leave it out to have one made");
    }
    if (tarn_id_is_null(*id)) {
        *id = tarn_hash_pair(tarn_hash_text("entity without an id"), tarn_number_key(index));
    }
    return true;
}

static bool read_listed_entity(TarnBlueprintReading *reading, const TarnJson *json, uint32_t index, uint32_t *listed) {
    TarnId id = {0};
    if (!tarn_scene_read_id(reading->document, json, index, &id, reading->error)) {
        return false;
    }
    uint32_t position = tarn_blueprint_add(reading, id, TARN_BLUEPRINT_NONE, json);
    *listed = position;
    const TarnJson *prefab = tarn_json_member(json, "prefab");
    return prefab && prefab->kind != TARN_JSON_NULL ? tarn_blueprint_read_instance(reading, position)
                                                    : tarn_blueprint_read_entity(reading, position, json, false);
}

static bool is_move(const TarnJson *json) {
    return tarn_json_bool(tarn_json_member(json, "moved"), false);
}

// Gives an entity of an instance another place. While its prefab is missing, an empty entity keeps that place.
static bool read_move(TarnBlueprintReading *reading, const TarnJson *json, uint32_t index, uint32_t *listed) {
    TarnId id = {0};
    if (!tarn_scene_read_id(reading->document, json, index, &id, reading->error)) {
        return false;
    }
    const uint64_t *position = tarn_map_find(&reading->blueprint->positions, id);
    if (position && !reading->blueprint->entities.items[*position].json) {
        reading->blueprint->entities.items[*position].json = json;
        *listed = (uint32_t)*position;
    } else if (reading->has_missing_prefab) {
        return read_listed_entity(reading, json, index, listed);
    } else {
        tarn_blueprint_warn(reading, json, "\"%s\" was moved within an instance, which no longer has it",
                            tarn_json_string(tarn_json_member(json, "name"), ""));
    }
    return true;
}

static bool read_entities(TarnBlueprintReading *reading, const TarnJson *entities) {
    uint32_t *listed = TARN_NEW_ARRAY(uint32_t, entities->count);
    bool read = true;
    for (uint32_t i = 0; i < entities->count && read; i++) {
        listed[i] = TARN_BLUEPRINT_NONE;
        read = is_move(&entities->items[i]) || read_listed_entity(reading, &entities->items[i], i, &listed[i]);
    }
    for (uint32_t i = 0; i < entities->count && read; i++) {
        read = listed[i] != TARN_BLUEPRINT_NONE || read_move(reading, &entities->items[i], i, &listed[i]);
    }
    read = read && tarn_blueprint_link(reading, listed, entities->count);
    tarn_free(listed);
    return read;
}

typedef struct ReferenceCheck {
    TarnBlueprintReading *reading;
    const TarnBlueprintEntity *entity;
    const TarnComponent *component;
} ReferenceCheck;

static void check_reference(const TarnField *field, void *item, void *context) {
    const ReferenceCheck *check = context;
    TarnId id = ((const TarnEntityRef *)item)->id;
    if (!tarn_id_is_null(id) && !tarn_map_find(&check->reading->blueprint->positions, id)) {
        tarn_blueprint_warn(check->reading, check->entity->json,
                            "\"%s\": %s.%s is a dangling reference: no entity has the id %s", check->entity->name,
                            check->component->type.name, field->name, tarn_id_text(id).text);
    }
}

static void warn_of_dangling_references(TarnBlueprintReading *reading) {
    for (uint32_t i = 0; i < reading->blueprint->entities.count; i++) {
        const TarnBlueprintEntity *entity = &reading->blueprint->entities.items[i];
        for (uint32_t j = 0; j < entity->parts.count; j++) {
            const TarnPart *part = &entity->parts.items[j];
            tarn_struct_visit(&part->component->type, (void *)part->value, TARN_FIELD_ENTITY, check_reference,
                              &(ReferenceCheck){reading, entity, part->component});
        }
    }
}

// A few small prefabs that hold each other many times can stand for more than any machine holds.
static bool check_size(const TarnBlueprintReading *reading, const TarnJson *entities) {
    const TarnJsonDocument *document = reading->document;
    TarnExpansion expansion = {0};
    const TarnJson *excess = tarn_prefab_measure(reading->world, entities, &expansion);
    if (excess && expansion.entities > TARN_SCENE_MAX_ENTITIES) {
        return tarn_json_fail(document, excess, reading->error,
                              "with its instances the scene has more than the limit of %u entities",
                              TARN_SCENE_MAX_ENTITIES);
    }
    if (excess) {
        return tarn_json_fail(document, excess, reading->error,
                              "the scene's instances stand for more than the limit of %zu MiB of text",
                              TARN_PREFAB_MAX_EXPANDED_TEXT >> 20);
    }
    size_t text_size = (size_t)expansion.text_size + document->text.size;
    return tarn_memory_check_room((size_t)expansion.entities * ENTITY_MEMORY + 2 * text_size, document->name,
                                  reading->error);
}

bool tarn_blueprint_read(TarnBlueprintReading *reading) {
    const TarnJsonDocument *document = reading->document;
    reading->root =
        tarn_document_upgrade(document, "scene", TARN_SCENE_VERSION, &reading->blueprint->arena, reading->error);
    if (!reading->root) {
        return false;
    }
    const TarnJson *entities = tarn_json_member(reading->root, "entities");
    if (!tarn_json_is(entities, TARN_JSON_ARRAY)) {
        return tarn_json_fail(document, entities ? entities : document->root, reading->error,
                              "a scene needs a list named \"entities\"");
    }
    if (entities->count > TARN_SCENE_MAX_ENTITIES) {
        return tarn_json_fail(document, entities, reading->error, "a scene can have at most %u entities",
                              TARN_SCENE_MAX_ENTITIES);
    }
    if (!check_size(reading, entities)) {
        return false;
    }
    tarn_array_reserve(&reading->blueprint->entities, entities->count);
    tarn_map_reserve(&reading->blueprint->positions, entities->count);
    if (!read_entities(reading, entities)) {
        return false;
    }
    if (!reading->is_fragment) {
        warn_of_dangling_references(reading);
    }
    if (reading->warning_count > MAX_WARNINGS) {
        tarn_log(TARN_LOG_WARNING, "%s: and %u more warnings", document->name, reading->warning_count - MAX_WARNINGS);
    }
    return true;
}

// `positions` still has the old ids.
static void renew_reference(const TarnField *field, void *item, void *context) {
    (void)field;
    const TarnBlueprint *blueprint = context;
    TarnEntityRef *reference = item;
    const uint64_t *position = tarn_map_find(&blueprint->positions, reference->id);
    if (position) {
        reference->id = blueprint->entities.items[*position].id;
    }
}

void tarn_blueprint_renew_ids(TarnBlueprint *blueprint, TarnWorld *world) {
    for (uint32_t i = 0; i < blueprint->order.count; i++) {
        TarnBlueprintEntity *entity = &blueprint->entities.items[blueprint->order.items[i]];
        if (!tarn_parts_find(&entity->parts, TARN_ID(TarnPrefabMember))) {
            entity->id = tarn_world_new_id(world);
        }
    }
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        TarnBlueprintEntity *entity = &blueprint->entities.items[i];
        const TarnPrefabMember *member = tarn_parts_find(&entity->parts, TARN_ID(TarnPrefabMember));
        const uint64_t *root = member ? tarn_map_find(&blueprint->positions, member->instance.id) : NULL;
        if (member) {
            entity->id = root ? tarn_hash_pair(blueprint->entities.items[*root].id, tarn_prefab_member_source(member))
                              : tarn_world_new_id(world);
        }
    }
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        const TarnParts *parts = &blueprint->entities.items[i].parts;
        for (uint32_t j = 0; j < parts->count; j++) {
            tarn_struct_visit(&parts->items[j].component->type, (void *)parts->items[j].value, TARN_FIELD_ENTITY,
                              renew_reference, blueprint);
        }
    }
    tarn_map_clear(&blueprint->positions);
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        tarn_map_put(&blueprint->positions, blueprint->entities.items[i].id, i);
    }
}

void tarn_blueprint_spawn(const TarnBlueprint *blueprint, TarnWorld *world, TarnEntity parent, TarnEntity before) {
    tarn_world_reserve(world, blueprint->entities.count);
    TarnEntity *spawned = TARN_NEW_ARRAY(TarnEntity, blueprint->entities.count);
    for (uint32_t i = 0; i < blueprint->order.count; i++) {
        const TarnBlueprintEntity *entity = &blueprint->entities.items[blueprint->order.items[i]];
        bool is_root = entity->parent == TARN_BLUEPRINT_NONE;
        TarnEntityPlan plan = {
            .id = entity->id,
            .name = entity->name,
            .parent = is_root ? parent : spawned[entity->parent],
            .before = is_root ? before : TARN_NO_ENTITY,
            .disabled = entity->disabled,
            .parts = entity->parts.items,
            .part_count = entity->parts.count,
        };
        spawned[blueprint->order.items[i]] = tarn_scene_create(world, &plan);
    }
    tarn_free(spawned);
}

void tarn_blueprint_free(TarnBlueprint *blueprint) {
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        tarn_parts_release(&blueprint->entities.items[i].parts);
    }
    tarn_array_free(&blueprint->entities);
    tarn_array_free(&blueprint->order);
    tarn_map_free(&blueprint->positions);
    tarn_arena_free(&blueprint->arena);
}
