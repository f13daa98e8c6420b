// What the font, atlas and layout sources share.
#pragma once

#include "core/hash.h"
#include "core/memory.h"
#include "render/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

typedef struct FontFace {
    hb_blob_t *file;
    hb_font_t *shaper;
    FT_Face outlines;
    float units;                       // in an em
    float ascender, descender, height; // in ems
} FontFace;

typedef struct SystemFont {
    const char *path;
    hb_set_t *characters; // NULL until it is first searched
    TarnFont font;        // 0 until it is first used
} SystemFont;

typedef struct AtlasShelf {
    uint32_t y, height, used;
} AtlasShelf;

typedef struct FontAtlas {
    TarnAtlas view;
    uint8_t *pixels;
    TARN_ARRAY(AtlasShelf) shelves;
    TARN_ARRAY(TarnAtlasImage) images; // each one is a step of the version
    TarnMap by_key;
    uint64_t whole_version; // when all of it last changed
    uint32_t whole_count;   // how many images it had then
    bool full;
} FontAtlas;

typedef struct CachedLayout {
    TarnTextLayout layout;
    TarnId key;
    uint64_t used_frame;
} CachedLayout;

typedef struct TextCharacter {
    uint32_t code;
    uint32_t offset;
    hb_script_t script;
    TarnFont font;
    uint8_t level;
} TextCharacter;

struct TarnFonts {
    FT_Library library;
    TARN_ARRAY(FontFace) faces;
    TARN_ARRAY(TarnFont) fallbacks;

    bool use_system_fonts;
    bool listed_system_fonts;
    TARN_ARRAY(SystemFont) system_fonts;
    TarnMap system_font_of; // by character
    TarnArena paths;

    FontAtlas atlas;

    uint64_t frame;
    TARN_ARRAY(CachedLayout *) layouts;
    TarnMap layout_by_key;
    size_t glyphs_since_sweep;

    // Scratch space of one layout.
    hb_buffer_t *buffer;
    TARN_ARRAY(TextCharacter) characters;
    TARN_ARRAY(TarnGlyph) glyphs;
    TARN_ARRAY(TarnTextLine) lines;
};

bool tarn_font_has(const TarnFonts *fonts, TarnFont font, uint32_t code);
// `wanted` itself if it has the character, or if no font does.
TarnFont tarn_font_for(TarnFonts *fonts, TarnFont wanted, uint32_t code);

void tarn_atlas_reset(FontAtlas *atlas);
void tarn_atlas_free(FontAtlas *atlas);
