#include "project/formats.h"

#include "asset/document.h"
#include "project/assets/database_local.h"
#include "project/assets/meta.h"
#include "project/project.h"
#include "scene/scene_file.h"
#include "tiles/file.h"

int64_t tarn_project_file_version(const char *path) {
    static const struct {
        const char *ending;
        int64_t version;
    } formats[] = {
        {".scene.json", TARN_SCENE_VERSION},       {".prefab.json", TARN_SCENE_VERSION},
        {TARN_TILES_ENDING, TARN_TILES_VERSION},   {TARN_META_SUFFIX, TARN_META_VERSION},
        {TARN_PROJECT_FILE, TARN_PROJECT_VERSION},
    };

    for (size_t i = 0; i < TARN_COUNT(formats); i++) {
        if (tarn_text_ends_with_folded(path, formats[i].ending)) {
            return formats[i].version;
        }
    }
    const TarnAssetDocument *document = tarn_asset_document_of(tarn_asset_type_for(path));
    return document ? document->version : INT64_MAX;
}
