// Rays, shape casts and overlaps.
#include "physics/inspect.h"
#include "physics/simulation.h"

typedef struct Filter {
    TarnJoltFilter base;
    const TarnSimulation *simulation;
    TarnEntity ignored;
    TarnEntity ignored_owner;
} Filter;

static bool is_not_ignored(const TarnJoltFilter *base, uint32_t id) {
    const Filter *filter = (const Filter *)base;
    const TarnBody *body = &filter->simulation->bodies.items[tarn_slot_of(id)];
    // The colliders of a static owner are apart, and ignoring one of a level's must not ignore them all.
    bool same_owner = body->record.kind != TARN_KIND_STATIC && tarn_entity_equal(body->owner, filter->ignored_owner);
    return !same_owner && !tarn_entity_is_within(filter->simulation->world, body->entity, filter->ignored);
}

static Filter make_filter(const TarnSimulation *simulation, const TarnPhysicsFilter *given) {
    Filter filter = {.base.layers = UINT32_MAX, .simulation = simulation};
    if (!given) {
        return filter;
    }
    filter.base.layers = given->layers ? given->layers : UINT32_MAX;
    filter.base.sensors = given->triggers;
    if (tarn_entity_is_alive(simulation->world, given->ignore)) {
        filter.base.accept = is_not_ignored;
        filter.ignored = given->ignore;
        filter.ignored_owner = tarn_owner_of(simulation->world, given->ignore);
    }
    return filter;
}

// False if there is nowhere to go. An endless distance is cut to the size of the world.
static bool find_path(TarnVec3 direction, float *distance, TarnVec3 *path) {
    float largest = tarn_max(fabsf(direction.x), tarn_max(fabsf(direction.y), fabsf(direction.z)));
    if (!(*distance > 0) || !(largest > 0) || !tarn_vec3_is_within(direction, 3e38f)) {
        return false;
    }
    *distance = tarn_min(*distance, TARN_PHYSICS_REACH);
    direction = tarn_vec3(direction.x / largest, direction.y / largest, direction.z / largest);
    *path = tarn_vec3_scale(tarn_vec3_normalize(direction), *distance);
    return true;
}

static bool report_hit(const TarnSimulation *simulation, const TarnJoltHit *found, float distance, TarnHit *hit) {
    const TarnBody *body = &simulation->bodies.items[tarn_slot_of(found->body)];
    if (hit) {
        *hit = (TarnHit){tarn_body_collider(body, found->part), body->owner, found->point, found->normal,
                         found->fraction * distance};
    }
    return true;
}

static bool cast_ray(const TarnSimulation *simulation, TarnRay ray, float distance, const TarnPhysicsFilter *given,
                     TarnHit *hit) {
    TarnVec3 path;
    if (!simulation || !simulation->jolt || !tarn_vec3_is_within(ray.origin, TARN_PHYSICS_REACH) ||
        !find_path(ray.direction, &distance, &path)) {
        return false;
    }
    Filter filter = make_filter(simulation, given);
    TarnJoltHit found;
    return tarn_jolt_cast_ray(simulation->jolt, ray.origin, path, &filter.base, &found) &&
           report_hit(simulation, &found, distance, hit);
}

bool tarn_physics_raycast(TarnWorld *world, TarnRay ray, float distance, const TarnPhysicsFilter *filter,
                          TarnHit *hit) {
    return cast_ray(tarn_simulation_of(world), ray, distance, filter, hit);
}

// While the bodies lag behind the scene, a second simulation that is never stepped answers in their place.
bool tarn_physics_peek_ray(TarnWorld *world, TarnRay ray, float distance, const TarnPhysicsFilter *filter,
                           TarnHit *hit) {
    if (!tarn_world_is_playing(world)) {
        return false;
    }
    TarnSimulation *simulation = tarn_world_module(world, &tarn_physics_module);
    if (!tarn_watch_collect(simulation, TARN_OCCASION_CALL)) {
        return cast_ray(simulation, ray, distance, filter, hit);
    }
    uint64_t revision = tarn_world_revision(world) + tarn_world_structure_revision(world);
    if (!simulation->stand_in || simulation->stand_in_revision != revision) {
        tarn_simulation_destroy(simulation->stand_in);
        simulation->stand_in = tarn_simulation_create(world);
        simulation->stand_in->quiet = true;
        simulation->stand_in_revision = revision;
        tarn_simulation_sync(simulation->stand_in, TARN_OCCASION_CALL);
    }
    return cast_ray(simulation->stand_in, ray, distance, filter, hit);
}

// NULL for a probe that is unusable.
static TarnJoltShape *probe_shape(TarnWorld *world, const TarnProbe *probe, TarnJoltPose *pose) {
    TarnShapePart part = {.shape = probe->shape};
    *pose = (TarnJoltPose){probe->position, tarn_quat_normalize(probe->rotation)};
    bool usable = tarn_pose_is_usable(*pose) &&
                  tarn_simple_shape_size(probe->shape, probe->size, probe->radius, tarn_vec3(1, 1, 1), &part.size);
    return usable ? tarn_part_shape(world, &part) : NULL;
}

bool tarn_physics_shape_cast(TarnWorld *world, const TarnProbe *probe, TarnVec3 direction, float distance,
                             const TarnPhysicsFilter *filter, TarnHit *hit) {
    const TarnSimulation *simulation = tarn_simulation_of(world);
    TarnVec3 path;
    TarnJoltPose pose;
    TarnJoltShape *shape =
        simulation && find_path(direction, &distance, &path) ? probe_shape(world, probe, &pose) : NULL;
    if (!shape) {
        return false;
    }
    Filter wanted = make_filter(simulation, filter);
    TarnJoltHit found;
    bool any = tarn_jolt_cast_shape(simulation->jolt, shape, pose, path, &wanted.base, &found);
    tarn_jolt_shape_release(shape);
    return any && report_hit(simulation, &found, distance, hit);
}

uint32_t tarn_physics_overlap(TarnWorld *world, const TarnProbe *probe, const TarnPhysicsFilter *filter,
                              TarnEntity *entities, uint32_t capacity) {
    const TarnSimulation *simulation = tarn_simulation_of(world);
    TarnJoltPose pose;
    TarnJoltShape *shape = simulation ? probe_shape(world, probe, &pose) : NULL;
    if (!shape) {
        return 0;
    }
    Filter wanted = make_filter(simulation, filter);
    uint32_t count;
    const TarnJoltHit *found = tarn_jolt_overlap(simulation->jolt, shape, pose, &wanted.base, &count);
    tarn_jolt_shape_release(shape);
    for (uint32_t index = 0; index < count && index < capacity; index++) {
        entities[index] = tarn_body_collider(tarn_body_by_id(simulation, found[index].body), found[index].part);
    }
    return count;
}
