#include "fixture.h"

#include "core/jobs.h"
#include "ecs/scene_entity.h"
#include "scene/play.h"

#include <string.h>

static const char small_tree[] = "{'entities': [{'name': 'A'}, {'name': 'B', 'parent': 'A'}, {'name': 'C', 'parent': "
                                 "'B'}, {'name': 'D', 'parent': 'A'}, {'name': 'E'}]}";

static TarnVec3 drawn_position(const TarnWorld *world, TarnEntity entity) {
    return tarn_mat4_column(&tarn_get(world, entity, TarnWorldTransform)->matrix, 3);
}

TEST(children_keep_their_order_and_a_cycle_is_refused) {
    TarnError error;
    TarnWorld *world = world_from(small_tree);
    assert_ok(tarn_entity_set_parent(world, entity_at(world, "/E"), entity_at(world, "/A"), entity_at(world, "/A/D"),
                                     &error));
    assert_string_equal(outline(world), "A(B(C) E D)");
    assert_false(
        tarn_entity_set_parent(world, entity_at(world, "/A"), entity_at(world, "/A/B/C"), TARN_NO_ENTITY, &error));
    assert_contains(error.message, "\"A\" cannot go under \"C\"");
    assert_false(
        tarn_entity_set_parent(world, entity_at(world, "/A/E"), entity_at(world, "/A/E"), TARN_NO_ENTITY, &error));
    tarn_entity_destroy(world, entity_at(world, "/A/B"));
    assert_string_equal(outline(world), "A(E D)");
    assert_int_equal(tarn_world_entity_count(world), 3);
}

TEST(paths_find_one_entity_or_say_why_not) {
    TarnError error;
    TarnWorld *world = world_from(small_tree);
    TarnEntity slashed = tarn_scene_spawn(world, "In/Out", entity_at(world, "/E"));
    assert_true(tarn_entity_equal(entity_at(world, "/E/In/Out"), slashed));
    tarn_scene_spawn(world, "A", TARN_NO_ENTITY);
    assert_string_equal(tarn_entity_name(world, entity_at(world, "/A/B")), "B");
    assert_true(tarn_entity_is_null(tarn_entity_find(world, "/A", &error)));
    assert_contains(error.message, "ambiguous");
    assert_true(tarn_entity_is_null(tarn_entity_find(world, "/A/B/c", &error)));
    assert_contains(error.message, "\"B\" has no child \"c\"; did you mean \"C\"?");
}

TEST(disabling_reaches_the_subtree_and_follows_reparenting) {
    TarnWorld *world = world_from(small_tree);
    TarnEntity leaf = entity_at(world, "/A/B/C");
    tarn_entity_set_enabled(world, entity_at(world, "/A"), false);
    assert_false(tarn_entity_is_active(world, leaf));
    assert_false(tarn_entity_is_active(world, tarn_scene_spawn(world, "New", leaf)));
    tarn_entity_set_parent(world, entity_at(world, "/A/B"), entity_at(world, "/E"), TARN_NO_ENTITY, NULL);
    assert_true(tarn_entity_is_active(world, entity_at(world, "/E/B/C/New")));
    assert_false(tarn_entity_is_active(world, entity_at(world, "/A/D")));
}

TEST(a_chain_ten_thousand_deep_moves_saves_loads_plays_and_goes) {
    TarnWorld *world = empty_world();
    TarnEntity leaf = TARN_NO_ENTITY;
    for (int i = 0; i < 10000; i++) {
        leaf = tarn_scene_spawn(world, "Link", leaf);
        tarn_write(world, leaf, TarnTransform)->position.x = 1;
    }
    tarn_world_update_transforms(world);
    assert_vec3_near(drawn_position(world, leaf), 10000, 0, 0, 0);
    tarn_write(world, entity_at(world, "/Link"), TarnTransform)->position.y = 2;
    TarnWorld *playing = own_world(tarn_scene_begin_play(world_from(text_of(world)), 0));
    assert_vec3_near(drawn_position(playing, tarn_entity_by_id(playing, tarn_entity_id(world, leaf))), 10000, 2, 0, 0);
    tarn_entity_set_enabled(world, entity_at(world, "/Link"), false);
    assert_false(tarn_entity_is_active(world, leaf));

    const char *before = text_of(world);
    TarnSnapshot *snapshot = tarn_snapshot_scene(world);
    tarn_entity_destroy(world, entity_at(world, "/Link"));
    assert_int_equal(tarn_world_entity_count(world), 0);
    assert_true(tarn_snapshot_restore(snapshot, world, NULL));
    tarn_snapshot_destroy(snapshot);
    assert_true(strcmp(text_of(world), before) == 0);
}

