// The performance panel. It watches the frames that are drawn anyway, and asks for none, so an idle editor stays idle.
#include "command/history.h"
#include "core/platform.h"
#include "ecs/module.h"
#include "physics/inspect.h"
#include "render/view.h"
#include "shell/tool.h"

#include <stdlib.h>
#include <string.h>

#define KEPT_FRAMES 240
#define FRAME_BUDGET_MS (1000.0f / 60)
// Counting what was drawn waits for the device, and figures that change in every frame cannot be read.
#define SAMPLE_SECONDS 0.25
#define WIDTH_FOR_COLUMNS 600.0f
#define WIDTH_FOR_BOTH_TABLES 1000.0f
#define STACKED_TABLE_HEIGHT 200.0f

// Copies, since a system can go while its time is shown.
typedef struct Timing {
    const char *name;
    const char *phase;
    double milliseconds;
    uint32_t position;
} Timing;

typedef struct Timings {
    TARN_ARRAY(Timing) rows;
    double total;
    TarnUiSort sort;
} Timings;

typedef struct Performance {
    float frame_ms[KEPT_FRAMES];
    uint64_t recorded;
    uint64_t last_picture;

    double sample_time;
    TarnRenderStats render;
    TarnPhysicsCounts physics;
    uint32_t entities;
    size_t memory;
    size_t world_memory;
    double ui_ms;
    Timings systems;
    Timings passes;
    uint32_t shown_table; // where only one fits
} Performance;

#define TIME_COLUMN 2

static int by_name(const void *a, const void *b) {
    return strcmp(((const Timing *)a)->name, ((const Timing *)b)->name);
}

static int by_position(const void *a, const void *b) {
    return (int)((const Timing *)a)->position - (int)((const Timing *)b)->position;
}

static int by_time(const void *a, const void *b) {
    double difference = ((const Timing *)a)->milliseconds - ((const Timing *)b)->milliseconds;
    return difference != 0 ? (difference > 0) - (difference < 0) : by_position(b, a);
}

static void sort_timings(Timings *timings) {
    static int (*const orders[])(const void *, const void *) = {by_name, by_position, by_time};
    if (timings->rows.count > 1) {
        qsort(timings->rows.items, timings->rows.count, sizeof(Timing), orders[timings->sort.column]);
    }
}

static void sample(Performance *performance, const TarnToolContext *context) {
    TarnWorld *world = tarn_editor_world(context->editor);
    performance->render = tarn_render_stats(world);
    performance->physics = tarn_physics_counts(world);
    performance->entities = tarn_world_entity_count(world);
    performance->memory = tarn_resident_memory();
    performance->world_memory = tarn_world_memory(world);
    performance->ui_ms = tarn_shell_times(context->shell).ui_seconds * 1000;
    performance->systems.rows.count = performance->passes.rows.count = 0;
    performance->systems.total = performance->passes.total = 0;
    const TarnSystemTime *times = NULL;
    uint32_t count = tarn_world_system_times(world, &times);
    for (uint32_t i = 0; i < count; i++) {
        const TarnSystem *system = times[i].system;
        TarnPhase phase = system->phase ? system->phase : TARN_PHASE_UPDATE;
        Timings *timings = phase >= TARN_PHASE_RENDER_PREPARE ? &performance->passes : &performance->systems;
        tarn_array_push(&timings->rows,
                        (Timing){tarn_text_intern(system->name), tarn_phase_name(phase), times[i].seconds * 1000, i});
        timings->total += times[i].seconds * 1000;
    }
    sort_timings(&performance->systems);
    sort_timings(&performance->passes);
}

static void sample_when_due(const TarnToolContext *context) {
    Performance *performance = context->state;
    double age = tarn_ui_frame(context->ui).time - performance->sample_time;
    if (age >= SAMPLE_SECONDS || !tarn_shell_has_window(context->shell)) {
        performance->sample_time = tarn_ui_frame(context->ui).time;
        sample(performance, context);
    } else if (age > 0) {
        tarn_ui_wake_in(context->ui, SAMPLE_SECONDS - age + 1e-3);
    }
}

static void record_frame(TarnToolContext *context) {
    Performance *performance = context->state;
    TarnShellTimes times = tarn_shell_times(context->shell);
    if (times.frames != performance->last_picture) {
        performance->last_picture = times.frames;
        performance->frame_ms[performance->recorded++ % KEPT_FRAMES] = (float)(times.frame_seconds * 1000);
    }
}

