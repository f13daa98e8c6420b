#include "asset/source.h"
#include "core/path.h"
#include "ecs/value.h"
#include "runtime/game.h"
#include "script/native_module.h"
#include "script/scripts.h"

typedef struct ExportedGame {
    TarnGame game;
    TarnFiles *files;
    TarnArena arena;
} ExportedGame;

static void update_export(TarnGame *game) {
    tarn_assets_update(game->assets);
}

static TarnGameStamp stamp_export(TarnGame *game) {
    TarnGameStamp stamp = {0};
    tarn_id_parse(tarn_string_get(game->settings.code_stamp), &stamp.code);
    tarn_id_parse(tarn_string_get(game->settings.assets_stamp), &stamp.assets);
    return stamp;
}

static void close_export(TarnGame *game) {
    ExportedGame *exported = (ExportedGame *)game;
    if (tarn_string_get(game->settings.code)[0]) {
        tarn_native_module_use(NULL, NULL);
    }
    tarn_scripts_clear();
    tarn_assets_destroy(game->assets);
    tarn_files_destroy(exported->files);
    tarn_struct_release(&tarn_game_settings_type, &game->settings);
    tarn_arena_free(&exported->arena);
    tarn_free(exported);
}

static bool load_code(ExportedGame *exported, TarnError *error) {
    const char *file = tarn_string_get(exported->game.settings.code);
    if (!file[0]) {
        return true;
    }
    TarnNativeModule *module =
        tarn_native_module_open(tarn_path_join(&exported->arena, exported->game.directory, file), error);
    return (module && tarn_native_module_use(module, error)) ||
           tarn_fail_within(error, "the game's code does not load");
}

TarnGame *tarn_game_open_export(const char *directory, TarnError *error) {
    TarnArena arena = {0};
    TarnGameSettings settings;
    if (!tarn_bootstrap_read(tarn_path_join(&arena, directory, TARN_BOOTSTRAP_FILE), &settings, error)) {
        tarn_arena_free(&arena);
        return NULL;
    }
    const char *pack = tarn_path_join(&arena, directory, tarn_string_get(settings.pack));
    ExportedGame *exported = TARN_NEW(ExportedGame);
    exported->game = (TarnGame){
        .settings = settings,
        .directory = tarn_path_absolute(&arena, directory),
        .assets = tarn_assets_create(),
        .is_export = true,
        .update = update_export,
        .stamp = stamp_export,
        .close = close_export,
    };
    exported->files = tarn_files_create(exported->game.directory);
    exported->arena = arena;
    if (!load_code(exported, error) || !tarn_files_mount(exported->files, pack, error) ||
        !tarn_assets_open_game(exported->game.assets, exported->files, error) ||
        !tarn_scripts_open_game(exported->files, error)) {
        close_export(&exported->game);
        return NULL;
    }
    return &exported->game;
}
