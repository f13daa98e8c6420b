// Curves and gradients.
#include "script/binding.h"

#include <tarn/curve.h>

TARN_SCRIPT_STRUCT(tarn_curve_struct);
TARN_SCRIPT_STRUCT(tarn_gradient_struct);

TARN_SCRIPT_FUNCTION(curve_at, "tarn.curve_at(curve: Curve, time: number): number",
                     "Its value then. It holds past its ends.", .needs_no_world = true) {
    float value = tarn_curve_at(call->arguments[0].structure, (float)call->arguments[1].number);
    tarn_script_return(call, TARN_NUMBER_VALUE(value));
}

TARN_SCRIPT_FUNCTION(gradient_at, "tarn.gradient_at(gradient: Gradient, time: number): Color",
                     "Its colour at a time from 0 to 1.", .needs_no_world = true) {
    TarnColor color = tarn_gradient_at(call->arguments[0].structure, (float)call->arguments[1].number);
    tarn_script_return(call, TARN_COLOR_VALUE(color));
}
