// The selected keys, and what is done to them in the dope sheet and the curves alike.
#include "ecs/value.h"
#include "tools/animation/local.h"

#include <string.h>

static uint32_t position_in(const TarnKeyPlaces *places, TarnKeyPlace place) {
    uint32_t i = 0;
    while (i < places->count && !(fabsf(places->items[i].time - place.time) <= TARN_SAME_KEY_TIME &&
                                  tarn_id_equal(places->items[i].track, place.track))) {
        i++;
    }
    return i;
}

bool tarn_keys_has(const TarnKeyPlaces *places, TarnKeyPlace place) {
    return position_in(places, place) < places->count;
}

void tarn_keys_select(ClipEditor *editor, TarnKeyPlace place, bool selected) {
    uint32_t position = position_in(&editor->keys, place);
    if (selected && position == editor->keys.count) {
        tarn_array_push(&editor->keys, place);
    } else if (!selected && position < editor->keys.count) {
        tarn_array_remove(&editor->keys, position);
    }
}

static void copy_places(TarnKeyPlaces *to, const TarnKeyPlaces *from) {
    to->count = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        tarn_array_push(to, from->items[i]);
    }
}

static TarnKey *key_at(const TarnKeyedClip *clip, TarnKeyPlace place) {
    const TarnKeyedTrack *track = tarn_clip_track(clip, place.track);
    return track ? tarn_track_key(track, place.time) : NULL;
}

// Undo takes keys away from under the selection.
static void drop_missing(ClipEditor *editor) {
    TarnMap tracks = {0};
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        tarn_map_put(&tracks, tarn_track_identity(&editor->keyed->tracks.items[i]), i);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < editor->keys.count; i++) {
        const uint64_t *track = tarn_map_find(&tracks, editor->keys.items[i].track);
        editor->keys.items[kept] = editor->keys.items[i];
        kept += track && tarn_track_key(&editor->keyed->tracks.items[*track], editor->keys.items[i].time);
    }
    editor->keys.count = kept;
    tarn_map_free(&tracks);
}

void tarn_keys_press(ClipEditor *editor, const TarnKeyPlaces *pressed) {
    copy_places(&editor->pressed, pressed);
    bool adds = tarn_ui_modifiers(editor->context->ui) & (TARN_UI_CTRL | TARN_UI_SHIFT);
    bool were_selected = pressed->count > 0;
    drop_missing(editor);
    for (uint32_t i = 0; i < pressed->count; i++) {
        were_selected &= tarn_keys_has(&editor->keys, pressed->items[i]);
    }
    editor->keys.count = adds || were_selected ? editor->keys.count : 0;
    for (uint32_t i = 0; i < pressed->count; i++) {
        tarn_keys_select(editor, pressed->items[i], !(adds && were_selected));
    }
    editor->event = NO_EVENT;
    editor->drag = pressed->count == 0 ? DRAG_BOX : adds && were_selected ? DRAG_NONE : DRAG_KEYS;
    editor->gripped = pressed->count > 0 ? pressed->items[0] : editor->gripped;
    copy_places(&editor->keys_before, &editor->keys);
    tarn_struct_assign(&tarn_keyed_clip_struct, &editor->clip_before, editor->keyed);
}

void tarn_keys_release(ClipEditor *editor, TarnUiArea area) {
    if (area.clicked[TARN_UI_LEFT] && editor->drag == DRAG_KEYS &&
        !(tarn_ui_modifiers(editor->context->ui) & (TARN_UI_CTRL | TARN_UI_SHIFT))) {
        copy_places(&editor->keys, &editor->pressed);
    }
}

void tarn_keys_rewind_drag(ClipEditor *editor) {
    copy_places(&editor->keys, &editor->keys_before);
    tarn_struct_assign(&tarn_keyed_clip_struct, editor->keyed, &editor->clip_before);
}

