// The files that a game keeps for its player: its settings and its save games. A game sees them as they were when it
// first read them, with its own changes, so a recording that holds them holds all that it can learn from the disk.
#pragma once

#include "core/bytes.h"
#include "core/platform.h"

#define TARN_SETTINGS_FILE "settings.json"
#define TARN_SAVES_FOLDER "saves/"
#define TARN_SAVE_EXTENSION ".json"
#define TARN_USER_FILE_LIMIT ((size_t)64 << 20)

typedef struct TarnUserFile {
    char *name; // "settings.json", "saves/autumn.json"
    TarnBuffer bytes;
    bool loaded;
} TarnUserFile;

// All zero is empty, and stays in memory.
typedef struct TarnUserFiles {
    char *directory;
    bool spares_disk;               // changes stay in memory
    TARN_ARRAY(TarnUserFile) files; // in order of name
} TarnUserFiles;

// Where the game of this name keeps its files of that kind.
const char *tarn_user_game_folder(TarnArena *arena, TarnUserDirectory kind, const char *game);
// Those of the game of this name, in the user's data folder. Nothing is made there before the first write.
TarnUserFiles tarn_user_files_open(const char *game);
void tarn_user_files_free(TarnUserFiles *files);

bool tarn_user_files_has(const TarnUserFiles *files, const char *name);
// It lasts until the next write.
const TarnBuffer *tarn_user_files_read(TarnUserFiles *files, const char *name, TarnError *error);
bool tarn_user_files_write(TarnUserFiles *files, const char *name, const char *bytes, size_t size, TarnError *error);
bool tarn_user_files_remove(TarnUserFiles *files, const char *name, TarnError *error);
// Where it is, for messages. Free it with tarn_free.
char *tarn_user_files_path(const TarnUserFiles *files, const char *name);

// All of them, read from the disk if need be, as recordings and checkpoints hold them.
void tarn_user_files_pack(TarnUserFiles *files, TarnBuffer *bytes);
// Replaces those in memory, and leaves the disk alone.
void tarn_user_files_unpack(TarnUserFiles *files, TarnByteReader *reader);
