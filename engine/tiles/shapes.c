#include "tiles/shapes.h"

#include "asset/art_types.h"
#include "asset/model.h"
#include "ecs/value.h"
#include "render/placing.h"
#include "scene/prefab_source.h"

#include <string.h>

#define THINNEST_BLOCK 0.002f

_Static_assert(sizeof(TarnShapeRequest) == 72, "a request has no padding");

const TarnCollider tarn_unit_box = {.size = {1, 1, 1}};
static const TarnCollider as_primitive = {.follow_primitive = true, .size = {1, 1, 1}};
static const TarnCollider as_mesh = {.shape = TARN_COLLIDER_MESH};

typedef struct Maker {
    TarnTileShapes *shapes;
    const TarnShapeRequest *request;
    TarnTileShape *shape;
} Maker;

static const void *require(TarnTileShapes *shapes, TarnAssetRef asset, const TarnAssetType *type) {
    TarnId key = tarn_hash_pair(tarn_hash_bytes(&asset, sizeof asset), tarn_hash_text(type->name));
    const uint64_t *position = tarn_map_find(&shapes->source_positions, key);
    if (position) {
        return tarn_asset_data(shapes->assets, shapes->sources.items[*position].handle, type);
    }
    TarnAssetHandle handle = tarn_asset_acquire(shapes->assets, asset, type);
    tarn_asset_wait(shapes->assets, handle, NULL);
    tarn_map_put(&shapes->source_positions, key, shapes->sources.count);
    tarn_array_push(&shapes->sources, (TarnShapeSource){handle, tarn_asset_version(shapes->assets, handle)});
    return tarn_asset_data(shapes->assets, handle, type);
}

static bool is_of_type(TarnTileShapes *shapes, TarnAssetRef asset, const TarnAssetType *type) {
    return shapes->assets && !tarn_asset_ref_is_null(asset) &&
           tarn_text_equal(tarn_assets_type_of(shapes->assets, asset), type->name);
}

const TarnRecipe *tarn_shapes_recipe(TarnTileShapes *shapes, TarnAssetRef asset) {
    return is_of_type(shapes, asset, &tarn_recipe_type) ? require(shapes, asset, &tarn_recipe_type) : NULL;
}

