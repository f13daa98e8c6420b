#include "core/log.h"
#include "core/platform.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <stdlib.h>
#include <unistd.h>

static TarnEditor *typescript_editor(void) {
    test_share_typescript();
    return test_editor("empty");
}

static const TarnJson *field_of(TarnEditor *editor, const char *path) {
    return test_at(test_do(editor, "entity.get", "{'entity': '/Thing'}"), test_format("components.%s", path));
}

static void write_counter(const char *statement) {
    test_write("project/scripts/Counter.ts", test_format("export default tarn.script({\n"
                                                         "  fields: { count: 0 },\n"
                                                         "  on_fixed_update() {\n"
                                                         "    %s\n"
                                                         "  },\n"
                                                         "});\n",
                                                         statement));
}

TEST(typescript_uses_modules_other_scripts_and_the_other_languages) {
    TarnEditor *editor = typescript_editor();
    test_write("project/code/fuel.c", "#include <tarn/ecs.h>\ntypedef struct Fuel { float litres; } Fuel;\n"
                                      "static const TarnField fields[] = {TARN_FIELD(Fuel, litres, \"a */ b\"), {0}};\n"
                                      "TARN_COMPONENT(Fuel, \"Fuel\", .type.fields = fields);\n");
    test_write("project/scripts/Armour.lua", "return { fields = { plates = require('lib.maths').twice(2) } }");
    test_write("project/scripts/Types.ts", "export interface Blow { force: number }\n");
    test_write("project/scripts/lib/maths.ts", "export function twice(value: number) { return 2 * value; }\n"
                                               "export class Tally { seen = new Map<string, number>(); }\n");
    test_write("project/scripts/Health.ts",
               "\xef\xbb\xbf"
               "import { Blow } from './Types';\r\n"
               "export const FULL = 100;\r\n"
               "export default tarn.script({\r\n"
               "  fields: { points: FULL, mood: tarn.field.enum(['calm', 'cross']), marks: tarn.field.list(0) },\r\n"
               "  hurt(blow: Blow): number { this.mood = 'cross'; this.marks.push(blow.force); return this.points -= "
               "blow.force; },\r\n"
               "  on_start() { this.entity.Attacker!.ready = true; },\r\n"
               "});\r\n");
    test_write("project/scripts/Attacker.ts",
               "import { Tally, twice } from './lib/maths';\n"
               "import { FULL } from './Health';\n"
               "export default tarn.script({\n"
               "  fields: { report: '', ready: false },\n"
               "  on_start() {\n"
               "    const tally = new Tally();\n"
               "    const left = this.entity.Health!.hurt({ force: twice(this.entity.Armour!.plates) });\n"
               "    tally.seen.set('left', left);\n"
               "    this.entity.add('Fuel', { litres: 2.5 });\n"
               "    this.entity.position = tarn.axis_angle(tarn.up, 0).apply(tarn.one).add(tarn.up.mul(2));\n"
               "    tarn.after(0.05, () => { this.entity.Transform.scale = { x: 4 }; });\n"
               "    try { throw new RangeError('far'); } catch (error) {\n"
               "      this.report = `${tally.seen.get('left')} of ${FULL}, ${this.entity.Health!.marks.map(twiceOf)}, "
               "${error}`;\n"
               "    }\n"
               "  },\n"
               "});\n"
               "function twiceOf(this: unknown, value: number) { return twice(value); }\n");
    test_do(editor, "asset.refresh", "{}");
    assert_null(tarn_component_find("Types"));
    test_do(editor, "entity.create", "{'name': 'Thing', 'components': {'Health': {}, 'Armour': {}, 'Attacker': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 10}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
    assert_string_equal(field_of(editor, "Attacker.report")->string, "92 of 100, 16, RangeError: far");
    assert_string_equal(field_of(editor, "Health.mood")->string, "cross");
    assert_true(field_of(editor, "Attacker.ready")->boolean);
    assert_near(field_of(editor, "Fuel.litres")->number, 2.5, 0);
    assert_string_equal(test_json_text(field_of(editor, "Transform.position")), "[1,3,1]");
    assert_string_equal(test_json_text(field_of(editor, "Transform.scale")), "[4,1,1]");
    assert_contains(test_read("project/scripts/tsconfig.json"), "extends");
}

TEST(a_type_error_names_its_line_and_the_last_good_script_stays) {
    TarnEditor *editor = typescript_editor();
    write_counter("this.count += 1;");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Thing', 'components': {'Counter': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 2}");

    write_counter("this.count += this.entity.Transform.positon.x;");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "play.step", "{'steps': 2}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Counter.ts:4: Property 'positon' does not exist"), 1);
    assert_near(field_of(editor, "Counter.count")->number, 4, 0);
    assert_contains(test_json_text(test_do(editor, "script.list", "{}")), "scripts/Counter.ts:4: ");
    const char *project = test_path("project");
    assert_contains(assert_status(TEST_TARN("check", project), 1).output, "scripts/Counter.ts:4: ");
    assert_contains(assert_status(TEST_TARN("build", project, "--out", test_path("out")), 1).errors, "Counter.ts:4: ");

    write_counter("this.count += 0.5;");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "play.step", "{'steps': 1}");
    assert_near(field_of(editor, "Counter.count")->number, 4.5, 0);
}

