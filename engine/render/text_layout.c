// Turns text into placed glyphs: runs of one font, script and direction are shaped, broken into lines, and reordered.
#include "render/font_local.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

enum {
    LEVEL_NEUTRAL = 255,
    LEVEL_DIGIT = 254,
    TAB_SPACES = 4
};

typedef struct Paragraph {
    const char *text; // the whole text, which offsets count from
    uint32_t start, end;
    TarnTextStyle style;
} Paragraph;

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static bool joins_previous(hb_unicode_general_category_t category) {
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

static void read_characters(TarnFonts *fonts, const Paragraph *paragraph) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    const char *next = paragraph->text + paragraph->start;
    size_t left = paragraph->end - paragraph->start;
    TextCharacter previous = {.script = HB_SCRIPT_COMMON, .font = paragraph->style.font, .level = LEVEL_NEUTRAL};
    fonts->characters.count = 0;
    while (left > 0) {
        TextCharacter character = {.offset = (uint32_t)(next - paragraph->text), .code = (uint8_t)*next};
        if (character.code < 128) {
            character.code = character.code < ' ' || character.code == 127 ? ' ' : character.code;
            next++;
            left--;
        } else {
            character.code = SDL_StepUTF8(&next, &left);
        }
        hb_unicode_general_category_t category = hb_unicode_general_category(unicode, character.code);
        character.script = hb_unicode_script(unicode, character.code);
        character.level = hb_script_get_horizontal_direction(character.script) == HB_DIRECTION_RTL;
        if (character.script == HB_SCRIPT_COMMON || character.script == HB_SCRIPT_INHERITED) {
            character.script = previous.script;
            character.level = LEVEL_NEUTRAL;
        }
        if (category == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) {
            character.level = LEVEL_DIGIT;
        }
        bool joins = joins_previous(category);
        bool invisible = category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (character.code & ~15U) == 0xFE00;
        character.level = joins ? previous.level : character.level;
        character.offset = joins && fonts->characters.count > 0 ? previous.offset : character.offset;
        hb_codepoint_t composed = 0;
        bool composes = joins && hb_unicode_compose(unicode, previous.code, character.code, &composed) &&
                        tarn_font_has(fonts, previous.font, composed);
        character.font = joins && (invisible || composes || tarn_font_has(fonts, previous.font, character.code))
                             ? previous.font
                             : tarn_font_for(fonts, paragraph->style.font, character.code);
        tarn_array_push(&fonts->characters, character);
        previous = character;
    }
}

// The implicit part of Unicode's bidirectional algorithm: the first letter sets the paragraph's direction, numbers
// run left to right, and what is neutral follows its neighbours where they agree.
static void resolve_levels(TextCharacter *characters, uint32_t count) {
    uint8_t base = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (characters[i].level <= 1) {
            base = characters[i].level;
            break;
        }
    }
    uint8_t left_to_right = base ? 2 : 0;
    bool after_reversed = base;
    for (uint32_t i = 0; i < count;) {
        uint8_t kind = characters[i].level;
        if (kind != LEVEL_NEUTRAL) {
            after_reversed = kind == LEVEL_DIGIT ? after_reversed : kind == 1;
            uint8_t digit = after_reversed ? 2 : left_to_right;
            characters[i++].level = kind == LEVEL_DIGIT ? digit : (kind == 1 ? 1 : left_to_right);
            continue;
        }
        uint32_t end = i;
        while (end < count && characters[end].level == LEVEL_NEUTRAL) {
            end++;
        }
        bool before_digit = end < count && characters[end].level == LEVEL_DIGIT;
        bool before_reversed = end == count ? base : (before_digit ? after_reversed : characters[end].level == 1);
        uint8_t level = after_reversed != before_reversed ? base : (after_reversed ? 1 : left_to_right);
        bool inside_number =
            before_digit && end == i + 1 && i > 0 && characters[i].code != ' ' && characters[i - 1].level == 2;
        while (i < end) {
            characters[i++].level = inside_number ? 2 : level;
        }
    }
}

