#include "command/history.h"
#include "puppet.h"
#include "support/editor/ui.h"

#include <string.h>

#define CLIP "assets/slide.animation.json"

static const TarnJson *clip_member(TarnEditor *editor, const char *member) {
    return test_at(test_do(editor, "animation.get", "{'asset': '" CLIP "'}"), member);
}

static double shown(TarnEditor *editor, const char *entity, const char *field) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), test_format("components.%s", field))
        ->number;
}

static TarnEditor *with_door(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Door', 'components': {'Primitive': {}}}");
    test_do(editor, "entity.create",
            "{'name': 'Lamp', 'parent': '/Door', 'components': {'PointLight': {'intensity': 2}}}");
    test_do(editor, "selection.set", "{'entities': ['/Door']}");
    return editor;
}

// With keys of the door's position at 0, 0.5 and 1, and of the lamp's intensity at 0 and 1.
static TarnEditor *with_keys(void) {
    TarnEditor *editor = with_door();
    test_do(editor, "asset.create_animation",
            "{'path': '" CLIP
            "', 'fields': {'tracks': [{'component': 'Transform', 'field': 'position', 'keys': [{'value': [0, 0, 0]}, "
            "{'time': 0.5, 'value': [2, 1, 0]}, {'time': 1, 'value': [4, 0, 0]}]}, {'path': 'Lamp', 'component': "
            "'PointLight', "
            "'field': 'intensity', 'keys': [{'value': [1]}, {'time': 1, 'value': [3]}]}]}}");
    test_do(editor, "asset.open", "{'asset': '" CLIP "'}");
    return editor;
}

static TarnVec2 beside(TarnEditor *editor, const char *id, float x, float y) {
    TarnVec2 center = test_ui_center(editor, id);
    return (TarnVec2){center.x + x, center.y + y};
}

TEST(a_clip_is_recorded_with_the_gizmo_and_the_inspector_and_plays_in_the_game) {
    TarnEditor *editor = with_door();
    test_do(editor, "tool.show", "{'tool': 'animation'}");
    test_ui_click(editor, "animation/header/new");
    test_ui_type(editor, "slide\n");
    test_ui_click(editor, "animation/header/use");
    test_do(editor, "scene.save", "{}");
    const char *scene = test_scene_text(editor);
    uint32_t steps = tarn_history_position(editor);

    test_ui_click(editor, "animation/header/record");
    test_ui_enter(editor, "animation/header/frame", "30");
    test_ui_drag_points(editor, test_ui_center(editor, "viewport/gizmo/y"), beside(editor, "viewport/gizmo/y", 0, -60),
                        NULL, NULL);
    double height = shown(editor, "/Door", "Transform.position.1");
    assert_true(height > 0.1);
    test_do(editor, "selection.set", "{'entities': ['/Door/Lamp']}");
    test_ui_enter(editor, "inspector/PointLight/intensity", "8");
    assert_int_equal(clip_member(editor, "tracks")->count, 2);
    assert_string_equal(clip_member(editor, "tracks.1.path")->string, "Lamp");
    assert_near(clip_member(editor, "tracks.1.keys.0.value.0")->number, 2, 0);
    assert_near(clip_member(editor, "tracks.1.keys.1.time")->number, 1, 0);
    assert_int_equal(tarn_history_position(editor), steps + 2);
    assert_false(tarn_editor_is_modified(editor));

    test_ui_key(editor, "Ctrl+Z");
    assert_near(shown(editor, "/Door/Lamp", "PointLight.intensity"), 2, 0);
    test_ui_key(editor, "Ctrl+Z");
    assert_int_equal(clip_member(editor, "tracks")->count, 0);
    assert_near(shown(editor, "/Door", "Transform.position.1"), 0, 0);
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_ui_enter(editor, "animation/header/frame", "15");
    assert_near(test_ui_number(editor, "inspector/PointLight/intensity"), 5, 1e-4);
    test_do(editor, "scene.save", "{}");
    assert_string_equal(test_read("project/scenes/main.scene.json"), scene);

    editor = test_editor_reopen(editor);
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 30}");
    assert_near(shown(editor, "/Door", "Transform.position.1"), height / 2, 1e-3);
    assert_near(shown(editor, "/Door/Lamp", "PointLight.intensity"), 5, 1e-3);
    assert_near(test_ui_number(editor, "animation/playhead"), 0.5, 1e-3);
}

