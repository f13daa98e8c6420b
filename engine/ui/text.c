// Labels, and the drawing of single lines.
#include "ui/local.h"

#define ICON_GAP 6.0f
// More than any window shows on one line, so that a huge text costs no more than a long one.
#define LONGEST_LINE 1024

static TarnTextStyle text_style(const TarnUi *ui, TarnUiLabel style) {
    const TarnUiTheme *theme = &ui->theme;
    const float sizes[] = {theme->font_size, theme->font_size, theme->small_font_size, theme->heading_font_size};
    bool strong = style.role == TARN_UI_STRONG || style.role == TARN_UI_HEADING;
    return (TarnTextStyle){.font = strong ? TARN_FONT_MEDIUM : TARN_FONT_REGULAR,
                           .size = (style.size > 0 ? style.size : sizes[style.role]) * ui->frame.scale};
}

const TarnTextLayout *tarn_ui_lay_out(TarnUi *ui, const char *text, TarnUiLabel style, float wrap_width) {
    TarnTextStyle pixels = text_style(ui, style);
    pixels.wrap_width = floorf(wrap_width * ui->frame.scale);
    pixels.align = style.align;
    return tarn_fonts_layout(ui->fonts, text, strlen(text), pixels);
}

static size_t line_length(const char *text) {
    size_t length = 0;
    while (text[length] && text[length] != '\n' && (length < LONGEST_LINE || (text[length] & 0xC0) == 0x80)) {
        length++;
    }
    return length;
}

static float line_width(TarnUi *ui, const char *text, TarnUiLabel style) {
    if (!text || !text[0]) {
        return 0;
    }
    return ceilf(tarn_fonts_layout(ui->fonts, text, line_length(text), text_style(ui, style))->width / ui->frame.scale);
}

float tarn_ui_text_width(TarnUi *ui, const char *text, TarnUiTextRole role) {
    return line_width(ui, text, (TarnUiLabel){.role = role});
}

static TarnRgba text_color(const TarnUi *ui, TarnUiLabel style) {
    return style.color ? style.color : (style.dim ? ui->theme.text_dim : ui->theme.text);
}

bool tarn_ui_draw_line(TarnUi *ui, TarnRect rect, const char *text, TarnUiLabel style) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    float scale = ui->frame.scale;
    text = text ? text : "";
    size_t length = line_length(text);
    TarnTextLayout layout = *tarn_fonts_layout(ui->fonts, text, length, text_style(ui, style));
    TarnRgba color = text_color(ui, style);
    float icon_width = style.icon != TARN_ICON_NONE ? ui->theme.icon_size + (length > 0 ? ICON_GAP : 0) : 0;
    float spare = rect.width - icon_width - layout.width / scale;
    tarn_ui_cut_left(&rect, tarn_max(spare, 0) * (float)style.align / 2);
    if (style.icon != TARN_ICON_NONE) {
        TarnVec2 center = {rect.x + ui->theme.icon_size / 2, rect.y + rect.height / 2};
        tarn_draw_icon(list, style.icon, center, ui->theme.icon_size, style.icon_color ? style.icon_color : color);
        tarn_ui_cut_left(&rect, icon_width);
    }
    TarnVec2 position = {rect.x, rect.y + (rect.height - layout.height / scale) / 2};
    bool fits = spare > -0.6f && length <= LONGEST_LINE - 1 && !strchr(text, '\n');
    if (!fits) {
        const TarnTextLayout *dots = tarn_fonts_layout(ui->fonts, "…", strlen("…"), text_style(ui, style));
        float room = rect.width * scale - dots->width;
        float end = 0;
        uint32_t count = 0;
        while (count < layout.glyph_count && end + layout.glyphs[count].advance <= room) {
            end += layout.glyphs[count++].advance;
        }
        layout.glyph_count = count;
        if (room >= 0) {
            tarn_draw_layout(list, (TarnVec2){position.x + end / scale, position.y}, dots, color);
        }
    }
    tarn_draw_layout(list, position, &layout, color);
    return fits;
}

void tarn_ui_draw_text(TarnUi *ui, TarnRect rect, const char *text, TarnUiLabel style) {
    tarn_ui_draw_line(ui, rect, text, style);
}

