#version 450
// Estimates from depth how much of each point's sky is hidden. Each pixel of a block of 4 by 4 looks in other
// directions, and the BLUR variant averages such a block.
#define COMPUTE
#include "frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D depths;
layout(set = 0, binding = 1) uniform sampler2D normals;
layout(set = 0, binding = 2) uniform sampler2D noisy;
layout(set = 1, binding = 0, r32f) uniform writeonly image2D result;
layout(set = 2, binding = 1) uniform Occlusion {
    float radius;
    float strength;
    uint taps;
};

vec3 position_at(ivec2 pixel) {
    return view_position((vec2(pixel) + 0.5) * frame.size.zw, view_distance(texelFetch(depths, pixel, 0).r));
}

float estimate(ivec2 pixel, vec3 center, vec3 normal, float pixel_size) {
    float reach = min(radius / pixel_size, frame.size.y * 0.15);
    float range = reach * pixel_size;
    uint turn = uint(pixel.x & 3) * 4u + uint(pixel.y & 3);
    float phase = (float(bitfieldReverse(turn) >> 28) + 0.5) / 16.0;
    float hidden = 0.0;
    for (uint i = 0u; i < taps; i++) {
        float angle = float(i) * 2.399963 + float(turn) * (PI / 8.0);
        float along = (float(i) + phase) / float(taps);
        ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.0 + along * reach)));
        vec3 offset = position_at(clamp(other, ivec2(0), ivec2(frame.size.xy) - 1)) - center;
        float length_squared = dot(offset, offset) + 1e-12;
        // The margin keeps the facets of a smoothly shaded mesh from darkening each other.
        float height = saturate(dot(normal, offset) * inversesqrt(length_squared) - 0.15);
        hidden += height * saturate(1.0 - length_squared / square(range * 1.5));
    }
    return saturate(1.0 - 2.6 * hidden / float(taps));
}

float blur(ivec2 pixel, vec3 center, vec3 normal, float pixel_size) {
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 other = clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), ivec2(frame.size.xy) - 1);
        float weight = saturate(1.5 - abs(dot(position_at(other) - center, normal)) / (pixel_size * 2.0));
        sum += vec2(texelFetch(noisy, other, 0).r, 1.0) * weight;
    }
    return pow(max(sum.x / sum.y, 1e-4), strength);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(frame.size.xy)))) {
        return;
    }
    float open = 1.0;
    if (texelFetch(depths, pixel, 0).r > 0.0) {
        vec3 center = position_at(pixel);
        vec3 normal = unpack_direction(texelFetch(normals, pixel, 0).zw) * frame.to_world;
        float pixel_size = 2.0 * frame.unproject.y * frame.size.w * (frame.orthographic != 0u ? 1.0 : -center.z);
#if BLUR
        open = blur(pixel, center, normal, pixel_size);
#else
        open = estimate(pixel, center, normal, pixel_size);
#endif
    }
    imageStore(result, pixel, vec4(open));
}
