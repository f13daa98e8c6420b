#include "scene/edit.h"

#include "ecs/registrar.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "scene/scene_local.h"

#include <string.h>

static TARN_ARRAY(const TarnPreset *) presets;

TarnEntity tarn_scene_create(TarnWorld *world, const TarnEntityPlan *plan) {
    TarnPart parts[TARN_MAX_COMPONENTS + 3];
    TarnEntityPlan whole = *plan;
    whole.parts = parts;
    whole.part_count = 0;
    // A later part of the same component wins, so the plan's own Transform replaces this one.
    parts[whole.part_count++] = (TarnPart){.component = TARN_ID(TarnTransform)};
    parts[whole.part_count++] = (TarnPart){.component = TARN_ID(TarnWorldTransform)};
    if (tarn_world_is_playing(world)) {
        parts[whole.part_count++] = (TarnPart){.component = TARN_ID(TarnMotion)};
    }
    for (uint32_t i = 0; i < plan->part_count; i++) {
        parts[whole.part_count++] = plan->parts[i];
    }
    return tarn_entity_create_in_scene(world, &whole);
}

TarnEntity tarn_scene_spawn(TarnWorld *world, const char *name, TarnEntity parent) {
    return tarn_scene_create(world, &(TarnEntityPlan){.name = name, .parent = parent});
}

void tarn_scene_clear(TarnWorld *world) {
    for (TarnEntity root = tarn_entity_last_child(world, TARN_NO_ENTITY); !tarn_entity_is_null(root);) {
        TarnEntity previous = tarn_entity_previous_sibling(world, root);
        tarn_entity_destroy(world, root);
        root = previous;
    }
}

bool tarn_entity_set_fields(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const TarnJson *fields,
                            TarnError *error) {
    const TarnStruct *type = &component->type;
    const void *old = tarn_component_get(world, entity, component);
    void *value = tarn_struct_new(type, old);
    TarnValueReader reader = {.assets = tarn_world_assets(world), .world = world, .strict = true};
    bool valid = tarn_json_is(fields, TARN_JSON_NULL) || tarn_struct_read(&reader, type, value, fields, error);
    if (valid && (!old || !tarn_struct_equal(type, old, value))) {
        tarn_component_set(world, entity, component, value);
    }
    tarn_struct_delete(type, value);
    return valid;
}

bool tarn_entity_set_components(TarnWorld *world, TarnEntity entity, const TarnJson *components, TarnError *error) {
    if (components && components->kind != TARN_JSON_OBJECT) {
        return tarn_fail(error, "expected an object of components, not %s", tarn_json_describe(components));
    }
    TARN_JSON_EACH(fields, components) {
        const TarnComponent *component = tarn_component_lookup(fields->key, error);
        if (!component || !tarn_entity_set_fields(world, entity, component, fields, error)) {
            return false;
        }
    }
    return true;
}

bool tarn_entity_add_by_name(TarnWorld *world, TarnEntity entity, const char *component, const char *fields_json,
                             TarnError *error) {
    if (!tarn_entity_is_alive(world, entity)) {
        return tarn_fail(error, "cannot add %s: the entity does not exist", component);
    }
    const TarnComponent *found = tarn_component_lookup(component, error);
    TarnJsonDocument fields = {0};
    bool added = found &&
                 (!fields_json || tarn_json_parse(&fields, component, fields_json, strlen(fields_json), error)) &&
                 tarn_entity_set_fields(world, entity, found, fields.root, error);
    tarn_json_free(&fields);
    return added;
}

void tarn_preset_register(const TarnPreset *preset) {
    if (tarn_registrar()) {
        tarn_array_push(&tarn_registrar()->presets, preset);
        return;
    }
    uint32_t position = 0;
    while (position < presets.count && strcmp(presets.items[position]->name, preset->name) < 0) {
        position++;
    }
    if (position < presets.count && strcmp(presets.items[position]->name, preset->name) == 0) {
        presets.items[position] = preset;
    } else {
        tarn_array_insert(&presets, position, preset);
    }
}

void tarn_preset_unregister(const TarnPreset *preset) {
    for (uint32_t i = 0; i < presets.count; i++) {
        if (presets.items[i] == preset) {
            tarn_array_remove(&presets, i);
            return;
        }
    }
}

TARN_AT_LOAD(register_empty_preset) {
    static const TarnPreset empty = {.name = "empty", .title = "Empty", .components = "{}"};
    tarn_preset_register(&empty);
}

uint32_t tarn_preset_count(void) {
    return presets.count;
}

const TarnPreset *tarn_preset_at(uint32_t position) {
    return position < presets.count ? presets.items[position] : NULL;
}

const TarnPreset *tarn_preset_lookup(const char *name, TarnError *error) {
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < presets.count; i++) {
        if (tarn_text_equal_folded(presets.items[i]->name, name) ||
            tarn_text_equal_folded(presets.items[i]->title, name)) {
            return presets.items[i];
        }
    }
    for (uint32_t i = 0; i < presets.count; i++) {
        tarn_suggestion_offer(&suggestion, presets.items[i]->name);
    }
    tarn_fail(error, "there is no preset \"%.100s\"%s", name, suggestion.hint);
    return NULL;
}

TarnEntity tarn_scene_spawn_preset(TarnWorld *world, const char *preset, const char *name, TarnEntity parent,
                                   TarnError *error) {
    const TarnPreset *found = tarn_preset_lookup(preset, error);
    TarnJsonDocument components;
    if (!found || !tarn_json_parse(&components, found->name, found->components, strlen(found->components), error)) {
        return TARN_NO_ENTITY;
    }
    TarnEntity entity = tarn_scene_spawn(world, name ? name : found->title, parent);
    bool made = tarn_entity_is_null(entity) ? tarn_fail(error, "the parent is not a scene entity")
                                            : tarn_entity_set_components(world, entity, components.root, error);
    tarn_json_free(&components);
    if (!made) {
        tarn_entity_destroy(world, entity);
    }
    return made ? entity : TARN_NO_ENTITY;
}
