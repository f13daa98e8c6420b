#include "animation/playback.h"

static const char *const root_motions[] = {"off", "apply", "in_place", NULL};

static const TarnField value_fields[] = {
    TARN_FIELD(TarnAnimatorValue, name, "One of the controller's parameters."),
    TARN_FIELD(TarnAnimatorValue, value, "1 for true, and to set a trigger."),
    {0},
};

static const TarnStruct value_struct = {
    .name = "AnimatorValue", .help = "A parameter's value.", .size = sizeof(TarnAnimatorValue), .fields = value_fields};

static const TarnField animator_fields[] = {
    TARN_FIELD(TarnAnimator, controller, "Chooses and blends the clips.", .asset_type = "animator"),
    TARN_FIELD(TarnAnimator, clip, "Plays if there is no controller. A whole model gives its first.",
               .asset_type = "clip"),
    TARN_ENUM_FIELD(TarnAnimator, loop, tarn_loop_names, "With no controller: whether a clip starts over."),
    TARN_FIELD(TarnAnimator, speed, "0 holds the pose, and below 0 it plays backwards.", .min = -100, .max = 100),
    TARN_ENUM_FIELD(TarnAnimator, root_motion, root_motions,
                    "Whether the root bone's travel stays in the pose, moves the entity, or is taken out."),
    TARN_STRUCT_FIELD(TarnAnimator, parameters, &value_struct, "Values in place of the controller's own.",
                      .list = true),
    {0},
};

static const TarnAnimator animator_defaults = {.speed = 1};

TARN_COMPONENT(TarnAnimator, "Animator", .type.help = "Plays clips on the model at or below this entity.",
               .type.fields = animator_fields, .type.defaults = &animator_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Animation", .icon = "animation");

static const TarnField playing_fields[] = {
    TARN_FIELD(TarnPlaying, layer, "Its position in the controller."),
    TARN_FIELD(TarnPlaying, state, "A hash of its name."),
    TARN_FIELD(TarnPlaying, phase, "Where in its cycle it is.", .max = 1),
    TARN_FIELD(TarnPlaying, progress, "Cycles played."),
    TARN_FIELD(TarnPlaying, weight, "How far it has faded in.", .max = 1),
    TARN_FIELD(TarnPlaying, fade, "Seconds that its fade takes."),
    TARN_FIELD(TarnPlaying, finished, "It has reached its end."),
    TARN_FIELD(TarnPlaying, transition, "The position from 1 of the one that led to it, or 0."),
    {0},
};

static const TarnStruct playing_struct = {
    .name = "PlayingState", .help = "A state that plays.", .size = sizeof(TarnPlaying), .fields = playing_fields};

static const TarnField keyed_value_fields[] = {
    TARN_FIELD(TarnKeyedValue, numbers, "Of a number, a vector or a rotation."),
    TARN_FIELD(TarnKeyedValue, text, "Of a string, an enum, flags or an entity."),
    TARN_FIELD(TarnKeyedValue, asset, "Of an asset."),
    {0},
};

static const TarnStruct keyed_value_struct = {
    .name = "KeyedValue", .help = "Any field's value.", .size = sizeof(TarnKeyedValue), .fields = keyed_value_fields};

static const TarnField rest_fields[] = {
    TARN_FIELD(TarnRest, field, "A hash of its names."),
    TARN_STRUCT_FIELD(TarnRest, value, &keyed_value_struct, "What it held."),
    {0},
};

static const TarnStruct rest_struct = {
    .name = "Rest", .help = "A field before a clip began to move it.", .size = sizeof(TarnRest), .fields = rest_fields};

static const TarnField playback_fields[] = {
    TARN_STRUCT_FIELD(TarnPlayback, playing, &playing_struct, "By layer, oldest first.", .list = true),
    TARN_FIELD(TarnPlayback, clip, "A hash of the name of the Animator's clip."),
    TARN_FIELD(TarnPlayback, root_velocity, "In the last step."),
    TARN_STRUCT_FIELD(TarnPlayback, rests, &rest_struct, "What keyed fields fade back to.", .list = true),
    {0},
};

TARN_COMPONENT(TarnPlayback, "AnimatorPlayback", .type.help = "The states that an Animator is in, in Play.",
               .type.fields = playback_fields, .flags = TARN_COMPONENT_BUILT_IN | TARN_COMPONENT_HIDDEN);
