// The dark theme, and the surfaces that widgets are drawn on.
#include "ui/local.h"

const TarnUiTheme tarn_ui_dark_theme = {
    .window = 0x131418FF,
    .bar = 0x1B1D22FF,
    .panel = 0x25272EFF,
    .header = 0x31343DFF,
    .popup = 0x2C2F37FF,
    .field = 0x191A1FFF,
    .control = 0x3B3F4AFF,
    .hover = 0xFFFFFF12,
    .line = 0xFFFFFF18,
    .text = 0xE0E3EAFF,
    .text_dim = 0x9AA0AEFF,
    .text_disabled = 0x676C7AFF,
    .accent = 0x3672D6FF,
    .accent_text = 0x72AAFFFF,
    .text_on_accent = 0xFFFFFFFF,
    .selection = 0x3D7BE078,
    .success = 0x66CC8AFF,
    .warning = 0xF0BE55FF,
    .error = 0xF5706EFF,
    .axes = {0xF0656FFF, 0x8BCB52FF, 0x5B9DF5FF, 0xB9A0E8FF},
    .font_size = 13,
    .small_font_size = 11,
    .heading_font_size = 18,
    .control_height = 24,
    .row_height = 24,
    .icon_size = 16,
    .gap = 4,
    .padding = 8,
    .radius = 4,
    .indent = 16,
};

TarnUiTheme *tarn_ui_theme(TarnUi *ui) {
    return &ui->theme;
}

TarnRgba tarn_ui_severity_color(const TarnUi *ui, TarnSeverity severity) {
    const TarnRgba colors[] = {ui->theme.text_dim, ui->theme.accent_text, ui->theme.warning, ui->theme.error};
    return colors[severity];
}

TarnRgba tarn_ui_ink(const UiWidget *widget, TarnRgba color) {
    return widget->enabled ? color : tarn_rgba_fade(color, 0.42f);
}

TarnRgba tarn_ui_shade(const TarnUi *ui, const UiWidget *widget, TarnRgba color) {
    bool held = widget->area.held[TARN_UI_LEFT];
    if (!widget->area.hovered && !held) {
        return tarn_ui_ink(widget, color);
    }
    if ((color & 255) == 0) {
        return tarn_rgba_fade(ui->theme.hover, held ? 1.9f : 1.2f);
    }
    TarnRgba light = (ui->theme.hover & 0xFFFFFF00) | (color & 255);
    return held ? tarn_rgba_mix(color, color & 255, 0.15f)
                : tarn_rgba_mix(color, light, (float)(ui->theme.hover & 255) / 255);
}

void tarn_ui_draw_focus(TarnUi *ui, const UiWidget *widget) {
    if (widget->area.focused && ui->focus_ring) {
        tarn_draw_border(tarn_ui_draw_list(ui), widget->rect, ui->theme.radius, 1.5f, ui->theme.accent_text);
    }
}

void tarn_ui_draw_field(TarnUi *ui, const UiWidget *widget, bool typing) {
    const TarnUiTheme *theme = &ui->theme;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    bool lit = widget->area.hovered || widget->area.held[TARN_UI_LEFT];
    tarn_draw_rect(list, widget->rect, theme->radius, tarn_ui_ink(widget, theme->field));
    if (typing || lit) {
        tarn_draw_border(list, widget->rect, theme->radius, 1,
                         typing ? theme->accent_text : tarn_rgba_fade(theme->line, 1.8f));
    }
}

void tarn_ui_draw_card(TarnUi *ui, TarnRect rect, TarnRgba color) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    float radius = ui->theme.radius + 2;
    tarn_draw_shadow(list, (TarnRect){rect.x, rect.y + 4, rect.width, rect.height}, radius, 14, 0x000000A0);
    tarn_draw_rect(list, rect, radius, color);
    tarn_draw_border(list, rect, radius, 1, tarn_rgba_fade(ui->theme.line, 1.3f));
}
