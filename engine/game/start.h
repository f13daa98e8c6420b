// What a playing world is given before its first frame, in the editor and in a game alike.
#pragma once

#include "game/user_files.h"
#include "input/map.h"

#include <tarn/game.h>

typedef struct TarnGameStart {
    TarnAssetRef scene;    // the one that the world holds
    const char *directory; // where scenes are read as files, in a world with no assets; may be NULL
    const TarnInputMap *input;
    TarnVec2 view_size;
    // The project's choices, which the player's settings overrule.
    bool fullscreen;
    bool vsync;
    TarnUserFiles files; // the world takes them over
} TarnGameStart;

// A world that is given none has no actions, and keeps its saves in memory.
void tarn_game_start(TarnWorld *world, const TarnGameStart *start);
// Writes the player's settings now if they have changed. They are also written a second after their last change.
void tarn_game_finish(TarnWorld *world);
TarnUserFiles *tarn_game_user_files(TarnWorld *world);
