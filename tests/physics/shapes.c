// Colliders take the shape that their fields, their scale and their entities' geometry give.
#include "stage.h"

static const TarnVec3 origin = {0, 0, 0};

TEST(each_shape_rests_at_its_own_height) {
    static const struct {
        const char *components;
        float height;
    } cases[] = {
        {"'Collider': {'size': [1, 3, 2]}", 1.5f},
        {"'Collider': {'shape': 'sphere', 'radius': 0.7}", 0.7f},
        {"'Collider': {'shape': 'capsule', 'radius': 0.3, 'size': [1, 2, 1]}", 1},
        {"'Collider': {'shape': 'capsule', 'radius': 0.6, 'size': [1, 0.2, 1]}", 0.6f},
        {"'Collider': {'shape': 'cylinder', 'radius': 2, 'size': [1, 0.6, 1]}", 0.3f},
        {"'Collider': {'shape': 'convex'}, 'Primitive': {'size': [1, 0.8, 1]}", 0.4f},
        {"'Collider': {'center': [0, 0.25, 0]}", 0.25f},
        {"'Collider': {}, 'Transform': {'scale': [2, -0.5, 2]}", 0.25f},
        {"'Collider': {'shape': 'sphere'}, 'Transform': {'scale': [1, 1, 3]}", 1.5f},
        {"'Collider': {'shape': 'convex'}, 'Primitive': {}, 'Transform': {'scale': [-3, 2, 3]}", 1},
        {"'Collider': {'size': [0.02, 0.02, 0.02]}", 0.01f},
    };

    // The floor is the sixth shape.
    TarnWorld *world = stage_world();
    stage_add(world, "Floor", origin,
              "{'Primitive': {'shape': 'plane', 'size': [200, 1, 20]}, 'Collider': {'shape': 'mesh'}}");
    TarnEntity bodies[TARN_COUNT(cases)];
    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        bodies[index] = stage_add(world, "Body", tarn_vec3(6 * (float)index + 2, cases[index].height + 0.01f, 0),
                                  test_format("{'RigidBody': {}, %s}", cases[index].components));
    }
    stage_run(world, 90);
    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        assert_near(stage_position(world, bodies[index]).y, cases[index].height, 0.006);
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(a_collider_follows_its_primitive) {
    TarnWorld *world = stage_world();
    TarnEntity block =
        stage_add(world, "Block", origin, "{'Primitive': {'size': [4, 2, 4]}, 'Collider': {'follow_primitive': true}}");
    assert_near(stage_height_at(world, 1.9f, 1.9f), 1, 0.001);
    tarn_write(world, block, TarnPrimitive)->size.y = 4;
    assert_near(stage_height_at(world, 1.9f, 1.9f), 2, 0.001);

    tarn_write(world, block, TarnPrimitive)->shape = TARN_SHAPE_SPHERE;
    assert_near(stage_height_at(world, 1, 0), sqrt(3), 0.001);
    tarn_write(world, block, TarnTransform)->scale.y = 0.5f;
    assert_near(stage_height_at(world, 1, 0), sqrt(3) / 2, 0.04);
    tarn_write(world, block, TarnTransform)->scale.y = 1;

    tarn_write(world, block, TarnPrimitive)->shape = TARN_SHAPE_CYLINDER;
    assert_near(stage_height_at(world, 1.9f, 0), 2, 0.001);
    assert_near(stage_height_at(world, 1.9f, 1.9f), -100, 0);

    tarn_write(world, block, TarnPrimitive)->shape = TARN_SHAPE_PLANE;
    assert_near(stage_height_at(world, 1.9f, 1.9f), 0, 0.001);

    tarn_write(world, block, TarnPrimitive)->shape = TARN_SHAPE_RAMP;
    assert_near(stage_height_at(world, 0, -1), 1, 0.001);
    assert_near(stage_height_at(world, 0, 1.5f), -1.5, 0.001);

    tarn_write(world, block, TarnPrimitive)->shape = TARN_SHAPE_STAIRS;
    tarn_write(world, block, TarnPrimitive)->steps = 4;
    for (int step = 0; step < 4; step++) {
        assert_near(stage_height_at(world, 0, 1.9f - (float)step), step - 1, 0.001);
        assert_near(stage_height_at(world, 0, 1.1f - (float)step), step - 1, 0.001);
    }
}