void tarn_keys_follow_drag(ClipEditor *editor, TarnUiArea area) {
    float from = editor->gripped.time;
    float travel = area.pointer.x - area.press.x;
    float by = fabsf(travel) < 3 ? 0 : tarn_timeline_snap(editor, from + travel / editor->units_per_second) - from;
    for (uint32_t i = 0; i < editor->keys.count; i++) {
        by = tarn_max(by, -editor->keys.items[i].time);
    }
    tarn_clip_move_keys(editor->keyed, &editor->keys, by, tarn_ui_modifiers(editor->context->ui) & TARN_UI_ALT);
}

bool tarn_keys_box(ClipEditor *editor, TarnUiArea area, TarnRect *box) {
    if (editor->drag != DRAG_BOX || !tarn_ui_drag_edit(area).changed) {
        return false;
    }
    TarnUi *ui = editor->context->ui;
    *box = tarn_ui_drag_box(area);
    tarn_draw_rect(tarn_ui_draw_list(ui), *box, 0, tarn_rgba_fade(tarn_ui_theme(ui)->accent, 0.2f));
    tarn_draw_border(tarn_ui_draw_list(ui), *box, 0, 1, tarn_ui_theme(ui)->accent_text);
    copy_places(&editor->keys, &editor->keys_before);
    return true;
}

void tarn_keys_add(ClipEditor *editor, float time) {
    editor->keys.count = 0;
    editor->event = NO_EVENT;
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        if (track->keys.count > 0 && (editor->tracks.count == 0 || tarn_timeline_track_is_selected(editor, track))) {
            tarn_array_push(&editor->keys,
                            place_of(track, tarn_track_add_key(track, tarn_timeline_snap(editor, time))));
        }
    }
    tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Add Keys");
}

static void delete_keys(ClipEditor *editor) {
    tarn_clip_delete_keys(editor->keyed, &editor->keys);
    editor->keys.count = 0;
    tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Delete Keys");
}

static TarnKeyedTrack *same_track_in(TarnKeyedClip *clip, const TarnKeyedTrack *track) {
    return tarn_clip_add_track(clip, tarn_string_get(track->path), tarn_string_get(track->component),
                               tarn_string_get(track->field));
}

static void copy_keys(ClipEditor *editor) {
    drop_missing(editor);
    float first = INFINITY;
    for (uint32_t i = 0; i < editor->keys.count; i++) {
        first = tarn_min(first, editor->keys.items[i].time);
    }
    if (editor->keys.count > 0) {
        tarn_struct_assign(&tarn_keyed_clip_struct, &editor->clipboard, tarn_struct_defaults(&tarn_keyed_clip_struct));
    }
    for (uint32_t i = 0; i < editor->keys.count; i++) {
        TarnKeyPlace place = editor->keys.items[i];
        tarn_track_paste_key(same_track_in(&editor->clipboard, tarn_clip_track(editor->keyed, place.track)),
                             key_at(editor->keyed, place), place.time - first);
    }
}

static void cut_keys(ClipEditor *editor) {
    copy_keys(editor);
    delete_keys(editor);
}

static void paste_keys(ClipEditor *editor) {
    editor->keys.count = 0;
    for (uint32_t i = 0; i < editor->clipboard.tracks.count; i++) {
        const TarnKeyedTrack *source = &editor->clipboard.tracks.items[i];
        TarnKeyedTrack *track = same_track_in(editor->keyed, source);
        bool suits = track->keys.count == 0 || track->keys.items[0].value.count == source->keys.items[0].value.count;
        for (uint32_t j = 0; suits && j < source->keys.count; j++) {
            float time = tarn_clip_tidy_time(editor->keyed,
                                             tarn_timeline_snap(editor, editor->time) + source->keys.items[j].time);
            tarn_track_paste_key(track, &source->keys.items[j], time);
            tarn_array_push(&editor->keys, (TarnKeyPlace){tarn_track_identity(track), time});
        }
    }
    tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Paste Keys");
}

