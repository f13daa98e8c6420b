// Drag and drop.
#include "ui/local.h"

bool tarn_ui_drag_source(TarnUi *ui) {
    TarnUiArea area = tarn_ui_last(ui);
    return area.dragging && area.held[TARN_UI_LEFT];
}

void tarn_ui_set_drag(TarnUi *ui, const char *type, const void *data, size_t size, TarnIcon icon, const char *label) {
    UiDrag *drag = &ui->drag;
    drag->active = true;
    drag->icon = icon;
    tarn_ui_set_text(&drag->type, type);
    tarn_ui_set_text(&drag->label, label);
    tarn_ui_set_text(&drag->data, "");
    if (size > 0) {
        tarn_buffer_append(&drag->data, data, size);
    }
}

const void *tarn_ui_dragged(const TarnUi *ui, const char *type, size_t *size) {
    bool matches = ui->drag.active && strcmp(ui->drag.type.data, type) == 0;
    if (size) {
        *size = matches ? ui->drag.data.size : 0;
    }
    return matches ? ui->drag.data.data : NULL;
}

static TarnUiDrop claim(TarnUi *ui, const char *type) {
    const UiWidget *target = &ui->surface.last;
    TarnUiDrop drop = {0};
    drop.data = tarn_ui_dragged(ui, type, &drop.size);
    bool covered = (target->flags & UI_EXACT_DROP) && ui->hot.key != target->key;
    if (!drop.data || ui->drag.claimed || !target->enabled || covered || !tarn_ui_pointer_over(ui, target->shown)) {
        return (TarnUiDrop){0};
    }
    ui->drag.claimed = true;
    drop.hovering = true;
    drop.dropped = ui->drag.dropping;
    return drop;
}

static void highlight(TarnUi *ui, TarnRect rect) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    if (rect.height < 200) {
        tarn_draw_rect(list, rect, ui->theme.radius, tarn_rgba_fade(ui->theme.accent, 0.16f));
    }
    tarn_draw_border(list, rect, ui->theme.radius, 1.5f, ui->theme.accent_text);
}

TarnUiDrop tarn_ui_drop_target(TarnUi *ui, const char *type) {
    TarnUiDrop drop = claim(ui, type);
    if (drop.hovering) {
        highlight(ui, ui->surface.last.shown);
    }
    return drop;
}

TarnUiDrop tarn_ui_row_drop_target(TarnUi *ui, const char *type) {
    TarnUiDrop drop = claim(ui, type);
    if (!drop.hovering) {
        return drop;
    }
    TarnRect row = ui->surface.last.rect;
    float part = (ui->input.pointer.y - row.y) / row.height;
    drop.place = part < 0.25f ? TARN_UI_DROP_ABOVE : (part >= 0.75f ? TARN_UI_DROP_BELOW : TARN_UI_DROP_ONTO);
    if (drop.place == TARN_UI_DROP_ONTO) {
        highlight(ui, row);
        return drop;
    }
    // On the overlay, since the next row would cover half of the line.
    TarnVec2 start = {row.x + ui->surface.last.indent + 6,
                      drop.place == TARN_UI_DROP_ABOVE ? row.y : row.y + row.height};
    TarnRect line = {start.x + 3, start.y - 1, row.x + row.width - start.x - 6, 2};
    tarn_draw_ring(tarn_ui_overlay(ui), start, 3, 1.5f, ui->theme.accent_text);
    tarn_draw_rect(tarn_ui_overlay(ui), line, 1, ui->theme.accent_text);
    return drop;
}

static void draw_dragged(TarnUi *ui) {
    const TarnUiTheme *theme = &ui->theme;
    const char *label = tarn_buffer_text(&ui->drag.label);
    float icon_width = ui->drag.icon != TARN_ICON_NONE ? theme->icon_size + 6 : 0;
    float width = tarn_min(tarn_ui_text_width(ui, label, TARN_UI_BODY), 280) + icon_width + 18;
    TarnRect rect = {ui->input.pointer.x + 14, ui->input.pointer.y + 12, width, theme->control_height};
    rect.x = tarn_min(rect.x, ui->screen.width - width);
    rect.y = tarn_min(rect.y, ui->screen.height - rect.height);
    tarn_ui_push_layer(ui, UI_OVERLAY_LAYER);
    tarn_ui_draw_card(ui, rect, ui->drag.claimed ? theme->accent : theme->popup);
    tarn_ui_draw_text(ui, tarn_rect_inset(rect, 8, 0), label,
                      (TarnUiLabel){.icon = ui->drag.icon, .color = theme->text_on_accent});
    tarn_ui_record(ui, "drag", "drag", label, tarn_ui_bool_value(ui->drag.claimed), rect);
    tarn_ui_pop_layer(ui);
}

void tarn_ui_end_drag_frame(TarnUi *ui) {
    UiDrag *drag = &ui->drag;
    drag->active &= !drag->dropping && ui->capture.held[TARN_UI_LEFT];
    if (drag->active) {
        draw_dragged(ui);
    }
    drag->dropping = false;
    drag->claimed = false;
}
