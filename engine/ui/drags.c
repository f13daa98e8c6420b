#include "ui/drags.h"

#include "ui/local.h"

TarnUiEdit tarn_ui_drag_edit(TarnUiArea area) {
    bool drags = area.dragging && !area.cancelled && (area.held[TARN_UI_LEFT] || area.released[TARN_UI_LEFT]);
    return (TarnUiEdit){.began = drags && area.drag_began,
                        .changed = drags,
                        .committed = drags && area.released[TARN_UI_LEFT],
                        .cancelled = area.cancelled};
}

TarnRect tarn_ui_drag_box(TarnUiArea area) {
    return (TarnRect){tarn_min(area.press.x, area.pointer.x), tarn_min(area.press.y, area.pointer.y),
                      fabsf(area.pointer.x - area.press.x), fabsf(area.pointer.y - area.press.y)};
}

bool tarn_ui_is_held(const TarnUi *ui) {
    return ui->capture.key != 0;
}
