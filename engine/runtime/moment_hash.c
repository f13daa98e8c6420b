#include "runtime/moment_hash.h"

#include "ecs/checkpoint.h"
#include "ecs/module.h"
#include "script/machine.h"
#include "script/scripts.h"

#define ENTITIES_FOR_EACH_FRAME 1000
#define SCRIPT_BYTES_FOR_EACH_FRAME ((size_t)2 << 20)
// More would make a frame late. Recordings depend on these two numbers.
#define MOST_ENTITIES 8000
#define SAMPLE 2000
#define FRAMES_BETWEEN_SAMPLES 30

static uint32_t stride_for(const TarnWorld *world) {
    uint32_t count = tarn_world_entity_count(world);
    return count < MOST_ENTITIES ? 1 : count / SAMPLE;
}

bool tarn_moment_hash_is_sample(const TarnWorld *world) {
    return stride_for(world) > 1;
}

size_t tarn_moment_hash_interval(TarnWorld *world) {
    size_t for_entities = 1 + tarn_world_entity_count(world) / ENTITIES_FOR_EACH_FRAME;
    return (for_entities < FRAMES_BETWEEN_SAMPLES ? for_entities : FRAMES_BETWEEN_SAMPLES) +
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

TarnId tarn_hash_of_all_state(TarnWorld *world) {
    TarnBuffer saved = {0};
    tarn_world_save_modules(world, &tarn_script_module, &saved);
    TarnId hash = tarn_hash_pair(tarn_world_hash(world), tarn_hash_bytes(tarn_buffer_text(&saved), saved.size));
    tarn_buffer_free(&saved);
    return hash;
}
