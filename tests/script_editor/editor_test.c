#include "support/editor/programs.h"
#include "support/editor/ui.h"

#include "core/platform.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

static const char timer[] = "return {\n"
                            "  fields = { elapsed = 0.0, limit = 5.0, door = tarn.field.entity() },\n"
                            "  on_fixed_update = function(self, dt)\n"
                            "    self.elapsed = self.elapsed + dt\n"
                            "  end,\n"
                            "}\n";

static void write_script(TarnEditor *editor, const char *name, const char *text) {
    test_write(test_format("project/scripts/%s.lua", name), text);
    test_do(editor, "asset.refresh", "{}");
}

static double number_at(TarnEditor *editor, const char *entity, const char *field) {
    return tarn_json_number(
        test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), test_format("components.%s", field)), NAN);
}

// /Plain has a Timer, and /Boxed is an instance of a prefab with one, whose limit it overrides.
static TarnEditor *editor_with_timers(void) {
    TarnEditor *editor = test_editor("empty");
    write_script(editor, "Timer", timer);
    test_do(editor, "entity.create", "{'name': 'Plain', 'components': {'Timer': {'limit': 2}}}");
    test_do(editor, "entity.create", "{'name': 'Boxed', 'components': {'Timer': {'elapsed': 1}}}");
    test_do(editor, "prefab.create", "{'entity': '/Boxed', 'path': 'assets/box.prefab.json'}");
    test_do(editor, "component.set", "{'entities': ['/Boxed'], 'type': 'Timer', 'fields': {'limit': 3}}");
    test_do(editor, "scene.save", "{}");
    return editor;
}

TEST(a_script_plays_reloads_and_leaves_the_edited_scene_alone) {
    TarnEditor *editor = editor_with_timers();
    test_at(test_do(editor, "schema.get", "{}"), "components.Timer");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 60}");
    assert_near(number_at(editor, "/Plain", "Timer.elapsed"), 1, 1e-6);
    write_script(editor, "Timer",
                 "return {fields = {extra = 7, elapsed = 0.0, limit = 1.0},\n"
                 "on_fixed_update = function(self) self.elapsed = self.elapsed + 10 end}");
    test_do(editor, "play.step", "{'steps': 1}");
    assert_near(number_at(editor, "/Boxed", "Timer.elapsed"), 12, 1e-6);
    test_do(editor, "play.stop", "{}");
    assert_near(number_at(editor, "/Boxed", "Timer.elapsed"), 1, 0);
    assert_near(number_at(editor, "/Boxed", "Timer.extra"), 7, 0);
    assert_false(tarn_editor_is_modified(editor));
    test_do(editor, "edit.undo", "{}");
    assert_near(number_at(editor, "/Boxed", "Timer.limit"), 5, 0);
}

TEST(a_scene_is_saved_unchanged_while_its_script_does_not_compile) {
    TarnEditor *editor = editor_with_timers();
    const char *before = test_read("project/scenes/main.scene.json");
    test_write("project/scripts/Timer.lua", "return {\nfields = ");
    editor = test_editor_reopen(editor);
    assert_null(tarn_component_find("Timer"));
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Timer.lua:2:"), 1);
    test_do(editor, "scene.save", "{}");
    assert_string_equal(test_read("project/scenes/main.scene.json"), before);

    test_do(editor, "entity.rename", "{'entity': '/Boxed', 'name': 'B'}");
    test_do(editor, "entity.delete", "{'entities': ['/Plain']}");
    write_script(editor, "Timer", timer);
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    assert_near(number_at(editor, "/Plain", "Timer.limit"), 2, 0);
    assert_near(number_at(editor, "/Boxed", "Timer.elapsed"), 1, 0);
    assert_string_equal(test_scene_text(editor), before);
}

TEST(undoing_the_deletion_of_an_instance_brings_back_a_script_that_was_missing) {
    TarnEditor *editor = editor_with_timers();
    const char *before = test_scene_text(editor);
    test_do(editor, "asset.delete", "{'asset': 'scripts/Timer.lua'}");
    tarn_editor_update(editor, 0);
    assert_null(tarn_component_find("Timer"));
    assert_string_equal(test_scene_text(editor), before);
    test_do(editor, "entity.delete", "{'entities': ['/Boxed']}");
    write_script(editor, "Timer", timer);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), before);
}

