// Shows a dock. Splitters and frames come before the panels; tabs come after, when their titles are known.
#include "ui/dock_tree.h"
#include "ui/local.h"

#define SPLITTER_SIZE 4.0f
#define LEAST_PANEL_SIZE 72.0f
#define GRIP_SIZE 6.0f
#define CLOSE_WIDTH 18.0f

static uint32_t layer_of(const TarnDock *dock, const DockNode *group) {
    return (uint32_t)(UI_FLOATING_LAYER + tarn_dock_floating_index(dock, group));
}

static float least_length(const DockNode *node, bool stacked) {
    if (!node->children[0]) {
        return LEAST_PANEL_SIZE;
    }
    float first = least_length(node->children[0], stacked);
    float second = least_length(node->children[1], stacked);
    return node->stacked == stacked ? first + second + SPLITTER_SIZE : tarn_max(first, second);
}

static float first_length(const DockNode *split, float wanted, float room) {
    float least = least_length(split->children[0], split->stacked);
    float most = room - least_length(split->children[1], split->stacked);
    return roundf(least <= most ? tarn_clamp(wanted, least, most) : room * least / (least + room - most));
}

static void lay_out_node(TarnUi *ui, DockNode *node, TarnRect rect, uint32_t *split_count) {
    node->rect = rect;
    if (!node->children[0]) {
        return;
    }
    TarnRect (*cut)(TarnRect *, float) = node->stacked ? tarn_ui_cut_top : tarn_ui_cut_left;
    float room = tarn_max((node->stacked ? rect.height : rect.width) - SPLITTER_SIZE, 1);
    float length = first_length(node, room * node->share, room);
    TarnRect rest = rect;
    cut(&rest, length);
    const char *id = tarn_ui_format(ui, "dock/split/%u", (*split_count)++);
    UiWidget splitter = tarn_ui_part(ui, id, cut(&rest, SPLITTER_SIZE), UI_KEEPS_FOCUS);
    TarnUiArea area = splitter.area;
    if (area.pressed[TARN_UI_LEFT]) {
        ui->capture.start_value = length;
    } else if (area.held[TARN_UI_LEFT] || area.cancelled) {
        float travel = area.cancelled ? 0 : (node->stacked ? ui->capture.travel.y : ui->capture.travel.x);
        length = first_length(node, (float)ui->capture.start_value + travel, room);
        node->share = length / room;
    }
    ui->dock->revision += area.released[TARN_UI_LEFT];
    TarnRect first = cut(&rect, length);
    TarnRect gap = cut(&rect, SPLITTER_SIZE);
    if (area.hovered || area.held[TARN_UI_LEFT]) {
        tarn_ui_set_cursor(ui, node->stacked ? SDL_SYSTEM_CURSOR_NS_RESIZE : SDL_SYSTEM_CURSOR_EW_RESIZE);
        tarn_draw_rect(tarn_ui_draw_list(ui), tarn_rect_inset(gap, 1, 1), 1, ui->theme.accent);
    }
    tarn_ui_describe(ui, &splitter, "splitter", NULL, tarn_ui_number_value(node->share));
    lay_out_node(ui, node->children[0], first, split_count);
    lay_out_node(ui, node->children[1], rect, split_count);
}

// Whatever the window's size, all of a floating group stays in reach.
static TarnRect floating_rect(const TarnUi *ui, TarnRect place) {
    TarnRect room = ui->screen;
    place = tarn_rect_is_empty(place) ? tarn_ui_centered(room, 460, 380) : place;
    place.width = roundf(tarn_min(tarn_max(place.width, 2 * LEAST_PANEL_SIZE), room.width));
    place.height = roundf(tarn_min(tarn_max(place.height, LEAST_PANEL_SIZE), room.height));
    place.x = roundf(tarn_clamp(place.x, 0, room.width - place.width));
    place.y = roundf(tarn_clamp(place.y, 0, room.height - place.height));
    return place;
}

