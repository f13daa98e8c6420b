#include "animation/controller.h"
#include "core/hash.h"
#include "puppet.h"

#include <string.h>

#define CLOSE 1e-4

static float hips(TarnWorld *world) {
    return puppet_bone(world, "Hips").position.y;
}

// The names of the events of that many steps, each after the number of its step.
static const char *events_of(TarnWorld *world, int steps) {
    const char *text = "";
    for (int step = 1; step <= steps; step++) {
        tarn_world_step(world);
        uint32_t count;
        const TarnAnimationEvent *events = tarn_animation_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            text = test_format("%s%d %s, ", text, step, events[i].name);
        }
    }
    return text;
}

TEST(conditions_start_a_fade_and_another_may_interrupt_it_with_no_jump) {
    TarnEditor *editor = puppet_open();
    puppet_control(
        editor, "'parameters': [{'name': 'speed'}], 'layers': [{'states': [{'name': 'Idle', 'clip': '@Rest'}, {'name': "
                "'Run', 'clip': '@Lift'}], "
                "'transitions': [{'from': 'Idle', 'to': 'Run', 'fade': 0.5, 'conditions': [{'parameter': 'speed', "
                "'is': 'above', 'value': 1}]}, "
                "{'to': 'Idle', 'fade': 0.5, 'conditions': [{'parameter': 'speed', 'is': 'below', 'value': 0.5}]}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 30);
    assert_near(tarn_animator_status(world, puppet_entity(world, "Puppet"), 0).progress, 0.5, CLOSE);
    puppet_parameter(world, "speed", 2);
    puppet_step(world, 15);
    assert_string_equal(puppet_state(world, 0), "Run");
    assert_near(hips(world), (1 + 2.25) / 2, CLOSE);
    puppet_parameter(world, "speed", 0);
    for (int step = 0; step < 30; step++) {
        float before = hips(world);
        tarn_world_step(world);
        assert_near(hips(world), before, 0.07);
    }
    assert_near(hips(world), 1, CLOSE);
}

TEST(a_trigger_is_used_once_and_a_state_leaves_at_its_end) {
    TarnEditor *editor = puppet_open();
    puppet_control(
        editor,
        "'parameters': [{'name': 'hit', 'type': 'trigger'}], 'layers': [{'start': 'Idle', 'states': [{'name': 'Hit', "
        "'clip': '@Lift', "
        "'loop': 'once', 'events': [{'name': 'begin'}, {'name': 'strike', 'time': 0.5}, {'name': 'end', 'time': 1}]}, "
        "{'name': 'Idle', 'clip': '@Rest'}], "
        "'transitions': [{'to': 'Hit', 'conditions': [{'parameter': 'hit'}]}, {'from': 'Hit', 'to': 'Idle'}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_parameter(world, "hit", 1);
    assert_string_equal(events_of(world, 60), "1 begin, 31 strike, 60 end, 60 finished, ");
    assert_string_equal(puppet_state(world, 0), "Hit");
    assert_string_equal(events_of(world, 100), "");
    assert_string_equal(puppet_state(world, 0), "Idle");
    float value = 1;
    TarnError error;
    assert_ok(tarn_animator_get(world, puppet_entity(world, "Puppet"), "hit", &value, &error));
    assert_near(value, 0, 0);
    assert_false(tarn_animator_set(world, puppet_entity(world, "Puppet"), "hti", 1, &error));
    assert_contains(error.message, "did you mean \"hit\"");
    assert_false(tarn_animator_set(world, puppet_entity(world, "Puppet"), "hit", NAN, &error));
}

TEST(events_of_a_loop_come_once_a_cycle) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "'layers': [{'states': [{'name': 'Run', 'clip': '@Lift', 'events': [{'name': 'left'}, "
                           "{'name': 'right', 'time': 0.5}]}]}]");
    TarnWorld *world = puppet_play(editor);
    assert_string_equal(events_of(world, 135), "1 left, 31 right, 61 left, 91 right, 121 left, ");
    puppet_set(editor, "'speed': -1");
    assert_string_equal(events_of(world, 80), "16 left, 46 right, 76 left, ");
}

