#include "command/history.h"
#include "puppet.h"
#include "render/draw_list.h"
#include "support/editor/ui.h"
#include "tools/animator/local.h"

#define CONTROLLER "assets/puppet.animator.json"

static const TarnJson *member(TarnEditor *editor, const char *path) {
    return test_at(test_do(editor, "asset.set", "{'asset': '" CONTROLLER "'}"), test_format("fields.%s", path));
}

static TarnVec2 in_graph(TarnEditor *editor, float x, float y) {
    TarnRect rect = test_ui_rect(editor, "animator/graph");
    return (TarnVec2){rect.x + rect.width * x, rect.y + rect.height * y};
}

static void choose_clip(TarnEditor *editor, const char *field, const char *clip) {
    test_ui_click(editor, field);
    test_ui_type(editor, test_format("%s\n", clip));
}

TEST(a_controller_is_drawn_as_a_graph_and_watched_and_changed_in_play) {
    TarnEditor *editor = puppet_open();
    test_do(editor, "tool.show", "{'tool': 'animator'}");
    test_ui_click(editor, "animator/header/new");
    test_ui_type(editor, "puppet\n");
    test_ui_click(editor, "animator/header/add_state");
    test_ui_type(editor, "Up\n");
    choose_clip(editor, "animator/details/clip", "Lift");
    test_ui_click_at(editor, in_graph(editor, 0.7f, 0.2f), "right", NULL);
    test_ui_click(editor, "animator/menu/state");
    test_ui_type(editor, "Idle\n");
    choose_clip(editor, "animator/details/clip", "Rest");
    test_ui_click_with(editor, "animator/graph/states/1", "right", NULL);
    test_ui_click(editor, "animator/menu/start");
    test_ui_click(editor, "animator/parameters/add");
    test_ui_click(editor, "animator/parameters/types/number");
    test_ui_type(editor, "speed\n");
    test_ui_drag(editor, "animator/graph/states/1/port", "animator/graph/states/0");
    test_ui_click(editor, "animator/details/conditions/add");
    test_ui_enter(editor, "animator/details/conditions/0/value", "2");
    test_ui_enter(editor, "animator/details/fade", "0.5");
    test_ui_click_with(editor, "animator/graph/any", "right", NULL);
    test_ui_click(editor, "animator/menu/link");
    test_ui_click(editor, "animator/graph/states/1");
    test_ui_click(editor, "animator/details/conditions/add");
    test_ui_click(editor, "animator/details/conditions/0/is");
    test_ui_click(editor, "animator/details/conditions/0/is/list/<");

    test_ui_click(editor, "animator/graph/states/1");
    test_ui_key(editor, "F2");
    test_ui_type(editor, "Still\n");
    assert_string_equal(member(editor, "layers.0.start")->string, "Still");
    assert_string_equal(member(editor, "layers.0.transitions.1.to")->string, "Still");
    const char *whole = test_read("project/" CONTROLLER);
    test_ui_click(editor, "animator/graph/states/1");
    test_ui_key(editor, "Delete");
    assert_int_equal(member(editor, "layers.0.transitions")->count, 0);
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(member(editor, "layers.0.start")->string, "Idle");
    test_ui_key(editor, "Ctrl+Shift+Z");
    assert_string_equal(test_read("project/" CONTROLLER), whole);
    puppet_set(editor, "'controller': '" CONTROLLER "'");
    test_do(editor, "scene.save", "{}");

    editor = test_editor_reopen(editor);
    test_do(editor, "selection.set", "{'entities': ['/Puppet/Root/Hips']}");
    TarnWorld *world = puppet_play(editor);
    test_do(editor, "tool.show", "{'tool': 'animator'}");
    puppet_step(world, 5);
    assert_true(test_at(test_ui_widget(editor, "animator/graph/states/1"), "value")->boolean);
    test_ui_enter(editor, "animator/parameters/0/value", "1");
    puppet_step(world, 5);
    assert_string_equal(puppet_state(world, 0), "Still");
    assert_near(member(editor, "parameters.0.value")->number, 0, 0);
    test_ui_click(editor, "animator/graph/transitions/0");
    test_ui_enter(editor, "animator/details/conditions/0/value", "0.5");
    puppet_step(world, 10);
    assert_true(test_at(test_ui_widget(editor, "animator/graph/transitions/0"), "value")->boolean);
    assert_string_equal(test_ui_text(editor, "animator/header/live"), "Puppet: Up");
    puppet_step(world, 35);
    assert_false(test_at(test_ui_widget(editor, "animator/graph/transitions/0"), "value")->boolean);
    assert_true(puppet_bone(world, "Hips").position.y > 1.5f);
}

