// The arena's models are seen from above, and centred on the plane of play.
#include "kit/model.h"
#include "kit/picture.h"

static const ArtPaint armour = {"Armour", 0x2a2d4a, .gloss = 0.6f, .metallic = 0.3f};
static const ArtPaint hull = {"Hull", 0xdff6ff, .gloss = 0.6f, .glow = 0.35f};
static const ArtPaint cyan = {"Cyan", 0x20d8ff, .glow = 3.5f};
static const ArtPaint blue = {"Blue", 0x3a6bff, .glow = 3};
static const ArtPaint pink = {"Pink", 0xff2a8a, .glow = 2.2f};
static const ArtPaint wine = {"Wine", 0x8a1458, .gloss = 0.5f, .glow = 0.5f};
static const ArtPaint yellow = {"Yellow", 0xffd820, .glow = 2.2f};
static const ArtPaint orange = {"Orange", 0xff6a14, .glow = 3};
static const ArtPaint violet = {"Violet", 0xb44dff, .glow = 3.5f};
static const ArtPaint green = {"Green", 0x40ff90, .glow = 2.2f};

// An outline whose +Y is forward, lying flat at a height.
static void plate(ArtModel *model, const ArtPaint *paint, const TarnVec2 *outline, uint32_t count, float size,
                  float height) {
    ArtPlace place = {.at = {0, height, 0}, .turn = {-90, 0, 0}, .stretch = {size, size, size}};
    art_prism(model, paint, place, outline, count, 0.08f, 0.22f);
}

// Of `count` places round a circle, each turned to face outwards.
static ArtPlace around(uint32_t index, uint32_t count, float radius, float height) {
    float angle = 2 * TARN_PI * (float)index / (float)count;
    return (ArtPlace){.at = {-radius * tarn_sin(angle), height, -radius * tarn_cos(angle)},
                      .turn = {0, tarn_degrees(angle), 0}};
}

static void spikes(ArtModel *model, const ArtPaint *paint, uint32_t count, float radius, float length) {
    for (uint32_t i = 0; i < count; i++) {
        ArtPlace place = around(i, count, radius, 0);
        place.turn.x = -90;
        art_cone(model, paint, place, length * 0.35f, 0, length, 4);
    }
}

static void rail(ArtModel *model, const ArtPaint *paint, float radius, float height) {
    const TarnVec2 profile[] = {{radius + 0.09f, height}, {radius, height + 0.12f}, {radius - 0.09f, height}};
    art_lathe(model, paint, (ArtPlace){0}, profile, TARN_COUNT(profile), 96, ART_ROUND);
}

static const TarnVec2 arrow[] = {{0, 1}, {-0.75f, -0.7f}, {0, -0.3f}, {0.75f, -0.7f}};

ART(arena_ship, "arena") {
    ArtModel model = {0};
    plate(&model, &cyan, arrow, TARN_COUNT(arrow), 1.05f, -0.15f);
    plate(&model, &hull, arrow, TARN_COUNT(arrow), 0.75f, 0.08f);
    art_ball(&model, &armour, (ArtPlace){.at = {0, 0.24f, -0.05f}, .stretch = {1, 0.7f, 1.7f}}, 0.15f, 8);
    for (int side = -1; side <= 1; side += 2) {
        art_box(&model, &hull, (ArtPlace){.at = {0.55f * (float)side, 0, 0}}, tarn_vec3(0.1f, 0.1f, 0.9f), 0);
    }
    art_save_model(&model, "models/ship.glb");
}

ART(arena_enemies, "arena") {
    static const TarnVec2 kite[] = {{0, 1.2f}, {-0.85f, -0.2f}, {0, -0.9f}, {0.85f, -0.2f}};
    ArtModel model = {0};
    plate(&model, &wine, kite, TARN_COUNT(kite), 0.38f, 0);
    plate(&model, &pink, arrow, TARN_COUNT(arrow), 0.27f, 0.1f);
    art_save_model(&model, "models/mite.glb");

    static const TarnVec2 needle[] = {{0, 1.3f}, {-0.55f, -0.9f}, {0, -0.4f}, {0.55f, -0.9f}};
    plate(&model, &yellow, needle, TARN_COUNT(needle), 0.65f, 0.15f);
    plate(&model, &armour, needle, TARN_COUNT(needle), 0.33f, 0.3f);
    art_save_model(&model, "models/dart.glb");

    art_ball(&model, &armour, (ArtPlace){.stretch = {1, 0.7f, 1}}, 0.9f, 6);
    art_ring(&model, &orange, (ArtPlace){.at = {0, 0.2f, 0}}, 0.85f, 0.09f, 6);
    art_ball(&model, &orange, (ArtPlace){.at = {0, 0.55f, 0}}, 0.28f, 6);
    spikes(&model, &orange, 6, 0.8f, 0.55f);
    art_save_model(&model, "models/brute.glb");

    art_ball(&model, &armour, (ArtPlace){.stretch = {1, 0.6f, 1}}, 2.1f, 7);
    art_ring(&model, &violet, (ArtPlace){.at = {0, 0.3f, 0}}, 2.1f, 0.12f, 14);
    art_ring(&model, &pink, (ArtPlace){.at = {0, 1, 0}}, 1.25f, 0.1f, 7);
    art_ball(&model, &violet, (ArtPlace){.at = {0, 1.2f, 0}}, 0.6f, 6);
    spikes(&model, &violet, 14, 2, 1.1f);
    art_save_model(&model, "models/queen.glb");
}

