#include "command/history.h"
#include "ecs/value.h"
#include "particles/effects.h"
#include "render/draw_list.h"
#include "support.h"

#include <stdlib.h>

#define EFFECT "assets/magic.particles.json"

static long live_count(TarnEditor *editor) {
    return strtol(test_ui_text(editor, "particles/timeline/count"), NULL, 10);
}

static void scrub(TarnEditor *editor, float part) {
    TarnRect track = tarn_rect_inset(test_ui_rect(editor, "particles/timeline/track"), 12, 0);
    test_ui_click_at(editor, (TarnVec2){track.x + track.width * part, track.y + 10}, NULL, NULL);
}

static void choose_for_row(TarnEditor *editor, int row, const char *item) {
    test_ui_click_with(editor, test_format("particles/details/emitters/%d", row), "right", NULL);
    test_ui_click(editor, test_format("particles/details/emitters/%d/menu/%s", row, item));
}

TEST(an_effect_is_made_undone_reopened_and_changed_while_the_game_runs) {
    TarnEditor *editor = test_editor("empty");
    test_ui_resize(editor, 1600, 2200, 1);
    test_do(editor, "asset.create_gradient",
            "{'path': 'assets/poison.gradient.json', 'fields': {'stops': [{'color': [0, 1, 0, 1]}]}}");
    make_asset(editor, "particles", "magic", "plain");
    const char *plain = test_read("project/" EFFECT);
    test_ui_enter(editor, "particles/details/rate", "200");
    drag_by(editor, "particles/details/size/y", 120, 0);
    test_ui_drag(editor, browser_tile(editor, "poison"), "particles/details/color_over_life");
    const char *edited = test_read("project/" EFFECT);
    assert_true(asset_field(editor, EFFECT, "emitters.0.size.1")->number > 0.3);
    for (int i = 0; i < 3; i++) {
        test_ui_key(editor, "Ctrl+Z");
    }
    assert_string_equal(test_read("project/" EFFECT), plain);
    assert_near(test_ui_number(editor, "particles/details/rate"), 20, 0);
    for (int i = 0; i < 3; i++) {
        test_ui_key(editor, "Ctrl+Y");
    }
    assert_string_equal(test_read("project/" EFFECT), edited);
    furnish_scene(editor, "{'ParticleEmitter': {'effect': '" EFFECT "'}}");

    editor = test_editor_reopen(editor);
    assert_near(test_ui_number(editor, "particles/details/rate"), 200, 0);
    test_do(editor, "play.start", "{}");
    test_ui_wait(editor, 1.1);
    assert_near(tarn_particles_count(tarn_editor_world(editor), TARN_NO_ENTITY), 200, 5);
    assert_true(test_picture_share(game_picture(editor), is_green) > 0.01);
    test_ui_double_click(editor, browser_tile(editor, "magic"));
    test_ui_enter(editor, "particles/details/rate", "50");
    test_ui_wait(editor, 1.1);
    assert_near(tarn_particles_count(tarn_editor_world(editor), TARN_NO_ENTITY), 50, 3);
}

TEST(the_preview_loops_pauses_and_is_scrubbed_both_ways) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.create_particles",
            "{'path': '" EFFECT "', 'fields': {'emitters': [{'rate': 100, 'loop': false}]}}");
    test_ui_double_click(editor, browser_tile(editor, "magic"));
    test_ui_wait(editor, 0.5);
    assert_near(live_count(editor), 50, 2);
    test_ui_wait(editor, 1.75);
    assert_near(live_count(editor), 25, 2);

    scrub(editor, 0.4f);
    assert_near(live_count(editor), 80, 2);
    scrub(editor, 0.9f);
    assert_near(live_count(editor), 20, 2);
    scrub(editor, 0.2f);
    test_ui_wait(editor, 0.2);
    assert_near(live_count(editor), 40, 2);
    test_ui_enter(editor, "particles/details/rate", "1000");
    assert_near(live_count(editor), 400, 5);
    test_ui_click(editor, "particles/timeline/play");
    test_ui_wait(editor, 0.2);
    assert_near(live_count(editor), 600, 5);

    test_ui_hover(editor, test_ui_center(editor, "particles/details/emitters/0"));
    test_ui_click(editor, "particles/details/emitters/0/hide");
    assert_int_equal(live_count(editor), 0);
}

TEST(emitters_are_added_renamed_moved_and_removed_up_to_the_limit) {
    TarnEditor *editor = test_editor("empty");
    make_asset(editor, "particles", "magic", "sparks");
    test_ui_click(editor, "particles/details/emitters/add");
    test_ui_click(editor, "particles/details/emitters/presets/rain");
    assert_string_equal(asset_field(editor, EFFECT, "emitters.2.name")->string, "Ripples");
    test_ui_double_click(editor, "particles/details/emitters/0");
    test_ui_type(editor, "Welding\n");
    choose_for_row(editor, 0, "down");
    choose_for_row(editor, 1, "duplicate");
    choose_for_row(editor, 0, "remove");
    assert_string_equal(asset_field(editor, EFFECT, "emitters.1.name")->string, "Welding");
    assert_int_equal(asset_field(editor, EFFECT, "emitters")->count, 3);
    for (int i = 0; i < 4; i++) {
        test_ui_click(editor, "particles/details/emitters/add");
        test_ui_click(editor, "particles/details/emitters/presets/fire");
    }
    assert_true(test_ui_has_toast(editor, "the limit is 16"));
    assert_int_equal(asset_field(editor, EFFECT, "emitters")->count, 15);
    assert_null(test_ui_find(editor, "particles/details/emitters/15"));
}

TEST(each_field_of_an_emitter_shows_when_it_has_an_effect) {
    TarnEditor *editor = test_editor("empty");
    write_texture(editor, "leaf", 0, 255, 0);
    test_ui_resize(editor, 1600, 2600, 1);
    test_do(editor, "asset.create_particles",
            "{'path': '" EFFECT "', 'fields': {'emitters': [{'shape': 'circle', 'noise': 1, 'facing': 'velocity'}, "
            "{'shape': 'box', 'texture': 'assets/leaf.tga'}]}}");
    test_do(editor, "asset.open", "{'asset': '" EFFECT "'}");
    assert_null(test_ui_find(editor, "particles/details/box/label"));
    uint32_t emitter = 0;
    TARN_EACH_FIELD(field, tarn_particles_type.document->type->fields->structure) {
        const char *id = test_format("particles/details/%s/label", field->name);
        if (!tarn_text_equal(field->name, "name") && !test_ui_find(editor, id)) {
            emitter = !emitter;
            test_ui_click(editor, test_format("particles/details/emitters/%u", emitter));
            test_ui_widget(editor, id);
        }
    }
}
