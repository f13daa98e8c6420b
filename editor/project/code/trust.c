// A file for each project, so that two programs never write the same one.
#include "project/code/trust.h"

#include "core/hash.h"
#include "core/json_writer.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/project.h"

#define TRUST_VERSION 1

static TarnId trusted_for_this_run;

static const char *real_folder(TarnArena *arena, const char *directory) {
    const char *real = tarn_file_real_path(arena, directory);
    return real ? real : tarn_path_absolute(arena, directory);
}

static const char *record_of(TarnArena *arena, const char *folder) {
    return tarn_arena_format(arena, "%s/tarn/trusted/%s.json", tarn_user_directory(arena, TARN_USER_CONFIG),
                             tarn_id_text(tarn_hash_text(folder)).text);
}

bool tarn_project_is_trusted(const char *directory) {
    TarnArena arena = {0};
    const char *folder = real_folder(&arena, directory);
    bool is_trusted = tarn_id_equal(trusted_for_this_run, tarn_hash_text(folder)) ||
                      tarn_file_info(record_of(&arena, folder)).kind == TARN_FILE_REGULAR;
    tarn_arena_free(&arena);
    return is_trusted;
}

bool tarn_project_set_trusted(const char *directory, bool trusted, TarnError *error) {
    TarnArena arena = {0};
    const char *folder = real_folder(&arena, directory);
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", TRUST_VERSION);
    tarn_json_write_string(&writer, "project", folder);
    tarn_json_end_object(&writer);
    bool is_set = trusted
                      ? tarn_file_save_unsynced(record_of(&arena, folder), writer.text.data, writer.text.size, error)
                      : tarn_file_remove(record_of(&arena, folder), error);
    if (is_set && !trusted && tarn_id_equal(trusted_for_this_run, tarn_hash_text(folder))) {
        trusted_for_this_run = (TarnId){0};
    }
    tarn_buffer_free(&writer.text);
    tarn_arena_free(&arena);
    return is_set;
}

void tarn_project_trust_for_this_run(const char *path) {
    TarnArena arena = {0};
    const char *directory = tarn_project_locate(&arena, path, NULL);
    if (directory) {
        trusted_for_this_run = tarn_hash_text(real_folder(&arena, directory));
    }
    tarn_arena_free(&arena);
}
