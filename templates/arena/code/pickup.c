#include "game.h"
#include "ship.h"
#include "weapons.h"

#define REACH 1.2f
#define PULL_SPEED 18.0f

typedef struct Pickup {
    int32_t multiplier;
    int32_t hull;
    int32_t bombs;
    int32_t barrels;
    float damage;
    float pull_range;
    TarnString message;
    TarnAssetRef effect;
    TarnAssetRef sound;
} Pickup;

static const TarnField fields[] = {
    TARN_FIELD(Pickup, multiplier, "Added to the score's multiplier.", .max = 100),
    TARN_FIELD(Pickup, hull, "Hits that it repairs.", .max = 100),
    TARN_FIELD(Pickup, bombs, "That it gives.", .max = 100),
    TARN_FIELD(Pickup, barrels, "Added to the gun.", .max = 10),
    TARN_FIELD(Pickup, damage, "Added to each shot.", .max = 100),
    TARN_FIELD(Pickup, pull_range, "From this near, it flies to the ship.", .max = 100),
    TARN_FIELD(Pickup, message, "Shown when it is taken."),
    TARN_FIELD(Pickup, effect, "Shown when it is taken.", .asset_type = "particles"),
    TARN_FIELD(Pickup, sound, "Heard when it is taken.", .asset_type = "sound"),
    {0},
};
static const Pickup defaults = {.pull_range = 4};
TARN_COMPONENT(Pickup, "Pickup", .type.help = "Gives the ship all that it lists.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

static void give(TarnWorld *world, TarnEntity player, const Pickup *pickup) {
    Ship *ship = tarn_write(world, player, Ship);
    ship->hull = ship->hull + pickup->hull < ship->max_hull ? ship->hull + pickup->hull : ship->max_hull;
    ship->bombs += pickup->bombs;
    Gun *gun = tarn_write(world, player, Gun);
    if (gun) {
        gun->barrels += pickup->barrels;
        gun->damage += pickup->damage;
    }
    game_raise_multiplier(world, pickup->multiplier);
    if (pickup->message.text) {
        game_announce(world, pickup->message.text);
    }
}

static void collect_pickups(const TarnRows *rows, const TarnFrame *frame) {
    TarnWorld *world = rows->world;
    TarnEntity player = tarn_game_find_with(world, TARN_ID(Ship));
    if (tarn_entity_is_null(player)) {
        return;
    }
    TarnVec3 goal = world_position(world, player);
    const Pickup *pickups = tarn_column(rows, Pickup);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        TarnVec3 position = world_position(world, rows->entities[row]);
        float distance = tarn_vec3_distance(position, goal);
        if (distance < REACH) {
            give(world, player, &pickups[row]);
            play_effect(world, pickups[row].effect, position);
            play_sound(world, pickups[row].sound);
            tarn_entity_destroy(world, rows->entities[row]);
        } else if (distance < pickups[row].pull_range) {
            transforms[row].position =
                moved(transforms[row].position, direction_to(position, goal), PULL_SPEED * frame->delta);
        }
    }
}

TARN_SYSTEM(collect_pickups, .phase = TARN_PHASE_FIXED, .each = collect_pickups,
            .terms = {TARN_READ(Pickup), TARN_WRITE(TarnTransform)});
