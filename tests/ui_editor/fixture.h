// The UI editor on an empty scene. Elements are named by their paths.
#pragma once

#include "support/editor/ui.h"

TarnEditor *open_ui_editor(void);
// The widget that stands for an element on the canvas.
const char *element(TarnEditor *editor, const char *path);
// The window's pixel at which a pixel of the previewed screen is shown.
TarnVec2 on_screen(TarnEditor *editor, float x, float y);
// As the game would lay it out at 1280 by 720.
TarnRect rect_of(TarnEditor *editor, const char *path);
// Such as "GuiElement.offset", as JSON.
const char *field_of(TarnEditor *editor, const char *path, const char *field);
bool is_enabled(TarnEditor *editor, const char *path);
// In a paused game: a click, and the frames in which it takes effect.
void click_in_game(TarnEditor *editor, const char *path);
