#version 450
// An endless grid through the origin, whose cells grow by tens as it recedes.
#include "frame.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D depths;
layout(set = 2, binding = 1) uniform sampler2D light;
layout(set = 3, binding = 1) uniform Grid {
    uint axis; // as TarnView's grid_axis
    float line_width;
    float exposure; // 0 in a debug view, which is dark
};

const vec3 AXIS_COLORS[3] = {{0.93, 0.3, 0.33}, {0.5, 0.8, 0.25}, {0.28, 0.52, 0.96}};

// Puts the grid's normal last.
vec3 on_grid(vec3 v) {
    return axis == 0u ? v.xzy : axis == 1u ? v.zyx : v;
}

float coverage(vec2 pixels_away) {
    vec2 covered = clamp(line_width * 0.5 + 0.5 - pixels_away, 0.0, 1.0);
    return max(covered.x, covered.y);
}

// Each family of lines fades before it gets so dense that it would shimmer.
float lines(vec2 at, vec2 pixel, float cell) {
    vec2 away = abs(fract(at / cell + 0.5) - 0.5) * cell / pixel;
    vec2 covered = clamp(line_width * 0.5 + 0.5 - away, 0.0, 1.0) * smoothstep(2.0, 24.0, cell / pixel / line_width);
    return max(covered.x, covered.y);
}

void main() {
    vec3 start = on_grid(frame.eye + frame.to_world * view_position(uv, 0.0));
    vec3 ray = on_grid(frame.to_world * (view_position(uv, 1.0) - view_position(uv, 0.0)));
    float distance = -start.z / (abs(ray.z) > 1e-6 ? ray.z : 1e-6);
    vec2 at = start.xy + ray.xy * distance;
    vec2 pixel = max(vec2(length(vec2(dFdx(at.x), dFdy(at.x))), length(vec2(dFdx(at.y), dFdy(at.y)))), 1e-9);

    bool flat_view = frame.orthographic != 0u;
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    // A floor at the grid's own height hides it, in place of fighting with it.
    bool covered = depth > 0.0 && view_distance(depth) < distance + 0.002 * abs(distance) + 0.001;
    if (covered || (distance <= 0.0 && !flat_view)) {
        discard;
    }
    float reach = flat_view ? frame.unproject.y * 2.0 : abs(start.z);
    float level = max(log2(max(reach, 1e-3) / 6.0) / log2(10.0), flat_view ? -3.0 : 0.0);
    float cell = pow(10.0, floor(level));
    float blend = fract(level);
    float alpha = max(lines(at, pixel, cell) * 0.3 * (1.0 - blend),
                      max(lines(at, pixel, cell * 10.0) * mix(0.55, 0.3, blend), lines(at, pixel, cell * 100.0) * 0.55));
    bool on_bright = luminance(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb) * exposure > 0.15;
    result = vec4(vec3(on_bright ? 0.12 : 0.8), 1.0) * alpha;

    ivec3 names = ivec3(on_grid(vec3(0.0, 1.0, 2.0)));
    result = mix(result, vec4(AXIS_COLORS[names.x], 1.0), 0.9 * coverage(vec2(abs(at.y) / pixel.y - 0.25)));
    result = mix(result, vec4(AXIS_COLORS[names.y], 1.0), 0.9 * coverage(vec2(abs(at.x) / pixel.x - 0.25)));
    float steepness = abs(ray.z) / length(ray);
    result *= flat_view ? smoothstep(0.0, 0.05, steepness)
                        : 1.0 - smoothstep(0.0, 1.0, distance * length(ray.xy) / (abs(start.z) * 14.0 + 40.0));
}
