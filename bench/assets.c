// How long a project of imported textures takes to open, beside one pass of stat over the same files, and how long a
// save takes to show.
#include "asset/art_types.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/assets/database.h"
#include "project/project.h"
#include "project/template.h"

#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>

static TarnArena arena;
static TarnError error;

static void require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static const char *texture_path(uint32_t number) {
    return tarn_arena_format(&arena, "assets/%u/%u.tga", number / 100, number);
}

static void write_texture(const char *project, uint32_t number, uint8_t width) {
    uint8_t file[18 + 4 * 2] = {
        [2] = 2,   [12] = width, [14] = 1, [16] = 32, [17] = 8, [18] = (uint8_t)number, [19] = (uint8_t)(number >> 8),
        [21] = 255};
    require(tarn_file_save_unsynced(tarn_path_join(&arena, project, texture_path(number)), file, 18 + 4 * (size_t)width,
                                    &error));
}

static void add_textures(const char *project, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        write_texture(project, i, 1);
    }
    TarnEditor *editor = tarn_project_open_editor(project, &error);
    require(editor);
    for (uint32_t i = first; i < end; i++) {
        tarn_asset_acquire(tarn_editor_assets(editor), tarn_asset_ref(texture_path(i)), &tarn_texture_type);
    }
    tarn_assets_finish(tarn_editor_assets(editor));
    tarn_editor_destroy(editor);
}

static double seconds_to_stat(const char *project, uint32_t count) {
    double start = tarn_seconds();
    for (uint32_t i = 0; i < count; i++) {
        const char *file = tarn_path_join(&arena, project, texture_path(i));
        tarn_file_info(file);
        tarn_file_info(tarn_arena_format(&arena, "%s.meta", file));
    }
    return tarn_seconds() - start;
}

static double seconds_to_reload(TarnEditor *editor, const char *project) {
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnAssetHandle handle = tarn_asset_acquire(assets, tarn_asset_ref(texture_path(0)), &tarn_texture_type);
    require(tarn_asset_wait(assets, handle, &error));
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

static void measure(const char *project, uint32_t count) {
    double open = INFINITY;
    double stat = INFINITY;
    TarnEditor *editor = NULL;
    for (int run = 0; run < 3; run++) {
        if (editor) {
            tarn_editor_destroy(editor);
        }
        stat = SDL_min(stat, seconds_to_stat(project, count));
        double start = tarn_seconds();
        editor = tarn_project_open_editor(project, &error);
        require(editor);
        double seconds = tarn_seconds() - start;
        open = SDL_min(open, seconds);
    }
    printf("%6u assets: open %6.1f ms, %4.1f us an asset, %.1f times stat alone; a save shows after %.0f ms\n", count,
           open * 1e3, open * 1e6 / count, open / stat, seconds_to_reload(editor, project) * 1e3);
    tarn_editor_destroy(editor);
}

int main(void) {
    const char *temporary = SDL_getenv("TMPDIR");
    const char *project = tarn_arena_format(&arena, "%s/tarn-bench-%.8s", temporary ? temporary : "/tmp",
                                            tarn_id_text(tarn_id_random()).text);
    require(tarn_project_create(project, "empty", NULL, &error));
    printf(
        "Opening a project with a warm cache; the goal is under 1,000 ms for 10,000 assets, and 500 ms for a save.\n");
    uint32_t count = 0;
    for (uint32_t next = 2500; next <= 10000; next *= 2) {
        add_textures(project, count, next);
        count = next;
        measure(project, count);
    }
    require(tarn_file_remove(project, &error));
    tarn_arena_free(&arena);
    return 0;
}
