#include "project/assets/controller_edit.h"

#include "ecs/value.h"

#define COLUMN_WIDTH 220
#define ROW_HEIGHT 80

#define REMOVE_ITEM(type, owner, list, index)                                                                          \
    tarn_list_remove(tarn_struct_field(type, #list), (TarnAnyList *)&(owner)->list, index)

const TarnStruct *tarn_items_of(const TarnStruct *type, const char *list) {
    return tarn_struct_field(type, list)->structure;
}

const TarnStruct *tarn_layer_struct(void) {
    return tarn_items_of(tarn_animator_type.document->type, "layers");
}

static bool is_named(TarnString name, TarnString wanted) {
    return tarn_text_equal(tarn_string_get(name), tarn_string_get(wanted));
}

static void replace(TarnString *name, TarnString old, const char *text) {
    if (tarn_string_get(old)[0] && is_named(*name, old)) {
        tarn_string_set(name, text);
    }
}

static TarnId cell_key(float column, float row) {
    return (TarnId){(uint64_t)(int64_t)tarn_clamp(column, -1e9f, 1e9f) * 2 + 1,
                    (uint64_t)(int64_t)tarn_clamp(row, -1e9f, 1e9f)};
}

void tarn_layer_place_states(TarnAnimatorLayer *layer) {
    TarnMap taken = {0};
    for (uint32_t i = 0; i < layer->states.count; i++) {
        TarnVec2 at = layer->states.items[i].graph_position;
        tarn_map_put(&taken, cell_key(roundf(at.x / COLUMN_WIDTH), roundf(at.y / ROW_HEIGHT)), 0);
    }
    uint32_t rows = layer->states.count <= 12 ? 4 : (uint32_t)sqrtf(2.0f * (float)layer->states.count);
    for (uint32_t i = 0, cell = rows; i < layer->states.count; i++) {
        TarnVec2 *at = &layer->states.items[i].graph_position;
        for (; at->x == 0 && at->y == 0; cell++) {
            uint32_t column = cell / rows;
            if (!tarn_map_find(&taken, cell_key((float)column, (float)(cell % rows)))) {
                *at = (TarnVec2){(float)(column * COLUMN_WIDTH), (float)(cell % rows * ROW_HEIGHT)};
            }
        }
    }
    tarn_map_free(&taken);
}

TarnAnimatorState *tarn_layer_add_state(TarnAnimatorLayer *layer, const char *name) {
    TarnAnimatorState state;
    tarn_struct_init(&tarn_animator_state_struct, &state);
    tarn_string_set(&state.name, name);
    for (uint32_t number = 2; tarn_layer_state(layer, tarn_string_get(state.name), NULL) != UINT32_MAX; number++) {
        char *numbered = tarn_text_format("%s %u", name, number);
        tarn_string_set(&state.name, numbered);
        tarn_free(numbered);
    }
    tarn_array_push(&layer->states, state);
    tarn_layer_place_states(layer);
    return &layer->states.items[layer->states.count - 1];
}

void tarn_layer_rename_state(TarnAnimatorLayer *layer, uint32_t state, const char *name) {
    TarnString *own = &layer->states.items[state].name;
    replace(&layer->start, *own, name);
    for (uint32_t i = 0; i < layer->transitions.count; i++) {
        replace(&layer->transitions.items[i].from, *own, name);
        replace(&layer->transitions.items[i].to, *own, name);
    }
    tarn_string_set(own, name);
}

void tarn_layer_delete_state(TarnAnimatorLayer *layer, uint32_t state) {
    TarnString name = layer->states.items[state].name;
    replace(&layer->start, name, NULL);
    for (uint32_t i = tarn_string_get(name)[0] ? layer->transitions.count : 0; i-- > 0;) {
        if (is_named(layer->transitions.items[i].from, name) || is_named(layer->transitions.items[i].to, name)) {
            tarn_layer_delete_transition(layer, i);
        }
    }
    REMOVE_ITEM(tarn_layer_struct(), layer, states, state);
}

TarnTransition *tarn_layer_add_transition(TarnAnimatorLayer *layer, const char *from, const char *to) {
    TarnTransition transition;
    tarn_struct_init(tarn_items_of(tarn_layer_struct(), "transitions"), &transition);
    tarn_string_set(&transition.from, from);
    tarn_string_set(&transition.to, to);
    tarn_array_push(&layer->transitions, transition);
    return &layer->transitions.items[layer->transitions.count - 1];
}

void tarn_layer_delete_transition(TarnAnimatorLayer *layer, uint32_t transition) {
    REMOVE_ITEM(tarn_layer_struct(), layer, transitions, transition);
}

TarnAnimatorParameter *tarn_controller_add_parameter(TarnController *controller, const char *name) {
    TarnAnimatorParameter parameter = {0};
    tarn_string_set(&parameter.name, name);
    for (uint32_t number = 2;
         tarn_controller_parameter(controller, tarn_string_get(parameter.name), NULL) != UINT32_MAX; number++) {
        char *numbered = tarn_text_format("%s_%u", name, number);
        tarn_string_set(&parameter.name, numbered);
        tarn_free(numbered);
    }
    tarn_array_push(&controller->parameters, parameter);
    return &controller->parameters.items[controller->parameters.count - 1];
}

// With no name, conditions on the parameter go.
static void rename_in_transitions(TarnAnimatorLayer *layer, TarnString old, const char *name) {
    for (uint32_t i = layer->transitions.count; i-- > 0;) {
        TarnTransition *transition = &layer->transitions.items[i];
        uint32_t count = transition->conditions.count;
        for (uint32_t j = count; j-- > 0;) {
            if (name) {
                replace(&transition->conditions.items[j].parameter, old, name);
            } else if (is_named(transition->conditions.items[j].parameter, old)) {
                REMOVE_ITEM(tarn_items_of(tarn_layer_struct(), "transitions"), transition, conditions, j);
            }
        }
        if (count > 0 && transition->conditions.count == 0) {
            tarn_layer_delete_transition(layer, i);
        }
    }
}

void tarn_controller_rename_parameter(TarnController *controller, uint32_t parameter, const char *name) {
    TarnString *own = &controller->parameters.items[parameter].name;
    for (uint32_t i = 0; i < controller->layers.count; i++) {
        TarnAnimatorLayer *layer = &controller->layers.items[i];
        replace(&layer->weight_parameter, *own, name);
        for (uint32_t j = 0; j < layer->states.count; j++) {
            replace(&layer->states.items[j].x_parameter, *own, name);
            replace(&layer->states.items[j].y_parameter, *own, name);
            replace(&layer->states.items[j].speed_parameter, *own, name);
        }
        rename_in_transitions(layer, *own, name);
    }
    tarn_string_set(own, name);
}

void tarn_controller_delete_parameter(TarnController *controller, uint32_t parameter) {
    tarn_controller_rename_parameter(controller, parameter, NULL);
    REMOVE_ITEM(tarn_animator_type.document->type, controller, parameters, parameter);
}
