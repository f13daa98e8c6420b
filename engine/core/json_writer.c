#include "core/json_writer.h"

#include <float.h>
#include <math.h>
#include <string.h>

// A list of at most this many numbers, such as a vector or a matrix, stays on one line.
#define INLINE_NUMBERS 16

static inline char *make_room(TarnJsonWriter *writer, size_t size) {
    TarnBuffer *text = &writer->text;
    return size < text->capacity - text->size ? text->data + text->size : tarn_buffer_reserve(text, size);
}

static inline void put(TarnJsonWriter *writer, const char *bytes, size_t size) {
    char *end = make_room(writer, size);
    memcpy(end, bytes, size);
    end[size] = '\0';
    writer->text.size += size;
}

static void put_line_break(TarnJsonWriter *writer) {
    size_t indent = (size_t)writer->depth * 2;
    char *end = make_room(writer, indent + 1);
    end[0] = '\n';
    memset(end + 1, ' ', indent);
    end[indent + 1] = '\0';
    writer->text.size += indent + 1;
}

static void put_escape(TarnJsonWriter *writer, char letter) {
    static const char plain[] = "\"\\\n\r\t";
    static const char escaped[] = "\"\\nrt";
    const char *found = letter ? strchr(plain, letter) : NULL;
    if (found) {
        put(writer, (char[]){'\\', escaped[found - plain]}, 2);
    } else {
        tarn_buffer_format(&writer->text, "\\u%04x", (unsigned)letter);
    }
}

// Most text needs no escape, and is copied while that is found out.
static bool put_plain_string(TarnJsonWriter *writer, const char *text, size_t size) {
    char *end = make_room(writer, size + 2);
    for (size_t i = 0; i < size; i++) {
        if ((int8_t)text[i] < ' ' || text[i] == '"' || text[i] == '\\') {
            return false;
        }
        end[i + 1] = text[i];
    }
    end[0] = end[size + 1] = '"';
    end[size + 2] = '\0';
    writer->text.size += size + 2;
    return true;
}

static void put_string(TarnJsonWriter *writer, const char *text, size_t size) {
    if (put_plain_string(writer, text, size)) {
        return;
    }
    put(writer, "\"", 1);
    size_t start = 0;
    size_t valid_end = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte >= 0x80 && i >= valid_end) {
            valid_end = i + tarn_utf8_valid_prefix(text + i, size - i);
        }
        if (byte >= 0x80 ? i < valid_end : byte >= ' ' && byte != '"' && byte != '\\') {
            continue;
        }
        put(writer, text + start, i - start);
        start = i + 1;
        if (byte >= 0x80) {
            put(writer, "\xef\xbf\xbd", 3);
        } else {
            put_escape(writer, text[i]);
        }
    }
    put(writer, text + start, size - start);
    put(writer, "\"", 1);
}

static void begin_value(TarnJsonWriter *writer, const char *key) {
    if (writer->needs_comma) {
        put(writer, ",", 1);
    }
    if (writer->pretty && writer->depth > 0 && writer->inline_depth == 0) {
        put_line_break(writer);
    } else if (writer->pretty && writer->needs_comma) {
        put(writer, " ", 1);
    }
    if (key) {
        put_string(writer, key, strlen(key));
        put(writer, ": ", writer->pretty ? 2 : 1);
    }
    writer->needs_comma = true;
}

static void begin_container(TarnJsonWriter *writer, const char *key, char opener) {
    begin_value(writer, key);
    put(writer, &opener, 1);
    writer->depth++;
    writer->needs_comma = false;
}

static void end_container(TarnJsonWriter *writer, char closer) {
    TARN_REQUIRE(writer->depth > 0);
    writer->depth--;
    if (writer->pretty && writer->needs_comma && writer->inline_depth == 0) {
        put_line_break(writer);
    }
    if (writer->inline_depth > writer->depth) {
        writer->inline_depth = 0;
    }
    put(writer, &closer, 1);
    writer->needs_comma = true;
}

void tarn_json_begin_object(TarnJsonWriter *writer, const char *key) {
    begin_container(writer, key, '{');
}

void tarn_json_end_object(TarnJsonWriter *writer) {
    end_container(writer, '}');
}

void tarn_json_begin_array(TarnJsonWriter *writer, const char *key) {
    begin_container(writer, key, '[');
}

void tarn_json_end_array(TarnJsonWriter *writer) {
    end_container(writer, ']');
}

void tarn_json_keep_inline(TarnJsonWriter *writer) {
    if (writer->inline_depth == 0) {
        writer->inline_depth = writer->depth;
    }
}

void tarn_json_write_raw(TarnJsonWriter *writer, const char *key, const char *json, size_t size) {
    begin_value(writer, key);
    put(writer, json, size);
}

void tarn_json_write_null(TarnJsonWriter *writer, const char *key) {
    tarn_json_write_raw(writer, key, "null", 4);
}