static TarnColor tinted(TarnColor color, TarnColor tint) {
    return (TarnColor){color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

static void *keep(const Maker *maker, const void *bytes, size_t size) {
    return memcpy(TARN_ARENA_NEW(&maker->shapes->arena, max_align_t, size / sizeof(max_align_t) + 1), bytes, size);
}

static void add_look(const Maker *maker, TarnLook look, const TarnMat4 *matrix) {
    TarnTileShape *shape = maker->shape;
    tarn_array_push(&shape->looks, (TarnCrowdMember){*matrix, keep(maker, &look, sizeof look)});
    if (!tarn_aabb_is_empty(look.bounds)) {
        shape->bounds = tarn_aabb_union(shape->bounds, tarn_aabb_transform(look.bounds, matrix));
    }
}

static void add_primitive(const Maker *maker, const TarnPrimitive *source, const TarnMat4 *matrix) {
    TarnPrimitive *primitive = keep(maker, source, sizeof *source);
    primitive->color = tinted(source->color, maker->request->tint);
    primitive->cast_shadows = source->cast_shadows && maker->request->cast_shadows;
    primitive->layers = maker->request->layers;
    TarnVec3 half = tarn_vec3_scale(primitive->size, 0.5f);
    half.y = primitive->shape == TARN_SHAPE_PLANE ? 0 : half.y;
    add_look(maker, (TarnLook){.primitive = primitive, .bounds = {tarn_vec3_scale(half, -1), half}}, matrix);
    tarn_array_push(&maker->shape->pieces, (TarnPiece){.matrix = *matrix, .primitive = primitive});
}

static bool add_mesh(const Maker *maker, const TarnMeshRenderer *source, const TarnMat4 *matrix) {
    const TarnModel *model = require(maker->shapes, tarn_whole_asset(source->mesh), &tarn_model_type);
    const TarnMesh *mesh = model && source->mesh.part ? tarn_model_mesh(model, source->mesh.part) : NULL;
    if (!model || (source->mesh.part && !mesh)) {
        return false;
    }
    TarnMeshRenderer renderer = {.mesh = source->mesh,
                                 .tint = tinted(source->tint, maker->request->tint),
                                 .glow = source->glow,
                                 .cast_shadows = source->cast_shadows && maker->request->cast_shadows,
                                 .layers = maker->request->layers};
    if (source->materials.count > 0) {
        renderer.materials.items = keep(maker, source->materials.items, source->materials.count * sizeof(TarnAssetRef));
        renderer.materials.count = source->materials.count;
    }
    add_look(
        maker,
        (TarnLook){.renderer = keep(maker, &renderer, sizeof renderer), .bounds = mesh ? mesh->bounds : model->bounds},
        matrix);
    tarn_array_push(&maker->shape->pieces, (TarnPiece){.matrix = *matrix, .mesh = source->mesh});
    return true;
}

// Every box becomes the unit box, so that neighbours can merge.
static void add_solid(const Maker *maker, TarnCompoundItem item) {
    const TarnCollider *collider = item.collider;
    if (item.primitive ? item.primitive->shape == TARN_SHAPE_BOX : collider->shape == TARN_COLLIDER_BOX) {
        TarnVec3 size = item.primitive ? tarn_vec3_multiply(item.primitive->size, collider->size) : collider->size;
        TarnMat4 box = tarn_mat4_compose(collider->center, TARN_QUAT_IDENTITY, size);
        item = (TarnCompoundItem){.matrix = tarn_mat4_multiply(&item.matrix, &box), .collider = &tarn_unit_box};
    }
    tarn_array_push(&maker->shape->solids, item);
}

static void add_solids_as_drawn(const Maker *maker) {
    for (uint32_t i = 0; i < maker->shape->pieces.count; i++) {
        TarnPiece piece = maker->shape->pieces.items[i];
        TarnCompoundItem item = {.matrix = piece.matrix, .collider = &as_primitive, .primitive = piece.primitive};
        if (!piece.primitive) {
            piece.matrix = TARN_MAT4_IDENTITY;
            item = (TarnCompoundItem){item.matrix, &as_mesh, NULL, keep(maker, &piece, sizeof piece), 1};
        }
        add_solid(maker, item);
    }
}

static void make_block(const Maker *maker, TarnColor color) {
    TarnPrimitive block = *(const TarnPrimitive *)TARN_ID(TarnPrimitive)->type.defaults;
    TarnVec3 size = maker->request->block;
    block.color = color;
    block.size = (TarnVec3){size.x, tarn_max(fabsf(size.y), THINNEST_BLOCK), size.z};
    TarnMat4 matrix = tarn_mat4_compose(tarn_vec3(0, size.y / 2, 0), TARN_QUAT_IDENTITY, tarn_vec3(1, 1, 1));
    add_primitive(maker, &block, &matrix);
}

// The collider of a prefab's entity. A mesh or a hull needs the entity to name or draw its own geometry.
static bool add_collider(const Maker *maker, const TarnParts *parts, const TarnMat4 *matrix) {
    const TarnCollider *collider = tarn_parts_find(parts, TARN_ID(TarnCollider));
    const TarnPrimitive *primitive = tarn_parts_find(parts, TARN_ID(TarnPrimitive));
    const TarnMeshRenderer *renderer = tarn_parts_find(parts, TARN_ID(TarnMeshRenderer));
    primitive = primitive ? keep(maker, primitive, sizeof *primitive) : NULL;
    TarnCompoundItem item = {*matrix, keep(maker, collider, sizeof *collider),
                             collider->follow_primitive ? primitive : NULL, NULL, 0};
    if (!item.primitive && (collider->shape == TARN_COLLIDER_MESH || collider->shape == TARN_COLLIDER_CONVEX)) {
        TarnPiece piece = {.matrix = TARN_MAT4_IDENTITY, .mesh = collider->mesh};
        piece.mesh = tarn_asset_ref_is_null(piece.mesh) && renderer ? renderer->mesh : piece.mesh;
        piece.primitive = tarn_asset_ref_is_null(piece.mesh) ? primitive : NULL;
        if (!piece.primitive && tarn_asset_ref_is_null(piece.mesh)) {
            return false;
        }
        item.pieces = keep(maker, &piece, sizeof piece);
        item.piece_count = 1;
    }
    add_solid(maker, item);
    return !collider->trigger && collider->layer == TARN_LAYER_DEFAULT;
}

// False for a part that needs a real entity.
static bool add_part(const Maker *maker, const TarnParts *parts, const TarnPart *part, const TarnMat4 *matrix) {
    const TarnComponent *component = part->component;
    if (component == TARN_ID(TarnPrimitive)) {
        add_primitive(maker, part->value, matrix);
        return true;
    }
    if (component == TARN_ID(TarnMeshRenderer)) {
        const TarnMeshRenderer *renderer = part->value;
        add_mesh(maker, renderer, matrix);
        return !renderer->skin.part && renderer->morph_weights.count == 0;
    }
    if (component == TARN_ID(TarnCollider)) {
        return add_collider(maker, parts, matrix);
    }
    TarnLook light = {.bounds = TARN_AABB_EMPTY};
    light.point = component == TARN_ID(TarnPointLight) ? keep(maker, part->value, sizeof *light.point) : NULL;
    light.spot = component == TARN_ID(TarnSpotLight) ? keep(maker, part->value, sizeof *light.spot) : NULL;
    if (light.point || light.spot) {
        add_look(maker, light, matrix);
    }
    return component == TARN_ID(TarnTransform);
}

static bool make_prefab(const Maker *maker) {
    TarnTileShapes *shapes = maker->shapes;
    if (!shapes->workshop) {
        shapes->workshop = tarn_world_create(&(TarnWorldDescription){.assets = shapes->assets});
    }
    TarnError error;
    const TarnBlueprint *source = tarn_prefab_source(shapes->workshop, maker->request->asset, &error);
    if (!source) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
        return false;
    }
    TarnMat4 *matrices = TARN_NEW_ARRAY(TarnMat4, source->entities.count);
    bool *hidden = TARN_NEW_ARRAY(bool, source->entities.count);
    for (uint32_t i = 0; i < source->order.count; i++) {
        uint32_t position = source->order.items[i];
        const TarnBlueprintEntity *entity = &source->entities.items[position];
        const TarnTransform *local = tarn_parts_find(&entity->parts, TARN_ID(TarnTransform));
        TarnMat4 matrix =
            local ? tarn_mat4_compose(i > 0 ? local->position : tarn_vec3(0, 0, 0), local->rotation, local->scale)
                  : TARN_MAT4_IDENTITY;
        matrices[position] = i > 0 ? tarn_mat4_multiply(&matrices[entity->parent], &matrix) : matrix;
        hidden[position] = entity->disabled || (i > 0 && hidden[entity->parent]);
        for (uint32_t j = 0; !hidden[position] && j < entity->parts.count; j++) {
            const TarnPart *part = &entity->parts.items[j];
            maker->shape->live |= !part->disabled && !add_part(maker, &entity->parts, part, &matrices[position]);
        }
    }
    tarn_free(matrices);
    tarn_free(hidden);
    return true;
}

static void hash_geometry(TarnHasher *hasher, const TarnPiece *piece) {
    tarn_hasher_add(hasher, &piece->matrix, sizeof piece->matrix);
    tarn_hasher_add(hasher, &piece->mesh.id, sizeof piece->mesh.id);
    tarn_hasher_add_text(hasher, piece->mesh.part ? piece->mesh.part : "");
    if (piece->primitive) {
        int32_t form[] = {(int32_t)piece->primitive->shape, piece->primitive->steps};
        tarn_hasher_add(hasher, form, sizeof form);
        tarn_hasher_add(hasher, &piece->primitive->size, sizeof(TarnVec3));
    }
}

static TarnId signature_of(const TarnTileShape *shape) {
    TarnHasher hasher = {0};
    tarn_hasher_add(&hasher, &shape->bounds, sizeof shape->bounds);
    for (uint32_t i = 0; i < shape->pieces.count; i++) {
        hash_geometry(&hasher, &shape->pieces.items[i]);
    }
    for (uint32_t i = 0; i < shape->solids.count; i++) {
        const TarnCompoundItem *item = &shape->solids.items[i];
        hash_geometry(&hasher, &(TarnPiece){.matrix = item->matrix, .primitive = item->primitive});
        tarn_struct_hash(&TARN_ID(TarnCollider)->type, item->collider, &hasher);
    }
    return tarn_hasher_finish(&hasher);
}

static bool make_asset(const Maker *maker) {
    TarnAssetRef asset = maker->shape->asset;
    if (is_of_type(maker->shapes, asset, &tarn_prefab_type)) {
        return make_prefab(maker);
    }
    TarnMeshRenderer renderer = *(const TarnMeshRenderer *)TARN_ID(TarnMeshRenderer)->type.defaults;
    renderer.mesh = asset;
    return add_mesh(maker, &renderer, &TARN_MAT4_IDENTITY);
}

const TarnTileShape *tarn_shapes_find(TarnTileShapes *shapes, const TarnShapeRequest *request) {
    TarnId key = tarn_hash_bytes(request, sizeof *request);
    const uint64_t *position = tarn_map_find(&shapes->positions, key);
    if (position) {
        return shapes->all.items[*position];
    }
    TarnTileShape *shape = TARN_NEW(TarnTileShape);
    shape->asset = request->asset;
    shape->bounds = TARN_AABB_EMPTY;
    Maker maker = {shapes, request, shape};
    if (tarn_asset_ref_is_null(request->asset)) {
        make_block(&maker, (TarnColor){1, 1, 1, 1});
    } else {
        tarn_assets_resolve(shapes->assets, &shape->asset);
        if (!make_asset(&maker)) {
            make_block(&maker, (TarnColor){1, 0, 1, 1});
        }
    }
    if (shape->solids.count == 0) {
        add_solids_as_drawn(&maker);
    }
    shape->signature = signature_of(shape);
    tarn_map_put(&shapes->positions, key, shapes->all.count);
    tarn_array_push(&shapes->all, shape);
    return shape;
}

bool tarn_shapes_are_stale(TarnTileShapes *shapes) {
    if (shapes->assets_version == tarn_assets_version(shapes->assets)) {
        return false;
    }
    bool stale = shapes->workshop && tarn_prefabs_are_stale(shapes->workshop);
    for (uint32_t i = 0; !stale && i < shapes->sources.count; i++) {
        stale = shapes->sources.items[i].version != tarn_asset_version(shapes->assets, shapes->sources.items[i].handle);
    }
    shapes->assets_version = stale ? shapes->assets_version : tarn_assets_version(shapes->assets);
    return stale;
}

void tarn_shapes_clear(TarnTileShapes *shapes) {
    for (uint32_t i = 0; i < shapes->all.count; i++) {
        TarnTileShape *shape = shapes->all.items[i];
        tarn_array_free(&shape->looks);
        tarn_array_free(&shape->pieces);
        tarn_array_free(&shape->solids);
        tarn_free(shape);
    }
    for (uint32_t i = 0; i < shapes->sources.count; i++) {
        tarn_asset_release(shapes->assets, shapes->sources.items[i].handle);
    }
    tarn_world_destroy(shapes->workshop);
    tarn_array_free(&shapes->all);
    tarn_array_free(&shapes->sources);
    tarn_map_free(&shapes->positions);
    tarn_map_free(&shapes->source_positions);
    tarn_arena_free(&shapes->arena);
    *shapes = (TarnTileShapes){.assets = shapes->assets};
}
