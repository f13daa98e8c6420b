#include "stage.h"

static const TarnVec3 origin = {0, 0, 0};

static TarnEntity jointed(TarnWorld *world, TarnVec3 position, const char *joint, TarnEntity other) {
    TarnEntity entity = stage_add(
        world, "Jointed", position,
        test_format("{'RigidBody': {'angular_damping': 0}, 'Collider': {'size': [0.2, 0.2, 0.2]}, 'Joint': {%s}}",
                    joint));
    tarn_write(world, entity, TarnJoint)->other.id = tarn_entity_id(world, other);
    return entity;
}

TEST(a_pendulum_swings_with_the_period_of_its_length) {
    static const char *const kinds[] = {"'type': 'distance'",
                                        "'type': 'hinge', 'axis': [0, 0, 1], 'anchor': [-0.4, 3.98, 0]"};
    for (size_t kind = 0; kind < TARN_COUNT(kinds); kind++) {
        TarnWorld *world = stage_world();
        TarnEntity bob = jointed(world, tarn_vec3(0.4f, -3.98f, 0), kinds[kind], TARN_NO_ENTITY);
        int crossings[3];
        int count = 0;
        for (int step = 0; step < 400 && count < 3; step++) {
            float before = stage_position(world, bob).x;
            tarn_world_step(world);
            if (before * stage_position(world, bob).x < 0) {
                crossings[count++] = step;
            }
        }
        assert_int_equal(count, 3);
        assert_near((crossings[2] - crossings[0]) / 60.0, 2 * TARN_PI * sqrt(4 / GRAVITY), 0.02);
        assert_near(tarn_vec3_length(stage_position(world, bob)), 4, 0.002);
    }
}

TEST(a_fixed_joint_moves_two_bodies_as_one) {
    TarnWorld *world = stage_world();
    stage_add(world, "Space", origin, "{'PhysicsSettings': {'gravity': [0, 0, 0]}}");
    TarnEntity crate = stage_crate(world, origin);
    TarnEntity stud = jointed(world, tarn_vec3(0.3f, 0, 0), "", crate);
    tarn_body_add_impulse(world, crate, tarn_vec3(4, 0, 0));
    assert_int_equal(stage_count_events(world, 30, TARN_CONTACT_ENTER), 0);
    // The joint holds through a change of shape, which moves the centre of mass.
    tarn_write(world, crate, TarnCollider)->center.y = 0.2f;
    stage_run(world, 30);
    assert_vec3_near(stage_position(world, crate), 2, 0, 0, 0.002);
    assert_vec3_near(stage_position(world, stud), 2.3, 0, 0, 0.002);

    tarn_entity_destroy(world, crate);
    stage_run(world, 60);
    assert_int_equal(tarn_physics_counts(world).joints, 0);
    assert_near(stage_position(world, stud).x, 4.3, 0.002);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(a_hinge_motor_turns_up_to_its_limit) {
    TarnWorld *world = stage_world();
    TarnEntity frame = stage_add(world, "Frame", origin, "{'Collider': {'size': [3, 3, 3]}}");
    TarnEntity door = jointed(world, tarn_vec3(1, 0, 0),
                              "'type': 'hinge', 'anchor': [-1, 0, 0], 'limited': true, 'max_angle': 1,"
                              " 'motor_speed': 1, 'motor_force': 100",
                              frame);
    tarn_write(world, door, TarnCollider)->size = tarn_vec3(2, 2, 0.1f);
    stage_run(world, 30);
    assert_vec3_near(tarn_body_angular_velocity(world, door), 0, 1, 0, 0.02);
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, door), cos(1), 0, -sin(1), 0.02);

    tarn_write(world, door, TarnJoint)->motor_speed = -3;
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, door), 0, 0, 1, 0.03);
}

TEST(a_slider_keeps_to_its_axis_and_limits) {
    TarnWorld *world = stage_world();
    TarnEntity cart = jointed(world, origin, "'type': 'slider', 'axis': [1, -1, 0], 'limited': true, 'max_distance': 2",
                              TARN_NO_ENTITY);
    stage_run(world, 30);
    assert_vec3_near(tarn_body_velocity(world, cart), GRAVITY / 4, -GRAVITY / 4, 0, 0.01);
    stage_run(world, 90);
    assert_vec3_near(stage_position(world, cart), sqrt(2), -sqrt(2), 0, 0.01);
}

TEST(a_rope_hangs_slack_and_a_spring_stretches_by_hookes_law) {
    TarnWorld *world = stage_world();
    TarnEntity weight =
        jointed(world, tarn_vec3(0, -1, 0), "'type': 'distance', 'limited': true, 'max_distance': 3", TARN_NO_ENTITY);
    stage_run(world, 30);
    assert_near(tarn_body_velocity(world, weight).y, -GRAVITY / 2, 0.001);
    stage_run(world, 60);
    assert_near(stage_position(world, weight).y, -3, 0.01);
    tarn_write(world, weight, TarnJoint)->spring_frequency = 1;
    stage_run(world, 300);
    assert_near(stage_position(world, weight).y, -3 - GRAVITY / (4 * TARN_PI * TARN_PI), 0.01);
}

TEST(a_joint_breaks_at_its_force_and_can_be_mended) {
    TarnWorld *world = stage_world();
    TarnEntity lamp = jointed(world, origin, "'break_force': 15", TARN_NO_ENTITY);
    stage_run(world, 20);
    assert_false(tarn_get(world, lamp, TarnJoint)->broken);
    tarn_write(world, lamp, TarnRigidBody)->mass = 2;
    stage_run(world, 30);
    assert_true(tarn_get(world, lamp, TarnJoint)->broken);
    float height = stage_position(world, lamp).y;
    assert_true(height < -1);

    tarn_write(world, lamp, TarnJoint)->break_force = 0;
    tarn_write(world, lamp, TarnJoint)->broken = false;
    stage_run(world, 30);
    assert_near(stage_position(world, lamp).y, height, 0.01);
}
