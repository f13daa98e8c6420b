// Files that are compiled into the program by tarn_embed_table. A table ends with a file that has no path.
#pragma once

#include <stddef.h>

typedef struct TarnEmbeddedFile {
    const char *path;
    const char *bytes; // followed by a zero
    const char *end;
} TarnEmbeddedFile;

static inline size_t tarn_embedded_size(const TarnEmbeddedFile *file) {
    return (size_t)(file->end - file->bytes);
}
