// The journal: every finished edit goes to a file before it is acknowledged, so that a crash loses none.
//
// Each editor has a file of its own in .tarn/journal/, locked while it runs and removed when it closes. So a locked
// file is another editor, and an unlocked one is what a crash left behind.
#pragma once

#include "command/editor.h"

// The scene of the newest crash that left unsaved edits: its path, or "" if it had no file. NULL if there is none.
// The commands scene.recover and scene.forget_recovery deal with it.
const char *tarn_editor_recoverable_scene(const TarnEditor *editor);
// The process id of another editor that had the project open when this one started, or 0.
uint32_t tarn_editor_other_process(const TarnEditor *editor);
// Just before closing an editor that cannot ask about its unsaved edits: leaves them to be recovered, as a crash does.
// Returns false if the journal does not hold them all.
bool tarn_editor_leave_journal(TarnEditor *editor);
