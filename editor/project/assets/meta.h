// FILE.meta: an asset's id and import settings. For any thread.
#pragma once

#include "import/importer.h"

#define TARN_META_SUFFIX ".meta"
#define TARN_META_VERSION 1
#define TARN_META_MAX_SIZE ((size_t)64 << 20)

// A file that a source refers to, such as a glTF's buffer. The id finds it after either has moved.
typedef struct TarnAssetLink {
    const char *path; // interned, and from the source's folder
    TarnId id;        // null if it has never been found
} TarnAssetLink;

typedef TARN_ARRAY(TarnAssetLink) TarnAssetLinks;

typedef struct TarnMeta {
    bool exists; // an empty file counts as none
    TarnId hash; // of its bytes
    TarnId id;
    const char *path;   // where the asset was last seen, which tells an original from its copy
    TarnId fingerprint; // the source's hash when this was written, which finds a source that left without it
    const TarnJson *settings;
    const TarnJson *memory;
    TarnAssetLinks links;
    TarnJsonDocument document;
} TarnMeta;

// Of the asset at the project-relative `path`. A missing file is no error. Free it after a failure too, which still
// gives the id if one can be made out.
bool tarn_meta_read(const char *directory, const char *path, TarnMeta *meta, TarnError *error);
void tarn_meta_free(TarnMeta *meta);
// A new value of the importer's settings table, for tarn_struct_delete; NULL if they are wrong.
void *tarn_meta_settings(const TarnMeta *meta, const TarnImporter *importer, TarnError *error);
// Members that this version does not know are kept. Without `settings` it writes the importer's defaults, if any.
void tarn_meta_write(const TarnMeta *meta, const TarnImporter *importer, TarnBuffer *text);

void tarn_links_assign(TarnAssetLinks *links, const TarnAssetLinks *source);
bool tarn_links_equal(const TarnAssetLinks *a, const TarnAssetLinks *b);
// The project-relative path that a link of the asset at `path` names.
const char *tarn_link_target(TarnArena *arena, const char *path, const char *link);
