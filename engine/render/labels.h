// Label components: their fonts and layouts, and those that lie on the screen.
#pragma once

#include "render/draw_list.h"
#include "render/target.h"

#include <tarn/render.h>

// Text in the world is laid out at this one size, so that it does not wrap differently as the camera moves.
#define TARN_WORLD_LABEL_SIZE 64.0f

// The world's own, made on first use.
TarnFonts *tarn_label_fonts(TarnWorld *world);
// Among those fonts, loaded if need be.
TarnFont tarn_label_font(TarnWorld *world, TarnAssetRef font);
// Lays the text out with letters of `size` pixels, loading its fonts if need be.
const TarnTextLayout *tarn_label_layout(TarnWorld *world, const TarnLabel *label, float size);
// Also `notice`, unless it is NULL, in the middle.
bool tarn_draw_screen_labels(TarnWorld *world, uint32_t layers, const char *notice, TarnTarget *target,
                             TarnError *error);

// Of the box in which its lines are aligned.
static inline float tarn_label_width(const TarnLabel *label, const TarnTextLayout *layout) {
    return label->wrap_width > 0 ? label->wrap_width * layout->size / tarn_max(label->size, 1e-3f) : layout->width;
}

static inline TarnRgba tarn_label_outline_color(const TarnLabel *label) {
    TarnColor color = label->outline_color;
    color.a *= label->color.a;
    return tarn_rgba_from_color(color);
}
