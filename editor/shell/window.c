#include "shell/window.h"
#include "command/set_aside.h"
#include "remote/clients.h"

#include "command/history.h"
#include "command/journal.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/assets/database.h"
#include "project/project.h"
#include "shell/recents.h"
#include "shell/shell_local.h"
#include "shell/waiting.h"

#include <SDL3/SDL.h>

// How long an idle window sleeps before it looks for what sends no event, such as a signal or a log entry.
#define IDLE_SECONDS 0.5
#define SESSION_SAVE_SECONDS 1.0
// A frame after a sleep or a stall must not make things leap.
#define FIRST_DELTA (1.0 / 60)
#define LONGEST_DELTA 0.25
// The code of a user event that needs no frame by itself.
#define WAKE_TO_UPDATE 1
#define DOUBLE_CLICK_NANOSECONDS 400000000
#define ICON_SIZE 64
#define THUMBNAIL_WIDTH 480
#define THUMBNAIL_HEIGHT 270

static const TarnWindowPlacement hub_placement = {.width = 1080, .height = 680};
static const TarnWindowPlacement editor_placement = {.width = 1600, .height = 900};

typedef struct Window {
    SDL_Window *window;
    TarnTarget *target;
    const TarnRunFlags *flags;
    // Either the Hub or a project is showing.
    TarnHub *hub;
    TarnUi *hub_ui;
    TarnShell *shell;

    bool quitting;
    bool must_draw;

    bool vsync;
    bool session_is_stale;
    bool was_moving; // the last frame asked for the next
    double last_frame;
    double last_update;
    uint64_t frames;
    uint64_t clicks_count_from; // on SDL's clock
} Window;

static TarnUi *current_ui(const Window *window) {
    return window->shell ? window->shell->ui : window->hub_ui;
}

static void wake_up(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_USER, .user.code = WAKE_TO_UPDATE});
}

static void place_window(Window *window, TarnWindowPlacement placement, TarnWindowPlacement usual) {
    SDL_DisplayID display = SDL_GetDisplayForWindow(window->window);
    if (placement.width <= 0 || placement.height <= 0) {
        float scale = tarn_max(SDL_GetDisplayContentScale(display), 1);
        placement.width = (int32_t)((float)usual.width * scale);
        placement.height = (int32_t)((float)usual.height * scale);
    }
    SDL_Rect bounds;
    if (window->flags->width) {
        placement = (TarnWindowPlacement){window->flags->width, window->flags->height, false};
    } else if (SDL_GetDisplayUsableBounds(display, &bounds)) {
        placement.width = SDL_min(placement.width, bounds.w);
        placement.height = SDL_min(placement.height, bounds.h);
    }
    SDL_RestoreWindow(window->window);
    SDL_SetWindowSize(window->window, placement.width, placement.height);
    SDL_SetWindowPosition(window->window, (int)SDL_WINDOWPOS_CENTERED_DISPLAY(display),
                          (int)SDL_WINDOWPOS_CENTERED_DISPLAY(display));
    if (placement.maximized) {
        SDL_MaximizeWindow(window->window);
    }
}

static void set_icon(Window *window) {
    TarnUi *ui = window->hub_ui;
    uint8_t pixels[ICON_SIZE * ICON_SIZE * 4];
    tarn_ui_begin_frame(ui, (TarnUiFrame){ICON_SIZE, ICON_SIZE, 1, 0});
    tarn_draw_icon(tarn_ui_draw_list(ui), TARN_ICON_LOGO, (TarnVec2){ICON_SIZE / 2.0f, ICON_SIZE / 2.0f},
                   ICON_SIZE - 12, tarn_ui_theme(ui)->accent_text);
    const TarnDrawList *picture = tarn_ui_end_frame(ui);
    tarn_target_clear(window->target, tarn_rgba_to_color(tarn_ui_theme(ui)->window));
    if (tarn_target_draw(window->target, picture, NULL) && tarn_target_read(window->target, pixels, NULL)) {
        SDL_Surface *icon = SDL_CreateSurfaceFrom(ICON_SIZE, ICON_SIZE, SDL_PIXELFORMAT_RGBA32, pixels, ICON_SIZE * 4);
        SDL_SetWindowIcon(window->window, icon);
        SDL_DestroySurface(icon);
    }
}

