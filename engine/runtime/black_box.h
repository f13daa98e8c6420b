// What an exported game leaves for a bug report, in the user's state folder: game.log, the previous.log of the run
// before, and after a crash crash.log with crash.rec beside it.
#pragma once

#include "core/memory.h"
#include "core/platform_append.h"

typedef struct TarnBlackBox {
    TarnArena arena;
    const char *directory;
    const char *recording; // where the run is to be recorded; NULL if it keeps none
    TarnAppendFile *lock;
} TarnBlackBox;

// Never fails: a game with nowhere to write, or that is running already, goes without.
void tarn_black_box_open(TarnBlackBox *box, const char *game, const char *version);
// Close the recording first. After a failure the files are kept as for a crash.
void tarn_black_box_close(TarnBlackBox *box, const char *failure);
