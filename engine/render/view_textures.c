// The textures that passes hand to each other, kept for the few sizes that are in use.
#include "render/drawing.h"

enum {
    KEPT_SIZES = 6,
    KEPT_VIEWS = 32, // how long a size that is not drawn stays
};

const SDL_GPUTextureFormat tarn_surface_formats[TARN_SURFACE_COUNT] = {
    SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, SDL_GPU_TEXTUREFORMAT_R16G16B16A16_UNORM,
    SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, TARN_COLOR_FORMAT};

typedef struct Kept {
    union {
        TarnViewTextures textures;
        TarnGpuTexture all[sizeof(TarnViewTextures) / sizeof(TarnGpuTexture)];
    };

    uint64_t last_use; // 0 while it is empty
} Kept;

static Kept kept[KEPT_SIZES];
static uint64_t uses;

static void empty(Kept *entry) {
    for (size_t i = 0; i < TARN_COUNT(entry->all); i++) {
        tarn_gpu_texture_free(&entry->all[i]);
    }
    *entry = (Kept){0};
}

static void release_kept(void) {
    for (int i = 0; i < KEPT_SIZES; i++) {
        empty(&kept[i]);
    }
}

TARN_AT_LOAD(register_view_textures) {
    tarn_gpu_at_close(release_kept);
}

static bool fill(TarnViewTextures *textures, uint32_t width, uint32_t height) {
    SDL_GPUTextureUsageFlags drawn = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE;
    bool made = tarn_gpu_texture_size(&textures->depth, TARN_DEPTH_FORMAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
                                      width, height) &&
                tarn_gpu_texture_size(&textures->color, TARN_COLOR_FORMAT, drawn, width, height);
    for (int i = 0; made && i < TARN_SURFACE_COUNT; i++) {
        made = tarn_gpu_texture_size(&textures->surfaces[i], tarn_surface_formats[i], drawn, width, height);
    }
    return made;
}

TarnViewTextures *tarn_view_textures(uint32_t width, uint32_t height) {
    uses++;
    Kept *found = NULL;
    Kept *oldest = kept;
    for (Kept *entry = kept; entry < kept + KEPT_SIZES; entry++) {
        if (entry->textures.depth.info.width == width && entry->textures.depth.info.height == height) {
            found = entry;
        } else if (entry->last_use && entry->last_use + KEPT_VIEWS < uses) {
            empty(entry);
        }
        oldest = entry->last_use < oldest->last_use ? entry : oldest;
    }
    if (!found) {
        found = oldest;
        empty(found);
        if (!fill(&found->textures, width, height)) {
            empty(found);
            return NULL;
        }
    }
    found->last_use = uses;
    return &found->textures;
}

SDL_GPUTexture *tarn_drawing_storage(const TarnDrawing *drawing, TarnGpuTexture *texture, SDL_GPUTextureFormat format,
                                     uint32_t halvings) {
    uint32_t width = SDL_max(drawing->context.width >> halvings, 1);
    uint32_t height = SDL_max(drawing->context.height >> halvings, 1);
    tarn_gpu_texture_size(texture, format, SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE, width, height);
    return texture->handle;
}

TarnDispatch tarn_surfaces_dispatch(TarnDrawing *drawing, const TarnShader *shader, SDL_GPUTexture *result) {
    const TarnViewTextures *textures = drawing->textures;
    TarnDispatch dispatch = {
        .shader = shader,
        .samplers = {tarn_gpu_nearest(textures->depth.handle)},
        .written_textures = {{.texture = result}},
        .uniforms = {TARN_BYTES(drawing->uniforms)},
        .width = drawing->context.width,
        .height = drawing->context.height,
    };
    for (int i = 0; i < TARN_SURFACE_COUNT; i++) {
        dispatch.samplers[1 + i] = tarn_gpu_nearest(textures->surfaces[i].handle);
    }
    dispatch.samplers[1 + TARN_SURFACE_COUNT] =
        tarn_gpu_nearest(drawing->uniforms.has_occlusion ? textures->occlusion[1].handle : tarn_gpu_white());
    return dispatch;
}
