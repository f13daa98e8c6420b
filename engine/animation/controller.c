#include "animation/controller.h"

#include "asset/model.h"
#include "ecs/value.h"

#include <string.h>

// clang-format off
#define TABLE(Type, title, table, ...) {.name = (title), .size = sizeof(Type), .fields = (table), __VA_ARGS__}
// clang-format on

const char *const tarn_loop_names[] = {"repeat", "once", "as_imported", NULL};
static const char *const parameter_types[] = {"number", "bool", "trigger", NULL};
static const char *const tests[] = {"set", "unset", "above", "below", "equal", "unequal", NULL};

static const TarnField parameter_fields[] = {
    TARN_FIELD(TarnAnimatorParameter, name, "What scripts and conditions call it."),
    TARN_ENUM_FIELD(TarnAnimatorParameter, type, parameter_types, "A trigger stays set until a transition uses it."),
    TARN_FIELD(TarnAnimatorParameter, value, "Its value at the start; 1 for true."),
    {0},
};
static const TarnStruct parameter_struct =
    TABLE(TarnAnimatorParameter, "AnimatorParameter", parameter_fields, .help = "A value that the game sets.");

static const TarnField motion_fields[] = {
    TARN_FIELD(TarnBlendMotion, clip, "From any model with the same bones.", .asset_type = "clip"),
    TARN_FIELD(TarnBlendMotion, x, "The value of the first parameter at which it plays alone.", .min = -1e6,
               .max = 1e6),
    TARN_FIELD(TarnBlendMotion, y, "The same for the second parameter.", .min = -1e6, .max = 1e6),
    TARN_FIELD(TarnBlendMotion, speed, "How fast it plays.", .min = 0.01, .max = 100),
    {0},
};
static const TarnStruct motion_struct =
    TABLE(TarnBlendMotion, "BlendMotion", motion_fields, .help = "One clip of a blend.",
          .defaults = &(const TarnBlendMotion){.speed = 1});

static const TarnField event_fields[] = {
    TARN_FIELD(TarnStateEvent, name, "What the game hears."),
    TARN_FIELD(TarnStateEvent, time, "Where in the cycle: 0 is its start, and 1 its end.", .max = 1),
    TARN_FIELD(TarnStateEvent, value, "A number that comes along."),
    {0},
};
static const TarnStruct event_struct =
    TABLE(TarnStateEvent, "AnimationEvent", event_fields, .help = "A moment that the game hears of.");

static const TarnField state_fields[] = {
    TARN_FIELD(TarnAnimatorState, name, "What transitions and scripts call it."),
    TARN_FIELD(TarnAnimatorState, clip, "With no clip and no blend, the layers below show.", .asset_type = "clip"),
    TARN_STRUCT_FIELD(TarnAnimatorState, blend, &motion_struct, "Clips to mix, in step, in place of one.",
                      .list = true),
    TARN_FIELD(TarnAnimatorState, x_parameter, "The parameter that chooses among the blend's clips."),
    TARN_FIELD(TarnAnimatorState, y_parameter, "A second one, for a blend in two dimensions."),
    TARN_ENUM_FIELD(TarnAnimatorState, loop, tarn_loop_names, "Whether it starts over, or holds its last pose."),
    TARN_FIELD(TarnAnimatorState, speed, "Below 0 it plays backwards.", .min = -100, .max = 100),
    TARN_FIELD(TarnAnimatorState, speed_parameter, "A parameter that multiplies the speed."),
    TARN_STRUCT_FIELD(TarnAnimatorState, events, &event_struct, "Moments that the game hears of.", .list = true),
    TARN_FIELD(TarnAnimatorState, graph_position, "Where a diagram shows it.", .hidden = true),
    {0},
};
const TarnStruct tarn_animator_state_struct =
    TABLE(TarnAnimatorState, "AnimatorState", state_fields, .help = "A clip, or a blend of clips.",
          .defaults = &(const TarnAnimatorState){.speed = 1});

static const TarnField condition_fields[] = {
    TARN_FIELD(TarnCondition, parameter, "The one to test."),
    TARN_ENUM_FIELD(TarnCondition, is, tests, "Set means other than 0."),
    TARN_FIELD(TarnCondition, value, "What it is compared with."),
    {0},
};
static const TarnStruct condition_struct =
    TABLE(TarnCondition, "Condition", condition_fields, .help = "A test of a parameter.");

