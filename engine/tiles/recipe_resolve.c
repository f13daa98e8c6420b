// Applies a recipe's rules to one cell.
#include "tiles/recipe.h"

#include "core/hash.h"

// A pose is a number of quarter turns to the left, plus MIRRORED.
#define MIRRORED 4u
#define POSE_COUNT 8u

const int8_t tarn_neighbor_offsets[TARN_NEIGHBOR_COUNT][3] = {
    {0, 0, -1}, {1, 0, -1}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 1, 0}, {0, -1, 0},
};

typedef struct Resolving {
    const TarnRecipeCell *cell;
    uint32_t rule;
    TarnRecipePiece *pieces;
    uint32_t count;
} Resolving;

// Each choice has a stream of its own, so that a new prop leaves the variants where they were.
static TarnRandom stream_for(const Resolving *resolving, uint32_t pose, uint32_t choice) {
    const TarnRecipeCell *cell = resolving->cell;
    uint32_t key[] = {
        (uint32_t)cell->x, (uint32_t)cell->y, (uint32_t)cell->z, cell->seed, resolving->rule, pose, choice};
    return (TarnRandom){tarn_hash_bytes(key, sizeof key).low};
}

static bool happens(TarnRandom *random, float chance) {
    return tarn_random_range(random, 0, 1) < chance || chance >= 1;
}

static uint32_t same_sides(const TarnRecipe *recipe, const TarnRecipeCell *cell) {
    uint32_t sides = 0;
    for (uint32_t side = 0; side < TARN_NEIGHBOR_COUNT; side++) {
        const TarnNeighbor *neighbor = &cell->neighbors[side];
        bool same = neighbor->same;
        for (uint32_t i = 0; !same && neighbor->name && i < recipe->joins.count; i++) {
            same = tarn_text_equal(neighbor->name, recipe->joins.items[i].text);
        }
        sides |= (uint32_t)same << side;
    }
    return sides;
}

static uint32_t side_in_pose(uint32_t side, uint32_t pose) {
    if (side >= TARN_TO_ABOVE) {
        return side;
    }
    return ((pose & MIRRORED ? 8 - side : side) + 8 - 2 * (pose % 4)) % 8;
}

static bool holds(const TarnRecipeCondition *condition, const TarnRecipeCell *cell, uint32_t same, uint32_t pose) {
    uint32_t side = side_in_pose(condition->side, pose);
    const char *name = cell->neighbors[side].name;
    switch (condition->is) {
    case TARN_NEIGHBOR_SAME:
        return same >> side & 1;
    case TARN_NEIGHBOR_OTHER:
        return !(same >> side & 1);
    case TARN_NEIGHBOR_EMPTY:
        return !name;
    case TARN_NEIGHBOR_FILLED:
        return name != NULL;
    default:
        return tarn_text_equal(name, tarn_string_get(condition->name)) == (condition->is == TARN_NEIGHBOR_NAMED);
    }
}

static uint32_t fitting_poses(const TarnRecipeRule *rule, const TarnRecipeCell *cell, uint32_t same,
                              uint32_t poses[POSE_COUNT]) {
    uint32_t count = 0;
    uint32_t fitted_turns = 0;
    for (uint32_t pose = 0; pose < (rule->mirror ? POSE_COUNT : MIRRORED); pose++) {
        // One side gets one wall, even if its mirror image would fit there too.
        bool fits = rule->turn == TARN_TURN_NEVER       ? pose % 4 == 0
                    : rule->turn == TARN_TURN_EVERY_FIT ? !(fitted_turns >> pose % 4 & 1)
                                                        : true;
        for (uint32_t i = 0; fits && i < rule->neighbors.count; i++) {
            fits = holds(&rule->neighbors.items[i], cell, same, pose);
        }
        if (fits) {
            poses[count++] = pose;
            fitted_turns |= 1u << pose % 4;
        }
    }
    return count;
}

bool tarn_recipe_rule_fits(const TarnRecipe *recipe, const TarnRecipeRule *rule, const TarnRecipeCell *cell) {
    uint32_t poses[POSE_COUNT];
    return fitting_poses(rule, cell, same_sides(recipe, cell), poses) > 0;
}

static void place(Resolving *resolving, uint32_t pose, TarnRecipePiece piece) {
    if (tarn_asset_ref_is_null(piece.asset) || resolving->count == TARN_MAX_RECIPE_PIECES) {
        return;
    }
    if (pose & MIRRORED) {
        piece.offset.x = -piece.offset.x;
        piece.scale.x = -piece.scale.x;
        piece.yaw = -piece.yaw;
    }
    for (uint32_t turn = 0; turn < pose % 4; turn++) {
        piece.offset = tarn_vec3(piece.offset.z, piece.offset.y, -piece.offset.x);
    }
    piece.yaw += (float)(pose % 4) * (TARN_PI / 2);
    resolving->pieces[resolving->count++] = piece;
}

