#version 450
// DETAIL is what the fragment stage needs: 0 depth alone, 1 an even colour, 2 one colour map, 3 everything.
#include "common.glsl"
#include "instance.glsl"

layout(location = 0) in uint slot;
layout(location = 1) in vec3 vertex_position;
#if DETAIL >= 1
layout(location = 2) in vec3 vertex_normal;
layout(location = 0) out vec3 world_normal;
layout(location = 1) flat out uvec4 look;
#endif
#if DETAIL >= 2
layout(location = 3) in vec4 vertex_uv;
layout(location = 4) in vec4 vertex_color;
layout(location = 2) out vec4 uvs;
layout(location = 3) out vec4 paint;
layout(location = 4) out vec3 world_position;
#endif
#if DETAIL >= 3
layout(location = 5) in vec4 vertex_tangent;
layout(location = 5) out vec4 world_tangent;
#endif

// The depth prepass must agree with the pass after it to the last bit.
invariant gl_Position;

layout(set = 0, binding = 0) readonly buffer Transforms {
    mat3x4 transforms[];
};
layout(set = 0, binding = 1) readonly buffer Instances {
    Instance instances[];
};
layout(set = 1, binding = 0) uniform Eye {
    mat4 view_projection;
    mat4 view;
};

#if DEFORM
layout(set = 0, binding = 2) readonly buffer Poses {
    uvec4 poses[];
};
layout(set = 0, binding = 3) readonly buffer Deforms {
    uint deforms[];
};

vec3 delta_at(uint word) {
    return uintBitsToFloat(uvec3(deforms[word], deforms[word + 1u], deforms[word + 2u]));
}

mat3x4 joint_rows(uint first, uint joint) {
    uint at = first + joint * 3u;
    return mat3x4(uintBitsToFloat(poses[at]), uintBitsToFloat(poses[at + 1u]), uintBitsToFloat(poses[at + 2u]));
}

void deform(inout mat3x4 rows, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    uint pose = instances[slot].extra.x;
    uvec4 places = poses[pose + POSE_PLACES];
    uvec2 counts = poses[pose + POSE_COUNTS].xy;
    uint vertex = uint(gl_VertexIndex) - places.z;
    for (uint i = 0u; i < counts.y; i++) {
        uvec2 morph = poses[pose + POSE_HEADER + i].xy;
        uint word = places.y + (morph.x * places.w + vertex) * 9u;
        float weight = uintBitsToFloat(morph.y);
        position += weight * delta_at(word);
        normal += weight * delta_at(word + 3u);
        tangent += weight * delta_at(word + 6u);
    }
    if (counts.x > 0u) {
        uint first = pose + POSE_HEADER + counts.y;
        uint word = places.x + vertex * 4u;
        uvec2 joints = uvec2(deforms[word], deforms[word + 1u]);
        vec4 weights = vec4(unpackUnorm2x16(deforms[word + 2u]), unpackUnorm2x16(deforms[word + 3u]));
        rows = weights.x * joint_rows(first, joints.x & 0xffffu) + weights.y * joint_rows(first, joints.x >> 16) +
               weights.z * joint_rows(first, joints.y & 0xffffu) + weights.w * joint_rows(first, joints.y >> 16);
    }
}
#endif

// Keeps the scale, and replaces the rotation.
mat3 face_eye(mat3 axes, bool upright) {
    mat3 turn = transpose(mat3(view));
    if (upright) {
        vec3 right = safe_normalize(vec3(turn[0].x, 0.0, turn[0].z));
        turn = mat3(right, vec3(0.0, 1.0, 0.0), cross(right, vec3(0.0, 1.0, 0.0)));
    }
    float width = determinant(axes) < 0.0 ? -length(axes[0]) : length(axes[0]);
    return mat3(turn[0] * width, turn[1] * length(axes[1]), turn[2]);
}

void main() {
    mat3x4 rows = transforms[slot];
    vec3 position = vertex_position;
    vec3 normal = vec3(0.0);
    vec3 tangent = vec3(0.0);
#if DETAIL >= 1
    normal = vertex_normal;
    look = instances[slot].look;
#endif
#if DETAIL >= 3
    tangent = vertex_tangent.xyz;
#endif
#if DEFORM
    deform(rows, position, normal, tangent);
#endif
    mat4x3 matrix = transpose(rows);
    mat3 axes = mat3(matrix);
#if DETAIL >= 2
    uint flags = instances[slot].flags;
    if ((flags & INSTANCE_BILLBOARD) != 0u) {
        axes = face_eye(axes, (flags & INSTANCE_UPRIGHT) != 0u);
    }
#endif
    vec3 world = axes * position + matrix[3];
    gl_Position = view_projection * vec4(world, 1.0);

#if DETAIL >= 1
    // Cofactors carry normals under any scale, a zero one too; a mirror turns them inside out.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    world_normal = safe_normalize(cofactors * normal) * handedness;
#endif
#if DETAIL >= 2
    uvs = vertex_uv;
    if ((flags & INSTANCE_SPRITE) != 0u) {
        uvec2 region = instances[slot].extra;
        uvs.xy = unpackUnorm2x16(region.x) + uvs.xy * unpackUnorm2x16(region.y);
    }
    paint = vertex_color;
    world_position = world;
#endif
#if DETAIL >= 3
    world_tangent = vec4(safe_normalize(axes * tangent), vertex_tangent.w * handedness);
    gl_PointSize = 3.0;
#endif
}
