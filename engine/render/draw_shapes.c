// Anti-aliased shapes. Each is a set of parallel outlines joined by strips; the outermost ones are transparent.
#include "render/draw_list.h"

enum {
    MAX_CORNER_STEPS = 32
};

typedef struct Outline {
    float offset; // outwards, in pixels
    TarnRgba color;
} Outline;

typedef struct Band {
    Outline outlines[4]; // from the inside out
    uint32_t count;
    bool filled;
} Band;

static TarnRgba transparent(TarnRgba color) {
    return color & 0xFFFFFF00;
}

static Band fill_band(float softness, TarnRgba color) {
    return (Band){{{-softness, color}, {softness, transparent(color)}}, 2, true};
}

static Band stroke_band(float middle, float thickness, TarnRgba color) {
    TarnRgba core = thickness < 1 ? tarn_rgba_fade(color, thickness) : color;
    float half = tarn_max(thickness - 1, 0) / 2;
    return (Band){{{middle - half - 1, transparent(color)},
                   {middle - half, core},
                   {middle + half, core},
                   {middle + half + 1, transparent(color)}},
                  4,
                  false};
}

// Writes the indices, and leaves the caller to write band->count vertices for each point.
static bool reserve_band(TarnDrawList *list, const Band *band, uint32_t points, bool closed, TarnDrawSpan *span) {
    uint32_t edges = closed ? points : points - 1;
    uint32_t index_count = edges * (band->count - 1) * 6 + (band->filled ? (points - 2) * 3 : 0);
    if (!tarn_draw_reserve(list, NULL, points * band->count, index_count, span)) {
        return false;
    }
    uint32_t *index = span->indices;
    for (uint32_t i = 2; band->filled && i < points; i++) {
        *index++ = span->base;
        *index++ = span->base + (i - 1) * band->count;
        *index++ = span->base + i * band->count;
    }
    for (uint32_t i = 0; i < edges; i++) {
        uint32_t from = span->base + i * band->count;
        uint32_t to = span->base + (i + 1 == points ? 0 : i + 1) * band->count;
        for (uint32_t n = 1; n < band->count; n++, from++, to++) {
            *index++ = from;
            *index++ = to;
            *index++ = to + 1;
            *index++ = from;
            *index++ = to + 1;
            *index++ = from + 1;
        }
    }
    return true;
}

static TarnDrawVertex solid(float x, float y, TarnRgba color) {
    return tarn_draw_vertex(x, y, TARN_UV_SOLID, TARN_UV_SOLID, color);
}

