// Instances that draw alike. It mirrors stage/layout.c.

const uint BATCH_TWO_SIDED = 1u;
const uint BATCH_MIRRORED = 2u;

struct Batch {
    vec3 center;
    uint first_command;
    vec3 extent;
    uint level_count;
    float errors[6];
    uint flags;
    uint small_levels; // those that small.comp can draw: a byte of bits for the camera, then one for shadows
    vec4 color_metallic;
    vec4 emission_roughness;
};

struct Command {
    uint index_count;
    uint instance_count;
    uint first_index;
    int first_vertex;
    uint first_instance;
};
