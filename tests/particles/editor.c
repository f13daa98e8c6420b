#include "stage.h"
#include "support/editor/ui.h"

TEST(an_effect_is_made_from_the_browsers_menu_dropped_on_the_viewport_and_plays_while_selected) {
    TarnEditor *editor = test_editor("empty");
    test_ui_click_with(editor, "assets/empty", "right", NULL);
    test_ui_click(editor, test_ui_labelled(editor, "assets", "New Particle Effect"));
    test_ui_click(editor, test_ui_labelled(editor, "assets", "Fire"));
    test_ui_type(editor, "torch\n");
    const char *item = test_ui_labelled(editor, "assets", "torch");
    test_ui_double_click(editor, item);
    assert_non_null(test_ui_find(editor, "particles/details/emitters/0"));

    test_do(editor, "tool.show", "{'tool': 'viewport'}");
    test_do(editor, "viewport.drop", "{'asset': 'assets/torch.particles.json'}");
    test_ui_screenshot(editor, "editor.png");
    assert_int_equal(
        test_at(test_do(editor, "entity.find", "{'name': 'torch', 'with': ['ParticleEmitter']}"), "entities")->count,
        1);
    double clock = stage_swarm(editor, 0)->clock;
    tarn_editor_update(editor, 0.1);
    assert_near(stage_swarm(editor, 0)->clock, clock + 0.1, 1e-4);
    test_do(editor, "edit.undo", "{}");
    assert_int_equal(stage_count(editor), 0);
}
