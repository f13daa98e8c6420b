// The sources of a world's instances, each read once. They stay as they were read until a refresh, since overrides
// are found by comparing with them.
#pragma once

#include "scene/blueprint.h"
#include "scene/prefab.h"

// How deep prefabs may hold one another.
#define TARN_PREFAB_MAX_NESTING 256

// A blueprint with one root, which is first in its order, and no bookkeeping components.
const TarnBlueprint *tarn_prefab_source(TarnWorld *world, TarnAssetRef asset, TarnError *error);
// Reading a whole scene starts from fresh sources. If it fails, the old scene stays, and so must the old sources.
typedef struct TarnPrefabSources TarnPrefabSources;
TarnPrefabSources *tarn_prefab_sources_set_aside(TarnWorld *world);
void tarn_prefab_sources_settle(TarnWorld *world, TarnPrefabSources *old, bool keep_fresh);

// The id that the source's entity at `position` has in this instance.
TarnId tarn_prefab_inner_id(const TarnBlueprint *source, uint32_t position, TarnId instance);
// Fills `parts` with what that entity inherits, its references pointing into the instance. The root inherits no
// Transform.
void tarn_prefab_inherit(const TarnBlueprint *source, uint32_t position, TarnId instance, TarnArena *arena,
                         TarnParts *parts);
