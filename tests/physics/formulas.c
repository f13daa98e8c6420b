// Bodies move as the textbook says.
#include "stage.h"

TEST(free_fall_follows_half_g_t_squared) {
    TarnWorld *world = stage_world();
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 100, 0));
    stage_run(world, 120);
    // Stepping the velocity first adds half a step's travel.
    assert_near(stage_position(world, crate).y, 100 - GRAVITY / 2 * 2 * (2 + TARN_FIXED_DELTA), 0.001);
    assert_vec3_near(tarn_body_velocity(world, crate), 0, -GRAVITY * 2, 0, 0.001);
}

TEST(a_bounce_reaches_restitution_squared_of_the_drop) {
    static const float restitutions[] = {0.5f, 0.8f, 1};
    for (size_t index = 0; index < TARN_COUNT(restitutions); index++) {
        TarnWorld *world = stage_world();
        stage_floor(world);
        TarnEntity ball =
            stage_add(world, "Ball", tarn_vec3(0, 5.5f, 0), "{'RigidBody': {}, 'Collider': {'shape': 'sphere'}}");
        tarn_write(world, ball, TarnRigidBody)->restitution = restitutions[index];
        stage_run(world, 65);
        float peak = 0;
        for (int step = 0; step < 70; step++) {
            tarn_world_step(world);
            peak = tarn_max(peak, stage_position(world, ball).y - 0.5f);
        }
        // The ball can be one step's travel, 0.17 m, into the floor when it turns.
        assert_near(peak, 5 * restitutions[index] * restitutions[index], 0.17);
    }
}

static float speed_after_a_second_on_a_slope(float angle, float friction, const char *components) {
    TarnWorld *world = stage_world();
    TarnEntity slope = stage_add(world, "Slope", tarn_vec3(0, 0, 0),
                                 "{'RigidBody': {'type': 'static'}, 'Collider': {'size': [60, 1, 9]}}");
    TarnEntity body = stage_add(world, "Body", tarn_vec3(-sinf(angle), cosf(angle), 0), components);
    TarnEntity both[] = {slope, body};
    for (int index = 0; index < 2; index++) {
        stage_turn(world, both[index], tarn_vec3(0, 0, 1), angle);
        tarn_write(world, both[index], TarnRigidBody)->friction = friction;
    }
    stage_run(world, 60);
    return tarn_vec3_length(tarn_body_velocity(world, body));
}

TEST(a_box_slides_down_a_slope_by_coulombs_law) {
    const char *box = "{'RigidBody': {}, 'Collider': {}}";
    float angle = tarn_radians(30);
    assert_near(speed_after_a_second_on_a_slope(angle, 0, box), GRAVITY * sinf(angle), 0.01);
    assert_near(speed_after_a_second_on_a_slope(angle, 0.3f, box), GRAVITY * (sinf(angle) - 0.3f * cosf(angle)), 0.02);
    assert_near(speed_after_a_second_on_a_slope(angle, 0.62f, box), 0, 0.001);
}

TEST(a_ball_rolls_down_at_five_sevenths_of_sliding) {
    const char *ball = "{'RigidBody': {'angular_damping': 0}, 'Collider': {'shape': 'sphere'}}";
    assert_near(speed_after_a_second_on_a_slope(0.4f, 1, ball), GRAVITY * sinf(0.4f) * 5 / 7, 0.02);
}

TEST(a_stack_of_ten_boxes_stays_up) {
    for (int can_sleep = 0; can_sleep < 2; can_sleep++) {
        TarnWorld *world = stage_world();
        stage_floor(world);
        TarnEntity top = TARN_NO_ENTITY;
        for (int level = 0; level < 10; level++) {
            top = stage_crate(world, tarn_vec3(0, 0.5f + (float)level, 0));
            tarn_write(world, top, TarnRigidBody)->can_sleep = can_sleep;
        }
        stage_run(world, 1200);
        assert_vec3_near(stage_position(world, top), 0, 9.5, 0, 0.06);
        assert_int_equal(tarn_physics_counts(world).awake, can_sleep ? 0 : 10);
    }
}

