// Making and editing the assets that have a field table.
#include "project/assets/document_commands.h"

#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/file_steps.h"
#include "project/assets/material_form.h"
#include "project/scripts/commands.h"

static bool read_fields(TarnCall *call, const TarnAssetDocument *format, void *value) {
    const TarnJson *fields = tarn_call_json(call, "fields");
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
    bool read = !fields || (format->type == &tarn_material_struct
                                ? tarn_material_form_read(&reader, value, fields, call->error)
                                : tarn_struct_read(&reader, format->type, value, fields, call->error));
    return (read && (!format->check || format->check(value, call->error))) || tarn_call_reject(call, NULL);
}

void tarn_call_write_document_fields(TarnCall *call, const TarnAssetDocument *format, const void *value) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    const TarnStruct *type = format->type;
    if (type == &tarn_material_struct) {
        const TarnMaterialForm *form = tarn_material_form(&call->arena, value, assets);
        type = &form->type;
        value = &form->value;
    }
    tarn_json_begin_object(call->result, "fields");
    tarn_struct_write(&(TarnValueWriter){call->result, assets}, type, value, NULL, NULL);
    tarn_json_end_object(call->result);
}

bool tarn_call_create_document(TarnCall *call, const TarnAssetDocument *format, void *value) {
    const char *path = tarn_call_new_asset_path(call, tarn_call_string(call, "path", ""));
    if (!path) {
        return false;
    }
    if (!tarn_text_ends_with(path, format->ending)) {
        return tarn_call_reject(call, "the path of this kind of asset ends with %s", format->ending);
    }
    if (!read_fields(call, format, value)) {
        return false;
    }
    TarnBuffer text = {0};
    tarn_struct_write_document(&text, tarn_editor_assets(call->editor), format->type, format->version, value, NULL);
    bool created = tarn_step_create_file(call->editor, path, &text, call->error);
    tarn_buffer_free(&text);
    tarn_call_write_asset(call, path);
    return created;
}

static bool change_document(TarnCall *call, const TarnAssetDocument *format, const char *path,
                            const TarnJsonDocument *document) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    const TarnStruct *type = format->type;
    void *before = tarn_struct_new(type, NULL);
    TarnString unknown = {0};
    bool changed = tarn_struct_read_document(document, assets, type, format->version, before, &unknown, call->error);
    void *value = tarn_struct_new(type, before);
    changed = changed && read_fields(call, format, value);
    if (changed && !tarn_struct_equal(type, before, value)) {
        TarnBuffer text = {0};
        tarn_struct_write_document(&text, assets, type, format->version, value, &unknown);
        changed = tarn_step_rewrite(call->editor, path, &text, call->error);
        tarn_buffer_free(&text);
    }
    tarn_call_write_document_fields(call, format, value);
    tarn_string_set(&unknown, NULL);
    tarn_struct_delete(type, before);
    tarn_struct_delete(type, value);
    return changed;
}

static bool set_document(TarnCall *call) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    if (asset.part) {
        return tarn_fail(call->error, "%s is read-only; asset.extract_materials makes files of its materials",
                         asset.path);
    }
    if (!tarn_assets_check(assets, asset, NULL, call->error)) {
        return false;
    }
    const char *type_name = tarn_assets_type_of(assets, asset);
    if (tarn_text_equal(type_name, "data")) {
        return tarn_call_set_data(call, asset.path);
    }
    const TarnAssetDocument *format = tarn_asset_document_of(type_name);
    if (!format) {
        return tarn_fail(call->error, "%s is a %s, which unlike a material has no fields to set", asset.path,
                         type_name);
    }
    TarnJsonDocument document;
    if (!tarn_json_parse_file(&document, tarn_path_join(&call->arena, tarn_editor_directory(call->editor), asset.path),
                              call->error)) {
        return false;
    }
    bool changed = change_document(call, format, asset.path, &document);
    tarn_json_free(&document);
    return changed;
}

TARN_COMMAND(set_document, .name = "asset.set", .title = "Change Asset",
             .help = "Sets some fields of a material, an animator controller, a particle effect or a data asset, and "
                     "saves its file. "
                     "A list is replaced whole. Gives all its \"fields\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("asset", ASSET, "The file."),
                            TARN_PARAMETER("fields", OBJECT, "Any subset of them.")});
