// Contacts, triggers and queries.
#include "stage.h"

static const TarnVec3 origin = {0, 0, 0};
static const TarnVec3 down = {0, -1, 0};

static TarnContact wait_for_event(TarnWorld *world) {
    uint32_t count = 0;
    for (int step = 0; step < 300 && count == 0; step++) {
        tarn_world_step(world);
        tarn_physics_contacts(world, &count);
    }
    assert_int_equal(count, 1);
    return *tarn_physics_contacts(world, &count);
}

TEST(a_contact_says_who_met_where_and_how_hard) {
    TarnWorld *world = stage_world();
    TarnEntity floor = stage_floor(world);
    TarnEntity body = stage_add(world, "Body", tarn_vec3(2, 2.5f, 3), "{'RigidBody': {}}");
    stage_child(world, body, "Head", tarn_vec3(0, 1, 0), "{'Collider': {}}");
    TarnEntity foot = stage_child(world, body, "Foot", origin, "{'Collider': {}}");
    TarnContact event = wait_for_event(world);
    assert_int_equal(event.kind, TARN_CONTACT_ENTER);
    assert_entity(event.bodies[0], floor);
    assert_entity(event.bodies[1], body);
    assert_entity(event.colliders[1], foot);
    assert_vec3_near(event.point, 2, 0, 3, 0.01);
    assert_vec3_near(event.normal, 0, 1, 0, 0.001);
    assert_near(event.speed, sqrtf(2 * GRAVITY * 2), 0.3);
}

TEST(sleep_neither_ends_nor_repeats_a_contact) {
    TarnWorld *world = stage_world();
    stage_add(world, "Floor", origin,
              "{'Primitive': {'shape': 'plane', 'size': [9, 1, 9]}, 'Collider': {'shape': 'mesh'}}");
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 0.5f, 0));
    assert_int_equal(stage_count_events(world, 5, TARN_CONTACT_ENTER), 1);
    assert_int_equal(stage_count_events(world, 90, TARN_CONTACT_EXIT), 0);
    assert_false(tarn_body_is_awake(world, crate));
    tarn_body_add_impulse(world, crate, tarn_vec3(2, 0, 0));
    assert_int_equal(stage_count_events(world, 90, TARN_CONTACT_ENTER), 0);
    assert_false(tarn_body_is_awake(world, crate));

    tarn_write(world, crate, TarnTransform)->position.y = 5;
    assert_int_equal(stage_count_events(world, 1, TARN_CONTACT_EXIT), 1);
    assert_int_equal(tarn_physics_counts(world).contacts, 0);
}

TEST(a_trigger_reports_entering_and_leaving_and_stops_nothing) {
    TarnWorld *world = stage_world();
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 9, 0));
    TarnEntity zone = stage_add(world, "Zone", origin, "{'Collider': {'trigger': true, 'size': [3, 3, 3]}}");
    TarnContact enter = wait_for_event(world);
    assert_int_equal(enter.kind, TARN_TRIGGER_ENTER);
    assert_entity(enter.colliders[0], zone);
    assert_entity(enter.bodies[1], crate);
    assert_near(stage_position(world, crate).y, 1.8, 0.25);
    assert_int_equal(wait_for_event(world).kind, TARN_TRIGGER_EXIT);
    assert_near(stage_position(world, crate).y, -2.3, 0.3);
}

TEST(a_trigger_keeps_what_sleeps_in_it_until_either_goes) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 0.5f, 0));
    stage_run(world, 60);
    TarnEntity zone = stage_add(world, "Zone", origin, "{'Collider': {'trigger': true}}");
    assert_int_equal(stage_count_events(world, 5, TARN_TRIGGER_ENTER), 1);
    assert_int_equal(stage_count_events(world, 90, TARN_TRIGGER_EXIT), 0);
    tarn_write(world, zone, TarnTransform)->position.x = 9;
    assert_int_equal(stage_count_events(world, 1, TARN_TRIGGER_EXIT), 1);
    tarn_write(world, zone, TarnTransform)->position.x = 0;
    assert_int_equal(stage_count_events(world, 90, TARN_TRIGGER_ENTER), 1);
    assert_false(tarn_body_is_awake(world, crate));

    tarn_entity_destroy(world, zone);
    TarnContact exit = wait_for_event(world);
    assert_int_equal(exit.kind, TARN_TRIGGER_EXIT);
    assert_entity(exit.colliders[0], zone);
}

TEST(a_trigger_rides_on_its_body_and_does_not_see_it) {
    TarnWorld *world = stage_world();
    TarnEntity ship = stage_add(world, "Ship", origin,
                                "{'RigidBody': {'gravity_scale': 0, 'start_velocity': [5, 0, 0]}, 'Collider': {}}");
    TarnEntity radar =
        stage_child(world, ship, "Radar", origin, "{'Collider': {'shape': 'sphere', 'radius': 3, 'trigger': true}}");
    TarnEntity buoy =
        stage_add(world, "Buoy", tarn_vec3(10, 2, 0), "{'RigidBody': {'type': 'kinematic'}, 'Collider': {}}");
    TarnContact event = wait_for_event(world);
    assert_entity(event.bodies[0], ship);
    assert_entity(event.colliders[0], radar);
    assert_entity(event.bodies[1], buoy);
    assert_near(stage_position(world, ship).x, 9.5 - sqrt(9 - 1.5 * 1.5), 0.2);
}

