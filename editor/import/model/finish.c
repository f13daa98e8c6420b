// Applies the import settings to a draft, works out what the model is like at rest, and cooks it.
#include "import/model/draft.h"

#include <string.h>

// How many vertices are placed one by one for a tight box. Beyond that, the corners of meshes' boxes serve.
#define MOST_VERTICES_TO_MEASURE ((uint64_t)1 << 28)

typedef struct Suffix {
    const char *text;
    TarnGeneratedCollider collider;
    bool collider_only;
} Suffix;

static const Suffix suffixes[] = {
    {"-col", TARN_GENERATE_MESH, false},
    {"-colonly", TARN_GENERATE_MESH, true},
    {"-convcol", TARN_GENERATE_CONVEX, false},
    {"-convcolonly", TARN_GENERATE_CONVEX, true},
};

static TarnVec3 convert_position(const TarnDraft *draft, TarnVec3 position, bool is_root) {
    position = tarn_vec3_scale(position, draft->scale);
    return is_root && draft->rotation.w != 1 ? tarn_quat_rotate(draft->rotation, position) : position;
}

// Both changes are linear, so they suit a cubic curve's slopes as they do its values.
static void convert_channel(TarnDraft *draft, const TarnChannel *channel) {
    bool is_root = draft->nodes.items[channel->node].node.parent == TARN_NO_INDEX;
    size_t count = (size_t)channel->key_count * (channel->interpolation == TARN_INTERPOLATION_CUBIC ? 3 : 1);
    for (size_t index = 0; index < count; index++) {
        float *value = (float *)channel->values + index * channel->width;
        if (channel->property == TARN_CHANNEL_POSITION) {
            TarnVec3 position = convert_position(draft, (TarnVec3){value[0], value[1], value[2]}, is_root);
            memcpy(value, &position, sizeof position);
        } else if (channel->property == TARN_CHANNEL_ROTATION && is_root) {
            TarnQuat rotation = tarn_quat_multiply(draft->rotation, (TarnQuat){value[0], value[1], value[2], value[3]});
            memcpy(value, &rotation, sizeof rotation);
        }
    }
}

// The scale goes into every length, and the axes into the roots, so that no extra node is needed for either.
static void convert_units_and_axes(TarnDraft *draft) {
    for (uint32_t index = 0; index < draft->nodes.count; index++) {
        TarnModelNode *node = &draft->nodes.items[index].node;
        node->position = convert_position(draft, node->position, node->parent == TARN_NO_INDEX);
        if (node->parent == TARN_NO_INDEX) {
            node->rotation = tarn_quat_multiply(draft->rotation, node->rotation);
        }
    }
    for (uint32_t index = 0; index < draft->skins.count; index++) {
        TarnMat4 *inverse_binds = (TarnMat4 *)draft->skins.items[index].inverse_binds;
        for (uint32_t joint = 0; joint < draft->skins.items[index].joint_count; joint++) {
            for (int axis = 12; axis < 15; axis++) {
                inverse_binds[joint].m[axis] *= draft->scale;
            }
        }
    }
    for (uint32_t index = 0; index < draft->clips.count; index++) {
        for (uint32_t channel = 0; channel < draft->clips.items[index].channel_count; channel++) {
            convert_channel(draft, &draft->clips.items[index].channels[channel]);
        }
    }
}

// Blender calls a copy of "Wall-col" "Wall-col.001".
static const Suffix *find_suffix(TarnDraft *draft, const char *name) {
    const char *dot = strrchr(name, '.');
    if (dot && dot[1] && dot[1 + strspn(dot + 1, "0123456789")] == '\0') {
        name = tarn_arena_copy(&draft->scratch, name, (size_t)(dot - name));
    }
    for (size_t index = 0; index < TARN_COUNT(suffixes); index++) {
        if (tarn_text_ends_with_folded(name, suffixes[index].text)) {
            return &suffixes[index];
        }
    }
    return NULL;
}

static void choose_collider(TarnDraft *draft, TarnDraftNode *node, bool has_children) {
    // GPU instances follow the name of the node that they came from.
    const TarnDraftNode *named = node->node.generated ? &draft->nodes.items[node->node.parent] : node;
    const Suffix *suffix = find_suffix(draft, named->node.name);
    if (node->mesh == TARN_NO_INDEX) {
        node->collider = suffix && suffix->collider_only && !has_children ? TARN_GENERATE_BOX : TARN_GENERATE_NONE;
    } else if (tarn_mesh_triangle_count(&draft->meshes.items[node->mesh]) == 0) {
        node->collider = TARN_GENERATE_NONE;
    } else if (suffix) {
        node->collider = suffix->collider;
        node->collider_only = suffix->collider_only;
    } else if (node->skin == TARN_NO_INDEX) {
        node->collider = draft->settings->colliders;
    }
}

