#include "project/assets/file_steps.h"

#include "command/history.h"
#include "core/pack.h"
#include "core/path.h"
#include "ecs/migration.h"
#include "project/assets/open_scene.h"
#include "project/formats.h"
#include "project/project.h"

#include <SDL3/SDL.h>
#include <string.h>

#define TRASH_NANOSECONDS (SDL_NS_PER_SECOND * 60 * 60 * 24 * 7)
#define MAX_COPIED_FILES 100000

void tarn_trash_tidy(const TarnAssetDatabase *database) {
    TarnArena arena = {0};
    TarnDirectory listing = {0};
    SDL_Time now = 0;
    const char *trash = tarn_files_locate(&arena, database->directory, TARN_TRASH_FOLDER, NULL);
    if (trash && SDL_GetCurrentTime(&now) && tarn_directory_list(&arena, trash, &listing, NULL)) {
        for (uint32_t i = 0; i < listing.count; i++) {
            const char *file = tarn_path_join(&arena, trash, listing.entries[i].name);
            if (now - tarn_file_info(file).modified > TRASH_NANOSECONDS) {
                tarn_file_remove(file, NULL);
            }
        }
    }
    tarn_arena_free(&arena);
}

TarnFileKind tarn_project_file_kind(const TarnAssetDatabase *database, const char *path) {
    char *file = tarn_text_format("%s/%s", database->directory, path);
    TarnFileKind kind = tarn_file_info(file).kind;
    tarn_free(file);
    return kind;
}

static bool rename_with_meta(TarnArena *arena, const char *from, const char *to, TarnError *error) {
    const char *from_meta = tarn_arena_format(arena, "%s" TARN_META_SUFFIX, from);
    if (!tarn_directory_create(tarn_path_directory(arena, to), error) || !tarn_file_rename(from, to, error)) {
        return false;
    }
    if (tarn_file_info(from_meta).kind == TARN_FILE_REGULAR &&
        !tarn_file_rename(from_meta, tarn_arena_format(arena, "%s" TARN_META_SUFFIX, to), error)) {
        tarn_file_rename(to, from, NULL);
        return false;
    }
    return true;
}

static bool move_file(TarnEditor *editor, TarnArena *arena, const char *from, const char *to, TarnError *error) {
    TarnAssetDatabase *database = tarn_editor_asset_database(editor);
    if (tarn_project_file_kind(database, from) == TARN_FILE_MISSING) {
        return tarn_fail(error, "%s is not there any more", from);
    }
    if (tarn_project_file_kind(database, to) != TARN_FILE_MISSING) {
        return tarn_fail(error, "%s exists already", to);
    }
    const char *from_file = tarn_files_locate(arena, database->directory, from, error);
    const char *to_file = from_file ? tarn_files_locate(arena, database->directory, to, error) : NULL;
    // A load under way would miss its file, and one that nobody holds need not fail when its file goes.
    tarn_assets_finish(database->assets);
    if (tarn_path_is_within(to, TARN_TRASH_FOLDER)) {
        tarn_assets_trim(database->assets);
    }
    tarn_open_scene_follow(editor);
    if (!to_file || !rename_with_meta(arena, from_file, to_file, error)) {
        return false;
    }
    if (tarn_path_is_within(from, TARN_TRASH_FOLDER)) {
        tarn_file_remove(tarn_path_directory(arena, from_file), NULL);
    }
    const char *paths[] = {from, to};
    uint32_t count = 0;
    for (size_t i = 0; i < TARN_COUNT(paths); i++) {
        paths[count] = paths[i];
        count += !tarn_path_is_within(paths[i], "tests") && !tarn_path_is_within(paths[i], "code");
    }
    tarn_database_scan(database, &(TarnTextList){.items = paths, .count = count}, TARN_SCAN_NOW);
    tarn_assets_finish(database->assets);
    tarn_open_scene_follow(editor);
    return true;
}

static bool set_folder(TarnAssetDatabase *database, TarnArena *arena, const char *path, bool exists, TarnError *error) {
    const char *folder = tarn_files_locate(arena, database->directory, path, error);
    TarnDirectory listing;
    if (!folder || (exists && !tarn_directory_create(folder, error))) {
        return false;
    }
    // What someone has put there since stays.
    if (!exists && tarn_directory_list(arena, folder, &listing, NULL) && listing.count == 0 &&
        !tarn_file_remove(folder, error)) {
        return false;
    }
    tarn_asset_database_notice(database, path);
    return true;
}

