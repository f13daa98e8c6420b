#include "puppet.h"
#include "support/editor/programs.h"

#include <string.h>

static void make(TarnEditor *editor, const char *name) {
    test_do(editor, "asset.create_animation", "{'path': 'assets/%s.animation.json'}", name);
}

static void key(TarnEditor *editor, const char *clip, const char *path, const char *component, const char *field,
                double time, const char *value) {
    test_do(editor, "animation.set_key",
            "{'asset': 'assets/%s.animation.json', 'path': '%s', 'component': '%s', 'field': '%s', 'time': %g, "
            "'value': %s, 'next': 'linear'}",
            clip, path, component, field, time, test_quoted(value));
}

static const TarnJson *field_of(TarnEditor *editor, const char *entity, const char *field) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), test_format("components.%s", field));
}

static TarnEditor *with_lamp(void) {
    TarnEditor *editor = puppet_open();
    test_write("project/scripts/Glow.lua", "return { fields = { heat = 3.0, word = 'cold', lit = false, heard = '' },\n"
                                           "  on_animation_event = function(self, name, state, value)\n"
                                           "    self.heard = self.heard .. name .. math.floor(value) .. ' ' end }\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "component.add", "{'entities': ['/Puppet'], 'type': 'Glow'}");
    test_do(editor, "entity.create",
            "{'name': 'Lamp', 'parent': '/Puppet', 'components': {'PointLight': {}, 'Primitive': {}}}");
    make(editor, "glow");
    key(editor, "glow", "", "Glow", "heat", 0, "10");
    key(editor, "glow", "", "Glow", "heat", 1, "20");
    key(editor, "glow", "", "Glow", "word", 0, "'warm'");
    key(editor, "glow", "", "Glow", "word", 0.4, "'hot'");
    return editor;
}

TEST(a_made_clip_keys_every_kind_of_field_on_the_entity_and_below_it) {
    TarnEditor *editor = with_lamp();
    test_do(editor, "asset.create_material", "{'path': 'assets/red.material.json'}");
    key(editor, "glow", "", "Glow", "lit", 0, "false");
    key(editor, "glow", "", "Glow", "lit", 0.45, "true");
    key(editor, "glow", "Lamp", "Transform", "rotation", 0, "[0, 0, 0]");
    key(editor, "glow", "Lamp", "Transform", "rotation", 1, "[0, 540, 0]");
    key(editor, "glow", "Lamp", "Transform", "position.y", 0, "7");
    key(editor, "glow", "Lamp", "PointLight", "intensity", 0, "-5");
    key(editor, "glow", "Lamp", "PointLight", "$enabled", 0, "false");
    key(editor, "glow", "Lamp", "Primitive", "shape", 0.2, "'sphere'");
    key(editor, "glow", "Lamp", "Primitive", "material", 0, "'assets/red.material.json'");
    key(editor, "glow", "Root/Face", "MeshRenderer", "morph_weights.1", 0, "0.25");
    key(editor, "glow", "Root/Hips", "", "enabled", 0, "false");
    test_do(editor, "transform.translate", "{'entities': ['/Puppet/Lamp'], 'offset': [2, 0, 0]}");
    puppet_set(editor, "'clip': 'assets/glow.animation.json'");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 30);
    assert_string_equal(puppet_state(world, 0), "glow");
    assert_near(field_of(editor, "/Puppet", "Glow.heat")->number, 15, 1e-3);
    assert_string_equal(field_of(editor, "/Puppet", "Glow.word")->string, "hot");
    assert_true(field_of(editor, "/Puppet", "Glow.lit")->boolean);
    TarnTransform lamp = puppet_bone(world, "Lamp");
    assert_near(tarn_quat_rotate(lamp.rotation, tarn_vec3(0, 0, 1)).x, -1, 1e-3);
    assert_near(lamp.position.x, 2, 0);
    assert_near(lamp.position.y, 7, 0);
    assert_near(field_of(editor, "/Puppet/Lamp", "PointLight.intensity")->number, 0, 0);
    assert_false(tarn_component_is_enabled(world, puppet_entity(world, "Lamp"), tarn_component_find("PointLight")));
    assert_string_equal(field_of(editor, "/Puppet/Lamp", "Primitive.shape")->string, "sphere");
    assert_string_equal(field_of(editor, "/Puppet/Lamp", "Primitive.material.path")->string,
                        "assets/red.material.json");
    assert_near(field_of(editor, "/Puppet/Root/Face", "MeshRenderer.morph_weights.1")->number, 0.25, 0);
    assert_false(tarn_entity_is_enabled(world, puppet_entity(world, "Hips")));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "clip"), 0);
}

