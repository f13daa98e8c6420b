// Gradients to start from.
#pragma once

#include "asset/curve.h"

// Ended by NULL.
extern const char *const tarn_gradient_preset_names[];
// It owns nothing: copy it to change it.
TarnGradient tarn_gradient_preset(uint32_t position);
