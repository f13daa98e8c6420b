// Bodies follow the scene in Play, and write themselves back into it.
#include "stage.h"

#include "ecs/module.h"

static const TarnVec3 origin = {0, 0, 0};

TEST(bodies_exist_only_in_play) {
    TarnWorld *world = stage_world_with((TarnWorldDescription){0});
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 5, 0));
    tarn_world_advance(world, 0.1);
    assert_near(stage_position(world, crate).y, 5, 0);
    assert_near(stage_height_at(world, 0, 0), -100, 0);
    assert_false(tarn_body_add_impulse(world, crate, tarn_vec3(1, 0, 0)));
    assert_int_equal(tarn_physics_counts(world).dynamic_bodies, 0);
}

TEST(a_body_under_a_turned_and_scaled_parent_moves_as_a_root_does) {
    static const TarnVec3 scales[] = {{2, 2, 2}, {-2, 2, 2}, {2, -2, 2}};
    for (size_t index = 0; index < TARN_COUNT(scales); index++) {
        TarnWorld *world = stage_world();
        TarnEntity parent = stage_add(world, "Parent", tarn_vec3(3, 4, 5), "{}");
        tarn_write(world, parent, TarnTransform)->scale = scales[index];
        stage_turn(world, parent, tarn_vec3_normalize(tarn_vec3(1, 2, 3)), 1);
        TarnEntity box = stage_child(world, parent, "Box", tarn_vec3(1, 1, 1),
                                     "{'RigidBody': {'angular_damping': 0, 'start_angular_velocity': [0, 1, 0]},"
                                     " 'Collider': {}, 'Transform': {'scale': [0.5, 0.5, 0.5]}}");
        stage_turn(world, box, tarn_vec3(1, 0, 0), 0.3f);
        TarnMat4 before = tarn_entity_world_matrix(world, box);
        stage_run(world, 60);
        TarnMat4 after = tarn_entity_world_matrix(world, box);
        float drop = GRAVITY / 2 * (1 + TARN_FIXED_DELTA);
        assert_vec3_near(tarn_mat4_column(&after, 3), before.m[12], before.m[13] - drop, before.m[14], 0.001);
        for (int axis = 0; axis < 3; axis++) {
            TarnVec3 turned =
                tarn_quat_rotate(tarn_quat_from_axis_angle(tarn_vec3(0, 1, 0), 1), tarn_mat4_column(&before, axis));
            assert_vec3_near(tarn_mat4_column(&after, axis), turned.x, turned.y, turned.z, 0.001);
        }
        assert_vec3_near(tarn_get(world, box, TarnTransform)->scale, 0.5, 0.5, 0.5, 0);
    }
}

TEST(a_body_under_an_unevenly_scaled_parent_keeps_its_scale) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity parent = stage_add(world, "Parent", origin, "{'Transform': {'scale': [1, 3, 2]}}");
    TarnEntity box = stage_child(world, parent, "Box", tarn_vec3(1, 1, 1), "{'RigidBody': {}, 'Collider': {}}");
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, box), 1, 1.5, 2, 0.01);
    assert_vec3_near(tarn_get(world, box, TarnTransform)->scale, 1, 1, 1, 0);
}

TEST(a_body_inside_a_body_is_free_of_it) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity flier = stage_add(world, "Flier", tarn_vec3(0, 9, 0),
                                 "{'RigidBody': {'gravity_scale': 0, 'start_velocity': [2, 0, 0],"
                                 " 'start_angular_velocity': [0, 0, 1]}, 'Collider': {}}");
    TarnEntity inner = stage_child(world, flier, "Inner", tarn_vec3(0, -8, 0), "{'RigidBody': {}, 'Collider': {}}");
    stage_run(world, 180);
    assert_false(tarn_body_is_awake(world, inner));
    assert_vec3_near(stage_position(world, inner), 0, 0.5, 0, 0.01);
    assert_near(stage_position(world, flier).x, 6, 0.001);
}

TEST(setting_a_transform_moves_the_body) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity group = stage_add(world, "Group", origin, "{}");
    TarnEntity crate = stage_child(world, group, "Crate", tarn_vec3(0, 0.5f, 0), "{'RigidBody': {}, 'Collider': {}}");
    stage_run(world, 60);
    assert_false(tarn_body_is_awake(world, crate));
    tarn_write(world, crate, TarnTransform)->position = tarn_vec3(5, 3, 0);
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, crate), 5, 0.5, 0, 0.02);
    tarn_write(world, group, TarnTransform)->position.z = 7;
    assert_near(stage_height_at(world, 5, 7), 1, 0.01);
    tarn_write(world, crate, TarnTransform)->scale.y = 0.5f;
    stage_run(world, 60);
    assert_near(stage_position(world, crate).y, 0.25, 0.01);
}