static void choose_colliders(TarnDraft *draft) {
    for (uint32_t index = 0; index < draft->nodes.count; index++) {
        bool has_children = index + 1 < draft->nodes.count && draft->nodes.items[index + 1].node.parent == index;
        choose_collider(draft, &draft->nodes.items[index], has_children);
    }
}

static bool is_named_as_loop(const char *name) {
    return tarn_text_ends_with_folded(name, "-loop") || tarn_text_ends_with_folded(name, "_loop");
}

static void apply_clip_range(TarnDraft *draft, TarnClip *clip, const TarnClipSettings *settings) {
    float end =
        settings->end > 0 ? tarn_min(settings->end, clip->offset + clip->duration) : clip->offset + clip->duration;
    if (settings->start > end) {
        tarn_import_notice(draft->import, "the range of clip \"%s\" begins after it ends, and is ignored", clip->name);
        return;
    }
    clip->offset = settings->start;
    clip->duration = end - settings->start;
}

static void apply_clip_settings(TarnDraft *draft) {
    TarnMap places = {0};
    for (uint32_t index = 0; index < draft->clips.count; index++) {
        draft->clips.items[index].loop = is_named_as_loop(draft->clips.items[index].name);
        tarn_map_put(&places, tarn_hash_text(draft->clips.items[index].name), index);
    }
    for (uint32_t index = 0; index < draft->settings->clips.count; index++) {
        const TarnClipSettings *settings = &draft->settings->clips.items[index];
        const uint64_t *place = tarn_map_find(&places, tarn_hash_text(tarn_string_get(settings->name)));
        if (place) {
            draft->clips.items[*place].loop = settings->loop;
            draft->clips.items[*place].events = settings->events.items;
            draft->clips.items[*place].event_count = settings->events.count;
            apply_clip_range(draft, &draft->clips.items[*place], settings);
        } else {
            tarn_import_notice(draft->import, "the import settings name a clip \"%s\" that the model does not have",
                               tarn_string_get(settings->name));
        }
    }
    tarn_map_free(&places);
}

static void report_unused_replacements(TarnDraft *draft) {
    for (uint32_t index = 0; index < draft->materials.count; index++) {
        tarn_map_remove(&draft->replacements, tarn_hash_text(draft->materials.items[index].name));
    }
    for (uint32_t index = 0; index < draft->settings->materials.count; index++) {
        const char *name = tarn_string_get(draft->settings->materials.items[index].name);
        if (tarn_map_find(&draft->replacements, tarn_hash_text(name))) {
            tarn_import_notice(draft->import,
                               "the import settings replace a material \"%s\" that the model does not have", name);
        }
    }
}

static const float *default_weights(TarnDraft *draft, const TarnMesh *mesh) {
    float *weights = TARN_ARENA_NEW(&draft->arena, float, mesh->morph_target_count);
    for (uint32_t target = 0; target < mesh->morph_target_count; target++) {
        weights[target] = mesh->morph_targets[target].default_weight;
    }
    return weights;
}

static void place_at_rest(TarnDraft *draft, TarnModel *model) {
    TarnMat4 *worlds = TARN_ARENA_NEW(&draft->scratch, TarnMat4, draft->nodes.count);
    bool *hidden = TARN_ARENA_NEW(&draft->scratch, bool, draft->nodes.count);
    model->nodes = TARN_ARENA_NEW(&draft->arena, TarnModelNode, draft->nodes.count);
    model->instances = TARN_ARENA_NEW(&draft->arena, TarnMeshInstance, draft->nodes.count);
    for (uint32_t index = 0; index < draft->nodes.count; index++) {
        TarnDraftNode *source = &draft->nodes.items[index];
        TarnModelNode node = source->node;
        bool is_root = node.parent == TARN_NO_INDEX;
        TarnMat4 local = tarn_mat4_compose(node.position, node.rotation, node.scale);
        worlds[index] = is_root ? local : tarn_mat4_multiply(&worlds[node.parent], &local);
        hidden[index] = source->hidden || (!is_root && hidden[node.parent]);
        model->nodes[model->node_count++] = node;
        model->camera_count += source->camera != NULL;
        model->light_count += source->light != NULL;
        if (source->mesh == TARN_NO_INDEX) {
            continue;
        }
        const TarnMesh *mesh = &draft->meshes.items[source->mesh];
        if (!source->morph_weights && mesh->morph_target_count > 0) {
            source->morph_weights = default_weights(draft, mesh);
        }
        model->instances[model->instance_count++] = (TarnMeshInstance){
            .mesh = source->mesh,
            .node = index,
            .skin = source->skin,
            .matrix = source->skin == TARN_NO_INDEX ? worlds[index] : TARN_MAT4_IDENTITY,
            .morph_weights = source->morph_weights,
            .visible = !hidden[index] && !source->collider_only,
        };
        model->triangle_count += tarn_mesh_triangle_count(mesh);
    }
    for (uint32_t index = 0; index < draft->skins.count; index++) {
        TarnSkin *skin = &draft->skins.items[index];
        TarnMat4 *rest = TARN_ARENA_NEW(&draft->arena, TarnMat4, skin->joint_count);
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            rest[joint] = tarn_mat4_multiply(&worlds[skin->joint_nodes[joint]], &skin->inverse_binds[joint]);
        }
        skin->rest_matrices = rest;
    }
}

