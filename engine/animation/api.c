// What games ask of Animators.
#include "animation/playback.h"
#include "asset/art_types.h"

#include <string.h>
#include <tarn/hierarchy.h>

static bool fail_for(const TarnWorld *world, TarnEntity entity, TarnError *error) {
    return tarn_fail_within(error, "the Animator of \"%s\"", tarn_entity_name(world, entity));
}

static const TarnMachine *machine_of(TarnWorld *world, TarnEntity entity, TarnError *error) {
    const TarnAnimator *animator = tarn_get(world, entity, TarnAnimator);
    if (!animator) {
        tarn_fail(error, "\"%s\" has no Animator", tarn_entity_name(world, entity));
        return NULL;
    }
    const TarnMachine *machine = tarn_animator_machine(world, animator);
    if (machine->problem) {
        tarn_fail(error, "%s", machine->problem);
        fail_for(world, entity, error);
        return NULL;
    }
    return machine;
}

bool tarn_animator_set(TarnWorld *world, TarnEntity entity, const char *parameter, float value, TarnError *error) {
    const TarnMachine *machine = machine_of(world, entity, error);
    if (!machine) {
        return false;
    }
    uint32_t index = tarn_controller_parameter(machine->controller, parameter, error);
    if (index == TARN_NO_INDEX || (!isfinite(value) && !tarn_fail(error, "\"%s\" takes a finite number", parameter))) {
        return fail_for(world, entity, error);
    }
    bool is_number = machine->controller->parameters.items[index].type == TARN_ANIMATOR_NUMBER;
    *tarn_animator_value(tarn_write(world, entity, TarnAnimator), machine->controller, index) =
        is_number || value == 0 ? value : 1;
    return true;
}

bool tarn_animator_get(TarnWorld *world, TarnEntity entity, const char *parameter, float *value, TarnError *error) {
    const TarnMachine *machine = machine_of(world, entity, error);
    if (!machine) {
        return false;
    }
    uint32_t index = tarn_controller_parameter(machine->controller, parameter, error);
    if (index == TARN_NO_INDEX) {
        return fail_for(world, entity, error);
    }
    const TarnAnimator *animator = tarn_get(world, entity, TarnAnimator);
    *value = machine->controller->parameters.items[index].value;
    for (uint32_t i = 0; i < animator->parameters.count; i++) {
        if (strcmp(tarn_string_get(animator->parameters.items[i].name), parameter) == 0) {
            *value = animator->parameters.items[i].value;
        }
    }
    return true;
}

bool tarn_animator_play(TarnWorld *world, TarnEntity entity, const char *state, float fade, TarnError *error) {
    const TarnMachine *machine = machine_of(world, entity, error);
    if (!machine) {
        return false;
    }
    if (!tarn_world_is_playing(world)) {
        return tarn_fail(error, "an Animator plays only in Play");
    }
    for (uint32_t layer = 0; layer < machine->controller->layers.count; layer++) {
        uint32_t index = tarn_layer_state(machine->layers[layer].source, state, NULL);
        if (index == TARN_NO_INDEX) {
            continue;
        }
        TarnPlayback *playback = tarn_add(world, entity, TarnPlayback);
        tarn_playback_start(playback, machine, tarn_get(world, entity, TarnAnimator));
        const TarnBoundState *wanted = &machine->layers[layer].states[index];
        const TarnPlaying *current = tarn_playback_current(playback, layer);
        if (!current || current->state != wanted->key || current->finished) {
            tarn_playback_enter(playback, layer, wanted, fade > 0 ? tarn_min(fade, 1e3f) : 0);
        }
        return true;
    }
    TarnSuggestion nearest = {.typed = state};
    for (uint32_t layer = 0; layer < machine->controller->layers.count; layer++) {
        const TarnAnimatorLayer *source = machine->layers[layer].source;
        for (uint32_t i = 0; i < source->states.count; i++) {
            tarn_suggestion_offer(&nearest, tarn_string_get(source->states.items[i].name));
        }
    }
    tarn_fail(error, "there is no state \"%s\"%s", state, nearest.hint);
    return fail_for(world, entity, error);
}