TEST(a_blend_keeps_clips_of_different_lengths_in_step) {
    TarnEditor *editor = puppet_open();
    puppet_control(
        editor,
        "'parameters': [{'name': 'x', 'value': 3}], 'layers': [{'states': [{'name': 'Move', 'x_parameter': 'x', "
        "'blend': [{'clip': '@Slow', 'x': 4}, {'clip': '@Rest'}, {'clip': '@Lift', 'x': 2}]}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 60);
    assert_near(hips(world), (2.5 + 15) / 2, CLOSE);
    puppet_parameter(world, "x", -5);
    puppet_step(world, 1);
    assert_near(hips(world), 1, CLOSE);
}

TEST(weights_in_two_dimensions_add_up_and_are_whole_at_each_clip) {
    TarnRandom random = {7};
    for (int round = 0; round < 200; round++) {
        TarnBlendMotion motions[9] = {0};
        TarnAnimatorState state = {.blend = {motions, 1 + tarn_random_below(&random, 9)}, .y_parameter = {"y"}};
        for (uint32_t i = 0; i < state.blend.count; i++) {
            motions[i] =
                (TarnBlendMotion){.x = tarn_random_range(&random, -3, 3), .y = tarn_random_range(&random, -3, 3)};
        }
        float weights[TARN_MAX_MOTIONS];
        tarn_blend_weights(&state, (TarnVec2){motions[0].x, motions[0].y}, weights);
        assert_near(weights[0], 1, CLOSE);
        tarn_blend_weights(&state, (TarnVec2){tarn_random_range(&random, -9, 9), tarn_random_range(&random, -9, 9)},
                           weights);
        float total = 0;
        for (uint32_t i = 0; i < state.blend.count; i++) {
            assert_true(weights[i] >= 0);
            total += weights[i];
        }
        assert_near(total, 1, CLOSE);
    }
    TarnEditor *editor = puppet_open();
    puppet_control(
        editor,
        "'parameters': [{'name': 'x'}, {'name': 'y', 'value': 0.5}], 'layers': [{'states': [{'name': 'Move', "
        "'x_parameter': 'x', "
        "'y_parameter': 'y', 'blend': [{'clip': '@Rest'}, {'clip': '@Lift', 'x': 1}, {'clip': '@Wave', 'y': 1}]}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 30);
    assert_near(hips(world), (1 + 7.5) / 2, CLOSE);
}

TEST(a_masked_layer_covers_only_its_bones_and_an_empty_state_covers_none) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor,
                   "'parameters': [{'name': 'arms', 'value': 1}], 'layers': [{'states': [{'name': 'Run', 'clip': "
                   "'@Lift'}]}, {'mask': ['Spine'], "
                   "'weight_parameter': 'arms', 'states': [{'name': 'Wave', 'clip': '@Wave'}, {'name': 'None'}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 30);
    assert_near(hips(world), 2.5, CLOSE);
    assert_near(puppet_bone(world, "Hand").position.x, 5, CLOSE);
    assert_near(puppet_bone(world, "Spine").rotation.z, sin(M_PI / 8), CLOSE);
    puppet_parameter(world, "arms", 0.5f);
    puppet_step(world, 1);
    assert_near(puppet_bone(world, "Hand").position.x, 3.5, CLOSE);
    TarnError error;
    assert_ok(tarn_animator_play(world, puppet_entity(world, "Puppet"), "None", 0, &error));
    puppet_step(world, 1);
    assert_near(puppet_bone(world, "Hand").position.x, 2, CLOSE);
    assert_near(puppet_bone(world, "Spine").rotation.z, 0, CLOSE);
}

TEST(an_additive_layer_adds_the_change_since_the_first_frame) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "'layers': [{'states': [{'name': 'Run', 'clip': '@Lift'}]}, {'additive': true, 'weight': "
                           "0.5, 'except': ['Spine', 'Spien'], "
                           "'states': [{'name': 'Wave', 'clip': '@Wave'}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 30);
    assert_near(hips(world), 2.5 + 0.25, CLOSE);
    assert_near(puppet_bone(world, "Spine").rotation.z, 0, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "no bone \"Spien\"; did you mean \"Spine\""), 1);
}