TEST(a_preview_reaches_no_file_copy_undo_step_or_game) {
    TarnEditor *editor = with_keys();
    test_do(editor, "animation.set_key",
            "{'asset': '" CLIP "', 'path': 'Lamp', 'field': 'enabled', 'time': 0, 'value': false}");
    const char *scene = test_read("project/" CLIP);
    test_do(editor, "animation.preview", "{'asset': '" CLIP "', 'entity': '/Door', 'time': 1}");
    assert_near(shown(editor, "/Door", "Transform.position.0"), 4, 0);

    // What the clip does not key is an ordinary edit, and what it keys is a key, also in one batch.
    test_do(
        editor, "edit.batch",
        "{'commands': [{'method': 'component.set', 'params': {'entities': ['/Door'], 'type': 'Transform', 'fields': "
        "{'position': {'y': 7}, 'scale': [2, 2, 2]}}}, {'method': 'entity.duplicate', 'params': {'entities': "
        "['/Door']}}]}");
    assert_near(clip_member(editor, "tracks.0.keys.2.value.0")->number, 4, 0);
    assert_near(clip_member(editor, "tracks.0.keys.2.value.1")->number, 7, 0);
    const char *edited = test_json_text(test_do(editor, "scene.dump", "{}"));
    assert_contains(edited, "\"scale\"");
    assert_null(strstr(edited, "\"position\""));
    assert_null(strstr(edited, "\"enabled\""));
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_read("project/" CLIP), scene);
    assert_null(strstr(test_json_text(test_do(editor, "scene.dump", "{}")), "\"position\""));

    tarn_gesture_begin(editor, "Move");
    test_do(editor, "transform.translate", "{'entities': ['/Door'], 'offset': [1, 0, 0]}");
    assert_near(shown(editor, "/Door", "Transform.position.0"), 5, 0);
    tarn_gesture_cancel(editor);
    assert_near(shown(editor, "/Door", "Transform.position.0"), 4, 0);
    test_do(editor, "play.start", "{'paused': true}");
    assert_near(shown(editor, "/Door", "Transform.position.0"), 0, 0);
    test_do(editor, "play.stop", "{}");
    test_do(editor, "entity.delete", "{'entities': ['/Door/Lamp']}");
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "animation.preview", "{'stop': true}");
    assert_near(shown(editor, "/Door/Lamp", "PointLight.intensity"), 2, 0);
    assert_near(shown(editor, "/Door", "Transform.position.0"), 0, 0);
}

TEST(recording_keeps_turns_continuous_keys_switches_and_leaves_a_prefab_without_overrides) {
    TarnEditor *editor = puppet_open();
    test_do(editor, "asset.create_animation", "{'path': '" CLIP "'}");
    const char *scene = test_scene_text(editor);
    for (int second = 1; second <= 3; second++) {
        test_do(editor, "animation.preview", "{'asset': '" CLIP "', 'entity': '/Puppet', 'time': %d, 'record': true}",
                second);
        test_do(editor, "transform.rotate",
                "{'entities': ['/Puppet/Root/Hips'], 'axis': [0, 1, 0], 'angle': 2.0943951}");
    }
    assert_int_equal(clip_member(editor, "tracks")->count, 1);
    assert_near(clip_member(editor, "tracks.0.keys.3.value.1")->number, 360, 0.01);
    test_do(editor, "entity.set_enabled", "{'entities': ['/Puppet/Root/Face'], 'enabled': false}");
    assert_string_equal(clip_member(editor, "tracks.1.field")->string, "enabled");
    TarnWorld *world = tarn_editor_world(editor);
    TarnId second_twin = tarn_entity_id(world, tarn_entity_next_sibling(world, puppet_entity(world, "Twin")));
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "transform.translate",
                                 "{'entities': ['%s'], 'offset': [1, 0, 0]}", tarn_id_text(second_twin).text),
                    "no sibling has");
    assert_string_equal(test_json_text(test_at(test_do(editor, "scene.dump", "{}"), "entities")),
                        test_json_text(test_at(test_json(scene), "entities")));
}

