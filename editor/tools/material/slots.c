// The texture slots under the preview.
#include "core/path.h"
#include "tools/asset_browser/browser.h"
#include "tools/material/material_tool.h"

#define SLOT_WIDTH 86.0f
#define SLOT_HEIGHT 100.0f
#define LEAST_SLOT_WIDTH 44.0f

typedef struct Slot {
    const char *name;
    const char *label;
    bool is_parameter;
    TarnAssetRef texture;
} Slot;

TarnAssetRef tarn_material_dragged(TarnToolContext *context, const char *type) {
    size_t size = 0;
    const TarnAssetRef *asset = tarn_ui_dragged(context->ui, TARN_DRAG_ASSETS, &size);
    bool suits =
        size >= sizeof(TarnAssetRef) && tarn_assets_check(tarn_editor_assets(context->editor), *asset, type, NULL);
    return suits ? *asset : (TarnAssetRef){0};
}

void tarn_material_set_texture(TarnToolContext *context, const char *name, bool is_parameter, TarnAssetRef texture) {
    const TarnMaterial *material = tarn_tool_document(context);
    TarnRequest request = tarn_request_begin(context->editor, "asset.set");
    TarnJsonWriter *json = &request.parameters;
    tarn_json_write_id(json, "asset", tarn_tool_asset(context).id);
    tarn_json_begin_object(json, "fields");
    tarn_json_begin_object(json, is_parameter ? "parameters" : name);
    tarn_field_write(&(TarnValueWriter){json, tarn_editor_assets(context->editor)}, is_parameter ? name : "texture",
                     &(TarnField){.type = TARN_FIELD_ASSET}, &texture);
    tarn_json_end_object(json);
    // A map multiplies its colour, so on black it would seem to do nothing.
    bool is_black = material->emissive.r + material->emissive.g + material->emissive.b == 0;
    if (!is_parameter && tarn_text_equal(name, "emissive_map") && is_black && !tarn_asset_ref_is_null(texture)) {
        tarn_field_write(&(TarnValueWriter){.json = json}, "emissive", &(TarnField){.type = TARN_FIELD_COLOR},
                         &(TarnColor){1, 1, 1, 1});
    }
    tarn_json_end_object(json);
    tarn_shell_send(&request, NULL);
}

static void draw_slot_menus(TarnToolContext *context, Slot slot, bool clicked) {
    TarnUi *ui = context->ui;
    bool is_empty = tarn_asset_ref_is_null(slot.texture);
    if (tarn_ui_begin_context_menu(ui, "menu")) {
        if (tarn_ui_menu_item(ui, "show", "Show in the Browser",
                              (TarnUiMenuItem){.icon = TARN_ICON_FOLDER, .disabled = is_empty})) {
            tarn_asset_browser_reveal(context->editor, slot.texture.id);
        }
        if (tarn_ui_menu_item(ui, "clear", "Clear", (TarnUiMenuItem){.icon = TARN_ICON_CLOSE, .disabled = is_empty})) {
            tarn_material_set_texture(context, slot.name, slot.is_parameter, (TarnAssetRef){0});
        }
        tarn_ui_end_popup(ui);
    }
    if (clicked) {
        tarn_ui_open_popup(ui, "list", TARN_UI_BELOW_LAST);
    }
    if (tarn_ui_begin_popup(ui, "list")) {
        uint32_t count = 0;
        const TarnUiChoice *choices = tarn_asset_choices(tarn_ui_arena(ui), context->editor,
                                                         (const char *const[]){"texture"}, 1, slot.texture.id, &count);
        tarn_ui_next_width(ui, 300);
        int32_t chosen = tarn_ui_chooser(ui, choices, count, "Search textures");
        if (chosen >= 0) {
            tarn_material_set_texture(context, slot.name, slot.is_parameter,
                                      (TarnAssetRef){.path = choices[chosen].id});
        }
        tarn_ui_end_popup(ui);
    }
}

