#include "render/geometry.h"

#include "asset/art_types.h"
#include "render/crowd.h"
#include "render/labels.h"
#include "render/placed.h"
#include "render/placing.h"
#include "render/shapes.h"

#include <stdlib.h>
#include <tarn/hierarchy.h>
#include <tarn/transform.h>

void tarn_triangles_free(TarnTriangles *triangles) {
    tarn_array_free(&triangles->positions);
    tarn_array_free(&triangles->indices);
}

static TarnMat4 drawn_matrix(const TarnWorld *world, TarnEntity entity) {
    const TarnWorldTransform *transform = tarn_get(world, entity, TarnWorldTransform);
    return transform ? transform->matrix : TARN_MAT4_IDENTITY;
}

static const TarnModel *require_model(TarnAssets *assets, TarnAssetRef mesh) {
    if (!assets || tarn_asset_ref_is_null(mesh)) {
        return NULL;
    }
    return tarn_asset_require(assets, tarn_whole_asset(mesh), &tarn_model_type, NULL);
}

// Takes only the vertices that the full level of detail uses.
static void append_mesh(TarnTriangles *triangles, const TarnMesh *mesh, const TarnMat4 *matrix, const float *weights,
                        const TarnMat4 *skinning) {
    float handedness = tarn_mat4_determinant(matrix) * (skinning ? tarn_mat4_determinant(skinning) : 1);
    uint32_t *copied = TARN_NEW_ARRAY(uint32_t, mesh->vertex_count + 1); // the copy's index, plus 1
    for (uint32_t part = 0; part < mesh->submesh_count; part++) {
        const TarnSubmesh *submesh = &mesh->submeshes[part];
        if (submesh->topology != TARN_TOPOLOGY_TRIANGLES) {
            continue;
        }
        const uint32_t *indices = mesh->indices + submesh->lods[0].first_index;
        for (uint32_t i = 0; i < submesh->lods[0].index_count; i++) {
            uint32_t vertex = indices[handedness < 0 ? i - i % 3 + 2 - i % 3 : i];
            if (!copied[vertex]) {
                TarnVec3 position = tarn_mesh_posed_position(mesh, vertex, weights, skinning);
                tarn_array_push(&triangles->positions, tarn_mat4_point(matrix, position));
                copied[vertex] = triangles->positions.count;
            }
            tarn_array_push(&triangles->indices, copied[vertex] - 1);
        }
    }
    tarn_free(copied);
}

static void append_shape(TarnTriangles *triangles, TarnShapeKey key, TarnVec3 scale) {
    TarnShapeMesh shape = tarn_shape_build(key);
    TarnMesh mesh = tarn_shape_as_mesh(&shape);
    TarnMat4 matrix = tarn_mat4_compose(tarn_vec3(0, 0, 0), TARN_QUAT_IDENTITY, scale);
    append_mesh(triangles, &mesh, &matrix, NULL, NULL);
    tarn_shape_free(&shape);
}

static void append_model(TarnTriangles *triangles, const TarnModel *model, const TarnWorld *world,
                         const TarnMeshRenderer *renderer, const TarnMat4 *entity_matrix) {
    for (uint32_t i = 0; i < tarn_placing_count(model, renderer); i++) {
        TarnPlacing placing = tarn_placing_at(model, renderer, i);
        if (!placing.mesh) {
            continue;
        }
        float weights[TARN_MESH_MAX_MORPH_TARGETS];
        tarn_placing_weights(&placing, renderer, weights);
        TarnMat4 matrix = placing.matrix ? *placing.matrix : TARN_MAT4_IDENTITY;
        TarnMat4 *skinning = NULL;
        if (placing.skin) {
            skinning = TARN_NEW_ARRAY(TarnMat4, placing.mesh->joint_count);
            tarn_placing_skinning(&placing, world, renderer, entity_matrix, skinning);
            tarn_mat4_invert(entity_matrix, &matrix);
        }
        append_mesh(triangles, placing.mesh, &matrix, placing.mesh->morph_target_count ? weights : NULL, skinning);
        tarn_free(skinning);
    }
}

void tarn_primitive_triangles(const TarnPrimitive *primitive, TarnTriangles *triangles) {
    append_shape(triangles, tarn_primitive_shape(primitive), tarn_primitive_scale(primitive));
}

