// After any edits, the bodies are those that a fresh look at the scene would make.
#include "stage.h"

#include "physics/simulation.h"

#define MOST_ENTITIES 40
#define SEEDS 3

static TarnEntity random_entity(const TarnWorld *world, TarnRandom *random) {
    TarnEntity chosen = TARN_NO_ENTITY;
    uint32_t seen = 0;
    TARN_EACH_IN_SCENE(entity, world) {
        chosen = tarn_random_below(random, ++seen) == 0 ? entity : chosen;
    }
    return chosen;
}

static void edit_component(TarnWorld *world, TarnEntity entity, TarnRandom *random) {
    const TarnComponent *components[] = {TARN_ID(TarnRigidBody), TARN_ID(TarnCollider), TARN_ID(TarnPrimitive),
                                         TARN_ID(TarnCharacterController), TARN_ID(TarnJoint)};
    const TarnComponent *component = components[tarn_random_below(random, TARN_COUNT(components))];
    switch (tarn_random_below(random, 12)) {
    case 0:
    case 1:
    case 2:
        tarn_component_remove(world, entity, component);
        break;
    case 3:
        tarn_component_set_enabled(world, entity, component, tarn_random_below(random, 2));
        break;
    case 4:
        tarn_add(world, entity, TarnRigidBody)->type = (TarnBodyType)tarn_random_below(random, 3);
        break;
    case 5:
    case 6:
        tarn_add(world, entity, TarnCollider)->shape = (TarnColliderShape)tarn_random_below(random, 6);
        break;
    case 7:
        tarn_add(world, entity, TarnCollider)->trigger = tarn_random_below(random, 2);
        break;
    case 8:
        tarn_add(world, entity, TarnCollider)->follow_primitive = tarn_random_below(random, 2);
        break;
    case 9:
        tarn_add(world, entity, TarnPrimitive)->shape = tarn_random_below(random, 2) ? TARN_SHAPE_RAMP : TARN_SHAPE_BOX;
        break;
    case 10:
        tarn_add(world, entity, TarnJoint)->other.id = tarn_entity_id(world, random_entity(world, random));
        break;
    default:
        tarn_component_add(world, entity, component);
    }
}

static void edit(TarnWorld *world, TarnRandom *random) {
    TarnEntity entity = random_entity(world, random);
    TarnEntity other = random_entity(world, random);
    TarnEntity parent = tarn_random_below(random, 4) ? other : TARN_NO_ENTITY;
    uint32_t choice = tarn_entity_is_null(entity) ? 0 : tarn_random_below(random, 20);
    if (choice < 3 && tarn_world_entity_count(world) < MOST_ENTITIES) {
        stage_child(world, parent, "Entity", tarn_vec3(0, 2, 0), choice ? "{'Primitive': {}}" : "{}");
    } else if (choice == 3 && tarn_entity_child_count(world, entity) < 2) {
        tarn_entity_destroy(world, entity);
    } else if (choice == 4) {
        tarn_entity_set_parent(world, entity, parent, TARN_NO_ENTITY, NULL);
    } else if (choice == 5) {
        tarn_entity_set_parent(world, entity, tarn_entity_parent(world, entity), TARN_NO_ENTITY, NULL);
    } else if (choice == 6) {
        tarn_entity_set_enabled(world, entity, tarn_random_below(random, 3));
    } else if (choice == 7) {
        tarn_write(world, entity, TarnTransform)->position.x = tarn_random_range(random, -5, 5);
    } else if (choice == 8) {
        float scale = tarn_random_range(random, 0.5f, 2);
        tarn_write(world, entity, TarnTransform)->scale = tarn_vec3(scale, scale, scale);
    } else {
        edit_component(world, entity, random);
    }
}

static void assert_same_body(const TarnSimulation *live, uint32_t live_number, const TarnSimulation *fresh,
                             uint32_t fresh_number) {
    assert_int_equal(live_number != 0, fresh_number != 0);
    if (live_number == 0) {
        return;
    }
    const TarnBody *kept = &live->bodies.items[live_number - 1];
    const TarnBody *made = &fresh->bodies.items[fresh_number - 1];
    assert_int_equal(kept->record.kind, made->record.kind);
    assert_entity(kept->owner, made->owner);
    assert_memory_equal(&kept->record.settings, &made->record.settings, sizeof(TarnJoltBodySettings));
    bool steered = kept->record.steering == TARN_STEERING_DUE;
    TarnVec3 place = steered ? kept->record.target.position : tarn_jolt_body_pose(live->jolt, kept->record.id).position;
    assert_near(tarn_vec3_distance(place, tarn_jolt_body_pose(fresh->jolt, made->record.id).position), 0, 0.01);
    assert_int_equal(kept->parts.count, made->parts.count);
    for (uint32_t index = 0; index < kept->parts.count; index++) {
        const TarnShapePart *first = &kept->parts.items[index];
        const TarnShapePart *second = &made->parts.items[index];
        assert_entity(kept->colliders.items[index], made->colliders.items[index]);
        assert_true(tarn_id_equal(first->baked, second->baked));
        assert_near(tarn_vec3_distance(first->size, second->size), 0, 0.01);
        assert_near(tarn_vec3_distance(first->pose.position, second->pose.position), 0, 0.01);
    }
}

static void assert_agreement(TarnWorld *world) {
    TarnSimulation *live = tarn_world_module(world, &tarn_physics_module);
    tarn_simulation_sync(live, TARN_OCCASION_CALL);
    TarnSimulation *fresh = tarn_simulation_create(world);
    fresh->quiet = true;
    tarn_simulation_sync(fresh, TARN_OCCASION_CALL);
    assert_int_equal(live->bodies.count - live->free_slots.count, fresh->bodies.count);
    assert_int_equal(live->joints.count, fresh->joints.count);
    TARN_EACH_IN_SCENE(entity, world) {
        const TarnNode *kept = tarn_node_find(live, entity);
        const TarnNode *made = tarn_node_find(fresh, entity);
        assert_same_body(live, kept ? kept->body : 0, fresh, made ? made->body : 0);
        assert_same_body(live, kept ? kept->loose : 0, fresh, made ? made->loose : 0);
    }
    tarn_simulation_destroy(fresh);
}

TEST(after_random_edits_the_bodies_agree_with_the_scene) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true, .seed = seed});
        TarnRandom random = {seed};
        for (int round = 0; round < 120; round++) {
            for (uint32_t edits = 1 + tarn_random_below(&random, 12); edits > 0; edits--) {
                edit(world, &random);
            }
            stage_run(world, (int)tarn_random_below(&random, 2));
            assert_agreement(world);
        }
        tarn_world_destroy(world);
    }
}
