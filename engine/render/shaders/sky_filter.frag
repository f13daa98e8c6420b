#version 450
// One face of one level of the sky's light: its mean under a GGX lobe, or under a cosine.
#define SKY_SLOT 0
#include "sky.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 3, binding = 1) uniform Filter {
    uint face;
    uint taps;
    float roughness; // above 1 for the cosine
    float texel;     // radians
};

vec3 face_direction(vec2 at) {
    float side = (face & 1u) == 0u ? 1.0 : -1.0;
    if (face < 2u) {
        return vec3(side, -at.y, -at.x * side);
    }
    return face < 4u ? vec3(at.x, side, at.y * side) : vec3(at.x * side, -at.y, side);
}

void main() {
    mat3 basis = basis_around(normalize(face_direction(uv * 2.0 - 1.0)));
    float a2 = max(square(square(roughness)), 1e-7);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < taps; i++) {
        float along = (float(i) + 0.5) / float(taps);
        float cosine = sqrt(1.0 - along);
        float density = cosine / PI;
        float weight = 1.0;
        if (roughness <= 1.0) {
            float half_squared = (1.0 - along) / (1.0 + (a2 - 1.0) * along);
            cosine = 2.0 * half_squared - 1.0;
            density = a2 / (4.0 * PI * square(half_squared * (a2 - 1.0) + 1.0) + 1e-20);
            weight = max(cosine, 0.0);
        }
        float angle = float(i) * 2.399963;
        vec3 direction = basis * vec3(vec2(cos(angle), sin(angle)) * sqrt(saturate(1.0 - cosine * cosine)), cosine);
        // Each tap reads a mipmap as wide as the gap to the next, so that a small bright sun leaves no spots.
        float spread = max(1.5 * inversesqrt(float(taps) * density), texel);
        sum += vec4(sky_color(direction, spread), 1.0) * weight;
    }
    vec3 mean = sum.rgb / sum.a;
    // Clouds and bounced light whiten real daylight. The blue of a clear sky alone would tint the whole scene.
    if (sky.kind == SKY_PROCEDURAL) {
        mean = mix(mean, vec3(luminance(mean)), 0.68 * square(min(roughness, 1.0)));
    }
    result = vec4(mean, 1.0);
}