// Adds the glyphs in the text's order, with only their offsets from the pen in x and y.
static void shape_run(TarnFonts *fonts, const Paragraph *paragraph, const TextCharacter *run, uint32_t length) {
    hb_buffer_t *buffer = fonts->buffer;
    bool reversed = run->level & 1;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    for (uint32_t i = 0; i < length; i++) {
        hb_buffer_add(buffer, run[i].code, run[i].offset);
    }
    hb_buffer_set_direction(buffer, reversed ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run[length - 1].script);
    // Latin ligatures would leave no place for the caret between their letters.
    const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    const FontFace *face = &fonts->faces.items[run->font];
    hb_shape(face->shaper, buffer, &no_ligatures, run[length - 1].script == HB_SCRIPT_LATIN);

    unsigned int count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    float scale = paragraph->style.size / face->units;
    for (uint32_t n = 0; n < count; n++) {
        uint32_t i = reversed ? count - 1 - n : n;
        float stretch = paragraph->text[infos[i].cluster] == '\t' ? TAB_SPACES : 1;
        TarnGlyph glyph = {.x = (float)positions[i].x_offset * scale,
                           .y = (float)-positions[i].y_offset * scale,
                           .advance = (float)positions[i].x_advance * scale * stretch,
                           .offset = infos[i].cluster,
                           .index = (uint16_t)infos[i].codepoint,
                           .font = run->font,
                           .level = run->level};
        tarn_array_push(&fonts->glyphs, glyph);
    }
}

static void shape_paragraph(TarnFonts *fonts, const Paragraph *paragraph) {
    read_characters(fonts, paragraph);
    TextCharacter *characters = fonts->characters.items;
    uint32_t count = fonts->characters.count;
    resolve_levels(characters, count);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        end = start + 1;
        while (
            end < count && characters[end].font == characters[start].font &&
            characters[end].level == characters[start].level &&
            (characters[end].script == characters[end - 1].script || characters[end - 1].script == HB_SCRIPT_COMMON)) {
            end++;
        }
        shape_run(fonts, paragraph, characters + start, end - start);
    }
}

// Chinese and Japanese have no spaces, and break before any character but their punctuation.
static bool is_ideograph(const Paragraph *paragraph, uint32_t offset) {
    const char *text = paragraph->text + offset;
    size_t left = paragraph->end - offset;
    uint32_t code = SDL_StepUTF8(&text, &left);
    return (code >= 0x3040 && code <= 0x9FFF && code != 0x30FC) || (code >= 0x20000 && code <= 0x3FFFF);
}

static uint32_t line_end(const TarnFonts *fonts, const Paragraph *paragraph, uint32_t first) {
    const TarnGlyph *glyphs = fonts->glyphs.items;
    uint32_t count = fonts->glyphs.count;
    if (paragraph->style.wrap_width <= 0) {
        return count;
    }
    uint32_t word = first;
    uint32_t cluster = first;
    float width = 0;
    for (uint32_t i = first; i < count; i++) {
        bool space = is_space(paragraph->text[glyphs[i].offset]);
        if (i > first && glyphs[i].offset != glyphs[i - 1].offset) {
            char before = paragraph->text[glyphs[i - 1].offset];
            bool may_break = is_space(before) || before == '-' || before == '/';
            cluster = i;
            word = !space && (may_break || is_ideograph(paragraph, glyphs[i].offset)) ? i : word;
        }
        width += glyphs[i].advance;
        if (!space && width > paragraph->style.wrap_width + 0.01f && cluster > first) {
            return word > first ? word : cluster;
        }
    }
    return count;
}

