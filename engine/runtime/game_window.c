#include "runtime/game_window.h"

#include "core/path.h"
#include "render/view.h"

#include <SDL3/SDL.h>

// A window that nobody sees is not paced by the display.
#define HIDDEN_FRAME_MILLISECONDS 16

// Where no variable leads to a display, trying each of SDL's drivers only makes their libraries print errors.
static bool may_have_display(void) {
    static const char *const variables[] = {"DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR"};
    bool may = !tarn_text_equal(SDL_GetPlatform(), "Linux") || SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    for (size_t index = 0; index < TARN_COUNT(variables); index++) {
        may |= SDL_getenv_unsafe(variables[index]) != NULL;
    }
    return may;
}

bool tarn_display_open(TarnError *error) {
    if (!may_have_display()) {
        return tarn_fail(error, "there is no display");
    }
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        return tarn_fail(error, "there is no display (%s)", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (tarn_text_equal(driver, "offscreen") || tarn_text_equal(driver, "dummy")) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return tarn_fail(error, "there is no display");
    }
    return true;
}

static void set_icon(SDL_Window *window, const TarnGame *game) {
    const char *icon = tarn_string_get(game->settings.icon);
    if (!icon[0]) {
        return;
    }
    TarnArena arena = {0};
    SDL_Surface *picture = SDL_LoadPNG(tarn_path_join(&arena, game->directory, icon));
    if (picture) {
        SDL_SetWindowIcon(window, picture);
        SDL_DestroySurface(picture);
    } else {
        tarn_log(TARN_LOG_WARNING, "%s: cannot be the window's icon: %s", icon, SDL_GetError());
    }
    tarn_arena_free(&arena);
}

bool tarn_game_window_open(TarnGameWindow *window, const TarnGame *game, const TarnRunFlags *flags, TarnWorld *world,
                           TarnError *error) {
    const TarnWindowSettings *settings = &game->settings.window;
    window->display = tarn_game_display(world);
    SDL_WindowFlags window_flags = SDL_WINDOW_HIGH_PIXEL_DENSITY;
    window_flags |= settings->resizable ? SDL_WINDOW_RESIZABLE : 0;
    window_flags |= window->display.fullscreen && !flags->replay && !flags->width ? SDL_WINDOW_FULLSCREEN : 0;
    int32_t width = flags->width ? flags->width : settings->width;
    int32_t height = flags->height ? flags->height : settings->height;
    SDL_Window *created = SDL_CreateWindow(tarn_string_get(game->settings.name), width, height, window_flags);
    if (!created) {
        return tarn_fail(error, "cannot open a window: %s", SDL_GetError());
    }
    if (!tarn_window_attach(created, error)) {
        SDL_DestroyWindow(created);
        return false;
    }
    set_icon(created, game);
    tarn_window_set_vsync(created, window->display.vsync);
    window->gamepads = flags->replay ? NULL : tarn_gamepads_open();
    window->window = created;
    window->target = tarn_target_create((uint32_t)width, (uint32_t)height, error);
    return window->target != NULL;
}

void tarn_game_window_close(TarnGameWindow *window) {
    tarn_gamepads_close(window->gamepads);
    if (window->target) {
        tarn_target_destroy(window->target);
    }
    if (window->window) {
        tarn_window_detach(window->window);
        SDL_DestroyWindow(window->window);
    }
    *window = (TarnGameWindow){0};
}

static TarnVec2 size_in_pixels(const TarnGameWindow *window) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSizeInPixels(window->window, &width, &height);
    return (TarnVec2){tarn_clamp((float)width, 1, TARN_TARGET_LIMIT), tarn_clamp((float)height, 1, TARN_TARGET_LIMIT)};
}

static void follow_game(TarnGameWindow *window, TarnWorld *world) {
    TarnDisplaySettings display = tarn_game_display(world);
    if (display.fullscreen != window->display.fullscreen) {
        SDL_SetWindowFullscreen(window->window, display.fullscreen);
    }
    if (display.vsync != window->display.vsync) {
        tarn_window_set_vsync(window->window, display.vsync);
    }
    window->display = display;
    if (tarn_input_is_pointer_locked(world) != SDL_GetWindowRelativeMouseMode(window->window)) {
        SDL_SetWindowRelativeMouseMode(window->window, tarn_input_is_pointer_locked(world));
    }
    if (tarn_input_wants_text(world) && !SDL_TextInputActive(window->window)) {
        SDL_StartTextInput(window->window);
    } else if (!tarn_input_wants_text(world) && SDL_TextInputActive(window->window)) {
        SDL_StopTextInput(window->window);
    }
}

bool tarn_game_window_poll(TarnGameWindow *window, TarnWorld *world) {
    bool takes_input = window->gamepads != NULL;
    if (takes_input) {
        follow_game(window, world);
    }
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        open &= event.type != SDL_EVENT_QUIT && event.type != SDL_EVENT_WINDOW_CLOSE_REQUESTED;
        if (takes_input) {
            tarn_input_queue_sdl(world, &event, (TarnVec2){0, 0}, SDL_GetWindowPixelDensity(window->window));
        }
    }
    if (takes_input) {
        tarn_input_queue_view_size(world, size_in_pixels(window));
        tarn_gamepads_update(window->gamepads, world, SDL_GetKeyboardFocus() == window->window);
    }
    return open;
}

bool tarn_game_window_draw(TarnGameWindow *window, TarnWorld *world, TarnError *error) {
    if (SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) {
        SDL_Delay(HIDDEN_FRAME_MILLISECONDS);
        return true;
    }
    TarnVec2 size = size_in_pixels(window);
    return tarn_target_resize(window->target, (uint32_t)size.x, (uint32_t)size.y, error) &&
           tarn_render_cameras(world, window->target, true, error) &&
           tarn_window_present(window->window, window->target, error);
}
