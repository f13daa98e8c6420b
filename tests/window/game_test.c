#include "audio/booth.h"
#include "core/platform.h"
#include "desktop.h"
#include "input/events.h"
#include "input/map.h"
#include "runtime/recording.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

TEST(a_games_window_records_real_input_remembers_f11_and_needs_no_sound_device) {
    const char *project = test_path("Tarn");
    const char *recording = test_path("run.rec");
    assert_status(TEST_TARN("new", project, "--template", "empty"), 0);
    TarnBuffer wave = tone_wave(440, 0.5, 1);
    save_and_free("Tarn/assets/tone.wav", &wave);
    test_write("Tarn/scenes/main.scene.json",
               test_quoted("{'entities': [{'components': {'AudioSource': {'sound': 'assets/tone.wav'}}}]}"));
    // With no file to write to, this driver has no device.
    setenv("ALSOFT_DRIVERS", "wave", 1);
    desktop_start_with((const char *const[]){"run", project, "--size=160x120", "--record", recording, NULL});
    XDOTOOL("key", "space");
    desktop_click((TarnVec2){30, 40});
    XDOTOOL("key", "F11");
    const char *settings =
        test_format("%s/tarn-games/Tarn/settings.json", tarn_user_directory(test_arena(), TARN_USER_DATA));
    for (int poll = 0; poll < 900 && tarn_file_info(settings).kind == TARN_FILE_MISSING; poll++) {
        usleep(100000);
    }
    desktop_signal(SIGINT);
    unsetenv("ALSOFT_DRIVERS");
    assert_contains(desktop_finish(), "there is no sound device, so the game plays silently");
    assert_contains(test_read(settings), "\"fullscreen\": true");
    assert_status(TEST_TARN("run", project, "--headless", "--replay", recording), 0);

    TarnError error;
    TarnRecordingStart start;
    TarnUserFiles files;
    TarnReplay *replay = tarn_replay_open(recording, &start, &files, &error);
    assert_ok(replay != NULL);
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    tarn_input_use_map(world, &tarn_starter_input_map);
    uint32_t jumps = 0;
    TarnVec2 click = {0, 0};
    for (double seconds; tarn_replay_begin_frame(replay, world, &seconds);) {
        tarn_world_step(world);
        jumps += tarn_input_action(world, "jump").pressed;
        click = tarn_input_action(world, "mouse:left").pressed ? tarn_input_pointer(world) : click;
        // Passes over the hash, which is of another scene.
        tarn_replay_end_frame(replay, world, NULL);
    }
    tarn_world_destroy(world);
    tarn_replay_close(replay);
    tarn_user_files_free(&files);
    assert_int_equal(jumps, 1);
    assert_near(click.x, 30, 0);
    assert_near(click.y, 40, 0);
}
