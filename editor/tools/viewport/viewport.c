// The viewport tool: the scene through the editor's camera, or in Play through the game's.
#include "tools/viewport/viewport.h"

#include "shell/action.h"
#include "tools/create_menu.h"
#include "tools/entity_editor/entity_editor.h"

static TarnSceneCamera *camera_of_scene(TarnViewport *viewport, const char *scene) {
    for (uint32_t i = 0; i < viewport->scene_cameras.count; i++) {
        if (tarn_text_equal(viewport->scene_cameras.items[i].scene, scene)) {
            return &viewport->scene_cameras.items[i];
        }
    }
    return NULL;
}

// Another scene seldom has anything where the last one's camera stood. A new name for the same scene changes nothing.
static void follow_scene(TarnViewport *viewport) {
    const char *scene = tarn_editor_scene_path(viewport->editor);
    bool is_new_world = viewport->camera_world != tarn_editor_world_serial(viewport->editor);
    viewport->camera_world = tarn_editor_world_serial(viewport->editor);
    if (!scene || tarn_text_equal(scene, viewport->camera_scene)) {
        return;
    }
    if (is_new_world && viewport->camera_scene) {
        if (!camera_of_scene(viewport, viewport->camera_scene)) {
            tarn_array_push(&viewport->scene_cameras, (TarnSceneCamera){.scene = viewport->camera_scene});
        }
        camera_of_scene(viewport, viewport->camera_scene)->camera = viewport->settings->camera;
        const TarnSceneCamera *kept = camera_of_scene(viewport, scene);
        viewport->settings->camera = kept ? kept->camera : (TarnEditorCamera)TARN_EDITOR_CAMERA_DEFAULTS;
        viewport->glide_left = 0;
    }
    viewport->camera_scene = tarn_text_intern(scene);
}

void tarn_viewport_refresh(TarnViewport *viewport) {
    follow_scene(viewport);
    TarnEditorCamera camera = tarn_viewport_shown_camera(viewport);
    viewport->world = tarn_editor_world(viewport->editor);
    viewport->view = tarn_editor_camera_view(&camera);
    viewport->eye = tarn_eye(&viewport->view, viewport->rect);
    tarn_world_update_transforms(viewport->world);
}

TarnViewport *tarn_viewport(TarnEditor *editor) {
    TarnViewport *viewport = tarn_tool_context(editor, &tarn_viewport_tool)->state;
    tarn_viewport_refresh(viewport);
    return viewport;
}

TarnViewportSettings *tarn_viewport_settings(TarnEditor *editor) {
    TarnViewport *viewport = tarn_tool_context(editor, &tarn_viewport_tool)->state;
    follow_scene(viewport);
    return viewport->settings;
}

bool tarn_viewport_shows_game(const TarnViewport *viewport) {
    return tarn_editor_mode(viewport->editor) != TARN_MODE_EDIT && !viewport->settings->editor_camera_in_play;
}

uint32_t tarn_viewport_grid_axis(const TarnViewport *viewport) {
    TarnEditorCamera camera = tarn_viewport_shown_camera(viewport);
    TarnSide side = tarn_editor_camera_side(&camera);
    return camera.orthographic && side != TARN_SIDE_NONE ? side / 2 : 1;
}

TarnVec2 tarn_viewport_from_pixels(const TarnViewport *viewport, TarnVec2 pixels) {
    float scale = tarn_shell_scale(viewport->shell);
    return (TarnVec2){pixels.x / scale, pixels.y / scale};
}

void tarn_viewport_write_point(const TarnViewport *viewport, TarnJsonWriter *writer, const char *key, TarnVec2 point) {
    float scale = tarn_shell_scale(viewport->shell);
    tarn_json_write_floats(writer, key, (const float[]){point.x * scale, point.y * scale}, 2);
}

static void draw_game(TarnViewport *viewport) {
    TarnUi *ui = viewport->ui;
    if (!tarn_entity_is_null(tarn_camera_active(viewport->world))) {
        tarn_picture_show(viewport, &viewport->picture, viewport->rect);
        return;
    }
    tarn_draw_rect(tarn_ui_draw_list(ui), viewport->rect, 0, tarn_ui_theme(ui)->window);
    TarnVec2 center = tarn_rect_center(viewport->rect);
    tarn_ui_next_rect(ui, (TarnRect){viewport->rect.x, center.y - 80, viewport->rect.width, 100});
    tarn_ui_placeholder(ui, "no_camera", TARN_ICON_CAMERA, "The scene has no active camera");
    tarn_ui_next_rect(ui,
                      (TarnRect){roundf(center.x - 90), roundf(center.y + 24), 180, tarn_ui_theme(ui)->control_height});
    if (tarn_ui_button(ui, "use_editor_camera", "Use the editor's camera")) {
        tarn_action_run(viewport->shell, "viewport.editor_camera_in_play");
    }
}

