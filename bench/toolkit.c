// The CPU time of one toolkit frame at 1920 by 1080: a tree beside 30 property rows.
#include "harness/bench.h"

#include "ui/ui.h"

enum {
    FRAMES = 50,
    PROPERTIES = 30
};

static void run_frame(TarnUi *ui, uint32_t row_count) {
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
    tarn_ui_end_frame(ui);
}

static void measure(BenchSamples *samples, TarnUi *ui, uint32_t row_count, bool scrolling) {
    run_frame(ui, row_count);
    BENCH_TIME(samples) {
        for (int i = 0; i < FRAMES; i++) {
            if (scrolling) {
                tarn_ui_queue_event(ui, &(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -20}}, 1);
            }
            run_frame(ui, row_count);
        }
    }
}

BENCH(tree) {
    BenchRow *row = bench_row(
        (BenchWork){"A toolkit frame that scrolls a tree of 1 million rows", "50 still rows", BENCH_MS, .per = FRAMES});
    TarnUi *ui = tarn_ui_create();
    tarn_ui_send_motion(ui, (TarnVec2){100, 100});
    for (int round = 0; round < 9; round++) {
        measure(&row->peer, ui, 50, false);
        measure(&row->tarn, ui, bench_size(1000000), true);
    }
    tarn_ui_destroy(ui);
}
