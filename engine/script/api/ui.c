#include "core/log.h"
#include "core/text.h"
#include "ecs/value.h"
#include "game_ui/calls.h"
#include "render/placed.h"
#include "script/binding.h"
#include "script/gui_calls.h"

#include <tarn/game_ui.h>
#include <tarn/hierarchy.h>
#include <tarn/system.h>

typedef struct UiEvent {
    TarnGuiEventKind kind;
    TarnEntityRef entity;
    TarnString name;
    float value;
    bool on;
    TarnString text;
    TarnAssetRef asset;
} UiEvent;

static const TarnField event_fields[] = {
    TARN_ENUM_FIELD(UiEvent, kind, tarn_gui_event_names, "What happened."),
    TARN_FIELD(UiEvent, entity, "The control, or for cancel in a menu its canvas."),
    TARN_FIELD(UiEvent, name, "That entity's name."),
    TARN_FIELD(UiEvent, value, "A slider's new value."),
    TARN_FIELD(UiEvent, on, "A toggle's new value."),
    TARN_FIELD(UiEvent, text, "A text input's text."),
    TARN_FIELD(UiEvent, asset, "For a function that GuiCalls names: that call's asset."),
    {0},
};

static const TarnStruct ui_event_type = {
    .name = "UiEvent", .help = "What the player did in the UI.", .size = sizeof(UiEvent), .fields = event_fields};

TARN_SCRIPT_STRUCT(ui_event_type);
TARN_SCRIPT_CALLBACK(on_ui_event, "on_ui_event(event: UiEvent)",
                     "The player used a control at or below this entity. It is called in a paused game too.");

static void make_call(TarnWorld *world, const TarnGuiEvent *happened, const TarnGuiCall *call, UiEvent event) {
    const char *name = tarn_string_get(call->function);
    TarnEntity receiver = tarn_gui_call_receiver(world, happened->entity, call);
    TarnError error;
    event.asset = call->asset;
    if (!tarn_gui_call_check(world, happened->entity, call, &error)) {
        tarn_log(TARN_LOG_WARNING, "\"%s\": %s", tarn_string_get(event.name), error.message);
    } else if (tarn_entity_is_null(receiver)) {
        tarn_gui_function_find(name)->run(world, happened, call);
    } else {
        tarn_script_notify(world, receiver, name, &TARN_STRUCT_VALUE(&ui_event_type, &event), 1);
    }
}

// A handler may rename, change or destroy the control, so the later ones get copies.
static void deliver(TarnWorld *world, TarnGuiEvent happened) {
    const TarnGuiTextInput *input = tarn_get(world, happened.entity, TarnGuiTextInput);
    char *name = tarn_text_copy(tarn_entity_name(world, happened.entity));
    char *text = tarn_text_copy(input ? tarn_string_get(input->text) : "");
    UiEvent event = {
        .kind = happened.kind,
        .entity = {tarn_entity_id(world, happened.entity)},
        .name = {name},
        .value = happened.value,
        .on = happened.value != 0 && tarn_has(world, happened.entity, TarnGuiToggle),
        .text = {text},
    };
    TARN_ARRAY(TarnEntity) listeners = {0};
    for (TarnEntity entity = happened.entity; tarn_entity_is_alive(world, entity);
         entity = tarn_entity_parent(world, entity)) {
        tarn_array_push(&listeners, entity);
    }
    const TarnGuiCalls *wired = tarn_enabled(world, happened.entity, TarnGuiCalls);
    TarnGuiCalls calls;
    tarn_struct_clone(&TARN_ID(TarnGuiCalls)->type, &calls, wired ? wired : &(TarnGuiCalls){0});
    // Scripts listen first, since a call may hide the screen that they are on.
    for (uint32_t i = 0; i < listeners.count; i++) {
        if (tarn_entity_is_alive(world, listeners.items[i])) {
            tarn_script_notify(world, listeners.items[i], "on_ui_event", &TARN_STRUCT_VALUE(&ui_event_type, &event), 1);
        }
    }
    for (uint32_t i = 0; i < calls.calls.count; i++) {
        if (calls.calls.items[i].on == happened.kind) {
            make_call(world, &happened, &calls.calls.items[i], event);
        }
    }
    tarn_struct_release(&TARN_ID(TarnGuiCalls)->type, &calls);
    tarn_array_free(&listeners);
    tarn_free(name);
    tarn_free(text);
}

static void deliver_events(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    const TarnGuiEvent *events;
    uint32_t count = tarn_gui_events(world, &events);
    for (uint32_t i = 0; i < count; i++) {
        deliver(world, events[i]);
    }
}

// After the updates, by when every script has started.
TARN_SYSTEM(scripts_ui_events, .phase = TARN_PHASE_UPDATE, .after = {"scripts_update"}, .play_only = true,
            .run = deliver_events);

TARN_SCRIPT_FUNCTION(ui_focus, "tarn.ui.focus(): Entity?", "The control that keyboard and gamepads act on.") {
    tarn_script_return(call, TARN_ENTITY_VALUE(tarn_gui_focus(call->world)));
}

TARN_SCRIPT_FUNCTION(ui_set_focus, "tarn.ui.set_focus(control: Entity)",
                     "Gives a control that is shown the focus. A text input starts to take typing.") {
    tarn_script_check(call, tarn_gui_set_focus(call->world, call->arguments[0].entity, &call->error));
}

TARN_SCRIPT_FUNCTION(ui_has_pointer, "tarn.ui.has_pointer(): boolean", "Whether a click would go to the UI now.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_gui_has_pointer(call->world)));
}

TARN_SCRIPT_FUNCTION(ui_rect, "tarn.ui.rect(element: Entity): Vec2?, Vec2?",
                     "Its top left corner and its size in pixels, if it is shown.") {
    TarnRect rect;
    if (tarn_gui_rect(call->world, call->arguments[0].entity, &rect)) {
        tarn_script_return(call, TARN_VEC2_VALUE(((TarnVec2){rect.x, rect.y})));
        tarn_script_return(call, TARN_VEC2_VALUE(((TarnVec2){rect.width, rect.height})));
    } else {
        tarn_script_return(call, (TarnScriptValue){0});
    }
}

TARN_SCRIPT_FUNCTION(ui_place, "tarn.ui.place(element: Entity, point: Vec2): boolean",
                     "Sets its offset so that its middle is at a point in pixels. False if it is not shown.") {
    bool placed = tarn_gui_place(call->world, call->arguments[0].entity, call->arguments[1].vec2);
    tarn_script_return(call, TARN_BOOLEAN_VALUE(placed));
}
