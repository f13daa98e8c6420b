#include "runtime/moment_hash.h"

#include "ecs/checkpoint.h"
#include "ecs/module.h"
#include "script/machine.h"
#include "script/scripts.h"

#define ENTITIES_FOR_EACH_FRAME 1000
#define SCRIPT_BYTES_FOR_EACH_FRAME ((size_t)2 << 20)
// More would make a frame late. Recordings depend on this number.
#define MOST_ENTITIES 8000

static uint32_t stride_for(const TarnWorld *world) {
    return 1 + tarn_world_entity_count(world) / MOST_ENTITIES;
}

bool tarn_moment_hash_is_sample(const TarnWorld *world) {
    return stride_for(world) > 1;
}

size_t tarn_moment_hash_interval(TarnWorld *world) {
    return 1 + tarn_world_entity_count(world) / stride_for(world) / ENTITIES_FOR_EACH_FRAME +
           tarn_script_memory(world) / SCRIPT_BYTES_FOR_EACH_FRAME;
}

uint64_t tarn_moment_hash(TarnWorld *world) {
    uint32_t stride = stride_for(world);
    TarnHashPart part = {stride, tarn_random_below(&(TarnRandom){tarn_world_frame(world)->step}, stride),
                         &tarn_script_module};
    TarnScriptMachine *machine = tarn_world_machine(world);
    TarnHasher scripts = {0};
    if (machine) {
        tarn_script_machine_hash(machine, &scripts);
    }
    return (tarn_world_hash_part(world, part).low | 1) << 32 | (uint32_t)tarn_hasher_finish(&scripts).low | 1;
}