static float resize_span(float *start, float length, int side, float travel, float least) {
    float resized = side == 0 ? length : tarn_max(length + (float)side * travel, least);
    *start += side < 0 ? length - resized : 0;
    return resized;
}

// The side 0, 0 is the title strip, which moves the group.
static void floating_grip(TarnUi *ui, DockNode *group, const char *name, int side_x, int side_y) {
    TarnRect rect = group->rect;
    TarnRect grip = {rect.x, rect.y, rect.width, side_x == 0 && side_y == 0 ? DOCK_STRIP_HEIGHT : rect.height};
    float size = side_x != 0 && side_y != 0 ? 2 * GRIP_SIZE : GRIP_SIZE;
    if (side_x != 0) {
        grip = (TarnRect){side_x < 0 ? rect.x - GRIP_SIZE : rect.x + rect.width + GRIP_SIZE - size, grip.y, size,
                          grip.height};
    }
    if (side_y != 0) {
        grip = (TarnRect){grip.x, side_y < 0 ? rect.y - GRIP_SIZE : rect.y + rect.height + GRIP_SIZE - size, grip.width,
                          size};
    }
    UiWidget widget =
        tarn_ui_part(ui, tarn_ui_format(ui, "dock/%s/%s", group->panels.items[0], name), grip, UI_KEEPS_FOCUS);
    if (widget.area.pressed[TARN_UI_LEFT]) {
        ui->capture.start_rect = rect;
    } else if (widget.area.held[TARN_UI_LEFT] || widget.area.cancelled) {
        TarnVec2 travel = widget.area.cancelled ? (TarnVec2){0, 0} : ui->capture.travel;
        TarnRect place = ui->capture.start_rect;
        place.x += side_x == 0 && side_y == 0 ? travel.x : 0;
        place.y += side_x == 0 && side_y == 0 ? travel.y : 0;
        place.width = resize_span(&place.x, place.width, side_x, travel.x, 2 * LEAST_PANEL_SIZE);
        place.height = resize_span(&place.y, place.height, side_y, travel.y, LEAST_PANEL_SIZE);
        group->place = floating_rect(ui, place);
    }
    ui->dock->revision += widget.area.released[TARN_UI_LEFT];
    if ((widget.area.hovered || widget.area.held[TARN_UI_LEFT]) && (side_x != 0 || side_y != 0)) {
        SDL_SystemCursor slanted = side_x == side_y ? SDL_SYSTEM_CURSOR_NWSE_RESIZE : SDL_SYSTEM_CURSOR_NESW_RESIZE;
        tarn_ui_set_cursor(ui, side_x == 0 ? SDL_SYSTEM_CURSOR_NS_RESIZE
                                           : (side_y == 0 ? SDL_SYSTEM_CURSOR_EW_RESIZE : slanted));
    }
    tarn_ui_describe(ui, &widget, "grip", NULL, tarn_ui_no_value());
}

static void draw_frame(TarnUi *ui, DockNode *group) {
    static const struct {
        const char *name;
        int x, y;
    } grips[] = {{"move", 0, 0},       {"left", -1, 0},        {"right", 1, 0},
                 {"top", 0, -1},       {"bottom", 0, 1},       {"top_left", -1, -1},
                 {"top_right", 1, -1}, {"bottom_left", -1, 1}, {"bottom_right", 1, 1}};

    float radius = ui->theme.radius + 1;
    tarn_ui_push_layer(ui, layer_of(ui->dock, group));
    TarnDrawList *list = tarn_ui_draw_list(ui);
    if (tarn_dock_floating_index(ui->dock, group) >= 0) {
        group->rect = floating_rect(ui, group->place);
        tarn_ui_block(ui, group->rect);
        for (size_t i = 0; i < TARN_COUNT(grips); i++) {
            floating_grip(ui, group, grips[i].name, grips[i].x, grips[i].y);
        }
        group->rect = floating_rect(ui, group->place);
        tarn_ui_draw_card(ui, tarn_rect_inset(group->rect, -1, -1), ui->theme.control);
    }
    TarnRect body = group->rect;
    tarn_draw_rect_corners(list, tarn_ui_cut_top(&body, DOCK_STRIP_HEIGHT), (float[]){radius, radius, 0, 0},
                           ui->theme.bar);
    tarn_draw_rect_corners(list, body, (float[]){0, 0, radius, radius}, ui->theme.panel);
    tarn_ui_pop_layer(ui);
}

