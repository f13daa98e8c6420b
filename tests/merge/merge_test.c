#include "support/editor/programs.h"
#include "support/editor/ui.h"

#include "core/hash.h"
#include "core/platform.h"
#include "project/merge/merge.h"

#include <stdlib.h>
#include <string.h>

#define SCENE "project/scenes/main.scene.json"

static void open_text(TarnEditor *editor, const char *text) {
    test_write(SCENE, text);
    test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json', 'discard': true}");
}

// Lines of "method parameters".
static void run_script(TarnEditor *editor, const char *script) {
    for (const char *line = script; *line; line += strcspn(line, "\n") + (line[strcspn(line, "\n")] != '\0')) {
        size_t method = strcspn(line, " ");
        test_do(editor, test_format("%.*s", (int)method, line), "%s",
                test_quoted(test_format("%.*s", (int)(strcspn(line, "\n") - method), line + method)));
    }
}

static const char *edited(TarnEditor *editor, const char *base, const char *script) {
    open_text(editor, base);
    run_script(editor, script);
    return test_scene_text(editor);
}

static const char *level(TarnEditor *editor) {
    return edited(editor, "{\"entities\": []}",
                  "entity.create {'name': 'A', 'components': {'Spin': {'speed': 2}}}\nentity.create {'name': 'B'}\n"
                  "entity.create {'name': 'C', 'parent': '/A'}\nentity.create {'name': 'D', 'parent': '/A'}");
}

// Merges the two scripts' edits through the program, and opens the result.
static TestRun merge_edits(TarnEditor *editor, const char *ours, const char *theirs) {
    const char *base = level(editor);
    TestRun run = TEST_TARN("merge", test_write("base", base), test_write("ours", edited(editor, base, ours)),
                            test_write("theirs", edited(editor, base, theirs)));
    open_text(editor, test_read("ours"));
    return run;
}

static const TarnJson *get(TarnEditor *editor, const char *path, const char *member) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), member);
}

static const TarnJson *conflicts(TarnEditor *editor) {
    return test_at(test_do(editor, "conflict.list", "{'files': true}"), "conflicts");
}

