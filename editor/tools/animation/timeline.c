// The timeline: its ruler and playhead, zooming and scrolling, and the places of its parts.
#include "tools/animation/local.h"
#include "tools/curves/graph.h"

#define RULER_HEIGHT 22.0f
#define MARGIN 14.0f
#define LABEL_SPACING 56.0f

float tarn_timeline_snap(const ClipEditor *editor, float time) {
    double rate = editor->settings->snap ? frame_rate_of(editor) : 1000;
    return tarn_clamp((float)(round(time * rate) / rate), 0, TARN_MAX_KEY_TIME) + 0.0f;
}

static void fit(ClipEditor *editor) {
    float seconds = editor->keyed ? tarn_max(editor->duration * 1.1f, 2) : tarn_max(editor->duration, 0.1f);
    editor->units_per_second = (editor->lanes.width - 2 * MARGIN) / seconds;
    editor->first_time = -MARGIN / editor->units_per_second;
    editor->fitted_width = editor->lanes.width;
}

static void navigate(ClipEditor *editor, TarnUiArea area, bool wheel_zooms) {
    uint32_t modifiers = tarn_ui_modifiers(editor->context->ui);
    float pan = area.held[TARN_UI_MIDDLE] && !area.pressed[TARN_UI_MIDDLE] ? area.delta.x : -area.wheel.x * 40;
    if (modifiers & TARN_UI_SHIFT) {
        pan += area.wheel.y * 40;
    } else if (area.wheel.y != 0 && (wheel_zooms || modifiers & TARN_UI_CTRL)) {
        float held = time_of_x(editor, area.pointer.x);
        editor->units_per_second =
            tarn_clamp(editor->units_per_second * powf(1.2f, tarn_clamp(area.wheel.y, -20, 20)), 0.005f, 20000);
        editor->first_time += held - time_of_x(editor, area.pointer.x);
        editor->must_fit = false;
    } else {
        editor->scroll -= area.wheel.y * 2 * ROW_HEIGHT;
    }
    editor->must_fit &= pan == 0;
    editor->first_time = tarn_clamp(editor->first_time - pan / editor->units_per_second,
                                    -MARGIN / editor->units_per_second, TARN_MAX_KEY_TIME);
}

// Labels are seconds and frames, as 1:15.
static void draw_grid(ClipEditor *editor, TarnRect ruler) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    int64_t rate = (int64_t)frame_rate_of(editor);
    float frame_width = editor->units_per_second / (float)rate;
    int64_t step = 1;
    while (step < rate && ((float)step * frame_width < LABEL_SPACING || rate % step != 0)) {
        step++;
    }
    step *= step == rate && editor->units_per_second < LABEL_SPACING
                ? (int64_t)tarn_graph_step(1, editor->units_per_second, LABEL_SPACING)
                : 1;
    int64_t tick = frame_width >= 6 ? 1 : step;
    float bottom = editor->lanes.y + editor->lanes.height;
    for (int64_t frame = (int64_t)tarn_max(editor->first_time * (float)rate, 0) / step * step;; frame += tick) {
        float x = x_of_time(editor, (float)frame / (float)rate);
        if (x > ruler.x + ruler.width) {
            break;
        }
        float top = ruler.y + (frame % step == 0 ? 4 : RULER_HEIGHT - 4);
        tarn_draw_rect(list, (TarnRect){x, top, 1, ruler.y + RULER_HEIGHT - top}, 0, theme->text_disabled);
        if (frame % step == 0) {
            tarn_draw_rect(list, (TarnRect){x, editor->lanes.y, 1, editor->lanes.height}, 0, theme->line);
            tarn_ui_draw_text(ui, (TarnRect){x + 4, ruler.y, LABEL_SPACING, RULER_HEIGHT - 4},
                              tarn_ui_format(ui, "%d:%02d", (int)(frame / rate), (int)(frame % rate)),
                              (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
        }
    }
    float end = tarn_clamp(x_of_time(editor, editor->duration), ruler.x, ruler.x + ruler.width);
    tarn_draw_rect(list, (TarnRect){end, ruler.y, ruler.x + ruler.width - end, bottom - ruler.y}, 0, 0x00000040u);
}

static void draw_playhead(ClipEditor *editor, TarnRect ruler, bool records) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRgba color = records ? tarn_ui_theme(ui)->error : tarn_ui_theme(ui)->accent_text;
    float x = roundf(x_of_time(editor, editor->time)) + 0.5f;
    float tip = ruler.y + RULER_HEIGHT;
    tarn_draw_line(list, (TarnVec2){x, tip}, (TarnVec2){x, editor->lanes.y + editor->lanes.height}, 1.5f, color);
    tarn_draw_convex(list, (TarnVec2[]){{x - 6, tip - 9}, {x + 6, tip - 9}, {x, tip}}, 3, color);
    tarn_ui_record(ui, "playhead", "playhead", NULL, (TarnUiValue){.kind = TARN_UI_NUMBER, .number = editor->time},
                   (TarnRect){x - 6, tip - 9, 12, 9});
}

