// The colour swatch and its picker. Hue, saturation, value and hex describe the sRGB colour at an intensity of 1.
#include "ui/local.h"

#define PICKER_WIDTH 264.0f
#define BAR_HEIGHT 14.0f

typedef enum PickerPart {
    SQUARE,
    HUE,
    ALPHA
} PickerPart;

static float intensity_of(TarnColor color) {
    return tarn_max(tarn_max(color.r, color.g), tarn_max(color.b, 1));
}

static TarnColor scaled(TarnColor color, float factor) {
    return (TarnColor){color.r * factor, color.g * factor, color.b * factor, color.a};
}

static TarnRgba shown_color(TarnColor color) {
    return tarn_rgba_from_color(scaled(color, 1 / intensity_of(color)));
}

static TarnColor from_hsv(float hue, float saturation, float value, float alpha) {
    float channels[3];
    for (int i = 0; i < 3; i++) {
        float sector = fmodf((float)(5 - 2 * i) + hue * 6, 6);
        channels[i] = tarn_srgb_to_linear(value * (1 - saturation * tarn_clamp(tarn_min(sector, 4 - sector), 0, 1)));
    }
    return (TarnColor){channels[0], channels[1], channels[2], alpha};
}

// Grey has no hue and black no saturation, so those keep what they were.
static void follow_color(UiColorPicker *picker, TarnColor color) {
    if (memcmp(&picker->color, &color, sizeof(color)) == 0) {
        return;
    }
    TarnColor base = scaled(color, 1 / intensity_of(color));
    float r = tarn_linear_to_srgb(tarn_max(base.r, 0));
    float g = tarn_linear_to_srgb(tarn_max(base.g, 0));
    float b = tarn_linear_to_srgb(tarn_max(base.b, 0));
    float high = tarn_max(r, tarn_max(g, b));
    float range = high - tarn_min(r, tarn_min(g, b));
    if (range > 1e-5f) {
        float sector = high == r ? (g - b) / range : (high == g ? (b - r) / range + 2 : (r - g) / range + 4);
        picker->hue = fmodf(sector + 6, 6) / 6;
    }
    picker->saturation = high > 1e-5f ? range / high : picker->saturation;
    picker->value = high;
    picker->color = color;
}

static void draw_checks(TarnUi *ui, TarnRect rect) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    float side = rect.height / 2;
    tarn_draw_rect(list, rect, 0, 0x9A9A9AFF);
    for (int i = 0; side > 0 && (float)i * side < rect.width; i++) {
        TarnRect square = {rect.x + (float)i * side, rect.y + (float)(i % 2) * side, side, side};
        tarn_draw_rect(list, tarn_rect_intersect(square, rect), 0, 0x5E5E5EFF);
    }
}

// Opaque on the left, and with its alpha on the right.
static void draw_swatch(TarnUi *ui, TarnRect rect, TarnRgba color) {
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, ui->theme.radius - 1, color | 255);
    if ((color & 255) != 255) {
        TarnRect part = tarn_ui_cut_right(&rect, tarn_min(rect.width / 2, 64));
        draw_checks(ui, part);
        tarn_draw_rect(tarn_ui_draw_list(ui), part, 0, color);
    }
}

static void draw_part(TarnUi *ui, TarnRect rect, PickerPart part, TarnColor color) {
    const UiColorPicker *picker = &ui->picker;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRgba solid = shown_color(color) | 255;
    TarnRgba pure = tarn_rgba_from_color(from_hsv(picker->hue, 1, 1, 1));
    TarnVec2 knob = tarn_rect_center(rect);
    if (part == SQUARE) {
        tarn_draw_gradient(list, rect, (TarnRgba[]){0xFFFFFFFF, pure, pure, 0xFFFFFFFF});
        tarn_draw_gradient(list, rect, (TarnRgba[]){0, 0, 0xFF, 0xFF});
        knob = (TarnVec2){rect.x + rect.width * picker->saturation, rect.y + rect.height * (1 - picker->value)};
    } else if (part == HUE) {
        static const TarnRgba hues[] = {0xFF0000FF, 0xFFFF00FF, 0x00FF00FF, 0x00FFFFFF,
                                        0x0000FFFF, 0xFF00FFFF, 0xFF0000FF};
        for (int i = 0; i < 6; i++) {
            TarnRect sixth = {rect.x + rect.width * (float)i / 6, rect.y, rect.width / 6, rect.height};
            tarn_draw_gradient(list, sixth, (TarnRgba[]){hues[i], hues[i + 1], hues[i + 1], hues[i]});
        }
        knob.x = rect.x + rect.width * picker->hue;
    } else {
        draw_checks(ui, rect);
        tarn_draw_gradient(list, rect, (TarnRgba[]){solid - 255, solid, solid, solid - 255});
        knob.x = rect.x + rect.width * tarn_clamp(color.a, 0, 1);
    }
    tarn_draw_circle(list, knob, 8, 0x00000070);
    tarn_draw_circle(list, knob, 7, 0xFFFFFFFF);
    tarn_draw_circle(list, knob, 5, part == HUE ? pure : solid);
}

