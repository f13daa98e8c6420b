#include "command/history.h"
#include "core/hash.h"
#include "viewport/stage.h"

static const char *any_of(TarnRandom *random, const char *const *choices, uint32_t count) {
    return choices[tarn_random_below(random, count)];
}

// Mostly on a handle, where the interesting things happen.
static TarnVec2 any_point(TarnEditor *editor, TarnRandom *random, TarnRect view) {
    static const char *const handles[] = {"gizmo/x",    "gizmo/y",      "gizmo/xz",  "gizmo/center",
                                          "gizmo/view", "gizmo/vertex", "faces/top", "faces/left"};
    for (int attempt = 0; attempt < 6; attempt++) {
        const char *id = test_format("viewport/%s", any_of(random, handles, TARN_COUNT(handles)));
        if (test_ui_find(editor, id)) {
            return test_ui_center(editor, id);
        }
    }
    return (TarnVec2){view.x + view.width * tarn_random_range(random, 0.2f, 0.8f),
                      view.y + view.height * tarn_random_range(random, 0.2f, 0.8f)};
}

TEST(random_drags_all_undo_to_the_same_scene) {
    static const char *const keys[] = {"W", "W", "E",   "E", "R", "T", "M",     "X",
                                       "Z", "Y", "End", "1", "7", "5", "Ctrl+A"};
    static const char *const modifiers[] = {NULL, NULL, NULL, "Ctrl", "Shift", "Alt"};
    TarnEditor *editor = test_editor("3d_starter");
    const char *before = test_scene_text(editor);
    TarnRect view = test_ui_rect(editor, "viewport/view");
    const TarnJson *entities = test_at(test_do(editor, "entity.find", "{}"), "entities");
    TarnRandom random = {2024};
    for (int i = 0; i < 150; i++) {
        const TarnJson *entity = tarn_json_at(entities, tarn_random_below(&random, entities->count));
        test_do(editor, "selection.set", "{'entities': ['%s'], 'mode': '%s'}", entity->string,
                i % 3 ? "add" : "replace");
        test_ui_key(editor, "F");
        test_ui_key(editor, any_of(&random, keys, TARN_COUNT(keys)));
        test_ui_hold(editor, "V", i % 11 == 0);
        TarnVec2 from = any_point(editor, &random, view);
        TarnVec2 to = beside(from, tarn_random_range(&random, -200, 200), tarn_random_range(&random, -200, 200));
        test_ui_drag_points(editor, from, to, NULL, any_of(&random, modifiers, TARN_COUNT(modifiers)));
        assert_false(tarn_gesture_is_open(editor));
        assert_true(isfinite(tarn_vec3_length(vec3_at(viewport_state(editor), "position"))));
    }
    assert_true(tarn_history_count(editor) > 30);
    while (tarn_history_can_undo(editor)) {
        test_do(editor, "edit.undo", "{}");
    }
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}