static void move_floor(TarnWorld *world, TarnEntity floor) {
    tarn_write(world, floor, TarnTransform)->position.x = 200;
}

static void shrink_floor(TarnWorld *world, TarnEntity floor) {
    tarn_write(world, floor, TarnCollider)->size.x = 1;
}

static void remove_collider(TarnWorld *world, TarnEntity floor) {
    tarn_remove(world, floor, TarnCollider);
}

static void disable_collider(TarnWorld *world, TarnEntity floor) {
    tarn_component_set_enabled(world, floor, TARN_ID(TarnCollider), false);
}

static void disable_parent(TarnWorld *world, TarnEntity floor) {
    tarn_entity_set_enabled(world, tarn_entity_parent(world, floor), false);
}

static void destroy_parent(TarnWorld *world, TarnEntity floor) {
    tarn_entity_destroy(world, tarn_entity_parent(world, floor));
    stage_add(world, "Takes its place in the tables", tarn_vec3(0, 90, 0), "{'Collider': {}}");
}

static void reparent_floor(TarnWorld *world, TarnEntity floor) {
    tarn_entity_set_parent(world, floor, stage_add(world, "Far", tarn_vec3(200, 0, 0), "{}"), TARN_NO_ENTITY, NULL);
}

static void make_trigger(TarnWorld *world, TarnEntity floor) {
    tarn_write(world, floor, TarnCollider)->trigger = true;
}

static void let_parent_fall(TarnWorld *world, TarnEntity floor) {
    tarn_add(world, tarn_entity_parent(world, floor), TarnRigidBody)->gravity_scale = 9;
}

static void part_layers(TarnWorld *world, TarnEntity floor) {
    (void)floor;
    stage_add(world, "Rules", origin,
              "{'PhysicsSettings': {'layer_rules': [{'layer': 'scenery', 'passes_through': ['default']}]}}");
}

TEST(a_sleeping_body_falls_however_its_floor_is_taken_away) {
    static void (*const ways[])(TarnWorld *, TarnEntity) = {
        move_floor,     shrink_floor,   remove_collider, disable_collider, disable_parent,
        destroy_parent, reparent_floor, make_trigger,    let_parent_fall,  part_layers};
    for (size_t way = 0; way < TARN_COUNT(ways); way++) {
        TarnWorld *world = stage_world();
        TarnEntity level = stage_add(world, "Level", origin, "{}");
        TarnEntity floor = stage_child(world, level, "Floor", tarn_vec3(0, -0.5f, 0),
                                       "{'Collider': {'size': [40, 1, 40], 'layer': 'scenery'}}");
        TarnEntity crate = stage_crate(world, tarn_vec3(9, 0.5f, 0));
        stage_run(world, 60);
        assert_false(tarn_body_is_awake(world, crate));
        ways[way](world, floor);
        assert_true(stage_count_events(world, 30, TARN_CONTACT_EXIT) >= 1);
        assert_true(stage_position(world, crate).y < -0.5f);
    }
}

TEST(changing_fields_takes_effect) {
    TarnWorld *world = stage_world();
    TarnEntity crate = stage_add(world, "Crate", origin, "{'RigidBody': {'type': 'static'}, 'Collider': {}}");
    stage_run(world, 10);
    assert_near(stage_position(world, crate).y, 0, 0);

    tarn_write(world, crate, TarnRigidBody)->type = TARN_BODY_DYNAMIC;
    stage_run(world, 60);
    tarn_write(world, crate, TarnRigidBody)->gravity_scale = 0;
    tarn_write(world, crate, TarnRigidBody)->mass = 10;
    stage_run(world, 10);
    tarn_body_add_impulse(world, crate, tarn_vec3(10, 0, 0));
    assert_vec3_near(tarn_body_velocity(world, crate), 1, -GRAVITY, 0, 0.001);

    tarn_write(world, crate, TarnRigidBody)->type = TARN_BODY_KINEMATIC;
    TarnVec3 held = stage_position(world, crate);
    stage_run(world, 10);
    assert_vec3_near(stage_position(world, crate), held.x, held.y, held.z, 0);

    tarn_write(world, crate, TarnRigidBody)->start_velocity.z = 3;
    stage_run(world, 60);
    assert_near(stage_position(world, crate).z, 3, 0.001);
}

