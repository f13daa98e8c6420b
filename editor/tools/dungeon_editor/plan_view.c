// The plan: the dungeon from above, with its spots.
#include "tools/dungeon_editor/dungeon_editor.h"

#define LEGEND_HEIGHT 18.0f
#define INK 0x14161bffu

typedef struct PlanView {
    TarnUi *ui;
    TarnDrawList *list;
    const TarnDungeonDesign *design;
    const TarnDungeonPlan *plan;
    TarnRect rect;
    TarnVec2 origin;
    float cell;
} PlanView;

TarnColor tarn_dungeon_spot_color(const TarnDungeonDesign *design, uint32_t kind) {
    static const TarnColor colors[] = {{0.05f, 0.65f, 0.12f, 1},
                                       {0.05f, 0.35f, 1, 1},
                                       {0.3f, 0.11f, 0.03f, 1},
                                       {1, 0.7f, 0.03f, 1},
                                       {1, 0.7f, 0.03f, 1}};
    return kind < TARN_SPOT_SPAWN ? colors[kind] : design->spawns.items[kind - TARN_SPOT_SPAWN].color;
}

// What lies behind each lock has a tint of its own.
static TarnRgba color_of(const TarnDungeonPlan *plan, const TarnPlanCell *cell) {
    static const TarnRgba zones[] = {PLAN_FLOOR_COLOR, 0xaebfd6ffu, 0xb5cfb0ffu, 0xd2b4c6ffu};
    switch (cell->ground) {
    case TARN_GROUND_NONE:
        return 0;
    case TARN_GROUND_WALL:
        return PLAN_WALL_COLOR;
    case TARN_GROUND_FLOOR:
        return zones[plan->rooms.items[cell->room].keys % TARN_COUNT(zones)];
    default:
        return PLAN_CORRIDOR_COLOR;
    }
}

static void draw_cells(const PlanView *view) {
    const TarnDungeonPlan *plan = view->plan;
    for (int32_t z = 0; z < plan->depth; z++) {
        const TarnPlanCell *row = tarn_plan_cell(plan, (TarnGridPoint){0, z});
        for (int32_t x = 0, end = 0; x < plan->width; x = end) {
            TarnRgba color = color_of(plan, &row[x]);
            while (end < plan->width && color_of(plan, &row[end]) == color) {
                end++;
            }
            TarnRect run = {view->origin.x + (float)x * view->cell, view->origin.y + (float)z * view->cell,
                            (float)(end - x) * view->cell, view->cell};
            if (color) {
                tarn_draw_rect(view->list, run, 0, color);
            }
        }
    }
}

static void draw_spot(const PlanView *view, const TarnPlanSpot *spot) {
    TarnGridPoint way = tarn_grid_steps[spot->heading];
    float back = spot->on_wall ? 0.4f : 0;
    TarnVec2 center = {view->origin.x + ((float)spot->cell.x + 0.5f - (float)way.x * back) * view->cell,
                       view->origin.y + ((float)spot->cell.z + 0.5f - (float)way.z * back) * view->cell};
    TarnRgba color = tarn_rgba_from_color(tarn_dungeon_spot_color(view->design, spot->kind));
    if (spot->kind == TARN_SPOT_DOOR) {
        TarnVec2 half = {view->cell * (way.x ? 0.25f : 0.5f), view->cell * (way.x ? 0.5f : 0.25f)};
        tarn_draw_rect(view->list, (TarnRect){center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y}, 0, color);
    } else if (spot->kind >= TARN_SPOT_SPAWN) {
        tarn_draw_circle(view->list, center, view->cell * (spot->on_wall ? 0.28f : 0.38f), color);
    } else {
        float radius = tarn_max(view->cell * 0.6f, 7);
        TarnRect badge = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
        float rounding = spot->kind == TARN_SPOT_LOCKED_DOOR ? 1 : radius;
        tarn_draw_rect(view->list, tarn_rect_inset(badge, -1, -1), rounding + 1, INK);
        tarn_draw_rect(view->list, badge, rounding, color);
        const char *text = spot->lock ? tarn_ui_format(view->ui, "%u", spot->lock) : spot->kind ? "E" : "S";
        tarn_ui_draw_text(view->ui, badge, text,
                          (TarnUiLabel){.role = TARN_UI_STRONG, .size = 11, .color = INK, .align = TARN_ALIGN_CENTER});
    }
}

