// Finding the few entities that have a camera, a light or the like. Needs no graphics device.
#pragma once

#include <tarn/query.h>
#include <tarn/transform.h>

// The active entities with this component and a TarnWorldTransform. The world keeps the query.
TarnRows tarn_placed_rows(TarnWorld *world, const TarnComponent *component);
// The value of the first of them, or NULL.
const void *tarn_placed_first(TarnWorld *world, const TarnComponent *component);
uint32_t tarn_placed_count(TarnWorld *world, const TarnComponent *component);
// NULL if it is absent or disabled.
const void *tarn_component_if_enabled(const TarnWorld *world, TarnEntity entity, const TarnComponent *component);

#define tarn_enabled(world, entity, Type) ((const Type *)tarn_component_if_enabled(world, entity, TARN_ID(Type)))
