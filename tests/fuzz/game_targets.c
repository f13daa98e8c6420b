// A recording. It holds the player's settings and save games, so their readers get the input too.
#include "fuzz.h"

#include "game/start.h"
#include "runtime/timeline.h"
#include "scene/play.h"

#define MOST_FRAMES 8

static void load_every_save(TarnWorld *world) {
    TarnError error;
    for (uint32_t i = 0; tarn_game_save_slot(world, i); i++) {
        tarn_free(tarn_game_load(world, tarn_game_save_slot(world, i), &error));
    }
}

FUZZER(recording) {
    fuzz_write("a.recording", input.data, input.size);
    TarnTimeline timeline = {0};
    TarnError error;
    if (!tarn_timeline_load(&timeline, fuzz_path("a.recording"), &error)) {
        return;
    }
    TarnWorld *edited = tarn_world_create(&(TarnWorldDescription){0});
    TarnWorld *world = tarn_scene_begin_play(edited, timeline.recording.start.seed);
    tarn_timeline_begin(&timeline, world, &(TarnGameSettings){.window = TARN_WINDOW_DEFAULTS}, NULL);
    load_every_save(world);
    // A changed input never has the right hash, and goes on all the same.
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        tarn_timeline_follow(&timeline);
    }
    tarn_timeline_close(&timeline, &error);
    tarn_game_finish(world);
    tarn_world_destroy(world);
    tarn_world_destroy(edited);
}
