#version 450
// Where what small.comp drew is still the nearest, stores its surface as surfaces.frag would.
#include "batch.glsl"
#include "instance.glsl"

#define SMALL_SET 2
#include "small.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D nearest_depths;
layout(set = 0, binding = 1) readonly buffer Depths {
    uint depths[];
};
layout(set = 0, binding = 2) readonly buffer Owners {
    uvec2 owners[];
};
layout(set = 0, binding = 3) readonly buffer Instances {
    Instance instances[];
};
layout(set = 0, binding = 4) readonly buffer Batches {
    Batch batches[];
};
layout(set = 1, binding = 0, rgba8) uniform writeonly image2D color_occlusion;
layout(set = 1, binding = 1, rgba16) uniform writeonly image2D normals;
layout(set = 1, binding = 2, rgba8) uniform writeonly image2D finish;
layout(set = 1, binding = 3, rgba16f) uniform writeonly image2D emission_lit;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    uint texel = texel_of(pixel);
    uint bits = depths[texel];
    if (bits == 0u || uintBitsToFloat(bits) < texelFetch(nearest_depths, pixel, 0).r) {
        return;
    }
    uvec2 owner = owners[texel];
    uint slot = min(owner.x, slot_count - 1u);
    uvec4 look = instances[slot].look;
    uint batch = min(instances[slot].batch, uint(batches.length()) - 1u);
    vec4 color = batches[batch].color_metallic;
    vec4 emission = batches[batch].emission_roughness;
    vec3 tint = vec3(unpackHalf2x16(look.x), unpackHalf2x16(look.y).x);
    imageStore(color_occlusion, pixel, vec4(sqrt(clamp(color.rgb * tint, 0.0, 1.0)), 1.0));
    imageStore(normals, pixel, unpackUnorm2x16(owner.y).xyxy);
    imageStore(finish, pixel, vec4(vec2(color.w, emission.w) * unpackUnorm4x8(look.w).zw, 0.0, 0.0));
    imageStore(emission_lit, pixel, vec4(emission.rgb + vec3(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x), 1.0));
}
