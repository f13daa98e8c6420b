#include "core/text.h"

#include "core/hash.h"
#include "core/memory.h"

#include <SDL3/SDL_atomic.h>
#include <SDL3/SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

// Longer names are compared by their start, which bounds the cost of a suggestion.
#define SUGGESTION_LENGTH 64

char *tarn_buffer_reserve(TarnBuffer *buffer, size_t extra) {
    if (extra >= buffer->capacity - buffer->size || !buffer->data) {
        TARN_REQUIRE(extra < SIZE_MAX / 4);
        size_t needed = buffer->size + extra + 1;
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : 64;
        buffer->capacity = doubled > needed ? doubled : needed;
        buffer->data = tarn_reallocate(buffer->data, buffer->capacity);
        buffer->data[buffer->size] = '\0';
    }
    return buffer->data + buffer->size;
}

void tarn_buffer_resize(TarnBuffer *buffer, size_t size) {
    tarn_buffer_reserve(buffer, size > buffer->size ? size - buffer->size : 0);
    buffer->size = size;
    buffer->data[size] = '\0';
}

void tarn_buffer_append(TarnBuffer *buffer, const void *bytes, size_t size) {
    char *end = tarn_buffer_reserve(buffer, size);
    if (size > 0) {
        memcpy(end, bytes, size);
    }
    end[size] = '\0';
    buffer->size += size;
}

void tarn_buffer_append_text(TarnBuffer *buffer, const char *text) {
    tarn_buffer_append(buffer, text, strlen(text));
}

void tarn_buffer_format_list(TarnBuffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = tarn_buffer_reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->size;
    int length = vsnprintf(end, room, format, arguments);
    if (length > 0 && (size_t)length >= room) {
        vsnprintf(tarn_buffer_reserve(buffer, (size_t)length), (size_t)length + 1, format, again);
    }
    va_end(again);
    tarn_buffer_resize(buffer, buffer->size + (length > 0 ? (size_t)length : 0));
}

void tarn_buffer_format(TarnBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

void tarn_buffer_free(TarnBuffer *buffer) {
    tarn_free(buffer->data);
    *buffer = (TarnBuffer){0};
}

char *tarn_text_copy(const char *text) {
    if (!text) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    return memcpy(tarn_reallocate(NULL, size), text, size);
}

char *tarn_text_format(const char *format, ...) {
    TarnBuffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&buffer, format, arguments);
    va_end(arguments);
    return buffer.data;
}

const char *tarn_text_intern(const char *text) {
    static SDL_SpinLock lock;
    static TarnArena arena;
    static TarnMap positions;
    static TARN_ARRAY(const char *) texts;
    if (!text) {
        return NULL;
    }
    TarnId key = tarn_hash_text(text);
    SDL_LockSpinlock(&lock);
    const uint64_t *position = tarn_map_find(&positions, key);
    const char *interned = position ? texts.items[*position] : tarn_arena_text(&arena, text);
    if (!position) {
        tarn_map_put(&positions, key, texts.count);
        tarn_array_push(&texts, interned);
    }
    SDL_UnlockSpinlock(&lock);
    return interned;
}

bool tarn_text_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool tarn_text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *tail(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length ? text + length - suffix_length : NULL;
}

bool tarn_text_ends_with(const char *text, const char *suffix) {
    return tarn_text_equal(tail(text, suffix), suffix);
}

bool tarn_text_equal_folded(const char *a, const char *b) {
    return a == b || (a && b && SDL_strcasecmp(a, b) == 0);
}

bool tarn_text_ends_with_folded(const char *text, const char *suffix) {
    return tarn_text_equal_folded(tail(text, suffix), suffix);
}

static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool tarn_text_contains_folded(const char *text, const char *part) {
    // Full case folding is ten times slower, which shows when searching 100,000 names.
    for (const char *letter = part; *letter; letter++) {
        if (*letter & 0x80) {
            return SDL_strcasestr(text, part) != NULL;
        }
    }
    for (;; text++) {
        size_t matched = 0;
        while (part[matched] && lower(text[matched]) == lower(part[matched])) {
            matched++;
        }
        if (!part[matched]) {
            return true;
        }
        if (!text[matched]) {
            return false;
        }
    }
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours, ignoring letter case.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = SDL_strnlen(a, SUGGESTION_LENGTH);
    size_t b_length = SDL_strnlen(b, SUGGESTION_LENGTH);
    uint8_t cost[SUGGESTION_LENGTH + 1][SUGGESTION_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + (size_t)(lower(a[i - 1]) != lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1])) {
                best = smaller(best, cost[i - 2][j - 2] + (size_t)1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void tarn_suggestion_offer(TarnSuggestion *suggestion, const char *candidate) {
    // A name that holds all that was typed beats an unrelated one of a similar length.
    size_t distance = edit_distance(suggestion->typed, candidate);
    if (strlen(suggestion->typed) < 3 || !tarn_text_contains_folded(candidate, suggestion->typed)) {
        distance *= 3;
    }
    if (suggestion->best && distance >= suggestion->distance) {
        return;
    }
    suggestion->best = candidate;
    suggestion->distance = distance;
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%.128s\"?", candidate);
}
