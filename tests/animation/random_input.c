// Seeded clicks, drags and keys all over both editors: whatever they do, undo takes all of it back.
#include "command/history.h"
#include "core/hash.h"
#include "puppet.h"
#include "support/editor/ui.h"

#include <string.h>

static TarnVec2 some_point(TarnEditor *editor, TarnRandom *random, const char *tool) {
    const TarnJson *widgets = test_at(test_do(editor, "ui.tree", "{'prefix': '%s/'}", tool), "widgets");
    for (;;) {
        const TarnJson *widget = tarn_json_at(widgets, tarn_random_below(random, widgets->count));
        const char *id = test_at(widget, "id")->string;
        // Those lead to other assets and panels.
        if (!strstr(id, "header/asset") && !strstr(id, "header/new") && !strstr(id, "reveal") && !strstr(id, "/go")) {
            TarnRect rect = test_ui_rect(editor, id);
            return (TarnVec2){rect.x + rect.width * tarn_random_range(random, 0, 1),
                              rect.y + rect.height * tarn_random_range(random, 0, 1)};
        }
    }
}

static void act(TarnEditor *editor, TarnRandom *random, const char *tool) {
    static const char *const keys[] = {"Delete",       "Ctrl+C", "Ctrl+V", "Ctrl+A", "Ctrl+Z",
                                       "Ctrl+Shift+Z", "K",      "Escape", "Enter",  "7"};
    static const char *const modifiers[] = {NULL, NULL, NULL, "Shift", "Alt"};
    TarnVec2 point = some_point(editor, random, tool);
    const char *held = modifiers[tarn_random_below(random, TARN_COUNT(modifiers))];
    uint32_t kind = tarn_random_below(random, 10);
    if (kind < 4) {
        test_ui_click_at(editor, point, kind == 0 ? "right" : NULL, held);
    } else if (kind < 7) {
        test_ui_drag_points(editor, point, some_point(editor, random, tool), NULL, held);
    } else if (kind < 9) {
        test_ui_key(editor, keys[tarn_random_below(random, TARN_COUNT(keys))]);
    } else {
        test_ui_scroll(editor, point, tarn_random_range(random, 0, 1) * 8 - 4);
    }
}

static void shake(const char *tool, const char *asset) {
    TarnEditor *editor = puppet_open();
    test_do(editor, "asset.create_animation",
            "{'path': 'assets/a.animation.json', 'fields': {'events': [{'name': 'a', 'time': 0.4}], 'tracks': "
            "[{'component': 'Transform', "
            "'field': 'position', 'keys': [{'value': [0, 0, 0]}, {'time': 0.5, 'value': [2, 1, 0]}, {'time': 1, "
            "'value': [4, 0, 3]}]}, "
            "{'path': 'Root', 'field': 'enabled', 'keys': [{'value': [1]}, {'time': 1, 'value': [0]}]}, {'path': "
            "'Gone', 'component': "
            "'Primitive', 'field': 'shape', 'keys': [{'text': 'box'}]}]}}");
    puppet_control(
        editor,
        "'parameters': [{'name': 'x'}, {'name': 'go', 'type': 'trigger'}], 'layers': [{'states': [{'name': 'A', "
        "'x_parameter': 'x', 'blend': [{'clip': '@Rest'}, {'clip': '@Lift', 'x': 1}]}, {'name': 'B', 'clip': "
        "'assets/a.animation.json'}], 'transitions': [{'from': 'A', 'to': 'B'}, {'to': 'A', 'conditions': "
        "[{'parameter': 'go'}]}]}]");
    test_do(editor, "selection.set", "{'entities': ['/Puppet']}");
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);
    const char *scene = test_scene_text(editor);
    const char *text = test_read(test_format("project/%s", asset));
    TarnRandom random = {1};
    for (int i = 0; i < 200; i++) {
        if (i % 20 == 0 || !test_ui_find(editor, test_format("%s/header/asset", tool))) {
            test_do(editor, "asset.open", "{'asset': '%s'}", asset);
        }
        act(editor, &random, tool);
    }
    test_ui_key(editor, "Escape");
    assert_true(tarn_history_count(editor) > 3);
    while (tarn_history_can_undo(editor)) {
        test_do(editor, "edit.undo", "{}");
    }
    test_do(editor, "animation.preview", "{'stop': true}");
    assert_string_equal(test_read(test_format("project/%s", asset)), text);
    assert_string_equal(test_scene_text(editor), scene);
}

TEST(random_input_in_the_animation_editor_undoes) {
    shake("animation", "assets/a.animation.json");
}

TEST(random_input_in_the_animator_editor_undoes) {
    shake("animator", "assets/puppet.animator.json");
}
