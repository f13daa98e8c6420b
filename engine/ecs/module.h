// State that an engine module keeps for each world, and what a world reports about its frames.
#pragma once

#include "core/hash.h"
#include "core/text.h"

#include <tarn/system.h>

// Define one as a static constant; its address is its identity.
typedef struct TarnModule {
    const char *name;
    void *(*create)(TarnWorld *world);
    // Runs while the world's entities and queries are still there, newest module first.
    void (*destroy)(void *state);
    // For modules that simulate. A module must add nothing to the hash while it simulates nothing, so that merely
    // asking for its state leaves the hash alone.
    void (*hash)(void *state, TarnHasher *hasher);
    void (*save)(void *state, TarnBuffer *bytes);
    // With the entities back as they were. A module with no `save` gets no bytes, and starts afresh.
    bool (*restore)(void *state, const char *bytes, size_t size, TarnError *error);
    // For caches, last of all: entities have come and gone with no observer told, and every row counts as changed.
    void (*rewound)(void *state);
    // Around each fixed step, and after the last phase before drawing; outside all systems.
    void (*before_step)(void *state);
    void (*after_step)(void *state);
    void (*end_frame)(void *state);
} TarnModule;

// Creates the state on first use. Wrap it in one typed function for each module.
void *tarn_world_module(TarnWorld *world, const TarnModule *module);
// NULL until then.
void *tarn_world_find_module(const TarnWorld *world, const TarnModule *module);

// How fast game time passes. <tarn/game.h> sets, hashes and saves it.
typedef struct TarnPace {
    float scale;
    bool paused;
} TarnPace;

TarnPace *tarn_world_pace(TarnWorld *world);

// All worlds of the program, oldest first. For the main thread, while no other creates or destroys one.
uint32_t tarn_world_count(void);
TarnWorld *tarn_world_at(uint32_t position);

// For code that is being replaced. Returns how many there were.
uint32_t tarn_world_drop_observers(TarnWorld *world, bool (*is_leaving)(void (*function)(void)));

// The renderer runs the render phases with this.
void tarn_world_run_phase(TarnWorld *world, TarnPhase phase, const TarnFrame *frame);
const char *tarn_phase_name(TarnPhase phase);

typedef struct TarnSystemTime {
    const TarnSystem *system;
    double seconds; // CPU time in the last frame in which it ran, over all steps or views
} TarnSystemTime;

// In the order in which they run. Returns the count.
uint32_t tarn_world_system_times(TarnWorld *world, const TarnSystemTime **times);
double tarn_world_phase_seconds(TarnWorld *world, TarnPhase phase);

// Rises with every change to a component that is not transient.
uint64_t tarn_world_revision(const TarnWorld *world);
// Rises when entities or components come, go, or are enabled or disabled, and when parents or names change.
uint64_t tarn_world_structure_revision(const TarnWorld *world);
// Bytes held by tables and entity records, without what strings and lists own.
size_t tarn_world_memory(const TarnWorld *world);
// The seeded stream of a playing world. It is part of the hash.
TarnRandom *tarn_world_random(TarnWorld *world);
// Lists the registered components and systems in the debug log.
void tarn_log_registry(void);
