#include "tools/stage/preview.h"

#include "asset/assets.h"
#include "ecs/module.h"
#include "particles/effects.h"
#include "render/crowd.h"
#include "render/debug_lines.h"
#include "render/geometry.h"
#include "scene/play.h"
#include "tools/fields/fields.h"

#include <tarn/system.h>

#define RADIANS_PER_UNIT 0.008f
#define ZOOM_PER_NOTCH 0.85f

struct TarnPreview {
    TarnToolContext *context;
    TarnPreviewSettings *settings;
    TarnWorld *own;
    TarnWorld *playing;
    TarnWorld *borrowed;
    TarnId root;
    TarnId scenery_key;
    uint64_t frame; // rises when the world advances or is another

    bool must_frame;
    TarnAabb framed;
    bool grid;
    TarnView view;
    TarnEye eye;
    TARN_ARRAY(TarnEntity) outlined;

    TarnRect pixels;
    TarnTarget *target;
    TarnId shown;
    TarnError error;
    uint64_t picture_count;
};

static const TarnField settings_fields[] = {
    TARN_STRUCT_FIELD(TarnPreviewSettings, camera, &tarn_editor_camera_type, "Where it is seen from."),
    TARN_ENUM_FIELD(TarnPreviewSettings, sky, tarn_scenery_sky_names, "What surrounds and lights it."),
    TARN_FIELD(TarnPreviewSettings, panorama, "For that sky.", .asset_type = "texture"),
    TARN_FIELD(TarnPreviewSettings, floor, "Shows a floor."),
    {0},
};

static const TarnPreviewSettings default_settings = {TARN_PREVIEW_CAMERA, .floor = true};

const TarnStruct tarn_preview_settings_type = {
    .name = "Stage", .size = sizeof(TarnPreviewSettings), .defaults = &default_settings, .fields = settings_fields};

static void follow_scenery(TarnPreview *preview) {
    const TarnPreviewSettings *settings = preview->settings;
    TarnId key = tarn_hash_pair(settings->panorama.id, (TarnId){settings->sky + 1, settings->floor});
    if (!tarn_id_equal(key, preview->scenery_key)) {
        TarnScenery scenery = {settings->sky, settings->panorama, settings->floor};
        preview->scenery_key = key;
        tarn_scenery_build(preview->own, scenery);
        if (preview->playing) {
            tarn_scenery_build(preview->playing, scenery);
        }
    }
}

TarnPreview *tarn_preview_create(TarnToolContext *context, TarnPreviewSettings *settings) {
    TarnPreview *preview = TARN_NEW(TarnPreview);
    preview->context = context;
    preview->settings = settings;
    preview->own = tarn_world_create(&(TarnWorldDescription){.assets = tarn_editor_assets(context->editor)});
    tarn_preview_clear(preview);
    follow_scenery(preview);
    return preview;
}

void tarn_preview_destroy(TarnPreview *preview) {
    if (!preview) {
        return;
    }
    tarn_preview_simulate(preview, false);
    tarn_world_destroy(preview->own);
    if (preview->target) {
        tarn_target_destroy(preview->target);
    }
    tarn_array_free(&preview->outlined);
    tarn_free(preview);
}

TarnWorld *tarn_preview_world(const TarnPreview *preview) {
    return preview->borrowed ? preview->borrowed : preview->playing ? preview->playing : preview->own;
}

TarnEntity tarn_preview_root(const TarnPreview *preview) {
    return preview->borrowed ? TARN_NO_ENTITY : tarn_entity_by_id(tarn_preview_world(preview), preview->root);
}

void tarn_preview_clear(TarnPreview *preview) {
    tarn_preview_simulate(preview, false);
    TarnEntity root = tarn_entity_by_id(preview->own, preview->root);
    if (!tarn_entity_is_null(root)) {
        tarn_entity_destroy(preview->own, root);
    }
    preview->root = tarn_entity_id(preview->own, tarn_scene_spawn(preview->own, "Stage", TARN_NO_ENTITY));
    preview->outlined.count = 0;
}

void tarn_preview_show_world(TarnPreview *preview, TarnWorld *world) {
    preview->frame += world != preview->borrowed;
    preview->borrowed = world;
}

void tarn_preview_advance(TarnPreview *preview, double seconds) {
    tarn_world_advance(tarn_preview_world(preview), seconds);
    preview->frame++;
}

void tarn_preview_touch(TarnPreview *preview) {
    preview->frame++;
}

void tarn_preview_simulate(TarnPreview *preview, bool on) {
    if (on == (preview->playing != NULL)) {
        return;
    }
    if (on) {
        tarn_editor_catch_up(preview->context->editor);
        follow_scenery(preview);
        preview->playing = tarn_scene_begin_play(preview->own, 0);
    } else {
        tarn_world_destroy(preview->playing);
        preview->playing = NULL;
    }
    preview->outlined.count = 0;
    preview->frame++;
}

bool tarn_preview_is_simulating(const TarnPreview *preview) {
    return preview->playing != NULL;
}

void tarn_preview_frame_box(TarnPreview *preview, TarnAabb box) {
    preview->must_frame = true;
    preview->framed = box;
}

