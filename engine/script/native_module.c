#include "script/native_module.h"

#include "core/platform_module.h"
#include "ecs/module.h"
#include "ecs/registrar.h"
#include "game_ui/calls.h"
#include "scene/component_reload.h"
#include "scene/edit.h"

#include <string.h>

struct TarnNativeModule {
    TarnSharedModule *code;
    TarnRegistrar declared;
    TarnSystem *systems; // the declared ones, as they are registered
};

static TARN_ARRAY(TarnNativeModule *) opened;
static TarnNativeModule no_module;
static TarnNativeModule *in_use = &no_module;

TarnNativeModule *tarn_native_module_open(const char *path, TarnError *error) {
    TarnRegistrar declared = {0};
    tarn_registrar_set(&declared);
    TarnSharedModule *code = tarn_shared_module_open(path, error);
    tarn_registrar_set(NULL);
    if (!code) {
        return NULL;
    }
    for (uint32_t i = 0; i < opened.count; i++) {
        if (opened.items[i]->code == code) {
            return opened.items[i];
        }
    }
    TarnNativeModule *module = TARN_NEW(TarnNativeModule);
    *module = (TarnNativeModule){code, declared, TARN_NEW_ARRAY(TarnSystem, declared.systems.count + 1)};
    for (uint32_t i = 0; i < declared.systems.count; i++) {
        // Gameplay must not change the scene that is being edited. Passes only draw.
        module->systems[i] = *declared.systems.items[i];
        module->systems[i].play_only |= module->systems[i].phase < TARN_PHASE_RENDER_PREPARE;
    }
    tarn_array_push(&opened, module);
    return module;
}

static TarnComponent *declared_component(const TarnNativeModule *module, const char *name) {
    for (uint32_t i = 0; i < module->declared.components.count; i++) {
        if (tarn_text_equal(module->declared.components.items[i]->type.name, name)) {
            return module->declared.components.items[i];
        }
    }
    return NULL;
}

static bool check_terms(const TarnNativeModule *module, const TarnSystem *system, TarnError *error) {
    for (uint32_t i = 0; i < TARN_MAX_TERMS && system->terms[i].component; i++) {
        const TarnComponent *component = system->terms[i].component;
        if (!component->index && declared_component(module, component->type.name) != component) {
            return tarn_fail(error, "the system %s has a term whose component is not registered", system->name);
        }
    }
    return true;
}

static bool check_preset(const TarnNativeModule *module, uint32_t position, TarnError *error) {
    const TarnPreset *preset = module->declared.presets.items[position];
    if (!preset->name || !preset->name[0] || !preset->title || !preset->components) {
        return tarn_fail(error, "a preset needs a name, a title and its components");
    }
    bool is_taken = false;
    for (uint32_t i = 0; i < tarn_preset_count(); i++) {
        is_taken |= strcmp(tarn_preset_at(i)->name, preset->name) == 0;
    }
    if (is_taken) {
        return tarn_fail(error, "two presets are named %s", preset->name);
    }
    TarnJsonDocument components;
    if (!tarn_json_parse(&components, preset->name, preset->components, strlen(preset->components), error)) {
        return tarn_fail_within(error, "the components of a preset");
    }
    bool is_object = components.root->kind == TARN_JSON_OBJECT;
    tarn_json_free(&components);
    return is_object || tarn_fail(error, "the components of the preset %s are no JSON object", preset->name);
}

// Harmless for those that are not registered.
static void withdraw(const TarnNativeModule *module) {
    for (uint32_t i = 0; i < module->declared.systems.count; i++) {
        tarn_system_unregister(&module->systems[i]);
    }
    for (uint32_t i = 0; i < module->declared.presets.count; i++) {
        tarn_preset_unregister(module->declared.presets.items[i]);
    }
    for (uint32_t i = 0; i < module->declared.gui_functions.count; i++) {
        tarn_gui_function_unregister(module->declared.gui_functions.items[i]);
    }
}

static bool offer(const TarnNativeModule *module, TarnError *error) {
    for (uint32_t i = 0; i < module->declared.systems.count; i++) {
        if (!tarn_system_register(&module->systems[i], error) || !check_terms(module, &module->systems[i], error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < module->declared.presets.count; i++) {
        if (!check_preset(module, i, error)) {
            return false;
        }
        tarn_preset_register(module->declared.presets.items[i]);
    }
    for (uint32_t i = 0; i < module->declared.gui_functions.count; i++) {
        if (!tarn_gui_function_offer(module->declared.gui_functions.items[i], error)) {
            return false;
        }
    }
    return true;
}

static bool is_leaving(void (*function)(void)) {
    return in_use->code && tarn_shared_module_holds(in_use->code, function);
}

// They would run the old code on the new structs.
static void drop_callbacks(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < tarn_world_count(); i++) {
        count += tarn_world_drop_observers(tarn_world_at(i), is_leaving);
        count += tarn_scene_drop_subscribers(tarn_world_at(i), is_leaving);
    }
    if (count > 0) {
        tarn_log(TARN_LOG_WARNING, "The observers that the old C code added are gone until Play starts again");
    }
}

static TarnComponentSwap *list_swaps(const TarnNativeModule *module, uint32_t *count) {
    TarnComponentSwap *swaps =
        TARN_NEW_ARRAY(TarnComponentSwap, in_use->declared.components.count + module->declared.components.count + 1);
    for (uint32_t i = 0; i < module->declared.components.count; i++) {
        TarnComponent *component = module->declared.components.items[i];
        swaps[(*count)++] = (TarnComponentSwap){declared_component(in_use, component->type.name), component};
    }
    for (uint32_t i = 0; i < in_use->declared.components.count; i++) {
        TarnComponent *component = in_use->declared.components.items[i];
        if (!declared_component(module, component->type.name)) {
            swaps[(*count)++] = (TarnComponentSwap){component, NULL};
        }
    }
    return swaps;
}

bool tarn_native_module_use(TarnNativeModule *module, TarnError *error) {
    module = module ? module : &no_module;
    if (module == in_use) {
        return true;
    }
    uint32_t count = 0;
    TarnComponentSwap *swaps = list_swaps(module, &count);
    withdraw(in_use);
    bool is_sound = offer(module, error) && tarn_components_check_swaps(swaps, count, error);
    if (is_sound) {
        drop_callbacks();
        TARN_REQUIRE(tarn_components_reload(swaps, count, NULL));
        in_use = module;
    } else {
        withdraw(module);
        offer(in_use, NULL);
    }
    tarn_free(swaps);
    return is_sound;
}

TarnNativeModule *tarn_native_module_in_use(void) {
    return in_use == &no_module ? NULL : in_use;
}

uint32_t tarn_native_module_component_count(const TarnNativeModule *module) {
    return module ? module->declared.components.count : 0;
}

uint32_t tarn_native_module_system_count(const TarnNativeModule *module) {
    return module ? module->declared.systems.count : 0;
}
