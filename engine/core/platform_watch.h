// News from the operating system about the entries of folders.
#pragma once

#include <tarn/base.h>

typedef struct TarnFolderWatch TarnFolderWatch;

typedef enum TarnWatchEventKind {
    TARN_WATCH_CHANGED, // made, removed, renamed, or closed after writing
    TARN_WATCH_WRITING, // written to, and still open
    TARN_WATCH_OVERFLOW // events were lost
} TarnWatchEventKind;

typedef struct TarnWatchEvent {
    TarnWatchEventKind kind;
    int folder;
    const char *name;
} TarnWatchEvent;

TarnFolderWatch *tarn_folder_watch_create(TarnError *error);
void tarn_folder_watch_destroy(TarnFolderWatch *watch);
// Without its subfolders. Returns the number that events name it by, which a rename keeps; -1 on failure.
int tarn_folder_watch_add(TarnFolderWatch *watch, const char *directory, TarnError *error);
// Sleeps until there are events, it is interrupted, or the time is up; for ever if that is negative.
void tarn_folder_watch_wait(TarnFolderWatch *watch, double seconds);
void tarn_folder_watch_interrupt(TarnFolderWatch *watch);
// Never sleeps.
void tarn_folder_watch_read(TarnFolderWatch *watch, void (*visit)(const TarnWatchEvent *event, void *context),
                            void *context);
