#include "scene/component_reload.h"

#include "core/log.h"
#include "ecs/module.h"
#include "ecs/value.h"
#include "scene/overrides.h"
#include "scene/prefab_source.h"
#include "scene/scene_file.h"

#include <string.h>

static uint64_t revision;
// From the hash of a type's name to the revision at which it last arrived.
static TarnMap arrivals;

uint64_t tarn_components_revision(void) {
    return revision;
}

static bool arrived_after(const TarnComponent *component, uint64_t since) {
    const uint64_t *arrival = tarn_map_find(&arrivals, tarn_hash_text(component->type.name));
    return arrival && *arrival > since;
}

static bool same_names(const char *const *a, const char *const *b) {
    for (; a && *a && b && *b; a++, b++) {
        if (strcmp(*a, *b) != 0) {
            return false;
        }
    }
    return !(a && *a) && !(b && *b);
}

static bool same_field(const TarnField *a, const TarnField *b) {
    return tarn_text_equal(a->name, b->name) && tarn_text_equal(a->help, b->help) && a->type == b->type &&
           a->offset == b->offset && a->list == b->list && a->angle == b->angle && a->hidden == b->hidden &&
           a->min == b->min && a->max == b->max && same_names(a->options, b->options) &&
           same_names(a->former_names, b->former_names) && tarn_text_equal(a->asset_type, b->asset_type) &&
           (a->type != TARN_FIELD_STRUCT || tarn_struct_same_table(a->structure, b->structure));
}

bool tarn_struct_same_table(const TarnStruct *a, const TarnStruct *b) {
    const TarnField *other = b->fields;
    TARN_EACH_FIELD(field, a) {
        if (!other || !same_field(field, other)) {
            return false;
        }
        other++;
    }
    return !(other && other->name) && a->size == b->size && tarn_text_equal(a->name, b->name) &&
           tarn_text_equal(a->help, b->help) && tarn_struct_equal(a, tarn_struct_defaults(a), tarn_struct_defaults(b));
}

void tarn_component_read_leniently(TarnValueReader *reader, const TarnStruct *type, void *value,
                                   const TarnJson *fields) {
    TARN_JSON_EACH(member, fields) {
        const TarnField *field = member->key ? tarn_struct_field(type, member->key) : NULL;
        TarnError error;
        if (!field) {
            reader->saw_unknown = true;
        } else if (!tarn_field_read(reader, field, tarn_field_in(field, value), member, &error)) {
            tarn_field_assign(field, tarn_field_in(field, value), tarn_field_default(type, field));
            tarn_log(TARN_LOG_WARNING, "%s; %s has changed, so the field is at its default", error.message, type->name);
        }
    }
}

// Replaces what is kept under `name` by the JSON text `fields`.
static void keep_unknown(TarnWorld *world, TarnEntity entity, const char *name, const TarnBuffer *fields) {
    TarnJsonDocument unknown;
    tarn_entity_unknown_data(world, entity, &unknown);
    const TarnJson *components = tarn_json_member(unknown.root, "components");
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_begin_object(&writer, "components");
    TARN_JSON_EACH(member, components) {
        if (strcmp(member->key, name) != 0) {
            tarn_json_write_value(&writer, member->key, member);
        }
    }
    tarn_json_write_raw(&writer, name, fields->data, fields->size);
    tarn_json_end_object(&writer);
    TARN_JSON_EACH(member, unknown.root) {
        if (member != components) {
            tarn_json_write_value(&writer, member->key, member);
        }
    }
    tarn_json_end_object(&writer);
    tarn_set(world, entity, TarnUnknownData, {{writer.text.data}});
    tarn_buffer_free(&writer.text);
    tarn_json_free(&unknown);
}

static void set_aside(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const char *name) {
    TarnJsonDocument unknown;
    tarn_entity_unknown_data(world, entity, &unknown);
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    if (!tarn_component_is_enabled(world, entity, component)) {
        tarn_json_write_bool(&writer, TARN_ENABLED_KEY, false);
    }
    tarn_struct_write(&(TarnValueWriter){&writer, tarn_world_assets(world)}, &component->type,
                      tarn_component_get(world, entity, component), NULL,
                      tarn_json_member(tarn_json_member(unknown.root, "components"), component->type.name));
    tarn_json_end_object(&writer);
    tarn_entity_forget_unknown(world, entity, component->type.name, NULL);
    keep_unknown(world, entity, name, &writer.text);
    tarn_component_remove(world, entity, component);
    tarn_buffer_free(&writer.text);
    tarn_json_free(&unknown);
}

