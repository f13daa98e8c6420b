#include "core/text.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

// 0 if the bytes are not one well-formed character.
static size_t character_size(const uint8_t *bytes, size_t available) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = bytes[0] >= 0xf8 ? 0 : bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : bytes[0] >= 0xc0 ? 2 : 0;
    if (size == 0 || size > available) {
        return 0;
    }
    uint32_t code = bytes[0] & (0xffu >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[size] || code > 0x10ffff || is_surrogate ? 0 : size;
}

size_t tarn_utf8_valid_prefix(const char *text, size_t size) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t offset = 0;
    while (offset < size) {
        size_t step = bytes[offset] < 0x80 ? 1 : character_size(bytes + offset, size - offset);
        if (step == 0) {
            break;
        }
        offset += step;
    }
    return offset;
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian) {
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static void convert_utf16(TarnBuffer *text, bool big_endian) {
    const uint8_t *bytes = (const uint8_t *)text->data;
    TarnBuffer converted = {0};
    char *end = tarn_buffer_reserve(&converted, text->size / 2 * 3);
    for (size_t offset = 0; offset + 2 <= text->size; offset += 2) {
        uint32_t code = unit_at(bytes + offset, big_endian);
        uint32_t next = offset + 4 <= text->size ? unit_at(bytes + offset + 2, big_endian) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (next & 0x3ff);
            offset += 2;
        }
        end = SDL_UCS4ToUTF8(code, end);
    }
    tarn_buffer_resize(&converted, (size_t)(end - converted.data));
    tarn_buffer_free(text);
    *text = converted;
}

void tarn_text_decode(TarnBuffer *text) {
    if (text->size < 2) {
        return;
    }
    const uint8_t *bytes = (const uint8_t *)text->data;
    // With no mark, UTF-16 shows as a zero beside the first ASCII character.
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0)) {
        convert_utf16(text, false);
    } else if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0)) {
        convert_utf16(text, true);
    }
    size_t mark = 0;
    while (text->size - mark >= 3 && memcmp(text->data + mark, "\xef\xbb\xbf", 3) == 0) {
        mark += 3;
    }
    if (mark > 0) {
        memmove(text->data, text->data + mark, text->size - mark);
        tarn_buffer_resize(text, text->size - mark);
    }
}
