// The Create menu: one entry for each preset, shared by the menu bar, the hierarchy and the viewport.
#pragma once

#include "command/editor.h"
#include "ui/context.h"

// Fills an open popup or menu with "empty", and a submenu for each category, such as "Shapes/box". With a parent, the
// new entity goes to that parent's origin; without one, in front of the editor's camera. It becomes the selection.
// "Mesh" first asks for its asset.
void tarn_create_menu_items(TarnUi *ui, TarnEditor *editor, TarnEntity parent);
// The same for a point of the viewport, in the window's pixels.
void tarn_create_menu_items_at(TarnUi *ui, TarnEditor *editor, TarnVec2 point);
// Once a frame: the dialog "mesh_dialog", while it is asking.
void tarn_create_menu_dialog(TarnUi *ui, TarnEditor *editor);
