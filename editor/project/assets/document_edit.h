// For commands that change a part of an asset which is one struct in a JSON file.
#pragma once

#include "asset/document.h"
#include "command/command.h"

// A copy of the asset's value, or NULL with the error filled.
void *tarn_document_edit_begin(TarnEditor *editor, TarnAssetRef asset, const TarnAssetType *type, TarnError *error);
// Frees the copy. With `saves`, it first sends what has changed as asset.set. Returns whether it saved.
bool tarn_document_edit_end(TarnEditor *editor, TarnAssetRef asset, const TarnAssetType *type, void *value, bool saves,
                            TarnError *error);
