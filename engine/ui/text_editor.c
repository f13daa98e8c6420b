// The field that is being typed in: its life, the pointer, and its picture.
#include "ui/local.h"

#define BLINK_SECONDS 0.53
// After this the caret stays on, so that a forgotten field lets the program sleep.
#define BLINK_PHASES 18

void tarn_ui_close_editor(TarnUi *ui) {
    ui->editor.key = 0;
    tarn_ui_set_text(&ui->editor.composition, "");
    tarn_ui_forget_text_steps(&ui->editor);
}

void tarn_ui_set_editor_text(TarnUi *ui, const char *text) {
    UiEditor *editor = &ui->editor;
    tarn_ui_set_text(&editor->text, text);
    editor->caret = (uint32_t)editor->text.size;
    editor->anchor = editor->caret;
}

static void open_editor(TarnUi *ui, const UiWidget *widget, const char *text, UiTypingOptions options) {
    UiEditor *editor = &ui->editor;
    tarn_ui_close_editor(ui);
    tarn_ui_set_editor_text(ui, text);
    tarn_ui_set_text(&editor->original, text);
    editor->key = widget->key;
    editor->anchor = options.multiline ? editor->caret : 0;
    editor->scroll = (TarnVec2){0, 0};
    editor->goal_x = -1;
    editor->focusing_press = widget->area.pressed[TARN_UI_LEFT] && !options.multiline;
    editor->blink_start = ui->frame.time;
}

static TarnVec2 text_origin(const TarnUi *ui, TarnRect rect, const TarnTextLayout *layout, UiTypingOptions options) {
    float top = options.multiline ? 0 : (rect.height - layout->line_height / ui->frame.scale) / 2;
    return (TarnVec2){rect.x - ui->editor.scroll.x, rect.y + top - ui->editor.scroll.y};
}

static void follow_pointer(TarnUi *ui, TarnUiArea area, TarnVec2 origin, const TarnTextLayout *layout,
                           UiTypingOptions options) {
    UiEditor *editor = &ui->editor;
    TarnVec2 point = {(area.pointer.x - origin.x) * ui->frame.scale, (area.pointer.y - origin.y) * ui->frame.scale};
    bool select_all = false;
    if (area.pressed[TARN_UI_LEFT]) {
        bool extends = (ui->input.modifiers & TARN_UI_SHIFT) && !editor->focusing_press;
        editor->caret = tarn_layout_offset_at(layout, point);
        editor->anchor = extends ? editor->anchor : editor->caret;
        editor->merges_typing = false;
        editor->goal_x = -1;
        select_all = ui->input.clicks >= (options.one_word ? 2 : 3);
        if (ui->input.clicks == 2) {
            tarn_ui_select_word(editor, editor->caret);
        }
    } else if (area.dragging && area.held[TARN_UI_LEFT]) {
        editor->caret = tarn_layout_offset_at(layout, point);
    } else if (area.released[TARN_UI_LEFT]) {
        // The click that starts an edit selects all, so that typing replaces the value.
        select_all = editor->focusing_press && !area.dragging;
        editor->focusing_press = false;
    }
    if (select_all) {
        editor->anchor = 0;
        editor->caret = (uint32_t)editor->text.size;
    }
}

// Glyph by glyph, since text that runs both ways has a selection in several pieces.
static void mark_range(TarnUi *ui, TarnVec2 origin, const TarnTextLayout *layout, TarnUiRange range, bool underline) {
    float scale = ui->frame.scale;
    float height = layout->line_height / scale;
    for (uint32_t row = 0; range.first < range.end && row < layout->line_count; row++) {
        const TarnTextLine *line = &layout->lines[row];
        TarnRect mark = {origin.x + line->x / scale, origin.y + height * (float)row, 0, height};
        if (underline) {
            mark = tarn_ui_cut_bottom(&mark, 1);
        }
        for (uint32_t i = 0; i <= line->glyph_count; i++) {
            const TarnGlyph *glyph = i < line->glyph_count ? &layout->glyphs[line->first_glyph + i] : NULL;
            if (glyph && glyph->offset >= range.first && glyph->offset < range.end) {
                mark.width += glyph->advance / scale;
                continue;
            }
            if (mark.width > 0) {
                tarn_draw_rect(tarn_ui_draw_list(ui), mark, 0, underline ? ui->theme.text : ui->theme.selection);
            }
            mark.x += mark.width + (glyph ? glyph->advance / scale : 0);
            mark.width = 0;
        }
    }
}

static float scroll_to_show(float scroll, float start, float length, float view, float content) {
    return tarn_clamp(tarn_clamp(scroll, start + length - view, start), 0, tarn_max(content - view, 0));
}