ART(arena_pickups, "arena") {
    ArtModel model = {0};
    art_ball(&model, &green, (ArtPlace){.turn = {40, 0, 20}}, 0.24f, 4);
    art_save_model(&model, "models/spark.glb");

    art_ring(&model, &cyan, (ArtPlace){0}, 0.85f, 0.07f, 6);
    plate(&model, &hull, arrow, TARN_COUNT(arrow), 0.55f, 0);
    art_save_model(&model, "models/power.glb");

    art_ring(&model, &green, (ArtPlace){0}, 0.75f, 0.07f, 16);
    art_box(&model, &green, (ArtPlace){0}, tarn_vec3(0.9f, 0.2f, 0.28f), 0);
    art_box(&model, &green, (ArtPlace){0}, tarn_vec3(0.28f, 0.22f, 0.9f), 0);
    art_save_model(&model, "models/repair.glb");

    art_ring(&model, &blue, (ArtPlace){0}, 0.8f, 0.07f, 16);
    art_ball(&model, &hull, (ArtPlace){0}, 0.3f, 8);
    spikes(&model, &cyan, 8, 0.28f, 0.35f);
    art_save_model(&model, "models/bomb.glb");
}

ART(arena_scenery, "arena") {
    ArtModel model = {0};
    art_ring(&model, &pink, (ArtPlace){.at = {0, -0.55f, 0}}, 2.2f, 0.06f, 24);
    for (uint32_t i = 0; i < 6; i++) {
        art_box(&model, &pink, around(i, 6, 2.7f, -0.55f), tarn_vec3(1.3f, 0.1f, 0.2f), 0);
    }
    art_save_model(&model, "models/gate.glb");

    art_cone(&model, &armour, (ArtPlace){.at = {0, -0.7f, 0}}, 1.6f, 1.3f, 2, 6);
    art_ring(&model, &blue, (ArtPlace){.at = {0, -0.55f, 0}}, 1.62f, 0.07f, 6);
    art_ring(&model, &cyan, (ArtPlace){.at = {0, 1.3f, 0}}, 1.25f, 0.05f, 6);
    art_cone(&model, &blue, (ArtPlace){.at = {0, 1.3f, 0}}, 0.4f, 0, 0.7f, 6);
    art_save_model(&model, "models/pillar.glb");

    rail(&model, &cyan, 30.2f, 0);
    rail(&model, &blue, 34, -0.6f);
    for (uint32_t i = 0; i < 36; i++) {
        float height = i % 3 == 0 ? 2.6f : 1.2f;
        art_box(&model, &armour, around(i, 36, 31.6f, height / 2 - 0.7f), tarn_vec3(4.6f, height, 2), 0);
        art_box(&model, i % 3 == 0 ? &violet : &blue, around(i, 36, 31.6f, height - 0.7f), tarn_vec3(3, 0.08f, 0.16f),
                0);
    }
    art_save_model(&model, "models/wall.glb");
}

static TarnColor paint_icon(float x, float y) {
    float across = fabsf(x - 0.5f);
    float from_middle = sqrtf(across * across + (y - 0.5f) * (y - 0.5f));
    TarnColor color =
        art_mix(art_color(0x0a0820), art_color(0xff2a8a), art_ramp(0.07f, 0.01f, fabsf(from_middle - 0.41f)));
    float outside_ship = tarn_max(across * 2 - (y - 0.2f) * 0.9f, y - 0.58f - across * 0.6f);
    color = art_mix(color, art_color(0x20d8ff), art_ramp(0.06f, 0, outside_ship));
    color = art_mix(color, art_color(0xffffff), art_ramp(-0.03f, -0.05f, outside_ship));
    color.a = art_ramp(0.5f, 0.48f, from_middle);
    return color;
}

ART(arena_icon, "arena") {
    art_save_picture("icon.png", 128, paint_icon);
}
