// The row at the top of a tool that edits an asset, and what such a tool shows without one.
#include "asset/assets.h"
#include "core/path.h"
#include "tools/asset_browser/browser.h"
#include "tools/asset_tool/local.h"

#define PICKER_WIDTH 190.0f
// What New and Show in the Browser need beside the picker.
#define BUTTONS_WIDTH 130.0f
#define LIST_WIDTH 340.0f

static void draw_choices(TarnToolContext *context, TarnAssetRef current) {
    uint32_t count = 0;
    const TarnUiChoice *choices = tarn_asset_choices(tarn_ui_arena(context->ui), context->editor, context->tool->edits,
                                                     TARN_COUNT(context->tool->edits), current.id, &count);
    tarn_ui_next_width(context->ui, LIST_WIDTH);
    int32_t chosen = tarn_ui_chooser(context->ui, choices, count, "Search assets");
    if (chosen >= 0) {
        tarn_tool_open_asset(context->editor, context->tool, (TarnAssetRef){.path = choices[chosen].id});
    }
}

static void take_drop(TarnToolContext *context) {
    size_t size = 0;
    const TarnAssetRef *dragged = tarn_ui_dragged(context->ui, TARN_DRAG_ASSETS, &size);
    if (size >= sizeof(TarnAssetRef) &&
        tarn_tool_edits(context->tool, tarn_assets_type_of(tarn_editor_assets(context->editor), *dragged)) &&
        tarn_ui_drop_target(context->ui, TARN_DRAG_ASSETS).dropped) {
        tarn_tool_open_asset(context->editor, context->tool, *dragged);
    }
}

static void draw_picker(TarnToolContext *context, float room) {
    TarnUi *ui = context->ui;
    TarnAssetRef asset = tarn_tool_asset(context);
    tarn_ui_next_width(ui, tarn_clamp(room - BUTTONS_WIDTH, PICKER_WIDTH / 2, PICKER_WIDTH));
    if (tarn_ui_begin_combo(ui, "asset", asset.path ? tarn_path_stem(tarn_ui_arena(ui), asset.path) : "None",
                            context->tool->icon)) {
        draw_choices(context, asset);
        tarn_ui_end_popup(ui);
    }
    tarn_ui_tooltip(ui, asset.path);
    take_drop(context);
}

static void create(TarnToolContext *context, const TarnAssetKind *kind, const char *name, const char *preset) {
    const char *path = tarn_new_asset_path(context->editor, kind, name);
    if (!path) {
        return;
    }
    tarn_ui_close_popup(context->ui);
    TarnRequest request = tarn_request_begin(context->editor, kind->create);
    tarn_json_write_string(&request.parameters, "path", path);
    if (preset) {
        tarn_json_write_string(&request.parameters, "preset", preset);
    }
    if (tarn_shell_send(&request, NULL)) {
        tarn_tool_open_asset(context->editor, context->tool, tarn_asset_ref(path));
    }
}

static const TarnAssetKind *creatable_kind(const TarnTool *tool) {
    for (size_t i = 0; i < TARN_COUNT(tool->edits); i++) {
        const TarnAssetKind *kind = tool->edits[i] ? tarn_asset_kind_find(tool->edits[i]) : NULL;
        if (kind && kind->create) {
            return kind;
        }
    }
    return NULL;
}

// It asks for the name, "new_menu/name", and makes the asset with "new_menu/create" or "new_menu/PRESET".
static void draw_new(TarnToolContext *context, const TarnAssetKind *kind) {
    TarnUi *ui = context->ui;
    TarnBuffer *name = &tarn_asset_tools(context->editor)->new_name;
    const char *tooltip = tarn_ui_format(ui, "New %s", kind->title);
    if (tarn_ui_styled_button(ui, "new", "New…",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS, .tooltip = tooltip})) {
        tarn_buffer_resize(name, 0);
        tarn_ui_open_popup(ui, "new_menu", TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, 220);
    if (!tarn_ui_begin_popup(ui, "new_menu")) {
        return;
    }
    if (tarn_ui_popup_appearing(ui)) {
        tarn_ui_focus(ui, "name");
    }
    bool wanted = tarn_ui_text_buffer(ui, "name", name, (TarnUiTextOptions){.placeholder = "Name"}).entered;
    const char *preset = NULL;
    for (const char *const *option = kind->presets; option && *option; option++) {
        const char *label = tarn_title_of_name(tarn_ui_arena(ui), *option);
        preset = tarn_ui_menu_item(ui, *option, label, (TarnUiMenuItem){.icon = kind->icon}) ? *option : preset;
    }
    if (!kind->presets) {
        wanted |= tarn_ui_menu_item(ui, "create", tooltip, (TarnUiMenuItem){.icon = kind->icon});
    }
    const char *typed = tarn_buffer_text(name);
    if (wanted || preset) {
        create(context, kind, typed[0] ? typed : preset ? preset : tarn_ui_format(ui, "new_%s", kind->type), preset);
    }
    tarn_ui_end_popup(ui);
}

static void draw_empty(TarnToolContext *context) {
    const TarnAssetKind *kind = tarn_asset_kind_find(context->tool->edits[0]);
    tarn_ui_placeholder(context->ui, "empty", context->tool->icon,
                        tarn_ui_format(context->ui, "%s open here with a double-click in the asset browser",
                                       kind ? kind->plural : "Assets"));
    take_drop(context);
}

bool tarn_tool_begin_header(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    float room = tarn_ui_remaining(ui).width;
    tarn_ui_begin_toolbar(ui, "header");
    draw_picker(context, room);
    const TarnAssetKind *kind = creatable_kind(context->tool);
    if (kind) {
        draw_new(context, kind);
    }
    TarnAssetRef asset = tarn_tool_asset(context);
    if (tarn_asset_ref_is_null(asset)) {
        tarn_ui_end_toolbar(ui);
        draw_empty(context);
        return false;
    }
    if (tarn_ui_icon_button(ui, "reveal", TARN_ICON_FOLDER, "Show in the browser")) {
        tarn_asset_browser_reveal(context->editor, asset.id);
    }
    const char *fault = tarn_tool_document_fault(context);
    if (fault) {
        tarn_ui_end_toolbar(ui);
        tarn_ui_placeholder(ui, "error", TARN_ICON_ERROR, fault);
        return false;
    }
    tarn_ui_space(ui, 6);
    return true;
}

void tarn_tool_end_header(TarnToolContext *context) {
    tarn_ui_end_toolbar(context->ui);
}
