// The islands, and what stands on them.
#include "platformer/paints.h"

#define ISLAND_RADIUS 4.0f
#define SCALLOPS 20

static const ArtPaint bricks = {.name = "Bricks", .color = 0xFFF0D6, .texture = "bricks.png", .texture_size = 2};

static void save_island(const char *path, uint32_t top_color, uint32_t rim_color, uint32_t rock_color,
                        uint32_t band_color) {
    static const TarnVec2 lawn[] = {{3.95f, -0.4f}, {4.05f, -0.2f}, {4, -0.06f}, {3.85f, 0}, {0, 0}};
    static const TarnVec2 cliff[] = {{0, -6},        {1.1f, -5.2f},  {2.3f, -3.7f}, {2.7f, -3.5f}, {3.2f, -2.6f},
                                     {3.55f, -2.4f}, {3.75f, -1.5f}, {3.9f, -1.3f}, {3.9f, -0.3f}};
    ArtPaint top = {.name = "Top", .color = top_color, .texture = "checks.png", .texture_size = 2.6f};
    ArtPaint rim = {.name = "Rim", .color = rim_color};
    ArtPaint rock = {.name = "Rock", .color = rock_color};
    ArtPaint band = {.name = "Band", .color = band_color};
    ArtModel model = {0};
    art_lathe(&model, &rim, (ArtPlace){0}, lawn, 4, 32, ART_SMOOTH);
    art_lathe(&model, &top, (ArtPlace){0}, lawn + 3, 2, 32, ART_ROUND);
    for (uint32_t layer = 0; layer < 4; layer++) {
        art_lathe(&model, layer % 2 ? &rock : &band, (ArtPlace){0}, cliff + 2 * (size_t)layer, 3, 11, ART_FACETED);
    }
    for (int scallop = 0; scallop < SCALLOPS; scallop++) {
        float turns = (float)scallop / SCALLOPS;
        ArtPlace place = {.at = around(turns, ISLAND_RADIUS - 0.18f, -0.48f), .turn = {0, turns * 360, 0}};
        place.stretch = (TarnVec3){1.5f, 0.8f + 0.25f * art_chance(scallop, 0, 1), 0.5f};
        art_ball(&model, &rim, place, 0.43f, 8);
    }
    art_save_model(&model, path);
}

ART(islands, "platformer") {
    save_island("models/grass_island.glb", 0x7FD24A, 0x55B83E, 0xD49A5F, 0xB87A4B);
    save_island("models/sand_island.glb", 0xFFDC9C, 0xFFB877, 0xC76C7E, 0x96558C);
}

ART(block, "platformer") {
    ArtModel model = {0};
    art_box(&model, &bricks, (ArtPlace){.at = {0, -1, 0}}, (TarnVec3){2, 2, 2}, 0.1f);
    art_save_model(&model, "models/block.glb");
}

static void save_tree(const char *path, uint32_t color, uint32_t light_color) {
    ArtPaint leaves = {.name = "Leaves", .color = color};
    ArtPaint light = {.name = "Light Leaves", .color = light_color};
    ArtModel model = {0};
    art_cone(&model, &wood, (ArtPlace){0}, 0.3f, 0.18f, 2.2f, 8);
    art_ball(&model, &light, (ArtPlace){.at = {0, 3.2f, 0}}, 1.05f, 12);
    for (int bough = 0; bough < 4; bough++) {
        TarnVec3 at = around((float)bough / 4, 0.7f, 2.4f + 0.3f * art_chance(bough, 0, 2));
        art_ball(&model, &leaves, (ArtPlace){.at = at}, 0.8f, 10);
    }
    art_save_model(&model, path);
}

ART(trees, "platformer") {
    save_tree("models/tree.glb", 0x2FA552, 0x52C25A);
    save_tree("models/cherry_tree.glb", 0xFF8AB5, 0xFFB8D2);
}

