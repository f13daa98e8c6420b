#include "fixture.h"

#include <string.h>

static const char saved_form[] =
    "{\n"
    "  'version': 1,\n"
    "  'author': 'level design',\n"
    "  'entities': [\n"
    "    {\n"
    "      'id': 'c41d8a02e97f4b65b3a0d5e81f6c2977',\n"
    "      'name': 'Level',\n"
    "      'enabled': false,\n"
    "      'components': {\n"
    "        'Transform': {}\n"
    "      }\n"
    "    },\n"
    "    {\n"
    "      'id': '5f0c1e9a7b3d4c28a1e6f09b2d7c8e34',\n"
    "      'name': 'Crate',\n"
    "      'parent': 'c41d8a02e97f4b65b3a0d5e81f6c2977',\n"
    "      'components': {\n"
    "        'Transform': {\n"
    "          'position': [0, 2.5, 0.7]\n"
    "        },\n"
    "        'Door': {\n"
    "          'speed': 0,\n"
    "          'key': 'c41d8a02e97f4b65b3a0d5e81f6c2977'\n"
    "        },\n"
    "        'Health': {\n"
    "          'points': 1.50,\n"
    "          'offset': [0, 1, 0],\n"
    "          'icon': {'id': '9be2740c15a84fd3962c7e0b4a1d5f68', 'path': 'assets/heart.png'}\n"
    "        },\n"
    "        'Spin': {\n"
    "          '$enabled': false,\n"
    "          'speed': 2,\n"
    "          'wobble': 12345678901234567890\n"
    "        }\n"
    "      },\n"
    "      'note': 'keep me'\n"
    "    }\n"
    "  ]\n"
    "}\n";

TEST(the_saved_form_and_unknown_data_are_written_back_byte_for_byte) {
    TarnWorld *world = world_from(saved_form);
    assert_string_equal(text_of(world), test_quoted(saved_form));
    TarnEntity crate = entity_at(world, "/Level/Crate");
    assert_true(tarn_entity_is_enabled(world, crate) && !tarn_entity_is_active(world, crate));
    assert_false(tarn_component_is_enabled(world, crate, TARN_ID(TarnSpin)));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "a.scene.json:25:19: \"Crate\": the component Health is unknown"),
                     1);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Spin has no field \"wobble\""), 1);

    TarnSnapshot *snapshot = tarn_snapshot_scene(world);
    tarn_scene_clear(world);
    assert_int_equal(tarn_world_entity_count(world), 0);
    TarnError error;
    assert_ok(tarn_snapshot_restore(snapshot, world, &error));
    tarn_snapshot_destroy(snapshot);
    assert_string_equal(text_of(world), test_quoted(saved_form));
}

TEST(a_hand_written_scene_may_skip_ids_and_name_parents_in_any_order) {
    const char *text = "{'entities': [{'name': 'C', 'parent': 'B'}, {'name': 'B', 'parent': 'A'}, {'name': 'D', "
                       "'parent': 'A'}, {'name': 'A', 'parent': null}]}";
    TarnWorld *world = world_from(text);
    assert_string_equal(outline(world), "A(B(C) D)");
    assert_non_null(tarn_get(world, entity_at(world, "/A/B/C"), TarnTransform));
    assert_string_equal(text_of(world_from(text)), text_of(world));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(cycles_missing_parents_duplicate_ids_and_dangling_references_give_warnings) {
    TarnWorld *world = world_from("{'entities': [{'name': 'A', 'parent': 'B'}, {'name': 'B', 'parent': 'A'}, {'name': "
                                  "'Self', 'parent': 'Self'},\n"
                                  "{'name': 'Orphan', 'parent': 'Gone', 'id': '00000000000000000000000000000001'},\n"
                                  "{'name': 'Twin', 'id': '00000000000000000000000000000001', 'components': {'Door': "
                                  "{'key': '00000000000000000000000000000009'}}}]}");
    assert_string_equal(outline(world), "A(B) Self Orphan Twin");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "form a cycle, so it loads as a root"), 2);
    assert_int_equal(
        test_log_count(TARN_LOG_WARNING, "a.scene.json:2:30: the parent \"Gone\" of \"Orphan\" is missing"), 1);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "a.scene.json:3:1: duplicate id"), 1);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Door.key is a dangling reference"), 1);
    assert_contains(text_of(world), "00000000000000000000000000000009");
}

