#include "screen.h"

#include <string.h>

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *screen_open(void) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true, .seed = 1});
    test_defer(destroy_world, world);
    tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_GAMEPAD, .code = 1, .x = 1});
    tarn_world_step(world);
    return world;
}

TarnEntity screen_add(TarnWorld *world, TarnEntity parent, const char *name, const char *components) {
    TarnEntity entity = tarn_scene_spawn(world, name, parent);
    TarnError error;
    while (*components) {
        const char *open = strchr(components, '{');
        const char *end = strchr(components, '}') + 1;
        assert_ok(tarn_entity_add_by_name(world, entity, test_format("Gui%.*s", (int)(open - components), components),
                                          test_quoted(test_format("%.*s", (int)(end - open), open)), &error));
        components = end + strspn(end, " ");
    }
    return entity;
}

TarnRect screen_rect(TarnWorld *world, TarnEntity entity) {
    TarnRect rect;
    assert_true(tarn_gui_rect(world, entity, &rect));
    return rect;
}

TarnVec2 screen_middle(TarnWorld *world, TarnEntity entity) {
    TarnRect rect = screen_rect(world, entity);
    return (TarnVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

const char *screen_focus(TarnWorld *world) {
    return tarn_entity_name(world, tarn_gui_focus(world));
}

const char *screen_frame(TarnWorld *world) {
    tarn_world_step(world);
    const TarnGuiEvent *events;
    uint32_t count = tarn_gui_events(world, &events);
    const char *text = "";
    for (uint32_t i = 0; i < count; i++) {
        text = test_format("%s%s%s:%s", text, i ? " " : "", tarn_gui_event_names[events[i].kind],
                           tarn_entity_name(world, events[i].entity));
    }
    return text;
}

const char *screen_point(TarnWorld *world, TarnVec2 point) {
    tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_POINTER, .x = point.x, .y = point.y});
    return screen_frame(world);
}

const char *screen_control(TarnWorld *world, uint32_t control, float value) {
    tarn_input_queue(world, (TarnInputEvent){.code = control, .x = value});
    return screen_frame(world);
}

const char *screen_key(TarnWorld *world, uint32_t control, uint32_t modifiers) {
    uint32_t key = control == SDL_SCANCODE_A ? SDLK_A : 0;
    tarn_input_queue(world, (TarnInputEvent){.code = control, .x = 1, .key = key, .modifiers = modifiers});
    return screen_control(world, control, 0);
}

const char *screen_click(TarnWorld *world, TarnVec2 point) {
    tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_POINTER, .x = point.x, .y = point.y});
    return screen_key(world, TARN_CONTROL_MOUSE_LEFT, 0);
}

const char *screen_type(TarnWorld *world, const char *text) {
    while (*text) {
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_TEXT, .code = SDL_StepUTF8(&text, NULL)});
    }
    return screen_frame(world);
}

const char *screen_wheel(TarnWorld *world, float notches) {
    tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_WHEEL, .y = notches});
    return screen_frame(world);
}