TEST(a_made_clip_blends_with_an_imported_one_and_fades_back_to_what_its_fields_held) {
    TarnEditor *editor = with_lamp();
    key(editor, "glow", "Root/Hips", "Transform", "position", 0, "[4, 1, 0]");
    puppet_control(editor,
                   "'parameters': [{'name': 'on'}], 'layers': [{'states': [{'name': 'A', 'x_parameter': 'on', 'blend': "
                   "[{'clip': '@Lift'}, {'clip': 'assets/glow.animation.json', 'x': 1}]}, {'name': 'B'}]}]");
    TarnWorld *world = puppet_play(editor);
    puppet_parameter(world, "on", 0.25f);
    puppet_step(world, 30);
    assert_near(puppet_bone(world, "Hips").position.x, 1, 1e-4);
    assert_near(field_of(editor, "/Puppet", "Glow.heat")->number, 0.75 * 3 + 0.25 * 15, 1e-3);
    assert_string_equal(field_of(editor, "/Puppet", "Glow.word")->string, "cold");
    puppet_parameter(world, "on", 0.75f);
    puppet_step(world, 1);
    assert_string_equal(field_of(editor, "/Puppet", "Glow.word")->string, "hot");

    // The rests are in the snapshot too, so a restored run fades to the same values.
    TarnError error;
    assert_ok(tarn_animator_play(world, puppet_entity(world, "Puppet"), "B", 0.2f, &error));
    TarnSnapshot *snapshot = tarn_snapshot_scene(world);
    for (int run = 0; run < 2; run++) {
        puppet_step(world, 20);
        assert_near(field_of(editor, "/Puppet", "Glow.heat")->number, 3, 0);
        assert_string_equal(field_of(editor, "/Puppet", "Glow.word")->string, "cold");
        test_do(editor, "component.set", "{'entities': ['/Puppet'], 'type': 'Glow', 'fields': {'heat': 99}}");
        puppet_step(world, 2);
        assert_near(field_of(editor, "/Puppet", "Glow.heat")->number, 99, 0);
        assert_ok(tarn_snapshot_restore(snapshot, world, &error));
    }
    tarn_snapshot_destroy(snapshot);
}

TEST(events_of_made_and_imported_clips_reach_scripts_also_in_an_export) {
    TarnEditor *editor = with_lamp();
    test_do(editor, "animation.set",
            "{'asset': 'assets/puppet.gltf#clip/Slow', 'events': [{'name': 'step', 'time': 0.5, 'value': 2}]}");
    test_do(editor, "animation.set",
            "{'asset': 'assets/glow.animation.json', 'events': [{'name': 'spark', 'time': 0, 'value': 1}]}");
    assert_contains(test_read("project/assets/puppet.gltf.meta"), "\"step\"");
    puppet_control(editor, "'layers': [{'states': [{'name': 'A', 'clip': '@Slow'}]}, "
                           "{'states': [{'name': 'B', 'clip': 'assets/glow.animation.json'}]}]");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("game"));
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 70}");
    assert_string_equal(field_of(editor, "/Puppet", "Glow.heard")->string, "spark1 step2 spark1 ");
    TestRun run = assert_status(TEST_RUN_EXPORT(test_path("game/project"), "--headless", "--steps", "70", "--hash"), 0);
    assert_string_equal(test_last_line(run.output), test_at(test_do(editor, "play.hash", "{}"), "hash")->string);
}