// The rectangle and radii are pixels.
static void add_rounded(TarnDrawList *list, TarnRect rect, const float radii[4], const Band *band) {
    float reach = band->outlines[band->count - 1].offset;
    if (tarn_rect_is_empty(rect) ||
        tarn_rect_is_empty(tarn_rect_intersect(tarn_rect_inset(rect, -reach, -reach), list->clip))) {
        return;
    }
    float limit = tarn_min(rect.width, rect.height) / 2;
    float largest = tarn_min(tarn_max(tarn_max(radii[0], radii[1]), tarn_max(radii[2], radii[3])), limit);
    uint32_t steps = (uint32_t)tarn_clamp(ceilf(sqrtf(tarn_max(largest + reach, 0)) * 1.4f), 1, MAX_CORNER_STEPS);
    TarnDrawSpan span;
    if (!reserve_band(list, band, 4 * (steps + 1), true, &span)) {
        return;
    }
    TarnVec2 turn = {cosf(TARN_PI / 2 / (float)steps), sinf(TARN_PI / 2 / (float)steps)};
    static const TarnVec2 starts[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    static const TarnVec2 sides[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    TarnVec2 middle = tarn_rect_center(rect);
    TarnDrawVertex *vertex = span.vertices;
    for (uint32_t corner = 0; corner < 4; corner++) {
        TarnVec2 direction = starts[corner];
        for (uint32_t step = 0; step <= steps; step++) {
            for (uint32_t n = 0; n < band->count; n++) {
                float offset = tarn_max(band->outlines[n].offset, -limit);
                float radius = radii[corner] > 0 ? tarn_max(tarn_min(radii[corner], limit) + offset, 0) : 0;
                float x = middle.x + sides[corner].x * (rect.width / 2 + offset - radius) + direction.x * radius;
                float y = middle.y + sides[corner].y * (rect.height / 2 + offset - radius) + direction.y * radius;
                *vertex++ = solid(x, y, band->outlines[n].color);
            }
            direction =
                (TarnVec2){direction.x * turn.x - direction.y * turn.y, direction.x * turn.y + direction.y * turn.x};
        }
    }
}

static void add_evenly_rounded(TarnDrawList *list, TarnRect rect, float radius, Band band) {
    radius *= list->scale;
    add_rounded(list, rect, (float[]){radius, radius, radius, radius}, &band);
}

void tarn_draw_rect(TarnDrawList *list, TarnRect rect, float radius, TarnRgba color) {
    if ((color & 255) == 0) {
        return;
    }
    if (radius > 0) {
        add_evenly_rounded(list, tarn_draw_to_pixels(list, rect), radius, fill_band(0.5f, color));
    } else {
        tarn_draw_gradient(list, rect, (TarnRgba[]){color, color, color, color});
    }
}

void tarn_draw_rect_corners(TarnDrawList *list, TarnRect rect, const float radii[4], TarnRgba color) {
    const float pixels[4] = {radii[0] * list->scale, radii[1] * list->scale, radii[2] * list->scale,
                             radii[3] * list->scale};
    Band band = fill_band(0.5f, color);
    add_rounded(list, tarn_draw_to_pixels(list, rect), pixels, &band);
}

void tarn_draw_border(TarnDrawList *list, TarnRect rect, float radius, float thickness, TarnRgba color) {
    float pixels = tarn_max(floorf(thickness * list->scale + 0.25f), 1);
    add_evenly_rounded(list, tarn_draw_to_pixels(list, rect), radius, stroke_band(-pixels / 2, pixels, color));
}

void tarn_draw_shadow(TarnDrawList *list, TarnRect rect, float radius, float blur, TarnRgba color) {
    float reach = blur * list->scale;
    Band band = {{{-reach, color},
                  {reach * 0.2f, tarn_rgba_fade(color, 0.3f)},
                  {reach * 0.55f, tarn_rgba_fade(color, 0.09f)},
                  {reach, transparent(color)}},
                 4,
                 true};
    add_evenly_rounded(list, tarn_draw_to_pixels(list, rect), radius + blur / 2, band);
}

static TarnRect circle_pixels(const TarnDrawList *list, TarnVec2 center, float radius) {
    float size = 2 * radius * list->scale;
    return (TarnRect){(center.x - radius) * list->scale, (center.y - radius) * list->scale, size, size};
}

void tarn_draw_circle(TarnDrawList *list, TarnVec2 center, float radius, TarnRgba color) {
    add_evenly_rounded(list, circle_pixels(list, center, radius), radius, fill_band(0.5f, color));
}

void tarn_draw_ring(TarnDrawList *list, TarnVec2 center, float radius, float thickness, TarnRgba color) {
    Band band = stroke_band(0, thickness * list->scale, color);
    add_evenly_rounded(list, circle_pixels(list, center, radius), radius, band);
}

static TarnVec2 edge_normal(TarnVec2 from, TarnVec2 to) {
    TarnVec2 along = {to.x - from.x, to.y - from.y};
    float length = sqrtf(along.x * along.x + along.y * along.y);
    return length > 1e-6f ? (TarnVec2){along.y / length, -along.x / length} : (TarnVec2){0, 0};
}

static void add_path(TarnDrawList *list, const TarnVec2 *points, uint32_t count, bool closed, float side, Band band) {
    TarnDrawSpan span;
    if (!reserve_band(list, &band, count, closed, &span)) {
        return;
    }
    TarnDrawVertex *vertex = span.vertices;
    TarnVec2 before = closed ? edge_normal(points[count - 1], points[0]) : (TarnVec2){0, 0};
    for (uint32_t i = 0; i < count; i++) {
        TarnVec2 after = closed || i + 1 < count ? edge_normal(points[i], points[(i + 1) % count]) : before;
        after = after.x == 0 && after.y == 0 ? before : after;
        before = before.x == 0 && before.y == 0 ? after : before;
        // A mitre, shortened at sharp corners so that it makes no spike.
        TarnVec2 mitre = {(before.x + after.x) / 2, (before.y + after.y) / 2};
        float stretch = side / tarn_max(mitre.x * mitre.x + mitre.y * mitre.y, 0.2f);
        for (uint32_t n = 0; n < band.count; n++) {
            float offset = band.outlines[n].offset * stretch;
            *vertex++ = solid(points[i].x * list->scale + mitre.x * offset,
                              points[i].y * list->scale + mitre.y * offset, band.outlines[n].color);
        }
        before = after;
    }
}

void tarn_draw_polyline(TarnDrawList *list, const TarnVec2 *points, uint32_t count, bool closed, float thickness,
                        TarnRgba color) {
    Band band = stroke_band(0, thickness * list->scale, color);
    uint32_t start = 0;
    // No mitre keeps its width round a hairpin, so an open line is cut there.
    for (uint32_t i = 1; !closed && i + 1 < count; i++) {
        TarnVec2 before = edge_normal(points[i - 1], points[i]);
        TarnVec2 after = edge_normal(points[i], points[i + 1]);
        if (before.x * after.x + before.y * after.y < -0.5f) {
            add_path(list, points + start, i - start + 1, false, 1, band);
            start = i;
        }
    }
    if (count >= 2) {
        add_path(list, points + start, count - start, closed, 1, band);
    }
}

void tarn_draw_line(TarnDrawList *list, TarnVec2 from, TarnVec2 to, float thickness, TarnRgba color) {
    tarn_draw_polyline(list, (TarnVec2[]){from, to}, 2, false, thickness, color);
}

void tarn_draw_convex(TarnDrawList *list, const TarnVec2 *points, uint32_t count, TarnRgba color) {
    float area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += (points[i - 1].x - points[0].x) * (points[i].y - points[0].y) -
                (points[i].x - points[0].x) * (points[i - 1].y - points[0].y);
    }
    if (area != 0) {
        add_path(list, points, count, true, area > 0 ? 1 : -1, fill_band(0.5f, color));
    }
}
