// Widgets for a gradient. They change the gradient that they are given.
#pragma once

#include "asset/curve.h"
#include "shell/shell.h"

// What an editor remembers between frames. All zero has no stop selected.
typedef struct TarnGradientView {
    uint32_t selected; // the stop's index plus 1
    float grabbed_time;
} TarnGradientView;

// A bar "ID/bar" of this height with its stops "ID/stop/N", over a row with "ID/time", "ID/color", "ID/remove" and
// "ID/presets", which also loads and saves gradient assets. A double-click adds a stop, and Delete removes one. The
// stops are in order of time whenever an edit is committed.
TarnUiEdit tarn_gradient_editor(TarnEditor *editor, const char *id, TarnGradient *gradient, TarnGradientView *view,
                                float height);
// Lets the last widget take a dragged gradient asset. Returns true if that has replaced `gradient`.
bool tarn_gradient_take_drop(TarnEditor *editor, TarnGradient *gradient);
// Over a checkerboard.
void tarn_gradient_draw(TarnUi *ui, TarnRect rect, const TarnGradient *gradient);
