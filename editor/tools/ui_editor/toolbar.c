// The row above the picture, and the popups that open on it.
#include "ecs/value.h"
#include "shell/action.h"
#include "tools/entity_look.h"
#include "tools/fields/fields.h"
#include "tools/ui_editor/ui_editor.h"
#include <string.h>

#include <tarn/hierarchy.h>

#define PRESET_SIDE 40.0f

static const struct {
    const char *name;
    TarnVec2 size;
} resolutions[] = {{"HD", {1280, 720}},       {"Full HD", {1920, 1080}},   {"4K", {3840, 2160}},
                   {"Handheld", {1280, 800}}, {"Ultrawide", {2560, 1080}}, {"4:3", {1024, 768}},
                   {"Portrait", {1080, 1920}}};

static const char *size_text(TarnUi *ui, TarnVec2 size) {
    return tarn_ui_format(ui, "%.0f × %.0f", (double)size.x, (double)size.y);
}

static void choose_screen(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    TarnEntity screen = tarn_entity_by_id(panel->world, panel->screen);
    tarn_ui_next_width(ui, 130);
    tarn_ui_next_enabled(ui, panel->canvases.count > 0);
    if (!tarn_ui_begin_combo(ui, "canvas",
                             tarn_entity_is_null(screen) ? "No canvas" : tarn_entity_name(panel->world, screen),
                             TARN_ICON_WINDOW)) {
        return;
    }
    for (uint32_t i = 0; i < panel->canvases.count; i++) {
        TarnEntity canvas = panel->canvases.items[i];
        TarnId id = tarn_entity_id(panel->world, canvas);
        TarnUiMenuItem item = {.checkable = true,
                               .checked = tarn_entity_equal(canvas, screen),
                               .shortcut = tarn_entity_is_active(panel->world, canvas) ? NULL : "disabled"};
        if (tarn_ui_menu_item(ui, tarn_id_text(id).text, tarn_entity_name(panel->world, canvas), item)) {
            tarn_select_entity(panel->editor, id);
        }
    }
    tarn_ui_separator(ui);
    panel->settings->alone ^= tarn_ui_menu_item(ui, "alone", "Hide the Others",
                                                (TarnUiMenuItem){.checkable = true, .checked = panel->settings->alone});
    tarn_ui_end_popup(ui);
}

static void choose_resolution(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    TarnVec2 *size = &panel->settings->resolution;
    tarn_ui_next_width(ui, 116);
    if (!tarn_ui_begin_combo(ui, "resolution", size_text(ui, *size), TARN_ICON_NONE)) {
        return;
    }
    for (size_t i = 0; i < TARN_COUNT(resolutions); i++) {
        TarnVec2 each = resolutions[i].size;
        TarnUiMenuItem item = {
            .checkable = true, .checked = each.x == size->x && each.y == size->y, .shortcut = size_text(ui, each)};
        if (tarn_ui_menu_item(ui, resolutions[i].name, resolutions[i].name, item)) {
            *size = each;
            panel->settings->zoom = 0;
        }
    }
    tarn_ui_separator(ui);
    float sides[] = {size->x, size->y};
    tarn_ui_vector(ui, "custom", sides, 2, (TarnUiNumberOptions){.min = 16, .max = 16384, .integer = true});
    *size = (TarnVec2){sides[0], sides[1]};
    tarn_ui_end_popup(ui);
}