// Wraps to the width that it had in the last frame, which a row knows only then.
static void wrapped_label(TarnUi *ui, const char *id, const char *text, TarnUiLabel style) {
    float scale = ui->frame.scale;
    UiState *state = tarn_ui_state(ui, tarn_ui_key(ui, id));
    float icon_width = style.icon != TARN_ICON_NONE ? ui->theme.icon_size + ICON_GAP + 2 : 0;
    float guess = state->size.x > 0 ? state->size.x : tarn_ui_remaining(ui).width;
    const TarnTextLayout *layout = tarn_ui_lay_out(ui, text, style, tarn_max(guess - icon_width, 16));
    float natural = tarn_min(tarn_ui_lay_out(ui, text, style, 0)->width / scale + icon_width + 2, 360);
    UiWidget widget = tarn_ui_widget(
        ui, id, (UiSize){.width = natural, .height = layout->height / scale + 4, .share_x = 1}, UI_PASSIVE);
    ui->remeasure |= fabsf(widget.rect.width - guess) > 0.05f;
    state->size.x = widget.rect.width;
    state->seen_frame = ui->frame_number;
    if (!widget.visible) {
        return;
    }
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRgba color = tarn_ui_ink(&widget, text_color(ui, style));
    TarnVec2 corner = {widget.rect.x, widget.rect.y + 2};
    TarnVec2 icon = {corner.x + ui->theme.icon_size / 2, corner.y + layout->line_height / scale / 2};
    tarn_draw_icon(list, style.icon, icon, ui->theme.icon_size, style.icon_color ? style.icon_color : color);
    tarn_draw_layout(list, (TarnVec2){corner.x + icon_width, corner.y}, layout, color);
    tarn_ui_describe(ui, &widget, "label", text, tarn_ui_no_value());
}

void tarn_ui_styled_label(TarnUi *ui, const char *id, const char *text, TarnUiLabel style) {
    text = text ? text : "";
    if (style.wrap) {
        wrapped_label(ui, id, text, style);
        return;
    }
    float icon_width = style.icon != TARN_ICON_NONE ? ui->theme.icon_size + (text[0] ? ICON_GAP : 0) : 0;
    UiSize size = {.width = line_width(ui, text, style) + icon_width + (strchr(text, '\n') ? 12.0f : 0),
                   .height = 2 * ceilf(text_style(ui, style).size / ui->frame.scale * 0.75f),
                   .share_x = !tarn_ui_box(ui)->horizontal && style.align != TARN_ALIGN_LEFT ? 1 : 0,
                   .shrinks = true};
    UiWidget widget = tarn_ui_widget(ui, id, size, UI_PASSIVE);
    if (!widget.visible) {
        return;
    }
    style.color = tarn_ui_ink(&widget, text_color(ui, style));
    if (!tarn_ui_draw_line(ui, widget.rect, text, style)) {
        tarn_ui_tooltip(ui, text);
    }
    tarn_ui_describe(ui, &widget, "label", text, tarn_ui_no_value());
}

void tarn_ui_label(TarnUi *ui, const char *id, const char *text) {
    tarn_ui_styled_label(ui, id, text, (TarnUiLabel){0});
}

void tarn_ui_placeholder(TarnUi *ui, const char *id, TarnIcon icon, const char *text) {
    UiWidget widget =
        tarn_ui_widget(ui, id, (UiSize){.width = 200, .height = 100, .share_x = 1, .share_y = 1}, UI_PASSIVE);
    if (!widget.visible) {
        return;
    }
    TarnDrawList *list = tarn_ui_draw_list(ui);
    float width = tarn_clamp(widget.rect.width - 24, 16, 320);
    const TarnTextLayout *layout = tarn_ui_lay_out(ui, text, (TarnUiLabel){.align = TARN_ALIGN_CENTER}, width);
    float text_height = layout->height / ui->frame.scale;
    float icon_height = icon != TARN_ICON_NONE && widget.rect.height > text_height + 48 ? 42 : 0;
    TarnRect rect = tarn_ui_centered(widget.rect, width, icon_height + text_height);
    if (icon_height > 0) {
        tarn_draw_icon(list, icon, (TarnVec2){rect.x + width / 2, rect.y + 16}, 32, ui->theme.text_disabled);
    }
    tarn_draw_layout(list, (TarnVec2){rect.x, rect.y + icon_height}, layout, ui->theme.text_dim);
    tarn_ui_describe(ui, &widget, "label", text, tarn_ui_no_value());
}
