#include "animation/machine.h"

#include "asset/art_types.h"
#include "scene/component_reload.h"

#include <string.h>

uint32_t tarn_state_key(const char *name) {
    return (uint32_t)tarn_hash_text(name).low;
}

static const void *hold(TarnMachine *machine, TarnAssetRef reference, const TarnAssetType *type, TarnError *error) {
    TarnAssetHandle handle = tarn_asset_acquire(machine->assets, reference, type);
    tarn_asset_wait(machine->assets, handle, error);
    tarn_array_push(&machine->held, (TarnHeldAsset){handle, tarn_asset_version(machine->assets, handle)});
    return tarn_asset_data(machine->assets, handle, type);
}

static const TarnModel *hold_model_of(TarnMachine *machine, TarnAssetRef clip, TarnError *error) {
    return hold(machine, (TarnAssetRef){clip.id, clip.path, NULL}, &tarn_model_type, error);
}

// The cache reports a clip that is missing.
static const TarnBoundClip *bind_clip(TarnLayout *layout, TarnAssetRef reference) {
    if (tarn_asset_ref_is_null(reference)) {
        return NULL;
    }
    if (tarn_clip_is_keyed(layout->machine->assets, reference)) {
        const TarnAnimation *animation = hold(layout->machine, reference, &tarn_animation_type, NULL);
        return animation ? tarn_layout_animation(layout, animation) : NULL;
    }
    const TarnClip *clip = hold(layout->machine, reference, &tarn_clip_type, NULL);
    const TarnModel *model = clip ? hold_model_of(layout->machine, reference, NULL) : NULL;
    return model ? tarn_layout_clip(layout, model, clip) : NULL;
}

static uint32_t parameter_named(const TarnMachine *machine, TarnString name) {
    return tarn_string_get(name)[0] ? tarn_controller_parameter(machine->controller, name.text, NULL) : TARN_NO_INDEX;
}

static uint32_t state_named(const TarnAnimatorLayer *layer, TarnString name) {
    return tarn_string_get(name)[0] ? tarn_layer_state(layer, name.text, NULL) : TARN_NO_INDEX;
}

static void bind_state(TarnLayout *layout, TarnBoundState *state, const TarnAnimatorState *source) {
    *state = (TarnBoundState){.source = source,
                              .key = tarn_state_key(tarn_string_get(source->name)),
                              .clip_count = source->blend.count > 0 ? source->blend.count : 1,
                              .x_parameter = parameter_named(layout->machine, source->x_parameter),
                              .y_parameter = parameter_named(layout->machine, source->y_parameter),
                              .speed_parameter = parameter_named(layout->machine, source->speed_parameter),
                              .loops = source->loop == TARN_LOOP_REPEAT};
    for (uint32_t i = 0; i < state->clip_count; i++) {
        state->clips[i] = bind_clip(layout, source->blend.count > 0 ? source->blend.items[i].clip : source->clip);
        state->loops |= source->loop == TARN_LOOP_AS_IMPORTED && state->clips[i] && state->clips[i]->clip->loop;
    }
}

static void bind_layer(TarnLayout *layout, TarnBoundLayer *layer, const TarnAnimatorLayer *source) {
    TarnArena *arena = &layout->machine->arena;
    uint32_t start = state_named(source, source->start);
    *layer = (TarnBoundLayer){.source = source,
                              .states = TARN_ARENA_NEW(arena, TarnBoundState, source->states.count),
                              .transitions = TARN_ARENA_NEW(arena, TarnBoundTransition, source->transitions.count),
                              .start = start == TARN_NO_INDEX ? 0 : start,
                              .weight_parameter = parameter_named(layout->machine, source->weight_parameter)};
    for (uint32_t i = 0; i < source->states.count; i++) {
        bind_state(layout, &layer->states[i], &source->states.items[i]);
        while (tarn_map_find(&layer->states_by_key, tarn_number_key(layer->states[i].key))) {
            layer->states[i].key++;
        }
        tarn_map_put(&layer->states_by_key, tarn_number_key(layer->states[i].key), i);
    }
    for (uint32_t i = 0; i < source->transitions.count; i++) {
        const TarnTransition *transition = &source->transitions.items[i];
        uint32_t *parameters = TARN_ARENA_NEW(arena, uint32_t, transition->conditions.count);
        for (uint32_t j = 0; j < transition->conditions.count; j++) {
            parameters[j] = parameter_named(layout->machine, transition->conditions.items[j].parameter);
        }
        layer->transitions[i] = (TarnBoundTransition){state_named(source, transition->from),
                                                      state_named(source, transition->to), parameters};
    }
}

static bool lists(const TarnString *names, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(tarn_string_get(names[i]), name) == 0) {
            return true;
        }
    }
    return false;
}

static void bind_mask(TarnMachine *machine, TarnBoundLayer *layer) {
    const TarnAnimatorLayer *source = layer->source;
    layer->moves = TARN_ARENA_NEW(&machine->arena, bool, machine->bones.count);
    for (uint32_t i = 0; i < machine->bones.count; i++) {
        const TarnBone *bone = &machine->bones.items[i];
        bool inherited = bone->parent == TARN_NO_INDEX ? source->mask.count == 0 : layer->moves[bone->parent];
        layer->moves[i] = (inherited || lists(source->mask.items, source->mask.count, bone->name)) &&
                          !lists(source->except.items, source->except.count, bone->name);
    }
}

