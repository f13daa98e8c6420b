#include "tools/curves/gradient_editor.h"

#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/database.h"
#include "project/assets/gradient_presets.h"
#include "tools/asset_tool/kinds.h"
#include "tools/curves/graph.h"
#include "tools/fields/fields.h"
#include "ui/drags.h"

#include <string.h>

#define CHECKER_SIZE 7.0f
#define SLICE_WIDTH 3.0f
#define STOP_WIDTH 14.0f
#define STOP_HEIGHT 20.0f

typedef struct GradientPass {
    TarnEditor *editor;
    TarnUi *ui;
    TarnGradient *gradient;
    TarnGradientView *view;
    TarnUiEdit edit;
    bool is_active; // the pointer or the keyboard is here
} GradientPass;

// Keeps the hue of a colour that is brighter than white.
static TarnRgba shown_color(TarnColor color) {
    float scale = 1 / tarn_max(tarn_max(color.r, color.g), tarn_max(color.b, 1));
    return tarn_rgba_from_color((TarnColor){tarn_max(color.r, 0) * scale, tarn_max(color.g, 0) * scale,
                                            tarn_max(color.b, 0) * scale, tarn_clamp(color.a, 0, 1)});
}

void tarn_gradient_draw(TarnUi *ui, TarnRect rect, const TarnGradient *gradient) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_draw_push_clip(list, rect);
    tarn_draw_rect(list, rect, 0, 0x4a4a4affu);
    for (int row = 0; (float)row * CHECKER_SIZE < rect.height; row++) {
        for (int column = row % 2; (float)column * CHECKER_SIZE < rect.width; column += 2) {
            TarnRect square = {rect.x + (float)column * CHECKER_SIZE, rect.y + (float)row * CHECKER_SIZE, CHECKER_SIZE,
                               CHECKER_SIZE};
            tarn_draw_rect(list, square, 0, 0x707070ffu);
        }
    }
    TarnRgba left = shown_color(tarn_gradient_at(gradient, 0));
    for (int slice = 0; (float)slice * SLICE_WIDTH < rect.width; slice++) {
        float x = (float)slice * SLICE_WIDTH;
        TarnRgba right = shown_color(tarn_gradient_at(gradient, (x + SLICE_WIDTH) / rect.width));
        tarn_draw_gradient(list, (TarnRect){rect.x + x, rect.y, SLICE_WIDTH, rect.height},
                           (const TarnRgba[]){left, right, right, left});
        left = right;
    }
    tarn_draw_pop_clip(list);
}

static bool load(TarnEditor *editor, TarnAssetRef asset, TarnGradient *gradient) {
    TarnError error;
    const TarnGradient *loaded = tarn_asset_require(tarn_editor_assets(editor), asset, &tarn_gradient_type, &error);
    if (!loaded) {
        tarn_ui_toast(tarn_shell_ui(tarn_shell(editor)), TARN_LOG_ERROR, "%s", error.message);
        return false;
    }
    tarn_struct_assign(&tarn_gradient_struct, gradient, loaded);
    return true;
}

bool tarn_gradient_take_drop(TarnEditor *editor, TarnGradient *gradient) {
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    size_t size = 0;
    const TarnAssetRef *asset = tarn_ui_dragged(ui, TARN_DRAG_ASSETS, &size);
    return size >= sizeof(TarnAssetRef) &&
           tarn_text_equal(tarn_assets_type_of(tarn_editor_assets(editor), *asset), tarn_gradient_type.name) &&
           tarn_ui_drop_target(ui, TARN_DRAG_ASSETS).dropped && load(editor, *asset, gradient);
}

static TarnGradientStop *selected_stop(const GradientPass *pass) {
    uint32_t selected = pass->view->selected;
    return selected > 0 && selected <= pass->gradient->stops.count ? &pass->gradient->stops.items[selected - 1] : NULL;
}

static void remove_stop(GradientPass *pass) {
    tarn_array_remove(&pass->gradient->stops, pass->view->selected - 1);
    pass->view->selected = 0;
    pass->edit = TARN_UI_INSTANT_EDIT;
}

static void replaced(GradientPass *pass) {
    pass->view->selected = 0;
    pass->edit = TARN_UI_INSTANT_EDIT;
}

