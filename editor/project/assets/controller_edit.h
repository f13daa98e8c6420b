// Changes to a controller that keep its names consistent, for its commands and its editor.
#pragma once

#include "animation/controller.h"

// It takes the name, numbered if that is in use, and a free place in the diagram.
TarnAnimatorState *tarn_layer_add_state(TarnAnimatorLayer *layer, const char *name);
void tarn_layer_rename_state(TarnAnimatorLayer *layer, uint32_t state, const char *name);
// With its transitions.
void tarn_layer_delete_state(TarnAnimatorLayer *layer, uint32_t state);
// `from` is empty for any state.
TarnTransition *tarn_layer_add_transition(TarnAnimatorLayer *layer, const char *from, const char *to);
void tarn_layer_delete_transition(TarnAnimatorLayer *layer, uint32_t transition);
// Gives places to the states that have none, which is at 0, 0.
void tarn_layer_place_states(TarnAnimatorLayer *layer);

TarnAnimatorParameter *tarn_controller_add_parameter(TarnController *controller, const char *name);
void tarn_controller_rename_parameter(TarnController *controller, uint32_t parameter, const char *name);
// With the conditions on it. A transition that has no other goes too, since it would be taken at once.
void tarn_controller_delete_parameter(TarnController *controller, uint32_t parameter);

// The struct of the items of a list, as in tarn_items_of(controller_struct, "layers").
const TarnStruct *tarn_items_of(const TarnStruct *type, const char *list);
const TarnStruct *tarn_layer_struct(void);
