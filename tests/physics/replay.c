// A run depends on its scene and its input alone.
#include "stage.h"

#include "core/jobs.h"
#include "ecs/checkpoint.h"
#include "ecs/scene_entity.h"
#include "physics/simulation.h"

static const TarnVec3 origin = {0, 0, 0};
static const char *const kinds[] = {
    "{'RigidBody': {}, 'Collider': {}}",
    "{'RigidBody': {'restitution': 0.5, 'continuous': true}, 'Collider': {'shape': 'sphere'}}",
    "{'RigidBody': {}, 'Collider': {'shape': 'capsule', 'radius': 0.3}}",
    "{'RigidBody': {}, 'Collider': {'shape': 'cylinder'}}",
    "{'RigidBody': {}, 'Collider': {'shape': 'convex'}, 'Primitive': {'shape': 'ramp'}}",
};

static TarnVec3 random_vector(TarnRandom *random, float reach) {
    float x = tarn_random_range(random, -reach, reach);
    float y = tarn_random_range(random, -reach, reach);
    return tarn_vec3(x, y, tarn_random_range(random, -reach, reach));
}

// Some of everything.
static TarnWorld *busy_world(int body_count) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    stage_add(world, "Stairs", tarn_vec3(0, 0.5f, 0),
              "{'Primitive': {'shape': 'stairs', 'size': [4, 1, 4]}, 'Collider': {'follow_primitive': true}}");
    stage_add(world, "Zone", origin, "{'Collider': {'trigger': true, 'size': [5, 5, 5]}}");
    stage_add(world, "Paddle", tarn_vec3(4, 0.5f, 4),
              "{'RigidBody': {'type': 'kinematic'}, 'Collider': {'size': [4, 1, 0.3]}, 'Spin': {'speed': 2}}");
    TarnEntity hero =
        stage_add(world, "Hero", tarn_vec3(-6, 1, 1), "{'CharacterController': {'walk_velocity': [2, 0, 0]}}");
    stage_child(world, hero, "Camera", origin, "{'SpringArm': {'lag': 0.1}}");
    TarnEntity group = stage_add(world, "Group", origin, "{'Transform': {'scale': [1, 1.2, 1]}}");
    TarnEntity last = TARN_NO_ENTITY;
    for (int index = 0; index < body_count; index++) {
        int level = index / 25;
        int row = index / 5 % 5;
        TarnVec3 position = {(float)(index % 5) * 1.3f - 3, (float)level * 1.2f + 1.7f, (float)row * 1.3f - 3};
        TarnEntity body = stage_child(world, index % 7 ? TARN_NO_ENTITY : group, "Body", position, kinds[index % 5]);
        if (index % 6 == 1) {
            TarnJoint *joint = tarn_add(world, body, TarnJoint);
            joint->type = (TarnJointType)(index / 6 % 4);
            joint->other.id = tarn_entity_id(world, last);
            joint->break_force = index % 5 ? 0 : 50;
        }
        if (index % 9 == 2) {
            stage_child(world, body, "Part", tarn_vec3(0.3f, 0, 0), "{'Collider': {'size': [0.5, 0.5, 0.5]}}");
            stage_child(world, body, "Aura", origin, "{'Collider': {'trigger': true, 'shape': 'sphere', 'radius': 1}}");
        }
        last = body;
    }
    return world;
}

static TarnEntity random_body(TarnWorld *world, TarnRandom *random) {
    TarnEntity chosen = TARN_NO_ENTITY;
    uint32_t seen = 0;
    TARN_EACH_IN_SCENE(entity, world) {
        if (tarn_has(world, entity, TarnRigidBody) && tarn_random_below(random, ++seen) == 0) {
            chosen = entity;
        }
    }
    return chosen;
}