static float settle(const GradientPass *pass, float time) {
    float steps = tarn_ui_modifiers(pass->ui) & TARN_UI_CTRL ? 20 : 1000;
    return roundf(tarn_clamp(time, 0, 1) * steps) / steps;
}

static void draw_stop(GradientPass *pass, TarnRect bar, uint32_t index) {
    TarnUi *ui = pass->ui;
    TarnGradientStop *stop = &pass->gradient->stops.items[index];
    float top = bar.y + bar.height;
    tarn_ui_next_rect(ui, (TarnRect){bar.x + bar.width * stop->time - STOP_WIDTH / 2, top, STOP_WIDTH, STOP_HEIGHT});
    TarnUiArea area = tarn_ui_area(ui, tarn_ui_format(ui, "stop/%u", index), "handle", TARN_UI_TAKES_FOCUS);
    pass->is_active |= area.hovered || area.focused;
    if (area.pressed[TARN_UI_LEFT]) {
        *pass->view = (TarnGradientView){index + 1, stop->time};
    }
    TarnUiEdit edit = tarn_ui_drag_edit(area);
    tarn_ui_merge_edit(&pass->edit, edit);
    if (edit.changed) {
        stop->time = settle(pass, pass->view->grabbed_time + (area.pointer.x - area.press.x) / bar.width);
    } else if (edit.cancelled) {
        stop->time = pass->view->grabbed_time;
    }
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnRgba rim = pass->view->selected == index + 1 ? theme->warning : area.hovered ? theme->text : theme->text_dim;
    float x = roundf(bar.x + bar.width * stop->time);
    TarnRect body = {x - STOP_WIDTH / 2, top + 5, STOP_WIDTH, STOP_WIDTH};
    tarn_draw_convex(tarn_ui_draw_list(ui), (const TarnVec2[]){{x, top}, {x + 5, top + 6}, {x - 5, top + 6}}, 3, rim);
    tarn_draw_rect(tarn_ui_draw_list(ui), body, 3, rim);
    tarn_draw_rect(tarn_ui_draw_list(ui), tarn_rect_inset(body, 2, 2), 1, shown_color(stop->color) | 0xff);
}

static void draw_bar(GradientPass *pass, float height) {
    TarnUi *ui = pass->ui;
    TarnGradient *gradient = pass->gradient;
    tarn_ui_next_height(ui, height + STOP_HEIGHT);
    TarnUiArea area = tarn_ui_area(ui, "bar", "gradient", TARN_UI_TAKES_FOCUS);
    TarnRect bar = {area.rect.x + STOP_WIDTH / 2, area.rect.y, tarn_max(area.rect.width - STOP_WIDTH, 1), height};
    pass->is_active = area.hovered || area.focused;
    if (area.double_clicked) {
        float time = settle(pass, (area.pointer.x - bar.x) / bar.width);
        TarnGradientStop stop = {time, tarn_gradient_at(gradient, time)};
        tarn_array_push(&gradient->stops, stop);
        pass->view->selected = gradient->stops.count;
        pass->edit = TARN_UI_INSTANT_EDIT;
    }
    tarn_gradient_draw(ui, bar, gradient);
    if (tarn_gradient_take_drop(pass->editor, gradient)) {
        replaced(pass);
    }
    if (gradient->stops.count == 0) {
        tarn_ui_draw_text(ui, (TarnRect){bar.x, bar.y + height, bar.width, STOP_HEIGHT}, "Double-click to add a stop",
                          (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true, .align = TARN_ALIGN_CENTER});
    }
    for (uint32_t i = 0; i < gradient->stops.count; i++) {
        draw_stop(pass, bar, i);
    }
}

static void draw_asset_choices(GradientPass *pass) {
    TarnArena *arena = tarn_ui_arena(pass->ui);
    uint32_t count = 0;
    const TarnUiChoice *choices =
        tarn_asset_choices(arena, pass->editor, &tarn_gradient_type.name, 1, (TarnId){0}, &count);
    tarn_ui_next_width(pass->ui, 280);
    int32_t chosen = tarn_ui_chooser(pass->ui, choices, count, "Search gradients");
    if (chosen >= 0 && load(pass->editor, (TarnAssetRef){.path = choices[chosen].id}, pass->gradient)) {
        replaced(pass);
    }
}

