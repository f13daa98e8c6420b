// The plane on which a curve is drawn.
#pragma once

#include "tools/curves/curve_editor.h"

typedef struct TarnGraph {
    TarnRect rect;
    TarnVec2 low, high; // x is time, and y the value
} TarnGraph;

// Around the curve, and at least from `start` to `end`.
TarnGraph tarn_graph_fit(TarnRect rect, const TarnCurve *curve, float start, float end);
TarnVec2 tarn_graph_point(const TarnGraph *graph, TarnVec2 place);
TarnVec2 tarn_graph_place(const TarnGraph *graph, TarnVec2 point);
// A round step that is about `units` long, along an axis that shows `span` in `length`.
float tarn_graph_step(float span, float length, float units);
// Both cover `frame`, which lies around the graph's own rectangle.
void tarn_graph_draw_grid(TarnUi *ui, const TarnGraph *graph, TarnRect frame);
void tarn_graph_draw_curve(TarnUi *ui, const TarnGraph *graph, TarnRect frame, const TarnCurve *curve, TarnRgba color);

// Puts items that each start with a float in order of that, and keeps `selected`, an index plus 1, on its item.
void tarn_sort_by_time(void *items, uint32_t count, size_t size, uint32_t *selected);
