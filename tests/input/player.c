#include "player.h"

Tally seen_by_frames;
Tally seen_by_steps;
static const char *watched;

static void count(TarnWorld *world, Tally *tally) {
    TarnActionState action = tarn_input_action(world, watched);
    tally->presses += action.pressed;
    tally->releases += action.released;
    tally->downs += action.down;
    tally->sum += action.value;
}

static void count_frame(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    count(world, &seen_by_frames);
}

static void count_step(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    count(world, &seen_by_steps);
}

TARN_SYSTEM(count_frame, .run = count_frame);
TARN_SYSTEM(count_step, .phase = TARN_PHASE_FIXED, .run = count_step);

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *start_watching(const char *action) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    test_defer(destroy_world, world);
    tarn_input_use_map(world, &tarn_starter_input_map);
    watched = action;
    seen_by_frames = seen_by_steps = (Tally){0};
    return world;
}

void send_control(TarnWorld *world, const char *control, float value) {
    uint32_t code = tarn_control_find(control, NULL);
    assert_int_not_equal(code, 0);
    tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_CONTROL, .code = code, .x = value});
}

void send_sdl(TarnWorld *world, SDL_Event event) {
    tarn_input_queue_sdl(world, &event, (TarnVec2){0, 0}, 1);
}
