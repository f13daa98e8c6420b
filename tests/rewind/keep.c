#include "command/history.h"
#include "fair.h"

#include <string.h>
#include <tarn/game.h>

static void tune(TarnEditor *editor, const char *entity, const char *type, const char *fields) {
    test_do(editor, "component.add", "{'entities': ['%s'], 'type': '%s', 'fields': %s}", entity, type,
            test_quoted(fields));
}

TEST(kept_values_reach_the_scene_at_stop_as_one_undo_step) {
    TarnEditor *editor = counter_open();
    test_do(editor, "entity.create", "{'name': 'Lamp', 'components': {'Spin': {}}}");
    const char *before = test_scene_text(editor);
    uint32_t steps = tarn_history_count(editor);
    test_do(editor, "play.start", "{'paused': true}");
    tune(editor, "/Counter", "Counter", "{'speed': 5}");
    tune(editor, "/Counter", "Transform", "{'position': [1, 2, 3]}");
    tune(editor, "/Lamp", "Transform", "{'position': [4, 5, 6]}");
    tune(editor, "/Lamp", "Counter", "{'speed': 9}");
    test_do(editor, "component.remove", "{'entities': ['/Lamp'], 'type': 'Spin'}");
    test_do(editor, "play.keep", "{'entities': ['/Counter'], 'type': 'Counter'}");
    test_do(editor, "play.keep", "{'entities': ['/Lamp']}");
    step_by(editor, 5);
    seek_to(editor, 0);
    assert_string_equal(test_scene_text(editor), before);
    test_do(editor, "play.stop", "{}");

    assert_near(number_of(editor, "/Counter", "Counter.speed"), 5, 0);
    assert_near(number_of(editor, "/Counter", "Transform.position.0"), 0, 0);
    assert_near(number_of(editor, "/Lamp", "Transform.position.1"), 5, 0);
    assert_near(number_of(editor, "/Lamp", "Counter.speed"), 9, 0);
    assert_null(tarn_json_member(test_at(test_do(editor, "entity.get", "{'entity': '/Lamp'}"), "components"), "Spin"));
    assert_int_equal(tarn_history_count(editor), steps + 1);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), before);
    test_do(editor, "play.start", "{}");
    test_do(editor, "play.stop", "{}");
    assert_string_equal(test_scene_text(editor), before);
}

TEST(what_was_made_in_play_cannot_be_kept_and_costs_nothing_else) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "entity.create", "{'name': 'Ghost'}");
    tune(editor, "/Counter", "Counter", "{'speed': 5, 'friend': '/Ghost'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.keep", "{'entities': ['/Counter', '/Ghost']}"),
                    "\"Ghost\" is not in the open scene");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.keep", "{'entities': ['/Counter'], 'type': 'Spin'}"),
                    "has no Spin");
    test_do(editor, "play.keep", "{'entities': ['/Counter']}");
    test_do(editor, "play.stop", "{}");
    assert_near(number_of(editor, "/Counter", "Counter.speed"), 5, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Counter.friend of \"Counter\" is not kept"), 1);
}

TEST(a_scene_that_the_game_changed_to_keeps_values_in_its_file) {
    TarnEditor *editor = counter_open();
    // A copy, so its entity has the same id as the open scene's.
    const char *before = test_read("project/scenes/main.scene.json");
    test_write("project/scenes/level.scene.json", before);
    test_do(editor, "asset.refresh", "{}");
    uint32_t steps = tarn_history_count(editor);
    test_do(editor, "play.start", "{'paused': true}");
    tune(editor, "/Counter", "Counter", "{'speed': 5}");
    test_do(editor, "play.keep", "{'entities': ['/Counter']}");
    TarnError error;
    assert_ok(tarn_game_change_scene(tarn_editor_world(editor), tarn_asset_ref("scenes/level.scene.json"), &error));
    step_by(editor, 1);
    tune(editor, "/Counter", "Counter", "{'speed': 7.25}");
    test_do(editor, "play.keep", "{'entities': ['/Counter'], 'type': 'Counter'}");
    test_do(editor, "entity.create", "{'name': 'Ghost'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.keep", "{'entities': ['/Ghost']}"),
                    "\"Ghost\" is not in scenes/level.scene.json");
    test_do(editor, "play.stop", "{}");

    assert_near(number_of(editor, "/Counter", "Counter.speed"), 5, 0);
    assert_contains(test_read("project/scenes/level.scene.json"), "7.25");
    assert_int_equal(tarn_history_count(editor), steps + 1);
    test_do(editor, "edit.undo", "{}");
    assert_near(number_of(editor, "/Counter", "Counter.speed"), 1, 0);
    assert_string_equal(test_read("project/scenes/level.scene.json"), before);
}

TEST(a_value_kept_in_an_instance_is_its_only_override) {
    TarnEditor *editor = fair_open();
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/ball.prefab.json', 'name': 'Kept'}");
    const char *before = test_json_text(test_do(editor, "prefab.overrides", "{'entity': '/Kept'}"));
    assert_null(strstr(before, "bumps"));
    test_do(editor, "play.start", "{'paused': true}");
    tune(editor, "/Kept", "Ball", "{'bumps': 3}");
    test_do(editor, "play.keep", "{'entities': ['/Kept']}");
    test_do(editor, "play.stop", "{}");
    const char *after = test_json_text(test_do(editor, "prefab.overrides", "{'entity': '/Kept'}"));
    assert_contains(after, "bumps");
    assert_null(strstr(after, "RigidBody"));
}
