#include "render/device.h"
#include "support/editor/ui.h"

TEST(the_ui_works_with_no_window_and_no_graphics_device) {
    TarnEditor *editor = test_editor("empty");
    bool had_device = tarn_gpu_device() != NULL;
    test_do(editor, "entity.create", "{'name': 'Crate'}");
    test_ui_click(editor, "menu/Edit");
    assert_contains(test_ui_text(editor, "menu/Edit/edit.undo"), "Undo Create");
    test_ui_click(editor, "menu/Edit/edit.undo");
    assert_int_equal(tarn_json_count(test_at(test_do(editor, "entity.find", "{'name': 'Crate'}"), "entities")), 0);
    assert_int_equal(tarn_gpu_device() != NULL, had_device);
}