static void focus_pressed_group(TarnUi *ui, TarnDock *dock) {
    const bool *pressed = ui->input.pressed;
    if (!pressed[TARN_UI_LEFT] && !pressed[TARN_UI_MIDDLE] && !pressed[TARN_UI_RIGHT]) {
        return;
    }
    DockGroups groups = tarn_dock_groups(dock);
    for (uint32_t i = 0; i < groups.count; i++) {
        const DockNode *group = groups.items[i];
        if (layer_of(dock, group) == ui->hot.height && tarn_rect_contains(group->rect, ui->capture.press)) {
            tarn_dock_show(dock, group->panels.items[group->front]);
            return;
        }
    }
}

void tarn_ui_begin_dock(TarnUi *ui, TarnDock *dock) {
    TARN_REQUIRE(!ui->dock && ui->surface.layer->height == UI_BASE_LAYER);
    ui->dock = dock;
    dock->rect = tarn_rect_inset(tarn_ui_take(ui, TARN_UI_FILL, TARN_UI_FILL), SPLITTER_SIZE, 0);
    tarn_ui_cut_top(&dock->rect, SPLITTER_SIZE);
    dock->titles.count = 0;
    focus_pressed_group(ui, dock);
    uint32_t split_count = 0;
    if (dock->root) {
        lay_out_node(ui, dock->maximized ? dock->maximized : dock->root, dock->rect, &split_count);
    }
    DockGroups groups = tarn_dock_groups(dock);
    for (uint32_t i = 0; i < groups.count; i++) {
        if (tarn_dock_is_covered(dock, groups.items[i])) {
            groups.items[i]->rect = (TarnRect){0};
        } else {
            draw_frame(ui, groups.items[i]);
        }
    }
    dock->shown_revision = dock->revision;
}

bool tarn_ui_begin_panel(TarnUi *ui, const char *name, TarnUiPanel panel) {
    TarnDock *dock = ui->dock;
    TARN_REQUIRE(dock);
    panel.title = tarn_arena_text(&ui->arena, panel.title ? panel.title : name);
    tarn_array_push(&dock->titles, (DockTitle){tarn_arena_text(&ui->arena, name), panel});
    uint32_t index = 0;
    const DockNode *group = tarn_dock_find(dock, name, &index);
    if (!group || group->front != index || tarn_rect_is_empty(group->rect)) {
        return false;
    }
    TarnRect body = group->rect;
    tarn_ui_cut_top(&body, tarn_min(DOCK_STRIP_HEIGHT, body.height));
    tarn_ui_push_layer(ui, layer_of(dock, group));
    ui->panel_focused = tarn_text_equal(dock->focused, name);
    UiWidget widget = tarn_ui_part(ui, name, body, 0);
    tarn_ui_describe(ui, &widget, "panel", panel.title, tarn_ui_bool_value(ui->panel_focused));
    ui->surface.last = widget;
    tarn_ui_push_id(ui, name);
    if (panel.no_scroll) {
        tarn_draw_push_clip(tarn_ui_draw_list(ui), body);
        tarn_ui_push_box(ui, tarn_ui_state(ui, widget.key), body, false);
    } else {
        tarn_ui_push_scroll(ui, &widget, tarn_ui_state(ui, widget.key));
    }
    if (panel.no_padding) {
        tarn_ui_set_gap(ui, 0);
    } else {
        tarn_ui_set_padding(ui, ui->theme.padding, ui->theme.padding);
    }
    return true;
}

