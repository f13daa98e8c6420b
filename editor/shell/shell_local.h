// What the files of the shell share.
#pragma once

#include "asset/assets.h"
#include "shell/action.h"
#include "shell/dialog.h"
#include "shell/file_dialog.h"
#include "shell/hub.h"
#include "shell/preferences.h"
#include "shell/tool.h"

// What happens once unsaved edits are out of the way.
typedef enum TarnShellIntent {
    TARN_INTENT_NONE,
    TARN_INTENT_NEW_SCENE,
    TARN_INTENT_OPEN_SCENE,
    TARN_INTENT_CLOSE_PREFAB,
    TARN_INTENT_CLOSE_PROJECT,
    TARN_INTENT_QUIT
} TarnShellIntent;

typedef struct TarnLeaving {
    TarnShellIntent intent;
    TarnString scene;
    bool asking;
} TarnLeaving;

typedef enum TarnBuildStage {
    TARN_BUILD_ASKING,
    TARN_BUILD_ANNOUNCED, // waits for a picture that says so, since building blocks
    TARN_BUILD_FINISHED
} TarnBuildStage;

typedef struct TarnBuildDialog {
    bool open;
    TarnBuildStage stage;
    uint64_t announced_frame;
    TarnBuffer folder;
    bool archive;
    TarnBuffer message;      // why it failed
    TarnJsonDocument result; // while it is finished
} TarnBuildDialog;

typedef struct TarnWindowPlacement {
    int32_t width, height; // window coordinates; 0 if unknown
    bool maximized;
} TarnWindowPlacement;

typedef struct TarnStatusMessage {
    uint64_t sequence; // of the last log entry looked at
    TarnSeverity severity;
    TarnBuffer text;
} TarnStatusMessage;

typedef struct TarnToolInstance {
    TarnToolContext context;
    bool initialized;
    bool drawn; // in the last frame
} TarnToolInstance;

struct TarnShell {
    TarnEditor *editor;
    bool recovery_offered;
    bool asked_for_trust;
    bool told_of_other_editor;
    TarnUi *ui; // NULL until first use
    TarnDock *dock;
    TarnToolInstance *tools; // in the order of tarn_tool_at
    TarnPreferences preferences;
    TarnUiChord (*keys)[TARN_ACTION_KEYS]; // in the order of tarn_action_at

    SDL_Window *window;           // may be NULL
    const char *waiting_title;    // NULL for the usual one
    TarnWaitDisplay wait_display; // the window's; see waiting.h
    double waiting_due;
    TarnWindowPlacement placement;
    uint32_t width, height; // pixels
    float display_scale;
    double time, delta;
    bool in_frame;
    bool drawing;
    bool frame_requested;
    uint64_t shown_revision;
    TarnShellTimes times;

    TarnJsonDocument session; // as it was loaded; no root if there was none
    TarnId saved_session;     // a hash of the text

    TarnStatusMessage status;
    TarnLeaving leaving;
    TarnShellIntent exit_request; // for the window to carry out
    TarnHub *hub;                 // with no window, what Close Project shows
    TarnFileDialog *file_dialog;
    void (*file_chosen)(TarnShell *shell, const char *path);
    TarnBuildDialog build;
    bool palette_requested;
    const char *last_palette_action;
    bool about_open;
    bool play_from_start; // the Play button runs the game's start scene
};

// frame.c

// Lets `delta` seconds pass, and runs frames until the picture is the one to show.
const TarnDrawList *tarn_shell_settle(TarnShell *shell, double delta, bool drawing);
// Settles, and draws the whole editor into the target.
bool tarn_shell_draw(TarnShell *shell, double delta, TarnTarget *target, TarnError *error);
bool tarn_shell_needs_frame(TarnShell *shell);
// "main.scene.json", or "Untitled".
const char *tarn_shell_scene_name(const TarnShell *shell);
// For the window. Lasts for the frame.
const char *tarn_shell_title(TarnShell *shell);

// bars.c
void tarn_shell_draw_toolbar(TarnShell *shell);
void tarn_shell_draw_status_bar(TarnShell *shell);
TarnRgba tarn_shell_play_color(const TarnShell *shell);

// tool.c
void tarn_shell_create_tools(TarnShell *shell);
void tarn_shell_destroy_tools(TarnShell *shell);
TarnToolContext *tarn_shell_tool_at(TarnShell *shell, uint32_t position);
void tarn_shell_reset_layout(TarnShell *shell);
// Opens a tool where the default layout has it.
void tarn_shell_place_tool(TarnShell *shell, const TarnTool *tool);
void tarn_shell_draw_dock(TarnShell *shell);

// action.c and menus.c
// An unknown name is a panic.
const TarnAction *tarn_action_get(const char *name);
void tarn_shell_load_keys(TarnShell *shell);
void tarn_shell_handle_keys(TarnShell *shell);
void tarn_shell_draw_menu_bar(TarnShell *shell);
const char *tarn_action_label(TarnShell *shell, const TarnAction *action);

// The dialogs, in their own files.
void tarn_shell_draw_palette(TarnShell *shell);
void tarn_shell_draw_about(TarnShell *shell);
void tarn_shell_draw_scene_dialogs(TarnShell *shell);
void tarn_shell_draw_recovery_dialog(TarnShell *shell);
// Returns whether it shows.
bool tarn_shell_draw_trust_dialog(TarnShell *shell);
void tarn_shell_draw_build_dialog(TarnShell *shell);

// file_commands.c

// Carries out the intent, after asking about unsaved edits. `scene` is for opening one.
void tarn_shell_leave(TarnShell *shell, TarnShellIntent intent, const char *scene);

// session.c
void tarn_shell_load_session(TarnShell *shell);
// Writes only if something has changed.
void tarn_shell_save_session(TarnShell *shell);
// Opens the scene that was open last time, with its selection. Returns false if there is none, or it does not load.
bool tarn_shell_restore_scene(TarnShell *shell);

// shell.c

// Runs a command whose one parameter is a string, or that has none if `key` is NULL; as tarn_shell_send.
bool tarn_shell_send_text(TarnShell *shell, const char *method, const char *key, const char *value);
// For the commands that send input or replace what a frame is showing.
const char *tarn_shell_unless_in_frame(TarnEditor *editor);
