// A world's UI, laid out for one screen. Needs no graphics device. All lengths here are pixels.
#pragma once

#include "render/draw_list.h"

#include <tarn/game_ui.h>
#include <tarn/query.h>

struct TarnTarget;

// A singleton of a playing world.
typedef struct TarnGuiState {
    TarnEntityRef hovered;
    TarnEntityRef pressed;
    uint32_t pressed_bar;
    float grab;
    TarnEntityRef typing;
    uint32_t caret;
    uint32_t anchor;
    float text_scroll;
    float blink;
    uint32_t held_control;
    uint32_t held_direction;
    float repeat_in;
    TarnEntityRef binding;
    float binding_left;
    bool pointer_seen;
    bool pointer_leads;
} TarnGuiState;

TARN_DECLARE_COMPONENT(TarnGuiState);

// An entity is one control at most: the first of these that it has.
typedef enum TarnGuiControl {
    TARN_GUI_NO_CONTROL,
    TARN_GUI_BUTTON,
    TARN_GUI_TOGGLE,
    TARN_GUI_SLIDER,
    TARN_GUI_TEXT_INPUT,
    TARN_GUI_SCROLL_VIEW,
} TarnGuiControl;

// Its pointers last until the world's structure changes. Arrays of two are by axis.
typedef struct TarnGuiNode {
    TarnEntity entity;
    TarnId id;
    uint32_t canvas; // these three are positions in the tree; a canvas is its own parent
    uint32_t parent;
    uint32_t end; // of its subtree, and so its next sibling if it has one
    TarnGuiControl control;
    TarnGuiElement element;
    const TarnGuiStyle *style;
    const TarnGuiLayout *layout;
    const TarnGuiPanel *panel;
    const TarnGuiImage *image;
    const TarnGuiText *text;
    const TarnGuiProgressBar *progress;

    union {
        const TarnGuiButton *button;
        const TarnGuiToggle *toggle;
        const TarnGuiSlider *slider;
        const TarnGuiTextInput *input;
        const TarnGuiScrollView *scroll;
    };

    float scale;   // pixels in a unit
    float opacity; // with that of its ancestors, as is the next
    bool interactive;
    bool holds_controls;

    float content[2]; // what its children need, with the padding
    float wanted[2];
    float start[2];
    float length[2];
    float scroll_range[2];
    TarnRect rect;
    TarnRect clip; // what its ancestors leave of the screen
} TarnGuiNode;

// All zero is empty.
typedef struct TarnGuiOrderedCanvas {
    const TarnWorld *world;
    TarnEntity entity;
    int32_t order;
} TarnGuiOrderedCanvas;

typedef struct TarnGuiTree {
    TarnWorld *world;
    TARN_ARRAY(TarnGuiNode) nodes;             // in the order of drawing: parents before children
    TARN_ARRAY(uint32_t) positions;            // by entity index; stale for an entity that has no node
    TARN_ARRAY(TarnGuiOrderedCanvas) canvases; // while it is built
    TarnVec2 size;
    uint64_t revision; // the world's, when it was built
    uint64_t structure_revision;
} TarnGuiTree;

void tarn_gui_tree_build(TarnGuiTree *tree, TarnWorld *world, TarnVec2 size);
// For editing: one canvas alone, enabled or not. With null, the elements that have no canvas above them, on a canvas
// that is no entity. Such a tree answers no questions about input.
void tarn_gui_tree_build_one(TarnGuiTree *tree, TarnWorld *world, TarnVec2 size, TarnEntity canvas);
// Enlarges a finished layout and moves its screen to `corner`, for drawing.
void tarn_gui_tree_magnify(TarnGuiTree *tree, float zoom, TarnVec2 corner);
// Over what the target shows.
bool tarn_gui_tree_draw(const TarnGuiTree *tree, struct TarnTarget *target, TarnError *error);
void tarn_gui_tree_free(TarnGuiTree *tree);
// NULL for what is not shown.
const TarnGuiNode *tarn_gui_tree_find(const TarnGuiTree *tree, TarnEntity entity);
// NULL for a canvas.
const TarnGuiNode *tarn_gui_parent(const TarnGuiTree *tree, const TarnGuiNode *node);
// "canvas", "button", "text" and so on.
const char *tarn_gui_kind(const TarnGuiTree *tree, const TarnGuiNode *node);
// What takes a click at that point: a control, or else a panel or a modal canvas. NULL if the game does.
const TarnGuiNode *tarn_gui_hit(const TarnGuiTree *tree, TarnVec2 point);
// The canvas that keyboard and gamepads drive, and its focus. Either may be NULL.
const TarnGuiNode *tarn_gui_menu(const TarnGuiTree *tree);
const TarnGuiNode *tarn_gui_menu_focus(const TarnGuiTree *tree, const TarnGuiNode *menu);
// That, unless a text input on a HUD above it has the keyboard.
const TarnGuiNode *tarn_gui_tree_focus(const TarnGuiTree *tree);
bool tarn_gui_is_focusable(const TarnGuiNode *node);
// The canvas that the entity is or lies below, or null.
TarnEntity tarn_gui_canvas_of(const TarnWorld *world, TarnEntity entity);

static inline float tarn_gui_axis(TarnVec2 vector, int axis) {
    return axis == 0 ? vector.x : vector.y;
}
