#include "physics/baking.h"

#include "asset/art_types.h"
#include "asset/assets.h"
#include "asset/model.h"
#include "ecs/module.h"
#include "render/geometry.h"

#include <string.h>

#define UNCROWDED_COUNT 256

// A mesh asset. The handle keeps it loaded, and tells of reloads.
typedef struct Source {
    TarnAssetHandle model;
    uint64_t version;
    TarnId content; // null if it does not load
} Source;

typedef struct Baked {
    TarnId key;
    TarnJoltShape *shape; // NULL if it is degenerate
    bool convex;
    bool used;
    bool pinned;
    TARN_ARRAY(TarnVec3) edges;
} Baked;

typedef struct Bakery {
    TarnAssets *assets;
    TARN_ARRAY(Source) sources;
    TarnMap source_index;
    uint64_t assets_version;
    uint64_t sources_version;
    TARN_ARRAY(Baked) baked;
    TarnMap baked_index;
    uint32_t crowded_at;
} Bakery;

static void *create_bakery(TarnWorld *world) {
    Bakery *bakery = TARN_NEW(Bakery);
    bakery->assets = tarn_world_assets(world);
    bakery->crowded_at = UNCROWDED_COUNT;
    return bakery;
}

static void free_baked(Baked *baked) {
    tarn_jolt_shape_release(baked->shape);
    tarn_array_free(&baked->edges);
}

static void destroy_bakery(void *state) {
    Bakery *bakery = state;
    for (uint32_t index = 0; index < bakery->sources.count; index++) {
        tarn_asset_release(bakery->assets, bakery->sources.items[index].model);
    }
    for (uint32_t index = 0; index < bakery->baked.count; index++) {
        free_baked(&bakery->baked.items[index]);
    }
    tarn_array_free(&bakery->sources);
    tarn_array_free(&bakery->baked);
    tarn_map_free(&bakery->source_index);
    tarn_map_free(&bakery->baked_index);
    tarn_free(bakery);
}

static const TarnModule bakery_module = {.name = "physics_shapes", .create = create_bakery, .destroy = destroy_bakery};

static Bakery *bakery_of(TarnWorld *world) {
    return tarn_world_module(world, &bakery_module);
}

static TarnAssetRef whole_asset(TarnAssetRef reference) {
    reference.part = NULL;
    return reference;
}

// A skinned mesh's vertices mean nothing until its skin has placed them, and that ignores the mesh's own node.
static void pose_at_rest(TarnAssets *assets, const TarnPiece *piece, TarnVec3 *positions, uint32_t count) {
    const TarnModel *model = tarn_asset_require(assets, whole_asset(piece->mesh), &tarn_model_type, NULL);
    const TarnMesh *mesh = model ? tarn_model_mesh(model, piece->mesh.part) : NULL;
    const TarnSkin *skin = model ? tarn_model_skin(model, piece->skin.part) : NULL;
    for (uint32_t index = 0; mesh && skin && mesh->vertex_count == count && index < model->instance_count; index++) {
        const TarnMeshInstance *instance = &model->instances[index];
        if (&model->meshes[instance->mesh] != mesh || instance->skin != (uint32_t)(skin - model->skins)) {
            continue;
        }
        TarnMat4 node_matrix = TARN_MAT4_IDENTITY;
        for (uint32_t at = instance->node; at != TARN_NO_INDEX; at = model->nodes[at].parent) {
            const TarnModelNode *node = &model->nodes[at];
            TarnMat4 step = tarn_mat4_compose(node->position, node->rotation, node->scale);
            node_matrix = tarn_mat4_multiply(&step, &node_matrix);
        }
        TarnMat4 into_node;
        tarn_mat4_invert(&node_matrix, &into_node);
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            TarnVec3 posed = tarn_mesh_posed_position(mesh, vertex, instance->morph_weights, skin->rest_matrices);
            positions[vertex] = tarn_mat4_point(&into_node, posed);
        }
        return;
    }
}

