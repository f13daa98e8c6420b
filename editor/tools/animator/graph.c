// What the pointer and the keys do in the graph of states.
#include "tools/animator/local.h"

#include "ecs/value.h"

#define SNAP 10.0f
#define LEAST_ZOOM 0.15f
#define READABLE_ZOOM 0.6f

bool tarn_diagram_is_selected(const AnimatorEditor *editor, uint32_t node) {
    for (uint32_t i = 0; i < editor->selected.count; i++) {
        if (editor->selected.items[i].node == node) {
            return true;
        }
    }
    return false;
}

static void add_to_selection(AnimatorEditor *editor, uint32_t node) {
    if (node != NO_NODE && !tarn_diagram_is_selected(editor, node)) {
        tarn_array_push(&editor->selected, (SelectedNode){.node = node});
    }
    editor->transition = TARN_NO_INDEX;
}

void tarn_diagram_select(AnimatorEditor *editor, uint32_t node) {
    editor->selected.count = editor->motion = 0;
    editor->seconds = 0;
    add_to_selection(editor, node);
}

static TarnVec2 place_at(const AnimatorEditor *editor, TarnVec2 point) {
    return (TarnVec2){editor->origin.x + (point.x - editor->graph.x) / editor->zoom,
                      editor->origin.y + (point.y - editor->graph.y) / editor->zoom};
}

// A state at 0, 0 counts as having no place.
static TarnVec2 snapped(TarnVec2 place) {
    place = (TarnVec2){roundf(place.x / SNAP) * SNAP + 0.0f, roundf(place.y / SNAP) * SNAP + 0.0f};
    return place.x == 0 && place.y == 0 ? (TarnVec2){1, 0} : place;
}

static TarnAnimatorState *add_state(AnimatorEditor *editor, const char *name, const TarnVec2 *place) {
    TarnAnimatorState *state = tarn_layer_add_state(editor->layer, name);
    state->graph_position = place ? snapped(*place) : state->graph_position;
    tarn_diagram_select(editor, editor->layer->states.count - 1);
    return state;
}

void tarn_diagram_add_state(AnimatorEditor *editor, const TarnVec2 *place, bool blends) {
    TarnAnimatorState *state = add_state(editor, blends ? "Blend" : "State", place);
    TarnController *controller = editor->controller;
    if (blends) {
        tarn_array_push(&state->blend, (TarnBlendMotion){.speed = 1});
        tarn_array_push(&state->blend, (TarnBlendMotion){.x = 1, .speed = 1});
        uint32_t i = 0;
        while (i < controller->parameters.count && controller->parameters.items[i].type != TARN_ANIMATOR_NUMBER) {
            i++;
        }
        const TarnAnimatorParameter *parameter = i < controller->parameters.count
                                                     ? &controller->parameters.items[i]
                                                     : tarn_controller_add_parameter(controller, "blend");
        tarn_string_set(&state->x_parameter, parameter->name.text);
    }
    if (!place) {
        editor->must_frame = editor->frames_all = true;
        editor->framed_size.x = 0;
    }
    editor->renames = apply_now(editor, "Add State");
}

void tarn_diagram_delete_selection(AnimatorEditor *editor) {
    bool is_transition = selected_transition(editor) != NULL;
    if (is_transition) {
        tarn_layer_delete_transition(editor->layer, editor->transition);
    }
    for (uint32_t i = editor->layer->states.count; i-- > 0;) {
        if (tarn_diagram_is_selected(editor, i)) {
            tarn_layer_delete_state(editor->layer, i);
        }
    }
    bool had_any = is_transition || editor->selected.count > 0;
    tarn_diagram_select(editor, NO_NODE);
    editor->drag = GRAPH_IDLE;
    if (had_any) {
        apply_now(editor, is_transition ? "Delete Transition" : "Delete States");
    }
}

