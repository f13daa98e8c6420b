// tarn pack: lists, builds and extracts packs.
#include "core/files.h"
#include "core/pack.h"
#include "core/path.h"
#include "core/platform.h"
#include "remote/verb.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int compare_by_size(const void *a, const void *b) {
    const TarnPackEntry *first = a;
    const TarnPackEntry *second = b;
    if (first->stored_size != second->stored_size) {
        return first->stored_size > second->stored_size ? -1 : 1;
    }
    return strcmp(first->path, second->path);
}

static bool list_pack(TarnInvocation *invocation, const TarnPack *pack) {
    uint32_t count = tarn_pack_count(pack);
    TarnPackEntry *entries = TARN_ARENA_NEW(&invocation->arena, TarnPackEntry, count + 1);
    TarnPackEntry total = {0};
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = *tarn_pack_at(pack, i);
        total.stored_size += entries[i].stored_size;
        total.size += entries[i].size;
    }
    qsort(entries, count, sizeof(*entries), compare_by_size);
    tarn_print("%12s %12s  %s\n", "packed", "bytes", "path");
    for (uint32_t i = 0; i < count; i++) {
        tarn_print("%12" PRIu64 " %12" PRIu64 "  %s\n", entries[i].stored_size, entries[i].size, entries[i].path);
    }
    tarn_print("%12" PRIu64 " %12" PRIu64 "  in %u file%s\n", total.stored_size, total.size, count,
               count == 1 ? "" : "s");
    return true;
}

// With no folder it only reads each file, which checks it.
static bool extract_pack(TarnInvocation *invocation, const TarnPack *pack, const char *directory) {
    TarnError *error = &invocation->error;
    TarnBuffer contents = {0};
    TarnArena arena = {0};
    bool extracted = !directory || tarn_directory_create(directory, error);
    for (uint32_t i = 0; extracted && i < tarn_pack_count(pack); i++) {
        const TarnPackEntry *entry = tarn_pack_at(pack, i);
        extracted = tarn_pack_read(pack, entry, &contents, error);
        if (extracted && directory) {
            const char *file = tarn_files_locate(&arena, directory, entry->path, error);
            extracted = file && tarn_file_save_unsynced(file, tarn_buffer_text(&contents), contents.size, error);
        }
        tarn_arena_reset(&arena);
    }
    tarn_arena_free(&arena);
    tarn_buffer_free(&contents);
    return extracted;
}

typedef TARN_ARRAY(const char *) Paths;

static bool list_files(TarnArena *arena, const char *directory, const char *except, Paths *files, TarnError *error) {
    Paths folders = {0};
    tarn_array_push(&folders, "");
    bool listed = true;
    for (uint32_t i = 0; listed && i < folders.count; i++) {
        TarnDirectory listing = {0};
        listed =
            tarn_directory_list(arena, tarn_arena_format(arena, "%s/%s", directory, folders.items[i]), &listing, error);
        for (uint32_t j = 0; j < listing.count; j++) {
            const TarnDirectoryEntry *entry = &listing.entries[j];
            const char *path = tarn_arena_format(arena, "%s%s%s", folders.items[i], i > 0 ? "/" : "", entry->name);
            if (entry->kind == TARN_FILE_DIRECTORY && !entry->is_link) {
                tarn_array_push(&folders, path);
            } else if (entry->kind == TARN_FILE_REGULAR &&
                       !tarn_text_equal(tarn_path_join(arena, directory, path), except)) {
                tarn_array_push(files, path);
            }
        }
    }
    tarn_array_free(&folders);
    return listed;
}

static bool build_pack(TarnInvocation *invocation, const char *pack_file, const char *directory) {
    TarnError *error = &invocation->error;
    Paths paths = {0};
    TarnPackWriter *writer =
        list_files(&invocation->arena, directory, pack_file, &paths, error) ? tarn_pack_begin(pack_file, error) : NULL;
    TarnFiles *files = tarn_files_create(directory);
    TarnBuffer contents = {0};
    bool built = writer != NULL;
    for (uint32_t i = 0; built && i < paths.count; i++) {
        built = tarn_files_read(files, paths.items[i], &contents, error) &&
                tarn_pack_add(writer, paths.items[i], tarn_buffer_text(&contents), contents.size, error);
    }
    tarn_buffer_free(&contents);
    tarn_files_destroy(files);
    tarn_array_free(&paths);
    if (!built) {
        tarn_pack_abandon(writer);
        return false;
    }
    return tarn_pack_finish(writer, error);
}

static TarnExitStatus run_packager(TarnInvocation *invocation) {
    const char *action = invocation->operands[0];
    const char *pack_file = tarn_path_absolute(&invocation->arena, invocation->operands[1]);
    const char *directory =
        invocation->operands[2] ? tarn_path_absolute(&invocation->arena, invocation->operands[2]) : NULL;
    bool takes_folder = tarn_text_equal(action, "build") || tarn_text_equal(action, "extract");
    if (!takes_folder && !tarn_text_equal(action, "list") && !tarn_text_equal(action, "verify")) {
        tarn_fail(&invocation->error, "\"%s\" is not one of list, verify, build and extract", action);
        return TARN_EXIT_USAGE;
    }
    if (takes_folder != (directory != NULL)) {
        tarn_fail(&invocation->error, "%s %s DIR", action, takes_folder ? "needs a" : "takes no");
        return TARN_EXIT_USAGE;
    }
    if (directory && tarn_text_equal(action, "build")) {
        return build_pack(invocation, pack_file, directory) ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
    }
    TarnPack *pack = tarn_pack_open(pack_file, &invocation->error);
    bool done = pack && (tarn_text_equal(action, "list") ? list_pack(invocation, pack)
                                                         : extract_pack(invocation, pack, directory));
    tarn_pack_close(pack);
    return done ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(run_packager, .name = "pack", .summary = "List, verify, build or extract a pack",
          .details = "list prints the files, largest first. verify reads them all against their checksums. build packs "
                     "every file in DIR, and extract writes them there.",
          .operands = {{"ACTION", "list, verify, build or extract."},
                       {"PACK", "The pack's file."},
                       {"DIR", "The folder, for build and extract.", true}});
