#include "script/data.h"

#include "ecs/value.h"
#include "scene/component_reload.h"
#include "script/scripts.h"

#include <string.h>

static void *load_text(TarnAssetLoad *load, TarnError *error) {
    return tarn_file_type.load(load, error);
}

static void free_text(void *data) {
    tarn_file_type.free(data);
}

const TarnAssetType tarn_data_type = {.name = "data", .load = load_text, .free = free_text};
// The editor lists scripts among the assets. A game has them in its bundle.
static const TarnAssetType script_type = {.name = "script", .load = load_text, .free = free_text};

TARN_AT_LOAD(register_script_asset_types) {
    tarn_asset_type_register(&tarn_data_type);
    tarn_asset_type_register(&script_type);
}

const TarnStruct *tarn_data_type_lookup(const char *name, TarnError *error) {
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        const TarnScript *script = tarn_script_at(i);
        if (script->role == TARN_SCRIPT_DATA_TYPE) {
            if (strcmp(script->component->type.name, name) == 0) {
                return &script->component->type;
            }
            tarn_suggestion_offer(&suggestion, script->component->type.name);
        }
    }
    tarn_fail(error, "no script declares the data type \"%.100s\" with data = true%s", name, suggestion.hint);
    return NULL;
}

const TarnStruct *tarn_data_type_of(const TarnJsonDocument *document, TarnError *error) {
    if (!tarn_document_check_version(document, TARN_DATA_VERSION, error)) {
        return NULL;
    }
    const TarnJson *name = tarn_json_member(document->root, "type");
    const TarnJson *fields = tarn_json_member(document->root, "fields");
    if (!tarn_json_is(name, TARN_JSON_STRING) || (fields && fields->kind != TARN_JSON_OBJECT)) {
        tarn_json_fail(document, document->root, error, "a data asset has a \"type\" and an object of \"fields\"");
        return NULL;
    }
    TarnError cause;
    const TarnStruct *type = tarn_data_type_lookup(name->string, &cause);
    if (!type) {
        tarn_json_fail(document, name, error, "%s", cause.message);
    }
    return type;
}

void *tarn_data_read(const TarnJsonDocument *document, TarnAssets *assets, const TarnStruct **type, TarnError *error) {
    *type = tarn_data_type_of(document, error);
    void *value = *type ? tarn_struct_new(*type, NULL) : NULL;
    if (value) {
        tarn_component_read_leniently(&(TarnValueReader){.document = document, .assets = assets}, *type, value,
                                      tarn_json_member(document->root, "fields"));
    }
    return value;
}

void *tarn_data_load(TarnAssets *assets, TarnAssetRef asset, const TarnStruct **type, TarnError *error) {
    tarn_assets_resolve(assets, &asset);
    const TarnBuffer *text = tarn_asset_require(assets, asset, &tarn_data_type, error);
    TarnJsonDocument document;
    if (!text || !tarn_json_parse(&document, asset.path, tarn_buffer_text(text), text->size, error)) {
        return NULL;
    }
    void *value = tarn_data_read(&document, assets, type, error);
    tarn_json_free(&document);
    return value;
}

void tarn_data_write(TarnBuffer *text, TarnAssets *assets, const TarnStruct *type, const void *value,
                     const TarnJson *old) {
    TarnJsonWriter rest = {0};
    TarnJsonDocument unknown = {0};
    if (tarn_struct_write_unknown(&rest, NULL, type, tarn_json_member(old, "fields"))) {
        tarn_json_parse(&unknown, "unknown data", rest.text.data, rest.text.size, NULL);
    }
    TarnJsonWriter writer = {.text = *text, .pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", TARN_DATA_VERSION);
    tarn_json_write_string(&writer, "type", type->name);
    tarn_json_begin_object(&writer, "fields");
    tarn_struct_write(&(TarnValueWriter){&writer, assets}, type, value, NULL, unknown.root);
    tarn_json_end_object(&writer);
    TARN_JSON_EACH(member, old) {
        if (strcmp(member->key, "version") != 0 && strcmp(member->key, "type") != 0 &&
            strcmp(member->key, "fields") != 0) {
            tarn_json_write_value(&writer, member->key, member);
        }
    }
    tarn_json_end_object(&writer);
    *text = writer.text;
    if (text->data[text->size - 1] != '\n') {
        tarn_buffer_append_text(text, "\n");
    }
    tarn_json_free(&unknown);
    tarn_buffer_free(&rest.text);
}
