#include "ecs/world.h"

#include "ecs/checkpoint.h"
#include "ecs/value.h"

#include <SDL3/SDL_atomic.h>
#include <string.h>

static TARN_ARRAY(TarnWorld *) all_worlds;
static SDL_SpinLock all_worlds_lock;

uint32_t tarn_world_count(void) {
    return all_worlds.count;
}

TarnWorld *tarn_world_at(uint32_t position) {
    return all_worlds.items[position];
}

static void unlist_world(const TarnWorld *world) {
    SDL_LockSpinlock(&all_worlds_lock);
    uint32_t position = all_worlds.count - 1;
    while (all_worlds.items[position] != world) {
        position--;
    }
    tarn_array_remove(&all_worlds, position);
    SDL_UnlockSpinlock(&all_worlds_lock);
}

TarnWorld *tarn_world_create(const TarnWorldDescription *description) {
    TarnWorld *world = TARN_NEW(TarnWorld);
    if (description) {
        world->assets = description->assets;
        world->playing = description->playing;
        world->random.state = description->seed;
        world->ids.state = ~description->seed;
    }
    world->tick = 1;
    // Record 0 stays dead, for the null handle.
    tarn_array_push(&world->records, (Record){0});
    Table *empty = tarn_table_create_empty(world);
    world->singletons = tarn_entity_place(world, tarn_table_toggle(world, empty, TARN_ID(TarnSingletons)), NULL, 0);
    world->entity_count = 0;
    SDL_LockSpinlock(&all_worlds_lock);
    tarn_array_push(&all_worlds, world);
    SDL_UnlockSpinlock(&all_worlds_lock);
    return world;
}

void tarn_world_destroy(TarnWorld *world) {
    if (!world) {
        return;
    }
    unlist_world(world);
    world->watchers = NULL;
    while (world->modules.count > 0) {
        ModuleState module = world->modules.items[--world->modules.count];
        if (module.module->destroy) {
            module.module->destroy(module.state);
        }
    }
    tarn_schedule_destroy(world->schedule);
    while (world->queries.count > 0) {
        tarn_query_destroy(world->queries.items[world->queries.count - 1]);
    }
    tarn_query_free_spare(world);
    for (uint32_t i = 0; i < world->tables.count; i++) {
        tarn_table_destroy(world->tables.items[i]);
    }
    tarn_queue_free(&world->queue);
    tarn_queue_free(&world->spare_queue);
    tarn_array_free(&world->modules);
    tarn_array_free(&world->queries);
    tarn_array_free(&world->observers);
    tarn_array_free(&world->tables);
    tarn_array_free(&world->records);
    tarn_map_free(&world->tables_by_key);
    tarn_map_free(&world->entities_by_id);
    tarn_free(world);
}

TarnAssets *tarn_world_assets(const TarnWorld *world) {
    return world->assets;
}

bool tarn_world_is_playing(const TarnWorld *world) {
    return world->playing;
}

uint32_t tarn_world_entity_count(const TarnWorld *world) {
    return world->entity_count;
}

uint32_t tarn_world_scene_entity_count(const TarnWorld *world) {
    return world->entities_by_id.count;
}

bool tarn_world_is_iterating(const TarnWorld *world) {
    return world->deferring > 0;
}

uint32_t tarn_world_index_limit(const TarnWorld *world) {
    return world->records.count;
}

TarnEntity tarn_world_entity(const TarnWorld *world) {
    return world->singletons;
}

uint64_t tarn_world_revision(const TarnWorld *world) {
    return world->revision;
}

uint64_t tarn_world_structure_revision(const TarnWorld *world) {
    return world->structure_revision;
}

TarnRandom *tarn_world_random(TarnWorld *world) {
    return &world->random;
}

TarnRandom *tarn_world_id_stream(TarnWorld *world) {
    return &world->ids;
}

void tarn_world_reserve(TarnWorld *world, uint32_t count) {
    tarn_array_reserve(&world->records, (size_t)world->entity_count + count + 2);
    tarn_map_reserve(&world->entities_by_id, world->entities_by_id.count + count);
}

size_t tarn_world_memory(const TarnWorld *world) {
    size_t bytes = sizeof(TarnWorld) + world->records.capacity * sizeof(Record) +
                   world->entities_by_id.capacity * sizeof(TarnMapSlot);
    for (uint32_t i = 0; i < world->tables.count; i++) {
        bytes += tarn_table_memory(world->tables.items[i]);
    }
    return bytes;
}

