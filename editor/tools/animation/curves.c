// The numbers of the selected tracks, or of all, as curves whose keys and tangents can be dragged.
#include "tools/animation/local.h"
#include "tools/curves/graph.h"

#define MARGIN 12.0f
#define HANDLE_LENGTH 36.0f

static float units_per_value(const ClipEditor *editor) {
    return tarn_max(editor->lanes.height - 2 * MARGIN, 1) / (editor->high - editor->low);
}

static float y_of_value(const ClipEditor *editor, float value) {
    return tarn_clamp(editor->lanes.y + MARGIN + (editor->high - value) * units_per_value(editor), -1e5f, 1e5f);
}

static TarnVec2 point_of(const ClipEditor *editor, const TarnKey *key, uint32_t part) {
    return (TarnVec2){x_of_time(editor, key->time), y_of_value(editor, key->value.items[part])};
}

static uint32_t parts_shown(const ClipEditor *editor, const TarnKeyedTrack *track) {
    bool is_shown =
        track->keys.count > 0 && (editor->tracks.count == 0 || tarn_timeline_track_is_selected(editor, track));
    return is_shown ? track->keys.items[0].value.count : 0;
}

// False if that side of the key is not smooth.
static bool find_handle(const ClipEditor *editor, const TarnKeyedTrack *track, uint32_t index, uint32_t part, bool out,
                        TarnVec2 *handle) {
    const TarnKey *key = &track->keys.items[index];
    if (out ? index + 1 == track->keys.count || key->next != TARN_CURVE_SMOOTH
            : index == 0 || key[-1].next != TARN_CURVE_SMOOTH) {
        return false;
    }
    float angle =
        atan2f(-tarn_track_slope(track, index, part, out) * units_per_value(editor), editor->units_per_second);
    float length = out ? HANDLE_LENGTH : -HANDLE_LENGTH;
    TarnVec2 at = point_of(editor, key, part);
    *handle = (TarnVec2){at.x + cosf(angle) * length, at.y + sinf(angle) * length};
    return true;
}

static void fit_values(ClipEditor *editor) {
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        uint32_t parts = parts_shown(editor, track);
        for (uint32_t j = 0; parts > 0 && j < 4 * track->keys.count - 3; j++) {
            const TarnKey *key = &track->keys.items[j / 4];
            float value[4];
            tarn_track_sample(track, j % 4 == 0 ? key->time : tarn_lerp(key->time, key[1].time, (float)(j % 4) / 4),
                              value);
            for (uint32_t part = 0; part < parts; part++) {
                low = tarn_min(low, tarn_clamp(value[part], -1e30f, 1e30f));
                high = tarn_max(high, tarn_clamp(value[part], -1e30f, 1e30f));
            }
        }
    }
    float room = low > high                                 ? 0
                 : high - low > fabsf(high) * 1e-3f + 1e-6f ? (high - low) * 0.05f
                                                            : tarn_max(fabsf(high) / 2, 1);
    editor->low = low > high ? 0 : low - room;
    editor->high = low > high ? 1 : high + room;
}

static void draw_scale(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    float step = tarn_graph_step(editor->high - editor->low, editor->lanes.height, 24);
    for (int64_t line = (int64_t)ceilf(editor->low / step); (float)line * step <= editor->high; line++) {
        float y = y_of_value(editor, (float)line * step);
        tarn_draw_rect(tarn_ui_draw_list(ui), (TarnRect){editor->lanes.x, y, editor->lanes.width, 1}, 0,
                       tarn_ui_theme(ui)->line);
        tarn_ui_draw_text(ui, (TarnRect){editor->lanes.x, y - 14, editor->lanes.width - 4, 14},
                          tarn_ui_format(ui, "%g", (double)line * step),
                          (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true, .align = TARN_ALIGN_RIGHT});
    }
}

