// Importers turn a source file and its settings into cooked bytes. They keep no state, write no file and know nothing
// of the project, so any number may run at once on any threads.
#pragma once

#include "core/hash.h"
#include "core/json_writer.h"

#include <tarn/field.h>

#define TARN_IMPORT_MAX_FILE_SIZE ((size_t)1 << 30)

typedef TARN_ARRAY(const char *) TarnTextList;

// One run of an importer. Fill the first group, leave the rest zero, and end with tarn_import_free.
typedef struct TarnImport {
    const char *name; // how messages name the source, such as its project-relative path
    const char *file; // where it is on disk; the files that it refers to are found from here
    const char *root; // a folder that those files must lie in; NULL for anywhere that a relative path leads
    const void *bytes;
    size_t size;
    const void *settings;   // a value of the importer's settings table; NULL for its defaults
    const char *old_memory; // the `memory` that the last import of this asset left; may be NULL
    // Reads each file that the source refers to, by its normal path, in place of the disk and the check of `root`.
    bool (*read_file)(struct TarnImport *import, const char *path, TarnBuffer *contents, TarnError *error);

    TarnBuffer cooked; // never depends on `name` or `file`
    // JSON to keep in the .meta file, or empty: a model's node ids. Cooking again with it changes nothing.
    TarnBuffer memory;
    // What the source refers to, found or not: normal paths from the source's folder, which may begin with "../".
    // Filled after a failure too, as far as it got, so that a missing file can be watched for.
    TarnTextList files;
    TarnTextList notices; // what was left out or guessed, for the log; they do not name the source
    TarnMap seen;         // the texts in those two lists
    TarnArena arena;
} TarnImport;

typedef struct TarnImporter {
    const char *name;              // "gltf"
    const char *asset_type;        // "model"
    const char *const *extensions; // with the dot, in lower case, ended by NULL
    uint32_t version;              // rises whenever the same input would cook differently
    const TarnStruct *settings;    // NULL for none
    // Errors need not name the source.
    bool (*cook)(TarnImport *import, TarnError *error);
    // Fills `files` alone. NULL if a source never refers to any.
    bool (*list_files)(TarnImport *import, TarnError *error);
    // Writes this type's members of asset.info's result into the object that is open. May be NULL.
    bool (*write_info)(const void *cooked, size_t size, TarnJsonWriter *writer, TarnError *error);
} TarnImporter;

// Call it from TARN_AT_LOAD. The importer must stay in place. They are listed in order of name.
void tarn_importer_register(const TarnImporter *importer);
uint32_t tarn_importer_count(void);
const TarnImporter *tarn_importer_at(uint32_t position);
// By the longest extension that fits, in any letter case; NULL if none does.
const TarnImporter *tarn_importer_for(const char *path);

// Errors begin with the source's name.
bool tarn_import_cook(const TarnImporter *importer, TarnImport *import, TarnError *error);
// Cheaper than cooking: for bringing those files along with the source.
bool tarn_import_list_files(const TarnImporter *importer, TarnImport *import, TarnError *error);
void tarn_import_free(TarnImport *import);

// For importers. A repeated notice is dropped, and so are all beyond the first hundred.
void tarn_import_notice(TarnImport *import, const char *format, ...) TARN_PRINTF(2, 3);
// Adds a path as the source gives it to `files`, and returns its normal form. Fails for an absolute path, a URL, and a
// path that leaves `root`.
const char *tarn_import_add_file(TarnImport *import, const char *path, TarnError *error);
// The same, and reads it.
bool tarn_import_read_file(TarnImport *import, const char *path, TarnBuffer *contents, TarnError *error);
// Only the reading, of a path in normal form, for trying a guess.
bool tarn_import_try_file(TarnImport *import, const char *normal_path, TarnBuffer *contents, TarnError *error);
