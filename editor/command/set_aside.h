// Scenes that wait, with their unsaved edits and their history, while a prefab is edited. prefab.open sets the open
// scene aside, and prefab.close goes back to it.
#pragma once

#include "command/editor.h"

uint32_t tarn_editor_aside_count(const TarnEditor *editor);
// From the outermost on. NULL for a scene that has never been saved.
const char *tarn_editor_aside_path(const TarnEditor *editor, uint32_t position);
bool tarn_editor_aside_is_modified(const TarnEditor *editor, uint32_t position);
// In the open scene, or in one that waits.
bool tarn_editor_has_unsaved_edits(const TarnEditor *editor);
// Whether the open file is a prefab, however it was opened.
bool tarn_editor_edits_prefab(const TarnEditor *editor);
// The one entity at the top of the open prefab. Null for a scene, and if there are several.
TarnEntity tarn_editor_prefab_root(const TarnEditor *editor);
