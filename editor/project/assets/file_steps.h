// Undoable changes to a project's files, for commands. All paths are project-relative.
//
// Files are only ever renamed: a new one is first written to the trash, in .tarn/, and a deleted one goes there. So
// history holds no file's bytes, and undo keeps whatever an artist has saved meanwhile.
#pragma once

#include "command/command.h"
#include "command/trash.h"
#include "project/assets/database_local.h"

// Removes what has lain in the trash for a week.
void tarn_trash_tidy(const TarnAssetDatabase *database);

// Moves a file, with its .meta file, or a folder. It never replaces anything, and makes missing folders.
bool tarn_step_move(TarnEditor *editor, const char *from, const char *to, TarnError *error);
bool tarn_step_create_folder(TarnEditor *editor, const char *path, TarnError *error);
bool tarn_step_create_file(TarnEditor *editor, const char *path, const TarnBuffer *text, TarnError *error);
// Replaces the text of a file that exists: an asset, its .meta file, or the project file.
bool tarn_step_rewrite(TarnEditor *editor, const char *path, const TarnBuffer *text, TarnError *error);

// The helpers of the asset commands.

// The path of the asset or folder that an id or a path names. With `to_change`, not one that every project needs.
const char *tarn_call_subject(TarnCall *call, const char *written, bool to_change);
// The normal form of a path for a new file or folder: under assets/ or scenes/, and not one that a scan skips.
const char *tarn_call_new_asset_path(TarnCall *call, const char *written);
// "assets/crate.png" and 2 give "assets/crate_2.png"; 1 gives the path itself.
const char *tarn_numbered_path(TarnArena *arena, const char *path, uint32_t number);
TarnFileKind tarn_project_file_kind(const TarnAssetDatabase *database, const char *path);
// Writes "id" and "path"; for a folder, only "path".
void tarn_call_write_asset(TarnCall *call, const char *path);
// Copies a file or a folder between absolute paths, without links and hidden files.
bool tarn_copy_tree(const char *from, const char *to, TarnError *error);