static void draw_key(ClipEditor *editor, uint32_t track_index, uint32_t index, uint32_t part, TarnRgba color) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnKeyedTrack *track = &editor->keyed->tracks.items[track_index];
    const TarnKey *key = &track->keys.items[index];
    TarnVec2 at = point_of(editor, key, part);
    if (!tarn_rect_contains(tarn_rect_inset(editor->lanes, -HANDLE_LENGTH, -HANDLE_LENGTH), at)) {
        return;
    }
    const char *id = tarn_ui_format(ui, "points/%u/%u/%u", track_index, index, part);
    bool selected = tarn_keys_has(&editor->keys, place_of(track, key));
    bool is_gripped = selected && (part == editor->gripped_part || key->value.count == 1);
    TarnVec2 handle;
    for (int out = 0; is_gripped && out < 2; out++) {
        if (find_handle(editor, track, index, part, out, &handle)) {
            tarn_draw_line(list, at, handle, 1, tarn_ui_theme(ui)->text_dim);
            tarn_draw_circle(list, handle, 3, tarn_ui_theme(ui)->text);
            tarn_ui_record(ui, tarn_ui_format(ui, "%s/%s", id, out ? "out" : "in"), "tangent", NULL, (TarnUiValue){0},
                           (TarnRect){handle.x - 3, handle.y - 3, 6, 6});
        }
    }
    if (selected) {
        tarn_draw_circle(list, at, 5.5f, tarn_ui_theme(ui)->text);
    }
    tarn_draw_circle(list, at, 3.8f, color);
    tarn_ui_record(ui, id, "key", NULL, (TarnUiValue){.kind = TARN_UI_NUMBER, .number = key->value.items[part]},
                   (TarnRect){at.x - 4, at.y - 4, 8, 8});
}

static void draw_curve(ClipEditor *editor, uint32_t index, uint32_t part) {
    TarnUi *ui = editor->context->ui;
    const TarnKeyedTrack *track = &editor->keyed->tracks.items[index];
    TarnRgba color = track->keys.items[0].value.count > 1 ? tarn_ui_theme(ui)->axes[part] : tarn_ui_theme(ui)->warning;
    uint32_t count = (uint32_t)(editor->lanes.width / 2) + 2;
    TarnVec2 *points = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnVec2, count);
    for (uint32_t i = 0; i < count; i++) {
        float value[4];
        points[i].x = editor->lanes.x + 2 * (float)i;
        tarn_track_sample(track, time_of_x(editor, points[i].x), value);
        points[i].y = y_of_value(editor, value[part]);
    }
    tarn_draw_polyline(tarn_ui_draw_list(ui), points, count, false, 1.5f, color);
    for (uint32_t i = 0; i < track->keys.count; i++) {
        draw_key(editor, index, i, part, color);
    }
}

static float distance(TarnVec2 a, TarnVec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static void press(ClipEditor *editor, TarnUiArea area) {
    float best = KEY_REACH + 1;
    TarnKeyPlace place;
    KeyDrag drag = DRAG_BOX;
    uint32_t gripped = editor->gripped_part;
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        uint32_t parts = parts_shown(editor, track);
        for (uint32_t j = 0; j < track->keys.count * parts; j++) {
            const TarnKey *key = &track->keys.items[j / parts];
            bool has_handles =
                (j % parts == editor->gripped_part || parts == 1) && tarn_keys_has(&editor->keys, place_of(track, key));
            for (KeyDrag kind = DRAG_KEYS; kind <= (has_handles ? DRAG_SLOPE_OUT : DRAG_KEYS); kind++) {
                TarnVec2 point = point_of(editor, key, j % parts);
                if ((kind == DRAG_KEYS ||
                     find_handle(editor, track, j / parts, j % parts, kind == DRAG_SLOPE_OUT, &point)) &&
                    distance(point, area.pointer) <= best) {
                    best = distance(point, area.pointer);
                    place = place_of(track, key);
                    drag = kind;
                    gripped = j % parts;
                }
            }
        }
    }
    if (drag == DRAG_BOX && area.double_clicked) {
        tarn_keys_add(editor, time_of_x(editor, area.pointer.x));
        editor->drag = DRAG_NONE;
    } else if (drag != DRAG_BOX || area.pressed[TARN_UI_LEFT]) {
        tarn_keys_press(editor, &(TarnKeyPlaces){.items = &place, .count = drag != DRAG_BOX});
        editor->drag = drag > DRAG_KEYS ? drag : editor->drag;
        editor->gripped_part = gripped;
    }
}