static void show_hub(Window *window) {
    // The old one still holds the keys that were down when the project opened.
    tarn_ui_destroy(window->hub_ui);
    window->hub_ui = tarn_ui_create();
    window->hub = tarn_hub_create(window->window);
    window->clicks_count_from = 0;
    window->must_draw = true;
    tarn_ui_attach_window(window->hub_ui, window->window);
    SDL_SetWindowTitle(window->window, "Tarn");
    place_window(window, (TarnWindowPlacement){0}, hub_placement);
}

static void measure(const Window *window, uint32_t *width, uint32_t *height, float *scale) {
    int pixel_width = 1;
    int pixel_height = 1;
    SDL_GetWindowSizeInPixels(window->window, &pixel_width, &pixel_height);
    *width = (uint32_t)SDL_clamp(pixel_width, 1, TARN_TARGET_LIMIT);
    *height = (uint32_t)SDL_clamp(pixel_height, 1, TARN_TARGET_LIMIT);
    *scale = tarn_clamp(SDL_GetWindowDisplayScale(window->window), 0.5f, 4);
}

// The project's own UI may be in the middle of a frame, so this borrows the Hub's. Input waits in its queue.
static void show_waiting(TarnAssetProgress progress, void *context) {
    Window *window = context;
    if (!tarn_waiting_is_due(window->shell)) {
        return;
    }
    SDL_PumpEvents();
    TarnShell *shell = window->shell;
    uint32_t width = 0;
    uint32_t height = 0;
    measure(window, &width, &height, &shell->display_scale);
    if (shell->times.frames == 0 || width != shell->width || height != shell->height) {
        if (!tarn_target_resize(window->target, width, height, NULL)) {
            return;
        }
        tarn_target_clear(window->target, tarn_rgba_to_color(tarn_ui_theme(window->hub_ui)->window));
    }
    TarnUiFrame frame = {(float)width, (float)height, tarn_shell_scale(shell), tarn_seconds()};
    if (tarn_target_draw(window->target, tarn_waiting_draw(window->hub_ui, frame, shell->waiting_title, progress),
                         NULL)) {
        tarn_window_present(window->window, window->target, NULL);
    }
    window->must_draw = true;
}

static void resume_project(TarnShell *shell) {
    TarnError problem;
    TarnWaitDisplay outer = tarn_waiting_begin(shell);
    if (!(shell->preferences.reopen_scene && tarn_shell_restore_scene(shell)) &&
        !tarn_project_open_start_scene(shell->editor, &problem)) {
        tarn_log(TARN_LOG_ERROR, "%s", problem.message);
        tarn_ui_toast(shell->ui, TARN_LOG_ERROR, "%s", problem.message);
    }
    tarn_waiting_end(shell, outer);
}

static void show_project(Window *window, TarnEditor *editor) {
    tarn_ui_attach_window(window->hub_ui, NULL);
    tarn_hub_destroy(window->hub);
    window->hub = NULL;
    window->shell = tarn_shell(editor);
    window->shell->window = window->window;
    window->shell->wait_display = (TarnWaitDisplay){show_waiting, window};
    window->must_draw = true;
    window->last_update = tarn_seconds();
    tarn_ui_attach_window(window->shell->ui, window->window);
    tarn_asset_database_set_waker(tarn_editor_asset_database(editor), wake_up);
    tarn_clients_listen(editor, wake_up);
    tarn_recents_add(tarn_editor_directory(editor));
    place_window(window, window->shell->placement, editor_placement);
}

static void save_thumbnail(TarnShell *shell) {
    TarnArena arena = {0};
    const char *directory = tarn_editor_directory(shell->editor);
    TarnTarget *target = tarn_file_info(directory).kind == TARN_FILE_DIRECTORY
                             ? tarn_target_create(THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, NULL)
                             : NULL;
    for (uint32_t position = 0; target && position < tarn_tool_count(); position++) {
        const TarnTool *tool = tarn_tool_at(position);
        if (tool->thumbnail && tool->thumbnail(tarn_shell_tool_at(shell, position), target)) {
            tarn_target_save_png(target, tarn_path_join(&arena, directory, TARN_THUMBNAIL_FILE), NULL);
            break;
        }
    }
    if (target) {
        tarn_target_destroy(target);
    }
    tarn_arena_free(&arena);
}

// For when the editor has to end and cannot ask: after a signal, or the loss of the graphics device.
static void leave_edits_to_recover(TarnShell *shell) {
    tarn_gesture_end(shell->editor);
    if (tarn_editor_leave_journal(shell->editor)) {
        tarn_log(TARN_LOG_WARNING,
                 "the editor had to end; it offers its unsaved edits when the project is next opened");
    } else {
        tarn_log(TARN_LOG_ERROR, "the editor had to end, and not all of its unsaved edits could be kept");
    }
}

