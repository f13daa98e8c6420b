#include "puppet.h"

TEST(a_script_drives_a_controller_and_hears_its_events) {
    TarnEditor *editor = puppet_open();
    puppet_control(
        editor,
        "'parameters': [{'name': 'hit', 'type': 'trigger'}], 'layers': [{'states': [{'name': 'Idle', 'clip': '@Rest'}, "
        "{'name': 'Hit', 'clip': '@Lift', 'loop': 'once', 'events': [{'name': 'strike', 'time': 0.5, 'value': 7}]}], "
        "'transitions': [{'to': 'Hit', 'conditions': [{'parameter': 'hit'}]}]}]");
    test_write("project/scripts/Fighter.lua",
               "return {\n"
               "  fields = { damage = 0.0 },\n"
               "  on_start = function(self) tarn.animation.trigger(self.entity, 'hit') end,\n"
               "  on_animation_event = function(self, name, state, value)\n"
               "    self.damage = self.damage + value\n"
               "    if name == 'finished' then tarn.animation.play(self.entity, 'Idle') end\n"
               "  end,\n"
               "}\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "component.add", "{'entities': ['/Puppet'], 'type': 'Fighter'}");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 59);
    assert_string_equal(puppet_state(world, 0), "Hit");
    puppet_step(world, 30);
    assert_string_equal(puppet_state(world, 0), "Idle");
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '/Puppet'}"), "components.Fighter.damage")->number, 7,
                0);
}
