// The JSON formats. Beyond not crashing, whatever is read must be written in a form that reads again.
#include "fuzz.h"

#include "asset/document.h"
#include "asset/material.h"
#include "asset/source.h"
#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/meta.h"
#include "project/merge/merge.h"
#include "project/project.h"
#include "runtime/game_settings.h"
#include "scene/scene_file.h"
#include "tiles/file.h"

FUZZER(json) {
    TarnJsonDocument document;
    TarnError error = {0};
    if (!tarn_json_parse(&document, "input", input.data, input.size, &error)) {
        TARN_REQUIRE(tarn_text_starts_with(error.message, "input:"));
        return;
    }
    TarnJsonWriter writer = {.pretty = input.size % 2 == 0};
    tarn_json_write_value(&writer, NULL, document.root);
    TarnJsonDocument again;
    fuzz_require(tarn_json_parse_buffer(&again, "output", &writer.text, &error), &error);
    TARN_REQUIRE(tarn_json_equal(document.root, again.root));
    tarn_json_free(&again);
    tarn_json_free(&document);
}

typedef struct PrefabFetch {
    TarnAssetFetch fetch;
    FuzzInput text;
} PrefabFetch;

typedef struct PrefabSource {
    TarnAssetSource source;
    PrefabFetch prefabs[2];
} PrefabSource;

static bool read_prefab(TarnAssetFetch *fetch, TarnBuffer *bytes, TarnError *error) {
    (void)error;
    tarn_buffer_append(bytes, ((PrefabFetch *)fetch)->text.data, ((PrefabFetch *)fetch)->text.size);
    return true;
}

static void finish_prefab(TarnAssetFetch *fetch) {
    (void)fetch;
}

static TarnAssetFetch *fetch_prefab(TarnAssetSource *source, const TarnAssetEntry *entry) {
    return &((PrefabSource *)source)->prefabs[entry->id.low - 1].fetch;
}

static void read_and_save_twice(TarnAssets *assets, FuzzInput scene) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.assets = assets});
    TarnError error;
    if (tarn_scene_read(world, "input", scene.data, scene.size, &error)) {
        tarn_world_update_transforms(world);
        uint32_t count = tarn_world_scene_entity_count(world);
        TarnBuffer saved = tarn_scene_text(world);
        fuzz_require(tarn_scene_read(world, "saved", saved.data, saved.size, &error), &error);
        TARN_REQUIRE(tarn_world_scene_entity_count(world) == count);
        TarnBuffer again = tarn_scene_text(world);
        if (!tarn_text_equal(saved.data, again.data)) {
            tarn_panic("the first save is\n%s\nand the second\n%s", saved.data, again.data);
        }
        tarn_buffer_free(&saved);
        tarn_buffer_free(&again);
    }
    tarn_world_destroy(world);
}

// A scene, and the two prefabs that it can refer to.
FUZZER(scene) {
    static const char *const paths[] = {"assets/car.prefab.json", "assets/wheel.prefab.json"};
    FuzzInput scene = fuzz_next_part(&input);
    TarnAssetCatalog catalog = {0};
    PrefabSource source = {.source = {.catalog = &catalog, .fetch = fetch_prefab}};
    for (uint64_t i = 0; i < TARN_COUNT(paths); i++) {
        source.prefabs[i] = (PrefabFetch){{read_prefab, finish_prefab}, fuzz_next_part(&input)};
        tarn_catalog_put(&catalog,
                         (TarnAssetEntry){{0, i + 1}, tarn_text_intern(paths[i]), tarn_text_intern("prefab")});
    }
    TarnAssets *assets = tarn_assets_create();
    tarn_assets_set_source(assets, &source.source);
    read_and_save_twice(assets, scene);
    tarn_assets_destroy(assets);
    tarn_catalog_free(&catalog);
}

