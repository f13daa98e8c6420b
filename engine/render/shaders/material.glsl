// Turns a fragment of mesh.vert into a Surface. It mirrors TarnMaterialUniforms.
#include "frame.glsl"
#include "surface.glsl"

const uint MAP_BASE_COLOR = 0u;
const uint MAP_METALLIC_ROUGHNESS = 1u;
const uint MAP_NORMAL = 2u;
const uint MAP_OCCLUSION = 3u;
const uint MAP_EMISSIVE = 4u;
const uint MAP_CLEARCOAT = 5u;
const uint MAP_CLEARCOAT_ROUGHNESS = 6u;
const uint MAP_CLEARCOAT_NORMAL = 7u;
// Bits 0 to 7 say which maps there are.
const uint MATERIAL_UNLIT = 8u;
const uint MATERIAL_VERTEX_COLORS = 9u;
const uint MATERIAL_GRID = 10u;
const uint MATERIAL_ENCODED = 11u;

layout(set = 3, binding = 1) uniform Material {
    vec4 base_color;
    vec3 emission;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    uint flags;
    vec4 map_axes[8];
    vec4 map_places[8]; // the offset, and which coordinates
    vec4 parameters[16];
} material;

layout(location = 0) in vec3 world_normal;
layout(location = 1) flat in uvec4 look;

bool material_has(uint bit) {
    return (material.flags & (1u << bit)) != 0u;
}

#if DETAIL >= 2
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 paint;
layout(location = 4) in vec3 world_position;
layout(set = 2, binding = 0) uniform sampler2D base_color_map;

vec2 map_uv(uint map) {
    vec2 uv = material.map_places[map].z > 0.5 ? uvs.zw : uvs.xy;
    return material.map_axes[map].xy * uv.x + material.map_axes[map].zw * uv.y + material.map_places[map].xy;
}

// A chequer of metres with a line between them, on the plane that the surface faces most.
float metre_grid(vec3 position, vec3 normal) {
    vec3 facing = abs(normal) * vec3(1.0, 1.02, 1.01);
    vec2 at = facing.y >= max(facing.x, facing.z) ? position.xz : facing.x > facing.z ? position.zy : position.xy;
    vec2 pixel = max(fwidth(at), 1e-5);
    vec2 wave = abs(fract(at * 0.5 + 0.25) - 0.5) * 2.0 - 0.5;
    vec2 cell = clamp(wave * 2.0 / pixel, -1.0, 1.0) * clamp(1.5 - pixel * 1.5, 0.0, 1.0);
    vec2 width = max(vec2(0.012), pixel * 0.5);
    vec2 line = clamp((width - abs(fract(at + 0.5) - 0.5)) / pixel + 0.5, 0.0, 1.0) * 0.012 / width;
    return (0.9 + 0.1 * cell.x * cell.y) * (1.0 - 0.5 * max(line.x, line.y));
}
#endif

#if DETAIL >= 3
layout(location = 5) in vec4 world_tangent;
layout(set = 2, binding = 1) uniform sampler2D metallic_roughness_map;
layout(set = 2, binding = 2) uniform sampler2D normal_map;
layout(set = 2, binding = 3) uniform sampler2D occlusion_map;
layout(set = 2, binding = 4) uniform sampler2D emissive_map;
layout(set = 2, binding = 5) uniform sampler2D clearcoat_map;
layout(set = 2, binding = 6) uniform sampler2D clearcoat_roughness_map;
layout(set = 2, binding = 7) uniform sampler2D clearcoat_normal_map;