static const TarnRecipeVariant *choose_variant(const TarnRecipeRule *rule, TarnRandom *random) {
    float total = 0;
    for (uint32_t i = 0; i < rule->variants.count; i++) {
        total += rule->variants.items[i].weight;
    }
    float left = tarn_random_range(random, 0, total);
    const TarnRecipeVariant *chosen = NULL;
    for (uint32_t i = 0; i < rule->variants.count && left >= 0; i++) {
        chosen = rule->variants.items[i].weight > 0 ? &rule->variants.items[i] : chosen;
        left -= rule->variants.items[i].weight;
    }
    return chosen;
}

static void scatter(Resolving *resolving, uint32_t pose, const TarnRecipeProp *prop, TarnRandom random) {
    for (uint32_t i = 0; i < prop->count; i++) {
        bool appears = happens(&random, prop->chance);
        TarnVec3 offset = prop->offset;
        offset.x += tarn_random_range(&random, -prop->spread, prop->spread);
        offset.z += tarn_random_range(&random, -prop->spread, prop->spread);
        float yaw = tarn_random_range(&random, 0, 2 * TARN_PI);
        float size = tarn_random_range(&random, prop->min_scale, prop->max_scale);
        if (appears) {
            place(resolving, pose,
                  (TarnRecipePiece){prop->prop,
                                    offset,
                                    prop->random_yaw ? yaw : prop->yaw,
                                    {size, size, size},
                                    prop->collides,
                                    resolving->rule});
        }
    }
}

// Returns whether the rule's chance came up.
static bool apply(Resolving *resolving, const TarnRecipeRule *rule, uint32_t pose) {
    TarnRandom random = stream_for(resolving, pose, 0);
    if (!happens(&random, rule->chance)) {
        return false;
    }
    const TarnRecipeVariant *variant = choose_variant(rule, &random);
    if (variant) {
        place(resolving, pose,
              (TarnRecipePiece){variant->tile, variant->offset, variant->yaw, variant->scale, rule->collides,
                                resolving->rule});
    }
    for (uint32_t i = 0; i < rule->props.count; i++) {
        scatter(resolving, pose, &rule->props.items[i], stream_for(resolving, pose, 1 + i));
    }
    return true;
}

uint32_t tarn_recipe_resolve(const TarnRecipe *recipe, const TarnRecipeCell *cell,
                             TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES]) {
    Resolving resolving = {.cell = cell, .pieces = pieces};
    uint32_t same = same_sides(recipe, cell);
    for (; resolving.rule < recipe->rules.count; resolving.rule++) {
        const TarnRecipeRule *rule = &recipe->rules.items[resolving.rule];
        uint32_t poses[POSE_COUNT];
        uint32_t count = rule->variants.count || rule->props.count ? fitting_poses(rule, cell, same, poses) : 0;
        if (count > 1 && rule->turn == TARN_TURN_AT_RANDOM) {
            TarnRandom random = stream_for(&resolving, POSE_COUNT, 0);
            poses[0] = poses[tarn_random_below(&random, count)];
        }
        bool used = false;
        for (uint32_t i = 0; i < count && (i == 0 || rule->turn == TARN_TURN_EVERY_FIT); i++) {
            used |= apply(&resolving, rule, poses[i]);
        }
        if (used && !rule->continues) {
            break;
        }
    }
    return resolving.count;
}

TarnRecipeCell tarn_grid_surroundings(const TarnTileGrid *grid, uint32_t layer, TarnCell cell) {
    TarnRecipeCell described = {.x = cell.x, .y = cell.y, .z = cell.z, .seed = grid->seed};
    uint32_t own = tarn_cell_tile(tarn_grid_get(grid, layer, cell));
    for (uint32_t side = 0; side < TARN_NEIGHBOR_COUNT; side++) {
        const int8_t *offset = tarn_neighbor_offsets[side];
        TarnCellValue value =
            tarn_grid_get(grid, layer, (TarnCell){cell.x + offset[0], cell.y + offset[1], cell.z + offset[2]});
        if (value) {
            uint32_t tile = tarn_cell_tile(value);
            described.neighbors[side] = (TarnNeighbor){grid->palette.items[tile].name, tile == own};
        }
    }
    return described;
}