bool tarn_mesh_triangles(TarnAssets *assets, TarnAssetRef mesh, TarnTriangles *triangles) {
    const TarnModel *model = require_model(assets, mesh);
    if (!model || (mesh.part && !tarn_model_mesh(model, mesh.part))) {
        return false;
    }
    append_model(triangles, model, NULL, &(TarnMeshRenderer){.mesh = mesh}, &TARN_MAT4_IDENTITY);
    return true;
}

bool tarn_entity_triangles(TarnWorld *world, TarnEntity entity, TarnTriangles *triangles) {
    const TarnPrimitive *primitive = tarn_enabled(world, entity, TarnPrimitive);
    const TarnSprite *sprite = tarn_enabled(world, entity, TarnSprite);
    const TarnMeshRenderer *renderer = tarn_enabled(world, entity, TarnMeshRenderer);
    const TarnModel *model = renderer ? require_model(tarn_world_assets(world), renderer->mesh) : NULL;
    if (primitive) {
        tarn_primitive_triangles(primitive, triangles);
    }
    if (sprite) {
        append_shape(triangles, tarn_sprite_shape(sprite), tarn_vec3(sprite->size.x, sprite->size.y, 1));
    }
    if (model) {
        TarnMat4 matrix = drawn_matrix(world, entity);
        append_model(triangles, model, world, renderer, &matrix);
    }
    return primitive || sprite || model;
}

static TarnAabb renderer_bounds(TarnWorld *world, TarnEntity entity, const TarnMeshRenderer *renderer) {
    const TarnModel *model = require_model(tarn_world_assets(world), renderer->mesh);
    TarnAabb box = TARN_AABB_EMPTY;
    if (!model) {
        return box;
    }
    if (!renderer->skin.part && renderer->morph_weights.count == 0) {
        const TarnMesh *mesh = renderer->mesh.part ? tarn_model_mesh(model, renderer->mesh.part) : NULL;
        return mesh ? mesh->bounds : renderer->mesh.part ? box : model->bounds;
    }
    TarnTriangles posed = {0};
    TarnMat4 matrix = drawn_matrix(world, entity);
    append_model(&posed, model, world, renderer, &matrix);
    for (uint32_t i = 0; i < posed.positions.count; i++) {
        box = tarn_aabb_include(box, posed.positions.items[i]);
    }
    tarn_triangles_free(&posed);
    return box;
}

// Empty unless it has a Label that stands in the world.
static TarnAabb label_bounds(TarnWorld *world, TarnEntity entity) {
    const TarnLabel *label = tarn_enabled(world, entity, TarnLabel);
    if (!label || label->space != TARN_LABEL_WORLD) {
        return TARN_AABB_EMPTY;
    }
    const TarnTextLayout *layout = tarn_label_layout(world, label, TARN_WORLD_LABEL_SIZE);
    float metres = label->size / 100 / TARN_WORLD_LABEL_SIZE;
    TarnVec2 size = {tarn_label_width(label, layout) * metres, layout->height * metres};
    TarnVec3 low = {-label->anchor.x * size.x, (label->anchor.y - 1) * size.y, 0};
    return (TarnAabb){low, {low.x + size.x, low.y + size.y, 0}};
}

static TarnCrowds *crowds_for(TarnWorld *world, TarnEntity entity) {
    return tarn_entity_may_own_crowds(world, entity) ? tarn_crowds(world) : NULL;
}

TarnAabb tarn_entity_local_bounds(TarnWorld *world, TarnEntity entity) {
    const TarnMeshRenderer *renderer = tarn_enabled(world, entity, TarnMeshRenderer);
    TarnAabb box = renderer ? renderer_bounds(world, entity, renderer) : TARN_AABB_EMPTY;
    box = tarn_aabb_union(box, label_bounds(world, entity));
    const TarnCrowds *crowds = crowds_for(world, entity);
    for (uint32_t i = 0; crowds && i < crowds->all.count; i++) {
        const TarnCrowd *crowd = &crowds->all.items[i];
        box = tarn_entity_equal(crowd->owner, entity) ? tarn_aabb_union(box, crowd->bounds) : box;
    }
    const TarnPrimitive *primitive = tarn_enabled(world, entity, TarnPrimitive);
    if (primitive) {
        TarnVec3 half = tarn_vec3_scale(primitive->size, 0.5f);
        half.y = primitive->shape == TARN_SHAPE_PLANE ? 0 : half.y;
        box = tarn_aabb_include(tarn_aabb_include(box, half), tarn_vec3_scale(half, -1));
    }
    const TarnSprite *sprite = tarn_enabled(world, entity, TarnSprite);
    if (sprite) {
        TarnVec3 corner = {-sprite->pivot.x * sprite->size.x, sprite->pivot.y * sprite->size.y, 0};
        box = tarn_aabb_include(box, corner);
        box = tarn_aabb_include(box, tarn_vec3(corner.x + sprite->size.x, corner.y - sprite->size.y, 0));
    }
    return box;
}

