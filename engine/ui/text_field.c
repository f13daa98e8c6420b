// Text fields, search boxes, and the field that takes a key chord.
#include "ui/local.h"

#define TEXT_PADDING 7.0f

static void draw_resting(TarnUi *ui, const UiWidget *widget, TarnRect rect, const char *text,
                         TarnUiTextOptions options) {
    TarnRgba color = tarn_ui_ink(widget, options.read_only || widget->mixed ? ui->theme.text_dim : ui->theme.text);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_ui_draw_field(ui, widget, false);
    if (options.lines > 1) {
        tarn_draw_push_clip(list, rect);
        tarn_draw_layout(list, (TarnVec2){rect.x, rect.y}, tarn_ui_lay_out(ui, text, (TarnUiLabel){0}, rect.width),
                         color);
        tarn_draw_pop_clip(list);
    } else if (!tarn_ui_draw_line(ui, rect, text, (TarnUiLabel){.color = color})) {
        tarn_ui_offer_tooltip(ui, widget, text);
    }
    if (widget->area.hovered) {
        tarn_ui_set_cursor(ui, SDL_SYSTEM_CURSOR_TEXT);
    }
}

static bool clear_button(TarnUi *ui, const UiWidget *field, TarnRect rect) {
    UiKey owner = ui->surface.focus_owner;
    ui->surface.focus_owner = field->key;
    tarn_ui_push_id(ui, field->id);
    bool pressed = tarn_ui_part_button(ui, "clear", rect, TARN_ICON_CLOSE, "Clear", ui->theme.text_dim);
    tarn_ui_pop_id(ui);
    ui->surface.focus_owner = owner;
    return pressed;
}

static void focus_first_in_modal(TarnUi *ui, const char *id) {
    UiPopup *popup = tarn_ui_current_popup(ui);
    if (popup && popup->kind == UI_POPUP_MODAL && popup->age == 0 && !popup->has_focused_field) {
        popup->has_focused_field = true;
        tarn_ui_focus(ui, id);
    }
}

TarnUiEdit tarn_ui_text_field(TarnUi *ui, const char *id, const char **text, TarnUiTextOptions options) {
    const TarnUiTheme *theme = &ui->theme;
    bool multiline = options.lines > 1;
    float line_height = tarn_ui_lay_out(ui, "", (TarnUiLabel){0}, 0)->line_height / ui->frame.scale;
    float height = multiline ? ceilf(line_height * (float)options.lines) + 8 : theme->control_height;
    if (!options.read_only) {
        focus_first_in_modal(ui, id);
    }
    UiWidget widget =
        tarn_ui_widget(ui, id, (UiSize){.width = 160, .height = height, .share_x = 1}, TARN_UI_TAKES_FOCUS);
    TarnRect rect = tarn_rect_inset(widget.rect, TEXT_PADDING, multiline ? 4 : 0);
    TarnRect icon = tarn_ui_cut_left(&rect, options.icon != TARN_ICON_NONE ? theme->icon_size + 5 : 0);
    tarn_ui_cut_right(&rect, options.clearable ? 16 : 0);

    UiTyping typing = tarn_ui_type(ui, &widget, rect, *text && !widget.mixed ? *text : "",
                                   (UiTypingOptions){.multiline = multiline, .read_only = options.read_only});
    if (widget.visible && !typing.active) {
        draw_resting(ui, &widget, rect, widget.mixed && !typing.differs ? "—" : typing.text, options);
    }
    TarnRect corner = {widget.rect.x + widget.rect.width - 24, widget.rect.y, 24, theme->control_height};
    if (options.clearable && widget.enabled && typing.text[0] && clear_button(ui, &widget, corner) && typing.active) {
        tarn_ui_set_editor_text(ui, "");
        typing.text = "";
        typing.changed = true;
    }

    TarnUiEdit edit = {.entered = typing.entered};
    if (typing.changed) {
        tarn_ui_change_edit(ui, widget.key, &edit);
    }
    if (typing.finished || typing.cancelled) {
        tarn_ui_end_edit(ui, widget.key, &edit, typing.finished);
    }
    if (edit.changed || edit.committed || edit.cancelled) {
        *text = typing.text;
    }
    if (!widget.visible) {
        return edit;
    }
    TarnDrawList *list = tarn_ui_draw_list(ui);
    if (!typing.text[0] && !widget.mixed && !(typing.active && ui->editor.composition.size > 0)) {
        rect.height = multiline ? line_height : rect.height;
        tarn_ui_draw_line(ui, rect, options.placeholder,
                          (TarnUiLabel){.color = tarn_ui_ink(&widget, theme->text_disabled)});
    }
    tarn_draw_icon(list, options.icon, (TarnVec2){icon.x + theme->icon_size / 2 - 1, corner.y + corner.height / 2},
                   theme->icon_size, tarn_ui_ink(&widget, theme->text_dim));
    if (options.invalid) {
        tarn_draw_border(list, widget.rect, theme->radius, 1, theme->error);
    }
    tarn_ui_describe(ui, &widget, "text", options.placeholder, tarn_ui_text_value(typing.text));
    return edit;
}

