// The sky's light from each direction. It mirrors passes/sky.c; the includer gives the uniforms' slot.
#include "common.glsl"

const uint SKY_PROCEDURAL = 0u;
const uint SKY_PANORAMA = 1u;

layout(set = 2, binding = 0) uniform sampler2D panorama;
layout(set = 3, binding = SKY_SLOT) uniform Sky {
    vec3 top;
    float intensity;
    vec3 horizon;
    float rotation;
    vec3 ground;
    uint kind;
    vec4 sun_direction;
    vec4 sun_color;
} sky;

// Without the sun's disc, whose light is the DirectionalLight's to give.
vec3 procedural_sky(vec3 direction) {
    float height = abs(direction.y);
    vec3 color = direction.y >= 0.0 ? mix(sky.top, sky.horizon, exp2(-6.0 * height))
                                    : mix(sky.ground, sky.horizon, exp2(-11.0 * height));
    float sun_height = sky.sun_direction.y;
    float towards = dot(direction, sky.sun_direction.xyz) * 0.5 + 0.5;
    float dusk = 1.0 - smoothstep(0.0, 0.35, sun_height);
    vec3 warm = vec3(1.5, 0.62, 0.26) * luminance(sky.horizon);
    color = mix(color, warm, dusk * exp2(-7.0 * height) * (0.2 + 0.8 * towards * towards));
    float halo = exp2((towards - 1.0) * 60.0) * 0.04 + exp2((towards - 1.0) * 1500.0) * 0.12;
    color += sky.sun_color.rgb * mix(vec3(1.0), vec3(1.0, 0.6, 0.3), dusk) * halo * saturate(direction.y * 20.0 + 1.0);
    return color * mix(0.02, 1.0, smoothstep(-0.25, 0.2, sun_height));
}

// `spread` is the angle that the sample stands for.
vec3 sky_color(vec3 direction, float spread) {
    vec3 color = sky.top;
    if (sky.kind == SKY_PROCEDURAL) {
        color = procedural_sky(direction);
    } else if (sky.kind == SKY_PANORAMA) {
        float turn = atan(direction.x, -direction.z + 1e-12) + sky.rotation;
        vec2 uv = vec2(turn / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
        color = textureLod(panorama, uv, log2(spread * float(textureSize(panorama, 0).y) / PI)).rgb;
    }
    return clamp(color * sky.intensity, 0.0, BRIGHTEST);
}