ART(flowers, "platformer") {
    static const ArtPaint stalk = {.name = "Stalk", .color = 0x3BA845};
    static const ArtPaint pink = {.name = "Pink", .color = 0xFF7FB0};
    ArtModel model = {0};
    for (int flower = 0; flower < 3; flower++) {
        TarnVec3 foot = around((float)flower / 3, 0.3f, 0);
        float height = 0.2f + 0.07f * (float)flower;
        art_cone(&model, &stalk, (ArtPlace){.at = foot}, 0.025f, 0.02f, height, 3);
        art_cone(&model, &stalk, (ArtPlace){.at = foot, .turn = {35, (float)flower * 120, 0}}, 0.06f, 0, 0.3f, 3);
        foot.y = height;
        art_ball(&model, &gold, (ArtPlace){.at = foot}, 0.05f, 5);
        for (int petal = 0; petal < 5; petal++) {
            ArtPlace place = {.at = tarn_vec3_add(foot, around((float)petal / 5, 0.09f, 0)), .stretch = {1, 0.4f, 1}};
            art_ball(&model, flower == 1 ? &pink : &white, place, 0.065f, 5);
        }
    }
    art_save_model(&model, "models/flowers.glb");
}

ART(cloud, "platformer") {
    static const ArtPaint mist = {.name = "Cloud", .color = 0xFFFFFF, .glow = 0.35f};
    static const TarnVec4 puffs[] = {{0, 0.5f, 0, 2},
                                     {-2.2f, 0, 0.3f, 1.5f},
                                     {2.1f, 0.1f, -0.2f, 1.6f},
                                     {3.7f, -0.3f, 0, 1},
                                     {-3.6f, -0.3f, 0, 0.9f}};
    ArtModel model = {0};
    for (size_t index = 0; index < TARN_COUNT(puffs); index++) {
        TarnVec4 puff = puffs[index];
        art_ball(&model, &mist, (ArtPlace){.at = {puff.x, puff.y, puff.z}, .stretch = {1, 0.75f, 1}}, puff.w, 12);
    }
    art_save_model(&model, "models/cloud.glb");
}

ART(windmill, "platformer") {
    ArtModel model = {0};
    art_cone(&model, &white, (ArtPlace){0}, 1.7f, 1.25f, 4.6f, 16);
    art_cone(&model, &red, (ArtPlace){.at = {0, 4.6f, 0}}, 1.6f, 0, 1.8f, 16);
    art_box(&model, &blue, (ArtPlace){.at = {0, 0.6f, 1.5f}}, (TarnVec3){0.9f, 1.7f, 0.45f}, 0.2f);
    art_cone(&model, &wood, (ArtPlace){.at = {0, 4.3f, 1}, .turn = {90, 0, 0}}, 0.2f, 0.2f, 1, 8);
    art_save_model(&model, "models/windmill.glb");

    model = (ArtModel){0};
    for (int sail = 0; sail < 4; sail++) {
        ArtPlace place = {.turn = {0, 0, (float)sail * 90}};
        TarnQuat turn = tarn_quat_from_euler((TarnVec3){0, 0, tarn_radians(place.turn.z)});
        art_cone(&model, &wood, place, 0.08f, 0.06f, 2.8f, 6);
        place.at = tarn_quat_rotate(turn, (TarnVec3){0.4f, 1.7f, 0});
        art_box(&model, &pale_wood, place, (TarnVec3){0.75f, 2, 0.05f}, 0);
    }
    art_save_model(&model, "models/sails.glb");
}

// It hangs 30 metres from its gallery, down into the sea.
ART(lighthouse, "platformer") {
    ArtModel model = {0};
    for (int band = 1; band <= 12; band++) {
        ArtPlace place = {.at = {0, -0.4f - 2.5f * (float)band, 0}};
        art_cone(&model, band % 2 ? &red : &white, place, 3.5f, 3.5f, 2.5f, 28);
    }
    art_cone(&model, &blue, (ArtPlace){.at = {0, -0.5f, 0}}, 3.5f, 3.7f, 0.48f, 28);
    art_cone(&model, &bricks, (ArtPlace){.at = {0, -0.1f, 0}}, 3.3f, 3.3f, 0.1f, 28);
    art_save_model(&model, "models/lighthouse.glb");
}
