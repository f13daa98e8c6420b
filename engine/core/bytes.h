// Reading back bytes that may be cut short. After the first read past the end, all reads give zeros.
#pragma once

#include "core/text.h"

#include <string.h>

typedef struct TarnByteReader {
    const char *next;
    size_t left;
    bool failed;
} TarnByteReader;

// NULL if there are not that many.
static inline const char *tarn_bytes_take(TarnByteReader *reader, size_t size) {
    reader->failed |= size > reader->left;
    if (reader->failed) {
        return NULL;
    }
    reader->left -= size;
    reader->next += size;
    return reader->next - size;
}

static inline bool tarn_bytes_read(TarnByteReader *reader, void *value, size_t size) {
    const char *bytes = tarn_bytes_take(reader, size);
    if (bytes) {
        memcpy(value, bytes, size);
    } else {
        memset(value, 0, size);
    }
    return !reader->failed;
}

#define TARN_READ_BYTES(reader, value) tarn_bytes_read(reader, &(value), sizeof(value))
#define TARN_WRITE_BYTES(buffer, value) tarn_buffer_append(buffer, &(value), sizeof(value))

static inline void tarn_bytes_write_text(TarnBuffer *buffer, const char *text) {
    tarn_buffer_append(buffer, text, strlen(text) + 1);
}

// Points into the bytes.
static inline const char *tarn_bytes_read_text(TarnByteReader *reader) {
    const char *end = reader->left > 0 ? memchr(reader->next, 0, reader->left) : NULL;
    const char *text = tarn_bytes_take(reader, end ? (size_t)(end - reader->next) + 1 : reader->left + 1);
    return text ? text : "";
}
