// Where new entities go, and what dropping an asset does.
#pragma once

#include "tools/viewport/picking.h"

typedef enum TarnDropKind {
    TARN_DROP_NOTHING,
    TARN_DROP_INSTANCE, // a model or a prefab
    TARN_DROP_MESH,
    TARN_DROP_EFFECT,
    TARN_DROP_TILES,
    TARN_DROP_MATERIAL,
    TARN_DROP_TEXTURE,
} TarnDropKind;

TarnDropKind tarn_drop_kind(TarnAssets *assets, TarnAssetRef asset);
// Where the origin of something new with these bounds goes for a point of the viewport.
TarnVec3 tarn_drop_position(TarnViewport *viewport, TarnVec2 point, TarnAabb bounds);
// What a material or a texture would go on there; it may be null.
TarnEntity tarn_drop_receiver(TarnViewport *viewport, TarnVec2 point);
void tarn_request_asset_reference(TarnRequest *request, const char *key, TarnAssetRef asset);
