// Small pictures of the assets on screen, made a few at a time and kept in .tarn/thumbnails/.
#pragma once

#include "project/assets/database.h"

typedef struct TarnThumbnails TarnThumbnails;

typedef struct TarnThumbnail {
    struct TarnGpuTexture *image; // NULL while there is none
    const char *error;            // why the asset does not load, if that is known
} TarnThumbnail;

TarnThumbnails *tarn_thumbnails_create(TarnAssetDatabase *database, TarnAssets *assets);
void tarn_thumbnails_destroy(TarnThumbnails *thumbnails);
// What there is now; asking is what has one made, and with `wait` at once. It lasts until the next work.
TarnThumbnail tarn_thumbnail(TarnThumbnails *thumbnails, TarnId asset, bool wait);
// Spends a few milliseconds on those asked for since the last call. Like waiting, this opens the graphics device.
void tarn_thumbnails_work(TarnThumbnails *thumbnails);
// Whether any of those is still to be made.
bool tarn_thumbnails_are_pending(const TarnThumbnails *thumbnails);
