// Runs, jumps and collects coins. Collector.lua and Collector.ts are the same game.
#include <tarn/tarn.h>

#define COINS 12
#define FIELD 4
#define REACH 1.25f
#define GRAVITY 20.0

// A script's numbers are doubles and its vectors are floats. With the same here, the sums round alike.
typedef struct Collector {
    double speed;
    double jump_speed;
    double rise;
    int64_t score;
} Collector;

static const TarnField fields[] = {
    TARN_FIELD(Collector, speed, "Metres a second."),
    TARN_FIELD(Collector, jump_speed, "Upwards, as it leaves the ground."),
    TARN_FIELD(Collector, rise, "Its speed upwards now."),
    TARN_FIELD(Collector, score, "Higher coins count for more."),
    {0},
};

static const Collector defaults = {.speed = 4, .jump_speed = 8};
TARN_COMPONENT(Collector, "Collector", .type.fields = fields, .type.defaults = &defaults);

static void drop_coin(TarnWorld *world) {
    float x = (float)tarn_game_random_integer(world, -FIELD, FIELD);
    float z = (float)tarn_game_random_integer(world, -FIELD, FIELD);
    float y = (float)tarn_game_random_integer(world, 0, 2);
    TarnEntity coin = tarn_scene_spawn(world, "Coin", TARN_NO_ENTITY);
    tarn_entity_add_by_name(world, coin, "Primitive", "{\"shape\": \"sphere\"}", NULL);
    tarn_write(world, coin, TarnTransform)->position = tarn_vec3(x, y, z);
    tarn_entity_set_tag(world, coin, "coin", true);
}

static void drop_coins(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    for (int count = 0; count < COINS; count++) {
        drop_coin(world);
    }
}

TARN_SYSTEM(drop_coins, .phase = TARN_PHASE_STARTUP, .run = drop_coins);

static void run_and_jump(TarnWorld *world, Collector *collector, TarnVec3 *position, float delta) {
    if (position->y <= 0) {
        collector->rise = tarn_input_action(world, "jump").pressed ? collector->jump_speed : 0;
    } else {
        collector->rise -= GRAVITY * delta;
    }
    TarnVec2 move = tarn_input_vector(world, "move_x", "move_y");
    float speed = (float)collector->speed;
    TarnVec3 velocity = tarn_vec3(move.x * speed, (float)collector->rise, -move.y * speed);
    *position = tarn_vec3_add(*position, tarn_vec3_scale(velocity, delta));
    position->y = tarn_max(position->y, 0);
}

static void pick_up_coins(TarnWorld *world, Collector *collector, TarnVec3 position) {
    TarnEntity coins[COINS];
    uint32_t count = tarn_game_find_tagged(world, "coin", coins, COINS);
    for (uint32_t i = 0; i < count && i < COINS; i++) {
        TarnVec3 place = tarn_get(world, coins[i], TarnTransform)->position;
        if (tarn_vec3_distance(place, position) < REACH) {
            collector->score += 1 + (int64_t)place.y;
            tarn_entity_destroy(world, coins[i]);
            drop_coin(world);
        }
    }
}

static void collect(const TarnRows *rows, const TarnFrame *frame) {
    Collector *collectors = tarn_column(rows, Collector);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        run_and_jump(rows->world, &collectors[row], &transforms[row].position, frame->delta);
        pick_up_coins(rows->world, &collectors[row], transforms[row].position);
    }
}

TARN_SYSTEM(collect, .phase = TARN_PHASE_FIXED, .each = collect,
            .terms = {TARN_WRITE(Collector), TARN_WRITE(TarnTransform)});
