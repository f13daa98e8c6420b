#include "support/editor/session.h"

#include "command/history.h"
#include "core/hash.h"
#include "scene/play.h"
#include "scene/scene_file.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// A game's own component.
typedef struct Link {
    TarnEntityRef target;
    TARN_ARRAY(TarnString) notes;
} Link;

TARN_COMPONENT(Link, "Link",
               .type.fields = (const TarnField[]){TARN_FIELD(Link, target, ""), TARN_LIST_FIELD(Link, notes, ""), {0}});

static TarnEditor *blank_editor(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/blank.scene.json'}");
    return editor;
}

static bool undo(TarnEditor *editor) {
    return test_at(test_do(editor, "edit.undo", "{}"), "changed")->boolean;
}

static bool redo(TarnEditor *editor) {
    return test_at(test_do(editor, "edit.redo", "{}"), "changed")->boolean;
}

static TarnId scene_hash(TarnEditor *editor) {
    return tarn_hash_text(test_scene_text(editor));
}

TEST(a_deleted_subtree_returns_in_one_step_with_its_ids_and_every_link) {
    TarnEditor *editor = blank_editor();
    test_do(
        editor, "edit.batch",
        "{'commands': [{'method': 'entity.create', 'params': {'name': 'First'}}, {'method': 'entity.create', 'params': "
        "{'name': 'Top'}},"
        "{'method': 'entity.create', 'params': {'name': 'Inner', 'parent': '$1.id', 'components': {'Link': {'target': "
        "'$0.id', 'notes': ['$$1']}}}},"
        "{'method': 'entity.create', 'params': {'name': 'Last', 'components': {'Link': {'target': '/Top/Inner'}}}}]}");
    const char *before = test_scene_text(editor);
    assert_contains(before, "\"$1\"");
    test_do(editor, "selection.set", "{'entities': ['/Top/Inner', '/Last']}");
    test_do(editor, "entity.delete", "{'entities': ['/Top/Inner', '/Top']}");
    assert_int_equal(test_at(test_do(editor, "selection.get", "{}"), "entities")->count, 1);
    assert_string_equal(tarn_history_title(editor, 1), "Delete Top");
    assert_true(undo(editor));
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(test_at(test_do(editor, "selection.get", "{}"), "entities")->count, 2);
    assert_true(undo(editor));
    assert_false(undo(editor));
    assert_int_equal(test_at(test_do(editor, "entity.find", "{}"), "entities")->count, 0);
}

TEST(reparenting_keeps_the_look_warns_of_shear_and_undoes_exactly) {
    TarnEditor *editor = blank_editor();
    test_do(editor, "entity.create",
            "{'name': 'Even', 'components': {'Transform': {'position': [1, 2, 3], 'rotation': [0.1, 0.5, 0.2, 0.8], "
            "'scale': [3, 3, 3]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Stretched', 'components': {'Transform': {'rotation': [0, 0, 0.38, 0.92], 'scale': [1, 4, 1]}}}");
    const char *id = test_at(test_do(editor, "entity.create",
                                     "{'name': 'Crate', 'components': {'Transform': {'position': [0.1, 0.7, -5], "
                                     "'rotation': [0.3, 0, 0, 0.9], 'scale': [1, -2, 0.3]}}}"),
                             "id")
                         ->string;
    const char *before = test_scene_text(editor);
    const TarnJson *look = test_at(test_do(editor, "entity.get", "{'entity': '%s'}", id), "world_matrix");

    test_do(editor, "entity.reparent", "{'entities': ['%s'], 'parent': '/Even'}", id);
    const TarnJson *moved = test_do(editor, "entity.get", "{'entity': '/Even/Crate'}");
    for (int i = 0; i < 16; i++) {
        assert_near(test_at(moved, "world_matrix")->items[i].number, look->items[i].number, 1e-5);
    }
    assert_near(test_at(moved, "components.Transform.scale.1")->number, -2.0 / 3, 1e-6);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "shear"), 0);

    test_do(editor, "entity.reparent", "{'entities': ['%s'], 'parent': '/Stretched'}", id);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "shear"), 1);
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '%s'}", id), "world_matrix.13")->number, 0.7, 1e-5);
    assert_true(undo(editor) && undo(editor));
    assert_string_equal(test_scene_text(editor), before);
}

