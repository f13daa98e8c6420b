// What the scene module's files share.
#pragma once

#include "ecs/scene_entity.h"

#include <tarn/scene.h>

// A Transform around the last fixed step. Scene entities of a playing world have one.
typedef struct TarnMotion {
    TarnTransform before;
    TarnTransform after;
    bool recorded;
} TarnMotion;

TARN_DECLARE_COMPONENT(TarnMotion);

// tarn_entity_create_in_scene, with the components that every scene entity has.
TarnEntity tarn_scene_create(TarnWorld *world, const TarnEntityPlan *plan);
