// The picture of the screen, and panning and zooming it.
#include "render/view.h"
#include "asset/assets.h"
#include "command/history.h"
#include "core/hash.h"
#include "ecs/module.h"
#include "render/labels.h"
#include "tools/ui_editor/ui_editor.h"

#define MARGIN 22.0f
#define LEAST_ZOOM 0.02f
#define MOST_ZOOM 8.0f
#define BACKDROP_SIDE 960.0f
#define DESK 0x15171bffu

TarnVec2 tarn_canvas_from_window(const TarnUiEditor *panel, TarnVec2 point) {
    return (TarnVec2){(point.x - panel->corner.x) / panel->zoom, (point.y - panel->corner.y) / panel->zoom};
}

TarnRect tarn_canvas_to_window(const TarnUiEditor *panel, TarnRect rect) {
    return (TarnRect){panel->corner.x + rect.x * panel->zoom, panel->corner.y + rect.y * panel->zoom,
                      rect.width * panel->zoom, rect.height * panel->zoom};
}

static void place_screen(TarnUiEditor *panel) {
    TarnUiEditorSettings *settings = panel->settings;
    TarnVec2 size = settings->resolution;
    TarnVec2 middle = tarn_rect_center(panel->rect);
    float fit = tarn_min((panel->rect.width - 2 * MARGIN) / size.x, (panel->rect.height - 2 * MARGIN) / size.y);
    settings->focus = settings->zoom > 0 ? settings->focus : (TarnVec2){0.5f, 0.5f};
    panel->zoom = tarn_clamp(settings->zoom > 0 ? settings->zoom : fit, LEAST_ZOOM, MOST_ZOOM);
    panel->corner = (TarnVec2){roundf(middle.x - settings->focus.x * size.x * panel->zoom),
                               roundf(middle.y - settings->focus.y * size.y * panel->zoom)};
}

void tarn_canvas_navigate(TarnUiEditor *panel, const TarnUiArea *area) {
    TarnUiEditorSettings *settings = panel->settings;
    place_screen(panel);
    bool pans = (area->held[TARN_UI_MIDDLE] || area->held[TARN_UI_RIGHT]) && area->dragging;
    if (!pans && area->wheel.y == 0) {
        return;
    }
    // What is under the pointer stays there.
    TarnVec2 middle = tarn_rect_center(panel->rect);
    TarnVec2 reach = {area->pointer.x - middle.x, area->pointer.y - middle.y};
    TarnVec2 slide = pans ? area->delta : (TarnVec2){0, 0};
    settings->zoom = tarn_clamp(panel->zoom * powf(1.2f, area->wheel.y), LEAST_ZOOM, MOST_ZOOM);
    TarnVec2 shift = {(reach.x - slide.x) / panel->zoom - reach.x / settings->zoom,
                      (reach.y - slide.y) / panel->zoom - reach.y / settings->zoom};
    settings->focus = (TarnVec2){tarn_clamp(settings->focus.x + shift.x / settings->resolution.x, -1, 2),
                                 tarn_clamp(settings->focus.y + shift.y / settings->resolution.y, -1, 2)};
    place_screen(panel);
}

static TarnRect screen_in_window(const TarnUiEditor *panel) {
    return tarn_canvas_to_window(panel, (TarnRect){0, 0, panel->settings->resolution.x, panel->settings->resolution.y});
}

void tarn_canvas_show(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    if (!panel->picture && tarn_shell_is_drawing(panel->shell)) {
        panel->picture = tarn_target_create(1, 1, &panel->error);
    }
    if (panel->picture) {
        tarn_draw_image(list, panel->rect, tarn_target_image(panel->picture), TARN_UV_WHOLE, 0xffffffffu);
    } else {
        tarn_draw_rect(list, panel->rect, 0, DESK);
    }
    TarnRect screen = screen_in_window(panel);
    tarn_draw_border(list, tarn_rect_inset(screen, -1, -1), 0, 1, 0xffffff38u);
    tarn_ui_record(ui, "screen", "image", "Screen", (TarnUiValue){.kind = TARN_UI_NUMBER, .number = panel->zoom},
                   screen);
    const char *note = panel->tree.nodes.count == 0 ? "Click or drag something from the left to start a screen" : NULL;
    note = panel->error.message[0] ? panel->error.message : note;
    if (note) {
        TarnVec2 middle = tarn_rect_center(panel->rect);
        float width = tarn_ui_text_width(ui, note, TARN_UI_BODY) + 24;
        TarnRect pill = {middle.x - width / 2, middle.y - 15, width, 30};
        tarn_draw_rect(list, pill, 6, 0x101216d8u);
        tarn_ui_draw_text(ui, pill, note, (TarnUiLabel){.align = TARN_ALIGN_CENTER});
    }
}

