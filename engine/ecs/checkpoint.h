// A playing world as bytes, to go back or forward to. They fit only that world, between frames, until components or
// systems are reloaded.
#pragma once

#include "ecs/module.h"

// The entities with their handles and their order in tables, the clock, the random streams, and what modules save.
void tarn_world_save(TarnWorld *world, TarnBuffer *bytes);
// No observer or watcher hears of it. If a module fails, the rest of the world is restored all the same.
bool tarn_world_restore(TarnWorld *world, const char *bytes, size_t size, TarnError *error);

// The same without the modules, for taking back changes that they have not heard of.
void tarn_world_save_entities(TarnWorld *world, TarnBuffer *bytes);
void tarn_world_restore_entities(TarnWorld *world, const char *bytes, size_t size);
// While they are muted, observers are not called. Returns whether one has missed an event since the call before.
bool tarn_world_mute_observers(TarnWorld *world, bool muted);

// The next frame ends after at most this many fixed steps, and drops the others.
void tarn_world_limit_steps(TarnWorld *world, uint32_t steps);

struct TarnModule;

typedef struct TarnHashPart {
    uint32_t stride; // one entity in this many counts
    uint32_t offset; // which
    const struct TarnModule *left_out;
} TarnHashPart;

TarnId tarn_world_hash_part(TarnWorld *world, TarnHashPart part);
// For comparing only: these bytes cannot be restored.
void tarn_world_save_modules(TarnWorld *world, const struct TarnModule *left_out, TarnBuffer *bytes);
