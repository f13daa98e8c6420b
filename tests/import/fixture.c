#include "fixture.h"

#include "core/platform.h"
#include "ecs/value.h"
#include "ecs/value_json.h"

Bytes bytes_of(const void *data, size_t size) {
    return (Bytes){tarn_arena_copy(test_arena(), data, size), size};
}

Bytes text_bytes(const char *text) {
    return bytes_of(text, strlen(text));
}

static const char *with_quotes(const char *text) {
    char *copy = tarn_arena_text(test_arena(), text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

const char *write_bytes(const char *name, Bytes bytes) {
    TarnError error = {0};
    assert_ok(tarn_file_save_unsynced(test_path(name), bytes.data, bytes.size, &error));
    return test_path(name);
}

const char *data_uri(Bytes bytes) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = tarn_arena_allocate(test_arena(), bytes.size / 3 * 4 + 5);
    for (size_t first = 0; first < bytes.size; first += 3) {
        uint32_t group = 0;
        for (size_t index = first; index < first + 3; index++) {
            group = group << 8 | (index < bytes.size ? bytes.data[index] : 0U);
        }
        for (size_t digit = 0; digit < 4; digit++) {
            text[first / 3 * 4 + digit] = first + digit <= bytes.size ? alphabet[group >> (18 - 6 * digit) & 63] : '=';
        }
    }
    return test_format("data:application/octet-stream;base64,%s", text);
}

static void free_builder(void *object) {
    Builder *builder = object;
    tarn_buffer_free(&builder->binary);
    tarn_buffer_free(&builder->views);
    tarn_buffer_free(&builder->accessors);
}

Builder *builder_new(void) {
    Builder *builder = TARN_ARENA_NEW(test_arena(), Builder, 1);
    test_defer(free_builder, builder);
    return builder;
}

uint32_t add_view(Builder *builder, Bytes bytes, const char *more) {
    tarn_buffer_format(&builder->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}",
                       builder->view_count > 0 ? "," : "", builder->binary.size, bytes.size, more);
    tarn_buffer_append(&builder->binary, bytes.data, bytes.size);
    tarn_buffer_append(&builder->binary, "\0\0\0", (4 - bytes.size % 4) % 4);
    return builder->view_count++;
}

uint32_t add_accessor(Builder *builder, const char *members) {
    tarn_buffer_format(&builder->accessors, "%s{%s}", builder->accessor_count > 0 ? "," : "", members);
    return builder->accessor_count++;
}

uint32_t add_values(Builder *builder, Bytes bytes, int component, const char *type, uint32_t count, const char *more) {
    return add_accessor(builder, test_format("'bufferView':%u,'componentType':%d,'type':'%s','count':%u%s",
                                             add_view(builder, bytes, ""), component, type, count, more));
}

uint32_t add_floats(Builder *builder, uint32_t width, const float *values, size_t count) {
    const char *type = width == 16 ? "MAT4" : test_format("VEC%u", width);
    return add_values(builder, bytes_of(values, count * sizeof(float)), 5126, width == 1 ? "SCALAR" : type,
                      (uint32_t)(count / width), "");
}

