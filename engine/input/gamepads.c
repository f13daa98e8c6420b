#include "input/devices.h"
#include "input/state.h"

#include <SDL3/SDL.h>

typedef TARN_ARRAY(SDL_Event) Events;

struct TarnGamepads {
    bool started;
    bool listening;
    SDL_Gamepad *pads[TARN_MAX_GAMEPADS + 1];
    bool must_search;
    SDL_Mutex *lock; // SDL may report from another thread
    Events heard;
};

static bool hear(void *context, SDL_Event *event) {
    TarnGamepads *gamepads = context;
    if (event->type >= SDL_EVENT_GAMEPAD_AXIS_MOTION && event->type <= SDL_EVENT_GAMEPAD_REMOVED) {
        SDL_LockMutex(gamepads->lock);
        tarn_array_push(&gamepads->heard, *event);
        SDL_UnlockMutex(gamepads->lock);
    }
    return true;
}

TarnGamepads *tarn_gamepads_open(void) {
    TarnGamepads *gamepads = TARN_NEW(TarnGamepads);
    gamepads->lock = SDL_CreateMutex();
    gamepads->started = gamepads->must_search = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    if (gamepads->started) {
        SDL_AddEventWatch(hear, gamepads);
    } else {
        tarn_log(TARN_LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
    }
    return gamepads;
}

void tarn_gamepads_close(TarnGamepads *gamepads) {
    if (!gamepads) {
        return;
    }
    for (uint32_t number = 1; number <= TARN_MAX_GAMEPADS; number++) {
        if (gamepads->pads[number]) {
            SDL_CloseGamepad(gamepads->pads[number]);
        }
    }
    if (gamepads->started) {
        SDL_RemoveEventWatch(hear, gamepads);
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    }
    SDL_DestroyMutex(gamepads->lock);
    tarn_array_free(&gamepads->heard);
    tarn_free(gamepads);
}

// With 0 for `id`, the first free number. 0 if there is none.
static uint32_t number_of(const TarnGamepads *gamepads, SDL_JoystickID id) {
    for (uint32_t number = 1; number <= TARN_MAX_GAMEPADS; number++) {
        if ((gamepads->pads[number] ? SDL_GetGamepadID(gamepads->pads[number]) : 0) == id) {
            return number;
        }
    }
    return 0;
}

static void queue_part(TarnWorld *world, uint32_t number, uint32_t part, float value) {
    tarn_input_queue(world,
                     (TarnInputEvent){.kind = TARN_INPUT_CONTROL, .code = tarn_pad_control(number, part), .x = value});
}

static void queue_axis(TarnWorld *world, uint32_t number, uint32_t axis, int16_t position) {
    float value = tarn_max((float)position / SDL_JOYSTICK_AXIS_MAX, -1);
    bool points_down = axis == SDL_GAMEPAD_AXIS_LEFTY || axis == SDL_GAMEPAD_AXIS_RIGHTY;
    queue_part(world, number, TARN_PAD_LEFT_X + axis, points_down ? 0 - value : value);
}

static void queue_plug(TarnWorld *world, uint32_t number, bool plugged) {
    tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_GAMEPAD, .code = number, .x = plugged ? 1 : 0});
}

// A stick that is held still sends no event.
static void queue_held_axes(TarnGamepads *gamepads, TarnWorld *world, uint32_t number) {
    for (uint32_t axis = 0; gamepads->listening && axis < SDL_GAMEPAD_AXIS_COUNT; axis++) {
        int16_t position = SDL_GetGamepadAxis(gamepads->pads[number], axis);
        if (position != 0) {
            queue_axis(world, number, axis, position);
        }
    }
}

static void open_new_pads(TarnGamepads *gamepads, TarnWorld *world) {
    gamepads->must_search = false;
    SDL_JoystickID *ids = SDL_GetGamepads(NULL);
    for (const SDL_JoystickID *id = ids; id && *id; id++) {
        uint32_t number = number_of(gamepads, *id) ? 0 : number_of(gamepads, 0);
        SDL_Gamepad *pad = number ? SDL_OpenGamepad(*id) : NULL;
        if (pad) {
            gamepads->pads[number] = pad;
            SDL_SetGamepadPlayerIndex(pad, (int)number - 1);
            queue_plug(world, number, true);
            queue_held_axes(gamepads, world, number);
        }
    }
    SDL_free(ids);
}

static void handle(TarnGamepads *gamepads, TarnWorld *world, const SDL_Event *event) {
    uint32_t number = number_of(gamepads, event->gdevice.which);
    if (event->type == SDL_EVENT_GAMEPAD_ADDED || event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        gamepads->must_search = true;
        if (number && event->type == SDL_EVENT_GAMEPAD_REMOVED) {
            SDL_CloseGamepad(gamepads->pads[number]);
            gamepads->pads[number] = NULL;
            queue_plug(world, number, false);
        }
    } else if (number && gamepads->listening) {
        if (event->type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
            queue_axis(world, number, event->gaxis.axis, event->gaxis.value);
        } else {
            queue_part(world, number, event->gbutton.button, event->gbutton.down ? 1 : 0);
        }
    }
}

static void set_listening(TarnGamepads *gamepads, TarnWorld *world, bool listening) {
    gamepads->listening = listening;
    for (uint32_t number = 1; number <= TARN_MAX_GAMEPADS; number++) {
        if (gamepads->pads[number] && listening) {
            queue_held_axes(gamepads, world, number);
        } else if (gamepads->pads[number]) {
            // Plugging it in again puts it at rest.
            queue_plug(world, number, true);
            SDL_RumbleGamepad(gamepads->pads[number], 0, 0, 0);
        }
    }
}

void tarn_gamepads_update(TarnGamepads *gamepads, TarnWorld *world, bool listening) {
    SDL_LockMutex(gamepads->lock);
    Events heard = gamepads->heard;
    gamepads->heard = (Events){0};
    SDL_UnlockMutex(gamepads->lock);
    for (uint32_t i = 0; i < heard.count; i++) {
        handle(gamepads, world, &heard.items[i]);
    }
    tarn_array_free(&heard);
    if (listening != gamepads->listening) {
        set_listening(gamepads, world, listening);
    }
    if (gamepads->must_search) {
        open_new_pads(gamepads, world);
    }
    for (uint32_t number = 1; number <= TARN_MAX_GAMEPADS; number++) {
        Rumble *rumble = &input_of(world)->rumbles[number];
        if (rumble->asked && listening && gamepads->pads[number]) {
            // SDL takes no length to mean for ever.
            float strongest = rumble->seconds > 0 ? UINT16_MAX : 0;
            SDL_RumbleGamepad(gamepads->pads[number], (uint16_t)(rumble->low * strongest),
                              (uint16_t)(rumble->high * strongest), (uint32_t)ceilf(rumble->seconds * 1000));
        }
        rumble->asked = false;
    }
}
