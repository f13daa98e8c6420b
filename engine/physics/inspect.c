// Wireframes and counts. Colliders are described from the scene as Play would describe them, so Edit shows the same
// shapes without a simulation.
#include "physics/inspect.h"

#include "physics/simulation.h"

#include <tarn/debug_draw.h>

#define ARC_SEGMENTS 16
#define JOINT_MARK_SIZE 0.1f

static const TarnColor kind_colors[] = {
    [TARN_KIND_STATIC] = {0.1f, 0.9f, 0.15f, 1}, [TARN_KIND_TRIGGER] = {1, 0.9f, 0.05f, 1},
    [TARN_KIND_KINEMATIC] = {0.1f, 0.45f, 1, 1}, [TARN_KIND_DYNAMIC] = {1, 0.3f, 0.02f, 1},
    [TARN_KIND_CHARACTER] = {0.7f, 0.2f, 1, 1},
};
static const TarnColor asleep_color = {0.25f, 0.015f, 0.015f, 1};
static const TarnColor joint_color = {0.05f, 0.9f, 0.9f, 1};

typedef struct Pen {
    TarnWorld *world;
    TarnMat4 matrix;
    TarnColor color;
} Pen;

// What drawing keeps for each world.
typedef struct Inspector {
    TarnQuery *queries[3];
    TarnPartNotes notes;
} Inspector;

static void *create_inspector(TarnWorld *world) {
    Inspector *inspector = TARN_NEW(Inspector);
    const TarnComponent *drawn[] = {TARN_ID(TarnCollider), TARN_ID(TarnCharacterController), TARN_ID(TarnJoint)};
    for (size_t index = 0; index < TARN_COUNT(drawn); index++) {
        inspector->queries[index] = tarn_query_create(world, &(TarnQueryDescription){.terms = {{drawn[index], 0}}});
    }
    return inspector;
}

static void destroy_inspector(void *state) {
    Inspector *inspector = state;
    tarn_array_free(&inspector->notes.pieces);
    tarn_free(inspector);
}

static const TarnModule inspector_module = {
    .name = "physics_inspector", .create = create_inspector, .destroy = destroy_inspector};

static Inspector *inspector_of(TarnWorld *world) {
    return tarn_world_module(world, &inspector_module);
}

static void line(const Pen *pen, TarnVec3 from, TarnVec3 to) {
    tarn_debug_line(pen->world, tarn_mat4_point(&pen->matrix, from), tarn_mat4_point(&pen->matrix, to), pen->color,
                    TARN_DEBUG_DEPTH_TESTED);
}

// Half a circle, from `across` by way of `over`.
static void arch(const Pen *pen, TarnVec3 center, TarnVec3 across, TarnVec3 over) {
    TarnVec3 last = tarn_vec3_add(center, across);
    for (int segment = 1; segment <= ARC_SEGMENTS; segment++) {
        float angle = TARN_PI * (float)segment / ARC_SEGMENTS;
        TarnVec3 spoke =
            tarn_vec3_add(tarn_vec3_scale(across, tarn_cos(angle)), tarn_vec3_scale(over, tarn_sin(angle)));
        line(pen, last, tarn_vec3_add(center, spoke));
        last = tarn_vec3_add(center, spoke);
    }
}

// A cylinder, or with caps a capsule, which with no height between them is a sphere.
static void draw_round(const Pen *pen, TarnVec3 size, bool caps) {
    float radius = size.x / 2;
    float half = tarn_max(size.y / 2 - (caps ? radius : 0), 0);
    TarnVec3 spokes[] = {{radius, 0, 0}, {0, 0, radius}, {-radius, 0, 0}, {0, 0, -radius}};
    for (int end = -1; end <= 1; end += 2) {
        TarnVec3 center = {0, half * (float)end, 0};
        for (int side = 0; side < 2; side++) {
            if (half > 0 || end > 0) {
                arch(pen, center, spokes[0], spokes[1 + 2 * side]);
            }
            if (caps) {
                arch(pen, center, spokes[side], tarn_vec3(0, radius * (float)end, 0));
            }
        }
    }
    for (int side = 0; half > 0 && side < 4; side++) {
        line(pen, tarn_vec3(spokes[side].x, -half, spokes[side].z), tarn_vec3(spokes[side].x, half, spokes[side].z));
    }
}

static TarnMat4 matrix_of(TarnJoltPose pose, TarnVec3 scale) {
    return tarn_mat4_compose(pose.position, pose.rotation, scale);
}