TarnUiEdit tarn_ui_text_buffer(TarnUi *ui, const char *id, TarnBuffer *text, TarnUiTextOptions options) {
    const char *contents = tarn_buffer_text(text);
    if (ui->editor.key == tarn_ui_key(ui, id) && strcmp(contents, ui->editor.text.data) != 0) {
        tarn_ui_set_editor_text(ui, contents);
    }
    TarnUiEdit edit = tarn_ui_text_field(ui, id, &contents, options);
    if (edit.changed || edit.cancelled) {
        tarn_ui_set_text(text, contents);
    }
    return edit;
}

bool tarn_ui_search_box(TarnUi *ui, const char *id, TarnBuffer *text, const char *placeholder) {
    TarnUiTextOptions options = {.placeholder = placeholder, .icon = TARN_ICON_SEARCH, .clearable = true};
    bool escapes = ui->editor.key == tarn_ui_key(ui, id) && ui->input.key.key == SDLK_ESCAPE &&
                   ui->editor.composition.size == 0 && text->size > 0;
    bool changed = tarn_ui_text_buffer(ui, id, text, options).changed;
    if (escapes) {
        tarn_ui_set_text(text, "");
    }
    // A search is no edit of the caller's data.
    ui->edit_key = ui->edit_key == ui->surface.last.key ? 0 : ui->edit_key;
    return changed || escapes;
}

TarnUiEdit tarn_ui_chord_field(TarnUi *ui, const char *id, TarnUiChord *chord) {
    UiSize size = {.width = 140, .height = ui->theme.control_height, .share_x = 1};
    UiWidget widget = tarn_ui_widget(ui, id, size, TARN_UI_TAKES_FOCUS);
    UiState *state = tarn_ui_state(ui, widget.key);
    TarnUiChord key = ui->input.key;
    TarnUiEdit edit = {0};
    state->seen_frame = ui->frame_number;
    state->listening &= widget.area.focused;
    if (state->listening && key.key != 0) {
        TarnUiChord chosen = key.key == SDLK_BACKSPACE && key.modifiers == 0 ? (TarnUiChord){0} : key;
        if (key.key != SDLK_ESCAPE && (chosen.key != chord->key || chosen.modifiers != chord->modifiers)) {
            *chord = chosen;
            edit = tarn_ui_instant_edit();
        }
        ui->input.key.key = 0;
        state->listening = false;
    } else if (tarn_ui_activated(ui, &widget)) {
        state->listening = true;
    }
    ui->chord_field = state->listening ? widget.key : ui->chord_field;
    if (widget.visible) {
        TarnUiChordText text = tarn_ui_chord_text(*chord);
        TarnRgba color =
            state->listening ? ui->theme.accent_text : (chord->key ? ui->theme.text : ui->theme.text_disabled);
        tarn_ui_draw_field(ui, &widget, state->listening);
        tarn_ui_draw_line(ui, tarn_rect_inset(widget.rect, TEXT_PADDING, 0),
                          state->listening ? "Press a key…" : (chord->key ? text.text : "None"),
                          (TarnUiLabel){.color = tarn_ui_ink(&widget, color)});
        tarn_ui_draw_focus(ui, &widget);
        tarn_ui_describe(ui, &widget, "chord", NULL, tarn_ui_text_value(text.text));
    }
    return edit;
}