TEST(selecting_and_commands_that_change_nothing_leave_no_step) {
    TarnEditor *editor = blank_editor();
    test_do(editor, "entity.create", "{'name': 'A', 'components': {'Spin': {}}}");
    test_do(editor, "entity.create", "{'name': 'B'}");
    test_do(editor, "entity.rename", "{'entity': '/B', 'name': 'C'}");
    assert_true(undo(editor));
    test_do(editor, "selection.set", "{'entities': ['/A']}");
    test_do(editor, "entity.rename", "{'entity': '/A', 'name': 'A'}");
    test_do(editor, "component.set", "{'entities': ['/A'], 'type': 'Spin', 'fields': {'speed': 1}}");
    test_do(editor, "entity.reparent", "{'entities': ['/A', '/B'], 'parent': null}");
    test_do(editor, "entity.delete", "{'entities': []}");
    test_do(editor, "edit.batch",
            "{'commands': [{'method': 'entity.create', 'params': {'name': 'X', 'index': 0}}, {'method': "
            "'entity.delete', 'params': {'entities': ['$0.id']}}]}");
    assert_int_equal(tarn_history_position(editor), 2);
    assert_true(redo(editor));
}

TEST(a_failed_batch_changes_nothing) {
    TarnEditor *editor = blank_editor();
    test_do(editor, "entity.create", "{'name': 'A'}");
    const char *before = test_scene_text(editor);
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "edit.batch",
                     "{'commands': [{'method': 'entity.duplicate', 'params': {'entities': ['/A']}},"
                     "{'method': 'entity.delete', 'params': {'entities': ['/A']}}, {'method': 'entity.hide', 'params': "
                     "{'entities': ['$0.entities.0']}},"
                     "{'method': 'entity.reparent', 'params': {'entities': ['$0.entities.0'], 'parent': '/A 2'}}]}"),
        "commands[3] (entity.reparent)");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "edit.batch", "{'commands': [{'method': 'scene.save'}]}"),
        "scene.save is not undoable");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "edit.batch",
                                 "{'commands': [{'method': 'entity.create', 'params': {'name': '$0.id'}}]}"),
                    "not part of an earlier result");
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(tarn_history_count(editor), 1);
}

TEST(a_gesture_is_one_step_and_can_be_cancelled) {
    TarnEditor *editor = blank_editor();
    test_do(editor, "entity.create", "{'name': 'A'}");
    const char *before = test_scene_text(editor);
    for (int round = 0; round < 2; round++) {
        tarn_gesture_begin(editor, "Drag");
        for (int x = 1; x <= 5; x++) {
            test_do(editor, "component.set",
                    "{'entities': ['/A'], 'type': 'Transform', 'fields': {'position': {'x': %d}}}", x);
        }
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "component.set",
                     "{'entities': ['/A'], 'type': 'Transform', 'fields': {'position': 7}}");
        assert_contains(test_scene_text(editor), "[5, 0, 0]");
        if (round == 0) {
            tarn_gesture_cancel(editor);
        } else {
            tarn_gesture_end(editor);
            assert_string_equal(tarn_history_title(editor, 1), "Drag");
            assert_true(undo(editor));
        }
        assert_string_equal(test_scene_text(editor), before);
        assert_int_equal(tarn_history_position(editor), 1);
    }
}

static const char *random_entity(TarnEditor *editor, TarnRandom *random) {
    const TarnWorld *world = tarn_editor_world(editor);
    uint32_t skip = tarn_random_below(random, tarn_world_entity_count(world));
    TARN_EACH_IN_SCENE(entity, world) {
        if (skip-- == 0) {
            return test_format("\"%s\"", tarn_id_text(tarn_entity_id(world, entity)).text);
        }
    }
    return "null";
}

typedef struct Command {
    const char *method;
    const char *parameters;
} Command;

