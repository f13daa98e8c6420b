// A tool's copy of its document, and sending changes of that as commands.
#include "asset/document.h"

#include "ecs/value.h"
#include "ecs/value_json.h"
#include "tools/asset_tool/local.h"

static void *create_module(TarnEditor *editor, TarnError *error) {
    (void)error;
    AssetTools *tools = TARN_NEW(AssetTools);
    tools->editor = editor;
    return tools;
}

static void retire(AssetTools *tools, ToolDocument *document) {
    if (document->value) {
        tarn_array_push(&tools->retired, ((RetiredValue){document->type->document->type, document->value}));
    }
    document->value = NULL;
}

static void let_go(AssetTools *tools, ToolDocument *document) {
    retire(tools, document);
    tarn_asset_release(tarn_editor_assets(tools->editor), document->handle);
    *document = (ToolDocument){.tool = document->tool};
}

static void free_retired(AssetTools *tools) {
    for (uint32_t i = 0; i < tools->retired.count; i++) {
        tarn_struct_delete(tools->retired.items[i].type, tools->retired.items[i].value);
    }
    tools->retired.count = 0;
}

static void update_module(void *state) {
    AssetTools *tools = state;
    for (uint32_t i = 0; i < tools->documents.count; i++) {
        if (!tarn_tool_is_visible(tools->editor, tools->documents.items[i].tool)) {
            let_go(tools, &tools->documents.items[i]);
        }
    }
    free_retired(tools);
}

static void destroy_module(void *state) {
    AssetTools *tools = state;
    for (uint32_t i = 0; i < tools->documents.count; i++) {
        let_go(tools, &tools->documents.items[i]);
    }
    free_retired(tools);
    tarn_array_free(&tools->documents);
    tarn_array_free(&tools->retired);
    tarn_buffer_free(&tools->new_name);
    tarn_free(tools);
}

static const TarnEditorModule module = {
    .name = "tool_documents", .create = create_module, .destroy = destroy_module, .update = update_module};

TARN_AT_LOAD(register_tool_documents) {
    tarn_editor_module_register(&module);
}

AssetTools *tarn_asset_tools(TarnEditor *editor) {
    return tarn_editor_module(editor, &module);
}

static ToolDocument *document_of(TarnToolContext *context) {
    AssetTools *tools = tarn_asset_tools(context->editor);
    for (uint32_t i = 0; i < tools->documents.count; i++) {
        if (tools->documents.items[i].tool == context->tool) {
            return &tools->documents.items[i];
        }
    }
    tarn_array_push(&tools->documents, ((ToolDocument){.tool = context->tool}));
    return &tools->documents.items[tools->documents.count - 1];
}

void *tarn_tool_document(TarnToolContext *context) {
    AssetTools *tools = tarn_asset_tools(context->editor);
    TarnAssets *assets = tarn_editor_assets(context->editor);
    ToolDocument *document = document_of(context);
    TarnAssetRef asset = tarn_tool_asset(context);
    const char *type = tarn_asset_ref_is_null(asset) ? NULL : tarn_assets_type_of(assets, asset);
    if (!tarn_asset_document_of(type)) {
        let_go(tools, document);
        return NULL;
    }
    if (!tarn_asset_ref_equal(asset, document->asset) || document->type != tarn_asset_type_find(type)) {
        let_go(tools, document);
        document->asset = asset;
        document->type = tarn_asset_type_find(type);
        document->handle = tarn_asset_acquire(assets, asset, document->type);
    }
    tarn_asset_wait(assets, document->handle, NULL);
    uint64_t version = tarn_asset_version(assets, document->handle);
    if (version != document->version || !document->value) {
        const void *loaded = tarn_asset_data(assets, document->handle, document->type);
        retire(tools, document);
        document->version = version;
        document->value = loaded ? tarn_struct_new(document->type->document->type, loaded) : NULL;
    }
    return document->value;
}

const char *tarn_tool_document_fault(TarnToolContext *context) {
    bool has_value = tarn_tool_document(context) != NULL;
    const ToolDocument *document = document_of(context);
    const char *error = document->type ? tarn_asset_error(tarn_editor_assets(context->editor), document->handle) : NULL;
    return error || has_value || !document->type ? error : "The file does not load";
}

static bool send_differences(TarnToolContext *context, ToolDocument *document) {
    TarnAssets *assets = tarn_editor_assets(context->editor);
    const void *saved = document->value ? tarn_asset_data(assets, document->handle, document->type) : NULL;
    if (!saved || tarn_struct_equal(document->type->document->type, saved, document->value)) {
        return false;
    }
    TarnRequest request = tarn_request_begin(context->editor, "asset.set");
    tarn_json_write_id(&request.parameters, "asset", document->asset.id);
    tarn_json_begin_object(&request.parameters, "fields");
    TARN_EACH_FIELD(field, document->type->document->type) {
        const void *member = tarn_field_in(field, document->value);
        if (!tarn_field_equal(field, member, tarn_field_in(field, saved))) {
            tarn_field_write(&(TarnValueWriter){&request.parameters, assets}, field->name, field, member);
        }
    }
    tarn_json_end_object(&request.parameters);
    if (!tarn_shell_send(&request, NULL)) {
        retire(tarn_asset_tools(context->editor), document);
        return false;
    }
    // The copy is what was sent, so the rest of the frame can go on changing it.
    document->version = tarn_asset_version(assets, document->handle);
    return true;
}

bool tarn_tool_apply(TarnToolContext *context, TarnUiEdit edit, const char *title) {
    bool sent = tarn_edit_begin(context->editor, edit, title) && send_differences(context, document_of(context));
    tarn_edit_end(context->editor, edit);
    if (edit.cancelled) {
        retire(tarn_asset_tools(context->editor), document_of(context));
    }
    return sent;
}

bool tarn_tool_fields(TarnToolContext *context, const TarnStruct *type, void *part) {
    TarnFieldEdit edit = tarn_fields_draw((TarnFieldsView){.editor = context->editor, .type = type, .value = part});
    if (!edit.change) {
        return false;
    }
    if (edit.changed) {
        tarn_field_edit_apply(&edit, part);
    }
    return tarn_tool_apply(
        context,
        (TarnUiEdit){
            .began = edit.began, .changed = edit.changed, .committed = edit.committed, .cancelled = edit.cancelled},
        tarn_ui_format(context->ui, "Set %s", tarn_title_of_name(tarn_ui_arena(context->ui), edit.field->name)));
}

bool tarn_tool_some_fields(TarnToolContext *context, const TarnStruct *type, void *part, const char *const *names) {
    return tarn_tool_fields(context, tarn_fields_subset(tarn_ui_arena(context->ui), type, names), part);
}

void tarn_tool_send_field_edit(TarnToolContext *context, const TarnFieldEdit *edit, const void *value) {
    if (tarn_field_edit_begin(edit)) {
        TarnRequest request = tarn_request_begin(context->editor, "asset.set");
        tarn_json_write_id(&request.parameters, "asset", tarn_tool_asset(context).id);
        tarn_field_edit_write(edit, &request.parameters, "fields", value, (TarnId){0});
        tarn_shell_send(&request, NULL);
    }
    tarn_field_edit_end(edit);
}
