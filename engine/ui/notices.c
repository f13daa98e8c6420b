// Tooltips and toasts.
#include "ui/local.h"

#define TOOLTIP_DELAY 0.5
#define TOOLTIP_WIDTH 340.0f
#define TOAST_WIDTH 380.0f
#define TOAST_SECONDS 4.0
#define ERROR_SECONDS 10.0

enum {
    MAX_TOASTS = 4,
    MAX_NOTICE_LENGTH = 700
};

static const char *shortened(TarnUi *ui, const char *text, size_t length) {
    if (length <= MAX_NOTICE_LENGTH) {
        return tarn_arena_copy(&ui->arena, text, length);
    }
    return tarn_ui_format(ui, "%.*s…", (int)tarn_utf8_valid_prefix(text, MAX_NOTICE_LENGTH), text);
}

void tarn_ui_offer_tooltip(TarnUi *ui, const UiWidget *widget, const char *text) {
    if (text && text[0] && widget->key != 0 && widget->key == ui->hot_passive && ui->capture.key == 0) {
        ui->tooltip = shortened(ui, text, strlen(text));
    }
}

void tarn_ui_tooltip(TarnUi *ui, const char *text) {
    tarn_ui_offer_tooltip(ui, &ui->surface.last, text);
}

static void show_tooltip(TarnUi *ui) {
    double left = ui->hot_since + TOOLTIP_DELAY - ui->frame.time;
    if (left > 0) {
        tarn_ui_wake_in(ui, left + 1e-3);
        return;
    }
    float scale = ui->frame.scale;
    float wrap = tarn_min(TOOLTIP_WIDTH, ui->screen.width - 32);
    size_t title_length = strcspn(ui->tooltip, "\n");
    const char *title_text = tarn_arena_copy(&ui->arena, ui->tooltip, title_length);
    const TarnTextLayout *title = tarn_ui_lay_out(ui, title_text, (TarnUiLabel){0}, wrap);
    const TarnTextLayout *body =
        ui->tooltip[title_length] ? tarn_ui_lay_out(ui, ui->tooltip + title_length + 1, (TarnUiLabel){0}, wrap) : NULL;
    TarnVec2 size = {ceilf(tarn_max(title->width, body ? body->width : 0) / scale) + 18,
                     ceilf((title->height + (body ? body->height : 0)) / scale) + 12};
    TarnVec2 pointer = ui->input.pointer;
    TarnRect rect = {tarn_max(tarn_min(pointer.x + 6, ui->screen.width - size.x - 4), 0), pointer.y + 22, size.x,
                     size.y};
    rect.y = rect.y + size.y > ui->screen.height ? tarn_max(pointer.y - size.y - 8, 0) : rect.y;

    tarn_ui_push_layer(ui, UI_OVERLAY_LAYER);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_ui_draw_card(ui, rect, ui->theme.bar);
    tarn_draw_layout(list, (TarnVec2){rect.x + 9, rect.y + 6}, title, ui->theme.text);
    if (body) {
        tarn_draw_layout(list, (TarnVec2){rect.x + 9, rect.y + 6 + title->height / scale}, body, ui->theme.text_dim);
    }
    tarn_ui_record(ui, "tooltip", "tooltip", ui->tooltip, tarn_ui_no_value(), rect);
    tarn_ui_pop_layer(ui);
}

static void remove_toast(TarnUi *ui, uint32_t index) {
    tarn_free(ui->toasts.items[index].text);
    tarn_array_remove(&ui->toasts, index);
}

void tarn_ui_toast(TarnUi *ui, TarnSeverity severity, const char *format, ...) {
    va_list arguments;
    TarnBuffer buffer = {0};
    va_start(arguments, format);
    tarn_buffer_format_list(&buffer, format, arguments);
    va_end(arguments);
    const char *text = shortened(ui, tarn_buffer_text(&buffer), buffer.size);
    tarn_buffer_free(&buffer);
    ui->status.settled = false;
    for (uint32_t i = 0; i < ui->toasts.count; i++) {
        UiToast *toast = &ui->toasts.items[i];
        if (toast->severity == severity && strcmp(toast->text, text) == 0) {
            toast->repeats++;
            toast->end_time = 0;
            return;
        }
    }
    if (ui->toasts.count == MAX_TOASTS) {
        remove_toast(ui, 0);
    }
    tarn_array_push(&ui->toasts, (UiToast){tarn_text_copy(text), severity, ++ui->toast_count, 1, 0});
}

// Takes its place off the bottom of the room, and returns false once it is over.
static bool show_toast(TarnUi *ui, UiToast *toast, TarnRect *room) {
    if (toast->end_time != 0 && ui->frame.time >= toast->end_time) {
        return false;
    }
    const char *text =
        toast->repeats > 1 ? tarn_ui_format(ui, "%s (%u times)", toast->text, toast->repeats) : toast->text;
    const TarnTextLayout *layout = tarn_ui_lay_out(ui, text, (TarnUiLabel){0}, tarn_max(room->width - 52, 16));
    TarnRect rect = tarn_ui_cut_bottom(room, ceilf(layout->height / ui->frame.scale) + 22);
    tarn_ui_cut_bottom(room, 8);
    UiWidget widget = tarn_ui_part(ui, tarn_ui_format(ui, "toasts/%u", toast->number), rect, UI_KEEPS_FOCUS);
    if (toast->end_time == 0 || (widget.area.hovered && ui->input.moved)) {
        toast->end_time = ui->frame.time + (toast->severity == TARN_LOG_ERROR ? ERROR_SECONDS : TOAST_SECONDS);
    }
    tarn_ui_wake_in(ui, toast->end_time - ui->frame.time + 1e-3);

    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRgba color = tarn_ui_severity_color(ui, toast->severity);
    tarn_ui_draw_card(ui, rect, tarn_ui_shade(ui, &widget, tarn_rgba_mix(ui->theme.popup, color, 0.07f)));
    tarn_draw_icon(list, tarn_severity_icon(toast->severity), (TarnVec2){rect.x + 20, rect.y + 19}, 18, color);
    tarn_draw_layout(list, (TarnVec2){rect.x + 38, rect.y + 11}, layout, ui->theme.text);
    static const char *const severities[] = {"debug", "info", "warning", "error"};
    tarn_ui_describe(ui, &widget, "toast", toast->text, tarn_ui_text_value(severities[toast->severity]));
    return !tarn_ui_activated(ui, &widget);
}

void tarn_ui_show_notices(TarnUi *ui) {
    TarnRect room = tarn_rect_inset(ui->screen, 14, 14);
    room.height -= 20;
    room = tarn_ui_centered(room, tarn_min(TOAST_WIDTH, room.width), room.height);
    // They give way to menus, but must be readable over the shade of a modal.
    bool over_modal = false;
    for (uint32_t i = 0; i < ui->popups.count; i++) {
        over_modal |= ui->popups.items[i].kind == UI_POPUP_MODAL;
    }
    tarn_ui_push_layer(ui, over_modal ? UI_TOAST_LAYER : UI_POPUP_LAYER - 1);
    for (uint32_t i = ui->toasts.count; i > 0; i--) {
        if (!show_toast(ui, &ui->toasts.items[i - 1], &room)) {
            remove_toast(ui, i - 1);
        }
    }
    tarn_ui_pop_layer(ui);
    if (ui->tooltip) {
        show_tooltip(ui);
    }
}
