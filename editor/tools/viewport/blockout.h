// Resizing a primitive by dragging one of its faces.
#pragma once

#include "tools/viewport/camera.h"

struct TarnViewport;

typedef struct TarnFaceDrag {
    TarnEntity entity;
    TarnSide face;
    TarnVec3 grabbed; // in the world
    TarnVec3 normal;
    float stretch;     // metres in the world for each of the primitive's own
    float grab_offset; // along the normal, from `grabbed` to the press
    float face_offset; // of the face's plane from the world's origin, along the normal
    float start_size;
    float size;
    bool symmetric;
} TarnFaceDrag;

// These act on the active entity's Primitive. Beginning fails unless the press is on one of its faces.
bool tarn_blockout_begin(struct TarnViewport *viewport, TarnVec2 press);
bool tarn_blockout_drag_to(struct TarnViewport *viewport, TarnVec2 pointer);
void tarn_blockout_revert(struct TarnViewport *viewport);
// `pointer` is NULL if it is elsewhere.
void tarn_blockout_draw(struct TarnViewport *viewport, const TarnVec2 *pointer);
