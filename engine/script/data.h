// Data assets: values of a type that a script declares with `data = true`, in files such as sword.data.json.
#pragma once

#include "asset/assets.h"
#include "core/json.h"

#define TARN_DATA_ENDING ".data.json"
#define TARN_DATA_VERSION 1

// Its data is a TarnBuffer with the file's text.
extern const TarnAssetType tarn_data_type;

// The table of a data type, or NULL with the nearest name.
const TarnStruct *tarn_data_type_lookup(const char *name, TarnError *error);
// The table that a file names.
const TarnStruct *tarn_data_type_of(const TarnJsonDocument *document, TarnError *error);
// A file's value, to free with tarn_struct_delete.
void *tarn_data_read(const TarnJsonDocument *document, TarnAssets *assets, const TarnStruct **type, TarnError *error);
void *tarn_data_load(TarnAssets *assets, TarnAssetRef asset, const TarnStruct **type, TarnError *error);
// With all that `old`, which may be NULL, has beyond the table.
void tarn_data_write(TarnBuffer *text, TarnAssets *assets, const TarnStruct *type, const void *value,
                     const TarnJson *old);
