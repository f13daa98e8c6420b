// Builds an entity's slots from its components.
#include "asset/art_types.h"
#include "core/log.h"
#include "render/placed.h"
#include "render/placing.h"
#include "render/stage/stage.h"

#include <tarn/hierarchy.h>

const TarnComponent *const tarn_drawn_components[TARN_DRAWN_KINDS] = {TARN_ID(TarnPrimitive), TARN_ID(TarnMeshRenderer),
                                                                      TARN_ID(TarnSprite), TARN_ID(TarnCameraTexture)};

static TarnId hash_list(TarnId hash, const void *items, size_t size) {
    return size ? tarn_hash_pair(hash, tarn_hash_bytes(items, size)) : hash;
}

uint64_t tarn_drawn_signature(int kind, const void *value) {
    if (!value) {
        return 0;
    }
    TarnId hash = tarn_hash_bytes(value, tarn_drawn_components[kind]->type.size);
    if (kind == TARN_DRAWN_MESH) {
        const TarnMeshRenderer *renderer = value;
        hash = hash_list(hash, renderer->materials.items, renderer->materials.count * sizeof(TarnAssetRef));
        hash = hash_list(hash, renderer->morph_weights.items, renderer->morph_weights.count * sizeof(float));
        hash = hash_list(hash, renderer->joints.items, renderer->joints.count * sizeof(TarnEntityRef));
    }
    return hash.low | 1;
}

TarnEntityRecord *tarn_stage_record(TarnStage *stage, uint32_t index) {
    while (stage->records.count <= index) {
        tarn_array_push(&stage->records, (TarnEntityRecord){0});
        tarn_array_push(&stage->first_slots, 0);
    }
    return &stage->records.items[index];
}

void tarn_stage_queue(TarnStage *stage, TarnEntity entity) {
    TarnEntityRecord *record = tarn_stage_record(stage, entity.index);
    record->entity = entity;
    if (!record->pending) {
        record->pending = true;
        tarn_array_push(&stage->pending, entity.index);
    }
}

// Starts loading it, and does not wait.
static TarnStageModel *find_model(TarnStage *stage, TarnAssetRef mesh) {
    TarnAssets *assets = stage->materials.assets;
    if (!assets || tarn_asset_ref_is_null(mesh)) {
        return NULL;
    }
    TarnAssetRef whole = tarn_whole_asset(mesh);
    TarnId key = tarn_hash_bytes(&whole, sizeof whole);
    const uint64_t *index = tarn_map_find(&stage->models_by_key, key);
    if (index) {
        return stage->models.items[*index];
    }
    TarnStageModel *model = TARN_NEW(TarnStageModel);
    model->key = key;
    model->handle = tarn_asset_acquire(assets, whole, &tarn_model_type);
    model->version = UINT64_MAX;
    tarn_map_put(&stage->models_by_key, key, stage->models.count);
    tarn_array_push(&stage->models, model);
    return model;
}

static uint32_t whole_model_slot(const TarnStageModel *model, TarnAssetRef material) {
    uint32_t slot = 0;
    while (slot < model->slots.count && !(tarn_id_equal(model->slots.items[slot].id, material.id) &&
                                          tarn_text_equal(model->slots.items[slot].path, material.path) &&
                                          tarn_text_equal(model->slots.items[slot].part, material.part))) {
        slot++;
    }
    return slot;
}

static void list_material_slots(TarnStageModel *model) {
    for (uint32_t mesh = 0; mesh < model->data->mesh_count; mesh++) {
        for (uint32_t i = 0; i < model->data->meshes[mesh].material_count; i++) {
            TarnAssetRef material = model->data->meshes[mesh].materials[i];
            if (whole_model_slot(model, material) == model->slots.count) {
                tarn_array_push(&model->slots, material);
            }
        }
    }
}

static void await_model(const TarnMaterials *materials, TarnStageModel *model) {
    TarnAssets *assets = materials->assets;
    if (model->version == UINT64_MAX) {
        tarn_materials_await(materials, model->handle);
        model->version = tarn_asset_version(assets, model->handle);
        model->data = tarn_asset_data(assets, model->handle, &tarn_model_type);
        model->slots.count = 0;
    }
}

