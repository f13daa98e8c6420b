// The tile recipe editor: rules on the left, a sample map in the middle, and the chosen rule's fields on the right.
#pragma once

#include "tiles/recipe.h"
#include "tools/asset_browser/thumbnails.h"
#include "tools/asset_tool/asset_tool.h"
#include "tools/stage/preview.h"

#include <tarn/tiles.h>

typedef struct SampleCell {
    int32_t x, y, z;
    TarnString name; // empty for the recipe's own tile
} SampleCell;

typedef struct RecipeSettings {
    TarnAssetRef asset;
    TarnPreviewSettings stage;
    bool own_sample; // else it is the shape that suits the recipe
    TARN_ARRAY(SampleCell) sample;
    float cell_size;
    uint32_t seed;
    TarnString brush;
    int32_t level;
} RecipeSettings;

typedef struct RecipeState {
    TarnPreview *preview;
    TarnThumbnails *thumbnails;
    uint32_t rule;
    uint32_t variant;
    TarnId map;     // the entity that shows the sample
    TarnId painted; // all that it was painted from
    TarnVec3 cell_size;
    TarnId framed; // the asset and the cell size that the camera was aimed for
    bool erasing;
    TarnCell stroke; // where the pointer last was
} RecipeState;

extern const TarnStruct tarn_sample_cell_struct;

// The clickable picture of a rule's conditions, with the top left corner there.
void tarn_recipe_draw_diagram(TarnToolContext *context, TarnRecipeRule *rule, TarnVec2 corner);
#define DIAGRAM_CELL 22.0f
#define DIAGRAM_WIDTH (4 * DIAGRAM_CELL + 4)

void tarn_recipe_turn_variant(TarnToolContext *context, TarnRecipeVariant *variant);
// The models and prefabs that are dropped on the last widget in this frame.
uint32_t tarn_recipe_dropped_tiles(TarnToolContext *context, const TarnAssetRef **tiles);
void tarn_recipe_draw_rules(TarnToolContext *context, TarnRecipe *recipe);
void tarn_recipe_draw_sample_bar(TarnToolContext *context, const TarnRecipe *recipe);
void tarn_recipe_draw_sample(TarnToolContext *context, const TarnRecipe *recipe);
