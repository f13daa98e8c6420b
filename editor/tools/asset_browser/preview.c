// One asset at a time: its picture or sound, its facts, and its import settings or fields.
#include "asset/art_types.h"
#include "asset/document.h"
#include "core/path.h"
#include "ecs/value.h"
#include "project/assets/material_form.h"
#include "project/assets/meta.h"
#include "script/data.h"
#include "script/scripts.h"
#include "tools/asset_browser/browser.h"
#include "tools/asset_browser/picture.h"
#include "tools/asset_browser/sound.h"
#include "tools/asset_tool/asset_tool.h"
#include "tools/fields/fields.h"

#define DETAILS_WIDTH 380.0f
#define LEAST_WIDTH_SIDE_BY_SIDE 620.0f
#define RADIANS_PER_UNIT 0.01f
#define MAX_PITCH 1.55f

typedef struct PreviewSettings {
    TarnAssetRef asset;
    float yaw;
    float pitch;
    float zoom;
    TarnChannels channels;
} PreviewSettings;

typedef struct Preview {
    TarnPictureSubject subject;
    TarnTarget *target;
    TarnId picture_key; // of what the target shows
    char *picture_error;
    TarnSoundPlayer player;

    // A copy of the import settings or the material.
    const TarnStruct *fields_type;
    void *fields;
    TarnId fields_key;
} Preview;

static const PreviewSettings default_settings = {.yaw = 0.6f, .pitch = -0.4f, .zoom = 1};

void tarn_asset_preview_open(TarnEditor *editor, TarnId asset) {
    PreviewSettings *settings = tarn_tool_context(editor, &tarn_asset_preview_tool)->settings;
    *settings = default_settings;
    settings->asset.id = asset;
    tarn_assets_resolve(tarn_editor_assets(editor), &settings->asset);
    tarn_tool_show(editor, &tarn_asset_preview_tool);
}

static void drop_fields(Preview *preview) {
    if (preview->fields) {
        tarn_struct_delete(preview->fields_type, preview->fields);
    }
    preview->fields = NULL;
    preview->fields_key = (TarnId){0};
}

static void let_go(Preview *preview) {
    tarn_sound_player_stop(&preview->player);
    tarn_picture_subject_clear(&preview->subject);
    drop_fields(preview);
}

static bool follow_asset(TarnToolContext *context) {
    Preview *preview = context->state;
    const PreviewSettings *settings = context->settings;
    const TarnAssetEntry *entry = tarn_catalog_find(
        tarn_asset_database_catalog(tarn_editor_asset_database(context->editor)), settings->asset, NULL);
    if (!entry || !tarn_id_equal(entry->id, preview->subject.entry.id) ||
        !tarn_text_equal(entry->type, preview->subject.entry.type)) {
        let_go(preview);
    }
    if (entry && !preview->subject.assets) {
        TarnAssetEntry asset = *entry;
        tarn_picture_subject_set(&preview->subject, tarn_editor_assets(context->editor), &asset);
    } else if (entry) {
        preview->subject.entry = *entry;
    }
    if (entry && !tarn_asset_database_has_waker(tarn_editor_asset_database(context->editor))) {
        tarn_asset_wait(preview->subject.assets, preview->subject.handle, NULL);
    }
    return entry != NULL;
}

static const void *data_as(const Preview *preview, const TarnAssetType *type) {
    return tarn_asset_data(preview->subject.assets, preview->subject.handle, type);
}

static void update_picture(TarnToolContext *context, TarnRect rect, bool is_moving) {
    Preview *preview = context->state;
    const PreviewSettings *settings = context->settings;
    float scale = tarn_shell_scale(context->shell);
    uint32_t size[] = {(uint32_t)tarn_min(tarn_max(rect.width * scale, 1), TARN_TARGET_LIMIT),
                       (uint32_t)tarn_min(tarn_max(rect.height * scale, 1), TARN_TARGET_LIMIT)};
    TarnHasher hasher = {0};
    uint64_t version = tarn_assets_version(preview->subject.assets);
    tarn_hasher_add(&hasher, &is_moving, sizeof(is_moving));
    tarn_hasher_add(&hasher, size, sizeof(size));
    tarn_hasher_add(&hasher, &version, sizeof(version));
    tarn_struct_hash(context->tool->settings, settings, &hasher);
    TarnId key = tarn_hasher_finish(&hasher);
    if (tarn_id_equal(key, preview->picture_key)) {
        return;
    }
    preview->picture_key = key;
    TarnError error;
    preview->target = preview->target ? preview->target : tarn_target_create(size[0], size[1], &error);
    TarnPictureView view = {settings->yaw, settings->pitch, settings->zoom, settings->channels, false, is_moving};
    bool drawn = preview->target && tarn_target_resize(preview->target, size[0], size[1], &error) &&
                 tarn_picture_draw(&preview->subject, view, preview->target, &error);
    tarn_free(preview->picture_error);
    preview->picture_error = drawn ? NULL : tarn_text_copy(error.message);
}

