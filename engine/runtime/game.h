// Playing a game from start to end, wherever its scenes and assets come from.
#pragma once

#include "runtime/game_settings.h"
#include "runtime/recording.h"
#include "runtime/run_flags.h"

#include <tarn/app.h>

// An opened export, project or plain folder. Embed it as the first member of its data.
typedef struct TarnGame {
    TarnGameSettings settings;
    const char *directory;
    TarnAssets *assets; // NULL for a plain folder, whose scenes are read as files
    bool is_export;
    bool (*setup)(TarnWorld *world, TarnError *error);
    TarnGameStamp (*stamp)(struct TarnGame *game); // of its code and assets; may be NULL
    void (*update)(struct TarnGame *game);         // before each frame; may be NULL
    void (*close)(struct TarnGame *game);
} TarnGame;

typedef TarnGame *(*TarnGameOpener)(const char *directory, TarnError *error);

TarnGame *tarn_game_open_export(const char *directory, TarnError *error);
// Only the editor library can import a project's assets. It offers that here, so that C programs which link it play
// projects too. The opener gives NULL with an empty message for a folder that is no project.
void tarn_game_set_project_opener(TarnGameOpener open);

// Loads the scene that a run starts from. A world with no assets reads it as a file in `directory`.
bool tarn_game_load_start(TarnWorld *world, const TarnRecordingStart *start, const char *directory, TarnError *error);
// Plays it as the flags say. Does not close the game.
bool tarn_game_run(TarnGame *game, const TarnRunFlags *flags, TarnError *error);
// Whether the game has called tarn_app_quit.
bool tarn_game_wants_to_quit(const TarnWorld *world);
// Runs a C program's setup on an edit world.
bool tarn_app_setup(bool (*setup)(TarnWorld *world, TarnError *error), TarnWorld *world, TarnError *error);

// The whole `tarn-player` program.
int tarn_player_run(int argc, char **argv);
