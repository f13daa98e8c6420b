#include "fixture.h"

#include "shell/shell.h"

#include <string.h>

#define GESTURES 1200

// Not those that lead out of the scene, to a file or another scene.
static bool is_offered(const TarnUiWidget *widget) {
    return (tarn_text_starts_with(widget->id, "hierarchy/") || tarn_text_starts_with(widget->id, "inspector/")) &&
           !strstr(widget->id, "_prefab") && !tarn_text_ends_with(widget->id, "/open") &&
           !tarn_text_ends_with(widget->id, "/mesh");
}

static TarnVec2 random_point(TarnUi *ui, TarnRandom *random) {
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(ui, &count);
    for (;;) {
        // Popups come last, and would else be closed before anything in them is chosen.
        uint32_t among = tarn_random_below(random, 3) == 0 ? 12 : count;
        const TarnUiWidget *widget = &widgets[count - 1 - tarn_random_below(random, among)];
        if (is_offered(widget)) {
            return (TarnVec2){widget->rect.x + widget->rect.width / 2,
                              widget->rect.y + widget->rect.height * tarn_random_range(random, 0.1f, 0.9f)};
        }
    }
}

TEST(whatever_is_done_in_the_panels_can_be_undone) {
    static const char *const keys[] = {"Escape", "Enter", "Tab",    "F2",     "Down",   "Shift+Up",
                                       "Left",   "Right", "Ctrl+D", "Ctrl+Z", "Ctrl+K", "H"};
    static const char *const texts[] = {"7\n", "-1e39\n", "0,5\t", "é", "0\n"};
    TarnEditor *editor = panels_editor();
    make(editor, "Tower", NULL, "'Gadget': {'route': [{}, {}]}");
    make(editor, "Fan", "/Tower", "'Gadget': {'friends': ['/Tower']}, 'Spin': {}");
    test_do(editor, "prefab.create", "{'entity': '/Tower', 'path': 'assets/tower.prefab.json'}");
    for (int i = 0; i < 8; i++) {
        make(editor, test_format("Crate %d", i), NULL, "'Gadget': {'delays': [1, 2]}");
    }
    const char *before = test_scene_text(editor);
    uint32_t steps = tarn_history_position(editor);
    make(editor, "Last", NULL, NULL);
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    TarnRandom random = {3};
    test_ui_click(editor, row_of(editor, "/Tower"));
    for (int i = 0; i < GESTURES; i++) {
        uint32_t kind = tarn_random_below(&random, 10);
        TarnVec2 point = random_point(ui, &random);
        if (kind < 5) {
            test_ui_click_at(editor, point, kind == 0 ? "right" : NULL, kind == 1 ? "Ctrl" : NULL);
        } else if (kind < 7) {
            test_ui_drag_points(editor, point, random_point(ui, &random), NULL, NULL);
        } else if (kind < 9) {
            const char *key = keys[tarn_random_below(&random, TARN_COUNT(keys))];
            test_ui_key(editor, tarn_history_position(editor) > steps ? key : "Escape");
        } else {
            test_ui_type(editor, texts[tarn_random_below(&random, TARN_COUNT(texts))]);
        }
        tarn_editor_update(editor, 0);
        assert_null(tarn_ui_duplicate_id(ui));
        assert_false(tarn_gesture_is_open(editor));
    }
    assert_true(tarn_history_position(editor) > steps + 40);
    while (tarn_history_position(editor) > steps) {
        test_do(editor, "edit.undo", "{}");
    }
    assert_string_equal(test_scene_text(editor), before);
}
