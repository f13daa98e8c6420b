// A view laid over a rectangle of the window: between places in the world and points on the screen.
#pragma once

#include "render/draw_list.h"
#include "render/view.h"

// Points and lengths on the screen are the toolkit's logical units.
typedef struct TarnEye {
    TarnRect rect;
    TarnVec3 position;
    TarnVec3 right, up, forward;
    bool orthographic;
    float focal; // units that a metre covers: at a depth of 1, or at any depth if orthographic
    float near;
} TarnEye;

TarnEye tarn_eye(const TarnView *view, TarnRect rect);
float tarn_eye_depth(const TarnEye *eye, TarnVec3 position);
// False in front of the near plane.
bool tarn_eye_project(const TarnEye *eye, TarnVec3 position, TarnVec2 *point);
// From the near plane, with a direction of length 1.
TarnRay tarn_eye_ray(const TarnEye *eye, TarnVec2 point);
// The direction in which the eye sees a position.
TarnVec3 tarn_eye_direction(const TarnEye *eye, TarnVec3 position);
// The metres that one unit covers there.
float tarn_eye_unit(const TarnEye *eye, TarnVec3 position);
// Where the ray through `point` meets a plane. False if it misses, or grazes so that the place is out of sight.
bool tarn_eye_on_plane(const TarnEye *eye, TarnVec2 point, TarnVec3 origin, TarnVec3 normal, TarnVec3 *position);
// How far along a line, in lengths of `direction`, the place is that looks nearest to `point`.
bool tarn_eye_on_line(const TarnEye *eye, TarnVec2 point, TarnVec3 origin, TarnVec3 direction, float *distance);
// The rectangle around a transformed box. False if a corner is in front of the near plane.
bool tarn_eye_outline(const TarnEye *eye, TarnAabb box, const TarnMat4 *matrix, TarnRect *rect);
// Whether any of it lies beyond the near plane.
bool tarn_eye_reaches(const TarnEye *eye, TarnAabb box, const TarnMat4 *matrix);

// These draw what lies beyond the near plane and inside the rectangle.
void tarn_eye_draw_line(const TarnEye *eye, TarnDrawList *list, TarnVec3 from, TarnVec3 to, float thickness,
                        TarnRgba color);
// Through center + x cos(angle) + y sin(angle).
void tarn_eye_draw_ellipse(const TarnEye *eye, TarnDrawList *list, TarnVec3 center, TarnVec3 x, TarnVec3 y,
                           float thickness, TarnRgba color);
void tarn_eye_draw_box(const TarnEye *eye, TarnDrawList *list, TarnAabb box, const TarnMat4 *matrix, float thickness,
                       TarnRgba color);
