// The shapes of what is drawn, for picking, framing and physics. None of this needs a graphics device.
#pragma once

#include <tarn/render.h>

// All zero is empty. Triangles are counter-clockwise from outside.
typedef struct TarnTriangles {
    TARN_ARRAY(TarnVec3) positions;
    TARN_ARRAY(uint32_t) indices;
} TarnTriangles;

void tarn_triangles_free(TarnTriangles *triangles);

// These append triangles in the entity's own space, and wait for the asset if need be.
void tarn_primitive_triangles(const TarnPrimitive *primitive, TarnTriangles *triangles);
// A model's "mesh/Name" part, or the whole model at rest. False if it cannot be loaded.
bool tarn_mesh_triangles(TarnAssets *assets, TarnAssetRef mesh, TarnTriangles *triangles);
// The entity's Primitive, MeshRenderer (as it is posed) and Sprite. False if it has none that is enabled.
bool tarn_entity_triangles(TarnWorld *world, TarnEntity entity, TarnTriangles *triangles);

// Empty for an entity that draws nothing. World boxes come from the TarnWorldTransforms as they stand, and a subtree's
// leaves out inactive entities. A null root is the whole scene.
TarnAabb tarn_entity_local_bounds(TarnWorld *world, TarnEntity entity);
TarnAabb tarn_entity_bounds(TarnWorld *world, TarnEntity entity);
TarnAabb tarn_subtree_bounds(TarnWorld *world, TarnEntity root);

typedef struct TarnPick {
    TarnEntity entity;
    float distance;
    TarnVec3 point;
    TarnVec3 normal;     // facing the ray
    TarnVec3 corners[3]; // of the triangle, in the world
} TarnPick;

typedef bool (*TarnPickFilter)(TarnWorld *world, TarnEntity entity, void *context);

// The nearest drawn triangle along the ray, among the entities that `accept` (which may be NULL) lets through.
bool tarn_world_pick(TarnWorld *world, TarnRay ray, TarnPickFilter accept, void *context, TarnPick *pick);
