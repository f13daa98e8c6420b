// Series in double precision, built only from operations that IEEE 754 fixes to the bit.
#include <tarn/math.h>

#define PI 3.14159265358979323846

// sin(angle + quarter_turns * pi / 2)
static float shifted_sine(float angle, int quarter_turns) {
    if (!isfinite(angle)) {
        return NAN;
    }
    double x = fabsf(angle) < 1e6f ? angle : fmod(angle, 2 * PI);
    int quadrant = (int)(x * (2 / PI) + (x < 0 ? -0.5 : 0.5));
    x -= quadrant * (PI / 2);
    quadrant += quarter_turns;

    static const double sine_terms[] = {1.0 / 110, 1.0 / 72, 1.0 / 42, 1.0 / 20, 1.0 / 6};
    static const double cosine_terms[] = {1.0 / 90, 1.0 / 56, 1.0 / 30, 1.0 / 12, 1.0 / 2};
    const double *terms = quadrant & 1 ? cosine_terms : sine_terms;
    double sum = 1;
    for (int i = 0; i < 5; i++) {
        sum = 1 - x * x * terms[i] * sum;
    }
    double value = quadrant & 1 ? sum : x * sum;
    return (float)(quadrant & 2 ? -value : value);
}

float tarn_sin(float angle) {
    return shifted_sine(angle, 0);
}

float tarn_cos(float angle) {
    return shifted_sine(angle, 1);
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
