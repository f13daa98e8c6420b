#include "tools/recipe_editor/recipe_editor.h"

#include "project/assets/recipe_commands.h"

#define RULES_WIDTH 272.0f
#define FIELDS_WIDTH 290.0f
// With less than this left for it, the sample goes above the fields.
#define LEAST_SAMPLE_WIDTH 300.0f

static const TarnField settings_fields[] = {
    TARN_FIELD(RecipeSettings, asset, "What is edited.", .asset_type = "recipe"),
    TARN_STRUCT_FIELD(RecipeSettings, stage, &tarn_preview_settings_type, "The preview."),
    TARN_FIELD(RecipeSettings, own_sample, "Off, the sample is a shape that suits the recipe."),
    TARN_STRUCT_FIELD(RecipeSettings, sample, &tarn_sample_cell_struct, "The cells that are previewed.", .list = true),
    TARN_FIELD(RecipeSettings, cell_size, "Metres; 0 fits the tiles.", .max = 1000),
    TARN_FIELD(RecipeSettings, seed, "For the variants and props."),
    TARN_FIELD(RecipeSettings, brush, "The name of the tile to draw with; empty for the recipe's own."),
    TARN_FIELD(RecipeSettings, level, "On which to draw.", .max = 3),
    {0},
};
static const RecipeSettings default_settings = {
    .stage = {.camera = {.yaw = 0, .pitch = -0.95f, .distance = 16, .fov = 0.6f}, .sky = TARN_SCENERY_STUDIO}};
static const TarnStruct settings_type = {
    .name = "RecipeEditor", .size = sizeof(RecipeSettings), .defaults = &default_settings, .fields = settings_fields};

void tarn_recipe_turn_variant(TarnToolContext *context, TarnRecipeVariant *variant) {
    variant->yaw = tarn_radians(fmodf(roundf(tarn_degrees(variant->yaw)) + 90, 360));
    tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Turn Tile");
}

static bool begin_section(TarnUi *ui, const char *id, const char *title) {
    bool open = tarn_ui_section(ui, id, title, NULL, (TarnUiSectionStyle){0}).open;
    if (open) {
        tarn_ui_push_id(ui, id);
    }
    return open;
}

static void draw_variant(TarnToolContext *context, TarnRecipeRule *rule, uint32_t index) {
    TarnUi *ui = context->ui;
    tarn_tool_fields(context, &tarn_recipe_variant_struct, &rule->variants.items[index]);
    tarn_ui_begin_row(ui);
    if (tarn_ui_styled_button(ui, "turn", "Turn",
                              (TarnUiButtonStyle){.icon = TARN_ICON_ROTATE,
                                                  .tooltip = "A quarter turn, until the sample's tiles join"})) {
        tarn_recipe_turn_variant(context, &rule->variants.items[index]);
    }
    if (tarn_ui_styled_button(ui, "remove", "Remove", (TarnUiButtonStyle){.icon = TARN_ICON_TRASH})) {
        tarn_array_remove(&rule->variants, index);
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Remove Tile");
    }
    tarn_ui_end_row(ui);
}

// A model that is dropped on the header becomes a new prop.
static void draw_props(TarnToolContext *context, TarnRecipeRule *rule) {
    TarnUi *ui = context->ui;
    bool open = begin_section(ui, "scatter", "Scattered Props");
    const TarnAssetRef *assets = NULL;
    uint32_t count = tarn_recipe_dropped_tiles(context, &assets);
    for (uint32_t i = 0; i < count; i++) {
        TarnRecipeProp prop;
        tarn_struct_init(&tarn_recipe_prop_struct, &prop);
        prop.prop = assets[i];
        tarn_array_push(&rule->props, prop);
    }
    if (count > 0) {
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Add Prop");
    }
    if (open) {
        tarn_tool_some_fields(context, &tarn_recipe_rule_struct, rule, (const char *const[]){"props", NULL});
        tarn_ui_pop_id(ui);
    }
}

