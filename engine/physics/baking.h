// Hulls and triangle meshes, baked once for each world and shared by all colliders that ask for the same.
#pragma once

#include "physics/placement.h"

#include <tarn/render.h>

// A Primitive, or a mesh asset, placed in the space of the collider.
typedef struct TarnPiece {
    TarnMat4 matrix;
    const TarnPrimitive *primitive; // or NULL
    TarnAssetRef mesh;
    TarnAssetRef skin;
} TarnPiece;

// Returns a key that depends only on the geometry. Null, with the problem filled, if a mesh does not load or the whole
// is degenerate. It waits for the assets.
TarnId tarn_bake(TarnWorld *world, const TarnPiece *pieces, uint32_t count, bool convex, const char **problem);
// Takes over a shape that was made elsewhere. NULL does nothing.
void tarn_baked_add(TarnWorld *world, TarnId key, TarnJoltShape *shape);
// NULL for a key that this world does not hold.
const TarnJoltShape *tarn_baked_shape(TarnWorld *world, TarnId key);
// Both ends of each edge. A mesh must be asked for with the pieces that made it.
const TarnVec3 *tarn_baked_edges(TarnWorld *world, TarnId key, const TarnPiece *pieces, uint32_t piece_count,
                                 uint32_t *count);

// Whether a mesh that was asked for has been reloaded, mended or lost since `version`, which it brings up to date.
bool tarn_baked_sources_changed(TarnWorld *world, uint64_t *version);

// Once it is crowded, keep what is in use and sweep: that frees what was neither kept nor asked for since the last
// sweep. A pinned shape stays for good, for a saved state.
bool tarn_baked_is_crowded(TarnWorld *world);
void tarn_baked_keep(TarnWorld *world, TarnId key, bool pin);
void tarn_baked_sweep(TarnWorld *world);
