// Joins a mesh's primitives into one cooked mesh, with levels of detail.
#include "asset/cooked.h"
#include "import/model/draft.h"

#include <meshoptimizer.h>
#include <string.h>

// Below this many triangles, a simpler mesh saves less than its own draw call costs.
#define FEWEST_TRIANGLES_TO_SIMPLIFY 128
#define LARGEST_RELATIVE_ERROR 0.1f
#define NORMAL_WEIGHT 0.5f
// Far beyond any scene, and small enough that squares of it are finite.
#define LARGEST_COORDINATE 1e15f

typedef TARN_ARRAY(uint32_t) IndexList;

static bool is_within_reach(TarnVec3 point) {
    return fabsf(point.x) < LARGEST_COORDINATE && fabsf(point.y) < LARGEST_COORDINATE &&
           fabsf(point.z) < LARGEST_COORDINATE;
}

static bool scale_and_check(TarnDraftPrimitive *primitive, float scale) {
    bool valid = true;
    for (uint32_t index = 0; index < primitive->vertex_count; index++) {
        TarnVertex *vertex = &primitive->vertices[index];
        vertex->position = tarn_vec3_scale(vertex->position, scale);
        vertex->normal = tarn_vec3_normalize(vertex->normal);
        valid = valid && is_within_reach(vertex->position) && tarn_floats_are_finite(vertex->uv, sizeof vertex->uv);
        // Exporters give faces with no area a normal of zero, or one that is not a number.
        if (primitive->has_normals && !(tarn_vec3_dot(vertex->normal, vertex->normal) > 0.5f)) {
            vertex->normal = (TarnVec3){0, 1, 0};
        }
    }
    for (size_t index = 0; index < (size_t)primitive->vertex_count * primitive->target_count; index++) {
        primitive->deltas[index].position = tarn_vec3_scale(primitive->deltas[index].position, scale);
    }
    return valid;
}

static bool complete_primitive(TarnDraft *draft, TarnDraftPrimitive *primitive, const char *name, TarnError *error) {
    if (!scale_and_check(primitive, draft->scale)) {
        return tarn_fail(error, "mesh \"%s\" holds a number that is too large, or is not a number", name);
    }
    const TarnMaterial *material = &draft->materials.items[primitive->material].material;
    bool triangles = primitive->topology == TARN_TOPOLOGY_TRIANGLES;
    if (triangles && !primitive->has_normals) {
        size_t vertex_size = sizeof(TarnVertex) + primitive->target_count * sizeof(TarnMorphDelta);
        if (!tarn_draft_spend(draft, primitive->index_count, vertex_size, error)) {
            return false;
        }
        tarn_primitive_make_flat_normals(primitive, &draft->scratch);
    }
    tarn_primitive_weld(primitive, &draft->scratch);
    const TarnMaterialMap *bumps =
        material->normal_map.texture.part ? &material->normal_map : &material->clearcoat_normal_map;
    tarn_primitive_make_tangents(primitive, bumps->uv_set, &draft->scratch);
    // What blends is drawn in the artist's order.
    if (triangles && material->alpha_mode != TARN_ALPHA_BLEND) {
        tarn_primitive_optimize_order(primitive, &draft->scratch);
    }
    return true;
}

static TarnMeshLod append_level(IndexList *all, const uint32_t *indices, size_t count, uint32_t first_vertex) {
    TarnMeshLod level = {.first_index = all->count, .index_count = (uint32_t)count};
    tarn_array_reserve(all, all->count + count);
    for (size_t index = 0; index < count; index++) {
        all->items[all->count++] = indices[index] + first_vertex;
    }
    return level;
}

// A hard edge may be smoothed away, but a seam in the texture or the colours would smear.
static uint8_t *find_seams(const TarnDraftPrimitive *primitive, TarnArena *arena) {
    const TarnVertex *vertices = primitive->vertices;
    uint32_t *firsts = TARN_ARENA_NEW(arena, uint32_t, primitive->vertex_count);
    uint8_t *seams = TARN_ARENA_NEW(arena, uint8_t, primitive->vertex_count);
    meshopt_generatePositionRemap(firsts, &vertices->position.x, primitive->vertex_count, sizeof *vertices);
    for (uint32_t index = 0; index < primitive->vertex_count; index++) {
        const TarnVertex *first = &vertices[firsts[index]];
        if (memcmp(first->uv, vertices[index].uv, sizeof first->uv) != 0 ||
            memcmp(first->color, vertices[index].color, sizeof first->color) != 0) {
            seams[index] = meshopt_SimplifyVertex_Protect;
        }
    }
    return seams;
}

