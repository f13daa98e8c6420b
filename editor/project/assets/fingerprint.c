#include "project/assets/references.h"

#include "runtime/recording.h"

typedef struct Reached {
    TarnRecordList records;
    TarnMap seen;
    const TarnAssetDatabase *database;
} Reached;

static void reach(Reached *reached, TarnId id) {
    TarnAssetRecord *record = tarn_database_record(reached->database, id);
    if (record && tarn_map_put(&reached->seen, id, 0)) {
        tarn_array_push(&reached->records, record);
    }
}

static void reach_use(const TarnReferenceUse *use, void *context) {
    if (use->found) {
        reach(context, use->found->id);
    }
}

// Not the whole .meta file, which a move or the first import changes.
static void hash_settings(TarnHasher *hasher, const TarnAssetDatabase *database, const TarnAssetRecord *record) {
    TarnMeta meta;
    TarnJsonWriter settings = {0};
    if (tarn_meta_read(database->directory, record->entry.path, &meta, NULL) && meta.settings) {
        tarn_json_write_value(&settings, NULL, meta.settings);
    }
    tarn_hasher_add_text(hasher, tarn_buffer_text(&settings.text));
    tarn_buffer_free(&settings.text);
    tarn_meta_free(&meta);
}

TarnId tarn_asset_database_fingerprint(TarnAssetDatabase *database, TarnId id) {
    Reached reached = {.database = database};
    TarnHasher hasher = {0};
    TarnArena arena = {0};
    reach(&reached, id);
    for (uint32_t i = 0; i < reached.records.count; i++) {
        const TarnAssetRecord *record = reached.records.items[i];
        tarn_hasher_add(&hasher, &record->content, sizeof(record->content));
        hash_settings(&hasher, database, record);
        for (uint32_t j = 0; j < record->links.count; j++) {
            const TarnAssetLink *link = &record->links.items[j];
            const TarnAssetRecord *target =
                tarn_database_record_at(database, tarn_link_target(&arena, record->entry.path, link->path));
            reach(&reached, target ? target->entry.id : link->id);
        }
        tarn_references_in_asset(&(TarnReferenceVisitor){database, reach_use, &reached}, record->entry, NULL);
    }
    tarn_arena_free(&arena);
    tarn_array_free(&reached.records);
    tarn_map_free(&reached.seen);
    return tarn_hasher_finish(&hasher);
}

TarnId tarn_asset_database_stamp(TarnAssetDatabase *database) {
    TarnRecordList records = tarn_database_records_under(database, "");
    TarnHasher hasher = {0};
    for (uint32_t i = 0; i < records.count; i++) {
        const TarnAssetRecord *record = records.items[i];
        const char *path = record->entry.path;
        if (!tarn_path_is_within(path, TARN_SCRIPT_FOLDER) &&
            !tarn_text_ends_with_folded(path, TARN_RECORDING_EXTENSION)) {
            tarn_hasher_add_text(&hasher, path);
            tarn_hasher_add(&hasher, &record->content, sizeof(record->content));
            hash_settings(&hasher, database, record);
        }
    }
    tarn_array_free(&records);
    return tarn_hasher_finish(&hasher);
}
