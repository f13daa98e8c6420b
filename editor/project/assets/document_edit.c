#include "project/assets/document_edit.h"

#include "ecs/value.h"
#include "ecs/value_json.h"

void *tarn_document_edit_begin(TarnEditor *editor, TarnAssetRef asset, const TarnAssetType *type, TarnError *error) {
    const void *loaded = tarn_asset_require(tarn_editor_assets(editor), asset, type, error);
    return loaded ? tarn_struct_new(type->document->type, loaded) : NULL;
}

bool tarn_document_edit_end(TarnEditor *editor, TarnAssetRef asset, const TarnAssetType *type, void *value, bool saves,
                            TarnError *error) {
    TarnAssets *assets = tarn_editor_assets(editor);
    const void *loaded = saves ? tarn_asset_require(assets, asset, type, error) : NULL;
    TarnJsonWriter parameters = {0};
    if (loaded) {
        tarn_assets_resolve(assets, &asset);
        tarn_json_begin_object(&parameters, NULL);
        tarn_json_write_id(&parameters, "asset", asset.id);
        tarn_json_begin_object(&parameters, "fields");
        tarn_struct_write(&(TarnValueWriter){&parameters, assets}, type->document->type, value, loaded, NULL);
        tarn_json_end_object(&parameters);
        tarn_json_end_object(&parameters);
    }
    bool saved =
        loaded && tarn_editor_execute_text(editor, "asset.set", parameters.text.data, NULL, error) == TARN_STATUS_OK;
    tarn_buffer_free(&parameters.text);
    tarn_struct_delete(type->document->type, value);
    return saved;
}
