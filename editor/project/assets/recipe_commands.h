// What new tile recipes start as.
#pragma once

// For the "preset" of asset.create_recipe; ended by NULL.
extern const char *const tarn_recipe_preset_names[];