void tarn_preview_frame(TarnPreview *preview) {
    tarn_preview_frame_box(preview, (TarnAabb){{1, 1, 1}, {-1, -1, -1}});
}

static void frame_now(TarnPreview *preview, TarnRect rect) {
    TarnWorld *world = tarn_preview_world(preview);
    tarn_world_update_transforms(world);
    TarnAabb box = preview->framed;
    box = tarn_aabb_is_empty(box) ? tarn_subtree_bounds(world, tarn_preview_root(preview)) : box;
    box = tarn_aabb_is_empty(box) ? tarn_particles_bounds(world) : box;
    box = tarn_aabb_is_empty(box) ? (TarnAabb){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}} : box;
    tarn_editor_camera_frame(&preview->settings->camera, box, rect.width / rect.height);
    // The first layout of a panel is only a guess, so it goes on until the size has settled.
    preview->must_frame = rect.width != preview->eye.rect.width || rect.height != preview->eye.rect.height;
}

static void navigate(TarnPreview *preview, TarnUiArea *area, uint32_t flags) {
    TarnUi *ui = preview->context->ui;
    TarnEditorCamera *camera = &preview->settings->camera;
    uint32_t modifiers = tarn_ui_modifiers(ui);
    bool takes_left = !(flags & TARN_PREVIEW_KEEP_LEFT) || modifiers & TARN_UI_ALT;
    bool turns = area->held[TARN_UI_RIGHT] || (takes_left && area->held[TARN_UI_LEFT]);
    bool just_pressed = area->pressed[TARN_UI_LEFT] || area->pressed[TARN_UI_MIDDLE] || area->pressed[TARN_UI_RIGHT];
    TarnVec2 delta = just_pressed ? (TarnVec2){0, 0} : area->delta;
    if (area->held[TARN_UI_MIDDLE] || (turns && modifiers & TARN_UI_SHIFT)) {
        float unit = tarn_eye_unit(&preview->eye, camera->target);
        tarn_editor_camera_move(camera, tarn_vec3(-delta.x * unit, delta.y * unit, 0));
    } else if (turns) {
        tarn_editor_camera_orbit(camera, (TarnVec2){-delta.x * RADIANS_PER_UNIT, -delta.y * RADIANS_PER_UNIT});
    }
    if (area->wheel.y != 0) {
        tarn_editor_camera_zoom(camera, powf(ZOOM_PER_NOTCH, tarn_clamp(area->wheel.y, -50, 50)), camera->target);
    }
    if (area->hovered && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_F, 0})) {
        tarn_preview_frame(preview);
    }
    if (flags & TARN_PREVIEW_KEEP_LEFT && takes_left && !area->released[TARN_UI_LEFT]) {
        area->held[TARN_UI_LEFT] = area->pressed[TARN_UI_LEFT] = false;
    }
}

