// The sample map on which a recipe is tried, and drawing on it. It is a setting of the tool, and no part of the asset.
#include "project/tiles/regions.h"
#include "render/geometry.h"
#include "tiles/maps.h"
#include "tools/recipe_editor/recipe_editor.h"

#include <string.h>

#define SAMPLE_REACH 24
#define OWN_NAME "(recipe)"

static const TarnField cell_fields[] = {
    TARN_FIELD(SampleCell, x, "East.", .min = -SAMPLE_REACH, .max = SAMPLE_REACH),
    TARN_FIELD(SampleCell, y, "The level.", .max = 3),
    TARN_FIELD(SampleCell, z, "South.", .min = -SAMPLE_REACH, .max = SAMPLE_REACH),
    TARN_FIELD(SampleCell, name, "Of another tile; empty for the recipe's own."),
    {0},
};
const TarnStruct tarn_sample_cell_struct = {.name = "SampleCell", .size = sizeof(SampleCell), .fields = cell_fields};

static const char *const shape_names[] = {"lines", "areas", "nothing"};
static const char *const shapes[][8] = {
    {"#####..", "#.#.#.#", "#####..", "#.#....", "#######", "..#...#", "#####.#"},
    {"###.###", "#######", "###.###", ".#...#.", ".#####.", ".#####.", ".###..#"},
    {0},
};

static void clear_cell(RecipeSettings *settings, uint32_t index) {
    tarn_string_set(&settings->sample.items[index].name, NULL);
    settings->sample.items[index] = settings->sample.items[--settings->sample.count];
}

static void set_shape(RecipeSettings *settings, uint32_t shape) {
    while (settings->sample.count > 0) {
        clear_cell(settings, 0);
    }
    for (int32_t z = 0; shapes[shape][z]; z++) {
        for (int32_t x = 0; shapes[shape][z][x]; x++) {
            if (shapes[shape][z][x] == '#') {
                tarn_array_push(&settings->sample, (SampleCell){.x = x, .z = z});
            }
        }
    }
}

// A recipe that looks at no diagonal is one for lines.
static uint32_t suitable_shape(const TarnRecipe *recipe) {
    bool has_conditions = false;
    for (const TarnRecipeRule *rule = recipe->rules.items; rule < recipe->rules.items + recipe->rules.count; rule++) {
        for (uint32_t i = 0; i < rule->neighbors.count; i++) {
            has_conditions = true;
            if (rule->neighbors.items[i].side % 2 && rule->neighbors.items[i].side < TARN_TO_ABOVE) {
                return 1;
            }
        }
    }
    return !has_conditions;
}

static void offer_brush(TarnToolContext *context, TarnMap *offered, const char *name) {
    RecipeSettings *settings = context->settings;
    TarnUiMenuItem item = {.checkable = true, .checked = strcmp(tarn_string_get(settings->brush), name) == 0};
    if ((!name[0] || tarn_tile_name_check(name, NULL)) && tarn_map_put(offered, tarn_hash_text(name), 0) &&
        tarn_ui_menu_item(context->ui, name[0] ? name : OWN_NAME, name[0] ? name : "This recipe", item)) {
        tarn_string_set(&settings->brush, name);
    }
}

static void draw_brushes(TarnToolContext *context, const TarnRecipe *recipe) {
    TarnMap offered = {0};
    offer_brush(context, &offered, "");
    offer_brush(context, &offered, "other");
    for (uint32_t i = 0; i < recipe->joins.count; i++) {
        offer_brush(context, &offered, tarn_string_get(recipe->joins.items[i]));
    }
    for (uint32_t i = 0; i < recipe->rules.count; i++) {
        for (uint32_t j = 0; j < recipe->rules.items[i].neighbors.count; j++) {
            offer_brush(context, &offered, tarn_string_get(recipe->rules.items[i].neighbors.items[j].name));
        }
    }
    tarn_map_free(&offered);
}

