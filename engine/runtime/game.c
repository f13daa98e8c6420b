#include "runtime/game.h"

#include "asset/assets.h"
#include "audio/output.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/trace.h"
#include "ecs/module.h"
#include "game/start.h"
#include "render/device.h"
#include "render/view.h"
#include "runtime/black_box.h"
#include "runtime/game_window.h"
#include "runtime/timeline.h"
#include "scene/play.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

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

static void save_quit_request(void *request, TarnBuffer *bytes) {
    tarn_buffer_append(bytes, request, sizeof(QuitRequest));
}

static bool restore_quit_request(void *request, const char *bytes, size_t size, TarnError *error) {
    return tarn_bytes_read(&(TarnByteReader){.next = bytes, .left = size}, request, sizeof(QuitRequest)) ||
           tarn_fail(error, "the saved request to quit is cut short");
}

static const TarnModule quit_module = {.name = "quit",
                                       .create = create_quit_request,
                                       .destroy = destroy_quit_request,
                                       .save = save_quit_request,
                                       .restore = restore_quit_request};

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
    TarnTimeline timeline;
    TarnBlackBox black_box;
    SDL_InitFlags subsystems; // those that this run started
} Run;

bool tarn_game_load_start(TarnWorld *world, const TarnRecordingStart *start, const char *directory, TarnError *error) {
    if (start->scene_text.size > 0) {
        return tarn_scene_read(world, "the recorded scene", start->scene_text.data, start->scene_text.size, error);
    }
    if (tarn_asset_ref_is_null(start->scene)) {
        return true;
    }
    if (tarn_world_assets(world)) {
        return tarn_scene_load_asset(world, start->scene, error);
    }
    TarnArena arena = {0};
    bool loaded = tarn_scene_load(world, tarn_path_join(&arena, directory, start->scene.path), error);
    tarn_arena_free(&arena);
    return loaded;
}

// Exactly as the editor's Play does it, so that both give the same hash.
static TarnWorld *begin_play(const TarnGame *game, const TarnRecordingStart *start, TarnError *error) {
    // Only a playing world draws its ids from a seed, and what a setup spawns must be the same in every run.
    TarnWorldDescription description = {.assets = game->assets, .playing = game->setup != NULL, .seed = SETUP_SEED};
    TarnWorld *edited = tarn_world_create(&description);
    // A recorded scene holds what the setup made.
    bool ready = tarn_game_load_start(edited, start, game->directory, error) &&
                 (!game->setup || start->scene_text.size > 0 || tarn_app_setup(game->setup, edited, error));
    TarnWorld *playing = ready ? tarn_scene_begin_play(edited, start->seed) : NULL;
    tarn_world_destroy(edited);
    return playing;
}

static bool choose_start(Run *run, TarnError *error) {
    const TarnRunFlags *flags = run->flags;
    if (flags->replay) {
        return tarn_timeline_load(&run->timeline, flags->replay, error);
    }
    TarnRecordingStart *start = &run->timeline.recording.start;
    start->seed = flags->seed;
    start->scene = run->game->settings.start_scene;
    start->view_size = (TarnVec2){(float)flags->width, (float)flags->height};
    if (!flags->has_seed && !flags->has_steps) {
        tarn_entropy(&start->seed, sizeof start->seed);
    }
    return true;
}

static bool begin_run(Run *run, TarnError *error) {
    const TarnRunFlags *flags = run->flags;
    TarnGame *game = run->game;
    TarnTimeline *timeline = &run->timeline;
    if (game->is_export && !flags->replay) {
        tarn_black_box_open(&run->black_box, tarn_string_get(game->settings.name),
                            tarn_string_get(game->settings.game_version));
    }
    timeline->hashing = flags->record || flags->replay ? TARN_HASH_OFTEN
                        : run->black_box.recording     ? TARN_HASH_SELDOM
                                                       : TARN_HASH_NEVER;
    run->world = choose_start(run, error) ? begin_play(game, &timeline->recording.start, error) : NULL;
    if (!run->world) {
        return false;
    }
    tarn_timeline_begin(timeline, run->world, &game->settings, game->directory);
    if (timeline->hashing != TARN_HASH_NEVER) {
        tarn_timeline_stamp(timeline, game->stamp ? game->stamp(game) : (TarnGameStamp){0});
    }
    if (!flags->record && run->black_box.recording) {
        tarn_timeline_record(timeline, run->black_box.recording, NULL);
    }
    return !flags->record || tarn_timeline_record(timeline, flags->record, error);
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
    if (!run->flags->has_steps && !run->flags->replay) {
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
    tarn_timeline_play(&run->timeline, seconds);
    return draw(run, error);
}

// As fast as it goes with no window, and at the recorded pace in one.
static bool play_recording(Run *run, TarnError *error) {
    TarnTimeline *timeline = &run->timeline;
    double due = tarn_seconds();
    for (uint64_t frame = 0; !run->flags->has_steps || frame < run->flags->steps; frame++) {
        if (!tarn_timeline_has_future(timeline)) {
            return !timeline->recording.is_damaged ||
                   tarn_fail(error, "%s is damaged after step %llu", timeline->source,
                             (unsigned long long)tarn_world_frame(run->world)->step);
        }
        if (SDL_WasInit(SDL_INIT_EVENTS) && !tarn_game_window_poll(&run->window, run->world)) {
            break;
        }
        if (run->game->assets) {
            tarn_assets_update(run->game->assets);
        }
        tarn_timeline_follow(timeline);
        if (timeline->has_diverged) {
            return tarn_fail(error, "%s", timeline->divergence.message);
        }
        if (!draw(run, error)) {
            return false;
        }
        due += tarn_world_frame(run->world)->real_delta;
        if (run->window.window) {
            SDL_DelayNS((uint64_t)(fmax(0, due - tarn_seconds()) * 1e9));
        }
    }
    // So that --record writes only what was played.
    tarn_timeline_take_over(timeline);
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
    if (run->flags->replay) {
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
    played &= tarn_timeline_close(&run.timeline, played && flags->record ? error : NULL) || !flags->record;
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
    tarn_black_box_close(&run.black_box, played ? NULL : error->message);
    return tarn_trace_close(played ? error : NULL) && played;
}
