#include "physics/parts.h"

#include "core/hash.h"

#include <string.h>
#include <tarn/hierarchy.h>

#define LEAST_SIZE 1e-4f
// A plane has no height of its own, and fast bodies would pass through it.
#define PLANE_THICKNESS 0.2f

static const char size_problem[] = "its Collider is left out, because its size, radius or scale is zero or too large";

_Static_assert(sizeof(TarnShapePart) == 64, "a part has no padding");

static const TarnField compound_fields[] = {TARN_FIELD(TarnCompound, digest, "Of its items."), {0}};

TARN_COMPONENT(TarnCompound, "$Compound", .type.fields = compound_fields, .flags = TARN_COMPONENT_HIDDEN);

void (*tarn_compound_source)(TarnWorld *world, TarnEntity entity, TarnCompoundItems *items);

// A collider's space, as the body sees it.
typedef struct Frame {
    TarnMat4 matrix;
    TarnJoltPose pose;
    TarnVec3 scale;
    bool sheared;
} Frame;

static bool is_usable_size(TarnVec3 size) {
    return size.x >= LEAST_SIZE && size.y >= LEAST_SIZE && size.z >= LEAST_SIZE &&
           tarn_vec3_is_within(size, TARN_PHYSICS_REACH);
}

static TarnVec3 absolute(TarnVec3 vector) {
    return (TarnVec3){fabsf(vector.x), fabsf(vector.y), fabsf(vector.z)};
}

static bool is_near(float first, float second) {
    return fabsf(first - second) <= 1e-3f * first;
}

static bool find_frame(const TarnMat4 *matrix, TarnVec3 center, Frame *frame) {
    const float *m = matrix->m;
    *frame = (Frame){.matrix = *matrix, .pose.rotation = TARN_QUAT_IDENTITY, .scale = {m[0], m[5], m[10]}};
    if (m[1] != 0 || m[2] != 0 || m[4] != 0 || m[6] != 0 || m[8] != 0 || m[9] != 0) {
        frame->sheared = !tarn_mat4_decompose(matrix, &frame->pose.position, &frame->pose.rotation, &frame->scale);
    }
    frame->pose.position = tarn_mat4_point(matrix, center);
    TarnVec3 scale = absolute(frame->scale);
    return tarn_pose_is_usable(frame->pose) && tarn_min(scale.x, tarn_min(scale.y, scale.z)) >= 1e-6f &&
           tarn_vec3_is_within(scale, 1e6f);
}

bool tarn_simple_shape_size(TarnColliderShape shape, TarnVec3 size, float radius, TarnVec3 scale, TarnVec3 *extents) {
    scale = absolute(scale);
    float across = 2 * radius * tarn_max(scale.x, scale.z);
    if (shape == TARN_COLLIDER_BOX) {
        *extents = tarn_vec3_multiply(size, scale);
    } else if (shape == TARN_COLLIDER_SPHERE) {
        across = tarn_max(2 * radius * scale.y, across);
        *extents = (TarnVec3){across, across, across};
    } else if (shape == TARN_COLLIDER_CAPSULE) {
        *extents = (TarnVec3){across, tarn_max(across, size.y * scale.y), across};
    } else {
        *extents = (TarnVec3){across, size.y * scale.y, across};
    }
    return shape <= TARN_COLLIDER_CYLINDER && is_usable_size(*extents);
}

// Scale stays outside the baked shape, so that it is shared; only shear has to go in.
static bool bake_pieces(TarnWorld *world, const Frame *frame, bool convex, TarnShapePart *part, TarnPartNotes *notes) {
    part->shape = convex ? TARN_COLLIDER_CONVEX : TARN_COLLIDER_MESH;
    part->size = frame->scale;
    if (frame->sheared) {
        TarnMat4 shear = frame->matrix;
        shear.m[12] = shear.m[13] = shear.m[14] = 0;
        for (uint32_t index = 0; index < notes->pieces.count; index++) {
            notes->pieces.items[index].matrix = tarn_mat4_multiply(&shear, &notes->pieces.items[index].matrix);
        }
        part->size = (TarnVec3){1, 1, 1};
        part->pose.rotation = TARN_QUAT_IDENTITY;
    }
    part->baked = tarn_bake(world, notes->pieces.items, notes->pieces.count, convex, &notes->problem);
    return !tarn_id_is_null(part->baked);
}