static void select_all(ClipEditor *editor) {
    editor->keys.count = 0;
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        for (uint32_t j = 0; j < track->keys.count; j++) {
            tarn_array_push(&editor->keys, place_of(track, &track->keys.items[j]));
        }
    }
}

static void key_playhead(ClipEditor *editor) {
    tarn_keys_add(editor, editor->time);
}

static const struct {
    const char *id;
    const char *label;
    TarnUiChord chord;
    bool needs_keys;
    void (*run)(ClipEditor *editor);
} operations[] = {
    {"add", "Add Keys at the Playhead", {SDLK_K, 0}, false, key_playhead},
    {"cut", "Cut", {SDLK_X, TARN_UI_CTRL}, true, cut_keys},
    {"copy", "Copy", {SDLK_C, TARN_UI_CTRL}, true, copy_keys},
    {"paste", "Paste at the Playhead", {SDLK_V, TARN_UI_CTRL}, false, paste_keys},
    {"delete", "Delete", {SDLK_DELETE, 0}, true, delete_keys},
    {"all", "Select All", {SDLK_A, TARN_UI_CTRL}, false, select_all},
};

void tarn_keys_shortcuts(ClipEditor *editor) {
    for (size_t i = 0; i < TARN_COUNT(operations) && !tarn_ui_is_held(editor->context->ui); i++) {
        if (tarn_ui_shortcut(editor->context->ui, operations[i].chord)) {
            operations[i].run(editor);
        }
    }
}

static void draw_shapes(ClipEditor *editor, bool in_menu) {
    static const char *const shapes[] = {"Linear", "Step", "Smooth", "Flat"};
    TarnUi *ui = editor->context->ui;
    for (uint32_t shape = 0; shape < TARN_COUNT(shapes); shape++) {
        if (in_menu ? !tarn_ui_menu_item(ui, shapes[shape], shapes[shape],
                                         (TarnUiMenuItem){.disabled = editor->keys.count == 0})
                    : !tarn_ui_button(ui, shapes[shape], shapes[shape])) {
            continue;
        }
        drop_missing(editor);
        for (uint32_t i = 0; i < editor->keys.count; i++) {
            TarnKey *key = key_at(editor->keyed, editor->keys.items[i]);
            uint32_t slopes = shape > TARN_CURVE_SMOOTH ? key->value.count : 0;
            key->next = shape > TARN_CURVE_SMOOTH ? TARN_CURVE_SMOOTH : (TarnCurveSegment)shape;
            tarn_key_numbers_set(&key->slope_in, (const float[4]){0}, slopes);
            tarn_key_numbers_set(&key->slope_out, (const float[4]){0}, slopes);
        }
        tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Shape Keys");
    }
}

void tarn_keys_menu(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    for (size_t i = 0; i < TARN_COUNT(operations); i++) {
        TarnUiMenuItem item = {.shortcut = tarn_ui_format(ui, "%s", tarn_ui_chord_text(operations[i].chord).text),
                               .disabled = operations[i].needs_keys && editor->keys.count == 0};
        if (tarn_ui_menu_item(ui, operations[i].id, operations[i].label, item)) {
            operations[i].run(editor);
        }
    }
    tarn_ui_separator(ui);
    draw_shapes(editor, true);
}