TarnAabb tarn_entity_bounds(TarnWorld *world, TarnEntity entity) {
    TarnAabb box = tarn_entity_local_bounds(world, entity);
    if (tarn_aabb_is_empty(box)) {
        return box;
    }
    TarnMat4 matrix = drawn_matrix(world, entity);
    return tarn_aabb_transform(box, &matrix);
}

TarnAabb tarn_subtree_bounds(TarnWorld *world, TarnEntity root) {
    TarnAabb box = TARN_AABB_EMPTY;
    TarnEntity entity = tarn_entity_is_null(root) ? tarn_entity_first_child(world, root) : root;
    for (; !tarn_entity_is_null(entity); entity = tarn_entity_next_in_subtree(world, entity, root)) {
        if (tarn_entity_is_active(world, entity)) {
            box = tarn_aabb_union(box, tarn_entity_bounds(world, entity));
        }
    }
    return box;
}

typedef struct Candidate {
    TarnEntity entity;
    float distance;
} Candidate;

static int compare_candidates(const void *a, const void *b) {
    const Candidate *first = a;
    const Candidate *second = b;
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    return first->entity.index < second->entity.index ? -1 : first->entity.index > second->entity.index;
}

// Turns a billboard's matrix to face the ray, as drawing turns it to face the camera.
static TarnMat4 picked_matrix(const TarnWorld *world, TarnEntity entity, TarnRay ray) {
    TarnMat4 matrix = drawn_matrix(world, entity);
    const TarnSprite *sprite = tarn_enabled(world, entity, TarnSprite);
    const TarnLabel *label = tarn_enabled(world, entity, TarnLabel);
    TarnBillboard billboard = sprite ? sprite->billboard : label ? label->billboard : TARN_BILLBOARD_OFF;
    if (billboard == TARN_BILLBOARD_OFF || tarn_has(world, entity, TarnPrimitive) ||
        tarn_has(world, entity, TarnMeshRenderer)) {
        return matrix;
    }
    TarnVec3 forward = ray.direction;
    forward.y = billboard == TARN_BILLBOARD_UPRIGHT ? 0 : forward.y;
    TarnVec3 scale = {tarn_vec3_length(tarn_mat4_column(&matrix, 0)), tarn_vec3_length(tarn_mat4_column(&matrix, 1)),
                      1};
    return tarn_mat4_compose(tarn_mat4_column(&matrix, 3), tarn_quat_look(forward, tarn_vec3(0, 1, 0)), scale);
}

// Places the triangles, tries them, and empties the list.
static void pick_triangles(TarnEntity entity, const TarnMat4 *matrix, TarnRay ray, TarnTriangles *triangles,
                           TarnPick *pick) {
    TarnVec3 *positions = triangles->positions.items;
    for (uint32_t i = 0; i < triangles->positions.count; i++) {
        positions[i] = tarn_mat4_point(matrix, positions[i]);
    }
    for (uint32_t i = 0; i + 2 < triangles->indices.count; i += 3) {
        TarnVec3 a = positions[triangles->indices.items[i]];
        TarnVec3 b = positions[triangles->indices.items[i + 1]];
        TarnVec3 c = positions[triangles->indices.items[i + 2]];
        float distance;
        if (!tarn_ray_hits_triangle(ray, a, b, c, &distance) || distance >= pick->distance) {
            continue;
        }
        TarnVec3 normal = tarn_vec3_normalize(tarn_vec3_cross(tarn_vec3_subtract(b, a), tarn_vec3_subtract(c, a)));
        *pick = (TarnPick){
            .entity = entity,
            .distance = distance,
            .point = tarn_vec3_add(ray.origin, tarn_vec3_scale(ray.direction, distance)),
            .normal = tarn_vec3_dot(normal, ray.direction) > 0 ? tarn_vec3_scale(normal, -1) : normal,
            .corners = {a, b, c},
        };
    }
    triangles->positions.count = 0;
    triangles->indices.count = 0;
}

