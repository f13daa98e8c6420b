#include "project/export/staging.h"

#include "core/hash.h"
#include "core/json_writer.h"
#include "core/pack.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/value_json.h"
#include "project/folders.h"

#include <string.h>

#define MANIFEST_VERSION 1
#define STAGING_PREFIX ".tarn-staging-"
// A build that was killed leaves its staging folder. One this old belongs to no running build.
#define ABANDONED_NANOSECONDS (3600 * INT64_C(1000000000))
// Larger files, which only a pack can be, are known by their size alone.
#define HASHED_SIZE_LIMIT ((size_t)256 << 20)

typedef struct MadeFile {
    const char *path;
    TarnId hash;
} MadeFile;

typedef TARN_ARRAY(MadeFile) Manifest;

static const char *in_out(const TarnStaging *staging, const char *path) {
    return tarn_path_join(staging->arena, staging->out, path);
}

const char *tarn_staging_file(const TarnStaging *staging, const char *path) {
    return tarn_arena_format(staging->arena, "%s/new/%s", staging->folder, path);
}

static const char *in_old(const TarnStaging *staging, uint32_t index) {
    return tarn_arena_format(staging->arena, "%s/old-%u", staging->folder, index);
}

static void remove_abandoned(const TarnStaging *staging) {
    TarnDirectory listing;
    if (!tarn_directory_list(staging->arena, staging->out, &listing, NULL)) {
        return;
    }
    int64_t now = tarn_file_info(staging->folder).modified;
    for (uint32_t index = 0; index < listing.count; index++) {
        const char *name = listing.entries[index].name;
        TarnId id;
        if (tarn_text_starts_with(name, STAGING_PREFIX) && tarn_id_parse(name + strlen(STAGING_PREFIX), &id) &&
            now - tarn_file_info(in_out(staging, name)).modified > ABANDONED_NANOSECONDS) {
            tarn_file_remove(in_out(staging, name), NULL);
        }
    }
}

bool tarn_staging_begin(TarnStaging *staging, TarnArena *arena, const char *out, TarnError *error) {
    TarnFileKind kind = tarn_file_info(out).kind;
    if (kind != TARN_FILE_MISSING && kind != TARN_FILE_DIRECTORY) {
        return tarn_fail(error, "%s is a file; an export needs a folder", out);
    }
    *staging = (TarnStaging){
        .arena = arena,
        .out = out,
        .folder = tarn_arena_format(arena, "%s/" STAGING_PREFIX "%s", out, tarn_id_text(tarn_id_random()).text),
        .created = tarn_first_missing_folder(arena, out),
    };
    if (!tarn_directory_create(tarn_staging_file(staging, ""), error)) {
        tarn_staging_end(staging);
        return false;
    }
    remove_abandoned(staging);
    return true;
}

