// Curves and gradients, for any field table. The editor has widgets for them.
//
//     TARN_STRUCT_FIELD(Lamp, flicker, &tarn_curve_struct, "Brightness over a second.", .max = 1)
//
// The `min` and `max` of a curve's field are the times between which the editor keeps its keys.
#pragma once

#include <tarn/field.h>

typedef enum TarnCurveSegment {
    TARN_CURVE_LINEAR,
    TARN_CURVE_STEP,
    TARN_CURVE_SMOOTH, // a cubic, by the slopes at its two ends
} TarnCurveSegment;

typedef struct TarnCurveKey {
    float time;
    float value;
    TarnCurveSegment next; // how it goes on to the next key
    float slope_in;
    float slope_out;
} TarnCurveKey;

typedef struct TarnCurve {
    TARN_ARRAY(TarnCurveKey) keys;
} TarnCurve;

typedef struct TarnGradientStop {
    float time;
    TarnColor color;
} TarnGradientStop;

typedef struct TarnGradient {
    TARN_ARRAY(TarnGradientStop) stops;
} TarnGradient;

extern const TarnStruct tarn_curve_struct;
extern const TarnStruct tarn_gradient_struct;

// Keys and stops may be in any order, and hold their value past the ends. With none, the result is 1, or white.
float tarn_curve_at(const TarnCurve *curve, float time);
TarnColor tarn_gradient_at(const TarnGradient *gradient, float time);