TEST(both_sides_add_children_and_change_different_fields) {
    TarnEditor *editor = test_editor("empty");
    assert_status(
        merge_edits(
            editor,
            "entity.create {'name': 'Ours', 'parent': '/A'}\ncomponent.set {'entities': ['/A'], 'type': 'Spin', "
            "'fields': {'speed': 1}}",
            "entity.create {'name': 'Theirs', 'parent': '/A'}\ncomponent.set {'entities': ['/A'], 'type': 'Spin', "
            "'fields': {'axis': [1, 0, 0]}}\n"
            "entity.reparent {'entities': ['/A/D'], 'parent': '/A', 'index': 0}\nentity.delete {'entities': ['/B']}"),
        0);
    assert_string_equal(test_json_text(get(editor, "/A", "components.Spin")), "{\"axis\":[1,0,0],\"speed\":1}");
    static const char *const order[] = {"/A/D", "/A/C", "/A/Theirs", "/A/Ours"};
    for (int i = 0; i < 4; i++) {
        assert_string_equal(get(editor, "/A", "children")->items[i].string, get(editor, order[i], "id")->string);
    }
    assert_string_equal(test_scene_text(editor), test_read("ours"));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(the_same_field_conflicts_and_the_panel_settles_it) {
    TarnEditor *editor = test_editor("empty");
    TestRun run =
        assert_status(merge_edits(editor, "component.set {'entities': ['/A'], 'type': 'Spin', 'fields': {'speed': 3}}",
                                  "component.set {'entities': ['/A'], 'type': 'Spin', 'fields': {'speed': 4}}"),
                      1);
    assert_contains(run.errors, test_format("conflict: \"A\" (%s): Spin.speed: ours is 3, theirs is 4",
                                            get(editor, "/A", "id")->string));
    assert_near(get(editor, "/A", "components.Spin.speed")->number, 3, 0);
    assert_status(TEST_TARN("check", test_path("project")), 1);

    test_ui_click(editor, test_ui_labelled(editor, "conflicts", "Theirs: 4"));
    assert_near(get(editor, "/A", "components.Spin.speed")->number, 4, 0);
    assert_null(strstr(test_scene_text(editor), "conflicts"));
    test_ui_key(editor, "Ctrl+Z");
    test_ui_click(editor, test_ui_labelled(editor, "conflicts", "Ours: 3"));
    assert_true(get(editor, "/A", "components.Spin.speed")->number == 3 && conflicts(editor)->count == 0 &&
                tarn_editor_is_modified(editor));
}

TEST(an_edit_against_a_delete_keeps_the_whole_subtree_until_a_choice) {
    static const char *const edits[] = {"entity.rename {'entity': '/A/D', 'name': 'E'}",
                                        "entity.create {'name': 'E', 'parent': '/A/D'}"};
    TarnEditor *editor = test_editor("empty");
    for (int i = 0; i < 2; i++) {
        TestRun run = assert_status(merge_edits(editor, "entity.delete {'entities': ['/A']}", edits[i]), 1);
        assert_contains(run.errors,
                        i == 0 ? "ours deletes it, and theirs edits \"E\"" : "ours deletes it, and theirs adds \"E\"");
        assert_int_equal(conflicts(editor)->count, 1);
        test_do(editor, "conflict.resolve", "{'entity': '/A', 'take': 'theirs'}");
        assert_int_equal(get(editor, "/A", "children")->count, 2);
        test_do(editor, "edit.undo", "{}");
        test_do(editor, "conflict.resolve", "{'entity': '/A', 'take': 'ours'}");
        assert_int_equal(tarn_world_entity_count(tarn_editor_world(editor)), 1);
    }
}

TEST(two_reparents_that_make_a_cycle_conflict) {
    TarnEditor *editor = test_editor("empty");
    TestRun run = assert_status(merge_edits(editor, "entity.reparent {'entities': ['/B'], 'parent': '/A/C'}",
                                            "entity.reparent {'entities': ['/A'], 'parent': '/B'}"),
                                1);
    assert_contains(run.errors, "parent: theirs moves it under \"B\", which with our moves makes a cycle");
    get(editor, "/A/C/B", "id");
    test_do(editor, "conflict.resolve", "{'entity': '/A', 'take': 'theirs'}");
    assert_int_equal(get(editor, "/B/A/C", "children")->count, 0);
}

TEST(overrides_of_one_instance_merge_by_node_and_field) {
    TarnEditor *editor = test_editor("empty");
    const char *base = edited(editor, level(editor),
                              "prefab.create {'entity': '/A', 'path': 'assets/a.prefab.json'}\nentity.rename "
                              "{'entity': '/A/D', 'name': 'E'}");
    const char *ours = edited(editor, base, "prefab.revert {'entity': '/A'}");
    const char *theirs = edited(editor, base, "entity.rename {'entity': '/A/C', 'name': 'F'}");
    assert_status(TEST_TARN("merge", test_write("base", base), test_write("ours", ours), test_write("theirs", theirs)),
                  0);
    open_text(editor, test_read("ours"));
    get(editor, "/A/D", "id");
    get(editor, "/A/F", "id");
    ours = edited(editor, base, "entity.delete {'entities': ['/A/C']}");
    assert_status(TEST_TARN("merge", test_path("base"), test_write("ours", ours), test_path("theirs")), 1);
}

TEST(an_edit_below_a_deleted_part_of_an_instance_conflicts_and_either_side_can_win) {
    static const char *const edits[][2] = {{"entity.create {'name': 'New', 'parent': '/A/C'}", "/A/C/New"},
                                           {"entity.create {'name': 'New', 'parent': '/A/C/D'}", "/A/C/D/New"},
                                           {"entity.rename {'entity': '/A/C/D', 'name': 'New'}", "/A/C/New"}};
    TarnEditor *editor = test_editor("empty");
    const char *base = edited(editor, level(editor),
                              "entity.reparent {'entities': ['/A/D'], 'parent': '/A/C'}\n"
                              "prefab.create {'entity': '/A', 'path': 'assets/a.prefab.json'}");
    const char *deleted = edited(editor, base, "entity.delete {'entities': ['/A/C']}");
    for (size_t i = 0; i < TARN_COUNT(edits); i++) {
        const char *kept = edited(editor, base, edits[i][0]);
        bool ours_deletes = i % 2 == 0;
        assert_status(TEST_TARN("merge", test_write("base", base), test_write("ours", ours_deletes ? deleted : kept),
                                test_write("theirs", ours_deletes ? kept : deleted)),
                      1);
        open_text(editor, test_read("ours"));
        get(editor, edits[i][1], "id");
        assert_int_equal(conflicts(editor)->count, 1);
        assert_string_equal(test_at(conflicts(editor), "0.name")->string, "A/C");
        test_do(editor, "conflict.resolve", "{'entity': '/A', 'take': '%s'}", ours_deletes ? "ours" : "theirs");
        assert_string_equal(test_scene_text(editor), deleted);
        test_do(editor, "edit.undo", "{}");
        test_do(editor, "conflict.resolve", "{'entity': '/A', 'take': '%s'}", ours_deletes ? "theirs" : "ours");
        assert_string_equal(test_scene_text(editor), kept);
    }
}

TEST(diff_tells_the_changes_inside_an_instance) {
    TarnEditor *editor = test_editor("empty");
    const char *before =
        edited(editor, level(editor), "prefab.create {'entity': '/A', 'path': 'assets/a.prefab.json'}");
    const char *after = edited(editor, before,
                               "entity.reparent {'entities': ['/A/D'], 'parent': '/A/C'}\n"
                               "entity.reparent {'entities': ['/A/C/D'], 'parent': '/A', 'index': 0}\n"
                               "entity.rename {'entity': '/A/D', 'name': 'E'}");
    const char *lines =
        assert_status(TEST_TARN("diff", test_write("before", before), test_write("after", after)), 0).output;
    assert_contains(lines, "Added a move of \"C\" within its instance\n");
    assert_contains(lines, "name changed from the prefab's to \"E\"\n");
    test_write("after", edited(editor, before, "entity.delete {'entities': ['/A/C']}"));
    lines = TEST_TARN("diff", test_path("before"), test_path("after")).output;
    assert_true(tarn_text_starts_with(lines, "/A: inner entity ") && tarn_text_ends_with(lines, ": removed\n"));
}

TEST(a_conflict_in_import_settings_is_listed_and_settled) {
    TarnEditor *editor = test_editor("empty");
    assert_true(tarn_file_copy(test_source_path("tests/formats/samples/1/project/assets/red.tga"),
                               test_write("project/assets/a.tga", ""), NULL));
    test_do(editor, "asset.refresh", "{}");
    const char *sides[3];
    for (int i = 0; i < 3; i++) {
        test_do(editor, "asset.configure", "{'asset': 'assets/a.tga', 'settings': {'max_size': %d}}", 64 << i);
        sides[i] = test_read("project/assets/a.tga.meta");
    }
    assert_status(TEST_TARN("merge", test_write("base", sides[0]), test_write("project/assets/a.tga.meta", sides[1]),
                            test_write("theirs", sides[2])),
                  1);
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(test_at(conflicts(editor), "0.field")->string, "settings.max_size");
    test_do(editor, "conflict.resolve", "{'file': '%s', 'take': 'theirs'}",
            test_at(conflicts(editor), "0.file")->string);
    assert_string_equal(test_read("project/assets/a.tga.meta"), sides[2]);
}

TEST(other_json_files_merge_by_member_and_their_conflicts_are_listed) {
    TarnEditor *editor = test_editor("empty");
    const char *file =
        test_write("project/assets/a.material.json", test_quoted("{'version': 1, 'roughness': 0.1, 'metallic': 1}"));
    assert_status(TEST_TARN("merge", test_write("base", test_quoted("{'version': 1, 'roughness': 0.5}")), file,
                            test_write("theirs", test_quoted("{'version': 1, 'roughness': 0.9, 'unlit': true}"))),
                  1);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.info", "{'asset': 'assets/a.material.json'}");
    assert_string_equal(test_at(conflicts(editor), "0.field")->string, "roughness");
    test_do(editor, "conflict.resolve", "{'file': 'assets/a.material.json', 'take': 'theirs'}");
    assert_true(
        tarn_json_equal(test_json(test_read(file)),
                        test_json(test_quoted("{'version': 1, 'roughness': 0.9, 'metallic': 1, 'unlit': true}"))));
}

TEST(a_faulty_or_newer_side_is_named_and_ours_is_left_alone) {
    const char *ours = test_write("ours", "{\"entities\": []}");
    assert_contains(assert_status(TEST_TARN("merge", test_write("base", ""), ours,
                                            test_write("theirs", "{\n<<<<<<< HEAD"), "a.scene.json"),
                                  1)
                        .errors,
                    "a.scene.json (theirs):2:1: this is a conflict marker");
    assert_contains(
        assert_status(
            TEST_TARN("merge", test_path("base"), ours, test_write("theirs", "{\"version\": 7, \"entities\": []}")), 1)
            .errors,
        "newer Tarn");
    assert_string_equal(test_read(ours), "{\"entities\": []}");
}

// Each side has its own half of the entities, and adds to a parent that both share.
static const char *random_edits(TarnRandom *random, int side, const char *const *ids) {
    const char *script = "";
    bool deleted[12] = {0};
    for (int i = 0; i < 6; i++) {
        uint32_t which = tarn_random_below(random, 6) * 2 + side;
        uint32_t number = tarn_random_below(random, 100);
        const char *edits[] = {
            test_format("entity.rename {'entity': '%s', 'name': 'N%u'}", ids[which], number),
            test_format("component.add {'entities': ['%s'], 'type': 'Spin', 'fields': {'speed': %u}}", ids[which],
                        number),
            test_format("entity.reparent {'entities': ['%s'], 'parent': '/Shelf %d', 'keep_world': false}", ids[which],
                        side),
            test_format("entity.delete {'entities': ['%s']}", ids[which]),
            test_format("component.set {'entities': ['/Room'], 'type': 'Transform', 'fields': {'%s': [%u, 1, 1]}}",
                        side ? "scale" : "position", number),
        };
        script = deleted[which] ? script : test_format("%s%s\n", script, edits[number % 5]);
        deleted[which] |= number % 5 == 3;
    }
    return script;
}

TEST(merging_disjoint_edits_equals_applying_both) {
    TarnEditor *editor = test_editor("empty");
    run_script(editor,
               "entity.create {'name': 'Room'}\nentity.create {'name': 'Shelf 0'}\nentity.create {'name': 'Shelf 1'}");
    const char *ids[12];
    for (int i = 0; i < 12; i++) {
        ids[i] = test_at(test_do(editor, "entity.create", "{'name': 'E%d', 'parent': '/Room'}", i), "id")->string;
    }
    const char *base = test_scene_text(editor);
    TarnRandom random = {8};
    for (int round = 0; round < 60; round++) {
        const char *ours = random_edits(&random, 0, ids);
        const char *theirs = random_edits(&random, 1, ids);
        TarnJsonDocument sides[3] = {{.root = test_json(base)},
                                     {.root = test_json(edited(editor, base, ours))},
                                     {.root = test_json(edited(editor, base, theirs))}};
        TarnMerge merge;
        TarnError error;
        assert_ok(tarn_merge(&sides[0], &sides[1], &sides[2], &merge, &error));
        const char *merged = test_format("%s", merge.text.data);
        tarn_buffer_free(&merge.text);
        assert_int_equal(merge.conflict_count, 0);
        assert_true(
            tarn_json_equal(test_json(merged), test_json(edited(editor, base, test_format("%s%s", ours, theirs)))));
    }
}

#define GIT(...)                                                                                                       \
    assert_status(TEST_RUN("git", "-C", test_path("project"), "-c", "user.name=Test", "-c",                            \
                           "user.email=test@example.com", __VA_ARGS__),                                                \
                  0)

TEST(git_merges_two_branches_through_the_driver) {
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    TarnEditor *editor = test_editor("empty");
    const char *base = level(editor);
    const char *ours = edited(editor, base, "entity.create {'name': 'Ours'}");
    const char *theirs = edited(editor, base, "entity.create {'name': 'Theirs'}");
    GIT("init", "--quiet", "--initial-branch=main");
    assert_status(TEST_TARN("git-setup", test_path("project")), 0);
    GIT("add", ".");
    GIT("commit", "--quiet", "-m", "base");
    GIT("checkout", "--quiet", "-b", "other");
    test_write(SCENE, theirs);
    GIT("commit", "--quiet", "-am", "theirs");
    GIT("checkout", "--quiet", "main");
    test_write(SCENE, ours);
    GIT("commit", "--quiet", "-am", "ours");
    GIT("merge", "--quiet", "--no-edit", "other");
    open_text(editor, test_read(SCENE));
    get(editor, "/Ours", "id");
    get(editor, "/Theirs", "id");
    assert_string_equal(GIT("status", "--porcelain").output, "");
}

TEST(diff_tells_the_changes_in_words) {
    TarnEditor *editor = test_editor("empty");
    const char *base = level(editor);
    const char *changed =
        edited(editor, base,
               "entity.delete {'entities': ['/A/C']}\nentity.create {'name': 'Lamp', 'parent': '/B'}\nentity.reparent "
               "{'entities': ['/A/D'], 'parent': '/B'}\n"
               "component.set {'entities': ['/A'], 'type': 'Transform', 'fields': {'position': [1, 2, "
               "3]}}\ncomponent.remove {'entities': ['/A'], 'type': 'Spin'}\n"
               "entity.reparent {'entities': ['/A'], 'parent': null}\nentity.rename {'entity': '/B', 'name': 'Hall'}");
    assert_string_equal(assert_status(TEST_TARN("diff", test_write("a", base), test_write("b", changed)), 0).output,
                        "Removed /A/C\nAdded /Hall/Lamp\nRenamed /B to \"Hall\"\nMoved /A/D to /Hall\nReordered the "
                        "children of the top\n"
                        "/A: Transform.position changed from its default to [1, 2, 3]\n/A: removed Spin\n");
    assert_string_equal(TEST_TARN("diff", test_path("a"), test_path("a")).output, "No changes.\n");
}
