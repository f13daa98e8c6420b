// For commands that make an asset which is one struct in a JSON file.
#pragma once

#include "asset/document.h"
#include "command/command.h"

// Sets the call's "fields" in `value`, writes that to its "path", and gives the new asset's id and path as the result.
bool tarn_call_create_document(TarnCall *call, const TarnAssetDocument *format, void *value);
// Adds all its "fields" to the result, in the form that asset.set takes.
void tarn_call_write_document_fields(TarnCall *call, const TarnAssetDocument *format, const void *value);
