// What the dungeon's models share: cold stone and iron, with warm wood, bone and gold.
#pragma once

#include "kit/model.h"

static const ArtPaint iron = {"Iron", 0x5c5f68, .gloss = 0.5f, .metallic = 0.4f};
static const ArtPaint steel = {"Steel", 0xb4bcc8, .gloss = 0.6f, .metallic = 0.4f};
static const ArtPaint gold = {"Gold", 0xe8b040, .gloss = 0.6f, .metallic = 0.4f, .glow = 0.15f};
static const ArtPaint wood = {"Wood", 0x6e4a2c, .gloss = 0.15f};
static const ArtPaint bone = {"Bone", 0xdcd2b4, .gloss = 0.2f};
static const ArtPaint cloth = {"Cloth", .color = 0x8c1f28};
static const ArtPaint hollow = {"Hollow", .color = 0x0c0a0c};
static const ArtPaint coals = {"Coals", 0xff8c08, .glow = 1.8f};

#define AT(x, y, z) ((ArtPlace){.at = {x, y, z}})
#define SIZE(x, y, z) ((TarnVec3){x, y, z})