TEST(keys_are_selected_dragged_copied_and_deleted_in_the_dope_sheet) {
    TarnEditor *editor = with_keys();
    float second = test_ui_center(editor, "animation/keys/0/2").x - test_ui_center(editor, "animation/keys/0/0").x;
    uint32_t steps = tarn_history_position(editor);
    test_ui_drag_points(editor, test_ui_center(editor, "animation/keys/0/1"),
                        beside(editor, "animation/keys/0/1", second * 0.81f, 0), NULL, NULL);
    assert_near(clip_member(editor, "tracks.0.keys.2.time")->number, 39 / 30.0, 1e-6);
    assert_near(clip_member(editor, "tracks.0.keys.1.value.0")->number, 4, 0);
    assert_int_equal(tarn_history_position(editor), steps + 1);
    test_ui_key(editor, "Ctrl+Z");

    test_ui_press(editor, test_ui_center(editor, "animation/keys/0/1"), NULL);
    test_ui_hover(editor, beside(editor, "animation/keys/0/1", 40, 0));
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    assert_near(clip_member(editor, "tracks.0.keys.1.time")->number, 0.5, 0);

    test_ui_drag_points(editor, beside(editor, "animation/keys/1/1", 20, 8),
                        beside(editor, "animation/keys/0/2", -20, -4), NULL, NULL);
    assert_string_equal(test_ui_text(editor, "animation/details/title"), "2 keys");
    test_ui_key(editor, "Ctrl+C");
    test_ui_click_at(editor,
                     (TarnVec2){test_ui_center(editor, "animation/keys/0/2").x + second / 2,
                                test_ui_center(editor, "animation/ruler").y},
                     NULL, NULL);
    test_ui_key(editor, "Ctrl+V");
    assert_near(clip_member(editor, "tracks.1.keys.2.time")->number, 1.5, 0);
    assert_near(clip_member(editor, "tracks.0.keys.3.value.0")->number, 4, 0);
    test_ui_click(editor, "animation/keys/1/2");
    test_ui_key(editor, "Delete");
    assert_int_equal(clip_member(editor, "tracks.1.keys")->count, 2);
    assert_int_equal(clip_member(editor, "tracks.0.keys")->count, 4);
    test_ui_click(editor, "animation/keys/0/1");
    test_ui_enter(editor, "animation/details/value/z", "6");
    assert_near(clip_member(editor, "tracks.0.keys.1.value.2")->number, 6, 0);
    test_ui_click_with(editor, "animation/keys/0/1", "right", NULL);
    test_ui_click(editor, "animation/menu/Step");
    assert_string_equal(clip_member(editor, "tracks.0.keys.1.next")->string, "step");

    test_ui_click(editor, "animation/add_track");
    test_ui_type(editor, "shape\n");
    test_ui_click(editor, "animation/keys/1/0");
    test_ui_click(editor, "animation/details/value");
    test_ui_click(editor, test_ui_labelled(editor, "animation/details/value/list", "sphere"));
    assert_string_equal(clip_member(editor, "tracks.1.keys.0.text")->string, "sphere");
    test_ui_click(editor, "animation/tracks/2");
    test_ui_key(editor, "Delete");
    assert_int_equal(clip_member(editor, "tracks")->count, 2);
    assert_near(shown(editor, "/Door", "Transform.position.0"), 4, 0);
    test_do(editor, "tool.close", "{'tool': 'animation'}");
    test_ui_wait(editor, 0.05);
    assert_near(shown(editor, "/Door", "Transform.position.0"), 0, 0);
}

TEST(values_and_tangents_are_dragged_in_the_curves) {
    TarnEditor *editor = with_keys();
    test_ui_click(editor, "animation/header/curves");
    test_ui_click(editor, "animation/tracks/1");
    assert_null(test_ui_find(editor, "animation/points/1/0/0"));
    float unit =
        test_ui_center(editor, "animation/points/0/1/1").y - test_ui_center(editor, "animation/points/0/1/0").y;
    test_ui_drag_points(editor, test_ui_center(editor, "animation/points/0/1/0"),
                        beside(editor, "animation/points/0/1/0", 0, -unit), NULL, NULL);
    assert_near(clip_member(editor, "tracks.0.keys.1.value.0")->number, 3, 0.05);
    assert_near(clip_member(editor, "tracks.0.keys.1.value.1")->number, 1, 0);
    test_ui_drag_points(editor, test_ui_center(editor, "animation/points/0/1/0/out"),
                        beside(editor, "animation/points/0/1/0", 40, 20), NULL, NULL);
    assert_true(clip_member(editor, "tracks.0.keys.1.slope_out.0")->number < 0);
    assert_near(clip_member(editor, "tracks.0.keys.1.slope_in.0")->number,
                clip_member(editor, "tracks.0.keys.1.slope_out.0")->number, 0);
}