TEST(propagation_agrees_with_the_exact_matrices_under_random_edits) {
    TarnWorld *world = empty_world();
    TarnRandom random = {4};
    TarnEntity entities[700];
    for (uint32_t i = 0; i < TARN_COUNT(entities); i++) {
        entities[i] = tarn_scene_spawn(world, "E", i % 9 ? entities[tarn_random_below(&random, i)] : TARN_NO_ENTITY);
    }
    for (int round = 0; round < 60; round++) {
        for (int edit = 0; edit < 5; edit++) {
            TarnEntity entity = entities[tarn_random_below(&random, TARN_COUNT(entities))];
            float amount = tarn_random_range(&random, -1, 1);
            if (edit == 0) {
                tarn_entity_set_parent(world, entity, entities[tarn_random_below(&random, TARN_COUNT(entities))],
                                       TARN_NO_ENTITY, NULL);
            } else if (edit == 1) {
                tarn_add(world, entity, TarnSpin);
            } else {
                tarn_set(world, entity, TarnTransform,
                         {{amount, 1, 0}, tarn_quat_from_euler(tarn_vec3(amount, 1, 0)), {1, 1.1f, 1}});
            }
        }
        tarn_world_update_transforms(world);
        for (size_t i = 0; i < TARN_COUNT(entities); i++) {
            TarnMat4 exact = tarn_entity_world_matrix(world, entities[i]);
            assert_vec3_near(drawn_position(world, entities[i]), exact.m[12], exact.m[13], exact.m[14], 1e-3);
        }
    }
}

// Large enough for all kinds of pass: families in order, across tables, deeper than a lineage, and with stray parents.
static TarnId propagate_a_large_scene(uint32_t threads) {
    tarn_jobs_set_thread_count(threads);
    TarnWorld *world = empty_world();
    TarnRandom random = {7};
    static TarnEntity entities[30000];
    for (uint32_t i = 0; i < TARN_COUNT(entities); i++) {
        uint32_t first = i - i % 50;
        uint32_t parent = i % 1000 < 50 ? i - 1 : i % 97 == 0 ? tarn_random_below(&random, i) : first + (i - first) / 4;
        entities[i] = tarn_scene_spawn(world, "", i == first ? TARN_NO_ENTITY : entities[parent]);
        if (i % 1000 > 200 && i % 3 == 0) {
            tarn_add(world, entities[i], TarnSpin);
        }
    }
    TarnHasher hasher = {0};
    static const uint32_t strides[] = {1, 7, 49, 343, 2401, 1};
    for (size_t round = 0; round < TARN_COUNT(strides); round++) {
        for (uint32_t i = 0; i < TARN_COUNT(entities); i += strides[round]) {
            // At last, many rows move below parents in a table that is still.
            if (round + 1 == TARN_COUNT(strides) && tarn_has(world, entities[i], TarnSpin)) {
                continue;
            }
            float amount = tarn_random_range(&random, -1, 1);
            tarn_set(world, entities[i], TarnTransform,
                     {{amount, 1, 0}, tarn_quat_from_euler(tarn_vec3(amount, 1, 2)), {1, 1.01f, 0.99f}});
        }
        tarn_world_update_transforms(world);
        for (size_t i = 0; i < TARN_COUNT(entities); i++) {
            const TarnTransform *own = tarn_get(world, entities[i], TarnTransform);
            const TarnWorldTransform *above =
                tarn_get(world, tarn_entity_parent(world, entities[i]), TarnWorldTransform);
            TarnMat4 local = tarn_mat4_compose(own->position, own->rotation, own->scale);
            TarnMat4 expected = above ? tarn_mat4_multiply(&above->matrix, &local) : local;
            const TarnMat4 *placed = &tarn_get(world, entities[i], TarnWorldTransform)->matrix;
            for (int j = 0; j < 16; j++) {
                assert_true(placed->m[j] == expected.m[j]);
            }
            tarn_hasher_add(&hasher, placed, sizeof *placed);
        }
    }
    tarn_jobs_set_thread_count(0);
    return tarn_hasher_finish(&hasher);
}