static void drag_values(ClipEditor *editor, TarnUiArea area) {
    float travel = area.press.y - area.pointer.y;
    // No finer than the screen can show.
    double step = pow(10, floor(log10(1 / units_per_value(editor))));
    for (uint32_t i = 0; i < editor->keys.count && fabsf(travel) >= 3; i++) {
        const TarnKeyedTrack *track = tarn_clip_track(editor->keyed, editor->keys.items[i].track);
        uint32_t parts = track ? parts_shown(editor, track) : 0;
        uint32_t part = parts == 1 ? 0 : editor->gripped_part;
        if (part < parts) {
            float *value = &tarn_track_key(track, editor->keys.items[i].time)->value.items[part];
            *value = (float)(round((*value + travel / units_per_value(editor)) / step) * step) + 0.0f;
        }
    }
    tarn_keys_follow_drag(editor, area);
}

// Both sides turn together, unless Alt is held.
static void drag_slope(ClipEditor *editor, TarnUiArea area) {
    const TarnKeyedTrack *track = tarn_clip_track(editor->keyed, editor->gripped.track);
    TarnKey *key = tarn_track_key(track, editor->gripped.time);
    bool is_out = editor->drag == DRAG_SLOPE_OUT;
    TarnVec2 at = point_of(editor, key, editor->gripped_part);
    float run = is_out ? tarn_max(area.pointer.x - at.x, 1) : tarn_min(area.pointer.x - at.x, -1);
    float slope = (at.y - area.pointer.y) / units_per_value(editor) / (run / editor->units_per_second);
    for (int out = 0; out < 2; out++) {
        float slopes[4];
        for (uint32_t part = 0; part < key->value.count; part++) {
            slopes[part] = part == editor->gripped_part
                               ? slope
                               : tarn_track_slope(track, (uint32_t)(key - track->keys.items), part, out);
        }
        if (out == is_out || !(tarn_ui_modifiers(editor->context->ui) & TARN_UI_ALT)) {
            tarn_key_numbers_set(out ? &key->slope_out : &key->slope_in, slopes, key->value.count);
        }
    }
}

static void select_in(ClipEditor *editor, TarnRect box) {
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        uint32_t parts = parts_shown(editor, track);
        for (uint32_t j = 0; j < track->keys.count * parts; j++) {
            if (tarn_rect_contains(box, point_of(editor, &track->keys.items[j / parts], j % parts))) {
                tarn_keys_select(editor, place_of(track, &track->keys.items[j / parts]), true);
            }
        }
    }
}

void tarn_curves_draw(ClipEditor *editor, TarnUiArea area) {
    if (!area.dragging || editor->high <= editor->low) {
        fit_values(editor);
    }
    if (area.pressed[TARN_UI_LEFT] || area.pressed[TARN_UI_RIGHT]) {
        press(editor, area);
    }
    TarnUiEdit edit = tarn_ui_drag_edit(area);
    TarnRect box;
    if (editor->drag >= DRAG_KEYS && (edit.changed || edit.cancelled)) {
        tarn_keys_rewind_drag(editor);
        if (edit.changed) {
            (editor->drag == DRAG_KEYS ? drag_values : drag_slope)(editor, area);
        }
        tarn_tool_apply(editor->context, edit, editor->drag == DRAG_KEYS ? "Move Keys" : "Turn Tangent");
        tarn_shell_request_frame(editor->context->shell);
    } else if (tarn_keys_box(editor, area, &box)) {
        select_in(editor, box);
    }
    draw_scale(editor);
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        for (uint32_t part = 0; part < parts_shown(editor, &editor->keyed->tracks.items[i]); part++) {
            draw_curve(editor, i, part);
        }
    }
}
