// What a recipe's rules choose.
#include "ecs/value.h"
#include "support/test.h"
#include "tiles/recipe.h"

#include <string.h>

static void delete_recipe(void *recipe) {
    tarn_struct_delete(&tarn_recipe_struct, recipe);
}

static TarnRecipe *recipe_of(const char *json) {
    TarnError error;
    const char *text = test_quoted(json);
    TarnRecipe *recipe = tarn_asset_document_read(tarn_recipe_type.document, "r", text, strlen(text), &error);
    assert_ok(recipe != NULL);
    test_defer(delete_recipe, recipe);
    return recipe;
}

// A letter for each side: s for the same tile, w for one named wall, and anything else for none.
static TarnRecipeCell cell_with(const char *sides) {
    TarnRecipeCell cell = {0};
    for (uint32_t side = 0; sides[side]; side++) {
        cell.neighbors[side] = (TarnNeighbor){sides[side] == 's'   ? "own"
                                              : sides[side] == 'w' ? "wall"
                                                                   : NULL,
                                              sides[side] == 's'};
    }
    return cell;
}

static TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES];

static uint32_t resolve(const TarnRecipe *recipe, const char *sides) {
    TarnRecipeCell cell = cell_with(sides);
    return tarn_recipe_resolve(recipe, &cell, pieces);
}

static TarnVec3 carried(const TarnRecipePiece *piece, TarnVec3 point) {
    return tarn_quat_rotate(tarn_quat_from_axis_angle(tarn_vec3(0, 1, 0), piece->yaw),
                            tarn_vec3_multiply(point, piece->scale));
}

TEST(a_tile_turns_and_mirrors_with_the_neighbours_that_it_matched) {
    TarnRecipe *recipe = recipe_of("{'rules': [{'mirror': true, 'neighbors': [{'side': 'north'}, {'side': 'east', "
                                   "'is': 'named', 'name': 'wall'}], 'variants': [{'tile': 'a.glb', 'yaw': 1.5707964, "
                                   "'offset': [0.25, 1, -0.5]}]}]}");
    for (uint32_t pose = 0; pose < 8; pose++) {
        uint32_t same = pose % 4 * 2;
        uint32_t wall = (same + (pose < 4 ? 2 : 6)) % 8;
        char sides[] = "........";
        sides[same] = 's';
        sides[wall] = 'w';
        assert_int_equal(resolve(recipe, sides), 1);
        const int8_t *ahead = tarn_neighbor_offsets[same];
        const int8_t *beside = tarn_neighbor_offsets[wall];
        // The variant's own quarter turn takes the model's +X to the rule's north, and its +Z to the east.
        assert_vec3_near(carried(pieces, tarn_vec3(1, 0, 0)), ahead[0], 0, ahead[2], 1e-5);
        assert_vec3_near(carried(pieces, tarn_vec3(0, 0, 1)), beside[0], 0, beside[2], 1e-5);
        assert_vec3_near(pieces[0].offset, ahead[0] * 0.5 + beside[0] * 0.25, 1, ahead[2] * 0.5 + beside[2] * 0.25, 0);
    }
    recipe->rules.items[0].mirror = false;
    assert_int_equal(resolve(recipe, "s.....w."), 0);
    recipe->rules.items[0].turn = TARN_TURN_NEVER;
    assert_int_equal(resolve(recipe, "s.w"), 1);
    assert_int_equal(resolve(recipe, "..s.w"), 0);
}

TEST(each_test_of_a_neighbour_holds_where_it_should) {
    static const char *const expected[] = {"s", "w.", ".", "sw", "w", "s."};
    TarnRecipe *recipe =
        recipe_of("{'rules': [{'neighbors': [{'side': 'below', 'name': 'wall'}], 'variants': [{'tile': 'a.glb'}]}]}");
    for (uint32_t test = 0; test < TARN_COUNT(expected); test++) {
        recipe->rules.items[0].neighbors.items[0].is = test;
        for (const char *below = "sw."; *below; below++) {
            assert_int_equal(resolve(recipe, test_format("sssssssss%c", *below)),
                             strchr(expected[test], *below) != NULL);
        }
    }
}

TEST(rules_go_in_order_and_may_add_to_each_other) {
    TarnRecipe *recipe = recipe_of(
        "{'rules': [{'name': 'unfilled'}, {'neighbors': [{'side': 'above'}], 'variants': [{}]},"
        "{'neighbors': [{'is': 'other'}], 'turn': 'every_fit', 'mirror': true, 'continues': true, 'variants': "
        "[{'tile': 'wall.glb'}]}, {'variants': [{'tile': 'floor.glb'}]}, {'variants': [{'tile': 'never.glb'}]}]}");
    assert_int_equal(resolve(recipe, "........s"), 0);
    assert_int_equal(resolve(recipe, "s.w.s"), 3);
    assert_string_equal(pieces[1].asset.path, "wall.glb");
    assert_string_equal(pieces[2].asset.path, "floor.glb");
    tarn_array_push(&recipe->joins, (TarnString){0});
    tarn_string_set(&recipe->joins.items[0], "wall");
    assert_int_equal(resolve(recipe, "s.w.s"), 2);
}

TEST(variants_and_props_follow_their_weights_and_depend_only_on_cell_and_seed) {
    TarnRecipe *recipe = recipe_of(
        "{'rules': [{'variants': [{'tile': 'a.glb', 'weight': 3}, {'tile': 'b.glb'}, {'tile': 'c.glb', 'weight': 0}],"
        "'props': [{'prop': 'p.glb', 'count': 2, 'chance': 0.25, 'spread': 0.3, 'min_scale': 2, 'max_scale': 3}]}]}");
    uint32_t counts[3] = {0};
    uint32_t props = 0;
    uint32_t moved_by_seed = 0;
    for (int32_t i = 0; i < 4000; i++) {
        TarnRecipeCell cell = {.x = i % 64 - 32, .z = i / 64};
        uint32_t count = tarn_recipe_resolve(recipe, &cell, pieces);
        char chosen = pieces[0].asset.path[0];
        counts[chosen - 'a']++;
        props += count - 1;
        for (const TarnRecipePiece *prop = pieces + 1; prop < pieces + count; prop++) {
            assert_true(fabsf(prop->offset.x) <= 0.3f && prop->scale.y >= 2 && prop->scale.y <= 3 && !prop->collides);
        }
        recipe->rules.items[0].props.count = 0;
        tarn_recipe_resolve(recipe, &cell, pieces);
        recipe->rules.items[0].props.count = 1;
        assert_int_equal(pieces[0].asset.path[0], chosen);
        cell.seed = 1;
        tarn_recipe_resolve(recipe, &cell, pieces);
        moved_by_seed += pieces[0].asset.path[0] != chosen;
    }
    assert_uint_in_range(counts[0], 2880, 3120);
    assert_int_equal(counts[2], 0);
    assert_uint_in_range(props, 1850, 2150);
    assert_uint_in_range(moved_by_seed, 1350, 1650);
}

TEST(a_cell_holds_a_bounded_number_of_pieces) {
    TarnRecipe *recipe =
        recipe_of("{'rules': [{'turn': 'every_fit', 'props': [{'prop': 'p.glb', 'count': 8, 'chance': 1}]}]}");
    assert_int_equal(resolve(recipe, ""), TARN_MAX_RECIPE_PIECES);
}