static bool begin_drop_down(TarnUi *ui, const char *id, const char *label, TarnIcon icon, bool enabled, float width) {
    const char *popup = tarn_ui_format(ui, "%s_menu", id);
    tarn_ui_next_enabled(ui, enabled);
    if (tarn_ui_styled_button(ui, id, label, (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = icon, .arrow = true})) {
        tarn_ui_open_popup(ui, popup, TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, width);
    return tarn_ui_begin_popup(ui, popup);
}

// `column` and `row` are start, middle, end or stretch.
static void anchor_preset(TarnUiEditor *panel, int column, int row) {
    static const char *const columns[] = {"left", "center", "right", "wide"};
    static const char *const rows[] = {"top", "middle", "bottom", "tall"};
    TarnUi *ui = panel->ui;
    TarnAnchors anchors = {{column == 3 ? 0 : (float)column / 2, row == 3 ? 0 : (float)row / 2},
                           {tarn_min((float)column / 2, 1), tarn_min((float)row / 2, 1)}};
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    TarnAnchors present = node ? tarn_element_anchors(&node->element) : anchors;
    bool is_present = node && !tarn_element_is_in_flow(&panel->tree, node) && present.min.x == anchors.min.x &&
                      present.min.y == anchors.min.y && present.max.x == anchors.max.x &&
                      present.max.y == anchors.max.y;
    tarn_ui_next_width(ui, PRESET_SIDE);
    tarn_ui_next_height(ui, PRESET_SIDE);
    bool clicked = tarn_ui_styled_button(ui, tarn_ui_format(ui, "%s_%s", rows[row], columns[column]), NULL,
                                         (TarnUiButtonStyle){.look = TARN_UI_FLAT, .toggle = true, .on = is_present});
    TarnRect frame = tarn_rect_inset(tarn_ui_last(ui).rect, 6, 6);
    TarnRect room = tarn_rect_inset(frame, 3, 3);
    TarnVec2 size = {column == 3 ? room.width : 8, row == 3 ? room.height : 8};
    tarn_draw_border(tarn_ui_draw_list(ui), frame, 2, 1, tarn_ui_theme(ui)->text_dim);
    tarn_draw_rect(tarn_ui_draw_list(ui),
                   (TarnRect){room.x + (room.width - size.x) * anchors.min.x,
                              room.y + (room.height - size.y) * anchors.min.y, size.x, size.y},
                   1, tarn_ui_theme(ui)->text);
    if (clicked) {
        TarnRequest request = tarn_ui_editor_request_chosen(panel, "game_ui.anchor");
        tarn_request_vec2(&request, "min", anchors.min);
        tarn_request_vec2(&request, "max", anchors.max);
        tarn_json_write_bool(&request.parameters, "move", panel->settings->presets_move);
        tarn_shell_send(&request, NULL);
        tarn_ui_editor_refresh(panel);
        tarn_ui_close_popup(ui);
    }
}

static void choose_anchors(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    if (!begin_drop_down(ui, "anchors", "Anchor", TARN_ICON_PIVOT, panel->chosen.count > 0, 4 * PRESET_SIDE + 24)) {
        return;
    }
    for (int row = 0; row < 4; row++) {
        tarn_ui_begin_row(ui);
        tarn_ui_set_gap(ui, 2);
        for (int column = 0; column < 4; column++) {
            anchor_preset(panel, column, row);
        }
        tarn_ui_end_row(ui);
    }
    tarn_ui_checkbox(ui, "move", "Move it there too", &panel->settings->presets_move);
    tarn_ui_end_popup(ui);
}

static void align_items(TarnUiEditor *panel) {
    const char *const *ways = tarn_command_find("game_ui.align")->parameters[1].options;
    for (uint32_t i = 0; ways[i]; i++) {
        if (i == 4) {
            tarn_ui_separator(panel->ui);
        }
        TarnUiMenuItem item = {.disabled = panel->chosen.count < (i % 4 == 3 ? 3 : 1)};
        const char *title = i == 1 ? "Centre" : tarn_title_of_name(tarn_ui_arena(panel->ui), ways[i]);
        if (tarn_ui_menu_item(panel->ui, ways[i], title, item)) {
            TarnRequest request = tarn_ui_editor_request_chosen(panel, "game_ui.align");
            tarn_json_write_string(&request.parameters, "to", ways[i]);
            tarn_shell_send(&request, NULL);
        }
    }
}

void tarn_ui_editor_toolbar(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    TarnUiEditorSettings *settings = panel->settings;
    tarn_ui_begin_toolbar(ui, "toolbar");
    choose_screen(panel);
    choose_resolution(panel);
    tarn_ui_separator(ui);
    choose_anchors(panel);
    if (begin_drop_down(ui, "align", "Align", TARN_ICON_NONE, panel->chosen.count > 0, 170)) {
        align_items(panel);
        tarn_ui_end_popup(ui);
    }
    tarn_ui_separator(ui);
    settings->snap ^= tarn_ui_icon_toggle(
        ui, "snap", TARN_ICON_SNAP, "Snap to neighbours and the grid\nCtrl switches it during a drag", settings->snap);
    tarn_ui_next_width(ui, 44);
    tarn_ui_float(ui, "grid", &settings->grid, (TarnUiNumberOptions){.min = 1, .max = 256, .integer = true});
    tarn_ui_tooltip(ui, "The grid's step");
    tarn_ui_space(ui, TARN_UI_FILL);
    settings->scene_behind ^=
        tarn_ui_icon_toggle(ui, "scene_behind", TARN_ICON_CAMERA, "Show the scene behind", settings->scene_behind);
    tarn_ui_next_width(ui, 56);
    if (tarn_ui_styled_button(ui, "zoom",
                              tarn_ui_format(ui, "%.0f%%", panel->zoom * tarn_shell_scale(panel->shell) * 100.0),
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .tooltip = "Show it pixel for pixel"})) {
        settings->zoom = 1 / tarn_shell_scale(panel->shell);
    }
    tarn_action_button(panel->shell, "ui_editor.fit");
    tarn_ui_end_toolbar(ui);
}