static void close_project(Window *window) {
    TarnShell *shell = window->shell;
    if (shell->exit_request == TARN_INTENT_NONE && tarn_editor_has_unsaved_edits(shell->editor)) {
        leave_edits_to_recover(shell);
    }
    tarn_shell_save_session(shell);
    save_thumbnail(shell);
    tarn_ui_attach_window(shell->ui, NULL);
    tarn_editor_destroy(shell->editor);
    window->shell = NULL;
}

static void handle_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN && event->button.timestamp < window->clicks_count_from) {
        return;
    }
    if (event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED && window->shell) {
        // A question must be seen.
        if (SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED) {
            SDL_RestoreWindow(window->window);
        }
        tarn_action_run(window->shell, "file.quit");
    } else if (event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED || event->type == SDL_EVENT_QUIT) {
        window->quitting = true;
    }
    bool is_input = tarn_ui_queue_event(current_ui(window), event, SDL_GetWindowPixelDensity(window->window));
    bool is_about_window = event->type >= SDL_EVENT_WINDOW_FIRST && event->type <= SDL_EVENT_WINDOW_LAST;
    bool is_answer = event->type == SDL_EVENT_USER && event->user.code != WAKE_TO_UPDATE;
    window->must_draw |= is_input || is_about_window || is_answer;
}

static bool wants_frame(const Window *window) {
    TarnUi *ui = current_ui(window);
    if (window->must_draw || window->flags->has_steps || !tarn_ui_status(ui).settled) {
        return true;
    }
    return window->shell &&
           (tarn_shell_needs_frame(window->shell) || tarn_editor_mode(window->shell->editor) == TARN_MODE_PLAY);
}

static double next_frame_time(const Window *window) {
    // Where presenting does not wait for the display, nothing else would keep Play from using a whole core.
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->window));
    double earliest = window->last_frame + 0.9 / (mode && mode->refresh_rate > 0 ? mode->refresh_rate : 60);
    TarnUi *ui = current_ui(window);
    double wake = window->last_frame + tarn_ui_status(ui).wake_time - tarn_ui_frame(ui).time;
    return wants_frame(window) ? earliest : SDL_max(earliest, wake);
}

// Returns when a frame is due, or the editor should be updated.
static void wait_for_work(Window *window) {
    double idle_end = tarn_seconds() + IDLE_SECONDS;
    for (bool woken = false; !window->quitting;) {
        double end = SDL_min(next_frame_time(window), woken && !wants_frame(window) ? 0 : idle_end);
        double seconds = SDL_max(end - tarn_seconds(), 0);
        SDL_Event event;
        bool has_event = SDL_WaitEventTimeout(&event, (Sint32)ceil(seconds * 1000));
        for (; has_event; has_event = SDL_PollEvent(&event)) {
            handle_event(window, &event);
            woken = true;
        }
        if (seconds <= 0 || tarn_seconds() >= end) {
            return;
        }
    }
}

static bool draw_hub(Window *window, TarnError *error) {
    uint32_t width = 0;
    uint32_t height = 0;
    float scale = 0;
    measure(window, &width, &height, &scale);
    TarnUi *ui = window->hub_ui;
    const TarnDrawList *picture = NULL;
    do {
        tarn_ui_begin_frame(
            ui, (TarnUiFrame){(float)width, (float)height, scale * tarn_hub_zoom(window->hub), window->last_frame});
        const char *chosen = tarn_hub_draw(window->hub, ui, true);
        picture = tarn_ui_end_frame(ui);
        // The second half of a double click on a card must not land in the editor.
        window->clicks_count_from = chosen ? SDL_GetTicksNS() + DOUBLE_CLICK_NANOSECONDS : window->clicks_count_from;
        TarnError problem;
        TarnEditor *editor = chosen ? tarn_project_open(chosen, &problem) : NULL;
        if (editor) {
            show_project(window, editor);
            resume_project(window->shell);
            return true;
        }
        if (chosen) {
            tarn_hub_report(window->hub, problem.message);
            window->must_draw = true;
        }
    } while (tarn_ui_status(ui).again);
    return tarn_target_resize(window->target, width, height, error) &&
           tarn_target_draw(window->target, picture, error) &&
           tarn_window_present(window->window, window->target, error);
}

