#include "tools/curves/graph.h"

#include "core/memory.h"
#include "core/sort.h"

#include <string.h>

#define FIT_SAMPLES 48
#define UNITS_PER_SAMPLE 1.5f
#define MOST_GRID_LINES 200
#define FARTHEST_POINT 1e5f

TarnGraph tarn_graph_fit(TarnRect rect, const TarnCurve *curve, float start, float end) {
    TarnGraph graph = {rect, {start, 0}, {start < end ? end : start + 1, curve->keys.count > 0 ? 0 : 1}};
    for (uint32_t i = 0; i < curve->keys.count; i++) {
        const TarnCurveKey *key = &curve->keys.items[i];
        graph.low = (TarnVec2){tarn_min(graph.low.x, key->time), tarn_min(graph.low.y, key->value)};
        graph.high = (TarnVec2){tarn_max(graph.high.x, key->time), tarn_max(graph.high.y, key->value)};
    }
    for (int i = 0; i <= FIT_SAMPLES; i++) {
        float value = tarn_curve_at(curve, tarn_lerp(graph.low.x, graph.high.x, (float)i / FIT_SAMPLES));
        graph.low.y = tarn_min(graph.low.y, value);
        graph.high.y = tarn_max(graph.high.y, value);
    }
    graph.high.y = graph.high.y - graph.low.y < 1e-6f ? graph.low.y + 1 : graph.high.y;
    return graph;
}

static float within_reach(float position) {
    return isfinite(position) ? tarn_clamp(position, -FARTHEST_POINT, FARTHEST_POINT) : FARTHEST_POINT;
}

TarnVec2 tarn_graph_point(const TarnGraph *graph, TarnVec2 place) {
    TarnRect rect = graph->rect;
    return (TarnVec2){within_reach(rect.x + rect.width * (place.x - graph->low.x) / (graph->high.x - graph->low.x)),
                      within_reach(rect.y + rect.height * (graph->high.y - place.y) / (graph->high.y - graph->low.y))};
}

TarnVec2 tarn_graph_place(const TarnGraph *graph, TarnVec2 point) {
    TarnRect rect = graph->rect;
    return (TarnVec2){tarn_lerp(graph->low.x, graph->high.x, (point.x - rect.x) / tarn_max(rect.width, 1)),
                      tarn_lerp(graph->high.y, graph->low.y, (point.y - rect.y) / tarn_max(rect.height, 1))};
}

float tarn_graph_step(float span, float length, float units) {
    float wanted = span * units / tarn_max(length, 1);
    float power = powf(10, floorf(log10f(wanted)));
    return power * (wanted > 5 * power ? 10.0f : wanted > 2 * power ? 5.0f : 2.0f);
}

static void draw_grid_lines(TarnUi *ui, const TarnGraph *graph, TarnRect frame, bool upright) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    float low = upright ? graph->low.x : graph->low.y;
    float high = upright ? graph->high.x : graph->high.y;
    float step = tarn_graph_step(high - low, upright ? graph->rect.width : graph->rect.height, upright ? 44 : 22);
    int decimals = isfinite(step) && step > 0 ? (int)tarn_clamp(ceilf(-log10f(step) - 0.01f), 0, 6) : 0;
    for (int i = 0; i < MOST_GRID_LINES; i++) {
        float at = (ceilf(low / step - 0.01f) + (float)i) * step + 0.0f;
        if (!(at <= high + step * 0.01f)) {
            break;
        }
        TarnVec2 point = tarn_graph_point(graph, (TarnVec2){at, at});
        TarnRect line =
            upright ? (TarnRect){point.x, frame.y, 1, frame.height} : (TarnRect){frame.x, point.y, frame.width, 1};
        tarn_draw_rect(tarn_ui_draw_list(ui), line, 0, tarn_rgba_fade(theme->text_dim, at == 0 ? 0.35f : 0.12f));
        TarnRect label = upright ? (TarnRect){point.x - 30, frame.y + frame.height - 15, 60, 14}
                                 : (TarnRect){frame.x + 3, point.y - 7, 60, 14};
        tarn_ui_draw_text(
            ui, label, tarn_fixed_text(at, decimals).text,
            (TarnUiLabel){.size = 10, .dim = true, .align = upright ? TARN_ALIGN_CENTER : TARN_ALIGN_LEFT});
    }
}

void tarn_graph_draw_grid(TarnUi *ui, const TarnGraph *graph, TarnRect frame) {
    draw_grid_lines(ui, graph, frame, true);
    draw_grid_lines(ui, graph, frame, false);
}

void tarn_graph_draw_curve(TarnUi *ui, const TarnGraph *graph, TarnRect frame, const TarnCurve *curve, TarnRgba color) {
    uint32_t count = (uint32_t)(tarn_max(frame.width, 0) / UNITS_PER_SAMPLE) + 2;
    TarnVec2 *points = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnVec2, count);
    for (uint32_t i = 0; i < count; i++) {
        float x = frame.x + frame.width * (float)i / (float)(count - 1);
        float time = tarn_graph_place(graph, (TarnVec2){x, 0}).x;
        points[i] = (TarnVec2){x, tarn_graph_point(graph, (TarnVec2){time, tarn_curve_at(curve, time)}).y};
    }
    tarn_draw_polyline(tarn_ui_draw_list(ui), points, count, false, 1.5f, color);
}

void tarn_curve_draw(TarnUi *ui, TarnRect rect, const TarnCurve *curve, TarnRgba color) {
    TarnGraph graph = tarn_graph_fit(rect, curve, 0, 1);
    tarn_graph_draw_curve(ui, &graph, rect, curve, color);
}

typedef struct Rank {
    float time;
    uint32_t index;
} Rank;

static int compare_ranks(const void *first, const void *second) {
    const Rank *a = first;
    const Rank *b = second;
    return a->time != b->time ? (a->time < b->time ? -1 : 1) : (a->index > b->index) - (a->index < b->index);
}

void tarn_sort_by_time(void *items, uint32_t count, size_t size, uint32_t *selected) {
    if (count < 2) {
        return;
    }
    TarnArena arena = {0};
    const char *before = tarn_arena_copy(&arena, items, count * size);
    Rank *ranks = TARN_ARENA_NEW(&arena, Rank, count);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&ranks[i].time, before + i * size, sizeof(float));
        ranks[i].index = i;
    }
    tarn_sort(ranks, count, sizeof(Rank), compare_ranks);
    uint32_t chosen = *selected;
    for (uint32_t i = 0; i < count; i++) {
        memcpy((char *)items + i * size, before + ranks[i].index * size, size);
        *selected = ranks[i].index + 1 == chosen ? i + 1 : *selected;
    }
    tarn_arena_free(&arena);
}