static Command random_command(TarnEditor *editor, TarnRandom *random, int depth) {
    const char *a = random_entity(editor, random);
    const char *b = random_entity(editor, random);
    const char *parent = tarn_random_below(random, 4) ? random_entity(editor, random) : "null";
    uint32_t n = tarn_random_below(random, 5);
    const char *flag = n % 2 ? "true" : "false";
    const char *type = tarn_random_below(random, 2) ? "Spin" : "Link";
    switch (tarn_world_entity_count(tarn_editor_world(editor)) > 60 ? 0
                                                                    : tarn_random_below(random, depth == 0 ? 17 : 15)) {
    case 0:
        return (Command){"entity.delete", test_format("{\"entities\": [%s, %s]}", a, b)};
    case 1:
        return (Command){"entity.duplicate", test_format("{\"entities\": [%s, %s]}", a, b)};
    case 2:
        return (Command){"entity.rename", test_format("{\"entity\": %s, \"name\": \"N\\\"\xc3\xa9%u\"}", a, n)};
    case 3:
    case 4:
        return (Command){"entity.reparent",
                         test_format("{\"entities\": [%s, %s], \"parent\": %s, \"index\": %u, \"keep_world\": %s}", a,
                                     b, parent, n, flag)};
    case 5:
        return (Command){"entity.reparent", test_format("{\"entities\": [%s], \"parent\": null, \"index\": %u}", a, n)};
    case 6:
        return (Command){
            "component.add",
            test_format("{\"entities\": [%s], \"type\": \"Link\", \"fields\": {\"target\": %s, \"notes\": [\"%u\"]}}",
                        a, b, n)};
    case 7:
        return (Command){"component.remove", test_format("{\"entities\": [%s, %s], \"type\": \"%s\"}", a, b, type)};
    case 8:
        return (Command){"component.set",
                         test_format("{\"entities\": [%s], \"type\": \"Transform\", \"fields\": {\"position\": [0.%u7, "
                                     "1, 2], \"rotation\": [%u, 1, 0, 2], \"scale\": {\"y\": 1.%u}}}",
                                     a, n, n, n)};
    case 9:
        return (Command){"entity.set_enabled", test_format("{\"entities\": [%s], \"enabled\": %s}", a, flag)};
    case 10:
        return (Command){"component.set_enabled",
                         test_format("{\"entities\": [%s], \"type\": \"%s\", \"enabled\": %s}", a, type, flag)};
    case 11:
        return (Command){n == 0 ? "prefab.unpack" : "prefab.instantiate",
                         n == 0 ? test_format("{\"entity\": %s}", a)
                                : test_format("{\"asset\": \"assets/gate.prefab.json\", \"parent\": %s}", parent)};
    case 15:
    case 16: {
        const char *commands = "";
        for (uint32_t i = 0; i < n + 2; i++) {
            Command command = random_command(editor, random, 1);
            commands = test_format("%s%s{\"method\": \"%s\", \"params\": %s}", commands, i ? "," : "", command.method,
                                   command.parameters);
        }
        return (Command){"edit.batch", test_format("{\"commands\": [%s]}", commands)};
    }
    default:
        return (Command){"entity.create",
                         test_format("{\"name\": \"E\", \"parent\": %s, \"index\": %u, \"components\": {\"%s\": {}}}",
                                     parent, n, type)};
    }
}

static const char *hash_after_reloading(TarnEditor *editor, const char *text) {
    TarnError error;
    TarnWorld *loaded = tarn_world_create(&(TarnWorldDescription){.assets = tarn_editor_assets(editor)});
    assert_ok(tarn_scene_read(loaded, "saved", text, strlen(text), &error));
    TarnWorld *playing = tarn_scene_begin_play(loaded, 0);
    const char *hash = test_format("%s", tarn_id_text(tarn_world_hash(playing)).text);
    tarn_world_destroy(playing);
    tarn_world_destroy(loaded);
    return hash;
}

TEST(thousands_of_random_commands_undo_and_redo_to_the_same_bytes) {
    enum {
        COMMANDS = 3000
    };

    TarnEditor *editor = blank_editor();
    test_write("project/assets/gate.prefab.json",
               "{\"entities\": [{\"name\": \"Gate\"}, {\"name\": \"Post\", \"parent\": \"Gate\", \"id\": "
               "\"000000000000000000000000000000aa\"},"
               "{\"name\": \"Wing\", \"parent\": \"Gate\", \"components\": {\"Link\": {\"target\": "
               "\"000000000000000000000000000000aa\"}}}, {\"name\": \"Latch\", \"parent\": \"Wing\"}]}");
    test_do(editor, "asset.refresh", "{}");
    TarnRandom random = {2026};
    TarnId *states = TARN_ARENA_NEW(test_arena(), TarnId, COMMANDS + 1);
    states[0] = scene_hash(editor);
    for (int i = 0; i < COMMANDS; i++) {
        Command command = random_command(editor, &random, 0);
        uint32_t position = tarn_history_position(editor);
        TarnStatus status = tarn_editor_execute_text(editor, command.method, command.parameters, NULL, NULL);
        bool stepped = tarn_history_position(editor) > position;
        assert_true(status == TARN_STATUS_OK || !stepped);
        if (stepped) {
            states[position + 1] = scene_hash(editor);
        } else {
            assert_true(tarn_id_equal(scene_hash(editor), states[position]));
        }
        if (i % 20 == 0) {
            // What is saved must load as the same scene, which plays the same.
            const char *text = test_scene_text(editor);
            assert_string_equal(test_at(test_do(editor, "play.hash", "{}"), "hash")->string,
                                hash_after_reloading(editor, text));
        }
    }
    uint32_t steps = tarn_history_count(editor);
    assert_true(steps > 1500);
    for (uint32_t position = steps; position > 0; position--) {
        assert_true(undo(editor) && tarn_id_equal(scene_hash(editor), states[position - 1]));
    }
    assert_false(undo(editor) || tarn_editor_is_modified(editor));
    for (uint32_t position = 1; position <= steps; position++) {
        assert_true(redo(editor) && tarn_id_equal(scene_hash(editor), states[position]));
    }
    assert_false(redo(editor));
}

