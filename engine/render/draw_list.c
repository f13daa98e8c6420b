// Batches and clipping, and the shapes that are plain quads.
#include "render/draw_list.h"

#include "core/memory.h"

#include <string.h>

static uint32_t to_byte(float value) {
    return (uint32_t)(tarn_clamp(value, 0, 1) * 255 + 0.5f);
}

static float channel(TarnRgba rgba, uint32_t shift) {
    return (float)(rgba >> shift & 255) / 255;
}

TarnRgba tarn_rgba_from_color(TarnColor linear) {
    return to_byte(tarn_linear_to_srgb(tarn_clamp(linear.r, 0, 1))) << 24 |
           to_byte(tarn_linear_to_srgb(tarn_clamp(linear.g, 0, 1))) << 16 |
           to_byte(tarn_linear_to_srgb(tarn_clamp(linear.b, 0, 1))) << 8 | to_byte(linear.a);
}

TarnColor tarn_rgba_to_color(TarnRgba rgba) {
    return (TarnColor){tarn_srgb_to_linear(channel(rgba, 24)), tarn_srgb_to_linear(channel(rgba, 16)),
                       tarn_srgb_to_linear(channel(rgba, 8)), channel(rgba, 0)};
}

TarnRgba tarn_rgba_mix(TarnRgba from, TarnRgba to, float amount) {
    TarnRgba mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        mixed |= to_byte(tarn_lerp(channel(from, shift), channel(to, shift), amount)) << shift;
    }
    return mixed;
}

TarnRgba tarn_rgba_fade(TarnRgba rgba, float opacity) {
    return (rgba & 0xFFFFFF00) | to_byte(channel(rgba, 0) * opacity);
}

void tarn_draw_begin(TarnDrawList *list, TarnFonts *fonts, float width, float height, float scale) {
    list->vertices.count = 0;
    list->indices.count = 0;
    list->batches.count = 0;
    list->outer_clips.count = 0;
    list->fonts = fonts;
    list->width = floorf(width);
    list->height = floorf(height);
    list->scale = scale > 0 ? scale : 1;
    list->clip = (TarnRect){0, 0, list->width, list->height};
}

void tarn_draw_free(TarnDrawList *list) {
    tarn_array_free(&list->vertices);
    tarn_array_free(&list->indices);
    tarn_array_free(&list->batches);
    tarn_array_free(&list->outer_clips);
}

TarnRect tarn_draw_to_pixels(const TarnDrawList *list, TarnRect rect) {
    float x = floorf(rect.x * list->scale + 0.5f);
    float y = floorf(rect.y * list->scale + 0.5f);
    return (TarnRect){x, y, floorf((rect.x + rect.width) * list->scale + 0.5f) - x,
                      floorf((rect.y + rect.height) * list->scale + 0.5f) - y};
}

void tarn_draw_push_clip(TarnDrawList *list, TarnRect rect) {
    tarn_array_push(&list->outer_clips, list->clip);
    list->clip = tarn_rect_intersect(list->clip, tarn_draw_to_pixels(list, rect));
}

void tarn_draw_pop_clip(TarnDrawList *list) {
    TARN_REQUIRE(list->outer_clips.count > 0);
    list->clip = list->outer_clips.items[--list->outer_clips.count];
}

static void add_batch(TarnDrawList *list, TarnDrawBatch batch) {
    TarnDrawBatch *last = list->batches.count > 0 ? &list->batches.items[list->batches.count - 1] : NULL;
    if (last && last->texture == batch.texture && memcmp(&last->clip, &batch.clip, sizeof(TarnRect)) == 0) {
        last->index_count += batch.index_count;
    } else {
        tarn_array_push(&list->batches, batch);
    }
}

static TarnDrawSpan extend(TarnDrawList *list, uint32_t vertex_count, uint32_t index_count) {
    tarn_array_reserve(&list->vertices, (size_t)list->vertices.count + vertex_count);
    tarn_array_reserve(&list->indices, (size_t)list->indices.count + index_count);
    TarnDrawSpan span = {list->vertices.items + list->vertices.count, list->indices.items + list->indices.count,
                         list->vertices.count};
    list->vertices.count += vertex_count;
    list->indices.count += index_count;
    return span;
}

bool tarn_draw_reserve(TarnDrawList *list, struct TarnGpuTexture *texture, uint32_t vertex_count, uint32_t index_count,
                       TarnDrawSpan *span) {
    if (tarn_rect_is_empty(list->clip) || index_count == 0) {
        return false;
    }
    add_batch(list, (TarnDrawBatch){texture, list->clip, list->indices.count, index_count});
    *span = extend(list, vertex_count, index_count);
    return true;
}

