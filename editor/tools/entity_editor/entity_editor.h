// A prefab that is edited alone. The viewport and the UI editor show it, below the bar that leads back.
#pragma once

#include "shell/shell.h"

// Runs prefab.open, and shows the prefab in the tool that suits it, whose name it returns. NULL if that failed.
const char *tarn_show_prefab(TarnEditor *editor, TarnAssetRef prefab, TarnError *error);
// A toolbar "prefab", while the open file is one.
void tarn_prefab_bar(TarnShell *shell, bool has_stage);
// Whether the world has UI, and nothing else to see.
bool tarn_world_is_only_ui(TarnWorld *world);
// Around all that the world draws; a metre's cube on the ground if that is nothing.
TarnAabb tarn_prefab_bounds(TarnWorld *world);
