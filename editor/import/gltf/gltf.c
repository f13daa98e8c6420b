// The container, the extensions that a file asks for, and the importer itself.
#include "import/gltf/gltf.h"

#include <string.h>

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",     "KHR_materials_clearcoat", "KHR_materials_unlit", "KHR_materials_emissive_strength",
    "KHR_mesh_quantization",   "KHR_meshopt_compression", "KHR_node_visibility", "KHR_texture_transform",
};

static uint32_t read_uint32(const uint8_t *bytes) {
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static bool split_chunks(TarnBytes file, TarnBytes *json, TarnBytes *binary, TarnError *error) {
    if (file.size < GLB_HEADER_SIZE) {
        return tarn_fail(error, "the file is cut short");
    }
    if (read_uint32(file.data + 4) != 2) {
        return tarn_fail(error, "this is glTF version %u; export it as glTF 2.0", read_uint32(file.data + 4));
    }
    size_t size = read_uint32(file.data + 8);
    if (size > file.size) {
        return tarn_fail(error, "the file is cut short: it has %zu of its %zu bytes", file.size, size);
    }
    *json = (TarnBytes){0};
    for (size_t offset = GLB_HEADER_SIZE; offset + CHUNK_HEADER_SIZE <= size;) {
        TarnBytes chunk = {file.data + offset + CHUNK_HEADER_SIZE, read_uint32(file.data + offset)};
        const uint8_t *type = file.data + offset + 4;
        if (chunk.size > size - offset - CHUNK_HEADER_SIZE) {
            return tarn_fail(error, "the chunk at byte %zu runs past the end of the file", offset);
        }
        if (!json->data && memcmp(type, "JSON", 4) == 0) {
            *json = chunk;
        } else if (!binary->data && memcmp(type, "BIN", 4) == 0) {
            *binary = chunk;
        }
        offset += CHUNK_HEADER_SIZE + chunk.size;
    }
    // Some exporters pad with zeros, where the format asks for spaces.
    while (json->size > 0 && json->data[json->size - 1] == 0) {
        json->size--;
    }
    return json->data || tarn_fail(error, "the file has no JSON chunk");
}

static bool starts_with(TarnBytes file, const char *mark) {
    return file.size >= strlen(mark) && memcmp(file.data, mark, strlen(mark)) == 0;
}

static TarnGltfList find_list(TarnGltf *gltf, const char *key) {
    const TarnJson *list = tarn_gltf_member(gltf, gltf->root, key, TARN_JSON_ARRAY);
    TARN_JSON_EACH(item, list) {
        if (item->kind != TARN_JSON_OBJECT) {
            tarn_gltf_fail(gltf, item, "each of the \"%s\" must be an object", key);
        }
    }
    return (TarnGltfList){list, tarn_json_count(list)};
}

static bool check_version(TarnGltf *gltf) {
    const TarnJson *asset = tarn_json_member(gltf->root, "asset");
    const char *version = tarn_json_string(tarn_json_member(asset, "version"), NULL);
    const char *least = tarn_json_string(tarn_json_member(asset, "minVersion"), "2.0");
    if (!version) {
        return tarn_gltf_fail(gltf, asset, "this is not glTF: it has no \"asset\" with a \"version\"");
    }
    if (!tarn_text_starts_with(version, "2.") && !tarn_text_equal(version, "2")) {
        return tarn_gltf_fail(gltf, asset, "this is glTF version %.20s; export it as glTF 2.0", version);
    }
    return tarn_text_equal(least, "2.0") ||
           tarn_gltf_fail(gltf, asset, "this needs glTF version %.20s; export it as glTF 2.0", least);
}

bool tarn_gltf_open(TarnGltf *gltf, TarnImport *import, const void *bytes, size_t size, TarnError *error) {
    *gltf = (TarnGltf){.import = import, .error = error, .default_material = TARN_NO_INDEX};
    TarnBytes file = {bytes, size};
    TarnBytes json = file;
    if (size == 0) {
        return tarn_fail(error, "the file is empty");
    }
    if (starts_with(file, "version https://git-lfs")) {
        return tarn_fail(error, "this is a Git LFS pointer and not the model; run \"git lfs pull\"");
    }
    if ((starts_with(file, "glTF") && !split_chunks(file, &json, &gltf->binary_chunk, error)) ||
        !tarn_json_parse(&gltf->document, import->name, (const char *)json.data, json.size, error)) {
        return false;
    }
    gltf->root = gltf->document.root;
    check_version(gltf);
    gltf->buffers = find_list(gltf, "buffers");
    gltf->views = find_list(gltf, "bufferViews");
    gltf->accessors = find_list(gltf, "accessors");
    gltf->images = find_list(gltf, "images");
    gltf->samplers = find_list(gltf, "samplers");
    gltf->textures = find_list(gltf, "textures");
    gltf->materials = find_list(gltf, "materials");
    gltf->meshes = find_list(gltf, "meshes");
    gltf->nodes = find_list(gltf, "nodes");
    gltf->skins = find_list(gltf, "skins");
    gltf->cameras = find_list(gltf, "cameras");
    return !gltf->failed;
}

void tarn_gltf_close(TarnGltf *gltf) {
    if (gltf->root) {
        tarn_json_free(&gltf->document);
    }
    for (uint32_t index = 0; index < gltf->files.count; index++) {
        tarn_buffer_free(&gltf->files.items[index]);
    }
    tarn_array_free(&gltf->files);
    tarn_array_free(&gltf->vertex_places);
    tarn_map_free(&gltf->texture_places);
    tarn_map_free(&gltf->file_places);
    tarn_arena_free(&gltf->arena);
    tarn_draft_free(&gltf->draft);
}

static bool is_supported(const char *extension) {
    for (size_t index = 0; index < TARN_COUNT(supported_extensions); index++) {
        if (tarn_text_equal(extension, supported_extensions[index])) {
            return true;
        }
    }
    return false;
}

static void check_extensions(TarnGltf *gltf) {
    const TarnJson *required = tarn_gltf_member(gltf, gltf->root, "extensionsRequired", TARN_JSON_ARRAY);
    TarnBuffer refused = {0};
    TARN_JSON_EACH(item, required) {
        if (!is_supported(tarn_json_string(item, ""))) {
            tarn_buffer_format(&refused, "%s%s", refused.size > 0 ? ", " : "", tarn_json_string(item, "(no name)"));
        }
    }
    if (refused.size > 0) {
        tarn_gltf_fail(gltf, required, "it requires an extension that is not supported: %s; export it without",
                       refused.data);
    }
    tarn_buffer_free(&refused);
    const TarnJson *used = tarn_gltf_member(gltf, gltf->root, "extensionsUsed", TARN_JSON_ARRAY);
    TARN_JSON_EACH(item, used) {
        const char *name = tarn_json_string(item, "(no name)");
        if (tarn_text_equal(name, "KHR_animation_pointer")) {
            tarn_import_notice(gltf->import, "of the extension %s, only what animates a node is taken", name);
        } else if (!is_supported(name)) {
            tarn_import_notice(gltf->import, "the extension %s is not supported, and is ignored", name);
        }
    }
}

static void list_uris(TarnGltf *gltf, TarnGltfList list) {
    TARN_JSON_EACH(item, list.json) {
        const TarnJson *uri = tarn_gltf_member(gltf, item, "uri", TARN_JSON_STRING);
        const char *path = uri ? tarn_gltf_uri_path(gltf, uri->string) : NULL;
        TarnError cause;
        if (path && !tarn_import_add_file(gltf->import, path, &cause)) {
            tarn_gltf_fail(gltf, uri, "%s", cause.message);
        }
    }
}

bool tarn_gltf_list_files(TarnGltf *gltf) {
    list_uris(gltf, gltf->buffers);
    list_uris(gltf, gltf->images);
    return !gltf->failed;
}

bool tarn_gltf_cook(TarnGltf *gltf, float unit, TarnQuat rotation) {
    static void (*const steps[])(TarnGltf *) = {
        tarn_gltf_decode_draco, tarn_gltf_read_materials,  tarn_gltf_read_meshes,
        tarn_gltf_read_nodes,   tarn_gltf_read_animations,
    };
    gltf->draft = tarn_draft_begin(gltf->import, unit, rotation);
    tarn_draft_allow(&gltf->draft, (uint64_t)gltf->document.text.size * TARN_GLTF_GROWTH);
    gltf->buffer_bytes = TARN_ARENA_NEW(&gltf->arena, TarnBytes, gltf->buffers.count);
    gltf->view_bytes = TARN_ARENA_NEW(&gltf->arena, TarnBytes, gltf->views.count);
    gltf->accessor_data = TARN_ARENA_NEW(&gltf->arena, TarnGltfAccessor, gltf->accessors.count);
    check_extensions(gltf);
    tarn_gltf_list_files(gltf);
    for (size_t step = 0; step < TARN_COUNT(steps) && !gltf->failed; step++) {
        steps[step](gltf);
    }
    return !gltf->failed && tarn_draft_finish(&gltf->draft, gltf->error);
}

static bool cook_gltf(TarnImport *import, TarnError *error) {
    TarnGltf gltf;
    bool cooked = tarn_gltf_open(&gltf, import, import->bytes, import->size, error) &&
                  tarn_gltf_cook(&gltf, 1, TARN_QUAT_IDENTITY);
    tarn_gltf_close(&gltf);
    return cooked;
}

static bool list_gltf_files(TarnImport *import, TarnError *error) {
    TarnGltf gltf;
    bool listed = tarn_gltf_open(&gltf, import, import->bytes, import->size, error) && tarn_gltf_list_files(&gltf);
    tarn_gltf_close(&gltf);
    return listed;
}

static const TarnImporter gltf_importer = {
    .name = "gltf",
    .asset_type = "model",
    .extensions = (const char *const[]){".gltf", ".glb", NULL},
    .version = TARN_MODEL_IMPORTER_VERSION,
    .settings = &tarn_model_settings_struct,
    .cook = cook_gltf,
    .list_files = list_gltf_files,
    .write_info = tarn_model_write_info,
};

TARN_AT_LOAD(register_gltf_importer) {
    tarn_importer_register(&gltf_importer);
}
