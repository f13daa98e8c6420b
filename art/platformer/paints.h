// What the platformer's props and scenery share.
#pragma once

#include "kit/model.h"

static const ArtPaint wood = {.name = "Wood", .color = 0xB0713F};
static const ArtPaint pale_wood = {.name = "Pale Wood", .color = 0xF0C37E};
static const ArtPaint white = {.name = "White", .color = 0xFFF8EC, .gloss = 0.2f};
static const ArtPaint red = {.name = "Red", .color = 0xF0443E, .gloss = 0.45f};
static const ArtPaint blue = {.name = "Blue", .color = 0x2F8CF0, .gloss = 0.4f};
static const ArtPaint gold = {.name = "Gold", .color = 0xFFC21F, .gloss = 0.65f, .metallic = 0.25f, .glow = 0.3f};
static const ArtPaint ink = {.name = "Ink", .color = 0x33294A, .gloss = 0.5f};

// On a level circle, `turns` of the way round.
static inline TarnVec3 around(float turns, float radius, float height) {
    return (TarnVec3){radius * tarn_sin(2 * TARN_PI * turns), height, radius * tarn_cos(2 * TARN_PI * turns)};
}
