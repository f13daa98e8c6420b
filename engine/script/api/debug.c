// Lines in the world, for seeing what a script does.
#include "script/binding.h"

#include <tarn/debug_draw.h>

static TarnColor color_at(const TarnScriptCall *call, int argument) {
    return call->arguments[argument].kind ? call->arguments[argument].color : (TarnColor){1, 1, 0, 1};
}

static TarnDebugDepth depth_at(const TarnScriptCall *call, int argument) {
    return call->arguments[argument].boolean ? TARN_DEBUG_ON_TOP : TARN_DEBUG_DEPTH_TESTED;
}

TARN_SCRIPT_FUNCTION(line, "tarn.debug.line(from: Vec3, to: Vec3, color?: Color, on_top: boolean = false)",
                     "Lasts for one frame, or from a fixed step until the next.") {
    tarn_debug_line(call->world, call->arguments[0].vec3, call->arguments[1].vec3, color_at(call, 2),
                    depth_at(call, 3));
}

TARN_SCRIPT_FUNCTION(
    box, "tarn.debug.box(center: Vec3, size: Vec3, rotation?: Quat, color?: Color, on_top: boolean = false)",
    "Its edges.") {
    TarnMat4 matrix =
        tarn_mat4_compose(call->arguments[0].vec3, tarn_quat_normalize(call->arguments[2].quat), tarn_vec3(1, 1, 1));
    tarn_debug_box(call->world, &matrix, call->arguments[1].vec3, color_at(call, 3), depth_at(call, 4));
}

TARN_SCRIPT_FUNCTION(sphere, "tarn.debug.sphere(center: Vec3, radius: number, color?: Color, on_top: boolean = false)",
                     "As circles.") {
    tarn_debug_sphere(call->world, call->arguments[0].vec3, (float)call->arguments[1].number, color_at(call, 2),
                      depth_at(call, 3));
}

TARN_SCRIPT_FUNCTION(
    circle, "tarn.debug.circle(center: Vec3, normal: Vec3, radius: number, color?: Color, on_top: boolean = false)",
    "Facing along the normal.") {
    tarn_debug_circle(call->world, call->arguments[0].vec3, call->arguments[1].vec3, (float)call->arguments[2].number,
                      color_at(call, 3), depth_at(call, 4));
}