void tarn_stage_queue_reloaded_models(TarnStage *stage) {
    bool any = false;
    for (uint32_t i = 0; i < stage->models.count; i++) {
        TarnStageModel *model = stage->models.items[i];
        if (model->version != tarn_asset_version(stage->materials.assets, model->handle)) {
            model->version = UINT64_MAX;
            any = true;
        }
    }
    for (uint32_t i = 0; any && i < stage->records.count; i++) {
        const TarnEntityRecord *record = &stage->records.items[i];
        if (record->model && record->model->version == UINT64_MAX) {
            tarn_stage_queue(stage, record->entity);
        }
    }
    for (uint32_t i = 0; any && i < stage->crowds.count; i++) {
        TarnStageCrowd *crowd = &stage->crowds.items[i];
        for (uint32_t j = 0; j < crowd->models.count; j++) {
            crowd->revision = crowd->models.items[j]->version == UINT64_MAX ? 0 : crowd->revision;
        }
    }
}

void tarn_stage_collect_models(TarnStage *stage) {
    for (uint32_t i = stage->models.count; i-- > 0;) {
        TarnStageModel *model = stage->models.items[i];
        if (model->users > 0) {
            continue;
        }
        stage->models.items[i] = stage->models.items[--stage->models.count];
        tarn_map_put(&stage->models_by_key, stage->models.items[i]->key, i);
        tarn_map_remove(&stage->models_by_key, model->key);
        tarn_asset_release(stage->materials.assets, model->handle);
        tarn_array_free(&model->slots);
        tarn_free(model);
    }
}

typedef struct Builder {
    TarnStage *stage;
    TarnEntity entity; // null for a member of a crowd
    uint32_t *first_slot;
    const TarnMat4 *matrix;
    TarnMaterialKey material; // what all its materials share
} Builder;

static uint8_t to_byte(float value) {
    return (uint8_t)(tarn_clamp(value, 0, 1) * 255 + 0.5f);
}

static uint16_t to_half(float value) {
    return tarn_half_from_float(tarn_max(value, 0));
}

static TarnInstance instance_of(TarnColor color, TarnColor glow, uint32_t layers, bool cast_shadows) {
    return (TarnInstance){
        .flags = (layers & TARN_ALL_LAYERS) | (cast_shadows ? TARN_INSTANCE_CASTS_SHADOW : 0),
        .color = {to_half(color.r), to_half(color.g), to_half(color.b), to_half(color.a)},
        .glow = {to_half(glow.r), to_half(glow.g), to_half(glow.b)},
        .metallic = 255,
        .roughness = 255,
    };
}

static void add_slot(const Builder *builder, TarnBatchKey key, const TarnMaterialKey *material, TarnSlot slot,
                     TarnInstance instance) {
    TarnStage *stage = builder->stage;
    key.material = tarn_materials_find(&stage->materials, material);
    slot.next = *builder->first_slot;
    *builder->first_slot = tarn_slot_add(stage, key, slot, instance, builder->matrix);
}

static void build_primitive(const Builder *builder, const TarnPrimitive *primitive) {
    TarnInstance instance = instance_of(primitive->color, primitive->glow, primitive->layers, primitive->cast_shadows);
    TarnMaterialKey material = builder->material;
    material.material = primitive->material;
    if (tarn_asset_ref_is_null(primitive->material)) {
        material.texture = primitive->texture;
        instance.metallic = to_byte(primitive->metallic);
        instance.roughness = to_byte(primitive->roughness);
    }
    material.options = TARN_MATERIAL_PLAIN;
    material.options |= primitive->grid ? TARN_MATERIAL_GRID : 0;
    material.options |= primitive->color.a < 1 ? TARN_MATERIAL_BLEND : 0;
    material.options |= primitive->shape == TARN_SHAPE_PLANE ? TARN_MATERIAL_TWO_SIDED : 0;
    TarnBatchKey key = {.mesh = tarn_gpu_shape(tarn_primitive_shape(primitive))};
    add_slot(builder, key, &material, (TarnSlot){.scale = tarn_primitive_scale(primitive)}, instance);
}