static const TarnField transition_fields[] = {
    TARN_FIELD(TarnTransition, from, "A state; empty for any."),
    TARN_FIELD(TarnTransition, to, "A state."),
    TARN_STRUCT_FIELD(TarnTransition, conditions, &condition_struct, "All must hold.", .list = true),
    TARN_FIELD(TarnTransition, exit_time, "Cycles that must have played. With no conditions, 0 means 1.", .max = 1e6),
    TARN_FIELD(TarnTransition, fade, "Seconds.", .max = 1e3),
    {0},
};
static const TarnStruct transition_struct =
    TABLE(TarnTransition, "Transition", transition_fields, .help = "A way from one state to another.",
          .defaults = &(const TarnTransition){.fade = 0.2f});

static const TarnField layer_fields[] = {
    TARN_FIELD(TarnAnimatorLayer, name, "For the reader."),
    TARN_FIELD(TarnAnimatorLayer, weight, "How far it covers the layers before it.", .max = 1),
    TARN_FIELD(TarnAnimatorLayer, weight_parameter, "A parameter that multiplies the weight."),
    TARN_FIELD(TarnAnimatorLayer, additive, "Adds how each clip differs from its first frame, and covers nothing."),
    TARN_LIST_FIELD(TarnAnimatorLayer, mask, "The bones that it moves, with all below them; empty for all."),
    TARN_LIST_FIELD(TarnAnimatorLayer, except, "Bones that it leaves alone, with all below them."),
    TARN_FIELD(TarnAnimatorLayer, start, "The state that it starts in; empty for the first."),
    TARN_STRUCT_FIELD(TarnAnimatorLayer, states, &tarn_animator_state_struct, "What it can play.", .list = true),
    TARN_STRUCT_FIELD(TarnAnimatorLayer, transitions, &transition_struct, "The first that fits is taken.",
                      .list = true),
    TARN_FIELD(TarnAnimatorLayer, any_state_position, "Where a diagram shows \"any state\".", .hidden = true),
    {0},
};
static const TarnStruct layer_struct =
    TABLE(TarnAnimatorLayer, "AnimatorLayer", layer_fields, .help = "States, of which one plays at a time.",
          .defaults = &(const TarnAnimatorLayer){.weight = 1});

static const TarnField controller_fields[] = {
    TARN_STRUCT_FIELD(TarnController, parameters, &parameter_struct, "Values that the game sets.", .list = true),
    TARN_STRUCT_FIELD(TarnController, layers, &layer_struct, "Each goes over those before it.", .list = true),
    TARN_FIELD(TarnController, root_bone, "Whose travel is root motion; empty for the highest bone that travels."),
    TARN_FIELD(TarnController, root_turns, "That bone's turn about the vertical is root motion too."),
    {0},
};
static const TarnStruct controller_struct =
    TABLE(TarnController, "Controller", controller_fields, .help = "Chooses and blends an Animator's clips.");

uint32_t tarn_controller_parameter(const TarnController *controller, const char *name, TarnError *error) {
    for (uint32_t i = 0; i < controller->parameters.count; i++) {
        if (strcmp(tarn_string_get(controller->parameters.items[i].name), name) == 0) {
            return i;
        }
    }
    TarnSuggestion nearest = {.typed = name};
    for (uint32_t i = 0; error && i < controller->parameters.count; i++) {
        tarn_suggestion_offer(&nearest, tarn_string_get(controller->parameters.items[i].name));
    }
    tarn_fail(error, "there is no parameter \"%s\"%s", name, nearest.hint);
    return TARN_NO_INDEX;
}

uint32_t tarn_layer_state(const TarnAnimatorLayer *layer, const char *name, TarnError *error) {
    for (uint32_t i = 0; i < layer->states.count; i++) {
        if (strcmp(tarn_string_get(layer->states.items[i].name), name) == 0) {
            return i;
        }
    }
    TarnSuggestion nearest = {.typed = name};
    for (uint32_t i = 0; error && i < layer->states.count; i++) {
        tarn_suggestion_offer(&nearest, tarn_string_get(layer->states.items[i].name));
    }
    tarn_fail(error, "there is no state \"%s\"%s", name, nearest.hint);
    return TARN_NO_INDEX;
}

