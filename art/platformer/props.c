// What the fox collects, rides and avoids. A platform's origin is the middle of its top.
#include "platformer/paints.h"

static void add_star(ArtModel *model, float radius, float depth, float bulge) {
    TarnVec2 outline[10];
    for (uint32_t corner = 0; corner < TARN_COUNT(outline); corner++) {
        TarnVec3 point = around((float)corner / 10, corner % 2 ? radius * 0.52f : radius, 0);
        outline[corner] = (TarnVec2){-point.x, point.z};
    }
    art_prism(model, &gold, (ArtPlace){0}, outline, TARN_COUNT(outline), depth, bulge);
}

ART(gold_coin, "platformer") {
    static const TarnVec2 profile[] = {{0, -0.03f},    {0.27f, -0.03f}, {0.29f, -0.06f}, {0.36f, -0.05f},
                                       {0.36f, 0.05f}, {0.29f, 0.06f},  {0.27f, 0.03f},  {0, 0.03f}};
    ArtModel model = {0};
    art_lathe(&model, &gold, (ArtPlace){.turn = {90, 0, 0}}, profile, TARN_COUNT(profile), 16, ART_ROUND);
    add_star(&model, 0.21f, 0.07f, 0.06f);
    art_save_model(&model, "models/coin.glb");
}

ART(star, "platformer") {
    ArtModel model = {0};
    add_star(&model, 0.95f, 0.08f, 0.3f);
    for (int eye = 0; eye < 4; eye++) {
        TarnVec3 at = {eye % 2 ? 0.16f : -0.16f, 0.08f, eye / 2 ? 0.25f : -0.25f};
        art_ball(&model, &ink, (ArtPlace){.at = at, .stretch = {1, 2.2f, 1}}, 0.055f, 8);
    }
    art_save_model(&model, "models/star.glb");
}

ART(raft, "platformer") {
    ArtModel model = {0};
    for (int plank = -2; plank <= 2; plank++) {
        art_box(&model, &pale_wood, (ArtPlace){.at = {(float)plank * 0.6f, -0.1f, 0}}, (TarnVec3){0.57f, 0.2f, 3},
                0.04f);
    }
    art_box(&model, &blue, (ArtPlace){.at = {0, -0.3f, 0}}, (TarnVec3){3.2f, 0.36f, 3.2f}, 0.14f);
    art_cone(&model, &white, (ArtPlace){.at = {0, -1.1f, 0}}, 0.12f, 0.7f, 0.65f, 12);
    art_save_model(&model, "models/raft.glb");

    model = (ArtModel){0};
    art_ball(&model, &red, (ArtPlace){.stretch = {6, 0.25f, 1}}, 0.2f, 10);
    art_ball(&model, &red, (ArtPlace){.stretch = {1, 0.25f, 6}}, 0.2f, 10);
    art_save_model(&model, "models/propeller.glb");
}

ART(biscuit, "platformer") {
    static const ArtPaint dough = {.name = "Dough", .color = 0xEDB061};
    static const ArtPaint chocolate = {.name = "Chocolate", .color = 0x5C3324, .gloss = 0.4f};
    static const TarnVec2 profile[] = {{0, -0.4f}, {1.25f, -0.4f}, {1.42f, -0.22f}, {1.3f, 0}, {0, 0}};
    ArtModel model = {0};
    art_lathe(&model, &dough, (ArtPlace){0}, profile, TARN_COUNT(profile), 14, ART_ROUND);
    for (int chip = 0; chip < 10; chip++) {
        TarnVec3 at = around((float)chip * 0.382f, 0.25f + 0.095f * (float)chip, 0);
        art_ball(&model, &chocolate, (ArtPlace){.at = at, .stretch = {1, 0.35f, 1}}, 0.16f, 5);
    }
    art_save_model(&model, "models/biscuit.glb");
}

ART(mushroom, "platformer") {
    static const TarnVec2 cap[] = {{0, 0.3f}, {0.85f, 0.3f}, {0.95f, 0.42f}, {0.8f, 0.66f}, {0.45f, 0.83f}, {0, 0.88f}};
    ArtModel model = {0};
    art_cone(&model, &white, (ArtPlace){0}, 0.45f, 0.35f, 0.35f, 12);
    art_lathe(&model, &red, (ArtPlace){0}, cap, TARN_COUNT(cap), 18, ART_SMOOTH);
    art_ball(&model, &white, (ArtPlace){.at = {0, 0.86f, 0}, .stretch = {1, 0.2f, 1}}, 0.24f, 10);
    for (int spot = 0; spot < 6; spot++) {
        ArtPlace place = {.at = around((float)spot / 6, 0.66f, 0.72f), .turn = {28, (float)spot * 60, 0}};
        place.stretch.y = 0.25f;
        art_ball(&model, &white, place, 0.17f, 8);
    }
    art_save_model(&model, "models/mushroom.glb");
}

