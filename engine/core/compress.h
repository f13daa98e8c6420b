// zstd, for any thread.
#pragma once

#include "core/text.h"

// A block of 4 bytes holds at most 128 KiB, so a claim beyond this is false.
#define TARN_MAX_COMPRESSION_RATIO 32768

typedef enum TarnCompression {
    TARN_COMPRESS_FAST = 1,
    TARN_COMPRESS_SMALL = 9,
    TARN_COMPRESS_SMALLEST = 17 // a few megabytes a second
} TarnCompression;

// Appends one frame. The same bytes give the same frame.
void tarn_compress(const void *bytes, size_t size, TarnCompression level, TarnBuffer *frame);
// Replaces the buffer's contents. False if the frame is damaged, or does not hold exactly `size` bytes; a size that
// the frame could not hold is refused before anything is allocated.
bool tarn_decompress(const void *frame, size_t frame_size, size_t size, TarnBuffer *contents);
