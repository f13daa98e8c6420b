// Tile recipes: rules that choose what a cell shows from its neighbours. The *.recipe.json format.
#pragma once

#include "asset/document.h"
#include "tiles/grid.h"

#define TARN_MAX_RECIPE_RULES 256
#define TARN_MAX_RECIPE_ITEMS 64  // in each other list
#define TARN_MAX_RECIPE_PIECES 16 // in one cell; more are left out

// North is -Z and east is +X. The first eight go clockwise, seen from above.
typedef enum TarnNeighborSide {
    TARN_TO_NORTH,
    TARN_TO_NORTH_EAST,
    TARN_TO_EAST,
    TARN_TO_SOUTH_EAST,
    TARN_TO_SOUTH,
    TARN_TO_SOUTH_WEST,
    TARN_TO_WEST,
    TARN_TO_NORTH_WEST,
    TARN_TO_ABOVE,
    TARN_TO_BELOW,
    TARN_NEIGHBOR_COUNT
} TarnNeighborSide;

typedef enum TarnNeighborTest {
    TARN_NEIGHBOR_SAME,
    TARN_NEIGHBOR_OTHER,
    TARN_NEIGHBOR_EMPTY,
    TARN_NEIGHBOR_FILLED,
    TARN_NEIGHBOR_NAMED,
    TARN_NEIGHBOR_NOT_NAMED,
} TarnNeighborTest;

typedef struct TarnRecipeCondition {
    TarnNeighborSide side;
    TarnNeighborTest is;
    TarnString name;
} TarnRecipeCondition;

typedef struct TarnRecipeVariant {
    TarnAssetRef tile;
    float weight;
    float yaw;
    TarnVec3 offset;
    TarnVec3 scale;
} TarnRecipeVariant;

typedef struct TarnRecipeProp {
    TarnAssetRef prop;
    float chance;
    uint32_t count;
    TarnVec3 offset;
    float spread;
    float yaw;
    bool random_yaw;
    float min_scale;
    float max_scale;
    bool collides;
} TarnRecipeProp;

typedef enum TarnRuleTurning {
    TARN_TURN_TO_FIT,
    TARN_TURN_NEVER,
    TARN_TURN_AT_RANDOM,
    TARN_TURN_EVERY_FIT,
} TarnRuleTurning;

typedef struct TarnRecipeRule {
    TarnString name;
    TARN_ARRAY(TarnRecipeCondition) neighbors;
    TarnRuleTurning turn;
    bool mirror;
    float chance;
    bool continues;
    bool collides;
    TARN_ARRAY(TarnRecipeVariant) variants;
    TARN_ARRAY(TarnRecipeProp) props;
} TarnRecipeRule;

typedef struct TarnRecipe {
    TARN_ARRAY(TarnString) joins;
    TARN_ARRAY(TarnRecipeRule) rules;
} TarnRecipe;

extern const TarnAssetType tarn_recipe_type;
extern const TarnStruct tarn_recipe_struct, tarn_recipe_rule_struct, tarn_recipe_variant_struct,
    tarn_recipe_prop_struct;
extern const char *const tarn_neighbor_side_names[];
extern const char *const tarn_neighbor_test_names[];
// In cells, as x, y and z.
extern const int8_t tarn_neighbor_offsets[TARN_NEIGHBOR_COUNT][3];

typedef struct TarnNeighbor {
    const char *name; // in the palette; NULL for an empty cell
    bool same;
} TarnNeighbor;

typedef struct TarnRecipeCell {
    int32_t x, y, z;
    uint32_t seed;
    TarnNeighbor neighbors[TARN_NEIGHBOR_COUNT];
} TarnRecipeCell;

// Scaled, then turned, then moved.
typedef struct TarnRecipePiece {
    TarnAssetRef asset;
    TarnVec3 offset; // in cells, from where a plain tile stands
    float yaw;
    TarnVec3 scale; // x is negative for a mirror image
    bool collides;
    uint32_t rule; // which placed it
} TarnRecipePiece;

// Its neighbours are those on the same layer.
TarnRecipeCell tarn_grid_surroundings(const TarnTileGrid *grid, uint32_t layer, TarnCell cell);
// What the cell shows: a pure function of its arguments. Returns the number of pieces.
uint32_t tarn_recipe_resolve(const TarnRecipe *recipe, const TarnRecipeCell *cell,
                             TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES]);
// Whether its conditions hold in any way that it may turn, whatever its chance and tiles.
bool tarn_recipe_rule_fits(const TarnRecipe *recipe, const TarnRecipeRule *rule, const TarnRecipeCell *cell);
