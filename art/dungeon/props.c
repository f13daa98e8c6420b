// What furnishes the rooms, and what the player picks up. Those that hang have the wall behind them, at +Z.
#include "dungeon/paints.h"

// The game tints these for each lock.
static const ArtPaint keyed = {"Keyed", 0xffffff, .gloss = 0.6f, .metallic = 0.3f};

ART(dungeon_lights, "dungeon") {
    ArtModel torch = {0};
    art_box(&torch, &iron, AT(0, -0.3f, -0.02f), SIZE(0.16f, 0.36f, 0.05f), 0);
    art_box(&torch, &iron, AT(0, -0.25f, -0.13f), SIZE(0.04f, 0.04f, 0.24f), 0);
    art_cone(&torch, &wood, (ArtPlace){.at = {0, -0.55f, -0.12f}, .turn = {-22, 0, 0}}, 0.025f, 0.04f, 0.55f, 6);
    art_cone(&torch, &iron, (ArtPlace){.at = {0, -0.1f, -0.3f}, .turn = {-22, 0, 0}}, 0.045f, 0.09f, 0.13f, 6);
    art_ball(&torch, &coals, AT(0, 0.03f, -0.35f), 0.06f, 6);
    art_save_model(&torch, "models/torch.glb");

    static const TarnVec2 bowl[] = {{0.32f, 0},     {0.08f, 0.14f}, {0.07f, 0.7f},
                                    {0.36f, 0.85f}, {0.44f, 1.05f}, {0, 0.95f}};
    ArtModel brazier = {0};
    art_lathe(&brazier, &iron, AT(0, 0, 0), bowl, TARN_COUNT(bowl), 8, ART_FACETED);
    art_ball(&brazier, &coals, (ArtPlace){.at = {0, 1, 0}, .stretch = {1, 0.3f, 1}}, 0.28f, 7);
    art_save_model(&brazier, "models/brazier.glb");

    static const ArtPaint crystal = {"Crystal", 0x40e0c0, .gloss = 0.8f, .glow = 1.2f};
    static const TarnVec2 shard[] = {{0.08f, 0}, {0.13f, 0.7f}, {0, 1}};
    ArtModel cluster = {0};
    for (int index = 0; index < 7; index++) {
        float size = index == 0 ? 1.1f : 0.4f + 0.45f * art_chance(index, 0, 1);
        ArtPlace place = {.turn = {index == 0 ? 5.0f : 35.0f, (float)index * 60, 0}, .stretch = {size, size, size}};
        art_lathe(&cluster, &crystal, place, shard, TARN_COUNT(shard), 5, ART_FACETED);
    }
    art_save_model(&cluster, "models/crystals.glb");
}

ART(dungeon_clutter, "dungeon") {
    static const ArtPaint clay = {"Clay", 0xa8643c, .gloss = 0.35f};
    static const TarnVec2 belly[] = {{0.18f, 0},     {0.33f, 0.3f},  {0.36f, 0.55f}, {0.26f, 0.78f},
                                     {0.15f, 0.86f}, {0.21f, 0.98f}, {0.14f, 0.96f}, {0, 0.7f}};
    ArtModel urn = {0};
    art_lathe(&urn, &clay, AT(0, 0, 0), belly, TARN_COUNT(belly), 12, ART_SMOOTH);
    art_cone(&urn, &hollow, AT(0, 0.48f, 0), 0.362f, 0.368f, 0.06f, 12);
    art_save_model(&urn, "models/urn.glb");

    static const TarnVec2 pennant[] = {{0, -1}, {0.45f, -0.65f}, {0.45f, 0.8f}, {-0.45f, 0.8f}, {-0.45f, -0.65f}};
    static const TarnVec2 flame[] = {{0, -0.25f}, {0.2f, -0.05f}, {0, 0.42f}, {-0.2f, -0.05f}};
    ArtModel banner = {0};
    art_prism(&banner, &cloth, AT(0, 0, -0.06f), pennant, TARN_COUNT(pennant), 0.02f, 0);
    art_prism(&banner, &gold, AT(0, 0, -0.075f), flame, TARN_COUNT(flame), 0.01f, 0.01f);
    art_box(&banner, &iron, AT(0, 0.8f, -0.06f), SIZE(1.15f, 0.05f, 0.06f), 0);
    art_save_model(&banner, "models/banner.glb");

    static const ArtPaint rock = {"Rock", .color = 0x6c6a68};
    ArtModel bones = {0};
    ArtModel rubble = {0};
    art_ball(&bones, &bone, AT(0, 0.1f, 0), 0.12f, 7);
    for (int index = 0; index < 5; index++) {
        float x = art_chance(index, 1, 2) - 0.5f;
        float z = art_chance(index, 2, 2) - 0.5f;
        float size = 0.06f + 0.12f * art_chance(index, 3, 2);
        art_cone(&bones, &bone, (ArtPlace){.at = {x * 0.7f, 0.025f, z * 0.7f}, .turn = {90, (float)index * 67, 0}},
                 0.03f, 0.018f, 0.35f, 5);
        art_box(&rubble, &rock, (ArtPlace){.at = {x, 0.02f, z}, .turn = {25, (float)index * 67, 15}},
                SIZE(size * 1.5f, size, size), 0);
    }
    art_save_model(&bones, "models/bones.glb");
    art_save_model(&rubble, "models/rubble.glb");
}

