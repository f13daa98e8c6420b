#include "core/compress.h"

#include "core/memory.h"

#include <zstd.h>

void tarn_compress(const void *bytes, size_t size, TarnCompression level, TarnBuffer *frame) {
    size_t bound = ZSTD_compressBound(size);
    size_t written = ZSTD_compress(tarn_buffer_reserve(frame, bound), bound, bytes, size, (int)level);
    // With that much room, it fails only for want of memory.
    TARN_REQUIRE(!ZSTD_isError(written));
    tarn_buffer_resize(frame, frame->size + written);
}

bool tarn_decompress(const void *frame, size_t frame_size, size_t size, TarnBuffer *contents) {
    tarn_buffer_resize(contents, 0);
    if (size / TARN_MAX_COMPRESSION_RATIO > frame_size || ZSTD_getFrameContentSize(frame, frame_size) != size) {
        return false;
    }
    bool whole = ZSTD_decompress(tarn_buffer_reserve(contents, size), size, frame, frame_size) == size;
    tarn_buffer_resize(contents, whole ? size : 0);
    return whole;
}