void tarn_draw_append(TarnDrawList *list, const TarnDrawList *other) {
    if (other->indices.count == 0) {
        return;
    }
    for (uint32_t i = 0; i < other->batches.count; i++) {
        TarnDrawBatch batch = other->batches.items[i];
        batch.first_index += list->indices.count;
        add_batch(list, batch);
    }
    TarnDrawSpan span = extend(list, other->vertices.count, other->indices.count);
    memcpy(span.vertices, other->vertices.items, sizeof(TarnDrawVertex) * other->vertices.count);
    for (uint32_t i = 0; i < other->indices.count; i++) {
        span.indices[i] = other->indices.items[i] + span.base;
    }
}

static void add_quad(TarnDrawList *list, struct TarnGpuTexture *texture, TarnRect pixels, TarnRect uv,
                     const TarnRgba colors[4]) {
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    TarnDrawSpan span;
    if (tarn_rect_is_empty(tarn_rect_intersect(pixels, list->clip)) || !tarn_draw_reserve(list, texture, 4, 6, &span)) {
        return;
    }
    float right = pixels.x + pixels.width;
    float bottom = pixels.y + pixels.height;
    span.vertices[0] = tarn_draw_vertex(pixels.x, pixels.y, uv.x, uv.y, colors[0]);
    span.vertices[1] = tarn_draw_vertex(right, pixels.y, uv.x + uv.width, uv.y, colors[1]);
    span.vertices[2] = tarn_draw_vertex(right, bottom, uv.x + uv.width, uv.y + uv.height, colors[2]);
    span.vertices[3] = tarn_draw_vertex(pixels.x, bottom, uv.x, uv.y + uv.height, colors[3]);
    for (uint32_t i = 0; i < 6; i++) {
        span.indices[i] = span.base + corners[i];
    }
}

void tarn_draw_gradient(TarnDrawList *list, TarnRect rect, const TarnRgba colors[4]) {
    add_quad(list, NULL, tarn_draw_to_pixels(list, rect), (TarnRect){TARN_UV_SOLID, TARN_UV_SOLID, 0, 0}, colors);
}

void tarn_draw_image(TarnDrawList *list, TarnRect rect, struct TarnGpuTexture *texture, TarnRect uv, TarnRgba tint) {
    if (texture) {
        add_quad(list, texture, tarn_draw_to_pixels(list, rect), uv, (TarnRgba[]){tint, tint, tint, tint});
    }
}

static void add_mask(TarnDrawList *list, float x, float y, TarnAtlasImage image, TarnRgba color) {
    add_quad(list, NULL, (TarnRect){x, y, image.width, image.height},
             (TarnRect){image.x, image.y, image.width, image.height}, (TarnRgba[]){color, color, color, color});
}

void tarn_draw_mask(TarnDrawList *list, TarnVec2 center, TarnAtlasImage image, TarnRgba color) {
    add_mask(list, floorf(center.x * list->scale - (float)image.width / 2 + 0.5f),
             floorf(center.y * list->scale - (float)image.height / 2 + 0.5f), image, color);
}

void tarn_draw_layout(TarnDrawList *list, TarnVec2 position, const TarnTextLayout *layout, TarnRgba color) {
    tarn_draw_layout_outline(list, position, layout, 0, color);
}

void tarn_draw_layout_outline(TarnDrawList *list, TarnVec2 position, const TarnTextLayout *layout, float width,
                              TarnRgba color) {
    TarnVec2 origin = {floorf(position.x * list->scale + 0.5f), floorf(position.y * list->scale + 0.5f)};
    TarnRect reach = tarn_rect_inset(list->clip, -2 * layout->size, -2 * layout->size);
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        const TarnGlyph *glyph = &layout->glyphs[i];
        TarnVec2 pen = {origin.x + glyph->x + 0.125f, origin.y + glyph->y + 0.5f};
        if (tarn_rect_contains(reach, pen)) {
            float x = floorf(pen.x);
            TarnAtlasImage image = tarn_fonts_outline_image(list->fonts, glyph, layout->size, pen.x - x, width);
            add_mask(list, x + (float)image.left, floorf(pen.y) + (float)image.top, image, color);
        }
    }
}

TarnVec2 tarn_draw_text(TarnDrawList *list, TarnVec2 position, const char *text, TarnTextStyle style, TarnRgba color) {
    style.size *= list->scale;
    style.wrap_width *= list->scale;
    const TarnTextLayout *layout = tarn_fonts_layout(list->fonts, text, strlen(text), style);
    tarn_draw_layout(list, position, layout, color);
    return (TarnVec2){layout->width / list->scale, layout->height / list->scale};
}
