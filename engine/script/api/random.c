// Chance, from the world's seeded stream.
#include "ecs/module.h"
#include "script/machine.h"

#include <tarn/game.h>

// A file that is only being read for its fields has no world.
static double next_number(TarnScriptCall *call) {
    return call->world ? tarn_game_random(call->world)
                       : tarn_random_range(&tarn_script_machine_of(call->lua)->random, 0, 1);
}

TARN_SCRIPT_FUNCTION(random_number, "tarn.random.number(low: number = 0, high: number = 1): number",
                     "From low up to, but not including, high. math.random draws from the same stream.",
                     .needs_no_world = true) {
    double low = call->arguments[0].number;
    tarn_script_return(call, TARN_NUMBER_VALUE(low + (call->arguments[1].number - low) * next_number(call)));
}

TARN_SCRIPT_FUNCTION(random_integer, "tarn.random.integer(low: integer, high: integer): integer",
                     "From low to high, with both ends.", .needs_no_world = true) {
    int64_t low = call->arguments[0].integer;
    int64_t high = call->arguments[1].integer;
    if (low > high) {
        tarn_script_fail(call, "there is no number from %lld to %lld", (long long)low, (long long)high);
    }
    if (call->world) {
        tarn_script_return(call, TARN_INTEGER_VALUE(tarn_game_random_integer(call->world, low, high)));
        return;
    }
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t drawn = tarn_random_next(&tarn_script_machine_of(call->lua)->random);
    tarn_script_return(call, TARN_INTEGER_VALUE((int64_t)((uint64_t)low + (span ? drawn % span : drawn))));
}

TARN_SCRIPT_FUNCTION(random_direction, "tarn.random.direction(): Vec3",
                     "A vector of length 1, any as likely as any other.", .needs_no_world = true) {
    float height = (float)(2 * next_number(call) - 1);
    float angle = (float)(2 * TARN_PI * next_number(call));
    float radius = sqrtf(1 - height * height);
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_vec3(radius * tarn_cos(angle), height, radius * tarn_sin(angle))));
}

TARN_SCRIPT_FUNCTION(random_seed, "tarn.random.seed(seed: integer)", "Starts the stream anew.",
                     .needs_no_world = true) {
    if (call->world) {
        tarn_game_set_seed(call->world, (uint64_t)call->arguments[0].integer);
    }
}
