// One script that reaches prefabs, animation, audio and particles with real art.
#include "support/editor/session.h"

#include "particles/effects.h"

static const char director[] = "return {\n"
                               "  fields = { state = '', heard = 0.0, held = '' },\n"
                               "  on_start = function(self)\n"
                               "    local knight = tarn.spawn('assets/Knight.glb', tarn.vec3(2, 0, 0))\n"
                               "    knight:add('Animator', { controller = 'assets/knight.animator.json' })\n"
                               "    local torch = tarn.spawn('assets/torch.prefab.json')\n"
                               "    local voice = tarn.audio.play('assets/ambience.ogg')\n"
                               "    tarn.wait(0.1)\n"
                               "    tarn.animation.attach(torch, knight, 'hand.r')\n"
                               "    tarn.animation.play(knight, 'Running_A')\n"
                               "    tarn.particles.burst(torch, 500)\n"
                               "    tarn.wait(0.4)\n"
                               "    self.state = tarn.animation.state(knight)\n"
                               "    self.heard = tarn.audio.time(voice)\n"
                               "    self.held = torch.parent.name\n"
                               "  end,\n"
                               "}\n";

TEST(a_script_spawns_animates_sounds_and_emits) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.import", "{'source': '%s'}", test_corpus_path("kits/kaykit-adventurers/Knight.glb"));
    test_do(editor, "asset.import", "{'source': '%s'}", test_corpus_path("kits/kenney-city/sounds/ambience.ogg"));
    test_do(editor, "asset.create_animator", "{'path': 'assets/knight.animator.json', 'model': 'assets/Knight.glb'}");
    test_do(editor, "asset.create_particles", "{'path': 'assets/fire.particles.json'}");
    test_do(editor, "entity.create",
            "{'name': 'Torch', 'components': {'ParticleEmitter': {'effect': 'assets/fire.particles.json', 'emitting': "
            "false}}}");
    test_do(editor, "prefab.create", "{'entity': '/Torch', 'path': 'assets/torch.prefab.json'}");
    test_do(editor, "entity.delete", "{'entities': ['/Torch']}");
    test_write("project/scripts/Director.lua", director);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Director', 'components': {'Director': {}}}");

    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 36}");
    assert_string_equal(test_json_text(test_at(test_do(editor, "log.read", "{'severity': 'warning'}"), "entries")),
                        "[]");
    const TarnJson *fields = test_at(test_do(editor, "entity.get", "{'entity': '/Director'}"), "components.Director");
    assert_string_equal(test_at(fields, "state")->string, "Running_A");
    assert_string_equal(test_at(fields, "held")->string, "hand.r");
    assert_near(test_at(fields, "heard")->number, 0.5, 0.05);
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '/Knight'}"), "world_matrix.12")->number, 2, 0);
    TarnWorld *world = tarn_editor_world(editor);
    const char *torch = test_at(test_do(editor, "entity.find", "{'with': ['ParticleEmitter']}"), "entities.0")->string;
    assert_int_equal(tarn_particles_count(world, tarn_entity_find(world, torch, NULL)), 500);
}
