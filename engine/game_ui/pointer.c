// The mouse. A press belongs to what it lands on until it is released, wherever the pointer goes.
#include "game_ui/local.h"

#define WHEEL_UNITS 60.0f

static void drag(GuiTurn *turn, const TarnGuiNode *node, TarnVec2 point) {
    if (node->control == TARN_GUI_SLIDER) {
        TarnRect track = tarn_gui_slider_track(node);
        float share = tarn_clamp((point.x - track.x) / tarn_max(track.width, 1), 0, 1);
        tarn_gui_slide(turn, node,
                       share < 1 ? tarn_lerp(node->slider->min, node->slider->max, share) : node->slider->max);
    } else if (node->control == TARN_GUI_TEXT_INPUT) {
        tarn_gui_point_caret(turn, node, point, true);
    } else if (node->control == TARN_GUI_SCROLL_VIEW && turn->state->pressed_bar != 0) {
        int axis = turn->state->pressed_bar == 1 ? 0 : 1;
        TarnRect thumb = tarn_gui_thumb(node, axis);
        float length = axis == 0 ? thumb.width : thumb.height;
        float start = tarn_gui_axis(point, axis) - turn->state->grab * length - node->start[axis];
        tarn_gui_scroll_to(turn, node, axis,
                           start / tarn_max(node->length[axis] - length, 1) * node->scroll_range[axis]);
    }
}

static void grab_bar(TarnGuiState *state, const TarnGuiNode *node, TarnVec2 point) {
    for (int axis = 0; axis < 2; axis++) {
        if (tarn_rect_contains(tarn_gui_bar(node, axis), point)) {
            TarnRect thumb = tarn_gui_thumb(node, axis);
            float share = axis == 0 ? (point.x - thumb.x) / thumb.width : (point.y - thumb.y) / thumb.height;
            state->pressed_bar = (uint32_t)axis + 1;
            state->grab = tarn_rect_contains(thumb, point) ? share : 0.5f;
        }
    }
}

static void press(GuiTurn *turn, const TarnGuiNode *node, TarnVec2 point) {
    TarnGuiState *state = turn->state;
    state->pointer_leads = true;
    state->pressed = (TarnEntityRef){0};
    state->pressed_bar = 0;
    if (!node || !node->interactive || node->control == TARN_GUI_NO_CONTROL) {
        const TarnGuiNode *focus = tarn_gui_menu_focus(turn->tree, tarn_gui_menu(turn->tree));
        if (focus != tarn_gui_node_of(turn, state->typing)) {
            tarn_gui_start_typing(turn, NULL);
        }
        return;
    }
    state->pressed.id = node->id;
    if (tarn_gui_is_focusable(node) && tarn_gui_move_focus(turn, node)) {
        tarn_gui_send(turn, TARN_GUI_FOCUS, node, 0);
    }
    if (node->control == TARN_GUI_SCROLL_VIEW) {
        grab_bar(state, node, point);
    } else if (node->control == TARN_GUI_TEXT_INPUT) {
        tarn_gui_point_caret(turn, node, point, false);
    }
    drag(turn, node, point);
}

// The innermost view that can still move that way does.
static void turn_wheel(GuiTurn *turn, const TarnGuiNode *node, TarnVec2 notches) {
    for (; node; node = tarn_gui_parent(turn->tree, node)) {
        if (node->control != TARN_GUI_SCROLL_VIEW || !node->interactive) {
            continue;
        }
        float step = WHEEL_UNITS * node->scale;
        float sideways = notches.x - (node->scroll->vertical ? 0 : notches.y);
        bool moved = tarn_gui_scroll_to(turn, node, 0, tarn_gui_scrolled(node, 0) + sideways * step);
        if (tarn_gui_scroll_to(turn, node, 1, tarn_gui_scrolled(node, 1) - notches.y * step) || moved) {
            return;
        }
    }
}

bool tarn_gui_take_pointer(GuiTurn *turn, const TarnReceivedEvent *received) {
    const TarnInputEvent *event = &received->event;
    const TarnGuiNode *pressed = tarn_gui_node_of(turn, turn->state->pressed);
    if (event->kind == TARN_INPUT_MOVEMENT) {
        return pressed != NULL;
    }
    if (event->kind == TARN_INPUT_POINTER) {
        turn->state->pointer_seen = true;
        if (pressed) {
            drag(turn, pressed, received->pointer);
        }
        return false;
    }
    const TarnGuiNode *hit = tarn_gui_hit(turn->tree, received->pointer);
    if (event->kind == TARN_INPUT_WHEEL) {
        turn_wheel(turn, hit, (TarnVec2){event->x, event->y});
    } else if (event->code == TARN_CONTROL_MOUSE_LEFT && event->x != 0) {
        press(turn, hit, received->pointer);
    } else if (event->code == TARN_CONTROL_MOUSE_LEFT) {
        turn->state->pressed = (TarnEntityRef){0};
        if (pressed && pressed == hit && pressed->control != TARN_GUI_TEXT_INPUT) {
            tarn_gui_activate(turn, pressed);
        }
    }
    return hit != NULL;
}
