// Animators, clips and bones.
#include "script/binding.h"

#include <tarn/animation.h>
#include <tarn/system.h>

static void set_parameter(TarnScriptCall *call, float value) {
    tarn_script_check(call, tarn_animator_set(call->world, call->arguments[0].entity, call->arguments[1].string, value,
                                              &call->error));
}

TARN_SCRIPT_FUNCTION(set_number, "tarn.animation.set(entity: Entity, parameter: string, value: number)",
                     "Sets a parameter of its Animator.") {
    set_parameter(call, (float)call->arguments[2].number);
}

TARN_SCRIPT_FUNCTION(set_boolean, "tarn.animation.set_bool(entity: Entity, parameter: string, value: boolean)",
                     "Sets a parameter of its Animator.") {
    set_parameter(call, call->arguments[2].boolean ? 1 : 0);
}

TARN_SCRIPT_FUNCTION(trigger, "tarn.animation.trigger(entity: Entity, parameter: string)",
                     "It stays set until a transition uses it.") {
    set_parameter(call, 1);
}

TARN_SCRIPT_FUNCTION(get_parameter, "tarn.animation.get(entity: Entity, parameter: string): number",
                     "A boolean or a trigger is 0 or 1.") {
    float value = 0;
    tarn_script_check(call, tarn_animator_get(call->world, call->arguments[0].entity, call->arguments[1].string, &value,
                                              &call->error));
    tarn_script_return(call, TARN_NUMBER_VALUE(value));
}

TARN_SCRIPT_FUNCTION(play, "tarn.animation.play(entity: Entity, state: string, fade_seconds: number = 0.2)",
                     "Fades to a state, or with no controller to a clip, unless it is playing already.") {
    const TarnScriptValue *arguments = call->arguments;
    tarn_script_check(call, tarn_animator_play(call->world, arguments[0].entity, arguments[1].string,
                                               (float)arguments[2].number, &call->error));
}

TARN_SCRIPT_FUNCTION(state, "tarn.animation.state(entity: Entity, layer: integer = 1): string, number, boolean",
                     "The layer's state, how many cycles it has played, and whether it has finished.") {
    TarnAnimatorStatus status =
        tarn_animator_status(call->world, call->arguments[0].entity, (uint32_t)call->arguments[1].integer - 1);
    tarn_script_return(call, TARN_STRING_VALUE(status.state));
    tarn_script_return(call, TARN_NUMBER_VALUE(status.progress));
    tarn_script_return(call, TARN_BOOLEAN_VALUE(status.finished));
}

TARN_SCRIPT_FUNCTION(root_velocity, "tarn.animation.root_velocity(entity: Entity): Vec3",
                     "Of the root bone in the last step, with root motion.") {
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_animator_root_velocity(call->world, call->arguments[0].entity)));
}

TARN_SCRIPT_FUNCTION(sample, "tarn.animation.sample(entity: Entity, clip: Asset, seconds: number)",
                     "Poses the entities below it as a clip has them. It needs no Animator.") {
    const TarnScriptValue *arguments = call->arguments;
    tarn_script_check(call, tarn_animation_sample(call->world, arguments[0].entity, arguments[1].asset,
                                                  (float)arguments[2].number, &call->error));
}

TARN_SCRIPT_FUNCTION(attach, "tarn.animation.attach(entity: Entity, model: Entity, bone: string)",
                     "Makes the entity a child of the model's bone of that name.") {
    const TarnScriptValue *arguments = call->arguments;
    tarn_script_check(call, tarn_animation_attach(call->world, arguments[0].entity, arguments[1].entity,
                                                  arguments[2].string, &call->error));
}

TARN_SCRIPT_CALLBACK(on_animation_event, "on_animation_event(name: string, state: string, value: number)",
                     "Its Animator has passed an event, or \"finished\" a state that plays once.");

static void tell_events(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    uint32_t count = tarn_script_is_running(world) ? 1 : 0;
    // Asked anew each time, since a script may change what plays.
    for (uint32_t i = 0; i < count; i++) {
        const TarnAnimationEvent *events = tarn_animation_events(world, &count);
        if (i < count) {
            TarnScriptValue arguments[] = {TARN_STRING_VALUE(events[i].name), TARN_STRING_VALUE(events[i].state),
                                           TARN_NUMBER_VALUE(events[i].value)};
            tarn_script_notify(world, events[i].entity, "on_animation_event", arguments, TARN_COUNT(arguments));
        }
    }
}

TARN_SYSTEM(scripts_animation_events, .phase = TARN_PHASE_POST_FIXED, .play_only = true, .run = tell_events);
