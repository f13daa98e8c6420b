#version 450
// Stores opaque surfaces for the lighting pass.
#include "material.glsl"

layout(location = 0) out vec4 color_occlusion;
layout(location = 1) out vec4 normals;
layout(location = 2) out vec4 finish;
layout(location = 3) out vec4 emission_lit;

void main() {
    Surface s = read_surface();
    // The square root spends a byte's steps where the eye sees them.
    color_occlusion = vec4(sqrt(s.color), s.occlusion);
    normals = vec4(pack_direction(s.normal), pack_direction(s.clearcoat_normal));
    finish = vec4(s.metallic, s.roughness, s.clearcoat, s.clearcoat_roughness);
    emission_lit = vec4(s.emission, s.unlit ? 0.0 : 1.0);
}
