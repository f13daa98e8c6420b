#include "support/editor/session.h"

#include "command/history.h"
#include "core/hash.h"
#include "core/platform.h"

#include <string.h>

static const TarnJson *get(TarnEditor *editor, const char *path, const char *member) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), member);
}

static double speed_of(TarnEditor *editor, const char *path) {
    return get(editor, path, "components.Spin.speed")->number;
}

static void set_speed(TarnEditor *editor, const char *path, int speed) {
    test_do(editor, "component.set", "{'entities': ['%s'], 'type': 'Spin', 'fields': {'speed': %d}}", path, speed);
}

static uint32_t override_count(TarnEditor *editor, const char *path) {
    return test_at(test_do(editor, "prefab.overrides", "{'entity': '%s'}", path), "overrides")->count;
}

// Car holds an instance of wheel.prefab.json, and is itself one of car.prefab.json, as is Other.
static TarnEditor *editor_with_cars(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/main.scene.json', 'overwrite': true}");
    test_do(editor, "entity.create", "{'name': 'Car', 'components': {'Transform': {'position': [5, 0, 0]}}}");
    test_do(editor, "entity.create", "{'name': 'Wheel', 'parent': '/Car'}");
    test_do(editor, "entity.create", "{'name': 'Hub', 'parent': '/Car/Wheel', 'components': {'Spin': {'speed': 2}}}");
    test_do(editor, "prefab.create", "{'entity': '/Car/Wheel', 'path': 'assets/wheel.prefab.json'}");
    test_do(editor, "prefab.create", "{'entity': '/Car', 'path': 'assets/car.prefab.json'}");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/car.prefab.json', 'name': 'Other'}");
    return editor;
}

static const char *everything(TarnEditor *editor) {
    return test_format("%s%s%s", test_scene_text(editor), test_read("project/assets/car.prefab.json"),
                       test_read("project/assets/wheel.prefab.json"));
}

TEST(creating_a_prefab_keeps_the_scene_as_it_looks_and_its_references_alive) {
    TarnEditor *editor = test_editor("empty");
    const char *outside = test_at(test_do(editor, "entity.create", "{'name': 'Switch'}"), "id")->string;
    test_do(editor, "entity.create",
            "{'name': 'Door', 'components': {'Transform': {'position': [1, 2, 3], 'scale': [2, 2, 2]}, 'Link': "
            "{'target': '/Switch'}}}");
    test_do(editor, "entity.create",
            "{'name': 'Knob', 'parent': '/Door', 'components': {'Link': {'target': '/Door'}}}");
    test_do(editor, "component.add", "{'entities': ['/Switch'], 'type': 'Link', 'fields': {'target': '/Door/Knob'}}");
    const char *before = test_scene_text(editor);
    test_do(editor, "prefab.create", "{'entity': '/Door', 'path': 'assets/door.prefab.json'}");
    const char *after = test_scene_text(editor);
    assert_null(strstr(after, "Knob"));
    assert_null(strstr(test_read("project/assets/door.prefab.json"), outside));
    assert_string_equal(get(editor, "/Switch", "components.Link.target")->string,
                        get(editor, "/Door/Knob", "id")->string);

    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(tarn_file_info(test_path("project/assets/door.prefab.json")).kind, TARN_FILE_MISSING);
    test_do(editor, "edit.redo", "{}");
    assert_string_equal(test_scene_text(editor), after);
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);
    assert_string_equal(get(editor, "/Door", "components.Link.target")->string, outside);
    assert_string_equal(test_json_text(get(editor, "/Door/Knob", "world_matrix")), "[2,0,0,0,0,2,0,0,0,0,2,0,1,2,3,1]");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "prefab.apply",
                                 "{'entity': '/Door', 'type': 'Link', 'field': 'target'}"),
                    "outside");
}

TEST(a_change_to_a_nested_prefab_reaches_every_level_that_does_not_override_it) {
    TarnEditor *editor = editor_with_cars();
    set_speed(editor, "/Other/Wheel/Hub", 9);
    test_do(editor, "scene.save", "{}");
    test_do(editor, "scene.open", "{'path': 'assets/wheel.prefab.json'}");
    set_speed(editor, "/Wheel/Hub", 4);
    test_do(editor, "entity.rename", "{'entity': '/Wheel/Hub', 'name': 'Axle'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "prefab.instantiate",
                                 "{'asset': 'assets/car.prefab.json', 'parent': '/Wheel'}"),
                    "would contain itself");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json'}");
    assert_near(speed_of(editor, "/Car/Wheel/Axle"), 4, 0);
    assert_near(speed_of(editor, "/Other/Wheel/Axle"), 9, 0);
}

