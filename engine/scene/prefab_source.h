// The sources of a world's instances, each read once. They stay as they were read until a refresh, since overrides
// are found by comparing with them.
#pragma once

#include "scene/blueprint.h"
#include "scene/prefab.h"

// How deep prefabs may hold one another.
#define TARN_PREFAB_MAX_NESTING 256

// A blueprint with one root, which is first in its order, and no bookkeeping components.
const TarnBlueprint *tarn_prefab_source(TarnWorld *world, TarnAssetRef asset, TarnError *error);
void tarn_prefab_sources_swap(TarnWorld *world, TarnPrefabSources *other);
// Replaces the scene, expanding its instances from `sources`. On success the world has those, and `sources` holds the
// ones it had.
bool tarn_scene_read_with_sources(TarnWorld *world, const TarnJsonDocument *document, TarnPrefabSources *sources,
                                  TarnError *error);

// The id that the source's entity at `position` has in this instance.
TarnId tarn_prefab_inner_id(const TarnBlueprint *source, uint32_t position, TarnId instance);
// Fills `parts` with what that entity inherits, its references pointing into the instance. The root inherits no
// Transform.
void tarn_prefab_inherit(const TarnBlueprint *source, uint32_t position, TarnId instance, TarnArena *arena,
                         TarnParts *parts);
