#pragma once

#include "support/test.h"

#include "core/hash.h"
#include "scene/scene_file.h"

#include <tarn/system.h>

// A game's own component.
typedef struct Door {
    float speed;
    TarnEntityRef key;
} Door;

TARN_DECLARE_COMPONENT(Door);

// Destroyed when the test ends.
TarnWorld *own_world(TarnWorld *world);
TarnWorld *empty_world(void);
// In the text, ' stands for ".
TarnWorld *world_from(const char *text);
const char *text_of(TarnWorld *world);
TarnEntity entity_at(const TarnWorld *world, const char *path);
// "A(B C) D"
const char *outline(const TarnWorld *world);