static void orbit(PreviewSettings *settings, TarnUiArea area) {
    if (area.held[TARN_UI_LEFT] || area.held[TARN_UI_MIDDLE] || area.held[TARN_UI_RIGHT]) {
        settings->yaw = remainderf(settings->yaw - area.delta.x * RADIANS_PER_UNIT, 2 * TARN_PI);
        settings->pitch = tarn_min(tarn_max(settings->pitch - area.delta.y * RADIANS_PER_UNIT, -MAX_PITCH), MAX_PITCH);
    }
    settings->zoom = tarn_min(tarn_max(settings->zoom * powf(1.15f, area.wheel.y), 0.25f), 16);
    if (area.double_clicked) {
        TarnAssetRef asset = settings->asset;
        *settings = default_settings;
        settings->asset = asset;
    }
}

static void play_from(TarnToolContext *context, const TarnSound *sound, double second) {
    TarnError error;
    if (!tarn_sound_player_start(&((Preview *)context->state)->player, sound, second, &error)) {
        tarn_ui_toast(context->ui, TARN_LOG_WARNING, "%s", error.message);
    }
}

static void draw_playhead(TarnToolContext *context, const TarnSound *sound, TarnUiArea area) {
    double length = tarn_sound_seconds(sound);
    if (area.clicked[TARN_UI_LEFT]) {
        play_from(context, sound, length * (area.pointer.x - area.rect.x) / area.rect.width);
    }
    double second = tarn_sound_player_update(&((Preview *)context->state)->player);
    if (second >= 0 && length > 0) {
        TarnRect line = {area.rect.x + area.rect.width * (float)(second / length), area.rect.y, 1, area.rect.height};
        tarn_draw_rect(tarn_ui_draw_list(context->ui), line, 0, tarn_ui_theme(context->ui)->text);
        tarn_ui_wake_in(context->ui, 1.0 / 30);
    }
}

static void draw_picture(TarnToolContext *context) {
    Preview *preview = context->state;
    TarnUi *ui = context->ui;
    const TarnPictureSubject *subject = &preview->subject;
    TarnAssetState state = tarn_asset_state(subject->assets, subject->handle);
    if (state != TARN_ASSET_READY || !tarn_picture_exists_for(subject->entry.type)) {
        const char *text = state == TARN_ASSET_LOADING ? "Loading…"
                           : state == TARN_ASSET_READY ? "No preview for this type"
                                                       : "It does not load";
        tarn_ui_placeholder(ui, "no_picture",
                            state == TARN_ASSET_FAILED ? TARN_ICON_ERROR : tarn_asset_type_icon(subject->entry.type),
                            text);
        return;
    }
    TarnUiArea area = tarn_ui_area(ui, "picture", "image", TARN_UI_TAKES_WHEEL);
    if (tarn_picture_orbits(subject->entry.type)) {
        orbit(context->settings, area);
    }
    if (tarn_shell_is_drawing(context->shell)) {
        update_picture(context, area.rect, area.dragging && !area.released[TARN_UI_LEFT]);
    }
    if (preview->target && !preview->picture_error) {
        tarn_draw_image(tarn_ui_draw_list(ui), area.rect, tarn_target_image(preview->target), TARN_UV_WHOLE,
                        0xffffffffu);
    }
    const TarnSound *sound = data_as(preview, &tarn_sound_type);
    if (sound) {
        draw_playhead(context, sound, area);
    }
}

