// Bytes to and from the device.
#include "core/jobs.h"
#include "render/gpu/gpu.h"

#include <string.h>

enum {
    STAGING_SIZE = 8 << 20,
    STAGING_ALIGNMENT = 16,
    COPY_BATCH = 128 << 10,
    LONE_COPY = 512 << 10, // which is not worth waking the workers for
};

typedef struct Upload {
    uint32_t source;
    SDL_GPUBufferRegion buffer; // or else
    SDL_GPUTextureRegion texture;
} Upload;

static struct {
    SDL_GPUTransferBuffer *buffer;
    uint8_t *mapped;
    size_t used;
    uint32_t refills; // in one command buffer
    TARN_ARRAY(Upload) uploads;
    uint64_t total;
} staging;

static void release_staging(void) {
    tarn_gpu_flush_uploads();
    SDL_ReleaseGPUTransferBuffer(tarn_gpu_device(), staging.buffer);
    staging.buffer = NULL;
    tarn_array_free(&staging.uploads);
}

TARN_AT_LOAD(register_staging) {
    tarn_gpu_at_close(release_staging);
}

void tarn_gpu_flush_uploads(void) {
    if (!staging.mapped) {
        return;
    }
    SDL_UnmapGPUTransferBuffer(tarn_gpu_device(), staging.buffer);
    staging.mapped = NULL;
    SDL_GPUCommandBuffer *open = tarn_gpu_open_commands();
    SDL_GPUCommandBuffer *commands = open ? open : tarn_gpu_begin();
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    for (uint32_t i = 0; i < staging.uploads.count; i++) {
        const Upload *upload = &staging.uploads.items[i];
        if (upload->buffer.buffer) {
            SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){staging.buffer, upload->source},
                                  &upload->buffer, false);
        } else {
            SDL_GPUTextureTransferInfo source = {.transfer_buffer = staging.buffer, .offset = upload->source};
            SDL_UploadToGPUTexture(pass, &source, &upload->texture, false);
        }
    }
    SDL_EndGPUCopyPass(pass);
    staging.uploads.count = 0;
    if (!open) {
        tarn_gpu_submit(commands, NULL);
    }
}

void tarn_gpu_uploads_submitted(void) {
    // SDL keeps the memory of each refill for as long as the buffer lives.
    if (staging.refills > 2) {
        SDL_ReleaseGPUTransferBuffer(tarn_gpu_device(), staging.buffer);
        staging.buffer = NULL;
    }
    staging.refills = 0;
    staging.used = 0;
}

// Returns how many bytes are free, which is at least `least`.
static size_t make_room(size_t least) {
    if (STAGING_SIZE - staging.used < least) {
        tarn_gpu_flush_uploads();
        staging.used = 0;
        staging.refills++;
    }
    if (!staging.buffer) {
        SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, .size = STAGING_SIZE};
        staging.buffer = SDL_CreateGPUTransferBuffer(tarn_gpu_device(), &info);
    }
    if (staging.buffer && !staging.mapped) {
        staging.mapped = SDL_MapGPUTransferBuffer(tarn_gpu_device(), staging.buffer, staging.used == 0);
    }
    if (!staging.mapped) {
        tarn_panic("out of graphics memory: %s", SDL_GetError());
    }
    return STAGING_SIZE - staging.used;
}

static void add_upload(Upload upload, size_t size) {
    upload.source = (uint32_t)staging.used;
    tarn_array_push(&staging.uploads, upload);
    staging.used += (size + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    staging.total += size;
}

typedef struct Copy {
    uint8_t *to;
    const uint8_t *from;
} Copy;

static void copy_range(uint32_t begin, uint32_t end, void *context) {
    const Copy *copy = context;
    memcpy(copy->to + begin, copy->from + begin, end - begin);
}

void tarn_gpu_upload(SDL_GPUBuffer *buffer, size_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t room = make_room(STAGING_ALIGNMENT);
        size_t piece = SDL_min(room, size - done);
        tarn_jobs_parallel_for((uint32_t)piece, piece > LONE_COPY ? COPY_BATCH : LONE_COPY, copy_range,
                               &(Copy){staging.mapped + staging.used, (const uint8_t *)bytes + done});
        add_upload((Upload){.buffer = {buffer, (uint32_t)(offset + done), (uint32_t)piece}}, piece);
        done += piece;
    }
}

void tarn_gpu_upload_texture(SDL_GPUTextureRegion region, const uint8_t *pixels, size_t pixel_size, size_t pitch) {
    size_t row_size = region.w * pixel_size;
    region.d = 1;
    for (uint32_t done = 0; row_size > 0 && done < region.h;) {
        uint32_t room = (uint32_t)(make_room(row_size) / row_size);
        SDL_GPUTextureRegion piece = region;
        piece.y += done;
        piece.h = SDL_min(room, region.h - done);
        for (uint32_t row = 0; row < piece.h; row++) {
            memcpy(staging.mapped + staging.used + row * row_size, pixels + (done + row) * pitch, row_size);
        }
        add_upload((Upload){.texture = piece}, piece.h * row_size);
        done += piece.h;
    }
}

uint64_t tarn_gpu_uploaded_bytes(void) {
    return staging.total;
}

static bool download(const SDL_GPUBufferRegion *buffer, const SDL_GPUTextureRegion *texture, void *bytes, size_t size,
                     TarnError *error) {
    SDL_GPUDevice *device = tarn_gpu_device();
    SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, .size = (uint32_t)size};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(device, &info);
    const void *mapped = NULL;
    if (transfer) {
        SDL_GPUCommandBuffer *commands = tarn_gpu_begin();
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        if (buffer) {
            SDL_DownloadFromGPUBuffer(pass, buffer, &(SDL_GPUTransferBufferLocation){transfer, 0});
        } else {
            SDL_DownloadFromGPUTexture(pass, texture, &(SDL_GPUTextureTransferInfo){.transfer_buffer = transfer});
        }
        SDL_EndGPUCopyPass(pass);
        if (tarn_gpu_submit(commands, NULL) && SDL_WaitForGPUIdle(device)) {
            mapped = SDL_MapGPUTransferBuffer(device, transfer, false);
        }
    }
    if (mapped) {
        memcpy(bytes, mapped, size);
        SDL_UnmapGPUTransferBuffer(device, transfer);
    } else {
        tarn_fail(error, "cannot read from the graphics device: %s", SDL_GetError());
    }
    SDL_ReleaseGPUTransferBuffer(device, transfer);
    return mapped != NULL;
}

bool tarn_gpu_download(SDL_GPUBuffer *buffer, void *bytes, size_t size, TarnError *error) {
    return download(&(SDL_GPUBufferRegion){buffer, 0, (uint32_t)size}, NULL, bytes, size, error);
}

bool tarn_gpu_download_texture(SDL_GPUTextureRegion region, void *pixels, size_t pixel_size, TarnError *error) {
    region.d = 1;
    return download(NULL, &region, pixels, pixel_size * region.w * region.h, error);
}
