// The list of elements and ready-made screens, and what is dropped on the picture.
#include "asset/assets.h"
#include "command/history.h"
#include "command/set_aside.h"
#include "tools/entity_look.h"
#include "tools/fields/fields.h"
#include "tools/ui_editor/ui_editor.h"
#include "tools/viewport/placing.h"

#include "scene/edit.h"

#include <string.h>

static const struct {
    const char *preset;
    TarnIcon icon;
} elements[] = {
    {"ui_text", TARN_ICON_FONT},       {"ui_button", TARN_ICON_SELECT},     {"ui_image", TARN_ICON_TEXTURE},
    {"ui_toggle", TARN_ICON_CHECK},    {"ui_slider", TARN_ICON_SLIDERS},    {"ui_progress_bar", TARN_ICON_CHART},
    {"ui_text_input", TARN_ICON_EDIT}, {"ui_volume", TARN_ICON_SOUND},      {"ui_key_binding", TARN_ICON_KEYBOARD},
    {"ui_panel", TARN_ICON_WINDOW},    {"ui_column", TARN_ICON_ARROW_DOWN}, {"ui_row", TARN_ICON_ARROW_RIGHT},
    {"ui_grid", TARN_ICON_TILES},      {"ui_scroll_view", TARN_ICON_LIST},
};

// Returns what it made, which becomes the selection.
static TarnEntity send_and_select(TarnUiEditor *panel, TarnRequest *request, TarnEntity parent) {
    TarnJsonDocument result;
    TarnId id = {0};
    tarn_json_write_id(&request->parameters, "parent", tarn_entity_id(panel->world, parent));
    if (tarn_shell_send(request, &result)) {
        tarn_id_parse(tarn_json_string(tarn_json_member(result.root, "id"), ""), &id);
        tarn_json_free(&result);
        tarn_select_entity(panel->editor, id);
    }
    return tarn_entity_by_id(panel->world, id);
}

static TarnEntity add_preset(TarnUiEditor *panel, const char *preset, TarnEntity parent) {
    TarnRequest request = tarn_request_begin(panel->editor, "game_ui.add");
    tarn_json_write_string(&request.parameters, "preset", preset);
    return send_and_select(panel, &request, parent);
}

// Into the selected container, or else beside the selected element.
static TarnEntity parent_for_click(const TarnUiEditor *panel) {
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    if (!node) {
        return tarn_canvas_landing(panel, (TarnVec2){-1e6f, -1e6f}, false).parent;
    }
    const TarnGuiNode *parent = tarn_gui_parent(&panel->tree, node);
    return tarn_element_is_container(&panel->tree, node) || tarn_entity_is_null(parent->entity) ? node->entity
                                                                                                : parent->entity;
}

static bool entry(TarnUi *ui, const char *id, const char *label, TarnIcon icon) {
    tarn_ui_item(ui, id, (TarnUiItem){.label = label, .icon = icon});
    return tarn_ui_last(ui).clicked[TARN_UI_LEFT];
}

static void group_label(TarnUi *ui, const char *id, const char *text) {
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 8, 0);
    tarn_ui_styled_label(ui, id, text, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    tarn_ui_end_row(ui);
}

void tarn_ui_editor_palette(TarnUiEditor *panel) {
    static const TarnIcon screen_icons[] = {TARN_ICON_HOME, TARN_ICON_PAUSE, TARN_ICON_SETTINGS, TARN_ICON_CHART};
    TarnUi *ui = panel->ui;
    tarn_ui_begin_scroll(ui, "palette");
    tarn_ui_set_gap(ui, 0);
    group_label(ui, "screens", "New screen");
    if (entry(ui, "ui_canvas", "Empty", TARN_ICON_PLUS)) {
        add_preset(panel, "ui_canvas", tarn_editor_prefab_root(panel->editor));
    }
    for (uint32_t i = 0; tarn_ui_screen_names[i]; i++) {
        const char *name = tarn_ui_screen_names[i];
        if (entry(ui, name, tarn_text_equal(name, "hud") ? "HUD" : tarn_title_of_name(tarn_ui_arena(ui), name),
                  screen_icons[i])) {
            TarnRequest request = tarn_request_begin(panel->editor, "game_ui.add_screen");
            tarn_json_write_string(&request.parameters, "screen", name);
            send_and_select(panel, &request, tarn_editor_prefab_root(panel->editor));
        }
    }
    group_label(ui, "elements", "Elements");
    for (size_t i = 0; i < TARN_COUNT(elements); i++) {
        const TarnPreset *preset = tarn_preset_lookup(elements[i].preset, NULL);
        if (entry(ui, preset->name, preset->title, elements[i].icon)) {
            tarn_ui_editor_refresh(panel);
            add_preset(panel, preset->name, parent_for_click(panel));
        }
        if (tarn_ui_drag_source(ui)) {
            tarn_ui_set_drag(ui, TARN_DRAG_UI_PRESET, preset->name, strlen(preset->name) + 1, elements[i].icon,
                             preset->title);
        }
    }
    tarn_ui_end_scroll(ui);
}

