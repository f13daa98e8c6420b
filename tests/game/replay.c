// A game that reads all that can reach a run: the clock, input, the view, chance, settings and a save.
#include "core/hash.h"
#include "core/platform.h"
#include "input/events.h"
#include "world.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define LAST_STEP 20

TARN_TAG(Walker, "Walker");

static bool has_player;
static uint64_t fault_step;
static TarnId last_hash;

static void walk(const TarnRows *rows, const TarnFrame *frame) {
    TarnWorld *world = rows->world;
    TarnVec3 *position = &tarn_column(rows, TarnTransform)->position;
    position->x += tarn_input_action(world, "move_x").value * frame->delta + (float)tarn_game_random(world);
    position->y += tarn_input_view_size(world).x * tarn_audio_bus_volume(world, "music");
    position->z += (float)tarn_game_has_save(world, "begun") + (fault_step && frame->step + 1 >= fault_step ? 1.0f : 0);
    if (frame->step >= LAST_STEP) {
        assert_true(tarn_game_save(world, "finished", "true", NULL));
        tarn_app_quit(world);
    }
}

TARN_SYSTEM(walk, .each = walk, .terms = {TARN_WRITE(TarnTransform), TARN_READ(Walker)});

static void play_along(TarnWorld *world, const TarnFrame *frame) {
    last_hash = tarn_world_hash(world);
    if (has_player) {
        uint32_t key = tarn_control_find("key:d", NULL);
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_CONTROL, .code = key, .x = frame->step % 5 > 1});
    }
}

TARN_SYSTEM(play_along, .phase = TARN_PHASE_EFFECTS, .run = play_along);

static bool add_walker(TarnWorld *world, TarnError *error) {
    (void)error;
    tarn_add_tag(world, tarn_scene_spawn(world, "Walker", TARN_NO_ENTITY), Walker);
    return true;
}

// What it says goes to errors.txt.
static int run(const char *flag, const char *extra) {
    char *arguments[] = {"quest", "--headless", (char *)flag, (char *)test_path("run.rec"), (char *)extra, NULL};
    has_player = strcmp(flag, "--record") == 0;
    int errors = dup(STDERR_FILENO);
    int file = open(test_path("errors.txt"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    TARN_REQUIRE(errors >= 0 && file >= 0);
    dup2(file, STDERR_FILENO);
    close(file);
    int status = tarn_app_run(&(TarnAppDescription){
        .argc = extra ? 5 : 4, .argv = arguments, .title = "Quest", .directory = test_path(""), .setup = add_walker});
    dup2(errors, STDERR_FILENO);
    close(errors);
    has_player = false;
    fault_step = 0;
    return status;
}

TEST(a_run_in_real_time_replays_to_the_same_hash_on_another_players_machine) {
    test_write(quest_file("saves/begun.json"), "{\"data\": 1}");
    test_write(quest_file("settings.json"), "{\"volumes\": [{\"name\": \"music\", \"volume\": 0.5}]}");
    assert_int_equal(run("--record", "--size=300x200"), 0);
    TarnId recorded = last_hash;
    assert_true(tarn_file_remove(quest_file(""), NULL));
    last_hash = (TarnId){0};
    assert_int_equal(run("--replay", NULL), 0);
    assert_true(tarn_id_equal(last_hash, recorded));
    assert_int_equal(tarn_file_info(quest_file("")).kind, TARN_FILE_MISSING);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "has changed"), 0);
}

TEST(a_replay_names_the_first_step_that_diverges) {
    assert_int_equal(run("--record", "--steps=15"), 0);
    fault_step = 7;
    assert_int_equal(run("--replay", NULL), 1);
    assert_contains(test_read("errors.txt"), "the replay diverges at step 7\n");
}

TEST(a_recording_that_is_cut_short_plays_up_to_there_and_a_damaged_one_is_survived) {
    TarnError error;
    assert_int_equal(run("--record", "--steps=15"), 0);
    TarnBuffer whole = {0};
    assert_ok(tarn_file_read(test_path("run.rec"), 1 << 20, &whole, &error));
    assert_ok(tarn_file_save_unsynced(test_path("run.rec"), whole.data, whole.size - 20, &error));
    assert_int_equal(run("--replay", NULL), 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "ends in the middle of a frame"), 1);
    TarnRandom random = {5};
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        char *byte = &whole.data[tarn_random_below(&random, (uint32_t)whole.size)];
        char former = *byte;
        *byte = (char)tarn_random_next(&random);
        assert_ok(tarn_file_save_unsynced(test_path("run.rec"), whole.data, whole.size, &error));
        *byte = former;
        refused += run("--replay", NULL);
    }
    assert_true(refused > 50);
    whole.data[8] = 99;
    assert_ok(tarn_file_save_unsynced(test_path("run.rec"), whole.data, whole.size, &error));
    assert_int_equal(run("--replay", NULL), 1);
    assert_contains(test_read("errors.txt"), "from a newer Tarn");
    tarn_buffer_free(&whole);
}