void tarn_json_write_bool(TarnJsonWriter *writer, const char *key, bool value) {
    tarn_json_write_raw(writer, key, value ? "true" : "false", value ? 4 : 5);
}

void tarn_json_write_integer(TarnJsonWriter *writer, const char *key, int64_t value) {
    char digits[24];
    char *start = digits + sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0) {
        *--start = '-';
    }
    tarn_json_write_raw(writer, key, start, (size_t)(digits + sizeof digits - start));
}

void tarn_json_write_float(TarnJsonWriter *writer, const char *key, float value) {
    if (!isfinite(value)) {
        value = isnan(value) ? 0 : copysignf(FLT_MAX, value);
    }
    if (fabsf(value) < 1e6f && value == (float)(int32_t)value) {
        tarn_json_write_integer(writer, key, (int32_t)value);
        return;
    }
    TarnNumberText number = tarn_float_text(value);
    tarn_json_write_raw(writer, key, number.text, number.length);
}

void tarn_json_write_double(TarnJsonWriter *writer, const char *key, double value) {
    if (!isfinite(value)) {
        value = isnan(value) ? 0 : copysign(DBL_MAX, value);
    }
    TarnNumberText number = tarn_double_text(value == 0 ? 0 : value);
    tarn_json_write_raw(writer, key, number.text, number.length);
}

void tarn_json_write_floats(TarnJsonWriter *writer, const char *key, const float *values, uint32_t count) {
    tarn_json_begin_array(writer, key);
    tarn_json_keep_inline(writer);
    for (uint32_t i = 0; i < count; i++) {
        tarn_json_write_float(writer, NULL, values[i]);
    }
    tarn_json_end_array(writer);
}

void tarn_json_write_string(TarnJsonWriter *writer, const char *key, const char *value) {
    if (!value) {
        tarn_json_write_null(writer, key);
        return;
    }
    begin_value(writer, key);
    put_string(writer, value, strlen(value));
}

void tarn_json_write_id(TarnJsonWriter *writer, const char *key, TarnId id) {
    if (tarn_id_is_null(id)) {
        tarn_json_write_null(writer, key);
        return;
    }
    char quoted[34] = {[0] = '"', [33] = '"'};
    TarnIdText digits = tarn_id_text(id);
    memcpy(quoted + 1, digits.text, 32);
    tarn_json_write_raw(writer, key, quoted, sizeof quoted);
}

// Data that no field table describes keeps the layout that its table would give it: vectors and asset references on one
// line.
static bool reads_best_inline(const TarnJson *container) {
    bool is_reference = container->kind == TARN_JSON_OBJECT;
    if (is_reference &&
        (container->count > 3 || !tarn_json_member(container, "path") || !tarn_json_member(container, "id"))) {
        return false;
    }
    TARN_JSON_EACH(item, container) {
        if (item->kind != (is_reference ? TARN_JSON_STRING : TARN_JSON_NUMBER)) {
            return false;
        }
    }
    return container->count <= INLINE_NUMBERS;
}

void tarn_json_write_value(TarnJsonWriter *writer, const char *key, const TarnJson *value) {
    if (!value || value->kind == TARN_JSON_NULL) {
        tarn_json_write_null(writer, key);
    } else if (value->kind == TARN_JSON_BOOL) {
        tarn_json_write_bool(writer, key, value->boolean);
    } else if (value->kind == TARN_JSON_NUMBER) {
        tarn_json_write_raw(writer, key, value->source, value->count);
    } else if (value->kind == TARN_JSON_STRING) {
        begin_value(writer, key);
        put_string(writer, value->string, value->count);
    } else {
        begin_container(writer, key, value->kind == TARN_JSON_ARRAY ? '[' : '{');
        if (writer->pretty && reads_best_inline(value)) {
            tarn_json_keep_inline(writer);
        }
        TARN_JSON_EACH(item, value) {
            tarn_json_write_value(writer, item->key, item);
        }
        end_container(writer, value->kind == TARN_JSON_ARRAY ? ']' : '}');
    }
}

TarnJsonMark tarn_json_mark(const TarnJsonWriter *writer) {
    return (TarnJsonMark){writer->text.size, writer->depth, writer->inline_depth, writer->needs_comma};
}

void tarn_json_rewind(TarnJsonWriter *writer, TarnJsonMark mark) {
    tarn_buffer_resize(&writer->text, mark.size);
    writer->depth = mark.depth;
    writer->inline_depth = mark.inline_depth;
    writer->needs_comma = mark.needs_comma;
}

bool tarn_json_end_object_or_drop(TarnJsonWriter *writer, TarnJsonMark mark) {
    bool has_members = writer->needs_comma;
    if (has_members) {
        tarn_json_end_object(writer);
    } else {
        tarn_json_rewind(writer, mark);
    }
    return has_members;
}