static void draw_toolbar(TarnToolContext *context) {
    static const char *const channel_labels[] = {"RGBA", "RGB", "R", "G", "B", "A"};
    Preview *preview = context->state;
    PreviewSettings *settings = context->settings;
    TarnUi *ui = context->ui;
    TarnAssetEntry entry = preview->subject.entry;
    tarn_ui_begin_toolbar(ui, "toolbar");
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_styled_label(ui, "path", entry.path,
                         (TarnUiLabel){.role = TARN_UI_STRONG, .icon = tarn_asset_type_icon(entry.type)});
    for (uint32_t i = 0; data_as(preview, &tarn_texture_type) && i < TARN_COUNT(channel_labels); i++) {
        TarnUiButtonStyle style = {.look = TARN_UI_FLAT, .toggle = true, .on = settings->channels == i};
        if (tarn_ui_styled_button(ui, channel_labels[i], channel_labels[i], style)) {
            settings->channels = (TarnChannels)i;
        }
    }
    const TarnSound *sound = data_as(preview, &tarn_sound_type);
    bool is_playing = tarn_sound_player_update(&preview->player) >= 0;
    if (sound && tarn_ui_icon_toggle(ui, "play", is_playing ? TARN_ICON_STOP : TARN_ICON_PLAY,
                                     is_playing ? "Stop" : "Play", is_playing)) {
        if (is_playing) {
            tarn_sound_player_stop(&preview->player);
        } else {
            play_from(context, sound, 0);
        }
    }
    if (tarn_ui_icon_button(ui, "uses", TARN_ICON_SEARCH, "Find uses")) {
        tarn_browser_find_uses(tarn_browser_of(context->editor), (TarnTextList){.items = &entry.path, .count = 1});
    }
    if (tarn_ui_icon_button(ui, "reveal", TARN_ICON_FOLDER, "Show in the browser")) {
        tarn_asset_browser_reveal(context->editor, entry.id);
    }
    tarn_ui_end_toolbar(ui);
}

static void draw_fact(TarnUi *ui, const char *id, const char *label, const char *text) {
    tarn_ui_begin_property(ui, id, label, NULL, false);
    tarn_ui_label(ui, id, text);
    tarn_ui_end_property(ui);
}

static void draw_model_facts(TarnUi *ui, const TarnModel *model) {
    TarnVec3 size =
        tarn_aabb_is_empty(model->bounds) ? (TarnVec3){0} : tarn_vec3_subtract(model->bounds.max, model->bounds.min);
    draw_fact(ui, "size", "Size",
              tarn_ui_format(ui, "%s × %s × %s m", tarn_fixed_text(size.x, 2).text, tarn_fixed_text(size.y, 2).text,
                             tarn_fixed_text(size.z, 2).text));
    draw_fact(ui, "triangles", "Triangles", tarn_ui_format(ui, "%llu", (unsigned long long)model->triangle_count));
    draw_fact(ui, "nodes", "Nodes", tarn_ui_format(ui, "%u", model->node_count));
    if (model->joint_count > 0) {
        draw_fact(ui, "joints", "Joints", tarn_ui_format(ui, "%u", model->joint_count));
    }
}

// Each can be dragged to a field by itself.
static void draw_part(TarnToolContext *context, const TarnAssetEntry *model, const char *type, const char *name,
                      TarnIcon icon) {
    TarnUi *ui = context->ui;
    const char *part = tarn_ui_format(ui, "%s/%s", type, name);
    if (tarn_ui_item(ui, part, (TarnUiItem){.label = name, .detail = type, .icon = icon}).activate &&
        tarn_text_equal(type, "clip")) {
        tarn_tool_open_asset(context->editor, tarn_tool_for_type(type),
                             (TarnAssetRef){model->id, model->path, tarn_text_intern(part)});
    }
    if (tarn_ui_drag_source(ui)) {
        TarnAssetRef reference = {model->id, model->path, tarn_text_intern(part)};
        tarn_ui_set_drag(ui, TARN_DRAG_ASSETS, &reference, sizeof(reference), icon, name);
    }
}

static void draw_model_parts(TarnToolContext *context, const TarnModel *model) {
    TarnUi *ui = context->ui;
    const TarnAssetEntry *entry = &((Preview *)context->state)->subject.entry;
    if (!tarn_ui_section(ui, "parts", "Parts", NULL, (TarnUiSectionStyle){.help = "Drag one to a field of its type."})
             .open) {
        return;
    }
    tarn_ui_push_id(ui, "parts");
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        draw_part(context, entry, "mesh", model->meshes[i].name, TARN_ICON_MESH);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        draw_part(context, entry, "material", model->materials[i].name, TARN_ICON_MATERIAL);
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        draw_part(context, entry, "texture", model->textures[i].name, TARN_ICON_TEXTURE);
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        draw_part(context, entry, "clip", model->clips[i].name, TARN_ICON_ANIMATION);
    }
    tarn_ui_pop_id(ui);
}

