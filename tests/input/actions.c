#include "input/state.h"
#include "player.h"

static void tap(TarnWorld *world, const char *control) {
    send_control(world, control, 1);
    send_control(world, control, 0);
}

TEST(exactly_one_step_sees_each_tap_that_is_shorter_than_a_frame) {
    static const int rates[] = {30, 60, 144, 240};
    for (size_t i = 0; i < TARN_COUNT(rates); i++) {
        TarnWorld *world = start_watching("jump");
        TarnRandom random = {i};
        uint32_t taps = 0;
        for (int frame = 0; frame < rates[i] * 10; frame++) {
            if (frame < rates[i] * 9 && tarn_random_below(&random, (uint32_t)rates[i]) < 15) {
                tap(world, "key:space");
                taps++;
            }
            tarn_world_advance(world, 1.0 / rates[i]);
        }
        assert_true(taps > 100);
        assert_int_equal(seen_by_steps.presses, taps);
        assert_int_equal(seen_by_steps.releases, taps);
        assert_int_equal(seen_by_steps.downs, taps);
        assert_int_equal(seen_by_frames.presses, taps);
        assert_int_equal(seen_by_frames.releases, taps);
    }
}

TEST(two_taps_in_one_slow_frame_reach_two_steps) {
    TarnWorld *world = start_watching("jump");
    tap(world, "key:space");
    tap(world, "key:space");
    tarn_world_advance(world, 0.1);
    assert_int_equal(seen_by_steps.presses, 2);
    assert_int_equal(seen_by_steps.releases, 2);
}

TEST(a_held_key_is_pressed_once_whatever_repeats) {
    TarnWorld *world = start_watching("jump");
    for (int frame = 0; frame < 10; frame++) {
        send_sdl(world,
                 (SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_SPACE, .repeat = frame > 0}});
        tarn_world_advance(world, 1.0 / 30);
    }
    assert_int_equal(seen_by_steps.presses, 1);
    assert_int_equal(seen_by_steps.downs, 20);
    assert_int_equal(seen_by_steps.releases, 0);
    send_sdl(world, (SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST});
    tarn_world_advance(world, 1.0 / 30);
    assert_int_equal(seen_by_steps.downs, 20);
    assert_int_equal(seen_by_steps.releases, 1);
}

TEST(bindings_add_up_within_one_and_a_diagonal_is_no_faster) {
    TarnWorld *world = start_watching("move_x");
    send_control(world, "key:d", 1);
    send_control(world, "key:right", 1);
    send_control(world, "key:s", 1);
    tarn_world_step(world);
    assert_near(tarn_input_action(world, "move_x").value, 1, 0);
    TarnVec2 direction = tarn_input_vector(world, "move_x", "move_y");
    assert_near(direction.x, sqrt(0.5), 1e-6);
    assert_near(direction.y, -sqrt(0.5), 1e-6);
    send_control(world, "key:w", 1);
    tarn_world_step(world);
    assert_near(tarn_input_action(world, "move_y").value, 0, 0);
    assert_true(tarn_input_action(world, "key:W").pressed);
}

TEST(steps_get_all_mouse_movement_once_at_any_frame_rate) {
    static const int rates[] = {30, 240};
    for (size_t i = 0; i < TARN_COUNT(rates); i++) {
        TarnWorld *world = start_watching("move_x");
        assert_true(tarn_input_bind(world, "move_x", &(TarnBinding){{"mouse:x"}, 0.5f}, 1, NULL));
        for (int frame = 0; frame < rates[i]; frame++) {
            for (int report = 0; report < 3; report++) {
                send_sdl(world, (SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 7, .xrel = 4, .yrel = 1}});
            }
            tarn_world_advance(world, 1.0 / rates[i]);
            assert_near(tarn_input_pointer_movement(world).y, 3, 0);
        }
        tarn_world_advance(world, 0.1);
        assert_near(tarn_input_pointer(world).x, 7, 0);
        assert_near(seen_by_frames.sum, 6 * rates[i], 0);
        assert_near(seen_by_steps.sum, 6 * rates[i], 0);
    }
}

TEST(the_wheel_and_text_last_one_frame) {
    TarnWorld *world = start_watching("mouse:wheel_down");
    for (int frame = 0; frame < 2; frame++) {
        send_sdl(world, (SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -2}});
        send_sdl(world, (SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "Grüß 世"}});
        tarn_world_step(world);
        assert_false(tarn_input_wants_text(world));
        assert_near(tarn_input_wheel(world).y, -2, 0);
        assert_string_equal(tarn_input_text(world), "Grüß 世");
        assert_true(tarn_input_wants_text(world));
    }
    tarn_world_step(world);
    assert_near(tarn_input_wheel(world).y, 0, 0);
    assert_string_equal(tarn_input_text(world), "");
    assert_int_equal(seen_by_steps.presses, 2);
}

