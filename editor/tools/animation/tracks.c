// The names beside the timeline: choosing, adding and removing tracks.
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "tools/animation/local.h"

#include <string.h>

static const char *problem_of(ClipEditor *editor, const TarnKeyedTrack *track) {
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    TarnEntity entity = tarn_track_entity(world, root, tarn_string_get(track->path));
    TarnKeyedField field;
    TarnError error;
    if (!tarn_track_field(track, &field, &error)) {
        return tarn_ui_format(editor->context->ui, "%s", error.message);
    }
    if (tarn_entity_is_null(entity)) {
        return tarn_entity_is_null(root) ? NULL : "There is no such entity. Right-click to give the track to another";
    }
    return field.component && !tarn_component_has(world, entity, field.component) ? "The entity lacks this component"
                                                                                  : NULL;
}

static void list_channels(ClipEditor *editor) {
    const TarnClip *clip = editor->clip;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        if (i == 0 || clip->channels[i].node != clip->channels[i - 1].node) {
            tarn_array_push(&editor->rows, (SheetRow){.label = clip->channels[i].node_name, .first = i});
        }
        editor->rows.items[editor->rows.count - 1].count++;
    }
}

void tarn_timeline_list_rows(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    editor->rows.count = 0;
    if (!editor->keyed) {
        list_channels(editor);
        return;
    }
    const TarnKeyedTrack *tracks = editor->keyed->tracks.items;
    TarnEntity root = tarn_clip_editor_root(editor);
    const char *own =
        tarn_entity_is_null(root) ? "The entity" : tarn_entity_name(tarn_editor_world(editor->context->editor), root);
    uint32_t group = 0;
    for (uint32_t i = 0; i < editor->keyed->tracks.count; i++) {
        const char *path = tarn_string_get(tracks[i].path);
        const char *component = tarn_string_get(tracks[i].component);
        if (i == 0 || !tarn_text_equal(path, tarn_string_get(tracks[i - 1].path))) {
            const char *slash = strrchr(path, '/');
            group = editor->rows.count;
            tarn_array_push(&editor->rows, (SheetRow){.label = tarn_ui_format(ui, "%s",
                                                                              slash     ? slash + 1
                                                                              : path[0] ? path
                                                                                        : own),
                                                      .first = i});
        }
        editor->rows.items[group].count++;
        const char *label =
            tarn_ui_format(ui, "%s%s%s", component, component[0] ? "." : "", tarn_string_get(tracks[i].field));
        tarn_array_push(&editor->rows, (SheetRow){.label = label, .first = i, .count = 1, .depth = 1});
    }
}

bool tarn_timeline_track_is_selected(const ClipEditor *editor, const TarnKeyedTrack *track) {
    TarnId identity = tarn_track_identity(track);
    for (uint32_t i = 0; i < editor->tracks.count; i++) {
        if (tarn_id_equal(editor->tracks.items[i], identity)) {
            return true;
        }
    }
    return false;
}

static void select_row(ClipEditor *editor, const SheetRow *row) {
    if (!(tarn_ui_modifiers(editor->context->ui) & (TARN_UI_CTRL | TARN_UI_SHIFT))) {
        editor->tracks.count = 0;
    }
    editor->keys.count = 0;
    editor->event = NO_EVENT;
    for (uint32_t i = 0; row && i < row->count; i++) {
        tarn_array_push(&editor->tracks, tarn_track_identity(&editor->keyed->tracks.items[row->first + i]));
    }
}

static void remove_selected(ClipEditor *editor) {
    for (uint32_t i = editor->keyed->tracks.count; i-- > 0;) {
        if (tarn_timeline_track_is_selected(editor, &editor->keyed->tracks.items[i])) {
            tarn_struct_release(&tarn_keyed_track_struct, &editor->keyed->tracks.items[i]);
            tarn_array_remove(&editor->keyed->tracks, i);
        }
    }
    editor->tracks.count = 0;
    tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Remove Tracks");
}

