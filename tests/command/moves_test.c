// Moving an instance's entities within it.
#include "support/editor/session.h"

#include "core/hash.h"
#include "core/platform.h"

#include <string.h>
#include <tarn/hierarchy.h>

#define PREFAB "project/assets/crane.prefab.json"

static TarnEditor *editor_with_cranes(void) {
    static const char *const parts[][2] = {
        {"Base", ""}, {"Arm", "/Base"}, {"Hook", "/Base/Arm"}, {"Cab", "/Base"}, {"Sign", ""}};
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/main.scene.json', 'overwrite': true}");
    test_do(editor, "entity.create", "{'name': 'Crane'}");
    for (size_t i = 0; i < TARN_COUNT(parts); i++) {
        test_do(editor, "entity.create", "{'name': '%s', 'parent': '/Crane%s', 'components': {'Spin': {}}}",
                parts[i][0], parts[i][1]);
    }
    test_do(editor, "prefab.create", "{'entity': '/Crane', 'path': 'assets/crane.prefab.json'}");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/crane.prefab.json', 'name': 'Other'}");
    return editor;
}

static TarnEntity top(TarnEditor *editor, bool second) {
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity first = tarn_entity_first_child(world, TARN_NO_ENTITY);
    return second ? tarn_entity_next_sibling(world, first) : first;
}

// Each entity below that root, after its parent's name.
static const char *shape(TarnEditor *editor, bool second) {
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity root = top(editor, second);
    const char *text = "";
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        TarnEntity parent = tarn_entity_parent(world, entity);
        if (!tarn_entity_equal(entity, root)) {
            text = test_format("%s%s/%s ", text, tarn_entity_equal(parent, root) ? "" : tarn_entity_name(world, parent),
                               tarn_entity_name(world, entity));
        }
    }
    return text;
}

TEST(a_moved_entity_still_follows_its_prefab_also_when_its_old_parent_is_deleted) {
    TarnEditor *editor = editor_with_cranes();
    test_do(editor, "entity.create", "{'name': 'Pivot', 'parent': '/Crane'}");
    test_do(editor, "entity.reparent", "{'entities': ['/Crane/Base/Arm'], 'parent': '/Crane/Pivot'}");
    test_do(editor, "entity.delete", "{'entities': ['/Crane/Base']}");
    assert_contains(test_json_text(test_do(editor, "prefab.overrides", "{'entity': '/Crane'}")), "moved_child");
    test_do(editor, "component.set", "{'entities': ['/Other/Base/Arm'], 'type': 'Spin', 'fields': {'speed': 9}}");
    test_do(editor, "prefab.apply", "{'entity': '/Other/Base/Arm'}");
    assert_near(
        test_at(test_do(editor, "entity.get", "{'entity': '/Crane/Pivot/Arm'}"), "components.Spin.speed")->number, 9,
        0);
    assert_string_equal(shape(editor, false), "/Sign /Pivot Pivot/Arm Arm/Hook ");

    test_do(editor, "entity.create", "{'name': 'First', 'parent': '/Crane', 'index': 0}");
    test_do(editor, "entity.create", "{'name': 'Load', 'parent': '/Crane/Pivot/Arm/Hook'}");
    test_do(editor, "scene.save", "{}");
    assert_true(tarn_file_rename(test_path(PREFAB), test_path("away"), NULL));
    assert_string_equal(test_scene_text(test_editor_reopen(editor)), test_read("project/scenes/main.scene.json"));
}

TEST(an_entity_that_leaves_its_instance_inside_an_added_one_is_unlinked) {
    TarnEditor *editor = editor_with_cranes();
    test_do(editor, "entity.create", "{'name': 'Pivot', 'parent': '/Crane'}");
    test_do(editor, "entity.reparent", "{'entities': ['/Crane/Sign'], 'parent': '/Crane/Pivot'}");
    test_do(editor, "entity.reparent", "{'entities': ['/Crane/Pivot'], 'parent': null}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "prefab.overrides", "{'entity': '/Pivot/Sign'}"),
                    "not part of");
}

static TarnIdText pick(TarnEditor *editor, TarnRandom *random, uint32_t skipped) {
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity root = top(editor, false);
    TarnEntity chosen = root;
    uint32_t seen = 0;
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        seen++;
        chosen = seen > skipped && tarn_random_below(random, seen - skipped) == 0 ? entity : chosen;
    }
    return tarn_id_text(tarn_entity_id(world, chosen));
}

TEST(random_moves_reload_duplicate_apply_and_undo_to_the_same_tree) {
    TarnEditor *editor = editor_with_cranes();
    const char *original = test_scene_text(editor);
    TarnRandom random = {11};
    for (int round = 0; round < 25; round++) {
        test_write("project/scenes/main.scene.json", original);
        test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json', 'discard': true}");
        for (int edit = 0; edit < 7; edit++) {
            TarnIdText entity = pick(editor, &random, 1);
            TarnIdText parent = pick(editor, &random, 0);
            uint32_t kind = tarn_random_below(&random, 6);
            if (kind == 0) {
                test_do(editor, "entity.create", "{'name': 'New %d', 'parent': '%s', 'index': 0}", edit, parent.text);
            } else if (kind == 1 && edit == 6) {
                test_do(editor, "entity.delete", "{'entities': ['%s']}", entity.text);
            } else {
                // A cycle is refused.
                tarn_editor_execute_text(editor, "entity.reparent",
                                         test_format("{\"entities\": [\"%s\"], \"parent\": \"%s\"%s}", entity.text,
                                                     parent.text, kind % 2 ? ", \"index\": 0" : ""),
                                         NULL, NULL);
            }
        }
        const char *wanted = shape(editor, false);
        const char *saved = test_scene_text(editor);
        test_write("project/scenes/main.scene.json", saved);
        test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json', 'discard': true}");
        assert_string_equal(shape(editor, false), wanted);
        assert_string_equal(test_scene_text(editor), saved);
        test_do(editor, "entity.duplicate", "{'entities': ['/Crane']}");
        assert_string_equal(shape(editor, true), wanted);
        test_do(editor, "edit.undo", "{}");

        test_do(editor, "prefab.apply", "{'entity': '/Crane'}");
        assert_string_equal(shape(editor, false), wanted);
        assert_string_equal(shape(editor, true), wanted);
        assert_int_equal(test_at(test_do(editor, "prefab.overrides", "{'entity': '/Crane'}"), "overrides")->count, 0);
        test_do(editor, "edit.undo", "{}");
        assert_string_equal(test_scene_text(editor), saved);
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(undoing_the_creation_of_a_prefab_reports_nothing) {
    TarnEditor *editor = editor_with_cranes();
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    tarn_editor_update(editor, 0);
    test_do(editor, "edit.redo", "{}");
    test_do(editor, "edit.undo", "{}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}
