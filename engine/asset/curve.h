#pragma once

#include <tarn/asset.h>
#include <tarn/curve.h>

// A *.gradient.json file. Its data is a TarnGradient.
extern const TarnAssetType tarn_gradient_type;
