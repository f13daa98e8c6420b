#include "runtime/game.h"

#include "asset/assets.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/module.h"
#include "render/device.h"
#include "render/view.h"
#include "runtime/game_window.h"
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
    SDL_InitFlags subsystems; // those that this run started
} Run;

static bool load_start_scene(const TarnGame *game, TarnWorld *world, TarnError *error) {
    TarnAssetRef scene = game->settings.start_scene;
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
static TarnWorld *begin_play(const TarnGame *game, TarnError *error) {
    // Only a playing world draws its ids from a seed, and what a setup spawns must be the same in every run.
    TarnWorldDescription description = {.assets = game->assets, .playing = game->setup != NULL, .seed = SETUP_SEED};
    TarnWorld *edited = tarn_world_create(&description);
    bool ready = load_start_scene(game, edited, error) && (!game->setup || tarn_app_setup(game->setup, edited, error));
    TarnWorld *playing = ready ? tarn_scene_begin_play(edited, 0) : NULL;
    tarn_world_destroy(edited);
    return playing;
}

static bool open_window(Run *run, TarnError *error) {
    if (run->flags->headless) {
        return true;
    }
    TarnError cause;
    if (tarn_display_open(&cause)) {
        run->subsystems = SDL_INIT_VIDEO;
        return tarn_game_window_open(&run->window, run->game, run->flags, error);
    }
    if (!run->flags->has_steps) {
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

// Assets are not reloaded meanwhile: the result depends on the step count alone.
static bool play_steps(Run *run, TarnError *error) {
    for (uint64_t step = 0; step < run->flags->steps && !tarn_game_wants_to_quit(run->world); step++) {
        // Once SDL runs, it turns Ctrl+C into an event.
        if (SDL_WasInit(SDL_INIT_EVENTS) && !tarn_game_window_poll(&run->window)) {
            return tarn_fail(error, "stopped after %llu of %llu steps", (unsigned long long)step,
                             (unsigned long long)run->flags->steps);
        }
        if (run->game->assets) {
            tarn_assets_update(run->game->assets);
        }
        tarn_world_step(run->world);
        if (!draw(run, error)) {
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
    while (!tarn_game_wants_to_quit(run->world) && tarn_game_window_poll(&run->window)) {
        if (run->game->update) {
            run->game->update(run->game);
        }
        double now = tarn_seconds();
        tarn_world_advance(run->world, now - previous);
        previous = now;
        if (!draw(run, error)) {
            return false;
        }
        if (!run->window.window) {
            double idle_seconds = fmax(0, TARN_FIXED_DELTA - (tarn_seconds() - now));
            SDL_DelayNS((uint64_t)(idle_seconds * 1e9));
        }
    }
    return true;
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
    Run run = {.game = game, .flags = flags, .world = begin_play(game, error)};
    bool played = run.world && open_window(&run, error) && prepare_screenshot(&run, error) &&
                  (flags->has_steps ? play_steps(&run, error) : play_in_real_time(&run, error)) && report(&run, error);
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
    return played;
}
