// The character controller, and the camera that follows it.
#include "stage.h"

static const TarnVec3 origin = {0, 0, 0};

// Its position is that of its feet.
static TarnEntity walker(TarnWorld *world, TarnVec3 position, TarnVec3 velocity) {
    TarnEntity entity = stage_add(world, "Walker", position, "{'CharacterController': {'center': [0, 0.9, 0]}}");
    tarn_write(world, entity, TarnCharacterController)->walk_velocity = velocity;
    return entity;
}

TEST(a_character_walks_at_its_speed_until_a_wall) {
    TarnWorld *world = stage_world();
    TarnEntity floor = stage_floor(world);
    stage_add(world, "Wall", tarn_vec3(5.5f, 0, 0), "{'Collider': {'size': [1, 9, 90]}}");
    TarnEntity hero = walker(world, origin, tarn_vec3(3, 0, 1));
    assert_true(tarn_character_ground(world, hero).grounded);
    assert_entity(tarn_character_ground(world, hero).entity, floor);
    assert_int_equal(stage_count_events(world, 60, TARN_CONTACT_ENTER), 1);
    assert_vec3_near(stage_position(world, hero), 3, 0, 1, 0.002);
    assert_int_equal(stage_count_events(world, 60, TARN_CONTACT_ENTER), 1);
    assert_vec3_near(stage_position(world, hero), 4.6, 0, 2, 0.01);
    assert_vec3_near(tarn_body_velocity(world, hero), 0, 0, 1, 0.01);
    tarn_write(world, hero, TarnCharacterController)->walk_velocity.x = -1;
    assert_int_equal(stage_count_events(world, 30, TARN_CONTACT_EXIT), 1);
}

TEST(a_jump_is_as_high_as_the_formula_says_and_ends_at_a_ceiling) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity hero = walker(world, origin, origin);
    stage_run(world, 5);
    assert_true(tarn_character_jump(world, hero, 5));
    assert_false(tarn_character_ground(world, hero).grounded);
    float peak = 0;
    for (int step = 0; step < 70; step++) {
        tarn_world_step(world);
        peak = tarn_max(peak, stage_position(world, hero).y);
    }
    assert_near(peak, 25 / (2 * GRAVITY), 0.002);
    assert_true(tarn_character_ground(world, hero).grounded);

    stage_add(world, "Ceiling", tarn_vec3(0, 2.5f, 0), "{'Collider': {'size': [9, 1, 9]}}");
    tarn_character_jump(world, hero, 9);
    stage_run(world, 20);
    assert_true(tarn_character_ground(world, hero).grounded);
}

static TarnWorld *world_with_slope(float degrees) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    float rise = 10 * tanf(tarn_radians(degrees));
    TarnEntity ramp = stage_add(world, "Ramp", tarn_vec3(0, rise / 2, -6),
                                "{'Primitive': {'shape': 'ramp'}, 'Collider': {'follow_primitive': true}}");
    tarn_write(world, ramp, TarnPrimitive)->size = tarn_vec3(9, rise, 10);
    return world;
}

TEST(a_character_climbs_stands_on_and_descends_a_gentle_slope) {
    TarnWorld *world = world_with_slope(35);
    TarnEntity hero = walker(world, origin, tarn_vec3(0, 0, -3));
    stage_run(world, 120);
    tarn_write(world, hero, TarnCharacterController)->walk_velocity.z = 0;
    TarnVec3 reached = stage_position(world, hero);
    assert_true(reached.y > 2);
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, hero), reached.x, reached.y, reached.z, 0.002);
    tarn_write(world, hero, TarnCharacterController)->walk_velocity.z = 6;
    for (int step = 0; step < 60; step++) {
        tarn_world_step(world);
        assert_true(tarn_character_ground(world, hero).grounded);
    }
    assert_near(stage_position(world, hero).y, 0, 0.002);
}

TEST(a_character_cannot_climb_or_stand_on_a_steep_slope) {
    TarnWorld *world = world_with_slope(60);
    TarnEntity hero = walker(world, origin, tarn_vec3(0, 0, -3));
    stage_run(world, 120);
    assert_true(stage_position(world, hero).y < 0.1f);
    tarn_write(world, hero, TarnTransform)->position = tarn_vec3(0, 6, -4);
    tarn_write(world, hero, TarnCharacterController)->walk_velocity.z = 0;
    stage_run(world, 180);
    assert_near(stage_position(world, hero).y, 0, 0.01);
}

