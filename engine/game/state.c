// The module, with time and chance.
#include "game/state.h"

#include "asset/assets.h"
#include "core/bytes.h"
#include "input/events.h"

static void *create_game(TarnWorld *world) {
    GameState *game = TARN_NEW(GameState);
    game->world = world;
    game->display = game->project_display = *(const TarnDisplaySettings *)tarn_display_settings_type.defaults;
    return game;
}

static void destroy_game(void *state) {
    GameState *game = state;
    tarn_user_files_free(&game->files);
    tarn_string_set(&game->unknown_settings, NULL);
    tarn_free(game->directory);
    tarn_free(game);
}

static void hash_game(void *state, TarnHasher *hasher) {
    const GameState *game = state;
    const TarnPace *pace = tarn_world_pace(game->world);
    if (pace->paused || pace->scale != 1) {
        tarn_hasher_add(hasher, (const float[]){pace->scale, pace->paused}, 2 * sizeof(float));
    }
    if (game->next_scene.path) {
        tarn_hasher_add_text(hasher, game->next_scene.path);
    }
}

static void save_scene(TarnBuffer *bytes, TarnAssetRef scene) {
    TARN_WRITE_BYTES(bytes, scene.id);
    tarn_bytes_write_text(bytes, scene.path ? scene.path : "");
}

static TarnAssetRef restore_scene(TarnByteReader *reader) {
    TarnAssetRef scene = {0};
    TARN_READ_BYTES(reader, scene.id);
    const char *path = tarn_bytes_read_text(reader);
    scene.path = path[0] ? tarn_text_intern(path) : NULL;
    return scene;
}

static void save_game(void *state, TarnBuffer *bytes) {
    GameState *game = state;
    TARN_WRITE_BYTES(bytes, *tarn_world_pace(game->world));
    TARN_WRITE_BYTES(bytes, game->display);
    save_scene(bytes, game->scene);
    save_scene(bytes, game->next_scene);
    tarn_user_files_pack(&game->files, bytes);
}

static bool restore_game(void *state, const char *bytes, size_t size, TarnError *error) {
    GameState *game = state;
    TarnByteReader reader = {.next = bytes, .left = size};
    TarnDisplaySettings display;
    TARN_READ_BYTES(&reader, *tarn_world_pace(game->world));
    TARN_READ_BYTES(&reader, display);
    tarn_game_set_display(game->world, display);
    game->scene = restore_scene(&reader);
    game->next_scene = restore_scene(&reader);
    tarn_user_files_unpack(&game->files, &reader);
    game->was_restored = true;
    return !reader.failed || tarn_fail(error, "the game's saved state is cut short");
}

// Restoring volumes and bindings is no change that the player made.
static void accept_settings(void *state) {
    GameState *game = state;
    if (game->was_restored) {
        tarn_settings_count_as_saved(game);
    }
    game->was_restored = false;
}

const TarnModule tarn_game_module = {
    .name = "game",
    .create = create_game,
    .destroy = destroy_game,
    .hash = hash_game,
    .save = save_game,
    .restore = restore_game,
    .rewound = accept_settings,
};

void tarn_game_start(TarnWorld *world, const TarnGameStart *start) {
    GameState *game = game_of(world);
    game->directory = tarn_text_copy(start->directory);
    game->files = start->files;
    game->scene = start->scene;
    if (!tarn_asset_ref_is_null(game->scene)) {
        tarn_assets_resolve(tarn_world_assets(world), &game->scene);
    }
    game->project_display.fullscreen = start->fullscreen;
    game->project_display.vsync = start->vsync;
    tarn_input_use_map(world, start->input);
    tarn_input_queue_view_size(world, start->view_size);
    tarn_settings_load(game);
}

TarnUserFiles *tarn_game_user_files(TarnWorld *world) {
    return &game_of(world)->files;
}

// The module must exist for the pace to be hashed and saved.
static TarnPace *pace_of(TarnWorld *world) {
    return tarn_world_pace(game_of(world)->world);
}

void tarn_game_set_time_scale(TarnWorld *world, float scale) {
    pace_of(world)->scale = scale > 0 ? tarn_min(scale, TARN_MAX_TIME_SCALE) : 0;
}

float tarn_game_time_scale(TarnWorld *world) {
    return pace_of(world)->scale;
}

void tarn_game_set_paused(TarnWorld *world, bool paused) {
    pace_of(world)->paused = paused;
}

bool tarn_game_is_paused(TarnWorld *world) {
    return pace_of(world)->paused;
}

double tarn_game_random(TarnWorld *world) {
    return (double)(tarn_random_next(tarn_world_random(world)) >> 11) * 0x1p-53;
}

int64_t tarn_game_random_integer(TarnWorld *world, int64_t low, int64_t high) {
    uint64_t first = (uint64_t)(low < high ? low : high);
    uint64_t span = (uint64_t)(low < high ? high : low) - first;
    // Drawing again, where a remainder would favour the low numbers.
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    uint64_t drawn;
    do {
        drawn = tarn_random_next(tarn_world_random(world)) & mask;
    } while (drawn > span);
    return (int64_t)(first + drawn);
}

void tarn_game_set_seed(TarnWorld *world, uint64_t seed) {
    tarn_world_random(world)->state = seed;
}