Builder *triangle_builder(void) {
    Builder *builder = builder_new();
    FLOATS(builder, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return builder;
}

static const char *gltf_json(const Builder *builder, const char *uri_member, const char *members) {
    return with_quotes(test_format(
        "{'asset':{'version':'2.0'},'buffers':[{%s'byteLength':%zu}],\n'bufferViews':[%s],\n'accessors':[%s],\n%s}",
        uri_member, builder->binary.size, tarn_buffer_text(&builder->views), tarn_buffer_text(&builder->accessors),
        members));
}

Bytes gltf_file(const Builder *builder, const char *uri, const char *members) {
    uri = uri ? uri : data_uri(bytes_of(tarn_buffer_text(&builder->binary), builder->binary.size));
    return text_bytes(gltf_json(builder, test_format("'uri':'%s',", uri), members));
}

Bytes glb_file(const Builder *builder, const char *members) {
    const char *json = gltf_json(builder, "", members);
    json = test_format("%s%*s", json, (int)((4 - strlen(json) % 4) % 4), "");
    uint32_t json_size = (uint32_t)strlen(json);
    uint32_t binary_size = (uint32_t)builder->binary.size;
    uint32_t header[] = {0x46546c67, 2, 28 + json_size + binary_size, json_size, 0x4e4f534a};
    uint32_t binary_header[] = {binary_size, 0x4e4942};
    TarnBuffer file = {0};
    tarn_buffer_append(&file, header, sizeof header);
    tarn_buffer_append_text(&file, json);
    tarn_buffer_append(&file, binary_header, sizeof binary_header);
    tarn_buffer_append(&file, tarn_buffer_text(&builder->binary), binary_size);
    Bytes bytes = bytes_of(file.data, file.size);
    tarn_buffer_free(&file);
    return bytes;
}

static void free_cooked(void *object) {
    Cooked *cooked = object;
    tarn_import_free(&cooked->import);
    tarn_model_destroy(cooked->model);
    tarn_texture_destroy(cooked->texture);
}

Cooked *try_cook(const char *name, Bytes source, const char *settings, const char *memory) {
    TarnError error = {0};
    const TarnImporter *importer = tarn_importer_for(name);
    assert_non_null(importer);
    void *values = settings ? tarn_struct_new(importer->settings, NULL) : NULL;
    if (values) {
        assert_ok(tarn_struct_read(&(TarnValueReader){0}, importer->settings, values, test_json(with_quotes(settings)),
                                   &error));
    }
    Cooked *cooked = TARN_ARENA_NEW(test_arena(), Cooked, 1);
    test_defer(free_cooked, cooked);
    cooked->import = (TarnImport){.name = name,
                                  .file = test_path(name),
                                  .root = test_path("."),
                                  .bytes = source.data,
                                  .size = source.size,
                                  .settings = values,
                                  .old_memory = memory};
    cooked->succeeded = tarn_import_cook(importer, &cooked->import, &cooked->error);
    if (values) {
        tarn_struct_delete(importer->settings, values);
    }
    cooked->notices = "";
    for (uint32_t index = 0; index < cooked->import.notices.count; index++) {
        cooked->notices = test_format("%s%s\n", cooked->notices, cooked->import.notices.items[index]);
    }
    const TarnBuffer *bytes = &cooked->import.cooked;
    if (cooked->succeeded && tarn_text_equal(importer->asset_type, "model")) {
        cooked->model = tarn_model_read(bytes->data, bytes->size, (TarnAssetRef){.path = name}, &error);
        assert_ok(cooked->model != NULL);
    } else if (cooked->succeeded && tarn_text_equal(importer->asset_type, "texture")) {
        cooked->texture = tarn_texture_read(bytes->data, bytes->size, &error);
        assert_ok(cooked->texture != NULL);
    }
    return cooked;
}

Cooked *cook(const char *name, Bytes source, const char *settings) {
    Cooked *cooked = try_cook(name, source, settings, NULL);
    TarnError error = cooked->error;
    assert_ok(cooked->succeeded);
    return cooked;
}

const TarnModel *cook_gltf(const Builder *builder, const char *members) {
    return cook("model.gltf", gltf_file(builder, NULL, members), NULL)->model;
}

const char *refusal(const char *name, Bytes source) {
    const Cooked *cooked = try_cook(name, source, NULL, NULL);
    assert_false(cooked->succeeded);
    assert_true(tarn_text_starts_with(cooked->error.message, test_format("%s:", name)));
    return cooked->error.message;
}

const TarnModelNode *find_node(const TarnModel *model, const char *name) {
    for (uint32_t index = 0; index < model->node_count; index++) {
        if (tarn_text_equal(model->nodes[index].name, name)) {
            return &model->nodes[index];
        }
    }
    fail_msg("the model has no node \"%s\"", name);
    return model->nodes;
}

const TarnJson *find_entity(const TarnModel *model, const char *name) {
    return tarn_json_at(test_at(test_json(model->prefab_json), "entities"),
                        (size_t)(find_node(model, name) - model->nodes));
}

double number_at(const TarnJson *value, const char *path) {
    return tarn_json_number(test_at(value, path), NAN);
}

const TarnVertex *corner(const TarnMesh *mesh, uint32_t index) {
    assert_true(index < mesh->index_count);
    return &mesh->vertices[mesh->indices[index]];
}

const TarnVertex *vertex_at(const TarnMesh *mesh, float x, float y, float z) {
    for (uint32_t index = 0; index < mesh->vertex_count; index++) {
        if (tarn_vec3_distance(mesh->vertices[index].position, (TarnVec3){x, y, z}) < 1e-3f) {
            return &mesh->vertices[index];
        }
    }
    fail_msg("mesh \"%s\" has no vertex at (%g, %g, %g)", mesh->name, (double)x, (double)y, (double)z);
    return mesh->vertices;
}
