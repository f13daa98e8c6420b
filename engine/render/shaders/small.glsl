// The picture that small.comp draws into. It mirrors passes/small_meshes.c.

const int BLOCK = 32;

layout(set = SMALL_SET, binding = 0) uniform Small {
    mat4 view_projections[6];
    ivec4 rects[6]; // each eye's pixels: the first, and the one after the last
    ivec2 size;
    uint slot_count;
    uint blocks_across;
};

uint block_of(ivec2 pixel) {
    return uint(pixel.y / BLOCK) * blocks_across + uint(pixel.x / BLOCK);
}

uint texel_of(ivec2 pixel) {
    return block_of(pixel) * uint(BLOCK * BLOCK) + uint(pixel.y % BLOCK * BLOCK + pixel.x % BLOCK);
}
