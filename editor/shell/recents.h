// The projects that this user has opened, kept in the XDG state folder.
#pragma once

#include "command/editor.h"

#define TARN_MAX_RECENTS 32
// In the project's folder.
#define TARN_THUMBNAIL_FILE ".tarn/thumbnail.png"

typedef struct TarnRecent {
    const char *path;
    const char *name; // when it was last opened
    int64_t opened;   // seconds since 1970; 0 if unknown
    bool missing;
} TarnRecent;

// Newest first. All zero is empty.
typedef struct TarnRecents {
    TarnRecent items[TARN_MAX_RECENTS];
    uint32_t count;
    TarnArena arena;
} TarnRecents;

// Gives what can be read of the list, with a warning if that is not all.
void tarn_recents_load(TarnRecents *recents);
void tarn_recents_free(TarnRecents *recents);

// These read the file anew, since other editors share it. Failing to write it is a warning.
void tarn_recents_add(const char *directory);
// Leaves the project itself alone. Returns whether it was in the list.
bool tarn_recents_remove(const char *directory);
