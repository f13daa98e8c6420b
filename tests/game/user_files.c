#include "core/platform.h"
#include "world.h"

#include <string.h>

static const char *load(TarnWorld *world, const char *slot, TarnError *error) {
    char *json = tarn_game_load(world, slot, error);
    const char *lasting = json ? test_format("%s", json) : NULL;
    tarn_free(json);
    return lasting;
}

TEST(a_save_game_comes_back_in_the_next_run) {
    TarnError error;
    TarnWorld *world = start_quest();
    assert_ok(tarn_game_save(world, "Spät 2", "{\"gold\": 9007199254740993, \"name\": \"Åsa\"}", &error));
    assert_ok(tarn_game_save(world, "Auto", "[1]", &error));
    assert_false(tarn_game_save(world, "Auto", "return 1", &error));
    world = start_quest();
    assert_contains(load(world, "Spät 2", &error), "9007199254740993");
    assert_string_equal(load(world, "Auto", &error), "[1]");
    assert_string_equal(tarn_game_save_slot(world, 0), "Auto");
    assert_string_equal(tarn_game_save_slot(world, 1), "Spät 2");
    assert_null(tarn_game_save_slot(world, 2));
    assert_ok(tarn_game_delete_save(world, "Auto", &error));
    assert_false(tarn_game_has_save(world, "Auto") || tarn_game_has_save(start_quest(), "Auto"));
}

TEST(names_of_slots_and_games_stay_inside_their_folders) {
    TarnError error;
    TarnWorld *world = start_quest();
    static const char *const slots[] = {"", "../settings", "a/b", "..", "a\\b", "a\nb"};
    for (size_t i = 0; i < TARN_COUNT(slots); i++) {
        assert_false(tarn_game_save(world, slots[i], "1", &error));
        assert_contains(error.message, "cannot name a save game");
    }
    assert_int_equal(tarn_file_info(quest_file("")).kind, TARN_FILE_MISSING);
    TarnUserFiles files = tarn_user_files_open("../Cats/Dogs");
    assert_true(tarn_text_ends_with(files.directory, "/tarn-games/%2E.%2FCats%2FDogs"));
    tarn_user_files_free(&files);
}

TEST(a_damaged_or_newer_save_is_an_error_that_names_its_file) {
    TarnError error;
    test_write(quest_file("saves/cut.json"), "{\"version\": 1, \"data\": [1,");
    test_write(quest_file("saves/new.json"), "{\"version\": 2, \"data\": 1}");
    TarnWorld *world = start_quest();
    assert_null(load(world, "cut", &error));
    assert_contains(error.message, "saves/cut.json:1:");
    assert_null(load(world, "new", &error));
    assert_contains(error.message, "newer");
    assert_null(load(world, "none", &error));
    assert_contains(error.message, "saves/none.json");
}

TEST(display_settings_volumes_and_bindings_last_from_run_to_run) {
    test_write(quest_file("settings.json"), "{\"version\": 1, \"from_a_mod\": true}");
    TarnWorld *world = start_quest();
    TarnDisplaySettings display = tarn_game_display(world);
    display.render_scale = 0.5f;
    display.quality = TARN_QUALITY_LOW;
    tarn_game_set_display(world, display);
    tarn_audio_set_bus_volume(world, "music", 0.25f);
    assert_true(tarn_input_bind(world, "jump", &(TarnBinding){{"mouse:right"}, 1}, 1, NULL));
    for (int frame = 0; frame < 70; frame++) {
        tarn_world_step(world);
    }
    const char *text = test_read(quest_file("settings.json"));
    assert_contains(text, "from_a_mod");
    assert_null(strstr(text, "vsync"));
    assert_null(strstr(text, "move_x"));

    world = start_quest();
    assert_near(tarn_game_display(world).render_scale, 0.5, 0);
    assert_int_equal(tarn_game_display(world).quality, TARN_QUALITY_LOW);
    assert_true(tarn_game_display(world).vsync);
    assert_near(tarn_audio_bus_volume(world, "music"), 0.25, 0);
    const TarnBinding *bindings;
    assert_int_equal(tarn_input_bindings(world, "jump", &bindings), 1);
    assert_string_equal(bindings[0].control.text, "mouse:right");
    tarn_input_reset_bindings(world, "jump");
    tarn_game_finish(world);
    assert_int_equal(tarn_input_bindings(start_quest(), "jump", &bindings), 2);
}

TEST(settings_from_a_newer_version_are_neither_used_nor_replaced) {
    const char *newer = "{\"version\": 2, \"display\": {\"vsync\": false}}";
    test_write(quest_file("settings.json"), newer);
    TarnWorld *world = start_quest();
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "settings.json"), 1);
    assert_true(tarn_game_display(world).vsync);
    tarn_audio_set_bus_volume(world, "music", 0);
    tarn_game_finish(world);
    assert_string_equal(test_read(quest_file("settings.json")), newer);
}

typedef struct Progress {
    TarnString hero;
    int32_t gold;
    int32_t lives;
} Progress;

TEST(a_struct_is_saved_and_loaded_through_its_fields) {
    static const TarnField fields[] = {TARN_FIELD(Progress, hero, "Who."),
                                       TARN_FIELD(Progress, gold, "Coins."),
                                       TARN_FIELD(Progress, lives, "Left."),
                                       {0}};
    static const TarnStruct type = {.name = "Progress", .size = sizeof(Progress), .fields = fields};
    TarnError error;
    TarnWorld *world = start_quest();
    assert_ok(tarn_game_save_struct(world, "whole", &type, &(Progress){{"Åsa"}, 120, 0}, &error));
    assert_ok(tarn_game_save(world, "older", "{\"gold\": 7, \"gone\": true}", &error));
    assert_ok(tarn_game_save(world, "wrong", "{\"gold\": 1, \"lives\": \"many\"}", &error));

    world = start_quest();
    Progress progress = {.lives = 3};
    assert_ok(tarn_game_load_struct(world, "older", &type, &progress, &error));
    assert_true(progress.gold == 7 && progress.lives == 3);
    assert_ok(tarn_game_load_struct(world, "whole", &type, &progress, &error));
    assert_false(tarn_game_load_struct(world, "none", &type, &progress, &error));
    assert_false(tarn_game_load_struct(world, "wrong", &type, &progress, &error));
    assert_contains(error.message, "\"wrong\": Progress.lives");
    assert_true(progress.gold == 120 && progress.lives == 0);
    assert_string_equal(progress.hero.text, "Åsa");
    tarn_string_set(&progress.hero, NULL);
}
