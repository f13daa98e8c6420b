// What a path alone says about an asset.
#include "project/assets/database_local.h"

#include <stdlib.h>
#include <string.h>

bool tarn_path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return length == 0 || (strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]));
}

bool tarn_asset_path_is_scanned(const char *path) {
    return tarn_path_is_within(path, TARN_ASSET_FOLDER) || tarn_path_is_within(path, TARN_SCENE_FOLDER) ||
           tarn_path_is_within(path, TARN_SCRIPT_FOLDER);
}

bool tarn_asset_name_is_ignored(const char *name) {
    static const char *const endings[] = {TARN_META_SUFFIX, "~",     ".tmp",        ".swp",    ".bak",
                                          ".orig",          ".part", ".crdownload", ".blend1", ".blend@"};
    for (size_t i = 0; i < TARN_COUNT(endings); i++) {
        if (tarn_text_ends_with_folded(name, endings[i])) {
            return true;
        }
    }
    return name[0] == '.' || tarn_text_equal_folded(name, "Thumbs.db") || tarn_text_equal_folded(name, "desktop.ini") ||
           tarn_text_equal(name, "__MACOSX");
}

const char *tarn_asset_type_for(const char *path) {
    static const struct {
        const char *ending;
        const char *type;
    } uncooked[] = {
        {".scene.json", "scene"}, {".prefab.json", "prefab"}, {".wav", "sound"},  {".ogg", "sound"},
        {".opus", "sound"},       {".flac", "sound"},         {".mp3", "sound"},  {".ttf", "font"},
        {".otf", "font"},         {".glsl", "shader"},        {".lua", "script"}, {".ts", "script"},
        {".data.json", "data"},
    };

    const TarnImporter *importer = tarn_importer_for(path);
    if (importer) {
        return importer->asset_type;
    }
    for (size_t i = 0; i < TARN_COUNT(uncooked); i++) {
        if (tarn_text_ends_with_folded(path, uncooked[i].ending)) {
            return uncooked[i].type;
        }
    }
    return "file";
}

TarnId tarn_asset_id_for_path(const char *path) {
    return tarn_hash_pair(tarn_hash_text("asset"), tarn_hash_text(path));
}

TarnFileStamp tarn_file_stamp(TarnFileInfo info) {
    return info.kind == TARN_FILE_MISSING ? (TarnFileStamp){0}
                                          : (TarnFileStamp){info.size, info.modified, info.identity};
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void tarn_text_list_sort(TarnTextList *list) {
    if (list->count > 1) {
        qsort((void *)list->items, list->count, sizeof(*list->items), compare_texts);
    }
}
