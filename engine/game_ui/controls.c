// What controls do, whichever device works them.
#include "game_ui/local.h"

void tarn_gui_send(GuiTurn *turn, TarnGuiEventKind kind, const TarnGuiNode *node, float value) {
    tarn_array_push(&turn->gui->events, (TarnGuiEvent){kind, node->entity, value});
}

const TarnGuiNode *tarn_gui_node_of(const GuiTurn *turn, TarnEntityRef reference) {
    const TarnGuiNode *node = tarn_gui_tree_find(turn->tree, tarn_entity_by_id(turn->world, reference.id));
    return node && node->interactive ? node : NULL;
}

void tarn_gui_activate(GuiTurn *turn, const TarnGuiNode *node) {
    if (node->control == TARN_GUI_BUTTON) {
        tarn_gui_send(turn, TARN_GUI_CLICK, node, 0);
        tarn_gui_await_key(turn, node);
    } else if (node->control == TARN_GUI_TEXT_INPUT) {
        tarn_gui_send(turn, TARN_GUI_SUBMIT, node, 0);
    } else if (node->control == TARN_GUI_TOGGLE) {
        TarnGuiToggle *toggle = tarn_write(turn->world, node->entity, TarnGuiToggle);
        toggle->on = !toggle->on;
        tarn_gui_send(turn, TARN_GUI_CHANGE, node, toggle->on ? 1 : 0);
    }
}

void tarn_gui_slide(GuiTurn *turn, const TarnGuiNode *node, float value) {
    const TarnGuiSlider *slider = node->slider;
    float low = tarn_min(slider->min, slider->max);
    float high = tarn_max(slider->min, slider->max);
    // The far end can be reached though it is no whole number of steps away.
    if (slider->step > 0 && value > low && value < high) {
        value = (float)(slider->min + round(((double)value - slider->min) / slider->step) * slider->step);
    }
    value = tarn_clamp(value, low, high);
    if (value != slider->value) {
        tarn_write(turn->world, node->entity, TarnGuiSlider)->value = value;
        tarn_gui_send(turn, TARN_GUI_CHANGE, node, value);
    }
}

bool tarn_gui_scroll_to(GuiTurn *turn, const TarnGuiNode *node, int axis, float scrolled) {
    scrolled = tarn_clamp(scrolled, 0, node->scroll_range[axis]);
    if (fabsf(scrolled - tarn_gui_scrolled(node, axis)) < 0.1f) {
        return false;
    }
    TarnVec2 *scroll = &tarn_write(turn->world, node->entity, TarnGuiScrollView)->scroll;
    *(axis == 0 ? &scroll->x : &scroll->y) = scrolled / node->scale;
    tarn_gui_lay_out(turn->tree);
    return true;
}

void tarn_gui_reveal(GuiTurn *turn, const TarnGuiNode *node) {
    float margin = tarn_gui_em(node);
    for (const TarnGuiNode *view = tarn_gui_parent(turn->tree, node); view; view = tarn_gui_parent(turn->tree, view)) {
        for (int axis = 0; axis < 2 && view->control == TARN_GUI_SCROLL_VIEW; axis++) {
            float to_start = node->start[axis] - margin - view->start[axis];
            float to_end = to_start + node->length[axis] + 2 * margin - view->length[axis];
            tarn_gui_scroll_to(turn, view, axis,
                               tarn_gui_scrolled(view, axis) + tarn_min(tarn_max(to_end, 0), to_start));
        }
    }
}

bool tarn_gui_move_focus(GuiTurn *turn, const TarnGuiNode *node) {
    const TarnGuiNode *canvas = &turn->tree->nodes.items[node->canvas];
    bool moves = tarn_gui_menu_focus(turn->tree, canvas) != node;
    tarn_write(turn->world, canvas->entity, TarnGuiCanvas)->focus.id = node->id;
    tarn_gui_start_typing(turn, node->control == TARN_GUI_TEXT_INPUT ? node : NULL);
    return moves;
}