// What a game might do before this step. It depends on the step alone.
static void meddle(TarnWorld *world, int step) {
    TarnRandom random = {(uint64_t)step};
    TarnEntity body = random_body(world, &random);
    TarnVec3 vector = random_vector(&random, 3);
    switch (tarn_random_below(&random, 16)) {
    case 0:
        tarn_entity_destroy(world, body);
        break;
    case 1:
        tarn_body_add_force(world, body, tarn_vec3_scale(vector, 50));
        break;
    case 2:
        tarn_write(world, body, TarnTransform)->position = tarn_vec3(vector.x, 5, vector.z);
        break;
    case 3:
        tarn_write(world, body, TarnRigidBody)->type = (TarnBodyType)tarn_random_below(&random, 3);
        break;
    case 4:
        tarn_write(world, body, TarnTransform)->scale.x = 1 + vector.x / 9;
        break;
    case 5:
        tarn_entity_set_enabled(world, body, !tarn_entity_is_enabled(world, body));
        break;
    case 6:
        tarn_write(world, body, TarnRigidBody)->mass = 4 + vector.x;
        break;
    case 7:
        tarn_character_jump(world, tarn_entity_find(world, "/Hero", NULL), 3);
        break;
    case 8:
        // The world's stream of ids is not physics' to restore.
        *tarn_world_id_stream(world) = random;
        stage_add(world, "Spawned", tarn_vec3(vector.x, 6, vector.z), kinds[step % 5]);
        break;
    default:
        break;
    }
}

// Of the bodies, where their entities are, and the events in their order.
static TarnId fingerprint(TarnWorld *world) {
    TarnHasher hasher = {0};
    tarn_physics_module.hash(tarn_world_module(world, &tarn_physics_module), &hasher);
    TARN_EACH_IN_SCENE(entity, world) {
        tarn_hasher_add(&hasher, tarn_get(world, entity, TarnTransform), sizeof(TarnTransform));
    }
    uint32_t count;
    const TarnContact *events = tarn_physics_contacts(world, &count);
    for (const TarnContact *event = events; count > 0; count--, event++) {
        TarnId ids[] = {tarn_entity_id(world, event->colliders[0]), tarn_entity_id(world, event->colliders[1])};
        float numbers[] = {(float)event->kind, event->point.x, event->normal.y, event->speed};
        tarn_hasher_add(&hasher, ids, sizeof(ids));
        tarn_hasher_add(&hasher, numbers, sizeof(numbers));
    }
    return tarn_hasher_finish(&hasher);
}

static void restore_threads(void *unused) {
    (void)unused;
    tarn_jobs_set_thread_count(0);
}

TEST(the_hash_and_the_events_are_the_same_at_1_2_and_4_threads) {
    test_defer(restore_threads, NULL);
    TarnId results[3] = {0};
    for (int run = 0; run < 3; run++) {
        tarn_jobs_set_thread_count(1u << run);
        TarnWorld *world = busy_world(250);
        for (int step = 0; step < 120; step++) {
            meddle(world, step);
            tarn_world_step(world);
            results[run] = tarn_hash_pair(results[run], fingerprint(world));
        }
        assert_true(tarn_physics_counts(world).awake > 128);
        results[run] = tarn_hash_pair(results[run], tarn_world_hash(world));
        assert_true(tarn_id_equal(results[run], results[0]));
    }
}

TEST(the_hash_sees_a_velocity_that_no_field_shows) {
    TarnWorld *world = stage_world();
    TarnEntity crate = stage_crate(world, origin);
    TarnId unasked = tarn_world_hash(world);
    assert_near(stage_height_at(world, 0, 0), 0.5, 0.001);
    assert_true(tarn_id_equal(tarn_world_hash(world), unasked));
    tarn_world_step(world);
    TarnId before = tarn_world_hash(world);
    tarn_body_add_impulse(world, crate, tarn_vec3(1e-3f, 0, 0));
    assert_false(tarn_id_equal(tarn_world_hash(world), before));
}

TEST(looking_from_outside_changes_nothing) {
    TarnWorld *watched = busy_world(30);
    TarnWorld *alone = busy_world(30);
    for (int step = 0; step < 60; step++) {
        TarnWorld *both[] = {watched, alone};
        for (int index = 0; index < 2; index++) {
            // An edit that is taken back before the step, with a look in between.
            TarnEntity floor = tarn_entity_find(both[index], "/Floor", NULL);
            tarn_write(both[index], floor, TarnTransform)->position.y = 30;
            TarnHit hit;
            if (index == 0 && step % 10 == 0) {
                assert_true(tarn_physics_peek_ray(watched, (TarnRay){{0, 50, 0}, {0, -1, 0}}, 99, NULL, &hit));
                assert_near(hit.point.y, 30.5, 0.001);
                tarn_physics_draw_colliders(watched);
            }
            tarn_write(both[index], floor, TarnTransform)->position.y = -0.5f;
            meddle(both[index], step);
            tarn_world_step(both[index]);
        }
        assert_true(tarn_id_equal(tarn_world_hash(watched), tarn_world_hash(alone)));
    }
}

