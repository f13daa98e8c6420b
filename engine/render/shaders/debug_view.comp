#version 450
// Shows one property of the stored surfaces. The cases are TarnDebugView's.
#define COMPUTE
#include "stored_surface.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 1, binding = 0, rgba8) uniform writeonly image2D result;

const vec3 CASCADE_COLORS[5] = {{1.0, 0.3, 0.3}, {0.3, 1.0, 0.3}, {0.3, 0.4, 1.0}, {1.0, 1.0, 0.3}, {0.7, 0.7, 0.7}};

vec3 property(Surface s, float distance) {
    float shape = 0.55 + 0.45 * saturate(dot(s.normal, s.view));
    switch (frame.debug_view) {
    case 2u:
        return s.normal * 0.5 + 0.5;
    case 3u:
        return linear_to_srgb(s.color);
    case 4u:
        return vec3(s.roughness);
    case 5u:
        return vec3(s.occlusion);
    case 6u:
        uint cascade = uint(dot(vec4(greaterThan(vec4(distance), frame.cascade_ends)), vec4(1.0)));
        return CASCADE_COLORS[cascade < frame.cascade_count ? cascade : 4u] * shape;
    default:
        return vec3(0.25 * shape);
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(frame.size.xy)))) {
        return;
    }
    float depth = texelFetch(stored_depth, pixel, 0).r;
    vec3 color = vec3(0.1);
    if (depth > 0.0) {
        float distance = view_distance(depth);
        color = property(stored_surface(pixel, (vec2(pixel) + 0.5) * frame.size.zw, distance), distance);
    }
    imageStore(result, pixel, vec4(color, 1.0));
}