static void draw_facts(TarnToolContext *context) {
    const Preview *preview = context->state;
    TarnUi *ui = context->ui;
    const char *error = tarn_asset_error(preview->subject.assets, preview->subject.handle);
    error = error ? error : preview->picture_error;
    if (error) {
        tarn_ui_styled_label(ui, "error", error, (TarnUiLabel){.wrap = true, .color = tarn_ui_theme(ui)->error});
    }
    const TarnModel *model = data_as(preview, &tarn_model_type);
    const TarnTexture *texture = data_as(preview, &tarn_texture_type);
    const TarnSound *sound = data_as(preview, &tarn_sound_type);
    if (model) {
        draw_model_facts(ui, model);
    } else if (texture) {
        const char *space = texture->format != TARN_TEXTURE_RGBA8 ? "HDR" : texture->srgb ? "sRGB" : "Linear";
        draw_fact(ui, "size", "Size", tarn_ui_format(ui, "%u × %u", texture->width, texture->height));
        draw_fact(ui, "format", "Format", tarn_ui_format(ui, "%s%s", space, texture->has_alpha ? " with alpha" : ""));
    } else if (sound) {
        draw_fact(ui, "length", "Length",
                  tarn_ui_format(ui, "%s s", tarn_fixed_text(tarn_sound_seconds(sound), 2).text));
        draw_fact(ui, "format", "Format",
                  tarn_ui_format(ui, "%u Hz, %u channel%s", sound->rate, sound->file_channels,
                                 sound->file_channels == 1 ? "" : "s"));
    }
}

static void refresh_fields(TarnToolContext *context) {
    Preview *preview = context->state;
    const TarnPictureSubject *subject = &preview->subject;
    uint64_t revision = tarn_asset_database_revision(tarn_editor_asset_database(context->editor));
    TarnId key = tarn_hash_pair(tarn_number_key(revision + tarn_scripts_revision()),
                                tarn_number_key(tarn_asset_version(subject->assets, subject->handle)));
    if (tarn_id_equal(key, preview->fields_key)) {
        return;
    }
    drop_fields(preview);
    preview->fields_key = key;
    const TarnAssetDocument *format = tarn_asset_document_of(subject->entry.type);
    const void *value = format ? data_as(preview, tarn_asset_type_find(subject->entry.type)) : NULL;
    const TarnImporter *importer = tarn_importer_for(subject->entry.path);
    if (value) {
        preview->fields_type = format->type;
        preview->fields = tarn_struct_new(format->type, value);
    } else if (tarn_text_equal(subject->entry.type, tarn_data_type.name)) {
        preview->fields =
            tarn_data_load(subject->assets, (TarnAssetRef){.id = subject->entry.id}, &preview->fields_type, NULL);
    } else if (importer && importer->settings) {
        TarnMeta meta;
        bool read = tarn_meta_read(tarn_editor_directory(context->editor), subject->entry.path, &meta, NULL);
        preview->fields_type = importer->settings;
        preview->fields = read ? tarn_meta_settings(&meta, importer, NULL) : NULL;
        tarn_meta_free(&meta);
    }
}

static TarnRequest request_about(TarnToolContext *context, const char *method) {
    TarnRequest request = tarn_request_begin(context->editor, method);
    tarn_json_write_id(&request.parameters, "asset", ((Preview *)context->state)->subject.entry.id);
    return request;
}

static void draw_fields(TarnToolContext *context) {
    Preview *preview = context->state;
    refresh_fields(context);
    if (!preview->fields) {
        return;
    }
    TarnUi *ui = context->ui;
    bool is_document = tarn_asset_document_of(preview->subject.entry.type) ||
                       tarn_text_equal(preview->subject.entry.type, tarn_data_type.name);
    if (!tarn_ui_section(ui, "fields", is_document ? preview->fields_type->name : "Import Settings", NULL,
                         (TarnUiSectionStyle){0})
             .open) {
        return;
    }
    tarn_ui_push_id(ui, "fields");
    TarnFieldsView view = {.editor = context->editor,
                           .type = preview->fields_type,
                           .value = preview->fields,
                           .only_commits = !is_document};
    if (view.type == &tarn_material_struct) {
        const TarnMaterialForm *form = tarn_material_form(tarn_ui_arena(ui), preview->fields, preview->subject.assets);
        view.type = &form->type;
        view.value = &form->value;
    }
    TarnFieldEdit edit = tarn_fields_draw(view);
    tarn_ui_pop_id(ui);
    if (tarn_field_edit_begin(&edit)) {
        TarnRequest request = request_about(context, is_document ? "asset.set" : "asset.configure");
        tarn_field_edit_write(&edit, &request.parameters, is_document ? "fields" : "settings", view.value, (TarnId){0});
        tarn_shell_send(&request, NULL);
    }
    tarn_field_edit_end(&edit);
}