// `texel` is from a normal map.
vec3 bend_normal(Surface s, vec3 texel, float scale) {
    vec3 normal = safe_normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 tangent = safe_normalize(s.tangent.xyz - normal * dot(normal, s.tangent.xyz));
    vec3 bent = (texel * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    return safe_normalize(mat3(tangent, cross(normal, tangent) * s.tangent.w, normal) * bent);
}

void apply_maps(inout Surface s) {
    // The back of a surface has all three axes reversed.
    s.tangent = vec4(world_tangent.xyz, world_tangent.w < 0.0 ? -1.0 : 1.0) * (gl_FrontFacing ? 1.0 : -1.0);
    if (material_has(MAP_METALLIC_ROUGHNESS)) {
        vec4 texel = texture(metallic_roughness_map, map_uv(MAP_METALLIC_ROUGHNESS));
        s.roughness *= texel.g;
        s.metallic *= texel.b;
    }
    if (material_has(MAP_NORMAL)) {
        s.normal = bend_normal(s, texture(normal_map, map_uv(MAP_NORMAL)).rgb, material.normal_scale);
    }
    if (material_has(MAP_OCCLUSION)) {
        s.occlusion = mix(1.0, texture(occlusion_map, map_uv(MAP_OCCLUSION)).r, material.occlusion_strength);
    }
    if (material_has(MAP_EMISSIVE)) {
        s.emission *= texture(emissive_map, map_uv(MAP_EMISSIVE)).rgb;
    }
    if (material_has(MAP_CLEARCOAT)) {
        s.clearcoat *= texture(clearcoat_map, map_uv(MAP_CLEARCOAT)).r;
    }
    if (material_has(MAP_CLEARCOAT_ROUGHNESS)) {
        s.clearcoat_roughness *= texture(clearcoat_roughness_map, map_uv(MAP_CLEARCOAT_ROUGHNESS)).g;
    }
    if (material_has(MAP_CLEARCOAT_NORMAL)) {
        vec3 texel = texture(clearcoat_normal_map, map_uv(MAP_CLEARCOAT_NORMAL)).rgb;
        s.clearcoat_normal = bend_normal(s, texel, material.clearcoat_normal_scale);
    }
}
#endif

#ifdef CUSTOM
// A shader asset's source follows the pass's, and defines this.
void CUSTOM(inout Surface s);
#endif

Surface read_surface() {
    Surface s;
    vec4 color = material.base_color * vec4(unpackHalf2x16(look.x), unpackHalf2x16(look.y));
    vec2 finish = unpackUnorm4x8(look.w).zw;
    s.normal = safe_normalize(gl_FrontFacing ? world_normal : -world_normal);
    s.clearcoat_normal = s.normal;
    s.metallic = material.metallic * finish.x;
    s.roughness = material.roughness * finish.y;
    s.occlusion = 1.0;
    s.emission = material.emission;
    s.clearcoat = material.clearcoat;
    s.clearcoat_roughness = material.clearcoat_roughness;
    s.unlit = material_has(MATERIAL_UNLIT) || dot(s.normal, s.normal) < 0.5;
    s.time = frame.time;
#if DETAIL >= 2
    s.position = world_position;
    s.view = towards_eye(world_position);
    s.uv = uvs.xy;
    s.uv2 = uvs.zw;
    if (material_has(MAP_BASE_COLOR)) {
        vec4 texel = texture(base_color_map, map_uv(MAP_BASE_COLOR));
        if (material_has(MATERIAL_ENCODED)) {
            texel.rgb = srgb_to_linear(texel.rgb);
        }
        color *= texel;
    }
    if (material_has(MATERIAL_VERTEX_COLORS)) {
        color *= paint;
    }
    if (material_has(MATERIAL_GRID)) {
        color.rgb *= metre_grid(world_position, s.normal);
    }
#endif
    s.color = color.rgb;
    s.alpha = color.a;
#if DETAIL >= 3
    apply_maps(s);
#endif
    s.emission += vec3(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x);
#ifdef CUSTOM
    CUSTOM(s);
    s.normal = safe_normalize(s.normal);
#endif
#if DETAIL >= 3
    if (s.alpha < material.alpha_cutoff) {
        discard;
    }
#endif
    if (s.unlit) {
        s.emission += s.color;
    }
    s.color = clamp(s.color, 0.0, 1.0);
    s.emission = clamp(s.emission, 0.0, BRIGHTEST);
    s.metallic = saturate(s.metallic);
    s.roughness = saturate(s.roughness);
    return s;
}
