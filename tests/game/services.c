#include "world.h"

static TarnEntity find(TarnWorld *world, const char *name) {
    return tarn_game_find(world, name, TARN_NO_ENTITY);
}

static void go_to(TarnWorld *world, const char *scene) {
    TarnError error;
    assert_ok(tarn_game_change_scene(world, tarn_asset_ref(scene), &error));
    tarn_world_step(world);
    assert_string_equal(tarn_game_scene(world).path, scene);
}

static void write_levels(void) {
    test_write("town.json",
               test_quoted("{'entities': [{'name': 'Town', 'components': {'Transform': {'position': [5, 0, 0]}}},"
                           "{'name': 'Hero', 'parent': 'Town', 'components': {'Persistent': {}}},"
                           "{'name': 'Sword', 'parent': 'Hero'}, {'name': 'Well', 'parent': 'Town'}]}"));
    test_write("cave.json", test_quoted("{'entities': [{'name': 'Bat', 'components': {'Tags': {'tags': ['foe']}}}]}"));
}

TEST(persistent_entities_are_carried_over_and_never_doubled) {
    write_levels();
    TarnWorld *world = start_quest();
    go_to(world, "town.json");
    TarnEntity hero = find(world, "Hero");
    TarnEntity sword = tarn_game_find(world, "Sword", hero);
    assert_true(tarn_entity_is_null(tarn_game_find(world, "Well", hero)));
    go_to(world, "cave.json");
    assert_int_equal(tarn_world_entity_count(world), 3);
    assert_true(tarn_entity_equal(tarn_entity_parent(world, sword), hero));
    assert_vec3_near(tarn_get(world, hero, TarnTransform)->position, 5, 0, 0, 0);
    go_to(world, "town.json");
    assert_int_equal(tarn_world_entity_count(world), 4);
    assert_true(tarn_entity_equal(find(world, "Hero"), hero));
    assert_true(tarn_entity_is_null(find(world, "Bat")));
}

TEST(a_scene_that_cannot_be_read_fails_at_once_and_changes_nothing) {
    TarnError error;
    write_levels();
    test_write("bad.json", "{\"entities\": [\n{]}");
    TarnWorld *world = start_quest();
    go_to(world, "town.json");
    assert_false(tarn_game_change_scene(world, tarn_asset_ref("bad.json"), &error));
    assert_contains(error.message, "bad.json:2:");
    assert_true(tarn_entity_is_null(tarn_game_add_scene(world, tarn_asset_ref("none.json"), &error)));
    assert_contains(error.message, "none.json");
    tarn_world_step(world);
    assert_int_equal(tarn_world_entity_count(world), 4);
}

TEST(scenes_are_added_beside_the_current_one_and_removed) {
    write_levels();
    TarnWorld *world = start_quest();
    go_to(world, "town.json");
    TarnEntity first = tarn_game_add_scene(world, tarn_asset_ref("cave.json"), NULL);
    TarnEntity second = tarn_game_add_scene(world, tarn_asset_ref("cave.json"), NULL);
    TarnEntity foes[2];
    assert_int_equal(tarn_game_find_tagged(world, "foe", foes, 2), 2);
    assert_true(tarn_entity_is_within(world, foes[0], first) && tarn_entity_is_within(world, foes[1], second));
    assert_false(tarn_id_equal(tarn_entity_id(world, foes[0]), tarn_entity_id(world, foes[1])));
    tarn_entity_set_tag(world, foes[0], "foe", false);
    tarn_entity_set_tag(world, second, "foe", true);
    assert_false(tarn_entity_has_tag(world, foes[0], "foe"));
    assert_int_equal(tarn_game_find_tagged(world, "foe", NULL, 0), 2);
    assert_true(tarn_game_remove_scene(world, tarn_asset_ref("cave.json")));
    assert_false(tarn_game_remove_scene(world, tarn_asset_ref("cave.json")));
    assert_int_equal(tarn_world_entity_count(world), 4);
}

TEST(the_time_scale_changes_how_often_steps_come_and_a_pause_stops_them) {
    TarnWorld *world = start_quest();

    const struct {
        float scale;
        bool paused;
        uint64_t steps;
    } cases[] = {{1, false, 60}, {0.25f, false, 15}, {3, false, 180}, {3, true, 0}, {0, false, 0}};

    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        tarn_game_set_time_scale(world, cases[i].scale);
        tarn_game_set_paused(world, cases[i].paused);
        uint64_t before = tarn_world_frame(world)->step;
        for (int frame = 0; frame < 60; frame++) {
            tarn_world_step(world);
        }
        assert_int_equal(tarn_world_frame(world)->step - before, cases[i].steps);
        assert_near(tarn_world_frame(world)->delta, (double)cases[i].steps / 3600, 1e-7);
        assert_near(tarn_world_frame(world)->real_delta, TARN_FIXED_DELTA, 1e-7);
    }
    assert_false(tarn_id_equal(tarn_world_hash(world), tarn_world_hash(start_quest())));
}

