// A toolkit context with no window, driven by input events and read through its record of widgets.
#pragma once

#include "support/test.h"
#include "ui/ui.h"

typedef struct EditCounts {
    uint32_t began, changed, committed, cancelled;
} EditCounts;

typedef struct Screen {
    TarnUi *ui;
    TarnUiFrame frame;
    void (*build)(TarnUi *ui);
    const TarnDrawList *picture;
    EditCounts edits;
} Screen;

extern Screen screen;

// 800 by 600 pixels, until the test ends. Every function here that acts also settles.
void open_screen(void (*build)(TarnUi *ui));
void run_frame(void);
void settle(void);
void pass_time(double seconds);
// Counts it, and fails if it is out of order.
TarnUiEdit note_edit(TarnUiEdit edit);

// These fail the test if the widget is not shown.
const TarnUiWidget *widget(const char *path);
TarnVec2 center_of(const char *path);
TarnVec2 point_in(const char *path, float x, float y);
bool is_shown(const char *path);

void hover(const char *path);
void click(const char *path);
void click_at(TarnVec2 point);
void click_with(const char *path, TarnUiButton button, uint32_t count, uint32_t modifiers);
void drag(TarnVec2 from, TarnVec2 to);
void drag_by(const char *path, float x, float y, uint32_t modifiers);
// Leaves the left button down.
void start_drag(TarnVec2 from, TarnVec2 to);
void release_at(TarnVec2 point);
void press(const char *chord);
void type(const char *text);

#define assert_edits(begins, commits, cancels)                                                                         \
    do {                                                                                                               \
        assert_int_equal(screen.edits.began, begins);                                                                  \
        assert_int_equal(screen.edits.committed, commits);                                                             \
        assert_int_equal(screen.edits.cancelled, cancels);                                                             \
    } while (0)
