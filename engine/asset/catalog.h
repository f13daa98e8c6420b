// Which assets there are. The editor and a game find them with this same code, so they agree.
#pragma once

#include "core/hash.h"

#include <tarn/field.h>

// Both strings are interned.
typedef struct TarnAssetEntry {
    TarnId id;
    const char *path;
    const char *type;
} TarnAssetEntry;

// All zero is empty.
typedef struct TarnAssetCatalog {
    TARN_ARRAY(TarnAssetEntry) entries; // in no order
    TarnMap by_id;
    TarnMap by_path;
    TarnMap by_folded_path; // how many paths fold to this one, and the exclusive or of their positions
} TarnAssetCatalog;

// Replaces any entry with the same id or path.
void tarn_catalog_put(TarnAssetCatalog *catalog, TarnAssetEntry entry);
void tarn_catalog_remove(TarnAssetCatalog *catalog, TarnId id);
void tarn_catalog_free(TarnAssetCatalog *catalog);

// These give NULL if there is none; an entry lasts until the catalogue changes.
const TarnAssetEntry *tarn_catalog_by_id(const TarnAssetCatalog *catalog, TarnId id);
const TarnAssetEntry *tarn_catalog_by_path(const TarnAssetCatalog *catalog, const char *path);
// By id; else by path as people write it ("./a", "a\b"); else by the one path that differs only in letter case, which
// sets `case_differs` unless that is NULL.
const TarnAssetEntry *tarn_catalog_find(const TarnAssetCatalog *catalog, TarnAssetRef reference, bool *case_differs);
// Fails with a message that names the reference, and the nearest path if one is close.
bool tarn_catalog_fail_missing(const TarnAssetCatalog *catalog, TarnAssetRef reference, TarnError *error);
