// In Play, the game has the keyboard, the mouse and the gamepads while its picture has the focus.
#include "audio/output.h"
#include "command/play.h"
#include "ecs/module.h"
#include "input/devices.h"
#include "tools/viewport/viewport.h"

// Kept by the playing world, and so gone at Stop.
typedef struct Controls {
    TarnGamepads *gamepads; // only where the editor has a window
    bool took_focus;
    bool listening;
    bool listened; // in this frame
    bool pointer_freed;
} Controls;

static void *create_controls(TarnWorld *world) {
    (void)world;
    return TARN_NEW(Controls);
}

static void destroy_controls(void *state) {
    Controls *controls = state;
    tarn_gamepads_close(controls->gamepads);
    tarn_free(controls);
}

static const TarnModule controls_module = {
    .name = "viewport_controls", .create = create_controls, .destroy = destroy_controls};

// These start, pause and stop Play, and so always stay with the editor.
static bool is_function_key(SDL_Keycode key) {
    return key >= SDLK_F1 && key <= SDLK_F12;
}

static bool is_for_the_game(const SDL_Event *event, const TarnUiArea *area) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        return event->key.key != SDLK_F11;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        return area->pressed[event->button.button - SDL_BUTTON_LEFT];
    case SDL_EVENT_MOUSE_WHEEL:
        return area->hovered;
    default:
        return true;
    }
}

static void pass_events(TarnViewport *viewport, Controls *controls, const TarnUiArea *area) {
    float scale = tarn_shell_scale(viewport->shell);
    TarnVec2 origin = {viewport->rect.x * scale, viewport->rect.y * scale};
    uint32_t count;
    const SDL_Event *events = tarn_ui_frame_events(viewport->ui, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_for_the_game(&events[i], area)) {
            tarn_input_queue_sdl(viewport->world, &events[i], origin, 1);
        }
        controls->pointer_freed |= events[i].type == SDL_EVENT_KEY_DOWN && events[i].key.key == SDLK_ESCAPE;
    }
}

void tarn_game_input_take(TarnViewport *viewport, const TarnUiArea *area) {
    TarnWorld *world = viewport->world;
    Controls *controls = tarn_world_module(world, &controls_module);
    if (tarn_editor_mode(viewport->editor) != TARN_MODE_PLAY || tarn_editor_is_replaying(viewport->editor)) {
        controls->took_focus = false;
        return;
    }
    float scale = tarn_shell_scale(viewport->shell);
    tarn_input_queue_view_size(world,
                               (TarnVec2){roundf(viewport->rect.width * scale), roundf(viewport->rect.height * scale)});
    if (!controls->took_focus) {
        controls->took_focus = true;
        tarn_ui_focus(viewport->ui, "view");
    }
    if (!area->focused || !tarn_ui_keys_are_free(viewport->ui)) {
        return;
    }
    controls->listened = true;
    pass_events(viewport, controls, area);
    controls->pointer_freed &= !area->pressed[TARN_UI_LEFT] && tarn_input_is_pointer_locked(world);
    // Only over the picture: clicks land where the pointer vanished.
    bool locks = tarn_input_is_pointer_locked(world) && !controls->pointer_freed && area->hovered;
    if (locks) {
        tarn_ui_lock_pointer(viewport->ui);
    }
    if (tarn_input_wants_text(world)) {
        tarn_ui_want_text(viewport->ui);
    }
    // A game that holds the pointer may well crouch with Ctrl and walk back with S.
    TarnUiChord chord = tarn_ui_pending_shortcut(viewport->ui);
    bool edits_text = tarn_input_wants_text(world) && (chord.key == SDLK_A || chord.key == SDLK_V);
    if (!is_function_key(chord.key) && (locks || edits_text || !(chord.modifiers & TARN_UI_CTRL))) {
        tarn_ui_shortcut(viewport->ui, chord);
    }
}

void tarn_game_input_update(TarnViewport *viewport) {
    if (tarn_editor_mode(viewport->editor) == TARN_MODE_EDIT) {
        return;
    }
    TarnWorld *world = tarn_editor_world(viewport->editor);
    Controls *controls = tarn_world_module(world, &controls_module);
    if (!controls->gamepads && tarn_shell_has_window(viewport->shell)) {
        controls->gamepads = tarn_gamepads_open();
        tarn_audio_use_device(world);
    }
    if (controls->listening && !controls->listened) {
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_RELEASE});
    }
    controls->listening = controls->listened;
    controls->listened = false;
    if (controls->gamepads) {
        tarn_gamepads_update(controls->gamepads, world, controls->listening);
    }
}