void tarn_recipe_draw_sample_bar(TarnToolContext *context, const TarnRecipe *recipe) {
    TarnUi *ui = context->ui;
    RecipeSettings *settings = context->settings;
    tarn_ui_next_width(ui, 100);
    if (tarn_ui_begin_combo(ui, "shape", "Sample", TARN_ICON_GRID)) {
        for (uint32_t i = 0; i < TARN_COUNT(shapes); i++) {
            if (tarn_ui_menu_item(ui, shape_names[i], tarn_title_of_name(tarn_ui_arena(ui), shape_names[i]),
                                  (TarnUiMenuItem){0})) {
                set_shape(settings, i);
                settings->own_sample = true;
            }
        }
        tarn_ui_end_popup(ui);
    }
    const char *brush = tarn_string_get(settings->brush);
    tarn_ui_next_width(ui, 124);
    if (tarn_ui_begin_combo(ui, "brush", brush[0] ? brush : "This recipe", TARN_ICON_EDIT)) {
        draw_brushes(context, recipe);
        tarn_ui_end_popup(ui);
    }
    tarn_ui_tooltip(ui, "What a drag on the sample draws");
    double level = settings->level;
    tarn_ui_next_width(ui, 70);
    tarn_ui_number(ui, "level", &level, (TarnUiNumberOptions){.max = 3, .integer = true, .prefix = "Level"});
    settings->level = (int32_t)level;
    tarn_ui_next_width(ui, 70);
    tarn_ui_float(ui, "cell_size", &settings->cell_size, (TarnUiNumberOptions){.max = 1000, .prefix = "Cell"});
    tarn_ui_tooltip(ui, "The size of the sample's cells in metres; 0 fits the tiles");
    settings->seed += tarn_ui_icon_button(ui, "reroll", TARN_ICON_RESET, "Other variants and props");
    tarn_ui_separator(ui);
    tarn_preview_buttons(((RecipeState *)context->state)->preview);
}

// The longest side of any tile, to the nearest size that kits have. Its height is the tallest's.
static TarnVec3 fitting_cell_size(TarnPreview *preview, const TarnRecipe *recipe) {
    TarnWorld *world = tarn_preview_world(preview);
    TarnVec3 size = {0};
    for (uint32_t i = 0; i < recipe->rules.count; i++) {
        const TarnRecipeVariant *variant = recipe->rules.items[i].variants.items;
        TarnEntity entity = recipe->rules.items[i].variants.count && !tarn_asset_ref_is_null(variant->tile)
                                ? tarn_scene_instantiate(world, variant->tile, NULL, TARN_NO_ENTITY, NULL)
                                : TARN_NO_ENTITY;
        if (!tarn_entity_is_null(entity)) {
            tarn_world_update_transforms(world);
            TarnAabb box = tarn_subtree_bounds(world, entity);
            size = tarn_vec3_max(size, tarn_vec3_multiply(tarn_vec3_subtract(box.max, box.min), variant->scale));
            tarn_entity_destroy(world, entity);
        }
    }
    float side = tarn_max(size.x, size.z);
    side = side < 0.01f ? 1 : side < 0.75f ? side : tarn_min(roundf(side), 1000);
    return tarn_vec3(side, size.y < 0.01f ? side : tarn_min(size.y, 1000), side);
}

static void paint_grid(TarnToolContext *context, TarnTileGrid *grid) {
    const RecipeSettings *settings = context->settings;
    grid->cell_size = ((RecipeState *)context->state)->cell_size;
    grid->seed = settings->seed;
    tarn_grid_put_layer(grid, "sample", NULL);
    for (uint32_t i = 0; i < settings->sample.count; i++) {
        const SampleCell *cell = &settings->sample.items[i];
        bool is_own = !tarn_string_get(cell->name)[0];
        TarnTile tile = tarn_tile_defaults;
        tile.name = tarn_text_intern(is_own ? OWN_NAME : cell->name.text);
        tile.asset = is_own ? tarn_tool_asset(context) : tile.asset;
        tile.color = is_own ? tile.color : (TarnColor){0.5f, 0.3f, 0.15f, 1};
        int32_t position = tarn_grid_put_tile(grid, &tile, NULL);
        if (position >= 0) {
            tarn_grid_set(grid, 0, (TarnCell){cell->x, cell->y, cell->z}, tarn_cell_value((uint32_t)position, 0), NULL);
        }
    }
}

