// The table of asset types, and what can be said of a reference without loading it.
#include "asset/assets_local.h"
#include "core/log.h"

#include <string.h>

#define MAX_TYPES 256

static const TarnAssetType *types[MAX_TYPES];
static uint32_t type_count;

static void *load_file(TarnAssetLoad *load, TarnError *error) {
    (void)error;
    TarnBuffer *bytes = TARN_NEW(TarnBuffer);
    *bytes = load->bytes;
    load->bytes = (TarnBuffer){0};
    return bytes;
}

static void free_file(void *data) {
    tarn_buffer_free(data);
    tarn_free(data);
}

// Big-endian, and 0 past the end.
static uint64_t font_number(const TarnBuffer *file, uint64_t offset, uint32_t size) {
    uint64_t number = 0;
    for (uint32_t i = 0; i < size && offset + size <= file->size; i++) {
        number = number << 8 | (uint8_t)file->data[offset + i];
    }
    return number;
}

// A half-written font must fail here, so that its last good version stays for all who use it.
static void *load_font(TarnAssetLoad *load, TarnError *error) {
    const TarnBuffer *file = &load->bytes;
    uint64_t start = file->size >= 4 && memcmp(file->data, "ttcf", 4) == 0 ? font_number(file, 12, 4) : 0;
    uint64_t tables = font_number(file, start + 4, 2);
    bool is_whole = tables > 0 && start + 12 + tables * 16 <= file->size;
    for (uint64_t i = 0; is_whole && i < tables; i++) {
        uint64_t entry = start + 12 + i * 16;
        is_whole = font_number(file, entry + 8, 4) + font_number(file, entry + 12, 4) <= file->size;
    }
    if (!is_whole) {
        tarn_fail(error, "not a TrueType or OpenType font, or one that is cut short");
        return NULL;
    }
    return load_file(load, error);
}

const TarnAssetType tarn_file_type = {.name = "file", .load = load_file, .free = free_file};

// These are plain bytes in a program that has no module for them.
static const TarnAssetType sound_bytes = {.name = "sound", .load = load_file, .free = free_file};
static const TarnAssetType font_bytes = {.name = "font", .load = load_font, .free = free_file};
static const TarnAssetType shader_bytes = {.name = "shader", .load = load_file, .free = free_file};
static const TarnAssetType *const byte_types[] = {&tarn_file_type, &sound_bytes, &font_bytes, &shader_bytes};

void tarn_asset_type_register(const TarnAssetType *type) {
    for (uint32_t i = 0; i < type_count; i++) {
        if (tarn_text_equal(types[i]->name, type->name)) {
            types[i] = type;
            return;
        }
    }
    TARN_REQUIRE(type_count < MAX_TYPES);
    types[type_count++] = type;
}

const TarnAssetType *tarn_asset_type_find(const char *name) {
    for (uint32_t i = 0; i < type_count; i++) {
        if (tarn_text_equal(types[i]->name, name)) {
            return types[i];
        }
    }
    for (size_t i = 0; i < TARN_COUNT(byte_types); i++) {
        if (tarn_text_equal(byte_types[i]->name, name)) {
            return byte_types[i];
        }
    }
    return NULL;
}

void tarn_assets_set_quiet(TarnAssets *assets, bool quiet) {
    assets->is_quiet = quiet;
}

void tarn_assets_log_once(TarnAssets *assets, TarnSeverity severity, const char *path, const char *message) {
    if (!assets->is_quiet && tarn_map_put(&assets->logged, tarn_hash_text(message), 0)) {
        tarn_log_about(severity, (TarnLogSubject){.file = path}, "%s", message);
    }
}

const TarnAssetEntry *tarn_assets_find_entry(TarnAssets *assets, TarnAssetRef reference) {
    TarnAssetSource *source = assets ? assets->source : NULL;
    if (!source) {
        return NULL;
    }
    bool case_differs;
    const TarnAssetEntry *entry = tarn_catalog_find(source->catalog, reference, &case_differs);
    if ((!entry || case_differs) && reference.path && source->discover) {
        source->discover(source, reference.path);
        entry = tarn_catalog_find(source->catalog, reference, &case_differs);
    }
    if (entry && case_differs) {
        TarnError notice;
        tarn_fail(&notice, "%s differs in letter case from the file %s, which is used instead", reference.path,
                  entry->path);
        tarn_assets_log_once(assets, TARN_LOG_WARNING, entry->path, notice.message);
    }
    return entry;
}

bool tarn_assets_fail_missing(const TarnAssets *assets, TarnAssetRef reference, TarnError *error) {
    return tarn_catalog_fail_missing(assets && assets->source ? assets->source->catalog : NULL, reference, error);
}

static const char *type_of_part(const char *part) {
    char name[64] = "";
    size_t length = strcspn(part, "/");
    memcpy(name, part, length < sizeof(name) ? length : 0);
    const TarnAssetType *type = tarn_asset_type_find(name);
    return type ? type->name : NULL;
}

static bool can_stand_for(const char *type_name, const char *wanted) {
    const TarnAssetType *type = tarn_asset_type_find(type_name);
    for (const char *const *other = type ? type->stands_for : NULL; other && *other; other++) {
        if (tarn_text_equal(*other, wanted)) {
            return true;
        }
    }
    return false;
}

bool tarn_asset_check_type(const TarnAssetEntry *entry, const char *part, const char *wanted, TarnError *error) {
    if (part) {
        const char *type = type_of_part(part);
        if (!type) {
            return tarn_fail(error, "%s has no part \"%s\"; a part is named like \"mesh/Body\"", entry->path, part);
        }
        return !wanted || tarn_text_equal(type, wanted) ||
               tarn_fail(error, "%s#%s is a %s, and a %s is needed", entry->path, part, type, wanted);
    }
    return !wanted || tarn_text_equal(entry->type, wanted) || can_stand_for(entry->type, wanted) ||
           tarn_fail(error, "%s is a %s, and a %s is needed", entry->path, entry->type, wanted);
}

bool tarn_assets_resolve(TarnAssets *assets, TarnAssetRef *reference) {
    const TarnAssetEntry *entry = tarn_assets_find_entry(assets, *reference);
    if (!entry && reference->path && reference->part) {
        // What was taken for a part may be the rest of a name such as "take #2.wav".
        char *path = tarn_text_format("%s#%s", reference->path, reference->part);
        entry = tarn_assets_find_entry(assets, (TarnAssetRef){.path = path});
        reference->part = entry ? NULL : reference->part;
        tarn_free(path);
    }
    if (entry) {
        reference->id = entry->id;
        reference->path = entry->path;
    }
    return entry != NULL;
}

const char *tarn_assets_type_of(TarnAssets *assets, TarnAssetRef reference) {
    const TarnAssetEntry *entry = tarn_assets_find_entry(assets, reference);
    if (!entry) {
        return NULL;
    }
    return reference.part ? type_of_part(reference.part) : entry->type;
}

bool tarn_assets_check(TarnAssets *assets, TarnAssetRef reference, const char *type, TarnError *error) {
    const TarnAssetEntry *entry = tarn_assets_find_entry(assets, reference);
    if (!entry) {
        return tarn_assets_fail_missing(assets, reference, error);
    }
    if (!tarn_asset_check_type(entry, reference.part, type, error)) {
        return false;
    }
    return !reference.part ||
           tarn_asset_require(assets, reference, tarn_asset_type_find(type_of_part(reference.part)), error);
}
