// Cooked skins: which nodes of a model move a mesh. Each is a part of that model, which owns its memory.
#pragma once

#include <tarn/field.h>

#define TARN_SKIN_MAX_JOINTS 65535

// A skinned vertex lands in the world at the weighted sum of joint_world * inverse_bind * position. The transform of
// the entity that holds the mesh plays no part.
typedef struct TarnSkin {
    const char *name;
    uint32_t joint_count;
    const uint32_t *joint_nodes; // into the model's nodes
    const TarnMat4 *inverse_binds;
    const TarnMat4 *rest_matrices; // joint_world * inverse_bind at rest, in the model's space
} TarnSkin;
