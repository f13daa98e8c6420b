// Completes the vertices of one primitive, and puts them in the order that a GPU reads fastest.
#include "import/model/draft.h"

#include <meshoptimizer.h>
#include <string.h>

// Gives the primitive new vertices: copies of those that `sources` names.
static void gather(TarnDraftPrimitive *primitive, const uint32_t *sources, uint32_t count, TarnArena *arena) {
    size_t targets = primitive->target_count;
    TarnVertex *vertices = TARN_ARENA_NEW(arena, TarnVertex, count);
    TarnVertexSkin *skin = primitive->skin ? TARN_ARENA_NEW(arena, TarnVertexSkin, count) : NULL;
    TarnMorphDelta *deltas = targets > 0 ? TARN_ARENA_NEW(arena, TarnMorphDelta, count * targets) : NULL;
    for (uint32_t index = 0; index < count; index++) {
        vertices[index] = primitive->vertices[sources[index]];
        if (skin) {
            skin[index] = primitive->skin[sources[index]];
        }
        if (deltas) {
            memcpy(deltas + index * targets, primitive->deltas + sources[index] * targets, targets * sizeof *deltas);
        }
    }
    primitive->vertices = vertices;
    primitive->skin = skin;
    primitive->deltas = deltas;
    primitive->vertex_count = count;
}

// `places` gives each vertex's new number, among `count`.
static void renumber(TarnDraftPrimitive *primitive, const uint32_t *places, size_t count, TarnArena *arena) {
    uint32_t *sources = TARN_ARENA_NEW(arena, uint32_t, count);
    for (uint32_t index = 0; index < primitive->index_count; index++) {
        uint32_t vertex = primitive->indices[index];
        sources[places[vertex]] = vertex;
        primitive->indices[index] = places[vertex];
    }
    gather(primitive, sources, (uint32_t)count, arena);
}

static TarnVec3 face_normal(const TarnVec3 corners[3]) {
    TarnVec3 first = tarn_vec3_normalize(tarn_vec3_subtract(corners[1], corners[0]));
    TarnVec3 second = tarn_vec3_normalize(tarn_vec3_subtract(corners[2], corners[0]));
    TarnVec3 normal = tarn_vec3_normalize(tarn_vec3_cross(first, second));
    return tarn_vec3_dot(normal, normal) > 0.5f ? normal : (TarnVec3){0, 1, 0};
}

void tarn_primitive_make_flat_normals(TarnDraftPrimitive *primitive, TarnArena *arena) {
    gather(primitive, primitive->indices, primitive->index_count, arena);
    size_t targets = primitive->target_count;
    for (uint32_t first = 0; first < primitive->index_count; first += 3) {
        TarnVertex *vertices = primitive->vertices + first;
        TarnVec3 normal = face_normal((TarnVec3[]){vertices[0].position, vertices[1].position, vertices[2].position});
        for (uint32_t corner = 0; corner < 3; corner++) {
            vertices[corner].normal = normal;
            primitive->indices[first + corner] = first + corner;
        }
        for (size_t target = 0; target < targets; target++) {
            TarnMorphDelta *deltas = primitive->deltas + first * targets + target;
            TarnVec3 moved[3];
            for (uint32_t corner = 0; corner < 3; corner++) {
                moved[corner] = tarn_vec3_add(vertices[corner].position, deltas[corner * targets].position);
            }
            for (uint32_t corner = 0; corner < 3; corner++) {
                deltas[corner * targets].normal = tarn_vec3_subtract(face_normal(moved), normal);
            }
        }
    }
}

void tarn_primitive_weld(TarnDraftPrimitive *primitive, TarnArena *arena) {
    uint32_t count = primitive->vertex_count;
    struct meshopt_Stream streams[3] = {{primitive->vertices, sizeof(TarnVertex), sizeof(TarnVertex)}};
    size_t stream_count = 1;
    if (primitive->skin) {
        streams[stream_count++] =
            (struct meshopt_Stream){primitive->skin, sizeof(TarnVertexSkin), sizeof(TarnVertexSkin)};
    }
    if (primitive->target_count > 0) {
        // A vertex's deltas can be longer than a stream may be.
        TarnId *hashes = TARN_ARENA_NEW(arena, TarnId, count);
        size_t targets = primitive->target_count;
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            hashes[vertex] = tarn_hash_bytes(primitive->deltas + vertex * targets, targets * sizeof(TarnMorphDelta));
        }
        streams[stream_count++] = (struct meshopt_Stream){hashes, sizeof(TarnId), sizeof(TarnId)};
    }
    uint32_t *places = TARN_ARENA_NEW(arena, uint32_t, count);
    size_t distinct = meshopt_generateVertexRemapMulti(places, primitive->indices, primitive->index_count, count,
                                                       streams, stream_count);
    if (distinct < count) {
        renumber(primitive, places, distinct, arena);
    }
}

