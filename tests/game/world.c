#include "world.h"

#include "core/platform.h"

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *start_quest(void) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    test_defer(destroy_world, world);
    tarn_game_start(world, &(TarnGameStart){.directory = test_path(""),
                                            .input = &tarn_starter_input_map,
                                            .view_size = {800, 600},
                                            .vsync = true,
                                            .files = tarn_user_files_open("Quest")});
    return world;
}

const char *quest_file(const char *name) {
    return test_format("%s/tarn-games/Quest/%s", tarn_user_directory(test_arena(), TARN_USER_DATA), name);
}