static const TarnTileGrid *follow_sample(TarnToolContext *context, const TarnRecipe *recipe) {
    RecipeState *state = context->state;
    RecipeSettings *settings = context->settings;
    TarnWorld *world = tarn_preview_world(state->preview);
    if (!settings->own_sample) {
        set_shape(settings, suitable_shape(recipe));
    }
    TarnHasher hasher = {0};
    for (uint32_t i = 0; i < settings->sample.count; i++) {
        tarn_struct_hash(&tarn_sample_cell_struct, &settings->sample.items[i], &hasher);
    }
    tarn_struct_hash(&tarn_recipe_struct, recipe, &hasher);
    tarn_hasher_add(&hasher, &settings->cell_size, sizeof settings->cell_size);
    TarnId asset = tarn_tool_asset(context).id;
    TarnId key = tarn_hash_pair(tarn_hash_pair(tarn_hasher_finish(&hasher), asset), tarn_number_key(settings->seed));
    if (!tarn_id_equal(key, state->painted)) {
        state->painted = key;
        float side = tarn_max(settings->cell_size, 0.01f);
        state->cell_size =
            settings->cell_size > 0 ? tarn_vec3(side, side, side) : fitting_cell_size(state->preview, recipe);
        tarn_preview_clear(state->preview);
        TarnEntity map = tarn_scene_spawn(world, "Sample", tarn_preview_root(state->preview));
        tarn_add(world, map, TarnTileMap);
        state->map = tarn_entity_id(world, map);
        paint_grid(context, tarn_tiles_own_grid(world, map, NULL));
    }
    TarnId framing = tarn_hash_pair(asset, tarn_hash_bytes(&state->cell_size.x, sizeof(float)));
    if (!tarn_id_equal(framing, state->framed)) {
        state->framed = framing;
        TarnVec3 size = state->cell_size;
        tarn_preview_frame_box(state->preview,
                               (TarnAabb){{size.x * 0.3f, 0, size.z * 0.3f}, {size.x * 6.7f, 0, size.z * 6.7f}});
    }
    tarn_tiles_update(world);
    return tarn_tiles_grid(world, tarn_entity_by_id(world, state->map), NULL);
}

