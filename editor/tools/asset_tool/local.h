// What the files of this folder share.
#pragma once

#include "asset/assets.h"
#include "tools/asset_tool/asset_tool.h"

typedef struct ToolDocument {
    const TarnTool *tool;
    TarnAssetRef asset;
    TarnAssetHandle handle;
    const TarnAssetType *type;
    uint64_t version; // of the asset, that `value` is a copy of
    void *value;
} ToolDocument;

typedef struct RetiredValue {
    const TarnStruct *type;
    void *value;
} RetiredValue;

typedef struct AssetTools {
    TarnEditor *editor;
    TARN_ARRAY(ToolDocument) documents;
    TARN_ARRAY(RetiredValue) retired; // older copies, which the present frame may still point into
    TarnBuffer new_name;
} AssetTools;

AssetTools *tarn_asset_tools(TarnEditor *editor);
bool tarn_tool_edits(const TarnTool *tool, const char *type);
// Why the document's file does not load now, although a game may still have its last good version; else NULL.
const char *tarn_tool_document_fault(TarnToolContext *context);
