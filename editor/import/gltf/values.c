// Checked access to the values in a glTF file's JSON.
#include "import/gltf/gltf.h"

// A name is repeated wherever its owner is used, so one without bound could blow a small file up.
#define LONGEST_NAME 1024

bool tarn_gltf_fail(TarnGltf *gltf, const TarnJson *at, const char *format, ...) {
    if (gltf->failed) {
        return false;
    }
    TarnBuffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    // A line of converted JSON would mean nothing to the user.
    const TarnJsonDocument *document = gltf->conversion ? NULL : &gltf->document;
    tarn_json_fail(document, at ? at : gltf->root, gltf->error, "%s", tarn_buffer_text(&text));
    tarn_buffer_free(&text);
    gltf->failed = true;
    return false;
}

bool tarn_gltf_check(TarnGltf *gltf, bool succeeded) {
    gltf->failed = gltf->failed || !succeeded;
    return !gltf->failed;
}

void *tarn_gltf_allocate(TarnGltf *gltf, TarnArena *arena, uint64_t count, uint64_t item_size) {
    if (gltf->failed || !tarn_gltf_check(gltf, tarn_draft_spend(&gltf->draft, count, item_size, gltf->error))) {
        return NULL;
    }
    return tarn_arena_allocate(arena, count * item_size);
}

const TarnJson *tarn_gltf_member(TarnGltf *gltf, const TarnJson *object, const char *key, TarnJsonKind kind) {
    const TarnJson *value = tarn_json_member(object, key);
    if (gltf->failed || !value || value->kind == TARN_JSON_NULL) {
        return NULL;
    }
    if (value->kind != kind) {
        tarn_gltf_fail(gltf, value, "\"%s\" must be %s, not %s", key, tarn_json_describe(&(TarnJson){.kind = kind}),
                       tarn_json_describe(value));
        return NULL;
    }
    return value;
}

const TarnJson *tarn_gltf_extension(const TarnJson *object, const char *name) {
    const TarnJson *extension = tarn_json_member(tarn_json_member(object, "extensions"), name);
    return tarn_json_is(extension, TARN_JSON_OBJECT) ? extension : NULL;
}

const char *tarn_gltf_name(const TarnJson *object, const char *fallback) {
    const TarnJson *name = tarn_json_member(object, "name");
    return tarn_json_string(name, "")[0] && name->count <= LONGEST_NAME ? name->string : fallback;
}

uint32_t tarn_gltf_whole(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t fallback) {
    const TarnJson *value = tarn_gltf_member(gltf, object, key, TARN_JSON_NUMBER);
    int64_t whole = fallback;
    if (value && (!tarn_json_integer(value, &whole) || whole < 0 || whole >= UINT32_MAX)) {
        tarn_gltf_fail(gltf, value, "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX - 1);
        return fallback;
    }
    return (uint32_t)whole;
}

static float read_float(TarnGltf *gltf, const TarnJson *value, const char *key, float fallback) {
    if (value->kind != TARN_JSON_NUMBER || !(fabs(value->number) < 3.4e38)) {
        tarn_gltf_fail(gltf, value, "\"%s\" holds something that is not a number, or is too large", key);
        return fallback;
    }
    return (float)value->number;
}

float tarn_gltf_float(TarnGltf *gltf, const TarnJson *object, const char *key, float fallback) {
    const TarnJson *value = tarn_gltf_member(gltf, object, key, TARN_JSON_NUMBER);
    return value ? read_float(gltf, value, key, fallback) : fallback;
}

bool tarn_gltf_floats(TarnGltf *gltf, const TarnJson *object, const char *key, float *values, uint32_t count) {
    const TarnJson *list = tarn_gltf_member(gltf, object, key, TARN_JSON_ARRAY);
    if (!list) {
        return false;
    }
    if (list->count != count) {
        return tarn_gltf_fail(gltf, list, "\"%s\" must have %u numbers, not %u", key, count, list->count);
    }
    for (uint32_t index = 0; index < count; index++) {
        values[index] = read_float(gltf, &list->items[index], key, 0);
    }
    return !gltf->failed;
}

TarnVec3 tarn_gltf_vec3(TarnGltf *gltf, const TarnJson *object, const char *key, TarnVec3 fallback) {
    float values[3];
    return tarn_gltf_floats(gltf, object, key, values, 3) ? (TarnVec3){values[0], values[1], values[2]} : fallback;
}

uint32_t tarn_gltf_index_of(TarnGltf *gltf, const TarnJson *value, uint32_t count) {
    int64_t index = 0;
    if (gltf->failed || !value) {
        return TARN_NO_INDEX;
    }
    if (!tarn_json_integer(value, &index) || index < 0 || index >= count) {
        tarn_gltf_fail(gltf, value, "\"%s\" refers to something that is not there: there are %u, counted from 0",
                       value->key ? value->key : "this item", count);
        return TARN_NO_INDEX;
    }
    return (uint32_t)index;
}

uint32_t tarn_gltf_index(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t count) {
    return tarn_gltf_index_of(gltf, tarn_gltf_member(gltf, object, key, TARN_JSON_NUMBER), count);
}

uint32_t tarn_gltf_required_index(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t count) {
    uint32_t index = tarn_gltf_index(gltf, object, key, count);
    if (index == TARN_NO_INDEX) {
        tarn_gltf_fail(gltf, object, "\"%s\" is missing", key);
    }
    return index;
}
