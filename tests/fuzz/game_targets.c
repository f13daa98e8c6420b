// A recording. It holds the player's settings and save games, so their readers get the input too.
#include "fuzz.h"

#include "game/start.h"
#include "runtime/recording.h"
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
    TarnRecordingStart start = {0};
    TarnUserFiles files;
    TarnError error;
    TarnReplay *replay = tarn_replay_open(fuzz_path("a.recording"), &start, &files, &error);
    if (!replay) {
        return;
    }
    TarnWorld *edited = tarn_world_create(&(TarnWorldDescription){0});
    TarnWorld *world = tarn_scene_begin_play(edited, start.seed);
    tarn_game_start(
        world, &(TarnGameStart){.input = &(TarnInputMap){.actions = {0}}, .files = files, .view_size = {640, 360}});
    load_every_save(world);
    double seconds = 0;
    for (int frame = 0; frame < MOST_FRAMES && tarn_replay_begin_frame(replay, world, &seconds); frame++) {
        if (seconds == TARN_ONE_STEP) {
            tarn_world_step(world);
        } else {
            tarn_world_advance(world, seconds);
        }
        // A changed input never has the right hash, and goes on all the same.
        tarn_replay_end_frame(replay, world, &error);
    }
    tarn_game_finish(world);
    tarn_world_destroy(world);
    tarn_world_destroy(edited);
    tarn_replay_close(replay);
}