static const char *grouped(TarnUi *ui, uint64_t number) {
    if (number < 1000) {
        return tarn_ui_format(ui, "%u", (unsigned)number);
    }
    return tarn_ui_format(ui, "%s,%03u", grouped(ui, number / 1000), (unsigned)(number % 1000));
}

static const char *megabytes(TarnUi *ui, size_t bytes) {
    return tarn_ui_format(ui, "%s MB", tarn_fixed_text((double)bytes / 1e6, bytes < 10000000 ? 1 : 0).text);
}

typedef struct Figure {
    const char *id;
    const char *title;
    double value;
    const char *text;
    const char *tooltip;
} Figure;

static void draw_figure(TarnUi *ui, Figure figure) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    tarn_ui_next_height(ui, 40);
    TarnRect rect = tarn_ui_area(ui, tarn_ui_format(ui, "%s/card", figure.id), "card", 0).rect;
    tarn_ui_tooltip(ui, figure.tooltip);
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, theme->radius, theme->header);
    tarn_ui_draw_text(ui, (TarnRect){rect.x + 8, rect.y + 3, rect.width - 10, 16}, figure.title,
                      (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    tarn_ui_draw_text(ui, (TarnRect){rect.x + 8, rect.y + 18, rect.width - 10, 19},
                      figure.text ? figure.text : grouped(ui, (uint64_t)figure.value),
                      (TarnUiLabel){.role = TARN_UI_STRONG});
    tarn_ui_record(ui, figure.id, "figure", figure.title, (TarnUiValue){TARN_UI_NUMBER, figure.value, NULL}, rect);
}

static void draw_figures(const TarnToolContext *context) {
    const Performance *performance = context->state;
    TarnUi *ui = context->ui;
    TarnPhysicsCounts physics = performance->physics;
    const Figure figures[] = {
        {"entities", "Entities", performance->entities, NULL, NULL},
        {"draw_calls", "Draw calls", performance->render.draw_calls, NULL,
         "In all passes of the last view that was drawn"},
        {"triangles", "Triangles", (double)performance->render.triangles, NULL,
         tarn_ui_format(ui, "In view\n%u instances, %u lights", performance->render.instances,
                        performance->render.lights)},
        {"bodies", "Bodies", physics.static_bodies + physics.kinematic_bodies + physics.dynamic_bodies, NULL,
         tarn_ui_format(ui, "In Play\n%u static, %u kinematic, %u dynamic\n%u awake, %u contacts",
                        physics.static_bodies, physics.kinematic_bodies, physics.dynamic_bodies, physics.awake,
                        physics.contacts)},
        {"memory", "Memory", (double)performance->memory, megabytes(ui, performance->memory),
         tarn_ui_format(ui, "Of the whole editor\nEntities: %s\nUndo history: %s",
                        megabytes(ui, performance->world_memory), megabytes(ui, tarn_history_memory(context->editor)))},
        {"ui", "Editor UI", performance->ui_ms,
         tarn_ui_format(ui, "%s ms", tarn_fixed_text(performance->ui_ms, 2).text),
         "The part of a frame that the panels take"},
    };
    for (size_t i = 0; i < TARN_COUNT(figures); i += 3) {
        tarn_ui_begin_row(ui);
        for (size_t column = 0; column < 3; column++) {
            draw_figure(ui, figures[i + column]);
        }
        tarn_ui_end_row(ui);
    }
}

// One long frame, such as the first, must not flatten all the others.
static float graph_top(const float *frame_ms, uint32_t count) {
    for (uint32_t top = 20; top < 100000; top *= 2) {
        uint32_t above = 0;
        for (uint32_t i = 0; i < count; i++) {
            above += frame_ms[i] > (float)top;
        }
        if (above * 10 <= count) {
            return (float)top;
        }
    }
    return 0;
}

static void draw_graph(const TarnToolContext *context) {
    const Performance *performance = context->state;
    uint32_t count = (uint32_t)SDL_min(performance->recorded, KEPT_FRAMES);
    double total = 0;
    float worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += (double)performance->frame_ms[i];
        worst = tarn_max(worst, performance->frame_ms[i]);
    }
    const char *label =
        count == 0 ? "Frame time"
                   : tarn_ui_format(context->ui, "Frame time: mean %s ms, worst %s",
                                    tarn_fixed_text(total / count, 1).text, tarn_fixed_text((double)worst, 1).text);
    TarnUiPlot plot = {.first = (uint32_t)(performance->recorded % KEPT_FRAMES),
                       .max = graph_top(performance->frame_ms, count),
                       .guide = FRAME_BUDGET_MS,
                       .bars = true,
                       .label = label,
                       .unit = "ms"};
    tarn_ui_plot(context->ui, "frame_time", performance->frame_ms, KEPT_FRAMES, plot);
}