static bool describe_box(TarnWorld *world, const Frame *frame, TarnVec3 size, TarnShapePart *part,
                         TarnPartNotes *notes) {
    part->shape = TARN_COLLIDER_BOX;
    if (!tarn_simple_shape_size(TARN_COLLIDER_BOX, size, 0, frame->scale, &part->size)) {
        return false;
    }
    if (!frame->sheared) {
        return true;
    }
    static const TarnPrimitive cube = {.shape = TARN_SHAPE_BOX, .size = {1, 1, 1}};
    TarnMat4 matrix = tarn_mat4_compose(tarn_vec3(0, 0, 0), TARN_QUAT_IDENTITY, size);
    tarn_array_push(&notes->pieces, (TarnPiece){.matrix = matrix, .primitive = &cube});
    return bake_pieces(world, frame, true, part, notes);
}

// Whether the primitive is still one of Jolt's own round shapes, which roll as no hull does.
static bool is_round(const TarnPrimitive *primitive, TarnVec3 scale, TarnColliderShape *shape) {
    TarnVec3 size = tarn_vec3_multiply(primitive->size, scale);
    switch (primitive->shape) {
    case TARN_SHAPE_SPHERE:
        *shape = TARN_COLLIDER_SPHERE;
        return is_near(size.x, size.z) && is_near(size.x, size.y);
    case TARN_SHAPE_CAPSULE:
        *shape = TARN_COLLIDER_CAPSULE;
        return is_near(size.x, size.z) && size.y >= size.x && is_near(scale.x, scale.y) && is_near(scale.x, scale.z);
    case TARN_SHAPE_CYLINDER:
        *shape = TARN_COLLIDER_CYLINDER;
        return is_near(size.x, size.z);
    default:
        return false;
    }
}

static bool describe_primitive(TarnWorld *world, const TarnPrimitive *primitive, Frame frame, bool solid_inside,
                               TarnShapePart *part, TarnPartNotes *notes) {
    TarnVec3 scale = absolute(frame.scale);
    TarnVec3 size = primitive->size;
    if (primitive->shape == TARN_SHAPE_PLANE) {
        size.y = PLANE_THICKNESS / scale.y;
        TarnVec3 down = tarn_mat4_direction(&frame.matrix, tarn_vec3(0, -size.y / 2, 0));
        part->pose.position = tarn_vec3_add(part->pose.position, down);
    }
    if (primitive->shape == TARN_SHAPE_BOX || primitive->shape == TARN_SHAPE_PLANE) {
        return describe_box(world, &frame, size, part, notes);
    }
    part->size = tarn_vec3_multiply(size, scale);
    if (!is_usable_size(part->size)) {
        return false;
    }
    if (!frame.sheared && is_round(primitive, scale, &part->shape)) {
        return true;
    }
    tarn_array_push(&notes->pieces, (TarnPiece){.matrix = TARN_MAT4_IDENTITY, .primitive = primitive});
    return bake_pieces(world, &frame, solid_inside || primitive->shape != TARN_SHAPE_STAIRS, part, notes);
}

static void add_drawn_pieces(TarnWorld *world, TarnEntity entity, TarnEntity root, TarnPartNotes *notes) {
    // A hidden mesh still gives its shape: that is how an invisible wall is made.
    const TarnMeshRenderer *renderer = tarn_get(world, entity, TarnMeshRenderer);
    const TarnPrimitive *primitive = tarn_get(world, entity, TarnPrimitive);
    if (renderer && !tarn_asset_ref_is_null(renderer->mesh)) {
        TarnMat4 matrix = tarn_relative_matrix(world, entity, root);
        tarn_array_push(&notes->pieces, (TarnPiece){.matrix = matrix, .mesh = renderer->mesh, .skin = renderer->skin});
    }
    if (primitive) {
        TarnMat4 matrix = tarn_relative_matrix(world, entity, root);
        tarn_array_push(&notes->pieces, (TarnPiece){.matrix = matrix, .primitive = primitive});
    }
}

