#version 450
// Empties the blocks that were drawn into, or all of them, each thread one column.
#define SMALL_SET 2
#include "small.glsl"

layout(local_size_x = 32) in;
layout(set = 1, binding = 0) writeonly buffer Depths {
    uint depths[];
};
layout(set = 1, binding = 1) buffer Touched {
    uint touched[];
};
layout(set = 2, binding = 1) uniform Clear {
    uint all_blocks;
};

shared bool dirty;

void main() {
    uint block = gl_WorkGroupID.y * blocks_across + gl_WorkGroupID.x;
    if (gl_LocalInvocationID.x == 0u) {
        dirty = all_blocks != 0u || touched[block] != 0u;
        touched[block] = 0u;
    }
    barrier();
    for (uint row = 0u; dirty && row < uint(BLOCK); row++) {
        depths[(block * uint(BLOCK) + row) * uint(BLOCK) + gl_LocalInvocationID.x] = 0u;
    }
}