static void count_joints(TarnDraft *draft, TarnModel *model) {
    bool *counted_skins = TARN_ARENA_NEW(&draft->scratch, bool, model->skin_count);
    bool *counted_nodes = TARN_ARENA_NEW(&draft->scratch, bool, model->node_count);
    for (uint32_t index = 0; index < model->instance_count; index++) {
        uint32_t skin = model->instances[index].skin;
        if (skin == TARN_NO_INDEX || counted_skins[skin]) {
            continue;
        }
        counted_skins[skin] = true;
        for (uint32_t joint = 0; joint < model->skins[skin].joint_count; joint++) {
            uint32_t node = model->skins[skin].joint_nodes[joint];
            model->joint_count += !counted_nodes[node];
            counted_nodes[node] = true;
        }
    }
}

static void measure(TarnDraft *draft, TarnModel *model) {
    uint64_t measured = 0;
    for (uint32_t index = 0; index < model->instance_count; index++) {
        const TarnMeshInstance *instance = &model->instances[index];
        const TarnMesh *mesh = &model->meshes[instance->mesh];
        const TarnMat4 *skinning = instance->skin == TARN_NO_INDEX ? NULL : model->skins[instance->skin].rest_matrices;
        if (mesh->vertex_count == 0) {
            continue;
        }
        TarnAabb widened = tarn_aabb_union(model->bounds, tarn_aabb_transform(mesh->bounds, &instance->matrix));
        if (!skinning && !instance->morph_weights && memcmp(&widened, &model->bounds, sizeof widened) == 0) {
            continue;
        }
        measured += (uint64_t)mesh->vertex_count * (1 + mesh->morph_target_count);
        if (measured > MOST_VERTICES_TO_MEASURE) {
            tarn_import_notice(draft->import, "the model is so large that its bounds are not measured tightly");
            model->bounds = widened;
            continue;
        }
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            TarnVec3 position = tarn_mesh_posed_position(mesh, vertex, instance->morph_weights, skinning);
            model->bounds = tarn_aabb_include(model->bounds, tarn_mat4_point(&instance->matrix, position));
        }
    }
}

bool tarn_draft_finish(TarnDraft *draft, TarnError *error) {
    convert_units_and_axes(draft);
    choose_colliders(draft);
    apply_clip_settings(draft);
    report_unused_replacements(draft);
    tarn_draft_assign_node_ids(draft);
    TarnModel model = {
        .meshes = draft->meshes.items,
        .mesh_count = draft->meshes.count,
        .materials = draft->materials.items,
        .material_count = draft->materials.count,
        .textures = draft->textures.items,
        .texture_count = draft->textures.count,
        .skins = draft->skins.items,
        .skin_count = draft->skins.count,
        .clips = draft->clips.items,
        .clip_count = draft->clips.count,
        .bounds = TARN_AABB_EMPTY,
    };
    place_at_rest(draft, &model);
    count_joints(draft, &model);
    // Measuring follows the vertices' joints, so they are checked before it, and the box that it gives after.
    if (!tarn_model_validate(&model, error)) {
        return false;
    }
    measure(draft, &model);
    TarnJsonWriter prefab = {0};
    bool finished = tarn_model_validate(&(TarnModel){.bounds = model.bounds}, error) &&
                    tarn_draft_write_prefab(draft, &prefab, error);
    if (finished) {
        model.prefab_json = tarn_buffer_text(&prefab.text);
        tarn_model_write(&model, &draft->import->cooked);
    }
    tarn_buffer_free(&prefab.text);
    return finished;
}
