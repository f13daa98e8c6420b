#include "shell/waiting.h"

#include "core/platform.h"
#include "shell/shell_local.h"

#define QUIET_SECONDS 0.25
#define REFRESH_SECONDS 0.1
#define CARD_WIDTH 420.0f
#define CARD_HEIGHT 104.0f
#define CARD_PADDING 16.0f
#define CARD_RADIUS 8.0f

TarnWaitDisplay tarn_waiting_begin(TarnShell *shell) {
    shell->waiting_due = tarn_seconds() + QUIET_SECONDS;
    return tarn_assets_set_wait_display(tarn_editor_assets(shell->editor), shell->wait_display);
}

void tarn_waiting_end(TarnShell *shell, TarnWaitDisplay outer) {
    tarn_assets_set_wait_display(tarn_editor_assets(shell->editor), outer);
}

bool tarn_waiting_is_due(TarnShell *shell) {
    double now = tarn_seconds();
    if (now < shell->waiting_due) {
        return false;
    }
    shell->waiting_due = now + REFRESH_SECONDS;
    return true;
}

const TarnDrawList *tarn_waiting_draw(TarnUi *ui, TarnUiFrame frame, const char *title, TarnAssetProgress progress) {
    tarn_ui_begin_frame(ui, frame);
    TarnRect card = {(frame.width / frame.scale - CARD_WIDTH) / 2, (frame.height / frame.scale - CARD_HEIGHT) / 2,
                     CARD_WIDTH, CARD_HEIGHT};
    tarn_draw_rect(tarn_ui_draw_list(ui), card, CARD_RADIUS, tarn_ui_theme(ui)->popup);
    tarn_draw_border(tarn_ui_draw_list(ui), card, CARD_RADIUS, 1, tarn_ui_theme(ui)->line);
    TarnRect line = {card.x + CARD_PADDING, card.y + CARD_PADDING - 4, CARD_WIDTH - 2 * CARD_PADDING, 22};
    tarn_ui_next_rect(ui, line);
    tarn_ui_styled_label(ui, "title", title ? title : "Preparing assets", (TarnUiLabel){.role = TARN_UI_STRONG});
    line.y += 24;
    tarn_ui_next_rect(ui, line);
    tarn_ui_styled_label(ui, "path", progress.path ? progress.path : "", (TarnUiLabel){.dim = true});
    line.y += 30;
    tarn_ui_next_rect(ui, line);
    if (progress.done < progress.total && progress.total > 1) {
        tarn_ui_progress(ui, "progress", (float)progress.done / (float)progress.total,
                         tarn_ui_format(ui, "%u of %u", progress.done + 1, progress.total));
    } else {
        tarn_ui_progress(ui, "progress", -1, "");
    }
    return tarn_ui_end_frame(ui);
}