static void add_simpler_levels(TarnDraft *draft, const TarnDraftPrimitive *primitive, bool has_neighbours,
                               uint32_t first_vertex, TarnSubmesh *submesh, IndexList *all) {
    const TarnVertex *vertices = primitive->vertices;
    const uint8_t *seams = find_seams(primitive, &draft->scratch);
    const float weights[] = {NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT};
    float extent = meshopt_simplifyScale(&vertices->position.x, primitive->vertex_count, sizeof *vertices);
    // A locked border leaves no crack between two submeshes; even triangles bend better.
    unsigned options = meshopt_SimplifyPermissive | (has_neighbours ? meshopt_SimplifyLockBorder : 0U) |
                       (primitive->skin || primitive->target_count > 0 ? meshopt_SimplifyRegularize : 0U);
    const uint32_t *previous = primitive->indices;
    size_t previous_count = primitive->index_count;
    float total_error = 0;
    while (submesh->lod_count < TARN_MESH_MAX_LODS && previous_count / 3 >= FEWEST_TRIANGLES_TO_SIMPLIFY) {
        uint32_t *simpler = TARN_ARENA_NEW(&draft->scratch, uint32_t, previous_count);
        float step_error = 0;
        size_t count = meshopt_simplifyWithAttributes(
            simpler, previous, previous_count, &vertices->position.x, primitive->vertex_count, sizeof *vertices,
            &vertices->normal.x, sizeof *vertices, weights, TARN_COUNT(weights), seams, previous_count / 6 * 3,
            LARGEST_RELATIVE_ERROR, options, &step_error);
        if (count == 0 || count > previous_count * 3 / 4) {
            break;
        }
        meshopt_optimizeVertexCache(simpler, simpler, count, primitive->vertex_count);
        total_error += step_error * extent;
        submesh->lods[submesh->lod_count] = append_level(all, simpler, count, first_vertex);
        submesh->lods[submesh->lod_count++].error = total_error;
        previous = simpler;
        previous_count = count;
    }
}

static void join_vertices(TarnDraft *draft, const TarnDraftMesh *source, TarnMesh *mesh, bool skinned) {
    TarnVertex *vertices = TARN_ARENA_NEW(&draft->arena, TarnVertex, mesh->vertex_count);
    TarnVertexSkin *skin = skinned ? TARN_ARENA_NEW(&draft->arena, TarnVertexSkin, mesh->vertex_count) : NULL;
    size_t total = mesh->vertex_count;
    TarnMorphDelta *deltas = TARN_ARENA_NEW(&draft->arena, TarnMorphDelta, total * source->target_count);
    uint32_t place = 0;
    for (uint32_t index = 0; index < source->primitive_count; index++) {
        const TarnDraftPrimitive *primitive = &source->primitives[index];
        for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++, place++) {
            vertices[place] = primitive->vertices[vertex];
            for (size_t target = 0; target < source->target_count; target++) {
                deltas[target * total + place] = primitive->deltas[vertex * source->target_count + target];
            }
            if (!skin) {
                continue;
            }
            skin[place] = primitive->skin ? primitive->skin[vertex] : (TarnVertexSkin){.weights = {UINT16_MAX}};
            for (int influence = 0; influence < 4; influence++) {
                uint32_t needed = skin[place].joints[influence] + 1U;
                mesh->joint_count = needed > mesh->joint_count ? needed : mesh->joint_count;
            }
        }
    }
    for (size_t target = 0; target < source->target_count; target++) {
        source->targets[target].deltas = deltas + target * total;
    }
    mesh->vertices = vertices;
    mesh->skin = skin;
    mesh->morph_targets = source->targets;
    mesh->morph_target_count = source->target_count;
}

