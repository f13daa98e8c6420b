// Keeps the program's scripts in step with a project's scripts/ folder.
#pragma once

#include "project/assets/database.h"
#include "project/typescript/typescript.h"
#include "script/scripts.h"

typedef struct TarnProjectScripts TarnProjectScripts;

// Component types belong to the whole program, so they are those of the project that was opened last and is still open.
// Close it after its worlds are gone. An editor has its own, which it opens, updates and closes by itself.
TarnProjectScripts *tarn_project_scripts_open(TarnAssetDatabase *database);
void tarn_project_scripts_close(TarnProjectScripts *scripts);
// Takes in what the database has seen change. Between frames.
void tarn_project_scripts_update(TarnProjectScripts *scripts);
// The same for an editor, at once. A script that has moved from one path to the other hands over its values; both may
// be NULL.
void tarn_editor_update_scripts(TarnEditor *editor, const char *renamed_from, const char *renamed_to);
TarnTypeScript *tarn_editor_typescript(TarnEditor *editor);

// For an export: fails if a script has an error or names a missing asset, and else adds the path of every asset that a
// script's text names.
typedef TARN_ARRAY(const char *) TarnScriptAssetPaths;
bool tarn_scripts_prepare_export(TarnEditor *editor, TarnScriptAssetPaths *paths, TarnError *error);
// For `tarn check`: reports the problems of scripts and data assets to the database.
void tarn_scripts_check(TarnAssetDatabase *database);
