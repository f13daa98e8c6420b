#include "render/placing.h"

#include <tarn/hierarchy.h>
#include <tarn/transform.h>

TarnAssetRef tarn_whole_asset(TarnAssetRef reference) {
    reference.part = NULL;
    return reference;
}

uint32_t tarn_placing_count(const TarnModel *model, const TarnMeshRenderer *renderer) {
    return renderer->mesh.part ? 1 : model->instance_count;
}

TarnPlacing tarn_placing_at(const TarnModel *model, const TarnMeshRenderer *renderer, uint32_t index) {
    TarnPlacing placing = {0};
    if (renderer->mesh.part) {
        placing.mesh = tarn_model_mesh(model, renderer->mesh.part);
        placing.skin = renderer->skin.part ? tarn_model_skin(model, renderer->skin.part) : NULL;
    } else if (model->instances[index].visible) {
        const TarnMeshInstance *instance = &model->instances[index];
        placing.mesh = &model->meshes[instance->mesh];
        placing.matrix = &instance->matrix;
        placing.morph_weights = instance->morph_weights;
        placing.skin = instance->skin == TARN_NO_INDEX ? NULL : &model->skins[instance->skin];
    }
    const TarnMesh *mesh = placing.mesh;
    if (placing.skin &&
        !(mesh && mesh->skin && mesh->joint_count > 0 && mesh->joint_count <= placing.skin->joint_count)) {
        placing.skin = NULL;
    }
    return placing;
}

void tarn_placing_weights(const TarnPlacing *placing, const TarnMeshRenderer *renderer, float *weights) {
    for (uint32_t i = 0; i < placing->mesh->morph_target_count; i++) {
        if (i < renderer->morph_weights.count) {
            weights[i] = renderer->morph_weights.items[i];
        } else {
            weights[i] =
                placing->morph_weights ? placing->morph_weights[i] : placing->mesh->morph_targets[i].default_weight;
        }
    }
}

void tarn_placing_skinning(const TarnPlacing *placing, const TarnWorld *world, const TarnMeshRenderer *renderer,
                           const TarnMat4 *entity_matrix, TarnMat4 *matrices) {
    uint32_t bound = renderer->mesh.part ? renderer->joints.count : 0;
    for (uint32_t i = 0; i < placing->mesh->joint_count; i++) {
        const TarnWorldTransform *joint = NULL;
        if (i < bound) {
            joint = tarn_get(world, tarn_entity_by_id(world, renderer->joints.items[i].id), TarnWorldTransform);
        }
        matrices[i] = joint ? tarn_mat4_multiply(&joint->matrix, &placing->skin->inverse_binds[i])
                            : tarn_mat4_multiply(entity_matrix, &placing->skin->rest_matrices[i]);
    }
}
