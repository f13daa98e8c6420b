#include "render/shadow_atlas.h"

typedef struct Grid {
    uint32_t columns;
    uint32_t rows;
    uint32_t tile_size;
} Grid;

static bool fit(TarnShadowAtlas *atlas, Grid grid) {
    return tarn_gpu_texture_size(&atlas->texture, TARN_DEPTH_FORMAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
                                 grid.columns * grid.tile_size, grid.rows * grid.tile_size);
}

// The atlas keeps a size that is large enough, so that lights which come and go do not make it anew.
static Grid choose_grid(const TarnShadowAtlas *atlas, uint32_t count, uint32_t tile_size) {
    const SDL_GPUTextureCreateInfo *info = &atlas->texture.info;
    Grid grid = {info->width / tile_size, info->height / tile_size, tile_size};
    uint32_t held = grid.columns * grid.rows;
    if (held >= count && held <= count * 3) {
        return grid;
    }
    grid.columns = (uint32_t)ceilf(sqrtf((float)count));
    grid.rows = (count + grid.columns - 1) / grid.columns;
    return grid;
}

static TarnMat4 lookup_matrix(const TarnEye *eye, Grid grid, uint32_t tile) {
    uint32_t column = tile % grid.columns;
    uint32_t row = tile / grid.columns;
    TarnMat4 to_tile = TARN_MAT4_IDENTITY;
    to_tile.m[0] = 0.5f / (float)grid.columns;
    to_tile.m[5] = -0.5f / (float)grid.rows;
    to_tile.m[12] = ((float)column + 0.5f) / (float)grid.columns;
    to_tile.m[13] = ((float)row + 0.5f) / (float)grid.rows;
    TarnMat4 view_projection = tarn_mat4_multiply(&eye->projection, &eye->view);
    return tarn_mat4_multiply(&to_tile, &view_projection);
}

static void draw_tiles(TarnShadowAtlas *atlas, TarnDrawing *drawing, const TarnEye *eyes, uint32_t first,
                       uint32_t count, Grid grid) {
    tarn_cull(drawing, &atlas->list, eyes + first, count, TARN_INSTANCE_CASTS_SHADOW, TARN_SMALL_SHADOWS);
    int size = (int)grid.tile_size;
    SDL_Rect tiles[TARN_MAX_EYES];
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] =
            (SDL_Rect){(int)((first + i) % grid.columns) * size, (int)((first + i) / grid.columns) * size, size, size};
    }
    tarn_small_meshes_draw(&atlas->canvas, drawing, &atlas->list, eyes + first, tiles, count, &atlas->texture);
    SDL_GPUDepthStencilTargetInfo depth = {
        .texture = atlas->texture.handle,
        .load_op = first == 0 ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    TarnMeshPass pass = {
        .drawing = drawing,
        .pass = tarn_gpu_begin_pass(drawing->context.commands, NULL, 0, &depth),
        .purpose = TARN_MESH_SHADOW,
        .pipeline = {.depth_format = TARN_DEPTH_FORMAT,
                     .depth = TARN_DEPTH_WRITE,
                     .clamp_depth = eyes->sees_behind_near},
    };
    tarn_small_meshes_merge(&atlas->canvas, &pass, &atlas->list);
    for (uint32_t i = 0; i < count; i++) {
        SDL_Rect tile = tiles[i];
        SDL_SetGPUViewport(pass.pass, &(SDL_GPUViewport){(float)tile.x, (float)tile.y, (float)size, (float)size, 0, 1});
        SDL_SetGPUScissor(pass.pass, &tile);
        tarn_draw_culled(&pass, &atlas->list, &eyes[first + i], i);
    }
    SDL_EndGPURenderPass(pass.pass);
}

bool tarn_shadow_atlas_draw(TarnShadowAtlas *atlas, TarnDrawing *drawing, const TarnEye *eyes, uint32_t count,
                            uint32_t tile_size, TarnMat4 *lookups) {
    Grid grid = count ? choose_grid(atlas, count, tile_size) : (Grid){0};
    if (count == 0 || !fit(atlas, grid)) {
        if (!atlas->texture.handle) {
            atlas->key = (TarnId){0, 0};
            TARN_REQUIRE(fit(atlas, (Grid){1, 1, 1}));
        }
        return count == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        lookups[i] = lookup_matrix(&eyes[i], grid, i);
    }
    const TarnStage *stage = drawing->stage;
    const uint64_t state[] = {stage->serial,
                              stage->revision,
                              drawing->lens.layers,
                              drawing->view->hidden_count > 0,
                              (uintptr_t)drawing->quality,
                              stage->animated ? (uint64_t)(drawing->uniforms.time * 1e4) : 0};
    TarnId key =
        tarn_hash_pair(tarn_hash_bytes(state, sizeof state), tarn_hash_bytes(lookups, count * sizeof *lookups));
    for (uint32_t i = 0; i < count; i++) {
        key = tarn_hash_pair(key, tarn_hash_bytes(&eyes[i].within, sizeof eyes[i].within));
    }
    if (!tarn_id_equal(key, atlas->key)) {
        atlas->key = key;
        for (uint32_t first = 0; first < count; first += TARN_MAX_EYES) {
            draw_tiles(atlas, drawing, eyes, first, SDL_min(count - first, TARN_MAX_EYES), grid);
        }
    }
    return true;
}

void tarn_shadow_atlas_free(TarnShadowAtlas *atlas) {
    tarn_gpu_texture_free(&atlas->texture);
    tarn_cull_list_free(&atlas->list);
    tarn_small_canvas_free(&atlas->canvas);
    *atlas = (TarnShadowAtlas){0};
}
