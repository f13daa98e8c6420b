#include "core/hash.h"
#include "core/json_syntax.h"
#include "core/platform.h"
#include "core/platform_memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool same_key(const char *a, const char *b) {
    return a[0] == b[0] && strcmp(a, b) == 0;
}

static const TarnJson *repeated_member(const TarnJson *object) {
    const TarnJson *repeated = NULL;
    TarnMap seen = {0};
    for (uint32_t i = 0; i < object->count && !repeated; i++) {
        const TarnJson *member = &object->items[i];
        if (object->count > TARN_JSON_SMALL_OBJECT) {
            repeated = tarn_map_put(&seen, tarn_hash_text(member->key), i) ? NULL : member;
            continue;
        }
        for (uint32_t j = 0; j < i && !repeated; j++) {
            repeated = same_key(object->items[j].key, member->key) ? member : NULL;
        }
    }
    tarn_map_free(&seen);
    return repeated;
}

static const TarnJson *find_repeated_key(const TarnJson *container) {
    const TarnJson *repeated =
        container->kind == TARN_JSON_OBJECT && container->count > 1 ? repeated_member(container) : NULL;
    for (uint32_t i = 0; i < container->count && !repeated; i++) {
        if (container->items[i].kind >= TARN_JSON_ARRAY) {
            repeated = find_repeated_key(&container->items[i]);
        }
    }
    return repeated;
}

static bool check_size(const char *name, size_t size, TarnError *error) {
    return size <= TARN_JSON_MAX_SIZE ||
           tarn_fail(error, "%s: larger than the limit of %zu MiB", name, TARN_JSON_MAX_SIZE >> 20);
}

// Each value but the root follows a comma or a bracket, and takes two bytes at least.
static bool has_too_many_values(const TarnBuffer *text) {
    size_t count = 0;
    for (size_t i = 0; text->size / 2 > TARN_JSON_MAX_VALUES && i < text->size && count <= TARN_JSON_MAX_VALUES; i++) {
        count += text->data[i] == ',' || text->data[i] == '[' || text->data[i] == '{';
    }
    return count > TARN_JSON_MAX_VALUES;
}

static bool parse(TarnJsonDocument *document, TarnError *error) {
    TarnBuffer *text = &document->text;
    if (!check_size(document->name, text->size, error)) {
        return false;
    }
    if (has_too_many_values(text)) {
        return tarn_fail(error, "%s: it has more than the limit of %u values", document->name, TARN_JSON_MAX_VALUES);
    }
    // Decoding and padding may each copy the text.
    if (!tarn_memory_check_room(text->size * 3, document->name, error)) {
        return false;
    }
    tarn_text_decode(text);
    memset(tarn_buffer_reserve(text, TARN_JSON_PADDING), 0, TARN_JSON_PADDING);
    TarnJsonOutcome outcome = tarn_json_build_tree(document);
    if (outcome == TARN_JSON_NOT_STRICT && tarn_json_blank_extras(text)) {
        outcome = tarn_json_build_tree(document);
    }
    if (outcome == TARN_JSON_OUT_OF_MEMORY) {
        return tarn_fail(error, "%s: there is not enough memory for it", document->name);
    }
    if (outcome == TARN_JSON_NOT_STRICT) {
        tarn_json_diagnose(document, error);
        return false;
    }
    const TarnJson *repeated = outcome == TARN_JSON_MAY_REPEAT_KEYS ? find_repeated_key(document->root) : NULL;
    return !repeated || tarn_json_fail(document, repeated, error, "the key \"%s\" is given twice", repeated->key);
}

bool tarn_json_parse_buffer(TarnJsonDocument *document, const char *name, TarnBuffer *text, TarnError *error) {
    *document = (TarnJsonDocument){.text = *text};
    *text = (TarnBuffer){0};
    document->name = tarn_arena_text(&document->arena, name);
    if (parse(document, error)) {
        return true;
    }
    tarn_json_free(document);
    return false;
}

bool tarn_json_parse(TarnJsonDocument *document, const char *name, const char *text, size_t size, TarnError *error) {
    if (!check_size(name, size, error) || !tarn_memory_check_room(size, name, error)) {
        *document = (TarnJsonDocument){0};
        return false;
    }
    TarnBuffer copy = {0};
    tarn_buffer_reserve(&copy, size + TARN_JSON_PADDING);
    tarn_buffer_append(&copy, text, size);
    return tarn_json_parse_buffer(document, name, &copy, error);
}

bool tarn_json_parse_file(TarnJsonDocument *document, const char *path, TarnError *error) {
    TarnBuffer text = {0};
    if (!tarn_file_read(path, TARN_JSON_MAX_SIZE, &text, error)) {
        tarn_buffer_free(&text);
        *document = (TarnJsonDocument){0};
        return false;
    }
    return tarn_json_parse_buffer(document, path, &text, error);
}

