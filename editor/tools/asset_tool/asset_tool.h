// Tools that edit one asset at a time. Such a tool names its types in `edits`, and has a TarnAssetRef setting called
// "asset". A double-click in the browser and the command asset.open then show it on an asset.
//
//     if (!tarn_tool_begin_header(context)) {
//         return;
//     }
//     tarn_tool_end_header(context);
//     Wave *wave = tarn_tool_document(context);
//     tarn_tool_apply(context, tarn_ui_float(context->ui, "height", &wave->height, options), "Set Height");
#pragma once

#include "shell/tool.h"
#include "tools/asset_tool/kinds.h"
#include "tools/fields/fields.h"
#include "ui/drags.h"

// For a tool that has no other settings.
extern const TarnStruct tarn_asset_tool_settings;

// NULL if no tool edits that type.
const TarnTool *tarn_tool_for_type(const char *type);
// Shows the tool on the asset.
void tarn_tool_open_asset(TarnEditor *editor, const TarnTool *tool, TarnAssetRef asset);
// With its present path. Null if there is none, or it is gone, or the tool does not edit its type.
TarnAssetRef tarn_tool_asset(TarnToolContext *context);

// A toolbar "header" with a picker "asset", which takes drops, and the buttons "new" and "reveal". The tool adds its
// own widgets before the end. With no asset, or a document that does not load, it fills the panel with a message and
// returns false: then do not call the end.
bool tarn_tool_begin_header(TarnToolContext *context);
void tarn_tool_end_header(TarnToolContext *context);

// The rest of the panel: a column for the main part, and then a scrolling one, "details", on its right.
void tarn_tool_begin_body(TarnToolContext *context);
void tarn_tool_begin_details(TarnToolContext *context);
void tarn_tool_end_body(TarnToolContext *context);

// Some of a type's fields, under a heading.
typedef struct TarnToolSection {
    const char *id;
    const char *title;
    const char *const *fields; // ended by NULL
} TarnToolSection;

// The rest is for assets that are documents: see asset/document.h.

// The tool's own copy of the value, which follows the asset. NULL if that does not load. Pointers into it last for the
// frame. After changing it, call tarn_tool_apply.
void *tarn_tool_document(TarnToolContext *context);
// Sends what differs between that copy and the asset as asset.set, if the edit has changed it. All from the edit's
// beginning to its end is one undo step. For a click pass TARN_UI_INSTANT_EDIT, and for a drag tarn_ui_drag_edit.
// Returns whether the asset changed; a change that it refuses is shown as a toast, and leaves the copy too.
bool tarn_tool_apply(TarnToolContext *context, TarnUiEdit edit, const char *title);
// The field editor on `part`, which is the copy or a struct inside it. Applies its edits, and returns as above.
bool tarn_tool_fields(TarnToolContext *context, const TarnStruct *type, void *part);
// The same for only some of the type's fields, in this order. The names are ended by NULL.
bool tarn_tool_some_fields(TarnToolContext *context, const TarnStruct *type, void *part, const char *const *names);
// Sends an edit of the field editor as asset.set, where `value` is what that showed of the whole asset.
void tarn_tool_send_field_edit(TarnToolContext *context, const TarnFieldEdit *edit, const void *value);
