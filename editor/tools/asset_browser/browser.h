// The asset browser: a folder tree, the assets as tiles or rows, and what can be done with them.
#pragma once

#include "import/importer.h"
#include "shell/tool.h"
#include "tools/asset_browser/thumbnails.h"
#include "tools/asset_tool/kinds.h"

extern const TarnTool tarn_asset_browser_tool;
extern const TarnTool tarn_asset_preview_tool;

// Opens the browser at this asset, and selects it.
void tarn_asset_browser_reveal(TarnEditor *editor, TarnId asset);
void tarn_asset_preview_open(TarnEditor *editor, TarnId asset);
TarnIcon tarn_asset_type_icon(const char *type);

// The rest is shared by the browser's files.

// As TARN_DRAG_ASSETS, with a folder among them, so that only folders take it.
#define TARN_DRAG_ASSET_FOLDERS "asset_folders"

typedef struct TarnBrowserSettings {
    TarnString folder;
    TarnString type;
    bool as_list;
    float tree_width;
} TarnBrowserSettings;

typedef struct TarnBrowserUse {
    const char *path;
    const char *where; // "Crate: Primitive.texture"
    TarnId entity;
} TarnBrowserUse;

typedef struct TarnBrowser {
    TarnToolContext *context;
    TarnBrowserSettings *settings;
    TarnAssetDatabase *database;
    TarnThumbnails *thumbnails;
    bool waits_for_thumbnails;
    TarnBuffer search;
    TarnMap open_folders;

    // What is shown, folders first. A folder has no id and no type. Paths are interned, here and below.
    TARN_ARRAY(TarnAssetEntry) items;
    TarnId items_key;
    TarnMap selected; // by the hash of the path
    uint32_t cursor;
    uint32_t anchor;
    const char *reveal;
    const char *renaming;

    // The dialog that lists uses, and if it is about to delete, asks first.
    bool shows_uses;
    bool will_delete;
    TarnTextList subjects;
    TARN_ARRAY(TarnBrowserUse) uses;
    TarnArena uses_arena;
} TarnBrowser;

TarnBrowser *tarn_browser_of(TarnEditor *editor);
const char *tarn_browser_folder(const TarnBrowser *browser);
// Whether assets from several folders are shown, as for a search.
bool tarn_browser_is_filtering(const TarnBrowser *browser);
void tarn_browser_refresh_items(TarnBrowser *browser);
void tarn_browser_go_to(TarnBrowser *browser, const char *folder);
// Goes to its folder, selects it and scrolls to it.
void tarn_browser_show_path(TarnBrowser *browser, const char *path);
bool tarn_browser_is_selected(const TarnBrowser *browser, const char *path);
// In the order shown. Lasts for the frame.
TarnTextList tarn_browser_selection(const TarnBrowser *browser);

void tarn_browser_draw_tree(TarnBrowser *browser);
void tarn_browser_draw_items(TarnBrowser *browser);
void tarn_browser_draw_uses(TarnBrowser *browser);
// Makes the last widget take dragged assets and files from the desktop into that folder.
void tarn_browser_drop_into(TarnBrowser *browser, const char *folder);

// Each of these is one undo step.
void tarn_browser_open(TarnBrowser *browser, TarnAssetEntry item);
void tarn_browser_new_folder(TarnBrowser *browser, const char *parent);
void tarn_browser_new_script(TarnBrowser *browser, const char *template, const char *name, const char *ending);
void tarn_browser_new_data(TarnBrowser *browser, const char *type);
void tarn_browser_new_asset(TarnBrowser *browser, const TarnAssetKind *kind, const char *name, const char *preset);
void tarn_browser_rename(TarnBrowser *browser, TarnAssetEntry item, const char *name);
void tarn_browser_duplicate(TarnBrowser *browser, TarnTextList paths);
void tarn_browser_choose_import(TarnBrowser *browser);
void tarn_browser_find_uses(TarnBrowser *browser, TarnTextList paths);
// Asks first if anything uses them.
void tarn_browser_delete(TarnBrowser *browser, TarnTextList paths);