TEST(keys_are_one_line_each_and_commands_move_copy_and_delete_them) {
    TarnEditor *editor = with_lamp();
    const char *before = test_read("project/assets/glow.animation.json");
    assert_contains(before, "{\"time\": 1, \"value\": [20], \"next\": \"linear\"}");
    test_do(editor, "animation.move_keys",
            "{'asset': 'assets/glow.animation.json', 'field': 'heat', 'to': 0, 'by': 2, 'copy': true}");
    test_do(editor, "animation.delete_keys", "{'asset': 'assets/glow.animation.json', 'field': 'word'}");
    const TarnJson *clip = test_do(editor, "animation.get", "{'asset': 'assets/glow.animation.json'}");
    assert_int_equal(test_at(clip, "tracks")->count, 1);
    assert_near(test_at(clip, "duration")->number, 2, 0);
    assert_near(test_at(clip, "tracks.0.keys.2.value.0")->number, 10, 0);
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_read("project/assets/glow.animation.json"), before);
}

TEST(faulty_keys_and_tracks_are_named) {
    TarnEditor *editor = with_lamp();
    static const char *const cases[][2] = {
        {"'component': 'Glow', 'field': 'haet', 'value': 1", "did you mean \"heat\""},
        {"'component': 'Transform', 'field': 'rotation', 'value': [0, 0, 0, 1]", "3 numbers, which are degrees"},
        {"'component': 'Transform', 'field': 'position.w', 'value': 1", "no part \"w\""},
        {"'component': 'Primitive', 'field': 'shape', 'value': 'spere'", "did you mean \"sphere\""},
        {"'component': 'MeshRenderer', 'field': 'materials', 'value': 1", "materials.0"},
        {"'component': 'Transform', 'field': 'scale'", "needs a \"value\""},
    };
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "animation.set_key",
                                     "{'asset': 'assets/glow.animation.json', 'time': 0, %s}",
                                     test_quoted(cases[i][0])),
                        cases[i][1]);
    }
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.set",
                     "{'asset': 'assets/glow.animation.json', 'fields': {'tracks': [{'keys': [{'time': 1}, {}]}]}}"),
        "keys[1]");
    key(editor, "glow", "Gone", "Transform", "scale", 0, "[1, 1, 1]");
    puppet_set(editor, "'clip': 'assets/glow.animation.json'");
    puppet_step(puppet_play(editor), 3);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "keys \"Gone\""), 1);
}

TEST(commands_keep_the_names_of_a_controller_consistent) {
    TarnEditor *editor = puppet_open();
    puppet_control(editor, "'parameters': [{'name': 'go', 'type': 'bool'}]");
    const char *asset = "\"asset\": \"assets/puppet.animator.json\"";
    test_do(editor, "animator.set_state", "{%s, 'name': 'A'}", asset);
    test_do(editor, "animator.set_state", "{%s, 'name': 'B', 'start': true}", asset);
    test_do(editor, "animator.set_transition",
            "{%s, 'from': 'B', 'to': 'A', 'fields': {'conditions': [{'parameter': 'go'}]}}", asset);
    test_do(editor, "animator.set_state", "{%s, 'name': 'B', 'fields': {'name': 'Idle'}}", asset);
    test_do(editor, "animator.set_parameter", "{%s, 'name': 'go', 'fields': {'name': 'run'}}", asset);
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "animator.set_state",
                                 "{%s, 'name': 'A', 'fields': {'name': 'Idle'}}", asset),
                    "\"Idle\" too");
    TarnWorld *world = puppet_play(editor);
    assert_string_equal(puppet_state(world, 0), "Idle");
    puppet_parameter(world, "run", 1);
    puppet_step(world, 1);
    assert_string_equal(puppet_state(world, 0), "A");
    test_do(editor, "animator.set_parameter", "{%s, 'name': 'run', 'delete': true}", asset);
    test_do(editor, "animator.set_state", "{%s, 'name': 'Idle', 'delete': true}", asset);
    const TarnJson *layer = test_at(test_do(editor, "asset.set", "{%s}", asset), "fields.layers.0");
    assert_int_equal(test_at(layer, "transitions")->count, 0);
    assert_int_equal(test_at(layer, "states")->count, 1);
}
