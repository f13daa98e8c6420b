// Where a dragged tab would land, and the preview of that.
#include "ui/dock_tree.h"
#include "ui/local.h"

#define OUTER_BAND 16.0f
#define OUTER_SHARE 0.22f
#define MIDDLE_SIZE 56.0f

typedef struct DockTarget {
    DockNode *group; // NULL for the whole dock
    TarnDockSide side;
    uint32_t tab; // the index that it would take
    bool floats;
    TarnRect preview;
} DockTarget;

static TarnRect side_of(TarnRect rect, TarnDockSide side, float width, float height) {
    switch (side) {
    case TARN_DOCK_LEFT:
        return tarn_ui_cut_left(&rect, width);
    case TARN_DOCK_RIGHT:
        return tarn_ui_cut_right(&rect, width);
    case TARN_DOCK_TOP:
        return tarn_ui_cut_top(&rect, height);
    case TARN_DOCK_BOTTOM:
        return tarn_ui_cut_bottom(&rect, height);
    default:
        return rect;
    }
}

// TARN_DOCK_TAB if the point is near no side.
static TarnDockSide nearest_side(TarnRect rect, TarnVec2 point, TarnVec2 band) {
    const float depths[] = {1, (point.x - rect.x) / band.x, (rect.x + rect.width - point.x) / band.x,
                            (point.y - rect.y) / band.y, (rect.y + rect.height - point.y) / band.y};
    TarnDockSide nearest = TARN_DOCK_TAB;
    for (TarnDockSide side = TARN_DOCK_LEFT; side <= TARN_DOCK_BOTTOM; side++) {
        nearest = depths[side] < depths[nearest] ? side : nearest;
    }
    return nearest;
}

static TarnRect body_of(const DockNode *group) {
    TarnRect body = group->rect;
    tarn_ui_cut_top(&body, DOCK_STRIP_HEIGHT);
    return body;
}

static DockNode *group_at(const TarnDock *dock, TarnVec2 point) {
    DockGroups groups = tarn_dock_groups(dock);
    for (uint32_t i = groups.count; i > 0; i--) {
        if (tarn_rect_contains(groups.items[i - 1]->rect, point)) {
            return groups.items[i - 1];
        }
    }
    return NULL;
}

static DockTarget strip_target(TarnUi *ui, DockNode *group) {
    DockTarget target = {.group = group, .preview = {group->rect.x, group->rect.y, 3, DOCK_STRIP_HEIGHT}};
    for (; target.tab < group->panels.count; target.tab++) {
        TarnRect tab = tarn_dock_tab_rect(ui, group, target.tab);
        if (ui->input.pointer.x < tarn_rect_center(tab).x) {
            break;
        }
        target.preview.x = tab.x + tab.width - 1;
    }
    return target;
}

static DockTarget find_target(TarnUi *ui, const DockNode *source) {
    const TarnDock *dock = ui->dock;
    TarnVec2 pointer = ui->input.pointer;
    DockNode *group = group_at(dock, pointer);
    bool over_floating = group && tarn_dock_floating_index(dock, group) >= 0;
    bool alone = source->panels.count == 1 && group == source;
    if (group && pointer.y < group->rect.y + DOCK_STRIP_HEIGHT && !(alone && over_floating)) {
        return strip_target(ui, group);
    }
    TarnDockSide outer = nearest_side(dock->rect, pointer, (TarnVec2){OUTER_BAND, OUTER_BAND});
    if (!over_floating && (outer != TARN_DOCK_TAB || !dock->root)) {
        outer = dock->root ? outer : TARN_DOCK_TAB;
        TarnRect preview = side_of(dock->rect, outer, dock->rect.width * OUTER_SHARE, dock->rect.height * OUTER_SHARE);
        return (DockTarget){.side = outer, .preview = preview};
    }
    if (group && !alone) {
        TarnRect body = body_of(group);
        TarnVec2 band = {tarn_min(body.width / 4, 140), tarn_min(body.height / 4, 140)};
        TarnDockSide side = over_floating ? TARN_DOCK_TAB : nearest_side(body, pointer, band);
        if (side != TARN_DOCK_TAB || tarn_rect_contains(tarn_ui_centered(body, MIDDLE_SIZE, MIDDLE_SIZE), pointer)) {
            TarnRect preview = side_of(group->rect, side, group->rect.width / 2, group->rect.height / 2);
            return (DockTarget){.group = group, .side = side, .tab = group->panels.count, .preview = preview};
        }
    }
    TarnRect preview = {pointer.x - 50, pointer.y - DOCK_STRIP_HEIGHT / 2, source->rect.width, source->rect.height};
    if (tarn_dock_floating_index(dock, source) < 0) {
        preview.width = tarn_clamp(preview.width, 280, 640);
        preview.height = tarn_clamp(preview.height, 200, 420);
    }
    return (DockTarget){.floats = true, .preview = preview};
}

static void draw_preview(TarnUi *ui, const char *panel, const DockNode *source, DockTarget target) {
    const TarnUiTheme *theme = &ui->theme;
    tarn_ui_push_layer(ui, UI_OVERLAY_LAYER);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_draw_rect(list, target.preview, theme->radius, tarn_rgba_fade(theme->accent, target.floats ? 0.1f : 0.28f));
    tarn_draw_border(list, target.preview, theme->radius, 1.5f,
                     tarn_rgba_fade(theme->accent_text, target.floats ? 0.5f : 1));
    tarn_ui_record(ui, "dock/preview", "preview", NULL, tarn_ui_no_value(), target.preview);

    const DockNode *group = group_at(ui->dock, ui->input.pointer);
    if (group && (group != source || source->panels.count > 1)) {
        TarnRect middle = tarn_ui_centered(body_of(group), MIDDLE_SIZE - 12, MIDDLE_SIZE - 12);
        tarn_ui_draw_card(ui, middle,
                          target.group == group && target.side == TARN_DOCK_TAB ? theme->accent : theme->popup);
        tarn_draw_icon(list, TARN_ICON_WINDOW, tarn_rect_center(middle), 24, theme->text);
    }
    TarnUiPanel style = tarn_dock_style(ui->dock, panel);
    TarnRect label = {ui->input.pointer.x + 14, ui->input.pointer.y + 12,
                      tarn_ui_text_width(ui, style.title, TARN_UI_BODY) +
                          (style.icon != TARN_ICON_NONE ? 40.0f : 18.0f),
                      theme->control_height};
    tarn_ui_draw_card(ui, label, theme->popup);
    tarn_ui_draw_line(ui, tarn_rect_inset(label, 8, 0), style.title, (TarnUiLabel){.icon = style.icon});
    tarn_ui_pop_layer(ui);
}

void tarn_dock_drag_tab(TarnUi *ui, const char *panel, bool released) {
    TarnDock *dock = ui->dock;
    const DockNode *source = tarn_dock_find(dock, panel, NULL);
    TARN_REQUIRE(source);
    DockTarget target = find_target(ui, source);
    if (!released) {
        draw_preview(ui, panel, source, target);
        return;
    }
    if (target.floats) {
        tarn_dock_float(dock, panel, target.preview);
    } else if (!target.group) {
        tarn_dock_place(dock, panel, NULL, target.side, OUTER_SHARE);
    } else if (target.side == TARN_DOCK_TAB) {
        tarn_dock_insert_tab(dock, panel, target.group, target.tab);
    } else {
        char **tabs = target.group->panels.items;
        tarn_dock_place(dock, panel, tabs[strcmp(tabs[0], panel) == 0], target.side, 0.5f);
    }
    tarn_dock_show(dock, panel);
}
