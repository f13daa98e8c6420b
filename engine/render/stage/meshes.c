#include "render/stage/meshes.h"

#include "core/hash.h"

typedef struct Pool {
    TarnGpuBuffer buffer;
    size_t element_size;
    TarnRanges ranges;
} Pool;

static Pool vertex_pool = {.buffer.usage = SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ,
                           .element_size = sizeof(TarnGpuVertex)};
static Pool index_pool = {.buffer.usage = SDL_GPU_BUFFERUSAGE_INDEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ,
                          .element_size = sizeof(uint32_t)};
static Pool deform_pool = {.buffer.usage = SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ, .element_size = sizeof(uint32_t)};
static TARN_ARRAY(TarnGpuMesh *) meshes;
static TarnMap meshes_by_key;

static TarnRange pool_take(Pool *pool, size_t size) {
    TARN_REQUIRE(size <= UINT32_MAX);
    TarnRange range = tarn_ranges_take(&pool->ranges, (uint32_t)(size / pool->element_size));
    tarn_gpu_buffer_grow(&pool->buffer, pool->ranges.end * pool->element_size);
    return range;
}

static TarnRange pool_add(Pool *pool, const void *bytes, size_t size) {
    TarnRange range = pool_take(pool, size);
    tarn_gpu_upload(pool->buffer.handle, range.first * pool->element_size, bytes, size);
    return range;
}

static void release_pools(void) {
    tarn_gpu_meshes_collect();
    Pool *pools[] = {&vertex_pool, &index_pool, &deform_pool};
    for (size_t i = 0; i < TARN_COUNT(pools); i++) {
        tarn_gpu_buffer_free(&pools[i]->buffer);
        tarn_ranges_free(&pools[i]->ranges);
    }
    tarn_array_free(&meshes);
    tarn_map_free(&meshes_by_key);
}

TARN_AT_LOAD(register_pools) {
    tarn_gpu_at_close(release_pools);
}

static int16_t to_signed_unit(float value) {
    return (int16_t)lrintf(tarn_clamp(value, -1, 1) * INT16_MAX);
}

static void upload_vertices(TarnGpuMesh *uploaded, const TarnMesh *mesh) {
    TarnGpuVertex *vertices = TARN_NEW_ARRAY(TarnGpuVertex, mesh->vertex_count + 1);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const TarnVertex *from = &mesh->vertices[i];
        vertices[i] = (TarnGpuVertex){
            .position = from->position,
            .normal = {to_signed_unit(from->normal.x), to_signed_unit(from->normal.y), to_signed_unit(from->normal.z)},
            .tangent = {to_signed_unit(from->tangent.x), to_signed_unit(from->tangent.y),
                        to_signed_unit(from->tangent.z), to_signed_unit(from->tangent.w)},
            .uv = {from->uv[0], from->uv[1]},
            .color = {from->color[0], from->color[1], from->color[2], from->color[3]},
        };
        uploaded->colored |= (from->color[0] & from->color[1] & from->color[2] & from->color[3]) != UINT16_MAX;
    }
    uploaded->vertices = pool_add(&vertex_pool, vertices, mesh->vertex_count * sizeof(TarnGpuVertex));
    tarn_free(vertices);
}

static void upload_skin(TarnGpuMesh *uploaded, const TarnMesh *mesh) {
    uploaded->skin = pool_add(&deform_pool, mesh->skin, mesh->vertex_count * sizeof(TarnVertexSkin));
    uploaded->joint_bounds = TARN_NEW_ARRAY(TarnAabb, mesh->joint_count + 1);
    for (uint32_t joint = 0; joint < mesh->joint_count; joint++) {
        uploaded->joint_bounds[joint] = TARN_AABB_EMPTY;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        for (int influence = 0; influence < 4; influence++) {
            if (mesh->skin[i].weights[influence] > 0) {
                TarnAabb *box = &uploaded->joint_bounds[mesh->skin[i].joints[influence]];
                *box = tarn_aabb_include(*box, mesh->vertices[i].position);
            }
        }
    }
}