void tarn_json_free(TarnJsonDocument *document) {
    tarn_buffer_free(&document->text);
    tarn_arena_free(&document->arena);
    *document = (TarnJsonDocument){0};
}

TarnTextPosition tarn_json_position(const TarnJsonDocument *document, const char *source) {
    TarnTextPosition position = {1, 1};
    for (const char *at = document->text.data; at < source; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            position = (TarnTextPosition){position.line + 1, 1};
        } else if ((*at & 0xc0) != 0x80) {
            position.column++;
        }
    }
    return position;
}

bool tarn_json_fail(const TarnJsonDocument *document, const TarnJson *value, TarnError *error, const char *format,
                    ...) {
    if (!error) {
        return false;
    }
    TarnBuffer message = {0};
    if (document && value && value->source) {
        TarnTextPosition position = tarn_json_position(document, value->source);
        tarn_buffer_format(&message, "%s:%u:%u: ", document->name, position.line, position.column);
    } else if (document) {
        tarn_buffer_format(&message, "%s: ", document->name);
    }
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    tarn_fail(error, "%s", message.data);
    tarn_buffer_free(&message);
    return false;
}

const TarnJson *tarn_json_member(const TarnJson *object, const char *key) {
    if (!tarn_json_is(object, TARN_JSON_OBJECT)) {
        return NULL;
    }
    for (uint32_t i = 0; i < object->count; i++) {
        if (same_key(object->items[i].key, key)) {
            return &object->items[i];
        }
    }
    return NULL;
}

uint32_t tarn_json_count(const TarnJson *array_or_object) {
    return array_or_object && array_or_object->kind >= TARN_JSON_ARRAY ? array_or_object->count : 0;
}

const TarnJson *tarn_json_at(const TarnJson *array, size_t index) {
    return array && index < tarn_json_count(array) ? &array->items[index] : NULL;
}

const TarnJson *tarn_json_next(const TarnJson *container, const TarnJson *item) {
    return item + 1 < container->items + container->count ? item + 1 : NULL;
}

bool tarn_json_bool(const TarnJson *value, bool fallback) {
    return tarn_json_is(value, TARN_JSON_BOOL) ? value->boolean : fallback;
}

double tarn_json_number(const TarnJson *value, double fallback) {
    return tarn_json_is(value, TARN_JSON_NUMBER) ? value->number : fallback;
}

float tarn_json_float(const TarnJson *value, float fallback) {
    if (!tarn_json_is(value, TARN_JSON_NUMBER)) {
        return fallback;
    }
    float rounded = (float)value->number;
    // Rounding twice goes wrong only if the double lies exactly between two floats, or the float is subnormal.
    uint64_t bits;
    memcpy(&bits, &value->number, sizeof bits);
    if ((bits & 0x1fffffff) == 0x10000000 || (value->number != 0 && fabsf(rounded) < FLT_MIN)) {
        tarn_parse_float(value->source, value->count, &rounded);
    }
    return rounded;
}

const char *tarn_json_string(const TarnJson *value, const char *fallback) {
    return tarn_json_is(value, TARN_JSON_STRING) ? value->string : fallback;
}

bool tarn_json_integer(const TarnJson *value, int64_t *integer) {
    if (!tarn_json_is(value, TARN_JSON_NUMBER) || value->number != floor(value->number)) {
        return false;
    }
    if (fabs(value->number) < 0x1p53) {
        *integer = (int64_t)value->number;
        return true;
    }
    // A double has too few digits here, so read the text.
    bool negative = value->source[0] == '-';
    int64_t sum = 0;
    for (uint32_t i = negative; i < value->count; i++) {
        int digit = value->source[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, negative ? -digit : digit, &sum)) {
            return false;
        }
    }
    *integer = sum;
    return true;
}

bool tarn_json_equal(const TarnJson *a, const TarnJson *b) {
    if (!a || !b || a->kind != b->kind) {
        return a == b;
    }
    switch (a->kind) {
    case TARN_JSON_NULL:
        return true;
    case TARN_JSON_BOOL:
        return a->boolean == b->boolean;
    case TARN_JSON_NUMBER:
        return a->number == b->number;
    case TARN_JSON_STRING:
        return a->count == b->count && memcmp(a->string, b->string, a->count) == 0;
    case TARN_JSON_ARRAY:
    case TARN_JSON_OBJECT:
        break;
    }
    bool equal = a->count == b->count;
    for (uint32_t i = 0; equal && i < a->count; i++) {
        const TarnJson *other = &b->items[i];
        if (a->kind == TARN_JSON_OBJECT && !same_key(a->items[i].key, other->key)) {
            other = tarn_json_member(b, a->items[i].key);
        }
        equal = tarn_json_equal(&a->items[i], other);
    }
    return equal;
}

const char *tarn_json_describe(const TarnJson *value) {
    static const char *const kinds[] = {"null", "true or false", "a number", "a string", "a list", "an object"};
    return value ? kinds[value->kind] : "nothing";
}
