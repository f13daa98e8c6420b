// The program's registry of component types.
#include "core/memory.h"
#include "core/text.h"
#include "ecs/registrar.h"
#include "ecs/scene_entity.h"
#include "ecs/value.h"

#include <string.h>

static TARN_ARRAY(TarnComponent *) by_name;
// Indices are never reused, so a table cannot mistake a new component for one that has gone. 0 is unregistered.
static uint32_t last_index;

static uint32_t position_of(const char *name) {
    uint32_t low = 0;
    uint32_t high = by_name.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(by_name.items[middle]->type.name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const TarnComponent *tarn_component_find(const char *name) {
    const TarnComponent *component = name ? tarn_component_at(position_of(name)) : NULL;
    return component && strcmp(component->type.name, name) == 0 ? component : NULL;
}

const TarnComponent *tarn_component_lookup(const char *name, TarnError *error) {
    const TarnComponent *component = tarn_component_find(name);
    if (component && tarn_component_is_public(component)) {
        return component;
    }
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < by_name.count; i++) {
        if (tarn_component_is_public(by_name.items[i])) {
            tarn_suggestion_offer(&suggestion, by_name.items[i]->type.name);
        }
    }
    tarn_fail(error, "there is no component \"%.100s\"%s", name, suggestion.hint);
    return NULL;
}

uint32_t tarn_component_count(void) {
    return by_name.count;
}

const TarnComponent *tarn_component_at(uint32_t position) {
    return position < by_name.count ? by_name.items[position] : NULL;
}

bool tarn_component_register(TarnComponent *component, TarnError *error) {
    if (tarn_registrar()) {
        tarn_array_push(&tarn_registrar()->components, component);
        return true;
    }
    const char *name = component->type.name;
    if (!name || !name[0]) {
        return tarn_fail(error, "a component needs a name");
    }
    if (tarn_component_find(name)) {
        return tarn_fail(error, "two components are named %s", name);
    }
    if (!tarn_struct_validate(&component->type, error)) {
        return tarn_fail_within(error, "component %s", name);
    }
    component->index = ++last_index;
    component->owns_memory = tarn_struct_owns_memory(&component->type);
    uint32_t position = position_of(name);
    tarn_array_insert(&by_name, position, component);
    return true;
}

void tarn_component_register_at_load(TarnComponent *component) {
    TarnError error;
    if (!tarn_component_register(component, &error)) {
        tarn_panic("%s", error.message);
    }
}

void tarn_component_unregister(TarnComponent *component) {
    if (tarn_component_find(component->type.name) == component) {
        uint32_t position = position_of(component->type.name);
        tarn_array_remove(&by_name, position);
        component->index = 0;
    }
}
