// What a Collider comes to, once its scale and its entity's geometry are taken in.
#pragma once

#include "physics/baking.h"

// Plain data without padding, so that two compare by their bytes.
typedef struct TarnShapePart {
    TarnId baked; // for convex and mesh
    TarnColliderShape shape;
    TarnVec3 size; // full extents; for convex and mesh, the scale
    TarnJoltPose pose;
    uint32_t layer;
} TarnShapePart;

// Reused between calls; all zero is empty.
typedef struct TarnPartNotes {
    const char *problem; // or NULL. There may be one even when a part is made
    bool gathered;       // it looked into the entity's subtree
    TARN_ARRAY(TarnPiece) pieces;
} TarnPartNotes;

// A collider that is no entity's own: one of a compound's. What it points to must last until the next are asked for.
typedef struct TarnCompoundItem {
    TarnMat4 matrix;
    const TarnCollider *collider;
    const TarnPrimitive *primitive; // if it follows one
    const TarnPiece *pieces;        // for convex and mesh
    uint32_t piece_count;
} TarnCompoundItem;

typedef TARN_ARRAY(TarnCompoundItem) TarnCompoundItems;

// Makes its entity's Collider one part of many shapes, such as a chunk of tiles. Hits name the entity's parent as their
// body.
typedef struct TarnCompound {
    int64_t digest; // must change when the items do
} TarnCompound;

TARN_DECLARE_COMPONENT(TarnCompound);

// Set at load by the module that makes compounds. It appends an entity's items.
extern void (*tarn_compound_source)(TarnWorld *world, TarnEntity entity, TarnCompoundItems *items);

// `matrix` leads from the space that the item is in to the body's.
bool tarn_item_describe(TarnWorld *world, const TarnCompoundItem *item, const TarnMat4 *matrix, bool dynamic,
                        TarnShapePart *part, TarnPartNotes *notes);
// `matrix` leads from the entity's space to the body's. False if the Collider is unusable.
bool tarn_part_describe(TarnWorld *world, TarnEntity entity, const TarnMat4 *matrix, bool dynamic, TarnShapePart *part,
                        TarnPartNotes *notes);
// A new reference, which leaves the pose out. NULL if the world does not hold its baked shape.
TarnJoltShape *tarn_part_shape(TarnWorld *world, const TarnShapePart *part);
// All of them in their poses. NULL if one is missing, or if together they have too many triangles.
TarnJoltShape *tarn_parts_shape(TarnWorld *world, const TarnShapePart *parts, uint32_t count);

// Full extents, from the fields that a Collider and a probe share. False if one is too small or too large.
bool tarn_simple_shape_size(TarnColliderShape shape, TarnVec3 size, float radius, TarnVec3 scale, TarnVec3 *extents);
// False if its size is unusable.
bool tarn_character_describe(const TarnCharacterController *character, const TarnMat4 *stretch,
                             TarnJoltCharacterSettings *settings);
uint32_t tarn_layer_number(TarnLayer layer);

extern const char *const tarn_collision_layer_names[];
