// Instances of models and prefabs.
//
// An instance's entities are ordinary ones in the world. Saving compares them with their source, and writes only the
// link and the differences. An inner entity's id is the hash of the instance's id and its id in the source.
#pragma once

#include "asset/assets.h"

#include <tarn/scene.h>

// On an instance's root.
typedef struct TarnPrefabInstance {
    TarnAssetRef asset;
    TarnString kept_overrides; // JSON: those whose target the source lacks now
    bool missing;              // the source could not be loaded
} TarnPrefabInstance;

// On each entity inside an instance.
typedef struct TarnPrefabMember {
    TarnEntityRef instance;
    // Its id in the source: not a TarnEntityRef, since it names nothing in this world.
    int64_t source_high;
    int64_t source_low;
} TarnPrefabMember;

TARN_DECLARE_COMPONENT(TarnPrefabInstance);
TARN_DECLARE_COMPONENT(TarnPrefabMember);

static inline TarnId tarn_prefab_member_source(const TarnPrefabMember *member) {
    return (TarnId){(uint64_t)member->source_high, (uint64_t)member->source_low};
}

// The data of both is a TarnBuffer with the file's text.
extern const TarnAssetType tarn_scene_type;
extern const TarnAssetType tarn_prefab_type;

// tarn_scene_load for a scene among the world's assets.
bool tarn_scene_load_asset(TarnWorld *world, TarnAssetRef scene, TarnError *error);

// Makes ordinary entities of an instance, or of an entity inside one with those below it. Ids and values stay.
void tarn_prefab_unlink(TarnWorld *world, TarnEntity entity);
// Whether the source of an instance has changed, appeared or gone since it was expanded. Cheap when no asset has.
bool tarn_prefabs_are_stale(TarnWorld *world);

// The sources that a world's instances were expanded from, as they were then. A new set reads each as it is now.
typedef struct TarnPrefabSources TarnPrefabSources;

TarnPrefabSources *tarn_prefab_sources_create(const TarnWorld *world);
void tarn_prefab_sources_destroy(TarnPrefabSources *sources);
void tarn_prefab_sources_exchange(TarnPrefabSources *a, TarnPrefabSources *b);
// Expands all instances again from `sources`, with their overrides, and on success leaves the world's former sources
// there. Ids stay, but every handle into the scene goes stale.
bool tarn_prefabs_expand_from(TarnWorld *world, TarnPrefabSources *sources, TarnError *error);