TEST(propagation_gives_the_same_bits_at_any_thread_count) {
    assert_true(tarn_id_equal(propagate_a_large_scene(1), propagate_a_large_scene(4)));
}

TEST(world_transforms_are_rewritten_only_where_something_moved) {
    TarnWorld *world = empty_world();
    TarnEntity root = tarn_scene_spawn(world, "Root", TARN_NO_ENTITY);
    TarnEntity last = root;
    for (int i = 1; i < 5120; i++) {
        last = tarn_scene_spawn(world, "Child", root);
    }
    TarnQuery *moved = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_CHANGED(TarnWorldTransform)}});
    const uint32_t expected[] = {5120, 0, 256, 5120};
    for (int round = 0; round < 4; round++) {
        if (round >= 2) {
            tarn_write(world, round == 2 ? last : root, TarnTransform)->position.x = 1;
        }
        tarn_world_update_transforms(world);
        uint32_t count = 0;
        for (TarnRows rows = tarn_query_rows(moved); tarn_rows_next(&rows);) {
            count += rows.count;
        }
        assert_int_equal(count, expected[round]);
    }
}

TEST(what_the_fixed_step_moves_is_drawn_evenly_at_144_frames_a_second) {
    TarnWorld *edited = world_from("{'entities': [{'name': 'Hub', 'components': {'Spin': {'speed': 1}}}, {'name': "
                                   "'Rim', 'parent': 'Hub', 'components': {'Transform': {'position': [0, 0, 1]}}}]}");
    TarnWorld *world = own_world(tarn_scene_begin_play(edited, 0));
    TarnEntity rim = entity_at(world, "/Hub/Rim");
    for (int frame = 1; frame <= 144; frame++) {
        tarn_world_advance(world, 1.0 / 144);
        // Drawing trails the simulation by one step.
        double angle = fmax(frame / 144.0 - 1.0 / 60, 0);
        assert_vec3_near(drawn_position(world, rim), sin(angle), 0, cos(angle), 1e-5);
    }
    TarnMat4 exact = tarn_entity_world_matrix(world, rim);
    assert_near(exact.m[12], sin(1.0), 1e-5);
    tarn_entity_teleport(world, entity_at(world, "/Hub"));
    tarn_world_update_transforms(world);
    assert_near(drawn_position(world, rim).x, sin(1.0), 1e-5);
}

TEST(play_is_the_same_however_the_scene_came_to_be) {
    TarnWorld *edited = world_from(small_tree);
    tarn_add(edited, entity_at(edited, "/E"), TarnSpin);
    tarn_add(edited, entity_at(edited, "/A/B"), TarnSpin);
    tarn_write(edited, entity_at(edited, "/A"), TarnTransform)->position.x = -0.0f;
    TarnWorld *worlds[] = {own_world(tarn_scene_begin_play(edited, 0)),
                           own_world(tarn_scene_begin_play(world_from(text_of(edited)), 0))};
    TarnId start = tarn_world_hash(worlds[0]);
    for (int i = 0; i < 2; i++) {
        tarn_scene_spawn(worlds[i], "Made in Play", TARN_NO_ENTITY);
        tarn_world_step(worlds[i]);
        TarnRows rows =
            tarn_query_rows(tarn_query_create(worlds[i], &(TarnQueryDescription){.terms = {TARN_READ(TarnSpin)}}));
        assert_true(tarn_rows_next(&rows));
        assert_string_equal(tarn_entity_name(worlds[i], rows.entities[0]), "B");
        tarn_rows_stop(&rows);
    }
    assert_true(tarn_id_equal(tarn_world_hash(worlds[0]), tarn_world_hash(worlds[1])));
    assert_false(tarn_id_equal(tarn_world_hash(worlds[0]), start));
}