TEST(children_make_one_compound_body) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity table =
        stage_add(world, "Table", tarn_vec3(0, 3, 0), "{'RigidBody': {}, 'Transform': {'scale': [2, 2, 2]}}");
    TarnEntity legs = stage_child(world, table, "Legs", tarn_vec3(0, -0.5f, 0), "{}");
    TarnEntity left = stage_child(world, legs, "Left", tarn_vec3(-1, 0, 0), "{'Collider': {}}");
    TarnEntity right = stage_child(world, legs, "Right", tarn_vec3(1, 0, 0), "{'Collider': {}}");
    stage_run(world, 120);
    assert_vec3_near(stage_position(world, table), 0, 2, 0, 0.01);
    assert_int_equal(tarn_physics_counts(world).dynamic_bodies, 1);
    assert_int_equal(tarn_physics_counts(world).static_bodies, 1);
    assert_near(stage_height_at(world, 0, 0), 0, 0.001);

    TarnHit hit;
    assert_true(tarn_physics_raycast(world, (TarnRay){{2, 9, 0}, {0, -1, 0}}, 20, NULL, &hit));
    assert_entity(hit.entity, right);
    assert_entity(hit.body, table);

    tarn_entity_destroy(world, left);
    assert_near(stage_height_at(world, -2, 0), 0, 0.001);
    tarn_write(world, legs, TarnTransform)->position.z = 4;
    assert_near(stage_height_at(world, 2, 8), 2, 0.02);
}

TEST(a_mesh_collider_takes_its_subtree) {
    TarnWorld *world = stage_world();
    TarnEntity root = stage_add(world, "Model", origin, "{'Collider': {'shape': 'mesh'}}");
    TarnEntity group = stage_child(world, root, "Group", tarn_vec3(0, 1, 0), "{}");
    TarnEntity first = stage_child(world, group, "First", tarn_vec3(-3, 0, 0), "{'Primitive': {}}");
    stage_child(world, group, "Second", tarn_vec3(3, 0, 0), "{'Primitive': {}, 'Transform': {'scale': [-1, 1, 1]}}");
    stage_child(world, root, "Loose", tarn_vec3(9, 0, 0), "{'Primitive': {}, 'RigidBody': {'type': 'kinematic'}}");
    TarnEntity crate = stage_crate(world, tarn_vec3(3, 2.2f, 0));
    stage_run(world, 60);
    assert_near(stage_position(world, crate).y, 2, 0.01);
    assert_near(stage_height_at(world, -3, 0), 1.5, 0.001);
    assert_near(stage_height_at(world, 0, 0), -100, 0);
    assert_near(stage_height_at(world, 9, 0), -100, 0);

    stage_child(world, group, "Third", tarn_vec3(0, 2, 0), "{'Primitive': {}}");
    assert_near(stage_height_at(world, 0, 0), 3.5, 0.001);
    tarn_write(world, first, TarnTransform)->position.y = 1;
    assert_near(stage_height_at(world, -3, 0), 2.5, 0.001);
    tarn_entity_set_enabled(world, first, false);
    assert_near(stage_height_at(world, -3, 0), -100, 0);
    tarn_entity_set_enabled(world, first, true);
    assert_near(stage_height_at(world, -3, 0), 2.5, 0.001);
    assert_true(tarn_entity_set_parent(world, first, TARN_NO_ENTITY, TARN_NO_ENTITY, NULL));
    assert_near(stage_height_at(world, -3, 0), -100, 0);

    tarn_write(world, root, TarnCollider)->shape = TARN_COLLIDER_CONVEX;
    assert_true(stage_height_at(world, 1.5f, 0) > 2);
}

TEST(a_sheared_box_collides_where_it_is_drawn) {
    TarnWorld *world = stage_world();
    TarnEntity parent = stage_add(world, "Parent", origin, "{'Transform': {'scale': [4, 1, 1]}}");
    stage_turn(world, stage_child(world, parent, "Box", origin, "{'Collider': {}}"), tarn_vec3(0, 0, 1), TARN_PI / 4);
    assert_near(stage_height_at(world, 0, 0), sqrt(0.5), 0.001);
    assert_near(stage_height_at(world, 2, 0), sqrt(0.5) - 0.5, 0.001);
}