TEST(renaming_a_script_keeps_its_values_everywhere_and_can_be_undone) {
    TarnEditor *editor = editor_with_timers();
    const char *before = test_read("project/scenes/main.scene.json");
    test_write("project/scenes/other.scene.json", before);
    test_do(editor, "asset.refresh", "{}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "asset.move",
                                 "{'asset': 'scripts/Timer.lua', 'path': 'scripts/Camera.lua'}"),
                    "already");
    test_do(editor, "asset.move", "{'asset': 'scripts/Timer.lua', 'path': 'scripts/time/Clock.lua'}");
    assert_null(tarn_component_find("Timer"));
    assert_near(number_at(editor, "/Boxed", "Clock.elapsed"), 1, 0);
    assert_false(tarn_editor_is_modified(editor));
    assert_string_equal(test_scene_text(editor), test_read("project/scenes/other.scene.json"));
    assert_null(strstr(test_read("project/assets/box.prefab.json"), "Timer"));
    test_do(editor, "edit.undo", "{}");
    assert_near(number_at(editor, "/Boxed", "Timer.elapsed"), 1, 0);
    assert_string_equal(test_scene_text(editor), before);
    assert_string_equal(test_read("project/scenes/other.scene.json"), before);
    test_do(editor, "edit.redo", "{}");
    test_do(editor, "scene.open", "{'path': 'scenes/other.scene.json'}");
    assert_near(number_at(editor, "/Boxed", "Clock.limit"), 3, 0);
    assert_near(number_at(editor, "/Boxed", "Clock.elapsed"), 1, 0);
}

TEST(a_fields_former_name_keeps_its_values_in_files) {
    TarnEditor *editor = editor_with_timers();
    test_write(
        "project/scripts/Timer.lua",
        "return {fields = {spent = tarn.field.number{was = 'elapsed'}, most = tarn.field.number{was = 'limit'}}}");
    editor = test_editor_reopen(editor);
    assert_near(number_at(editor, "/Boxed", "Timer.spent"), 1, 0);
    assert_near(number_at(editor, "/Boxed", "Timer.most"), 3, 0);
    assert_null(strstr(test_scene_text(editor), "limit"));
}