#define RUN_STEPS 300
#define SAVE_EVERY 23

typedef struct Checkpoint {
    TarnSnapshot *scene;
    TarnBuffer physics;
} Checkpoint;

static void free_checkpoint(void *object) {
    Checkpoint *checkpoint = object;
    tarn_snapshot_destroy(checkpoint->scene);
    tarn_buffer_free(&checkpoint->physics);
}

TEST(a_restored_state_goes_on_identically) {
    TarnWorld *world = busy_world(60);
    Checkpoint *checkpoints = TARN_ARENA_NEW(test_arena(), Checkpoint, RUN_STEPS / SAVE_EVERY + 1);
    TarnId expected[RUN_STEPS];
    for (int step = 0; step < RUN_STEPS; step++) {
        // Saved with the edit still to be taken in, which is the harder case.
        meddle(world, step);
        if (step % SAVE_EVERY == 0) {
            Checkpoint *checkpoint = &checkpoints[step / SAVE_EVERY];
            checkpoint->scene = tarn_snapshot_scene(world);
            tarn_physics_module.save(tarn_world_module(world, &tarn_physics_module), &checkpoint->physics);
            test_defer(free_checkpoint, checkpoint);
        }
        tarn_world_step(world);
        expected[step] = fingerprint(world);
    }
    for (int saved = (RUN_STEPS - 1) / SAVE_EVERY; saved >= 0; saved--) {
        // Into the world that made it, and into one that has never run.
        TarnWorld *into = saved % 2 ? world : stage_world();
        const Checkpoint *checkpoint = &checkpoints[saved];
        TarnError error;
        assert_ok(tarn_snapshot_restore(checkpoint->scene, into, &error));
        assert_ok(tarn_physics_module.restore(tarn_world_module(into, &tarn_physics_module), checkpoint->physics.data,
                                              checkpoint->physics.size, &error));
        int first = saved * SAVE_EVERY;
        for (int step = first; step < RUN_STEPS && step < first + 80; step++) {
            if (step > first) {
                meddle(into, step);
            }
            tarn_world_step(into);
            if (!tarn_id_equal(fingerprint(into), expected[step])) {
                fail_msg("restored at step %d, it differs at step %d", first, step);
            }
        }
    }
}

TEST(a_state_that_is_cut_short_is_refused) {
    TarnWorld *world = busy_world(8);
    stage_run(world, 40);
    void *state = tarn_world_module(world, &tarn_physics_module);
    TarnBuffer bytes = {0};
    tarn_physics_module.save(state, &bytes);
    for (size_t size = 1; size < bytes.size; size += bytes.size / 23) {
        TarnError error;
        assert_false(tarn_physics_module.restore(state, bytes.data, size, &error));
        assert_contains(error.message, "cut short");
    }
    tarn_buffer_free(&bytes);
    stage_run(world, 2);
    assert_int_equal(tarn_physics_counts(world).dynamic_bodies, 8);
}

// Slabs that are laid one by one give the broad phase another tree than a restore does.
static TarnId walk_over_slabs(bool restores) {
    TarnWorld *world = stage_world();
    TarnRandom random = {3};
    stage_floor(world);
    for (int index = 0; index < 20; index++) {
        TarnVec3 place = random_vector(&random, 6);
        TarnEntity walker =
            stage_add(world, "Walker", tarn_vec3(place.x, 1.2f, place.z), "{'CharacterController': {}}");
        tarn_write(world, walker, TarnCharacterController)->walk_velocity = tarn_vec3(-place.z, 0, place.y);
    }
    for (int step = 0; step < 90; step++) {
        TarnVec3 place = random_vector(&random, 8);
        TarnEntity slab =
            stage_add(world, "Slab", tarn_vec3(place.x, -0.5f, place.z), "{'Collider': {'size': [6, 1, 6]}}");
        stage_turn(world, slab, tarn_vec3(0, 1, 0), place.y);
        stage_run(world, 1);
        if (restores) {
            TarnBuffer bytes = {0};
            tarn_world_save(world, &bytes);
            assert_true(tarn_world_restore(world, bytes.data, bytes.size, NULL));
            tarn_buffer_free(&bytes);
        }
    }
    return tarn_world_hash(world);
}

TEST(characters_on_floors_that_overlap_walk_the_same_after_a_restore) {
    assert_true(tarn_id_equal(walk_over_slabs(false), walk_over_slabs(true)));
}
