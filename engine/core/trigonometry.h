#pragma once

#include <tarn/math.h>

// tarn_sin in x and tarn_cos in y, for the cost of one.
TarnVec2 tarn_sin_cos(float angle);
