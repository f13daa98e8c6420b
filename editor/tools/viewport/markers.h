// Icons and shapes for what has no triangles to click on: lights, cameras, labels and triggers.
#pragma once

#include "tools/viewport/viewport.h"

#define TARN_MARKER_RADIUS 13.0f

typedef struct TarnMarker {
    TarnEntity entity;
    TarnIcon icon;
    TarnRgba color;
    TarnVec2 point;
    float depth;
} TarnMarker;

typedef TARN_ARRAY(TarnMarker) TarnMarkers;

// The icons that are in view, the nearest first. Free the array.
TarnMarkers tarn_markers(TarnViewport *viewport);
// `pointer` is NULL if it is elsewhere.
void tarn_markers_draw(TarnViewport *viewport, const TarnVec2 *pointer);
// Of the game's window.
float tarn_game_aspect(TarnEditor *editor);
