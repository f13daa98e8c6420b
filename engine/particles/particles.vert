#version 450
// Makes a quad of each particle.
#include "common.glsl"

layout(location = 0) in vec4 place_and_age;
layout(location = 1) in vec3 velocity;
layout(location = 2) in uint seed;
layout(location = 0) flat out vec4 tint;
layout(location = 1) out vec4 corner_and_uv;
layout(location = 2) out float depth; // metres in front of the eye
layout(location = 3) flat out vec2 variation;

layout(set = 1, binding = 0) uniform Placing {
    mat4 view_projection;
    mat4 view;
    mat4 to_world;
    vec4 color;
    vec4 color_variant;
    vec2 size;
    vec2 lifetime;
    vec2 rotation;
    vec2 spin;
    vec3 eye;
    uint orthographic;
    uint columns;
    uint rows;
    float frame_rate;
    uint random_frame;
    uint facing;
    float stretch;
    float pixel_size;
};

layout(set = 1, binding = 1) uniform LifeTables {
    vec4 colors[64];
    vec4 sizes[16];
};

const uint FACE_VELOCITY = 1u;
const uint FACE_UPRIGHT = 2u;
const uint FACE_FLAT = 3u;

vec4 chances(uint salt) {
    uint bits = (seed ^ salt) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return unpackUnorm4x8(bits ^ bits >> 13);
}

vec2 flipbook_corner(float age, float seconds, float chance) {
    uint count = columns * rows;
    float start = random_frame != 0u ? chance * 0.999 * float(count) : 0.0;
    float played = frame_rate > 0.0 ? seconds * frame_rate : random_frame != 0u ? 0.0 : age * float(count);
    uint index = uint(start + played) % count;
    return vec2(index % columns, index / columns);
}

void main() {
    vec4 chance = chances(0u);
    vec4 more = chances(0x68bc21ebu);
    float age = place_and_age.w;
    float seconds = age * mix(lifetime.x, lifetime.y, float(seed & 0xffffu) / 65535.0);
    int key = min(int(age * 63.0), 62);
    float between = age * 63.0 - float(key);
    tint = color * mix(vec4(1.0), color_variant, chance.w) * mix(colors[key], colors[key + 1], between);
    vec2 extent = vec2(mix(size.x, size.y, chance.x) *
                       mix(sizes[key >> 2][key & 3], sizes[(key + 1) >> 2][(key + 1) & 3], between));

    vec3 center = (to_world * vec4(place_and_age.xyz, 1.0)).xyz;
    mat3 camera = transpose(mat3(view));
    vec3 to_eye = orthographic != 0u ? camera[2] : safe_normalize(eye - center);
    vec3 right = camera[0];
    vec3 up = camera[1];
    float turn = mix(rotation.x, rotation.y, chance.y) + mix(spin.x, spin.y, chance.z) * seconds;
    if (facing == FACE_VELOCITY) {
        vec3 way = mat3(to_world) * velocity;
        way -= to_eye * dot(way, to_eye);
        up = dot(way, way) > 1e-10 ? normalize(way) : up;
        right = cross(up, to_eye);
        extent.y += length(way) * stretch;
        turn = 0.0;
    } else if (facing == FACE_UPRIGHT) {
        up = vec3(0.0, 1.0, 0.0);
        right = safe_normalize(cross(up, to_eye));
    } else if (facing == FACE_FLAT) {
        right = safe_normalize(to_world[0].xyz);
        up = -safe_normalize(to_world[2].xyz);
    }
    // One that is thinner than a pixel would flicker, so it is drawn wider and fainter.
    float least = 1.5 * pixel_size * (orthographic != 0u ? 1.0 : max(-(view * vec4(center, 1.0)).z, 1e-3));
    vec2 drawn = max(extent, least);
    tint.a *= extent.x * extent.y / (drawn.x * drawn.y);

    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
    vec2 offset = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (corner * drawn * 0.5);
    vec4 position = vec4(center + right * offset.x + up * offset.y, 1.0);
    gl_Position = view_projection * position;
    depth = -(view * position).z;
    vec2 uv = (flipbook_corner(age, seconds, more.z) + corner * vec2(0.5, -0.5) + 0.5) / vec2(columns, rows);
    corner_and_uv = vec4(corner, uv);
    variation = more.xy * 40.0 + age * 0.7;
}
