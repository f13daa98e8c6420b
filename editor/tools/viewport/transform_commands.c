// transform.translate, .rotate, .scale and .look_at.
//
// Each works out new Transforms from those that it found. A drag sends its whole change again with "amend" in each
// frame, so no error builds up, and a drag that comes back to its start has changed nothing.
#include "tools/viewport/settings.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/vectors.h"

#define LEAST_SCALE 1e-4f
#define REACH 1e9f

typedef struct Start {
    TarnEntity entity;
    TarnTransform transform;
    uint32_t parent; // into Grip.parents
} Start;

typedef struct Parent {
    TarnMat4 matrix;
    TarnMat4 inverse;
    TarnMat4 unturn; // the inverse of its rotation and mirror alone
    TarnQuat rotation;
    float handedness;
} Parent;

// The entities of the last transform command, as it found them.
typedef struct Grip {
    uint64_t world_serial;
    bool taken;
    TARN_ARRAY(Start) starts;
    TARN_ARRAY(Parent) parents;
} Grip;

static void *create_grip(TarnEditor *editor, TarnError *error) {
    (void)editor;
    (void)error;
    return TARN_NEW(Grip);
}

static void destroy_grip(void *state) {
    Grip *grip = state;
    tarn_array_free(&grip->starts);
    tarn_array_free(&grip->parents);
    tarn_free(grip);
}

static const TarnEditorModule grip_module = {.name = "transform", .create = create_grip, .destroy = destroy_grip};

static bool describe_parent(const TarnWorld *world, TarnEntity entity, Parent *parent) {
    parent->matrix = tarn_placed_matrix(world, entity);
    TarnVec3 position;
    TarnVec3 scale;
    tarn_mat4_decompose(&parent->matrix, &position, &parent->rotation, &scale);
    parent->handedness = tarn_mat4_determinant(&parent->matrix) < 0 ? -1 : 1;
    TarnMat4 turn = tarn_mat4_compose(tarn_vec3(0, 0, 0), parent->rotation, tarn_vec3(parent->handedness, 1, 1));
    return tarn_mat4_invert(&turn, &parent->unturn) && tarn_mat4_invert(&parent->matrix, &parent->inverse);
}

static bool take_hold(TarnCall *call, Grip *grip, const TarnEntityList *targets) {
    grip->starts.count = 0;
    grip->parents.count = 0;
    TarnEntity last_parent = TARN_NO_ENTITY;
    for (uint32_t i = 0; i < targets->count; i++) {
        TarnEntity entity = targets->items[i];
        const TarnTransform *transform = tarn_get(call->world, entity, TarnTransform);
        if (!transform) {
            continue;
        }
        TarnEntity above = tarn_entity_parent(call->world, entity);
        if (grip->parents.count == 0 || !tarn_entity_equal(above, last_parent)) {
            Parent parent;
            if (!describe_parent(call->world, above, &parent)) {
                return tarn_fail(call->error, "\"%s\" cannot be placed while its parent's scale is zero",
                                 tarn_entity_name(call->world, entity));
            }
            tarn_array_push(&grip->parents, parent);
            last_parent = above;
        }
        tarn_array_push(&grip->starts, (Start){entity, *transform, grip->parents.count - 1});
    }
    return true;
}

static const Grip *grip_of(TarnCall *call) {
    Grip *grip = tarn_editor_module(call->editor, &grip_module);
    if (tarn_call_bool(call, "amend", false)) {
        if (tarn_call_json(call, "entities")) {
            tarn_call_reject(call, "\"amend\" takes the entities of the command before; leave out \"entities\"");
            return NULL;
        }
        if (!grip->taken || grip->world_serial != tarn_editor_world_serial(call->editor)) {
            tarn_fail(call->error, "There is no earlier transform in this scene to amend");
            return NULL;
        }
        return grip;
    }
    TarnEntityList targets;
    if (!tarn_call_targets(call, &targets)) {
        return NULL;
    }
    grip->taken = take_hold(call, grip, &targets);
    grip->world_serial = tarn_editor_world_serial(call->editor);
    tarn_array_free(&targets);
    return grip->taken ? grip : NULL;
}

static bool is_within_reach(TarnVec3 vector) {
    return fabsf(vector.x) <= REACH && fabsf(vector.y) <= REACH && fabsf(vector.z) <= REACH;
}

static bool put(TarnCall *call, TarnEntity entity, const TarnTransform *transform) {
    if (!is_within_reach(transform->position) || !is_within_reach(transform->scale)) {
        return tarn_fail(call->error, "That would take the position or scale of \"%s\" past the limit of 1,000,000,000",
                         tarn_entity_name(call->world, entity));
    }
    tarn_component_set(call->world, entity, TARN_ID(TarnTransform), transform);
    return true;
}

static bool is_local(const TarnCall *call) {
    return tarn_call_option(call, "space", TARN_SPACE_WORLD) == TARN_SPACE_LOCAL;
}

