#include "import/importer.h"

#include "core/path.h"
#include "core/platform.h"

#include <string.h>

#define MAX_IMPORTERS 64
#define MAX_NOTICES 100
#define LONGEST_PATH 1024

static const TarnImporter *importers[MAX_IMPORTERS];
static uint32_t importer_count;

void tarn_importer_register(const TarnImporter *importer) {
    TARN_REQUIRE(importer_count < MAX_IMPORTERS);
    uint32_t position = importer_count++;
    for (; position > 0 && strcmp(importers[position - 1]->name, importer->name) > 0; position--) {
        importers[position] = importers[position - 1];
    }
    importers[position] = importer;
}

uint32_t tarn_importer_count(void) {
    return importer_count;
}

const TarnImporter *tarn_importer_at(uint32_t position) {
    return position < importer_count ? importers[position] : NULL;
}

const TarnImporter *tarn_importer_for(const char *path) {
    const TarnImporter *best = NULL;
    size_t longest = 0;
    for (uint32_t position = 0; position < importer_count; position++) {
        for (const char *const *extension = importers[position]->extensions; *extension; extension++) {
            if (strlen(*extension) > longest && tarn_text_ends_with_folded(path, *extension)) {
                best = importers[position];
                longest = strlen(*extension);
            }
        }
    }
    return best;
}

static bool run(bool (*step)(TarnImport *, TarnError *), TarnImport *import, TarnError *error) {
    if (import->size > TARN_IMPORT_MAX_FILE_SIZE) {
        return tarn_fail(error, "%s: the file is larger than the limit of %zu MiB", import->name,
                         TARN_IMPORT_MAX_FILE_SIZE >> 20);
    }
    TarnError cause = {0};
    if (step(import, &cause)) {
        return true;
    }
    // An error with a line and a column has the name already.
    if (tarn_text_starts_with(cause.message, import->name) && cause.message[strlen(import->name)] == ':') {
        return tarn_fail(error, "%s", cause.message);
    }
    return tarn_fail(error, "%s: %s", import->name, cause.message);
}

bool tarn_import_cook(const TarnImporter *importer, TarnImport *import, TarnError *error) {
    return run(importer->cook, import, error);
}

bool tarn_import_list_files(const TarnImporter *importer, TarnImport *import, TarnError *error) {
    return !importer->list_files || run(importer->list_files, import, error);
}

void tarn_import_free(TarnImport *import) {
    tarn_buffer_free(&import->cooked);
    tarn_buffer_free(&import->memory);
    tarn_array_free(&import->files);
    tarn_array_free(&import->notices);
    tarn_map_free(&import->seen);
    tarn_arena_free(&import->arena);
}

static void add_once(TarnImport *import, TarnTextList *list, const char *text) {
    TarnId key = tarn_hash_pair(tarn_number_key(list == &import->files), tarn_hash_text(text));
    if (tarn_map_put(&import->seen, key, 0)) {
        tarn_array_push(list, tarn_arena_text(&import->arena, text));
    }
}

void tarn_import_notice(TarnImport *import, const char *format, ...) {
    if (import->notices.count >= MAX_NOTICES) {
        return;
    }
    TarnBuffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    add_once(import, &import->notices, tarn_buffer_text(&text));
    tarn_buffer_free(&text);
}

// A drive letter and a URL's scheme both end in a colon before the first slash.
static bool is_relative(const char *path) {
    return path[0] != '/' && path[strcspn(path, ":/")] != ':';
}

static char *path_on_disk(TarnImport *import, const char *path) {
    const char *directory = tarn_path_directory(&import->arena, import->file ? import->file : import->name);
    return tarn_path_absolute(&import->arena, tarn_path_join(&import->arena, directory, path));
}

static bool check_root(TarnImport *import, const char *path, TarnError *error) {
    if (import->read_file || !import->root ||
        tarn_path_inside(&import->arena, tarn_path_absolute(&import->arena, import->root),
                         path_on_disk(import, path))) {
        return true;
    }
    return tarn_fail(error, "\"%s\" lies outside the project; move that file into it", path);
}

static const char *entry_in_any_case(TarnImport *import, const char *folder, const char *name) {
    TarnDirectory directory = {0};
    const char *found = name;
    if (tarn_directory_list(&import->arena, path_on_disk(import, folder), &directory, NULL)) {
        for (uint32_t index = 0; index < directory.count; index++) {
            if (tarn_text_equal(directory.entries[index].name, name)) {
                return name;
            }
            found = tarn_text_equal_folded(directory.entries[index].name, name) ? directory.entries[index].name : found;
        }
    }
    return found;
}

// Art made on Windows or macOS may name a file in another letter case than it has. A caller's own reader sees to that.
static const char *spelling_on_disk(TarnImport *import, const char *path) {
    if (import->read_file || strlen(path) > LONGEST_PATH ||
        tarn_file_info(path_on_disk(import, path)).kind != TARN_FILE_MISSING) {
        return path;
    }
    const char *spelled = ".";
    for (const char *rest = path; *rest; rest += *rest == '/') {
        const char *name = tarn_arena_copy(&import->arena, rest, strcspn(rest, "/"));
        spelled = tarn_path_join(&import->arena, spelled, entry_in_any_case(import, spelled, name));
        rest += strlen(name);
    }
    return tarn_path_normalize(&import->arena, spelled);
}

const char *tarn_import_add_file(TarnImport *import, const char *path, TarnError *error) {
    char *slashed = tarn_arena_text(&import->arena, path);
    for (char *backslash = strchr(slashed, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    if (!slashed[0] || !is_relative(slashed)) {
        tarn_fail(error,
                  "\"%.200s\" is not a relative path; export again with relative paths, or with the file embedded",
                  path);
        return NULL;
    }
    const char *normal = tarn_path_normalize(&import->arena, slashed);
    if (!check_root(import, normal, error)) {
        return NULL;
    }
    normal = spelling_on_disk(import, normal);
    add_once(import, &import->files, normal);
    return normal;
}

bool tarn_import_try_file(TarnImport *import, const char *normal_path, TarnBuffer *contents, TarnError *error) {
    if (!is_relative(normal_path)) {
        return tarn_fail(error, "\"%.200s\" is not a relative path", normal_path);
    }
    if (import->read_file) {
        return import->read_file(import, normal_path, contents, error);
    }
    if (!check_root(import, normal_path, error)) {
        return false;
    }
    const char *file = path_on_disk(import, spelling_on_disk(import, normal_path));
    if (tarn_file_info(file).kind != TARN_FILE_REGULAR) {
        return tarn_fail(error, "the file \"%s\" is missing", normal_path);
    }
    return tarn_file_read(file, TARN_IMPORT_MAX_FILE_SIZE, contents, error);
}

bool tarn_import_read_file(TarnImport *import, const char *path, TarnBuffer *contents, TarnError *error) {
    const char *normal = tarn_import_add_file(import, path, error);
    return normal && tarn_import_try_file(import, normal, contents, error);
}