static void adopt(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const TarnJson *fields) {
    const TarnStruct *type = &component->type;
    TarnValueReader reader = {.assets = tarn_world_assets(world), .exact = tarn_world_is_playing(world)};
    void *value = tarn_struct_new(type, tarn_component_get(world, entity, component));
    tarn_component_read_leniently(&reader, type, value, fields);
    tarn_component_set(world, entity, component, value);
    tarn_struct_delete(type, value);
    const TarnJson *enabled = tarn_json_member(fields, TARN_ENABLED_KEY);
    if (enabled) {
        tarn_component_set_enabled(world, entity, component, tarn_json_bool(enabled, true));
    }
    TarnJsonWriter rest = {0};
    if (tarn_struct_write_unknown(&rest, NULL, type, fields)) {
        keep_unknown(world, entity, type->name, &rest.text);
    } else {
        tarn_entity_forget_unknown(world, entity, type->name, NULL);
    }
    tarn_buffer_free(&rest.text);
}

static const TarnComponent *reloadable(const char *name) {
    const TarnComponent *component = tarn_component_find(name);
    return component && (component->flags & TARN_COMPONENT_RELOADABLE) ? component : NULL;
}

static void adopt_all(TarnWorld *world, TarnEntity entity) {
    // An instance whose prefab is missing keeps its overrides as they are written.
    const TarnPrefabInstance *instance = tarn_get(world, entity, TarnPrefabInstance);
    TarnJsonDocument unknown;
    if ((instance && instance->missing) || !tarn_entity_unknown_data(world, entity, &unknown)) {
        return;
    }
    TARN_JSON_EACH(fields, tarn_json_member(unknown.root, "components")) {
        const TarnComponent *component = reloadable(fields->key);
        if (component && fields->kind == TARN_JSON_OBJECT) {
            adopt(world, entity, component, fields);
        } else if (component && fields->kind == TARN_JSON_NULL) {
            tarn_component_remove(world, entity, component);
            tarn_entity_forget_unknown(world, entity, fields->key, NULL);
        }
    }
    tarn_json_free(&unknown);
}

void tarn_entity_keep_unknown(TarnWorld *world, TarnEntity entity, const TarnJson *components) {
    TARN_JSON_EACH(fields, components) {
        const TarnComponent *component = tarn_component_find(fields->key);
        TarnJsonWriter writer = {0};
        if (!component) {
            tarn_json_write_value(&writer, NULL, fields);
        } else if (component->flags & TARN_COMPONENT_RELOADABLE) {
            tarn_struct_write_unknown(&writer, NULL, &component->type, fields);
        }
        if (writer.text.size > 0) {
            keep_unknown(world, entity, fields->key, &writer.text);
        }
        tarn_buffer_free(&writer.text);
    }
}

void tarn_entity_take_up_types(TarnWorld *world, TarnEntity entity, uint64_t since) {
    TarnPrefabPlace place;
    if (!tarn_world_is_playing(world) && tarn_prefab_locate(world, entity, &place, NULL)) {
        TarnArena arena = {0};
        TarnParts inherited = {0};
        tarn_prefab_inherit(place.source, place.position, tarn_entity_id(world, place.root), &arena, &inherited);
        for (uint32_t i = 0; i < inherited.count; i++) {
            TarnPart part = inherited.items[i];
            if (arrived_after(part.component, since) && !tarn_component_has(world, entity, part.component)) {
                tarn_component_set(world, entity, part.component, part.value);
                tarn_component_set_enabled(world, entity, part.component, !part.disabled);
            }
        }
        tarn_parts_release(&inherited);
        tarn_arena_free(&arena);
    }
    adopt_all(world, entity);
}

typedef TARN_ARRAY(TarnEntity) Entities;

// With the entity of the singletons, which no query finds.
static Entities holders_of(TarnWorld *world, const TarnComponent *component) {
    Entities holders = {0};
    TarnQuery *query =
        tarn_query_create(world, &(TarnQueryDescription){.terms = {{component, 0}}, .include_disabled = true});
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            tarn_array_push(&holders, rows.entities[i]);
        }
    }
    tarn_query_destroy(query);
    if (tarn_component_has(world, tarn_world_entity(world), component)) {
        tarn_array_push(&holders, tarn_world_entity(world));
    }
    return holders;
}

bool tarn_components_check_swaps(const TarnComponentSwap *swaps, uint32_t count, TarnError *error) {
    for (uint32_t i = 0; i < count; i++) {
        const TarnComponent *replacement = swaps[i].replacement;
        if (!replacement) {
            continue;
        }
        const char *name = replacement->type.name;
        if (!name || !name[0]) {
            return tarn_fail(error, "a component needs a name");
        }
        const TarnComponent *holder = tarn_component_find(name);
        bool is_free = !holder;
        for (uint32_t j = 0; j < count; j++) {
            is_free |= swaps[j].old == holder;
            if (j < i && swaps[j].replacement && tarn_text_equal(swaps[j].replacement->type.name, name)) {
                return tarn_fail(error, "two components are named %s", name);
            }
        }
        if (!is_free) {
            return tarn_fail(error, "there is already a component named %s%s", name,
                             holder->flags & TARN_COMPONENT_BUILT_IN ? ", which is built in" : "");
        }
        if (!tarn_struct_validate(&replacement->type, error)) {
            return tarn_fail_within(error, "component %s", name);
        }
    }
    return true;
}