static TarnVec3 moved(const Parent *parent, TarnVec3 position, TarnVec3 world_offset) {
    return tarn_tidy_sum(position, tarn_mat4_direction(&parent->inverse, world_offset));
}

// One of the entity's own directions as the world sees it, at its own length.
static TarnVec3 own_direction(const Parent *parent, const TarnTransform *transform, TarnVec3 direction) {
    TarnVec3 seen = tarn_mat4_direction(&parent->matrix, tarn_quat_rotate(transform->rotation, direction));
    return tarn_vec3_scale(tarn_vec3_normalize(seen), tarn_vec3_length(direction));
}

static bool translate(TarnCall *call) {
    TarnVec3 offset = tarn_call_vec3(call, "offset", tarn_vec3(0, 0, 0));
    bool local = is_local(call);
    const Grip *grip = grip_of(call);
    for (uint32_t i = 0; grip && i < grip->starts.count; i++) {
        const Start *start = &grip->starts.items[i];
        const Parent *parent = &grip->parents.items[start->parent];
        TarnTransform transform = start->transform;
        transform.position =
            moved(parent, transform.position, local ? own_direction(parent, &transform, offset) : offset);
        if (!put(call, start->entity, &transform)) {
            return false;
        }
    }
    return grip != NULL;
}

static float tidy_part(float value) {
    float nearest = roundf(value * 2) / 2 + 0.0f;
    return fabsf(value - nearest) < 3e-7f ? nearest : value;
}

static TarnQuat tidy_rotation(TarnQuat rotation) {
    rotation = tarn_quat_normalize(rotation);
    float sign = rotation.w < 0 ? -1 : 1;
    return (TarnQuat){tidy_part(rotation.x * sign), tidy_part(rotation.y * sign), tidy_part(rotation.z * sign),
                      tidy_part(rotation.w * sign)};
}

// Under a parent that is stretched, a true turn would need shear. The entity then turns as if the stretch were not
// there, so that its own scale never changes.
static TarnTransform turned(const Parent *parent, TarnTransform transform, TarnVec3 axis, float angle,
                            const TarnVec3 *pivot) {
    if (pivot) {
        TarnVec3 arm = tarn_vec3_subtract(tarn_mat4_point(&parent->matrix, transform.position), *pivot);
        TarnVec3 swung = tarn_quat_rotate(tarn_quat_from_axis_angle(axis, angle), arm);
        transform.position = moved(parent, transform.position, tarn_vec3_subtract(swung, arm));
    }
    TarnQuat turn = tarn_quat_from_axis_angle(tarn_mat4_direction(&parent->unturn, axis), angle * parent->handedness);
    transform.rotation = tidy_rotation(tarn_quat_multiply(turn, transform.rotation));
    return transform;
}

static bool rotate(TarnCall *call) {
    TarnVec3 axis = tarn_vec3_normalize(tarn_call_vec3(call, "axis", tarn_vec3(0, 1, 0)));
    float angle = (float)remainder(tarn_call_number(call, "angle", 0), 2 * 3.14159265358979323846);
    TarnVec3 pivot = tarn_call_vec3(call, "pivot", tarn_vec3(0, 0, 0));
    bool has_pivot = tarn_call_json(call, "pivot") != NULL;
    bool local = is_local(call);
    if (!(tarn_vec3_length(axis) > 0.5f)) {
        return tarn_call_reject(call, "\"axis\" must be a direction, such as [0, 1, 0]");
    }
    if (local && has_pivot) {
        return tarn_call_reject(call, "\"pivot\" is a place in the world, so it needs \"space\": \"world\"");
    }
    const Grip *grip = grip_of(call);
    for (uint32_t i = 0; grip && i < grip->starts.count; i++) {
        const Start *start = &grip->starts.items[i];
        TarnTransform transform = start->transform;
        if (fabsf(angle) > 1e-6f && local) {
            transform.rotation =
                tidy_rotation(tarn_quat_multiply(transform.rotation, tarn_quat_from_axis_angle(axis, angle)));
        } else if (fabsf(angle) > 1e-6f) {
            transform = turned(&grip->parents.items[start->parent], transform, axis, angle, has_pivot ? &pivot : NULL);
        }
        if (!put(call, start->entity, &transform)) {
            return false;
        }
    }
    return grip != NULL;
}

static TarnVec3 stretched(TarnVec3 vector, TarnQuat axes, TarnVec3 factor) {
    return tarn_quat_rotate(axes, tarn_vec3_multiply(tarn_quat_rotate(tarn_quat_inverse(axes), vector), factor));
}

static float scaled(float scale, float factor) {
    if (fabsf(factor - 1) < 1e-6f) {
        return scale;
    }
    float result = tarn_tidy(scale * factor, fabsf(scale * factor));
    return fabsf(result) < LEAST_SCALE ? copysignf(LEAST_SCALE, scale) : result;
}

