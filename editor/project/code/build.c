#include "project/code/build.h"

#include "core/files.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"

#include <string.h>

#define MAX_FOLDERS 4096
#define MAX_DIAGNOSTICS 100

// Hidden files, and what editors keep beside the file that they edit.
static bool is_ignored(const char *name) {
    return name[0] == '.' || name[0] == '#' || tarn_text_ends_with(name, "~") || strcmp(name, "node_modules") == 0;
}

static void add_source(TarnBuild *build, const char *path, TarnBuffer *contents) {
    bool is_unit = tarn_text_ends_with(path, build->language->extension);
    if (!is_unit && !build->language->is_input(path)) {
        return;
    }
    TarnError error;
    if (!tarn_file_read(tarn_path_join(&build->arena, build->directory, path), TARN_SOURCE_SIZE_LIMIT, contents,
                        &error)) {
        tarn_build_report(build, TARN_LOG_ERROR, path, 0, "%s", error.message);
        tarn_buffer_resize(contents, 0);
    }
    TarnSourceFile source = {path, tarn_hash_bytes(contents->data, contents->size), contents->size == 0, is_unit};
    tarn_array_push(&build->sources, source);
    build->unit_count += is_unit;
    build->fingerprint = tarn_hash_pair(build->fingerprint, tarn_hash_pair(tarn_hash_text(path), source.content));
}

static void survey_folder(TarnBuild *build, const char *folder, TarnMap *visited, TarnBuffer *contents) {
    const char *place = tarn_file_real_path(&build->arena, tarn_path_join(&build->arena, build->directory, folder));
    TarnDirectory listing;
    // Links can lead to one folder twice, or in a circle.
    if (!place || !tarn_map_put(visited, tarn_hash_text(place), 0) ||
        !tarn_directory_list(&build->arena, place, &listing, NULL)) {
        return;
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        const TarnDirectoryEntry *entry = &listing.entries[i];
        const char *path = is_ignored(entry->name) ? NULL : tarn_path_join(&build->arena, folder, entry->name);
        if (path && entry->kind == TARN_FILE_DIRECTORY) {
            tarn_array_push(&build->folders, path);
        } else if (path && entry->kind == TARN_FILE_REGULAR) {
            add_source(build, path, contents);
        }
    }
}

TarnBuild *tarn_build_survey(const TarnLanguage *language, const char *directory) {
    TarnBuild *build = TARN_NEW(TarnBuild);
    build->language = language;
    build->directory = tarn_arena_text(&build->arena, directory);
    tarn_array_push(&build->folders, language->folder);
    TarnMap visited = {0};
    TarnBuffer contents = {0};
    for (uint32_t i = 0; i < build->folders.count && i < MAX_FOLDERS; i++) {
        survey_folder(build, build->folders.items[i], &visited, &contents);
    }
    if (build->folders.count > MAX_FOLDERS) {
        build->folders.count = MAX_FOLDERS;
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s/ has more than %d folders", language->folder,
                          MAX_FOLDERS);
    }
    tarn_buffer_free(&contents);
    tarn_map_free(&visited);
    return build;
}

void tarn_build_describe(TarnBuild *build) {
    TarnBuffer context = {0};
    if (build->language->describe) {
        build->language->describe(&context);
    }
    build->context = tarn_arena_text(&build->arena, tarn_buffer_text(&context));
    tarn_buffer_free(&context);
}

void tarn_build_run(TarnBuild *build) {
    if (build->unit_count > 0 && build->error_count == 0) {
        build->language->compile(build);
    }
}

void tarn_build_destroy(TarnBuild *build) {
    if (!build) {
        return;
    }
    tarn_array_free(&build->sources);
    tarn_array_free(&build->folders);
    tarn_array_free(&build->diagnostics);
    tarn_arena_free(&build->arena);
    tarn_free(build);
}

bool tarn_build_check(const TarnBuild *build, TarnError *error) {
    for (uint32_t i = 0; i < build->diagnostics.count; i++) {
        const TarnDiagnostic *diagnostic = &build->diagnostics.items[i];
        if (diagnostic->severity != TARN_LOG_ERROR) {
            continue;
        }
        int length = (int)strcspn(diagnostic->message, "\n");
        return build->error_count == 1
                   ? tarn_fail(error, "%.*s", length, diagnostic->message)
                   : tarn_fail(error, "%.*s (and %u more)", length, diagnostic->message, build->error_count - 1);
    }
    return true;
}

void tarn_build_log(const TarnBuild *build) {
    for (uint32_t i = 0; i < build->diagnostics.count; i++) {
        const TarnDiagnostic *diagnostic = &build->diagnostics.items[i];
        tarn_log_about(diagnostic->severity, (TarnLogSubject){.file = diagnostic->file, .line = diagnostic->line}, "%s",
                       diagnostic->message);
    }
}

void tarn_build_report(TarnBuild *build, TarnSeverity severity, const char *file, uint32_t line, const char *format,
                       ...) {
    TarnBuffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    // A fault in a header comes again with each file that includes it.
    bool is_new = true;
    for (uint32_t i = 0; i < build->diagnostics.count; i++) {
        is_new &= strcmp(build->diagnostics.items[i].message, tarn_buffer_text(&message)) != 0;
    }
    bool is_error = severity == TARN_LOG_ERROR;
    uint32_t of_its_kind = is_error ? build->error_count : build->diagnostics.count;
    if (is_new && of_its_kind < MAX_DIAGNOSTICS) {
        TarnDiagnostic diagnostic = {severity, file ? tarn_arena_text(&build->arena, file) : NULL, line,
                                     tarn_arena_text(&build->arena, tarn_buffer_text(&message))};
        tarn_array_push(&build->diagnostics, diagnostic);
    }
    build->error_count += is_new && is_error;
    tarn_buffer_free(&message);
}

bool tarn_build_is_current(const TarnBuild *build) {
    TarnBuild *now = tarn_build_survey(build->language, build->directory);
    bool is_current = tarn_id_equal(now->fingerprint, build->fingerprint);
    tarn_build_destroy(now);
    return is_current;
}

bool tarn_build_write_file(TarnBuild *build, const char *path, const char *text, size_t size) {
    TarnError error;
    const char *file = path[0] == '/' ? path : tarn_files_locate(&build->arena, build->directory, path, &error);
    TarnBuffer old = {0};
    bool is_there = file && tarn_file_read(file, size, &old, NULL) && old.size == size &&
                    memcmp(tarn_buffer_text(&old), text, size) == 0;
    tarn_buffer_free(&old);
    if (is_there || (file && tarn_file_save_unsynced(file, text, size, &error))) {
        return true;
    }
    tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s", error.message);
    return false;
}
