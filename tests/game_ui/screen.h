// A playing world with a view of 1280 by 720 and no graphics device, which goes when the test ends.
#pragma once

#include "input/events.h"
#include "support/test.h"

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_keycode.h>
#include <tarn/tarn.h>

TarnWorld *screen_open(void);
// `components` is "Type{fields} Type{fields}", in which ' stands for ".
TarnEntity screen_add(TarnWorld *world, TarnEntity parent, const char *name, const char *components);
TarnRect screen_rect(TarnWorld *world, TarnEntity entity);
TarnVec2 screen_middle(TarnWorld *world, TarnEntity entity);
const char *screen_focus(TarnWorld *world);

// Each runs one frame, and returns its UI events as "click:Play change:Volume".
const char *screen_frame(TarnWorld *world);
const char *screen_point(TarnWorld *world, TarnVec2 point);
const char *screen_control(TarnWorld *world, uint32_t control, float value);
const char *screen_click(TarnWorld *world, TarnVec2 point);
const char *screen_key(TarnWorld *world, uint32_t control, uint32_t modifiers);
const char *screen_type(TarnWorld *world, const char *text);
const char *screen_wheel(TarnWorld *world, float notches);

#define assert_rect(world, entity, left, top, wide, high)                                                              \
    do {                                                                                                               \
        TarnRect placed = screen_rect(world, entity);                                                                  \
        assert_near(placed.x, left, 0.01);                                                                             \
        assert_near(placed.y, top, 0.01);                                                                              \
        assert_near(placed.width, wide, 0.01);                                                                         \
        assert_near(placed.height, high, 0.01);                                                                        \
    } while (0)