// Base, ours and theirs.
FUZZER(merge) {
    TarnJsonDocument sides[3] = {0};
    bool parsed = true;
    for (size_t i = 0; i < TARN_COUNT(sides) && parsed; i++) {
        FuzzInput text = fuzz_next_part(&input);
        parsed = (i == 0 && text.size == 0) || tarn_json_parse(&sides[i], "input", text.data, text.size, NULL);
    }
    TarnMerge merge = {0};
    TarnBuffer lines = {0};
    TarnError error;
    if (parsed && tarn_merge(&sides[0], &sides[1], &sides[2], &merge, &error)) {
        TarnJsonDocument result;
        fuzz_require(tarn_json_parse_buffer(&result, "result", &merge.text, &error), &error);
        tarn_diff(&sides[0], &result, &lines, &error);
        tarn_json_free(&result);
    }
    tarn_buffer_free(&lines);
    tarn_buffer_free(&merge.report);
    for (size_t i = 0; i < TARN_COUNT(sides); i++) {
        tarn_json_free(&sides[i]);
    }
}

FUZZER(meta) {
    fuzz_write("a.glb.meta", input.data, input.size);
    TarnMeta meta;
    TarnError error;
    if (tarn_meta_read(fuzz_path("."), "a.glb", &meta, &error)) {
        for (uint32_t i = 0; i < tarn_importer_count(); i++) {
            const TarnImporter *importer = tarn_importer_at(i);
            void *settings = importer->settings ? tarn_meta_settings(&meta, importer, &error) : NULL;
            if (settings) {
                tarn_struct_delete(importer->settings, settings);
            }
        }
        TarnBuffer text = {0};
        TarnJsonDocument written;
        tarn_meta_write(&meta, NULL, &text);
        fuzz_require(tarn_json_parse_buffer(&written, "output", &text, &error), &error);
        tarn_json_free(&written);
    }
    tarn_meta_free(&meta);
}

static void read_and_write(const TarnJsonDocument *document, const TarnStruct *type) {
    void *value = tarn_struct_new(type, NULL);
    TarnString unknown = {0};
    TarnError error;
    if (tarn_struct_read_document(document, NULL, type, 1, value, &unknown, &error)) {
        TarnBuffer text = {0};
        TarnJsonDocument written;
        tarn_struct_write_document(&text, NULL, type, 1, value, &unknown);
        fuzz_require(tarn_json_parse_buffer(&written, "output", &text, &error) &&
                         tarn_struct_read_document(&written, NULL, type, 1, value, NULL, &error),
                     &error);
        tarn_json_free(&written);
    }
    tarn_string_set(&unknown, NULL);
    tarn_struct_delete(type, value);
}

FUZZER(tiles) {
    TarnTileGrid *grid = tarn_grid_read("input", input.data, input.size, NULL, NULL);
    if (!grid) {
        return;
    }
    TarnBuffer text = {0};
    TarnError error;
    tarn_grid_write(grid, NULL, &text);
    TarnTileGrid *again = tarn_grid_read("output", text.data, text.size, NULL, &error);
    fuzz_require(
        again && (tarn_grid_cell_count(again) == tarn_grid_cell_count(grid) || tarn_fail(&error, "cells were lost")),
        &error);
    tarn_buffer_free(&text);
    tarn_grid_destroy(again);
    tarn_grid_destroy(grid);
}

// The files that hold one struct: a material, an animator controller, a project file, and an export's bootstrap file.
FUZZER(settings) {
    TarnJsonDocument document;
    if (tarn_json_parse(&document, "input", input.data, input.size, NULL)) {
        read_and_write(&document, &tarn_material_struct);
        read_and_write(&document, &tarn_project_settings_type);
        read_and_write(&document, &tarn_game_settings_type);
        const TarnAssetDocument *animation = tarn_asset_document_of("animation");
        read_and_write(&document, animation->type);
        void *clip = tarn_asset_document_read(animation, "input", input.data, input.size, NULL);
        if (clip) {
            tarn_struct_delete(animation->type, clip);
        }
        const TarnAssetDocument *animator = tarn_asset_document_of("animator");
        TarnError error;
        void *controller = tarn_asset_document_read(animator, "input", input.data, input.size, &error);
        if (controller) {
            tarn_struct_delete(animator->type, controller);
        }
        tarn_json_free(&document);
    }
}
