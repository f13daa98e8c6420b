// What the asset commands hand on when their asset is a script or a data asset.
#pragma once

#include "command/command.h"

// Moves a file or a folder. If that gives a script another name, its values follow in every scene, prefab and data
// asset, and in the open scene.
bool tarn_call_move_with_scripts(TarnCall *call, const char *from, const char *to);
// asset.set.
bool tarn_call_set_data(TarnCall *call, const char *path);
