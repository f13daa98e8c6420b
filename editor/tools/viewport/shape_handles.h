// Dots on the active entity's colliders, lights and sounds, each of which drags one number of a component.
#pragma once

#include <tarn/ecs.h>

struct TarnViewport;

typedef struct TarnShapeHandle {
    const char *id; // with its component's name before it: "Collider/right"
    const char *label;
    const TarnComponent *component;
    const TarnField *field;
    int32_t part; // of a vector, or -1
    float value;
    TarnVec3 position;
    TarnVec3 direction; // in the world, of length 1
    float rate;         // of the value for a metre along that; for an angle, the reciprocal of its arm
    // A face moves alone: the component's `center` shifts by this for each unit that the value grows.
    TarnVec3 shift;
    TarnVec3 center;
} TarnShapeHandle;

typedef struct TarnShapeDrag {
    TarnEntity entity;
    TarnShapeHandle handle; // as the drag found it
    float grab_offset;
    float value;
} TarnShapeDrag;

// Beginning fails unless the press is on a handle.
bool tarn_shape_drag_begin(struct TarnViewport *viewport, TarnVec2 press);
bool tarn_shape_drag_to(struct TarnViewport *viewport, TarnVec2 pointer);
void tarn_shape_drag_revert(struct TarnViewport *viewport);
// `pointer` is NULL if it is elsewhere.
void tarn_shape_handles_draw(struct TarnViewport *viewport, const TarnVec2 *pointer);
bool tarn_shape_handle_is_at(struct TarnViewport *viewport, TarnVec2 point);
