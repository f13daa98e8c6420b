// Collects the project's changed paths on a thread of its own, and holds each back until it has settled.
#pragma once

#include "import/importer.h"

typedef struct TarnWatcher TarnWatcher;

// Where the system cannot watch, it warns, and the watcher reports nothing. All calls take NULL.
TarnWatcher *tarn_watcher_create(const char *directory);
void tarn_watcher_destroy(TarnWatcher *watcher);
// A project-relative folder, "" for the project's own, without its subfolders.
void tarn_watcher_add_folder(TarnWatcher *watcher, const char *folder);
void tarn_watcher_set_waker(TarnWatcher *watcher, void (*wake)(void));
// Reports the path again after that time.
void tarn_watcher_remind(TarnWatcher *watcher, const char *path, double seconds);
// Appends the paths that have settled, or all that have changed. The path "" means that anything may have.
void tarn_watcher_take(TarnWatcher *watcher, bool settled_only, TarnArena *arena, TarnTextList *paths);
