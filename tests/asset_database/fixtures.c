#include "fixtures.h"

#include "asset/art_types.h"
#include "core/path.h"
#include "core/platform.h"

#include <SDL3/SDL.h>
#include <string.h>

static const char *with_folder(const char *name) {
    TarnError error;
    assert_ok(tarn_directory_create(tarn_path_directory(test_arena(), test_path(name)), &error));
    return test_path(name);
}

static const char *write_quoted(const char *name, const char *text) {
    char *copy = tarn_arena_text(test_arena(), text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return test_write(name, copy);
}

const char *write_image(const char *name, int width) {
    SDL_Surface *surface = SDL_CreateSurface(width, 4, SDL_PIXELFORMAT_RGBA32);
    SDL_ClearSurface(surface, 1, (float)(width % 8) / 8, 0, 1);
    assert_true(SDL_SavePNG(surface, with_folder(name)));
    SDL_DestroySurface(surface);
    return test_path(name);
}

const char *write_model(const char *name, int triangles, const char *texture) {
    TarnError error;
    float *positions = TARN_ARENA_NEW(test_arena(), float, triangles * 9);
    for (int i = 0; i < triangles; i++) {
        float z = (float)i;
        memcpy(positions + i * 9, (float[]){0, 0, z, 1, 0, z, 0, 1, z}, 9 * sizeof(float));
    }
    int size = triangles * 9 * (int)sizeof(float);
    assert_ok(tarn_file_save_unsynced(test_path(test_format("%s.bin", name)), positions, (size_t)size, &error));
    const char *material =
        texture ? test_format("'materials': [{'name': 'Skin', 'pbrMetallicRoughness': {'baseColorTexture': {'index': "
                              "0}}}], 'textures': [{'source': 0}], 'images': [{'uri': '%s'}]",
                              texture)
                : "'materials': [{'name': 'Skin'}]";
    return write_quoted(
        test_format("%s.gltf", name),
        test_format(
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Body', 'mesh': 0}], %s,"
            "'meshes': [{'name': 'Body', 'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': %d, 'type': 'VEC3'}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': %d}], 'buffers': [{'uri': '%s.bin', 'byteLength': %d}]}",
            material, triangles * 3, size, tarn_path_name(name), size));
}

const char *write_scene(const char *name, const char *components) {
    return write_quoted(
        name, test_format("{'version': 1, 'entities': [\n{'name': 'Holder', 'components': {%s}}]}\n", components));
}

void move_file(const char *from, const char *to) {
    TarnError error;
    assert_ok(tarn_file_rename(test_path(from), with_folder(to), &error));
}

void copy_file(const char *from, const char *to) {
    TarnError error;
    assert_ok(tarn_file_copy(test_path(from), with_folder(to), &error));
}

void remove_file(const char *name) {
    TarnError error;
    assert_ok(tarn_file_remove(test_path(name), &error));
}

bool file_exists(const char *name) {
    return tarn_file_info(test_path(name)).kind != TARN_FILE_MISSING;
}

const char *project_listing(void) {
    TARN_ARRAY(const char *) paths = {0};
    tarn_array_push(&paths, test_path("project"));
    const char *listing = "";
    for (uint32_t i = 0; i < paths.count; i++) {
        TarnBuffer bytes = {0};
        TarnDirectory directory = {0};
        if (!tarn_directory_list(test_arena(), paths.items[i], &directory, NULL)) {
            tarn_file_read(paths.items[i], SIZE_MAX / 2, &bytes, NULL);
        }
        listing = test_format("%s%s %s\n", listing, paths.items[i],
                              tarn_id_text(tarn_hash_bytes(tarn_buffer_text(&bytes), bytes.size)).text);
        tarn_buffer_free(&bytes);
        for (uint32_t j = 0; j < directory.count; j++) {
            const char *path = test_format("%s/%s", paths.items[i], directory.entries[j].name);
            if (!tarn_text_equal(directory.entries[j].name, ".tarn")) {
                tarn_array_push(&paths, path);
            }
        }
    }
    tarn_array_free(&paths);
    return listing;
}

const char *id_of(TarnEditor *editor, const char *asset) {
    return test_at(test_do(editor, "asset.info", "{'asset': '%s'}", asset), "id")->string;
}

const char *path_of(TarnEditor *editor, const char *asset) {
    return test_at(test_do(editor, "asset.info", "{'asset': '%s'}", asset), "path")->string;
}

const char *reference_to(TarnEditor *editor, const char *asset) {
    return test_format("{'id': '%s', 'path': '%s'}", id_of(editor, asset), asset);
}

uint32_t loaded_width(TarnAssets *assets, const char *asset) {
    TarnAssetRef reference = {0};
    if (!tarn_id_parse(asset, &reference.id)) {
        reference = tarn_asset_ref(asset);
    }
    // Held for good, as by something on screen.
    TarnAssetHandle handle = tarn_asset_acquire(assets, reference, &tarn_texture_type);
    tarn_asset_wait(assets, handle, NULL);
    const TarnTexture *texture = tarn_asset_data(assets, handle, &tarn_texture_type);
    return texture ? texture->width : 0;
}

static void destroy_assets(void *assets) {
    tarn_assets_destroy(assets);
}

static void destroy_files(void *files) {
    tarn_files_destroy(files);
}

TarnAssets *export_game(TarnEditor *editor, const char *root, TarnError *error) {
    TarnAssetExport export = {.pack_file = test_path("game/game.pack"), .roots = &root, .root_count = 1};
    if (!tarn_asset_database_export(tarn_editor_asset_database(editor), &export, error)) {
        return NULL;
    }
    TarnFiles *files = tarn_files_create(test_path("game"));
    TarnAssets *assets = tarn_assets_create();
    test_defer(destroy_files, files);
    test_defer(destroy_assets, assets);
    return tarn_files_mount(files, export.pack_file, error) && tarn_assets_open_game(assets, files, error) ? assets
                                                                                                           : NULL;
}

TestRun run_tarn(const char *verb, const char *first, const char *second, const char *third) {
    return test_run((const char *[]){test_program_path("tarn"), verb, first, second, third, NULL}, NULL);
}
