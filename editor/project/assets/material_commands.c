// Making material files.
#include "asset/art_types.h"
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "import/model/settings.h"
#include "project/assets/document_commands.h"
#include "project/assets/file_steps.h"

#include <string.h>

#define MATERIAL_ENDING ".material.json"
#define MAX_NAME_LENGTH 100

static bool create_file(TarnCall *call, const char *path, const TarnMaterial *material) {
    TarnBuffer text = {0};
    tarn_material_write(material, tarn_editor_assets(call->editor), &text);
    bool created = tarn_step_create_file(call->editor, path, &text, call->error);
    tarn_buffer_free(&text);
    return created;
}

static bool create_material(TarnCall *call) {
    TarnMaterial *material = tarn_struct_new(&tarn_material_struct, NULL);
    bool created = tarn_call_create_document(call, tarn_material_type.document, material);
    tarn_struct_delete(&tarn_material_struct, material);
    return created;
}

TARN_COMMAND(create_material, .name = "asset.create_material", .title = "New Material",
             .help = "Makes a material file. Gives \"id\" and \"path\".", .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("path", STRING, "Such as assets/brick.material.json."),
                            TARN_PARAMETER("fields", OBJECT, "Any subset of a material's fields.")});

// Artists' names hold anything.
static const char *file_name_for(TarnArena *arena, const char *model, const char *material) {
    char *name = tarn_arena_format(arena, "%s_%s", tarn_path_stem(arena, model), material);
    name[tarn_utf8_valid_prefix(name, strlen(name) < MAX_NAME_LENGTH ? strlen(name) : MAX_NAME_LENGTH)] = 0;
    for (char *letter = name; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || strchr("/\\:*?\"<>|#.", *letter)) {
            *letter = '_';
        }
    }
    return tarn_arena_format(arena, "%s" MATERIAL_ENDING, name);
}

static bool is_replaced(const TarnModelSettings *settings, const char *name) {
    for (uint32_t i = 0; i < settings->materials.count; i++) {
        const TarnMaterialReplacement *replacement = &settings->materials.items[i];
        if (tarn_text_equal(tarn_string_get(replacement->name), name) &&
            !tarn_asset_ref_is_null(replacement->material)) {
            return true;
        }
    }
    return false;
}

static bool extract_one(TarnCall *call, const char *model, const char *folder, const TarnModelMaterial *source,
                        TarnModelSettings *settings) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const char *wanted = tarn_path_join(&call->arena, folder, file_name_for(&call->arena, model, source->name));
    const char *path = wanted;
    for (uint32_t number = 2; tarn_project_file_kind(database, path) != TARN_FILE_MISSING; number++) {
        path = tarn_numbered_path(&call->arena, wanted, number);
    }
    if (!create_file(call, path, &source->material)) {
        return false;
    }
    TarnMaterialReplacement replacement = {.material.path = tarn_text_intern(path)};
    tarn_assets_resolve(database->assets, &replacement.material);
    tarn_string_set(&replacement.name, source->name);
    tarn_array_push(&settings->materials, replacement);
    tarn_json_begin_object(call->result, NULL);
    tarn_json_write_string(call->result, "name", source->name);
    tarn_call_write_asset(call, path);
    tarn_json_end_object(call->result);
    return true;
}

static bool save_replacements(TarnCall *call, TarnAssetRef model, const TarnModelSettings *settings) {
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_id(&parameters, "asset", model.id);
    tarn_json_begin_object(&parameters, "settings");
    tarn_field_write(&(TarnValueWriter){.json = &parameters}, "materials",
                     tarn_struct_field(&tarn_model_settings_struct, "materials"), &settings->materials);
    tarn_json_end_object(&parameters);
    tarn_json_end_object(&parameters);
    bool saved = tarn_editor_execute_text(call->editor, "asset.configure", parameters.text.data, NULL, call->error) ==
                 TARN_STATUS_OK;
    tarn_buffer_free(&parameters.text);
    return saved;
}

static bool extract_materials(TarnCall *call) {
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    const TarnModel *model = tarn_asset_require(tarn_editor_assets(call->editor), asset, &tarn_model_type, call->error);
    const char *folder = model ? tarn_call_new_asset_path(
                                     call, tarn_call_string(call, "to", tarn_path_directory(&call->arena, asset.path)))
                               : NULL;
    if (!folder) {
        return false;
    }
    TarnMeta meta;
    bool has_meta = tarn_meta_read(tarn_editor_directory(call->editor), asset.path, &meta, call->error);
    TarnModelSettings *settings =
        has_meta ? tarn_meta_settings(&meta, tarn_importer_for(asset.path), call->error) : NULL;
    tarn_meta_free(&meta);
    if (!settings) {
        return false;
    }
    bool extracted = true;
    tarn_json_begin_array(call->result, "materials");
    for (uint32_t i = 0; extracted && i < model->material_count; i++) {
        extracted = is_replaced(settings, model->materials[i].name) ||
                    extract_one(call, asset.path, folder, &model->materials[i], settings);
    }
    tarn_json_end_array(call->result);
    extracted = extracted && save_replacements(call, asset, settings);
    tarn_struct_delete(&tarn_model_settings_struct, settings);
    return extracted;
}

TARN_COMMAND(extract_materials, .name = "asset.extract_materials", .title = "Extract Materials",
             .help = "Writes each of a model's materials that is not replaced yet to a file that can be edited, and "
                     "has the model use those. Gives \"materials\", each with its name, id and path.",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("asset", ASSET, "A model."),
                            TARN_PARAMETER("to", STRING, "The folder; by default the model's.")});