TEST(a_press_in_a_paused_game_never_reaches_a_step) {
    TarnWorld *world = start_watching("jump");
    send_control(world, "key:space", 1);
    tarn_world_step(world);
    tarn_game_set_paused(world, true);
    send_control(world, "key:space", 0);
    tarn_world_step(world);
    tap(world, "key:space");
    tarn_world_step(world);
    tarn_game_set_paused(world, false);
    tarn_world_advance(world, 0.1);
    assert_int_equal(seen_by_frames.presses, 2);
    assert_int_equal(seen_by_steps.presses, 1);
    assert_int_equal(seen_by_steps.releases, 1);
}

TEST(an_action_can_be_bound_to_the_next_key_and_reset) {
    TarnError error;
    TarnWorld *world = start_watching("jump");
    send_sdl(world, (SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .xrel = 9}});
    tap(world, "key:left_shift");
    tarn_world_step(world);
    assert_string_equal(tarn_input_pressed_control(world), "key:left_shift");
    assert_ok(tarn_input_bind(world, "jump", &(TarnBinding){{tarn_input_pressed_control(world)}, 1}, 1, &error));
    tap(world, "key:space");
    tarn_world_step(world);
    assert_int_equal(seen_by_steps.presses, 0);
    tap(world, "key:left_shift");
    tarn_world_step(world);
    assert_int_equal(seen_by_steps.presses, 1);

    assert_false(tarn_input_bind(world, "jump", &(TarnBinding){{"spaec"}, 1}, 1, &error));
    assert_contains(error.message, "\"key:space\"");
    tarn_input_reset_bindings(world, NULL);
    const TarnBinding *bindings;
    assert_int_equal(tarn_input_bindings(world, "jump", &bindings), 2);
    assert_string_equal(bindings[0].control.text, "key:space");
}

TEST(an_unknown_action_reads_as_zero_and_warns_once) {
    TarnWorld *world = start_watching("jmup");
    tarn_world_advance(world, 0.1);
    assert_int_equal(seen_by_steps.downs, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "no action \"jmup\"; did you mean \"jump\""), 1);
}

TEST(controls_have_the_names_of_their_sdl_numbers) {
    assert_string_equal(tarn_control_name(SDL_SCANCODE_SLASH), "key:slash");
    assert_string_equal(tarn_control_name(SDL_SCANCODE_UP), "key:up");
    assert_string_equal(tarn_control_name(SDL_SCANCODE_F24), "key:f24");
    assert_string_equal(tarn_control_name(SDL_SCANCODE_RGUI), "key:right_super");
    assert_string_equal(tarn_control_name(tarn_pad_control(8, SDL_GAMEPAD_BUTTON_TOUCHPAD)), "gamepad8:touchpad");
    for (uint32_t control = 0; control < TARN_CONTROL_COUNT; control++) {
        const char *name = tarn_control_name(control);
        assert_true(!name || tarn_control_find(name, NULL) == control);
    }
}

static TarnRect button;
static uint32_t devices_to_take;

static void run_menu(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    uint32_t count;
    TarnReceivedEvent *events = tarn_input_received(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        events[i].taken = events[i].event.code == TARN_CONTROL_MOUSE_LEFT && events[i].pointer.x < button.width;
    }
    tarn_input_take_devices(world, devices_to_take);
}

TARN_SYSTEM(menu, .phase = TARN_PHASE_LOAD, .after = {"input_receive"}, .before = {"input_settle"}, .run = run_menu);

static void click_at(TarnWorld *world, float x) {
    send_sdl(world, (SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_LEFT, .x = x}});
    send_sdl(world, (SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_UP, .button = SDL_BUTTON_LEFT, .x = x}});
}

TEST(what_the_ui_takes_does_not_reach_the_game) {
    TarnWorld *world = start_watching("mouse:left");
    button.width = 100;
    click_at(world, 50);
    click_at(world, 150);
    send_control(world, "key:w", 1);
    tarn_world_advance(world, 0.1);
    button.width = 0;
    assert_int_equal(seen_by_steps.presses, 1);
    assert_int_equal(seen_by_steps.releases, 1);

    devices_to_take = TARN_INPUT_KEYBOARD;
    send_control(world, "key:space", 1);
    tarn_world_step(world);
    devices_to_take = 0;
    assert_false(tarn_input_action(world, "jump").down);
    assert_true(tarn_input_action(world, "move_y").released);
    uint32_t count;
    assert_int_equal(tarn_input_received(world, &count)[0].navigation, TARN_NAVIGATE_ACCEPT);
}

TEST(saved_input_goes_on_as_it_would_have) {
    TarnError error;
    TarnWorld *world = start_watching("jump");
    assert_ok(tarn_input_bind(world, "jump", &(TarnBinding){{"key:j"}, 1}, 1, &error));
    send_control(world, "key:j", 1);
    tarn_world_advance(world, 0.001);
    TarnBuffer bytes = {0};
    tarn_input_module.save(input_of(world), &bytes);
    TarnWorld *other = start_watching("jump");
    assert_ok(tarn_input_module.restore(input_of(other), bytes.data, bytes.size, &error));
    tarn_world_advance(other, 0.05);
    assert_int_equal(seen_by_steps.presses, 1);
    assert_int_equal(seen_by_steps.downs, 3);
    assert_false(tarn_input_module.restore(input_of(other), bytes.data, bytes.size - 1, &error));
    tarn_buffer_free(&bytes);
}