static bool is_inside_or_same(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

const char *tarn_staging_add(TarnStaging *staging, const char *path, TarnExportPart part, TarnError *error) {
    for (uint32_t index = 0; index < staging->files.count; index++) {
        const char *other = staging->files.items[index].path;
        if (is_inside_or_same(path, other) || is_inside_or_same(other, path)) {
            tarn_fail(error, "an export needs the name \"%s\" for itself: give the project another name",
                      strlen(path) < strlen(other) ? path : other);
            return NULL;
        }
    }
    tarn_array_push(&staging->files, (TarnExportedFile){.path = tarn_arena_text(staging->arena, path), .part = part});
    return tarn_staging_file(staging, path);
}

bool tarn_staging_write(TarnStaging *staging, const char *path, TarnExportPart part, const void *bytes, size_t size,
                        TarnError *error) {
    const char *file = tarn_staging_add(staging, path, part, error);
    return file && tarn_file_save(file, bytes, size, error);
}

static TarnId hash_file(const char *path) {
    TarnBuffer bytes = {0};
    TarnId hash = tarn_file_read(path, HASHED_SIZE_LIMIT, &bytes, NULL)
                      ? tarn_hash_bytes(tarn_buffer_text(&bytes), bytes.size)
                      : tarn_number_key(tarn_file_info(path).size);
    tarn_buffer_free(&bytes);
    return hash;
}

static bool read_manifest(const TarnStaging *staging, Manifest *manifest, TarnError *error) {
    const char *path = in_out(staging, TARN_EXPORT_MANIFEST);
    TarnJsonDocument document;
    if (tarn_file_info(path).kind == TARN_FILE_MISSING) {
        return true;
    }
    if (!tarn_json_parse_file(&document, path, error)) {
        return tarn_fail_within(error, "cannot tell which files the last build made, so export into another folder");
    }
    bool known = tarn_document_check_version(&document, MANIFEST_VERSION, error);
    TARN_JSON_EACH(entry, tarn_json_member(document.root, "files")) {
        MadeFile file = {.path =
                             tarn_arena_text(staging->arena, tarn_json_string(tarn_json_member(entry, "path"), ""))};
        if (tarn_pack_path_is_valid(file.path) &&
            tarn_id_parse(tarn_json_string(tarn_json_member(entry, "hash"), ""), &file.hash)) {
            tarn_array_push(manifest, file);
        }
    }
    tarn_json_free(&document);
    return known;
}

static bool write_manifest(const TarnStaging *staging, const MadeFile *files, uint32_t count, TarnError *error) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", MANIFEST_VERSION);
    tarn_json_begin_array(&writer, "files");
    for (uint32_t index = 0; index < count; index++) {
        tarn_json_begin_object(&writer, NULL);
        tarn_json_keep_inline(&writer);
        tarn_json_write_string(&writer, "path", files[index].path);
        tarn_json_write_id(&writer, "hash", files[index].hash);
        tarn_json_end_object(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    tarn_buffer_append_text(&writer.text, "\n");
    bool saved = tarn_file_save(in_out(staging, TARN_EXPORT_MANIFEST), writer.text.data, writer.text.size, error);
    tarn_buffer_free(&writer.text);
    return saved;
}

static bool lists(const MadeFile *files, uint32_t count, const char *path) {
    for (uint32_t index = 0; index < count; index++) {
        if (strcmp(files[index].path, path) == 0) {
            return true;
        }
    }
    return false;
}

// A file with the very bytes that would replace it loses nothing, as in a copied export that lacks its manifest.
static bool check_place(const TarnStaging *staging, const MadeFile *file, bool was_made, TarnError *error) {
    const char *place = in_out(staging, file->path);
    TarnFileKind kind = tarn_file_info(place).kind;
    if (kind == TARN_FILE_MISSING ||
        (kind == TARN_FILE_REGULAR && (was_made || tarn_id_equal(hash_file(place), file->hash)))) {
        return true;
    }
    return tarn_fail(error, "%s is in the way, and no build made it: move it, or export into another folder", place);
}

static bool move_in(const TarnStaging *staging, uint32_t index, TarnError *error) {
    const char *path = staging->files.items[index].path;
    const char *place = in_out(staging, path);
    bool is_free = tarn_file_info(place).kind == TARN_FILE_MISSING;
    return tarn_directory_create(tarn_path_directory(staging->arena, place), error) &&
           (is_free || tarn_file_rename(place, in_old(staging, index), error)) &&
           tarn_file_rename(tarn_staging_file(staging, path), place, error);
}

static void move_back(const TarnStaging *staging, uint32_t index) {
    const char *path = staging->files.items[index].path;
    if (tarn_file_info(tarn_staging_file(staging, path)).kind == TARN_FILE_MISSING) {
        tarn_file_rename(in_out(staging, path), tarn_staging_file(staging, path), NULL);
    }
    if (tarn_file_info(in_old(staging, index)).kind != TARN_FILE_MISSING) {
        tarn_file_rename(in_old(staging, index), in_out(staging, path), NULL);
    }
}

static bool move_all_in(const TarnStaging *staging, TarnError *error) {
    for (uint32_t index = 0; index < staging->files.count; index++) {
        if (!move_in(staging, index, error)) {
            for (uint32_t moved = 0; moved <= index; moved++) {
                move_back(staging, moved);
            }
            return false;
        }
    }
    return true;
}

// One that someone has changed since is theirs now.
static void remove_if_stale(const TarnStaging *staging, const MadeFile *old, const MadeFile *made) {
    const char *place = in_out(staging, old->path);
    if (!lists(made, staging->files.count, old->path) && tarn_file_info(place).kind == TARN_FILE_REGULAR &&
        tarn_id_equal(hash_file(place), old->hash)) {
        tarn_file_remove(place, NULL);
    }
}

// `manifest` holds the last export's files, and gets the new ones after them.
static bool replace_export(TarnStaging *staging, Manifest *manifest, TarnError *error) {
    uint32_t old_count = manifest->count;
    for (uint32_t index = 0; index < staging->files.count; index++) {
        TarnExportedFile *file = &staging->files.items[index];
        file->size = tarn_file_info(tarn_staging_file(staging, file->path)).size;
        MadeFile made = {file->path, hash_file(tarn_staging_file(staging, file->path))};
        if (!check_place(staging, &made, lists(manifest->items, old_count, made.path), error)) {
            return false;
        }
        tarn_array_push(manifest, made);
    }
    // With both lists on disk, the next build can finish the job if this one is killed in the middle.
    if (!write_manifest(staging, manifest->items, manifest->count, error)) {
        return false;
    }
    if (!move_all_in(staging, error)) {
        if (old_count > 0) {
            write_manifest(staging, manifest->items, old_count, NULL);
        } else {
            tarn_file_remove(in_out(staging, TARN_EXPORT_MANIFEST), NULL);
        }
        return false;
    }
    staging->created = NULL;
    const MadeFile *made = manifest->items + old_count;
    for (uint32_t index = 0; index < old_count; index++) {
        remove_if_stale(staging, &manifest->items[index], made);
    }
    return write_manifest(staging, made, staging->files.count, error);
}

bool tarn_staging_commit(TarnStaging *staging, TarnError *error) {
    Manifest manifest = {0};
    tarn_array_reserve(&manifest, staging->files.count);
    bool committed = read_manifest(staging, &manifest, error) && replace_export(staging, &manifest, error);
    tarn_array_free(&manifest);
    return committed;
}

void tarn_staging_end(TarnStaging *staging) {
    tarn_file_remove(staging->folder, NULL);
    tarn_remove_empty_folders(staging->arena, staging->out, staging->created);
    tarn_array_free(&staging->files);
}
