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