static bool find_pieces(TarnWorld *world, TarnEntity entity, const TarnCollider *collider, TarnPartNotes *notes) {
    if (!tarn_asset_ref_is_null(collider->mesh)) {
        tarn_array_push(&notes->pieces, (TarnPiece){.matrix = TARN_MAT4_IDENTITY, .mesh = collider->mesh});
        return true;
    }
    add_drawn_pieces(world, entity, entity, notes);
    notes->gathered = notes->pieces.count == 0;
    for (TarnEntity inner = entity; notes->gathered && !tarn_entity_is_null(inner);
         inner = tarn_next_owned(world, inner, entity)) {
        add_drawn_pieces(world, inner, entity, notes);
    }
    return notes->pieces.count > 0;
}

// With no entity, the notes hold the pieces already.
static bool describe(TarnWorld *world, TarnEntity entity, const TarnCollider *collider, const TarnPrimitive *primitive,
                     const TarnMat4 *matrix, bool dynamic, TarnShapePart *part, TarnPartNotes *notes) {
    TarnMat4 whole = *matrix;
    TarnVec3 center = collider->center;
    if (primitive) {
        TarnMat4 resize = tarn_mat4_compose(center, TARN_QUAT_IDENTITY, collider->size);
        whole = tarn_mat4_multiply(matrix, &resize);
        center = (TarnVec3){0, 0, 0};
    }
    Frame frame;
    if (!find_frame(&whole, center, &frame)) {
        return false;
    }
    *part = (TarnShapePart){.shape = collider->shape, .pose = frame.pose, .layer = tarn_layer_number(collider->layer)};
    // Triangles enclose nothing: they give neither a mass nor an inside to be in.
    bool solid_inside = dynamic || collider->trigger;
    if (primitive) {
        return describe_primitive(world, primitive, frame, solid_inside, part, notes);
    }
    if (collider->shape == TARN_COLLIDER_BOX) {
        return describe_box(world, &frame, collider->size, part, notes);
    }
    if (collider->shape != TARN_COLLIDER_CONVEX && collider->shape != TARN_COLLIDER_MESH) {
        return tarn_simple_shape_size(collider->shape, collider->size, collider->radius, frame.scale, &part->size);
    }
    if (tarn_entity_is_null(entity) ? notes->pieces.count == 0 : !find_pieces(world, entity, collider, notes)) {
        notes->problem = "its Collider is left out, because it has no mesh: name one, or put a MeshRenderer or a "
                         "Primitive on the entity or below it";
        return false;
    }
    if (collider->shape == TARN_COLLIDER_MESH && dynamic && !collider->trigger) {
        notes->problem = "a dynamic body cannot have a mesh Collider, so it collides as its convex hull; set the shape "
                         "to convex, or build it from several Colliders";
    }
    return bake_pieces(world, &frame, solid_inside || collider->shape == TARN_COLLIDER_CONVEX, part, notes);
}

bool tarn_item_describe(TarnWorld *world, const TarnCompoundItem *item, const TarnMat4 *matrix, bool dynamic,
                        TarnShapePart *part, TarnPartNotes *notes) {
    notes->pieces.count = 0;
    for (uint32_t index = 0; index < item->piece_count; index++) {
        tarn_array_push(&notes->pieces, item->pieces[index]);
    }
    TarnMat4 placed = tarn_mat4_multiply(matrix, &item->matrix);
    return describe(world, TARN_NO_ENTITY, item->collider, item->primitive, &placed, dynamic, part, notes);
}

// It is baked like a mesh, so that a saved state holds one key for it.
static bool describe_compound(TarnWorld *world, TarnEntity entity, const TarnMat4 *matrix, bool dynamic,
                              TarnShapePart *part, TarnPartNotes *notes) {
    TarnCompoundItems items = {0};
    tarn_compound_source(world, entity, &items);
    TarnShapePart *parts = TARN_NEW_ARRAY(TarnShapePart, items.count + 1);
    uint32_t count = 0;
    for (uint32_t index = 0; index < items.count; index++) {
        count += tarn_item_describe(world, &items.items[index], matrix, dynamic, &parts[count], notes);
    }
    *part = (TarnShapePart){.baked = tarn_hash_bytes(parts, count * sizeof(*parts)),
                            .shape = TARN_COLLIDER_MESH,
                            .size = {1, 1, 1},
                            .pose.rotation = TARN_QUAT_IDENTITY,
                            .layer = tarn_layer_number(tarn_get(world, entity, TarnCollider)->layer)};
    if (count > 0 && !tarn_baked_shape(world, part->baked)) {
        tarn_baked_add(world, part->baked, tarn_parts_shape(world, parts, count));
    }
    tarn_baked_keep(world, part->baked, false);
    tarn_free(parts);
    tarn_array_free(&items);
    return tarn_baked_shape(world, part->baked) != NULL;
}