// A step's key is "SERIAL\\FROM\\TO", with no FROM for a new folder; no path holds a backslash. Its state is whether
// it is done.
static bool capture_step(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    (void)error;
    bool is_done = tarn_map_find(&tarn_editor_asset_database(editor)->steps_done, tarn_hash_text(key));
    tarn_buffer_append_text(state, is_done ? "1" : "0");
    return true;
}

static bool restore_step(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    TarnAssetDatabase *database = tarn_editor_asset_database(editor);
    bool done = size == 1 && state[0] == '1';
    if (done == (tarn_map_find(&database->steps_done, tarn_hash_text(key)) != NULL)) {
        return true;
    }
    TarnArena arena = {0};
    const char *paths = key + strcspn(key, "\\") + 1;
    const char *from = tarn_arena_copy(&arena, paths, strcspn(paths, "\\"));
    const char *to = paths + strlen(from) + 1;
    if (database->deletes_unused) {
        tarn_map_put(&database->unused_deletions, tarn_hash_text(key), 0);
    }
    // When an import is undone, so are all its uses.
    tarn_assets_set_quiet(database->assets,
                          done ? tarn_map_find(&database->unused_deletions, tarn_hash_text(key)) != NULL
                               : tarn_path_is_within(from, TARN_TRASH_FOLDER));
    bool restored = from[0] ? move_file(editor, &arena, done ? from : to, done ? to : from, error)
                            : set_folder(database, &arena, to, done, error);
    tarn_assets_set_quiet(database->assets, false);
    if (restored && done) {
        tarn_map_put(&database->steps_done, tarn_hash_text(key), 0);
    } else if (restored) {
        tarn_map_remove(&database->steps_done, tarn_hash_text(key));
    }
    tarn_arena_free(&arena);
    return restored;
}

TARN_RECORD_KIND(step_kind, .name = "file step", .capture = capture_step, .restore = restore_step);

static bool take_step(TarnEditor *editor, const char *from, const char *to, TarnError *error) {
    char *key = tarn_text_format("%s\\%s\\%s", tarn_id_text(tarn_id_random()).text, from, to);
    bool taken = tarn_transaction_touch(editor, &step_kind, key, error) && restore_step(editor, key, "1", 1, error);
    tarn_free(key);
    return taken;
}

bool tarn_step_create_folder(TarnEditor *editor, const char *path, TarnError *error) {
    TarnArena arena = {0};
    bool created = true;
    for (size_t length = 0; created && path[length];) {
        length += 1 + strcspn(path + length + 1, "/");
        const char *folder = tarn_arena_copy(&arena, path, length);
        TarnFileKind kind = tarn_project_file_kind(tarn_editor_asset_database(editor), folder);
        if (kind == TARN_FILE_MISSING) {
            created = take_step(editor, "", folder, error);
        } else if (kind != TARN_FILE_DIRECTORY) {
            created = tarn_fail(error, "%s is a file, not a folder", folder);
        }
    }
    tarn_arena_free(&arena);
    return created;
}

bool tarn_step_move(TarnEditor *editor, const char *from, const char *to, TarnError *error) {
    TarnArena arena = {0};
    bool has_folder = tarn_path_is_within(to, TARN_TRASH_FOLDER) ||
                      tarn_step_create_folder(editor, tarn_path_directory(&arena, to), error);
    tarn_arena_free(&arena);
    return has_folder && take_step(editor, from, to, error);
}

// The key of a text is a path, or an asset's id and a suffix, since a later step of the transaction may move the asset.
static const char *path_of_text(const TarnAssetDatabase *database, TarnArena *arena, const char *key) {
    TarnId id;
    if (strlen(key) < 32 || !tarn_id_parse(tarn_arena_copy(arena, key, 32), &id)) {
        return key;
    }
    const TarnAssetRecord *record = tarn_database_record(database, id);
    return record ? tarn_arena_format(arena, "%s%s", record->entry.path, key + 32) : NULL;
}

// The state is "+" and the text, "-" for no file, or empty for an asset that has gone.
static bool capture_text(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(editor);
    TarnArena arena = {0};
    TarnBuffer text = {0};
    const char *path = path_of_text(database, &arena, key);
    bool exists = path && tarn_project_file_kind(database, path) != TARN_FILE_MISSING;
    bool captured =
        !exists || tarn_file_read(tarn_path_join(&arena, database->directory, path), TARN_JSON_MAX_SIZE, &text, error);
    if (path) {
        tarn_buffer_append_text(state, exists ? "+" : "-");
        tarn_buffer_append(state, tarn_buffer_text(&text), text.size);
    }
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return captured;
}

