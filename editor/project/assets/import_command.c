// asset.import: copies a source, and the files that it refers to, into the project.
#include "core/path.h"
#include "project/assets/cook.h"
#include "project/assets/file_steps.h"
#include "scene/prefab.h"

#include <string.h>

#define MAX_ATTEMPTS 10000

typedef struct IncomingFile {
    const char *file;
    const char *path; // from the folder that the whole set goes into
    TarnId content;
} IncomingFile;

// The source comes last, so that its files have their ids by the time that it arrives.
typedef TARN_ARRAY(IncomingFile) IncomingFiles;

static bool add_incoming(IncomingFiles *files, const char *file, const char *path, TarnError *error) {
    TarnBuffer bytes = {0};
    bool read = tarn_file_read(file, TARN_IMPORT_MAX_FILE_SIZE, &bytes, error);
    if (read) {
        tarn_array_push(files, (IncomingFile){file, path, tarn_hash_bytes(tarn_buffer_text(&bytes), bytes.size)});
    }
    tarn_buffer_free(&bytes);
    return read;
}

// Art made on Windows often names its files in another letter case than they have.
static const char *find_in_any_case(TarnArena *arena, const char *file) {
    const char *found = "/";
    for (const char *step = file + 1; *step && tarn_file_info(file).kind == TARN_FILE_MISSING;) {
        const char *name = tarn_arena_copy(arena, step, strcspn(step, "/"));
        step += strlen(name) + (step[strlen(name)] ? 1 : 0);
        TarnDirectory listing = {0};
        if (tarn_file_info(tarn_path_join(arena, found, name)).kind == TARN_FILE_MISSING) {
            tarn_directory_list(arena, found, &listing, NULL);
        }
        for (uint32_t i = 0; i < listing.count; i++) {
            name = tarn_text_equal_folded(listing.entries[i].name, name) ? listing.entries[i].name : name;
        }
        found = tarn_path_join(arena, found, name);
    }
    return found[1] ? found : file;
}

// Files above the source's folder keep their place relative to it, so the set's top is their common folder.
static const char *top_folder(TarnArena *arena, const char *source, const TarnTextList *links) {
    const char *top = tarn_path_directory(arena, source);
    for (uint32_t i = 0; i < links->count; i++) {
        const char *file = find_in_any_case(arena, tarn_link_target(arena, source, links->items[i]));
        while (tarn_file_info(file).kind == TARN_FILE_REGULAR && top[1] && !tarn_path_is_within(file, top)) {
            top = tarn_path_directory(arena, top);
        }
    }
    return top;
}

static bool gather_files(TarnCall *call, const char *source, IncomingFiles *files) {
    TarnBuffer bytes = {0};
    if (!tarn_file_read(source, TARN_IMPORT_MAX_FILE_SIZE, &bytes, call->error)) {
        tarn_buffer_free(&bytes);
        return false;
    }
    const TarnImporter *importer = tarn_importer_for(source);
    TarnImport import = {.name = source, .file = source, .bytes = tarn_buffer_text(&bytes), .size = bytes.size};
    bool gathered = !importer || tarn_import_list_files(importer, &import, call->error);
    const char *top = top_folder(&call->arena, source, &import.files);
    size_t top_length = top[1] ? strlen(top) + 1 : 1;
    for (uint32_t i = 0; gathered && i < import.files.count; i++) {
        // Whether a missing one matters is for the importer to say.
        const char *file =
            find_in_any_case(&call->arena, tarn_link_target(&call->arena, source, import.files.items[i]));
        if (tarn_file_info(file).kind == TARN_FILE_REGULAR && !tarn_text_equal(file, source)) {
            gathered = add_incoming(files, file, file + top_length, call->error);
        }
    }
    tarn_array_push(files, (IncomingFile){source, source + top_length, tarn_hash_bytes(import.bytes, import.size)});
    tarn_import_free(&import);
    tarn_buffer_free(&bytes);
    return gathered;
}

static bool is_free_or_same(TarnCall *call, const char *path, TarnId content) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    if (tarn_project_file_kind(database, path) == TARN_FILE_MISSING) {
        // Two names that differ only in letter case cannot both exist on other systems.
        bool case_differs;
        tarn_catalog_find(&database->catalog, (TarnAssetRef){.path = path}, &case_differs);
        return !case_differs;
    }
    tarn_asset_database_notice(database, path);
    const TarnAssetRecord *record = tarn_database_record_at(database, path);
    return record && tarn_id_equal(record->content, content);
}

static bool links_fit(TarnCall *call, const IncomingFiles *files, const char *folder) {
    for (uint32_t i = 0; i + 1 < files->count; i++) {
        if (!is_free_or_same(call, tarn_path_join(&call->arena, folder, files->items[i].path),
                             files->items[i].content)) {
            return false;
        }
    }
    return true;
}

// A source can take another name, but the files that it refers to cannot: they need a folder of their own.
static const char *choose_place(TarnCall *call, IncomingFiles *files, const char *to) {
    IncomingFile *source = &files->items[files->count - 1];
    const char *folder = to;
    const char *own_folder = tarn_path_join(&call->arena, to, tarn_path_stem(&call->arena, source->path));
    for (uint32_t attempt = 1; !links_fit(call, files, folder); attempt++) {
        if (attempt == MAX_ATTEMPTS) {
            tarn_fail(call->error, "%s has no room for %s; choose another folder", to, source->file);
            return NULL;
        }
        folder = attempt == 1 ? own_folder : tarn_arena_format(&call->arena, "%s_%u", own_folder, attempt);
    }
    const char *name = source->path;
    for (uint32_t number = 2;
         !is_free_or_same(call, tarn_path_join(&call->arena, folder, source->path), source->content); number++) {
        source->path = tarn_numbered_path(&call->arena, name, number);
    }
    return folder;
}