TEST(layers_that_pass_each_other_neither_hit_nor_trigger) {
    TarnWorld *world = stage_world();
    stage_add(world, "Rules", origin,
              "{'PhysicsSettings': {'layer_rules': [{'layer': 'debris', 'passes_through': ['player', 'pickup']}]}}");
    stage_floor(world);
    stage_add(world, "Player", tarn_vec3(0, 1, 0), "{'Collider': {'layer': 'player'}}");
    stage_add(world, "Coin", tarn_vec3(0, 2, 0), "{'Collider': {'layer': 'pickup', 'trigger': true}}");
    TarnEntity shard =
        stage_add(world, "Shard", tarn_vec3(0, 4, 0), "{'RigidBody': {}, 'Collider': {'layer': 'debris'}}");
    assert_int_equal(stage_count_events(world, 120, TARN_TRIGGER_ENTER), 0);
    assert_near(stage_position(world, shard).y, 0.5, 0.01);
}

TEST(a_ray_finds_the_nearest_that_its_filter_allows) {
    TarnWorld *world = stage_world();
    TarnEntity floor = stage_floor(world);
    TarnEntity enemy =
        stage_add(world, "Enemy", tarn_vec3(0, 2, 0), "{'Collider': {'shape': 'sphere', 'layer': 'enemy'}}");
    TarnEntity zone = stage_add(world, "Zone", tarn_vec3(0, 5, 0), "{'Collider': {'trigger': true}}");
    TarnRay ray = {{0.3f, 10, 0}, {0, -7, 0}};
    TarnHit hit;
    assert_true(tarn_physics_raycast(world, ray, INFINITY, NULL, &hit));
    assert_entity(hit.entity, enemy);
    assert_near(hit.distance, 7.6, 0.001);
    assert_vec3_near(hit.point, 0.3, 2.4, 0, 0.001);
    assert_vec3_near(hit.normal, 0.6, 0.8, 0, 0.001);
    assert_false(tarn_physics_raycast(world, ray, 7.5f, NULL, &hit));

    assert_true(tarn_physics_raycast(world, ray, 20, &(TarnPhysicsFilter){.triggers = true}, &hit));
    assert_entity(hit.entity, zone);
    assert_true(tarn_physics_raycast(world, ray, 20, &(TarnPhysicsFilter){.ignore = enemy}, &hit));
    assert_entity(hit.entity, floor);
    assert_false(
        tarn_physics_raycast(world, ray, 20, &(TarnPhysicsFilter){.layers = TARN_LAYER_BIT(TARN_LAYER_PLAYER)}, &hit));

    assert_true(tarn_physics_raycast(world, (TarnRay){{0, 2, 0}, down}, 20, NULL, &hit));
    assert_entity(hit.entity, floor);
    assert_false(tarn_physics_raycast(world, (TarnRay){{0, 9, 0}, origin}, 20, NULL, &hit));
    assert_false(tarn_physics_raycast(world, (TarnRay){{NAN, 9, 0}, down}, 20, NULL, &hit));
}

TEST(a_shape_cast_stops_where_the_shape_would_touch) {
    TarnWorld *world = stage_world();
    TarnEntity floor = stage_floor(world);

    static const struct {
        TarnProbe probe;
        float distance;
    } cases[] = {
        {{TARN_COLLIDER_SPHERE, .radius = 2}, 8},
        {{TARN_COLLIDER_BOX, .size = {1, 2, 1}}, 9},
        {{TARN_COLLIDER_CAPSULE, .size = {0, 3, 0}, .radius = 0.5f}, 8.5f},
        {{TARN_COLLIDER_CYLINDER, .size = {0, 3, 0}, .radius = 0.5f, .rotation = {1, 0, 0, 1}}, 9.5f},
    };

    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        TarnProbe probe = cases[index].probe;
        probe.position.y = 10;
        TarnHit hit;
        assert_true(tarn_physics_shape_cast(world, &probe, down, 20, NULL, &hit));
        assert_entity(hit.entity, floor);
        assert_near(hit.distance, cases[index].distance, 0.002);
        assert_near(hit.point.y, 0, 0.002);
        assert_vec3_near(hit.normal, 0, 1, 0, 0.01);
        assert_false(tarn_physics_shape_cast(world, &probe, down, 7, NULL, &hit));
    }
}

TEST(an_overlap_lists_each_collider_once) {
    TarnWorld *world = stage_world();
    TarnEntity stairs =
        stage_add(world, "Stairs", origin, "{'Primitive': {'shape': 'stairs'}, 'Collider': {'shape': 'mesh'}}");
    TarnEntity crate = stage_crate(world, tarn_vec3(2, 0, 0));
    stage_crate(world, tarn_vec3(2, 2, 2));
    TarnProbe probe = {.shape = TARN_COLLIDER_SPHERE, .radius = 2};
    TarnEntity found[4];
    assert_int_equal(tarn_physics_overlap(world, &probe, NULL, found, 4), 2);
    assert_entity(found[0], stairs);
    assert_entity(found[1], crate);
    assert_int_equal(tarn_physics_overlap(world, &probe, NULL, NULL, 0), 2);
    probe.shape = TARN_COLLIDER_MESH;
    assert_int_equal(tarn_physics_overlap(world, &probe, NULL, found, 4), 0);
}
