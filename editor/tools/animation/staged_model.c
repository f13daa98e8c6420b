#include "tools/animation/staged_model.h"

#include "asset/art_types.h"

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
