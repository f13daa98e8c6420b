// Exact placement: from Transforms as they are, whatever is being drawn.
#include "scene/scene_local.h"

static const TarnField transform_fields[] = {
    TARN_FIELD(TarnTransform, position, "Metres from the parent, along its axes."),
    TARN_FIELD(TarnTransform, rotation, "Relative to the parent, as a quaternion x, y, z, w."),
    TARN_FIELD(TarnTransform, scale, "Along the entity's own axes."),
    {0},
};

static const TarnTransform transform_defaults = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

TARN_COMPONENT(TarnTransform, "Transform", .type.help = "Where the entity is, relative to its parent.",
               .type.fields = transform_fields, .type.defaults = &transform_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Scene", .icon = "move");

TarnMat4 tarn_entity_world_matrix(const TarnWorld *world, TarnEntity entity) {
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    for (bool first = true; !tarn_entity_is_null(entity); entity = tarn_entity_parent(world, entity)) {
        const TarnTransform *transform = tarn_get(world, entity, TarnTransform);
        if (transform) {
            TarnMat4 local = tarn_mat4_compose(transform->position, transform->rotation, transform->scale);
            matrix = first ? local : tarn_mat4_multiply(&local, &matrix);
            first = false;
        }
    }
    return matrix;
}

// Rounding leaves a scale of 1 as 0.99999994, which would then clutter files and the inspector.
static float without_noise(float value, float old, float tolerance) {
    if (fabsf(value - old) <= tolerance) {
        return old;
    }
    return fabsf(value - roundf(value)) <= tolerance ? roundf(value) + 0.0f : value;
}

static TarnVec3 vector_without_noise(TarnVec3 value, TarnVec3 old, TarnVec3 tolerance) {
    return tarn_vec3(without_noise(value.x, old.x, tolerance.x), without_noise(value.y, old.y, tolerance.y),
                     without_noise(value.z, old.z, tolerance.z));
}

// A mirror can sit on any axis. Moves it to those that had it, so that an unchanged placement gives the same values.
static void keep_mirrored_axes(TarnTransform *transform, TarnVec3 old_scale) {
    TarnVec3 flip = {old_scale.x * transform->scale.x < 0 ? -1 : 1, old_scale.y * transform->scale.y < 0 ? -1 : 1,
                     old_scale.z * transform->scale.z < 0 ? -1 : 1};
    if (flip.x * flip.y * flip.z > 0 && flip.x + flip.y + flip.z < 3) {
        TarnQuat half_turn = {flip.x > 0, flip.y > 0, flip.z > 0, 0};
        transform->rotation = tarn_quat_multiply(transform->rotation, half_turn);
        transform->scale = tarn_vec3_multiply(transform->scale, flip);
    }
}

bool tarn_entity_set_world_matrix(TarnWorld *world, TarnEntity entity, const TarnMat4 *matrix) {
    const float noise = 4e-7f;
    const TarnTransform *old = tarn_get(world, entity, TarnTransform);
    TarnMat4 parent = tarn_entity_world_matrix(world, tarn_entity_parent(world, entity));
    TarnMat4 inverse;
    if (!old || !tarn_mat4_invert(&parent, &inverse)) {
        return false;
    }
    TarnMat4 local = tarn_mat4_multiply(&inverse, matrix);
    for (int i = 0; i < 16; i++) {
        if (!isfinite(local.m[i] * local.m[i])) {
            return false;
        }
    }
    TarnTransform transform;
    bool exact = tarn_mat4_decompose(&local, &transform.position, &transform.rotation, &transform.scale);
    keep_mirrored_axes(&transform, old->scale);

    TarnQuat new = transform.rotation;
    TarnQuat was = old->rotation;
    float side = new.x * was.x + new.y * was.y + new.z * was.z + new.w * was.w < 0 ? -1 : 1;
    transform.rotation =
        (TarnQuat){without_noise(new.x * side, was.x, noise), without_noise(new.y * side, was.y, noise),
                   without_noise(new.z * side, was.z, noise), without_noise(new.w * side, was.w, noise)};
    TarnVec3 scale = transform.scale;
    transform.scale = vector_without_noise(
        scale, old->scale, tarn_vec3_scale(tarn_vec3(fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)), noise));
    // A root's position is copied, and so has no noise.
    float reach =
        tarn_entity_is_null(tarn_entity_parent(world, entity)) ? 0 : tarn_vec3_length(transform.position) * noise / 2;
    transform.position = vector_without_noise(transform.position, old->position, tarn_vec3(reach, reach, reach));
    tarn_component_set(world, entity, TARN_ID(TarnTransform), &transform);
    return exact;
}