// The key's value as the field itself would show it: a colour has its picker, and an enum its list.
static void draw_value(ClipEditor *editor, const TarnKeyedField *field, TarnKey *key) {
    typedef union Shown {
        float numbers[4];
        bool on;
        uint32_t option;
        TarnString text;
        TarnAssetRef asset;
    } Shown;

    static const TarnFieldType vectors[] = {TARN_FIELD_STRING, TARN_FIELD_FLOAT, TARN_FIELD_VEC2, TARN_FIELD_VEC3,
                                            TARN_FIELD_VEC4};
    TarnArena *arena = tarn_ui_arena(editor->context->ui);
    TarnField *fields = TARN_ARENA_NEW(arena, TarnField, 2);
    *fields = field->depth > 0 ? *field->steps[field->depth - 1] : (TarnField){.type = TARN_FIELD_BOOL};
    fields->name = "value";
    fields->offset = 0;
    fields->list = fields->hidden = false;
    bool keeps_type = field->kind == TARN_KEYED_SWITCH || fields->type == TARN_FIELD_ENUM ||
                      fields->type == TARN_FIELD_ASSET || (fields->type == TARN_FIELD_COLOR && field->width == 4);
    fields->type = keeps_type ? fields->type : vectors[field->width];
    TarnStruct *type = TARN_ARENA_NEW(arena, TarnStruct, 1);
    *type = (TarnStruct){
        .name = "Key", .size = sizeof(Shown), .fields = fields, .defaults = TARN_ARENA_NEW(arena, Shown, 1)};
    Shown *shown = TARN_ARENA_NEW(arena, Shown, 1);
    if (fields->type == TARN_FIELD_ASSET) {
        shown->asset = key->asset;
    } else if (fields->type == TARN_FIELD_STRING) {
        shown->text = key->text;
    } else if (fields->type == TARN_FIELD_BOOL) {
        shown->on = key->value.items[0] >= 0.5f;
    } else if (fields->type == TARN_FIELD_ENUM) {
        while (fields->options && !tarn_text_equal(fields->options[shown->option], key->text.text)) {
            shown->option++;
        }
    } else {
        memcpy(shown->numbers, key->value.items, field->width * sizeof(float));
    }
    TarnFieldEdit edit = tarn_fields_draw(
        (TarnFieldsView){.editor = editor->context->editor, .type = type, .value = shown, .defaults = shown});
    if (edit.changed) {
        tarn_field_edit_apply(&edit, shown);
        if (fields->type == TARN_FIELD_ASSET) {
            key->asset = shown->asset;
        } else if (fields->type == TARN_FIELD_STRING) {
            key->text = shown->text;
        } else if (fields->type == TARN_FIELD_ENUM && fields->options) {
            tarn_string_set(&key->text, fields->options[shown->option]);
        } else {
            tarn_key_numbers_set(&key->value, fields->type == TARN_FIELD_BOOL ? &(float){shown->on} : shown->numbers,
                                 field->width);
        }
    }
    TarnUiEdit progress = {
        .began = edit.began, .changed = edit.changed, .committed = edit.committed, .cancelled = edit.cancelled};
    tarn_tool_apply(editor->context, progress, "Set Key");
}

void tarn_keys_draw_details(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    drop_missing(editor);
    TarnKeyedTrack *track =
        editor->keys.count == 1 ? tarn_clip_track(editor->keyed, editor->keys.items[0].track) : NULL;
    const char *title = track ? tarn_ui_format(ui, "Key of %s", tarn_string_get(track->field))
                              : tarn_ui_format(ui, "%u keys", editor->keys.count);
    tarn_ui_styled_label(ui, "title", title, (TarnUiLabel){.role = TARN_UI_STRONG});
    TarnKeyedField field;
    if (!track) {
        tarn_ui_begin_toolbar(ui, "shape");
        draw_shapes(editor, false);
        tarn_ui_end_toolbar(ui);
    } else if (tarn_track_field(track, &field, NULL)) {
        TarnKey *key = tarn_track_key(track, editor->keys.items[0].time);
        float time = key->time;
        draw_value(editor, &field, key);
        if (field.kind == TARN_KEYED_NUMBERS || field.kind == TARN_KEYED_ROTATION) {
            tarn_tool_some_fields(editor->context, &tarn_key_struct, key, (const char *const[]){"next", NULL});
        }
        tarn_ui_begin_property(ui, "time", "Time", "Seconds.", false);
        bool moves =
            tarn_ui_float(ui, "time", &time, (TarnUiNumberOptions){.max = TARN_MAX_KEY_TIME, .unit = "s"}).committed;
        tarn_ui_end_property(ui);
        if (moves) {
            tarn_clip_move_keys(editor->keyed, &editor->keys, time - key->time, false);
            tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Move Keys");
        }
    }
}
