#include "input/map.h"

#include "core/hash.h"
#include "input/controls.h"

#include <string.h>

static const TarnField binding_fields[] = {
    TARN_FIELD(TarnBinding, control, "Such as key:space, mouse:left, mouse:x, gamepad:south or gamepad2:left_x."),
    TARN_FIELD(TarnBinding, scale, "Multiplies the control's value: -1 drives an axis backwards."),
    {0},
};

static const TarnBinding binding_defaults = {.scale = 1};

const TarnStruct tarn_binding_type = {
    .name = "binding",
    .help = "A control that drives an action.",
    .size = sizeof(TarnBinding),
    .defaults = &binding_defaults,
    .fields = binding_fields,
};

static const TarnField action_fields[] = {
    TARN_FIELD(TarnActionDescription, name, "What scripts ask for, such as jump."),
    TARN_FIELD(TarnActionDescription, dead_zone, "How far a stick or trigger moves before it counts.", .max = 0.95),
    TARN_FIELD_AS(TarnActionDescription, bindings, TARN_FIELD_STRUCT, "Their values add up.", .list = true,
                  .structure = &tarn_binding_type),
    {0},
};

static const TarnActionDescription action_defaults = {.dead_zone = TARN_DEFAULT_DEAD_ZONE};

const TarnStruct tarn_action_description_type = {
    .name = "action",
    .help = "A button or an axis that the game asks for by name.",
    .size = sizeof(TarnActionDescription),
    .defaults = &action_defaults,
    .fields = action_fields,
};

static const TarnField map_fields[] = {
    TARN_FIELD_AS(TarnInputMap, actions, TARN_FIELD_STRUCT, "The buttons and axes that the game asks for by name.",
                  .list = true, .structure = &tarn_action_description_type),
    {0},
};

const TarnStruct tarn_input_map_type = {
    .name = "input",
    .help = "The input map.",
    .size = sizeof(TarnInputMap),
    .fields = map_fields,
};

static TarnBinding move_x[] = {
    {{"key:d"}, 1},
    {{"key:a"}, -1},
    {{"key:right"}, 1},
    {{"key:left"}, -1},
    {{"gamepad:left_x"}, 1},
    {{"gamepad:dpad_right"}, 1},
    {{"gamepad:dpad_left"}, -1},
};
static TarnBinding move_y[] = {
    {{"key:w"}, 1},
    {{"key:s"}, -1},
    {{"key:up"}, 1},
    {{"key:down"}, -1},
    {{"gamepad:left_y"}, 1},
    {{"gamepad:dpad_up"}, 1},
    {{"gamepad:dpad_down"}, -1},
};
static TarnBinding jump[] = {{{"key:space"}, 1}, {{"gamepad:south"}, 1}};

static TarnActionDescription starter_actions[] = {
    {{"move_x"}, TARN_DEFAULT_DEAD_ZONE, {.items = move_x, .count = TARN_COUNT(move_x)}},
    {{"move_y"}, TARN_DEFAULT_DEAD_ZONE, {.items = move_y, .count = TARN_COUNT(move_y)}},
    {{"jump"}, TARN_DEFAULT_DEAD_ZONE, {.items = jump, .count = TARN_COUNT(jump)}},
};

const TarnInputMap tarn_starter_input_map = {{.items = starter_actions, .count = TARN_COUNT(starter_actions)}};

static bool check_action(const TarnActionDescription *action, TarnMap *names, TarnError *error) {
    const char *name = tarn_string_get(action->name);
    if (strchr(name, ':')) {
        return tarn_fail(error, "an action's name cannot hold a colon, which marks a control");
    }
    if (name[0] && !tarn_map_put(names, tarn_hash_text(name), 0)) {
        return tarn_fail(error, "two actions have this name");
    }
    if (action->bindings.count > TARN_MAX_BINDINGS) {
        return tarn_fail(error, "an action can have at most %d bindings", TARN_MAX_BINDINGS);
    }
    for (uint32_t i = 0; i < action->bindings.count; i++) {
        const char *control = tarn_string_get(action->bindings.items[i].control);
        if (control[0] && !tarn_control_find(control, error)) {
            return false;
        }
    }
    return true;
}

bool tarn_input_map_check(const TarnInputMap *map, TarnError *error) {
    if (map->actions.count > TARN_MAX_ACTIONS) {
        return tarn_fail(error, "the input map can have at most %d actions", TARN_MAX_ACTIONS);
    }
    TarnMap names = {0};
    bool sound = true;
    for (uint32_t i = 0; sound && i < map->actions.count; i++) {
        const TarnActionDescription *action = &map->actions.items[i];
        sound = check_action(action, &names, error) ||
                tarn_fail_within(error, "the input map's action \"%.80s\"", tarn_string_get(action->name));
    }
    tarn_map_free(&names);
    return sound;
}
