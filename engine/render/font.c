// Font files, and the choice of a font for each character.
#include "render/font_local.h"

#include "core/path.h"
#include "core/platform.h"

#include <SDL3/SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_SIZE = 256 << 20,
    MAX_FOLDER_DEPTH = 6,
    SWEEP_FRAMES = 128,
    SWEEP_GLYPHS = 200000
};

extern const unsigned char tarn_font_regular_file[];
extern const unsigned int tarn_font_regular_file_size;
extern const unsigned char tarn_font_medium_file[];
extern const unsigned int tarn_font_medium_file_size;

// Takes the file over.
static bool add_face(TarnFonts *fonts, hb_blob_t *file, TarnFont *font) {
    unsigned int size = 0;
    const char *bytes = hb_blob_get_data(file, &size);
    FT_Face outlines = NULL;
    if (fonts->faces.count >= UINT16_MAX ||
        FT_New_Memory_Face(fonts->library, (const FT_Byte *)bytes, (FT_Long)size, 0, &outlines) != 0) {
        hb_blob_destroy(file);
        return false;
    }
    hb_face_t *tables = hb_face_create(file, 0);
    bool usable = FT_IS_SCALABLE(outlines) && outlines->units_per_EM > 0 && hb_face_get_glyph_count(tables) > 0;
    if (usable) {
        float units = (float)outlines->units_per_EM;
        FontFace face = {file,
                         hb_font_create(tables),
                         outlines,
                         units,
                         (float)outlines->ascender / units,
                         (float)-outlines->descender / units,
                         (float)outlines->height / units};
        *font = (TarnFont)fonts->faces.count;
        tarn_array_push(&fonts->faces, face);
    } else {
        FT_Done_Face(outlines);
        hb_blob_destroy(file);
    }
    hb_face_destroy(tables);
    return usable;
}