void tarn_ui_end_panel(TarnUi *ui) {
    if (tarn_ui_box(ui)->scrolls) {
        tarn_ui_pop_scroll(ui);
    } else {
        tarn_ui_pop_box(ui);
        tarn_draw_pop_clip(tarn_ui_draw_list(ui));
    }
    tarn_ui_pop_id(ui);
    tarn_ui_pop_layer(ui);
    ui->panel_focused = false;
}

bool tarn_ui_panel_focused(const TarnUi *ui) {
    return ui->panel_focused;
}

TarnUiPanel tarn_dock_style(const TarnDock *dock, const char *panel) {
    for (uint32_t i = 0; i < dock->titles.count; i++) {
        if (strcmp(dock->titles.items[i].panel, panel) == 0) {
            return dock->titles.items[i].style;
        }
    }
    return (TarnUiPanel){0};
}

static float tab_width(TarnUi *ui, const char *panel) {
    TarnUiPanel style = tarn_dock_style(ui->dock, panel);
    return tarn_ui_text_width(ui, style.title, TARN_UI_BODY) + 20 + (style.icon != TARN_ICON_NONE ? 22.0f : 0) +
           (style.no_close ? 0 : CLOSE_WIDTH - 4);
}

// When room is short the front tab keeps its width longest.
TarnRect tarn_dock_tab_rect(TarnUi *ui, const DockNode *group, uint32_t index) {
    float front = tab_width(ui, group->panels.items[group->front]);
    front = tarn_min(front, tarn_max(group->rect.width - 32 * (float)(group->panels.count - 1), 32));
    float others = 0;
    for (uint32_t i = 0; i < group->panels.count; i++) {
        others += i == group->front ? 0 : tab_width(ui, group->panels.items[i]);
    }
    float squeeze = tarn_clamp((group->rect.width - front) / tarn_max(others, 1), 0, 1);
    TarnRect rect = {group->rect.x, group->rect.y, 0, DOCK_STRIP_HEIGHT};
    for (uint32_t i = 0; i <= index; i++) {
        rect.x += rect.width;
        rect.width = i == group->front ? front : floorf(tab_width(ui, group->panels.items[i]) * squeeze);
    }
    return rect;
}

typedef struct TabEvents {
    const char *show, *close, *dragged, *floats, *maximizes;
    bool dropped;
} TabEvents;

