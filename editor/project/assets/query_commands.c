// asset.info, asset.list, asset.refresh and the import settings.
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/cook.h"
#include "project/assets/document_commands.h"
#include "project/assets/file_steps.h"
#include "project/assets/open_scene.h"

static TarnAssetRecord *record_of_call(TarnCall *call) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    TarnAssetRef reference = tarn_call_asset(call, "asset");
    TarnAssetRecord *record = tarn_database_record(database, reference.id);
    if (!record) {
        tarn_catalog_fail_missing(&database->catalog, reference, call->error);
    }
    return record;
}

static void write_entry(TarnJsonWriter *writer, const TarnAssetRecord *record) {
    tarn_json_write_id(writer, "id", record->entry.id);
    tarn_json_write_string(writer, "path", record->entry.path);
    tarn_json_write_string(writer, "type", record->entry.type);
    tarn_json_write_integer(writer, "size", (int64_t)record->source_stamp.size);
}

// Fills `meta`, which the caller frees in any case.
static void *read_settings(TarnCall *call, const TarnAssetRecord *record, const TarnImporter *importer,
                           TarnMeta *meta) {
    bool read = tarn_meta_read(tarn_editor_directory(call->editor), record->entry.path, meta, call->error);
    return read ? tarn_meta_settings(meta, importer, call->error) : NULL;
}

static void write_settings(TarnJsonWriter *writer, TarnAssets *assets, const char *key, const TarnStruct *type,
                           const void *settings, const TarnJson *unknown) {
    tarn_json_begin_object(writer, key);
    tarn_struct_write(&(TarnValueWriter){writer, assets}, type, settings, NULL, unknown);
    tarn_json_end_object(writer);
}

static void write_present_settings(TarnCall *call, const TarnAssetRecord *record, const TarnImporter *importer) {
    TarnMeta meta;
    void *settings = read_settings(call, record, importer, &meta);
    if (settings) {
        write_settings(call->result, tarn_editor_assets(call->editor), "settings", importer->settings, settings, NULL);
        tarn_struct_delete(importer->settings, settings);
    }
    tarn_meta_free(&meta);
}

static bool write_cooked_info(TarnCall *call, const TarnAssetRecord *record, const TarnImporter *importer) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    TarnBuffer cooked = {0};
    bool written = tarn_cook_now(database, &record->entry, &cooked, call->error);
    if (!written && record->has_cooked && tarn_cook_last_good(database, record->entry.id, &cooked)) {
        tarn_json_write_string(call->result, "error", call->error->message);
        written = true;
    }
    written = written && (!importer->write_info ||
                          importer->write_info(tarn_buffer_text(&cooked), cooked.size, call->result, call->error));
    tarn_buffer_free(&cooked);
    return written;
}

static void write_present_fields(TarnCall *call, TarnAssetEntry entry) {
    const TarnAssetDocument *format = tarn_asset_document_of(entry.type);
    const void *value =
        format ? tarn_asset_require(tarn_editor_assets(call->editor), (TarnAssetRef){entry.id, entry.path, NULL},
                                    tarn_asset_type_find(entry.type), NULL)
               : NULL;
    if (value) {
        tarn_call_write_document_fields(call, format, value);
    }
}

static bool describe_asset(TarnCall *call) {
    const TarnAssetRecord *record = record_of_call(call);
    if (!record) {
        return false;
    }
    write_entry(call->result, record);
    const TarnImporter *importer = tarn_importer_for(record->entry.path);
    if (importer && !write_cooked_info(call, record, importer)) {
        return false;
    }
    if (importer && importer->settings) {
        write_present_settings(call, record, importer);
    }
    tarn_json_begin_array(call->result, "files");
    for (uint32_t i = 0; i < record->links.count; i++) {
        const TarnAssetRecord *linked =
            tarn_database_record(tarn_editor_asset_database(call->editor), record->links.items[i].id);
        if (linked) {
            tarn_json_write_string(call->result, NULL, linked->entry.path);
        }
    }
    tarn_json_end_array(call->result);
    write_present_fields(call, record->entry);
    return true;
}

TARN_COMMAND(
    describe_asset, .name = "asset.info", .title = "Asset Info",
    .help = "Gives an asset's id, path, type, size, import settings and the files that it refers to; for a model also "
            "triangles, bounds, animations and joints; for what asset.set edits, its fields. If a change has broken "
            "it, the last good version's, with \"error\".",
    .flags = TARN_COMMAND_READ_ONLY, .parameters = {TARN_REQUIRED("asset", ASSET, "The asset.")});

