#version 450
// Each thread finds which of 32 lights reach one cluster.
#define COMPUTE
#include "frame.glsl"
#include "lights.glsl"

layout(local_size_x = 64) in;
layout(set = 0, binding = 0) readonly buffer Lights {
    Light lights[];
};
layout(set = 1, binding = 0) writeonly buffer Clusters {
    uint clusters[];
};

// The first slice also holds all that is nearer, which in an orthographic view may lie behind the eye.
float slice_start(uint slice) {
    if (slice == 0u) {
        return frame.orthographic != 0u ? -1e12 : 0.0;
    }
    return exp2((float(slice) - frame.cluster_bias) / frame.cluster_scale);
}

void main() {
    uint cluster = gl_GlobalInvocationID.x;
    uint word = gl_GlobalInvocationID.y;
    uvec3 cell = uvec3(cluster, cluster / CLUSTERS.x, cluster / (CLUSTERS.x * CLUSTERS.y)) % CLUSTERS;
    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    for (uint corner = 0u; corner < 8u; corner++) {
        uvec3 at = cell + (uvec3(corner, corner >> 1, corner >> 2) & 1u);
        vec3 position = view_position(vec2(at.xy) / vec2(CLUSTERS.xy), slice_start(at.z));
        low = min(low, position);
        high = max(high, position);
    }
    uint bits = 0u;
    uint count = min(32u, frame.light_count - word * 32u);
    for (uint i = 0u; i < count; i++) {
        vec4 sphere = lights[word * 32u + i].bounds;
        vec3 gap = sphere.xyz - clamp(sphere.xyz, low, high);
        bits |= dot(gap, gap) <= sphere.w * sphere.w ? 1u << i : 0u;
    }
    clusters[cluster * ((frame.light_count + 31u) / 32u) + word] = bits;
}
