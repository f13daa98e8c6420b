// Custom properties: values that an artist put on an object in the modelling program.
#pragma once

#include <tarn/ecs.h>

// A nested property is named by its path, as in "loot.gold" and "waypoint.0".
typedef struct TarnProperty {
    TarnString name;
    TarnString text; // a string's own text; "true", "false" or the number written out for the others
    double number;   // 1 for true; 0 for false and for a string
} TarnProperty;

typedef struct TarnProperties {
    TARN_ARRAY(TarnProperty) values;
} TarnProperties;

TARN_DECLARE_COMPONENT(TarnProperties);

// NULL if the entity has none of that name.
const TarnProperty *tarn_entity_property(const TarnWorld *world, TarnEntity entity, const char *name);