TEST(a_faulty_file_names_its_place_and_leaves_the_scene_alone) {
    static const char *const cases[][2] = {
        {"[]", "f:1:1: expected an object"},
        {"{'version': 2, 'entities': []}", "f:1:13: this has format version 2, from a newer Tarn"},
        {"{'version': 1}", "needs a list named \"entities\""},
        {"{'entities': [7]}", "f:1:15: an entity must be an object"},
        {"{'entities': [{'id': 'abc'}]}", "f:1:22: \"id\" must be 32 hexadecimal digits"},
        {"{'entities': [{'name': 'A',\n'components': {'Transform': {'scale': 2}}}]}",
         "f:2:39: Transform.scale: expected a list of 3 numbers, not a number (entity \"A\")"},
        {"{'entities': [{'name': 'A'}, {'name': 'A'}, {'name': 'B', 'parent': 'A'}]}",
         "the parent of \"B\" is ambiguous"},
        {"{'entities': [{'components': []}]}", "\"components\" must be an object"},
    };
    TarnWorld *world = world_from(saved_form);
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        TarnError error;
        assert_false(tarn_scene_read(world, "f", test_quoted(cases[i][0]), strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(text_of(world), test_quoted(saved_form));
    }
}

TEST(damaged_scenes_are_refused_or_load_and_save_stably) {
    static const char *const pieces[] = {"null",      "[]",   "{}",      "-1e30",
                                         "''",        "true", "'Level'", "'5f0c1e9a7b3d4c28a1e6f09b2d7c8e34'",
                                         "{'x': {}}", "[[0]]"};
    TarnRandom random = {21};
    TarnWorld *world = empty_world();
    for (int round = 0; round < 600; round++) {
        const char *colon = strstr(saved_form + tarn_random_below(&random, sizeof saved_form - 60), "': ");
        const char *text =
            test_quoted(test_format("%.*s%s, 'was%d': %s", (int)(colon + 3 - saved_form), saved_form,
                                    pieces[tarn_random_below(&random, TARN_COUNT(pieces))], round, colon + 3));
        TarnError error;
        if (tarn_scene_read(world, "f", text, strlen(text), &error)) {
            const char *first = text_of(world);
            assert_ok(tarn_scene_read(world, "f", first, strlen(first), &error));
            assert_string_equal(text_of(world), first);
        } else {
            assert_contains(error.message, "f:");
        }
    }
}

TEST(the_public_api_saves_loads_and_builds_by_name) {
    TarnError error;
    TarnWorld *world = empty_world();
    TarnEntity box = tarn_scene_spawn_preset(world, "static_box", NULL, TARN_NO_ENTITY, &error);
    assert_ok(tarn_entity_add_by_name(world, box, "Door", "{\"speed\": 3, \"key\": \"/Static Box\"}", &error));
    assert_false(tarn_entity_add_by_name(world, box, "Dor", NULL, &error));
    assert_contains(error.message, "did you mean \"Door\"");
    assert_true(tarn_entity_is_null(tarn_scene_spawn_preset(world, "statc_box", NULL, box, &error)));
    assert_contains(error.message, "did you mean \"static_box\"");
    assert_ok(tarn_scene_save(world, test_path("new/a.scene.json"), &error));

    TarnWorld *loaded = world_from(saved_form);
    assert_ok(tarn_scene_load(loaded, test_path("new/a.scene.json"), &error));
    assert_string_equal(text_of(loaded), text_of(world));
    assert_true(
        tarn_id_equal(tarn_get(loaded, entity_at(loaded, "/Static Box"), Door)->key.id, tarn_entity_id(world, box)));
}

TEST(every_preset_spawns) {
    TarnWorld *world = empty_world();
    for (uint32_t i = 0; i < tarn_preset_count(); i++) {
        TarnError error;
        assert_ok(!tarn_entity_is_null(
            tarn_scene_spawn_preset(world, tarn_preset_at(i)->name, NULL, TARN_NO_ENTITY, &error)));
    }
    assert_string_equal(text_of(world_from(text_of(world))), text_of(world));
}
