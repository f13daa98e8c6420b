// Stored recipes and dungeon designs must go on giving what they gave: games keep only their seeds.
#include "samples.h"

#include "core/hash.h"
#include "tiles/recipe.h"

TEST(a_stored_recipe_gives_the_same_pieces) {
    TarnEditor *editor = test_editor("empty");
    copy_sample("hedge.recipe.json", "project/assets/hedge.recipe.json");
    test_do(editor, "asset.refresh", "{}");
    TarnError error;
    const TarnRecipe *recipe = tarn_asset_require(
        tarn_editor_assets(editor), tarn_asset_ref("assets/hedge.recipe.json"), &tarn_recipe_type, &error);
    assert_ok(recipe != NULL);
    const char *chosen = "";
    for (int32_t x = 0; x < 4; x++) {
        TarnRecipeCell cell = {
            .x = x, .seed = 5, .neighbors = {[TARN_TO_SOUTH].name = "water", [TARN_TO_EAST].name = "gate"}};
        TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES];
        uint32_t count = tarn_recipe_resolve(recipe, &cell, pieces);
        assert_vec3_near(pieces[0].offset, 0, 0, 0.5, 0);
        assert_vec3_near(pieces[0].scale, -1, 2, 1, 0);
        chosen = test_format("%s%c%.0f+%u ", chosen, pieces[1].asset.path[7], tarn_degrees(pieces[1].yaw), count - 2);
    }
    assert_string_equal(chosen, "c180+2 c180+0 c0+2 c90+1 ");
}

TEST(a_stored_dungeon_design_gives_the_same_dungeon) {
    TarnEditor *editor = test_editor("empty");
    copy_sample("cellar.dungeon.json", "project/assets/cellar.dungeon.json");
    test_do(editor, "asset.refresh", "{}");
    const TarnJson *plan = test_do(editor, "dungeon.plan", "{'asset': 'assets/cellar.dungeon.json'}");
    assert_string_equal(test_at(plan, "rooms.6.from_template")->string, "Vault");
    const char *text =
        test_format("%s%s", test_json_text(test_at(plan, "rows")), test_json_text(test_at(plan, "spots")));
    assert_string_equal(tarn_id_text(tarn_hash_text(text)).text, "93b51ac980794bbb53aef947840c2a18");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}
