// Widgets for a curve. They change the curve that they are given, and know nothing of commands or fields.
#pragma once

#include "asset/curve.h"
#include "ui/ui.h"

// What an editor remembers between frames. All zero fits the curve in view, with no key selected.
typedef struct TarnCurveView {
    uint32_t selected; // the key's index plus 1
    bool is_placed;    // panned or zoomed, so that it no longer follows the curve
    TarnVec2 low;      // the time and the value at the bottom left
    TarnVec2 high;
    TarnCurveKey grabbed; // as it was at the press
} TarnCurveView;

typedef struct TarnCurveOptions {
    float start, end; // the times that are shown at least; both zero for 0 to 1
    bool bounded;     // keys stay between those
    float snap;       // dragged and added keys keep to multiples of this time; 0 for none
    float height;     // of the graph; 0 fills the space left
    bool needs_key;   // the last key cannot be deleted
    bool has_playhead;
    float playhead;
    TarnRgba color;
} TarnCurveOptions;

// A graph "ID/graph" with its keys "ID/key/N" and the selected one's tangents "ID/in" and "ID/out", over a row with
// "ID/time", "ID/value", "ID/next", "ID/remove" and "ID/presets". A double-click adds a key, and Delete removes one.
// The keys are in order of time whenever an edit is committed.
TarnUiEdit tarn_curve_editor(TarnUi *ui, const char *id, TarnCurve *curve, TarnCurveView *view,
                             TarnCurveOptions options);
// A small picture of it.
void tarn_curve_draw(TarnUi *ui, TarnRect rect, const TarnCurve *curve, TarnRgba color);
