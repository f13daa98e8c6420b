#include "input/devices.h"

#include <SDL3/SDL_clipboard.h>

// In characters.
#define LONGEST_TEXT 4096

static void queue_key(TarnWorld *world, const SDL_KeyboardEvent *key) {
    tarn_input_queue(world, (TarnInputEvent){
                                .kind = key->repeat ? TARN_INPUT_REPEAT : TARN_INPUT_CONTROL,
                                .code = key->scancode,
                                .x = key->type == SDL_EVENT_KEY_DOWN ? 1 : 0,
                                .key = key->key,
                                .modifiers = key->mod,
                            });
}

static void queue_pair(TarnWorld *world, TarnInputEventKind kind, float x, float y) {
    tarn_input_queue(world, (TarnInputEvent){.kind = kind, .x = x, .y = y});
}

static void queue_pointer(TarnWorld *world, TarnVec2 point, TarnVec2 origin, float density) {
    if (!tarn_input_is_pointer_locked(world)) {
        queue_pair(world, TARN_INPUT_POINTER, point.x * density - origin.x, point.y * density - origin.y);
    }
}

static void queue_button(TarnWorld *world, const SDL_MouseButtonEvent *button) {
    if (button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_X2) {
        tarn_input_queue(world, (TarnInputEvent){
                                    .kind = TARN_INPUT_CONTROL,
                                    .code = TARN_CONTROL_MOUSE_LEFT + (uint32_t)button->button - SDL_BUTTON_LEFT,
                                    .x = button->type == SDL_EVENT_MOUSE_BUTTON_DOWN ? 1 : 0,
                                });
    }
}

static void queue_text(TarnWorld *world, const char *text) {
    for (int count = 0; *text && count < LONGEST_TEXT; count++) {
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_TEXT, .code = SDL_StepUTF8(&text, NULL)});
    }
}

// A paste enters the stream as typing, so that a replay needs no clipboard.
static void queue_paste(TarnWorld *world, const SDL_KeyboardEvent *key) {
    bool chord = key->key == SDLK_V && (key->mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) && !(key->mod & SDL_KMOD_ALT);
    if (key->type == SDL_EVENT_KEY_DOWN && chord && tarn_input_wants_text(world)) {
        char *text = SDL_GetClipboardText();
        queue_text(world, text ? text : "");
        SDL_free(text);
    }
}

void tarn_input_queue_sdl(TarnWorld *world, const SDL_Event *event, TarnVec2 origin, float pixel_density) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        queue_key(world, &event->key);
        queue_paste(world, &event->key);
        break;
    case SDL_EVENT_TEXT_INPUT:
        queue_text(world, event->text.text);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        queue_pointer(world, (TarnVec2){event->motion.x, event->motion.y}, origin, pixel_density);
        queue_pair(world, TARN_INPUT_MOVEMENT, event->motion.xrel * pixel_density, event->motion.yrel * pixel_density);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        queue_pointer(world, (TarnVec2){event->button.x, event->button.y}, origin, pixel_density);
        queue_button(world, &event->button);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        queue_pair(world, TARN_INPUT_WHEEL, event->wheel.x, event->wheel.y);
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_RELEASE});
        break;
    default:
        break;
    }
}