// The direction in which u grows across a triangle, and in w the sign that makes the bitangent point up the image.
// All zero where the triangle has no area in the image.
static TarnVec4 face_tangent(const TarnDraftPrimitive *primitive, const uint32_t *corners, uint32_t uv_set) {
    const TarnVertex *a = &primitive->vertices[corners[0]];
    const TarnVertex *b = &primitive->vertices[corners[1]];
    const TarnVertex *c = &primitive->vertices[corners[2]];
    TarnVec2 first = {b->uv[uv_set].x - a->uv[uv_set].x, b->uv[uv_set].y - a->uv[uv_set].y};
    TarnVec2 second = {c->uv[uv_set].x - a->uv[uv_set].x, c->uv[uv_set].y - a->uv[uv_set].y};
    float area = first.x * second.y - second.x * first.y;
    TarnVec3 along = tarn_vec3_subtract(tarn_vec3_scale(tarn_vec3_subtract(b->position, a->position), second.y),
                                        tarn_vec3_scale(tarn_vec3_subtract(c->position, a->position), first.y));
    float length = tarn_vec3_length(along);
    if (!(fabsf(area) > 0) || !isnormal(length)) {
        return (TarnVec4){0};
    }
    along = tarn_vec3_scale(along, copysignf(1, area) / length);
    return (TarnVec4){along.x, along.y, along.z, area < 0 ? 1.0f : -1.0f};
}

// A vertex on the seam of mirrored texture coordinates needs a tangent for each side, so it gets a twin.
static void split_mirror_seams(TarnDraftPrimitive *primitive, const TarnVec4 *faces, TarnArena *arena) {
    uint32_t count = primitive->vertex_count;
    uint32_t *sources = TARN_ARENA_NEW(arena, uint32_t, (size_t)count * 2);
    uint32_t *twins = TARN_ARENA_NEW(arena, uint32_t, count);
    float *signs = TARN_ARENA_NEW(arena, float, count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        sources[vertex] = vertex;
    }
    for (uint32_t index = 0; index < primitive->index_count; index++) {
        uint32_t vertex = primitive->indices[index];
        float sign = faces[index / 3].w;
        if (signs[vertex] == 0) {
            signs[vertex] = sign;
        } else if (signs[vertex] == -sign) {
            if (!twins[vertex]) {
                sources[count] = vertex;
                twins[vertex] = count++;
            }
            primitive->indices[index] = twins[vertex];
        }
    }
    if (count > primitive->vertex_count) {
        gather(primitive, sources, count, arena);
    }
}

static TarnVec3 across_normal(TarnVec3 vector, TarnVec3 normal) {
    return tarn_vec3_normalize(tarn_vec3_subtract(vector, tarn_vec3_scale(normal, tarn_vec3_dot(vector, normal))));
}

// As MikkTSpace does, which normal maps are baked against: each face's tangent is laid into the vertex's plane, and
// counts by the angle of its corner.
static void add_face_tangents(TarnDraftPrimitive *primitive, uint32_t uv_set, TarnArena *arena) {
    uint32_t face_count = primitive->index_count / 3;
    TarnVec4 *faces = TARN_ARENA_NEW(arena, TarnVec4, face_count);
    for (uint32_t face = 0; face < face_count; face++) {
        faces[face] = face_tangent(primitive, primitive->indices + (size_t)face * 3, uv_set);
    }
    split_mirror_seams(primitive, faces, arena);
    for (uint32_t index = 0; index < primitive->index_count; index++) {
        TarnVec4 face = faces[index / 3];
        if (face.w == 0) {
            continue;
        }
        const uint32_t *corners = primitive->indices + (index - index % 3);
        TarnVertex *vertex = &primitive->vertices[primitive->indices[index]];
        TarnVec3 edges[2];
        for (uint32_t edge = 0; edge < 2; edge++) {
            TarnVec3 other = primitive->vertices[corners[(index + 1 + edge) % 3]].position;
            edges[edge] = across_normal(tarn_vec3_subtract(other, vertex->position), vertex->normal);
        }
        float angle = tarn_acos(tarn_clamp(tarn_vec3_dot(edges[0], edges[1]), -1, 1));
        TarnVec3 share = tarn_vec3_scale(across_normal((TarnVec3){face.x, face.y, face.z}, vertex->normal), angle);
        TarnVec4 sum = vertex->tangent;
        vertex->tangent = (TarnVec4){sum.x + share.x, sum.y + share.y, sum.z + share.z, face.w};
    }
}

void tarn_primitive_make_tangents(TarnDraftPrimitive *primitive, uint32_t uv_set, TarnArena *arena) {
    if (!primitive->has_tangents && primitive->topology == TARN_TOPOLOGY_TRIANGLES) {
        add_face_tangents(primitive, uv_set, arena);
    }
    for (uint32_t index = 0; index < primitive->vertex_count; index++) {
        TarnVertex *vertex = &primitive->vertices[index];
        TarnVec3 tangent = tarn_vec3_normalize((TarnVec3){vertex->tangent.x, vertex->tangent.y, vertex->tangent.z});
        if (!(tarn_vec3_dot(tangent, tangent) > 0.5f)) {
            TarnVec3 axis = fabsf(vertex->normal.x) < 0.9f ? (TarnVec3){1, 0, 0} : (TarnVec3){0, 0, 1};
            tangent = across_normal(axis, vertex->normal);
        }
        vertex->tangent = (TarnVec4){tangent.x, tangent.y, tangent.z, vertex->tangent.w < 0 ? -1.0f : 1.0f};
    }
}

void tarn_primitive_optimize_order(TarnDraftPrimitive *primitive, TarnArena *arena) {
    meshopt_optimizeVertexCache(primitive->indices, primitive->indices, primitive->index_count,
                                primitive->vertex_count);
    uint32_t *places = TARN_ARENA_NEW(arena, uint32_t, primitive->vertex_count);
    size_t count =
        meshopt_optimizeVertexFetchRemap(places, primitive->indices, primitive->index_count, primitive->vertex_count);
    renumber(primitive, places, count, arena);
}
