#include "ui_editor/fixture.h"

#include "game_ui/tree.h"

TarnEditor *open_ui_editor(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "tool.show", "{'tool': 'ui_editor'}");
    return editor;
}

static TarnEntity find(TarnEditor *editor, const char *path) {
    TarnError error;
    TarnEntity entity = tarn_entity_find(tarn_editor_world(editor), path, &error);
    assert_ok(!tarn_entity_is_null(entity));
    return entity;
}

const char *element(TarnEditor *editor, const char *path) {
    return test_format("ui_editor/elements/%s",
                       tarn_id_text(tarn_entity_id(tarn_editor_world(editor), find(editor, path))).text);
}

TarnVec2 on_screen(TarnEditor *editor, float x, float y) {
    TarnRect screen = test_ui_rect(editor, "ui_editor/screen");
    float zoom = (float)test_ui_number(editor, "ui_editor/screen");
    return (TarnVec2){screen.x + x * zoom, screen.y + y * zoom};
}

TarnRect rect_of(TarnEditor *editor, const char *path) {
    TarnGuiTree tree = {0};
    tarn_gui_tree_build(&tree, tarn_editor_world(editor), (TarnVec2){1280, 720});
    const TarnGuiNode *node = tarn_gui_tree_find(&tree, find(editor, path));
    TarnRect rect = node ? node->rect : (TarnRect){0};
    tarn_gui_tree_free(&tree);
    assert_non_null(node);
    return rect;
}

const char *field_of(TarnEditor *editor, const char *path, const char *field) {
    return test_json_text(
        test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), test_format("components.%s", field)));
}

bool is_enabled(TarnEditor *editor, const char *path) {
    return tarn_entity_is_enabled(tarn_editor_world(editor), find(editor, path));
}

void click_in_game(TarnEditor *editor, const char *path) {
    test_do(editor, "game_ui.click", "{'entity': '%s'}", path);
    test_do(editor, "play.step", "{'steps': 2}");
}
