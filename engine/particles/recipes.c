#include "particles/recipes.h"

#include "asset/art_types.h"
#include "ecs/value.h"

#define IDLE_FRAMES 600

static void release_textures(TarnAssets *assets, TarnRecipe *recipe) {
    for (uint32_t i = 0; i < recipe->emitter_count; i++) {
        tarn_asset_release(assets, recipe->textures[i].handle);
        tarn_shared_texture_release(recipe->textures[i].shared);
    }
}

static void destroy_recipe(TarnAssets *assets, TarnRecipe *recipe) {
    release_textures(assets, recipe);
    tarn_asset_release(assets, recipe->handle);
    tarn_free(recipe->emitters);
    tarn_free(recipe);
}

static void bake(TarnAssets *assets, TarnRecipe *recipe) {
    const TarnEffect *effect = tarn_asset_data(assets, recipe->handle, &tarn_particles_type);
    TarnRecipe old = *recipe;
    recipe->version = tarn_asset_version(assets, recipe->handle);
    recipe->emitter_count = effect ? effect->emitters.count : tarn_asset_ref_is_null(recipe->reference);
    recipe->emitters = TARN_NEW_ARRAY(TarnBakedEmitter, recipe->emitter_count);
    for (uint32_t i = 0; i < recipe->emitter_count; i++) {
        const TarnEmitter *source = effect ? &effect->emitters.items[i] : &tarn_emitter_defaults;
        tarn_emitter_bake(&recipe->emitters[i], source);
        recipe->textures[i] =
            (TarnEmitterTexture){.handle = tarn_asset_acquire(assets, source->texture, &tarn_texture_type)};
    }
    release_textures(assets, &old);
    tarn_free(old.emitters);
}

TarnRecipe *tarn_recipe_for(TarnEffects *effects, TarnAssetRef reference) {
    for (uint32_t i = 0; i < effects->recipes.count; i++) {
        if (tarn_asset_ref_equal(effects->recipes.items[i]->reference, reference)) {
            return effects->recipes.items[i];
        }
    }
    TarnAssets *assets = tarn_world_assets(effects->world);
    TarnRecipe *recipe = TARN_NEW(TarnRecipe);
    recipe->reference = reference;
    recipe->handle = tarn_asset_acquire(assets, reference, &tarn_particles_type);
    recipe->last_used = effects->frame;
    tarn_asset_wait(assets, recipe->handle, NULL);
    bake(assets, recipe);
    tarn_array_push(&effects->recipes, recipe);
    return recipe;
}

void tarn_recipes_follow_assets(TarnEffects *effects) {
    TarnAssets *assets = tarn_world_assets(effects->world);
    for (uint32_t i = 0; i < effects->recipes.count; i++) {
        if (effects->recipes.items[i]->version != tarn_asset_version(assets, effects->recipes.items[i]->handle)) {
            bake(assets, effects->recipes.items[i]);
        }
    }
}

void tarn_recipes_drop_idle(TarnEffects *effects) {
    for (uint32_t i = effects->recipes.count; i-- > 0;) {
        if (effects->recipes.items[i]->last_used + IDLE_FRAMES < effects->frame) {
            destroy_recipe(tarn_world_assets(effects->world), effects->recipes.items[i]);
            tarn_array_remove(&effects->recipes, i);
        }
    }
}

void tarn_recipes_free(TarnEffects *effects) {
    for (uint32_t i = 0; i < effects->recipes.count; i++) {
        destroy_recipe(tarn_world_assets(effects->world), effects->recipes.items[i]);
    }
    tarn_array_free(&effects->recipes);
}
