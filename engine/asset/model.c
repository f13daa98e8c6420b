#include "asset/model.h"

#include "asset/cooked.h"

#include <string.h>

#define MODEL_VERSION 1

static void stream_node(TarnCookedStream *stream, TarnModelNode *node) {
    TARN_COOKED_VALUE(stream, node->id);
    tarn_cooked_text(stream, &node->name);
    TARN_COOKED_VALUE(stream, node->parent);
    TARN_COOKED_VALUE(stream, node->position);
    TARN_COOKED_VALUE(stream, node->rotation);
    TARN_COOKED_VALUE(stream, node->scale);
    tarn_cooked_bool(stream, &node->generated);
}

static void stream_mesh(TarnCookedStream *stream, TarnMesh *mesh) {
    tarn_cooked_text(stream, &mesh->name);
    TARN_COOKED_VALUE(stream, mesh->bounds);
    TARN_COOKED_VALUE(stream, mesh->vertex_count);
    TARN_COOKED_VALUE(stream, mesh->joint_count);
    TARN_COOKED_VALUE(stream, mesh->index_count);
    TARN_COOKED_VALUE(stream, mesh->submesh_count);
    TARN_COOKED_ARRAY(stream, mesh->vertices, mesh->vertex_count);
    TARN_COOKED_ARRAY(stream, mesh->skin, mesh->joint_count > 0 ? mesh->vertex_count : 0);
    TARN_COOKED_ARRAY(stream, mesh->indices, mesh->index_count);
    TARN_COOKED_ARRAY(stream, mesh->submeshes, mesh->submesh_count);
    TARN_COOKED_RECORDS(stream, mesh->materials, mesh->material_count);
    for (uint32_t slot = 0; slot < mesh->material_count; slot++) {
        tarn_cooked_reference(stream, (TarnAssetRef *)&mesh->materials[slot]);
    }
    TARN_COOKED_RECORDS(stream, mesh->morph_targets, mesh->morph_target_count);
    for (uint32_t index = 0; index < mesh->morph_target_count; index++) {
        TarnMorphTarget *target = (TarnMorphTarget *)&mesh->morph_targets[index];
        tarn_cooked_text(stream, &target->name);
        TARN_COOKED_VALUE(stream, target->default_weight);
        TARN_COOKED_ARRAY(stream, target->deltas, mesh->vertex_count);
    }
}

static void stream_instance(TarnCookedStream *stream, const TarnModel *model, TarnMeshInstance *instance) {
    TARN_COOKED_VALUE(stream, instance->mesh);
    TARN_COOKED_VALUE(stream, instance->node);
    TARN_COOKED_VALUE(stream, instance->skin);
    TARN_COOKED_VALUE(stream, instance->matrix);
    tarn_cooked_bool(stream, &instance->visible);
    if (instance->mesh >= model->mesh_count) {
        stream->failed = true;
        return;
    }
    TARN_COOKED_ARRAY(stream, instance->morph_weights, model->meshes[instance->mesh].morph_target_count);
}

static bool same_layout(const TarnTexture *a, const TarnTexture *b) {
    return a->format == b->format && a->width == b->width && a->height == b->height && a->level_count == b->level_count;
}

// Textures that differ only in their samplers store their pixels once.
static void stream_textures(TarnCookedStream *stream, TarnModel *model) {
    TarnMap owners = {0};
    TARN_COOKED_RECORDS(stream, model->textures, model->texture_count);
    for (uint32_t index = 0; index < model->texture_count; index++) {
        TarnTexture *texture = &model->textures[index];
        tarn_cooked_texture_description(stream, texture);
        const uint64_t *owner = tarn_map_find(&owners, texture->content);
        if (!owner || !same_layout(texture, &model->textures[*owner])) {
            tarn_map_put(&owners, texture->content, index);
            tarn_cooked_texture_pixels(stream, texture);
        } else if (!stream->output) {
            memcpy(texture->levels, model->textures[*owner].levels, sizeof texture->levels);
        }
    }
    tarn_map_free(&owners);
}

