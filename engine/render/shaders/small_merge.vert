#version 450
// A quad for each block that was drawn into.
#define SMALL_SET 1
#include "small.glsl"

layout(set = 0, binding = 0) readonly buffer Touched {
    uint touched[];
};

void main() {
    const uint corners = 0x312210u;
    uint block = uint(gl_VertexIndex) / 6u;
    uint corner = touched[block] != 0u ? (corners >> (uint(gl_VertexIndex) % 6u * 4u)) & 3u : 0u;
    vec2 pixel = vec2(block % blocks_across + (corner & 1u), block / blocks_across + (corner >> 1)) * float(BLOCK);
    gl_Position = vec4(pixel / vec2(size) * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
