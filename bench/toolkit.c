// The CPU time of one toolkit frame at 1920 by 1080: a tree beside 30 property rows, with ever more rows in the tree.
#include "core/platform.h"
#include "ui/ui.h"

#include <stdio.h>

enum {
    FRAMES = 500,
    PROPERTIES = 30
};

static const TarnDrawList *run_frame(TarnUi *ui, uint32_t row_count) {
    tarn_ui_begin_frame(ui, (TarnUiFrame){1920, 1080, 1, 0});
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    TarnUiRange range = tarn_ui_begin_list(ui, "rows", row_count, 0);
    for (uint32_t i = range.first; i < range.end; i++) {
        const char *name = tarn_ui_format(ui, "Asteroid %u", i);
        tarn_ui_item(ui, name,
                     (TarnUiItem){.label = name, .detail = "3fa9c2", .icon = TARN_ICON_SPHERE, .in_tree = true});
    }
    tarn_ui_end_list(ui);
    tarn_ui_begin_scroll(ui, "properties");
    for (uint32_t i = 0; i < PROPERTIES; i++) {
        const char *name = tarn_ui_format(ui, "Property %u", i);
        tarn_ui_begin_property(ui, name, name, NULL, false);
        tarn_ui_vector(ui, name, (float[]){1.5f, (float)i, -0.25f}, 3, (TarnUiNumberOptions){0});
        tarn_ui_end_property(ui);
    }
    tarn_ui_end_scroll(ui);
    tarn_ui_end_row(ui);
    return tarn_ui_end_frame(ui);
}

static void measure(TarnUi *ui, uint32_t row_count, bool scrolling) {
    static double baseline;
    const TarnDrawList *picture = run_frame(ui, row_count);
    double best = (double)INFINITY;
    for (int round = 0; round < 5; round++) {
        double start = tarn_seconds();
        for (int i = 0; i < FRAMES / 5; i++) {
            if (scrolling) {
                tarn_ui_queue_event(ui, &(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -20}}, 1);
            }
            picture = run_frame(ui, row_count);
        }
        best = fmin(best, (tarn_seconds() - start) * 5 / FRAMES);
    }
    baseline = baseline > 0 ? baseline : best;
    printf("%8u rows%-32s %.3f ms a frame, %.2f times the first; %u vertices in %u batches\n", row_count,
           scrolling ? ", all new in each frame:" : ", still:", best * 1000, best / baseline, picture->vertices.count,
           picture->batches.count);
}

int main(void) {
    TarnUi *ui = tarn_ui_create();
    tarn_ui_send_motion(ui, (TarnVec2){100, 100});
    measure(ui, 50, false);
    measure(ui, 1000000, false);
    measure(ui, 1000000, true);
    tarn_ui_destroy(ui);
    return 0;
}
