// The scene tree: ids, names, ordered children, and entities that are switched off.
#pragma once

#include <tarn/ecs.h>

// Null, and "", for a bare entity.
TarnId tarn_entity_id(const TarnWorld *world, TarnEntity entity);
const char *tarn_entity_name(const TarnWorld *world, TarnEntity entity);
void tarn_entity_set_name(TarnWorld *world, TarnEntity entity, const char *name);
TarnEntity tarn_entity_by_id(const TarnWorld *world, TarnId id);
// From an id as text, or a path of names such as "/Level/Door". A path that fits several entities is an error.
TarnEntity tarn_entity_find(const TarnWorld *world, const char *id_or_path, TarnError *error);

// As a parent, TARN_NO_ENTITY is the top of the scene.
TarnEntity tarn_entity_parent(const TarnWorld *world, TarnEntity entity);
TarnEntity tarn_entity_first_child(const TarnWorld *world, TarnEntity parent);
TarnEntity tarn_entity_last_child(const TarnWorld *world, TarnEntity parent);
TarnEntity tarn_entity_next_sibling(const TarnWorld *world, TarnEntity entity);
TarnEntity tarn_entity_previous_sibling(const TarnWorld *world, TarnEntity entity);
uint32_t tarn_entity_child_count(const TarnWorld *world, TarnEntity parent);
// True also for `ancestor` itself.
bool tarn_entity_is_within(const TarnWorld *world, TarnEntity entity, TarnEntity ancestor);
// The entity after `entity`, parents before children, without leaving the subtree of `root`.
TarnEntity tarn_entity_next_in_subtree(const TarnWorld *world, TarnEntity entity, TarnEntity root);

// Places it before the sibling `before`, or last if that is null, and keeps its local Transform. Refuses a cycle.
bool tarn_entity_set_parent(TarnWorld *world, TarnEntity entity, TarnEntity parent, TarnEntity before,
                            TarnError *error);

// Queries skip a disabled entity and its subtree. An entity is active if it and all its ancestors are enabled.
void tarn_entity_set_enabled(TarnWorld *world, TarnEntity entity, bool enabled);
bool tarn_entity_is_enabled(const TarnWorld *world, TarnEntity entity);
bool tarn_entity_is_active(const TarnWorld *world, TarnEntity entity);

// Each declares the loop's variable. The body must not move or destroy that entity.
#define TARN_EACH_CHILD(child, world, parent)                                                                          \
    for (TarnEntity child = tarn_entity_first_child(world, parent); !tarn_entity_is_null(child);                       \
         child = tarn_entity_next_sibling(world, child))
#define TARN_EACH_IN_SUBTREE(entity, world, root)                                                                      \
    for (TarnEntity entity = (root); !tarn_entity_is_null(entity);                                                     \
         entity = tarn_entity_next_in_subtree(world, entity, root))
#define TARN_EACH_IN_SCENE(entity, world)                                                                              \
    for (TarnEntity entity = tarn_entity_first_child(world, TARN_NO_ENTITY); !tarn_entity_is_null(entity);             \
         entity = tarn_entity_next_in_subtree(world, entity, TARN_NO_ENTITY))
