// A world's actions, and binding them anew.
#include "ecs/value.h"
#include "input/state.h"

#include <string.h>

void tarn_input_free_actions(Input *input) {
    for (uint32_t i = 0; i < input->actions.count; i++) {
        tarn_struct_release(&tarn_action_description_type, &input->actions.items[i].original);
        tarn_struct_release(&tarn_action_description_type, &input->actions.items[i].bound);
    }
    tarn_array_free(&input->actions);
    tarn_map_free(&input->positions);
}

void tarn_action_resolve(Action *action) {
    for (uint32_t i = 0; i < action->bound.bindings.count; i++) {
        action->controls[i] = tarn_control_find(tarn_string_get(action->bound.bindings.items[i].control), NULL);
    }
}

void tarn_input_use_map(TarnWorld *world, const TarnInputMap *map) {
    TarnError error;
    if (!tarn_input_map_check(map, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s", error.message);
    }
    Input *input = input_of(world);
    tarn_input_free_actions(input);
    for (uint32_t i = 0; i < map->actions.count && i < TARN_MAX_ACTIONS; i++) {
        TarnActionDescription description = map->actions.items[i];
        const char *name = tarn_string_get(description.name);
        if (!name[0] || strchr(name, ':') || tarn_map_find(&input->positions, tarn_hash_text(name))) {
            continue;
        }
        if (description.bindings.count > TARN_MAX_BINDINGS) {
            description.bindings.count = TARN_MAX_BINDINGS;
        }
        Action action = {0};
        tarn_struct_clone(&tarn_action_description_type, &action.original, &description);
        tarn_struct_clone(&tarn_action_description_type, &action.bound, &description);
        tarn_action_resolve(&action);
        tarn_map_put(&input->positions, tarn_hash_text(name), input->actions.count);
        tarn_array_push(&input->actions, action);
    }
}

Action *tarn_input_find_action(Input *input, const char *name, TarnError *error) {
    const uint64_t *position = tarn_map_find(&input->positions, tarn_hash_text(name));
    if (position) {
        return &input->actions.items[*position];
    }
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; error && i < input->actions.count; i++) {
        tarn_suggestion_offer(&suggestion, input->actions.items[i].bound.name.text);
    }
    tarn_fail(error, "the input map in the project's settings has no action \"%.80s\"%s", name, suggestion.hint);
    return NULL;
}

const char *tarn_input_action_name(TarnWorld *world, uint32_t position) {
    const Input *input = input_of(world);
    return position < input->actions.count ? input->actions.items[position].bound.name.text : NULL;
}

uint32_t tarn_input_bindings(TarnWorld *world, const char *action, const TarnBinding **bindings) {
    const Action *found = tarn_input_find_action(input_of(world), action, NULL);
    *bindings = found ? found->bound.bindings.items : NULL;
    return found ? found->bound.bindings.count : 0;
}

// The description may point into the action's own bindings.
static void replace_bindings(Input *input, Action *action, const TarnActionDescription *description) {
    TarnActionDescription former = action->bound;
    tarn_struct_clone(&tarn_action_description_type, &action->bound, description);
    tarn_struct_release(&tarn_action_description_type, &former);
    tarn_action_resolve(action);
    input->bindings_revision++;
}

bool tarn_input_bind(TarnWorld *world, const char *action, const TarnBinding *bindings, uint32_t count,
                     TarnError *error) {
    Input *input = input_of(world);
    Action *found = tarn_input_find_action(input, action, error);
    if (!found) {
        return false;
    }
    if (count > TARN_MAX_BINDINGS) {
        return tarn_fail(error, "an action can have at most %d bindings", TARN_MAX_BINDINGS);
    }
    TarnBinding checked[TARN_MAX_BINDINGS];
    for (uint32_t i = 0; i < count; i++) {
        checked[i].control.text = tarn_control_name(tarn_control_find(tarn_string_get(bindings[i].control), error));
        checked[i].scale = bindings[i].scale;
        if (!checked[i].control.text) {
            return false;
        }
        if (!isfinite(checked[i].scale)) {
            return tarn_fail(error, "the scale of \"%s\" is not a number", checked[i].control.text);
        }
    }
    TarnActionDescription description = found->original;
    description.bindings.items = checked;
    description.bindings.count = count;
    replace_bindings(input, found, &description);
    return true;
}

void tarn_input_reset_bindings(TarnWorld *world, const char *action) {
    Input *input = input_of(world);
    for (uint32_t i = 0; i < input->actions.count; i++) {
        Action *each = &input->actions.items[i];
        if (!action || tarn_text_equal(action, each->original.name.text)) {
            replace_bindings(input, each, &each->original);
        }
    }
}

void tarn_input_changed_bindings(TarnWorld *world, TarnInputMap *map) {
    const Input *input = input_of(world);
    for (uint32_t i = 0; i < input->actions.count; i++) {
        const Action *action = &input->actions.items[i];
        if (!tarn_struct_equal(&tarn_action_description_type, &action->bound, &action->original)) {
            TarnActionDescription copy;
            tarn_struct_clone(&tarn_action_description_type, &copy, &action->bound);
            tarn_array_push(&map->actions, copy);
        }
    }
}

uint64_t tarn_input_bindings_revision(TarnWorld *world) {
    return input_of(world)->bindings_revision;
}
