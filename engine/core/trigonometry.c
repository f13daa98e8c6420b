// Series in double precision, built only from operations that IEEE 754 fixes to the bit.
#include "core/trigonometry.h"

#define PI 3.14159265358979323846

TarnVec2 tarn_sin_cos(float angle) {
    if (!isfinite(angle)) {
        return (TarnVec2){NAN, NAN};
    }
    double x = fabsf(angle) < 1e6f ? angle : fmod(angle, 2 * PI);
    int quadrant = (int)(x * (2 / PI) + (x < 0 ? -0.5 : 0.5));
    TarnVec2 rest = tarn_small_sin_cos(x - quadrant * (PI / 2));
    TarnVec2 turned = quadrant & 1 ? (TarnVec2){rest.y, -rest.x} : rest;
    return quadrant & 2 ? (TarnVec2){-turned.x, -turned.y} : turned;
}

float tarn_sin(float angle) {
    return tarn_sin_cos(angle).x;
}

float tarn_cos(float angle) {
    return tarn_sin_cos(angle).y;
}

static double angle_of(double y, double x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    bool steep = fabs(y) > fabs(x);
    double tangent = steep ? fabs(x / y) : fabs(y / x);
    // Halving the angle twice makes the series converge in a few terms.
    for (int i = 0; i < 2; i++) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
    }
    double sum = 0;
    for (int power = 15; power >= 1; power -= 2) {
        sum = 1.0 / power - tangent * tangent * sum;
    }
    double angle = 4 * tangent * sum;
    if (steep) {
        angle = PI / 2 - angle;
    }
    if (x < 0) {
        angle = PI - angle;
    }
    return y < 0 ? -angle : angle;
}

float tarn_atan2(float y, float x) {
    return (float)angle_of(y, x);
}

float tarn_acos(float value) {
    double cosine = tarn_clamp(value, -1, 1);
    return (float)angle_of(sqrt(1 - cosine * cosine), cosine);
}