static void draw_timings(TarnUi *ui, const char *id, const char *title, Timings *timings) {
    const TarnUiColumn columns[] = {{.label = title},
                                    {.label = "Phase", .width = 100},
                                    {.label = "CPU ms", .width = 78, .align = TARN_ALIGN_RIGHT}};
    uint32_t count = timings->rows.count;
    TarnUiRange range = tarn_ui_begin_table(ui, id, columns, TARN_COUNT(columns), count, &timings->sort);
    if (timings->sort.changed) {
        sort_timings(timings);
    }
    for (uint32_t i = range.first; i < range.end; i++) {
        const Timing *timing = &timings->rows.items[timings->sort.descending ? count - 1 - i : i];
        tarn_ui_table_row(ui, timing->name, false);
        TarnRect share = tarn_rect_inset(tarn_ui_last(ui).rect, 2, 2);
        share.width *= timings->total > 0 ? (float)(timing->milliseconds / timings->total) : 0;
        tarn_draw_rect(tarn_ui_draw_list(ui), share, 2, tarn_rgba_fade(tarn_ui_theme(ui)->accent, 0.25f));
        tarn_ui_table_text(ui, timing->name);
        tarn_ui_table_text(ui,
                           timing->phase + (tarn_text_starts_with(timing->phase, "render_") ? strlen("render_") : 0));
        tarn_ui_table_text(ui, tarn_fixed_text(timing->milliseconds, 3).text);
    }
    tarn_ui_end_table(ui);
}

static void draw_performance(TarnToolContext *context) {
    Performance *performance = context->state;
    TarnUi *ui = context->ui;
    sample_when_due(context);
    float width = tarn_ui_remaining(ui).width;
    if (width < WIDTH_FOR_COLUMNS) {
        draw_graph(context);
        draw_figures(context);
        tarn_ui_next_height(ui, STACKED_TABLE_HEIGHT);
        draw_timings(ui, "systems", "System", &performance->systems);
        tarn_ui_next_height(ui, STACKED_TABLE_HEIGHT);
        draw_timings(ui, "passes", "Render pass", &performance->passes);
        return;
    }
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 8);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    draw_graph(context);
    draw_figures(context);
    tarn_ui_end_column(ui);
    bool both = width >= WIDTH_FOR_BOTH_TABLES;
    if (!both) {
        tarn_ui_next_height(ui, TARN_UI_FILL);
        tarn_ui_begin_column(ui);
        tarn_ui_tabs(ui, "tables", &performance->shown_table, (const char *[]){"Systems", "Render Passes"}, 2);
    }
    if (both || performance->shown_table == 0) {
        draw_timings(ui, "systems", "System", &performance->systems);
    }
    if (both || performance->shown_table == 1) {
        draw_timings(ui, "passes", "Render pass", &performance->passes);
    }
    if (!both) {
        tarn_ui_end_column(ui);
    }
    tarn_ui_end_row(ui);
}

static void init_performance(TarnToolContext *context) {
    TarnUiSort slowest_first = {.column = TIME_COLUMN, .descending = true};
    *(Performance *)context->state =
        (Performance){.sample_time = -(double)INFINITY, .systems.sort = slowest_first, .passes.sort = slowest_first};
}

static void destroy_performance(TarnToolContext *context) {
    Performance *performance = context->state;
    tarn_array_free(&performance->systems.rows);
    tarn_array_free(&performance->passes.rows);
}

TARN_TOOL(tarn_performance_tool, .name = "performance", .title = "Performance", .icon = TARN_ICON_CHART,
          .place = TARN_PLACE_BOTTOM, .order = 2, .state_size = sizeof(Performance), .init = init_performance,
          .destroy = destroy_performance, .draw = draw_performance, .update = record_frame);
