#include "puppet.h"
#include "support/editor/programs.h"

#include <string.h>

TEST(an_exported_game_has_its_controller_clips_and_effects_and_plays_to_the_editors_hash) {
    TarnEditor *editor = puppet_open();
    puppet_write(editor, "library", "Root", &(PuppetChannel){"High", HIPS, "translation", 1, {0, 5, 0, 0, 6, 0}}, 1);
    puppet_control(editor, "'layers': [{'states': [{'name': 'A', 'clip': '@Wave'}, {'name': 'B', 'clip': "
                           "'assets/library.gltf#clip/High'}], "
                           "'transitions': [{'from': 'A', 'to': 'B', 'exit_time': 0.2, 'fade': 1}]}]");
    test_do(editor, "asset.create_particles", "{'path': 'assets/fire.particles.json', 'preset': 'fire'}");
    test_do(editor, "component.add",
            "{'entities': ['/Puppet'], 'type': 'ParticleEmitter', 'fields': {'effect': 'assets/fire.particles.json'}}");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("game"));
    puppet_step(puppet_play(editor), 40);
    TestRun run = assert_status(TEST_RUN_EXPORT(test_path("game/project"), "--headless", "--steps", "40", "--hash"), 0);
    assert_string_equal(test_last_line(run.output),
                        tarn_json_string(test_at(test_do(editor, "play.hash", "{}"), "hash"), ""));
    assert_null(strstr(run.errors, "error"));
}

TEST(check_warns_of_a_track_whose_entity_has_gone) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/Open.animation.json",
               test_quoted("{'tracks': [{'path': 'Lid', 'component': 'Transform', 'field': 'position', "
                           "'keys': [{'time': 0, 'value': [0, 1, 0]}]}]}"));
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create",
            "{'name': 'Chest', 'components': {'Animator': {'clip': 'assets/Open.animation.json'}}}");
    test_do(editor, "entity.create", "{'name': 'Lid', 'parent': '/Chest'}");
    test_do(editor, "scene.save", "{}");
    TestRun run = assert_status(TEST_TARN("check", test_path("project")), 0);
    assert_null(strstr(test_format("%s%s", run.output, run.errors), "Lid"));
    test_do(editor, "entity.delete", "{'entities': ['/Chest/Lid']}");
    test_do(editor, "scene.save", "{}");
    run = assert_status(TEST_TARN("check", test_path("project")), 0);
    assert_contains(test_format("%s%s", run.output, run.errors),
                    "\"Chest\": the clip \"Open\" has a track for \"Lid\"");
}
