// The lane of events. A change is sent when it is over, since for an imported clip it imports the model again.
#include "asset/art_types.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "tools/animation/local.h"

// Puts `event` in place of the one at that position, or after the last; with none, that one goes.
static void send(ClipEditor *editor, uint32_t position, const TarnClipEvent *event) {
    const TarnClip *clip =
        tarn_asset_require(tarn_editor_assets(editor->context->editor), editor->asset, &tarn_clip_type, NULL);
    if (!clip) {
        return;
    }
    TarnClipEvents events = {0};
    editor->event = event ? (position < clip->event_count ? position : clip->event_count) : NO_EVENT;
    for (uint32_t i = 0; i <= clip->event_count; i++) {
        if (i == editor->event && event) {
            tarn_array_push(&events, *event);
        } else if (i != position && i < clip->event_count) {
            tarn_array_push(&events, clip->events[i]);
        }
    }
    TarnRequest request = tarn_clip_editor_request(editor, "animation.set");
    tarn_field_write(&(TarnValueWriter){.json = &request.parameters}, "events",
                     tarn_struct_field(&tarn_keyed_clip_struct, "events"), &events);
    tarn_array_free(&events);
    tarn_shell_send(&request, NULL);
}

void tarn_timeline_add_event(ClipEditor *editor, float time) {
    editor->keys.count = 0;
    send(editor, NO_EVENT, &(TarnClipEvent){.name = {"event"}, .time = tarn_timeline_snap(editor, time)});
}

static float time_at(const ClipEditor *editor, float x) {
    return tarn_min(tarn_timeline_snap(editor, time_of_x(editor, x)),
                    editor->keyed ? TARN_MAX_KEY_TIME : editor->duration);
}

static void draw_event(ClipEditor *editor, uint32_t index, const TarnClipEvent *event, float time, TarnRect lane) {
    TarnUi *ui = editor->context->ui;
    float x = x_of_time(editor, time);
    float y = lane.y + 3;
    TarnRgba color = index == editor->event ? tarn_ui_theme(ui)->accent_text : tarn_ui_theme(ui)->warning;
    tarn_draw_convex(tarn_ui_draw_list(ui),
                     (TarnVec2[]){{x - 4, y}, {x + 4, y}, {x + 4, y + 9}, {x, y + 14}, {x - 4, y + 9}}, 5, color);
    tarn_ui_draw_text(ui, (TarnRect){x + 8, lane.y, 110, lane.height}, tarn_string_get(event->name),
                      (TarnUiLabel){.role = TARN_UI_SMALL, .color = color});
    tarn_ui_record(ui, tarn_ui_format(ui, "events/%u", index), "event", tarn_string_get(event->name),
                   (TarnUiValue){.kind = TARN_UI_NUMBER, .number = time}, (TarnRect){x - 4, y, 8, 14});
}

void tarn_timeline_draw_events(ClipEditor *editor, TarnRect rect) {
    TarnUi *ui = editor->context->ui;
    const TarnClip *clip =
        tarn_asset_require(tarn_editor_assets(editor->context->editor), editor->asset, &tarn_clip_type, NULL);
    if (!clip) {
        return;
    }
    tarn_ui_next_rect(ui, rect);
    TarnUiArea area = tarn_ui_area(ui, "event_lane", "timeline", TARN_UI_TAKES_FOCUS);
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, 0, tarn_rgba_fade(tarn_ui_theme(ui)->header, 0.5f));
    if (area.pressed[TARN_UI_LEFT] || area.pressed[TARN_UI_RIGHT]) {
        editor->event = NO_EVENT;
        editor->keys.count = 0;
        for (uint32_t i = 0; i < clip->event_count; i++) {
            editor->event =
                fabsf(x_of_time(editor, clip->events[i].time) - area.pointer.x) <= KEY_REACH ? i : editor->event;
        }
    }
    TarnUiEdit drag = tarn_ui_drag_edit(area);
    bool has_one = editor->event < clip->event_count;
    TarnClipEvent moved = has_one ? clip->events[editor->event] : (TarnClipEvent){0};
    moved.time =
        drag.changed ? time_at(editor, x_of_time(editor, moved.time) + area.pointer.x - area.press.x) : moved.time;
    for (uint32_t i = 0; i < clip->event_count; i++) {
        draw_event(editor, i, &clip->events[i], i == editor->event ? moved.time : clip->events[i].time, rect);
    }
    bool deletes = area.focused && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0});
    if (tarn_ui_begin_context_menu(ui, "event_menu")) {
        deletes |=
            tarn_ui_menu_item(ui, "delete", "Delete Event",
                              (TarnUiMenuItem){.icon = TARN_ICON_TRASH, .shortcut = "Delete", .disabled = !has_one});
        tarn_ui_end_popup(ui);
    }
    if (has_one && (deletes || drag.committed)) {
        send(editor, editor->event, deletes ? NULL : &moved);
    } else if (!has_one && area.double_clicked) {
        tarn_timeline_add_event(editor, time_at(editor, area.pointer.x));
    } else if (area.focused) {
        tarn_timeline_shortcuts(editor);
    }
}

void tarn_timeline_draw_event_details(ClipEditor *editor) {
    tarn_ui_styled_label(editor->context->ui, "title", "Event", (TarnUiLabel){.role = TARN_UI_STRONG});
    const TarnClipEvent *event = &editor->clip->events[editor->event];
    TarnFieldEdit edit = tarn_fields_draw((TarnFieldsView){
        .editor = editor->context->editor, .type = &tarn_clip_event_struct, .value = event, .only_commits = true});
    if (edit.changed) {
        TarnClipEvent *changed = tarn_struct_new(&tarn_clip_event_struct, event);
        tarn_field_edit_apply(&edit, changed);
        send(editor, editor->event, changed);
        tarn_struct_delete(&tarn_clip_event_struct, changed);
    }
}
