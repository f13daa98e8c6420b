// Scenes: spawning, files, presets, snapshots, and news of what changed.
#pragma once

#include <tarn/hierarchy.h>
#include <tarn/transform.h>

// An entity with an id, a name and a Transform, as the last child of `parent`.
TarnEntity tarn_scene_spawn(TarnWorld *world, const char *name, TarnEntity parent);
// The same, with a preset's components. A NULL name takes the preset's title.
TarnEntity tarn_scene_spawn_preset(TarnWorld *world, const char *preset, const char *name, TarnEntity parent,
                                   TarnError *error);
// Places a model or a prefab, which stays linked to its asset. A NULL name takes the file's.
TarnEntity tarn_scene_instantiate(TarnWorld *world, TarnAssetRef asset, const char *name, TarnEntity parent,
                                  TarnError *error);
// Adds a component by name unless it is there, and sets those of its fields that the JSON object names, which may be
// NULL.
bool tarn_entity_add_by_name(TarnWorld *world, TarnEntity entity, const char *component, const char *fields_json,
                             TarnError *error);

// Loading replaces the scene, and leaves it as it was on failure. Saving replaces the file whole or not at all.
bool tarn_scene_load(TarnWorld *world, const char *file, TarnError *error);
bool tarn_scene_save(TarnWorld *world, const char *file, TarnError *error);
void tarn_scene_clear(TarnWorld *world);

typedef struct TarnPreset {
    const char *name;       // "dynamic_sphere"
    const char *title;      // "Dynamic Sphere"
    const char *category;   // groups the Create menu
    const char *components; // JSON, as in a scene file
} TarnPreset;

// The preset must stay in place. They are listed in order of name.
void tarn_preset_register(const TarnPreset *preset);
uint32_t tarn_preset_count(void);
const TarnPreset *tarn_preset_at(uint32_t position);

// Entities as they were, keyed by id and field name, so that one can be restored into any world.
typedef struct TarnSnapshot TarnSnapshot;

// Restoring this one also destroys the scene entities made since.
TarnSnapshot *tarn_snapshot_scene(TarnWorld *world);
// Of these entities alone, without their children. Restoring leaves all others as they are.
TarnSnapshot *tarn_snapshot_entities(TarnWorld *world, const TarnEntity *entities, uint32_t count);
bool tarn_snapshot_restore(const TarnSnapshot *snapshot, TarnWorld *world, TarnError *error);
void tarn_snapshot_destroy(TarnSnapshot *snapshot);

// What happened to scene entities in one group: a frame, or a command in the editor. Each entity is in one list, once.
typedef struct TarnChanges {
    const TarnId *created;
    uint32_t created_count;
    const TarnId *changed;
    uint32_t changed_count;
    const TarnId *destroyed;
    uint32_t destroyed_count;
} TarnChanges;

typedef void (*TarnChangeHandler)(TarnWorld *world, const TarnChanges *changes, void *context);

// Returns a number for tarn_scene_unsubscribe.
uint32_t tarn_scene_subscribe(TarnWorld *world, TarnChangeHandler handler, void *context);
void tarn_scene_unsubscribe(TarnWorld *world, uint32_t subscription);
// Ends the group now.
void tarn_scene_publish_changes(TarnWorld *world);
