// Which tool shows which asset.
#include "asset/assets.h"
#include "ecs/value.h"
#include "shell/code_editor.h"
#include "tools/asset_browser/browser.h"
#include "tools/asset_tool/local.h"
#include "tools/entity_editor/entity_editor.h"

typedef struct AssetToolSettings {
    TarnAssetRef asset;
} AssetToolSettings;

static const TarnField settings_fields[] = {TARN_FIELD(AssetToolSettings, asset, "What is edited."), {0}};

const TarnStruct tarn_asset_tool_settings = {
    .name = "AssetTool", .size = sizeof(AssetToolSettings), .fields = settings_fields};

bool tarn_tool_edits(const TarnTool *tool, const char *type) {
    for (size_t i = 0; type && i < TARN_COUNT(tool->edits); i++) {
        if (tarn_text_equal(tool->edits[i], type)) {
            return true;
        }
    }
    return false;
}

const TarnTool *tarn_tool_for_type(const char *type) {
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        if (tarn_tool_edits(tarn_tool_at(position), type)) {
            return tarn_tool_at(position);
        }
    }
    return NULL;
}

static TarnAssetRef *asset_setting(TarnToolContext *context) {
    const TarnField *field = context->tool->settings ? tarn_struct_field(context->tool->settings, "asset") : NULL;
    if (!field || field->type != TARN_FIELD_ASSET || field->list) {
        tarn_panic("the tool \"%s\" needs a TarnAssetRef setting called \"asset\"", context->tool->name);
    }
    return tarn_field_in(field, context->settings);
}

void tarn_tool_open_asset(TarnEditor *editor, const TarnTool *tool, TarnAssetRef asset) {
    TarnToolContext *context = tarn_tool_context(editor, tool);
    tarn_assets_resolve(tarn_editor_assets(editor), &asset);
    TarnAssetRef *setting = asset_setting(context);
    bool is_other = !tarn_asset_ref_equal(*setting, asset);
    *setting = asset;
    if (tool->opened && is_other) {
        tool->opened(context);
    }
    tarn_tool_show(editor, tool);
}

TarnAssetRef tarn_tool_asset(TarnToolContext *context) {
    TarnAssets *assets = tarn_editor_assets(context->editor);
    TarnAssetRef *asset = asset_setting(context);
    bool usable = !tarn_asset_ref_is_null(*asset) && tarn_assets_resolve(assets, asset) &&
                  tarn_tool_edits(context->tool, tarn_assets_type_of(assets, *asset));
    return usable ? *asset : (TarnAssetRef){0};
}

static bool open_asset(TarnCall *call) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    if (!tarn_assets_check(assets, asset, NULL, call->error)) {
        return false;
    }
    const char *type = tarn_assets_type_of(assets, asset);
    const char *wanted = tarn_call_string(call, "tool", NULL);
    const TarnTool *tool = wanted ? tarn_tool_find(wanted) : tarn_tool_for_type(type);
    if (wanted && tool != &tarn_asset_preview_tool && !(tool && tarn_tool_edits(tool, type))) {
        return tarn_call_reject(call, "there is no tool \"%s\" that opens %s, which is a %s", wanted, asset.path, type);
    }
    if (tool && tool != &tarn_asset_preview_tool) {
        tarn_tool_open_asset(call->editor, tool, asset);
    } else if (!tool && tarn_text_equal(type, "scene")) {
        tarn_shell_open_scene(tarn_shell(call->editor), asset.path);
    } else if (!tool && tarn_text_equal(type, "prefab")) {
        const char *shown = tarn_show_prefab(call->editor, asset, call->error);
        if (!shown) {
            return false;
        }
        tool = tarn_tool_find(shown);
    } else if (!tool && tarn_text_equal(type, "script")) {
        tarn_shell_open_code(call->editor, asset.path, 1);
    } else {
        tool = &tarn_asset_preview_tool;
        tarn_asset_preview_open(call->editor, asset.id);
    }
    if (tool) {
        tarn_json_write_string(call->result, "tool", tool->name);
    }
    return true;
}

TARN_COMMAND(open_asset, .name = "asset.open", .title = "Open Asset",
             .help =
                 "Shows an asset in the tool for its type, as a double-click does, and gives that \"tool\". A scene "
                 "becomes the open one, and a script goes to the code editor.",
             .parameters = {TARN_REQUIRED("asset", ASSET, "The file."),
                            TARN_PARAMETER("tool", STRING, "Another tool that can show it, such as \"preview\".")});
