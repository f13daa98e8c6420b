// A tile map is its own cooked form, once it has been read without fault.
#include "import/importer.h"
#include "tiles/file.h"

static bool cook_tiles(TarnImport *import, TarnError *error) {
    TarnTileGrid *grid = tarn_grid_read(import->name, import->bytes, import->size, NULL, error);
    if (!grid) {
        return false;
    }
    tarn_grid_destroy(grid);
    tarn_buffer_append(&import->cooked, import->bytes, import->size);
    return true;
}

TARN_AT_LOAD(register_tiles_importer) {
    static const char *const extensions[] = {TARN_TILES_ENDING, NULL};
    static const TarnImporter importer = {
        .name = "tiles", .asset_type = "tiles", .version = 1, .extensions = extensions, .cook = cook_tiles};
    tarn_importer_register(&importer);
}