static void draw_name(ClipEditor *editor, uint32_t index, TarnRect rect, bool hovered) {
    TarnUi *ui = editor->context->ui;
    const SheetRow *row = &editor->rows.items[index];
    const TarnKeyedTrack *track = row->depth > 0 ? &editor->keyed->tracks.items[row->first] : NULL;
    const char *problem = track ? problem_of(editor, track) : NULL;
    bool selected = track && tarn_timeline_track_is_selected(editor, track);
    if (selected || (editor->keyed && !track)) {
        tarn_draw_rect(tarn_ui_draw_list(ui), rect, 0,
                       selected ? tarn_ui_theme(ui)->selection : tarn_ui_theme(ui)->header);
    }
    float indent = 8 + 14 * (float)row->depth;
    tarn_ui_draw_text(ui, (TarnRect){rect.x + indent, rect.y, rect.width - indent - 4, rect.height}, row->label,
                      (TarnUiLabel){.role = editor->keyed && !track ? TARN_UI_STRONG : TARN_UI_BODY,
                                    .color = problem ? tarn_ui_theme(ui)->warning : 0});
    if (hovered && problem) {
        tarn_ui_tooltip(ui, problem);
    }
    tarn_ui_record(ui, tarn_ui_format(ui, "tracks/%u", index), "track", row->label,
                   (TarnUiValue){.kind = TARN_UI_BOOL, .number = selected}, rect);
}

// Of the first selected track that has lost its entity: its path up to the name that is missing. Else NULL.
static const char *lost_path(ClipEditor *editor) {
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    for (uint32_t i = 0; !tarn_entity_is_null(root) && i < editor->keyed->tracks.count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        const char *path = tarn_timeline_track_is_selected(editor, track) ? tarn_string_get(track->path) : "";
        for (const char *end = path; *end; end += *end == '/') {
            end += strcspn(end, "/");
            const char *start = tarn_ui_format(editor->context->ui, "%.*s", (int)(end - path), path);
            if (tarn_entity_is_null(tarn_track_entity(world, root, start))) {
                return start;
            }
        }
    }
    return NULL;
}

static void draw_heirs(ClipEditor *editor, const char *lost) {
    TarnUi *ui = editor->context->ui;
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    TARN_ARRAY(TarnUiChoice) choices = {0};
    TarnBuffer path = {0};
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        tarn_buffer_resize(&path, 0);
        if (tarn_track_path(world, root, entity, &path, NULL)) {
            const char *detail = tarn_ui_format(ui, "%s", tarn_buffer_text(&path));
            tarn_array_push(&choices, (TarnUiChoice){.label = tarn_entity_name(world, entity), .detail = detail});
        }
    }
    int32_t chosen =
        tarn_ui_chooser(ui, choices.items, choices.count, tarn_ui_format(ui, "What takes the place of %s?", lost));
    if (chosen >= 0 && (uint32_t)chosen < choices.count) {
        TarnRequest request = tarn_clip_editor_request(editor, "animation.move_tracks");
        tarn_json_write_string(&request.parameters, "from", lost);
        tarn_json_write_string(&request.parameters, "to", choices.items[chosen].detail);
        tarn_shell_send(&request, NULL);
    }
    tarn_array_free(&choices);
    tarn_buffer_free(&path);
}

static void draw_menu(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    bool repairs = false;
    if (tarn_ui_begin_context_menu(ui, "track_menu")) {
        repairs = tarn_ui_menu_item(ui, "repair", "Give to Another Entity…",
                                    (TarnUiMenuItem){.disabled = !lost_path(editor)});
        if (tarn_ui_menu_item(ui, "remove", "Remove Tracks",
                              (TarnUiMenuItem){.icon = TARN_ICON_TRASH,
                                               .shortcut = "Delete",
                                               .disabled = editor->tracks.count == 0})) {
            remove_selected(editor);
        }
        tarn_ui_end_popup(ui);
    }
    if (repairs) {
        tarn_ui_open_popup(ui, "heirs", TARN_UI_AT_POINTER);
    }
    tarn_ui_next_width(ui, 300);
    if (!tarn_ui_begin_popup(ui, "heirs")) {
        tarn_ui_next_width(ui, 0);
        return;
    }
    const char *lost = lost_path(editor);
    if (lost) {
        draw_heirs(editor, lost);
    } else {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_popup(ui);
}

void tarn_timeline_draw_names(ClipEditor *editor, TarnRect rect) {
    TarnUi *ui = editor->context->ui;
    tarn_ui_next_rect(ui, rect);
    TarnUiArea area = tarn_ui_area(ui, "names", "list", TARN_UI_TAKES_WHEEL | TARN_UI_TAKES_FOCUS);
    uint32_t pointed = (uint32_t)tarn_clamp((area.pointer.y - rect.y + editor->scroll) / ROW_HEIGHT, 0, 1e9f);
    tarn_draw_push_clip(tarn_ui_draw_list(ui), rect);
    for (uint32_t i = (uint32_t)(editor->scroll / ROW_HEIGHT);
         i < editor->rows.count && (float)i * ROW_HEIGHT - editor->scroll < rect.height; i++) {
        draw_name(editor, i,
                  (TarnRect){rect.x, rect.y + (float)i * ROW_HEIGHT - editor->scroll, rect.width, ROW_HEIGHT},
                  area.hovered && i == pointed);
    }
    float total = (float)editor->rows.count * ROW_HEIGHT;
    if (total > rect.height) {
        float share = rect.height / total;
        tarn_draw_rect(
            tarn_ui_draw_list(ui),
            (TarnRect){rect.x + rect.width - 4, rect.y + editor->scroll * share, 3, tarn_max(rect.height * share, 8)},
            1.5f, tarn_ui_theme(ui)->text_disabled);
    }
    tarn_draw_pop_clip(tarn_ui_draw_list(ui));
    editor->scroll = tarn_max(editor->scroll - area.wheel.y * 2 * ROW_HEIGHT, 0);
    if (editor->keyed) {
        const SheetRow *row = pointed < editor->rows.count ? &editor->rows.items[pointed] : NULL;
        if (area.pressed[TARN_UI_LEFT] ||
            (area.pressed[TARN_UI_RIGHT] && row &&
             !tarn_timeline_track_is_selected(editor, &editor->keyed->tracks.items[row->first]))) {
            select_row(editor, row);
        }
        draw_menu(editor);
        if (area.focused && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0})) {
            remove_selected(editor);
        }
    }
    if (area.focused) {
        tarn_timeline_shortcuts(editor);
    }
}