static void note_places(const TarnLogEntry *entry, void *context) {
    const char **places = context;
    if (entry->subject.file) {
        *places = test_format("%s%s:%u\n", *places, entry->subject.file, entry->subject.line);
    }
}

TEST(errors_and_tracebacks_are_at_typescript_lines) {
    TarnEditor *editor = typescript_editor();
    // The Lua has `fail` first, and no lines for types or comments.
    test_write("project/scripts/Faulty.ts", "interface Unused {\n"
                                            "  nothing: number;\n"
                                            "}\n"
                                            "export default tarn.script({\n"
                                            "  on_start() {\n"
                                            "    print('starting');\n"
                                            "    // A comment.\n"
                                            "    fail();\n"
                                            "  },\n"
                                            "  on_fixed_update() {\n"
                                            "    tarn.find('Nobody')!.destroy();\n"
                                            "  },\n"
                                            "});\n"
                                            "\n"
                                            "function fail() {\n"
                                            "  throw new Error('on purpose');\n"
                                            "}\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Thing', 'components': {'Faulty': {}}}");
    uint64_t since = tarn_log_latest();
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 3}");
    const char *places = "";
    tarn_log_read(since, note_places, (void *)&places);
    assert_string_equal(places, "scripts/Faulty.ts:6\nscripts/Faulty.ts:16\nscripts/Faulty.ts:11\n");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Faulty.ts:16: on purpose"), 1);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "\n  scripts/Faulty.ts:8: in "), 1);
}

TEST(a_new_script_is_renamed_with_its_values_and_exported_with_no_node) {
    TarnEditor *editor = typescript_editor();
    test_do(editor, "script.create", "{'path': 'NewScript.ts'}");
    test_do(editor, "entity.create", "{'name': 'Thing', 'components': {'NewScript': {'speed': 12}}}");
    test_do(editor, "asset.move", "{'asset': 'scripts/NewScript.ts', 'path': 'scripts/Turner.ts'}");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("out"));
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 5}");
    assert_near(field_of(editor, "Transform.rotation.1")->number, sin(0.5), 1e-5);
    const char *hash = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;

    TestRun run = TEST_RUN_EXPORT("PATH=", test_path("out/project"), "--headless", "--steps", "5", "--hash");
    assert_string_equal(test_last_line(assert_status(run, 0).output), hash);
    run = TEST_TARN("run", test_path("project"), "--headless", "--steps", "5", "--hash");
    assert_string_equal(test_last_line(assert_status(run, 0).output), hash);
    assert_contains(test_read("out/NOTICES.txt"), "TypeScriptToLua");
}

TEST(only_a_project_with_typescript_needs_node) {
    test_editor("empty");
    test_write("project/scripts/Plain.lua", "return { fields = { count = 0 } }");
    const char *tarn = test_program_path("tarn");
    const char *nowhere = test_format("PATH=%s", test_path("nowhere"));
    assert_status(TEST_RUN("/usr/bin/env", nowhere, tarn, "check", test_path("project")), 0);
    write_counter("this.count += 1;");
    TestRun run = assert_status(TEST_RUN("/usr/bin/env", nowhere, tarn, "check", test_path("project")), 1);
    assert_contains(run.output, "needs Node.js");
    assert_int_equal(tarn_file_info(test_path("project/scripts/tsconfig.json")).kind, TARN_FILE_MISSING);
}

TEST(definitions_are_in_every_project_and_never_written_through_a_link) {
    TarnEditor *editor = test_editor("empty");
    const char *definitions = test_path("project/.tarn/types/tarn.d.ts");
    assert_contains(test_read(definitions), "interface RigidBodyComponent");
    assert_true(tarn_file_remove(definitions, NULL));
    assert_int_equal(symlink(test_write("outside.txt", "kept"), definitions), 0);
    test_editor_reopen(editor);
    assert_string_equal(test_read("outside.txt"), "kept");
}

