// Through SDL's virtual joysticks.
#include "player.h"

#include <SDL3/SDL.h>

static TarnGamepads *gamepads;
static uint16_t rumble[2];

static bool take_rumble(void *unused, uint16_t low, uint16_t high) {
    (void)unused;
    rumble[0] = low;
    rumble[1] = high;
    return true;
}

static void close_gamepads(void *unused) {
    (void)unused;
    tarn_gamepads_close(gamepads);
}

static TarnWorld *start_with_gamepads(const char *action) {
    // Real gamepads must not take part.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x7a72/0x0001");
    gamepads = tarn_gamepads_open();
    test_defer(close_gamepads, NULL);
    return start_watching(action);
}

static void run_frame(TarnWorld *world, bool listening) {
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
    tarn_gamepads_update(gamepads, world, listening);
    tarn_world_step(world);
}

static SDL_Joystick *plug_in(TarnWorld *world) {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.vendor_id = 0x7a72;
    description.product_id = 1;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    description.Rumble = take_rumble;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
    run_frame(world, true);
    run_frame(world, true);
    SDL_Joystick *pad = SDL_GetJoystickFromID(id);
    assert_non_null(pad);
    return pad;
}

static void tilt(TarnWorld *world, SDL_Joystick *pad, double right, double up) {
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, (int16_t)(right * INT16_MAX));
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, (int16_t)(-up * INT16_MAX));
    run_frame(world, true);
}

TEST(a_stick_has_a_round_dead_zone_and_rises_from_its_edge) {
    TarnWorld *world = start_with_gamepads("move_x");
    SDL_Joystick *pad = plug_in(world);
    tilt(world, pad, 0.13, 0.13);
    assert_near(tarn_input_action(world, "move_x").value, 0, 0);
    tilt(world, pad, 0.36, 0.48);
    assert_near(tarn_input_action(world, "move_x").value, 0.3, 1e-3);
    assert_near(tarn_input_action(world, "move_y").value, 0.4, 1e-3);
    tilt(world, pad, 0.1, -0.995);
    assert_near(tarn_input_action(world, "move_x").value, 0.1, 1e-3);
    assert_string_equal(tarn_input_pressed_control(world), "gamepad:left_down");
    uint32_t count;
    const TarnReceivedEvent *events = tarn_input_received(world, &count);
    assert_int_equal(events[count - 1].navigation, TARN_NAVIGATE_DOWN);

    // Trembling around the half way point is one press.
    for (int frame = 0; frame < 10; frame++) {
        tilt(world, pad, frame % 2 ? 0.58 : 0.62, 0);
    }
    assert_int_equal(seen_by_steps.presses, 1);
}

TEST(gamepads_come_and_go_and_keep_their_numbers) {
    TarnWorld *world = start_with_gamepads("jump");
    assert_false(tarn_input_has_gamepad(world, 0));
    SDL_Joystick *first = plug_in(world);
    SDL_Joystick *second = plug_in(world);
    SDL_SetJoystickVirtualButton(first, SDL_GAMEPAD_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualAxis(second, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, INT16_MAX);
    run_frame(world, true);
    assert_true(tarn_input_action(world, "jump").down);
    assert_false(tarn_input_action(world, "gamepad2:south").down);
    assert_near(tarn_input_action(world, "gamepad2:right_trigger").value, 1, 1e-3);

    SDL_DetachVirtualJoystick(SDL_GetJoystickID(first));
    run_frame(world, true);
    assert_true(tarn_input_action(world, "jump").released);
    assert_false(tarn_input_has_gamepad(world, 1));
    assert_true(tarn_input_has_gamepad(world, 2));
    plug_in(world);
    assert_true(tarn_input_has_gamepad(world, 1));
}

TEST(a_gamepad_rumbles_and_counts_only_while_the_game_listens) {
    TarnWorld *world = start_with_gamepads("move_x");
    SDL_Joystick *pad = plug_in(world);
    tarn_input_rumble(world, 0, 1, 0.5f, 30);
    tilt(world, pad, 1, 0);
    assert_int_equal(rumble[0], UINT16_MAX);
    assert_int_equal(rumble[1], UINT16_MAX / 2);
    run_frame(world, false);
    assert_int_equal(rumble[0], 0);
    assert_near(tarn_input_action(world, "move_x").value, 0, 0);
    run_frame(world, true);
    assert_near(tarn_input_action(world, "move_x").value, 1, 1e-3);
}
