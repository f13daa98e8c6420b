// Writing prefab files from what is in a scene. All of this runs inside an undoable command.
#pragma once

#include "command/editor.h"
#include "scene/overrides.h"

// Writes the subtree to a new file, and makes it an instance of that.
bool tarn_prefab_create(TarnEditor *editor, TarnEntity root, const char *path, TarnAssetRef *asset, TarnError *error);
// Moves overrides of one entity, none of them a child, into `level`: its instance's prefab, or one nested in that.
bool tarn_prefab_apply_overrides(TarnEditor *editor, const TarnOverrides *overrides, TarnAssetRef level,
                                 TarnError *error);
// Moves all of an instance's overrides into its prefab, but for the root's rotation.
bool tarn_prefab_apply_instance(TarnEditor *editor, TarnEntity root, TarnError *error);