static void stream_skin(TarnCookedStream *stream, TarnSkin *skin) {
    tarn_cooked_text(stream, &skin->name);
    TARN_COOKED_VALUE(stream, skin->joint_count);
    TARN_COOKED_ARRAY(stream, skin->joint_nodes, skin->joint_count);
    TARN_COOKED_ARRAY(stream, skin->inverse_binds, skin->joint_count);
    TARN_COOKED_ARRAY(stream, skin->rest_matrices, skin->joint_count);
}

static void stream_channel(TarnCookedStream *stream, const TarnModel *model, TarnChannel *channel) {
    TARN_COOKED_VALUE(stream, channel->node);
    TARN_COOKED_VALUE(stream, channel->property);
    TARN_COOKED_VALUE(stream, channel->interpolation);
    TARN_COOKED_VALUE(stream, channel->width);
    TARN_COOKED_VALUE(stream, channel->key_count);
    if (channel->node >= model->node_count || channel->width > TARN_MESH_MAX_MORPH_TARGETS) {
        stream->failed = true;
        return;
    }
    uint64_t values = (uint64_t)channel->key_count * (channel->interpolation == TARN_INTERPOLATION_CUBIC ? 3 : 1);
    TARN_COOKED_ARRAY(stream, channel->times, channel->key_count);
    TARN_COOKED_ARRAY(stream, channel->values, values * channel->width);
    if (!stream->output) {
        channel->node_id = model->nodes[channel->node].id;
        channel->node_name = model->nodes[channel->node].name;
    }
}

// They come last, and only if there are any.
static void stream_events(TarnCookedStream *stream, TarnModel *model) {
    bool has_any = !stream->output && stream->position < stream->size;
    for (uint32_t index = 0; stream->output && index < model->clip_count; index++) {
        has_any |= model->clips[index].event_count > 0;
    }
    for (uint32_t index = 0; has_any && index < model->clip_count; index++) {
        TarnClip *clip = &model->clips[index];
        TARN_COOKED_RECORDS(stream, clip->events, clip->event_count);
        for (uint32_t event = 0; event < clip->event_count; event++) {
            tarn_cooked_struct(stream, &tarn_clip_event_struct, (TarnClipEvent *)&clip->events[event]);
        }
    }
}

static void stream_clip(TarnCookedStream *stream, const TarnModel *model, TarnClip *clip) {
    tarn_cooked_text(stream, &clip->name);
    TARN_COOKED_VALUE(stream, clip->duration);
    TARN_COOKED_VALUE(stream, clip->offset);
    TARN_COOKED_VALUE(stream, clip->first_key_time);
    tarn_cooked_bool(stream, &clip->loop);
    TARN_COOKED_RECORDS(stream, clip->channels, clip->channel_count);
    for (uint32_t index = 0; index < clip->channel_count; index++) {
        stream_channel(stream, model, (TarnChannel *)&clip->channels[index]);
    }
}

static void stream_model(TarnCookedStream *stream, TarnModel *model) {
    TARN_COOKED_VALUE(stream, model->bounds);
    TARN_COOKED_VALUE(stream, model->triangle_count);
    TARN_COOKED_VALUE(stream, model->joint_count);
    TARN_COOKED_VALUE(stream, model->camera_count);
    TARN_COOKED_VALUE(stream, model->light_count);
    tarn_cooked_text(stream, &model->prefab_json);
    TARN_COOKED_RECORDS(stream, model->nodes, model->node_count);
    for (uint32_t index = 0; index < model->node_count; index++) {
        stream_node(stream, &model->nodes[index]);
    }
    TARN_COOKED_RECORDS(stream, model->meshes, model->mesh_count);
    for (uint32_t index = 0; index < model->mesh_count; index++) {
        stream_mesh(stream, &model->meshes[index]);
    }
    TARN_COOKED_RECORDS(stream, model->instances, model->instance_count);
    for (uint32_t index = 0; index < model->instance_count; index++) {
        stream_instance(stream, model, &model->instances[index]);
    }
    TARN_COOKED_RECORDS(stream, model->materials, model->material_count);
    for (uint32_t index = 0; index < model->material_count; index++) {
        tarn_cooked_text(stream, &model->materials[index].name);
        tarn_cooked_struct(stream, &tarn_material_struct, &model->materials[index].material);
    }
    TARN_COOKED_RECORDS(stream, model->skins, model->skin_count);
    for (uint32_t index = 0; index < model->skin_count; index++) {
        stream_skin(stream, &model->skins[index]);
    }
    TARN_COOKED_RECORDS(stream, model->clips, model->clip_count);
    for (uint32_t index = 0; index < model->clip_count; index++) {
        stream_clip(stream, model, &model->clips[index]);
    }
    stream_textures(stream, model);
    stream_events(stream, model);
}