static void upload_morphs(TarnGpuMesh *uploaded, const TarnMesh *mesh) {
    size_t target_size = mesh->vertex_count * sizeof(TarnMorphDelta);
    uploaded->morphs = pool_take(&deform_pool, target_size * mesh->morph_target_count);
    uploaded->morph_reach = TARN_NEW_ARRAY(float, mesh->morph_target_count);
    for (uint32_t target = 0; target < mesh->morph_target_count; target++) {
        const TarnMorphDelta *deltas = mesh->morph_targets[target].deltas;
        tarn_gpu_upload(deform_pool.buffer.handle, uploaded->morphs.first * sizeof(uint32_t) + target * target_size,
                        deltas, target_size);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            uploaded->morph_reach[target] =
                tarn_max(uploaded->morph_reach[target], tarn_vec3_length(deltas[i].position));
        }
    }
}

static TarnGpuMesh *find_mesh(TarnId key) {
    const uint64_t *index = tarn_map_find(&meshes_by_key, key);
    return index ? meshes.items[*index] : NULL;
}

static TarnGpuMesh *upload_mesh(TarnId key, const TarnMesh *mesh) {
    TarnGpuMesh *uploaded = TARN_NEW(TarnGpuMesh);
    uploaded->key = key;
    upload_vertices(uploaded, mesh);
    uploaded->indices = pool_add(&index_pool, mesh->indices, mesh->index_count * sizeof(uint32_t));
    uploaded->submeshes = TARN_NEW_ARRAY(TarnSubmesh, mesh->submesh_count + 1);
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        uploaded->submeshes[i] = mesh->submeshes[i];
    }
    if (mesh->skin) {
        upload_skin(uploaded, mesh);
    }
    if (mesh->morph_target_count > 0) {
        upload_morphs(uploaded, mesh);
    }
    tarn_map_put(&meshes_by_key, key, meshes.count);
    tarn_array_push(&meshes, uploaded);
    return uploaded;
}

TarnGpuMesh *tarn_gpu_mesh(const TarnMesh *mesh, TarnId version) {
    TarnId key = tarn_hash_pair(version, tarn_number_key((uintptr_t)mesh));
    TarnGpuMesh *found = find_mesh(key);
    return found ? found : upload_mesh(key, mesh);
}

TarnGpuMesh *tarn_gpu_shape(TarnShapeKey key) {
    TarnId id = tarn_number_key((uint64_t)key.shape << 32 | key.variant);
    TarnGpuMesh *found = find_mesh(id);
    if (!found) {
        TarnShapeMesh shape = tarn_shape_build(key);
        TarnMesh mesh = tarn_shape_as_mesh(&shape);
        found = upload_mesh(id, &mesh);
        tarn_shape_free(&shape);
    }
    return found;
}

void tarn_gpu_meshes_collect(void) {
    for (uint32_t i = meshes.count; i-- > 0;) {
        TarnGpuMesh *mesh = meshes.items[i];
        if (mesh->users > 0) {
            continue;
        }
        meshes.items[i] = meshes.items[--meshes.count];
        tarn_map_put(&meshes_by_key, meshes.items[i]->key, i);
        tarn_map_remove(&meshes_by_key, mesh->key);
        tarn_ranges_return(&vertex_pool.ranges, mesh->vertices);
        tarn_ranges_return(&index_pool.ranges, mesh->indices);
        tarn_ranges_return(&deform_pool.ranges, mesh->skin);
        tarn_ranges_return(&deform_pool.ranges, mesh->morphs);
        tarn_free(mesh->submeshes);
        tarn_free(mesh->joint_bounds);
        tarn_free(mesh->morph_reach);
        tarn_free(mesh);
    }
}

SDL_GPUBuffer *tarn_gpu_vertex_buffer(void) {
    return vertex_pool.buffer.handle;
}

SDL_GPUBuffer *tarn_gpu_index_buffer(void) {
    return index_pool.buffer.handle;
}

SDL_GPUBuffer *tarn_gpu_deform_buffer(void) {
    return deform_pool.buffer.handle;
}