static TarnUiArea area_at(TarnUi *ui, const char *id, TarnRect rect) {
    tarn_ui_next_rect(ui, rect);
    return tarn_ui_area(ui, id, "timeline", TARN_UI_TAKES_WHEEL | TARN_UI_TAKES_FOCUS);
}

void tarn_timeline_shortcuts(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_SPACE, 0})) {
        editor->is_playing = !editor->is_playing;
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_F, 0})) {
        editor->must_fit = true;
        editor->fitted_width = 0;
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_LEFT, 0})) {
        tarn_clip_editor_seek(editor, tarn_timeline_snap(editor, editor->time - 1 / frame_rate_of(editor)));
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_RIGHT, 0})) {
        tarn_clip_editor_seek(editor, tarn_timeline_snap(editor, editor->time + 1 / frame_rate_of(editor)));
    } else if (editor->keyed) {
        tarn_keys_shortcuts(editor);
    } else {
        // Otherwise it would reach the selected entity.
        tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0});
    }
}

static void draw_lanes(ClipEditor *editor, TarnRect ruler) {
    TarnUi *ui = editor->context->ui;
    bool records = tarn_clip_editor_previews(editor) && tarn_scene_pose(editor->context->editor)->records;
    bool shows_curves = editor->keyed && editor->settings->curves;
    tarn_draw_rect(tarn_ui_draw_list(ui), ruler, 0,
                   tarn_rgba_mix(tarn_ui_theme(ui)->header, tarn_ui_theme(ui)->error, records ? 0.3f : 0));
    TarnUiArea scrub = area_at(ui, "ruler", ruler);
    navigate(editor, scrub, true);
    if (scrub.held[TARN_UI_LEFT]) {
        float time = tarn_timeline_snap(editor, time_of_x(editor, scrub.pointer.x));
        editor->is_playing = false;
        if (time != editor->time || scrub.pressed[TARN_UI_LEFT]) {
            tarn_clip_editor_seek(editor, time);
        }
    }
    TarnUiArea sheet = area_at(ui, "sheet", editor->lanes);
    navigate(editor, sheet, shows_curves);
    draw_grid(editor, ruler);
    tarn_draw_push_clip(tarn_ui_draw_list(ui), editor->lanes);
    (shows_curves ? tarn_curves_draw : tarn_dope_sheet_draw)(editor, sheet);
    tarn_draw_pop_clip(tarn_ui_draw_list(ui));
    tarn_keys_release(editor, sheet);
    if (editor->keyed && tarn_ui_begin_context_menu(ui, "menu")) {
        tarn_keys_menu(editor);
        tarn_ui_end_popup(ui);
    }
    if (scrub.focused || sheet.focused) {
        tarn_timeline_shortcuts(editor);
    }
    tarn_timeline_draw_events(editor, (TarnRect){ruler.x, ruler.y + RULER_HEIGHT, ruler.width, ROW_HEIGHT});
    draw_playhead(editor, ruler, records);
}

void tarn_timeline_draw(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRect rect = tarn_ui_take(ui, TARN_UI_FILL, TARN_UI_FILL);
    float names = tarn_min(editor->settings->names_width, rect.width * 0.4f);
    float top = RULER_HEIGHT + ROW_HEIGHT;
    editor->lanes = (TarnRect){rect.x + names, rect.y + top, rect.width - names, rect.height - top};
    if (editor->lanes.width < 3 * MARGIN || editor->lanes.height < 1) {
        return;
    }
    if (editor->must_fit && editor->fitted_width != editor->lanes.width) {
        fit(editor);
    }
    tarn_timeline_list_rows(editor);
    editor->scroll =
        tarn_clamp(editor->scroll, 0, tarn_max((float)editor->rows.count * ROW_HEIGHT - editor->lanes.height, 0));
    tarn_ui_draw_text(ui, (TarnRect){rect.x + 8, rect.y + RULER_HEIGHT, names, ROW_HEIGHT}, "Events",
                      (TarnUiLabel){.dim = true});
    tarn_timeline_draw_names(editor, (TarnRect){rect.x, editor->lanes.y, names, editor->lanes.height});
    if (editor->keyed) {
        tarn_ui_next_rect(ui, (TarnRect){rect.x + 2, rect.y, names - 8, RULER_HEIGHT});
        tarn_timeline_draw_add_track(editor);
        tarn_timeline_list_rows(editor);
    }
    TarnRect right = {editor->lanes.x, rect.y, editor->lanes.width, rect.height};
    tarn_draw_rect(list, right, 0, tarn_ui_theme(ui)->field);
    tarn_draw_push_clip(list, right);
    draw_lanes(editor, (TarnRect){right.x, right.y, right.width, RULER_HEIGHT});
    tarn_draw_pop_clip(list);
    tarn_ui_next_rect(ui, (TarnRect){right.x - 5, rect.y, 5, rect.height});
    TarnUiArea edge = tarn_ui_area(ui, "names_edge", "splitter", 0);
    if (edge.hovered || edge.held[TARN_UI_LEFT]) {
        tarn_ui_set_cursor(ui, SDL_SYSTEM_CURSOR_EW_RESIZE);
    }
    editor->settings->names_width =
        edge.dragging ? tarn_clamp(edge.pointer.x - rect.x, 120, 600) : editor->settings->names_width;
}