// Lays it out in lines from the top, and returns its height.
static float draw_legend(const PlanView *view) {
    TarnVec2 at = {8, 4};
    for (uint32_t kind = 0; kind < TARN_SPOT_SPAWN + view->design->spawns.count; kind++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < view->plan->spots.count; i++) {
            count += view->plan->spots.items[i].kind == kind;
        }
        if (kind <= TARN_SPOT_EXIT || count == 0) {
            continue;
        }
        const char *text = tarn_ui_format(view->ui, "%u %s", count, tarn_spot_kind_name(view->design, kind));
        float width = tarn_ui_text_width(view->ui, text, TARN_UI_SMALL) + 22;
        at = at.x > 8 && at.x + width > view->rect.width ? (TarnVec2){8, at.y + LEGEND_HEIGHT} : at;
        TarnRect rect = {view->rect.x + at.x + 12, view->rect.y + at.y, width, LEGEND_HEIGHT};
        tarn_draw_rect(view->list, (TarnRect){rect.x - 12, rect.y + 5, 8, 8},
                       kind == TARN_SPOT_DOOR || kind == TARN_SPOT_LOCKED_DOOR ? 0 : 4,
                       tarn_rgba_from_color(tarn_dungeon_spot_color(view->design, kind)));
        tarn_ui_draw_text(view->ui, rect, text, (TarnUiLabel){.role = TARN_UI_SMALL});
        at.x += width;
    }
    return at.y + LEGEND_HEIGHT;
}

static const char *describe(const PlanView *view, TarnVec2 pointer) {
    const TarnDungeonPlan *plan = view->plan;
    TarnGridPoint point = {(int32_t)floorf((pointer.x - view->origin.x) / view->cell),
                           (int32_t)floorf((pointer.y - view->origin.y) / view->cell)};
    if (point.x < 0 || point.z < 0 || point.x >= plan->width || point.z >= plan->depth ||
        !tarn_plan_is_open(plan, point)) {
        return NULL;
    }
    const TarnPlanCell *cell = tarn_plan_cell(plan, point);
    int32_t drawn = cell->room < 0 ? -1 : plan->rooms.items[cell->room].from_template;
    const char *text = drawn >= 0       ? tarn_string_get(view->design->templates.items[drawn].name)
                       : cell->room < 0 ? "Corridor"
                                        : "Room";
    for (uint32_t i = 0; i < plan->spots.count; i++) {
        if (tarn_grid_point_equal(plan->spots.items[i].cell, point)) {
            text =
                tarn_ui_format(view->ui, "%s, %s", text, tarn_spot_kind_name(view->design, plan->spots.items[i].kind));
        }
    }
    return tarn_ui_format(view->ui, "%s: %u cells from the start", text, cell->distance);
}

static const char *summarize(const PlanView *view) {
    const TarnDungeonPlan *plan = view->plan;
    const char *locks = plan->locks < view->design->locks ? tarn_ui_format(view->ui, "Room for only %u of %u locks. ",
                                                                           plan->locks, view->design->locks)
                                                          : "";
    return tarn_ui_format(view->ui, "%s%d × %d cells, %u to the exit", locks, plan->width, plan->depth,
                          tarn_plan_cell(plan, plan->spots.items[TARN_SPOT_EXIT].cell)->distance);
}

void tarn_dungeon_draw_plan(TarnToolContext *context, const TarnDungeonDesign *design) {
    TarnUi *ui = context->ui;
    DungeonState *state = context->state;
    TarnUiArea area = tarn_ui_area(ui, "plan", "image", TARN_UI_TAKES_WHEEL);
    PlanView view = {ui, tarn_ui_draw_list(ui), design, &state->plan, .rect = area.rect};
    tarn_draw_rect(view.list, area.rect, 0, tarn_ui_theme(ui)->field);
    tarn_draw_push_clip(view.list, area.rect);
    float top = draw_legend(&view);
    TarnRect paper = {area.rect.x, area.rect.y + top, area.rect.width, area.rect.height - top - LEGEND_HEIGHT - 4};
    float fit =
        tarn_max(tarn_min(paper.width / (float)view.plan->width, paper.height / (float)view.plan->depth), 0.01f);
    state->zoom = tarn_clamp(state->zoom + area.wheel.y / 3, 0, tarn_max(log2f(40 / fit), 0));
    view.cell = fit * exp2f(state->zoom);
    if (area.dragging) {
        state->pan = (TarnVec2){state->pan.x + area.delta.x / view.cell, state->pan.y + area.delta.y / view.cell};
    }
    TarnVec2 half = {(float)view.plan->width / 2, (float)view.plan->depth / 2};
    float slack = 1 - fit / view.cell;
    state->pan.x = tarn_clamp(state->pan.x, -half.x * slack, half.x * slack);
    state->pan.y = tarn_clamp(state->pan.y, -half.y * slack, half.y * slack);
    TarnVec2 center = tarn_rect_center(paper);
    view.origin =
        (TarnVec2){center.x + (state->pan.x - half.x) * view.cell, center.y + (state->pan.y - half.y) * view.cell};
    tarn_draw_push_clip(view.list, paper);
    draw_cells(&view);
    for (uint32_t i = view.plan->spots.count; i-- > 0;) {
        draw_spot(&view, &view.plan->spots.items[i]);
    }
    tarn_draw_pop_clip(view.list);
    tarn_draw_pop_clip(view.list);
    const char *pointed = area.hovered ? describe(&view, area.pointer) : NULL;
    const char *status = pointed ? pointed : summarize(&view);
    TarnRect line = {paper.x + 8, paper.y + paper.height, paper.width - 16, LEGEND_HEIGHT};
    tarn_ui_draw_text(ui, line, status, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    tarn_ui_record(ui, "plan/status", "label", status, (TarnUiValue){0}, line);
}
