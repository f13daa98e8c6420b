// Radiance HDR: RGBE pixels, flat or in either kind of run-length coding, in any of the eight orientations.
#include "import/image/image.h"

#include <math.h>
#include <string.h>

#define MOST_PIXELS_IN_A_BYTE 4096
#define HALF_ONE 0x3c00

typedef struct Cursor {
    const uint8_t *next;
    const uint8_t *end;
} Cursor;

typedef struct Axis {
    bool is_y;
    bool reversed; // against rows from the top, and columns from the left
    uint32_t length;
} Axis;

// Keeps as much of the line as fits.
static bool read_line(Cursor *cursor, char *line, size_t capacity) {
    const uint8_t *stop = memchr(cursor->next, '\n', (size_t)(cursor->end - cursor->next));
    if (!stop) {
        return false;
    }
    size_t length = (size_t)(stop - cursor->next);
    length -= length > 0 && stop[-1] == '\r';
    length = length < capacity ? length : capacity - 1;
    memcpy(line, cursor->next, length);
    line[length] = '\0';
    cursor->next = stop + 1;
    return true;
}

static const char *read_axis(const char *text, Axis *axis) {
    text += strspn(text, " ");
    if ((text[0] != '+' && text[0] != '-') || (text[1] != 'X' && text[1] != 'Y')) {
        return NULL;
    }
    *axis = (Axis){.is_y = text[1] == 'Y', .reversed = (text[0] == '+') == (text[1] == 'Y')};
    for (text += 2 + strspn(text + 2, " "); *text >= '0' && *text <= '9' && axis->length < 100000000; text++) {
        axis->length = axis->length * 10 + (uint32_t)(*text - '0');
    }
    return text;
}

static bool read_header(Cursor *cursor, Axis *lines, Axis *along, TarnError *error) {
    char line[128];
    do {
        if (!read_line(cursor, line, sizeof line)) {
            return tarn_fail(error, "the HDR image's header is cut short");
        }
        if (tarn_text_starts_with(line, "FORMAT=") && !strstr(line, "32-bit_rle_rgbe")) {
            return tarn_fail(error, "the HDR image is not in RGBE format; save it again as RGB");
        }
    } while (line[0]);
    const char *rest = read_line(cursor, line, sizeof line) ? read_axis(line, lines) : NULL;
    if (!rest || !read_axis(rest, along) || lines->is_y == along->is_y) {
        return tarn_fail(error, "the HDR image's header gives no size");
    }
    return true;
}

static bool read_channel_runs(Cursor *cursor, uint8_t *channel, uint32_t length) {
    for (uint32_t x = 0; x < length;) {
        if (cursor->next == cursor->end) {
            return false;
        }
        bool repeats = *cursor->next > 128;
        uint32_t count = *cursor->next++ - (repeats ? 128U : 0U);
        size_t size = repeats ? 1 : count;
        if (count == 0 || count > length - x || size > (size_t)(cursor->end - cursor->next)) {
            return false;
        }
        for (uint32_t index = 0; index < count; index++, x++) {
            channel[(size_t)x * 4] = cursor->next[repeats ? 0 : index];
        }
        cursor->next += size;
    }
    return true;
}

// Whole pixels, among which (1, 1, 1, n) repeats the one before.
static bool read_flat_line(Cursor *cursor, uint8_t *line, uint32_t length) {
    uint32_t shift = 0;
    for (uint32_t x = 0; x < length; cursor->next += 4) {
        if (cursor->end - cursor->next < 4) {
            return false;
        }
        if (x == 0 || memcmp(cursor->next, "\1\1\1", 3) != 0) {
            memcpy(line + (size_t)x++ * 4, cursor->next, 4);
            shift = 0;
            continue;
        }
        uint32_t count = (uint32_t)cursor->next[3] << shift;
        if (shift > 8 || count > length - x) {
            return false;
        }
        for (; count > 0; count--, x++) {
            memcpy(line + (size_t)x * 4, line + (size_t)(x - 1) * 4, 4);
        }
        shift += 8;
    }
    return true;
}

static bool read_scan_line(Cursor *cursor, uint8_t *line, uint32_t length) {
    const uint8_t mark[4] = {2, 2, (uint8_t)(length >> 8), (uint8_t)length};
    if (length < 8 || cursor->end - cursor->next < 4 || memcmp(cursor->next, mark, sizeof mark) != 0) {
        return read_flat_line(cursor, line, length);
    }
    cursor->next += sizeof mark;
    for (int channel = 0; channel < 4; channel++) {
        if (!read_channel_runs(cursor, line + channel, length)) {
            return false;
        }
    }
    return true;
}

static void store_line(TarnImage *image, const uint8_t *line, uint32_t line_index, Axis lines, Axis along) {
    uint32_t across = lines.reversed ? lines.length - 1 - line_index : line_index;
    for (uint32_t index = 0; index < along.length; index++) {
        const uint8_t *source = line + (size_t)index * 4;
        size_t place = along.reversed ? along.length - 1 - index : index;
        size_t position = lines.is_y ? (size_t)across * image->width + place : place * image->width + across;
        float unit = source[3] ? ldexpf(1, source[3] - 136) : 0;
        for (int channel = 0; channel < 3; channel++) {
            image->words[position * 4 + channel] = tarn_half_from_float((float)source[channel] * unit);
        }
        image->words[position * 4 + 3] = HALF_ONE;
    }
}

bool tarn_decode_radiance(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    Cursor cursor = {bytes, bytes + size};
    Axis lines = {0};
    Axis along = {0};
    if (!read_header(&cursor, &lines, &along, error) ||
        !tarn_image_allocate(image, lines.is_y ? along.length : lines.length, lines.is_y ? lines.length : along.length,
                             TARN_IMAGE_HALF_FLOATS, (uint64_t)size * MOST_PIXELS_IN_A_BYTE, error)) {
        return false;
    }
    uint8_t *line = tarn_allocate((size_t)along.length * 4);
    uint32_t done = 0;
    for (; done < lines.length && read_scan_line(&cursor, line, along.length); done++) {
        store_line(image, line, done, lines, along);
    }
    tarn_free(line);
    return done == lines.length || tarn_fail(error, "the HDR image is damaged or cut short at row %u", done + 1);
}
