// The outlines of the icons, on a grid from 0 to 14 with y down. Semicolons part shapes, which are painted in order.
//
// A shape is stroked, unless it starts with   B bolder   T tinted inside   F filled   K cut out   X cut out with a gap
// and is made of   x y                            a point
//                  A x y radius radius from to    an arc, in degrees clockwise from the right
//                  O x y radius                   a circle
//                  R left top right bottom radius a rectangle
//                  Z                              which closes it
#pragma once

#include "ui/icons.h"

typedef struct TarnIconShape {
    const char *name;
    const char *outline;
} TarnIconShape;

extern const TarnIconShape tarn_icon_shapes[TARN_ICON_COUNT];