// Dragging an element changes the world too, so the scene is drawn again only when that has ended.
static bool render_backdrop(TarnUiEditor *panel) {
    TarnEntity camera = tarn_camera_active(panel->world);
    if (!panel->settings->scene_behind || tarn_entity_is_null(camera)) {
        return false;
    }
    TarnVec2 size = panel->settings->resolution;
    float shrink = BACKDROP_SIDE / tarn_max(size.x, size.y);
    const uint64_t numbers[] = {(uint64_t)ceilf(size.x * shrink),
                                (uint64_t)ceilf(size.y * shrink),
                                tarn_editor_world_serial(panel->editor),
                                tarn_world_revision(panel->world),
                                tarn_world_structure_revision(panel->world),
                                tarn_assets_version(tarn_editor_assets(panel->editor))};
    TarnId key = tarn_hash_bytes(numbers, sizeof numbers);
    if (panel->backdrop && (tarn_id_equal(key, panel->backdrop_key) || tarn_gesture_is_open(panel->editor))) {
        return true;
    }
    TarnView view = tarn_view_of_camera(panel->world, camera);
    view.lens.viewport = (TarnVec4){0, 0, 1, 1};
    view.interactive = tarn_shell_has_window(panel->shell);
    panel->backdrop_key = key;
    panel->backdrop = panel->backdrop ? panel->backdrop : tarn_target_create(1, 1, NULL);
    return panel->backdrop && tarn_target_resize(panel->backdrop, (uint32_t)numbers[0], (uint32_t)numbers[1], NULL) &&
           tarn_render_view(panel->world, &view, panel->backdrop, NULL);
}

void tarn_canvas_render(TarnUiEditor *panel) {
    if (!panel->picture || tarn_rect_is_empty(panel->rect)) {
        return;
    }
    TarnDrawList *window = tarn_ui_draw_list(panel->ui);
    float scale = tarn_shell_scale(panel->shell);
    TarnRect pixels = tarn_draw_to_pixels(window, panel->rect);
    TarnRect screen = screen_in_window(panel);
    screen = (TarnRect){screen.x * scale - pixels.x, screen.y * scale - pixels.y, screen.width * scale,
                        screen.height * scale};
    pixels = (TarnRect){0, 0, tarn_clamp(pixels.width, 1, TARN_TARGET_LIMIT),
                        tarn_clamp(pixels.height, 1, TARN_TARGET_LIMIT)};
    bool has_backdrop = render_backdrop(panel);
    tarn_draw_begin(&panel->list, tarn_label_fonts(panel->world), pixels.width, pixels.height, 1);
    tarn_draw_rect(&panel->list, pixels, 0, DESK);
    if (has_backdrop) {
        tarn_draw_image(&panel->list, screen, tarn_target_image(panel->backdrop), TARN_UV_WHOLE, 0xffffffffu);
    } else {
        tarn_draw_gradient(&panel->list, screen,
                           (const TarnRgba[]){0x4a5870ffu, 0x4a5870ffu, 0x2c3340ffu, 0x2c3340ffu});
    }
    tarn_gui_tree_magnify(&panel->tree, panel->zoom * scale, (TarnVec2){screen.x, screen.y});
    if (tarn_target_resize(panel->picture, (uint32_t)pixels.width, (uint32_t)pixels.height, &panel->error) &&
        tarn_target_draw(panel->picture, &panel->list, &panel->error) &&
        tarn_gui_tree_draw(&panel->tree, panel->picture, &panel->error)) {
        panel->error.message[0] = 0;
    }
}
