#include "asset/catalog.h"

#include "core/path.h"
#include "core/text.h"

#include <SDL3/SDL.h>

#define SUGGESTION_CANDIDATES 2000

static TarnId folded_key(const char *path) {
    TarnHasher hasher = {0};
    for (const char *cursor = path; *cursor;) {
        Uint32 letter = SDL_StepUTF8(&cursor, NULL);
        // Letters beyond ASCII all count as one here, and find_folded compares them properly.
        char folded = letter >= 0x80 ? '?' : (char)SDL_tolower((int)letter);
        tarn_hasher_add(&hasher, &folded, 1);
    }
    return tarn_hasher_finish(&hasher);
}

// Counts a position in or out. When one path is left, the exclusive or is its position.
static void tally_folded(TarnAssetCatalog *catalog, uint32_t position, bool present) {
    TarnId key = folded_key(catalog->entries.items[position].path);
    const uint64_t *found = tarn_map_find(&catalog->by_folded_path, key);
    uint64_t tally = found ? *found : 0;
    uint64_t count = present ? (tally >> 32) + 1 : (tally >> 32) - 1;
    if (count == 0) {
        tarn_map_remove(&catalog->by_folded_path, key);
    } else {
        tarn_map_put(&catalog->by_folded_path, key, count << 32 | ((uint32_t)tally ^ position));
    }
}

static void link_entry(TarnAssetCatalog *catalog, uint32_t position) {
    const TarnAssetEntry *entry = &catalog->entries.items[position];
    tarn_map_put(&catalog->by_id, entry->id, position);
    tarn_map_put(&catalog->by_path, tarn_hash_text(entry->path), position);
    tally_folded(catalog, position, true);
}

static void unlink_entry(TarnAssetCatalog *catalog, uint32_t position) {
    const TarnAssetEntry *entry = &catalog->entries.items[position];
    tarn_map_remove(&catalog->by_id, entry->id);
    tarn_map_remove(&catalog->by_path, tarn_hash_text(entry->path));
    tally_folded(catalog, position, false);
}

void tarn_catalog_remove(TarnAssetCatalog *catalog, TarnId id) {
    const TarnAssetEntry *entry = tarn_catalog_by_id(catalog, id);
    if (!entry) {
        return;
    }
    uint32_t position = (uint32_t)(entry - catalog->entries.items);
    uint32_t last = catalog->entries.count - 1;
    unlink_entry(catalog, position);
    if (position != last) {
        unlink_entry(catalog, last);
        catalog->entries.items[position] = catalog->entries.items[last];
        link_entry(catalog, position);
    }
    catalog->entries.count--;
}

void tarn_catalog_put(TarnAssetCatalog *catalog, TarnAssetEntry entry) {
    tarn_catalog_remove(catalog, entry.id);
    const TarnAssetEntry *same_path = tarn_catalog_by_path(catalog, entry.path);
    if (same_path) {
        tarn_catalog_remove(catalog, same_path->id);
    }
    tarn_array_push(&catalog->entries, entry);
    link_entry(catalog, catalog->entries.count - 1);
}

void tarn_catalog_free(TarnAssetCatalog *catalog) {
    tarn_array_free(&catalog->entries);
    tarn_map_free(&catalog->by_id);
    tarn_map_free(&catalog->by_path);
    tarn_map_free(&catalog->by_folded_path);
}

const TarnAssetEntry *tarn_catalog_by_id(const TarnAssetCatalog *catalog, TarnId id) {
    const uint64_t *position = tarn_id_is_null(id) ? NULL : tarn_map_find(&catalog->by_id, id);
    return position ? &catalog->entries.items[*position] : NULL;
}

const TarnAssetEntry *tarn_catalog_by_path(const TarnAssetCatalog *catalog, const char *path) {
    const uint64_t *position = tarn_map_find(&catalog->by_path, tarn_hash_text(path));
    return position ? &catalog->entries.items[*position] : NULL;
}

static const TarnAssetEntry *find_folded(const TarnAssetCatalog *catalog, const char *path) {
    const uint64_t *tally = tarn_map_find(&catalog->by_folded_path, folded_key(path));
    if (!tally) {
        return NULL;
    }
    if (*tally >> 32 == 1) {
        const TarnAssetEntry *entry = &catalog->entries.items[(uint32_t)*tally];
        return tarn_text_equal_folded(entry->path, path) ? entry : NULL;
    }
    const TarnAssetEntry *only = NULL;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        if (tarn_text_equal_folded(catalog->entries.items[i].path, path)) {
            if (only) {
                return NULL;
            }
            only = &catalog->entries.items[i];
        }
    }
    return only;
}

static const char *normal_path(TarnArena *arena, const char *path) {
    char *copy = tarn_arena_text(arena, path);
    for (char *slash = SDL_strchr(copy, '\\'); slash; slash = SDL_strchr(slash, '\\')) {
        *slash = '/';
    }
    return tarn_path_normalize(arena, copy);
}

const TarnAssetEntry *tarn_catalog_find(const TarnAssetCatalog *catalog, TarnAssetRef reference, bool *case_differs) {
    if (case_differs) {
        *case_differs = false;
    }
    const TarnAssetEntry *entry = tarn_catalog_by_id(catalog, reference.id);
    if (entry || !reference.path) {
        return entry;
    }
    entry = tarn_catalog_by_path(catalog, reference.path);
    if (entry) {
        return entry;
    }
    TarnArena arena = {0};
    const char *path = normal_path(&arena, reference.path);
    entry = tarn_catalog_by_path(catalog, path);
    if (!entry) {
        entry = find_folded(catalog, path);
        if (case_differs) {
            *case_differs = entry != NULL;
        }
    }
    tarn_arena_free(&arena);
    return entry;
}

// Whether the two differ by a slip of the hand in one place.
static bool is_close(const char *a, const char *b) {
    size_t a_end = SDL_strlen(a);
    size_t b_end = SDL_strlen(b);
    size_t start = 0;
    while (a[start] && SDL_tolower((unsigned char)a[start]) == SDL_tolower((unsigned char)b[start])) {
        start++;
    }
    while (a_end > start && b_end > start && a[a_end - 1] == b[b_end - 1]) {
        a_end--;
        b_end--;
    }
    return a_end - start <= 2 && b_end - start <= 2;
}

bool tarn_catalog_fail_missing(const TarnAssetCatalog *catalog, TarnAssetRef reference, TarnError *error) {
    if (!reference.path) {
        return tarn_fail(error, "the asset with the id %s is missing", tarn_id_text(reference.id).text);
    }
    // A hint is not worth a pass over a large project for each broken reference.
    uint32_t count = error && catalog && catalog->entries.count <= SUGGESTION_CANDIDATES ? catalog->entries.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = catalog->entries.items[i].path;
        if (is_close(reference.path, path) ||
            tarn_text_equal_folded(tarn_path_name(reference.path), tarn_path_name(path))) {
            return tarn_fail(error, "the asset %s is missing; did you mean \"%s\"?", reference.path, path);
        }
    }
    return tarn_fail(error, "the asset %s is missing", reference.path);
}
