// In tests, a change to the scene or to a project's file outside a transaction ends the program.
#include "helpers.h"

#include "command/history.h"
#include "core/platform.h"
#include "shell/action.h"
#include "shell/tool.h"

#include <stdlib.h>

static bool write_behind_undos_back(TarnCall *call) {
    return tarn_file_save(
        test_path(test_format("project/%s", strcmp(call->command->name, "test.stray") == 0 ? "assets/stray.txt"
                                                                                           : "scripts/stray.lua")),
        "x", 1, call->error);
}

static const TarnCommand stray_commands[] = {
    {.name = "test.stray", .run = write_behind_undos_back},
    {.name = "test.unrecorded", .flags = TARN_COMMAND_UNDOABLE, .run = write_behind_undos_back},
};

static void be_strict(void *unused) {
    (void)unused;
    setenv("TARN_STRICT", "1", true);
}

TEST(the_guard_reports_a_file_that_is_written_where_undo_cannot_follow) {
    TarnEditor *editor = furnished_editor();
    unsetenv("TARN_STRICT");
    test_defer(be_strict, NULL);
    for (uint32_t i = 0; i < TARN_COUNT(stray_commands); i++) {
        tarn_command_register(&stray_commands[i]);
        test_do(editor, stray_commands[i].name, "{}");
        assert_int_equal(test_log_count(TARN_LOG_ERROR, "was changed outside a transaction"), i + 1);
    }
}

typedef struct Walk {
    TarnEditor *editor;
    const char *scene;
    const char *files;
} Walk;

static Walk begin_walk(void) {
    TarnEditor *editor = furnished_editor();
    test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json'}");
    test_ui_resize(editor, 1600, 1200, 1);
    test_do(editor, "clipboard.copy", "{'entities': ['/Crate']}");
    return (Walk){editor, test_scene_text(editor), folder_contents("project")};
}

// In Edit if it can run there, and else in Play.
static bool make_available(const Walk *walk, const TarnAction *action) {
    TarnEditor *editor = walk->editor;
    test_do(editor, "selection.set", "{'entities': ['/Crate']}");
    if (tarn_text_ends_with(action->name, "_all")) {
        test_do(editor, "entity.hide", "{'entities': ['/Crate']}");
        test_do(editor, "entity.lock", "{'entities': ['/Crate']}");
    }
    if (action->tool) {
        test_do(editor, "tool.show", "{'tool': '%s'}", action->tool);
    }
    if (!tarn_action_is_available(tarn_shell(editor), action->name)) {
        test_do(editor, "prefab.create", "{'entity': '/Crate', 'path': 'assets/crate.prefab.json'}");
        test_do(editor, "entity.rename", "{'entity': '/Crate', 'name': 'Chest'}");
        test_do(editor, "edit.undo", "{}");
    }
    if (!tarn_action_is_available(tarn_shell(editor), action->name)) {
        test_do(editor, "play.start", "{'paused': true}");
        test_do(editor, "play.step", "{'steps': 2}");
        test_do(editor, "snapshot.store", "{}");
    }
    return tarn_action_is_available(tarn_shell(editor), action->name);
}

static void take_back(const Walk *walk, const TarnAction *action) {
    TarnEditor *editor = walk->editor;
    const char *duplicate = tarn_ui_duplicate_id(tarn_shell_ui(tarn_shell(editor)));
    if (duplicate) {
        fail_msg("after %s, two widgets are %s", action->name, duplicate);
    }
    test_ui_key(editor, "Escape");
    test_ui_key(editor, "Escape");
    tarn_editor_execute(editor, "play.stop", NULL, NULL, NULL, NULL);
    tarn_editor_execute(editor, "prefab.close", NULL, NULL, NULL, NULL);
    test_do(editor, "edit.jump", "{'position': 0}");
    if (!tarn_text_equal(tarn_editor_scene_path(editor), "scenes/main.scene.json")) {
        test_do(editor, "file.open", "{'path': 'scenes/main.scene.json'}");
    }
    if (strcmp(test_scene_text(editor), walk->scene) != 0 || strcmp(folder_contents("project"), walk->files) != 0) {
        fail_msg("undo does not take back all that %s did", action->name);
    }
}

// It leads to the Hub, which has no menus.
static bool leaves_the_editor(const TarnAction *action) {
    return strcmp(action->command, "file.close_project") == 0;
}

TEST(every_menu_item_runs_and_undoes) {
    Walk walk = begin_walk();
    uint32_t items = 0;
    uint32_t clicked = 0;
    for (uint32_t index = 0; index < tarn_action_count(); index++) {
        const TarnAction *action = tarn_action_at(index);
        if (!action->menu || leaves_the_editor(action)) {
            continue;
        }
        items++;
        if (make_available(&walk, action)) {
            test_ui_menu(walk.editor, action->name);
            clicked++;
        }
        take_back(&walk, action);
    }
    assert_true(clicked > 100 && clicked * 10 >= items * 9);
}

TEST(every_shortcut_and_every_other_action_runs_and_undoes) {
    Walk walk = begin_walk();
    uint32_t pressed = 0;
    for (uint32_t index = 0; index < tarn_action_count(); index++) {
        const TarnAction *action = tarn_action_at(index);
        for (uint32_t slot = 0; slot < TARN_ACTION_KEYS && !leaves_the_editor(action); slot++) {
            TarnUiChord key = tarn_action_default_key(action, slot);
            if (key.key) {
                make_available(&walk, action);
                test_ui_key(walk.editor, tarn_ui_chord_text(key).text);
                pressed++;
                take_back(&walk, action);
            } else if (slot == 0 && !action->menu) {
                if (make_available(&walk, action)) {
                    tarn_action_run(tarn_shell(walk.editor), action->name);
                }
                take_back(&walk, action);
            }
        }
    }
    assert_true(pressed > 40);
}
