#include "audio/booth.h"
#include "core/platform.h"
#include "desktop.h"
#include "input/events.h"
#include "input/map.h"
#include "runtime/timeline.h"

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
    TarnTimeline timeline = {0};
    assert_ok(tarn_timeline_load(&timeline, recording, &error));
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    tarn_timeline_begin(&timeline, world, &(TarnGameSettings){.input = tarn_starter_input_map}, NULL);
    uint32_t jumps = 0;
    TarnVec2 click = {0, 0};
    // The hashes are of another scene, which does not stop it.
    while (tarn_timeline_has_future(&timeline)) {
        tarn_timeline_follow(&timeline);
        jumps += tarn_input_action(world, "jump").pressed;
        click = tarn_input_action(world, "mouse:left").pressed ? tarn_input_pointer(world) : click;
    }
    tarn_timeline_close(&timeline, NULL);
    tarn_world_destroy(world);
    assert_int_equal(jumps, 1);
    assert_near(click.x, 30, 0);
    assert_near(click.y, 40, 0);
}
