// Keeps the open scene in step with its file.
#pragma once

#include "command/editor.h"

// The file has changed on disk while the scene has unsaved edits. The command scene.resolve settles it.
bool tarn_open_scene_has_conflict(TarnEditor *editor);

// Goes along if the file has moved.
void tarn_open_scene_follow(TarnEditor *editor);
// The same, and reloads it if it has changed and nothing would be lost.
void tarn_open_scene_check(TarnEditor *editor);
// The editor itself has changed this file, which held `content_before`, in a way that the open scene needs no reload
// for.
void tarn_open_scene_accept_rewrite(TarnEditor *editor, const char *path, TarnId content_before);
