// Assets that are one struct in a JSON file. The editor makes, edits and checks them through the field table.
#pragma once

#include "asset/assets.h"

struct TarnAssetDocument {
    const TarnStruct *type;
    int64_t version;
    const char *ending; // of the file's name
    // What the field table cannot say, such as that a name must be declared. May be NULL.
    bool (*check)(const void *value, TarnError *error);
};

// `name` names the text in errors. Free the value with tarn_struct_delete.
void *tarn_asset_document_read(const TarnAssetDocument *format, const char *name, const char *text, size_t size,
                               TarnError *error);
// Of the asset type with that name, which may be NULL; NULL unless it is a document.
const TarnAssetDocument *tarn_asset_document_of(const char *type_name);
// For a `check`: fails with "there are COUNT WHAT, and the limit is LIMIT".
bool tarn_document_check_count(uint32_t count, uint32_t limit, const char *what, TarnError *error);