static void duplicate(AnimatorEditor *editor) {
    if (!selected_state(editor)) {
        return;
    }
    TarnAnimatorState copy;
    tarn_struct_clone(&tarn_animator_state_struct, &copy, selected_state(editor));
    TarnAnimatorState *added = add_state(editor, tarn_string_get(copy.name),
                                         &(TarnVec2){copy.graph_position.x + 30, copy.graph_position.y + 50});
    tarn_string_set(&copy.name, added->name.text);
    copy.graph_position = added->graph_position;
    tarn_struct_release(&tarn_animator_state_struct, added);
    *added = copy;
    apply_now(editor, "Duplicate State");
}

static void frame_all(AnimatorEditor *editor) {
    TarnVec2 low = editor->layer->any_state_position;
    TarnVec2 high = low;
    for (uint32_t i = 0; i < editor->layer->states.count; i++) {
        TarnVec2 at = *place_of_node(editor, i);
        low = (TarnVec2){tarn_min(low.x, at.x), tarn_min(low.y, at.y)};
        high = (TarnVec2){tarn_max(high.x, at.x), tarn_max(high.y, at.y)};
    }
    TarnRect view = editor->graph;
    editor->zoom = tarn_clamp(
        tarn_min(view.width / (high.x - low.x + NODE_WIDTH + 40), view.height / (high.y - low.y + NODE_HEIGHT + 60)),
        LEAST_ZOOM, 1);
    editor->origin =
        (TarnVec2){(low.x + high.x - view.width / editor->zoom) / 2, (low.y + high.y - view.height / editor->zoom) / 2};
    editor->framed_size = (TarnVec2){view.width, view.height};
}

// All of it if its names can be read so, and else the part around the first state.
static void frame_readably(AnimatorEditor *editor) {
    frame_all(editor);
    if (editor->zoom <= NAMELESS_ZOOM && editor->layer->states.count > 0) {
        TarnVec2 start = *place_of_node(editor, start_node(editor->layer));
        editor->zoom = READABLE_ZOOM;
        editor->origin = (TarnVec2){start.x - editor->graph.width / READABLE_ZOOM / 2,
                                    start.y - editor->graph.height / READABLE_ZOOM / 2};
    }
}

static void navigate(AnimatorEditor *editor, TarnUiArea area) {
    if (area.dragging && (area.held[TARN_UI_MIDDLE] || area.held[TARN_UI_RIGHT])) {
        TarnVec2 travel =
            area.drag_began ? (TarnVec2){area.pointer.x - area.press.x, area.pointer.y - area.press.y} : area.delta;
        editor->origin =
            (TarnVec2){editor->origin.x - travel.x / editor->zoom, editor->origin.y - travel.y / editor->zoom};
    }
    if (area.wheel.y != 0) {
        TarnVec2 held = place_at(editor, area.pointer);
        editor->zoom = tarn_clamp(editor->zoom * powf(1.15f, tarn_clamp(area.wheel.y, -20, 20)), LEAST_ZOOM, 2);
        TarnVec2 now = place_at(editor, area.pointer);
        editor->origin = (TarnVec2){editor->origin.x + held.x - now.x, editor->origin.y + held.y - now.y};
    }
    editor->must_frame &= area.wheel.y == 0 && !area.dragging && !area.pressed[TARN_UI_LEFT];
    if (editor->must_frame && (editor->framed_size.x != area.rect.width || editor->framed_size.y != area.rect.height)) {
        (editor->frames_all ? frame_all : frame_readably)(editor);
    }
    // The blend space takes the bottom of the view, where its state may be.
    if (!tarn_ui_is_held(editor->context->ui)) {
        if (area.rect.height < editor->resting_height && selected_state(editor)) {
            float lowest = place_at(editor, (TarnVec2){0, area.rect.y + area.rect.height}).y - NODE_HEIGHT;
            editor->origin.y += tarn_max(selected_state(editor)->graph_position.y - lowest, 0);
        }
        editor->resting_height = area.rect.height;
    }
}

