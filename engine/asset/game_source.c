// A game's assets: an index, and a cooked file for each, loose or packed.
#include "asset/source.h"
#include "core/json_writer.h"
#include "core/pack.h"
#include "ecs/migration.h"

#include <string.h>

#define INDEX_VERSION 1
#define COOKED_MAGIC "TARNCOOK"
#define COOKED_VERSION 1

// It follows the bytes, so that they stay aligned where they are read. With the id and the type here, a loose file can
// add an asset that the index lacks.
typedef struct CookedFooter {
    TarnId id;
    TarnId checksum;
    char type[36];
    uint32_t version;
    char magic[8];
} CookedFooter;

typedef struct GameSource {
    TarnAssetSource source;
    TarnAssetCatalog catalog;
    TarnAssets *assets;
    TarnFiles *files;
    TarnMap looked_for;
} GameSource;

typedef struct GameFetch {
    TarnAssetFetch fetch;
    const TarnFiles *files;
    const char *path;
} GameFetch;

void tarn_asset_index_write(TarnBuffer *text, const TarnAssetEntry *entries, uint32_t count) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", INDEX_VERSION);
    tarn_json_begin_array(&writer, "assets");
    for (uint32_t i = 0; i < count; i++) {
        tarn_json_begin_object(&writer, NULL);
        tarn_json_keep_inline(&writer);
        tarn_json_write_id(&writer, "id", entries[i].id);
        tarn_json_write_string(&writer, "path", entries[i].path);
        tarn_json_write_string(&writer, "type", entries[i].type);
        tarn_json_end_object(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    tarn_buffer_append(text, writer.text.data, writer.text.size);
    tarn_buffer_free(&writer.text);
}

void tarn_cooked_file_write(TarnBuffer *file, const TarnAssetEntry *entry, const void *bytes, size_t size) {
    CookedFooter footer = {.id = entry->id, .checksum = tarn_hash_bytes(bytes, size), .version = COOKED_VERSION};
    TARN_REQUIRE(strlen(entry->type) < sizeof(footer.type));
    memcpy(footer.type, entry->type, strlen(entry->type) + 1);
    memcpy(footer.magic, COOKED_MAGIC, sizeof(footer.magic));
    tarn_buffer_append(file, bytes, size);
    tarn_buffer_append(file, &footer, sizeof(footer));
}

static bool strip_footer(TarnBuffer *bytes, const char *file, CookedFooter *footer, TarnError *error) {
    if (bytes->size < sizeof(*footer)) {
        return tarn_fail(error, "%s is cut short, or is not a cooked asset", file);
    }
    memcpy(footer, bytes->data + bytes->size - sizeof(*footer), sizeof(*footer));
    tarn_buffer_resize(bytes, bytes->size - sizeof(*footer));
    if (memcmp(footer->magic, COOKED_MAGIC, sizeof(footer->magic)) != 0) {
        return tarn_fail(error, "%s is cut short, or is not a cooked asset", file);
    }
    if (footer->version != COOKED_VERSION) {
        return tarn_fail(error, "%s was cooked by another version of Tarn", file);
    }
    footer->type[sizeof(footer->type) - 1] = 0;
    return tarn_id_equal(tarn_hash_bytes(bytes->data, bytes->size), footer->checksum) ||
           tarn_fail(error, "%s is damaged", file);
}

static bool read_cooked(const TarnFiles *files, const char *path, TarnBuffer *bytes, CookedFooter *footer,
                        TarnError *error) {
    char *file = tarn_text_format("%s" TARN_COOKED_SUFFIX, path);
    bool read = tarn_files_read(files, file, bytes, error) && strip_footer(bytes, file, footer, error);
    tarn_free(file);
    return read;
}

static bool read_fetch(TarnAssetFetch *base, TarnBuffer *bytes, TarnError *error) {
    const GameFetch *fetch = (GameFetch *)base;
    CookedFooter footer = {0};
    return read_cooked(fetch->files, fetch->path, bytes, &footer, error);
}

static void finish_fetch(TarnAssetFetch *fetch) {
    tarn_free(fetch);
}

static TarnAssetFetch *begin_fetch(TarnAssetSource *source, const TarnAssetEntry *entry) {
    GameFetch *fetch = TARN_NEW(GameFetch);
    *fetch = (GameFetch){{read_fetch, finish_fetch}, ((GameSource *)source)->files, entry->path};
    return &fetch->fetch;
}

static bool discover(TarnAssetSource *source, const char *path) {
    GameSource *game = (GameSource *)source;
    if (!tarn_pack_path_is_valid(path) || !tarn_map_put(&game->looked_for, tarn_hash_text(path), 0)) {
        return false;
    }
    TarnBuffer bytes = {0};
    CookedFooter footer = {0};
    bool found = read_cooked(game->files, path, &bytes, &footer, NULL) && !tarn_id_is_null(footer.id);
    tarn_buffer_free(&bytes);
    if (found) {
        tarn_catalog_put(&game->catalog,
                         (TarnAssetEntry){footer.id, tarn_text_intern(path), tarn_text_intern(footer.type)});
        tarn_assets_catalog_changed(game->assets);
    }
    return found;
}

static void destroy_source(TarnAssetSource *source) {
    GameSource *game = (GameSource *)source;
    tarn_catalog_free(&game->catalog);
    tarn_map_free(&game->looked_for);
    tarn_free(game);
}

static bool read_entries(TarnJsonDocument *index, TarnAssetCatalog *catalog, TarnError *error) {
    const TarnJson *root = tarn_document_upgrade(index, "asset index", INDEX_VERSION, &index->arena, error);
    if (!root) {
        return false;
    }
    const TarnJson *list = tarn_json_member(root, "assets");
    TARN_JSON_EACH(item, list) {
        TarnId id;
        const char *path = tarn_json_string(tarn_json_member(item, "path"), "");
        const char *type = tarn_json_string(tarn_json_member(item, "type"), NULL);
        if (!tarn_id_parse(tarn_json_string(tarn_json_member(item, "id"), ""), &id) || tarn_id_is_null(id) || !type ||
            !tarn_pack_path_is_valid(path)) {
            return tarn_json_fail(index, item, error,
                                  "an asset needs an id, a type, and a path inside the game's folder");
        }
        tarn_catalog_put(catalog, (TarnAssetEntry){id, tarn_text_intern(path), tarn_text_intern(type)});
    }
    return true;
}

bool tarn_assets_open_game(TarnAssets *assets, TarnFiles *files, TarnError *error) {
    TarnBuffer text = {0};
    if (!tarn_files_read(files, TARN_ASSET_INDEX_FILE, &text, error)) {
        tarn_buffer_free(&text);
        return false;
    }
    TarnJsonDocument index;
    if (!tarn_json_parse_buffer(&index, TARN_ASSET_INDEX_FILE, &text, error)) {
        return false;
    }
    GameSource *game = TARN_NEW(GameSource);
    game->source = (TarnAssetSource){&game->catalog, begin_fetch, discover, destroy_source};
    game->assets = assets;
    game->files = files;
    bool read = read_entries(&index, &game->catalog, error);
    tarn_json_free(&index);
    if (!read) {
        destroy_source(&game->source);
        return false;
    }
    tarn_assets_set_source(assets, &game->source);
    return true;
}
