// What later modules draw over the whole picture: once however many cameras there are, and after screen labels.
#pragma once

#include "render/target.h"

#include <tarn/ecs.h>

typedef struct TarnOverlay {
    bool (*is_shown)(TarnWorld *world);
    bool (*draw)(TarnWorld *world, TarnTarget *target, TarnError *error);
    struct TarnOverlay *next;
} TarnOverlay;

// The overlay must stay in place.
void tarn_overlay_register(TarnOverlay *overlay);
bool tarn_overlays_shown(TarnWorld *world);
bool tarn_overlays_draw(TarnWorld *world, TarnTarget *target, TarnError *error);