ART(spikes, "platformer") {
    ArtModel model = {0};
    art_box(&model, &ink, (ArtPlace){.at = {0, 0.03f, 0}}, (TarnVec3){1.3f, 0.16f, 1.3f}, 0.05f);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            TarnVec3 at = {(float)column * 0.4f, 0.1f, (float)row * 0.4f};
            art_cone(&model, &white, (ArtPlace){.at = at}, 0.17f, 0, 0.45f, 6);
        }
    }
    art_save_model(&model, "models/spikes.glb");
}

ART(sweeper, "platformer") {
    ArtModel model = {0};
    art_cone(&model, &ink, (ArtPlace){0}, 0.5f, 0.4f, 0.7f, 12);
    art_ball(&model, &red, (ArtPlace){.at = {0, 0.7f, 0}}, 0.3f, 10);
    for (int band = -6; band < 6; band++) {
        ArtPlace place = {.at = {(float)band * 0.65f, 0.35f, 0}, .turn = {0, 0, -90}};
        art_cone(&model, band % 2 ? &red : &white, place, 0.16f, 0.16f, 0.65f, 8);
        for (int spike = -1; spike <= 1; spike++) {
            ArtPlace thorn = {.at = {place.at.x + 0.325f, 0.35f, 0}, .turn = {(float)spike * 90, 0, 0}};
            art_cone(&model, &ink, thorn, 0.14f, 0, 0.36f, 4);
        }
    }
    art_save_model(&model, "models/sweeper.glb");
}

static void wobble(float phase, ArtPose *poses) {
    float stretch = 0.14f * tarn_sin(2 * TARN_PI * phase);
    poses[0].grow = (TarnVec3){-stretch / 2, stretch, -stretch / 2};
}

ART(jelly, "platformer") {
    static const ArtPaint slime = {.name = "Slime", .color = 0xA64DF0, .gloss = 0.75f};
    static const TarnVec2 profile[] = {{0, 0},         {0.5f, 0.02f},  {0.6f, 0.2f}, {0.54f, 0.48f},
                                       {0.34f, 0.74f}, {0.12f, 0.87f}, {0, 0.92f}};
    static const ArtJoint joints[] = {{"Root", 0, {0, 0, 0}}};
    static const ArtClip clips[] = {{"Wobble", 0.6f, wobble}};
    ArtModel model = {.joints = joints, .joint_count = 1, .clips = clips, .clip_count = 1};
    art_lathe(&model, &slime, (ArtPlace){0}, profile, TARN_COUNT(profile), 16, ART_SMOOTH);
    for (int eye = 0; eye < 2; eye++) {
        float side = eye ? 1 : -1;
        art_ball(&model, &white, (ArtPlace){.at = {side * 0.19f, 0.48f, -0.43f}}, 0.14f, 10);
        art_ball(&model, &ink, (ArtPlace){.at = {side * 0.18f, 0.48f, -0.53f}}, 0.065f, 8);
        art_box(&model, &ink, (ArtPlace){.at = {side * 0.18f, 0.63f, -0.49f}, .turn = {0, 0, side * 22}},
                (TarnVec3){0.26f, 0.06f, 0.08f}, 0);
    }
    art_save_model(&model, "models/slime.glb");
}

ART(flag, "platformer") {
    static const TarnVec2 pennant[] = {{-0.01f, -0.36f}, {1.15f, 0}, {-0.01f, 0.36f}};
    ArtModel model = {0};
    art_cone(&model, &blue, (ArtPlace){0}, 0.4f, 0.3f, 0.2f, 12);
    art_cone(&model, &white, (ArtPlace){0}, 0.06f, 0.06f, 2.8f, 8);
    art_ball(&model, &gold, (ArtPlace){.at = {0, 2.9f, 0}}, 0.15f, 10);
    art_save_model(&model, "models/pole.glb");

    model = (ArtModel){0};
    art_prism(&model, &white, (ArtPlace){0}, pennant, TARN_COUNT(pennant), 0.05f, 0);
    art_save_model(&model, "models/flag.glb");
}

ART(signpost, "platformer") {
    static const TarnVec2 arrow[] = {{0, 0.2f}, {-0.22f, -0.14f}, {0.22f, -0.14f}};
    ArtModel model = {0};
    art_cone(&model, &wood, (ArtPlace){0}, 0.08f, 0.08f, 1.3f, 8);
    art_box(&model, &pale_wood, (ArtPlace){.at = {0, 0.92f, 0.08f}}, (TarnVec3){0.95f, 0.6f, 0.1f}, 0.04f);
    art_prism(&model, &red, (ArtPlace){.at = {0, 0.9f, 0.13f}}, arrow, TARN_COUNT(arrow), 0.02f, 0);
    art_save_model(&model, "models/sign.glb");
}