static void draw_details(TarnToolContext *context) {
    Preview *preview = context->state;
    TarnUi *ui = context->ui;
    tarn_ui_begin_scroll(ui, "details");
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, tarn_ui_theme(ui)->padding, tarn_ui_theme(ui)->padding);
    draw_facts(context);
    draw_fields(context);
    if (data_as(preview, &tarn_model_type)) {
        TarnUiButtonStyle style = {.icon = TARN_ICON_MATERIAL,
                                   .tooltip = "Writes its materials to files that can be edited"};
        if (tarn_ui_styled_button(ui, "extract", "Extract Materials", style)) {
            TarnRequest request = request_about(context, "asset.extract_materials");
            tarn_shell_send(&request, NULL);
        }
    }
    const TarnModel *model = data_as(preview, &tarn_model_type);
    if (model) {
        draw_model_parts(context, model);
    }
    if (tarn_text_equal(preview->subject.entry.type, "prefab") && tarn_ui_button(ui, "edit", "Edit Prefab")) {
        TarnRequest request = tarn_request_begin(context->editor, "asset.open");
        tarn_json_write_id(&request.parameters, "asset", preview->subject.entry.id);
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_end_column(ui);
    tarn_ui_end_scroll(ui);
}

static void draw_preview(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    if (!follow_asset(context)) {
        tarn_ui_placeholder(ui, "empty", TARN_ICON_EYE, "Double-click an asset to see it here");
        return;
    }
    draw_toolbar(context);
    if (tarn_ui_remaining(ui).width < LEAST_WIDTH_SIDE_BY_SIDE) {
        tarn_ui_next_height(ui, tarn_ui_remaining(ui).height * 0.45f);
        draw_picture(context);
        draw_details(context);
        return;
    }
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    draw_picture(context);
    tarn_ui_next_width(ui, DETAILS_WIDTH);
    draw_details(context);
    tarn_ui_end_row(ui);
}

// A closed preview holds no asset, and is silent.
static void update_preview(TarnToolContext *context) {
    if (!tarn_tool_is_visible(context->editor, context->tool)) {
        let_go(context->state);
    }
}

static void destroy_preview(TarnToolContext *context) {
    Preview *preview = context->state;
    let_go(preview);
    if (preview->target) {
        tarn_target_destroy(preview->target);
    }
    tarn_free(preview->picture_error);
}

static const char *const channel_names[] = {"all", "color", "red", "green", "blue", "alpha", NULL};

static const TarnField settings_fields[] = {
    TARN_FIELD(PreviewSettings, asset, "What is shown."),
    TARN_FIELD(PreviewSettings, yaw, "Around it.", .angle = true),
    TARN_FIELD(PreviewSettings, pitch, "Negative looks from above.", .angle = true, .min = -MAX_PITCH,
               .max = MAX_PITCH),
    TARN_FIELD(PreviewSettings, zoom, "1 fits it in view.", .min = 0.25, .max = 16),
    TARN_ENUM_FIELD(PreviewSettings, channels, channel_names, "Of a texture."),
    {0},
};

static const TarnStruct settings_type = {
    .name = "AssetPreview", .size = sizeof(PreviewSettings), .defaults = &default_settings, .fields = settings_fields};

TARN_TOOL(tarn_asset_preview_tool, .name = "preview", .title = "Asset Preview", .icon = TARN_ICON_EYE,
          .place = TARN_PLACE_FLOATING, .starts_closed = true, .floating_size = {840, 390}, .no_padding = true,
          .no_scroll = true, .settings = &settings_type, .state_size = sizeof(Preview), .destroy = destroy_preview,
          .draw = draw_preview, .update = update_preview);