void tarn_model_write(const TarnModel *model, TarnBuffer *cooked) {
    TarnCookedStream stream = tarn_cooked_begin(cooked, "model", MODEL_VERSION);
    TarnModel copy = *model;
    stream_model(&stream, &copy);
    tarn_cooked_end(&stream);
}

static TarnId part_key(const char *prefix, const char *name) {
    return tarn_hash_pair(tarn_hash_text(prefix), tarn_hash_text(name));
}

static void index_parts(TarnModel *model) {
    for (uint32_t index = 0; index < model->mesh_count; index++) {
        tarn_map_put(&model->parts, part_key("mesh/", model->meshes[index].name), index);
    }
    for (uint32_t index = 0; index < model->material_count; index++) {
        tarn_map_put(&model->parts, part_key("material/", model->materials[index].name), index);
    }
    for (uint32_t index = 0; index < model->texture_count; index++) {
        tarn_map_put(&model->parts, part_key("texture/", model->textures[index].name), index);
    }
    for (uint32_t index = 0; index < model->skin_count; index++) {
        tarn_map_put(&model->parts, part_key("skin/", model->skins[index].name), index);
    }
    for (uint32_t index = 0; index < model->clip_count; index++) {
        tarn_map_put(&model->parts, part_key("clip/", model->clips[index].name), index);
    }
}

TarnModel *tarn_model_read(const void *cooked, size_t size, TarnAssetRef self, TarnError *error) {
    TarnModel *model = TARN_NEW(TarnModel);
    TarnCookedStream stream;
    if (tarn_cooked_open(&stream, &model->arena, cooked, size, "model", MODEL_VERSION, error)) {
        stream.self = self;
        stream_model(&stream, model);
        if (tarn_cooked_close(&stream, error) && tarn_model_validate(model, error)) {
            index_parts(model);
            return model;
        }
    }
    tarn_model_destroy(model);
    return NULL;
}

void tarn_model_destroy(TarnModel *model) {
    if (model) {
        tarn_map_free(&model->parts);
        tarn_arena_free(&model->arena);
        tarn_free(model);
    }
}

static const uint64_t *find_part(const TarnModel *model, const char *prefix, const char *part) {
    if (!part || !tarn_text_starts_with(part, prefix)) {
        return NULL;
    }
    return tarn_map_find(&model->parts, part_key(prefix, part + strlen(prefix)));
}

const TarnMesh *tarn_model_mesh(const TarnModel *model, const char *part) {
    const uint64_t *index = find_part(model, "mesh/", part);
    return index ? &model->meshes[*index] : NULL;
}

const TarnMaterial *tarn_model_material(const TarnModel *model, const char *part) {
    const uint64_t *index = find_part(model, "material/", part);
    return index ? &model->materials[*index].material : NULL;
}

const TarnTexture *tarn_model_texture(const TarnModel *model, const char *part) {
    const uint64_t *index = find_part(model, "texture/", part);
    return index ? &model->textures[*index] : NULL;
}

const TarnSkin *tarn_model_skin(const TarnModel *model, const char *part) {
    const uint64_t *index = find_part(model, "skin/", part);
    return index ? &model->skins[*index] : NULL;
}

const TarnClip *tarn_model_clip(const TarnModel *model, const char *part) {
    const uint64_t *index = find_part(model, "clip/", part);
    return index ? &model->clips[*index] : NULL;
}