static void save(GradientPass *pass, const char *name) {
    const char *path = tarn_new_asset_path(pass->editor, tarn_asset_kind_find(tarn_gradient_type.name), name);
    if (!path) {
        return;
    }
    TarnRequest request = tarn_request_begin(pass->editor, "asset.create_gradient");
    tarn_json_write_string(&request.parameters, "path", path);
    tarn_json_begin_object(&request.parameters, "fields");
    tarn_struct_write(&(TarnValueWriter){.json = &request.parameters}, &tarn_gradient_struct, pass->gradient, NULL,
                      NULL);
    tarn_json_end_object(&request.parameters);
    if (tarn_shell_send(&request, NULL)) {
        tarn_ui_toast(pass->ui, TARN_LOG_INFO, "Saved %s", path);
        tarn_ui_close_popup(pass->ui);
    }
}

static void draw_presets(GradientPass *pass) {
    TarnUi *ui = pass->ui;
    if (tarn_ui_icon_button(ui, "presets", TARN_ICON_STAR, "Presets and gradient assets")) {
        tarn_ui_open_popup(ui, "preset", TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, 230);
    if (!tarn_ui_begin_popup(ui, "preset")) {
        return;
    }
    for (uint32_t i = 0; tarn_gradient_preset_names[i]; i++) {
        const char *name = tarn_gradient_preset_names[i];
        TarnGradient preset = tarn_gradient_preset(i);
        if (tarn_ui_menu_item(ui, name, tarn_title_of_name(tarn_ui_arena(ui), name), (TarnUiMenuItem){0})) {
            tarn_struct_assign(&tarn_gradient_struct, pass->gradient, &preset);
            replaced(pass);
        }
        TarnRect row = tarn_ui_last(ui).rect;
        tarn_gradient_draw(ui, (TarnRect){row.x + row.width - 90, row.y + 5, 84, row.height - 10}, &preset);
    }
    tarn_ui_separator(ui);
    if (tarn_ui_begin_menu(ui, "load", "Load Asset", TARN_ICON_FOLDER_OPEN)) {
        draw_asset_choices(pass);
        tarn_ui_end_menu(ui);
    }
    const char *name = "";
    TarnUiTextOptions options = {.placeholder = "Save as asset: name, Enter", .icon = TARN_ICON_SAVE};
    if (tarn_ui_text_field(ui, "save", &name, options).entered && name[0]) {
        save(pass, name);
    }
    tarn_ui_end_popup(ui);
}

static void draw_stop_row(GradientPass *pass) {
    TarnUi *ui = pass->ui;
    TarnGradientStop none = {0};
    TarnGradientStop *stop = selected_stop(pass) ? selected_stop(pass) : &none;
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 3);
    tarn_ui_begin_disabled(ui, stop == &none);
    tarn_ui_merge_edit(&pass->edit, tarn_ui_float(ui, "time", &stop->time,
                                                  (TarnUiNumberOptions){.max = 1, .step = 0.005, .prefix = "T"}));
    tarn_ui_merge_edit(&pass->edit, tarn_ui_color(ui, "color", &stop->color, true));
    if (tarn_ui_icon_button(ui, "remove", TARN_ICON_TRASH, "Delete the stop")) {
        remove_stop(pass);
    }
    tarn_ui_end_disabled(ui);
    draw_presets(pass);
    tarn_ui_end_row(ui);
}

TarnUiEdit tarn_gradient_editor(TarnEditor *editor, const char *id, TarnGradient *gradient, TarnGradientView *view,
                                float height) {
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    GradientPass pass = {.editor = editor, .ui = ui, .gradient = gradient, .view = view};
    tarn_ui_push_id(ui, id);
    draw_bar(&pass, height);
    draw_stop_row(&pass);
    tarn_ui_pop_id(ui);
    // It takes the key even with nothing to delete, which would otherwise delete the selected entity.
    if (pass.is_active && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0}) && selected_stop(&pass)) {
        remove_stop(&pass);
    }
    if (pass.edit.committed) {
        tarn_sort_by_time(gradient->stops.items, gradient->stops.count, sizeof(TarnGradientStop), &view->selected);
        pass.edit.changed = true;
    }
    pass.edit.parts = 0;
    return pass.edit;
}