static void draw_scene(TarnViewport *viewport, const TarnUiArea *area) {
    TarnUiDrop drop = tarn_asset_drop_update(viewport, area->pointer);
    tarn_pointer_update(viewport, area);
    tarn_viewport_refresh(viewport);
    tarn_picture_show(viewport, &viewport->picture, viewport->rect);
    tarn_pointer_draw(viewport, area);
    tarn_asset_drop_draw(viewport, &drop, area->pointer);
    tarn_pictures_show_preview(viewport);
    tarn_axis_widget(viewport);
}

static void draw(TarnToolContext *context) {
    TarnViewport *viewport = context->state;
    TarnUi *ui = context->ui;
    viewport->picture.pixels = (TarnRect){0};
    viewport->preview.pixels = (TarnRect){0};
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_prefab_bar(context->shell, true);
    tarn_viewport_toolbar(viewport);
    TarnUiArea area = tarn_ui_area(ui, "view", "viewport", TARN_UI_TAKES_WHEEL | TARN_UI_TAKES_FOCUS);
    if (!tarn_rect_is_empty(area.rect)) {
        // On whole pixels, as the picture is, so that a click meets exactly what was drawn there.
        TarnDrawList *list = tarn_ui_draw_list(ui);
        TarnRect pixels = tarn_draw_to_pixels(list, area.rect);
        viewport->rect = (TarnRect){pixels.x / list->scale, pixels.y / list->scale, pixels.width / list->scale,
                                    pixels.height / list->scale};
        tarn_viewport_refresh(viewport);
        viewport->was_drawn = !tarn_viewport_shows_game(viewport);
        tarn_draw_push_clip(list, viewport->rect);
        if (viewport->was_drawn) {
            draw_scene(viewport, &area);
        } else {
            tarn_game_input_take(viewport, &area);
            draw_game(viewport);
        }
        tarn_draw_pop_clip(list);
        tarn_viewport_context_menu(viewport);
    }
    tarn_ui_end_column(ui);
}

static void update(TarnToolContext *context) {
    TarnViewport *viewport = context->state;
    if (!viewport->was_drawn) {
        viewport->glide_left = 0;
        tarn_pointer_cancel(viewport);
    }
    viewport->was_drawn = false;
    tarn_game_input_update(viewport);
    tarn_create_menu_dialog(context->ui, context->editor);
}

static void init(TarnToolContext *context) {
    TarnViewport *viewport = context->state;
    viewport->shell = context->shell;
    viewport->editor = context->editor;
    viewport->ui = context->ui;
    viewport->settings = context->settings;
    viewport->rect = (TarnRect){0, 0, 1280, 720};
}

static void destroy(TarnToolContext *context) {
    TarnViewport *viewport = context->state;
    tarn_asset_release(tarn_editor_assets(context->editor), viewport->dragged_handle);
    tarn_array_free(&viewport->scene_cameras);
    tarn_map_free(&viewport->icon_cover.covered);
    if (viewport->picture.target) {
        tarn_target_destroy(viewport->picture.target);
    }
    if (viewport->preview.target) {
        tarn_target_destroy(viewport->preview.target);
    }
}

static void render(TarnToolContext *context) {
    tarn_pictures_render(tarn_viewport(context->editor));
}

static bool thumbnail(TarnToolContext *context, TarnTarget *target) {
    return tarn_pictures_thumbnail(tarn_viewport(context->editor), target);
}

TARN_TOOL(tarn_viewport_tool, .name = "viewport", .title = "Viewport", .icon = TARN_ICON_SCENE,
          .place = TARN_PLACE_CENTER, .no_padding = true, .no_scroll = true, .settings = &tarn_viewport_settings_type,
          .state_size = sizeof(TarnViewport), .init = init, .destroy = destroy, .draw = draw, .update = update,
          .render = render, .thumbnail = thumbnail);
