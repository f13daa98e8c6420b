#include "runtime/game.h"

#include "asset/assets.h"
#include "audio/output.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/trace.h"
#include "ecs/module.h"
#include "ecs/value.h"
#include "game/start.h"
#include "render/device.h"
#include "render/view.h"
#include "runtime/game_window.h"
#include "runtime/recording.h"
#include "scene/play.h"
#include "scene/prefab.h"

#include <SDL3/SDL.h>
#include <tarn/scene.h>

_Static_assert(TARN_MAX_VIEW_SIZE <= TARN_TARGET_LIMIT, "every size that the flags allow can be drawn");

#define SETUP_SEED 1

typedef struct QuitRequest {
    bool made;
} QuitRequest;

static void *create_quit_request(TarnWorld *world) {
    (void)world;
    return TARN_NEW(QuitRequest);
}

static void destroy_quit_request(void *request) {
    tarn_free(request);
}

static const TarnModule quit_module = {.name = "quit", .create = create_quit_request, .destroy = destroy_quit_request};

void tarn_app_quit(TarnWorld *world) {
    QuitRequest *request = tarn_world_module(world, &quit_module);
    request->made = true;
}

bool tarn_game_wants_to_quit(const TarnWorld *world) {
    const QuitRequest *request = tarn_world_find_module(world, &quit_module);
    return request && request->made;
}

typedef struct Run {
    TarnGame *game;
    const TarnRunFlags *flags;
    TarnWorld *world;
    TarnGameWindow window;
    TarnTarget *screenshot;
    TarnRecorder *recorder;
    TarnReplay *replay;
    SDL_InitFlags subsystems; // those that this run started
} Run;

static bool load_start_scene(const TarnGame *game, TarnAssetRef scene, TarnWorld *world, TarnError *error) {
    if (tarn_asset_ref_is_null(scene)) {
        return true;
    }
    if (game->assets) {
        return tarn_scene_load_asset(world, scene, error);
    }
    TarnArena arena = {0};
    bool loaded = tarn_scene_load(world, tarn_path_join(&arena, game->directory, scene.path), error);
    tarn_arena_free(&arena);
    return loaded;
}

// Exactly as the editor's Play does it, so that both give the same hash.
static TarnWorld *begin_play(const TarnGame *game, const TarnRecordingStart *start, TarnError *error) {
    // Only a playing world draws its ids from a seed, and what a setup spawns must be the same in every run.
    TarnWorldDescription description = {.assets = game->assets, .playing = game->setup != NULL, .seed = SETUP_SEED};
    TarnWorld *edited = tarn_world_create(&description);
    bool ready = load_start_scene(game, start->scene, edited, error) &&
                 (!game->setup || tarn_app_setup(game->setup, edited, error));
    TarnWorld *playing = ready ? tarn_scene_begin_play(edited, start->seed) : NULL;
    tarn_world_destroy(edited);
    return playing;
}

void tarn_game_prepare_world(TarnWorld *world, const TarnGameSettings *settings, const char *directory,
                             TarnUserFiles files) {
    TarnGameStart start = {
        .scene = settings->start_scene,
        .directory = directory,
        .input = &settings->input,
        .view_size = {(float)settings->window.width, (float)settings->window.height},
        .fullscreen = settings->window.fullscreen,
        .vsync = settings->window.vsync,
        .files = files,
    };
    tarn_game_start(world, &start);
}

// What a project and its export have in common, and a recording depends on.
static TarnId fingerprint(const Run *run) {
    TarnHasher hasher = {0};
    TarnId scene = tarn_world_hash(run->world);
    tarn_hasher_add(&hasher, &scene, sizeof scene);
    tarn_hasher_add_text(&hasher, tarn_string_get(run->game->settings.game_version));
    tarn_struct_hash(&tarn_input_map_type, &run->game->settings.input, &hasher);
    return tarn_hasher_finish(&hasher);
}

