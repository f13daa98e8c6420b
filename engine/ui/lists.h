// Lists, trees and tables. They lay out only the rows that are visible, so a million rows cost the same as thirty.
#pragma once

#include "ui/input.h"

typedef struct TarnUiRange {
    uint32_t first, end;
} TarnUiRange;

// A scroll area of `count` rows of one height (0: the theme's). Add one widget or row for each index in the range. A
// tree is a list of its unfolded rows. A press inside gives the list the keyboard.
TarnUiRange tarn_ui_begin_list(TarnUi *ui, const char *id, uint32_t count, float row_height);
void tarn_ui_end_list(TarnUi *ui);
// These three go between the begin and the end of a list or table.
void tarn_ui_list_reveal(TarnUi *ui, uint32_t index);
bool tarn_ui_list_focused(const TarnUi *ui);
// While the list has the keyboard, moves `*cursor` with Up, Down, Page Up, Page Down, Home and End, with or without
// Shift, and reveals it. Returns true if it moved. A cursor of UINT32_MAX means none yet. For other keys, such as Left,
// Right and F2, use tarn_ui_list_focused and tarn_ui_shortcut.
bool tarn_ui_list_keys(TarnUi *ui, uint32_t *cursor);

#define TARN_UI_ROW_BUTTONS 3

// At the row's right end, "ROW/ID". One that is not on shows only while the row is hovered.
typedef struct TarnUiRowButton {
    const char *id; // NULL: no button
    TarnIcon icon;
    const char *tooltip;
    bool on;
} TarnUiRowButton;

typedef struct TarnUiItem {
    const char *label;
    const char *detail; // dim, after the label; dropped first when space is short
    const char *badge;  // in a pill on the right, such as a count
    TarnIcon icon;
    TarnRgba color, icon_color;
    struct TarnGpuTexture *picture; // for a tile, instead of the icon
    bool selected;
    bool dim;
    bool renaming; // shows a field "ID/name" in place of the label: keep it set until rename_ended
    bool in_tree;  // leaves room for a fold arrow, "ID/fold"
    bool has_children, open;
    uint32_t depth;
    TarnUiRowButton buttons[TARN_UI_ROW_BUTTONS];
} TarnUiItem;

typedef struct TarnUiItemEvents {
    // A click, or a right press if it is not selected. A drag does not select, so the inspector stays as it is while
    // something is dragged to it. Read Ctrl and Shift from tarn_ui_modifiers.
    bool select;
    bool activate; // a double click
    bool toggle;   // the fold arrow, or a drag that rests on a folded row
    bool buttons[TARN_UI_ROW_BUTTONS];
    bool rename_ended;
    const char *new_name; // if it ended with a different name
} TarnUiItemEvents;

// A row of a list or tree; its value is whether it is selected. It is the last widget afterwards, for a tooltip, a
// context menu, tarn_ui_drag_source and tarn_ui_row_drop_target. Also works outside a list.
TarnUiItemEvents tarn_ui_item(TarnUi *ui, const char *id, TarnUiItem item);
// A picture or icon over a label and a detail, 88 by 104 by default. A grid is a list whose rows hold tiles.
TarnUiItemEvents tarn_ui_tile(TarnUi *ui, const char *id, TarnUiItem item);

#define TARN_UI_MAX_COLUMNS 16

typedef struct TarnUiColumn {
    const char *label;
    float width; // until the user drags its edge; 0 fills
    TarnTextAlign align;
} TarnUiColumn;

// The caller does the sorting.
typedef struct TarnUiSort {
    uint32_t column;
    bool descending;
    bool changed; // in this frame
} TarnUiSort;

// A header, "ID/header/LABEL", over a list. `sort` may be NULL. For each index in the range: tarn_ui_table_row, then
// its cells from left to right.
TarnUiRange tarn_ui_begin_table(TarnUi *ui, const char *id, const TarnUiColumn *columns, uint32_t column_count,
                                uint32_t row_count, TarnUiSort *sort);
void tarn_ui_end_table(TarnUi *ui);
TarnUiItemEvents tarn_ui_table_row(TarnUi *ui, const char *id, bool selected);
// Recorded as "ROW/COLUMN LABEL".
void tarn_ui_table_text(TarnUi *ui, const char *text);
// Puts the next widget, of any kind, in the next cell. Its id is under the row's.
void tarn_ui_table_cell(TarnUi *ui);