static bool may_hit(TarnRay ray, TarnAabb box, const TarnMat4 *matrix, float *distance) {
    if (tarn_aabb_is_empty(box)) {
        return false;
    }
    box = tarn_aabb_transform(box, matrix);
    // A flat box must not lose a hit to rounding.
    TarnVec3 slack = {1e-3f, 1e-3f, 1e-3f};
    return tarn_ray_hits_aabb(ray, (TarnAabb){tarn_vec3_subtract(box.min, slack), tarn_vec3_add(box.max, slack)},
                              distance);
}

static void pick_crowd(TarnWorld *world, const TarnCrowd *crowd, const TarnMat4 *matrix, TarnRay ray,
                       TarnTriangles *triangles, TarnPick *pick) {
    float distance;
    if (!may_hit(ray, crowd->bounds, matrix, &distance) || distance > pick->distance) {
        return;
    }
    for (uint32_t i = 0; i < crowd->members.count; i++) {
        const TarnLook *look = crowd->members.items[i].look;
        TarnMat4 placed = tarn_mat4_multiply(matrix, &crowd->members.items[i].matrix);
        if (!may_hit(ray, look->bounds, &placed, &distance) || distance > pick->distance) {
            continue;
        }
        if (look->primitive) {
            tarn_primitive_triangles(look->primitive, triangles);
        } else {
            tarn_mesh_triangles(tarn_world_assets(world), look->renderer->mesh, triangles);
        }
        pick_triangles(crowd->owner, &placed, ray, triangles, pick);
    }
}

static void pick_entity(TarnWorld *world, TarnEntity entity, TarnRay ray, TarnTriangles *triangles, TarnPick *pick) {
    tarn_entity_triangles(world, entity, triangles);
    TarnAabb text = label_bounds(world, entity);
    if (!tarn_aabb_is_empty(text)) {
        TarnSprite plate = {.pivot = tarn_get(world, entity, TarnLabel)->anchor};
        append_shape(triangles, tarn_sprite_shape(&plate),
                     tarn_vec3(text.max.x - text.min.x, text.max.y - text.min.y, 1));
    }
    TarnMat4 matrix = picked_matrix(world, entity, ray);
    pick_triangles(entity, &matrix, ray, triangles, pick);
    const TarnCrowds *crowds = crowds_for(world, entity);
    for (uint32_t i = 0; crowds && i < crowds->all.count; i++) {
        if (tarn_entity_equal(crowds->all.items[i].owner, entity)) {
            pick_crowd(world, &crowds->all.items[i], &matrix, ray, triangles, pick);
        }
    }
}

bool tarn_world_pick(TarnWorld *world, TarnRay ray, TarnPickFilter accept, void *context, TarnPick *pick) {
    tarn_world_update_transforms(world);
    TARN_ARRAY(Candidate) candidates = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        TarnAabb box = tarn_entity_local_bounds(world, entity);
        if (tarn_aabb_is_empty(box)) {
            continue;
        }
        TarnMat4 matrix = picked_matrix(world, entity, ray);
        float distance;
        if (may_hit(ray, box, &matrix, &distance) && tarn_entity_is_active(world, entity) &&
            (!accept || accept(world, entity, context))) {
            tarn_array_push(&candidates, (Candidate){entity, distance});
        }
    }
    if (candidates.count > 1) {
        qsort(candidates.items, candidates.count, sizeof(Candidate), compare_candidates);
    }
    *pick = (TarnPick){.distance = INFINITY};
    TarnTriangles triangles = {0};
    for (uint32_t i = 0; i < candidates.count && candidates.items[i].distance <= pick->distance; i++) {
        pick_entity(world, candidates.items[i].entity, ray, &triangles, pick);
    }
    tarn_triangles_free(&triangles);
    tarn_array_free(&candidates);
    return !tarn_entity_is_null(pick->entity);
}