static uint32_t pack_pair(float first, float second) {
    return (uint32_t)lrintf(tarn_clamp(first, 0, 1) * UINT16_MAX) |
           (uint32_t)lrintf(tarn_clamp(second, 0, 1) * UINT16_MAX) << 16;
}

static void build_sprite(const Builder *builder, const TarnSprite *sprite) {
    TarnInstance instance = instance_of(sprite->color, (TarnColor){0}, sprite->layers, true);
    instance.metallic = 0;
    instance.flags |= TARN_INSTANCE_SPRITE;
    instance.flags |= sprite->billboard != TARN_BILLBOARD_OFF ? TARN_INSTANCE_BILLBOARD : 0;
    instance.flags |= sprite->billboard == TARN_BILLBOARD_UPRIGHT ? TARN_INSTANCE_UPRIGHT : 0;
    instance.extra[0] = pack_pair(sprite->region.x, sprite->region.y);
    instance.extra[1] = pack_pair(sprite->region.z, sprite->region.w);
    TarnMaterialKey material = builder->material;
    material.texture = sprite->texture;
    material.options = TARN_MATERIAL_PLAIN | TARN_MATERIAL_TWO_SIDED;
    material.options |= sprite->cutout ? TARN_MATERIAL_CUTOUT : TARN_MATERIAL_BLEND;
    material.options |= sprite->lit ? 0 : TARN_MATERIAL_UNLIT;
    TarnBatchKey key = {.mesh = tarn_gpu_shape(tarn_sprite_shape(sprite))};
    add_slot(builder, key, &material, (TarnSlot){.scale = {sprite->size.x, sprite->size.y, 1}}, instance);
}

static TarnAssetRef material_for(TarnStageModel *model, const TarnMeshRenderer *renderer, const TarnMesh *mesh,
                                 uint32_t slot) {
    TarnAssetRef own = slot < mesh->material_count ? mesh->materials[slot] : (TarnAssetRef){0};
    if (!renderer->mesh.part && renderer->materials.count > 0) {
        if (model->slots.count == 0) {
            list_material_slots(model);
        }
        slot = whole_model_slot(model, own);
    }
    bool replaced = slot < renderer->materials.count && !tarn_asset_ref_is_null(renderer->materials.items[slot]);
    return replaced ? renderer->materials.items[slot] : own;
}

static void build_placing(const Builder *builder, TarnStageModel *model, const TarnMeshRenderer *renderer,
                          uint32_t index) {
    TarnStage *stage = builder->stage;
    TarnPlacing placing = tarn_placing_at(model->data, renderer, index);
    const TarnMesh *mesh = placing.mesh;
    if (!mesh && renderer->mesh.part) {
        tarn_log_about(TARN_LOG_WARNING, (TarnLogSubject){.entity = tarn_entity_id(stage->world, builder->entity)},
                       "%s: MeshRenderer.mesh: %s has no \"%s\"", tarn_entity_name(stage->world, builder->entity),
                       tarn_asset_reference(stage->materials.assets, model->handle).path, renderer->mesh.part);
    }
    if (!mesh || mesh->submesh_count == 0) {
        return;
    }
    TarnBatchKey key = {.mesh = tarn_gpu_mesh(mesh, (TarnId){(uintptr_t)stage->materials.assets, model->version})};
    TarnInstance instance = instance_of(renderer->tint, renderer->glow, renderer->layers, renderer->cast_shadows);
    TarnSlot slot = {.local = placing.matrix, .scale = {1, 1, 1}};
    if ((placing.skin || mesh->morph_target_count > 0) && !tarn_entity_is_null(builder->entity)) {
        key.posed = true;
        slot.local = NULL;
        slot.pose = tarn_pose_add(stage, builder->entity, index, key.mesh, mesh);
        instance.flags |= TARN_INSTANCE_POSED;
        instance.extra[0] = stage->poses.items[slot.pose - 1].words.first;
    }
    TarnMaterialKey material = builder->material;
    material.options =
        (renderer->tint.a < 1 ? TARN_MATERIAL_BLEND : 0) | (key.mesh->colored ? TARN_MATERIAL_COLORED_MESH : 0);
    for (key.submesh = 0; key.submesh < mesh->submesh_count; key.submesh++) {
        material.material = material_for(model, renderer, mesh, mesh->submeshes[key.submesh].material_slot);
        add_slot(builder, key, &material, slot, instance);
    }
    if (slot.pose) {
        stage->poses.items[slot.pose - 1].first_slot = *builder->first_slot;
    }
}

