#pragma once

#include <tarn/asset.h>

// Rises when an asset changes that has been loaded at some time, unless it is of a type that is only drawn. Takes NULL.
uint64_t tarn_assets_gameplay_changes(const TarnAssets *assets);
