#include "render/draw_2d.h"

#include "render/gpu/pipeline.h"
#include "render/target.h"

#include <tarn/render_pass.h>

TARN_SHADER(draw_2d_vertex, .uniforms = 1);
TARN_SHADER(draw_2d_fragment, .samplers = 1, .uniforms = 1);

typedef struct Atlas {
    const TarnFonts *fonts; // only compared: they may be gone
    uint64_t version;
    uint64_t last_use;
    TarnGpuTexture texture;
} Atlas;

static Atlas atlases[4];
static uint64_t atlas_uses;
static TarnGpuBuffer vertices = {.usage = SDL_GPU_BUFFERUSAGE_VERTEX};
static TarnGpuBuffer indices = {.usage = SDL_GPU_BUFFERUSAGE_INDEX};

static void release_buffers(void) {
    for (size_t i = 0; i < TARN_COUNT(atlases); i++) {
        tarn_gpu_texture_free(&atlases[i].texture);
        atlases[i] = (Atlas){0};
    }
    tarn_gpu_buffer_free(&vertices);
    tarn_gpu_buffer_free(&indices);
}

TARN_AT_LOAD(register_draw_2d) {
    tarn_gpu_at_close(release_buffers);
}

const TarnGpuTexture *tarn_atlas_texture(const TarnFonts *fonts) {
    Atlas *atlas = atlases;
    for (size_t i = 1; i < TARN_COUNT(atlases) && atlas->fonts != fonts; i++) {
        if (atlases[i].fonts == fonts || atlases[i].last_use < atlas->last_use) {
            atlas = &atlases[i];
        }
    }
    const TarnAtlas *source = tarn_fonts_atlas(fonts);
    const SDL_GPUTextureCreateInfo *info = &atlas->texture.info;
    bool kept = atlas->fonts == fonts && atlas->texture.handle && info->width == source->width &&
                info->height == source->height;
    if (!tarn_gpu_texture_size(&atlas->texture, SDL_GPU_TEXTUREFORMAT_R8_UNORM, 0, source->width, source->height)) {
        return NULL;
    }
    if (!kept || atlas->version != source->version) {
        TarnRect changed = kept ? tarn_fonts_atlas_changes(fonts, atlas->version)
                                : (TarnRect){0, 0, (float)source->width, (float)source->height};
        SDL_GPUTextureRegion region = {
            .texture = atlas->texture.handle,
            .x = (uint32_t)changed.x,
            .y = (uint32_t)changed.y,
            .w = (uint32_t)changed.width,
            .h = (uint32_t)changed.height,
        };
        tarn_gpu_upload_texture(region, source->pixels + (size_t)region.y * source->width + region.x, 1, source->width);
    }
    atlas->fonts = fonts;
    atlas->version = source->version;
    atlas->last_use = ++atlas_uses;
    return &atlas->texture;
}

static const SDL_GPUVertexBufferDescription vertex_buffer = {.pitch = sizeof(TarnDrawVertex)};
static const SDL_GPUVertexAttribute attributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(TarnDrawVertex, x)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(TarnDrawVertex, color)},
};
static const SDL_GPUVertexInputState vertex_input = {&vertex_buffer, 1, attributes, TARN_COUNT(attributes)};

static const TarnPipeline pipeline = {
    .vertex = &draw_2d_vertex,
    .fragment = &draw_2d_fragment,
    .input = &vertex_input,
    .colors = {TARN_OUTPUT_FORMAT},
    .blend = TARN_BLEND_PREMULTIPLIED,
};

void tarn_bind_2d_texture(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass, const TarnGpuTexture *texture,
                          bool is_atlas) {
    struct {
        TarnVec2 uv_scale;
        uint32_t is_atlas;
        uint32_t is_linear;
    } uniforms = {{1, 1}, is_atlas, texture && !texture->encoded};

    if (texture && is_atlas) {
        uniforms.uv_scale = (TarnVec2){1 / (float)texture->info.width, 1 / (float)texture->info.height};
    }
    SDL_GPUTextureSamplerBinding binding =
        tarn_gpu_linear(texture && texture->handle ? texture->handle : tarn_gpu_white());
    SDL_BindGPUFragmentSamplers(pass, 0, &binding, 1);
    SDL_PushGPUFragmentUniformData(commands, 0, &uniforms, sizeof uniforms);
}

bool tarn_target_draw(TarnTarget *target, const TarnDrawList *list, TarnError *error) {
    if (list->indices.count == 0) {
        return true;
    }
    tarn_gpu_buffer_fill(&vertices, list->vertices.items, list->vertices.count * sizeof(TarnDrawVertex));
    tarn_gpu_buffer_fill(&indices, list->indices.items, list->indices.count * sizeof(uint32_t));
    const TarnGpuTexture *atlas = list->fonts ? tarn_atlas_texture(list->fonts) : NULL;

    SDL_GPUCommandBuffer *commands = tarn_gpu_begin();
    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(commands, tarn_target_texture(target), NULL);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){vertices.handle, 0}, 1);
        SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){indices.handle, 0}, SDL_GPU_INDEXELEMENTSIZE_32BIT);
        TarnVec4 size = {(float)tarn_target_width(target), (float)tarn_target_height(target), 0, 0};
        SDL_PushGPUVertexUniformData(commands, 0, &size, sizeof size);
        for (uint32_t i = 0; i < list->batches.count; i++) {
            const TarnDrawBatch *batch = &list->batches.items[i];
            TarnRect clip = tarn_rect_intersect(batch->clip, (TarnRect){0, 0, size.x, size.y});
            if (tarn_rect_is_empty(clip) || batch->index_count == 0) {
                continue;
            }
            SDL_SetGPUScissor(pass, &(SDL_Rect){(int)clip.x, (int)clip.y, (int)clip.width, (int)clip.height});
            tarn_bind_2d_texture(commands, pass, batch->texture ? batch->texture : atlas, !batch->texture);
            SDL_DrawGPUIndexedPrimitives(pass, batch->index_count, 1, batch->first_index, 0, 0);
        }
    }
    SDL_EndGPURenderPass(pass);
    return tarn_gpu_submit(commands, error);
}
