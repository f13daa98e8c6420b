// The Create menu: one entry for each preset, shared by the menu bar, the hierarchy and the viewport.
#pragma once

#include "command/editor.h"
#include "ui/context.h"

// Fills an open popup or menu with "empty", and a submenu for each category, such as "Shapes/box". With a parent, the
// new entity goes to that parent's origin; without one, in front of the editor's camera. It becomes the selection.
// "Mesh" first asks for its asset, in a dialog that the viewport's files show.
void tarn_create_menu_items(TarnUi *ui, TarnEditor *editor, TarnEntity parent);