TEST(random_numbers_follow_their_seed_and_fill_their_range_evenly) {
    TarnWorld *world = start_quest();
    tarn_game_set_seed(world, 9);
    double first = tarn_game_random(world);
    int counts[6] = {0};
    for (int roll = 0; roll < 60000; roll++) {
        int64_t face = tarn_game_random_integer(world, -2, 3);
        assert_true(face >= -2 && face <= 3);
        counts[(uint64_t)(face + 2) % TARN_COUNT(counts)]++;
    }
    for (size_t face = 0; face < TARN_COUNT(counts); face++) {
        assert_near(counts[face], 10000, 400);
    }
    assert_true(tarn_game_random_integer(world, INT64_MIN, INT64_MAX) !=
                tarn_game_random_integer(world, INT64_MIN, INT64_MAX));
    assert_int_equal(tarn_game_random_integer(world, 4, 4), 4);
    tarn_game_set_seed(world, 9);
    assert_near(tarn_game_random(world), first, 0);
}

TEST(points_go_to_the_screen_and_back_through_the_chosen_camera) {
    TarnWorld *world = start_quest();
    TarnVec2 point;
    assert_false(tarn_game_world_to_screen(world, (TarnVec3){0, 0, -1}, &point));
    tarn_add(world, tarn_scene_spawn(world, "First", TARN_NO_ENTITY), TarnCamera);
    TarnEntity camera = tarn_scene_spawn(world, "Second", TARN_NO_ENTITY);
    assert_false(tarn_game_set_camera(world, camera, NULL));
    tarn_add(world, camera, TarnCamera)->fov = (float)M_PI / 2;
    tarn_write(world, camera, TarnTransform)->position.z = 10;
    assert_true(tarn_game_set_camera(world, camera, NULL));
    tarn_world_step(world);
    assert_true(tarn_game_world_to_screen(world, (TarnVec3){0, 5, 0}, &point));
    assert_near(point.x, 400, 0.01);
    assert_near(point.y, 150, 0.01);
    TarnRay ray;
    assert_true(tarn_game_screen_ray(world, point, &ray));
    assert_near(ray.direction.y / ray.direction.z, -0.5, 1e-4);
    assert_false(tarn_game_world_to_screen(world, (TarnVec3){0, 0, 11}, &point));
}

TEST(active_entities_are_found_and_counted_by_component) {
    TarnWorld *world = start_quest();
    assert_true(tarn_entity_is_null(tarn_game_find_with(world, TARN_ID(TarnSpin))));
    TarnEntity first = tarn_scene_spawn(world, "First", TARN_NO_ENTITY);
    TarnEntity second = tarn_scene_spawn(world, "Second", TARN_NO_ENTITY);
    tarn_add(world, first, TarnSpin);
    tarn_add(world, second, TarnSpin);
    assert_true(tarn_entity_equal(tarn_game_find_with(world, TARN_ID(TarnSpin)), first));
    assert_int_equal(tarn_game_count_with(world, TARN_ID(TarnSpin)), 2);
    tarn_entity_set_enabled(world, first, false);
    assert_true(tarn_entity_equal(tarn_game_find_with(world, TARN_ID(TarnSpin)), second));
    tarn_entity_destroy(world, second);
    assert_int_equal(tarn_game_count_with(world, TARN_ID(TarnSpin)), 0);
    assert_true(tarn_entity_is_null(tarn_game_find_with(world, TARN_ID(TarnSpin))));
}

TEST(a_formatted_text_is_written_only_when_it_differs) {
    TarnWorld *world = start_quest();
    TarnEntity element = tarn_scene_spawn(world, "Score", TARN_NO_ENTITY);
    assert_false(tarn_gui_set_text(world, element, "%d", 1));
    tarn_add(world, element, TarnGuiButton);
    assert_true(tarn_gui_set_text(world, element, "%d coins", 12));
    const char *text = tarn_get(world, element, TarnGuiButton)->text.text;
    assert_string_equal(text, "12 coins");
    assert_true(tarn_gui_set_text(world, element, "%s", text));
    assert_ptr_equal(tarn_get(world, element, TarnGuiButton)->text.text, text);
    tarn_add(world, element, TarnGuiText);
    assert_true(tarn_gui_set_text(world, element, "%2000d", 7));
    assert_int_equal(tarn_get(world, element, TarnGuiText)->text.text[1999], '7');
    assert_true(tarn_gui_set_text(world, element, "%s", ""));
    assert_null(tarn_get(world, element, TarnGuiText)->text.text);
}
