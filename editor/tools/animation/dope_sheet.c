// Keys as diamonds, a row for each track. An entity's row stands for the keys of all its tracks.
#include "tools/animation/local.h"

static float middle_of_row(const ClipEditor *editor, uint32_t row) {
    return editor->lanes.y + ((float)row + 0.5f) * ROW_HEIGHT - editor->scroll;
}

static void draw_diamond(TarnDrawList *list, TarnVec2 at, float size, TarnRgba color) {
    tarn_draw_convex(list,
                     (TarnVec2[]){{at.x, at.y - size}, {at.x + size, at.y}, {at.x, at.y + size}, {at.x - size, at.y}},
                     4, color);
}

static void draw_channels(ClipEditor *editor, uint32_t index) {
    TarnUi *ui = editor->context->ui;
    const SheetRow *row = &editor->rows.items[index];
    const TarnChannel *fullest = &editor->clip->channels[row->first];
    for (uint32_t i = 1; i < row->count; i++) {
        const TarnChannel *channel = &editor->clip->channels[row->first + i];
        fullest = channel->key_count > fullest->key_count ? channel : fullest;
    }
    float last = editor->lanes.x - KEY_REACH;
    for (uint32_t i = 0; i < fullest->key_count && last < editor->lanes.x + editor->lanes.width; i++) {
        float x = x_of_time(editor, fullest->times[i] - editor->clip->offset);
        if (x > last + 3) {
            draw_diamond(tarn_ui_draw_list(ui), (TarnVec2){x, middle_of_row(editor, index)}, 3.5f,
                         tarn_ui_theme(ui)->text_disabled);
            last = x;
        }
    }
}

static void draw_keys(ClipEditor *editor, uint32_t index) {
    TarnUi *ui = editor->context->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const SheetRow *row = &editor->rows.items[index];
    float y = middle_of_row(editor, index);
    if (row->depth == 0) {
        tarn_draw_rect(tarn_ui_draw_list(ui),
                       (TarnRect){editor->lanes.x, y - ROW_HEIGHT / 2, editor->lanes.width, ROW_HEIGHT}, 0,
                       tarn_rgba_fade(theme->header, 0.6f));
    }
    for (uint32_t i = row->first; i < row->first + row->count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        TarnId identity = tarn_track_identity(track);
        float last = editor->lanes.x - KEY_REACH;
        for (uint32_t j = 0; j < track->keys.count && last < editor->lanes.x + editor->lanes.width; j++) {
            float time = track->keys.items[j].time;
            float x = x_of_time(editor, time);
            if (x < last + 1) {
                continue;
            }
            last = x;
            bool selected = tarn_keys_has(&editor->keys, (TarnKeyPlace){identity, time});
            draw_diamond(tarn_ui_draw_list(ui), (TarnVec2){x, y}, 5.5f,
                         selected         ? theme->accent_text
                         : row->depth > 0 ? theme->text
                                          : theme->text_dim);
            if (row->depth > 0) {
                tarn_ui_record(ui, tarn_ui_format(ui, "keys/%u/%u", i, j), "key", selected ? "selected" : NULL,
                               (TarnUiValue){.kind = TARN_UI_NUMBER, .number = time}, (TarnRect){x - 5, y - 5, 10, 10});
            }
        }
    }
}

// Adds the keys of the row whose times lie between these, or with `nearest` only those at the time nearest the middle.
static void find_keys(const ClipEditor *editor, const SheetRow *row, float from, float to, bool nearest,
                      TarnKeyPlaces *found) {
    float best = INFINITY;
    for (uint32_t i = row->first; i < row->first + row->count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        for (uint32_t j = 0; j < track->keys.count; j++) {
            const TarnKey *key = &track->keys.items[j];
            float distance = nearest ? fabsf(key->time - (from + to) / 2) : 0;
            if (key->time >= from && key->time <= to && distance <= best) {
                found->count = nearest && distance < best ? 0 : found->count;
                best = distance;
                tarn_array_push(found, place_of(track, key));
            }
        }
    }
}

static void press(ClipEditor *editor, TarnUiArea area) {
    uint32_t index = (uint32_t)tarn_max((area.pointer.y - editor->lanes.y + editor->scroll) / ROW_HEIGHT, 0);
    const SheetRow *row = index < editor->rows.count ? &editor->rows.items[index] : NULL;
    TarnKeyPlaces pressed = {0};
    if (row) {
        find_keys(editor, row, time_of_x(editor, area.pointer.x - KEY_REACH),
                  time_of_x(editor, area.pointer.x + KEY_REACH), true, &pressed);
    }
    if (row && area.double_clicked && pressed.count == 0) {
        for (uint32_t i = row->first; i < row->first + row->count; i++) {
            TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
            if (track->keys.count > 0) {
                tarn_array_push(
                    &pressed,
                    place_of(track,
                             tarn_track_add_key(track, tarn_timeline_snap(editor, time_of_x(editor, area.pointer.x)))));
            }
        }
        tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Add Keys");
    } else if (area.double_clicked && pressed.count > 0) {
        tarn_clip_editor_seek(editor, pressed.items[0].time);
    }
    if (pressed.count > 0 || area.pressed[TARN_UI_LEFT]) {
        tarn_keys_press(editor, &pressed);
    }
    tarn_array_free(&pressed);
}

static void edit_keys(ClipEditor *editor, TarnUiArea area) {
    if (area.pressed[TARN_UI_LEFT] || area.pressed[TARN_UI_RIGHT]) {
        press(editor, area);
    }
    TarnUiEdit edit = tarn_ui_drag_edit(area);
    TarnRect box;
    if (editor->drag == DRAG_KEYS && (edit.changed || edit.cancelled)) {
        tarn_keys_rewind_drag(editor);
        if (edit.changed) {
            tarn_keys_follow_drag(editor, area);
        }
        tarn_tool_apply(editor->context, edit, "Move Keys");
    } else if (tarn_keys_box(editor, area, &box)) {
        TarnKeyPlaces inside = {0};
        for (uint32_t i = 0; i < editor->rows.count; i++) {
            if (fabsf(middle_of_row(editor, i) - tarn_rect_center(box).y) <= box.height / 2 + 4) {
                find_keys(editor, &editor->rows.items[i], time_of_x(editor, box.x - 3),
                          time_of_x(editor, box.x + box.width + 3), false, &inside);
            }
        }
        for (uint32_t i = 0; i < inside.count; i++) {
            tarn_keys_select(editor, inside.items[i], true);
        }
        tarn_array_free(&inside);
    }
}

void tarn_dope_sheet_draw(ClipEditor *editor, TarnUiArea area) {
    if (editor->keyed) {
        edit_keys(editor, area);
        tarn_timeline_list_rows(editor);
    }
    for (uint32_t i = (uint32_t)tarn_max(editor->scroll / ROW_HEIGHT, 0);
         i < editor->rows.count && middle_of_row(editor, i) < editor->lanes.y + editor->lanes.height + ROW_HEIGHT;
         i++) {
        (editor->keyed ? draw_keys : draw_channels)(editor, i);
    }
    if (editor->keyed && editor->rows.count == 0) {
        tarn_ui_draw_text(editor->context->ui, editor->lanes, "Press Record and change something, or add a track",
                          (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
    }
}
