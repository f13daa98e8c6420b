// The effect assets that a world plays, baked once for all that use them.
#pragma once

#include "particles/effects.h"

// It waits for the asset. A null reference gives one emitter with its defaults.
TarnRecipe *tarn_recipe_for(TarnEffects *effects, TarnAssetRef reference);
// Bakes again those whose asset has changed.
void tarn_recipes_follow_assets(TarnEffects *effects);
void tarn_recipes_drop_idle(TarnEffects *effects);
void tarn_recipes_free(TarnEffects *effects);