static void warn_of_unknown_bones(const TarnMachine *machine, const char *path, const TarnString *names,
                                  uint32_t count) {
    for (uint32_t i = 0; i < count && machine->bones.count > 0; i++) {
        TarnSuggestion nearest = {.typed = tarn_string_get(names[i])};
        bool known = !nearest.typed[0];
        for (uint32_t bone = 0; !known && bone < machine->bones.count; bone++) {
            known = strcmp(machine->bones.items[bone].name, nearest.typed) == 0;
            tarn_suggestion_offer(&nearest, machine->bones.items[bone].name);
        }
        if (!known) {
            tarn_log(TARN_LOG_WARNING, "%s: its clips move no bone \"%s\"%s", path, nearest.typed, nearest.hint);
        }
    }
}

static const TarnController *controller_for_clips(TarnMachine *machine, TarnAssetRef clip, TarnLoop loop,
                                                  TarnError *error) {
    bool is_keyed = tarn_clip_is_keyed(machine->assets, clip);
    const TarnModel *model = is_keyed ? NULL : hold_model_of(machine, clip, error);
    if (is_keyed ? !hold(machine, clip, &tarn_animation_type, error) : !model) {
        return NULL;
    }
    TarnAnimatorLayer *layer = TARN_ARENA_NEW(&machine->arena, TarnAnimatorLayer, 1);
    layer->weight = 1;
    layer->states.count = model ? model->clip_count : 1;
    layer->states.items = TARN_ARENA_NEW(&machine->arena, TarnAnimatorState, layer->states.count);
    tarn_assets_resolve(machine->assets, &clip);
    for (uint32_t i = 0; i < layer->states.count; i++) {
        clip.part =
            model ? tarn_text_intern(tarn_arena_format(&machine->arena, "clip/%s", model->clips[i].name)) : NULL;
        layer->states.items[i] =
            (TarnAnimatorState){.name = {tarn_clip_name(clip)}, .clip = clip, .loop = loop, .speed = 1};
    }
    TarnController *controller = TARN_ARENA_NEW(&machine->arena, TarnController, 1);
    controller->layers.items = layer;
    controller->layers.count = 1;
    return controller;
}

TarnMachine *tarn_machine_create(TarnAssets *assets, TarnAssetRef controller, TarnAssetRef clip, TarnLoop loop) {
    static const TarnController nothing = {0};
    TarnMachine *machine = TARN_NEW(TarnMachine);
    machine->assets = assets;
    machine->components_revision = tarn_components_revision();
    TarnError error = {"it has no controller and no clip"};
    if (!tarn_asset_ref_is_null(controller)) {
        machine->controller = hold(machine, controller, &tarn_animator_type, &error);
    } else if (!tarn_asset_ref_is_null(clip)) {
        machine->controller = controller_for_clips(machine, clip, loop, &error);
    }
    if (!machine->controller) {
        machine->controller = &nothing;
        machine->problem = tarn_arena_text(&machine->arena, error.message);
    }
    const TarnController *source = machine->controller;
    TarnLayout layout = {.machine = machine};
    for (uint32_t i = 0; i < source->layers.count; i++) {
        bind_layer(&layout, &machine->layers[i], &source->layers.items[i]);
    }
    tarn_layout_finish(&layout);
    const char *path = controller.path ? controller.path : "A controller";
    warn_of_unknown_bones(machine, path, &source->root_bone, 1);
    for (uint32_t i = 0; i < source->layers.count; i++) {
        const TarnAnimatorLayer *layer = &source->layers.items[i];
        bind_mask(machine, &machine->layers[i]);
        warn_of_unknown_bones(machine, path, layer->mask.items, layer->mask.count);
        warn_of_unknown_bones(machine, path, layer->except.items, layer->except.count);
    }
    return machine;
}

bool tarn_machine_is_stale(TarnMachine *machine) {
    if (machine->components_revision != tarn_components_revision()) {
        return true;
    }
    if (machine->checked_version == tarn_assets_version(machine->assets)) {
        return false;
    }
    for (uint32_t i = 0; i < machine->held.count; i++) {
        if (tarn_asset_version(machine->assets, machine->held.items[i].handle) != machine->held.items[i].version) {
            return true;
        }
    }
    machine->checked_version = tarn_assets_version(machine->assets);
    return false;
}

void tarn_machine_destroy(TarnMachine *machine) {
    for (uint32_t i = 0; i < machine->held.count; i++) {
        tarn_asset_release(machine->assets, machine->held.items[i].handle);
    }
    for (uint32_t i = 0; i < TARN_MAX_ANIMATOR_LAYERS; i++) {
        tarn_map_free(&machine->layers[i].states_by_key);
    }
    tarn_array_free(&machine->held);
    tarn_array_free(&machine->bones);
    tarn_array_free(&machine->slots);
    tarn_array_free(&machine->rest);
    tarn_array_free(&machine->fields);
    tarn_array_free(&machine->choices);
    tarn_array_free(&machine->clips);
    tarn_map_free(&machine->bones_by_name);
    tarn_arena_free(&machine->arena);
    tarn_free(machine);
}
