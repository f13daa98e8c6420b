#include "input/controls.h"

#include "core/hash.h"
#include "core/text.h"

#include <SDL3/SDL.h>

#define LONGEST_NAME 48

_Static_assert(SDL_SCANCODE_COUNT <= (int)TARN_CONTROL_MOUSE_LEFT, "every key has a number");
_Static_assert(SDL_GAMEPAD_BUTTON_COUNT <= (int)TARN_PAD_LEFT_X, "every gamepad button has a number");

// Keys go by their place on a US keyboard. SDL's own names differ between platforms, and may change.
static const struct {
    SDL_Scancode first;
    const char *names;
} key_runs[] = {
    {SDL_SCANCODE_A, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter escape backspace "
                     "tab space minus equals left_bracket right_bracket backslash non_us_hash semicolon apostrophe "
                     "grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print_screen "
                     "scroll_lock pause insert home page_up delete end page_down right left down up num_lock "
                     "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter keypad_1 keypad_2 keypad_3 "
                     "keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0 keypad_period non_us_backslash "
                     "menu power keypad_equals f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24"},
    {SDL_SCANCODE_INTERNATIONAL1, "international_1 international_2 international_3 international_4 international_5"},
    {SDL_SCANCODE_LCTRL, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"},
};

static const char mouse_names[] = "left middle right back forward x y wheel_x wheel_y wheel_up wheel_down";
static const char button_names[] = "south east west north back guide start left_stick right_stick left_shoulder "
                                   "right_shoulder dpad_up dpad_down dpad_left dpad_right share right_paddle_1 "
                                   "left_paddle_1 right_paddle_2 left_paddle_2 touchpad";
static const char axis_names[] = "left_x left_y right_x right_y left_trigger right_trigger left_left left_right "
                                 "left_down left_up right_left right_right right_down right_up";

static struct {
    SDL_InitState once;
    char names[TARN_CONTROL_COUNT][LONGEST_NAME];
    TarnMap by_name;
} table;

static void add_run(const char *device, uint32_t control, const char *names) {
    for (; *names; control++) {
        int length = (int)strcspn(names, " ");
        SDL_snprintf(table.names[control], LONGEST_NAME, "%s:%.*s", device, length, names);
        tarn_map_put(&table.by_name, tarn_hash_text(table.names[control]), control);
        names += length + (names[length] == ' ');
    }
}

static void fill_table(void) {
    if (!SDL_ShouldInit(&table.once)) {
        return;
    }
    for (size_t i = 0; i < TARN_COUNT(key_runs); i++) {
        add_run("key", key_runs[i].first, key_runs[i].names);
    }
    add_run("mouse", TARN_CONTROL_MOUSE_LEFT, mouse_names);
    for (uint32_t gamepad = 0; gamepad <= TARN_MAX_GAMEPADS; gamepad++) {
        char device[] = "gamepad0";
        device[sizeof device - 2] = (char)(gamepad ? '0' + gamepad : 0);
        add_run(device, tarn_pad_control(gamepad, 0), button_names);
        add_run(device, tarn_pad_control(gamepad, TARN_PAD_LEFT_X), axis_names);
    }
    SDL_SetInitialized(&table.once, true);
}

uint32_t tarn_control_find(const char *name, TarnError *error) {
    fill_table();
    char folded[LONGEST_NAME];
    SDL_strlcpy(folded, name, sizeof folded);
    for (char *letter = folded; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    const uint64_t *found = tarn_map_find(&table.by_name, tarn_hash_text(folded));
    if (found) {
        return (uint32_t)*found;
    }
    if (error) {
        char as_key[LONGEST_NAME + 4];
        SDL_snprintf(as_key, sizeof as_key, "key:%s", folded);
        TarnSuggestion suggestion = {.typed = strchr(folded, ':') ? folded : as_key};
        for (uint32_t control = 0; control < TARN_CONTROL_COUNT; control++) {
            if (table.names[control][0]) {
                tarn_suggestion_offer(&suggestion, table.names[control]);
            }
        }
        tarn_fail(error, "there is no control \"%.80s\"%s", name, suggestion.hint);
    }
    return 0;
}

const char *tarn_control_name(uint32_t control) {
    fill_table();
    return control < TARN_CONTROL_COUNT && table.names[control][0] ? table.names[control] : NULL;
}
