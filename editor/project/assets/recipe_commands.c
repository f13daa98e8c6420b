// Making tile recipes, and filling their rules.
#include "project/assets/recipe_commands.h"

#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/document_commands.h"
#include "tiles/recipe.h"

typedef struct RuleSketch {
    const char *name;
    // A letter for each TarnNeighborSide: s for same, o for other, and a space for any.
    const char *sides;
    TarnRuleTurning turn;
    bool continues;
} RuleSketch;

static const RuleSketch road[] = {
    {"Straight", .sides = "s o s o"},
    {"Corner", .sides = "o s s o"},
    {"Junction", .sides = "o s s s"},
    {"Crossing", .sides = "s s s s"},
    {"End", .sides = "o o s o"},
    {"Alone", .sides = ""},
    {0},
};
static const RuleSketch room[] = {
    {"Wall", .sides = "o", .turn = TARN_TURN_EVERY_FIT, .continues = true},
    {"Inner corner", .sides = "o o", .turn = TARN_TURN_EVERY_FIT, .continues = true},
    {"Outer corner", .sides = "sos", .turn = TARN_TURN_EVERY_FIT, .continues = true},
    {"Floor", .sides = "", .turn = TARN_TURN_NEVER},
    {0},
};
static const RuleSketch terrain[] = {
    {"Covered", .sides = "        s", .turn = TARN_TURN_NEVER},
    {"Outer corner", .sides = "o o"},
    {"Edge", .sides = "o"},
    {"Inner corner", .sides = "sos"},
    {"Middle", .sides = "", .turn = TARN_TURN_AT_RANDOM},
    {0},
};
static const RuleSketch scatter[] = {{"Anywhere", .sides = "", .turn = TARN_TURN_AT_RANDOM}, {0}};

const char *const tarn_recipe_preset_names[] = {"road", "room", "terrain", "scatter", NULL};
static const RuleSketch *const presets[] = {road, room, terrain, scatter};

static void add_rule(TarnRecipe *recipe, const RuleSketch *sketch) {
    TarnRecipeRule rule;
    tarn_struct_init(&tarn_recipe_rule_struct, &rule);
    tarn_string_set(&rule.name, sketch->name);
    rule.turn = sketch->turn;
    rule.continues = sketch->continues;
    for (uint32_t side = 0; sketch->sides[side]; side++) {
        if (sketch->sides[side] != ' ') {
            TarnNeighborTest test = sketch->sides[side] == 's' ? TARN_NEIGHBOR_SAME : TARN_NEIGHBOR_OTHER;
            tarn_array_push(&rule.neighbors, (TarnRecipeCondition){.side = side, .is = test});
        }
    }
    tarn_array_push(&recipe->rules, rule);
}

static bool create_recipe(TarnCall *call) {
    static const char *const dungeon_floors[] = {"floor", "corridor", "doorway"};
    const RuleSketch *preset = presets[tarn_call_option(call, "preset", 0)];
    TarnRecipe *recipe = tarn_struct_new(&tarn_recipe_struct, NULL);
    for (const RuleSketch *sketch = preset; sketch->name; sketch++) {
        add_rule(recipe, sketch);
    }
    for (uint32_t i = 0; preset == room && i < TARN_COUNT(dungeon_floors); i++) {
        tarn_array_push(&recipe->joins, (TarnString){0});
        tarn_string_set(&recipe->joins.items[i], dungeon_floors[i]);
    }
    bool created = tarn_call_create_document(call, tarn_recipe_type.document, recipe);
    tarn_struct_delete(&tarn_recipe_struct, recipe);
    return created;
}

TARN_COMMAND(create_recipe, .name = "asset.create_recipe", .title = "New Tile Recipe",
             .help = "Makes a tile recipe, whose rules are laid out and still lack their tiles. Gives \"id\" and "
                     "\"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("path", STRING, "Such as assets/road.recipe.json."),
                            TARN_PARAMETER("preset", STRING, "By default road, which suits fences and thin walls too.",
                                           .options = tarn_recipe_preset_names),
                            TARN_PARAMETER("fields", OBJECT, "Any of joins and rules.")});

static bool add_tile(TarnCall *call) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    const TarnRecipe *saved = tarn_asset_require(assets, asset, &tarn_recipe_type, call->error);
    TarnAssetRef tile = tarn_call_asset(call, "tile");
    if (!saved || !tarn_assets_check(assets, tile, "prefab", call->error)) {
        return false;
    }
    TarnSuggestion nearest = {.typed = tarn_call_string(call, "rule", "")};
    uint32_t index = 0;
    for (; index < saved->rules.count; index++) {
        const char *name = tarn_string_get(saved->rules.items[index].name);
        if (tarn_text_equal_folded(name, nearest.typed)) {
            break;
        }
        tarn_suggestion_offer(&nearest, name);
    }
    if (index == saved->rules.count) {
        return tarn_call_reject(call, "%s has no rule \"%s\"%s", asset.path, nearest.typed, nearest.hint);
    }
    TarnRecipe *recipe = tarn_struct_new(&tarn_recipe_struct, saved);
    tarn_array_push(&recipe->rules.items[index].variants,
                    (TarnRecipeVariant){.tile = tile,
                                        .weight = (float)tarn_call_number(call, "weight", 1),
                                        .yaw = (float)tarn_call_integer(call, "turns", 0) * (TARN_PI / 2),
                                        .scale = {1, 1, 1}});
    TarnJsonWriter json = {0};
    tarn_json_begin_object(&json, NULL);
    tarn_json_write_id(&json, "asset", asset.id);
    tarn_json_begin_object(&json, "fields");
    tarn_struct_write(&(TarnValueWriter){&json, assets}, &tarn_recipe_struct, recipe, NULL, NULL);
    tarn_json_end_object(&json);
    tarn_json_end_object(&json);
    TarnStatus status = tarn_editor_execute_text(call->editor, "asset.set", json.text.data, NULL, call->error);
    tarn_buffer_free(&json.text);
    tarn_struct_delete(&tarn_recipe_struct, recipe);
    return status == TARN_STATUS_OK;
}

TARN_COMMAND(add_tile, .name = "recipe.add_tile", .title = "Add Tile",
             .help = "Adds a variant to a rule of a tile recipe. All else is changed with asset.set.",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {
                 TARN_REQUIRED("asset", ASSET, "The recipe."),
                 TARN_REQUIRED("rule", STRING, "Its name, such as Corner."),
                 TARN_REQUIRED("tile", ASSET, "A model or a prefab."),
                 TARN_PARAMETER("turns", INTEGER, "Quarter turns to the left that make it match the rule.", .max = 3),
                 TARN_PARAMETER("weight", NUMBER, "How often it is chosen; 1 by default.", .max = 1000)});
