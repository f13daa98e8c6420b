// The row of buttons above the picture, and the menu of a right click on it.
#include "ecs/value.h"
#include "shell/action.h"
#include "tools/create_menu.h"
#include "tools/viewport/viewport.h"

// Narrower than this, buttons lose their words; narrower than the second, only those that no menu repeats stay.
#define ROOMY_WIDTH 800.0f
#define LEAST_WIDTH 600.0f

static void setting_field(TarnViewport *viewport, const char *id, const char *label, const TarnField *field,
                          void *owner, const char *unit) {
    TarnUi *ui = viewport->ui;
    float *value = tarn_field_in(field, owner);
    double factor = field->angle ? 180 / 3.14159265358979323846 : 1;
    double shown = round(*value * factor * 1e4) / 1e4;
    tarn_ui_begin_property(ui, id, label, field->help, false);
    TarnUiEdit edit = tarn_ui_number(
        ui, id, &shown, (TarnUiNumberOptions){.min = field->min * factor, .max = field->max * factor, .unit = unit});
    tarn_ui_end_property(ui);
    if (edit.changed || edit.cancelled) {
        *value = tarn_clamp((float)(shown / factor), (float)field->min, (float)field->max);
    }
}

static void setting(TarnViewport *viewport, const char *name, const char *label, const char *unit) {
    setting_field(viewport, name, label, tarn_struct_field(&tarn_viewport_settings_type, name), viewport->settings,
                  unit);
}

static bool begin_drop_down(TarnUi *ui, const char *id, const char *label, TarnIcon icon, const char *tooltip,
                            float width) {
    const char *popup = tarn_ui_format(ui, "%s_menu", id);
    if (tarn_ui_styled_button(
            ui, id, label,
            (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = icon, .arrow = true, .tooltip = tooltip})) {
        tarn_ui_open_popup(ui, popup, TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, width);
    return tarn_ui_begin_popup(ui, popup);
}

static const char *current_step(TarnUi *ui, const TarnViewportSettings *settings) {
    if (settings->tool == TARN_VIEWPORT_ROTATE) {
        return tarn_ui_format(ui, "%s°", tarn_short_number(tarn_degrees(settings->rotate_step), 2).text);
    }
    if (settings->tool == TARN_VIEWPORT_SCALE) {
        return tarn_ui_format(ui, "× %s", tarn_short_number(settings->scale_step, 3).text);
    }
    return tarn_ui_format(ui, "%s m", tarn_short_number(settings->move_step, 3).text);
}

static void snapping(TarnViewport *viewport) {
    TarnUi *ui = viewport->ui;
    tarn_action_button(viewport->shell, "viewport.snap");
    tarn_ui_next_width(ui, 72);
    if (begin_drop_down(ui, "steps", current_step(ui, viewport->settings), TARN_ICON_NONE,
                        "Snapping steps\nCtrl switches snapping during a drag", 250)) {
        setting(viewport, "move_step", "Move", "m");
        setting(viewport, "rotate_step", "Rotate", "°");
        setting(viewport, "scale_step", "Scale", NULL);
        tarn_ui_separator(ui);
        tarn_action_menu_item(viewport->shell, "viewport.snap_to_grid");
        tarn_ui_end_popup(ui);
    }
}

// Shows the choice that holds now, and a click takes the other.
static void two_way(TarnViewport *viewport, const char *action, TarnIcon icon, const char *label, const char *help,
                    bool roomy) {
    TarnUi *ui = viewport->ui;
    const char *tooltip =
        tarn_ui_format(ui, "%s (%s)\n%s", label, tarn_action_shortcut_text(viewport->shell, action), help);
    if (roomy) {
        tarn_ui_next_width(ui, 78);
    }
    if (tarn_ui_styled_button(ui, action, roomy ? label : NULL,
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = icon, .tooltip = tooltip})) {
        tarn_action_run(viewport->shell, action);
    }
}

static void editing_buttons(TarnViewport *viewport, float width) {
    TarnUi *ui = viewport->ui;
    for (uint32_t tool = 0; tarn_viewport_tool_names[tool]; tool++) {
        tarn_action_button(viewport->shell, tarn_ui_format(ui, "viewport.%s_tool", tarn_viewport_tool_names[tool]));
    }
    tarn_ui_separator(ui);
    if (width >= LEAST_WIDTH) {
        bool always_local =
            viewport->settings->tool == TARN_VIEWPORT_SCALE || viewport->settings->tool == TARN_VIEWPORT_RESIZE;
        bool local = always_local || viewport->settings->space == TARN_SPACE_LOCAL;
        bool center = viewport->settings->pivot == TARN_PIVOT_CENTER;
        tarn_ui_next_enabled(ui, !always_local);
        two_way(viewport, "viewport.space", local ? TARN_ICON_LOCAL : TARN_ICON_WORLD, local ? "Local" : "World",
                "Move and rotate along the world's axes, or the entity's own", width >= ROOMY_WIDTH);
        two_way(viewport, "viewport.pivot", center ? TARN_ICON_CENTER : TARN_ICON_PIVOT, center ? "Centre" : "Pivot",
                "Rotate and scale each entity about its own origin, or all about their centre", width >= ROOMY_WIDTH);
        tarn_ui_separator(ui);
    }
    snapping(viewport);
    if (width >= LEAST_WIDTH) {
        tarn_action_button(viewport->shell, "viewport.snap_to_vertices");
        tarn_action_button(viewport->shell, "transform.drop");
    }
}