static bool list_assets(TarnCall *call) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const char *written = tarn_call_string(call, "folder", NULL);
    const char *folder = written ? tarn_path_inside(&call->arena, database->directory, written) : "";
    if (!folder) {
        return tarn_call_reject(call, "%s lies outside the project", written);
    }
    const char *type = tarn_call_string(call, "type", NULL);
    const char *search = tarn_call_string(call, "search", NULL);
    TarnRecordList records = tarn_database_records_under(database, tarn_text_equal(folder, ".") ? "" : folder);
    uint32_t count = 0;
    for (uint32_t i = 0; i < records.count; i++) {
        const TarnAssetEntry *entry = &records.items[i]->entry;
        if ((!type || tarn_text_equal(entry->type, type)) &&
            (!search || tarn_text_contains_folded(entry->path, search))) {
            records.items[count++] = records.items[i];
        }
    }
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_call_page(call, count, &begin, &end);
    tarn_json_begin_array(call->result, "assets");
    for (uint32_t i = begin; paged && i < end && i < count; i++) {
        tarn_json_begin_object(call->result, NULL);
        write_entry(call->result, records.items[i]);
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    tarn_array_free(&records);
    return paged;
}

TARN_COMMAND(list_assets, .name = "asset.list", .title = "List Assets",
             .help = "Gives \"assets\", each with its id, path, type and size, in order of path.",
             .flags = TARN_COMMAND_READ_ONLY,
             .parameters = {
                 TARN_PARAMETER("folder", STRING, "Only those in or below this folder."),
                 TARN_PARAMETER("type", STRING, "Only those of this type, such as model or texture."),
                 TARN_PARAMETER("search", STRING, "Only those whose path holds this text, in any letter case."),
                 TARN_PAGING_PARAMETERS});

static bool refresh_assets(TarnCall *call) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    tarn_editor_catch_up(call->editor);
    tarn_asset_database_refresh(database);
    tarn_open_scene_check(call->editor);
    return true;
}

TARN_COMMAND(refresh_assets, .name = "asset.refresh", .title = "Refresh Assets",
             .help = "Rescans the project now, and returns when all reloads are done.");

static bool save_settings(TarnCall *call, const TarnAssetRecord *record, const TarnImporter *importer, TarnMeta *meta,
                          const void *settings) {
    TarnJsonWriter unknown = {0};
    TarnJsonDocument unknown_document = {0};
    bool has_unknown = meta->settings &&
                       tarn_struct_write_unknown(&unknown, NULL, importer->settings, meta->settings) &&
                       tarn_json_parse_buffer(&unknown_document, "settings", &unknown.text, NULL);
    tarn_buffer_free(&unknown.text);
    TarnJsonWriter writer = {0};
    write_settings(&writer, tarn_editor_assets(call->editor), NULL, importer->settings, settings,
                   has_unknown ? unknown_document.root : NULL);
    if (has_unknown) {
        tarn_json_free(&unknown_document);
    }
    TarnJsonDocument document;
    if (!tarn_json_parse_buffer(&document, "settings", &writer.text, call->error)) {
        return false;
    }
    meta->id = record->entry.id;
    meta->settings = document.root;
    TarnBuffer text = {0};
    tarn_meta_write(meta, importer, &text);
    tarn_json_free(&document);
    bool saved = tarn_step_rewrite(
        call->editor, tarn_arena_format(&call->arena, "%s" TARN_META_SUFFIX, record->entry.path), &text, call->error);
    tarn_buffer_free(&text);
    return saved;
}

static bool configure_asset(TarnCall *call) {
    const TarnAssetRecord *record = record_of_call(call);
    const TarnImporter *importer = record ? tarn_importer_for(record->entry.path) : NULL;
    if (!importer || !importer->settings) {
        return record && tarn_fail(call->error, "%s has no import settings", record->entry.path);
    }
    TarnMeta meta;
    void *before = read_settings(call, record, importer, &meta);
    if (!before) {
        tarn_meta_free(&meta);
        return false;
    }
    void *settings = tarn_struct_new(importer->settings, tarn_call_bool(call, "reset", false) ? NULL : before);
    const TarnJson *fields = tarn_call_json(call, "settings");
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
    bool configured = !fields || tarn_struct_read(&reader, importer->settings, settings, fields, call->error) ||
                      tarn_call_reject(call, NULL);
    if (configured && !tarn_struct_equal(importer->settings, before, settings)) {
        configured = save_settings(call, record, importer, &meta, settings);
    }
    write_settings(call->result, reader.assets, "settings", importer->settings, settings, NULL);
    tarn_struct_delete(importer->settings, before);
    tarn_struct_delete(importer->settings, settings);
    tarn_meta_free(&meta);
    return configured;
}

TARN_COMMAND(configure_asset, .name = "asset.configure", .title = "Change Import Settings",
             .help = "Sets some of an asset's import settings, which asset.info shows, and imports it again. Gives all "
                     "\"settings\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("asset", ASSET, "The asset."),
                            TARN_PARAMETER("settings", OBJECT, "Any subset of them."),
                            TARN_PARAMETER("reset", BOOL, "Start from the defaults.")});
