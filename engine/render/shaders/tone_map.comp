#version 450
// From light to the picture: exposure, bloom, grading, vignette and the tone curve.
#include "common.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D light;
layout(set = 0, binding = 1) uniform sampler2D glow;
layout(set = 1, binding = 0, rgba8) uniform writeonly image2D result;
layout(set = 2, binding = 0) uniform Look {
    vec3 color_filter;
    float exposure;
    float bloom;
    float contrast;
    float saturation;
    float vignette;
    uint curve; // a TarnToneMap
    float dither;
};

// Khronos PBR Neutral.
vec3 neutral(vec3 color) {
    const float knee = 0.76;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max3(color);
    if (peak < knee) {
        return color;
    }
    float mapped = 1.0 - square(1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), color * mapped / peak, 1.0 / (0.15 * (peak - mapped) + 1.0));
}

// Sobotka's AgX, with Wrensch's polynomial for its curve.
vec3 agx(vec3 color) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const mat3 outset =
        mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    vec3 x = clamp((log2(max(inset * color, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(outset * x, 0.0), vec3(2.2));
}

// Hill's fit of the ACES reference and display transforms, brightened so that middle grey stays put.
vec3 aces(vec3 color) {
    const mat3 inward = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 outward = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = inward * (color * 1.45);
    return outward * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(result);
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    vec3 color = texelFetch(light, pixel, 0).rgb * exposure;
    if (bloom > 0.0) {
        color += textureLod(glow, uv, 0.0).rgb * bloom;
    }
    color *= color_filter * square(1.0 - vignette * smoothstep(0.05, 0.55, dot(uv - 0.5, uv - 0.5)));
    color = max(mix(vec3(luminance(color)), color, saturation), 0.0);
    if (contrast != 1.0) {
        color = 0.18 * pow(color / 0.18 + 1e-9, vec3(contrast));
    }
    color = min(color, BRIGHTEST);
    if (curve == 0u) {
        color = neutral(color);
    } else if (curve == 1u) {
        color = agx(color);
    } else if (curve == 2u) {
        color = aces(color);
    }
    imageStore(result, pixel, vec4(linear_to_srgb(color) + (pixel_noise(vec2(pixel)) - 0.5) * dither, 1.0));
}