static TarnUiEdit picker_part(TarnUi *ui, const char *id, PickerPart part, TarnColor *color) {
    UiColorPicker *picker = &ui->picker;
    UiSize size = {.width = 200, .height = part == SQUARE ? 150 : BAR_HEIGHT, .share_x = 1};
    UiWidget widget = tarn_ui_widget(ui, id, size, 0);
    TarnUiArea area = widget.area;
    TarnUiEdit edit = {0};
    if (area.pressed[TARN_UI_LEFT]) {
        picker->before_edit = *color;
    }
    if (area.held[TARN_UI_LEFT] && (area.pressed[TARN_UI_LEFT] || ui->input.moved)) {
        float x = tarn_clamp((area.pointer.x - area.rect.x) / area.rect.width, 0, 1);
        picker->hue = part == HUE ? x : picker->hue;
        if (part == SQUARE) {
            picker->saturation = x;
            picker->value = 1 - tarn_clamp((area.pointer.y - area.rect.y) / area.rect.height, 0, 1);
        }
        if (part == ALPHA) {
            picker->color.a = roundf(x * 100) / 100;
        } else {
            picker->color = scaled(from_hsv(picker->hue, picker->saturation, picker->value, color->a),
                                   intensity_of(picker->before_edit));
        }
        tarn_ui_change_edit(ui, widget.key, &edit);
    }
    if (area.cancelled || area.released[TARN_UI_LEFT]) {
        tarn_ui_end_edit(ui, widget.key, &edit, !area.cancelled);
    }
    if (edit.changed || edit.committed || edit.cancelled) {
        *color = edit.cancelled ? picker->before_edit : picker->color;
    }
    draw_part(ui, widget.rect, part, *color);
    float shown = part == SQUARE ? picker->saturation : (part == HUE ? picker->hue : color->a);
    tarn_ui_describe(ui, &widget, "slider", NULL, tarn_ui_number_value(shown));
    return edit;
}

static const char *hex_text(TarnUi *ui, TarnColor color, bool with_alpha) {
    TarnRgba rgba = shown_color(color);
    return with_alpha && (rgba & 255) != 255 ? tarn_ui_format(ui, "#%08X", rgba)
                                             : tarn_ui_format(ui, "#%06X", rgba >> 8);
}

static bool parse_hex(const char *text, bool with_alpha, TarnColor *color) {
    text += strspn(text, " #");
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length + strspn(text + length, " ")] || (length != 3 && length != 4 && length != 6 && length != 8)) {
        return false;
    }
    TarnRgba rgba = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t digit = (uint32_t)(SDL_isdigit(text[i]) ? text[i] - '0' : SDL_tolower(text[i]) - 'a' + 10);
        rgba = length <= 4 ? rgba << 8 | digit * 17 : rgba << 4 | digit;
    }
    float alpha = color->a;
    *color = tarn_rgba_to_color(length % 4 == 0 ? rgba : rgba << 8 | 255);
    color->a = with_alpha ? color->a : alpha;
    return true;
}

