// Packs glyphs and other masks into one texture, on shelves.
#include "render/font_local.h"

#include FT_OUTLINE_H
#include FT_STROKER_H
#include <SDL3/SDL_atomic.h>
#include <string.h>

enum {
    FIRST_SIZE = 512,
    LAST_SIZE = 4096,
    SOLID_SIZE = 4,
    SHIFT_STEPS = 4,
    LARGEST_SHIFTED_SIZE = 40
};

static void change_whole(FontAtlas *atlas) {
    static SDL_AtomicInt generations;
    atlas->whole_version = (uint64_t)(SDL_AddAtomicInt(&generations, 1) + 1) << 32;
    atlas->whole_count = atlas->images.count;
    atlas->view.version = atlas->whole_version;
    atlas->view.pixels = atlas->pixels;
}

void tarn_atlas_free(FontAtlas *atlas) {
    tarn_free(atlas->pixels);
    tarn_array_free(&atlas->shelves);
    tarn_array_free(&atlas->images);
    tarn_map_free(&atlas->by_key);
    *atlas = (FontAtlas){0};
}

void tarn_atlas_reset(FontAtlas *atlas) {
    tarn_atlas_free(atlas);
    atlas->view.width = FIRST_SIZE;
    atlas->view.height = FIRST_SIZE;
    atlas->pixels = TARN_NEW_ARRAY(uint8_t, FIRST_SIZE *FIRST_SIZE);
    for (uint32_t y = 0; y < SOLID_SIZE; y++) {
        memset(atlas->pixels + y * FIRST_SIZE, 255, SOLID_SIZE);
    }
    tarn_array_push(&atlas->shelves, (AtlasShelf){0, 8, SOLID_SIZE + 1});
    change_whole(atlas);
}

static void grow(FontAtlas *atlas) {
    uint32_t size = atlas->view.width * 2;
    uint8_t *pixels = TARN_NEW_ARRAY(uint8_t, size *size);
    for (uint32_t y = 0; y < atlas->view.height; y++) {
        memcpy(pixels + y * size, atlas->pixels + y * atlas->view.width, atlas->view.width);
    }
    tarn_free(atlas->pixels);
    atlas->pixels = pixels;
    atlas->view.width = size;
    atlas->view.height = size;
    change_whole(atlas);
}

static AtlasShelf *find_shelf(FontAtlas *atlas, uint32_t width, uint32_t height) {
    uint32_t step = height > 64 ? 32 : 4;
    uint32_t shelf_height = (height + step - 1) / step * step;
    for (;;) {
        uint32_t bottom = 0;
        for (uint32_t i = 0; i < atlas->shelves.count; i++) {
            AtlasShelf *shelf = &atlas->shelves.items[i];
            if (shelf->height == shelf_height && shelf->used + width <= atlas->view.width) {
                return shelf;
            }
            bottom = shelf->y + shelf->height;
        }
        if (bottom + shelf_height <= atlas->view.height && width < atlas->view.width) {
            tarn_array_push(&atlas->shelves, (AtlasShelf){bottom, shelf_height, 1});
        } else if (atlas->view.width < LAST_SIZE) {
            grow(atlas);
        } else {
            atlas->full = true;
            return NULL;
        }
    }
}

static TarnAtlasImage store(FontAtlas *atlas, TarnId key, const uint8_t *coverage, uint32_t width, uint32_t height,
                            int pitch, TarnAtlasImage image) {
    if (width > 0 && height > 0 && width < LAST_SIZE / 2 && height < LAST_SIZE / 2) {
        // The spare texel keeps filtering from reaching a neighbour.
        AtlasShelf *shelf = find_shelf(atlas, width + 1, height + 1);
        if (!shelf) {
            return (TarnAtlasImage){0};
        }
        image = (TarnAtlasImage){(uint16_t)shelf->used, (uint16_t)shelf->y, (uint16_t)width,
                                 (uint16_t)height,      image.left,         image.top};
        shelf->used += width + 1;
        for (uint32_t y = 0; y < height; y++) {
            memcpy(atlas->pixels + (image.y + y) * atlas->view.width + image.x, coverage + (ptrdiff_t)y * pitch, width);
        }
    }
    tarn_map_put(&atlas->by_key, key, atlas->images.count);
    tarn_array_push(&atlas->images, image);
    atlas->view.version++;
    return image;
}

const TarnAtlas *tarn_fonts_atlas(const TarnFonts *fonts) {
    return &fonts->atlas.view;
}

TarnRect tarn_fonts_atlas_changes(const TarnFonts *fonts, uint64_t version) {
    const FontAtlas *atlas = &fonts->atlas;
    if (version < atlas->whole_version || version > atlas->view.version) {
        return (TarnRect){0, 0, (float)atlas->view.width, (float)atlas->view.height};
    }
    TarnVec2 low = {LAST_SIZE, LAST_SIZE};
    TarnVec2 high = {0, 0};
    for (uint64_t i = atlas->whole_count + (version - atlas->whole_version); i < atlas->images.count; i++) {
        TarnAtlasImage image = atlas->images.items[i];
        if (image.width > 0) {
            low = (TarnVec2){tarn_min(low.x, image.x), tarn_min(low.y, image.y)};
            high.x = tarn_max(high.x, (float)(image.x + image.width));
            high.y = tarn_max(high.y, (float)(image.y + image.height));
        }
    }
    return high.x > 0 ? (TarnRect){low.x, low.y, high.x - low.x, high.y - low.y} : (TarnRect){0};
}

