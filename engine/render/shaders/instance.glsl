// The persistent records of what is drawn. They mirror stage/stage.h.

const uint INSTANCE_UPRIGHT = 1u << 12;
const uint INSTANCE_BILLBOARD = 1u << 11;
const uint INSTANCE_POSED = 1u << 13;
const uint INSTANCE_SPRITE = 1u << 14;

struct Instance {
    uint batch;
    uint flags;
    uvec2 extra; // where its pose starts, or a sprite's region
    uvec4 look;  // colour and glow as halves, then metallic and roughness as bytes
};

// A pose is this header, then a target and a weight for each morph, then three rows for each joint.
const uint POSE_PLACES = 0u; // of the skin and the morphs in the deform pool, the first vertex, and the vertex count
const uint POSE_COUNTS = 1u; // of joints and morphs
const uint POSE_CENTER = 2u;
const uint POSE_EXTENT = 3u;
const uint POSE_HEADER = 4u;