static void reorder(TarnGlyph *glyphs, uint32_t count) {
    for (uint8_t level = 2; level >= 1; level--) {
        for (uint32_t start = 0; start < count; start++) {
            uint32_t end = start;
            while (end < count && glyphs[end].level >= level) {
                end++;
            }
            for (uint32_t low = start, high = end; low + 1 < high; low++, high--) {
                TarnGlyph swapped = glyphs[low];
                glyphs[low] = glyphs[high - 1];
                glyphs[high - 1] = swapped;
            }
            start = end;
        }
    }
}

static void lay_out_paragraph(TarnFonts *fonts, const Paragraph *paragraph) {
    uint32_t first = fonts->glyphs.count;
    uint32_t start = paragraph->start;
    shape_paragraph(fonts, paragraph);
    do {
        uint32_t end = line_end(fonts, paragraph, first);
        TarnGlyph *glyphs = fonts->glyphs.items;
        bool wrapped = end < fonts->glyphs.count;
        TarnTextLine line = {first, end - first, start, wrapped ? glyphs[end].offset : paragraph->end, 0, 0};
        // The spaces at which a line wraps take no room.
        for (uint32_t i = end; wrapped && i > first && is_space(paragraph->text[glyphs[i - 1].offset]); i--) {
            glyphs[i - 1].advance = 0;
        }
        reorder(glyphs + first, line.glyph_count);
        for (uint32_t i = first; i < end; i++) {
            glyphs[i].x += line.width;
            line.width += glyphs[i].advance;
        }
        tarn_array_push(&fonts->lines, line);
        first = end;
        start = line.end;
    } while (first < fonts->glyphs.count);
}

static void place_lines(TarnFonts *fonts, TarnTextStyle style, TarnTextLayout *layout) {
    const FontFace *face = &fonts->faces.items[style.font];
    float spacing = style.line_spacing > 0 ? style.line_spacing : 1;
    layout->size = style.size;
    layout->line_height = tarn_max(roundf(tarn_max(face->height, 1.3f) * style.size * spacing), 1);
    layout->height = layout->line_height * (float)fonts->lines.count;
    for (uint32_t i = 0; i < fonts->lines.count; i++) {
        layout->width = tarn_max(layout->width, fonts->lines.items[i].width);
    }
    float baseline = roundf((layout->line_height + (face->ascender - face->descender) * style.size) / 2);
    float room = style.wrap_width > 0 ? style.wrap_width : layout->width;
    for (uint32_t i = 0; i < fonts->lines.count; i++) {
        TarnTextLine *line = &fonts->lines.items[i];
        line->x = roundf((room - line->width) * (float)style.align / 2);
        for (uint32_t n = 0; n < line->glyph_count; n++) {
            TarnGlyph *glyph = &fonts->glyphs.items[line->first_glyph + n];
            glyph->x += line->x;
            glyph->y += baseline + layout->line_height * (float)i;
        }
    }
}

static CachedLayout *lay_out(TarnFonts *fonts, const char *text, uint32_t length, TarnTextStyle style) {
    tarn_array_reserve(&fonts->glyphs, 1);
    fonts->glyphs.count = 0;
    fonts->lines.count = 0;
    for (uint32_t start = 0; start <= length;) {
        const char *newline = memchr(text + start, '\n', length - start);
        uint32_t end = newline ? (uint32_t)(newline - text) : length;
        lay_out_paragraph(fonts, &(Paragraph){text, start, end - (end > start && text[end - 1] == '\r'), style});
        start = end + 1;
    }
    TarnTextLayout layout = {.glyph_count = fonts->glyphs.count, .line_count = fonts->lines.count};
    place_lines(fonts, style, &layout);

    size_t glyph_bytes = sizeof(TarnGlyph) * layout.glyph_count;
    size_t line_bytes = sizeof(TarnTextLine) * layout.line_count;
    CachedLayout *cached = tarn_allocate(sizeof(CachedLayout) + glyph_bytes + line_bytes);
    layout.glyphs = memcpy(cached + 1, fonts->glyphs.items, glyph_bytes);
    layout.lines = memcpy((char *)(cached + 1) + glyph_bytes, fonts->lines.items, line_bytes);
    cached->layout = layout;
    return cached;
}

