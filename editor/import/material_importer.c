// A material file is its own cooked form, once it has been read without fault.
#include "asset/material.h"
#include "import/importer.h"

static bool cook_material(TarnImport *import, TarnError *error) {
    TarnMaterial *material = tarn_material_read(import->name, import->bytes, import->size, NULL, error);
    if (!material) {
        return false;
    }
    tarn_material_destroy(material);
    tarn_buffer_append(&import->cooked, import->bytes, import->size);
    return true;
}

static const TarnImporter material_importer = {
    .name = "material",
    .asset_type = "material",
    .extensions = (const char *const[]){".material.json", NULL},
    .version = 1,
    .cook = cook_material,
};

TARN_AT_LOAD(register_material_importer) {
    tarn_importer_register(&material_importer);
}