static bool has_state(TarnEditor *editor, const char *key, const char *state, size_t size) {
    TarnBuffer now = {0};
    bool same =
        capture_text(editor, key, &now, NULL) && now.size == size && memcmp(tarn_buffer_text(&now), state, size) == 0;
    tarn_buffer_free(&now);
    return same;
}

static bool restore_text(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    TarnAssetDatabase *database = tarn_editor_asset_database(editor);
    TarnArena arena = {0};
    const char *path = size > 0 ? path_of_text(database, &arena, key) : NULL;
    const TarnAssetRecord *record = path ? tarn_database_record_at(database, path) : NULL;
    if (record) {
        tarn_asset_database_notice(database, path);
    }
    TarnId content_before = record ? record->content : (TarnId){0};
    bool restored = true;
    // Taking back a write that failed needs no write.
    if (path && !has_state(editor, key, state, size)) {
        const char *file = tarn_files_locate(&arena, database->directory, path, error);
        restored = file && tarn_document_may_replace(file, path, tarn_project_file_version(path), error) &&
                   (state[0] == '+' ? tarn_file_save(file, state + 1, size - 1, error) : tarn_file_remove(file, error));
    }
    if (restored && path && path != key) {
        tarn_asset_database_notice(database, path);
        tarn_assets_finish(database->assets);
        tarn_open_scene_accept_rewrite(editor, path, content_before);
    }
    tarn_arena_free(&arena);
    return restored;
}

static void rescue_text(TarnEditor *editor, const char *key, const TarnBuffer *expected) {
    TarnBuffer now = {0};
    if (!has_state(editor, key, tarn_buffer_text(expected), expected->size) && capture_text(editor, key, &now, NULL) &&
        now.size > 1) {
        TarnArena arena = {0};
        TarnError error;
        const char *path = path_of_text(tarn_editor_asset_database(editor), &arena, key);
        const char *copy = tarn_trash_path(&arena, tarn_path_name(path));
        if (tarn_file_save(tarn_path_join(&arena, tarn_editor_directory(editor), copy), now.data + 1, now.size - 1,
                           &error)) {
            tarn_log(TARN_LOG_WARNING, "%s had changed since this step; that version is kept as %s", path, copy);
        } else {
            tarn_log(TARN_LOG_ERROR, "%s had changed since this step: %s", path, error.message);
        }
        tarn_arena_free(&arena);
    }
    tarn_buffer_free(&now);
}

TARN_RECORD_KIND(text_kind, .name = "file text", .capture = capture_text, .restore = restore_text,
                 .rescue = rescue_text);

bool tarn_step_rewrite(TarnEditor *editor, const char *path, const TarnBuffer *text, TarnError *error) {
    TarnArena arena = {0};
    const char *suffix = tarn_text_ends_with(path, TARN_META_SUFFIX) ? TARN_META_SUFFIX : "";
    const TarnAssetRecord *record = tarn_database_record_at(
        tarn_editor_asset_database(editor), tarn_arena_copy(&arena, path, strlen(path) - strlen(suffix)));
    const char *key = record ? tarn_arena_format(&arena, "%s%s", tarn_id_text(record->entry.id).text, suffix) : path;
    TarnBuffer state = {0};
    tarn_buffer_append_text(&state, "+");
    tarn_buffer_append(&state, tarn_buffer_text(text), text->size);
    bool rewritten = tarn_transaction_touch(editor, &text_kind, key, error) &&
                     restore_text(editor, key, state.data, state.size, error);
    tarn_buffer_free(&state);
    tarn_arena_free(&arena);
    return rewritten;
}

bool tarn_step_create_file(TarnEditor *editor, const char *path, const TarnBuffer *text, TarnError *error) {
    TarnArena arena = {0};
    const char *staged = tarn_trash_path(&arena, tarn_path_name(path));
    bool created = tarn_file_save(tarn_path_join(&arena, tarn_editor_directory(editor), staged), tarn_buffer_text(text),
                                  text->size, error) &&
                   tarn_step_move(editor, staged, path, error);
    tarn_arena_free(&arena);
    return created;
}

