// Layout: widgets follow each other down a column or along a row.
//
// Buttons and labels are as wide as their text; fields fill the width; scroll areas, lists and areas fill both ways.
// What fills shares the space that its neighbours, before and after it, leave.
#pragma once

#include "ui/context.h"

// As a width or height: a share of the space left. 2 * TARN_UI_FILL is two shares.
#define TARN_UI_FILL (-1.0f)
// As a row's width: that of its contents.
#define TARN_UI_FIT 1e-6f

// Each of these applies to the next widget or container only.
void tarn_ui_next_width(TarnUi *ui, float width);
void tarn_ui_next_height(TarnUi *ui, float height);
// Puts it here, outside the flow: for overlays on a viewport. A column or toolbar with no height fits its contents,
// and so does a row or toolbar with no width.
void tarn_ui_next_rect(TarnUi *ui, TarnRect rect);
void tarn_ui_next_enabled(TarnUi *ui, bool enabled);
// Shows a dash for a value that differs across a selection. For a vector, one bit an axis; else any non-zero value.
void tarn_ui_next_mixed(TarnUi *ui, uint32_t parts);

// Greys out all up to the end, if `disabled`.
void tarn_ui_begin_disabled(TarnUi *ui, bool disabled);
void tarn_ui_end_disabled(TarnUi *ui);

// A row fills the width and is as high as its contents. A column fills the width and is as high as its contents too:
// give either a height of TARN_UI_FILL if it holds something that fills downwards.
void tarn_ui_begin_row(TarnUi *ui);
void tarn_ui_end_row(TarnUi *ui);
void tarn_ui_begin_column(TarnUi *ui);
void tarn_ui_end_column(TarnUi *ui);

// These style the row or column just begun, before its first widget. The gap starts as the theme's.
void tarn_ui_set_gap(TarnUi *ui, float gap);
void tarn_ui_set_padding(TarnUi *ui, float x, float y);
// It also keeps the pointer from what lies beneath.
void tarn_ui_set_background(TarnUi *ui, TarnRgba color, float radius);

// A padded row with small gaps, which takes more lines if it must. Placed with tarn_ui_next_rect, it floats, and is
// rounded.
void tarn_ui_begin_toolbar(TarnUi *ui, const char *id);
void tarn_ui_end_toolbar(TarnUi *ui);

// Empty space along the row or column. TARN_UI_FILL pushes what follows to the far end; one on each side centres.
void tarn_ui_space(TarnUi *ui, float size);
// A line across the row or column.
void tarn_ui_separator(TarnUi *ui);
// Moves what follows in the column to the right; a negative amount moves it back.
void tarn_ui_indent(TarnUi *ui, float amount);
// Takes space for drawing by hand.
TarnRect tarn_ui_take(TarnUi *ui, float width, float height);
// From the place of the next widget to the far corner of the row or column.
TarnRect tarn_ui_remaining(const TarnUi *ui);
// A handle between two neighbours, which drags `size`, the width or height of the one before it.
bool tarn_ui_splitter(TarnUi *ui, const char *id, float *size, float least, float most);

// A label on the left, with `help` (or NULL) as its tooltip, and a row for the control on the right. It pushes no id:
// the label is recorded as "ID/label", so give the control the same id. Afterwards the last widget is the label, for
// a context menu. A highlighted label marks a value that is not the default.
void tarn_ui_begin_property(TarnUi *ui, const char *id, const char *label, const char *help, bool highlighted);
void tarn_ui_end_property(TarnUi *ui);

// A column that scrolls up and down, and remembers how far. Only what is visible is drawn.
void tarn_ui_begin_scroll(TarnUi *ui, const char *id);
void tarn_ui_end_scroll(TarnUi *ui);
// Scrolls the innermost scroll area until the last widget is visible.
void tarn_ui_reveal_last(TarnUi *ui);
// Call it inside a scroll area or list in each frame: while that is at its end, it stays there as contents grow.
void tarn_ui_follow_end(TarnUi *ui);