static void link_to(AnimatorEditor *editor, uint32_t node) {
    editor->drag = GRAPH_IDLE;
    if (node >= editor->layer->states.count) {
        return;
    }
    const TarnAnimatorState *states = editor->layer->states.items;
    tarn_layer_add_transition(editor->layer, editor->link_from == ANY_NODE ? NULL : states[editor->link_from].name.text,
                              states[node].name.text);
    tarn_diagram_select(editor, NO_NODE);
    editor->transition = editor->layer->transitions.count - 1;
    apply_now(editor, "Add Transition");
}

static void open_clip(AnimatorEditor *editor, const TarnAnimatorState *state) {
    TarnAssetRef clip =
        state->blend.count > 0 ? state->blend.items[editor->motion % state->blend.count].clip : state->clip;
    if (!tarn_asset_ref_is_null(clip)) {
        tarn_tool_open_asset(editor->context->editor, tarn_tool_for_type("clip"), clip);
    }
}

static void press(AnimatorEditor *editor, TarnUiArea area) {
    uint32_t node = tarn_diagram_node_at(editor, area.pointer);
    bool adds = tarn_ui_modifiers(editor->context->ui) & (TARN_UI_CTRL | TARN_UI_SHIFT);
    if (editor->drag == GRAPH_AWAITING) {
        link_to(editor, area.pressed[TARN_UI_LEFT] ? node : NO_NODE);
        return;
    }
    if (adds) {
        add_to_selection(editor, node);
    } else if (!tarn_diagram_is_selected(editor, node)) {
        tarn_diagram_select(editor, node);
        editor->transition = node == NO_NODE ? tarn_diagram_transition_at(editor, area.pointer) : TARN_NO_INDEX;
    }
    editor->menu_place = place_at(editor, area.pointer);
    editor->link_from = node;
    editor->pressed_blend = false;
    for (uint32_t i = 0; i < editor->selected.count; i++) {
        editor->selected.items[i].before = *place_of_node(editor, editor->selected.items[i].node);
    }
    if (area.double_clicked && node == NO_NODE && !selected_transition(editor)) {
        tarn_diagram_add_state(editor, &editor->menu_place, false);
    } else if (area.double_clicked && selected_state(editor)) {
        open_clip(editor, selected_state(editor));
    } else if (area.pressed[TARN_UI_LEFT]) {
        editor->drag = node == NO_NODE                                       ? GRAPH_BOXING
                       : tarn_diagram_is_on_port(editor, node, area.pointer) ? GRAPH_LINKING
                                                                             : GRAPH_MOVING;
    }
}

static void drag(AnimatorEditor *editor, TarnUiArea area) {
    TarnUiEdit edit = tarn_ui_drag_edit(area);
    if (editor->drag == GRAPH_MOVING) {
        TarnVec2 by = {(area.pointer.x - area.press.x) / editor->zoom, (area.pointer.y - area.press.y) / editor->zoom};
        for (uint32_t i = 0; edit.changed && i < editor->selected.count; i++) {
            const SelectedNode *moved = &editor->selected.items[i];
            *place_of_node(editor, moved->node) = snapped((TarnVec2){moved->before.x + by.x, moved->before.y + by.y});
        }
        tarn_tool_apply(editor->context, edit, "Move States");
        if (area.clicked[TARN_UI_LEFT] && editor->selected.count > 1 &&
            !(tarn_ui_modifiers(editor->context->ui) & (TARN_UI_CTRL | TARN_UI_SHIFT))) {
            tarn_diagram_select(editor, editor->link_from);
        }
    } else if (editor->drag == GRAPH_LINKING && edit.committed) {
        link_to(editor, tarn_diagram_node_at(editor, area.pointer));
    } else if (editor->drag == GRAPH_BOXING && edit.committed) {
        for (uint32_t i = 0; i <= editor->layer->states.count; i++) {
            uint32_t node = i < editor->layer->states.count ? i : ANY_NODE;
            if (!tarn_rect_is_empty(
                    tarn_rect_intersect(tarn_ui_drag_box(area), tarn_diagram_node_rect(editor, node)))) {
                add_to_selection(editor, node);
            }
        }
    }
    if (editor->drag != GRAPH_AWAITING && (area.released[TARN_UI_LEFT] || area.cancelled)) {
        editor->drag = GRAPH_IDLE;
    }
}