const TarnTextLayout *tarn_fonts_layout(TarnFonts *fonts, const char *text, size_t length, TarnTextStyle style) {
    TARN_REQUIRE(style.font < fonts->faces.count && length < UINT32_MAX);
    style.size = tarn_clamp(style.size, 1, TARN_FONT_MAX_SIZE);
    const float settings[] = {style.font,         style.size,         style.wrap_width,
                              (float)style.align, style.line_spacing, fonts->use_system_fonts};
    TarnId key = tarn_hash_pair(tarn_hash_bytes(text, length), tarn_hash_bytes(settings, sizeof(settings)));
    for (uint32_t i = 0; i < fonts->fallbacks.count; i++) {
        key = tarn_hash_pair(key, tarn_number_key(fonts->fallbacks.items[i]));
    }
    const uint64_t *index = tarn_map_find(&fonts->layout_by_key, key);
    CachedLayout *cached = index ? fonts->layouts.items[*index] : lay_out(fonts, text, (uint32_t)length, style);
    if (!index) {
        cached->key = key;
        fonts->glyphs_since_sweep += cached->layout.glyph_count + 8;
        tarn_map_put(&fonts->layout_by_key, key, fonts->layouts.count);
        tarn_array_push(&fonts->layouts, cached);
    }
    cached->used_frame = fonts->frame;
    return &cached->layout;
}

TarnVec2 tarn_layout_caret(const TarnTextLayout *layout, uint32_t offset) {
    uint32_t row = 0;
    while (row + 1 < layout->line_count && layout->lines[row + 1].start <= offset) {
        row++;
    }
    const TarnTextLine *line = &layout->lines[row];
    // The caret touches the cluster that holds the offset: on its leading side, or on its trailing side at the end.
    const TarnGlyph *nearest = NULL;
    float left = line->x;
    float right = line->x;
    float pen = line->x;
    for (uint32_t i = 0; i < line->glyph_count; i++) {
        const TarnGlyph *glyph = &layout->glyphs[line->first_glyph + i];
        if (glyph->offset <= offset && (!nearest || glyph->offset > nearest->offset)) {
            nearest = glyph;
            left = pen;
        }
        pen += glyph->advance;
        right = nearest && glyph->offset == nearest->offset ? pen : right;
    }
    bool on_right = nearest && (offset >= line->end) != (bool)(nearest->level & 1);
    return (TarnVec2){on_right ? right : left, layout->line_height * (float)row};
}

uint32_t tarn_layout_offset_at(const TarnTextLayout *layout, TarnVec2 point) {
    uint32_t row = (uint32_t)tarn_clamp(point.y / layout->line_height, 0, (float)(layout->line_count - 1));
    const TarnTextLine *line = &layout->lines[row];
    const TarnGlyph *glyphs = layout->glyphs + line->first_glyph;
    if (line->glyph_count == 0) {
        return line->start;
    }
    uint32_t hit = 0;
    float pen = line->x;
    while (hit + 1 < line->glyph_count && point.x >= pen + glyphs[hit].advance) {
        pen += glyphs[hit++].advance;
    }
    bool trailing = (point.x > pen + glyphs[hit].advance / 2) != (bool)(glyphs[hit].level & 1);
    uint32_t next = line->end;
    for (uint32_t i = 0; i < line->glyph_count; i++) {
        next = glyphs[i].offset > glyphs[hit].offset && glyphs[i].offset < next ? glyphs[i].offset : next;
    }
    // The end of a wrapped line is also the start of the next one.
    bool wraps = row + 1 < layout->line_count && layout->lines[row + 1].start == next;
    return trailing && !wraps ? next : glyphs[hit].offset;
}