// A name that is still empty passes, so that a controller can be built a field at a time.
static bool knows_parameter(const TarnController *controller, TarnString name, TarnError *error) {
    return !tarn_string_get(name)[0] || tarn_controller_parameter(controller, name.text, error) != TARN_NO_INDEX;
}

static bool knows_state(const TarnAnimatorLayer *layer, TarnString name, TarnError *error) {
    return !tarn_string_get(name)[0] || tarn_layer_state(layer, name.text, error) != TARN_NO_INDEX;
}

static bool at_most(uint32_t count, uint32_t limit, const char *what, TarnError *error) {
    return count <= limit || tarn_fail(error, "there are %u %s, and the limit is %u", count, what, limit);
}

static bool check_state(const TarnController *controller, const TarnAnimatorLayer *layer, uint32_t index,
                        TarnError *error) {
    const TarnAnimatorState *state = &layer->states.items[index];
    const char *name = tarn_string_get(state->name);
    if (name[0] && tarn_layer_state(layer, name, NULL) != index) {
        return tarn_fail(error, "an earlier state is named \"%s\" too", name);
    }
    return at_most(state->blend.count, TARN_MAX_MOTIONS, "clips in its blend", error) &&
           knows_parameter(controller, state->x_parameter, error) &&
           knows_parameter(controller, state->y_parameter, error) &&
           knows_parameter(controller, state->speed_parameter, error);
}

static bool check_layer(const TarnController *controller, const TarnAnimatorLayer *layer, TarnError *error) {
    if (!at_most(layer->states.count, TARN_MAX_STATES, "states", error) ||
        !at_most(layer->transitions.count, TARN_MAX_TRANSITIONS, "transitions", error) ||
        !knows_parameter(controller, layer->weight_parameter, error) || !knows_state(layer, layer->start, error)) {
        return false;
    }
    for (uint32_t i = 0; i < layer->states.count; i++) {
        if (!check_state(controller, layer, i, error)) {
            return tarn_fail_within(error, "states[%u]", i);
        }
    }
    for (uint32_t i = 0; i < layer->transitions.count; i++) {
        const TarnTransition *transition = &layer->transitions.items[i];
        bool known = knows_state(layer, transition->from, error) && knows_state(layer, transition->to, error);
        for (uint32_t j = 0; known && j < transition->conditions.count; j++) {
            known = knows_parameter(controller, transition->conditions.items[j].parameter, error);
        }
        if (!known) {
            return tarn_fail_within(error, "transitions[%u]", i);
        }
    }
    return true;
}

static bool check_controller(const void *value, TarnError *error) {
    const TarnController *controller = value;
    if (!at_most(controller->parameters.count, TARN_MAX_ANIMATOR_PARAMETERS, "parameters", error) ||
        !at_most(controller->layers.count, TARN_MAX_ANIMATOR_LAYERS, "layers", error)) {
        return false;
    }
    for (uint32_t i = 0; i < controller->parameters.count; i++) {
        const char *name = tarn_string_get(controller->parameters.items[i].name);
        if (name[0] && tarn_controller_parameter(controller, name, NULL) != i) {
            return tarn_fail(error, "two parameters are named \"%s\"", name);
        }
    }
    for (uint32_t i = 0; i < controller->layers.count; i++) {
        if (!check_layer(controller, &controller->layers.items[i], error)) {
            return tarn_fail_within(error, "layers[%u]", i);
        }
    }
    return true;
}

static const TarnAssetDocument document = {&controller_struct, 1, ".animator.json", check_controller};

static void *load_controller(TarnAssetLoad *load, TarnError *error) {
    return tarn_asset_document_read(&document, load->self.path, load->bytes.data, load->bytes.size, error);
}

static void free_controller(void *data) {
    tarn_struct_delete(&controller_struct, data);
}

const TarnAssetType tarn_animator_type = {
    .name = "animator", .load = load_controller, .free = free_controller, .document = &document};

TARN_AT_LOAD(register_animator_type) {
    tarn_asset_type_register(&tarn_animator_type);
}
