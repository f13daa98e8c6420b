// Where elements lie on a screen, as the commands and the panel both see it. Lengths are the pixels of that screen.
#pragma once

#include "command/command.h"
#include "game_ui/tree.h"

// The shares of the parent at which an element's edges are tied. They are one point unless it stretches.
typedef struct TarnAnchors {
    TarnVec2 min;
    TarnVec2 max;
} TarnAnchors;

TarnAnchors tarn_element_anchors(const TarnGuiElement *element);
// Whether its parent's layout places it, so that its anchor is unused.
bool tarn_element_is_in_flow(const TarnGuiTree *tree, const TarnGuiNode *node);
bool tarn_element_is_container(const TarnGuiTree *tree, const TarnGuiNode *node);
TarnRect tarn_rect_union(TarnRect a, TarnRect b);

// Numbers its name, names the undo step after it, and gives its "id".
void tarn_call_finish_element(TarnCall *call, TarnEntity entity);

// The ready-made screens of game_ui.add_screen. Ended by NULL.
extern const char *const tarn_ui_screen_names[];
