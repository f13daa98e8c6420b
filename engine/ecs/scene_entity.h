// What the scene module and the editor need of the ECS beyond its public API.
#pragma once

#include "core/hash.h"

#include <tarn/hierarchy.h>

// Changes are tracked for this many rows at a time.
#define TARN_CHUNK_ROWS 256
// The most components that one entity can have.
#define TARN_MAX_COMPONENTS 256

// Marks the components that make up the scene tree. Files keep them beside "components", not in it.
#define TARN_COMPONENT_STRUCTURAL (1u << 16)

typedef struct TarnHierarchy {
    TarnEntity parent;
    TarnEntity first_child;
    TarnEntity last_child;
    TarnEntity previous;
    TarnEntity next;
    uint32_t child_count;
} TarnHierarchy;

// Read-only outside this module. It counts as changed when the entity gets another parent.
TARN_DECLARE_COMPONENT(TarnHierarchy);

// Whether its value goes into files, snapshots, Play and the hash.
static inline bool tarn_component_is_saved(const TarnComponent *component) {
    return !(component->flags & (TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_STRUCTURAL));
}

// Whether people and commands see it.
static inline bool tarn_component_is_public(const TarnComponent *component) {
    return !(component->flags & (TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN));
}

// Finds a public component, or fails with the nearest name.
const TarnComponent *tarn_component_lookup(const char *name, TarnError *error);

typedef struct TarnPart {
    const TarnComponent *component;
    const void *value; // NULL for the defaults
    bool disabled;
} TarnPart;

// The entity's saved components in order of name, with pointers to their stored values. Returns the count.
uint32_t tarn_entity_parts(const TarnWorld *world, TarnEntity entity, TarnPart parts[TARN_MAX_COMPONENTS]);

typedef struct TarnEntityPlan {
    TarnId id; // must be free; null draws a new one
    const char *name;
    TarnEntity parent;
    TarnEntity before; // null for last
    bool disabled;
    const TarnPart *parts; // their values must not lie in this world's tables, which may move
    uint32_t part_count;
} TarnEntityPlan;

TarnEntity tarn_entity_create_in_scene(TarnWorld *world, const TarnEntityPlan *plan);
// The id must be free. To the change bus, one entity goes and another comes. References to the old id are not changed.
void tarn_entity_set_id(TarnWorld *world, TarnEntity entity, TarnId id);
// Random, or in a playing world the next of its seeded stream.
TarnId tarn_world_new_id(TarnWorld *world);
// That stream, so that a failed command can put it back.
TarnRandom *tarn_world_id_stream(TarnWorld *world);
uint32_t tarn_world_scene_entity_count(const TarnWorld *world);
// Whether changes of structure have to wait.
bool tarn_world_is_iterating(const TarnWorld *world);
// One more than the largest index that a handle of this world has had.
uint32_t tarn_world_index_limit(const TarnWorld *world);
// Makes room for this many more scene entities.
void tarn_world_reserve(TarnWorld *world, uint32_t count);

// The change bus. A watcher hears of a scene entity right after it is created, and just before anything that a file
// would record of it changes, its place among its siblings and its destruction included. It must not change the world.
typedef struct TarnWatcher {
    void (*notify)(struct TarnWatcher *watcher, TarnEntity entity, bool created);
    struct TarnWatcher *next;
} TarnWatcher;

void tarn_world_watch(TarnWorld *world, TarnWatcher *watcher);
void tarn_world_unwatch(TarnWorld *world, TarnWatcher *watcher);