TEST(new_script_writes_a_component_that_runs) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "script.create", "{'path': 'Turner'}");
    test_do(editor, "script.create", "{'path': 'lib/tools', 'template': 'module'}");
    test_do(editor, "entity.create", "{'name': 'T', 'components': {'Turner': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 60}");
    assert_near(number_at(editor, "/T", "Transform.rotation.1"), sin(0.5), 1e-4);
    test_do(editor, "play.stop", "{}");
    assert_string_equal(test_at(test_do(editor, "script.list", "{}"), "scripts.1.role")->string, "module");
    assert_contains(test_read("project/.luarc.json"), ".tarn/types");
    assert_contains(test_read("project/.tarn/types/tarn.lua"),
                    "---@class Turner: Script\n---@field speed number # Radians a second.");
    assert_contains(test_read("project/.tarn/types/tarn.lua"),
                    "function tarn.physics.raycast(origin, direction, distance, filter) end");
    test_refused(editor, TARN_STATUS_FAILED, "script.create", "{'path': 'Camera'}");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "script.create", "{'path': 'scripts/../../Out.lua'}");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "script.create", "{'path': 'My Door'}");
    for (int i = 0; i < 3; i++) {
        test_do(editor, "edit.undo", "{}");
    }
    tarn_editor_update(editor, 0);
    assert_null(tarn_component_find("Turner"));
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(an_export_has_the_scripts_and_what_they_name_and_plays_to_the_editors_hash) {
    TarnEditor *editor = editor_with_timers();
    write_script(editor, "Weapon", "return {data = true, fields = {damage = 1, shot = tarn.field.asset('prefab')}}");
    test_do(editor, "asset.create_data",
            "{'path': 'assets/arms/gun_1.data.json', 'type': 'Weapon', 'fields': {'shot': 'assets/box.prefab.json'}}");
    test_do(editor, "asset.set", "{'asset': 'assets/arms/gun_1.data.json', 'fields': {'damage': 42}}");
    test_do(editor, "asset.duplicate", "{'asset': 'assets/box.prefab.json', 'path': 'assets/named.prefab.json'}");
    test_do(editor, "asset.duplicate", "{'asset': 'assets/box.prefab.json', 'path': 'assets/unused.prefab.json'}");
    write_script(editor, "Armed",
                 "\xEF\xBB\xBF-- 'assets/unused.prefab.json' caf\xE9\r\n"
                 "return {on_start = function(self)\r\n"
                 "  local gun = tarn.data(('assets/arms/gun_%d.data.json'):format(1))\r\n"
                 "  self.seen = {[tarn.spawn(gun.shot)] = math.random(), [{}] = 1}\r\n"
                 "  print('damage', gun.damage, tarn.spawn([[assets/named.prefab.json]]).Timer.elapsed, 'é')\r\n"
                 "end}");
    test_do(editor, "component.add", "{'entities': ['/Plain'], 'type': 'Armed'}");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("out"));
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 30}");
    const char *hash = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
    TestRun game = assert_status(
        TEST_RUN_EXPORT("TARN_LOG=info", test_path("out/project"), "--headless", "--steps", "30", "--hash"), 0);
    assert_contains(game.errors, "damage\t42\t1.0\té");
    assert_string_equal(test_last_line(game.output), hash);
    assert_string_equal(
        test_last_line(
            assert_status(TEST_TARN("run", test_path("project"), "--headless", "--steps", "30", "--hash"), 0).output),
        hash);
    assert_null(strstr(assert_status(TEST_TARN("pack", "list", test_path("out/game.pack")), 0).output, "unused"));
    assert_status(TEST_TARN("check", test_path("project")), 0);
}

TEST(check_and_export_report_what_is_wrong_with_scripts) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/x.data.json", "{\"type\": \"Nothing\"}");
    write_script(editor, "Lost", "return {on_start = function()\n  tarn.spawn('assets/gone.prefab.json')\nend}");
    write_script(editor, "Broken", "local x = = 1");
    const char *report = assert_status(TEST_TARN("check", test_path("project")), 1).output;
    assert_contains(report, "scripts/Broken.lua:1: unexpected symbol");
    assert_contains(report, "scripts/Lost.lua:2: ");
    assert_contains(report, "assets/x.data.json:1:10: no script declares the data type \"Nothing\"");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "project.build", "{'out': '%s'}", test_path("out")),
                    "scripts/Broken.lua:1:");
}

static void forget_code_editor(void *unused) {
    (void)unused;
    unsetenv("TARN_CODE_EDITOR");
}

TEST(a_click_on_an_error_opens_the_code_editor_at_its_line) {
    TarnEditor *editor = test_editor("empty");
    const char *program =
        test_write("my editor", "#!/bin/sh\nprintf '%s|' \"$@\" > \"$0.new\"\nmv \"$0.new\" \"$0.got\"\n");
    assert_true(tarn_file_make_executable(program, NULL));
    setenv("TARN_CODE_EDITOR", test_format("\"%s\" --goto {file}:{line}", program), 1);
    test_defer(forget_code_editor, NULL);
    test_do(editor, "tool.show", "{'tool': 'console'}");
    write_script(editor, "a $(b); {line}", "\n\nreturn )");
    const char *row = test_ui_labelled(editor, "console/", "scripts/a $(b); {line}.lua:3: unexpected symbol near ')'");
    assert_non_null(row);
    test_ui_click(editor, row);
    for (int i = 0; i < 2000 && tarn_file_info(test_path("my editor.got")).kind == TARN_FILE_MISSING; i++) {
        SDL_Delay(10);
    }
    assert_string_equal(test_read("my editor.got"),
                        test_format("--goto|%s/scripts/a $(b); {line}.lua:3|", tarn_editor_directory(editor)));
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "script.open", "{'path': '../my editor'}");
}
