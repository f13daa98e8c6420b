// A file that is one struct is its own cooked form, once it has been read without fault.
#include "asset/document.h"
#include "ecs/value.h"
#include "import/importer.h"

static bool cook_as(const char *type_name, TarnImport *import, TarnError *error) {
    const TarnAssetDocument *format = tarn_asset_document_of(type_name);
    void *value = tarn_asset_document_read(format, import->name, import->bytes, import->size, error);
    if (!value) {
        return false;
    }
    tarn_struct_delete(format->type, value);
    tarn_buffer_append(&import->cooked, import->bytes, import->size);
    return true;
}

// clang-format off
#define DOCUMENT_IMPORTER(type)                                                                                        \
    static bool cook_##type(TarnImport *import, TarnError *error) {                                                    \
        return cook_as(#type, import, error);                                                                          \
    }                                                                                                                  \
    static const TarnImporter type##_importer = {.name = #type, .asset_type = #type, .version = 1,                     \
        .extensions = (const char *const[]){"." #type ".json", NULL}, .cook = cook_##type};                            \
    TARN_AT_LOAD(register_##type##_importer) {                                                                         \
        tarn_importer_register(&type##_importer);                                                                      \
    }                                                                                                                  \
    struct TarnImporter
// clang-format on

DOCUMENT_IMPORTER(animation);
DOCUMENT_IMPORTER(animator);
DOCUMENT_IMPORTER(dungeon);
DOCUMENT_IMPORTER(gradient);
DOCUMENT_IMPORTER(material);
DOCUMENT_IMPORTER(particles);
DOCUMENT_IMPORTER(recipe);