static bool begin_run(Run *run, TarnError *error) {
    const TarnRunFlags *flags = run->flags;
    TarnGameSettings settings = run->game->settings;
    TarnRecordingStart start = {.seed = flags->seed, .scene = settings.start_scene};
    if (!flags->has_seed && !flags->has_steps) {
        tarn_entropy(&start.seed, sizeof start.seed);
    }
    TarnUserFiles files = {0};
    if (flags->replay) {
        run->replay = tarn_replay_open(flags->replay, &start, &files, error);
    } else {
        files = tarn_user_files_open(tarn_string_get(settings.name));
    }
    run->world = run->replay || !flags->replay ? begin_play(run->game, &start, error) : NULL;
    if (!run->world) {
        tarn_user_files_free(&files);
        return false;
    }
    settings.start_scene = start.scene;
    if (flags->width && !run->replay) {
        settings.window.width = flags->width;
        settings.window.height = flags->height;
    }
    tarn_game_prepare_world(run->world, &settings, run->game->directory, files);
    TarnId recorded_game = start.game;
    start.game = flags->record || flags->replay ? fingerprint(run) : recorded_game;
    if (run->replay && !tarn_id_equal(start.game, recorded_game)) {
        tarn_log(TARN_LOG_WARNING, "%s: the project has changed since this was recorded", flags->replay);
    }
    start.scene = tarn_game_scene(run->world);
    run->recorder = flags->record ? tarn_recorder_open(flags->record, &start, run->world, error) : NULL;
    return run->recorder || !flags->record;
}

static bool open_window(Run *run, TarnError *error) {
    if (run->flags->headless) {
        return true;
    }
    TarnError cause;
    if (tarn_display_open(&cause)) {
        run->subsystems = SDL_INIT_VIDEO;
        tarn_audio_use_device(run->world);
        return tarn_game_window_open(&run->window, run->game, run->flags, run->world, error);
    }
    if (!run->flags->has_steps && !run->replay) {
        return tarn_fail(error, "%s; to play without one, add --headless --steps 120 --screenshot game.png",
                         cause.message);
    }
    tarn_log(TARN_LOG_INFO, "there is no display, so the game plays with no window");
    return true;
}

// Before the game plays, so that a missing device does not waste a long run.
static bool prepare_screenshot(Run *run, TarnError *error) {
    if (!run->flags->screenshot) {
        return true;
    }
    int32_t width = run->flags->width ? run->flags->width : run->game->settings.window.width;
    int32_t height = run->flags->height ? run->flags->height : run->game->settings.window.height;
    run->screenshot = tarn_target_create((uint32_t)width, (uint32_t)height, error);
    return run->screenshot != NULL;
}

static bool draw(Run *run, TarnError *error) {
    return !run->window.window || tarn_game_window_draw(&run->window, run->world, error);
}

static bool play_frame(Run *run, double seconds, TarnError *error) {
    if (run->recorder) {
        tarn_recorder_begin_frame(run->recorder, seconds);
    }
    if (seconds == TARN_ONE_STEP) {
        tarn_world_step(run->world);
    } else {
        tarn_world_advance(run->world, seconds);
    }
    if (run->recorder) {
        tarn_recorder_end_frame(run->recorder);
    }
    return (!run->replay || tarn_replay_end_frame(run->replay, run->world, error)) && draw(run, error);
}

// As fast as it goes with no window, and at the recorded pace in one.
static bool play_recording(Run *run, TarnError *error) {
    double due = tarn_seconds();
    for (uint64_t frame = 0; !run->flags->has_steps || frame < run->flags->steps; frame++) {
        double seconds;
        if ((SDL_WasInit(SDL_INIT_EVENTS) && !tarn_game_window_poll(&run->window, run->world)) ||
            !tarn_replay_begin_frame(run->replay, run->world, &seconds)) {
            break;
        }
        if (run->game->assets) {
            tarn_assets_update(run->game->assets);
        }
        if (!play_frame(run, seconds, error)) {
            return false;
        }
        due += tarn_world_frame(run->world)->real_delta;
        if (run->window.window) {
            SDL_DelayNS((uint64_t)(fmax(0, due - tarn_seconds()) * 1e9));
        }
    }
    return true;
}

