// What floats above the rest: menus, popups, modals, tooltips and toasts.
//
// A popup is a column that fits its contents, unless tarn_ui_next_width or tarn_ui_next_height comes before its begin
// function. It stays on screen, scrolls if it must, and closes on Escape, on a click outside it (a modal does not),
// or when a frame does not begin it.
#pragma once

#include "ui/input.h"

typedef enum TarnUiPlacement {
    TARN_UI_BELOW_LAST, // the last widget
    TARN_UI_AT_POINTER,
    TARN_UI_AT_TOP // of the window, centred: for a command palette
} TarnUiPlacement;

// Call it once, under the same pushed ids as the begin function.
void tarn_ui_open_popup(TarnUi *ui, const char *id, TarnUiPlacement placement);
bool tarn_ui_begin_popup(TarnUi *ui, const char *id);
// Afterwards the last widget is again the one before the popup.
void tarn_ui_end_popup(TarnUi *ui);
// From inside one: closes it, with the menus that it belongs to.
void tarn_ui_close_popup(TarnUi *ui);
// Whether this is the first frame of the popup or modal being filled.
bool tarn_ui_popup_appearing(const TarnUi *ui);
// A popup that a right click on the last widget opens. Rows may all use the same id. End it with tarn_ui_end_popup.
bool tarn_ui_begin_context_menu(TarnUi *ui, const char *id);

// A row across the window, which may hold other widgets after its menus. F10 opens the first menu.
void tarn_ui_begin_menu_bar(TarnUi *ui, const char *id);
void tarn_ui_end_menu_bar(TarnUi *ui);
// In the bar, a menu; in a menu or popup, a submenu. Its items are "ID/ITEM".
bool tarn_ui_begin_menu(TarnUi *ui, const char *id, const char *label, TarnIcon icon);
void tarn_ui_end_menu(TarnUi *ui);

typedef struct TarnUiMenuItem {
    TarnIcon icon;
    const char *shortcut; // only shown
    bool checkable, checked;
    bool disabled;
    bool keep_open;
} TarnUiMenuItem;

// Returns true when chosen, by the pointer or by arrows and Enter, and closes the menus.
bool tarn_ui_menu_item(TarnUi *ui, const char *id, const char *label, TarnUiMenuItem item);

// A dialog in the middle of the window that blocks all beneath it; 420 wide by default. It shows while `*open`, which
// Escape, its button "ID/close" and tarn_ui_close_popup clear. Its first text field gets the keyboard.
bool tarn_ui_begin_modal(TarnUi *ui, const char *id, const char *title, bool *open);
void tarn_ui_end_modal(TarnUi *ui);

// For the last widget, after the pointer has rested on it. NULL shows none. Lines after the first are dim.
void tarn_ui_tooltip(TarnUi *ui, const char *text);

// A notice at the bottom of the window, "toasts/N", which goes by itself; errors stay longer. May be called between
// frames.
void tarn_ui_toast(TarnUi *ui, TarnSeverity severity, const char *format, ...) TARN_PRINTF(3, 4);
