// The sources of a world's instances, each read once. They stay as they were read until a refresh, since overrides
// are found by comparing with them.
#pragma once

#include "scene/blueprint.h"
#include "scene/prefab.h"

// Empties every set of sources in the program, since they hold values of component types that are about to go.
void tarn_prefab_sources_forget_all(void);

// How much text a scene's instances may stand for.
#define TARN_PREFAB_MAX_EXPANDED_TEXT ((size_t)4 << 30)
// How deep prefabs may hold one another.
#define TARN_PREFAB_MAX_NESTING 256

// What a list of entities comes to with all instances expanded, before any removals.
typedef struct TarnExpansion {
    double entities;
    double text_size; // of the prefabs, once for each instance
} TarnExpansion;

// Parses each prefab once, and expands none. Stops at the entity that passes a limit, and returns it; else NULL.
const TarnJson *tarn_prefab_measure(TarnWorld *world, const TarnJson *entities, TarnExpansion *expansion);

// A blueprint with one root, which is first in its order, and no bookkeeping components.
const TarnBlueprint *tarn_prefab_source(TarnWorld *world, TarnAssetRef asset, TarnError *error);
bool tarn_prefab_sources_are_new(const TarnPrefabSources *sources);
// Starts loading every source that the list of entities names, so that they load side by side and not one after
// another. Release the handles when they have been read.
typedef TARN_ARRAY(TarnAssetHandle) TarnAssetHandles;
void tarn_prefab_prefetch(TarnWorld *world, const TarnJson *entities, TarnAssetHandles *handles);
void tarn_prefab_sources_swap(TarnWorld *world, TarnPrefabSources *other);
// Replaces the scene, expanding its instances from `sources`. On success the world has those, and `sources` holds the
// ones it had.
bool tarn_scene_read_with_sources(TarnWorld *world, const TarnJsonDocument *document, TarnPrefabSources *sources,
                                  bool quiet, TarnError *error);

// A scene of one instance with no overrides. The id may be null. Free the text.
TarnBuffer tarn_prefab_instance_text(TarnId id, const char *name, TarnAssetRef asset);

// The id that the source's entity at `position` has in this instance.
TarnId tarn_prefab_inner_id(const TarnBlueprint *source, uint32_t position, TarnId instance);
// The instance's entities by their position in the source. One that is gone, or has left the instance, is null. Free
// the list.
TarnEntity *tarn_prefab_members(const TarnWorld *world, TarnEntity root, const TarnBlueprint *source);
// By the same positions: whether each has another parent than in the source, or is out of order there. Free the list.
bool *tarn_prefab_moves(const TarnWorld *world, const TarnBlueprint *source, const TarnEntity *members);
// Fills `parts` with what that entity inherits, its references pointing into the instance. The root's position is each
// instance's own, so it inherits zero.
void tarn_prefab_inherit(const TarnBlueprint *source, uint32_t position, TarnId instance, TarnArena *arena,
                         TarnParts *parts);
