// Errors, memory, growable arrays, ids and the log.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TARN_VERSION "0.1.0"

#define TARN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TARN_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

// Defines a function that runs when its program or module loads.
#define TARN_AT_LOAD(name) __attribute__((constructor)) static void name(void)

// A function that can fail returns false or NULL and fills one of these. Callers that do not care pass NULL.
typedef struct TarnError {
    char message[1024];
} TarnError;

// Both return false, so that `return tarn_fail(...)` ends a function.
bool tarn_fail(TarnError *error, const char *format, ...) TARN_PRINTF(2, 3);
// Puts "context: " before the message that is already there.
bool tarn_fail_within(TarnError *error, const char *format, ...) TARN_PRINTF(2, 3);

// Never NULL: running out of memory ends the program, so check sizes read from a file first. New blocks are zeroed;
// the part that reallocation adds is not.
__attribute__((returns_nonnull)) void *tarn_allocate(size_t size);
__attribute__((returns_nonnull)) void *tarn_reallocate(void *block, size_t size);
void tarn_free(const void *block);

#define TARN_NEW(Type) ((Type *)tarn_allocate(sizeof(Type)))
#define TARN_NEW_ARRAY(Type, count) ((Type *)tarn_allocate(sizeof(Type) * (size_t)(count)))

// A growable array; all zero is empty. The macros take its address, and evaluate that more than once.
#define TARN_ARRAY(Type)                                                                                               \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        uint32_t count;                                                                                                \
        uint32_t capacity;                                                                                             \
    }

__attribute__((returns_nonnull)) void *tarn_array_grow(void *items, uint32_t *capacity, size_t needed,
                                                       size_t item_size);

#define tarn_array_reserve(array, needed)                                                                              \
    ((void)((!(array)->items || (size_t)(needed) > (array)->capacity) &&                                               \
            ((array)->items =                                                                                          \
                 tarn_array_grow((array)->items, &(array)->capacity, (needed), sizeof(*(array)->items)))))
#define tarn_array_push(array, ...)                                                                                    \
    (tarn_array_reserve(array, (size_t)(array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),            \
     (void)(array)->count++)
#define tarn_array_insert(array, index, ...)                                                                           \
    (tarn_array_reserve(array, (size_t)(array)->count + 1),                                                            \
     __builtin_memmove((array)->items + (index) + 1, (array)->items + (index),                                         \
                       ((array)->count - (index)) * sizeof(*(array)->items)),                                          \
     (array)->items[index] = (__VA_ARGS__), (void)(array)->count++)
// Keeps the order of the rest.
#define tarn_array_remove(array, index)                                                                                \
    (__builtin_memmove((array)->items + (index), (array)->items + (index) + 1,                                         \
                       ((array)->count - (index) - 1) * sizeof(*(array)->items)),                                      \
     (void)(array)->count--)
#define tarn_array_free(array)                                                                                         \
    (tarn_free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// The lasting identity of an entity or asset. All zero is null.
typedef struct TarnId {
    uint64_t high;
    uint64_t low;
} TarnId;

typedef struct TarnIdText {
    char text[33];
} TarnIdText;

TarnId tarn_id_random(void);
// 32 hexadecimal digits. Parsing takes either letter case, and the dashes of a UUID.
TarnIdText tarn_id_text(TarnId id);
bool tarn_id_parse(const char *text, TarnId *id);

static inline bool tarn_id_equal(TarnId a, TarnId b) {
    return a.high == b.high && a.low == b.low;
}

static inline bool tarn_id_is_null(TarnId id) {
    return id.high == 0 && id.low == 0;
}

typedef enum TarnSeverity {
    TARN_LOG_DEBUG,
    TARN_LOG_INFO,
    TARN_LOG_WARNING,
    TARN_LOG_ERROR
} TarnSeverity;

// Writes to stderr and to the editor's console, from any thread.
void tarn_log(TarnSeverity severity, const char *format, ...) TARN_PRINTF(2, 3);