void *tarn_world_find_module(const TarnWorld *world, const TarnModule *module) {
    for (uint32_t i = 0; i < world->modules.count; i++) {
        if (world->modules.items[i].module == module) {
            return world->modules.items[i].state;
        }
    }
    return NULL;
}

void *tarn_world_module(TarnWorld *world, const TarnModule *module) {
    void *state = tarn_world_find_module(world, module);
    if (!state) {
        state = module->create(world);
        tarn_array_push(&world->modules, (ModuleState){module, state});
    }
    return state;
}

uint32_t tarn_world_observe(TarnWorld *world, const TarnObserver *observer) {
    tarn_array_push(&world->observers, *observer);
    return world->observers.count;
}

void tarn_world_unobserve(TarnWorld *world, uint32_t observer) {
    if (observer > 0 && observer <= world->observers.count) {
        world->observers.items[observer - 1].events = 0;
    }
}

uint32_t tarn_world_drop_observers(TarnWorld *world, bool (*is_leaving)(void (*function)(void))) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->observers.count; i++) {
        TarnObserver *observer = &world->observers.items[i];
        if (observer->events && is_leaving((void (*)(void))observer->notify)) {
            observer->events = 0;
            count++;
        }
    }
    return count;
}

void tarn_world_watch(TarnWorld *world, TarnWatcher *watcher) {
    watcher->next = world->watchers;
    world->watchers = watcher;
}

void tarn_world_unwatch(TarnWorld *world, TarnWatcher *watcher) {
    TarnWatcher **link = &world->watchers;
    while (*link && *link != watcher) {
        link = &(*link)->next;
    }
    if (*link) {
        *link = watcher->next;
    }
}

static void hash_components(const TarnWorld *world, TarnEntity entity, TarnHasher *hasher) {
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, entity, parts);
    uint32_t shape[] = {count, tarn_entity_child_count(world, entity), tarn_entity_is_enabled(world, entity)};
    tarn_hasher_add(hasher, shape, sizeof shape);
    for (uint32_t i = 0; i < count; i++) {
        tarn_hasher_add_text(hasher, parts[i].component->type.name);
        tarn_hasher_add(hasher, &parts[i].disabled, sizeof(bool));
        tarn_struct_hash(&parts[i].component->type, parts[i].value, hasher);
    }
}

// By name, since the order in which modules were first asked for depends on what else the program did.
static void hash_modules(const TarnWorld *world, const TarnModule *left_out, TarnHasher *hasher) {
    for (const char *done = "";;) {
        const ModuleState *next = NULL;
        for (uint32_t i = 0; i < world->modules.count; i++) {
            const ModuleState *module = &world->modules.items[i];
            if (module->module->hash && module->module != left_out && strcmp(module->module->name, done) > 0 &&
                (!next || strcmp(module->module->name, next->module->name) < 0)) {
                next = module;
            }
        }
        if (!next) {
            return;
        }
        done = next->module->name;
        next->module->hash(next->state, hasher);
    }
}

TarnId tarn_world_hash_part(TarnWorld *world, TarnHashPart part) {
    TarnHasher hasher = {0};
    uint32_t position = part.offset;
    uint64_t streams[] = {world->random.state, world->ids.state};
    tarn_hasher_add(&hasher, streams, sizeof streams);
    TARN_EACH_IN_SCENE(entity, world) {
        if (position++ % part.stride != 0) {
            continue;
        }
        TarnId id = tarn_entity_id(world, entity);
        tarn_hasher_add(&hasher, &id, sizeof id);
        tarn_hasher_add_text(&hasher, tarn_entity_name(world, entity));
        hash_components(world, entity, &hasher);
    }
    for (uint32_t index = 1; index < world->records.count; index++) {
        const Record *record = &world->records.items[index];
        if ((record->generation & 1) && !table_of(world, record)->in_scene && position++ % part.stride == 0) {
            hash_components(world, (TarnEntity){index, record->generation}, &hasher);
        }
    }
    hash_modules(world, part.left_out, &hasher);
    return tarn_hasher_finish(&hasher);
}

TarnId tarn_world_hash(TarnWorld *world) {
    return tarn_world_hash_part(world, (TarnHashPart){.stride = 1});
}