TEST(a_partial_snapshot_restores_its_entities_and_leaves_the_others) {
    TarnError error;
    TarnWorld *world = world_from(small_tree);
    TarnSnapshot *snapshot =
        tarn_snapshot_entities(world, (TarnEntity[]){entity_at(world, "/A/B"), entity_at(world, "/A/D")}, 2);
    tarn_entity_destroy(world, entity_at(world, "/A/D"));
    tarn_add(world, entity_at(world, "/A/B"), TarnSpin);
    tarn_entity_set_parent(world, entity_at(world, "/A/B"), entity_at(world, "/E"), TARN_NO_ENTITY, NULL);
    tarn_entity_set_name(world, entity_at(world, "/E/B/C"), "Kept");
    assert_ok(tarn_snapshot_restore(snapshot, world, &error));
    tarn_snapshot_destroy(snapshot);
    assert_string_equal(outline(world), "A(B(Kept) D) E");
    assert_false(tarn_has(world, entity_at(world, "/A/B"), TarnSpin));
}

static void describe_changes(TarnWorld *world, const TarnChanges *changes, void *context) {
    const char *first =
        changes->changed_count > 0 ? tarn_entity_name(world, tarn_entity_by_id(world, changes->changed[0])) : "";
    tarn_buffer_format(context, "+%u ~%u%s -%u; ", changes->created_count, changes->changed_count, first,
                       changes->destroyed_count);
}

TEST(subscribers_get_each_frames_changes_as_one_group) {
    TarnWorld *world = world_from(small_tree);
    TarnBuffer news = {0};
    uint32_t subscription = tarn_scene_subscribe(world, describe_changes, &news);
    tarn_write(world, entity_at(world, "/A"), TarnTransform)->position.x = 1;
    tarn_entity_set_name(world, entity_at(world, "/A"), "Z");
    tarn_entity_destroy(world, tarn_scene_spawn(world, "Brief", TARN_NO_ENTITY));
    tarn_add(world, tarn_scene_spawn(world, "New", TARN_NO_ENTITY), TarnSpin);
    tarn_entity_destroy(world, entity_at(world, "/Z/B/C"));
    tarn_world_advance(world, 0.01);
    tarn_world_advance(world, 0.01);
    tarn_scene_unsubscribe(world, subscription);
    tarn_scene_clear(world);
    tarn_scene_publish_changes(world);
    assert_string_equal(news.data, "+1 ~1Z -1; ");
    tarn_buffer_free(&news);
}

TEST(spin_turns_each_row_as_the_quaternion_functions_do) {
    TarnWorld *world = own_world(tarn_world_create(&(TarnWorldDescription){.playing = true}));
    TarnRandom random = {9};
    TarnEntity entities[103];
    TarnQuat expected[TARN_COUNT(entities)];
    for (size_t i = 0; i < TARN_COUNT(entities); i++) {
        TarnSpin spin = {{tarn_random_range(&random, -2, 2), tarn_random_range(&random, -2, 2), 1},
                         tarn_random_range(&random, -50, 50)};
        spin.axis = i % 7 ? spin.axis : tarn_vec3(0, 0, 0);
        TarnQuat start = tarn_quat_from_euler(tarn_vec3((float)i, 1, 2));
        entities[i] = tarn_scene_spawn(world, "", TARN_NO_ENTITY);
        tarn_write(world, entities[i], TarnTransform)->rotation = start;
        *tarn_add(world, entities[i], TarnSpin) = spin;
        expected[i] = tarn_quat_multiply(start, tarn_quat_from_axis_angle(spin.axis, spin.speed / TARN_FIXED_RATE));
    }
    tarn_world_step(world);
    for (size_t i = 0; i < TARN_COUNT(entities); i++) {
        TarnQuat found = tarn_get(world, entities[i], TarnTransform)->rotation;
        assert_vec3_near(tarn_vec3(found.x, found.y, found.z), expected[i].x, expected[i].y, expected[i].z, 5e-7);
        assert_near(found.w, expected[i].w, 5e-7);
    }
}
