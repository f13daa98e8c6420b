// What the files of the game's UI share.
#pragma once

#include "game_ui/tree.h"
#include "input/events.h"
#include "render/placed.h"
#include "render/stage/textures.h"

#include <tarn/asset.h>
#include <tarn/hierarchy.h>

// The room beside a scroll view's children for its bar, in units.
#define GUI_BAR_ROOM 14.0f

typedef struct GuiPicture {
    TarnAssetRef reference;
    TarnAssetHandle handle;
    const TarnTexture *texture; // NULL if it cannot be read
    uint64_t uploaded_version;
    TarnSharedTexture *uploaded;
} GuiPicture;

// Nothing here outlasts a frame but caches: the state is in components.
typedef struct Gui {
    TarnAssets *assets;
    TarnQuery *canvases;
    TarnGuiTree played; // for the input's view size
    TarnGuiTree drawn;  // apart from that, so that drawing cannot change a run
    TARN_ARRAY(TarnGuiEvent) events;
    TARN_ARRAY(GuiPicture) pictures;
    TarnDrawList list;
    TarnBuffer formatted; // for tarn_gui_set_text
} Gui;

// The UI while it takes input.
typedef struct GuiTurn {
    TarnWorld *world;
    Gui *gui;
    TarnGuiTree *tree;
    TarnGuiState *state;
} GuiTurn;

// game_ui.c
Gui *tarn_gui_of(TarnWorld *world);
bool tarn_gui_has_canvas(TarnWorld *world);
// NULL for an image with no texture. It lasts until the next call.
GuiPicture *tarn_gui_picture(TarnWorld *world, const TarnGuiImage *image);

// layout.c
void tarn_gui_lay_out(TarnGuiTree *tree);

// metrics.c: the sizes and parts of elements, which layout, input and drawing agree on.
float tarn_gui_em(const TarnGuiNode *node);
const TarnTextLayout *tarn_gui_caption(TarnWorld *world, const TarnGuiNode *node, const char *text, bool bold);
// Its GuiText, wrapped to `width` if that is not 0.
const TarnTextLayout *tarn_gui_text(TarnWorld *world, const TarnGuiNode *node, float width);
// What a text input shows, and between offsets in that and in its text.
const TarnTextLayout *tarn_gui_typed(TarnWorld *world, const TarnGuiNode *node);
uint32_t tarn_gui_shown_offset(const TarnGuiNode *node, uint32_t offset);
uint32_t tarn_gui_text_offset(const TarnGuiNode *node, uint32_t shown);
// Without its children. Widths are settled before heights are asked for.
float tarn_gui_own_length(TarnWorld *world, const TarnGuiNode *node, int axis);
TarnRect tarn_gui_typing_rect(const TarnGuiNode *node);
// The line along which the middle of a slider's knob moves.
TarnRect tarn_gui_slider_track(const TarnGuiNode *node);
float tarn_gui_slider_share(const TarnGuiSlider *slider);
float tarn_gui_scrolled(const TarnGuiNode *node, int axis);
// Empty where there is nothing to scroll.
TarnRect tarn_gui_bar(const TarnGuiNode *node, int axis);
TarnRect tarn_gui_thumb(const TarnGuiNode *node, int axis);

// controls.c
void tarn_gui_send(GuiTurn *turn, TarnGuiEventKind kind, const TarnGuiNode *node, float value);
const TarnGuiNode *tarn_gui_node_of(const GuiTurn *turn, TarnEntityRef reference);
void tarn_gui_activate(GuiTurn *turn, const TarnGuiNode *node);
void tarn_gui_slide(GuiTurn *turn, const TarnGuiNode *node, float value);
// Returns whether it moved. Nodes stay where they are in the tree, with new rectangles.
bool tarn_gui_scroll_to(GuiTurn *turn, const TarnGuiNode *node, int axis, float scrolled);
void tarn_gui_reveal(GuiTurn *turn, const TarnGuiNode *node);
// Returns whether the focus was elsewhere.
bool tarn_gui_move_focus(GuiTurn *turn, const TarnGuiNode *node);

// Each returns whether the event is the UI's.
bool tarn_gui_take_pointer(GuiTurn *turn, const TarnReceivedEvent *received);
bool tarn_gui_take_typing(GuiTurn *turn, const TarnReceivedEvent *received);
bool tarn_gui_take_navigation(GuiTurn *turn, const TarnReceivedEvent *received);

// navigation.c
void tarn_gui_repeat_navigation(GuiTurn *turn, float seconds);

// typing.c
// With NULL, nothing takes typing.
void tarn_gui_start_typing(GuiTurn *turn, const TarnGuiNode *node);
// Follows the focus, and whatever the game has done to the text.
void tarn_gui_settle_typing(GuiTurn *turn);
void tarn_gui_point_caret(GuiTurn *turn, const TarnGuiNode *node, TarnVec2 point, bool extends);

// draw_image.c
void tarn_gui_draw_image(TarnWorld *world, TarnDrawList *list, const TarnGuiNode *node, TarnRgba tint);

// key_binding.c
void tarn_gui_await_key(GuiTurn *turn, const TarnGuiNode *node);
// While a button waits for a key, every press is the UI's.
bool tarn_gui_take_key(GuiTurn *turn, const TarnReceivedEvent *received);
void tarn_gui_show_bindings(GuiTurn *turn, float seconds);
