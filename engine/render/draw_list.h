// A 2D picture as triangles, built on the CPU. Functions take logical units, and the vertices are pixels.
//
// To draw it: for each batch in order, set the scissor to `clip`, bind `texture` with linear filtering, and draw its
// indices with no culling or depth. Colours are sRGB with straight alpha, and are blended as they are (source alpha,
// one minus source alpha) into a target that does no sRGB conversion.
//   texture == NULL: the atlas of `fonts`, with u and v in texels.   Output (color.rgb, color.a * coverage).
//   otherwise:       an image with u and v from 0 to 1.              Output color * texel, the texel encoded as sRGB.
#pragma once

#include "render/font.h"

struct TarnGpuTexture;

// 0xRRGGBBAA, in sRGB with straight alpha.
typedef uint32_t TarnRgba;

TarnRgba tarn_rgba_from_color(TarnColor linear);
TarnColor tarn_rgba_to_color(TarnRgba rgba);
TarnRgba tarn_rgba_mix(TarnRgba from, TarnRgba to, float amount);
// Multiplies the alpha.
TarnRgba tarn_rgba_fade(TarnRgba rgba, float opacity);

static inline bool tarn_rect_contains(TarnRect rect, TarnVec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

static inline bool tarn_rect_is_empty(TarnRect rect) {
    return !(rect.width > 0 && rect.height > 0);
}

static inline TarnRect tarn_rect_intersect(TarnRect a, TarnRect b) {
    float x = tarn_max(a.x, b.x);
    float y = tarn_max(a.y, b.y);
    float right = tarn_min(a.x + a.width, b.x + b.width);
    float bottom = tarn_min(a.y + a.height, b.y + b.height);
    return (TarnRect){x, y, tarn_max(right - x, 0), tarn_max(bottom - y, 0)};
}

// Negative amounts grow it.
static inline TarnRect tarn_rect_inset(TarnRect rect, float x, float y) {
    return (TarnRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

static inline TarnVec2 tarn_rect_center(TarnRect rect) {
    return (TarnVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

typedef struct TarnDrawVertex {
    float x, y; // pixels from the top left
    float u, v;
    uint8_t color[4]; // r, g, b, a
} TarnDrawVertex;

typedef struct TarnDrawBatch {
    struct TarnGpuTexture *texture;
    TarnRect clip; // whole pixels, inside the list's size, never empty
    uint32_t first_index, index_count;
} TarnDrawBatch;

// All zero is empty.
typedef struct TarnDrawList {
    TARN_ARRAY(TarnDrawVertex) vertices;
    TARN_ARRAY(uint32_t) indices;
    TARN_ARRAY(TarnDrawBatch) batches;
    TarnFonts *fonts;
    float width, height; // pixels
    float scale;         // pixels in a logical unit
    TarnRect clip;       // pixels
    TARN_ARRAY(TarnRect) outer_clips;
} TarnDrawList;

// Empties the list for a picture of this many pixels, and keeps its memory.
void tarn_draw_begin(TarnDrawList *list, TarnFonts *fonts, float width, float height, float scale);
void tarn_draw_free(TarnDrawList *list);
// Puts another list of the same size on top.
void tarn_draw_append(TarnDrawList *list, const TarnDrawList *other);
// Narrows the clip until the matching pop.
void tarn_draw_push_clip(TarnDrawList *list, TarnRect rect);
void tarn_draw_pop_clip(TarnDrawList *list);

// Rectangles and their borders snap to whole pixels. All curved and slanted edges are anti-aliased.
void tarn_draw_rect(TarnDrawList *list, TarnRect rect, float radius, TarnRgba color);
// Corners, here and below, go clockwise from the top left.
void tarn_draw_rect_corners(TarnDrawList *list, TarnRect rect, const float radii[4], TarnRgba color);
void tarn_draw_gradient(TarnDrawList *list, TarnRect rect, const TarnRgba colors[4]);
// Inside the rectangle.
void tarn_draw_border(TarnDrawList *list, TarnRect rect, float radius, float thickness, TarnRgba color);
// The rectangle, with an edge that fades over `blur` on either side.
void tarn_draw_shadow(TarnDrawList *list, TarnRect rect, float radius, float blur, TarnRgba color);
void tarn_draw_line(TarnDrawList *list, TarnVec2 from, TarnVec2 to, float thickness, TarnRgba color);
void tarn_draw_polyline(TarnDrawList *list, const TarnVec2 *points, uint32_t count, bool closed, float thickness,
                        TarnRgba color);
// In either winding.
void tarn_draw_convex(TarnDrawList *list, const TarnVec2 *points, uint32_t count, TarnRgba color);
void tarn_draw_circle(TarnDrawList *list, TarnVec2 center, float radius, TarnRgba color);
void tarn_draw_ring(TarnDrawList *list, TarnVec2 center, float radius, float thickness, TarnRgba color);

#define TARN_UV_WHOLE ((TarnRect){0, 0, 1, 1})

void tarn_draw_image(TarnDrawList *list, TarnRect rect, struct TarnGpuTexture *texture, TarnRect uv, TarnRgba tint);
// An image of the atlas, texel for pixel, centred on a point.
void tarn_draw_mask(TarnDrawList *list, TarnVec2 center, TarnAtlasImage image, TarnRgba color);

// The style is in logical units. Returns the size of the text, whose top left is at `position`.
TarnVec2 tarn_draw_text(TarnDrawList *list, TarnVec2 position, const char *text, TarnTextStyle style, TarnRgba color);
// The layout is in pixels.
void tarn_draw_layout(TarnDrawList *list, TarnVec2 position, const TarnTextLayout *layout, TarnRgba color);
// Its glyphs grown by `width` pixels, to draw before them.
void tarn_draw_layout_outline(TarnDrawList *list, TarnVec2 position, const TarnTextLayout *layout, float width,
                              TarnRgba color);

// Snapped to whole pixels, as rectangles are drawn.
TarnRect tarn_draw_to_pixels(const TarnDrawList *list, TarnRect rect);

// The u and v at which the atlas is solid.
#define TARN_UV_SOLID 2.0f

static inline TarnDrawVertex tarn_draw_vertex(float x, float y, float u, float v, TarnRgba color) {
    return (TarnDrawVertex){
        x, y, u, v, {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color}};
}

// For hand-made shapes: adds room for the caller to fill, or returns false if all is clipped away.
typedef struct TarnDrawSpan {
    TarnDrawVertex *vertices;
    uint32_t *indices;
    uint32_t base; // the index of vertices[0]
} TarnDrawSpan;

bool tarn_draw_reserve(TarnDrawList *list, struct TarnGpuTexture *texture, uint32_t vertex_count, uint32_t index_count,
                       TarnDrawSpan *span);
