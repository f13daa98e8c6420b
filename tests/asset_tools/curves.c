// The widgets for curves and gradients, on a component in the inspector and on a gradient asset.
#include "asset/curve.h"
#include "command/history.h"
#include "support.h"

#include <string.h>

#define CURVE "inspector/Flicker/strength"
#define GRADIENT "inspector/Flicker/tint"

typedef struct Flicker {
    TarnCurve strength;
    TarnGradient tint;
} Flicker;

static const TarnField flicker_fields[] = {
    TARN_STRUCT_FIELD(Flicker, strength, &tarn_curve_struct, "Over a second.", .max = 1),
    TARN_STRUCT_FIELD(Flicker, tint, &tarn_gradient_struct, "Over a second."),
    {0},
};

TARN_DECLARE_COMPONENT(Flicker);
TARN_COMPONENT(Flicker, "Flicker", .type.help = "For tests.", .type.fields = flicker_fields);

static const Flicker *flicker(TarnEditor *editor) {
    TarnWorld *world = tarn_editor_world(editor);
    return tarn_get(world, tarn_entity_find(world, "/Lamp", NULL), Flicker);
}

static TarnEditor *inspect(const char *field, const char *preset) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Lamp', 'components': {'Flicker': {}}}");
    test_do(editor, "selection.set", "{'entities': ['/Lamp']}");
    test_ui_click(editor, field);
    test_ui_click(editor, test_format("%s/presets", field));
    test_ui_click(editor, test_format("%s/preset/%s", field, preset));
    return editor;
}

static TarnVec2 between(TarnVec2 from, TarnVec2 to, float x, float y) {
    return (TarnVec2){tarn_lerp(from.x, to.x, x), tarn_lerp(from.y, to.y, y)};
}

TEST(keys_are_added_dragged_past_each_other_and_deleted_each_in_one_step) {
    TarnEditor *editor = inspect(CURVE, "rise");
    TarnVec2 low = test_ui_center(editor, CURVE "/key/0");
    TarnVec2 high = test_ui_center(editor, CURVE "/key/1");
    uint32_t steps = tarn_history_count(editor);
    double_click_at(editor, between(low, high, 0.25f, 0.75f));
    assert_int_equal(flicker(editor)->strength.keys.count, 3);
    assert_near(flicker(editor)->strength.keys.items[1].time, 0.25, 0.015);
    assert_near(flicker(editor)->strength.keys.items[1].value, 0.75, 0.025);

    test_ui_press(editor, low, NULL);
    test_ui_hover(editor, between(low, high, 0.4f, 0.2f));
    test_ui_wait(editor, 0.05);
    test_ui_hover(editor, between(low, high, 0.6f, 0.5f));
    test_ui_release(editor, NULL);
    assert_near(flicker(editor)->strength.keys.items[0].time, 0.25, 0.015);
    assert_near(flicker(editor)->strength.keys.items[1].time, 0.6, 0.015);
    assert_near(test_ui_number(editor, CURVE "/value"), 0.5, 0.025);

    test_ui_key(editor, "Delete");
    assert_int_equal(flicker(editor)->strength.keys.count, 2);
    test_ui_key(editor, "Delete");
    assert_int_equal(tarn_history_count(editor), steps + 3);
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "Ctrl+Z");
    assert_near(flicker(editor)->strength.keys.items[0].time, 0, 0);
}

TEST(escape_takes_a_drag_back_and_keys_stay_in_the_fields_range) {
    TarnEditor *editor = inspect(CURVE, "rise");
    const char *before = test_scene_text(editor);
    TarnVec2 key = test_ui_center(editor, CURVE "/key/0");
    test_ui_press(editor, key, NULL);
    test_ui_hover(editor, (TarnVec2){key.x - 300, key.y - 40});
    assert_near(flicker(editor)->strength.keys.items[0].time, 0, 0);
    assert_true(flicker(editor)->strength.keys.items[0].value > 0.2f);
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    assert_string_equal(test_scene_text(editor), before);
}

TEST(tangents_turn_together_until_alt_parts_them) {
    TarnEditor *editor = inspect(CURVE, "bell");
    test_ui_click(editor, CURVE "/key/1");
    drag_by(editor, CURVE "/out", 0, 20);
    TarnCurveKey key = flicker(editor)->strength.keys.items[1];
    assert_true(key.slope_out < -0.5f && key.slope_in == key.slope_out);
    TarnVec2 tip = test_ui_center(editor, CURVE "/out");
    test_ui_drag_points(editor, tip, (TarnVec2){tip.x, tip.y + 20}, NULL, "Alt");
    assert_near(flicker(editor)->strength.keys.items[1].slope_in, key.slope_in, 0);
    assert_true(flicker(editor)->strength.keys.items[1].slope_out < key.slope_out);
    test_ui_click(editor, CURVE "/next");
    test_ui_click(editor, CURVE "/next/list/Step");
    assert_near(tarn_curve_at(&flicker(editor)->strength, 0.9f), 1, 0);
    assert_null(test_ui_find(editor, CURVE "/out"));
}

