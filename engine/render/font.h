// Fonts, text layout and the glyph atlas. Needs no window and no graphics device. Use one TarnFonts from one thread.
//
// Sizes and positions are pixels, with y down from the top left of the text.
#pragma once

#include <tarn/base.h>
#include <tarn/math.h>

#define TARN_FONT_MAX_SIZE 512

typedef struct TarnFonts TarnFonts;

// One of the two built-in fonts, or what tarn_fonts_add returned.
typedef uint16_t TarnFont;

enum {
    TARN_FONT_REGULAR,
    TARN_FONT_MEDIUM
};

// A character that a font lacks comes from the fallbacks in the order they were added, then from the built-in font,
// then from the fonts installed on the system, which are not looked at before that.
TarnFonts *tarn_fonts_create(void);
void tarn_fonts_destroy(TarnFonts *fonts);
// Copies a TTF or OTF file's bytes. `name` starts the error message.
bool tarn_fonts_add(TarnFonts *fonts, const char *name, const void *bytes, size_t size, TarnFont *font,
                    TarnError *error);
void tarn_fonts_add_fallback(TarnFonts *fonts, TarnFont font);
void tarn_fonts_clear_fallbacks(TarnFonts *fonts);
// On by default. Turn it off where layout must be the same on every machine.
void tarn_fonts_use_system_fonts(TarnFonts *fonts, bool use);
// Call before each frame's first use: forgets layouts that are out of use, and empties an atlas that has filled up.
// Layouts and atlas images are valid until then.
void tarn_fonts_next_frame(TarnFonts *fonts);

typedef enum TarnTextAlign {
    TARN_ALIGN_LEFT,
    TARN_ALIGN_CENTER,
    TARN_ALIGN_RIGHT
} TarnTextAlign;

typedef struct TarnTextStyle {
    TarnFont font;
    float size;          // of the em square
    float wrap_width;    // 0: lines end only at newlines
    TarnTextAlign align; // within wrap_width, or within the widest line
    float line_spacing;  // a factor; 0 means 1
} TarnTextStyle;

typedef struct TarnGlyph {
    float x, y; // of its origin on the baseline
    float advance;
    uint32_t offset; // of its first character in the text
    uint16_t index;  // in the font; 0 is the box for a missing character
    TarnFont font;
    uint8_t level; // odd where text runs from right to left
} TarnGlyph;

typedef struct TarnTextLine {
    uint32_t first_glyph, glyph_count; // from left to right
    uint32_t start, end;               // bytes of the text, without the newline
    float x, width;
} TarnTextLine;

typedef struct TarnTextLayout {
    const TarnGlyph *glyphs;
    const TarnTextLine *lines; // at least one
    uint32_t glyph_count, line_count;
    float width, height;
    float size, line_height;
} TarnTextLayout;

// Shapes and wraps the text. The result is cached, so asking each frame costs one hash of the text.
const TarnTextLayout *tarn_fonts_layout(TarnFonts *fonts, const char *text, size_t length, TarnTextStyle style);
// The top of the caret before the byte at `offset`, and the reverse: the offset nearest to a point.
TarnVec2 tarn_layout_caret(const TarnTextLayout *layout, uint32_t offset);
uint32_t tarn_layout_offset_at(const TarnTextLayout *layout, TarnVec2 point);

// One byte of coverage a texel. It starts small and grows, and images keep their texel coordinates when it does. The
// texels from 0,0 to 3,3 are solid.
typedef struct TarnAtlas {
    const uint8_t *pixels;
    uint32_t width, height;
    uint64_t version; // changes with the pixels or the size, and is never the same for two TarnFonts
} TarnAtlas;

typedef struct TarnAtlasImage {
    uint16_t x, y, width, height; // texels; empty for a space
    int16_t left, top;            // of the image's top left corner from the glyph's origin
} TarnAtlasImage;

const TarnAtlas *tarn_fonts_atlas(const TarnFonts *fonts);
// The texels that changed after the atlas had `version`: all of them if that version is unknown or long past.
TarnRect tarn_fonts_atlas_changes(const TarnFonts *fonts, uint64_t version);
// Draws the glyph into the atlas on first use. `shift` moves it right by a fraction of a pixel, from 0 up to 1.
TarnAtlasImage tarn_fonts_glyph_image(TarnFonts *fonts, const TarnGlyph *glyph, float size, float shift);
// The glyph grown by `width` pixels all round, to draw beneath it.
TarnAtlasImage tarn_fonts_outline_image(TarnFonts *fonts, const TarnGlyph *glyph, float size, float shift, float width);
// Other masks, such as icons, share the atlas so that they share batches.
bool tarn_fonts_find_mask(const TarnFonts *fonts, TarnId key, TarnAtlasImage *image);
TarnAtlasImage tarn_fonts_add_mask(TarnFonts *fonts, TarnId key, const uint8_t *coverage, uint32_t width,
                                   uint32_t height);
