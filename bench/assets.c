// How long a project of imported textures takes to open, beside one pass of stat over the same files, and how long a
// save takes to show.
#include "harness/editor.h"

#include "asset/art_types.h"
#include "project/assets/database.h"

#include <SDL3/SDL.h>

static const char *texture_path(uint32_t number) {
    return tarn_arena_format(bench_arena(), "assets/%u/%u.tga", number / 100, number);
}

static void write_texture(const char *project, uint32_t number, uint8_t width) {
    uint8_t file[18 + 4 * 2] = {
        [2] = 2,   [12] = width, [14] = 1, [16] = 32, [17] = 8, [18] = (uint8_t)number, [19] = (uint8_t)(number >> 8),
        [21] = 255};
    bench_require(tarn_file_save_unsynced(tarn_path_join(bench_arena(), project, texture_path(number)), file,
                                          18 + 4 * (size_t)width, &bench_error));
}

static void add_textures(const char *project, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        write_texture(project, i, 1);
    }
    TarnEditor *editor = tarn_project_open_editor(project, &bench_error);
    bench_require(editor);
    for (uint32_t i = 0; i < count; i++) {
        tarn_asset_acquire(tarn_editor_assets(editor), tarn_asset_ref(texture_path(i)), &tarn_texture_type);
    }
    tarn_assets_finish(tarn_editor_assets(editor));
    tarn_editor_destroy(editor);
}

static void stat_files(const char *project, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *file = tarn_path_join(bench_arena(), project, texture_path(i));
        tarn_file_info(file);
        tarn_file_info(tarn_arena_format(bench_arena(), "%s.meta", file));
    }
}

static double seconds_to_reload(TarnEditor *editor, const char *project) {
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnAssetHandle handle = tarn_asset_acquire(assets, tarn_asset_ref(texture_path(0)), &tarn_texture_type);
    bench_require(tarn_asset_wait(assets, handle, &bench_error));
    uint64_t version = tarn_asset_version(assets, handle);
    const TarnTexture *texture = tarn_asset_data(assets, handle, &tarn_texture_type);
    write_texture(project, 0, texture->width == 1 ? 2 : 1);
    double start = tarn_seconds();
    while (tarn_asset_version(assets, handle) == version && tarn_seconds() - start < 5) {
        SDL_Delay(1);
        tarn_editor_update(editor, 0);
    }
    return tarn_seconds() - start;
}

BENCH(open) {
    BenchRow *open = bench_row(
        (BenchWork){"Open a project of 10,000 assets with a warm cache", "`stat` of its files", .most = 1000});
    BenchRow *reload = bench_row((BenchWork){"From saving a texture to its reload", .most = 500});
    const char *project = bench_project("empty");
    uint32_t count = bench_size(10000);
    add_textures(project, count);
    for (int round = 0; round < 5; round++) {
        BENCH_TIME(&open->peer) {
            stat_files(project, count);
        }
        bench_begin(&open->tarn);
        TarnEditor *editor = tarn_project_open_editor(project, &bench_error);
        bench_end(&open->tarn);
        bench_require(editor);
        bench_add(&reload->tarn, seconds_to_reload(editor, project));
        tarn_editor_destroy(editor);
    }
}