bool tarn_part_describe(TarnWorld *world, TarnEntity entity, const TarnMat4 *matrix, bool dynamic, TarnShapePart *part,
                        TarnPartNotes *notes) {
    notes->problem = NULL;
    notes->gathered = false;
    notes->pieces.count = 0;
    const TarnCollider *collider = tarn_get(world, entity, TarnCollider);
    const TarnPrimitive *primitive = collider->follow_primitive ? tarn_get(world, entity, TarnPrimitive) : NULL;
    bool usable = tarn_has(world, entity, TarnCompound)
                      ? describe_compound(world, entity, matrix, dynamic, part, notes)
                      : describe(world, entity, collider, primitive, matrix, dynamic, part, notes);
    if (!usable && !notes->problem) {
        notes->problem = size_problem;
    }
    return usable;
}

TarnJoltShape *tarn_part_shape(TarnWorld *world, const TarnShapePart *part) {
    switch (part->shape) {
    case TARN_COLLIDER_BOX:
        return tarn_jolt_box(part->size);
    case TARN_COLLIDER_SPHERE:
        return tarn_jolt_sphere(part->size.x / 2);
    case TARN_COLLIDER_CAPSULE:
        return tarn_jolt_capsule(part->size.y, part->size.x / 2);
    case TARN_COLLIDER_CYLINDER:
        return tarn_jolt_cylinder(part->size.y, part->size.x / 2);
    default:
        break;
    }
    const TarnJoltShape *baked = tarn_baked_shape(world, part->baked);
    return baked ? tarn_jolt_scaled(baked, part->size) : NULL;
}

TarnJoltShape *tarn_parts_shape(TarnWorld *world, const TarnShapePart *parts, uint32_t count) {
    static const TarnJoltPose centred = {.rotation.w = 1};
    if (count == 1 && memcmp(&parts->pose, &centred, sizeof(centred)) == 0) {
        return tarn_part_shape(world, parts);
    }
    TarnJoltShape **shapes = TARN_NEW_ARRAY(TarnJoltShape *, count + 1);
    TarnJoltPose *poses = TARN_NEW_ARRAY(TarnJoltPose, count + 1);
    bool complete = true;
    for (uint32_t index = 0; index < count; index++) {
        shapes[index] = tarn_part_shape(world, &parts[index]);
        poses[index] = parts[index].pose;
        complete = complete && shapes[index];
    }
    TarnJoltShape *shape = complete ? tarn_jolt_compound(shapes, poses, count) : NULL;
    for (uint32_t index = 0; index < count; index++) {
        tarn_jolt_shape_release(shapes[index]);
    }
    tarn_free(shapes);
    tarn_free(poses);
    return shape;
}

bool tarn_character_describe(const TarnCharacterController *character, const TarnMat4 *stretch,
                             TarnJoltCharacterSettings *settings) {
    TarnVec3 scale = {tarn_vec3_length(tarn_mat4_column(stretch, 0)), tarn_vec3_length(tarn_mat4_column(stretch, 1)),
                      tarn_vec3_length(tarn_mat4_column(stretch, 2))};
    TarnVec3 size;
    bool usable = tarn_simple_shape_size(TARN_COLLIDER_CAPSULE, tarn_vec3(0, character->height, 0), character->radius,
                                         scale, &size);
    *settings = (TarnJoltCharacterSettings){
        .height = size.y,
        .radius = size.x / 2,
        .center = tarn_vec3_bounded(tarn_vec3_multiply(character->center, scale), TARN_PHYSICS_REACH),
        .max_slope = tarn_bounded(character->max_slope, 0, TARN_PI / 2),
        .step_height = tarn_bounded(character->step_height, 0, 100),
        .mass = tarn_bounded(character->mass, 1e-4f, 1e9f),
        .push_force = tarn_bounded(character->push_force, 0, 1e12f),
    };
    return usable;
}

uint32_t tarn_layer_number(TarnLayer layer) {
    return (uint32_t)layer < TARN_LAYER_COUNT ? (uint32_t)layer : TARN_LAYER_DEFAULT;
}