const char *tarn_call_subject(TarnCall *call, const char *written, bool to_change) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    TarnAssetRef reference = {0};
    if (!tarn_id_parse(written, &reference.id)) {
        const char *path = tarn_path_inside(&call->arena, database->directory, written);
        reference.path = path ? path : written;
    }
    bool is_folder = reference.path && tarn_pack_path_is_valid(reference.path) &&
                     tarn_asset_path_is_scanned(reference.path) &&
                     tarn_project_file_kind(database, reference.path) == TARN_FILE_DIRECTORY;
    if (!is_folder && !tarn_assets_resolve(database->assets, &reference)) {
        tarn_catalog_fail_missing(&database->catalog, reference, call->error);
        tarn_call_reject(call, NULL);
        return NULL;
    }
    const char *path = reference.path;
    if (to_change && (tarn_text_equal(path, TARN_ASSET_FOLDER) || tarn_text_equal(path, TARN_SCENE_FOLDER) ||
                      tarn_text_equal(path, TARN_PROJECT_FILE))) {
        tarn_fail(call->error, "%s is a part of every project, and must stay", path);
        return NULL;
    }
    return path;
}

const char *tarn_call_new_asset_path(TarnCall *call, const char *written) {
    const char *path = tarn_path_inside(&call->arena, tarn_editor_directory(call->editor), written);
    if (!path || !tarn_pack_path_is_valid(path) || !tarn_asset_path_is_scanned(path)) {
        tarn_call_reject(call, "\"%.200s\" must lie in the project's assets/ or scenes/ folder", written);
        return NULL;
    }
    for (const char *step = path; step; step = strchr(step, '/') ? strchr(step, '/') + 1 : NULL) {
        const char *name = tarn_arena_copy(&call->arena, step, strcspn(step, "/"));
        if (tarn_asset_name_is_ignored(name)) {
            tarn_call_reject(call, "\"%s\" is the name of a hidden, temporary or .meta file, which is never an asset",
                             name);
            return NULL;
        }
    }
    return path;
}

const char *tarn_numbered_path(TarnArena *arena, const char *path, uint32_t number) {
    if (number <= 1) {
        return path;
    }
    size_t stem_end = (size_t)(tarn_path_name(path) - path) + strlen(tarn_path_stem(arena, path));
    return tarn_arena_format(arena, "%.*s_%u%s", (int)stem_end, path, number, path + stem_end);
}

void tarn_call_write_asset(TarnCall *call, const char *path) {
    const TarnAssetRecord *record = tarn_database_record_at(tarn_editor_asset_database(call->editor), path);
    if (record) {
        tarn_json_write_id(call->result, "id", record->entry.id);
    }
    tarn_json_write_string(call->result, "path", path);
}

// Waiting for the disk after each of a folder's files would take minutes, and the originals are still there.
static bool copy_unsynced(const char *from, const char *to, TarnError *error) {
    TarnBuffer bytes = {0};
    bool copied = tarn_file_read(from, TARN_IMPORT_MAX_FILE_SIZE, &bytes, error) &&
                  tarn_file_save_unsynced(to, tarn_buffer_text(&bytes), bytes.size, error);
    tarn_buffer_free(&bytes);
    return copied;
}

bool tarn_copy_tree(const char *from, const char *to, TarnError *error) {
    TarnArena arena = {0};
    TarnTextList waiting = {0};
    tarn_array_push(&waiting, "");
    bool copied = tarn_directory_create(tarn_path_directory(&arena, to), error);
    for (uint32_t i = 0; copied && i < waiting.count; i++) {
        const char *source = tarn_arena_format(&arena, "%s%s", from, waiting.items[i]);
        const char *target = tarn_arena_format(&arena, "%s%s", to, waiting.items[i]);
        if (tarn_file_info(source).kind != TARN_FILE_DIRECTORY) {
            copied = i == 0 ? tarn_file_copy(source, target, error) : copy_unsynced(source, target, error);
            continue;
        }
        TarnDirectory listing = {0};
        copied = tarn_directory_list(&arena, source, &listing, error) && tarn_directory_create(target, error);
        for (uint32_t j = 0; j < listing.count; j++) {
            const TarnDirectoryEntry *entry = &listing.entries[j];
            if (entry->name[0] != '.' && !entry->is_link && entry->kind != TARN_FILE_OTHER) {
                const char *path = tarn_arena_format(&arena, "%s/%s", waiting.items[i], entry->name);
                tarn_array_push(&waiting, path);
            }
        }
        if (waiting.count > MAX_COPIED_FILES) {
            copied = tarn_fail(error, "%s holds more than %d files, which is too many to copy at once", from,
                               MAX_COPIED_FILES);
        }
    }
    if (!copied) {
        tarn_file_remove(to, NULL);
    }
    tarn_array_free(&waiting);
    tarn_arena_free(&arena);
    return copied;
}
