#version 450
// Smooths stairs in the manner of FXAA: follows each edge to its ends, and blends across it by the place in the step.
#include "common.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D picture;
layout(set = 1, binding = 0, rgba8) uniform writeonly image2D result;

const vec3 LUMA = vec3(0.299, 0.587, 0.114);

float luma_at(vec2 uv) {
    return dot(textureLod(picture, uv, 0.0).rgb, LUMA);
}

// How many pixels away the edge ends, and how the brightness differs there.
vec2 follow_edge(vec2 start, vec2 stride, float on_edge, float limit) {
    float steps = 0.0;
    float change = 0.0;
    for (int i = 0; i < 9 && abs(change) < limit; i++) {
        steps += i < 4 ? 1.0 : float(i - 2);
        change = luma_at(start + stride * steps) - on_edge;
    }
    return vec2(steps, change);
}

vec2 blend_offset(vec2 uv, vec2 texel, float middle, vec4 sides, float range) {
    vec4 corners = vec4(luma_at(uv - texel), luma_at(uv + vec2(texel.x, -texel.y)),
                        luma_at(uv + vec2(-texel.x, texel.y)), luma_at(uv + texel));
    // The sides are left, right, above and below.
    float level = abs(corners.x + corners.z - 2.0 * sides.x) + 2.0 * abs(sides.z + sides.w - 2.0 * middle) +
                  abs(corners.y + corners.w - 2.0 * sides.y);
    float upright = abs(corners.x + corners.y - 2.0 * sides.z) + 2.0 * abs(sides.x + sides.y - 2.0 * middle) +
                    abs(corners.z + corners.w - 2.0 * sides.w);
    bool is_level = level >= upright;
    vec2 pair = is_level ? sides.zw : sides.xy;
    bool first = abs(pair.x - middle) >= abs(pair.y - middle);
    float other = first ? pair.x : pair.y;
    vec2 across = (is_level ? vec2(0.0, texel.y) : vec2(texel.x, 0.0)) * (first ? -1.0 : 1.0);
    vec2 along = is_level ? vec2(texel.x, 0.0) : vec2(0.0, texel.y);

    float on_edge = (middle + other) * 0.5;
    float limit = abs(other - middle) * 0.25;
    vec2 back = follow_edge(uv + across * 0.5, -along, on_edge, limit);
    vec2 ahead = follow_edge(uv + across * 0.5, along, on_edge, limit);
    vec2 nearer = back.x < ahead.x ? back : ahead;
    float share = (nearer.y < 0.0) != (middle < on_edge) ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;

    float around = (2.0 * dot(sides, vec4(1.0)) + dot(corners, vec4(1.0))) / 12.0;
    float speck = square(smoothstep(0.0, 1.0, abs(around - middle) / range)) * 0.5;
    return across * max(share, speck);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(result);
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    vec2 texel = 1.0 / vec2(size);
    vec2 uv = (vec2(pixel) + 0.5) * texel;
    vec3 color = texelFetch(picture, pixel, 0).rgb;
    float middle = dot(color, LUMA);
    vec4 sides = vec4(dot(texelFetch(picture, max(pixel - ivec2(1, 0), 0), 0).rgb, LUMA),
                      dot(texelFetch(picture, min(pixel + ivec2(1, 0), size - 1), 0).rgb, LUMA),
                      dot(texelFetch(picture, max(pixel - ivec2(0, 1), 0), 0).rgb, LUMA),
                      dot(texelFetch(picture, min(pixel + ivec2(0, 1), size - 1), 0).rgb, LUMA));
    float highest = max(max3(sides.xyz), max(sides.w, middle));
    float range = highest + max(max3(-sides.xyz), max(-sides.w, -middle));
    if (range > max(0.03, highest * 0.08)) {
        color = textureLod(picture, uv + blend_offset(uv, texel, middle, sides, range), 0.0).rgb;
    }
    imageStore(result, pixel, vec4(color, 1.0));
}