TEST(a_character_takes_steps_up_to_its_step_height) {
    static const float heights[] = {0.15f, 0.3f, 0.6f};
    for (size_t index = 0; index < TARN_COUNT(heights); index++) {
        TarnWorld *world = stage_world();
        stage_floor(world);
        float total = 5 * heights[index];
        TarnEntity stairs =
            stage_add(world, "Stairs", tarn_vec3(0, total / 2, -2.25f),
                      "{'Primitive': {'shape': 'stairs', 'steps': 5}, 'Collider': {'follow_primitive': true}}");
        tarn_write(world, stairs, TarnPrimitive)->size = tarn_vec3(4, total, 2.5f);
        stage_add(world, "Landing", tarn_vec3(0, total - 0.5f, -13.5f), "{'Collider': {'size': [4, 1, 20]}}");
        TarnEntity hero = walker(world, origin, tarn_vec3(0, 0, -3));
        stage_run(world, 150);
        assert_near(stage_position(world, hero).y, heights[index] < 0.35f ? total : 0, 0.01);
    }
}

TEST(a_character_rides_a_moving_platform) {
    static const TarnVec3 velocities[] = {{2, 0, 0}, {1, 2, 0}, {0, -2, 1}};
    for (size_t index = 0; index < TARN_COUNT(velocities); index++) {
        TarnWorld *world = stage_world();
        TarnEntity platform = stage_add(world, "Platform", tarn_vec3(0, -0.5f, 0),
                                        "{'RigidBody': {'type': 'kinematic'}, 'Collider': {'size': [3, 1, 3]}}");
        TarnEntity hero = walker(world, origin, origin);
        stage_run(world, 40);
        for (int step = 0; step < 180; step++) {
            // There and back, stopping dead at each end.
            TarnVec3 *position = &tarn_write(world, platform, TarnTransform)->position;
            *position =
                tarn_vec3_add(*position, tarn_vec3_scale(velocities[index], step < 120 ? 1.0f / 60 : -1.0f / 60));
            tarn_world_step(world);
            assert_true(tarn_character_ground(world, hero).grounded);
            TarnVec3 below = stage_position(world, platform);
            assert_vec3_near(stage_position(world, hero), below.x, below.y + 0.5, below.z, 0.01);
        }
    }
}

TEST(a_character_goes_round_with_a_turning_platform) {
    TarnWorld *world = stage_world();
    stage_add(world, "Disc", tarn_vec3(0, -0.5f, 0),
              "{'RigidBody': {'type': 'kinematic'}, 'Collider': {'shape': 'cylinder', 'radius': 5},"
              " 'Spin': {'axis': [0, 1, 0], 'speed': 1}}");
    TarnEntity hero = walker(world, tarn_vec3(3, 0, 0), origin);
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, hero), 3 * cos(2), 0, -3 * sin(2), 0.08);
}

TEST(a_character_pushes_light_bodies_and_not_heavy_ones) {
    for (int heavy = 0; heavy < 2; heavy++) {
        TarnWorld *world = stage_world();
        stage_floor(world);
        TarnEntity crate = stage_crate(world, tarn_vec3(1.5f, 0.5f, 0));
        tarn_write(world, crate, TarnRigidBody)->mass = heavy ? 500 : 5;
        walker(world, origin, tarn_vec3(2, 0, 0));
        stage_run(world, 120);
        assert_true(heavy ? stage_position(world, crate).x < 1.52f : stage_position(world, crate).x > 3.5f);
    }
}