const TarnComponent *tarn_caption_component(const TarnGuiNode *node) {
    if (node->text) {
        return TARN_ID(TarnGuiText);
    }
    if (node->control == TARN_GUI_BUTTON) {
        return TARN_ID(TarnGuiButton);
    }
    return node->control == TARN_GUI_TOGGLE ? TARN_ID(TarnGuiToggle) : NULL;
}

static void type_caption(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    TarnEntity entity = tarn_entity_by_id(panel->world, panel->captioned);
    const TarnGuiNode *node = tarn_gui_tree_find(&panel->tree, entity);
    const TarnComponent *component = node ? tarn_caption_component(node) : NULL;
    tarn_ui_next_width(ui, 260);
    if (!component || !tarn_ui_begin_popup(ui, "caption")) {
        return;
    }
    const TarnString *caption =
        tarn_field_in(tarn_struct_field(&component->type, "text"), tarn_component_get(panel->world, entity, component));
    const char *text = tarn_string_get(*caption);
    if (tarn_ui_popup_appearing(ui)) {
        tarn_ui_focus(ui, "text");
    }
    TarnUiEdit edit = tarn_ui_text_field(ui, "text", &text, (TarnUiTextOptions){.lines = strchr(text, '\n') ? 3 : 1});
    if (edit.committed) {
        TarnRequest request = tarn_request_begin(panel->editor, "component.set");
        tarn_request_entities(&request, "entities", &entity, 1);
        tarn_json_write_string(&request.parameters, "type", component->type.name);
        tarn_json_begin_object(&request.parameters, "fields");
        tarn_json_write_string(&request.parameters, "text", text);
        tarn_json_end_object(&request.parameters);
        tarn_shell_send(&request, NULL);
    }
    if (edit.committed || edit.cancelled || edit.entered) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_popup(ui);
}

static void restack_item(TarnUiEditor *panel, const char *id, const char *label, int64_t index) {
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    if (tarn_ui_menu_item(panel->ui, id, label, (TarnUiMenuItem){.disabled = !node}) && node) {
        TarnRequest request = tarn_request_begin(panel->editor, "entity.reparent");
        tarn_request_entities(&request, "entities", &node->entity, 1);
        tarn_request_entity(&request, "parent", tarn_entity_parent(panel->world, node->entity));
        tarn_json_write_integer(&request.parameters, "index", index);
        tarn_shell_send(&request, NULL);
    }
}

void tarn_ui_editor_popups(TarnUiEditor *panel) {
    static const char *const actions[] = {"edit.cut", "edit.copy", "edit.paste_as_child", "edit.duplicate",
                                          "edit.delete"};
    TarnUi *ui = panel->ui;
    type_caption(panel);
    if (!tarn_ui_begin_popup(ui, "menu")) {
        return;
    }
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    const TarnGuiNode *parent = node ? tarn_gui_parent(&panel->tree, node) : NULL;
    TarnId parent_id = parent ? parent->id : (TarnId){0};
    if (tarn_ui_menu_item(ui, "parent", "Select Parent",
                          (TarnUiMenuItem){.icon = TARN_ICON_HIERARCHY, .disabled = tarn_id_is_null(parent_id)})) {
        tarn_select_entity(panel->editor, parent_id);
    }
    restack_item(panel, "front", "Bring to Front", INT32_MAX);
    restack_item(panel, "back", "Send to Back", 0);
    tarn_ui_separator(ui);
    for (size_t i = 0; i < TARN_COUNT(actions); i++) {
        tarn_action_menu_item(panel->shell, actions[i]);
    }
    tarn_ui_end_popup(ui);
}
