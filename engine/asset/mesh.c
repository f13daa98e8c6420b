#include "asset/mesh.h"

uint32_t tarn_mesh_triangle_count(const TarnMesh *mesh) {
    uint32_t triangles = 0;
    for (uint32_t index = 0; index < mesh->submesh_count; index++) {
        if (mesh->submeshes[index].topology == TARN_TOPOLOGY_TRIANGLES) {
            triangles += mesh->submeshes[index].lods[0].index_count / 3;
        }
    }
    return triangles;
}

TarnVec3 tarn_mesh_posed_position(const TarnMesh *mesh, uint32_t vertex, const float *morph_weights,
                                  const TarnMat4 *skinning) {
    TarnVec3 position = mesh->vertices[vertex].position;
    for (uint32_t target = 0; morph_weights && target < mesh->morph_target_count; target++) {
        if (morph_weights[target] != 0) {
            TarnVec3 delta = mesh->morph_targets[target].deltas[vertex].position;
            position = tarn_vec3_add(position, tarn_vec3_scale(delta, morph_weights[target]));
        }
    }
    if (!skinning || !mesh->skin) {
        return position;
    }
    const TarnVertexSkin *skin = &mesh->skin[vertex];
    TarnVec3 skinned = {0};
    for (int influence = 0; influence < 4; influence++) {
        TarnVec3 moved = tarn_mat4_point(&skinning[skin->joints[influence]], position);
        skinned = tarn_vec3_add(skinned, tarn_vec3_scale(moved, (float)skin->weights[influence] / 65535.0f));
    }
    return skinned;
}