static void viewing_buttons(TarnViewport *viewport, float width) {
    TarnUi *ui = viewport->ui;
    TarnViewportSettings *settings = viewport->settings;
    if (width >= LEAST_WIDTH) {
        tarn_action_button(viewport->shell, "viewport.frame");
        tarn_action_button(viewport->shell, "viewport.grid");
        tarn_action_button(viewport->shell, "viewport.colliders");
        const char *shading =
            tarn_action_find(tarn_ui_format(ui, "viewport.shading_%s", tarn_debug_view_names[settings->debug_view]))
                ->title;
        bool roomy = width >= ROOMY_WIDTH;
        if (begin_drop_down(ui, "shading", roomy ? shading : NULL, roomy ? TARN_ICON_NONE : TARN_ICON_MATERIAL,
                            "Shading", 190)) {
            tarn_action_menu_items(viewport->shell, "View/Shading");
            tarn_ui_end_popup(ui);
        }
    }
    if (begin_drop_down(ui, "options", NULL, TARN_ICON_SLIDERS, "View options", 290)) {
        setting_field(viewport, "fov", "Field of view", tarn_struct_field(&tarn_editor_camera_type, "fov"),
                      &settings->camera, "°");
        setting(viewport, "fly_speed", "Fly speed", "m/s");
        tarn_ui_separator(ui);
        tarn_action_menu_items(viewport->shell, "View");
        tarn_ui_end_popup(ui);
    }
}

static void game_switch(TarnViewport *viewport, bool roomy) {
    static const char *const action = "viewport.editor_camera_in_play";
    TarnUi *ui = viewport->ui;
    TarnUiButtonStyle style = {.look = TARN_UI_FLAT,
                               .icon = TARN_ICON_EYE,
                               .toggle = true,
                               .on = viewport->settings->editor_camera_in_play,
                               .tooltip =
                                   tarn_ui_format(ui, "Editor's camera (%s)\nFly around and edit while the game plays",
                                                  tarn_action_shortcut_text(viewport->shell, action))};
    if (tarn_ui_styled_button(ui, action, roomy ? "Editor's camera" : NULL, style)) {
        tarn_action_run(viewport->shell, action);
    }
}

void tarn_viewport_toolbar(TarnViewport *viewport) {
    TarnUi *ui = viewport->ui;
    float width = tarn_ui_remaining(ui).width;
    bool shows_game = tarn_viewport_shows_game(viewport);
    tarn_ui_begin_toolbar(ui, "toolbar");
    if (shows_game) {
        TarnEntity camera = tarn_camera_active(tarn_editor_world(viewport->editor));
        const char *name =
            tarn_entity_is_null(camera) ? "No camera" : tarn_entity_name(tarn_editor_world(viewport->editor), camera);
        tarn_ui_space(ui, 4);
        tarn_ui_styled_label(ui, "camera", name, (TarnUiLabel){.dim = true, .icon = TARN_ICON_CAMERA});
        tarn_ui_space(ui, TARN_UI_FILL);
        tarn_action_button(viewport->shell, "viewport.colliders");
    } else {
        editing_buttons(viewport, width);
        tarn_ui_space(ui, TARN_UI_FILL);
        viewing_buttons(viewport, width);
    }
    if (tarn_editor_mode(viewport->editor) != TARN_MODE_EDIT) {
        game_switch(viewport, shows_game || width >= ROOMY_WIDTH + 120);
    }
    tarn_ui_end_toolbar(ui);
}

void tarn_viewport_context_menu(TarnViewport *viewport) {
    static const char *const entries[] = {
        NULL,          "edit.cut", "edit.copy",      "edit.paste",     "edit.duplicate",
        "edit.delete", NULL,       "viewport.frame", "transform.drop", "transform.align_to_view"};
    TarnUi *ui = viewport->ui;
    if (!tarn_ui_begin_popup(ui, "menu")) {
        return;
    }
    if (tarn_ui_begin_menu(ui, "create", "Create Here", TARN_ICON_PLUS)) {
        float scale = tarn_shell_scale(viewport->shell);
        tarn_create_menu_items_at(ui, viewport->editor,
                                  (TarnVec2){viewport->menu_point.x * scale, viewport->menu_point.y * scale});
        tarn_ui_end_menu(ui);
    }
    for (size_t i = 0; i < TARN_COUNT(entries); i++) {
        if (entries[i]) {
            tarn_action_menu_item(viewport->shell, entries[i]);
        } else {
            tarn_ui_separator(ui);
        }
    }
    tarn_ui_end_popup(ui);
}