static void draw_slot(TarnToolContext *context, Slot slot, float width) {
    TarnUi *ui = context->ui;
    TarnMaterialTool *tool = context->state;
    bool is_empty = tarn_asset_ref_is_null(slot.texture);
    bool found = !is_empty && tarn_assets_resolve(tarn_editor_assets(context->editor), &slot.texture);
    bool waits = tarn_shell_is_drawing(context->shell) &&
                 !tarn_asset_database_has_waker(tarn_editor_asset_database(context->editor));
    TarnThumbnail thumbnail = found ? tarn_thumbnail(tool->thumbnails, slot.texture.id, waits) : (TarnThumbnail){0};
    bool is_broken = !is_empty && (!found || thumbnail.error);
    const char *id = tarn_ui_format(ui, "%s%s", slot.is_parameter ? "parameters/" : "", slot.name);
    tarn_ui_next_width(ui, width);
    tarn_ui_next_height(ui, SLOT_HEIGHT);
    TarnUiItemEvents events =
        tarn_ui_tile(ui, id,
                     (TarnUiItem){.label = slot.label,
                                  .detail = found      ? tarn_path_name(slot.texture.path)
                                            : is_empty ? "None"
                                                       : "Missing",
                                  .icon = is_broken ? TARN_ICON_WARNING : TARN_ICON_TEXTURE,
                                  .icon_color = is_broken ? tarn_ui_theme(ui)->error : tarn_ui_theme(ui)->text_disabled,
                                  .picture = is_broken ? NULL : thumbnail.image});
    bool clicked = events.select && !tarn_ui_last(ui).pressed[TARN_UI_RIGHT];
    TarnAssetRef dragged = tarn_material_dragged(context, "texture");
    if (!tarn_asset_ref_is_null(dragged)) {
        tarn_draw_border(tarn_ui_draw_list(ui), tarn_ui_last(ui).rect, tarn_ui_theme(ui)->radius, 1,
                         tarn_rgba_fade(tarn_ui_theme(ui)->accent_text, 0.6f));
        if (tarn_ui_drop_target(ui, TARN_DRAG_ASSETS).dropped) {
            tarn_material_set_texture(context, slot.name, slot.is_parameter, dragged);
        }
    }
    tarn_ui_push_id(ui, id);
    draw_slot_menus(context, slot, clicked);
    tarn_ui_pop_id(ui);
}

void tarn_material_draw_slots(TarnToolContext *context, const TarnMaterialForm *form) {
    TarnUi *ui = context->ui;
    TarnMaterialTool *tool = context->state;
    const TarnMaterial *material = &form->value.material;
    Slot slots[5 + TARN_SHADER_MAX_INPUTS] = {
        {"base_color_map", "Color", false, material->base_color_map.texture},
        {"metallic_roughness_map", "Metal, Rough", false, material->metallic_roughness_map.texture},
        {"normal_map", "Normal", false, material->normal_map.texture},
        {"occlusion_map", "Occlusion", false, material->occlusion_map.texture},
        {"emissive_map", "Emissive", false, material->emissive_map.texture},
    };
    uint32_t count = 5;
    for (uint32_t i = 0; i < form->input_count; i++) {
        const char *name = form->inputs[i].name;
        if (form->inputs[i].kind == TARN_INPUT_TEXTURE) {
            slots[count++] =
                (Slot){name, tarn_title_of_name(tarn_ui_arena(ui), name), true, form->value.parameters[i].texture};
        }
    }
    if (tarn_shell_is_drawing(context->shell)) {
        tarn_thumbnails_work(tool->thumbnails);
    }
    float width = tarn_clamp((tarn_ui_remaining(ui).width - 8) / (float)count - 2, LEAST_SLOT_WIDTH, SLOT_WIDTH);
    tarn_ui_push_id(ui, "slots");
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 4, 4);
    tarn_ui_set_gap(ui, 2);
    for (uint32_t i = 0; i < count; i++) {
        draw_slot(context, slots[i], width);
    }
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
    if (tarn_shell_is_drawing(context->shell) && tarn_thumbnails_are_pending(tool->thumbnails)) {
        tarn_ui_wake_in(ui, 1.0 / 30);
    }
}
