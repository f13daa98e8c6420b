// For custom widgets whose drags are edits.
#pragma once

#include "ui/fields.h"

// The area's drag with the left button, as a field would report it.
TarnUiEdit tarn_ui_drag_edit(TarnUiArea area);
// Between the press and the pointer.
TarnRect tarn_ui_drag_box(TarnUiArea area);
// Whether a press has captured the pointer, and is not over.
bool tarn_ui_is_held(const TarnUi *ui);

// For a widget that is made of several: adds what one of them reported.
void tarn_ui_merge_edit(TarnUiEdit *edit, TarnUiEdit part);

// An edit that is over at once, such as a click.
#define TARN_UI_INSTANT_EDIT ((TarnUiEdit){.began = true, .changed = true, .committed = true})