TEST(an_undo_step_holds_only_what_it_touched) {
    TarnEditor *editor = blank_editor();
    test_do(editor, "entity.create", "{'name': 'Root'}");
    test_do(editor, "entity.create", "{'name': 'One', 'parent': '/Root'}");
    TarnWorld *world = tarn_editor_world(editor);
    tarn_editor_begin_load(editor);
    for (int i = 0; i < 20000; i++) {
        tarn_scene_spawn(world, "Other", tarn_entity_first_child(world, TARN_NO_ENTITY));
    }
    tarn_editor_end_load(editor);
    size_t before = tarn_history_memory(editor);
    test_do(editor, "component.set", "{'entities': ['/Root'], 'type': 'Transform', 'fields': {'position': [1, 0, 0]}}");
    test_do(editor, "entity.delete", "{'entities': ['/Root/One']}");
    assert_true(tarn_history_memory(editor) - before < 2000);
}

TEST(stop_restores_the_scene_and_its_history_exactly) {
    TarnEditor *editor = test_editor("3d_starter");
    test_do(editor, "entity.create",
            "{'name': 'Parent', 'preset': 'dynamic_sphere', 'components': {'Transform': {'position': [0, 9, 0]}}}");
    test_do(editor, "entity.create", "{'name': 'Child', 'parent': '/Parent'}");
    test_do(editor, "entity.create", "{'name': 'Undone'}");
    assert_true(undo(editor));
    const char *before = test_scene_text(editor);

    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "entity.reparent", "{'entities': ['/Parent/Child'], 'parent': null}");
    assert_near(test_at(test_do(editor, "play.step", "{'steps': 30}"), "step")->number, 30, 0);
    assert_true(
        test_at(test_do(editor, "entity.get", "{'entity': '/Parent'}"), "components.Transform.position.1")->number < 8);
    test_do(editor, "entity.delete", "{'entities': ['/Parent']}");
    test_do(editor, "entity.create", "{'name': 'Made in Play'}");
    const char *hash = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "entity.create",
                 "{'name': 'Half made', 'components': {'Spin': {'speed': 'fast'}}}");
    assert_false(undo(editor) || redo(editor));
    assert_string_equal(test_at(test_do(editor, "play.hash", "{}"), "hash")->string, hash);
    test_do(editor, "play.stop", "{}");

    assert_string_equal(test_scene_text(editor), before);
    assert_true(tarn_history_position(editor) == 2 && tarn_history_count(editor) == 3);
    assert_true(redo(editor));
    test_do(editor, "entity.get", "{'entity': '/Undone'}");
}

TEST(the_scratch_snapshot_restores_as_one_step) {
    TarnEditor *editor = blank_editor();
    test_refused(editor, TARN_STATUS_FAILED, "snapshot.restore", "{}");
    test_do(editor, "entity.create", "{'name': 'A'}");
    const char *stored = test_scene_text(editor);
    test_do(editor, "snapshot.store", "{}");
    test_do(editor, "entity.create", "{'name': 'B'}");
    test_do(editor, "entity.reparent", "{'entities': ['/A'], 'parent': '/B'}");
    const char *edited = test_scene_text(editor);
    test_do(editor, "snapshot.restore", "{}");
    assert_string_equal(test_scene_text(editor), stored);
    assert_true(undo(editor));
    assert_string_equal(test_scene_text(editor), edited);
}

TEST(a_change_outside_a_transaction_ends_a_test_program) {
    TarnEditor *editor = blank_editor();
    test_do(editor, "entity.create", "{'name': 'A'}");
    TarnWorld *world = tarn_editor_world(editor);
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        tarn_write(world, tarn_entity_first_child(world, TARN_NO_ENTITY), TarnTransform);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
