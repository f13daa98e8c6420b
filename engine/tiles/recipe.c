#include "tiles/recipe.h"

#include "ecs/value.h"

const char *const tarn_neighbor_side_names[] = {"north", "north_east", "east",  "south_east", "south", "south_west",
                                                "west",  "north_west", "above", "below",      NULL};
const char *const tarn_neighbor_test_names[] = {"same", "other", "empty", "filled", "named", "not_named", NULL};
static const char *const turnings[] = {"to_fit", "never", "at_random", "every_fit", NULL};

static const TarnField condition_fields[] = {
    TARN_ENUM_FIELD(TarnRecipeCondition, side, tarn_neighbor_side_names, "Which neighbour. North is -Z."),
    TARN_ENUM_FIELD(TarnRecipeCondition, is, tarn_neighbor_test_names, "Other is all that is not the same, or empty."),
    TARN_FIELD(TarnRecipeCondition, name, "For named and not_named: a name in the map's palette."),
    {0},
};
static const TarnStruct condition_struct = {.name = "RecipeCondition",
                                            .help = "A test of one neighbour.",
                                            .size = sizeof(TarnRecipeCondition),
                                            .fields = condition_fields};

static const TarnField variant_fields[] = {
    TARN_FIELD(TarnRecipeVariant, tile, "A model or a prefab. With none, this variant is a gap.",
               .asset_type = "prefab"),
    TARN_FIELD(TarnRecipeVariant, weight, "How often it is chosen, against the others.", .max = 1000),
    TARN_FIELD(TarnRecipeVariant, yaw, "Turns the model so that it matches the rule's diagram.", .angle = true,
               .min = -100, .max = 100),
    TARN_FIELD(TarnRecipeVariant, offset, "In cells. It turns with the rule.", .min = -16, .max = 16),
    TARN_FIELD(TarnRecipeVariant, scale, "Of the model.", .min = 0.001, .max = 1000),
    {0},
};
const TarnStruct tarn_recipe_variant_struct = {.name = "RecipeVariant",
                                               .help = "One of the tiles that a rule may place.",
                                               .size = sizeof(TarnRecipeVariant),
                                               .defaults = &(const TarnRecipeVariant){.weight = 1, .scale = {1, 1, 1}},
                                               .fields = variant_fields};

static const TarnField prop_fields[] = {
    TARN_FIELD(TarnRecipeProp, prop, "A model or a prefab.", .asset_type = "prefab"),
    TARN_FIELD(TarnRecipeProp, chance, "That each one appears.", .max = 1),
    TARN_FIELD(TarnRecipeProp, count, "The most in one cell.", .min = 1, .max = 8),
    TARN_FIELD(TarnRecipeProp, offset, "In cells. It turns with the rule.", .min = -16, .max = 16),
    TARN_FIELD(TarnRecipeProp, spread, "How far from there it may stand, in cells.", .max = 1),
    TARN_FIELD(TarnRecipeProp, yaw, "Its turn, on top of the rule's.", .angle = true, .min = -100, .max = 100),
    TARN_FIELD(TarnRecipeProp, random_yaw, "Faces any way instead."),
    TARN_FIELD(TarnRecipeProp, min_scale, "Its size is between this and the next.", .min = 0.001, .max = 1000),
    TARN_FIELD(TarnRecipeProp, max_scale, "Its largest size.", .min = 0.001, .max = 1000),
    TARN_FIELD(TarnRecipeProp, collides, "Is a part of the map's collider."),
    {0},
};
const TarnStruct tarn_recipe_prop_struct = {
    .name = "RecipeProp",
    .help = "Something that is scattered over a rule's cells.",
    .size = sizeof(TarnRecipeProp),
    .defaults =
        &(const TarnRecipeProp){
            .chance = 0.25f, .count = 1, .spread = 0.35f, .random_yaw = true, .min_scale = 1, .max_scale = 1},
    .fields = prop_fields};

static const TarnField rule_fields[] = {
    TARN_FIELD(TarnRecipeRule, name, "For the reader."),
    TARN_STRUCT_FIELD(TarnRecipeRule, neighbors, &condition_struct, "All must hold.", .list = true),
    TARN_ENUM_FIELD(TarnRecipeRule, turn, turnings,
                    "Which quarter turns of the rule are used: the first that fits, none, any that fits, or each that "
                    "fits, as for a wall on each open side."),
    TARN_FIELD(TarnRecipeRule, mirror, "Its mirror image may fit too."),
    TARN_FIELD(TarnRecipeRule, chance, "That it is used where it fits.", .max = 1),
    TARN_FIELD(TarnRecipeRule, continues, "Later rules may add to the cell."),
    TARN_FIELD(TarnRecipeRule, collides, "Its tile is a part of the map's collider."),
    TARN_STRUCT_FIELD(TarnRecipeRule, variants, &tarn_recipe_variant_struct, "One is placed.", .list = true),
    TARN_STRUCT_FIELD(TarnRecipeRule, props, &tarn_recipe_prop_struct, "Each may be added.", .list = true),
    {0},
};
const TarnStruct tarn_recipe_rule_struct = {.name = "RecipeRule",
                                            .help = "What to place where the neighbours are so.",
                                            .size = sizeof(TarnRecipeRule),
                                            .defaults = &(const TarnRecipeRule){.chance = 1, .collides = true},
                                            .fields = rule_fields};

static const TarnField recipe_fields[] = {
    TARN_LIST_FIELD(TarnRecipe, joins, "Names in the map's palette that count as the same tile, such as a gate."),
    TARN_STRUCT_FIELD(TarnRecipe, rules, &tarn_recipe_rule_struct,
                      "The first that fits is used. One with no variants and no props is passed over.", .list = true),
    {0},
};
const TarnStruct tarn_recipe_struct = {.name = "Recipe",
                                       .help = "Chooses a tile and its rotation from its neighbours.",
                                       .size = sizeof(TarnRecipe),
                                       .fields = recipe_fields};

static bool check_recipe(const void *value, TarnError *error) {
    const TarnRecipe *recipe = value;
    if (!tarn_document_check_count(recipe->rules.count, TARN_MAX_RECIPE_RULES, "rules", error) ||
        !tarn_document_check_count(recipe->joins.count, TARN_MAX_RECIPE_ITEMS, "names in joins", error)) {
        return false;
    }
    for (uint32_t i = 0; i < recipe->rules.count; i++) {
        const TarnRecipeRule *rule = &recipe->rules.items[i];
        if (!tarn_document_check_count(rule->neighbors.count, TARN_MAX_RECIPE_ITEMS, "neighbors", error) ||
            !tarn_document_check_count(rule->variants.count, TARN_MAX_RECIPE_ITEMS, "variants", error) ||
            !tarn_document_check_count(rule->props.count, TARN_MAX_RECIPE_ITEMS, "props", error)) {
            return tarn_fail_within(error, "rules[%u]", i);
        }
    }
    return true;
}

static const TarnAssetDocument document = {
    .type = &tarn_recipe_struct, .version = 1, .ending = ".recipe.json", .check = check_recipe};

static void *load_recipe(TarnAssetLoad *load, TarnError *error) {
    return tarn_asset_document_read(&document, load->self.path, load->bytes.data, load->bytes.size, error);
}

static void free_recipe(void *data) {
    tarn_struct_delete(&tarn_recipe_struct, data);
}

const TarnAssetType tarn_recipe_type = {
    .name = "recipe", .load = load_recipe, .free = free_recipe, .document = &document};

TARN_AT_LOAD(register_recipe_type) {
    tarn_asset_type_register(&tarn_recipe_type);
}
