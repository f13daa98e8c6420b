// Strings and byte buffers. All text is UTF-8, and nothing here depends on the locale.
#pragma once

#include <stdarg.h>
#include <tarn/base.h>

// Growable bytes; all zero is empty. Once `data` exists, a zero byte follows the contents.
typedef struct TarnBuffer {
    char *data;
    size_t size;
    size_t capacity;
} TarnBuffer;

// Makes room for `extra` more bytes, and returns where they go; the caller then calls tarn_buffer_resize.
char *tarn_buffer_reserve(TarnBuffer *buffer, size_t extra);
// Bytes that this adds are whatever was written there.
void tarn_buffer_resize(TarnBuffer *buffer, size_t size);
void tarn_buffer_append(TarnBuffer *buffer, const void *bytes, size_t size);
void tarn_buffer_append_text(TarnBuffer *buffer, const char *text);
void tarn_buffer_format(TarnBuffer *buffer, const char *format, ...) TARN_PRINTF(2, 3);
void tarn_buffer_format_list(TarnBuffer *buffer, const char *format, va_list arguments) TARN_PRINTF(2, 0);
void tarn_buffer_free(TarnBuffer *buffer);

static inline const char *tarn_buffer_text(const TarnBuffer *buffer) {
    return buffer->data ? buffer->data : "";
}

// Free both with tarn_free.
char *tarn_text_copy(const char *text);
char *tarn_text_format(const char *format, ...) TARN_PRINTF(1, 2);
// One lasting copy for each distinct text, from any thread. For bounded sets, such as paths and type names.
const char *tarn_text_intern(const char *text);

// NULL equals only NULL.
bool tarn_text_equal(const char *a, const char *b);
bool tarn_text_starts_with(const char *text, const char *prefix);
bool tarn_text_ends_with(const char *text, const char *suffix);
// These three ignore letter case.
bool tarn_text_equal_folded(const char *a, const char *b);
bool tarn_text_ends_with_folded(const char *text, const char *suffix);
bool tarn_text_contains_folded(const char *text, const char *part);

// Finds the name nearest to a mistyped one: start with {.typed = name}, and offer each candidate.
typedef struct TarnSuggestion {
    const char *typed;
    const char *best;
    size_t distance;
    char hint[160]; // "; did you mean \"best\"?", or "" before the first offer
} TarnSuggestion;

void tarn_suggestion_offer(TarnSuggestion *suggestion, const char *candidate);

typedef struct TarnNumberText {
    char text[32];
    uint32_t length;
} TarnNumberText;

// The shortest text that reads back exactly.
TarnNumberText tarn_float_text(float value);
TarnNumberText tarn_double_text(double value);
TarnNumberText tarn_fixed_text(double value, int decimals);
// Reads a finite decimal number from the start of `text`, and returns the bytes used: 0 if there is none.
size_t tarn_parse_double(const char *text, size_t length, double *value);
size_t tarn_parse_float(const char *text, size_t length, float *value);

// The offset of the first byte that is not valid UTF-8, or `size`.
size_t tarn_utf8_valid_prefix(const char *text, size_t size);
// Turns a text file's bytes into plain UTF-8: drops a byte order mark, and converts UTF-16.
void tarn_text_decode(TarnBuffer *text);
