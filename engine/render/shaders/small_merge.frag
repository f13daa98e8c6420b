#version 450
// Moves what small.comp drew into the depth buffer, and with OWNERS into the stored surfaces as surfaces.frag would.
#include "batch.glsl"
#include "instance.glsl"

#define SMALL_SET 3
#include "small.glsl"

layout(set = 2, binding = 0) readonly buffer Depths {
    uint depths[];
};

#if OWNERS
layout(set = 2, binding = 1) readonly buffer Owners {
    uvec2 owners[];
};
layout(set = 2, binding = 2) readonly buffer Instances {
    Instance instances[];
};
layout(set = 2, binding = 3) readonly buffer Batches {
    Batch batches[];
};
layout(location = 0) out vec4 color_occlusion;
layout(location = 1) out vec4 normals;
layout(location = 2) out vec4 finish;
layout(location = 3) out vec4 emission_lit;
#endif

void main() {
    uint texel = texel_of(ivec2(gl_FragCoord.xy));
    uint bits = depths[texel];
    if (bits == 0u) {
        discard;
    }
    gl_FragDepth = uintBitsToFloat(bits);
#if OWNERS
    uvec2 owner = owners[texel];
    uint slot = min(owner.x, slot_count - 1u);
    uvec4 look = instances[slot].look;
    uint batch = min(instances[slot].batch, uint(batches.length()) - 1u);
    vec4 color = batches[batch].color_metallic;
    vec4 emission = batches[batch].emission_roughness;
    vec3 tint = vec3(unpackHalf2x16(look.x), unpackHalf2x16(look.y).x);
    color_occlusion = vec4(sqrt(clamp(color.rgb * tint, 0.0, 1.0)), 1.0);
    normals = unpackUnorm2x16(owner.y).xyxy;
    finish = vec4(vec2(color.w, emission.w) * unpackUnorm4x8(look.w).zw, 0.0, 0.0);
    emission_lit = vec4(emission.rgb + vec3(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x), 1.0);
#endif
}
