#version 450
// Rasterizes instances that cover a few pixels, one to a thread. The first run finds the nearest depth; with OWNERS,
// a second notes which instance has it, and its normal.
#include "batch.glsl"
#include "common.glsl"
#include "instance.glsl"

#define SMALL_SET 2
#include "small.glsl"

const uint VERTEX_WORDS = 13u;
const int SUBPIXELS = 256;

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
layout(set = 0, binding = 3) readonly buffer Commands {
    Command commands[];
};
layout(set = 0, binding = 4) readonly buffer Levels {
    uint levels[]; // for each eye, four bits: 0, or the level of detail plus 1
};
layout(set = 0, binding = 5) readonly buffer Vertices {
    uint vertices[];
};
layout(set = 0, binding = 6) readonly buffer Indices {
    uint indices[];
};
layout(set = 1, binding = 0) buffer Depths {
    uint depths[];
};
#if OWNERS
layout(set = 1, binding = 1) writeonly buffer Owners {
    uvec2 owners[];
};
#else
layout(set = 1, binding = 1) writeonly buffer Touched {
    uint touched[];
};
#endif

struct Corner {
    ivec2 at; // in subpixels, so that neighbouring triangles leave no gaps
    float depth;
    uint word;
};

// Both runs must reach the same depth to the last bit, hence `precise` here and below.
Corner corner_of(uint vertex, mat4 matrix, vec4 rect) {
    uint word = vertex * VERTEX_WORDS;
    vec3 position = uintBitsToFloat(uvec3(vertices[word], vertices[word + 1u], vertices[word + 2u]));
    precise vec4 clip = matrix[0] * position.x + matrix[1] * position.y + matrix[2] * position.z + matrix[3];
    precise vec3 place = clip.xyz / clip.w;
    precise vec2 pixel = rect.xy + (place.xy * vec2(0.5, -0.5) + 0.5) * (rect.zw - rect.xy);
    return Corner(ivec2(round(pixel * float(SUBPIXELS))), place.z, word);
}

vec3 normal_of(Corner corner) {
    return vec3(unpackSnorm2x16(vertices[corner.word + 3u]), unpackSnorm2x16(vertices[corner.word + 4u]).x);
}

int edge(ivec2 from, ivec2 to, ivec2 point) {
    return (point.x - from.x) * (to.y - from.y) - (point.y - from.y) * (to.x - from.x);
}

void fill(Corner a, Corner b, Corner c, int area, ivec4 rect, uint slot, mat3 normal_matrix) {
    ivec2 low = max((min(a.at, min(b.at, c.at)) + SUBPIXELS / 2 - 1) >> 8, rect.xy);
    ivec2 high = min((max(a.at, max(b.at, c.at)) - SUBPIXELS / 2) >> 8, rect.zw - 1);
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            ivec2 point = ivec2(x, y) * SUBPIXELS + SUBPIXELS / 2;
            ivec3 sides = ivec3(edge(b.at, c.at, point), edge(c.at, a.at, point), edge(a.at, b.at, point)) * sign(area);
            if ((sides.x | sides.y | sides.z) < 0) {
                continue;
            }
            precise vec3 weights = vec3(sides) / float(abs(area));
            precise float depth = a.depth + (b.depth - a.depth) * weights.y + (c.depth - a.depth) * weights.z;
            // Floats that are not negative order as their bits do.
            uint bits = depth > 0.0 ? floatBitsToUint(min(depth, 1.0)) : 0u;
            uint texel = texel_of(ivec2(x, y));
#if OWNERS
            if (bits == depths[texel]) {
                vec3 normal = normal_matrix * (mat3(normal_of(a), normal_of(b), normal_of(c)) * weights);
                owners[texel] = uvec2(slot, packUnorm2x16(pack_direction(safe_normalize(normal))));
            }
#else
            if (bits > 0u && atomicMax(depths[texel], bits) == 0u) {
                touched[block_of(ivec2(x, y))] = 1u;
            }
#endif
        }
    }
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    uint eye = gl_WorkGroupID.y;
    uint level = slot < slot_count ? (levels[slot] >> (eye * 4u)) & 15u : 0u;
    if (level == 0u) {
        return;
    }
    uint batch = instances[slot].batch;
    uint flags = batches[batch].flags;
    Command command = commands[batches[batch].first_command + level - 1u];
    mat4x3 placed = transpose(transforms[slot]);
    precise mat4 matrix = view_projections[eye] * mat4(placed);
    mat3 cofactors = mat3(cross(placed[1], placed[2]), cross(placed[2], placed[0]), cross(placed[0], placed[1]));
    vec4 rect = vec4(rects[eye]);
    for (uint i = command.first_index; i < command.first_index + command.index_count; i += 3u) {
        Corner a = corner_of(uint(command.first_vertex) + indices[i], matrix, rect);
        Corner b = corner_of(uint(command.first_vertex) + indices[i + 1u], matrix, rect);
        Corner c = corner_of(uint(command.first_vertex) + indices[i + 2u], matrix, rect);
        int area = edge(a.at, b.at, c.at);
        bool front = (area > 0) == ((flags & BATCH_MIRRORED) == 0u);
        if (area != 0 && (front || (flags & BATCH_TWO_SIDED) != 0u)) {
            // A mirror turns the cofactors' normals round, and so does a back face; the area's sign tells of both.
            fill(a, b, c, area, rects[eye], slot, cofactors * float(sign(area)));
        }
    }
}