TEST(changing_gravity_wakes_bodies) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 0.5f, 0));
    stage_run(world, 60);
    TarnEntity settings = stage_add(world, "Settings", origin, "{'PhysicsSettings': {'gravity': [0, 2, 0]}}");
    stage_run(world, 60);
    assert_near(tarn_body_velocity(world, crate).y, 2, 0.001);
    tarn_entity_destroy(world, settings);
    stage_run(world, 6);
    assert_near(tarn_body_velocity(world, crate).y, 2 - GRAVITY / 10, 0.001);
}

TEST(a_kinematic_platform_carries_what_rests_on_it) {
    TarnWorld *world = stage_world();
    TarnEntity platform = stage_add(world, "Platform", tarn_vec3(0, -0.5f, 0),
                                    "{'RigidBody': {'type': 'kinematic'}, 'Collider': {'size': [4, 1, 4]}}");
    TarnEntity crate = stage_crate(world, tarn_vec3(0, 0.5f, 0));
    stage_run(world, 60);
    for (int step = 0; step < 180; step++) {
        tarn_write(world, platform, TarnTransform)->position.x += TARN_FIXED_DELTA;
        tarn_world_step(world);
    }
    assert_near(tarn_body_velocity(world, platform).x, 1, 0.001);
    assert_vec3_near(stage_position(world, crate), 2.9, 0.5, 0, 0.03);
    stage_run(world, 60);
    assert_near(tarn_body_velocity(world, platform).x, 0, 0);
    assert_near(stage_position(world, platform).x, 3, 0.001);

    tarn_write(world, platform, TarnTransform)->position.y = 20;
    assert_true(tarn_body_teleport(world, platform));
    tarn_world_step(world);
    assert_true(tarn_body_velocity(world, crate).y < 0);
}

TEST(a_world_that_sleeps_writes_nothing) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    stage_crate(world, tarn_vec3(0, 0.5f, 0));
    stage_add(world, "Zone", origin, "{'Collider': {'trigger': true}}");
    stage_run(world, 90);
    uint64_t revision = tarn_world_revision(world);
    uint64_t allocations = tarn_allocation_count();
    stage_run(world, 10);
    assert_int_equal(tarn_world_revision(world), revision);
    assert_int_equal(tarn_allocation_count(), allocations);
    assert_int_equal(tarn_physics_counts(world).awake, 0);
}

TEST(a_write_that_a_query_interrupts_is_not_missed) {
    TarnWorld *world = stage_world();
    TarnEntity wall = stage_add(world, "Wall", origin, "{'Collider': {}}");
    tarn_world_step(world);
    TarnTransform *transform = tarn_write(world, wall, TarnTransform);
    assert_near(stage_height_at(world, 0, 0), 0.5, 0.001);
    transform->position.y = 3;
    tarn_world_step(world);
    assert_near(stage_height_at(world, 0, 0), 3.5, 0.001);
}

TEST(a_collider_ten_thousand_deep_belongs_to_the_body_at_the_top) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity top = stage_add(world, "Top", tarn_vec3(0, 0.6f, 0), "{'RigidBody': {}}");
    TarnEntity link = top;
    for (int depth = 0; depth < 10000; depth++) {
        link = tarn_scene_spawn(world, "Link", link);
    }
    tarn_add(world, link, TarnCollider);
    stage_run(world, 20);
    assert_near(stage_position(world, top).y, 0.5, 0.01);
    tarn_entity_destroy(world, top);
    assert_near(stage_height_at(world, 0, 0), 0, 0.001);
}

TEST(an_entity_outside_the_scene_can_have_a_body) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    const TarnComponent *components[] = {TARN_ID(TarnTransform), TARN_ID(TarnRigidBody), TARN_ID(TarnCollider)};
    TarnEntity bare = tarn_entity_create_with(world, components, 3);
    tarn_write(world, bare, TarnTransform)->position.y = 1;
    stage_run(world, 60);
    assert_near(tarn_get(world, bare, TarnTransform)->position.y, 0.5, 0.01);
}

TEST(the_presets_collide) {
    static const char *const names[] = {"dynamic_box", "dynamic_sphere", "character"};
    static const float heights[] = {1, 1, 1.4f};
    for (size_t index = 0; index < TARN_COUNT(names); index++) {
        TarnWorld *world = stage_world();
        tarn_scene_spawn_preset(world, "static_box", NULL, TARN_NO_ENTITY, NULL);
        TarnEntity entity = tarn_scene_spawn_preset(world, names[index], NULL, TARN_NO_ENTITY, NULL);
        tarn_write(world, entity, TarnTransform)->position.y = 2;
        stage_run(world, 90);
        assert_near(stage_position(world, entity).y, heights[index], 0.01);
    }
}