static TarnAssetRef material_reference(TarnDraft *draft, uint32_t material) {
    const char *name = draft->materials.items[material].name;
    const uint64_t *replacement = tarn_map_find(&draft->replacements, tarn_hash_text(name));
    if (replacement) {
        return draft->settings->materials.items[*replacement].material;
    }
    return tarn_draft_part(draft, "material", name);
}

// Each distinct material gets one slot, in order of first use.
static void assign_slots(TarnDraft *draft, const TarnDraftMesh *source, TarnMesh *mesh, TarnSubmesh *submeshes) {
    TarnAssetRef *materials = TARN_ARENA_NEW(&draft->arena, TarnAssetRef, source->primitive_count);
    TarnMap slots = {0};
    for (uint32_t index = 0; index < source->primitive_count; index++) {
        uint32_t material = source->primitives[index].material;
        const uint64_t *slot = tarn_map_find(&slots, tarn_number_key(material));
        submeshes[index].material_slot = slot ? (uint32_t)*slot : mesh->material_count;
        if (!slot) {
            tarn_map_put(&slots, tarn_number_key(material), mesh->material_count);
            materials[mesh->material_count++] = material_reference(draft, material);
        }
    }
    tarn_map_free(&slots);
    mesh->materials = materials;
}

static void join_submeshes(TarnDraft *draft, const TarnDraftMesh *source, TarnMesh *mesh) {
    TarnSubmesh *submeshes = TARN_ARENA_NEW(&draft->arena, TarnSubmesh, source->primitive_count);
    float weights[TARN_MESH_MAX_MORPH_TARGETS] = {0};
    for (uint32_t target = 0; target < source->target_count; target++) {
        weights[target] = source->targets[target].default_weight;
    }
    IndexList indices = {0};
    uint32_t first_vertex = 0;
    for (uint32_t index = 0; index < source->primitive_count; index++) {
        const TarnDraftPrimitive *primitive = &source->primitives[index];
        TarnSubmesh *submesh = &submeshes[index];
        *submesh = (TarnSubmesh){.topology = primitive->topology, .bounds = TARN_AABB_EMPTY, .lod_count = 1};
        submesh->lods[0] = append_level(&indices, primitive->indices, primitive->index_count, first_vertex);
        if (draft->settings->levels_of_detail && primitive->topology == TARN_TOPOLOGY_TRIANGLES) {
            add_simpler_levels(draft, primitive, source->primitive_count > 1, first_vertex, submesh, &indices);
        }
        for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
            TarnVec3 position = tarn_mesh_posed_position(mesh, first_vertex + vertex, weights, NULL);
            submesh->bounds = tarn_aabb_include(submesh->bounds, position);
        }
        mesh->bounds = tarn_aabb_union(mesh->bounds, submesh->bounds);
        first_vertex += primitive->vertex_count;
    }
    assign_slots(draft, source, mesh, submeshes);
    mesh->submeshes = submeshes;
    mesh->submesh_count = source->primitive_count;
    mesh->index_count = indices.count;
    if (indices.count > 0) {
        mesh->indices = tarn_arena_copy(&draft->arena, indices.items, indices.count * sizeof *indices.items);
    }
    tarn_array_free(&indices);
}

bool tarn_draft_add_mesh(TarnDraft *draft, TarnDraftMesh *source, TarnError *error) {
    TarnMesh mesh = {.name = tarn_draft_part_name(draft, "mesh", source->name), .bounds = TARN_AABB_EMPTY};
    bool skinned = false;
    for (uint32_t index = 0; index < source->primitive_count; index++) {
        TarnDraftPrimitive *primitive = &source->primitives[index];
        if (!complete_primitive(draft, primitive, mesh.name, error)) {
            return false;
        }
        skinned = skinned || primitive->skin;
        mesh.vertex_count += primitive->vertex_count;
        if (mesh.vertex_count > TARN_MODEL_MAX_VERTICES) {
            return tarn_fail(error, "mesh \"%s\" has more than the limit of %u vertices; split it", mesh.name,
                             TARN_MODEL_MAX_VERTICES);
        }
    }
    join_vertices(draft, source, &mesh, skinned);
    join_submeshes(draft, source, &mesh);
    tarn_array_push(&draft->meshes, mesh);
    tarn_arena_reset(&draft->scratch);
    return true;
}
