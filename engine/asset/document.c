#include "asset/document.h"

#include "ecs/value.h"
#include "ecs/value_json.h"

void *tarn_asset_document_read(const TarnAssetDocument *format, const char *name, const char *text, size_t size,
                               TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse(&document, name, text, size, error)) {
        return NULL;
    }
    void *value = tarn_struct_new(format->type, NULL);
    bool read = tarn_struct_read_document(&document, NULL, format->type, format->version, value, NULL, error) &&
                (!format->check || format->check(value, error) || tarn_fail_within(error, "%s", name));
    tarn_json_free(&document);
    if (!read) {
        tarn_struct_delete(format->type, value);
        return NULL;
    }
    return value;
}

const TarnAssetDocument *tarn_asset_document_of(const char *type_name) {
    const TarnAssetType *type = type_name ? tarn_asset_type_find(type_name) : NULL;
    return type ? type->document : NULL;
}

bool tarn_document_check_count(uint32_t count, uint32_t limit, const char *what, TarnError *error) {
    return count <= limit || tarn_fail(error, "there are %u %s, and the limit is %u", count, what, limit);
}
