#include "tools/animation/staged_model.h"

#include "asset/art_types.h"
#include "scene/scene_local.h"

#include <tarn/hierarchy.h>

TarnEntity tarn_preview_show_model(TarnPreview *preview, TarnStagedModel *staged, TarnAssetRef model, TarnId purpose) {
    TarnWorld *world = tarn_preview_world(preview);
    TarnAssets *assets = tarn_world_assets(world);
    TarnAssetHandle handle = tarn_asset_acquire(assets, model, &tarn_model_type);
    tarn_asset_wait(assets, handle, NULL);
    TarnId key = tarn_hash_pair(tarn_hash_pair(purpose, model.id), tarn_number_key(tarn_asset_version(assets, handle)));
    tarn_asset_release(assets, handle);
    if (!tarn_id_equal(key, staged->key)) {
        tarn_preview_clear(preview);
        tarn_scene_instantiate(world, model, NULL, tarn_preview_root(preview), NULL);
        if (!tarn_id_equal(model.id, staged->model)) {
            tarn_preview_frame(preview);
        }
        *staged = (TarnStagedModel){model.id, key};
    }
    return tarn_entity_first_child(world, tarn_preview_root(preview));
}

TarnEntity tarn_preview_show_copy(TarnPreview *preview, TarnStagedModel *staged, TarnEditor *editor,
                                  TarnEntity original) {
    TarnWorld *world = tarn_preview_world(preview);
    const TarnWorld *scene = tarn_editor_edited_world(editor);
    TarnId id = tarn_entity_id(scene, original);
    TarnId key = tarn_hash_pair(id, tarn_number_key(tarn_editor_revision(editor)));
    if (!tarn_id_equal(key, staged->key)) {
        tarn_preview_clear(preview);
        TARN_EACH_IN_SUBTREE(entity, scene, original) {
            bool is_top = tarn_entity_equal(entity, original);
            TarnPart parts[TARN_MAX_COMPONENTS];
            TarnEntity parent =
                is_top ? tarn_preview_root(preview)
                       : tarn_entity_by_id(world, tarn_entity_id(scene, tarn_entity_parent(scene, entity)));
            TarnEntity copy = tarn_scene_create(
                world, &(TarnEntityPlan){.id = tarn_entity_id(scene, entity),
                                         .name = tarn_entity_name(scene, entity),
                                         .parent = parent,
                                         .disabled = !is_top && !tarn_entity_is_enabled(scene, entity),
                                         .parts = parts,
                                         .part_count = tarn_entity_parts(scene, entity, parts)});
            if (is_top) {
                tarn_add(world, copy, TarnTransform)->position = (TarnVec3){0};
            }
        }
        if (!tarn_id_equal(id, staged->model)) {
            tarn_preview_frame(preview);
        }
        *staged = (TarnStagedModel){id, key};
    }
    return tarn_entity_by_id(world, id);
}
