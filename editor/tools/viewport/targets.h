// The entities that a transform acts on. All of this costs what it is given, however deep the scene is.
#pragma once

#include "command/command.h"

typedef TARN_ARRAY(TarnEntity) TarnEntityList;

// Some entities with all that is below them.
typedef struct TarnSubtrees {
    const TarnWorld *world;
    uint8_t *marks; // by entity index
} TarnSubtrees;

// Lasts until entities are created.
TarnSubtrees tarn_subtrees(const TarnWorld *world, const TarnEntity *roots, uint32_t count);
bool tarn_subtrees_hold(TarnSubtrees *subtrees, TarnEntity entity);
void tarn_subtrees_free(TarnSubtrees *subtrees);

// Those that have no ancestor among them.
TarnEntityList tarn_top_entities(const TarnWorld *world, const TarnEntity *entities, uint32_t count);
// The selected entities that are not locked and have no such ancestor, in the order of selection.
TarnEntityList tarn_selection_targets(TarnEditor *editor);
// The same for the parameter "entities", whose default is the selection. Fails if there are none.
bool tarn_call_targets(TarnCall *call, TarnEntityList *targets);
// The last selected entity that is not locked: it carries the gizmo.
TarnEntity tarn_selection_active(TarnEditor *editor);
// Around all that they draw, and around the origins of those that draw nothing.
TarnAabb tarn_targets_bounds(TarnWorld *world, const TarnEntity *entities, uint32_t count);

// As of the last tarn_world_update_transforms; the identity for the top of the scene.
TarnMat4 tarn_placed_matrix(const TarnWorld *world, TarnEntity entity);
// The directions of the entity's own axes, as nearly as a rotation can give them.
TarnQuat tarn_placed_rotation(const TarnWorld *world, TarnEntity entity);
// Drops the noise that float arithmetic leaves on a round number: 0.30000001 becomes 0.3. `reach` is the size of the
// largest number that went into it.
float tarn_tidy(float value, float reach);
TarnVec3 tarn_tidy_sum(TarnVec3 start, TarnVec3 offset);