// Copies a scene's JSON with the swaps' new names as the keys of each "components".
static void write_renamed(TarnJsonWriter *writer, const char *key, const TarnJson *json, const TarnComponentSwap *swaps,
                          uint32_t count) {
    if (json->kind == TARN_JSON_ARRAY) {
        tarn_json_begin_array(writer, key);
        TARN_JSON_EACH(item, json) {
            write_renamed(writer, NULL, item, swaps, count);
        }
        tarn_json_end_array(writer);
        return;
    }
    if (json->kind != TARN_JSON_OBJECT) {
        tarn_json_write_value(writer, key, json);
        return;
    }
    tarn_json_begin_object(writer, key);
    TARN_JSON_EACH(member, json) {
        if (!tarn_text_equal(key, "components")) {
            write_renamed(writer, member->key, member, swaps, count);
            continue;
        }
        const char *name = member->key;
        for (uint32_t i = 0; i < count; i++) {
            if (swaps[i].old && swaps[i].replacement && strcmp(swaps[i].old->type.name, member->key) == 0) {
                name = swaps[i].replacement->type.name;
            }
        }
        tarn_json_write_value(writer, name, member);
    }
    tarn_json_end_object(writer);
}

// Only an instance's text tells what it inherits from what it overrides.
static TarnBuffer text_if_it_has_instances(TarnWorld *world, const TarnComponentSwap *swaps, uint32_t count) {
    Entities instances = tarn_world_is_playing(world) ? (Entities){0} : holders_of(world, TARN_ID(TarnPrefabInstance));
    bool has_instances = instances.count > 0;
    tarn_array_free(&instances);
    if (!has_instances) {
        return (TarnBuffer){0};
    }
    TarnBuffer text = tarn_scene_text(world);
    TarnJsonDocument scene;
    TarnJsonWriter writer = {0};
    if (tarn_json_parse_buffer(&scene, "the open scene", &text, NULL)) {
        write_renamed(&writer, NULL, scene.root, swaps, count);
        tarn_json_free(&scene);
    }
    return writer.text;
}

static void leave_world(TarnWorld *world, const TarnComponentSwap *swaps, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const TarnComponent *old = swaps[i].old;
        Entities holders = old ? holders_of(world, old) : (Entities){0};
        for (uint32_t j = 0; j < holders.count; j++) {
            set_aside(world, holders.items[j], old, (swaps[i].replacement ? swaps[i].replacement : old)->type.name);
        }
        tarn_array_free(&holders);
    }
}

static void enter_world(TarnWorld *world, const TarnBuffer *text) {
    Entities holders = holders_of(world, TARN_ID(TarnUnknownData));
    for (uint32_t i = 0; i < holders.count; i++) {
        adopt_all(world, holders.items[i]);
    }
    tarn_array_free(&holders);
    TarnError error;
    if (text->size > 0 && !tarn_scene_read(world, "the open scene", text->data, text->size, &error)) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    if (!tarn_world_is_playing(world)) {
        tarn_world_update_transforms(world);
    }
}

bool tarn_components_reload(const TarnComponentSwap *swaps, uint32_t count, TarnError *error) {
    if (!tarn_components_check_swaps(swaps, count, error)) {
        return false;
    }
    if (count == 0) {
        return true;
    }
    revision++;
    uint32_t world_count = tarn_world_count();
    TarnBuffer *texts = TARN_NEW_ARRAY(TarnBuffer, world_count + 1);
    for (uint32_t i = 0; i < world_count; i++) {
        TARN_REQUIRE(!tarn_world_is_iterating(tarn_world_at(i)));
        texts[i] = text_if_it_has_instances(tarn_world_at(i), swaps, count);
        leave_world(tarn_world_at(i), swaps, count);
    }
    tarn_prefab_sources_forget_all();
    for (uint32_t i = 0; i < count; i++) {
        if (swaps[i].old) {
            tarn_component_unregister(swaps[i].old);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        TarnComponent *replacement = swaps[i].replacement;
        if (replacement) {
            replacement->flags |= TARN_COMPONENT_RELOADABLE;
            tarn_component_register_at_load(replacement);
        }
        if (replacement && !swaps[i].old) {
            tarn_map_put(&arrivals, tarn_hash_text(replacement->type.name), revision);
        }
    }
    for (uint32_t i = 0; i < world_count; i++) {
        enter_world(tarn_world_at(i), &texts[i]);
        tarn_buffer_free(&texts[i]);
    }
    tarn_free(texts);
    return true;
}
