// Panels that split, tab and float. Drag a tab to an edge or the middle of a panel, to another tab strip, to an edge of
// the whole, or anywhere else to float it.
//
//     tarn_ui_begin_dock(ui, dock);
//     for (each panel that the program has, open or not) {
//         if (tarn_ui_begin_panel(ui, name, style)) { ...; tarn_ui_end_panel(ui); }
//     }
//     tarn_ui_end_dock(ui);
#pragma once

#include "ui/input.h"

#define TARN_DOCK_VERSION 1

// The layout: which panels are open, and where. It knows panels by name, and holds nothing of a context.
typedef struct TarnDock TarnDock;

typedef enum TarnDockSide {
    TARN_DOCK_TAB,
    TARN_DOCK_LEFT,
    TARN_DOCK_RIGHT,
    TARN_DOCK_TOP,
    TARN_DOCK_BOTTOM
} TarnDockSide;

TarnDock *tarn_dock_create(void);
void tarn_dock_destroy(TarnDock *dock);
// To reset a layout, clear it and place the panels again. Like all that follows, this may be called at any time.
void tarn_dock_clear(TarnDock *dock);
// Opens or moves a panel: beside another, or at a side of the whole if `beside` is NULL or not open. `share` is the
// part of that space that it takes. A new tab goes behind those that are there.
void tarn_dock_place(TarnDock *dock, const char *panel, const char *beside, TarnDockSide side, float share);
// An empty rectangle means the middle of the window.
void tarn_dock_float(TarnDock *dock, const char *panel, TarnRect rect);
// Brings it to the front, and gives it the focus. A closed one opens where it last was, or else floats.
void tarn_dock_show(TarnDock *dock, const char *panel);
void tarn_dock_close(TarnDock *dock, const char *panel);
bool tarn_dock_is_open(const TarnDock *dock, const char *panel);
// Open, and the front tab of its group.
bool tarn_dock_is_visible(const TarnDock *dock, const char *panel);
// The panel last clicked or shown, or NULL.
const char *tarn_dock_focused(const TarnDock *dock);
// Grows with each finished change to the layout: save it when this differs.
uint64_t tarn_dock_revision(const TarnDock *dock);

void tarn_dock_write(const TarnDock *dock, TarnJsonWriter *writer, const char *key);
// On failure the layout is unchanged.
bool tarn_dock_read(TarnDock *dock, const TarnJson *json, TarnError *error);

typedef struct TarnUiPanel {
    const char *title;
    TarnIcon icon;
    bool no_padding; // for a viewport, or a toolbar over a list
    bool no_scroll;  // otherwise it scrolls when its contents are too high
    bool no_close;
} TarnUiPanel;

// Fills the space left. Tabs are recorded as "dock/NAME", with "dock/NAME/close".
void tarn_ui_begin_dock(TarnUi *ui, TarnDock *dock);
// Closes the open panels that were not begun: the program no longer has them.
void tarn_ui_end_dock(TarnUi *ui);
// True if it is visible. Pushes its name as an id, and starts a column.
bool tarn_ui_begin_panel(TarnUi *ui, const char *name, TarnUiPanel panel);
void tarn_ui_end_panel(TarnUi *ui);
// Of the panel being filled: whether it was the last one clicked, and so should act on keys.
bool tarn_ui_panel_focused(const TarnUi *ui);
