#version 450
// Halves the picture, or with UP adds a blurred smaller level to a larger one.
#include "common.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1) uniform sampler2D detail;
layout(set = 1, binding = 0, rgba16f) uniform writeonly image2D result;
layout(set = 2, binding = 0) uniform Bloom {
    float exposure;
    float threshold;
    uint first;
};

vec3 tap(vec2 uv) {
    vec3 color = textureLod(source, uv, 0.0).rgb;
    if (first != 0u) {
        // The limit keeps one sparkling pixel from flooding its surroundings.
        float peak = max3(color) * exposure;
        color *= exposure * clamp(peak - threshold, 0.0, 24.0) / max(peak, 1e-6);
    }
    return color;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(result);
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    vec2 texel = (UP != 0 ? 0.7 : 0.9) / vec2(textureSize(source, 0));
    vec3 color = (tap(uv - texel) + tap(uv + texel) + tap(uv + vec2(texel.x, -texel.y)) +
                  tap(uv + vec2(-texel.x, texel.y))) * 0.25;
#if UP
    color = mix(texelFetch(detail, pixel, 0).rgb, color, 0.65);
#endif
    imageStore(result, pixel, vec4(color, 1.0));
}