TEST(bad_values_give_one_message_that_names_the_entity) {
    static const struct {
        const char *components;
        const char *message;
    } cases[] = {
        {"{'Collider': {'size': [1, 0, 1]}}", "size, radius or scale is zero"},
        {"{'RigidBody': {}, 'Collider': {'shape': 'sphere', 'radius': 0}}", "size, radius or scale is zero"},
        {"{'RigidBody': {}, 'Collider': {}, 'Transform': {'scale': [0, 0, 0]}}", "size, radius or scale is zero"},
        {"{'Collider': {'size': [1e30, 1, 1]}}", "too large"},
        {"{'Collider': {}, 'Transform': {'position': [1e30, 1, 1]}}", "too far out"},
        {"{'RigidBody': {}, 'Collider': {'shape': 'mesh'}, 'Primitive': {}}", "collides as its convex hull"},
        {"{'Collider': {'shape': 'convex'}}", "has no mesh"},
        {"{'RigidBody': {}}", "has no Collider"},
        {"{'CharacterController': {'radius': 0}}", "CharacterController is left out"},
        {"{'Joint': {}}", "no dynamic or kinematic RigidBody"},
    };

    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        TarnWorld *world = stage_world();
        const char *name = test_format("Bad%zu", index);
        uint32_t before = test_log_count(TARN_LOG_WARNING, cases[index].message);
        TarnEntity entity = stage_add(world, name, origin, cases[index].components);
        for (int step = 0; step < 5; step++) {
            tarn_world_step(world);
            tarn_write(world, entity, TarnTransform)->position.y += 1;
        }
        assert_int_equal(test_log_count(TARN_LOG_WARNING, name), 1);
        assert_int_equal(test_log_count(TARN_LOG_WARNING, cases[index].message), before + 1);
    }
}

TEST(a_missing_mesh_is_named) {
    TarnWorld *world = stage_world();
    TarnEntity rock = stage_add(world, "Rock", origin, "{'Collider': {'shape': 'mesh'}}");
    tarn_write(world, rock, TarnCollider)->mesh = tarn_asset_ref("assets/rock.glb#mesh/Rock");
    stage_run(world, 3);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "\"assets/rock.glb#mesh/Rock\", which does not load"), 1);
    assert_contains(tarn_collider_problem(world, rock), "rock.glb");
}

TEST(a_dynamic_mesh_collider_still_lands) {
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity rock = stage_add(world, "Rock", tarn_vec3(0, 1, 0),
                                "{'RigidBody': {}, 'Collider': {'shape': 'mesh'}, 'Primitive': {}}");
    stage_run(world, 90);
    assert_near(stage_position(world, rock).y, 0.5, 0.01);
}

// Code can write into any field what files and commands refuse.
TEST(no_number_in_any_field_spoils_the_rest_of_the_world) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, 0, -1, 3e38f, 1e-30f};
    const TarnComponent *components[] = {
        TARN_ID(TarnTransform), TARN_ID(TarnRigidBody),           TARN_ID(TarnCollider),
        TARN_ID(TarnJoint),     TARN_ID(TarnCharacterController), TARN_ID(TarnSpringArm)};
    TarnWorld *world = stage_world();
    stage_floor(world);
    TarnEntity witness = stage_crate(world, tarn_vec3(40, 0.5f, 40));
    for (size_t which = 0; which < TARN_COUNT(components); which++) {
        for (const TarnField *field = components[which]->type.fields; field->name; field++) {
            bool numeric =
                field->type == TARN_FIELD_FLOAT || field->type == TARN_FIELD_VEC3 || field->type == TARN_FIELD_QUAT;
            for (size_t index = 0; numeric && index < 4 * TARN_COUNT(odd); index++) {
                TarnEntity parent = stage_add(world, "Parent", origin, "{}");
                TarnEntity entity = stage_child(world, parent, "Odd", tarn_vec3(0, 0.5f, 0),
                                                "{'RigidBody': {}, 'Collider': {}, 'Joint': {'limited': true}}");
                tarn_write(world, entity, TarnCollider)->shape = (TarnColliderShape)(index % 4);
                tarn_write(world, entity, TarnJoint)->type = (TarnJointType)(index % 4);
                *(float *)((char *)tarn_component_add(world, entity, components[which]) + field->offset) =
                    odd[index / 4];
                tarn_body_add_impulse(world, entity, tarn_vec3(odd[index / 4], 1, 0));
                stage_run(world, 3);
                TarnVec3 velocity = tarn_body_velocity(world, entity);
                assert_true(isfinite(velocity.x + velocity.y + velocity.z));
                tarn_entity_destroy(world, parent);
            }
        }
    }
    assert_near(stage_position(world, witness).y, 0.5, 0.01);
}
