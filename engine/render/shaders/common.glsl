// Small helpers that need no resources.
#ifndef COMMON_GLSL
#define COMMON_GLSL

const float PI = 3.14159265359;
// Safely inside the range of a half float.
const float BRIGHTEST = 60000.0;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float square(float value) {
    return value * value;
}

float max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 linear_to_srgb(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
}

vec3 srgb_to_linear(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}

vec3 safe_normalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// A direction as a point of an unfolded octahedron, from 0 to 1.
vec2 pack_direction(vec3 n) {
    n /= max(abs(n.x) + abs(n.y) + abs(n.z), 1e-20);
    vec2 sides = mix(vec2(-1.0), vec2(1.0), greaterThanEqual(n.xy, vec2(0.0)));
    return (n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * sides) * 0.5 + 0.5;
}

vec3 unpack_direction(vec2 folded) {
    vec3 n = vec3(folded * 2.0 - 1.0, 0.0);
    n.z = 1.0 - abs(n.x) - abs(n.y);
    float fold = max(-n.z, 0.0);
    n.xy += mix(vec2(fold), vec2(-fold), greaterThanEqual(n.xy, vec2(0.0)));
    return normalize(n);
}

// Two axes across `n`, and `n`.
mat3 basis_around(vec3 n) {
    vec3 x = normalize(cross(abs(n.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), n));
    return mat3(x, cross(n, x), n);
}

// Spreads values from 0 to 1 evenly over every small block of pixels.
float pixel_noise(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)));
}

#endif