typedef TARN_ARRAY(TarnUiChoice) Choices;

// Each has the field as its label, and the component as its detail.
static void list_choices(Choices *choices, TarnUi *ui, const TarnWorld *world, TarnEntity entity) {
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, entity, parts);
    for (uint32_t i = 0; i < count; i++) {
        const TarnStruct *type = &parts[i].component->type;
        TarnKeyableFields fields = {0};
        if (!tarn_component_is_public(parts[i].component)) {
            continue;
        }
        TARN_EACH_FIELD(field, type) {
            if (!field->hidden) {
                tarn_list_keyable_fields(&fields, tarn_ui_arena(ui), field, parts[i].value, NULL);
            }
        }
        tarn_array_push(&fields, (TarnKeyableField){.name = TARN_ENABLED_KEY});
        for (uint32_t j = 0; j < fields.count; j++) {
            tarn_array_push(choices, (TarnUiChoice){.id = tarn_ui_format(ui, "%s.%s", type->name, fields.items[j].name),
                                                    .label = fields.items[j].name,
                                                    .detail = type->name});
        }
        tarn_array_free(&fields);
    }
    tarn_array_push(choices, (TarnUiChoice){.label = "enabled", .detail = ""});
}

static void add_track(ClipEditor *editor, TarnEntity entity, const char *component, const char *name) {
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    TarnBuffer path = {0};
    TarnKeyedField field;
    TarnKeyedValue value;
    TarnError error;
    if (!tarn_track_path(world, root, entity, &path, &error) ||
        !tarn_keyed_field_find(&field, component, name, &error)) {
        tarn_ui_toast(editor->context->ui, TARN_LOG_ERROR, "%s", error.message);
    } else if (tarn_keyed_field_read(&field, world, root, entity, &value)) {
        TarnKeyedTrack *track = tarn_clip_add_track(editor->keyed, tarn_buffer_text(&path), component, name);
        tarn_track_set_value(track, &field, tarn_timeline_snap(editor, editor->time), &value);
        tarn_string_set(&value.text, NULL);
        tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, "Add Track");
    }
    tarn_buffer_free(&path);
}

void tarn_timeline_draw_add_track(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity entity = tarn_clip_editor_root(editor);
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(editor->context->editor, &count);
    if (count > 0 && !tarn_entity_is_null(entity) && tarn_entity_is_within(world, selection[count - 1], entity)) {
        entity = selection[count - 1];
    }
    tarn_ui_next_enabled(ui, !tarn_entity_is_null(entity));
    TarnUiButtonStyle style = {
        .look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS, .tooltip = "Key a field of the selected entity"};
    if (tarn_ui_styled_button(ui, "add_track", "Add Track", style)) {
        tarn_ui_open_popup(ui, "fields", TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, 300);
    if (tarn_entity_is_null(entity) || !tarn_ui_begin_popup(ui, "fields")) {
        tarn_ui_next_width(ui, 0);
        return;
    }
    Choices choices = {0};
    list_choices(&choices, ui, world, entity);
    int32_t chosen = tarn_ui_chooser(ui, choices.items, choices.count,
                                     tarn_ui_format(ui, "Search the fields of %s", tarn_entity_name(world, entity)));
    tarn_ui_end_popup(ui);
    if (chosen >= 0) {
        add_track(editor, entity, choices.items[chosen].detail, choices.items[chosen].label);
    }
    tarn_array_free(&choices);
}
