// The tiles, and the gates that stand in their doorways.
#include "dungeon/paints.h"

#define CELL 3.0f
#define HEIGHT 3.6f
#define OPENING 2.1f
#define HEADROOM 2.7f

static const ArtPaint bricks = {"Bricks",
                                0xffffff,
                                .gloss = 0.2f,
                                .texture = "../textures/bricks.png",
                                .normal_texture = "../textures/bricks_normal.png",
                                .texture_size = CELL};
static const ArtPaint flags = {"Flags",
                               0xffffff,
                               .gloss = 0.4f,
                               .texture = "../textures/flags.png",
                               .normal_texture = "../textures/flags_normal.png",
                               .texture_size = CELL};
static const ArtPaint dressed = {"Dressed Stone",
                                 0xd8d8e0,
                                 .gloss = 0.2f,
                                 .texture = "../textures/flags.png",
                                 .normal_texture = "../textures/flags_normal.png",
                                 .texture_size = 2.4f};

ART(dungeon_tiles, "dungeon") {
    ArtModel floor = {0};
    art_box(&floor, &flags, AT(0, -0.15f, 0), SIZE(CELL, 0.3f, CELL), 0);
    art_save_model(&floor, "models/floor.glb");

    ArtModel wall = {0};
    art_box(&wall, &bricks, AT(0, HEIGHT / 2, 0), SIZE(CELL, HEIGHT, CELL), 0);
    art_save_model(&wall, "models/wall.glb");

    ArtModel ceiling = {0};
    art_box(&ceiling, &bricks, AT(0, 0.15f, 0), SIZE(CELL, 0.3f, CELL), 0);
    art_box(&ceiling, &wood, AT(CELL / 2, -0.12f, 0), SIZE(0.26f, 0.24f, CELL), 0);
    art_box(&ceiling, &wood, AT(0, -0.1f, CELL / 2), SIZE(CELL, 0.2f, 0.26f), 0);
    art_save_model(&ceiling, "models/ceiling.glb");
}

// For a wall's north face. Its pier stands on the corner, so that each joint gets one.
ART(dungeon_trim, "dungeon") {
    ArtModel model = {0};
    float face = -CELL / 2;
    art_box(&model, &dressed, AT(0, 0.16f, face), SIZE(CELL, 0.32f, 0.16f), 0);
    art_box(&model, &dressed, AT(CELL / 2, HEIGHT / 2, face), SIZE(0.4f, HEIGHT, 0.4f), 0);
    art_box(&model, &dressed, AT(CELL / 2, 0.25f, face), SIZE(0.54f, 0.5f, 0.54f), 0);
    art_box(&model, &dressed, AT(CELL / 2, HEIGHT - 0.3f, face), SIZE(0.58f, 0.6f, 0.58f), 0);
    art_save_model(&model, "models/trim.glb");
}

ART(dungeon_arch, "dungeon") {
    ArtModel model = {0};
    float jamb = (CELL - OPENING) / 2;
    for (int right = 0; right < 2; right++) {
        float side = right ? 1.0f : -1.0f;
        art_box(&model, &dressed, AT(side * (CELL - jamb) / 2, HEADROOM / 2, 0), SIZE(jamb, HEADROOM, 0.6f), 0);
        art_box(&model, &dressed, (ArtPlace){.at = {side * OPENING / 2, HEADROOM, 0}, .turn = {0, 0, 45}},
                SIZE(0.6f, 0.6f, 0.5f), 0);
    }
    art_box(&model, &dressed, AT(0, (HEIGHT + HEADROOM) / 2, 0), SIZE(CELL, HEIGHT - HEADROOM, 0.6f), 0);
    art_save_model(&model, "models/arch.glb");
}

ART(dungeon_gates, "dungeon") {
    static const ArtPaint old_wood = {"Old Wood", 0x5a3c26, .gloss = 0.15f};
    ArtModel door = {0};
    ArtModel bars = {0};
    for (int plank = 0; plank < 7; plank++) {
        ArtPlace place = AT((float)(plank - 3) * OPENING / 7, HEADROOM / 2, 0);
        art_box(&door, plank % 2 ? &wood : &old_wood, place, SIZE(OPENING / 7 - 0.025f, HEADROOM, 0.1f), 0);
        art_box(&bars, &iron, place, SIZE(0.06f, HEADROOM, 0.06f), 0);
        for (int band = 0; band < 2; band++) {
            art_box(&door, &steel, AT(place.at.x, 0.6f + 1.4f * (float)band, 0), SIZE(0.05f, 0.05f, 0.19f), 0);
        }
    }
    for (int band = 0; band < 2; band++) {
        art_box(&door, &iron, AT(0, 0.6f + 1.4f * (float)band, 0), SIZE(OPENING, 0.16f, 0.15f), 0);
    }
    for (int band = 0; band < 4; band++) {
        art_box(&bars, &iron, AT(0, 0.35f + 0.65f * (float)band, 0), SIZE(OPENING, 0.08f, 0.09f), 0);
    }
    art_save_model(&door, "models/door.glb");
    art_save_model(&bars, "models/portcullis.glb");
}

ART(dungeon_goals, "dungeon") {
    static const ArtPaint runes = {"Runes", 0x58c8ff, .glow = 3};
    ArtModel circle = {0};
    art_cone(&circle, &dressed, AT(0, 0, 0), 1.4f, 1.3f, 0.06f, 16);
    art_cone(&circle, &hollow, AT(0, 0.06f, 0), 0.85f, 0.85f, 0.01f, 16);
    art_ring(&circle, &runes, AT(0, 0.07f, 0), 0.87f, 0.025f, 16);
    for (int rune = 0; rune < 12; rune++) {
        float angle = (float)rune * TARN_PI / 6;
        ArtPlace place = {.at = {1.1f * tarn_sin(angle), 0.06f, 1.1f * tarn_cos(angle)},
                          .turn = {0, (float)rune * 75, 0}};
        art_box(&circle, &runes, place, SIZE(0.04f, 0.02f, 0.2f), 0);
    }
    art_save_model(&circle, "models/rune_circle.glb");

    static const TarnVec2 stand[] = {{0.6f, 0},     {0.6f, 0.15f}, {0.3f, 0.3f}, {0.25f, 0.8f},
                                     {0.5f, 0.95f}, {0.5f, 1.05f}, {0, 1.05f}};
    ArtModel altar = {0};
    art_lathe(&altar, &dressed, AT(0, 0, 0), stand, TARN_COUNT(stand), 8, ART_FACETED);
    art_ring(&altar, &gold, AT(0, 1.05f, 0), 0.4f, 0.04f, 12);
    art_save_model(&altar, "models/altar.glb");
}
