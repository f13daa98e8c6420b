// What every pass knows of the view. It mirrors TarnFrameUniforms.
#ifndef FRAME_GLSL
#define FRAME_GLSL
#include "common.glsl"

// SDL fixes the sets by stage.
#ifdef COMPUTE
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#else
#define RESOURCE_SET 2
#define UNIFORM_SET 3
#endif

layout(set = UNIFORM_SET, binding = 0) uniform Frame {
    mat4 view_projection;
    mat3 to_world; // turns view space into the world's
    vec3 eye;
    uint orthographic;
    vec4 unproject; // half the view's width and height a metre away; the projection's depth scale and offset
    vec4 size;      // pixels, and their inverse
    vec4 sun_directions[4]; // towards the light
    vec4 sun_colors[4];
    mat4 cascades[4];
    vec4 cascade_ends;
    vec4 cascade_texels; // metres
    vec3 ambient;
    float sky_levels; // 0 if ambient is the light itself, and not a factor of the sky's
    vec3 fog_color;
    float fog_density;
    float fog_height;
    float fog_falloff;
    float cluster_scale;
    float cluster_bias;
    uint sun_count;
    uint cascade_count;
    uint sun_shadow_taps;
    uint local_shadow_taps;
    uint light_count;
    uint debug_view;
    uint has_occlusion;
    float time;
    float detail_error; // metres by which a level of detail may stray, a metre away
} frame;

// Metres in front of the eye's plane.
float view_distance(float depth) {
    return frame.orthographic != 0u ? (frame.unproject.w - depth) / frame.unproject.z
                                    : frame.unproject.w / (depth + frame.unproject.z);
}

vec3 view_position(vec2 uv, float distance) {
    vec2 across = (uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0)) * frame.unproject.xy;
    return vec3(frame.orthographic != 0u ? across : across * distance, -distance);
}

vec3 towards_eye(vec3 position) {
    return frame.orthographic != 0u ? frame.to_world[2] : safe_normalize(frame.eye - position);
}

// How much of the light is lost on the way from `length` metres along `direction`.
float fog_amount(vec3 direction, float length) {
    float at_eye = clamp((frame.fog_height - frame.eye.y) * frame.fog_falloff, -60.0, 20.0);
    float rise = direction.y * length * frame.fog_falloff;
    float at_end = clamp((frame.fog_height - frame.eye.y) * frame.fog_falloff - rise, -60.0, 20.0);
    float mean = abs(rise) > 0.01 ? abs((exp(at_eye) - exp(at_end)) / rise) : exp(at_eye);
    return 1.0 - exp(-frame.fog_density * length * mean);
}

#endif