static bool bring_in(TarnCall *call, const char *file, const char *path) {
    const char *staged = tarn_trash_path(&call->arena, tarn_path_name(path));
    return tarn_copy_tree(file, tarn_path_join(&call->arena, tarn_editor_directory(call->editor), staged),
                          call->error) &&
           tarn_step_move(call->editor, staged, path, call->error);
}

// Sounds, fonts and prefabs are cooked as they are, so damage in them shows only when they are read.
static bool loads(const TarnAssetEntry *entry, TarnBuffer *cooked, TarnError *error) {
    const TarnAssetType *type = tarn_asset_type_find(entry->type);
    if (type == &tarn_prefab_type || type == &tarn_scene_type) {
        TarnJsonDocument document;
        bool parsed = tarn_json_parse_buffer(&document, entry->path, cooked, error);
        tarn_json_free(&document);
        return parsed;
    }
    if (!type || !type->load) {
        return true;
    }
    TarnAssetLoad load = {.self = {.id = entry->id, .path = entry->path}, .bytes = *cooked};
    void *data = type->load(&load, error);
    *cooked = load.bytes;
    if (data) {
        type->free(data);
    }
    return data || (!strstr(error->message, entry->path) && tarn_fail_within(error, "%s", entry->path));
}

static bool cook_once(TarnCall *call, const char *path) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const TarnAssetRecord *record = tarn_database_record_at(database, path);
    if (!record) {
        return tarn_fail(call->error, "%s cannot be an asset", path);
    }
    TarnBuffer cooked = {0};
    bool is_sound =
        !tarn_call_bool(call, "cook", true) ||
        (tarn_cook_now(database, &record->entry, &cooked, call->error) && loads(&record->entry, &cooked, call->error));
    tarn_buffer_free(&cooked);
    return is_sound;
}

static const char *import_file(TarnCall *call, const char *source, const char *to) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    IncomingFiles files = {0};
    const char *folder = gather_files(call, source, &files) ? choose_place(call, &files, to) : NULL;
    const char *path = NULL;
    for (uint32_t i = 0; folder && i < files.count; i++) {
        path = tarn_call_new_asset_path(call, tarn_path_join(&call->arena, folder, files.items[i].path));
        if (!path || (tarn_project_file_kind(database, path) == TARN_FILE_MISSING &&
                      !bring_in(call, files.items[i].file, path))) {
            path = NULL;
            break;
        }
    }
    tarn_array_free(&files);
    return path && cook_once(call, path) ? path : NULL;
}

// Its sources are cooked when they are first used.
static const char *import_folder(TarnCall *call, const char *source, const char *to) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    if (!source[1] || tarn_path_is_within(database->directory, source)) {
        tarn_call_reject(call, "%s holds the project itself", source);
        return NULL;
    }
    const char *wanted = tarn_call_new_asset_path(call, tarn_path_join(&call->arena, to, tarn_path_name(source)));
    const char *path = wanted;
    for (uint32_t number = 2; path && tarn_project_file_kind(database, path) != TARN_FILE_MISSING; number++) {
        path = tarn_arena_format(&call->arena, "%s_%u", wanted, number);
    }
    return path && bring_in(call, source, path) ? path : NULL;
}

static void write_contents(TarnCall *call, const char *folder) {
    TarnRecordList records = tarn_database_records_under(tarn_editor_asset_database(call->editor), folder);
    tarn_json_begin_array(call->result, "assets");
    for (uint32_t i = 0; i < records.count; i++) {
        tarn_json_begin_object(call->result, NULL);
        tarn_call_write_asset(call, records.items[i]->entry.path);
        tarn_json_write_string(call->result, "type", records.items[i]->entry.type);
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    tarn_array_free(&records);
}

static bool import_asset(TarnCall *call) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const char *source = tarn_path_normalize(
        &call->arena, tarn_path_join(&call->arena, database->directory, tarn_call_string(call, "source", "")));
    const char *to = tarn_call_new_asset_path(call, tarn_call_string(call, "to", TARN_ASSET_FOLDER));
    if (!to) {
        return false;
    }
    TarnFileKind kind = tarn_file_info(source).kind;
    if (kind != TARN_FILE_REGULAR && kind != TARN_FILE_DIRECTORY) {
        return tarn_fail(call->error, "%s: there is no such file", source);
    }
    const char *path = tarn_path_inside(&call->arena, database->directory, source);
    if (path && tarn_asset_path_is_scanned(path) && !tarn_call_json(call, "to")) {
        tarn_asset_database_notice(database, path);
        path = kind == TARN_FILE_DIRECTORY || cook_once(call, path) ? path : NULL;
    } else {
        path = kind == TARN_FILE_DIRECTORY ? import_folder(call, source, to) : import_file(call, source, to);
    }
    if (path) {
        tarn_call_write_asset(call, path);
    }
    if (path && kind == TARN_FILE_DIRECTORY) {
        write_contents(call, path);
    }
    return path != NULL;
}

TARN_COMMAND(
    import_asset, .name = "asset.import", .title = "Import",
    .help = "Copies a file into the project with the files that it refers to, and cooks it; or copies a whole folder. "
            "It never overwrites: a file that is there already is reused, and one that differs makes the newcomer take "
            "another name. Gives \"id\" and \"path\"; for a folder, \"path\" and \"assets\".",
    .flags = TARN_COMMAND_UNDOABLE,
    .parameters = {
        TARN_REQUIRED("source", STRING, "A file or folder outside the project."),
        TARN_PARAMETER("to", STRING, "The folder to put it in; assets by default."),
        TARN_PARAMETER("cook", BOOL, "False leaves the cooking, and any error in the file, to its first use.")});