static void draw_fields(TarnToolContext *context, TarnRecipe *recipe) {
    TarnUi *ui = context->ui;
    RecipeState *state = context->state;
    TarnRecipeRule *rule = state->rule < recipe->rules.count ? &recipe->rules.items[state->rule] : NULL;
    if (rule && rule->variants.count > 0 && begin_section(ui, "tile", "Tile")) {
        state->variant = state->variant < rule->variants.count ? state->variant : rule->variants.count - 1;
        draw_variant(context, rule, state->variant);
        tarn_ui_pop_id(ui);
    }
    if (rule && begin_section(ui, "rule", "Rule")) {
        tarn_tool_some_fields(context, &tarn_recipe_rule_struct, rule,
                              (const char *const[]){"name", "turn", "mirror", "chance", "continues", "collides", NULL});
        tarn_ui_pop_id(ui);
    }
    if (rule) {
        draw_props(context, rule);
    }
    if (begin_section(ui, "recipe", "Recipe")) {
        tarn_tool_some_fields(context, &tarn_recipe_struct, recipe, (const char *const[]){"joins", NULL});
        tarn_ui_pop_id(ui);
    }
}

static void draw(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    TarnRecipe *recipe = tarn_tool_document(context);
    tarn_recipe_draw_sample_bar(context, recipe);
    tarn_tool_end_header(context);
    TarnRect room = tarn_ui_remaining(ui);
    bool is_stacked = room.width < RULES_WIDTH + FIELDS_WIDTH + LEAST_SAMPLE_WIDTH;
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);

    tarn_ui_next_width(ui, RULES_WIDTH);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_recipe_draw_rules(context, recipe);
    tarn_ui_end_column(ui);

    if (is_stacked) {
        tarn_ui_next_width(ui, TARN_UI_FILL);
        tarn_ui_next_height(ui, TARN_UI_FILL);
        tarn_ui_begin_column(ui);
        tarn_ui_set_gap(ui, 0);
        tarn_ui_next_height(ui, roundf(room.height * 0.55f));
    }
    tarn_recipe_draw_sample(context, recipe);

    tarn_ui_next_width(ui, is_stacked ? TARN_UI_FILL : FIELDS_WIDTH);
    tarn_ui_begin_scroll(ui, "fields");
    tarn_ui_set_padding(ui, 6, 4);
    draw_fields(context, recipe);
    tarn_ui_end_scroll(ui);
    if (is_stacked) {
        tarn_ui_end_column(ui);
    }
    tarn_ui_end_row(ui);
}

static void init(TarnToolContext *context) {
    RecipeSettings *settings = context->settings;
    RecipeState *state = context->state;
    state->preview = tarn_preview_create(context, &settings->stage);
    state->thumbnails =
        tarn_thumbnails_create(tarn_editor_asset_database(context->editor), tarn_editor_assets(context->editor));
}

static void render(TarnToolContext *context) {
    tarn_preview_render(((RecipeState *)context->state)->preview);
}

static void destroy(TarnToolContext *context) {
    RecipeState *state = context->state;
    tarn_preview_destroy(state->preview);
    tarn_thumbnails_destroy(state->thumbnails);
}

TARN_ASSET_KIND(recipe, .type = "recipe", .title = "Tile Recipe", .plural = "Tile Recipes", .icon = TARN_ICON_TILES,
                .create = "asset.create_recipe", .ending = ".recipe.json", .presets = tarn_recipe_preset_names);

TARN_TOOL(tarn_recipe_editor_tool, .name = "recipe_editor", .title = "Tile Recipe", .icon = TARN_ICON_TILES,
          .edits = {"recipe"}, .place = TARN_PLACE_CENTER, .order = 71, .starts_closed = true, .no_padding = true,
          .no_scroll = true, .settings = &settings_type, .state_size = sizeof(RecipeState), .init = init,
          .destroy = destroy, .draw = draw, .render = render);