// Where the entity is drawn, which in Play lies between two steps. False if it has no usable place.
static bool find_place(TarnWorld *world, TarnEntity entity, TarnMat4 *rigid, TarnMat4 *stretch) {
    TarnSpace space = tarn_space_of(world, tarn_entity_parent(world, entity));
    TarnTransform local = tarn_local_transform(world, entity);
    TarnJoltPose pose = tarn_space_pose(&space, &local);
    *stretch = tarn_space_stretch(&space, &local);
    *rigid = matrix_of(pose, tarn_vec3(1, 1, 1));
    TarnMat4 unstretch;
    if (tarn_world_is_playing(world) && tarn_mat4_invert(stretch, &unstretch)) {
        TarnMat4 drawn = tarn_entity_drawn_matrix(world, entity);
        *rigid = tarn_mat4_multiply(&drawn, &unstretch);
    }
    return space.usable && tarn_pose_is_usable(pose);
}

static TarnColor color_of(TarnWorld *world, TarnEntity entity, TarnBodyKind kind) {
    const TarnSimulation *simulation = tarn_world_find_module(world, &tarn_physics_module);
    const TarnBody *body = simulation && kind == TARN_KIND_DYNAMIC ? tarn_body_of(simulation, entity) : NULL;
    return body && !tarn_jolt_body_is_awake(simulation->jolt, body->record.id) ? asleep_color : kind_colors[kind];
}

// False also for a solid Collider of a character, which has its capsule instead.
static bool describe(TarnWorld *world, TarnEntity entity, TarnBodyKind *kind, TarnMat4 *rigid, TarnShapePart *part) {
    TarnPartNotes *notes = &inspector_of(world)->notes;
    TarnMat4 stretch;
    notes->problem = NULL;
    *kind = tarn_get(world, entity, TarnCollider)->trigger ? TARN_KIND_TRIGGER
                                                           : tarn_kind_of_owner(world, tarn_owner_of(world, entity));
    if (*kind == TARN_KIND_CHARACTER) {
        return false;
    }
    if (!find_place(world, entity, rigid, &stretch)) {
        notes->problem = "it has no physics, because it is too far out, or an entity above it has a scale of zero";
        return false;
    }
    return tarn_part_describe(world, entity, &stretch, *kind == TARN_KIND_DYNAMIC, part, notes);
}

// The notes must be those of describing it.
static void draw_part(TarnWorld *world, TarnShapePart part, const TarnMat4 *rigid, TarnColor color) {
    bool baked = !tarn_id_is_null(part.baked);
    TarnMat4 own = matrix_of(part.pose, baked ? part.size : tarn_vec3(1, 1, 1));
    Pen pen = {world, tarn_mat4_multiply(rigid, &own), color};
    if (baked) {
        const TarnPartNotes *notes = &inspector_of(world)->notes;
        uint32_t count;
        const TarnVec3 *ends = tarn_baked_edges(world, part.baked, notes->pieces.items, notes->pieces.count, &count);
        for (uint32_t index = 0; index + 1 < count; index += 2) {
            line(&pen, ends[index], ends[index + 1]);
        }
    } else if (part.shape == TARN_COLLIDER_BOX) {
        tarn_debug_box(world, &pen.matrix, part.size, pen.color, TARN_DEBUG_DEPTH_TESTED);
    } else {
        draw_round(&pen, part.size, part.shape != TARN_COLLIDER_CYLINDER);
    }
}

static void draw_compound(TarnWorld *world, TarnEntity entity) {
    TarnMat4 rigid;
    TarnMat4 stretch;
    TarnCompoundItems items = {0};
    if (find_place(world, entity, &rigid, &stretch)) {
        tarn_compound_source(world, entity, &items);
    }
    TarnBodyKind kind = tarn_kind_of_owner(world, tarn_owner_of(world, entity));
    for (uint32_t index = 0; index < items.count; index++) {
        TarnShapePart part;
        if (tarn_item_describe(world, &items.items[index], &stretch, kind == TARN_KIND_DYNAMIC, &part,
                               &inspector_of(world)->notes)) {
            draw_part(world, part, &rigid, color_of(world, entity, kind));
        }
    }
    tarn_array_free(&items);
}

static void draw_collider(TarnWorld *world, TarnEntity entity) {
    TarnBodyKind kind;
    TarnMat4 rigid;
    TarnShapePart part;
    if (tarn_has(world, entity, TarnCompound)) {
        draw_compound(world, entity);
    } else if (describe(world, entity, &kind, &rigid, &part)) {
        draw_part(world, part, &rigid, color_of(world, entity, kind));
    }
}

