// What the renderer, physics and animation may take for granted about a model.
#include "asset/cooked.h"
#include "asset/model.h"

#define IS_FINITE(value) tarn_floats_are_finite(&(value), sizeof(value))
#define ARE_FINITE(items, count) tarn_floats_are_finite(items, (size_t)(count) * sizeof(*(items)))

static const char *const not_finite = "holds a number that is too large, or is not a number";

static bool box_is_valid(TarnAabb box) {
    TarnAabb empty = TARN_AABB_EMPTY;
    return IS_FINITE(box) || __builtin_memcmp(&box, &empty, sizeof box) == 0;
}

// Each check gives what is wrong, or NULL.
static const char *check_submesh(const TarnMesh *mesh, const TarnSubmesh *submesh) {
    if (submesh->topology > TARN_TOPOLOGY_POINTS || submesh->material_slot >= mesh->material_count ||
        submesh->lod_count < 1 || submesh->lod_count > TARN_MESH_MAX_LODS) {
        return "has a malformed submesh";
    }
    uint32_t corners = 3 - (uint32_t)submesh->topology;
    for (uint32_t level = 0; level < submesh->lod_count; level++) {
        const TarnMeshLod *lod = &submesh->lods[level];
        if ((uint64_t)lod->first_index + lod->index_count > mesh->index_count || lod->index_count == 0 ||
            lod->index_count % corners != 0 || !IS_FINITE(lod->error)) {
            return "has a malformed level of detail";
        }
    }
    return IS_FINITE(submesh->bounds) ? NULL : not_finite;
}

static const char *check_vertices(const TarnMesh *mesh) {
    for (uint32_t index = 0; index < mesh->vertex_count; index++) {
        if (!tarn_floats_are_finite(&mesh->vertices[index], offsetof(TarnVertex, color))) {
            return not_finite;
        }
        for (int influence = 0; mesh->skin && influence < 4; influence++) {
            if (mesh->skin[index].joints[influence] >= mesh->joint_count) {
                return "has a vertex that names a joint which is not there";
            }
        }
    }
    for (uint32_t index = 0; index < mesh->index_count; index++) {
        if (mesh->indices[index] >= mesh->vertex_count) {
            return "has an index beyond its vertices";
        }
    }
    return NULL;
}

static const char *check_mesh(const TarnMesh *mesh) {
    if (mesh->morph_target_count > TARN_MESH_MAX_MORPH_TARGETS || mesh->joint_count > TARN_SKIN_MAX_JOINTS) {
        return "has too many morph targets or joints";
    }
    const char *fault = box_is_valid(mesh->bounds) ? check_vertices(mesh) : not_finite;
    for (uint32_t index = 0; !fault && index < mesh->submesh_count; index++) {
        fault = check_submesh(mesh, &mesh->submeshes[index]);
    }
    for (uint32_t index = 0; !fault && index < mesh->morph_target_count; index++) {
        const TarnMorphTarget *target = &mesh->morph_targets[index];
        if (!IS_FINITE(target->default_weight) || !ARE_FINITE(target->deltas, mesh->vertex_count)) {
            fault = not_finite;
        }
    }
    return fault;
}

static const char *check_node(const TarnModelNode *node, uint32_t index) {
    if (tarn_id_is_null(node->id) || (node->parent != TARN_NO_INDEX && node->parent >= index)) {
        return "has no id, or comes before its parent";
    }
    return IS_FINITE(node->position) && IS_FINITE(node->rotation) && IS_FINITE(node->scale) ? NULL : not_finite;
}

static const char *check_skin(const TarnModel *model, const TarnSkin *skin) {
    if (skin->joint_count == 0 || skin->joint_count > TARN_SKIN_MAX_JOINTS) {
        return "has no joints, or too many";
    }
    for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
        if (skin->joint_nodes[joint] >= model->node_count) {
            return "has a joint that is not a node";
        }
    }
    bool finite = ARE_FINITE(skin->inverse_binds, skin->joint_count);
    return finite && ARE_FINITE(skin->rest_matrices, skin->joint_count) ? NULL : not_finite;
}