static void show_picture(TarnPreview *preview, TarnRect rect) {
    TarnUi *ui = preview->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    preview->pixels = tarn_draw_to_pixels(list, rect);
    preview->pixels.width = tarn_clamp(preview->pixels.width, 1, TARN_TARGET_LIMIT);
    preview->pixels.height = tarn_clamp(preview->pixels.height, 1, TARN_TARGET_LIMIT);
    if (!preview->target && tarn_shell_is_drawing(preview->context->shell)) {
        preview->target =
            tarn_target_create((uint32_t)preview->pixels.width, (uint32_t)preview->pixels.height, &preview->error);
    }
    if (preview->target && !preview->error.message[0]) {
        tarn_draw_image(list, rect, tarn_target_image(preview->target), TARN_UV_WHOLE, 0xffffffffu);
        return;
    }
    tarn_draw_rect(list, rect, 0, tarn_ui_theme(ui)->window);
    tarn_ui_draw_text(ui, rect, preview->error.message, (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
}

TarnUiArea tarn_preview_draw(TarnPreview *preview, const char *id, uint32_t flags) {
    TarnShell *shell = preview->context->shell;
    TarnUiArea area = tarn_ui_area(preview->context->ui, id, "image", TARN_UI_TAKES_WHEEL);
    follow_scenery(preview);
    navigate(preview, &area, flags);
    if (preview->must_frame && area.rect.width > 1 && area.rect.height > 1) {
        frame_now(preview, area.rect);
    }
    if (preview->playing && !preview->borrowed) {
        if (tarn_shell_delta(shell) > 0) {
            tarn_preview_advance(preview, tarn_shell_delta(shell));
        }
        if (tarn_shell_has_window(shell)) {
            tarn_shell_request_frame(shell);
        }
    } else if (!preview->borrowed) {
        tarn_debug_clear(preview->own);
    }
    preview->grid = flags & TARN_PREVIEW_GRID;
    preview->outlined.count = 0;
    preview->view = tarn_editor_camera_view(&preview->settings->camera);
    preview->eye = tarn_eye(&preview->view, area.rect);
    show_picture(preview, area.rect);
    return area;
}

const TarnEye *tarn_preview_eye(const TarnPreview *preview) {
    return &preview->eye;
}

void tarn_preview_outline(TarnPreview *preview, const TarnEntity *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tarn_array_push(&preview->outlined, entities[i]);
    }
}

static void draw_sky_menu(TarnPreview *preview) {
    TarnUi *ui = preview->context->ui;
    TarnPreviewSettings *settings = preview->settings;
    for (TarnScenerySky sky = 0; sky < TARN_SCENERY_PANORAMA; sky++) {
        const char *name = tarn_scenery_sky_names[sky];
        if (tarn_ui_menu_item(ui, name, tarn_title_of_name(tarn_ui_arena(ui), name),
                              (TarnUiMenuItem){.checkable = true, .checked = settings->sky == sky})) {
            settings->sky = sky;
        }
    }
    tarn_ui_separator(ui);
    tarn_ui_next_width(ui, 260);
    tarn_ui_begin_column(ui);
    const TarnStruct *type =
        tarn_fields_subset(tarn_ui_arena(ui), &tarn_preview_settings_type, (const char *const[]){"panorama", NULL});
    TarnFieldEdit edit =
        tarn_fields_draw((TarnFieldsView){.editor = preview->context->editor, .type = type, .value = settings});
    if (edit.changed) {
        tarn_field_edit_apply(&edit, settings);
        settings->sky = tarn_asset_ref_is_null(settings->panorama) ? TARN_SCENERY_DAY : TARN_SCENERY_PANORAMA;
    }
    tarn_ui_end_column(ui);
}

void tarn_preview_buttons(TarnPreview *preview) {
    TarnUi *ui = preview->context->ui;
    TarnPreviewSettings *settings = preview->settings;
    tarn_ui_next_width(ui, 112);
    if (tarn_ui_begin_combo(ui, "sky", tarn_title_of_name(tarn_ui_arena(ui), tarn_scenery_sky_names[settings->sky]),
                            TARN_ICON_SKY_LIGHT)) {
        draw_sky_menu(preview);
        tarn_ui_end_popup(ui);
    }
    settings->floor ^= tarn_ui_icon_toggle(ui, "floor", TARN_ICON_PLANE, "Floor", settings->floor);
    if (tarn_ui_icon_button(ui, "frame", TARN_ICON_FRAME, "Frame (F)")) {
        tarn_preview_frame(preview);
    }
}

// All that the picture depends on.
static TarnId picture_key(const TarnPreview *preview) {
    TarnWorld *world = tarn_preview_world(preview);
    TarnEditor *editor = preview->context->editor;
    const uint64_t numbers[] = {preview->frame,
                                preview->borrowed ? tarn_editor_revision(editor) : 0,
                                tarn_world_structure_revision(world),
                                tarn_world_revision(world),
                                tarn_crowds_revision(world),
                                tarn_assets_version(tarn_editor_assets(editor)),
                                (uint64_t)preview->pixels.width,
                                (uint64_t)preview->pixels.height,
                                preview->grid};
    TarnHasher hasher = {0};
    tarn_hasher_add(&hasher, numbers, sizeof(numbers));
    tarn_struct_hash(&tarn_preview_settings_type, preview->settings, &hasher);
    const TarnDebugLines *lines = tarn_debug_lines(world);
    for (uint32_t i = 0; i < lines->lists[TARN_LINES_FRAME].count; i++) {
        tarn_hasher_add(&hasher, &lines->lists[TARN_LINES_FRAME].items[i], sizeof(TarnDebugLine));
    }
    for (uint32_t i = 0; i < preview->outlined.count; i++) {
        tarn_hasher_add(&hasher, &preview->outlined.items[i], sizeof(TarnEntity));
    }
    return tarn_hasher_finish(&hasher);
}

void tarn_preview_render(TarnPreview *preview) {
    if (!preview || !preview->target || tarn_id_equal(picture_key(preview), preview->shown)) {
        return;
    }
    TarnShell *shell = preview->context->shell;
    TarnWorld *world = tarn_preview_world(preview);
    if (preview->settings->sky == TARN_SCENERY_STUDIO && !preview->borrowed) {
        tarn_scenery_face(world, tarn_editor_camera_rotation(&preview->settings->camera));
    }
    TarnView view = preview->view;
    view.interactive = tarn_shell_has_window(shell);
    view.preview_lighting = true;
    view.display_scale = tarn_shell_scale(shell);
    view.grid = preview->grid;
    view.outlined = preview->outlined.items;
    view.outlined_count = preview->outlined.count;
    TarnError error = {0};
    if (tarn_target_resize(preview->target, (uint32_t)preview->pixels.width, (uint32_t)preview->pixels.height,
                           &error) &&
        tarn_render_view(world, &view, preview->target, &error)) {
        error.message[0] = 0;
    }
    if (!tarn_text_equal(error.message, preview->error.message)) {
        preview->error = error;
        tarn_shell_request_frame(shell);
    }
    // Drawing waits for assets, and so can move their version on.
    preview->shown = picture_key(preview);
    preview->picture_count++;
}

uint64_t tarn_preview_picture_count(const TarnPreview *preview) {
    return preview->picture_count;
}
