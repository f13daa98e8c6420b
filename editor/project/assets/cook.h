// Cooking an asset, through the cache in .tarn/cooked/.
#pragma once

#include "project/assets/database_local.h"

// Begin and finish on the main thread; in between, read on any.
TarnAssetFetch *tarn_cook_begin(TarnAssetDatabase *database, const TarnAssetEntry *entry);
// All three at once.
bool tarn_cook_now(TarnAssetDatabase *database, const TarnAssetEntry *entry, TarnBuffer *cooked, TarnError *error);
// What the asset last cooked to, whatever its source is now. False if the cache has nothing.
bool tarn_cook_last_good(const TarnAssetDatabase *database, TarnId id, TarnBuffer *cooked);
void tarn_cook_forget(const TarnAssetDatabase *database, TarnId id);
