// Puts the game's numbers into the UI, and gives menus their sounds.
#include "enemy.h"
#include "game.h"
#include "record.h"
#include "ship.h"

typedef enum Reading {
    READING_SCORE,
    READING_BEST,
    READING_MULTIPLIER,
    READING_WAVE,
    READING_ENEMIES,
    READING_BOMBS,
    READING_HULL,
    READING_DASH,
    READING_MESSAGE,
    READING_ALARM,
} Reading;

typedef struct Readout {
    Reading shows;
    TarnString prefix;
} Readout;

static const char *const reading_names[] = {"score", "best", "multiplier", "wave",  "enemies", "bombs",
                                            "hull",  "dash", "message",    "alarm", NULL};
static const TarnField fields[] = {
    TARN_ENUM_FIELD(Readout, shows, reading_names,
                    "Hull and dash fill a progress bar, and the alarm sets the opacity."),
    TARN_FIELD(Readout, prefix, "Goes before a number."),
    {0},
};
TARN_COMPONENT(Readout, "Readout", .type.help = "Keeps an element of the UI up to date.", .type.fields = fields,
               .category = "Arena");

static void fill_bar(TarnWorld *world, TarnEntity element, float share) {
    TarnGuiProgressBar *bar = tarn_write(world, element, TarnGuiProgressBar);
    if (bar) {
        bar->value = share;
    }
}

static void show(TarnWorld *world, TarnEntity element, const Readout *readout, const Game *game, const Ship *ship) {
    long long number = 0;
    switch (readout->shows) {
    case READING_SCORE:
        number = game->score;
        break;
    case READING_BEST:
        number = game->score > record_best(world) ? game->score : record_best(world);
        break;
    case READING_MULTIPLIER:
        number = game->multiplier;
        break;
    case READING_WAVE:
        number = game->wave;
        break;
    case READING_ENEMIES:
        number = tarn_game_count_with(world, TARN_ID(Enemy));
        break;
    case READING_BOMBS:
        number = ship->bombs;
        break;
    case READING_HULL:
        fill_bar(world, element, (float)ship->hull / (float)ship->max_hull);
        return;
    case READING_DASH:
        fill_bar(world, element, 1 - ship->dash_wait / ship->dash_recharge);
        return;
    case READING_MESSAGE:
        tarn_gui_set_text(world, element, "%s", tarn_string_get(game->message));
        tarn_write(world, element, TarnGuiElement)->opacity = tarn_min(2 * game->message_seconds, 1);
        return;
    case READING_ALARM:
        tarn_write(world, element, TarnGuiElement)->opacity = game->alarm;
        return;
    }
    tarn_gui_set_text(world, element, "%s%lld", tarn_string_get(readout->prefix), number);
}

static void show_readouts(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    static const Game no_game = {0};
    static const Ship no_ship = {.max_hull = 1, .dash_recharge = 1, .dash_wait = 1};
    TarnWorld *world = rows->world;
    const Game *game = tarn_get(world, tarn_game_find_with(world, TARN_ID(Game)), Game);
    const Ship *ship = tarn_get(world, tarn_game_find_with(world, TARN_ID(Ship)), Ship);
    const Readout *readouts = tarn_column(rows, Readout);
    for (uint32_t row = 0; row < rows->count; row++) {
        show(world, rows->entities[row], &readouts[row], game ? game : &no_game, ship ? ship : &no_ship);
    }
}

TARN_SYSTEM(show_readouts, .phase = TARN_PHASE_LATE_UPDATE, .each = show_readouts,
            .terms = {TARN_READ(Readout), TARN_READ(TarnGuiElement)});

static void sound_menus(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    const TarnGuiEvent *events;
    if (tarn_gui_events(world, &events) > 0) {
        float pitch = events[0].kind == TARN_GUI_CLICK ? 1.5f : 1;
        tarn_audio_play(world, &(TarnSoundDescription){tarn_asset_ref("assets/sounds/menu.wav"), .pitch = pitch}, NULL);
    }
}

TARN_SYSTEM(sound_menus, .run = sound_menus);
