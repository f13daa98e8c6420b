// The list of rules: a card for each, with its diagram and the slots that take its tiles.
#include "tools/asset_tool/list_bar.h"
#include "tools/recipe_editor/recipe_editor.h"

#define MARGIN 6.0f
#define SLOT 44.0f
#define SLOT_STEP (SLOT + 3)
#define TITLE_HEIGHT 22.0f

uint32_t tarn_recipe_dropped_tiles(TarnToolContext *context, const TarnAssetRef **tiles) {
    size_t size = 0;
    *tiles = tarn_ui_dragged(context->ui, TARN_DRAG_ASSETS, &size);
    uint32_t count = (uint32_t)(size / sizeof(TarnAssetRef));
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_assets_check(tarn_editor_assets(context->editor), (*tiles)[i], "prefab", NULL)) {
            return 0;
        }
    }
    return count > 0 && tarn_ui_drop_target(context->ui, TARN_DRAG_ASSETS).dropped ? count : 0;
}

static void choose(TarnToolContext *context, uint32_t rule, uint32_t variant) {
    RecipeState *state = context->state;
    state->rule = rule;
    state->variant = variant;
}

static void add_variants(TarnToolContext *context, TarnRecipe *recipe, uint32_t index, const TarnAssetRef *tiles,
                         uint32_t count) {
    TarnRecipeRule *rule = &recipe->rules.items[index];
    for (uint32_t i = 0; i < count; i++) {
        TarnRecipeVariant variant;
        tarn_struct_init(&tarn_recipe_variant_struct, &variant);
        variant.tile = tiles[i];
        // The pieces of one kit mostly face one way.
        variant.yaw = rule->variants.count ? rule->variants.items[rule->variants.count - 1].yaw : 0;
        tarn_array_push(&rule->variants, variant);
    }
    if (count > 0) {
        choose(context, index, rule->variants.count - 1);
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Add Tile");
    }
}

static void draw_picture(TarnToolContext *context, TarnRect rect, TarnAssetRef tile) {
    TarnUi *ui = context->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    bool is_found = tarn_assets_resolve(tarn_editor_assets(context->editor), &tile);
    // With no window there is no later frame, and a screenshot should show them all.
    bool waits = tarn_shell_is_drawing(context->shell) && !tarn_shell_has_window(context->shell);
    struct TarnGpuTexture *image =
        is_found ? tarn_thumbnail(((RecipeState *)context->state)->thumbnails, tile.id, waits).image : NULL;
    bool is_gap = tarn_asset_ref_is_null(tile);
    if (image) {
        tarn_draw_image(tarn_ui_draw_list(ui), tarn_rect_inset(rect, 1, 1), image, TARN_UV_WHOLE, 0xffffffffu);
    } else {
        tarn_draw_icon(tarn_ui_draw_list(ui),
                       is_found ? TARN_ICON_MODEL
                       : is_gap ? TARN_ICON_MINUS
                                : TARN_ICON_ERROR,
                       tarn_rect_center(rect), 18, is_found || is_gap ? theme->text_dim : theme->error);
    }
    tarn_ui_tooltip(ui, tarn_ui_format(ui, "%s\nRight click to turn it", tile.path ? tile.path : "No tile"));
}

static void draw_slot(TarnToolContext *context, TarnRecipe *recipe, uint32_t index, uint32_t slot, TarnRect rect) {
    TarnUi *ui = context->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const RecipeState *state = context->state;
    TarnRecipeRule *rule = &recipe->rules.items[index];
    bool is_new = slot == rule->variants.count;
    tarn_ui_next_rect(ui, rect);
    TarnUiArea area = tarn_ui_area(ui, is_new ? "add" : tarn_ui_format(ui, "tiles/%u", slot), "slot", 0);
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, theme->radius, area.hovered ? theme->control : theme->field);
    const TarnAssetRef *tiles = NULL;
    uint32_t dropped = tarn_recipe_dropped_tiles(context, &tiles);
    if (is_new) {
        tarn_draw_icon(tarn_ui_draw_list(ui), TARN_ICON_PLUS, tarn_rect_center(rect), 14, theme->text_dim);
        tarn_ui_tooltip(ui, "Drop models or prefabs here");
        add_variants(context, recipe, index, dropped ? tiles : &(TarnAssetRef){0},
                     dropped ? dropped : area.clicked[TARN_UI_LEFT]);
        return;
    }
    TarnRecipeVariant *variant = &rule->variants.items[slot];
    draw_picture(context, rect, variant->tile);
    if (state->rule == index && state->variant == slot) {
        tarn_draw_border(tarn_ui_draw_list(ui), rect, theme->radius, 2, theme->accent_text);
    }
    if (dropped || area.clicked[TARN_UI_LEFT] || area.clicked[TARN_UI_RIGHT]) {
        choose(context, index, slot);
    }
    if (dropped) {
        variant->tile = tiles[0];
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Set Tile");
    } else if (area.clicked[TARN_UI_RIGHT]) {
        tarn_recipe_turn_variant(context, variant);
    }
}