TEST(forces_and_impulses_follow_newton) {
    TarnWorld *world = stage_world();
    TarnEntity box = stage_add(world, "Box", tarn_vec3(0, 0, 0),
                               "{'RigidBody': {'mass': 6, 'gravity_scale': 0, 'angular_damping': 0}, 'Collider': {}}");
    assert_true(tarn_body_add_impulse(world, box, tarn_vec3(12, 0, 0)));
    for (int step = 0; step < 60; step++) {
        assert_true(tarn_body_add_force(world, box, tarn_vec3(0, 0, 18)));
        assert_true(tarn_body_add_torque(world, box, tarn_vec3(0, 2, 0)));
        tarn_world_step(world);
    }
    stage_run(world, 10);
    // A cube of 6 kg and 1 m has a moment of 1.
    assert_vec3_near(tarn_body_velocity(world, box), 2, 0, 3, 0.001);
    assert_vec3_near(tarn_body_angular_velocity(world, box), 0, 2, 0, 0.001);

    assert_true(tarn_body_teleport(world, box));
    TarnVec3 edge = tarn_vec3_add(stage_position(world, box), tarn_vec3(0.5f, 0, 0));
    assert_true(tarn_body_add_impulse_at(world, box, tarn_vec3(0, 6, 0), edge));
    assert_true(tarn_body_add_angular_impulse(world, box, tarn_vec3(1, 0, 0)));
    assert_vec3_near(tarn_body_velocity(world, box), 0, 1, 0, 0.001);
    assert_vec3_near(tarn_body_angular_velocity(world, box), 1, 0, 3, 0.001);
}

TEST(damping_decays_exponentially) {
    TarnWorld *world = stage_world();
    TarnEntity box = stage_add(
        world, "Box", tarn_vec3(0, 0, 0),
        "{'RigidBody': {'gravity_scale': 0, 'linear_damping': 0.5, 'start_velocity': [10, 0, 0]}, 'Collider': {}}");
    stage_run(world, 120);
    assert_near(tarn_body_velocity(world, box).x, 10 * exp(-1), 0.02);
}

TEST(an_elastic_collision_keeps_momentum_and_energy) {
    TarnWorld *world = stage_world();
    stage_add(world, "Space", tarn_vec3(0, 0, 0), "{'PhysicsSettings': {'gravity': [0, 0, 0]}}");
    TarnEntity light =
        stage_add(world, "Light", tarn_vec3(-3, 0, 0),
                  "{'RigidBody': {'restitution': 1, 'start_velocity': [4, 0, 0]}, 'Collider': {'shape': 'sphere'}}");
    TarnEntity heavy =
        stage_add(world, "Heavy", tarn_vec3(0, 0, 0), "{'RigidBody': {'mass': 3}, 'Collider': {'shape': 'sphere'}}");
    stage_run(world, 60);
    assert_vec3_near(tarn_body_velocity(world, light), -2, 0, 0, 0.01);
    assert_vec3_near(tarn_body_velocity(world, heavy), 2, 0, 0, 0.01);
}

TEST(locked_axes_do_not_move) {
    TarnWorld *world = stage_world();
    TarnEntity box = stage_add(world, "Box", tarn_vec3(0, 0, 0),
                               "{'RigidBody': {'locks': ['move_y', 'turn_x', 'turn_z']}, 'Collider': {}}");
    tarn_body_add_impulse_at(world, box, tarn_vec3(1, 1, 1), tarn_vec3(0.5f, 0.2f, -0.5f));
    stage_run(world, 60);
    assert_vec3_near(stage_position(world, box), 1, 0, 1, 0.001);
    TarnVec3 spin = tarn_body_angular_velocity(world, box);
    assert_true(spin.x == 0 && spin.y < -1 && spin.z == 0);

    tarn_write(world, box, TarnRigidBody)->locks = 63;
    stage_run(world, 10);
    assert_vec3_near(stage_position(world, box), 1, 0, 1, 0.001);
    assert_false(tarn_body_add_impulse(world, box, tarn_vec3(1, 0, 0)));
}

TEST(continuous_collision_stops_a_bullet_at_a_thin_wall) {
    for (int continuous = 0; continuous < 2; continuous++) {
        TarnWorld *world = stage_world();
        stage_add(world, "Wall", tarn_vec3(10.7f, 0, 0), "{'Collider': {'size': [0.05, 9, 9]}}");
        TarnEntity bullet = stage_add(
            world, "Bullet", tarn_vec3(0, 0, 0),
            "{'RigidBody': {'start_velocity': [200, 0, 0]}, 'Collider': {'shape': 'sphere', 'radius': 0.05}}");
        tarn_write(world, bullet, TarnRigidBody)->continuous = continuous;
        assert_int_equal(stage_count_events(world, 4, TARN_CONTACT_ENTER), continuous);
        stage_run(world, 6);
        assert_true((stage_position(world, bullet).x < 10.7f) == continuous);
    }
}