static bool scale(TarnCall *call) {
    TarnVec3 factor = tarn_call_vec3(call, "factor", tarn_vec3(1, 1, 1));
    TarnVec3 pivot = tarn_call_vec3(call, "pivot", tarn_vec3(0, 0, 0));
    TarnQuat axes = tarn_quat_normalize(tarn_call_quat(call, "axes", TARN_QUAT_IDENTITY));
    bool has_pivot = tarn_call_json(call, "pivot") != NULL;
    if (!(factor.x > 0 && factor.y > 0 && factor.z > 0)) {
        return tarn_call_reject(call, "Each part of \"factor\" must be above 0");
    }
    if (!has_pivot && tarn_call_json(call, "axes")) {
        return tarn_call_reject(call, "\"axes\" needs a \"pivot\"; without one, each entity scales along its own axes");
    }
    TarnVec3 growth = tarn_vec3_subtract(factor, tarn_vec3(1, 1, 1));
    const Grip *grip = grip_of(call);
    for (uint32_t i = 0; grip && i < grip->starts.count; i++) {
        const Start *start = &grip->starts.items[i];
        const Parent *parent = &grip->parents.items[start->parent];
        TarnTransform transform = start->transform;
        TarnVec3 own = factor;
        if (has_pivot) {
            TarnVec3 arm = tarn_vec3_subtract(tarn_mat4_point(&parent->matrix, transform.position), pivot);
            transform.position = moved(parent, transform.position, stretched(arm, axes, growth));
            for (uint32_t axis = 0; axis < 3; axis++) {
                TarnVec3 direction = own_direction(parent, &transform, tarn_unit_axis(axis));
                own = tarn_vec3_with(own, axis, tarn_vec3_length(stretched(direction, axes, factor)));
            }
        }
        transform.scale = tarn_vec3(scaled(transform.scale.x, own.x), scaled(transform.scale.y, own.y),
                                    scaled(transform.scale.z, own.z));
        if (!put(call, start->entity, &transform)) {
            return false;
        }
    }
    return grip != NULL;
}

// clang-format off
#define TARGET_PARAMETERS                                                                                              \
    TARN_PARAMETER("entities", ENTITIES, "By default the selection, without what is locked. A child of another one "   \
                                         "follows it, and is not changed itself."),                                    \
    TARN_PARAMETER("amend", BOOL, "Replaces the last transform command instead of adding to it, as a drag does.")
// clang-format on

TARN_COMMAND(translate, .name = "transform.translate", .title = "Move",
             .help = "Moves entities, whatever their parents.", .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("offset", VEC3, "Metres."),
                            TARN_PARAMETER("space", STRING,
                                           "Along the world's axes (the default), or each entity's own.",
                                           .options = tarn_gizmo_space_names),
                            TARGET_PARAMETERS});

TARN_COMMAND(rotate, .name = "transform.rotate", .title = "Rotate", .help = "Turns entities, whatever their parents.",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {
                 TARN_REQUIRED("axis", VEC3, "What to turn about."),
                 TARN_REQUIRED("angle", NUMBER, "Radians, counter-clockwise as seen from the axis's tip."),
                 TARN_PARAMETER("pivot", VEC3, "A place in the world to turn about; by default each entity's origin."),
                 TARN_PARAMETER("space", STRING, "Whether the axis is the world's (the default), or each entity's own.",
                                .options = tarn_gizmo_space_names),
                 TARGET_PARAMETERS});

TARN_COMMAND(scale, .name = "transform.scale", .title = "Scale",
             .help = "Multiplies the scale of entities. It never comes nearer to zero than 0.0001.",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("factor", VEC3, "For each axis; above 0."),
                            TARN_PARAMETER("pivot", VEC3,
                                           "A place in the world from which all spread. Without it, each "
                                           "entity scales in place, along its own axes."),
                            TARN_PARAMETER("axes", QUAT,
                                           "With a pivot: the rotation of the factor's axes; by default the world's."),
                            TARGET_PARAMETERS});

static bool look_at(TarnCall *call) {
    TarnVec3 point = tarn_call_vec3(call, "point", tarn_vec3(0, 0, 0));
    const Grip *grip = grip_of(call);
    for (uint32_t i = 0; grip && i < grip->starts.count; i++) {
        const Start *start = &grip->starts.items[i];
        const Parent *parent = &grip->parents.items[start->parent];
        TarnTransform transform = start->transform;
        TarnVec3 forward = tarn_vec3_subtract(tarn_mat4_point(&parent->inverse, point), transform.position);
        if (tarn_vec3_length(forward) == 0) {
            return tarn_call_reject(call, "point: \"%s\" is there itself",
                                    tarn_entity_name(call->world, start->entity));
        }
        transform.rotation = tarn_quat_look(forward, tarn_mat4_direction(&parent->inverse, tarn_vec3(0, 1, 0)));
        if (!put(call, start->entity, &transform)) {
            return false;
        }
    }
    return grip != NULL;
}

TARN_COMMAND(look_at, .name = "transform.look_at", .title = "Look At", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Turns entities, such as a camera or a light, so that they face a point, upright.",
             .parameters = {TARN_REQUIRED("point", VEC3, "In the world.", .min = -REACH, .max = REACH),
                            TARGET_PARAMETERS});