TEST(characters_block_each_other_set_off_triggers_and_are_hit_by_rays) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    stage_add(world, "Coin", tarn_vec3(2, 1, 0), "{'Collider': {'trigger': true}}");
    TarnEntity hero = walker(world, origin, tarn_vec3(3, 0, 0));
    walker(world, tarn_vec3(5, 0, 0), origin);
    assert_int_equal(stage_count_events(world, 120, TARN_TRIGGER_ENTER), 1);
    assert_near(stage_position(world, hero).x, 4.2, 0.01);
    assert_near(stage_height_at(world, 5, 0), 1.8, 0.002);

    TarnCharacterController *crouch = tarn_write(world, hero, TarnCharacterController);
    crouch->height = 1;
    crouch->center.y = 0.5f;
    assert_near(stage_height_at(world, stage_position(world, hero).x, 0), 1, 0.002);
    assert_true(tarn_character_ground(world, hero).grounded);
}

TEST(an_impulse_knocks_a_character_back) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity hero = walker(world, origin, origin);
    assert_true(tarn_body_add_impulse(world, hero, tarn_vec3(70 * 3, 70 * GRAVITY / 2, 0)));
    stage_run(world, 60);
    assert_vec3_near(stage_position(world, hero), 3, 0, 0, 0.02);
    stage_run(world, 60);
    assert_vec3_near(tarn_body_velocity(world, hero), 0, 0, 0, 0.001);
}

static TarnVec3 drawn_position(const TarnWorld *world, TarnEntity entity) {
    return tarn_mat4_column(&tarn_get(world, entity, TarnWorldTransform)->matrix, 3);
}

TEST(a_spring_arm_follows_a_body_without_jitter_at_144_frames_a_second) {
    for (int variant = 0; variant < 4; variant++) {
        TarnWorld *world = stage_world();
        TarnEntity ball = stage_add(world, "Ball", origin,
                                    "{'RigidBody': {'gravity_scale': 0, 'start_velocity': [6, 0, 0],"
                                    " 'start_angular_velocity': [0, 0, -12]}, 'Collider': {'shape': 'sphere'}}");
        TarnEntity camera =
            stage_child(world, variant % 2 ? ball : TARN_NO_ENTITY, "Camera", origin, "{'SpringArm': {}}");
        tarn_write(world, camera, TarnSpringArm)->target.id =
            tarn_entity_id(world, variant % 2 ? TARN_NO_ENTITY : ball);
        tarn_write(world, camera, TarnSpringArm)->lag = variant < 2 ? 0 : 0.05f;
        TarnVec3 last = origin;
        TarnVec3 gap = origin;
        for (int frame = 0; frame < 288; frame++) {
            tarn_world_advance(world, 1.0 / 144);
            TarnVec3 now = drawn_position(world, camera);
            TarnVec3 apart = tarn_vec3_subtract(now, drawn_position(world, ball));
            if (frame > 100) {
                // Each frame it moves as far as the last, and the ball stays on the same pixel.
                assert_vec3_near(tarn_vec3_subtract(now, last), 6.0 / 144, 0, 0, 1e-4);
                assert_vec3_near(apart, gap.x, gap.y, gap.z, 1e-4);
            }
            last = now;
            gap = apart;
        }
        assert_near(gap.y, 0.5 + 5 * sin(TARN_PI / 9), 0.001);
    }
}

TEST(a_spring_arm_goes_in_at_once_at_a_wall_and_comes_out_gently) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity hero = walker(world, origin, origin);
    TarnEntity camera =
        stage_child(world, hero, "Camera", origin, "{'SpringArm': {'offset': [0, 1.5, 0], 'pitch': 0}}");
    stage_run(world, 2);
    assert_vec3_near(drawn_position(world, camera), 0, 1.5, 5, 0.002);

    TarnEntity wall = stage_add(world, "Wall", tarn_vec3(0, 0, 2.5f), "{'Collider': {'size': [9, 9, 1]}}");
    tarn_world_step(world);
    assert_near(drawn_position(world, camera).z, 1.75, 0.002);

    tarn_entity_destroy(world, wall);
    stage_run(world, 15);
    assert_near(drawn_position(world, camera).z, 5 - 3.25 * exp(-1), 0.01);

    tarn_write(world, camera, TarnSpringArm)->turn_with_target = true;
    stage_turn(world, hero, tarn_vec3(0, 1, 0), TARN_PI / 2);
    stage_run(world, 180);
    assert_vec3_near(drawn_position(world, camera), 5, 1.5, 0, 0.002);
}
