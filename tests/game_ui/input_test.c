#include "core/text.h"
#include "screen.h"

#include <string.h>

#define PAD(part) tarn_pad_control(1, part)

typedef struct Menu {
    TarnWorld *world;
    TarnEntity canvas;
    TarnEntity panel;
    TarnEntity play;
    TarnEntity music;
    TarnEntity volume;
    TarnEntity name;
} Menu;

static Menu open_menu(const char *mode) {
    Menu menu = {.world = screen_open()};
    menu.canvas = screen_add(menu.world, TARN_NO_ENTITY, "Menu", test_format("Canvas{'mode': '%s'}", mode));
    menu.panel = screen_add(menu.world, menu.canvas, "Panel", "Panel{} Layout{'padding': [20, 20, 20, 20]}");
    menu.play = screen_add(menu.world, menu.panel, "Play", "Button{'text': 'Play'}");
    screen_add(menu.world, menu.panel, "Locked", "Button{'text': 'Load'} Element{'interactive': false}");
    menu.music = screen_add(menu.world, menu.panel, "Music", "Toggle{'text': 'Music'}");
    menu.volume = screen_add(menu.world, menu.panel, "Volume", "Slider{'value': 4, 'max': 10, 'step': 2}");
    menu.name = screen_add(menu.world, menu.panel, "Name", "TextInput{'max_length': 12}");
    return menu;
}

static bool game_saw(Menu menu, const char *control) {
    return tarn_input_action(menu.world, control).pressed;
}

static const char *typed(Menu menu) {
    return tarn_string_get(tarn_get(menu.world, menu.name, TarnGuiTextInput)->text);
}

static float volume(Menu menu) {
    return tarn_get(menu.world, menu.volume, TarnGuiSlider)->value;
}

TEST(a_click_that_the_ui_takes_does_not_reach_the_game) {
    Menu menu = open_menu("menu");
    assert_string_equal(screen_click(menu.world, screen_middle(menu.world, menu.play)), "click:Play");
    assert_true(tarn_gui_happened(menu.world, menu.play, TARN_GUI_CLICK) && tarn_gui_has_pointer(menu.world));
    assert_false(game_saw(menu, "mouse:left"));
    assert_string_equal(screen_frame(menu.world), "");
    TarnEntity locked = tarn_entity_next_sibling(menu.world, menu.play);
    assert_string_equal(screen_click(menu.world, screen_middle(menu.world, locked)), "");
    assert_false(game_saw(menu, "mouse:left"));
    assert_string_equal(screen_click(menu.world, (TarnVec2){5, 5}), "");
    assert_true(game_saw(menu, "mouse:left") && !tarn_gui_has_pointer(menu.world));
    tarn_input_set_pointer_locked(menu.world, true);
    assert_string_equal(screen_click(menu.world, screen_middle(menu.world, menu.play)), "");
    assert_true(game_saw(menu, "mouse:left"));
}

TEST(a_press_that_leaves_the_button_or_loses_the_window_is_no_click) {
    Menu menu = open_menu("menu");
    screen_point(menu.world, screen_middle(menu.world, menu.play));
    screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, 1);
    screen_point(menu.world, screen_middle(menu.world, menu.music));
    assert_string_equal(screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, 0), "");
    screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, 1);
    tarn_input_queue(menu.world, (TarnInputEvent){.kind = TARN_INPUT_RELEASE});
    assert_string_equal(screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, 0), "");
}

TEST(a_slider_follows_a_drag_in_steps_wherever_it_goes) {
    Menu menu = open_menu("menu");
    TarnVec2 middle = screen_middle(menu.world, menu.volume);
    screen_point(menu.world, (TarnVec2){middle.x + 15, middle.y});
    assert_string_equal(screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, 1), "focus:Volume change:Volume");
    assert_near(volume(menu), 6, 0);
    screen_point(menu.world, (TarnVec2){1270, 3});
    assert_near(volume(menu), 10, 0);
    screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, 0);
    assert_string_equal(screen_point(menu.world, middle), "");
}

TEST(keys_work_every_control_of_a_paused_game) {
    Menu menu = open_menu("menu");
    tarn_game_set_paused(menu.world, true);
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_SPACE, 0), "click:Play");
    assert_false(game_saw(menu, "key:space"));
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_DOWN, 0), "focus:Music");
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_RETURN, 0), "change:Music");
    assert_true(tarn_get(menu.world, menu.music, TarnGuiToggle)->on);
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_TAB, 0), "focus:Volume");
    screen_key(menu.world, SDL_SCANCODE_LEFT, 0);
    assert_near(volume(menu), 2, 0);
    screen_key(menu.world, SDL_SCANCODE_DOWN, 0);
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_RETURN, 0), "submit:Name");
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_DOWN, 0), "focus:Play");
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_TAB, SDL_KMOD_LSHIFT), "focus:Name");
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_ESCAPE, 0), "cancel:Menu");
    assert_true(game_saw(menu, "key:escape"));
}

