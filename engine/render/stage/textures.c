#include "render/stage/textures.h"

#include "core/hash.h"

static TARN_ARRAY(TarnSharedTexture *) textures;
static TarnMap textures_by_key;

static void release_tables(void) {
    tarn_array_free(&textures);
    tarn_map_free(&textures_by_key);
}

TARN_AT_LOAD(register_textures) {
    tarn_gpu_at_close(release_tables);
}

static bool upload(TarnGpuTexture *uploaded, const TarnTexture *texture, SDL_GPUTextureFormat format) {
    SDL_GPUTextureCreateInfo info = {
        .format = format,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = texture->width,
        .height = texture->height,
        .num_levels = texture->level_count,
    };
    if (!tarn_gpu_texture_fit(uploaded, info)) {
        tarn_log(TARN_LOG_ERROR, "No graphics memory for a texture of %u by %u pixels: %s", info.width, info.height,
                 SDL_GetError());
        return false;
    }
    size_t pixel_size = tarn_texture_pixel_size(texture->format);
    for (uint32_t i = 0; i < texture->level_count; i++) {
        const TarnTextureLevel *level = &texture->levels[i];
        SDL_GPUTextureRegion region = {
            .texture = uploaded->handle, .mip_level = i, .w = level->width, .h = level->height};
        tarn_gpu_upload_texture(region, level->pixels, pixel_size, level->width * pixel_size);
    }
    return true;
}

TarnSharedTexture *tarn_shared_texture_acquire(const TarnTexture *texture, bool srgb) {
    SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;
    if (texture->format == TARN_TEXTURE_RGBA8) {
        format = srgb ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    }
    TarnId key = tarn_hash_pair(texture->content, (TarnId){format, texture->level_count});
    const uint64_t *index = tarn_map_find(&textures_by_key, key);
    if (index) {
        textures.items[*index]->users++;
        return textures.items[*index];
    }
    TarnGpuTexture uploaded = {0};
    if (!upload(&uploaded, texture, format)) {
        return NULL;
    }
    TarnSharedTexture *shared = TARN_NEW(TarnSharedTexture);
    *shared = (TarnSharedTexture){uploaded, key, 1};
    tarn_map_put(&textures_by_key, key, textures.count);
    tarn_array_push(&textures, shared);
    return shared;
}

void tarn_shared_texture_release(TarnSharedTexture *shared) {
    if (!shared || --shared->users > 0) {
        return;
    }
    uint64_t index = *tarn_map_find(&textures_by_key, shared->key);
    textures.items[index] = textures.items[--textures.count];
    tarn_map_put(&textures_by_key, textures.items[index]->key, index);
    tarn_map_remove(&textures_by_key, shared->key);
    tarn_gpu_texture_free(&shared->texture);
    tarn_free(shared);
}
