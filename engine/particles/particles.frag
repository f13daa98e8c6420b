#version 450
#include "frame.glsl"

layout(location = 0) flat in vec4 tint;
layout(location = 1) in vec4 corner_and_uv;
layout(location = 2) in float depth;
layout(location = 3) flat in vec2 variation;
layout(location = 0) out vec4 result;

layout(set = 2, binding = 0) uniform sampler2D depths;
layout(set = 2, binding = 1) uniform sampler2D picture;
layout(set = 2, binding = 2) uniform samplerCube sky_diffuse;

layout(set = 3, binding = 1) uniform Look {
    uint sprite;
    uint textured;
    uint additive;
    uint lit;
    float softness;
};

const uint GLOW = 0u;
const uint PUFF = 1u;
const uint DISC = 2u;
const uint RING = 3u;

float lattice(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3183099, 0.3678794) + 0.31) * 37.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y) * 0.173);
}

float noise(vec2 place) {
    vec2 cell = floor(place);
    vec2 t = smoothstep(0.0, 1.0, place - cell);
    return mix(mix(lattice(cell), lattice(cell + vec2(1.0, 0.0)), t.x),
               mix(lattice(cell + vec2(0.0, 1.0)), lattice(cell + 1.0), t.x), t.y);
}

vec4 built_in(vec2 corner, float pixel) {
    float radius = length(corner);
    if (sprite == GLOW) {
        return vec4(1.0, 1.0, 1.0, square(saturate(1.0 - radius * radius)));
    }
    if (sprite == PUFF) {
        float lumps = 0.65 * noise(corner * 1.9 + variation) + 0.35 * noise(corner * 4.7 - variation);
        return vec4(vec3(0.7 + 0.5 * lumps), smoothstep(0.0, 0.75, (1.0 - radius) * (0.6 + lumps) - 0.35 * (1.0 - lumps)));
    }
    if (sprite == DISC) {
        return vec4(1.0, 1.0, 1.0, saturate((1.0 - radius) / pixel));
    }
    return vec4(1.0, 1.0, 1.0, sprite == RING ? saturate(1.0 - abs(radius - 0.85) / 0.15) : 1.0);
}

void main() {
    vec2 corner = corner_and_uv.xy;
    float pixel = max(length(fwidth(corner)) * 0.7, 1e-4);
    vec4 color = tint * (textured != 0u ? texture(picture, corner_and_uv.zw) : built_in(corner, pixel));
    float stored = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    float gap = stored > 0.0 ? view_distance(stored) - depth : 1e9;
    float alpha = saturate(color.a) * saturate(gap / max(softness, 1e-6));

    if (lit != 0u) {
        vec3 sky = frame.sky_levels > 0.0 ? textureLod(sky_diffuse, vec3(0.0, 1.0, 0.0), 0.0).rgb : vec3(1.0);
        // A cloud scatters light all round, and so takes about half of what a surface facing the sun would.
        color.rgb *= sky * frame.ambient + frame.sun_colors[0].rgb * (0.5 / PI);
    }
    if (frame.fog_density > 0.0) {
        vec3 way = frame.to_world * view_position(gl_FragCoord.xy * frame.size.zw, depth);
        color.rgb = mix(color.rgb, additive != 0u ? vec3(0.0) : frame.fog_color, fog_amount(safe_normalize(way), length(way)));
    }
    result = vec4(clamp(color.rgb, 0.0, BRIGHTEST) * alpha, additive != 0u ? 0.0 : alpha);
}