TEST(a_gamepad_moves_the_focus_and_repeats_while_held) {
    Menu menu = open_menu("menu");
    assert_string_equal(screen_key(menu.world, PAD(SDL_GAMEPAD_BUTTON_SOUTH), 0), "click:Play");
    assert_false(game_saw(menu, "gamepad:south"));
    assert_string_equal(screen_control(menu.world, PAD(TARN_PAD_LEFT_Y), -0.8f), "focus:Music");
    assert_string_equal(screen_control(menu.world, PAD(TARN_PAD_LEFT_Y), -1), "");
    assert_near(tarn_input_action(menu.world, "gamepad:left_y").value, 0, 0);
    screen_control(menu.world, PAD(TARN_PAD_LEFT_Y), 0);
    screen_key(menu.world, PAD(SDL_GAMEPAD_BUTTON_DPAD_DOWN), 0);
    screen_control(menu.world, PAD(SDL_GAMEPAD_BUTTON_DPAD_RIGHT), 1);
    for (int frame = 0; frame < 60; frame++) {
        assert_true(frame > 20 || volume(menu) == 6);
        screen_frame(menu.world);
    }
    assert_near(volume(menu), 10, 0);
    assert_string_equal(screen_key(menu.world, PAD(SDL_GAMEPAD_BUTTON_EAST), 0), "cancel:Menu");
}

TEST(the_focus_moves_through_a_grid_by_rows_and_columns) {
    TarnWorld *world = screen_open();
    TarnEntity grid = screen_add(world, screen_add(world, TARN_NO_ENTITY, "Menu", "Canvas{}"), "Grid",
                                 "Layout{'flow': 'grid', 'columns': 3}");
    for (int i = 0; i < 8; i++) {
        screen_add(world, grid, test_format("%d", i), "Button{}");
    }
    static const uint32_t keys[] = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RIGHT,
                                    SDL_SCANCODE_DOWN,  SDL_SCANCODE_DOWN, SDL_SCANCODE_UP,    SDL_SCANCODE_LEFT};
    for (size_t i = 0; i < TARN_COUNT(keys); i++) {
        screen_key(world, keys[i], 0);
        assert_int_equal(screen_focus(world)[0], "14557176"[i]);
    }
}

TEST(a_hud_leaves_the_keys_to_the_game_until_its_text_input_is_used) {
    Menu menu = open_menu("hud");
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_SPACE, 0), "");
    assert_true(game_saw(menu, "key:space"));
    TarnError error;
    assert_false(tarn_gui_set_focus(menu.world, menu.panel, &error));
    assert_contains(error.message, "\"Panel\" cannot have the focus");
    assert_ok(tarn_gui_set_focus(menu.world, menu.name, &error));
    screen_key(menu.world, SDL_SCANCODE_W, 0);
    assert_true(!game_saw(menu, "key:w") && tarn_input_wants_text(menu.world));
    assert_string_equal(screen_type(menu.world, "w"), "change:Name");
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_RETURN, 0), "submit:Name");
    screen_key(menu.world, SDL_SCANCODE_W, 0);
    assert_true(game_saw(menu, "key:w"));
}

TEST(a_modal_canvas_shuts_out_those_below_and_gives_the_focus_back) {
    Menu menu = open_menu("menu");
    screen_key(menu.world, SDL_SCANCODE_DOWN, 0);
    TarnEntity dialog = screen_add(menu.world, TARN_NO_ENTITY, "Dialog", "Canvas{'mode': 'modal'}");
    screen_add(menu.world, dialog, "Yes", "Button{} Element{'anchor': [0, 0]}");
    assert_string_equal(screen_click(menu.world, screen_middle(menu.world, menu.play)), "");
    assert_false(game_saw(menu, "mouse:left"));
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_RETURN, 0), "click:Yes");
    tarn_write(menu.world, dialog, TarnGuiCanvas)->order = -1;
    assert_string_equal(screen_focus(menu.world), "Music");
    tarn_entity_set_enabled(menu.world, dialog, false);
    // As a screen does while it waits for a key to bind.
    tarn_add(menu.world, menu.canvas, TarnGuiElement)->interactive = false;
    assert_string_equal(screen_key(menu.world, SDL_SCANCODE_RETURN, 0), "");
    assert_non_null(tarn_input_pressed_control(menu.world));
}