TarnAnimatorStatus tarn_animator_status(TarnWorld *world, TarnEntity entity, uint32_t layer) {
    const TarnMachine *machine = machine_of(world, entity, NULL);
    if (!machine || layer >= machine->controller->layers.count) {
        return (TarnAnimatorStatus){.state = ""};
    }
    // Asking must change nothing, so one that has not had a step yet is started on the side.
    TarnPlayback fresh = {0};
    const TarnPlayback *playback = tarn_get(world, entity, TarnPlayback);
    if (!playback || playback->playing.count == 0) {
        tarn_playback_start(&fresh, machine, tarn_get(world, entity, TarnAnimator));
        playback = &fresh;
    }
    const TarnPlaying *current = tarn_playback_current(playback, layer);
    const TarnBoundState *state = current ? tarn_playing_state(machine, current) : NULL;
    TarnAnimatorStatus status = {.state = ""};
    if (state) {
        status =
            (TarnAnimatorStatus){tarn_text_intern(tarn_string_get(state->source->name)),
                                 current->finished ? 1 : (float)current->progress, current->weight, current->finished};
    }
    tarn_array_free(&fresh.playing);
    return status;
}

TarnVec3 tarn_animator_root_velocity(const TarnWorld *world, TarnEntity entity) {
    const TarnPlayback *playback = tarn_get(world, entity, TarnPlayback);
    return playback ? playback->root_velocity : tarn_vec3(0, 0, 0);
}

bool tarn_animation_sample(TarnWorld *world, TarnEntity root, TarnAssetRef clip, float time, TarnError *error) {
    if (!tarn_entity_is_alive(world, root)) {
        return tarn_fail(error, "the entity to pose does not exist");
    }
    const TarnClip *wanted = tarn_asset_require(tarn_world_assets(world), clip, &tarn_clip_type, error);
    if (!wanted) {
        return false;
    }
    TarnRig rig = {
        .entity = root, .machine = tarn_animator_machine(world, &(TarnAnimator){.clip = clip}), .layer_weights = {1}};
    for (uint32_t i = 0; i < rig.machine->clips.count; i++) {
        if (rig.machine->clips.items[i]->clip == wanted) {
            tarn_array_push(&rig.samples,
                            (TarnSample){rig.machine->clips.items[i], 0, tarn_clamp(time, 0, wanted->duration), 1});
        }
    }
    TarnRests rests = {0};
    tarn_rig_keep_rests(&rig, world, &rests);
    tarn_rig_bind(&rig, world);
    tarn_rig_evaluate(&rig);
    tarn_rig_apply(&rig, world);
    bool found = rig.found_count > 0 || rig.bones.count == 0;
    tarn_rig_free(&rig);
    tarn_rests_cut(&rests, 0);
    tarn_array_free(&rests);
    return found || tarn_fail(error, "none of the bones of the clip \"%s\" is below \"%s\"", wanted->name,
                              tarn_entity_name(world, root));
}

bool tarn_animation_attach(TarnWorld *world, TarnEntity entity, TarnEntity model, const char *bone, TarnError *error) {
    if (!tarn_has(world, entity, TarnTransform) || !tarn_entity_is_alive(world, model)) {
        return tarn_fail(error, "attaching takes an entity with a Transform, and a model that exists");
    }
    TarnSuggestion nearest = {.typed = bone};
    TARN_EACH_IN_SUBTREE(candidate, world, model) {
        if (strcmp(tarn_entity_name(world, candidate), bone) != 0) {
            tarn_suggestion_offer(&nearest, tarn_entity_name(world, candidate));
            continue;
        }
        if (!tarn_entity_set_parent(world, entity, candidate, TARN_NO_ENTITY, error)) {
            return false;
        }
        TarnTransform *transform = tarn_write(world, entity, TarnTransform);
        transform->position = tarn_vec3(0, 0, 0);
        transform->rotation = TARN_QUAT_IDENTITY;
        tarn_entity_teleport(world, entity);
        return true;
    }
    return tarn_fail(error, "\"%s\" has no bone \"%s\"%s", tarn_entity_name(world, model), bone, nearest.hint);
}
