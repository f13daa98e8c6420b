#include "support/editor/ui.h"

#include <string.h>

static const char busy_end[] =
    "return {on_destroy = function(self)\n"
    "  local e = self.entity\n"
    "  local blast = tarn.spawn('assets/blast.prefab.json', e.position)\n"
    "  blast.name = 'Blast'\n"
    "  tarn.create('Orphan', {Spin = {}}, e)\n"
    "  e:add('Spin') e:remove('Spin')\n"
    "  for _, child in ipairs(e:children()) do if child.name == 'Kid' then child.parent = nil end end\n"
    "  tarn.scene.add('scenes/extra.scene.json') tarn.scene.remove('scenes/extra.scene.json')\n"
    "  pcall(e.set_parent, e, tarn.find('Director'))\n"
    "  print('bye', e.name)\n"
    "end}";

static uint32_t count_named(TarnEditor *editor, const char *name) {
    return tarn_json_count(test_at(test_do(editor, "entity.find", "{'name': '%s'}", name), "entities"));
}

static TarnEditor *editor_with(const char *director) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/scripts/Busy.lua", busy_end);
    test_write("project/scripts/Director.lua", director);
    test_write("project/assets/blast.prefab.json",
               test_quoted("{'entities': [{'name': 'B'}, {'name': 'Inner', 'parent': 'B'}]}"));
    test_write("project/scenes/extra.scene.json", test_quoted("{'entities': [{'name': 'Extra'}]}"));
    test_write("project/scenes/next.scene.json", test_quoted("{'entities': [{'name': 'Next'}]}"));
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Director', 'components': {'Director': {}}}");
    test_do(editor, "entity.create", "{'name': 'Crate', 'components': {'Busy': {}}}");
    test_do(editor, "entity.create", "{'name': 'Kid', 'parent': '/Crate'}");
    test_do(editor, "play.start", "{'paused': true}");
    return editor;
}

TEST(on_destroy_may_change_the_world_whoever_destroys) {
    TarnEditor *editor = editor_with(
        "return {on_start = function() tarn.wait(0.1) local c = tarn.find('Crate') if c then c:destroy() end end}");
    for (int by_command = 0; by_command < 2; by_command++) {
        test_do(editor, "play.step", "{'steps': 2}");
        if (by_command) {
            test_do(editor, "entity.delete", "{'entities': ['/Crate']}");
        }
        test_do(editor, "play.step", "{'steps': 10}");
        assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
        assert_int_equal(test_log_count(TARN_LOG_INFO, "bye\tCrate"), by_command + 1);
        assert_int_equal(count_named(editor, "Blast"), 1);
        assert_int_equal(count_named(editor, "Kid"), by_command ? 0 : 1);
        assert_int_equal(count_named(editor, "Crate") + count_named(editor, "Orphan") + count_named(editor, "Extra"),
                         0);
        assert_int_equal(count_named(editor, "Director"), 1);
        test_do(editor, "play.stop", "{}");
        test_do(editor, "play.start", "{'paused': true}");
    }
}

TEST(a_script_changes_scene_and_is_carried_over) {
    TarnEditor *editor = editor_with("return {on_start = function(self)\n"
                                     "  self.entity.persistent = true\n"
                                     "  tarn.scene.change('scenes/next.scene.json')\n"
                                     "  tarn.wait_until(function() return tarn.input.pressed('jump') end)\n"
                                     "  print(tarn.scene.current(), tarn.find('Next'))\n"
                                     "end}");
    test_do(editor, "play.step", "{'steps': 3}");
    test_do(editor, "input.set", "{'action': 'jump', 'value': 1}");
    test_do(editor, "play.step", "{'steps': 2}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
    assert_int_equal(test_log_count(TARN_LOG_INFO, "bye\tCrate"), 1);
    assert_int_equal(test_log_count(TARN_LOG_INFO, "scenes/next.scene.json\tEntity \"Next\""), 1);
    assert_int_equal(count_named(editor, "Crate"), 0);
}

TEST(the_asset_browser_makes_and_names_a_script_that_the_inspector_shows) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "tool.show", "{'tool': 'assets'}");
    TarnRect items = test_ui_rect(editor, "assets/items");
    test_ui_click_at(editor, (TarnVec2){items.x + items.width - 30, items.y + items.height - 10}, "right", NULL);
    test_ui_click(editor, test_ui_labelled(editor, "assets/", "New Script"));
    test_ui_type(editor, "Door");
    test_ui_key(editor, "Enter");
    assert_non_null(tarn_component_find("Door"));
    assert_null(tarn_component_find("NewScript"));
    test_do(editor, "entity.create", "{'name': 'D', 'components': {'Door': {}}}");
    test_do(editor, "selection.set", "{'entities': ['/D']}");
    test_ui_enter(editor, "inspector/Door/speed", "2.5");
    test_write("project/scripts/Door.lua",
               "return {fields = {open = false, speed = 1.0, tries = 3, key = tarn.field.entity(),\n"
               "mood = tarn.field.enum{'calm', 'angry'}, stats = {points = 1}, stops = {tarn.up}}}");
    test_do(editor, "asset.refresh", "{}");
    assert_near(test_ui_number(editor, "inspector/Door/speed"), 2.5, 0);
    assert_near(test_ui_number(editor, "inspector/Door/tries"), 3, 0);

    test_do(editor, "script.create", "{'path': 'Weapon', 'template': 'data'}");
    test_ui_click(editor, test_ui_labelled(editor, "assets/", "assets"));
    test_do(editor, "asset.create_data", "{'path': 'assets/sword.data.json', 'type': 'Weapon'}");
    test_ui_double_click(editor, test_ui_labelled(editor, "assets/items", "sword"));
    test_ui_enter(editor, "preview/details/fields/value", "8");
    assert_contains(test_read("project/assets/sword.data.json"), "\"value\": 8");
}
