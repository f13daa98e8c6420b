// Changing one state, transition or parameter of an animator controller.
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/controller_edit.h"
#include "project/assets/document_edit.h"

#define CONTROLLER_PARAMETER TARN_REQUIRED("asset", ASSET, "The controller.")
#define LAYER_PARAMETER                                                                                                \
    TARN_PARAMETER("layer", INTEGER, "Its position; by default the first.", .max = TARN_MAX_ANIMATOR_LAYERS)
#define DELETE_PARAMETER(help) TARN_PARAMETER("delete", BOOL, help)

static bool edit(TarnCall *call, bool (*change)(TarnCall *call, TarnController *controller)) {
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    TarnController *controller = tarn_document_edit_begin(call->editor, asset, &tarn_animator_type, call->error);
    return controller && tarn_document_edit_end(call->editor, asset, &tarn_animator_type, controller,
                                                change(call, controller) || tarn_call_reject(call, NULL), call->error);
}

static TarnAnimatorLayer *layer_of(TarnCall *call, TarnController *controller) {
    uint32_t index = (uint32_t)tarn_call_integer(call, "layer", 0);
    if (index >= controller->layers.count) {
        tarn_fail(call->error, "layer: there is no layer %u; the controller has %u", index, controller->layers.count);
        return NULL;
    }
    return &controller->layers.items[index];
}

static bool read_fields(TarnCall *call, const TarnStruct *type, void *value) {
    const TarnJson *fields = tarn_call_json(call, "fields");
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
    return !fields || tarn_struct_read(&reader, type, value, fields, call->error);
}

// What "name" is to be called from now on; NULL if that is empty.
static const char *new_name(TarnCall *call) {
    const char *name =
        tarn_json_string(tarn_json_member(tarn_call_json(call, "fields"), "name"), tarn_call_string(call, "name", ""));
    return name[0] || tarn_fail(call->error, "a name cannot be empty") ? name : NULL;
}

static bool change_state(TarnCall *call, TarnController *controller) {
    TarnAnimatorLayer *layer = layer_of(call, controller);
    if (!layer || !new_name(call)) {
        return false;
    }
    const char *name = tarn_call_string(call, "name", "");
    uint32_t index = tarn_layer_state(layer, name, call->error);
    if (tarn_call_bool(call, "delete", false)) {
        if (index != UINT32_MAX) {
            tarn_layer_delete_state(layer, index);
        }
        return index != UINT32_MAX;
    }
    if (index == UINT32_MAX) {
        index = layer->states.count;
        tarn_layer_add_state(layer, name);
    }
    tarn_layer_rename_state(layer, index, new_name(call));
    if (tarn_call_bool(call, "start", false)) {
        tarn_string_set(&layer->start, new_name(call));
    }
    return read_fields(call, &tarn_animator_state_struct, &layer->states.items[index]);
}

static bool set_state(TarnCall *call) {
    return edit(call, change_state);
}

TARN_COMMAND(set_state, .name = "animator.set_state", .title = "Change State", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds, changes or deletes one state of a controller. Its transitions follow a new name.",
             .parameters = {CONTROLLER_PARAMETER, LAYER_PARAMETER,
                            TARN_REQUIRED("name", STRING, "The state, which is added if need be."),
                            TARN_PARAMETER("fields", OBJECT, "Any of its fields, such as clip, blend, or name."),
                            TARN_PARAMETER("start", BOOL, "Makes it the state that the layer starts in."),
                            DELETE_PARAMETER("Deletes it, with its transitions.")});

static bool change_transition(TarnCall *call, TarnController *controller) {
    TarnAnimatorLayer *layer = layer_of(call, controller);
    const char *from = tarn_call_string(call, "from", "");
    const char *to = tarn_call_string(call, "to", "");
    if (!layer || tarn_layer_state(layer, to, call->error) == UINT32_MAX ||
        (from[0] && tarn_layer_state(layer, from, call->error) == UINT32_MAX)) {
        return false;
    }
    int64_t skipped = tarn_call_integer(call, "which", 0);
    uint32_t index = 0;
    for (; index < layer->transitions.count; index++) {
        const TarnTransition *transition = &layer->transitions.items[index];
        if (tarn_text_equal(tarn_string_get(transition->from), from) &&
            tarn_text_equal(tarn_string_get(transition->to), to) && skipped-- == 0) {
            break;
        }
    }
    if (tarn_call_bool(call, "delete", false)) {
        if (index == layer->transitions.count) {
            return tarn_fail(call->error, "there is no such transition to \"%s\"", to);
        }
        tarn_layer_delete_transition(layer, index);
        return true;
    }
    if (index == layer->transitions.count) {
        tarn_layer_add_transition(layer, from, to);
    }
    return read_fields(call, tarn_items_of(tarn_layer_struct(), "transitions"), &layer->transitions.items[index]);
}

static bool set_transition(TarnCall *call) {
    return edit(call, change_transition);
}

TARN_COMMAND(set_transition, .name = "animator.set_transition", .title = "Change Transition",
             .flags = TARN_COMMAND_UNDOABLE, .help = "Adds, changes or deletes one transition of a controller.",
             .parameters = {CONTROLLER_PARAMETER, LAYER_PARAMETER,
                            TARN_PARAMETER("from", STRING, "A state; by default any."),
                            TARN_REQUIRED("to", STRING, "A state."),
                            TARN_PARAMETER("which", INTEGER,
                                           "Of several between these states, from 0. Past the last, one is added.",
                                           .max = TARN_MAX_TRANSITIONS),
                            TARN_PARAMETER("fields", OBJECT, "Any of conditions, exit_time and fade."),
                            DELETE_PARAMETER("Deletes it.")});

static bool change_parameter(TarnCall *call, TarnController *controller) {
    if (!new_name(call)) {
        return false;
    }
    const char *name = tarn_call_string(call, "name", "");
    uint32_t index = tarn_controller_parameter(controller, name, call->error);
    if (tarn_call_bool(call, "delete", false)) {
        if (index != UINT32_MAX) {
            tarn_controller_delete_parameter(controller, index);
        }
        return index != UINT32_MAX;
    }
    if (index == UINT32_MAX) {
        index = controller->parameters.count;
        tarn_controller_add_parameter(controller, name);
    }
    tarn_controller_rename_parameter(controller, index, new_name(call));
    return read_fields(call, tarn_items_of(tarn_animator_type.document->type, "parameters"),
                       &controller->parameters.items[index]);
}

static bool set_parameter(TarnCall *call) {
    return edit(call, change_parameter);
}

TARN_COMMAND(set_parameter, .name = "animator.set_parameter", .title = "Change Parameter",
             .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds, changes or deletes one parameter of a controller. Conditions and blends follow a new name.",
             .parameters = {CONTROLLER_PARAMETER,
                            TARN_REQUIRED("name", STRING, "The parameter, which is added if need be."),
                            TARN_PARAMETER("fields", OBJECT, "Any of type, value and name."),
                            DELETE_PARAMETER("Deletes it, with its conditions, and transitions that have no other.")});
