// The frame that docs/ui-toolkit.md shows, in a window that no display shows.
#include "render/target.h"
#include "support/test.h"
#include "ui/ui.h"

#include <SDL3/SDL.h>

static float mass = 2;

static bool show(TarnUi *ui, SDL_Window *window, TarnTarget *target, SDL_Event event) {
    const uint32_t width = tarn_target_width(target);
    const uint32_t height = tarn_target_height(target);
    const double seconds = 0;
    TarnError error;

    tarn_ui_queue_event(ui, &event, SDL_GetWindowPixelDensity(window)); // for each SDL event

    const TarnDrawList *picture;
    do {
        tarn_ui_begin_frame(ui, (TarnUiFrame){width, height, SDL_GetWindowDisplayScale(window), seconds});
        tarn_ui_begin_property(ui, "mass", "Mass", "In kilograms.", false);
        tarn_ui_float(ui, "mass", &mass, (TarnUiNumberOptions){.max = INFINITY, .unit = "kg"});
        tarn_ui_end_property(ui);
        picture = tarn_ui_end_frame(ui);
    } while (tarn_ui_status(ui).again);
    return tarn_target_draw(target, picture, &error);
}

TEST(the_toolkits_frame_takes_a_drag) {
    TarnError error;
    TarnTarget *target = tarn_target_create(300, 60, &error);
    assert_ok(target != NULL);
    SDL_Window *window = SDL_CreateWindow("", 300, 60, SDL_WINDOW_HIDDEN);
    assert_non_null(window);
    TarnUi *ui = tarn_ui_create();
    const SDL_Event events[] = {
        {.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 200, .y = 14}},
        {.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_LEFT, .down = true, .x = 200, .y = 14}},
        {.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 230, .y = 14}},
        {.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 260, .y = 14}}};
    for (size_t i = 0; i < TARN_COUNT(events); i++) {
        assert_true(show(ui, window, target, events[i]));
    }
    assert_true(mass > 2);
    tarn_ui_destroy(ui);
    SDL_DestroyWindow(window);
    tarn_target_destroy(target);
}
