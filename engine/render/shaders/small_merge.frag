#version 450
// Moves what small.comp drew into the depth buffer.
#define SMALL_SET 3
#include "small.glsl"

layout(set = 2, binding = 0) readonly buffer Depths {
    uint depths[];
};

void main() {
    uint bits = depths[texel_of(ivec2(gl_FragCoord.xy))];
    if (bits == 0u) {
        discard;
    }
    gl_FragDepth = uintBitsToFloat(bits);
}
