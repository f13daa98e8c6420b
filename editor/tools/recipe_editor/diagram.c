// A rule's neighbours as a picture: three by three seen from above, and beside that the cells above and below.
#include "tools/recipe_editor/recipe_editor.h"

#define ANY (-1)

static const char *const test_titles[] = {"The same tile", "Another tile, or none", "Empty",
                                          "Any tile",      "The tile named…",       "Not the tile named…"};

static TarnRecipeCondition *condition_on(TarnRecipeRule *rule, TarnNeighborSide side) {
    for (uint32_t i = 0; i < rule->neighbors.count; i++) {
        if (rule->neighbors.items[i].side == side) {
            return &rule->neighbors.items[i];
        }
    }
    return NULL;
}

static void set_test(TarnToolContext *context, TarnRecipeRule *rule, TarnNeighborSide side, int test) {
    TarnRecipeCondition *condition = condition_on(rule, side);
    if (condition && test < TARN_NEIGHBOR_NAMED) {
        tarn_string_set(&condition->name, NULL);
    }
    if (condition && test == ANY) {
        uint32_t index = (uint32_t)(condition - rule->neighbors.items);
        tarn_array_remove(&rule->neighbors, index);
    } else if (condition) {
        condition->is = (TarnNeighborTest)test;
    } else if (test != ANY) {
        tarn_array_push(&rule->neighbors, (TarnRecipeCondition){.side = side, .is = (TarnNeighborTest)test});
    }
    tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Set Neighbour");
}

static void draw_menu(TarnToolContext *context, TarnRecipeRule *rule, TarnNeighborSide side) {
    TarnUi *ui = context->ui;
    for (int test = ANY; test <= TARN_NEIGHBOR_NOT_NAMED; test++) {
        const TarnRecipeCondition *condition = condition_on(rule, side);
        TarnUiMenuItem item = {.checkable = true,
                               .checked = test == (condition ? (int)condition->is : ANY),
                               .keep_open = test >= TARN_NEIGHBOR_NAMED};
        if (tarn_ui_menu_item(ui, test == ANY ? "any" : tarn_neighbor_test_names[test],
                              test == ANY ? "Anything" : test_titles[test], item)) {
            set_test(context, rule, side, test);
        }
    }
    TarnRecipeCondition *condition = condition_on(rule, side);
    if (condition && condition->is >= TARN_NEIGHBOR_NAMED) {
        const char *name = tarn_string_get(condition->name);
        if (tarn_ui_text_field(ui, "name", &name, (TarnUiTextOptions){.placeholder = "Name in the palette"})
                .committed) {
            tarn_string_set(&condition->name, name);
            tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Set Neighbour");
        }
    }
}

static void draw_mark(TarnUi *ui, TarnRect rect, const TarnRecipeCondition *condition) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnVec2 center = tarn_rect_center(rect);
    if (condition->is == TARN_NEIGHBOR_SAME) {
        tarn_draw_rect(list, rect, 2, theme->accent);
        tarn_draw_icon(list, TARN_ICON_CHECK, center, 12, theme->text_on_accent);
    } else if (condition->is == TARN_NEIGHBOR_OTHER) {
        tarn_draw_icon(list, TARN_ICON_CLOSE, center, 13, theme->error);
    } else if (condition->is == TARN_NEIGHBOR_EMPTY) {
        tarn_draw_ring(list, center, 5, 1.5f, theme->text);
    } else if (condition->is == TARN_NEIGHBOR_FILLED) {
        tarn_draw_circle(list, center, 5, theme->text);
    } else {
        const char *name = tarn_string_get(condition->name);
        int shown = name[0] > 0 ? 1 : 0;
        TarnRgba color = condition->is == TARN_NEIGHBOR_NAMED ? theme->success : theme->error;
        tarn_draw_border(list, rect, 2, 1, color);
        tarn_ui_draw_text(ui, rect, shown ? tarn_ui_format(ui, "%c", name[0]) : "?",
                          (TarnUiLabel){.role = TARN_UI_STRONG, .color = color, .align = TARN_ALIGN_CENTER});
    }
}

static void draw_neighbor(TarnToolContext *context, TarnRecipeRule *rule, TarnNeighborSide side, TarnRect rect) {
    TarnUi *ui = context->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const char *id = tarn_neighbor_side_names[side];
    tarn_ui_next_rect(ui, rect);
    TarnUiArea area = tarn_ui_area(ui, id, "neighbor", 0);
    const TarnRecipeCondition *condition = condition_on(rule, side);
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, 2, area.hovered ? theme->control : theme->field);
    if (condition) {
        draw_mark(ui, rect, condition);
    } else if (side >= TARN_TO_ABOVE) {
        tarn_draw_icon(tarn_ui_draw_list(ui), side == TARN_TO_ABOVE ? TARN_ICON_ARROW_UP : TARN_ICON_ARROW_DOWN,
                       tarn_rect_center(rect), 11, theme->text_disabled);
    }
    if (area.hovered) {
        tarn_ui_tooltip(ui, tarn_ui_format(ui, "%s: %s %s\nClick for same, other or anything; right click for more",
                                           tarn_title_of_name(tarn_ui_arena(ui), id),
                                           condition ? test_titles[condition->is] : "Anything",
                                           condition ? tarn_string_get(condition->name) : ""));
    }
    if (area.clicked[TARN_UI_LEFT]) {
        set_test(context, rule, side,
                 !condition                            ? TARN_NEIGHBOR_SAME
                 : condition->is == TARN_NEIGHBOR_SAME ? TARN_NEIGHBOR_OTHER
                                                       : ANY);
    }
    if (tarn_ui_begin_context_menu(ui, tarn_ui_format(ui, "%s/menu", id))) {
        draw_menu(context, rule, side);
        tarn_ui_end_popup(ui);
    }
}

void tarn_recipe_draw_diagram(TarnToolContext *context, TarnRecipeRule *rule, TarnVec2 corner) {
    TarnRect middle = {corner.x + DIAGRAM_CELL, corner.y + DIAGRAM_CELL, DIAGRAM_CELL - 1, DIAGRAM_CELL - 1};
    tarn_draw_rect(tarn_ui_draw_list(context->ui), middle, 2, tarn_ui_theme(context->ui)->accent_text);
    for (TarnNeighborSide side = 0; side < TARN_NEIGHBOR_COUNT; side++) {
        const int8_t *offset = tarn_neighbor_offsets[side];
        TarnRect rect = middle;
        rect.x += offset[1] ? 2 * DIAGRAM_CELL + 4 : (float)offset[0] * DIAGRAM_CELL;
        rect.y += (float)(offset[2] - offset[1]) * DIAGRAM_CELL;
        draw_neighbor(context, rule, side, rect);
    }
}