static TarnUiEdit hex_row(TarnUi *ui, TarnColor *color, bool with_alpha) {
    TarnUiEdit edit = {0};
    tarn_ui_begin_row(ui);
    UiWidget original = tarn_ui_widget(ui, "original", (UiSize){.width = 40, .height = ui->theme.control_height}, 0);
    draw_swatch(ui, original.rect, shown_color(ui->picker.before_opening));
    tarn_ui_tooltip(ui, "Back to the colour before");
    tarn_ui_describe(ui, &original, "button", "Original", tarn_ui_no_value());
    if (tarn_ui_activated(ui, &original)) {
        *color = ui->picker.before_opening;
        edit = tarn_ui_instant_edit();
    }

    UiSize size = {.width = 90, .height = ui->theme.control_height, .share_x = 1};
    UiWidget hex = tarn_ui_widget(ui, "hex", size, TARN_UI_TAKES_FOCUS);
    TarnRect rect = tarn_rect_inset(hex.rect, 7, 0);
    UiTyping typing = tarn_ui_type(ui, &hex, rect, hex_text(ui, *color, with_alpha),
                                   (UiTypingOptions){.one_word = true, .owns_escape = true});
    if (typing.finished && typing.differs && parse_hex(typing.text, with_alpha, color)) {
        edit = tarn_ui_instant_edit();
    } else if (typing.finished && typing.differs) {
        tarn_ui_toast(ui, TARN_LOG_WARNING, "\"%.40s\" is not a colour: write it like #FF8800", typing.text);
    }
    if (!typing.active) {
        tarn_ui_draw_field(ui, &hex, false);
        tarn_ui_draw_line(ui, rect, hex_text(ui, *color, with_alpha), (TarnUiLabel){0});
    }
    tarn_ui_describe(ui, &hex, "text", "Hex", tarn_ui_text_value(typing.text));

    float before = intensity_of(*color);
    float intensity = before;
    TarnUiEdit part =
        tarn_ui_float(ui, "intensity", &intensity, (TarnUiNumberOptions){.min = 1, .max = 1e6, .prefix = "×"});
    tarn_ui_tooltip(ui, "Intensity");
    ui->picker.before_edit = part.began ? *color : ui->picker.before_edit;
    if (part.changed || part.committed || part.cancelled) {
        TarnColor start = ui->picker.before_edit;
        float peak = tarn_max(tarn_max(start.r, start.g), tarn_max(start.b, 1e-6f));
        *color = part.cancelled ? start : scaled(start, intensity / peak);
    }
    tarn_ui_merge_edit(&edit, part);
    tarn_ui_end_row(ui);
    return edit;
}

static TarnUiEdit picker_contents(TarnUi *ui, TarnColor *color, bool with_alpha) {
    static const char *const ids[] = {"r", "g", "b", "a"};
    static const char *const prefixes[] = {"R", "G", "B", "A"};
    tarn_ui_set_padding(ui, 12, 12);
    tarn_ui_set_gap(ui, 8);
    if (tarn_ui_popup_appearing(ui)) {
        ui->picker.before_opening = *color;
    }
    // During its own drag the picker is ahead of a caller that keeps only what is committed.
    if (ui->edit_key != tarn_ui_key(ui, "square") && ui->edit_key != tarn_ui_key(ui, "hue") &&
        ui->edit_key != tarn_ui_key(ui, "alpha")) {
        follow_color(&ui->picker, *color);
    }
    TarnUiEdit edit = picker_part(ui, "square", SQUARE, color);
    tarn_ui_merge_edit(&edit, picker_part(ui, "hue", HUE, color));
    if (with_alpha) {
        tarn_ui_merge_edit(&edit, picker_part(ui, "alpha", ALPHA, color));
    }
    float *channels[] = {&color->r, &color->g, &color->b, &color->a};
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 2);
    for (uint32_t i = 0; i < (with_alpha ? 4U : 3U); i++) {
        TarnUiNumberOptions options = {.max = i == 3 ? 1 : 1e6, .step = 0.004, .prefix = prefixes[i]};
        options.prefix_color = i < 3 ? ui->theme.axes[i] : 0;
        tarn_ui_merge_edit(&edit, tarn_ui_float(ui, ids[i], channels[i], options));
        tarn_ui_tooltip(ui, i < 3 ? "Linear light" : "Opacity");
    }
    tarn_ui_end_row(ui);
    tarn_ui_merge_edit(&edit, hex_row(ui, color, with_alpha));
    return edit;
}

TarnUiEdit tarn_ui_color(TarnUi *ui, const char *id, TarnColor *color, bool with_alpha) {
    UiWidget widget =
        tarn_ui_widget(ui, id, (UiSize){.width = 72, .height = ui->theme.control_height, .share_x = 1}, UI_TAB_STOP);
    if (widget.visible) {
        TarnRgba shown = shown_color(*color) | (with_alpha ? 0 : 255);
        tarn_ui_draw_field(ui, &widget, false);
        if (widget.mixed) {
            tarn_ui_draw_line(ui, tarn_rect_inset(widget.rect, 7, 0), "—", (TarnUiLabel){.dim = true});
        } else {
            draw_swatch(ui, tarn_rect_inset(widget.rect, 3, 3),
                        widget.enabled ? shown : tarn_rgba_mix(shown, ui->theme.panel, 0.6f));
        }
        tarn_ui_draw_focus(ui, &widget);
        tarn_ui_describe(ui, &widget, "color", NULL, tarn_ui_text_value(hex_text(ui, *color, with_alpha)));
    }
    TarnUiEdit edit = {0};
    tarn_ui_push_id(ui, widget.id);
    if (tarn_ui_activated(ui, &widget)) {
        tarn_ui_open_popup(ui, "picker", TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, PICKER_WIDTH);
    if (tarn_ui_begin_popup(ui, "picker")) {
        edit = picker_contents(ui, color, with_alpha);
        tarn_ui_end_popup(ui);
    }
    tarn_ui_pop_id(ui);
    return edit;
}