static void draw_title(TarnUi *ui, const TarnRecipeRule *rule, uint32_t index, TarnRect rect) {
    const char *name = tarn_string_get(rule->name);
    tarn_ui_draw_text(ui, rect, name[0] ? name : tarn_ui_format(ui, "Rule %u", index + 1),
                      (TarnUiLabel){.role = TARN_UI_STRONG});
    const char *note = rule->props.count
                           ? tarn_ui_format(ui, "%u %s", rule->props.count, rule->props.count == 1 ? "prop" : "props")
                       : !rule->variants.count ? "no tile"
                       : rule->continues       ? "continues"
                                               : "";
    if (tarn_ui_text_width(ui, name, TARN_UI_STRONG) + tarn_ui_text_width(ui, note, TARN_UI_SMALL) < rect.width - 4) {
        tarn_ui_draw_text(ui, rect, note, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true, .align = TARN_ALIGN_RIGHT});
    }
}

static void draw_card(TarnToolContext *context, TarnRecipe *recipe, uint32_t index) {
    TarnUi *ui = context->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const RecipeState *state = context->state;
    TarnRecipeRule *rule = &recipe->rules.items[index];
    float slots_width = tarn_ui_remaining(ui).width - DIAGRAM_WIDTH - 3 * MARGIN;
    uint32_t columns = (uint32_t)tarn_max((slots_width + SLOT_STEP - SLOT) / SLOT_STEP, 1);
    uint32_t slots = rule->variants.count + 1;
    uint32_t rows = (slots + columns - 1) / columns;
    tarn_ui_next_height(ui, 2 * MARGIN + TITLE_HEIGHT + (float)rows * SLOT_STEP - 3);
    TarnUiArea card = tarn_ui_area(ui, "card", "rule", 0);
    tarn_draw_rect(tarn_ui_draw_list(ui), card.rect, theme->radius,
                   state->rule == index ? theme->selection : theme->header);
    if (card.pressed[TARN_UI_LEFT]) {
        choose(context, index, 0);
    }
    tarn_recipe_draw_diagram(context, rule, (TarnVec2){card.rect.x + MARGIN, card.rect.y + MARGIN});
    TarnVec2 corner = {card.rect.x + DIAGRAM_WIDTH + 2 * MARGIN, card.rect.y + MARGIN};
    draw_title(ui, rule, index, (TarnRect){corner.x, corner.y - 2, slots_width, TITLE_HEIGHT});
    for (uint32_t slot = 0; slot < slots; slot++) {
        uint32_t row = slot / columns;
        draw_slot(context, recipe, index, slot,
                  (TarnRect){corner.x + (float)(slot % columns) * SLOT_STEP,
                             corner.y + TITLE_HEIGHT + (float)row * SLOT_STEP, SLOT, SLOT});
    }
}

void tarn_recipe_draw_rules(TarnToolContext *context, TarnRecipe *recipe) {
    TarnUi *ui = context->ui;
    RecipeState *state = context->state;
    tarn_tool_list_bar(context, "bar", recipe,
                       (TarnListBar){"Rule", tarn_struct_field(&tarn_recipe_struct, "rules"), &state->rule, NULL});
    bool is_drawing = tarn_shell_is_drawing(context->shell);
    if (is_drawing) {
        tarn_thumbnails_work(state->thumbnails);
    }
    tarn_ui_begin_scroll(ui, "rules");
    tarn_ui_set_padding(ui, MARGIN, 2);
    for (uint32_t i = 0; i < recipe->rules.count; i++) {
        tarn_ui_push_index(ui, i);
        draw_card(context, recipe, i);
        tarn_ui_pop_id(ui);
    }
    tarn_ui_end_scroll(ui);
    if (is_drawing && tarn_thumbnails_are_pending(state->thumbnails)) {
        tarn_ui_wake_in(ui, 1.0 / 60);
    }
}