static bool item(TarnUi *ui, const char *id, const char *label, const char *shortcut) {
    return tarn_ui_menu_item(ui, id, label, (TarnUiMenuItem){.shortcut = shortcut});
}

static void draw_menu(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    if (editor->selected.count == 0 && !selected_transition(editor)) {
        bool adds = item(ui, "state", "New State", NULL);
        if (item(ui, "blend", "New Blend", NULL) || adds) {
            tarn_diagram_add_state(editor, &editor->menu_place, !adds);
        }
        return;
    }
    if (editor->selected.count == 1 && item(ui, "link", "Make Transition", NULL)) {
        editor->link_from = editor->selected.items[0].node;
        editor->drag = GRAPH_AWAITING;
    }
    if (selected_state(editor)) {
        if (item(ui, "start", "Start Here", NULL)) {
            tarn_string_set(&editor->layer->start, selected_state(editor)->name.text);
            apply_now(editor, "Set Start State");
        }
        editor->renames |= item(ui, "rename", "Rename", "F2");
        if (item(ui, "duplicate", "Duplicate", "Ctrl+D")) {
            duplicate(editor);
        }
    }
    if ((editor->selected.count != 1 || selected_state(editor)) && item(ui, "delete", "Delete", "Delete")) {
        tarn_diagram_delete_selection(editor);
    }
}

static void take_keys(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0})) {
        tarn_diagram_delete_selection(editor);
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_D, TARN_UI_CTRL})) {
        duplicate(editor);
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_F2, 0})) {
        editor->renames = selected_state(editor) != NULL;
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_F, 0})) {
        frame_all(editor);
    } else if (editor->drag == GRAPH_AWAITING && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_ESCAPE, 0})) {
        editor->drag = GRAPH_IDLE;
    }
}

uint32_t tarn_dropped_clips(AnimatorEditor *editor, const TarnAssetRef **clips) {
    size_t size = 0;
    *clips = tarn_ui_dragged(editor->context->ui, TARN_DRAG_ASSETS, &size);
    uint32_t count = *clips ? (uint32_t)(size / sizeof(TarnAssetRef)) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *type = tarn_assets_type_of(tarn_editor_assets(editor->context->editor), (*clips)[i]);
        if (!tarn_text_equal(type, "clip") && !tarn_text_equal(type, "animation")) {
            return 0;
        }
    }
    return count > 0 && tarn_ui_drop_target(editor->context->ui, TARN_DRAG_ASSETS).dropped ? count : 0;
}

void tarn_diagram_draw(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    TarnUiArea area = tarn_ui_area(ui, "graph", "graph", TARN_UI_TAKES_WHEEL | TARN_UI_TAKES_FOCUS);
    editor->graph = area.rect;
    navigate(editor, area);
    if (area.pressed[TARN_UI_LEFT] || area.clicked[TARN_UI_RIGHT]) {
        press(editor, area);
    }
    drag(editor, area);
    if (area.focused && !tarn_ui_is_held(ui)) {
        take_keys(editor);
    }
    tarn_ui_push_id(ui, "graph");
    tarn_diagram_paint(editor, area);
    tarn_ui_pop_id(ui);
    const TarnAssetRef *clips;
    uint32_t count = tarn_dropped_clips(editor, &clips);
    for (uint32_t i = 0; i < count; i++) {
        TarnVec2 place = place_at(editor, (TarnVec2){area.pointer.x, area.pointer.y + (float)i * 60 * editor->zoom});
        add_state(editor, tarn_clip_name(clips[i]), &place)->clip = clips[i];
    }
    if (count > 0) {
        apply_now(editor, "Add States");
    }
    if (tarn_ui_begin_context_menu(ui, "menu")) {
        draw_menu(editor);
        tarn_ui_end_popup(ui);
    }
}
