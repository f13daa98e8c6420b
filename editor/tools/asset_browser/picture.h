// Pictures of assets, for thumbnails and previews.
#pragma once

#include "asset/source.h"
#include "render/target.h"

typedef enum TarnChannels {
    TARN_CHANNELS_ALL, // over a checkerboard
    TARN_CHANNELS_COLOR,
    TARN_CHANNELS_RED,
    TARN_CHANNELS_GREEN,
    TARN_CHANNELS_BLUE,
    TARN_CHANNELS_ALPHA
} TarnChannels;

typedef struct TarnPictureView {
    float yaw;
    float pitch;
    float zoom;
    TarnChannels channels;
    bool is_thumbnail;
    bool is_moving; // speed then counts for more than quality
} TarnPictureView;

// Holds one asset, and for those that the renderer draws, a small scene of it. All zero is empty.
typedef struct TarnPictureSubject {
    TarnAssets *assets;
    TarnAssetEntry entry;
    TarnAssetHandle handle;
    TarnWorld *world;
    uint64_t world_version;
} TarnPictureSubject;

bool tarn_picture_exists_for(const char *type);
// Whether turning and zooming mean anything for that type.
bool tarn_picture_orbits(const char *type);

// Starts loading the asset in place of the one before.
void tarn_picture_subject_set(TarnPictureSubject *subject, TarnAssets *assets, const TarnAssetEntry *entry);
void tarn_picture_subject_clear(TarnPictureSubject *subject);
// Fills the target. It waits for the asset, so ask its handle first.
bool tarn_picture_draw(TarnPictureSubject *subject, TarnPictureView view, TarnTarget *target, TarnError *error);