TEST(a_field_applies_to_a_chosen_level_and_undoes) {
    TarnEditor *editor = editor_with_cars();
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/wheel.prefab.json', 'name': 'Spare'}");
    set_speed(editor, "/Car/Wheel/Hub", 7);
    assert_string_equal(
        test_json_text(test_at(test_do(editor, "prefab.overrides", "{'entity': '/Car/Wheel/Hub'}"), "levels")),
        "[\"assets/car.prefab.json\",\"assets/wheel.prefab.json\"]");
    const char *before = everything(editor);
    for (int deep = 0; deep < 2; deep++) {
        test_do(editor, "prefab.apply",
                "{'entity': '/Car/Wheel/Hub', 'type': 'Spin', 'field': 'speed', 'to': 'assets/%s.prefab.json'}",
                deep ? "wheel" : "car");
        assert_true(speed_of(editor, "/Car/Wheel/Hub") == 7 && speed_of(editor, "/Other/Wheel/Hub") == 7);
        assert_near(speed_of(editor, "/Spare/Hub"), deep ? 7 : 2, 0);
        assert_int_equal(override_count(editor, "/Car"), 0);
        assert_int_equal(strstr(test_read("project/assets/car.prefab.json"), "overrides") == NULL, deep);
        const char *after = everything(editor);
        test_do(editor, "edit.undo", "{}");
        assert_string_equal(everything(editor), before);
        test_do(editor, "edit.redo", "{}");
        assert_string_equal(everything(editor), after);
        test_do(editor, "edit.undo", "{}");
        assert_true(speed_of(editor, "/Car/Wheel/Hub") == 7 && speed_of(editor, "/Other/Wheel/Hub") == 2);
    }
}

TEST(an_override_holds_even_while_the_prefab_happens_to_agree) {
    TarnEditor *editor = editor_with_cars();
    set_speed(editor, "/Other/Wheel/Hub", 7);
    for (int speed = 7; speed <= 8; speed++) {
        set_speed(editor, "/Car/Wheel/Hub", speed);
        test_do(editor, "prefab.apply", "{'entity': '/Car/Wheel/Hub'}");
        assert_near(speed_of(editor, "/Other/Wheel/Hub"), 7, 0);
        assert_int_equal(override_count(editor, "/Other"), 1);
    }
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "prefab.revert", "{'entity': '/Other/Wheel/Hub', 'type': 'Spin', 'field': 'speed'}");
    assert_int_equal(override_count(editor, "/Other"), 0);
}

static void restyle(TarnEditor *editor) {
    test_do(editor, "entity.create", "{'name': 'Road'}");
    test_do(editor, "entity.create",
            "{'name': 'Lamp', 'parent': '/Car', 'index': 0, 'components': {'Link': {'target': '/Road'}}}");
    test_do(editor, "component.add",
            "{'entities': ['/Road', '/Car'], 'type': 'Link', 'fields': {'target': '/Car/Lamp'}}");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/wheel.prefab.json', 'name': 'Spare', 'parent': '/Car'}");
    test_do(editor, "entity.delete", "{'entities': ['/Car/Wheel/Hub']}");
    test_do(editor, "entity.rename", "{'entity': '/Car/Wheel', 'name': 'Front'}");
    assert_int_equal(override_count(editor, "/Car"), 5);
}