static void show_texture(TarnUiEditor *panel, TarnEntity image, TarnAssetRef texture) {
    TarnRequest request = tarn_request_begin(panel->editor, "component.set");
    tarn_request_entities(&request, "entities", &image, 1);
    tarn_json_write_string(&request.parameters, "type", "GuiImage");
    tarn_json_begin_object(&request.parameters, "fields");
    tarn_request_asset_reference(&request, "texture", texture);
    tarn_json_end_object(&request.parameters);
    tarn_shell_send(&request, NULL);
}

// A picture larger than the screen would have its handles out of reach.
static void fit_to_screen(TarnUiEditor *panel, TarnEntity image) {
    tarn_ui_editor_refresh(panel);
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    TarnVec2 screen = panel->settings->resolution;
    float excess = node ? tarn_max(node->rect.width / screen.x, node->rect.height / screen.y) : 0;
    if (node && excess > 1) {
        TarnRequest request = tarn_ui_editor_request(panel, "game_ui.place");
        tarn_json_write_id(&request.parameters, "entity", tarn_entity_id(panel->world, image));
        tarn_json_write_float(&request.parameters, "width", roundf(node->rect.width / excess));
        tarn_json_write_float(&request.parameters, "height", roundf(node->rect.height / excess));
        tarn_shell_send(&request, NULL);
    }
}

// A preset, or with none an asset. A texture on an image replaces its picture.
static void drop(TarnUiEditor *panel, const char *preset, TarnAssetRef asset, TarnVec2 point) {
    bool is_texture =
        !preset && tarn_text_equal(tarn_assets_type_of(tarn_editor_assets(panel->editor), asset), "texture");
    const TarnGuiNode *under = tarn_canvas_pick(panel, point);
    if (is_texture && under && under->image) {
        show_texture(panel, under->entity, asset);
        return;
    }
    TarnLanding landing = tarn_canvas_landing(panel, point, false);
    TarnEntity entity;
    tarn_gesture_begin(panel->editor, "Add Element");
    if (preset || is_texture) {
        entity = add_preset(panel, preset ? preset : "ui_image", landing.parent);
    } else {
        TarnRequest request = tarn_request_begin(panel->editor, "prefab.instantiate");
        tarn_request_asset_reference(&request, "asset", asset);
        entity = send_and_select(panel, &request, landing.parent);
    }
    if (is_texture && !tarn_entity_is_null(entity)) {
        show_texture(panel, entity, asset);
        fit_to_screen(panel, entity);
    }
    if (!tarn_entity_is_null(entity)) {
        tarn_canvas_land(panel, &entity, 1, landing);
    }
    tarn_gesture_end(panel->editor);
}

bool tarn_ui_editor_take_drops(TarnUiEditor *panel, TarnVec2 window_point) {
    size_t size = 0;
    const TarnAssetRef *assets = tarn_ui_dragged(panel->ui, TARN_DRAG_ASSETS, &size);
    const char *type =
        assets && size >= sizeof *assets ? tarn_assets_type_of(tarn_editor_assets(panel->editor), *assets) : NULL;
    bool is_asset = type && (tarn_text_equal(type, "texture") || tarn_text_equal(type, "prefab"));
    TarnUiDrop dragged = tarn_ui_drop_target(panel->ui, is_asset ? TARN_DRAG_ASSETS : TARN_DRAG_UI_PRESET);
    if (dragged.dropped) {
        drop(panel, is_asset ? NULL : dragged.data, is_asset ? *assets : (TarnAssetRef){0},
             tarn_canvas_from_window(panel, window_point));
        tarn_tool_show(panel->editor, &tarn_ui_editor_tool);
        tarn_ui_editor_refresh(panel);
    }
    return dragged.hovering && !dragged.dropped;
}
