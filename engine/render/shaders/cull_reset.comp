#version 450
// Gives each eye its own empty copy of the draw commands.

#include "batch.glsl"

layout(local_size_x = 64) in;
layout(set = 0, binding = 0) readonly buffer Blank {
    Command blank[];
};
layout(set = 1, binding = 0) writeonly buffer Commands {
    Command commands[];
};
layout(set = 2, binding = 0) uniform Cull {
    uint command_count;
    uint list_size;
};

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    if (at.x < command_count) {
        Command command = blank[at.x];
        command.first_instance += at.y * list_size;
        commands[at.y * command_count + at.x] = command;
    }
}
