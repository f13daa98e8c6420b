// The two programs that play a game without the `tarn` command line: a C program, and the player.
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "ecs/value.h"
#include "runtime/game.h"

#include <stdio.h>

static TarnGameOpener open_project;

void tarn_game_set_project_opener(TarnGameOpener open) {
    open_project = open;
}

bool tarn_app_setup(bool (*setup)(TarnWorld *world, TarnError *error), TarnWorld *world, TarnError *error) {
    TarnError cause = {0};
    return setup(world, &cause) ||
           tarn_fail(error, "the setup failed%s%s", cause.message[0] ? ": " : "", cause.message);
}

static bool holds_export(TarnArena *arena, const char *directory) {
    return tarn_file_info(tarn_path_join(arena, directory, TARN_BOOTSTRAP_FILE)).kind != TARN_FILE_MISSING;
}

static void close_plain_folder(TarnGame *game) {
    tarn_struct_release(&tarn_game_settings_type, &game->settings);
    tarn_free(game->directory);
    tarn_free(game);
}

static TarnGame *open_plain_folder(const char *directory) {
    TarnGame *game = TARN_NEW(TarnGame);
    game->directory = tarn_text_copy(directory);
    game->close = close_plain_folder;
    tarn_struct_init(&tarn_game_settings_type, &game->settings);
    tarn_string_set(&game->settings.name, "Tarn");
    tarn_struct_assign(&tarn_input_map_type, &game->settings.input, &tarn_starter_input_map);
    return game;
}

static TarnGame *open_game(TarnArena *arena, const char *directory, TarnError *error) {
    if (!directory) {
        const char *beside_program = tarn_path_directory(arena, tarn_program_path());
        directory = holds_export(arena, beside_program) ? beside_program : ".";
    }
    if (holds_export(arena, directory)) {
        return tarn_game_open_export(directory, error);
    }
    TarnGame *project = open_project ? open_project(directory, error) : NULL;
    return project || error->message[0] ? project : open_plain_folder(directory);
}

static void apply_description(TarnGame *game, const TarnAppDescription *description) {
    TarnGameSettings *settings = &game->settings;
    if (description->title) {
        tarn_string_set(&settings->name, description->title);
    }
    if (description->scene) {
        settings->start_scene = tarn_asset_ref(description->scene);
    }
    settings->window.width = description->width > 0 ? description->width : settings->window.width;
    settings->window.height = description->height > 0 ? description->height : settings->window.height;
    settings->window.fullscreen |= description->fullscreen;
    game->setup = description->setup;
}

static const char *program_name(void) {
    return tarn_path_name(tarn_program_path());
}

// Returns whether to go on; if not, `status` is the exit status.
static bool read_flags(int argc, char **argv, TarnRunFlags *flags, TarnExitStatus *status) {
    TarnError error;
    *flags = (TarnRunFlags){0};
    if (argc > 1 && !tarn_run_flags_parse(argc - 1, argv + 1, flags, &error)) {
        fprintf(stderr, "%s: %s\nSee \"%s --help\".\n", program_name(), error.message, program_name());
        *status = TARN_EXIT_USAGE;
        return false;
    }
    if (flags->help) {
        TarnArena arena = {0};
        printf("Usage: %s [RUN FLAGS]\n\n%s", program_name(), tarn_run_flags_help(&arena));
        tarn_arena_free(&arena);
        *status = TARN_EXIT_SUCCESS;
    }
    return !flags->help;
}

static TarnExitStatus play_and_close(TarnGame *game, const TarnRunFlags *flags, TarnError *error) {
    bool played = game && tarn_game_run(game, flags, error);
    if (game) {
        game->close(game);
    }
    if (!played) {
        fprintf(stderr, "%s: %s\n", program_name(), error->message);
    }
    return played ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

int tarn_app_run(const TarnAppDescription *description) {
    TarnRunFlags flags;
    TarnExitStatus status = TARN_EXIT_SUCCESS;
    if (!read_flags(description->argc, description->argv, &flags, &status)) {
        return (int)status;
    }
    if (description->editor) {
        return description->editor(description);
    }
    if (flags.hash) {
        tarn_stdout_claim();
    }
    TarnArena arena = {0};
    TarnError error = {0};
    TarnGame *game = open_game(&arena, description->directory, &error);
    tarn_arena_free(&arena);
    if (game) {
        apply_description(game, description);
    }
    return (int)play_and_close(game, &flags, &error);
}

int tarn_player_run(int argc, char **argv) {
    TarnRunFlags flags;
    TarnExitStatus status = TARN_EXIT_SUCCESS;
    if (!read_flags(argc, argv, &flags, &status)) {
        return (int)status;
    }
    TarnArena arena = {0};
    TarnError error = {0};
    TarnGame *game = NULL;
    const char *directory = tarn_path_directory(&arena, tarn_program_path());
    if (holds_export(&arena, directory)) {
        tarn_prefer_system_libraries(tarn_path_join(&arena, directory, TARN_LIBRARY_FOLDER), argv);
        tarn_stdout_claim();
        game = tarn_game_open_export(directory, &error);
    } else {
        tarn_fail(&error,
                  "there is no " TARN_BOOTSTRAP_FILE " in %s. Keep a game's files together; "
                  "\"tarn build PROJECT --out DIR\" makes them",
                  directory);
    }
    tarn_arena_free(&arena);
    return (int)play_and_close(game, &flags, &error);
}
