// The UI editor's state, which its files share. Rectangles and points are pixels of the previewed screen, unless they
// are said to be the window's.
#pragma once

#include "shell/tool.h"
#include "tools/ui_editor/placement.h"

extern const TarnTool tarn_ui_editor_tool;

// What the palette drags: a preset's name, with its zero byte.
#define TARN_DRAG_UI_PRESET "ui_preset"
#define TARN_UI_EDITOR_GUIDE 0xff4fa3ffu

typedef struct TarnUiEditorSettings {
    TarnVec2 resolution;
    float zoom;     // 0 fits the screen into the panel
    TarnVec2 focus; // the share of the screen that lies in the panel's middle
    bool snap;
    float grid;
    bool scene_behind;
    bool alone;
    bool presets_move;
} TarnUiEditorSettings;

typedef enum TarnCanvasDragKind {
    TARN_CANVAS_IDLE,
    TARN_CANVAS_BOX,
    TARN_CANVAS_MOVE,
    TARN_CANVAS_CARRY, // to another place in a layout, or another parent
    TARN_CANVAS_RESIZE,
    TARN_CANVAS_ANCHOR,
} TarnCanvasDragKind;

// A dot on the selected element or its anchors. For each axis: -1 is the start, 1 the end, and 0 neither or both.
typedef struct TarnCanvasHandle {
    const char *id;
    TarnCanvasDragKind kind;
    int sides[2];
    TarnVec2 point; // in the window
} TarnCanvasHandle;

#define TARN_CANVAS_HANDLES 13

typedef struct TarnCanvasDrag {
    TarnCanvasDragKind kind;
    uint64_t world_serial;
    bool moved;
    bool in_gesture;
    TarnCanvasHandle handle;
    TarnVec2 press;
    TarnRect start; // of all that is dragged
    TarnAnchors anchors;
    TarnVec2 sent; // units moved so far
    bool has_guide[2];
    float guides[2];
} TarnCanvasDrag;

// Where something that is let go of would land.
typedef struct TarnLanding {
    TarnEntity parent; // null if there is no canvas yet
    uint32_t index;    // among its children, without those that are carried
    TarnVec2 point;
    TarnRect room;
    TarnRect gap; // a line between two children of a layout; else all zero
} TarnLanding;

typedef struct TarnUiEditor {
    TarnShell *shell;
    TarnEditor *editor;
    TarnUi *ui;
    TarnUiEditorSettings *settings;
    TarnWorld *world;

    TARN_ARRAY(TarnEntity) canvases; // all of the world's, shown or not
    uint64_t canvases_key[2];
    TarnId screen; // the canvas that is being worked on
    TarnGuiTree tree;
    // The selected elements that are shown, with no selected ancestor. The active one is last.
    TARN_ARRAY(TarnEntity) chosen;

    TarnRect rect;   // of the picture, in the window
    TarnVec2 corner; // of the screen, in the window
    float zoom;
    TarnTarget *picture;
    TarnTarget *backdrop;
    TarnId backdrop_key;
    TarnDrawList list;
    TarnError error;

    TarnCanvasDrag drag;
    TarnId captioned; // whose text is being typed
    bool was_drawn;
    bool was_playing;
    bool returns_after_play;
} TarnUiEditor;

// ui_editor.c. Any command leaves the tree stale, until it is refreshed.
TarnUiEditor *tarn_ui_editor(TarnEditor *editor);
void tarn_ui_editor_refresh(TarnUiEditor *panel);
// NULL if nothing is chosen.
const TarnGuiNode *tarn_ui_editor_active(const TarnUiEditor *panel);
// With the screen's size, and for the second also the chosen elements as "entities".
TarnRequest tarn_ui_editor_request(const TarnUiEditor *panel, const char *method);
TarnRequest tarn_ui_editor_request_chosen(const TarnUiEditor *panel, const char *method);
void tarn_request_vec2(TarnRequest *request, const char *key, TarnVec2 vector);

// view.c
void tarn_canvas_navigate(TarnUiEditor *panel, const TarnUiArea *area);
void tarn_canvas_show(TarnUiEditor *panel);
void tarn_canvas_render(TarnUiEditor *panel);
TarnVec2 tarn_canvas_from_window(const TarnUiEditor *panel, TarnVec2 point);
TarnRect tarn_canvas_to_window(const TarnUiEditor *panel, TarnRect rect);

// picking.c
const TarnGuiNode *tarn_canvas_pick(const TarnUiEditor *panel, TarnVec2 point);
uint32_t tarn_canvas_handles(const TarnUiEditor *panel, TarnCanvasHandle handles[TARN_CANVAS_HANDLES]);
bool tarn_canvas_handle_at(const TarnUiEditor *panel, TarnVec2 window_point, TarnCanvasHandle *handle);
// With `carries`, the chosen elements are what is let go of.
TarnLanding tarn_canvas_landing(const TarnUiEditor *panel, TarnVec2 point, bool carries);
// The correction that brings one of these places along an axis onto a neighbour's edge or middle, or else the first of
// them onto the grid. It notes the guide in the drag.
float tarn_canvas_snap(TarnUiEditor *panel, int axis, const float *places, uint32_t count);

// pointer.c
void tarn_canvas_pointer(TarnUiEditor *panel, const TarnUiArea *area);
void tarn_canvas_cancel(TarnUiEditor *panel);
// Moves entities to the landing, inside the caller's gesture.
bool tarn_canvas_land(TarnUiEditor *panel, const TarnEntity *entities, uint32_t count, TarnLanding landing);

// overlay.c
void tarn_canvas_draw_overlay(TarnUiEditor *panel, const TarnUiArea *area);
void tarn_canvas_draw_landing(TarnUiEditor *panel, TarnLanding landing);

// palette.c. Take drops while the picture's area is the last widget; it returns whether one hovers.
void tarn_ui_editor_palette(TarnUiEditor *panel);
bool tarn_ui_editor_take_drops(TarnUiEditor *panel, TarnVec2 window_point);

// toolbar.c and calls.c
void tarn_ui_editor_toolbar(TarnUiEditor *panel);
void tarn_ui_editor_popups(TarnUiEditor *panel);
// "GuiButton" or another component whose "text" is the element's caption; NULL if it has none.
const TarnComponent *tarn_caption_component(const TarnGuiNode *node);
void tarn_ui_editor_calls(TarnUiEditor *panel);
