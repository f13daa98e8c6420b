#version 450
#define COMPUTE
#include "stored_surface.glsl"

#define LIGHT_SAMPLERS 6
#define LIGHT_BUFFERS 10
#include "lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 1, binding = 0, rgba16f) uniform writeonly image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(frame.size.xy)))) {
        return;
    }
    // The sky pass fills the rest.
    float depth = texelFetch(stored_depth, pixel, 0).r;
    if (depth > 0.0) {
        vec2 uv = (vec2(pixel) + 0.5) * frame.size.zw;
        float distance = view_distance(depth);
        imageStore(result, pixel, vec4(shade(stored_surface(pixel, uv, distance), uv, distance), 1.0));
    }
}
