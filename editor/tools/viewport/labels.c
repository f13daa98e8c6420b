// Text and marks that stay readable over any picture.
#include "tools/viewport/viewport.h"

void tarn_viewport_label(TarnViewport *viewport, const char *id, TarnVec2 point, TarnVec2 anchor, const char *text) {
    const float padding = 8;
    TarnUi *ui = viewport->ui;
    TarnRect room = tarn_rect_inset(viewport->rect, 4, 4);
    TarnRect rect = {.width = tarn_min(ceilf(tarn_ui_text_width(ui, text, TARN_UI_BODY)) + 2 * padding + 2, room.width),
                     .height = 22};
    rect.x = roundf(tarn_clamp(point.x - rect.width * anchor.x, room.x, room.x + room.width - rect.width));
    rect.y = roundf(tarn_clamp(point.y - rect.height * anchor.y, room.y, room.y + room.height - rect.height));
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, 5, TARN_VIEWPORT_SHADE);
    tarn_ui_draw_text(ui, tarn_rect_inset(rect, padding, 0), text,
                      (TarnUiLabel){.color = TARN_VIEWPORT_WHITE, .align = TARN_ALIGN_CENTER});
    tarn_ui_record(ui, id, "label", text, (TarnUiValue){.kind = TARN_UI_TEXT, .text = text}, rect);
}

void tarn_viewport_readout(TarnViewport *viewport, const char *text) {
    TarnVec2 pointer = tarn_ui_pointer(viewport->ui);
    tarn_viewport_label(viewport, "readout", (TarnVec2){pointer.x + 18, pointer.y - 14}, (TarnVec2){0, 1}, text);
}

TarnNumberText tarn_short_number(float value, int decimals) {
    double unit = pow(10, decimals);
    TarnNumberText number = tarn_fixed_text(round(value * unit) / unit + 0.0, decimals);
    bool has_fraction = decimals > 0;
    while (has_fraction && (number.text[number.length - 1] == '0' || number.text[number.length - 1] == '.')) {
        has_fraction = number.text[--number.length] != '.';
        number.text[number.length] = 0;
    }
    return number;
}

void tarn_viewport_dot(TarnViewport *viewport, TarnVec2 point, float radius, TarnRgba color) {
    TarnDrawList *list = tarn_ui_draw_list(viewport->ui);
    tarn_draw_circle(list, point, radius + 1.5f, TARN_VIEWPORT_SHADE);
    tarn_draw_circle(list, point, radius, color);
}

TarnRgba tarn_axis_color(uint32_t axis) {
    static const TarnRgba colors[] = {0xf5475cffu, 0x84d623ffu, 0x3791faffu};
    return colors[axis];
}
