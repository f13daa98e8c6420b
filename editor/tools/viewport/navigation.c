// Moving the editor's camera with the pointer and the keys.
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

#define GLIDE_SECONDS 0.18f
#define RADIANS_PER_UNIT 0.005f
#define ZOOM_PER_NOTCH 0.85f
#define SHIFT_SPEED 4.0f

void tarn_viewport_glide(TarnViewport *viewport) {
    viewport->glide_from = tarn_viewport_shown_camera(viewport);
    // Only where frames follow each other in real time, for somebody to watch.
    bool watched =
        tarn_shell_has_window(viewport->shell) && tarn_tool_is_visible(viewport->editor, &tarn_viewport_tool);
    viewport->glide_left = watched ? GLIDE_SECONDS : 0;
}

TarnEditorCamera tarn_viewport_shown_camera(const TarnViewport *viewport) {
    if (viewport->glide_left <= 0) {
        return viewport->settings->camera;
    }
    float left = viewport->glide_left / GLIDE_SECONDS;
    return tarn_editor_camera_blend(&viewport->glide_from, &viewport->settings->camera, 1 - left * left * left);
}

TarnViewportDrag tarn_navigation_drag(const TarnViewport *viewport, TarnUiButton button) {
    uint32_t modifiers = tarn_ui_modifiers(viewport->ui);
    bool alt = modifiers & TARN_UI_ALT;
    if (button == TARN_UI_RIGHT) {
        return alt ? TARN_DRAG_ZOOM : TARN_DRAG_FLY;
    }
    if (button == TARN_UI_LEFT && !alt) {
        return TARN_DRAG_NOTHING;
    }
    if (modifiers & TARN_UI_SHIFT || (button == TARN_UI_MIDDLE && alt)) {
        return TARN_DRAG_PAN;
    }
    return modifiers & TARN_UI_CTRL ? TARN_DRAG_ZOOM : TARN_DRAG_ORBIT;
}

static float key_axis(const TarnUi *ui, SDL_Scancode less, SDL_Scancode more) {
    return (float)tarn_ui_key_down(ui, more) - (float)tarn_ui_key_down(ui, less);
}

static void pan(TarnViewport *viewport, TarnVec2 delta) {
    TarnEditorCamera *camera = &viewport->settings->camera;
    float unit = tarn_eye_unit(&viewport->eye, camera->target);
    tarn_editor_camera_move(camera, tarn_vec3(-delta.x * unit, delta.y * unit, 0));
}

static void fly(TarnViewport *viewport, const TarnUiArea *area) {
    TarnUi *ui = viewport->ui;
    TarnViewportSettings *settings = viewport->settings;
    TarnEditorCamera *camera = &settings->camera;
    if (viewport->drag_moved && camera->orthographic) {
        pan(viewport, area->delta);
    } else if (viewport->drag_moved) {
        tarn_ui_lock_pointer(ui);
        tarn_editor_camera_turn(camera,
                                (TarnVec2){-area->delta.x * RADIANS_PER_UNIT, -area->delta.y * RADIANS_PER_UNIT});
    }
    if (area->wheel.y != 0) {
        settings->fly_speed =
            tarn_clamp(settings->fly_speed * powf(1.25f, area->wheel.y), TARN_LEAST_FLY_SPEED, TARN_MOST_FLY_SPEED);
        viewport->speed_notice_until = tarn_ui_frame(ui).time + 1.5;
        viewport->drag_moved = true;
    }
    TarnVec3 way = {key_axis(ui, SDL_SCANCODE_A, SDL_SCANCODE_D), key_axis(ui, SDL_SCANCODE_Q, SDL_SCANCODE_E),
                    key_axis(ui, SDL_SCANCODE_W, SDL_SCANCODE_S)};
    if (tarn_vec3_length(way) == 0) {
        return;
    }
    float speed = settings->fly_speed * (tarn_ui_modifiers(ui) & TARN_UI_SHIFT ? SHIFT_SPEED : 1);
    way = tarn_vec3_scale(tarn_vec3_normalize(way), speed * (float)tarn_shell_delta(viewport->shell));
    if (camera->orthographic) {
        // Going forward would change nothing in the picture, so W and S go up and down it.
        tarn_editor_camera_move(camera, tarn_vec3(way.x, way.y - way.z, 0));
    } else {
        tarn_editor_camera_move(camera, tarn_vec3(way.x, 0, way.z));
        camera->target.y += way.y;
    }
    viewport->drag_moved = true;
    tarn_shell_request_frame(viewport->shell);
}

void tarn_navigation_focus(TarnViewport *viewport, TarnVec2 point) {
    TarnEditorCamera *camera = &viewport->settings->camera;
    TarnPick pick;
    if (!camera->orthographic && tarn_viewport_hit(viewport, point, (TarnPickScope){0}, &pick)) {
        TarnVec3 position = tarn_editor_camera_position(camera);
        tarn_editor_camera_zoom(camera, tarn_eye_depth(&viewport->eye, pick.point) / camera->distance, position);
    }
}

static void zoom_at(TarnViewport *viewport, TarnVec2 point, float notches) {
    TarnEditorCamera *camera = &viewport->settings->camera;
    // Otherwise it keeps the target, so that what was framed is still what it orbits.
    bool follows_pointer = camera->orthographic || viewport->settings->zoom_to_pointer;
    if (viewport->settings->zoom_to_pointer) {
        tarn_navigation_focus(viewport, point);
    }
    TarnVec3 anchor;
    if (!follows_pointer || !tarn_eye_on_plane(&viewport->eye, point, camera->target, viewport->eye.forward, &anchor)) {
        anchor = camera->target;
    }
    tarn_editor_camera_zoom(camera, powf(ZOOM_PER_NOTCH, tarn_clamp(notches, -50, 50)), anchor);
}

void tarn_navigation_update(TarnViewport *viewport, const TarnUiArea *area) {
    TarnEditorCamera *camera = &viewport->settings->camera;
    TarnVec2 delta = area->pressed[viewport->drag_button] ? (TarnVec2){0, 0} : area->delta;
    if (viewport->glide_left > 0) {
        viewport->glide_left -= (float)tarn_shell_delta(viewport->shell);
        tarn_shell_request_frame(viewport->shell);
    }
    if (viewport->drag == TARN_DRAG_FLY) {
        fly(viewport, area);
    } else if (viewport->drag == TARN_DRAG_ORBIT) {
        tarn_editor_camera_orbit(camera, (TarnVec2){-delta.x * RADIANS_PER_UNIT, -delta.y * RADIANS_PER_UNIT});
    } else if (viewport->drag == TARN_DRAG_PAN) {
        tarn_ui_set_cursor(viewport->ui, SDL_SYSTEM_CURSOR_MOVE);
        pan(viewport, delta);
    } else if (viewport->drag == TARN_DRAG_ZOOM) {
        tarn_editor_camera_zoom(camera, expf(tarn_clamp((delta.y - delta.x) * 0.006f, -8, 8)), camera->target);
    } else if (viewport->drag == TARN_DRAG_NOTHING && area->wheel.y != 0) {
        zoom_at(viewport, area->pointer, area->wheel.y);
    }
    tarn_viewport_refresh(viewport);
}