static void follow_shell(Window *window) {
    TarnShell *shell = window->shell;
    const char *title = tarn_shell_title(shell);
    if (!tarn_text_equal(title, SDL_GetWindowTitle(window->window))) {
        SDL_SetWindowTitle(window->window, title);
    }
    if (window->vsync != shell->preferences.vsync) {
        window->vsync = shell->preferences.vsync;
        tarn_window_set_vsync(window->window, window->vsync);
    }
    SDL_WindowFlags state = SDL_GetWindowFlags(window->window);
    shell->placement.maximized = (state & SDL_WINDOW_MAXIMIZED) != 0;
    if (!(state & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED))) {
        SDL_GetWindowSize(window->window, &shell->placement.width, &shell->placement.height);
    }
}

static bool draw_project(Window *window, double elapsed, TarnError *error) {
    TarnShell *shell = window->shell;
    measure(window, &shell->width, &shell->height, &shell->display_scale);
    double delta = SDL_min(elapsed, window->was_moving ? LONGEST_DELTA : FIRST_DELTA);
    shell->time += elapsed - delta;
    bool drawn = true;
    if (SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) {
        tarn_shell_settle(shell, delta, false);
    } else {
        drawn = tarn_shell_draw(shell, delta, window->target, error) &&
                tarn_window_present(window->window, window->target, error);
    }
    follow_shell(window);
    window->was_moving = wants_frame(window);
    window->session_is_stale = true;
    return drawn;
}

static void update_project(Window *window) {
    TarnShell *shell = window->shell;
    double now = tarn_seconds();
    double delta = SDL_min(now - window->last_update, LONGEST_DELTA);
    window->last_update = now;
    tarn_editor_update(shell->editor, window->flags->has_steps ? FIRST_DELTA : delta);
    // With more to do, the loop must come round again at once.
    window->must_draw |= tarn_clients_serve(shell->editor);
    if (window->session_is_stale && now - window->last_frame > SESSION_SAVE_SECONDS) {
        window->session_is_stale = false;
        tarn_shell_save_session(shell);
    }
}

static bool run_frames(Window *window, TarnError *error) {
    while (!window->quitting) {
        wait_for_work(window);
        double now = tarn_seconds();
        if (window->shell) {
            update_project(window);
        }
        if (now < next_frame_time(window)) {
            continue;
        }
        double elapsed = now - window->last_frame;
        window->last_frame = now;
        window->must_draw = false;

        if (!(window->shell ? draw_project(window, elapsed, error) : draw_hub(window, error))) {
            return false;
        }
        if (window->frames++ == 0) {
            tarn_log(TARN_LOG_DEBUG, "the first frame is showing");
        }
        window->quitting |= window->flags->has_steps && window->frames >= window->flags->steps;
        if (window->shell && window->shell->exit_request == TARN_INTENT_CLOSE_PROJECT) {
            close_project(window);
            show_hub(window);
        }
        window->quitting |= window->shell && window->shell->exit_request == TARN_INTENT_QUIT;
    }
    tarn_log(TARN_LOG_DEBUG, "the window drew %llu frames", (unsigned long long)window->frames);
    return !window->flags->screenshot || tarn_target_save_png(window->target, window->flags->screenshot, error);
}

bool tarn_editor_window_run(TarnEditor *editor, bool resume, const TarnRunFlags *flags, TarnError *error) {
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_EnableScreenSaver();
    Window window = {.flags = flags, .vsync = true, .last_frame = tarn_seconds()};
    window.window = SDL_CreateWindow("Tarn", hub_placement.width, hub_placement.height,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN);
    bool attached = window.window ? tarn_window_attach(window.window, error)
                                  : tarn_fail(error, "cannot open a window: %s", SDL_GetError());
    window.target = attached ? tarn_target_create(ICON_SIZE, ICON_SIZE, error) : NULL;
    bool ran = false;
    if (window.target) {
        window.hub_ui = tarn_ui_create();
        SDL_SetWindowMinimumSize(window.window, 640, 400);
        set_icon(&window);
        if (editor) {
            show_project(&window, editor);
        } else {
            show_hub(&window);
        }
        SDL_ShowWindow(window.window);
        if (editor && resume) {
            resume_project(window.shell);
        }
        ran = run_frames(&window, error);
        if (window.shell) {
            close_project(&window);
        }
        tarn_hub_destroy(window.hub);
        tarn_ui_attach_window(window.hub_ui, NULL);
        tarn_ui_destroy(window.hub_ui);
        tarn_target_destroy(window.target);
    } else if (editor) {
        tarn_editor_destroy(editor);
    }
    if (attached) {
        tarn_window_detach(window.window);
    }
    if (window.window) {
        SDL_DestroyWindow(window.window);
    }
    return ran;
}