TEST(a_text_input_edits_by_character_word_and_selection) {
    Menu menu = open_menu("menu");
    screen_click(menu.world, screen_middle(menu.world, menu.name));
    screen_type(menu.world, "Zoë\n de Vries and more");
    assert_string_equal(typed(menu), "Zoë de Vries");
    screen_key(menu.world, SDL_SCANCODE_BACKSPACE, SDL_KMOD_LCTRL);
    screen_key(menu.world, SDL_SCANCODE_LEFT, SDL_KMOD_LCTRL);
    screen_key(menu.world, SDL_SCANCODE_LEFT, 0);
    screen_key(menu.world, SDL_SCANCODE_BACKSPACE, 0);
    assert_string_equal(typed(menu), "Zo de ");
    screen_key(menu.world, SDL_SCANCODE_END, SDL_KMOD_LSHIFT);
    screen_type(menu.world, "é");
    assert_string_equal(typed(menu), "Zoé");
    TarnRect rect = screen_rect(menu.world, menu.name);
    screen_click(menu.world, (TarnVec2){rect.x + 2, rect.y + 9});
    screen_key(menu.world, SDL_SCANCODE_DELETE, 0);
    assert_string_equal(typed(menu), "oé");

    tarn_write(menu.world, menu.name, TarnGuiTextInput)->secret = true;
    screen_key(menu.world, SDL_SCANCODE_RIGHT, 0);
    screen_key(menu.world, SDL_SCANCODE_DELETE, 0);
    assert_string_equal(typed(menu), "o");
    tarn_string_set(&tarn_write(menu.world, menu.name, TarnGuiTextInput)->text, "é");
    screen_type(menu.world, "a");
    assert_string_equal(typed(menu), "aé");
    screen_key(menu.world, SDL_SCANCODE_A, SDL_KMOD_LCTRL);
    screen_type(menu.world, "x");
    assert_string_equal(typed(menu), "x");
}

TEST(a_scroll_view_follows_wheel_bar_and_focus_and_clips_clicks) {
    TarnWorld *world = screen_open();
    TarnEntity view = screen_add(world, screen_add(world, TARN_NO_ENTITY, "Menu", "Canvas{}"), "View",
                                 "ScrollView{} Layout{'spacing': 0} Element{'anchor': [0, 0], 'size': [200, 200]}");
    for (int i = 0; i < 20; i++) {
        screen_add(world, view, test_format("%d", i), "Button{} Element{'size': [0, 50]}");
    }
    assert_string_equal(screen_click(world, (TarnVec2){50, 225}), "");
    screen_point(world, (TarnVec2){50, 10});
    screen_wheel(world, -2);
    assert_near(tarn_input_wheel(world).y, 0, 0);
    assert_string_equal(screen_click(world, (TarnVec2){50, 10}), "focus:2 click:2");
    screen_point(world, (TarnVec2){195, 40});
    screen_control(world, TARN_CONTROL_MOUSE_LEFT, 1);
    screen_point(world, (TarnVec2){400, 700});
    screen_control(world, TARN_CONTROL_MOUSE_LEFT, 0);
    assert_near(tarn_get(world, view, TarnGuiScrollView)->scroll.y, 800, 0.01);
    for (int i = 3; i < 24; i++) {
        assert_string_equal(screen_key(world, SDL_SCANCODE_DOWN, 0), test_format("focus:%d", i % 20));
        TarnRect row = screen_rect(world, tarn_gui_focus(world));
        assert_true(row.y >= 0 && row.y + row.height <= 200);
    }
}

TEST(a_scroll_view_of_text_is_scrolled_by_keys) {
    TarnWorld *world = screen_open();
    TarnEntity view = screen_add(world, screen_add(world, TARN_NO_ENTITY, "Menu", "Canvas{}"), "Credits",
                                 "ScrollView{} Layout{} Element{'size': [200, 200]}");
    screen_add(world, view, "Text", "Element{'size': [0, 900]}");
    screen_key(world, SDL_SCANCODE_DOWN, 0);
    assert_near(tarn_get(world, view, TarnGuiScrollView)->scroll.y, 60, 0.01);
}

static TarnId play_at_random(uint32_t seed, bool asks) {
    static const uint32_t keys[] = {SDL_SCANCODE_UP,   SDL_SCANCODE_DOWN,   SDL_SCANCODE_LEFT,     SDL_SCANCODE_RIGHT,
                                    SDL_SCANCODE_HOME, SDL_SCANCODE_RETURN, SDL_SCANCODE_BACKSPACE};
    Menu menu = open_menu("menu");
    for (int frame = 0; frame < 1500; frame++) {
        seed = seed * 1664525u + 1013904223u;
        uint32_t pick = seed >> 8;
        if (seed >> 30 == 0) {
            screen_point(menu.world, (TarnVec2){(float)(500 + pick % 280), (float)(200 + pick / 280 % 320)});
        } else if (seed >> 30 == 1) {
            screen_control(menu.world, TARN_CONTROL_MOUSE_LEFT, (float)(pick >> 9 & 1));
        } else if (seed >> 30 == 2) {
            screen_key(menu.world, keys[pick % TARN_COUNT(keys)], pick >> 12 & SDL_KMOD_LSHIFT);
        } else {
            screen_type(menu.world, pick >> 9 & 1 ? "ß" : "W ");
        }
        assert_int_equal(tarn_utf8_valid_prefix(typed(menu), strlen(typed(menu))), strlen(typed(menu)));
        if (asks) {
            screen_focus(menu.world);
        }
    }
    return tarn_world_hash(menu.world);
}

TEST(the_same_input_gives_the_same_state) {
    assert_true(tarn_id_equal(play_at_random(1, false), play_at_random(1, true)));
    assert_false(tarn_id_equal(play_at_random(1, false), play_at_random(2, false)));
}