static TarnStageModel *build_mesh(const Builder *builder, const TarnMeshRenderer *renderer) {
    TarnStageModel *model = find_model(builder->stage, renderer->mesh);
    if (!model) {
        return NULL;
    }
    model->users++;
    await_model(&builder->stage->materials, model);
    for (uint32_t i = 0; model->data && i < tarn_placing_count(model->data, renderer); i++) {
        build_placing(builder, model, renderer, i);
    }
    return model;
}

uint32_t tarn_stage_build_look(TarnStage *stage, const TarnLook *look, const TarnMat4 *matrix, TarnStageModel **model) {
    uint32_t first_slot = 0;
    Builder builder = {.stage = stage, .first_slot = &first_slot, .matrix = matrix};
    *model = look->renderer ? build_mesh(&builder, look->renderer) : NULL;
    if (look->primitive) {
        build_primitive(&builder, look->primitive);
    }
    return first_slot;
}

void tarn_stage_clear_entity(TarnStage *stage, uint32_t index) {
    for (uint32_t slot = stage->first_slots.items[index]; slot;) {
        TarnSlot removed = stage->slots.items[slot];
        if (removed.pose) {
            tarn_pose_remove(stage, removed.pose);
        }
        tarn_slot_remove(stage, slot);
        slot = removed.next;
    }
    stage->first_slots.items[index] = 0;
    TarnEntityRecord *record = &stage->records.items[index];
    if (record->model) {
        record->model->users--;
    }
    *record = (TarnEntityRecord){.entity = record->entity};
}

static void rebuild(TarnStage *stage, uint32_t index) {
    tarn_stage_clear_entity(stage, index);
    TarnEntityRecord *record = &stage->records.items[index];
    const TarnWorldTransform *transform = tarn_get(stage->world, record->entity, TarnWorldTransform);
    if (!transform || !tarn_entity_is_active(stage->world, record->entity)) {
        return;
    }
    const void *values[TARN_DRAWN_KINDS];
    for (int kind = 0; kind < TARN_DRAWN_KINDS; kind++) {
        values[kind] = tarn_component_if_enabled(stage->world, record->entity, tarn_drawn_components[kind]);
        record->signatures[kind] = tarn_drawn_signature(kind, values[kind]);
    }
    Builder builder = {.stage = stage,
                       .entity = record->entity,
                       .first_slot = &stage->first_slots.items[index],
                       .matrix = &transform->matrix};
    const TarnCameraTexture *screen = values[TARN_DRAWN_CAMERA_TEXTURE];
    if (screen) {
        builder.material = (TarnMaterialKey){
            .camera = screen->camera.id, .camera_width = screen->width, .camera_height = screen->height};
    }
    if (values[TARN_DRAWN_PRIMITIVE]) {
        build_primitive(&builder, values[TARN_DRAWN_PRIMITIVE]);
    }
    if (values[TARN_DRAWN_SPRITE]) {
        build_sprite(&builder, values[TARN_DRAWN_SPRITE]);
    }
    if (values[TARN_DRAWN_MESH]) {
        record->model = build_mesh(&builder, values[TARN_DRAWN_MESH]);
    }
}

void tarn_stage_rebuild_queued(TarnStage *stage) {
    // All the models start loading before any is waited for.
    for (uint32_t i = 0; i < stage->pending.count; i++) {
        TarnEntity entity = stage->records.items[stage->pending.items[i]].entity;
        const TarnMeshRenderer *renderer = tarn_get(stage->world, entity, TarnMeshRenderer);
        if (renderer && tarn_entity_is_active(stage->world, entity)) {
            find_model(stage, renderer->mesh);
        }
    }
    for (uint32_t i = 0; i < stage->pending.count; i++) {
        rebuild(stage, stage->pending.items[i]);
    }
    stage->pending.count = 0;
    stage->rebuilds++;
    tarn_stage_collect_models(stage);
}
