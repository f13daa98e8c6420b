#include "command/history.h"
#include "fair.h"

#include <string.h>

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

TEST(an_entity_of_another_scene_is_refused_with_that_scenes_name) {
    TarnEditor *editor = fair_open();
    test_do(editor, "play.start", "{'paused': true, 'scene': 'scenes/other.scene.json'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.keep", "{'entities': ['/Floor']}"),
                    "the game is in scenes/other.scene.json");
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
