#include "game.h"

#include "enemy.h"
#include "record.h"
#include "ship.h"
#include "spawner.h"

#define MESSAGE_SECONDS 2.0f
// Lets the last explosion play, and the player let go of the buttons.
#define SECONDS_BEFORE_RESULT 1.5f

static const char *const outcome_names[] = {"open", "won", "lost", NULL};
static const TarnField fields[] = {
    TARN_FIELD(Game, waves, "Its children are the waves: disabled groups of spawners, which are enabled in turn."),
    TARN_FIELD(Game, pause_menu, "Disabled when the game ends."),
    TARN_FIELD(Game, won_screen, "Shown after the last wave."),
    TARN_FIELD(Game, lost_screen, "Shown when the ship is gone."),
    TARN_FIELD(Game, rest_seconds, "Between waves.", .max = 60),
    TARN_FIELD(Game, max_multiplier, "Sparks raise the multiplier up to this.", .min = 1, .max = 1000),
    TARN_FIELD(Game, wave, "How many waves have begun. Raise it to start at a later one."),
    TARN_ENUM_FIELD(Game, outcome, outcome_names, "How it ended.", .hidden = true),
    TARN_FIELD(Game, wait, "Seconds until the next wave, or the result.", .hidden = true),
    TARN_FIELD(Game, score, "So far.", .hidden = true),
    TARN_FIELD(Game, multiplier, "Of all points.", .hidden = true),
    TARN_FIELD(Game, message, "For the HUD.", .hidden = true),
    TARN_FIELD(Game, message_seconds, "For which it still shows.", .hidden = true),
    TARN_FIELD(Game, alarm, "1 at a hit, and then fading.", .hidden = true),
    {0},
};
static const Game defaults = {.rest_seconds = 2, .max_multiplier = 50, .wait = 0.5f, .multiplier = 1};
TARN_COMPONENT(Game, "Game", .type.help = "Runs the waves and keeps the score.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

// NULL if there is none, or it has ended.
static Game *open_game(TarnWorld *world) {
    Game *game = tarn_write(world, tarn_game_find_with(world, TARN_ID(Game)), Game);
    return game && game->outcome == OUTCOME_OPEN ? game : NULL;
}

void game_add_points(TarnWorld *world, int32_t points) {
    Game *game = open_game(world);
    if (game) {
        game->score += (int64_t)points * game->multiplier;
    }
}

void game_raise_multiplier(TarnWorld *world, int32_t amount) {
    Game *game = open_game(world);
    if (game) {
        game->multiplier =
            game->multiplier + amount < game->max_multiplier ? game->multiplier + amount : game->max_multiplier;
    }
}

void game_ship_was_hit(TarnWorld *world) {
    Game *game = open_game(world);
    if (game) {
        game->multiplier = 1;
        game->alarm = 1;
    }
}

void game_announce(TarnWorld *world, const char *message) {
    Game *game = open_game(world);
    if (game) {
        tarn_string_set(&game->message, message);
        game->message_seconds = MESSAGE_SECONDS;
    }
}

static void end_game(TarnWorld *world, Game *game, Outcome outcome) {
    game->outcome = outcome;
    game->wait = SECONDS_BEFORE_RESULT;
    record_offer(world, game->score);
    tarn_entity_set_enabled(world, tarn_entity_by_id(world, game->pause_menu.id), false);
    play_sound(world, tarn_asset_ref(outcome == OUTCOME_WON ? "assets/sounds/won.ogg" : "assets/sounds/lost.ogg"));
}

// Null after the last.
static TarnEntity next_wave(const TarnWorld *world, const Game *game) {
    TarnEntity wave = tarn_entity_first_child(world, tarn_entity_by_id(world, game->waves.id));
    for (uint32_t passed = 0; passed < game->wave && !tarn_entity_is_null(wave); passed++) {
        wave = tarn_entity_next_sibling(world, wave);
    }
    return wave;
}

static void run_waves(TarnWorld *world, Game *game, float delta) {
    if (tarn_game_count_with(world, TARN_ID(Enemy)) + tarn_game_count_with(world, TARN_ID(Spawner)) > 0) {
        return;
    }
    TarnEntity wave = next_wave(world, game);
    if (tarn_entity_is_null(wave)) {
        end_game(world, game, OUTCOME_WON);
    } else if (count_down(&game->wait, delta)) {
        game->wave++;
        game->wait = game->rest_seconds;
        tarn_entity_set_enabled(world, wave, true);
        game_announce(world, tarn_entity_name(world, wave));
        play_sound(world, tarn_asset_ref("assets/sounds/wave.ogg"));
        // So that a player who quits halfway keeps a best score.
        record_offer(world, game->score);
    }
}

static void run_games(const TarnRows *rows, const TarnFrame *frame) {
    TarnWorld *world = rows->world;
    Game *games = tarn_column(rows, Game);
    for (uint32_t row = 0; row < rows->count; row++) {
        Game *game = &games[row];
        count_down(&game->message_seconds, frame->delta);
        count_down(&game->alarm, 2 * frame->delta);
        if (game->outcome != OUTCOME_OPEN) {
            TarnEntityRef screen = game->outcome == OUTCOME_WON ? game->won_screen : game->lost_screen;
            tarn_entity_set_enabled(world, tarn_entity_by_id(world, screen.id), count_down(&game->wait, frame->delta));
        } else if (tarn_game_count_with(world, TARN_ID(Ship)) == 0) {
            end_game(world, game, OUTCOME_LOST);
        } else {
            run_waves(world, game, frame->delta);
        }
    }
}

TARN_SYSTEM(run_games, .phase = TARN_PHASE_POST_FIXED, .after = {"bury_enemies", "run_spawners"}, .each = run_games,
            .terms = {TARN_WRITE(Game)});