static int32_t find_cell(const RecipeSettings *settings, TarnCell cell) {
    for (uint32_t i = 0; i < settings->sample.count; i++) {
        const SampleCell *other = &settings->sample.items[i];
        if (tarn_cell_equal((TarnCell){other->x, other->y, other->z}, cell)) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void stroke_to(RecipeSettings *settings, RecipeState *state, TarnCell goal) {
    TarnCells cells = {0};
    tarn_cells_of_line(state->stroke, goal, &cells);
    for (const TarnCell *cell = cells.items; cell < cells.items + cells.count; cell++) {
        int32_t found = find_cell(settings, *cell);
        if (found >= 0) {
            clear_cell(settings, (uint32_t)found);
        }
        if (!state->erasing) {
            tarn_array_push(&settings->sample, (SampleCell){.x = cell->x, .y = cell->y, .z = cell->z});
            tarn_string_set(&settings->sample.items[settings->sample.count - 1].name, settings->brush.text);
        }
    }
    tarn_array_free(&cells);
    state->stroke = goal;
}

static void outline_cell(TarnToolContext *context, TarnCell cell, float thickness, TarnRgba color) {
    const RecipeState *state = context->state;
    TarnVec3 corner = {(float)cell.x, (float)cell.y, (float)cell.z};
    TarnAabb box = {tarn_vec3_multiply(tarn_vec3_add(corner, tarn_vec3(0.04f, 0, 0.04f)), state->cell_size),
                    tarn_vec3_multiply(tarn_vec3_add(corner, tarn_vec3(0.96f, 0, 0.96f)), state->cell_size)};
    const TarnEye *eye = tarn_preview_eye(state->preview);
    TarnDrawList *list = tarn_ui_draw_list(context->ui);
    tarn_draw_push_clip(list, eye->rect);
    tarn_eye_draw_box(eye, list, box, &TARN_MAT4_IDENTITY, thickness, color);
    tarn_draw_pop_clip(list);
}

// Marks the cells that the chosen rule dresses or would dress, and those that get nothing.
static void mark_cells(TarnToolContext *context, const TarnRecipe *recipe, const TarnTileGrid *grid) {
    const RecipeSettings *settings = context->settings;
    const RecipeState *state = context->state;
    const TarnUiTheme *theme = tarn_ui_theme(context->ui);
    const TarnRecipeRule *rule = state->rule < recipe->rules.count ? &recipe->rules.items[state->rule] : NULL;
    for (uint32_t i = 0; i < settings->sample.count; i++) {
        const SampleCell *sample = &settings->sample.items[i];
        TarnCell cell = {sample->x, sample->y, sample->z};
        if (tarn_string_get(sample->name)[0]) {
            continue;
        }
        TarnRecipeCell surroundings = tarn_grid_surroundings(grid, 0, cell);
        TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES];
        uint32_t count = tarn_recipe_resolve(recipe, &surroundings, pieces);
        bool is_chosen = rule && !rule->variants.count && tarn_recipe_rule_fits(recipe, rule, &surroundings);
        for (uint32_t piece = 0; piece < count; piece++) {
            is_chosen |= pieces[piece].rule == state->rule;
        }
        if (is_chosen || count == 0) {
            outline_cell(context, cell, is_chosen ? 1.5f : 1, is_chosen ? theme->accent_text : theme->warning);
        }
    }
}

void tarn_recipe_draw_sample(TarnToolContext *context, const TarnRecipe *recipe) {
    RecipeState *state = context->state;
    RecipeSettings *settings = context->settings;
    const TarnTileGrid *grid = follow_sample(context, recipe);
    TarnUiArea area = tarn_preview_draw(state->preview, "sample", TARN_PREVIEW_KEEP_LEFT);
    mark_cells(context, recipe, grid);
    TarnVec3 origin = {0, (float)settings->level * state->cell_size.y, 0};
    TarnVec3 point;
    if (!(area.hovered || area.held[TARN_UI_LEFT]) ||
        !tarn_eye_on_plane(tarn_preview_eye(state->preview), area.pointer, origin, tarn_vec3(0, 1, 0), &point)) {
        return;
    }
    TarnCell cell = {(int32_t)floorf(tarn_clamp(point.x / state->cell_size.x, -SAMPLE_REACH, SAMPLE_REACH)),
                     settings->level,
                     (int32_t)floorf(tarn_clamp(point.z / state->cell_size.z, -SAMPLE_REACH, SAMPLE_REACH))};
    outline_cell(context, cell, 1.5f, tarn_ui_theme(context->ui)->text);
    if (area.pressed[TARN_UI_LEFT]) {
        int32_t found = find_cell(settings, cell);
        state->erasing = found >= 0 && strcmp(tarn_string_get(settings->sample.items[found].name),
                                              tarn_string_get(settings->brush)) == 0;
        state->stroke = cell;
        settings->own_sample = true;
    }
    if (area.pressed[TARN_UI_LEFT] || (area.held[TARN_UI_LEFT] && !tarn_cell_equal(cell, state->stroke))) {
        stroke_to(settings, state, cell);
        tarn_shell_request_frame(context->shell);
    }
}
