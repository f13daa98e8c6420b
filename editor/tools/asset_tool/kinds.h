// The kinds of asset that the editor knows by name: their icons, the browser's filter, and the menus that make them.
//
//     TARN_ASSET_KIND(material, .type = "material", .title = "Material", .plural = "Materials",
//                     .icon = TARN_ICON_MATERIAL, .create = "asset.create_material", .ending = ".material.json");
#pragma once

#include "shell/shell.h"

typedef struct TarnAssetKind {
    const char *type;
    const char *title; // follows "New" in menus
    const char *plural;
    TarnIcon icon;

    // For a kind that can be made from nothing: a command that takes a "path", and gives "id" and "path".
    const char *create;
    const char *ending;
    const char *const *presets; // for that command's "preset", ended by NULL; may be NULL
} TarnAssetKind;

void tarn_asset_kind_register(const TarnAssetKind *kind);
const TarnAssetKind *tarn_asset_kind_find(const char *type);
// In order of plural.
uint32_t tarn_asset_kind_count(void);
const TarnAssetKind *tarn_asset_kind_at(uint32_t position);

// clang-format off
#define TARN_ASSET_KIND(variable, ...)                                                                                 \
    static const TarnAssetKind variable##_asset_kind = {__VA_ARGS__};                                                  \
    TARN_AT_LOAD(register_##variable##_asset_kind) {                                                                   \
        tarn_asset_kind_register(&variable##_asset_kind);                                                              \
    }                                                                                                                  \
    struct TarnAssetKind
// clang-format on

// Inside a menu: the item "new_TYPE", or a submenu of its presets. Returns the name to suggest for the new asset if one
// was chosen, and then sets `preset` to that or to NULL.
const char *tarn_asset_kind_menu(TarnUi *ui, const TarnAssetKind *kind, const char **preset);
// A project-relative path that no file has yet, numbered if need be. Lasts for the frame.
const char *tarn_free_asset_path(TarnEditor *editor, const char *folder, const char *stem, const char *ending);
// One in the browser's folder, for a name that was typed. NULL, with a toast, if that will not do as a name.
const char *tarn_new_asset_path(TarnEditor *editor, const TarnAssetKind *kind, const char *name);
// For tarn_ui_chooser: the assets of these types, in order of path, which is each one's id. Types may be NULL.
const TarnUiChoice *tarn_asset_choices(TarnArena *arena, TarnEditor *editor, const char *const *types,
                                       uint32_t type_count, TarnId current, uint32_t *count);
