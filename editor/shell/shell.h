// The editor's face: menus, toolbar, docked tools and dialogs. It works with no window and no graphics device.
#pragma once

#include "command/command.h"
#include "ui/ui.h"

typedef struct TarnShell TarnShell;

// Made on first use, so an editor that shows nothing pays nothing. It goes with its editor.
TarnShell *tarn_shell(TarnEditor *editor);
TarnEditor *tarn_shell_editor(const TarnShell *shell);
// Also for the clipboard, which is the shell's own when there is no window, and for toasts.
TarnUi *tarn_shell_ui(const TarnShell *shell);

// Pixels in a logical unit.
float tarn_shell_scale(const TarnShell *shell);
// Seconds since the frame before; 0 for the extra frames that settle one picture, and small after a sleep. With no
// window, time passes only in ui.wait.
double tarn_shell_delta(const TarnShell *shell);
// Whether this frame will be seen, in the window or a screenshot. Only then may a tool touch the graphics device.
bool tarn_shell_is_drawing(const TarnShell *shell);
// Whether somebody may be watching, in real time.
bool tarn_shell_has_window(const TarnShell *shell);
// An idle editor draws nothing. Input, commands and log entries wake it; whatever moves by itself calls this in each
// frame, or tarn_ui_wake_in for a slower pace.
void tarn_shell_request_frame(TarnShell *shell);

typedef struct TarnShellTimes {
    uint64_t frames;      // pictures shown so far
    double frame_seconds; // all work for the last one, without the sleep before it
    double ui_seconds;    // the part of that spent on widgets
} TarnShellTimes;

TarnShellTimes tarn_shell_times(const TarnShell *shell);

// Runs the request's command as tarn_request_send does, and also shows a failure as a toast.
bool tarn_shell_send(TarnRequest *request, TarnJsonDocument *result);

// Opens a scene or prefab, after asking what to do with unsaved edits.
void tarn_shell_open_scene(TarnShell *shell, const char *path);

typedef enum TarnFileDialogKind {
    TARN_DIALOG_OPEN,
    TARN_DIALOG_SAVE,
    TARN_DIALOG_FOLDER
} TarnFileDialogKind;

// The strings are copied.
typedef struct TarnFileDialogOptions {
    TarnFileDialogKind kind;
    const char *title;
    const char *start;   // a folder, or a file to suggest; relative to the project. NULL: the project's folder
    const char *endings; // "glb;gltf" or "scene.json"; NULL for any file. Saving adds the first if it is missing
    bool many;           // lets several files be opened: `chosen` runs for each
    // Runs in a later frame with an absolute path, unless the dialog is cancelled.
    void (*chosen)(TarnShell *shell, const char *path);
} TarnFileDialogOptions;

// The desktop's own dialog, or where there is none a built-in one whose widgets are under "file_dialog/".
void tarn_shell_choose_file(TarnShell *shell, TarnFileDialogOptions options);

// What tools drag to each other, for tarn_ui_set_drag and tarn_ui_drop_target.
#define TARN_DRAG_ENTITIES "entities" // an array of TarnId
#define TARN_DRAG_ASSETS "assets"     // an array of TarnAssetRef