TEST(extreme_curves_can_be_shown_and_dragged) {
    TarnEditor *editor = inspect(CURVE, "rise");
    const char *const keys[] = {"{'time': -3e38, 'value': 3e38}, {'time': 3e38, 'value': -3e38}", "{'value': 1e-30}",
                                "{'value': 5e8, 'next': 'smooth', 'slope_out': 3e38}, {'time': 1e-30}", ""};
    for (size_t i = 0; i < TARN_COUNT(keys); i++) {
        test_do(editor, "component.set",
                "{'entities': ['/Lamp'], 'type': 'Flicker', 'fields': {'strength': {'keys': [%s]}}}",
                test_quoted(keys[i]));
        double_click_at(editor, test_ui_center(editor, CURVE "/graph"));
        drag_by(editor, CURVE "/graph", 10, 10);
        const TarnCurve *curve = &flicker(editor)->strength;
        assert_true(curve->keys.count > 0 && isfinite(curve->keys.items[0].value));
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_gradient_is_edited_saved_as_an_asset_reopened_and_loaded_into_a_running_game) {
    TarnEditor *editor = inspect(GRADIENT, "black_to_white");
    TarnRect bar = test_ui_rect(editor, GRADIENT "/bar");
    double_click_at(editor, (TarnVec2){bar.x + bar.width / 2, bar.y + 8});
    assert_near(flicker(editor)->tint.stops.items[1].color.r, 0.5, 0.02);
    drag_by(editor, GRADIENT "/stop/1", bar.width / 4, 0);
    assert_near(flicker(editor)->tint.stops.items[1].time, 0.76, 0.03);
    test_ui_click(editor, GRADIENT "/stop/0");
    test_ui_click(editor, GRADIENT "/remove");
    test_ui_click(editor, GRADIENT "/presets");
    test_ui_enter(editor, GRADIENT "/preset/save", "ash");
    const char *path = "assets/ash.gradient.json";
    assert_int_equal(asset_field(editor, path, "stops")->count, 2);

    test_ui_double_click(editor, browser_tile(editor, "ash"));
    const char *saved = test_read("project/assets/ash.gradient.json");
    test_ui_click(editor, "gradient/stops/stop/0");
    test_ui_click(editor, "gradient/stops/color");
    test_ui_enter(editor, "gradient/stops/color/picker/hex", "0000FF");
    test_ui_key(editor, "Escape");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_read("project/assets/ash.gradient.json"), saved);
    test_ui_key(editor, "Ctrl+Y");
    test_do(editor, "tool.close", "{'tool': 'gradient'}");
    test_do(editor, "asset.create_particles",
            "{'path': 'assets/a.particles.json', 'fields': {'emitters': [{'size': [1, 1], 'prewarm': true}]}}");
    furnish_scene(editor, "{'ParticleEmitter': {'effect': 'assets/a.particles.json'}}");

    editor = test_editor_reopen(editor);
    test_ui_resize(editor, 1600, 2200, 1);
    test_do(editor, "play.start", "{}");
    test_ui_wait(editor, 0.1);
    assert_true(test_picture_share(game_picture(editor), is_blue) == 0);
    test_do(editor, "asset.open", "{'asset': 'assets/a.particles.json'}");
    test_ui_click(editor, "particles/details/color_over_life");
    test_ui_click(editor, "particles/details/color_over_life/presets");
    test_ui_click(editor, "particles/details/color_over_life/preset/load");
    test_ui_click(editor, test_ui_labelled(editor, "particles/details/color_over_life/preset", "ash"));
    assert_true(test_picture_share(game_picture(editor), is_blue) > 0.005);
}

TEST(a_scripts_curve_and_gradient_have_widgets_are_saved_and_play) {
    TarnEditor *editor = test_editor("empty");
    const char *code = strstr(test_read(test_source_path("docs/tools/curves-and-gradients.md")), "```lua") + 6;
    const char *script = test_format("%.*s", (int)(strstr(code, "```") - code), code);
    test_write("project/scripts/Pulse.lua", script);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Orb', 'components': {'Primitive': {}, 'Pulse': {}}}");
    test_do(editor, "selection.set", "{'entities': ['/Orb']}");
    test_ui_resize(editor, 1600, 1400, 1);
    test_ui_click(editor, "inspector/Pulse/tint");
    test_ui_click(editor, "inspector/Pulse/tint/presets");
    test_ui_click(editor, "inspector/Pulse/tint/preset/fire");
    test_ui_click(editor, "inspector/Pulse/size");
    test_ui_widget(editor, "inspector/Pulse/size/key/1");
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);
    test_write("project/scripts/Pulse.lua", test_format("%s\n", script));
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 30}");
    const TarnJson *orb = test_at(test_do(editor, "entity.get", "{'entity': '/Orb'}"), "components");
    assert_near(test_at(orb, "Transform.scale.0")->number, 1.5, 0.02);
    assert_true(test_at(orb, "Primitive.color.0")->number > 3 * test_at(orb, "Primitive.color.2")->number);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}