static void add_built_in(TarnFonts *fonts, const unsigned char *bytes, unsigned int size) {
    TarnFont font = 0;
    hb_blob_t *file = hb_blob_create((const char *)bytes, size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    TARN_REQUIRE(add_face(fonts, file, &font));
}

TarnFonts *tarn_fonts_create(void) {
    TarnFonts *fonts = TARN_NEW(TarnFonts);
    TARN_REQUIRE(FT_Init_FreeType(&fonts->library) == 0);
    fonts->buffer = hb_buffer_create();
    fonts->use_system_fonts = true;
    add_built_in(fonts, tarn_font_regular_file, tarn_font_regular_file_size);
    add_built_in(fonts, tarn_font_medium_file, tarn_font_medium_file_size);
    tarn_atlas_reset(&fonts->atlas);
    return fonts;
}

void tarn_fonts_destroy(TarnFonts *fonts) {
    if (!fonts) {
        return;
    }
    for (uint32_t i = 0; i < fonts->faces.count; i++) {
        FT_Done_Face(fonts->faces.items[i].outlines);
        hb_font_destroy(fonts->faces.items[i].shaper);
        hb_blob_destroy(fonts->faces.items[i].file);
    }
    for (uint32_t i = 0; i < fonts->system_fonts.count; i++) {
        hb_set_destroy(fonts->system_fonts.items[i].characters);
    }
    for (uint32_t i = 0; i < fonts->layouts.count; i++) {
        tarn_free(fonts->layouts.items[i]);
    }
    FT_Done_FreeType(fonts->library);
    hb_buffer_destroy(fonts->buffer);
    tarn_atlas_free(&fonts->atlas);
    tarn_array_free(&fonts->faces);
    tarn_array_free(&fonts->fallbacks);
    tarn_array_free(&fonts->system_fonts);
    tarn_array_free(&fonts->layouts);
    tarn_array_free(&fonts->characters);
    tarn_array_free(&fonts->glyphs);
    tarn_array_free(&fonts->lines);
    tarn_map_free(&fonts->system_font_of);
    tarn_map_free(&fonts->layout_by_key);
    tarn_arena_free(&fonts->paths);
    tarn_free(fonts);
}

bool tarn_fonts_add(TarnFonts *fonts, const char *name, const void *bytes, size_t size, TarnFont *font,
                    TarnError *error) {
    if (size > MAX_FILE_SIZE) {
        return tarn_fail(error, "%s: a font may have at most %d MB", name, MAX_FILE_SIZE >> 20);
    }
    hb_blob_t *file = hb_blob_create(bytes, (unsigned int)size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
    return add_face(fonts, file, font) || tarn_fail(error, "%s: not a TrueType or OpenType font with outlines", name);
}

void tarn_fonts_add_fallback(TarnFonts *fonts, TarnFont font) {
    TARN_REQUIRE(font < fonts->faces.count);
    tarn_array_push(&fonts->fallbacks, font);
}

void tarn_fonts_clear_fallbacks(TarnFonts *fonts) {
    fonts->fallbacks.count = 0;
}

void tarn_fonts_use_system_fonts(TarnFonts *fonts, bool use) {
    fonts->use_system_fonts = use;
}

void tarn_fonts_next_frame(TarnFonts *fonts) {
    if (fonts->atlas.full) {
        tarn_atlas_reset(&fonts->atlas);
    }
    fonts->frame++;
    if (fonts->frame % SWEEP_FRAMES != 0 && fonts->glyphs_since_sweep < SWEEP_GLYPHS) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fonts->layouts.count; i++) {
        CachedLayout *cached = fonts->layouts.items[i];
        if (cached->used_frame + 4 >= fonts->frame) {
            fonts->layouts.items[kept] = cached;
            tarn_map_put(&fonts->layout_by_key, cached->key, kept++);
        } else {
            tarn_map_remove(&fonts->layout_by_key, cached->key);
            tarn_free(cached);
        }
    }
    fonts->layouts.count = kept;
    fonts->glyphs_since_sweep = 0;
}

static void list_folder(TarnFonts *fonts, const char *folder, uint32_t depth) {
    TarnDirectory directory = {0};
    if (depth > MAX_FOLDER_DEPTH || !tarn_directory_list(&fonts->paths, folder, &directory, NULL)) {
        return;
    }
    for (uint32_t i = 0; i < directory.count; i++) {
        const TarnDirectoryEntry *entry = &directory.entries[i];
        const char *path = tarn_path_join(&fonts->paths, folder, entry->name);
        bool is_font = tarn_text_ends_with_folded(path, ".ttf") || tarn_text_ends_with_folded(path, ".otf") ||
                       tarn_text_ends_with_folded(path, ".ttc");
        if (entry->kind == TARN_FILE_DIRECTORY) {
            list_folder(fonts, path, depth + 1);
        } else if (entry->kind == TARN_FILE_REGULAR && is_font) {
            tarn_array_push(&fonts->system_fonts, (SystemFont){.path = path});
        }
    }
}

// Plain sans-serif faces suit the built-in font best, and file names tell them apart without opening each file.
static int oddness(const char *path) {
    static const char *const odd_words[] = {"bold", "italic", "oblique", "light", "thin",     "black",
                                            "mono", "serif",  "medium",  "math",  "condensed"};
    const char *name = tarn_path_name(path);
    int score = tarn_text_contains_folded(name, "sans") ? 0 : 1;
    for (size_t i = 0; i < TARN_COUNT(odd_words); i++) {
        score += tarn_text_contains_folded(name, odd_words[i]) ? 2 : 0;
    }
    return score;
}

static int compare_system_fonts(const void *first, const void *second) {
    const char *a = ((const SystemFont *)first)->path;
    const char *b = ((const SystemFont *)second)->path;
    int difference = oddness(a) - oddness(b);
    return difference != 0 ? difference : strcmp(a, b);
}

static void list_system_fonts(TarnFonts *fonts) {
    TarnArena *arena = &fonts->paths;
    fonts->listed_system_fonts = true;
    list_folder(fonts, tarn_path_join(arena, tarn_user_directory(arena, TARN_USER_DATA), "fonts"), 0);
    const char *shared = SDL_getenv("XDG_DATA_DIRS");
    const char *next = shared && shared[0] ? shared : "/usr/local/share:/usr/share";
    while (*next) {
        size_t length = strcspn(next, ":");
        if (length > 0) {
            list_folder(fonts, tarn_path_join(arena, tarn_arena_copy(arena, next, length), "fonts"), 0);
        }
        next += length + (next[length] == ':');
    }
    if (fonts->system_fonts.count > 1) {
        qsort(fonts->system_fonts.items, fonts->system_fonts.count, sizeof(SystemFont), compare_system_fonts);
    }
}

static TarnFont search_system_fonts(TarnFonts *fonts, uint32_t code) {
    if (!fonts->listed_system_fonts) {
        list_system_fonts(fonts);
    }
    for (uint32_t i = 0; i < fonts->system_fonts.count; i++) {
        SystemFont *candidate = &fonts->system_fonts.items[i];
        if (!candidate->characters) {
            hb_blob_t *file = hb_blob_create_from_file(candidate->path);
            hb_face_t *tables = hb_face_create(file, 0);
            candidate->characters = hb_set_create();
            hb_face_collect_unicodes(tables, candidate->characters);
            hb_face_destroy(tables);
            hb_blob_destroy(file);
        }
        if (!hb_set_has(candidate->characters, code)) {
            continue;
        }
        if (candidate->font != 0 || add_face(fonts, hb_blob_create_from_file(candidate->path), &candidate->font)) {
            return candidate->font;
        }
        hb_set_clear(candidate->characters);
    }
    return 0;
}

bool tarn_font_has(const TarnFonts *fonts, TarnFont font, uint32_t code) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(fonts->faces.items[font].shaper, code, &glyph);
}

TarnFont tarn_font_for(TarnFonts *fonts, TarnFont wanted, uint32_t code) {
    if (tarn_font_has(fonts, wanted, code)) {
        return wanted;
    }
    for (uint32_t i = 0; i < fonts->fallbacks.count; i++) {
        if (tarn_font_has(fonts, fonts->fallbacks.items[i], code)) {
            return fonts->fallbacks.items[i];
        }
    }
    if (tarn_font_has(fonts, TARN_FONT_REGULAR, code)) {
        return TARN_FONT_REGULAR;
    }
    if (!fonts->use_system_fonts) {
        return wanted;
    }
    const uint64_t *known = tarn_map_find(&fonts->system_font_of, tarn_number_key(code));
    TarnFont font = known ? (TarnFont)*known : search_system_fonts(fonts, code);
    tarn_map_put(&fonts->system_font_of, tarn_number_key(code), font);
    return font != 0 ? font : wanted;
}
