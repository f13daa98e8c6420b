// Reads JSON into a tree that knows where each value stood.
//
// It also takes what people save: a byte order mark, UTF-16, comments and trailing commas.
#pragma once

#include "core/memory.h"
#include "core/text.h"

#define TARN_JSON_MAX_DEPTH 128
#define TARN_JSON_MAX_SIZE ((size_t)2000 << 20)

typedef enum TarnJsonKind {
    TARN_JSON_NULL,
    TARN_JSON_BOOL,
    TARN_JSON_NUMBER,
    TARN_JSON_STRING,
    TARN_JSON_ARRAY,
    TARN_JSON_OBJECT
} TarnJsonKind;

typedef struct TarnJson {
    const char *key;    // for a member of an object, else NULL
    const char *source; // its first character in the document's text

    union {
        bool boolean;
        double number;
        const char *string;
        const struct TarnJson *items; // of an array or an object, in file order
    };

    uint32_t count; // items, the bytes of a string, or the characters of a number
    TarnJsonKind kind;
} TarnJson;

typedef struct TarnJsonDocument {
    const TarnJson *root;
    const char *name; // starts every error message
    TarnBuffer text;
    TarnArena arena;
} TarnJsonDocument;

// Errors read "name:line:column: cause". A key that an object has twice is one. After a failure there is nothing to
// free.
bool tarn_json_parse(TarnJsonDocument *document, const char *name, const char *text, size_t size, TarnError *error);
// The same without a copy: takes the buffer over, also on failure.
bool tarn_json_parse_buffer(TarnJsonDocument *document, const char *name, TarnBuffer *text, TarnError *error);
bool tarn_json_parse_file(TarnJsonDocument *document, const char *path, TarnError *error);
void tarn_json_free(TarnJsonDocument *document);

typedef struct TarnTextPosition {
    uint32_t line;
    uint32_t column;
} TarnTextPosition;

TarnTextPosition tarn_json_position(const TarnJsonDocument *document, const char *source);
// Fails with "name:line:column: " and the message; with a NULL document, with the message alone.
bool tarn_json_fail(const TarnJsonDocument *document, const TarnJson *value, TarnError *error, const char *format, ...)
    TARN_PRINTF(4, 5);

// All of these take NULL and values of the wrong kind, so that lookups chain.
const TarnJson *tarn_json_member(const TarnJson *object, const char *key);
const TarnJson *tarn_json_at(const TarnJson *array, size_t index);
uint32_t tarn_json_count(const TarnJson *array_or_object);
bool tarn_json_bool(const TarnJson *value, bool fallback);
double tarn_json_number(const TarnJson *value, double fallback);
// Rounded once, from the text.
float tarn_json_float(const TarnJson *value, float fallback);
const char *tarn_json_string(const TarnJson *value, const char *fallback);
// False unless it is a whole number that fits; 3.0 is one.
bool tarn_json_integer(const TarnJson *value, int64_t *integer);
// The order of an object's members does not matter.
bool tarn_json_equal(const TarnJson *a, const TarnJson *b);
// "a string", "a list" and so on, for messages.
const char *tarn_json_describe(const TarnJson *value);

static inline bool tarn_json_is(const TarnJson *value, TarnJsonKind kind) {
    return value && value->kind == kind;
}

// The item after `item`, or NULL.
const TarnJson *tarn_json_next(const TarnJson *container, const TarnJson *item);

#define TARN_JSON_EACH(item, container)                                                                                \
    for (const TarnJson *item = tarn_json_at(container, 0); item; item = tarn_json_next(container, item))