TEST(clips_of_another_file_blend_with_the_models_own) {
    static const PuppetChannel channels[] = {{"High", HIPS, "translation", 1, {0, 5, 0, 0, 5, 0}}};
    TarnEditor *editor = puppet_open();
    puppet_write(editor, "library", "Armature", channels, 1);
    puppet_control(
        editor,
        "'parameters': [{'name': 'x', 'value': 0.25}], 'layers': [{'states': [{'name': 'Move', 'x_parameter': 'x', "
        "'blend': [{'clip': '@Rest'}, {'clip': 'assets/library.gltf#clip/High', 'x': 1}]}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 1);
    assert_near(hips(world), 2, CLOSE);
    puppet_write(editor, "library", "Armature", &(PuppetChannel){"High", HIPS, "translation", 1, {0, 9, 0, 0, 9, 0}},
                 1);
    puppet_step(world, 1);
    assert_near(hips(world), 3, CLOSE);
}

TEST(root_motion_moves_and_turns_the_entity_across_the_ends_of_loops) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "'root_turns': true, 'layers': [{'states': [{'name': 'Walk', 'clip': '@Walk', 'speed': "
                           "0.7}, {'name': 'Turn', 'clip': '@Turn'}]}]");
    puppet_set(editor, "'root_motion': 'apply'");
    TarnWorld *world = puppet_play(editor);
    TarnEntity puppet = puppet_entity(world, "Puppet");
    puppet_step(world, 150);
    assert_vec3_near(puppet_bone(world, "Puppet").position, 0, 0, -3.5, 1e-3);
    assert_vec3_near(puppet_bone(world, "Hips").position, 0, 1.375, 0, 1e-3);
    TarnError error;
    assert_ok(tarn_animator_play(world, puppet, "Turn", 0, &error));
    puppet_step(world, 120);
    assert_near(puppet_bone(world, "Hips").rotation.y, 0, 1e-3);
    assert_ok(tarn_animator_play(world, puppet, "Walk", 0, &error));
    puppet_set(editor, "'root_motion': 'in_place'");
    puppet_step(world, 10);
    assert_vec3_near(tarn_animator_root_velocity(world, puppet), 0, 0, 1.4, 1e-2);
    assert_vec3_near(puppet_bone(world, "Puppet").position, 0, 0, -3.5, 1e-3);
}

TEST(root_motion_walks_a_character_up_to_a_wall) {
    TarnEditor *editor = puppet_open();
    puppet_set(editor, "'clip': '@Walk', 'root_motion': 'apply'");
    test_do(editor, "entity.create",
            "{'name': 'Hero', 'components': {'Transform': {'position': [50, 50, 0]}, 'CharacterController': "
            "{'gravity_scale': 0, 'radius': 0.5}}}");
    test_do(editor, "entity.reparent", "{'entities': ['/Puppet'], 'parent': '/Hero', 'keep_world': false}");
    test_do(
        editor, "entity.create",
        "{'name': 'Wall', 'components': {'Transform': {'position': [50, 50, -4]}, 'Collider': {'size': [9, 9, 1]}}}");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 60);
    assert_near(puppet_bone(world, "Hero").position.z, -2, 0.01);
    puppet_step(world, 120);
    assert_near(puppet_bone(world, "Hero").position.z, -3, 0.05);
    assert_vec3_near(puppet_bone(world, "Puppet").position, 0, 0, 0, 0);
}

TEST(a_controller_edited_in_play_keeps_its_place_and_the_edit_undoes) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "'layers': [{'states': [{'name': 'Run', 'clip': '@Lift'}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 29);
    test_do(editor, "asset.set",
            "{'asset': 'assets/puppet.animator.json', 'fields': {'layers': [{'states': [{'name': 'New'}, "
            "{'name': 'Run', 'clip': 'assets/puppet.gltf#clip/Wave'}]}]}}");
    test_do(editor, "asset.refresh", "{}");
    puppet_step(world, 1);
    assert_near(hips(world), 7.5, CLOSE);
    test_do(editor, "play.stop", "{}");
    test_do(editor, "edit.undo", "{}");
    assert_null(strstr(test_read("project/assets/puppet.animator.json"), "Wave"));
}

TEST(a_new_controller_has_a_state_for_each_clip_and_wrong_names_are_refused) {
    TarnEditor *editor = puppet_open();
    test_do(editor, "asset.create_animator", "{'path': 'assets/all.animator.json', 'model': 'assets/puppet.gltf'}");
    const TarnJson *fields = test_do(editor, "asset.set", "{'asset': 'assets/all.animator.json'}");
    assert_int_equal(test_at(fields, "fields.layers.0.states")->count, 8);
    assert_contains(test_json_text(test_do(editor, "asset.uses", "{'asset': 'assets/puppet.gltf'}")),
                    "all.animator.json");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.set",
                                 "{'asset': 'assets/all.animator.json', 'fields': {'layers': [{'states': [{'name': "
                                 "'Idle'}], 'transitions': [{'to': 'Idel'}]}]}}"),
                    "layers[0]: transitions[0]: there is no state \"Idel\"; did you mean \"Idle\"?");

    test_write("project/assets/bad.animator.json", test_quoted("{'layers': [{'weight_parameter': 'aim'}]}"));
    test_do(editor, "asset.refresh", "{}");
    puppet_set(editor, "'controller': 'assets/bad.animator.json'");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 3);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "bad.animator.json: layers[0]: there is no parameter \"aim\""), 1);
    assert_string_equal(puppet_state(world, 0), "");
}