bool tarn_fonts_find_mask(const TarnFonts *fonts, TarnId key, TarnAtlasImage *image) {
    const uint64_t *index = tarn_map_find(&fonts->atlas.by_key, key);
    if (index) {
        *image = fonts->atlas.images.items[*index];
    }
    return index != NULL;
}

TarnAtlasImage tarn_fonts_add_mask(TarnFonts *fonts, TarnId key, const uint8_t *coverage, uint32_t width,
                                   uint32_t height) {
    return store(&fonts->atlas, key, coverage, width, height, (int)width, (TarnAtlasImage){0});
}

// Blending in sRGB makes light text on a dark ground look thin, which this offsets.
static void thicken(FT_Bitmap *bitmap) {
    for (size_t i = 0; i < (size_t)bitmap->rows * (size_t)bitmap->pitch; i++) {
        uint32_t coverage = bitmap->buffer[i];
        bitmap->buffer[i] = (uint8_t)(coverage + coverage * (255 - coverage) / 600);
    }
}

// `radius` is in 64ths of a pixel.
static TarnAtlasImage store_grown(TarnFonts *fonts, TarnId key, FT_GlyphSlot slot, FT_Fixed radius) {
    FT_Stroker stroker = NULL;
    FT_Glyph grown = NULL;
    bool drawn = FT_Stroker_New(fonts->library, &stroker) == 0 && FT_Get_Glyph(slot, &grown) == 0;
    if (drawn) {
        FT_Stroker_Set(stroker, radius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        drawn = FT_Glyph_StrokeBorder(&grown, stroker, false, true) == 0 &&
                FT_Glyph_To_Bitmap(&grown, FT_RENDER_MODE_NORMAL, NULL, true) == 0;
    }
    const FT_BitmapGlyphRec *result = drawn ? (FT_BitmapGlyph)grown : &(FT_BitmapGlyphRec){0};
    const FT_Bitmap *bitmap = &result->bitmap;
    TarnAtlasImage image = store(&fonts->atlas, key, bitmap->buffer, bitmap->width, bitmap->rows, bitmap->pitch,
                                 (TarnAtlasImage){.left = (int16_t)result->left, .top = (int16_t)-result->top});
    FT_Done_Glyph(grown);
    FT_Stroker_Done(stroker);
    return image;
}

TarnAtlasImage tarn_fonts_glyph_image(TarnFonts *fonts, const TarnGlyph *glyph, float size, float shift) {
    return tarn_fonts_outline_image(fonts, glyph, size, shift, 0);
}

TarnAtlasImage tarn_fonts_outline_image(TarnFonts *fonts, const TarnGlyph *glyph, float size, float shift,
                                        float width) {
    uint64_t eighths = (uint64_t)ceilf(tarn_clamp(width, 0, TARN_FONT_MAX_SIZE) * 8);
    uint32_t quarter_pixels = (uint32_t)(tarn_clamp(size, 1, TARN_FONT_MAX_SIZE) * 4 + 0.5f);
    uint32_t step = size > LARGEST_SHIFTED_SIZE ? 0 : (uint32_t)tarn_clamp(shift * SHIFT_STEPS, 0, SHIFT_STEPS - 1);
    TarnId key = {2 | eighths << 32,
                  (uint64_t)glyph->font << 48 | (uint64_t)glyph->index << 32 | quarter_pixels << 8 | step};
    TarnAtlasImage image = {0};
    if (tarn_fonts_find_mask(fonts, key, &image)) {
        return image;
    }

    // Light hinting sharpens only horizontal edges, so shaped advances stay right.
    FT_Face face = fonts->faces.items[glyph->font].outlines;
    bool loaded = FT_Set_Char_Size(face, 0, (FT_F26Dot6)quarter_pixels * 16, 72, 72) == 0 &&
                  FT_Load_Glyph(face, glyph->index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) == 0 &&
                  face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
    if (loaded) {
        FT_Outline_Translate(&face->glyph->outline, step * (64 / SHIFT_STEPS), 0);
    }
    if (loaded && eighths > 0) {
        return store_grown(fonts, key, face->glyph, (FT_Fixed)eighths * 8);
    }
    FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (!loaded || FT_Render_Glyph(face->glyph, FT_RENDER_MODE_LIGHT) != 0 || bitmap->pitch <= 0) {
        return store(&fonts->atlas, key, NULL, 0, 0, 0, image);
    }
    thicken(bitmap);
    image.left = (int16_t)face->glyph->bitmap_left;
    image.top = (int16_t)-face->glyph->bitmap_top;
    return store(&fonts->atlas, key, bitmap->buffer, bitmap->width, bitmap->rows, bitmap->pitch, image);
}