static void draw_editor(TarnUi *ui, TarnRect rect, UiTypingOptions options) {
    UiEditor *editor = &ui->editor;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    float scale = ui->frame.scale;
    TarnUiRange marked = {SDL_min(editor->caret, editor->anchor), SDL_max(editor->caret, editor->anchor)};
    const char *text = editor->text.data;
    uint32_t caret_offset = editor->caret;
    bool composing = editor->composition.size > 0;
    if (composing) {
        text = tarn_ui_format(ui, "%.*s%s%s", (int)marked.first, text, editor->composition.data, text + marked.end);
        marked.end = marked.first + (uint32_t)editor->composition.size;
        caret_offset = marked.first + editor->composition_caret;
    }
    const TarnTextLayout *layout = tarn_ui_lay_out(ui, text, (TarnUiLabel){0}, options.multiline ? rect.width : 0);
    TarnVec2 place = tarn_layout_caret(layout, caret_offset);
    TarnRect caret = {place.x / scale, place.y / scale, tarn_max(floorf(scale), 1) / scale,
                      layout->line_height / scale};
    editor->scroll.x = scroll_to_show(editor->scroll.x, caret.x, 1, rect.width, layout->width / scale + 1);
    editor->scroll.y = scroll_to_show(editor->scroll.y, caret.y, caret.height, tarn_max(rect.height, caret.height),
                                      layout->height / scale);
    TarnVec2 origin = text_origin(ui, rect, layout, options);
    caret.x += origin.x;
    caret.y += origin.y;

    tarn_draw_push_clip(list, tarn_rect_inset(rect, -1, 0));
    mark_range(ui, origin, layout, marked, composing);
    tarn_draw_layout(list, origin, layout, options.read_only ? ui->theme.text_dim : ui->theme.text);
    double phase = floor((ui->frame.time - editor->blink_start) / BLINK_SECONDS);
    if (phase >= BLINK_PHASES || fmod(phase, 2) == 0) {
        tarn_draw_rect(list, caret, 0, ui->theme.text);
    }
    if (phase < BLINK_PHASES) {
        tarn_ui_wake_in(ui, editor->blink_start + (phase + 1) * BLINK_SECONDS + 1e-3 - ui->frame.time);
    }
    tarn_draw_pop_clip(list);
    ui->status.caret = tarn_draw_to_pixels(list, caret);
}

// In a popup Enter and Escape go on to its default button and to closing it.
static void take_ending_keys(TarnUi *ui, UiTypingOptions options, UiTyping *typing) {
    TarnUiChord key = ui->input.key;
    bool in_popup = ui->surface.popup != 0;
    if (key.key == SDLK_RETURN && (!options.multiline || key.modifiers == TARN_UI_CTRL)) {
        typing->finished = true;
        typing->entered = true;
        ui->input.key = (TarnUiChord){.key = in_popup ? SDLK_RETURN : 0};
    } else if (key.key == SDLK_ESCAPE) {
        typing->cancelled = true;
        ui->input.key.key = in_popup && !options.owns_escape ? SDLK_ESCAPE : 0;
    }
}

UiTyping tarn_ui_type(TarnUi *ui, const UiWidget *widget, TarnRect rect, const char *text, UiTypingOptions options) {
    UiEditor *editor = &ui->editor;
    UiTyping typing = {.text = text};
    bool focused = widget->enabled && ui->focus == widget->key;
    if (editor->key != widget->key) {
        // The field before this one commits first, wherever it comes in the frame.
        ui->remeasure |= focused && editor->key != 0;
        if (!focused || editor->key != 0) {
            return typing;
        }
        open_editor(ui, widget, text, options);
    }
    editor->seen_frame = ui->frame_number;
    typing.finished = !focused;
    if (focused && editor->composition.size == 0) {
        const TarnTextLayout *layout =
            tarn_ui_lay_out(ui, editor->text.data, (TarnUiLabel){0}, options.multiline ? rect.width : 0);
        if (ui->input.key.key != 0 || ui->input.text || widget->area.held[TARN_UI_LEFT]) {
            editor->blink_start = ui->frame.time;
        }
        follow_pointer(ui, widget->area, text_origin(ui, rect, layout, options), layout, options);
        // The key that moved the focus here is not for this field.
        if (ui->keyboard_taken && tarn_ui_has_keyboard(ui)) {
            take_ending_keys(ui, options, &typing);
            typing.changed = !typing.finished && !typing.cancelled && tarn_ui_edit_text(ui, layout, options);
        }
    } else if (focused) {
        // Keys belong to the input method while it composes.
        ui->input.key.key = 0;
    }
    typing.text = tarn_arena_text(&ui->arena, typing.cancelled ? editor->original.data : editor->text.data);
    typing.differs = strcmp(typing.text, editor->original.data) != 0;
    typing.active = !typing.finished && !typing.cancelled;
    if (!typing.active) {
        ui->focus = focused ? ui->surface.focus_owner : ui->focus;
        ui->tab_origin = focused ? widget->key : ui->tab_origin;
        tarn_ui_close_editor(ui);
        return typing;
    }
    tarn_ui_draw_field(ui, widget, true);
    draw_editor(ui, rect, options);
    if (widget->area.hovered) {
        tarn_ui_set_cursor(ui, SDL_SYSTEM_CURSOR_TEXT);
    }
    return typing;
}
