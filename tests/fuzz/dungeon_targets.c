// Tile recipes and dungeon designs: what reads must also run.
#include "fuzz.h"

#include "core/memory.h"
#include "ecs/value.h"
#include "tiles/dungeon_plan.h"
#include "tiles/recipe.h"

static void resolve_some_cells(const TarnRecipe *recipe) {
    for (uint32_t pattern = 0; pattern < 1u << TARN_NEIGHBOR_COUNT; pattern += 37) {
        TarnRecipeCell cell = {.x = (int32_t)pattern};
        for (uint32_t side = 0; side < TARN_NEIGHBOR_COUNT; side++) {
            bool same = pattern >> side & 1;
            cell.neighbors[side] = (TarnNeighbor){same || side % 3 ? "wall" : NULL, same};
        }
        TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES];
        TARN_REQUIRE(tarn_recipe_resolve(recipe, &cell, pieces) <= TARN_MAX_RECIPE_PIECES);
    }
}

FUZZER(dungeon) {
    TarnRecipe *recipe = tarn_asset_document_read(tarn_recipe_type.document, "input", input.data, input.size, NULL);
    if (recipe) {
        resolve_some_cells(recipe);
        tarn_struct_delete(&tarn_recipe_struct, recipe);
    }
    TarnDungeonDesign *design =
        tarn_asset_document_read(tarn_dungeon_type.document, "input", input.data, input.size, NULL);
    if (design) {
        TarnDungeonPlan plan = tarn_dungeon_plan(design);
        TARN_REQUIRE(tarn_plan_cell(&plan, plan.spots.items[TARN_SPOT_EXIT].cell)->distance != UINT32_MAX);
        tarn_dungeon_plan_free(&plan);
        tarn_struct_delete(&tarn_dungeon_design_struct, design);
    }
}
