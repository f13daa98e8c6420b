#version 450
// Adds each instance that an eye sees to that eye's draw command for its batch and level of detail.
#include "batch.glsl"
#include "common.glsl"
#include "instance.glsl"

struct Eye {
    vec4 planes[12];
    vec3 position;
    float tolerance; // the error in metres that goes unseen
    float spread;    // what each metre of distance adds to that
    float small;     // the radius of what is small, in those errors
};

layout(local_size_x = 256) in;
layout(set = 0, binding = 0) readonly buffer Transforms {
    mat3x4 transforms[];
};
layout(set = 0, binding = 1) readonly buffer Instances {
    Instance instances[];
};
layout(set = 0, binding = 2) readonly buffer Batches {
    Batch batches[];
};
layout(set = 0, binding = 3) readonly buffer Poses {
    uvec4 poses[];
};
layout(set = 1, binding = 0) buffer Commands {
    uint commands[]; // five words each
};
layout(set = 1, binding = 1) writeonly buffer List {
    uint list[];
};
layout(set = 1, binding = 2) writeonly buffer Levels {
    uint small_levels[];
};
layout(set = 2, binding = 0) uniform Cull {
    uint command_count;
    uint list_size;
    uint slot_count;
    uint eye_count;
    uint layers;
    uint required;
    uint rejected;
    uint small_use; // a TarnSmallUse
    Eye eyes[6];
};

bool sees(uint eye, vec3 center, vec3 extent) {
    bool inside = true;
    for (int side = 0; side < 12; side++) {
        vec4 plane = eyes[eye].planes[side];
        inside = inside && dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), extent) >= 0.0;
    }
    return inside;
}

bool is_small(uint eye, vec3 center, float radius) {
    vec4 near = eyes[eye].planes[5];
    float beyond_near = dot(near.xyz, center) + near.w - radius;
    return radius < eyes[eye].small * (eyes[eye].tolerance + eyes[eye].spread * beyond_near) &&
           (beyond_near > 0.0 || near.xyz == vec3(0.0));
}

// Returns the levels of those that it leaves to small.comp.
uint cull(uint slot) {
    uint flags = instances[slot].flags;
    if ((flags & layers) == 0u || (flags & (required | rejected)) != required) {
        return 0u;
    }
    uint batch = instances[slot].batch;
    mat4x3 matrix = transpose(transforms[slot]);
    float scale = max(length(matrix[0]), max(length(matrix[1]), length(matrix[2])));
    vec3 center = matrix * vec4(batches[batch].center, 1.0);
    vec3 extent = mat3(abs(matrix[0]), abs(matrix[1]), abs(matrix[2])) * batches[batch].extent;
    if ((flags & INSTANCE_BILLBOARD) != 0u) {
        center = matrix[3];
        extent = vec3(1.5 * scale);
    } else if ((flags & INSTANCE_POSED) != 0u) {
        uint pose = instances[slot].extra.x;
        center = uintBitsToFloat(poses[pose + POSE_CENTER].xyz);
        extent = uintBitsToFloat(poses[pose + POSE_EXTENT].xyz);
    }
    uint can_be_small = small_use == 0u ? 0u : batches[batch].small_levels >> ((small_use - 1u) * 8u);
    uint set_aside = 0u;
    for (uint eye = 0u; eye < eye_count; eye++) {
        if (!sees(eye, center, extent)) {
            continue;
        }
        float gap = length(max(abs(center - eyes[eye].position) - extent, 0.0));
        float unseen = eyes[eye].tolerance + eyes[eye].spread * gap;
        uint level = 0u;
        while (level + 1u < batches[batch].level_count && batches[batch].errors[level + 1u] * scale < unseen) {
            level++;
        }
        if ((can_be_small >> level & 1u) != 0u && is_small(eye, center, length(extent))) {
            set_aside |= (level + 1u) << (eye * 4u);
            continue;
        }
        uint command = (eye * command_count + batches[batch].first_command + level) * 5u;
        list[commands[command + 4u] + atomicAdd(commands[command + 1u], 1u)] = slot;
    }
    return set_aside;
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot < slot_count) {
        uint set_aside = cull(slot);
        if (small_use != 0u) {
            small_levels[slot] = set_aside;
        }
    }
}
