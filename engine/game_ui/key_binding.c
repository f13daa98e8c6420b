// Buttons that show an action's control, and bind it to what the player presses next.
#include "core/log.h"
#include "core/text.h"
#include "game_ui/calls.h"
#include "game_ui/local.h"
#include "input/map.h"

#include <SDL3/SDL_scancode.h>
#include <SDL3/SDL_stdinc.h>

// A gamepad has no button to spare for giving up.
#define WAIT_SECONDS 5.0f
#define PRESSED 0.6f

TarnGuiCaption tarn_gui_control_caption(const char *control) {
    TarnGuiCaption caption;
    const char *part = strchr(control, ':');
    bool is_mouse = tarn_text_starts_with(control, "mouse:");
    SDL_snprintf(caption.text, sizeof caption.text, "%s%s", is_mouse ? "mouse " : "", part ? part + 1 : control);
    for (char *letter = caption.text; *letter; letter++) {
        bool starts_word = letter == caption.text || letter[-1] == ' ';
        *letter = (char)(*letter == '_' ? ' ' : starts_word ? SDL_toupper(*letter) : *letter);
    }
    return caption;
}

static bool is_whole_axis(uint32_t control) {
    if (control < TARN_CONTROL_FIRST_PAD) {
        return control >= TARN_CONTROL_MOUSE_X && control < TARN_CONTROL_WHEEL_UP;
    }
    return tarn_control_part(control) >= TARN_PAD_LEFT_X && tarn_control_part(control) <= TARN_PAD_RIGHT_Y;
}

// The binding that the button stands for, or NULL. A stick that drives a whole axis stays beside those of its halves.
static const TarnBinding *binding_of(TarnWorld *world, const TarnGuiKeyBinding *button) {
    const TarnBinding *bindings;
    uint32_t count = tarn_input_bindings(world, tarn_string_get(button->action), &bindings);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t control = tarn_control_find(tarn_string_get(bindings[i].control), NULL);
        if ((control >= TARN_CONTROL_FIRST_PAD) == button->gamepad && (bindings[i].scale < 0) == button->negative &&
            !is_whole_axis(control)) {
            return &bindings[i];
        }
    }
    return NULL;
}

static uint32_t control_of(TarnWorld *world, const TarnGuiKeyBinding *button) {
    const TarnBinding *binding = binding_of(world, button);
    return binding ? tarn_control_find(tarn_string_get(binding->control), NULL) : 0;
}

// A control of 0 leaves the button with none. The action's other bindings stay, unless they are of that control.
static void bind(TarnWorld *world, const TarnGuiKeyBinding *button, uint32_t control) {
    const char *action = tarn_string_get(button->action);
    const TarnBinding *replaced = binding_of(world, button);
    const TarnBinding *former;
    uint32_t former_count = tarn_input_bindings(world, action, &former);
    TarnBinding bindings[TARN_MAX_BINDINGS + 1];
    uint32_t count = 0;
    if (control) {
        float scale = button->negative ? -1 : 1;
        bindings[count++] = (TarnBinding){{tarn_control_name(control)}, replaced ? replaced->scale : scale};
    }
    for (uint32_t i = 0; i < former_count; i++) {
        if (&former[i] != replaced && tarn_control_find(tarn_string_get(former[i].control), NULL) != control) {
            bindings[count++] = former[i];
        }
    }
    TarnError error;
    if (!tarn_input_bind(world, action, bindings, count, &error)) {
        tarn_log(TARN_LOG_WARNING, "GuiKeyBinding: %s", error.message);
    }
}

// Another button of the screen that had the control gets this one's, so that no key does two things.
static void bind_and_swap(GuiTurn *turn, const TarnGuiNode *node, const TarnGuiKeyBinding *button, uint32_t control) {
    uint32_t former = control_of(turn->world, button);
    for (uint32_t i = node->canvas; i < turn->tree->nodes.items[node->canvas].end; i++) {
        const TarnGuiKeyBinding *other =
            tarn_enabled(turn->world, turn->tree->nodes.items[i].entity, TarnGuiKeyBinding);
        if (other && other != button && control_of(turn->world, other) == control) {
            bind(turn->world, other, former);
        }
    }
    bind(turn->world, button, control);
}

// 0 for what is no press.
static uint32_t pressed_control(const TarnInputEvent *event) {
    if (event->kind == TARN_INPUT_WHEEL && event->y != 0) {
        return event->y > 0 ? TARN_CONTROL_WHEEL_UP : TARN_CONTROL_WHEEL_DOWN;
    }
    if (event->kind != TARN_INPUT_CONTROL || fabsf(event->x) < PRESSED) {
        return 0;
    }
    if (event->code < TARN_CONTROL_FIRST_PAD) {
        return event->code;
    }
    uint32_t part = tarn_control_part(event->code);
    uint32_t half = TARN_PAD_FIRST_HALF + 2 * (part - TARN_PAD_LEFT_X) + (event->x > 0);
    return tarn_pad_control(0, is_whole_axis(event->code) ? half : part);
}

void tarn_gui_await_key(GuiTurn *turn, const TarnGuiNode *node) {
    if (tarn_enabled(turn->world, node->entity, TarnGuiKeyBinding)) {
        turn->state->binding.id = node->id;
        turn->state->binding_left = WAIT_SECONDS;
        turn->state->held_control = 0;
    }
}

bool tarn_gui_take_key(GuiTurn *turn, const TarnReceivedEvent *received) {
    const TarnGuiNode *node = tarn_gui_node_of(turn, turn->state->binding);
    const TarnGuiKeyBinding *button = node ? tarn_enabled(turn->world, node->entity, TarnGuiKeyBinding) : NULL;
    uint32_t control = button ? pressed_control(&received->event) : 0;
    if (!control) {
        return button && received->event.kind == TARN_INPUT_REPEAT;
    }
    // Escape gives up, and so does a press on the other kind of device.
    turn->state->binding = (TarnEntityRef){0};
    if (control != SDL_SCANCODE_ESCAPE && (control >= TARN_CONTROL_FIRST_PAD) == button->gamepad &&
        tarn_control_name(control)) {
        bind_and_swap(turn, node, button, control);
        tarn_gui_send(turn, TARN_GUI_CHANGE, node, 0);
    }
    return true;
}

void tarn_gui_show_bindings(GuiTurn *turn, float seconds) {
    TarnGuiState *state = turn->state;
    state->binding_left = tarn_max(state->binding_left - seconds, 0);
    if (state->binding_left == 0 || !tarn_gui_node_of(turn, state->binding)) {
        state->binding = (TarnEntityRef){0};
    }
    for (uint32_t i = 0; i < turn->tree->nodes.count; i++) {
        const TarnGuiNode *node = &turn->tree->nodes.items[i];
        const TarnGuiKeyBinding *button =
            node->control == TARN_GUI_BUTTON ? tarn_enabled(turn->world, node->entity, TarnGuiKeyBinding) : NULL;
        if (!button) {
            continue;
        }
        const TarnBinding *binding = binding_of(turn->world, button);
        TarnGuiCaption caption = tarn_gui_control_caption(binding ? tarn_string_get(binding->control) : "—");
        const char *prompt = button->gamepad ? "Press a button" : "Press a key";
        const char *text = tarn_id_equal(state->binding.id, node->id) ? prompt : caption.text;
        if (!tarn_text_equal(text, tarn_string_get(node->button->text))) {
            tarn_string_set(&tarn_write(turn->world, node->entity, TarnGuiButton)->text, text);
        }
    }
}