static void draw_character(TarnWorld *world, TarnEntity entity) {
    TarnMat4 rigid;
    TarnMat4 stretch;
    TarnJoltCharacterSettings capsule;
    if (find_place(world, entity, &rigid, &stretch) &&
        tarn_character_describe(tarn_get(world, entity, TarnCharacterController), &stretch, &capsule)) {
        TarnJoltPose upright = {tarn_vec3_add(tarn_mat4_column(&rigid, 3), capsule.center), TARN_QUAT_IDENTITY};
        Pen pen = {world, matrix_of(upright, tarn_vec3(1, 1, 1)), kind_colors[TARN_KIND_CHARACTER]};
        draw_round(&pen, tarn_vec3(2 * capsule.radius, capsule.height, 2 * capsule.radius), true);
    }
}

static void draw_joint(TarnWorld *world, TarnEntity entity) {
    const TarnJoint *joint = tarn_get(world, entity, TarnJoint);
    if (joint->broken) {
        return;
    }
    TarnMat4 own = tarn_entity_drawn_matrix(world, entity);
    TarnVec3 anchor = tarn_mat4_point(&own, joint->anchor);
    TarnEntity other = tarn_entity_by_id(world, joint->other.id);
    TarnMat4 far = tarn_entity_is_null(other) ? TARN_MAT4_IDENTITY : tarn_entity_drawn_matrix(world, other);
    tarn_debug_sphere(world, anchor, JOINT_MARK_SIZE, joint_color, TARN_DEBUG_ON_TOP);
    if (joint->type == TARN_JOINT_DISTANCE) {
        tarn_debug_line(world, anchor, tarn_mat4_point(&far, joint->other_anchor), joint_color, TARN_DEBUG_ON_TOP);
    } else if (joint->type != TARN_JOINT_FIXED) {
        TarnVec3 half = tarn_vec3_scale(tarn_vec3_normalize(tarn_mat4_direction(&own, joint->axis)), 0.5f);
        tarn_debug_line(world, tarn_vec3_subtract(anchor, half), tarn_vec3_add(anchor, half), joint_color,
                        TARN_DEBUG_ON_TOP);
    }
}

// In Play the simulation sweeps, since it knows what else is in use.
static void tidy_shapes(TarnWorld *world) {
    if (!tarn_world_is_playing(world) && tarn_baked_is_crowded(world)) {
        tarn_baked_sweep(world);
    }
}

void tarn_physics_draw_colliders(TarnWorld *world) {
    static void (*const draw[])(TarnWorld *, TarnEntity) = {draw_collider, draw_character, draw_joint};
    for (size_t kind = 0; kind < TARN_COUNT(draw); kind++) {
        for (TarnRows rows = tarn_query_rows(inspector_of(world)->queries[kind]); tarn_rows_next(&rows);) {
            for (uint32_t row = 0; row < rows.count; row++) {
                draw[kind](world, rows.entities[row]);
            }
        }
    }
    tidy_shapes(world);
}

void tarn_physics_draw_subtree(TarnWorld *world, TarnEntity root) {
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        if (!tarn_entity_is_active(world, entity)) {
            continue;
        }
        if (tarn_enabled(world, entity, TarnCollider)) {
            draw_collider(world, entity);
        }
        if (tarn_enabled(world, entity, TarnCharacterController)) {
            draw_character(world, entity);
        }
        if (tarn_enabled(world, entity, TarnJoint)) {
            draw_joint(world, entity);
        }
    }
    tidy_shapes(world);
}

const char *tarn_collider_problem(TarnWorld *world, TarnEntity entity) {
    if (!tarn_has(world, entity, TarnCollider)) {
        return NULL;
    }
    TarnBodyKind kind;
    TarnMat4 rigid;
    TarnShapePart part;
    describe(world, entity, &kind, &rigid, &part);
    return inspector_of(world)->notes.problem;
}

TarnPhysicsCounts tarn_physics_counts(TarnWorld *world) {
    const TarnSimulation *simulation = tarn_world_find_module(world, &tarn_physics_module);
    if (!simulation || !simulation->jolt) {
        return (TarnPhysicsCounts){0};
    }
    uint32_t kinds[TARN_KIND_CHARACTER + 1] = {0};
    for (uint32_t slot = 0; slot < simulation->bodies.count; slot++) {
        kinds[simulation->bodies.items[slot].record.kind]++;
    }
    TarnPhysicsCounts counts = {.static_bodies = kinds[TARN_KIND_STATIC],
                                .kinematic_bodies = kinds[TARN_KIND_KINEMATIC],
                                .dynamic_bodies = kinds[TARN_KIND_DYNAMIC],
                                .triggers = kinds[TARN_KIND_TRIGGER],
                                .characters = kinds[TARN_KIND_CHARACTER],
                                .joints = simulation->joints.count,
                                .contacts = simulation->touches.count};
    tarn_jolt_awake_bodies(simulation->jolt, &counts.awake);
    return counts;
}