// Assets are not reloaded meanwhile: the result depends on the step count alone.
static bool play_steps(Run *run, TarnError *error) {
    for (uint64_t step = 0; step < run->flags->steps && !tarn_game_wants_to_quit(run->world); step++) {
        // Once SDL runs, it turns Ctrl+C into an event.
        if (SDL_WasInit(SDL_INIT_EVENTS) && !tarn_game_window_poll(&run->window, run->world)) {
            return tarn_fail(error, "stopped after %llu of %llu steps", (unsigned long long)step,
                             (unsigned long long)run->flags->steps);
        }
        if (run->game->assets) {
            tarn_assets_update(run->game->assets);
        }
        if (!play_frame(run, TARN_ONE_STEP, error)) {
            return false;
        }
    }
    return true;
}

static bool play_in_real_time(Run *run, TarnError *error) {
    if (!run->window.window) {
        if (!SDL_InitSubSystem(SDL_INIT_EVENTS)) {
            return tarn_fail(error, "cannot start SDL: %s", SDL_GetError());
        }
        run->subsystems = SDL_INIT_EVENTS;
        tarn_log(TARN_LOG_INFO, "playing with no window and no --steps: Ctrl+C ends the game");
    }
    double previous = tarn_seconds();
    while (!tarn_game_wants_to_quit(run->world) && tarn_game_window_poll(&run->window, run->world)) {
        if (run->game->update) {
            run->game->update(run->game);
        }
        double now = tarn_seconds();
        if (!play_frame(run, now - previous, error)) {
            return false;
        }
        previous = now;
        if (!run->window.window) {
            double idle_seconds = fmax(0, TARN_FIXED_DELTA - (tarn_seconds() - now));
            SDL_DelayNS((uint64_t)(idle_seconds * 1e9));
        }
    }
    return true;
}

static bool play(Run *run, TarnError *error) {
    if (run->replay) {
        return play_recording(run, error);
    }
    return run->flags->has_steps ? play_steps(run, error) : play_in_real_time(run, error);
}

static bool report(Run *run, TarnError *error) {
    if (run->screenshot) {
        if (!tarn_render_cameras(run->world, run->screenshot, false, error) ||
            !tarn_target_save_png(run->screenshot, run->flags->screenshot, error)) {
            return false;
        }
    } else if (!run->window.window && tarn_entity_is_null(tarn_camera_active(run->world))) {
        // The renderer says this itself when it draws.
        tarn_log(TARN_LOG_WARNING, "the scene has no active camera, so a window would show nothing: add a Camera");
    }
    if (!run->flags->hash) {
        return true;
    }
    TarnIdText line = tarn_id_text(tarn_world_hash(run->world));
    line.text[sizeof(line.text) - 1] = '\n';
    return tarn_stdout_write(line.text, sizeof(line.text)) || tarn_fail(error, "cannot write to the standard output");
}

bool tarn_game_run(TarnGame *game, const TarnRunFlags *flags, TarnError *error) {
    tarn_log_registry();
    SDL_SetAppMetadata(tarn_string_get(game->settings.name), tarn_string_get(game->settings.game_version), NULL);
    if (flags->trace && !tarn_trace_open(flags->trace, error)) {
        return false;
    }
    Run run = {.game = game, .flags = flags};
    bool played = begin_run(&run, error) && open_window(&run, error) && prepare_screenshot(&run, error) &&
                  play(&run, error) && report(&run, error);
    played &= tarn_recorder_close(run.recorder, played ? error : NULL);
    tarn_replay_close(run.replay);
    tarn_game_finish(run.world);
    if (run.world) {
        tarn_world_destroy(run.world);
    }
    if (run.screenshot) {
        tarn_target_destroy(run.screenshot);
    }
    tarn_game_window_close(&run.window);
    tarn_gpu_close();
    // Not SDL_Quit: that would disown threads which are still running, such as the one that watches a project.
    SDL_QuitSubSystem(run.subsystems);
    return tarn_trace_close(played ? error : NULL) && played;
}
