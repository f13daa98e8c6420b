#include "screen.h"

Screen screen;

static void close_screen(void *ui) {
    tarn_ui_destroy(ui);
}

void open_screen(void (*build)(TarnUi *ui)) {
    screen = (Screen){.ui = tarn_ui_create(), .frame = {800, 600, 1, 100}, .build = build};
    test_defer(close_screen, screen.ui);
    settle();
}

void run_frame(void) {
    tarn_ui_begin_frame(screen.ui, screen.frame);
    screen.build(screen.ui);
    screen.picture = tarn_ui_end_frame(screen.ui);
}

void settle(void) {
    do {
        run_frame();
    } while (!tarn_ui_status(screen.ui).settled);
    const char *duplicate = tarn_ui_duplicate_id(screen.ui);
    if (duplicate) {
        fail_msg("two widgets have the id %s", duplicate);
    }
}

void pass_time(double seconds) {
    screen.frame.time += seconds;
    settle();
}

TarnUiEdit note_edit(TarnUiEdit edit) {
    EditCounts *counts = &screen.edits;
    counts->began += edit.began;
    if (edit.changed || edit.committed || edit.cancelled) {
        assert_int_equal(counts->began, counts->committed + counts->cancelled + 1);
    }
    counts->changed += edit.changed;
    counts->committed += edit.committed;
    counts->cancelled += edit.cancelled;
    return edit;
}

const TarnUiWidget *widget(const char *path) {
    const TarnUiWidget *found = tarn_ui_find(screen.ui, path);
    if (!found) {
        uint32_t count = 0;
        const TarnUiWidget *widgets = tarn_ui_widgets(screen.ui, &count);
        for (uint32_t i = 0; i < count; i++) {
            print_message("%s ", widgets[i].id);
        }
        fail_msg("no widget %s is shown", path);
    }
    return found;
}

TarnVec2 point_in(const char *path, float x, float y) {
    TarnRect rect = widget(path)->rect;
    return (TarnVec2){rect.x + rect.width * x, rect.y + rect.height * y};
}

TarnVec2 center_of(const char *path) {
    return point_in(path, 0.5f, 0.5f);
}

bool is_shown(const char *path) {
    return tarn_ui_find(screen.ui, path) != NULL;
}

void hover(const char *path) {
    tarn_ui_send_motion(screen.ui, center_of(path));
    settle();
}

void click_with(const char *path, TarnUiButton button, uint32_t count, uint32_t modifiers) {
    tarn_ui_send_click(screen.ui, center_of(path), button, count, modifiers);
    settle();
}

void click_at(TarnVec2 point) {
    tarn_ui_send_click(screen.ui, point, TARN_UI_LEFT, 1, 0);
    settle();
}

void click(const char *path) {
    click_at(center_of(path));
}

void drag(TarnVec2 from, TarnVec2 to) {
    tarn_ui_send_drag(screen.ui, from, to, TARN_UI_LEFT, 0);
    settle();
}

void drag_by(const char *path, float x, float y, uint32_t modifiers) {
    TarnVec2 from = center_of(path);
    tarn_ui_send_drag(screen.ui, from, (TarnVec2){from.x + x, from.y + y}, TARN_UI_LEFT, modifiers);
    settle();
}

void start_drag(TarnVec2 from, TarnVec2 to) {
    tarn_ui_send_motion(screen.ui, from);
    tarn_ui_send_button(screen.ui, from, TARN_UI_LEFT, true, 1);
    tarn_ui_send_motion(screen.ui, to);
    settle();
}

void release_at(TarnVec2 point) {
    tarn_ui_send_motion(screen.ui, point);
    tarn_ui_send_button(screen.ui, point, TARN_UI_LEFT, false, 1);
    settle();
}

void press(const char *chord) {
    TarnError error;
    TarnUiChord parsed;
    assert_ok(tarn_ui_chord_parse(chord, &parsed, &error));
    tarn_ui_send_key(screen.ui, parsed);
    settle();
}

void type(const char *text) {
    tarn_ui_send_text(screen.ui, text);
    settle();
}