TEST(a_button_calls_a_typescript_method) {
    TarnEditor *editor = typescript_editor();
    test_write("project/scripts/Shop.ts", "export default tarn.script({\n"
                                          "  fields: { sold: '' },\n"
                                          "  buy(event: UiEvent) { this.sold = event.name; },\n"
                                          "});\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "script.list", "{}");
    test_do(editor, "entity.create", "{'name': 'Thing', 'components': {'GuiCanvas': {}, 'Shop': {}}}");
    test_do(editor, "entity.create",
            "{'name': 'Hat', 'parent': '/Thing', 'preset': 'ui_button', 'components': {'GuiCalls': {'calls': "
            "[{'function': 'buy'}]}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "game_ui.click", "{'entity': '/Thing/Hat'}");
    test_do(editor, "play.step", "{}");
    assert_string_equal(field_of(editor, "Shop.sold")->string, "Hat");
}

TEST(gameplay_tests_read_typescripts_fields_and_fail_on_its_type_errors) {
    TarnEditor *editor = typescript_editor();
    write_counter("this.count += 2;");
    test_do(editor, "text.write", "{'path': 'tests/count.lua', 'text': '%s'}",
            "test([[counts]], function() local thing = tarn.create([[Thing]], { Counter = {} }); test.step(3); "
            "test.equal(thing.Counter.count, 6) end)");
    assert_string_equal(test_last_line(assert_status(TEST_TARN("test", test_path("project")), 0).output),
                        "1 passed, 0 failed");
    write_counter("this.count = 'many';");
    assert_contains(assert_status(TEST_TARN("test", test_path("project")), 1).output, "scripts/Counter.ts:4");
}

TEST(typescript_and_c_declare_and_read_curves_and_typescript_changes_tiles) {
    TarnEditor *editor = typescript_editor();
    test_write(
        "project/code/swell.c",
        "#include <tarn/tarn.h>\ntypedef struct Swell { TarnCurve size; float now; } Swell;\n"
        "static const TarnField fields[] = {TARN_STRUCT_FIELD(Swell, size, &tarn_curve_struct, \"A\"),\n"
        "    TARN_FIELD(Swell, now, \"B\"), {0}};\n"
        "TARN_DECLARE_COMPONENT(Swell);\nTARN_COMPONENT(Swell, \"Swell\", .type.fields = fields);\n"
        "static void run(TarnWorld *world, const TarnFrame *frame) {\n"
        "    (void)frame;\n    Swell *swell = tarn_add(world, tarn_entity_find(world, \"/Thing\", NULL), Swell);\n"
        "    swell->now = tarn_curve_at(&swell->size, 0);\n}\n"
        "TARN_SYSTEM(swell, .phase = TARN_PHASE_UPDATE, .play_only = true, .run = run);\n");
    test_write("project/scripts/Wave.ts",
               "export default tarn.script({\n"
               "  fields: {\n"
               "    report: '',\n"
               "    rise: tarn.field.curve({ keys: [{ time: 0, value: 0 }, { time: 2, value: 8 }] }),\n"
               "    tint: tarn.field.gradient({ stops: [{ time: 0, color: tarn.color(0.5, 0, 0) }] }),\n"
               "  },\n"
               "  on_start() {\n"
               "    const cell = tarn.tiles.cell_at(this.entity, tarn.vec3(2.5, 0, 0.5));\n"
               "    tarn.tiles.set(this.entity, cell, 'wall', 3);\n"
               "    const [tile, turns] = tarn.tiles.get(this.entity, cell);\n"
               "    const sum = tarn.curve_at(this.rise, 0.5) + tarn.gradient_at(this.tint, 1).r;\n"
               "    this.report = `${tile} ${turns} ${sum + tarn.curve_at(this.entity.Swell!.size, 0)}`;\n"
               "  },\n"
               "});\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.create_tiles", "{'path': 'assets/a.tiles.json'}");
    test_do(editor, "entity.create",
            "{'name': 'Thing', 'components': {'Wave': {}, 'Swell': {'size': {'keys': [{'value': 7}]}}, 'TileMap': "
            "{'map': 'assets/a.tiles.json'}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 1}");
    assert_string_equal(field_of(editor, "Wave.report")->string, "wall 3 9.5");
    assert_near(field_of(editor, "Swell.now")->number, 7, 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}