static bool add_own_triangles(Bakery *bakery, const TarnPiece *piece, TarnTriangles *triangles) {
    if (piece->primitive) {
        tarn_primitive_triangles(piece->primitive, triangles);
        return true;
    }
    uint32_t first = triangles->positions.count;
    if (!bakery->assets || !tarn_mesh_triangles(bakery->assets, piece->mesh, triangles)) {
        return false;
    }
    if (piece->mesh.part && piece->skin.part && triangles->positions.count > first) {
        pose_at_rest(bakery->assets, piece, triangles->positions.items + first, triangles->positions.count - first);
    }
    return true;
}

static TarnTriangles triangles_of(Bakery *bakery, const TarnPiece *pieces, uint32_t count) {
    TarnTriangles triangles = {0};
    for (const TarnPiece *piece = pieces; piece < pieces + count; piece++) {
        uint32_t vertex = triangles.positions.count;
        uint32_t corner = triangles.indices.count;
        add_own_triangles(bakery, piece, &triangles);
        for (; vertex < triangles.positions.count; vertex++) {
            triangles.positions.items[vertex] = tarn_mat4_point(&piece->matrix, triangles.positions.items[vertex]);
        }
        bool mirrored = tarn_mat4_determinant(&piece->matrix) < 0;
        for (; mirrored && corner + 2 < triangles.indices.count; corner += 3) {
            uint32_t *corners = &triangles.indices.items[corner];
            uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
    return triangles;
}

static TarnId content_of(Bakery *bakery, const TarnPiece *piece) {
    TarnTriangles triangles = {0};
    TarnId content = {0, 0};
    if (add_own_triangles(bakery, piece, &triangles)) {
        content.low = 1;
    }
    if (triangles.indices.count > 0) {
        content =
            tarn_hash_pair(tarn_hash_bytes(triangles.positions.items, triangles.positions.count * sizeof(TarnVec3)),
                           tarn_hash_bytes(triangles.indices.items, triangles.indices.count * sizeof(uint32_t)));
    }
    tarn_triangles_free(&triangles);
    return content;
}

static TarnId hash_optional_text(TarnId hash, const char *text) {
    return text ? tarn_hash_pair(hash, tarn_hash_text(text)) : hash;
}

static TarnId mesh_content(Bakery *bakery, const TarnPiece *piece) {
    TarnId name = hash_optional_text(piece->mesh.id, piece->mesh.path);
    name = hash_optional_text(hash_optional_text(name, piece->mesh.part), piece->skin.part);
    const uint64_t *found = tarn_map_find(&bakery->source_index, name);
    uint32_t index = found ? (uint32_t)*found : bakery->sources.count;
    if (!found) {
        TarnAssetHandle model = tarn_asset_acquire(bakery->assets, whole_asset(piece->mesh), &tarn_model_type);
        tarn_asset_wait(bakery->assets, model, NULL);
        tarn_array_push(&bakery->sources, (Source){.model = model, .version = UINT64_MAX});
        tarn_map_put(&bakery->source_index, name, index);
    }
    Source *source = &bakery->sources.items[index];
    if (source->version != tarn_asset_version(bakery->assets, source->model)) {
        bakery->sources_version += source->version != UINT64_MAX;
        source->content = content_of(bakery, piece);
        source->version = tarn_asset_version(bakery->assets, source->model);
    }
    return source->content;
}

static TarnId primitive_content(const TarnPrimitive *primitive) {
    float values[] = {(float)primitive->shape, primitive->size.x, primitive->size.y, primitive->size.z,
                      (float)primitive->steps};
    return tarn_hash_bytes(values, sizeof(values));
}

static const char *missing_mesh_problem(TarnAssetRef mesh) {
    char *text = tarn_text_format("its Collider needs the mesh \"%s%s%s\", which does not load",
                                  mesh.path ? mesh.path : tarn_id_text(mesh.id).text, mesh.part ? "#" : "",
                                  mesh.part ? mesh.part : "");
    const char *problem = tarn_text_intern(text);
    tarn_free(text);
    return problem;
}

static TarnJoltShape *bake_shape(Bakery *bakery, const TarnPiece *pieces, uint32_t count, bool convex) {
    TarnTriangles triangles = triangles_of(bakery, pieces, count);
    bool usable = triangles.indices.count > 0;
    for (uint32_t index = 0; index < triangles.positions.count; index++) {
        usable = usable && tarn_vec3_is_within(triangles.positions.items[index], TARN_PHYSICS_REACH);
    }
    TarnJoltShape *shape = NULL;
    if (usable && convex) {
        shape = tarn_jolt_hull(triangles.positions.items, triangles.positions.count);
    } else if (usable) {
        shape = tarn_jolt_mesh(triangles.positions.items, triangles.positions.count, triangles.indices.items,
                               triangles.indices.count);
    }
    tarn_triangles_free(&triangles);
    return shape;
}

static Baked *find_baked(Bakery *bakery, TarnId key) {
    const uint64_t *index = tarn_map_find(&bakery->baked_index, key);
    return index ? &bakery->baked.items[*index] : NULL;
}

TarnId tarn_bake(TarnWorld *world, const TarnPiece *pieces, uint32_t count, bool convex, const char **problem) {
    Bakery *bakery = bakery_of(world);
    TarnId key = {1, convex};
    for (const TarnPiece *piece = pieces; piece < pieces + count; piece++) {
        TarnId content = piece->primitive ? primitive_content(piece->primitive) : mesh_content(bakery, piece);
        if (tarn_id_is_null(content)) {
            *problem = missing_mesh_problem(piece->mesh);
            return content;
        }
        key = tarn_hash_pair(key, tarn_hash_pair(content, tarn_hash_bytes(&piece->matrix, sizeof(TarnMat4))));
    }
    Baked *baked = find_baked(bakery, key);
    if (!baked) {
        tarn_map_put(&bakery->baked_index, key, bakery->baked.count);
        TarnJoltShape *shape = bake_shape(bakery, pieces, count, convex);
        tarn_array_push(&bakery->baked, (Baked){.key = key, .shape = shape, .convex = convex});
        baked = &bakery->baked.items[bakery->baked.count - 1];
    }
    baked->used = true;
    if (!baked->shape) {
        *problem = "its Collider cannot be made, because the mesh has no triangles of a usable size";
        return (TarnId){0, 0};
    }
    return key;
}

void tarn_baked_add(TarnWorld *world, TarnId key, TarnJoltShape *shape) {
    Bakery *bakery = bakery_of(world);
    if (shape) {
        tarn_map_put(&bakery->baked_index, key, bakery->baked.count);
        tarn_array_push(&bakery->baked, (Baked){.key = key, .shape = shape});
    }
}

const TarnJoltShape *tarn_baked_shape(TarnWorld *world, TarnId key) {
    const Baked *baked = find_baked(bakery_of(world), key);
    return baked ? baked->shape : NULL;
}

typedef struct Edge {
    TarnVec3 ends[2];
    TarnVec3 normal; // of the first triangle that has it
    bool flat;
} Edge;

// Each edge once, though seams repeat its vertices, and none that only cuts a flat face into triangles.
static void find_mesh_edges(const TarnTriangles *triangles, Baked *baked) {
    TarnMap seen = {0};
    TARN_ARRAY(Edge) edges = {0};
    tarn_array_reserve(&edges, triangles->indices.count);
    for (uint32_t corner = 0; corner < triangles->indices.count / 3 * 3; corner++) {
        const uint32_t *corners = &triangles->indices.items[corner - corner % 3];
        TarnVec3 from = triangles->positions.items[corners[corner % 3]];
        TarnVec3 to = triangles->positions.items[corners[(corner + 1) % 3]];
        TarnVec3 third = triangles->positions.items[corners[(corner + 2) % 3]];
        TarnVec3 normal =
            tarn_vec3_normalize(tarn_vec3_cross(tarn_vec3_subtract(to, from), tarn_vec3_subtract(third, from)));
        bool ordered = memcmp(&from, &to, sizeof(from)) < 0;
        Edge edge = {{ordered ? from : to, ordered ? to : from}, normal, false};
        TarnId key = tarn_hash_bytes(edge.ends, sizeof(edge.ends));
        const uint64_t *known = tarn_map_find(&seen, key);
        if (known) {
            edges.items[*known].flat = tarn_vec3_dot(edges.items[*known].normal, normal) > 0.99999f;
        } else {
            tarn_map_put(&seen, key, edges.count);
            tarn_array_push(&edges, edge);
        }
    }
    for (uint32_t index = 0; index < edges.count; index++) {
        if (!edges.items[index].flat) {
            tarn_array_push(&baked->edges, edges.items[index].ends[0]);
            tarn_array_push(&baked->edges, edges.items[index].ends[1]);
        }
    }
    tarn_array_free(&edges);
    tarn_map_free(&seen);
}

const TarnVec3 *tarn_baked_edges(TarnWorld *world, TarnId key, const TarnPiece *pieces, uint32_t piece_count,
                                 uint32_t *count) {
    Bakery *bakery = bakery_of(world);
    Baked *baked = find_baked(bakery, key);
    if (baked->edges.count == 0 && baked->convex) {
        uint32_t ends = tarn_jolt_hull_edges(baked->shape, NULL, 0);
        tarn_array_reserve(&baked->edges, ends);
        baked->edges.count = tarn_jolt_hull_edges(baked->shape, baked->edges.items, ends);
    } else if (baked->edges.count == 0) {
        TarnTriangles triangles = triangles_of(bakery, pieces, piece_count);
        find_mesh_edges(&triangles, baked);
        tarn_triangles_free(&triangles);
    }
    *count = baked->edges.count;
    return baked->edges.items;
}

bool tarn_baked_sources_changed(TarnWorld *world, uint64_t *version) {
    Bakery *bakery = tarn_world_find_module(world, &bakery_module);
    if (!bakery) {
        return false;
    }
    if (bakery->assets_version != tarn_assets_version(bakery->assets)) {
        bakery->assets_version = tarn_assets_version(bakery->assets);
        for (uint32_t index = 0; index < bakery->sources.count; index++) {
            Source *source = &bakery->sources.items[index];
            if (source->version != UINT64_MAX && source->version != tarn_asset_version(bakery->assets, source->model)) {
                source->version = UINT64_MAX;
                bakery->sources_version++;
            }
        }
    }
    bool changed = *version != bakery->sources_version;
    *version = bakery->sources_version;
    return changed;
}

bool tarn_baked_is_crowded(TarnWorld *world) {
    const Bakery *bakery = tarn_world_find_module(world, &bakery_module);
    return bakery && bakery->baked.count > bakery->crowded_at;
}

void tarn_baked_keep(TarnWorld *world, TarnId key, bool pin) {
    Baked *baked = tarn_id_is_null(key) ? NULL : find_baked(bakery_of(world), key);
    if (baked) {
        baked->used = true;
        baked->pinned = baked->pinned || pin;
    }
}

void tarn_baked_sweep(TarnWorld *world) {
    Bakery *bakery = bakery_of(world);
    uint32_t kept = 0;
    tarn_map_clear(&bakery->baked_index);
    for (uint32_t index = 0; index < bakery->baked.count; index++) {
        Baked baked = bakery->baked.items[index];
        if (!baked.used && !baked.pinned) {
            free_baked(&baked);
            continue;
        }
        baked.used = false;
        tarn_map_put(&bakery->baked_index, baked.key, kept);
        bakery->baked.items[kept++] = baked;
    }
    bakery->baked.count = kept;
    bakery->crowded_at = kept + UNCROWDED_COUNT;
}