static void tab(TarnUi *ui, const DockNode *group, uint32_t index, TabEvents *events) {
    const TarnUiTheme *theme = &ui->theme;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const char *name = tarn_arena_text(&ui->arena, group->panels.items[index]);
    TarnUiPanel style = tarn_dock_style(ui->dock, name);
    UiWidget widget = tarn_ui_part(ui, name, tarn_dock_tab_rect(ui, group, index), 0);
    bool front = group->front == index;
    bool focused = front && tarn_text_equal(ui->dock->focused, name);
    bool hovered = ui->capture.key == 0 && tarn_ui_pointer_over(ui, widget.rect);
    if (front || hovered) {
        float radius = theme->radius + 1;
        tarn_draw_rect_corners(list, widget.rect, (float[]){radius, radius, 0, 0},
                               front ? theme->panel : tarn_rgba_fade(theme->panel, 0.5f));
    }
    tarn_ui_describe(ui, &widget, "tab", style.title, tarn_ui_bool_value(front));
    TarnRect rect = tarn_rect_inset(widget.rect, 8, 0);
    rect.width += 4;
    tarn_ui_push_id(ui, name);
    if (!style.no_close && widget.rect.width >= tarn_min(tab_width(ui, name), front ? 64 : INFINITY)) {
        TarnRect button = tarn_ui_centered(tarn_ui_cut_right(&rect, CLOSE_WIDTH), CLOSE_WIDTH, CLOSE_WIDTH);
        TarnRgba color = hovered ? theme->text_dim : (front ? theme->text_disabled : 0);
        events->close =
            tarn_ui_part_button(ui, "close", button, TARN_ICON_CLOSE, "Close", color) ? name : events->close;
    }
    ui->surface.last = widget;
    if (tarn_ui_begin_context_menu(ui, "context")) {
        TarnUiMenuItem floats = {.icon = TARN_ICON_WINDOW};
        TarnUiMenuItem closes = {.icon = TARN_ICON_CLOSE, .disabled = style.no_close};
        TarnUiMenuItem fills = {.icon = TARN_ICON_FRAME, .disabled = tarn_dock_floating_index(ui->dock, group) >= 0};
        const char *title = ui->dock->maximized == group ? "Restore" : "Maximize";
        events->maximizes = tarn_ui_menu_item(ui, "maximize", title, fills) ? name : events->maximizes;
        events->floats = tarn_ui_menu_item(ui, "float", "Float", floats) ? name : events->floats;
        events->close = tarn_ui_menu_item(ui, "close", "Close", closes) ? name : events->close;
        tarn_ui_end_popup(ui);
    }
    tarn_ui_pop_id(ui);
    TarnUiLabel label = {.dim = !front && !hovered, .icon = style.icon, .icon_color = focused ? theme->accent_text : 0};
    if (!tarn_ui_draw_line(ui, rect, style.title, label)) {
        tarn_ui_tooltip(ui, style.title);
    }

    TarnUiArea area = widget.area;
    events->show = area.pressed[TARN_UI_LEFT] ? name : events->show;
    events->maximizes = area.double_clicked ? name : events->maximizes;
    events->close = area.clicked[TARN_UI_MIDDLE] && !style.no_close ? name : events->close;
    if (area.dragging && (area.held[TARN_UI_LEFT] || area.released[TARN_UI_LEFT])) {
        events->dragged = name;
        events->dropped = area.released[TARN_UI_LEFT];
    }
}

static const char *undeclared_panel(const TarnDock *dock) {
    DockGroups groups = tarn_dock_groups(dock);
    for (uint32_t i = 0; i < groups.count; i++) {
        for (uint32_t n = 0; n < groups.items[i]->panels.count; n++) {
            if (!tarn_dock_style(dock, groups.items[i]->panels.items[n]).title) {
                return groups.items[i]->panels.items[n];
            }
        }
    }
    return NULL;
}

static void toggle_maximized(TarnDock *dock, const char *panel) {
    DockNode *group = tarn_dock_find(dock, panel, NULL);
    if (group && tarn_dock_floating_index(dock, group) < 0) {
        tarn_dock_show(dock, panel);
        dock->maximized = dock->maximized ? NULL : group;
        dock->revision++;
    }
}

void tarn_ui_end_dock(TarnUi *ui) {
    TarnDock *dock = ui->dock;
    TARN_REQUIRE(dock);
    for (const char *panel = undeclared_panel(dock); panel; panel = undeclared_panel(dock)) {
        tarn_dock_close(dock, panel);
    }
    TabEvents events = {0};
    DockGroups groups = tarn_dock_groups(dock);
    tarn_ui_push_id(ui, "dock");
    for (uint32_t i = 0; i < groups.count; i++) {
        tarn_ui_push_layer(ui, layer_of(dock, groups.items[i]));
        for (uint32_t n = 0; n < groups.items[i]->panels.count && !tarn_dock_is_covered(dock, groups.items[i]); n++) {
            tab(ui, groups.items[i], n, &events);
        }
        tarn_ui_pop_layer(ui);
    }
    tarn_ui_pop_id(ui);
    if (events.maximizes) {
        toggle_maximized(dock, events.maximizes);
    }
    if (events.show) {
        tarn_dock_show(dock, events.show);
    } else if (events.close) {
        tarn_dock_close(dock, events.close);
    } else if (events.floats) {
        tarn_dock_float(dock, events.floats, (TarnRect){0});
    } else if (events.dragged) {
        tarn_dock_drag_tab(ui, events.dragged, events.dropped);
    }
    ui->remeasure |= dock->revision != dock->shown_revision;
    ui->dock = NULL;
}