static const char *check_instance(const TarnModel *model, const TarnMeshInstance *instance) {
    if (instance->mesh >= model->mesh_count || instance->node >= model->node_count) {
        return "names a mesh or a node that is not there";
    }
    const TarnMesh *mesh = &model->meshes[instance->mesh];
    if (instance->skin != TARN_NO_INDEX && (instance->skin >= model->skin_count || !mesh->skin ||
                                            mesh->joint_count > model->skins[instance->skin].joint_count)) {
        return "has a skin that does not fit its mesh";
    }
    bool finite = IS_FINITE(instance->matrix) && ARE_FINITE(instance->morph_weights, mesh->morph_target_count);
    return finite ? NULL : not_finite;
}

static const char *check_channel(const TarnChannel *channel) {
    static const uint32_t widths[] = {[TARN_CHANNEL_POSITION] = 3,
                                      [TARN_CHANNEL_ROTATION] = 4,
                                      [TARN_CHANNEL_SCALE] = 3,
                                      [TARN_CHANNEL_VISIBILITY] = 1};
    if (channel->property > TARN_CHANNEL_VISIBILITY || channel->interpolation > TARN_INTERPOLATION_CUBIC ||
        channel->key_count == 0 || channel->width == 0 ||
        (channel->property != TARN_CHANNEL_MORPH_WEIGHTS && channel->width != widths[channel->property])) {
        return "has a malformed channel";
    }
    size_t values = (size_t)channel->key_count * (channel->interpolation == TARN_INTERPOLATION_CUBIC ? 3 : 1);
    if (!ARE_FINITE(channel->times, channel->key_count) || !ARE_FINITE(channel->values, values * channel->width)) {
        return not_finite;
    }
    for (uint32_t key = 1; key < channel->key_count; key++) {
        if (channel->times[key] < channel->times[key - 1]) {
            return "has keys that are not in order of time";
        }
    }
    return NULL;
}

static const char *check_clip(const TarnClip *clip) {
    bool finite = IS_FINITE(clip->duration) && IS_FINITE(clip->offset) && IS_FINITE(clip->first_key_time);
    const char *fault = finite && clip->duration >= 0 ? NULL : not_finite;
    for (uint32_t index = 0; !fault && index < clip->channel_count; index++) {
        fault = check_channel(&clip->channels[index]);
    }
    return fault;
}

static bool report(const char *fault, const char *kind, const char *name, TarnError *error) {
    return !fault || tarn_fail(error, "%s \"%s\" %s", kind, name, fault);
}

bool tarn_model_validate(const TarnModel *model, TarnError *error) {
    bool valid = true;
    for (uint32_t index = 0; valid && index < model->node_count; index++) {
        valid = report(check_node(&model->nodes[index], index), "node", model->nodes[index].name, error);
    }
    for (uint32_t index = 0; valid && index < model->mesh_count; index++) {
        valid = report(check_mesh(&model->meshes[index]), "mesh", model->meshes[index].name, error);
    }
    for (uint32_t index = 0; valid && index < model->skin_count; index++) {
        valid = report(check_skin(model, &model->skins[index]), "skin", model->skins[index].name, error);
    }
    for (uint32_t index = 0; valid && index < model->instance_count; index++) {
        const TarnMeshInstance *instance = &model->instances[index];
        const char *name = instance->node < model->node_count ? model->nodes[instance->node].name : "";
        valid = report(check_instance(model, instance), "node", name, error);
    }
    for (uint32_t index = 0; valid && index < model->clip_count; index++) {
        valid = report(check_clip(&model->clips[index]), "clip", model->clips[index].name, error);
    }
    return valid && (box_is_valid(model->bounds) || tarn_fail(error, "the model's box %s", not_finite));
}