ART(dungeon_locks, "dungeon") {
    ArtModel key = {0};
    art_ring(&key, &keyed, (ArtPlace){.at = {0, 0.2f, 0}, .turn = {90, 0, 0}}, 0.11f, 0.03f, 12);
    art_cone(&key, &keyed, AT(0, -0.3f, 0), 0.028f, 0.028f, 0.4f, 8);
    art_box(&key, &keyed, AT(0.07f, -0.26f, 0), SIZE(0.14f, 0.05f, 0.035f), 0);
    art_box(&key, &keyed, AT(0.06f, -0.16f, 0), SIZE(0.11f, 0.05f, 0.035f), 0);
    art_save_model(&key, "models/key.glb");

    ArtModel lock = {0};
    art_box(&lock, &keyed, AT(0, 0, 0), SIZE(0.4f, 0.36f, 0.2f), 0.04f);
    art_ring(&lock, &keyed, (ArtPlace){.at = {0, 0.2f, 0}, .turn = {90, 0, 0}}, 0.13f, 0.04f, 12);
    art_cone(&lock, &hollow, (ArtPlace){.at = {0, 0.04f, -0.11f}, .turn = {90, 0, 0}}, 0.05f, 0.05f, 0.22f, 8);
    art_box(&lock, &hollow, AT(0, -0.04f, 0), SIZE(0.04f, 0.14f, 0.215f), 0);
    art_save_model(&lock, "models/lock.glb");
}

ART(dungeon_treasure, "dungeon") {
    static const ArtPaint draught = {"Draught", 0xe82038, .gloss = 0.9f, .glow = 0.9f};
    ArtModel potion = {0};
    art_ball(&potion, &draught, AT(0, 0, 0), 0.16f, 12);
    art_cone(&potion, &steel, AT(0, 0.13f, 0), 0.055f, 0.05f, 0.12f, 8);
    art_cone(&potion, &wood, AT(0, 0.25f, 0), 0.04f, 0.05f, 0.06f, 8);
    art_save_model(&potion, "models/potion.glb");

    ArtModel coins = {0};
    for (int index = 0; index < 3; index++) {
        ArtPlace place = {.at = {0.11f * (float)(index - 1), index == 1 ? 0.14f : 0, 0},
                          .turn = {80, (float)index * 25, 0}};
        art_cone(&coins, &gold, place, 0.1f, 0.1f, 0.025f, 10);
    }
    art_save_model(&coins, "models/coins.glb");

    static const ArtPaint fire = {"Ember", 0xff9408, .gloss = 0.9f, .glow = 1.6f};
    static const TarnVec2 gem[] = {{0, -0.25f}, {0.18f, -0.05f}, {0.15f, 0.08f}, {0, 0.35f}};
    ArtModel ember = {0};
    art_lathe(&ember, &fire, AT(0, 0, 0), gem, TARN_COUNT(gem), 6, ART_FACETED);
    art_save_model(&ember, "models/ember.glb");
}

// It points up, from the middle of its grip.
ART(dungeon_sword, "dungeon") {
    static const ArtPaint leather = {"Leather", 0x4c3424, .gloss = 0.3f};
    static const TarnVec2 blade[] = {{0.04f, 0.1f}, {0.034f, 0.72f}, {0, 0.86f}};
    ArtModel model = {0};
    art_lathe(&model, &steel, (ArtPlace){.stretch = {1, 1, 0.3f}}, blade, TARN_COUNT(blade), 4, ART_FACETED);
    art_box(&model, &gold, AT(0, 0.09f, 0), SIZE(0.22f, 0.028f, 0.04f), 0.01f);
    art_ball(&model, &gold, AT(0, -0.1f, 0), 0.03f, 8);
    art_cone(&model, &leather, AT(0, -0.09f, 0), 0.019f, 0.023f, 0.17f, 8);
    art_save_model(&model, "models/sword.glb");
}