TEST(a_whole_instance_applies_with_its_added_and_removed_children) {
    TarnEditor *editor = editor_with_cars();
    restyle(editor);
    const char *before = everything(editor);
    test_do(editor, "prefab.apply", "{'entity': '/Car'}");
    assert_string_equal(get(editor, "/Other", "components.Link.target")->string,
                        get(editor, "/Other", "children.0")->string);
    assert_int_equal(get(editor, "/Other/Front", "children")->count, 0);
    assert_near(speed_of(editor, "/Other/Spare/Hub"), 2, 0);
    assert_int_equal(get(editor, "/Other/Lamp", "components.Link.target")->kind, TARN_JSON_NULL);
    assert_string_equal(get(editor, "/Car/Lamp", "components.Link.target")->string, get(editor, "/Road", "id")->string);
    assert_string_equal(get(editor, "/Road", "components.Link.target")->string, get(editor, "/Car/Lamp", "id")->string);
    assert_int_equal(override_count(editor, "/Car"), 1);
    assert_near(get(editor, "/Car", "components.Transform.position.0")->number, 5, 0);
    const char *after = everything(editor);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(everything(editor), before);
    test_do(editor, "edit.redo", "{}");
    assert_string_equal(everything(editor), after);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);

    test_do(editor, "entity.reparent", "{'entities': ['/Other'], 'parent': '/Car'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "prefab.apply", "{'entity': '/Car'}"),
                    "would contain itself");
}

TEST(a_whole_instance_reverts_and_stays_where_it_is) {
    TarnEditor *editor = editor_with_cars();
    const char *hub = get(editor, "/Car/Wheel/Hub", "id")->string;
    restyle(editor);
    const char *before = everything(editor);
    test_do(editor, "prefab.revert", "{'entity': '/Car'}");
    assert_int_equal(override_count(editor, "/Car"), 0);
    assert_string_equal(get(editor, "/Car/Wheel/Hub", "id")->string, hub);
    assert_near(get(editor, "/Car", "components.Transform.position.0")->number, 5, 0);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(everything(editor), before);
}

TEST(a_variant_derives_from_another_prefab) {
    TarnEditor *editor = editor_with_cars();
    set_speed(editor, "/Other/Wheel/Hub", 9);
    test_do(editor, "prefab.create", "{'entity': '/Other', 'path': 'assets/racer.prefab.json'}");
    assert_int_equal(test_at(test_json(test_read("project/assets/racer.prefab.json")), "entities")->count, 1);
    test_do(editor, "component.add", "{'entities': ['/Car'], 'type': 'Spin', 'fields': {'speed': 3}}");
    test_do(editor, "prefab.apply", "{'entity': '/Car', 'type': 'Spin'}");
    assert_true(speed_of(editor, "/Other") == 3 && speed_of(editor, "/Other/Wheel/Hub") == 9);
    assert_int_equal(override_count(editor, "/Other"), 0);
}

// The model: each of wheel, car and the two instances may have a speed, and the nearest one counts.
TEST(random_edits_at_every_level_agree_with_a_simple_model_and_undo_to_the_same_bytes) {
    static const char *const hubs[] = {"/Car/Wheel/Hub", "/Other/Wheel/Hub"};
    TarnEditor *editor = editor_with_cars();
    int wheel = 2;
    int car = 0;
    int own[2] = {0, 0};
    TarnRandom random = {7};
    const char *states[200];
    uint32_t start = tarn_history_position(editor);
    states[0] = everything(editor);
    for (int round = 0; round < 150; round++) {
        uint32_t which = tarn_random_below(&random, 2);
        uint32_t action = tarn_random_below(&random, 6);
        if (action < 3) {
            own[which] = 10 + round;
            set_speed(editor, hubs[which], own[which]);
        } else {
            test_do(editor, action == 3 ? "prefab.revert" : "prefab.apply", "{'entity': '%s', 'type': 'Spin'%s}",
                    hubs[which], action == 5 ? ", \"to\": \"assets/wheel.prefab.json\"" : "");
            wheel = action == 5 && own[which] ? own[which] : wheel;
            car = action == 3 || !own[which] ? car : action == 4 ? own[which] : 0;
            own[which] = 0;
        }
        for (int i = 0; i < 2; i++) {
            assert_near(speed_of(editor, hubs[i]), own[i] ? own[i] : car ? car : wheel, 0);
        }
        states[tarn_history_position(editor) - start] = everything(editor);
    }
    uint32_t end = tarn_history_position(editor);
    for (uint32_t position = end; position > start; position--) {
        test_do(editor, "edit.undo", "{}");
        assert_string_equal(everything(editor), states[position - 1 - start]);
    }
    for (uint32_t position = start; position < end; position++) {
        test_do(editor, "edit.redo", "{}");
        assert_string_equal(everything(editor), states[position + 1 - start]);
    }
}