TEST(an_imported_clip_plays_on_a_stage_with_its_skeleton_and_takes_events) {
    TarnEditor *editor = puppet_open();
    test_do(editor, "asset.open", "{'asset': 'assets/puppet.gltf#clip/Rest'}");
    test_ui_click(editor, "animation/header/clips");
    test_ui_click(editor, test_ui_labelled(editor, "animation/header/clips/list", "Lift"));
    assert_near(test_ui_number(editor, "animation/bones"), 6, 0);
    test_ui_click(editor, "animation/header/play");
    test_ui_wait(editor, 0.5);
    test_ui_click(editor, "animation/header/play");
    assert_near(test_ui_number(editor, "animation/playhead"), 0.5, 0.04);
    test_ui_click(editor, "animation/header/add_event");
    test_ui_enter(editor, "animation/details/name", "top");
    test_ui_drag_points(editor, test_ui_center(editor, "animation/events/0"),
                        beside(editor, "animation/events/0", -test_ui_rect(editor, "animation/ruler").width * 0.3f, 0),
                        NULL, NULL);
    double time = test_ui_number(editor, "animation/events/0");
    assert_near(time, 0.2, 0.07);
    test_ui_key(editor, "Delete");
    assert_null(test_ui_find(editor, "animation/events/0"));
    test_ui_key(editor, "Ctrl+Z");
    puppet_set(editor, "'clip': 'assets/puppet.gltf#clip/Lift'");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, (int)round(time * 60) + 1);
    uint32_t count;
    const TarnAnimationEvent *events = tarn_animation_events(world, &count);
    assert_int_equal(count, 1);
    assert_string_equal(events[0].name, "top");
}

TEST(the_tracks_of_a_renamed_entity_are_given_to_it_again) {
    TarnEditor *editor = with_keys();
    test_do(editor, "entity.rename", "{'entity': '/Door/Lamp', 'name': 'Torch'}");
    test_ui_click_with(editor, "animation/tracks/3", "right", NULL);
    test_ui_click(editor, "animation/track_menu/repair");
    test_ui_type(editor, "Torch\n");
    assert_string_equal(clip_member(editor, "tracks.1.path")->string, "Torch");
    test_do(editor, "animation.preview", "{'asset': '" CLIP "', 'entity': '/Door', 'time': 1}");
    assert_near(shown(editor, "/Door/Torch", "PointLight.intensity"), 3, 0);

    test_do(editor, "animation.move_tracks", "{'asset': '" CLIP "', 'from': '', 'to': 'Door'}");
    assert_string_equal(clip_member(editor, "tracks.0.path")->string, "Door");
    const TarnJson *page = test_do(editor, "animation.get", "{'asset': '" CLIP "', 'limit': 1}");
    assert_int_equal(test_at(page, "tracks")->count, 1);
    page =
        test_do(editor, "animation.get", "{'asset': '" CLIP "', 'cursor': %s}", test_json_text(test_at(page, "next")));
    assert_string_equal(test_at(page, "tracks.0.path")->string, "Door/Torch");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "animation.move_tracks",
                                 "{'asset': '" CLIP "', 'from': 'Do', 'to': 'A'}"),
                    "no track of \"Do\"");
    test_do(editor, "animation.set_key",
            "{'asset': '" CLIP "', 'component': 'Transform', 'field': 'position', 'time': 0, 'value': [0, 0, 0]}");
    test_refused(editor, TARN_STATUS_FAILED, "animation.move_tracks",
                 "{'asset': '" CLIP "', 'from': 'Door', 'to': ''}");
    assert_int_equal(clip_member(editor, "tracks")->count, 3);
}
