// The container of cooked data: a header with a kind, a version and a checksum, then little-endian values.
//
// A stream either writes or reads, so that one function describes each layout for both. Once a read has failed, all
// later ones give zeros and empty arrays.
#pragma once

#include "asset/texture.h"

#include <tarn/field.h>

typedef struct TarnCookedStream {
    TarnBuffer *output; // NULL when reading
    size_t start;       // of this stream in the output
    const uint8_t *input;
    size_t size;
    size_t position;
    TarnArena *arena;  // holds the input, which arrays and texts point into
    TarnAssetRef self; // what a reference with only a part is a part of
    bool failed;
} TarnCookedStream;

// `kind` is a word of at most 8 letters.
TarnCookedStream tarn_cooked_begin(TarnBuffer *output, const char *kind, uint32_t version);
void tarn_cooked_end(TarnCookedStream *stream);
// Sets the size and the checksum in the header.
void tarn_cooked_seal(void *cooked, size_t size);
bool tarn_cooked_open(TarnCookedStream *stream, TarnArena *arena, const void *cooked, size_t size, const char *kind,
                      uint32_t version, TarnError *error);
// Fails unless all was read, and nothing more.
bool tarn_cooked_close(const TarnCookedStream *stream, TarnError *error);

void tarn_cooked_bytes(TarnCookedStream *stream, void *bytes, size_t size);
void tarn_cooked_bool(TarnCookedStream *stream, bool *value);
void tarn_cooked_text(TarnCookedStream *stream, const char **text);
void tarn_cooked_reference(TarnCookedStream *stream, TarnAssetRef *reference);
// Through its field table. What it reads is in range, and its strings and lists belong to the arena.
void tarn_cooked_struct(TarnCookedStream *stream, const TarnStruct *type, void *value);
// These two take the address of a pointer. Plain data, whose count the reader knows already:
void tarn_cooked_array(TarnCookedStream *stream, void *items, uint64_t count, size_t item_size);
// A count, and room for that many records, which the caller then streams one by one:
void tarn_cooked_records(TarnCookedStream *stream, void *items, uint32_t *count, size_t item_size);

#define TARN_COOKED_VALUE(stream, value) tarn_cooked_bytes(stream, &(value), sizeof(value))
#define TARN_COOKED_ARRAY(stream, items, count) tarn_cooked_array(stream, (void *)&(items), count, sizeof(*(items)))
#define TARN_COOKED_RECORDS(stream, items, count)                                                                      \
    tarn_cooked_records(stream, (void *)&(items), &(count), sizeof(*(items)))

bool tarn_floats_are_finite(const void *floats, size_t size);

// A texture is streamed in two steps, so that the textures of a model can share their pixels.
void tarn_cooked_texture_description(TarnCookedStream *stream, TarnTexture *texture);
void tarn_cooked_texture_pixels(TarnCookedStream *stream, TarnTexture *texture);