TEST(the_graph_pans_zooms_and_moves_a_boxed_selection_in_one_step) {
    TarnEditor *editor = puppet_open();
    test_do(editor, "asset.create_animator", "{'path': '" CONTROLLER "', 'model': 'assets/puppet.gltf'}");
    test_do(editor, "asset.open", "{'asset': '" CONTROLLER "'}");
    TarnRect before = test_ui_rect(editor, "animator/graph/states/1");
    test_ui_scroll(editor, tarn_rect_center(before), -2);
    TarnRect zoomed = test_ui_rect(editor, "animator/graph/states/1");
    assert_true(zoomed.width < before.width * 0.8f);
    assert_near(tarn_rect_center(zoomed).x, tarn_rect_center(before).x, 1.5);
    TarnVec2 corner = in_graph(editor, 0.05f, 0.05f);
    test_ui_drag_points(editor, corner, (TarnVec2){corner.x + 30, corner.y + 20}, "middle", NULL);
    assert_near(test_ui_rect(editor, "animator/graph/states/1").x, zoomed.x + 30, 1.5);

    TarnRect first = test_ui_rect(editor, "animator/graph/states/0");
    test_ui_drag_points(editor, (TarnVec2){first.x - 8, first.y - 8}, test_ui_center(editor, "animator/graph/states/1"),
                        NULL, NULL);
    assert_string_equal(test_ui_text(editor, "animator/details/title"), "2 states");
    uint32_t steps = tarn_history_position(editor);
    TarnVec2 grip = tarn_rect_center(first);
    test_ui_drag_points(editor, grip, (TarnVec2){grip.x - first.width / 2, grip.y}, NULL, NULL);
    assert_int_equal(tarn_history_position(editor), steps + 1);
    assert_near(member(editor, "layers.0.states.1.graph_position.0")->number, 150, 0);
    assert_near(member(editor, "layers.0.states.2.graph_position.0")->number, 220, 0);
    test_ui_click(editor, "animator/graph/states/2");
    test_ui_enter(editor, "animator/details/name", "Rest");
    assert_true(test_ui_has_toast(editor, "\"Rest\" too"));
    test_ui_double_click(editor, "animator/graph/states/3");
    assert_string_equal(test_ui_text(editor, "animation/details/title"), "Wave");
}

TEST(the_blend_space_drags_its_clips_and_its_point) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "");
    test_do(editor, "asset.open", "{'asset': '" CONTROLLER "'}");
    test_ui_click(editor, "animator/header/add_blend");
    test_ui_type(editor, "Move\n");
    choose_clip(editor, "animator/details/motion/clip", "Rest");
    test_ui_click(editor, "animator/blend/1");
    choose_clip(editor, "animator/details/motion/clip", "Lift");
    TarnVec2 zero = test_ui_center(editor, "animator/blend/0");
    TarnVec2 one = test_ui_center(editor, "animator/blend/1");
    test_ui_click_at(editor, (TarnVec2){tarn_lerp(zero.x, one.x, 0.25f), zero.y}, NULL, NULL);
    assert_near(test_ui_number(editor, "animator/blend/1"), 0.25, 0.011);
    test_ui_drag_points(editor, one, (TarnVec2){tarn_lerp(zero.x, one.x, 0.5f), one.y}, NULL, NULL);
    assert_near(member(editor, "layers.0.states.0.blend.1.x")->number, 0.5, 0.011);

    test_do(editor, "selection.set", "{'entities': ['/Puppet']}");
    TarnWorld *world = puppet_play(editor);
    test_do(editor, "tool.show", "{'tool': 'animator'}");
    test_ui_click(editor, "animator/blend");
    float value;
    assert_true(tarn_animator_get(world, puppet_entity(world, "Puppet"), "blend", &value, NULL));
    assert_near(value, 0.25, 0.011);
}

TEST(made_clips_are_previewed_on_a_copy_of_an_entity_that_has_the_controller) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.create_animation",
            "{'path': 'assets/open.animation.json', 'fields': {'length': 1, 'tracks': [{'path': 'Lid', 'component': "
            "'Transform', 'field': 'position', 'keys': [{'value': [0, 3, 0]}]}]}}");
    test_do(editor, "asset.create_animator", "{'path': '" CONTROLLER "'}");
    test_do(editor, "animator.set_state",
            "{'asset': '" CONTROLLER "', 'name': 'Open', 'fields': {'clip': 'assets/open.animation.json'}}");
    test_do(editor, "asset.open", "{'asset': '" CONTROLLER "'}");
    assert_null(test_ui_find(editor, "animator/stage"));
    test_do(editor, "entity.create", "{'name': 'Chest', 'components': {'Animator': {'controller': '" CONTROLLER "'}}}");
    test_do(editor, "entity.create", "{'name': 'Lid', 'parent': '/Chest', 'components': {'Primitive': {}}}");
    const char *scene = test_scene_text(editor);
    test_ui_widget(editor, "animator/stage");
    const AnimatorEditor *tool = tarn_tool_context(editor, tarn_tool_find("animator"))->state;
    TarnWorld *stage = tarn_preview_world(tool->stage);
    assert_near(tarn_get(stage, puppet_entity(stage, "Lid"), TarnTransform)->position.y, 3, 1e-5);
    assert_string_equal(test_scene_text(editor), scene);
}

TEST(a_large_graph_opens_readably_at_its_first_state) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.create_animator", "{'path': '" CONTROLLER "'}");
    for (int i = 0; i < 2; i++) {
        test_do(editor, "animator.set_state",
                "{'asset': '" CONTROLLER "', 'name': 'S%d', 'fields': {'graph_position': [%d, 0]}}", i, 200 + i * 2400);
    }
    test_do(editor, "asset.open", "{'asset': '" CONTROLLER "'}");
    assert_true(test_ui_rect(editor, "animator/graph/states/0").width > 70);
    test_ui_click(editor, "animator/header/frame");
    test_ui_widget(editor, "animator/graph/states/1");
}
