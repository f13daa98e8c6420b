// Tools: the panels of the editor. One file declares a tool, and so puts it in the dock and the Window menu.
//
//     TARN_TOOL(tarn_notes_tool, .name = "notes", .title = "Notes", .icon = TARN_ICON_EDIT,
//               .place = TARN_PLACE_BOTTOM, .settings = &notes_settings_type, .draw = draw_notes);
#pragma once

#include "render/target.h"
#include "shell/shell.h"

// Where a tool is in the default layout. Tools in one place are tabs, in their `order`.
typedef enum TarnToolPlace {
    TARN_PLACE_FLOATING,
    TARN_PLACE_CENTER,
    TARN_PLACE_LEFT,
    TARN_PLACE_RIGHT,
    TARN_PLACE_BOTTOM
} TarnToolPlace;

typedef struct TarnTool TarnTool;

// One tool in one editor. It stays at its address until the editor closes.
typedef struct TarnToolContext {
    const TarnTool *tool;
    TarnShell *shell;
    TarnEditor *editor;
    TarnUi *ui;
    // The tool's settings struct. Change it freely: it is saved in .tarn/ when it differs, and is no undo step. The
    // commands tool.get and tool.set reach it too, and may change it between frames.
    void *settings;
    void *state; // `state_size` bytes, zero at first
} TarnToolContext;

// All functions but `draw` may be NULL.
struct TarnTool {
    const char *name; // starts its widgets' ids
    const char *title;
    TarnIcon icon;
    const char *shortcut; // shows it; may be NULL
    TarnToolPlace place;
    int32_t order;
    bool starts_closed;
    TarnVec2 floating_size;
    bool no_padding;
    bool no_scroll;
    const TarnStruct *settings; // may be NULL
    size_t state_size;
    const char *edits[4]; // the types of asset that it opens: see tools/asset_tool/asset_tool.h

    // On first use, with the settings loaded.
    void (*init)(TarnToolContext *context);
    // While the editor closes, before its worlds and assets go.
    void (*destroy)(TarnToolContext *context);
    // When it has been opened on another asset.
    void (*opened)(TarnToolContext *context);
    // Fills the panel, while it is visible. It may run several times for one picture, and with no graphics device.
    void (*draw)(TarnToolContext *context);
    // In each frame, visible or not, after all panels and under the tool's id: for modals and popups that actions open.
    void (*update)(TarnToolContext *context);
    // Adds to the window's toolbar, left of the Play buttons, or to the right end of its status bar, visible or not.
    void (*toolbar)(TarnToolContext *context);
    void (*status)(TarnToolContext *context);
    // Once for each picture in which the panel is visible, after its last `draw` and with the device open: fills the
    // targets that `draw` showed.
    void (*render)(TarnToolContext *context);
    // Draws the picture by which the Hub shows the project. Returns false if it has none.
    bool (*thumbnail)(TarnToolContext *context, TarnTarget *target);
};

void tarn_tool_register(const TarnTool *tool);
const TarnTool *tarn_tool_find(const char *name);
// In order of place, `order` and name.
uint32_t tarn_tool_count(void);
const TarnTool *tarn_tool_at(uint32_t position);

// clang-format off
#define TARN_TOOL(variable, ...)                                                                                       \
    extern const TarnTool variable;                                                                                    \
    TARN_AT_LOAD(register_##variable) {                                                                                \
        tarn_tool_register(&variable);                                                                                 \
    }                                                                                                                  \
    const TarnTool variable = {__VA_ARGS__}
// clang-format on

// How a tool's commands and other tools reach it, shown or not. Runs `init` if that has not happened yet.
TarnToolContext *tarn_tool_context(TarnEditor *editor, const TarnTool *tool);
// Opens it, brings it to the front and gives it the focus.
void tarn_tool_show(TarnEditor *editor, const TarnTool *tool);
bool tarn_tool_is_visible(TarnEditor *editor, const TarnTool *tool);
