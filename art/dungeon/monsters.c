// The skeleton, the wraith and the Warden. They share joints, and each has the clips Idle, Walk and Attack.
#include "dungeon/paints.h"

enum {
    ROOT,
    CHEST,
    HEAD,
    LEFT_ARM,
    RIGHT_ARM,
    LEFT_LEG,
    RIGHT_LEG
};

static const ArtJoint joints[] = {
    [ROOT] = {.name = "Root"},
    [CHEST] = {"Chest", ROOT, {0, 0.95f, 0}},
    [HEAD] = {"Head", CHEST, {0, 1.5f, 0}},
    [LEFT_ARM] = {"Left Arm", CHEST, {-0.26f, 1.42f, 0}},
    [RIGHT_ARM] = {"Right Arm", CHEST, {0.26f, 1.42f, 0}},
    [LEFT_LEG] = {"Left Leg", ROOT, {-0.12f, 0.88f, 0}},
    [RIGHT_LEG] = {"Right Leg", ROOT, {0.12f, 0.88f, 0}},
};

#define ON(joint_, x, y, z) ((ArtPlace){.at = {x, y, z}, .joint = (joint_)})

static float ease(float from, float to, float phase) {
    float share = tarn_clamp((phase - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static void idle(float phase, ArtPose *pose) {
    float sway = tarn_sin(2 * TARN_PI * phase);
    pose[CHEST].turn = (TarnVec3){-6 + 2 * sway, 0, 0};
    pose[HEAD].turn = (TarnVec3){0, 14 * sway, 5};
    pose[LEFT_ARM].turn = (TarnVec3){6, 0, -8 - 2 * sway};
    pose[RIGHT_ARM].turn = (TarnVec3){18, 0, 8 + 2 * sway};
}

static void walk(float phase, ArtPose *pose) {
    float stride = tarn_sin(2 * TARN_PI * phase);
    pose[ROOT].move.y = -0.06f * stride * stride;
    pose[CHEST].turn = (TarnVec3){-12, 9 * stride, 0};
    pose[HEAD].turn = (TarnVec3){10, -9 * stride, 0};
    pose[LEFT_ARM].turn = (TarnVec3){20 - 30 * stride, 0, -10};
    pose[RIGHT_ARM].turn = (TarnVec3){45 + 12 * stride, 0, 10};
    pose[LEFT_LEG].turn.x = 32 * stride;
    pose[RIGHT_LEG].turn.x = -32 * stride;
}

// The blow lands half way through.
static void attack(float phase, ArtPose *pose) {
    float fall = ease(0.42f, 0.52f, phase);
    float raised = ease(0, 0.25f, phase) - fall;
    float spent = fall - ease(0.7f, 1, phase);
    pose[ROOT].move.z = 0.1f * raised - 0.3f * spent;
    pose[CHEST].turn = (TarnVec3){14 * raised - 24 * spent, -22 * raised + 22 * spent, 0};
    pose[RIGHT_ARM].turn = (TarnVec3){20 + 140 * raised + 15 * spent, 0, 10};
    pose[LEFT_ARM].turn = (TarnVec3){50 * raised - 20 * spent, 0, -25};
    pose[LEFT_LEG].turn.x = 22 * spent;
    pose[RIGHT_LEG].turn.x = -22 * spent;
}

static const ArtClip clips[] = {{"Idle", 2.4f, idle}, {"Walk", 0.7f, walk}, {"Attack", 1, attack}};

static ArtModel rigged(void) {
    return (ArtModel){
        .joints = joints, .joint_count = TARN_COUNT(joints), .clips = clips, .clip_count = TARN_COUNT(clips)};
}

static void add_skull(ArtModel *model, const ArtPaint *eyes) {
    art_ball(model, &bone, ON(HEAD, 0, 1.7f, 0), 0.16f, 8);
    art_box(model, &bone, ON(HEAD, 0, 1.59f, -0.06f), SIZE(0.17f, 0.07f, 0.16f), 0);
    art_box(model, &hollow, ON(HEAD, 0, 1.545f, -0.055f), SIZE(0.15f, 0.03f, 0.15f), 0);
    art_box(model, &bone, ON(HEAD, 0, 1.515f, -0.06f), SIZE(0.15f, 0.035f, 0.16f), 0);
    for (int right = 0; right < 2; right++) {
        float side = right ? 1.0f : -1.0f;
        art_ball(model, &hollow, ON(HEAD, side * 0.062f, 1.69f, -0.108f), 0.052f, 6);
        art_box(model, eyes, ON(HEAD, side * 0.064f, 1.69f, -0.15f), SIZE(0.032f, 0.028f, 0.02f), 0);
    }
}

static void add_bones(ArtModel *model) {
    art_box(model, &bone, ON(CHEST, 0, 1.25f, 0.06f), SIZE(0.05f, 0.62f, 0.05f), 0);
    art_box(model, &bone, ON(CHEST, 0, 1.44f, 0), SIZE(0.54f, 0.05f, 0.07f), 0);
    for (int rib = 0; rib < 4; rib++) {
        ArtPlace place = {.at = {0, 1.35f - 0.08f * (float)rib, -0.01f}, .stretch = {1, 1, 0.7f}, .joint = CHEST};
        TarnVec2 band[] = {{0.2f - 0.018f * (float)rib, 0}, {0.2f - 0.018f * (float)rib, 0.04f}};
        art_lathe(model, &bone, place, band, TARN_COUNT(band), 8, ART_ROUND);
    }
    art_cone(model, &cloth, (ArtPlace){.at = {0, 0.66f, 0}, .stretch = {1, 1, 0.7f}}, 0.24f, 0.16f, 0.32f, 7);
    for (uint32_t right = 0; right < 2; right++) {
        float side = right ? 1.0f : -1.0f;
        art_cone(model, &bone, ON(LEFT_ARM + right, side * 0.27f, 1.12f, 0), 0.025f, 0.042f, 0.32f, 5);
        art_cone(model, &bone, ON(LEFT_ARM + right, side * 0.27f, 0.84f, 0), 0.022f, 0.04f, 0.29f, 5);
        art_box(model, &bone, ON(LEFT_ARM + right, side * 0.27f, 0.8f, 0), SIZE(0.07f, 0.1f, 0.09f), 0);
        art_cone(model, &bone, ON(LEFT_LEG + right, side * 0.12f, 0.46f, 0), 0.03f, 0.05f, 0.42f, 5);
        art_cone(model, &bone, ON(LEFT_LEG + right, side * 0.12f, 0.04f, 0), 0.026f, 0.052f, 0.43f, 5);
        art_box(model, &bone, ON(LEFT_LEG + right, side * 0.12f, 0.025f, -0.06f), SIZE(0.09f, 0.05f, 0.22f), 0);
    }
}

static void add_blade(ArtModel *model, const ArtPaint *paint, float length) {
    TarnVec2 blade[] = {{0.05f, 0}, {0.065f, length * 0.8f}, {0, length}};
    ArtPlace grip = {.at = {0.27f, 0.8f, -0.05f}, .turn = {-105, 0, 0}, .stretch = {0.3f, 1, 1}, .joint = RIGHT_ARM};
    art_lathe(model, paint, grip, blade, TARN_COUNT(blade), 4, ART_FACETED);
    art_box(model, &iron, ON(RIGHT_ARM, 0.27f, 0.8f, -0.07f), SIZE(0.04f, 0.22f, 0.035f), 0);
}

ART(skeleton, "dungeon") {
    ArtModel model = rigged();
    add_skull(&model, &coals);
    add_bones(&model);
    add_blade(&model, &steel, 0.75f);
    art_save_model(&model, "models/skeleton.glb");
}

ART(warden, "dungeon") {
    ArtModel model = rigged();
    add_skull(&model, &coals);
    add_bones(&model);
    add_blade(&model, &coals, 0.95f);
    art_cone(&model, &gold, ON(HEAD, 0, 1.77f, 0), 0.15f, 0.17f, 0.07f, 7);
    for (int spike = 0; spike < 7; spike++) {
        float angle = (float)spike * 2 * TARN_PI / 7;
        art_cone(&model, &gold, ON(HEAD, 0.14f * tarn_sin(angle), 1.83f, 0.14f * tarn_cos(angle)), 0.035f, 0, 0.14f, 4);
    }
    art_ball(&model, &coals, ON(CHEST, 0, 1.27f, -0.02f), 0.1f, 6);
    art_box(&model, &cloth, (ArtPlace){.at = {0, 0.9f, 0.24f}, .turn = {-10, 0, 0}, .joint = CHEST},
            SIZE(0.62f, 1.15f, 0.03f), 0);
    for (uint32_t right = 0; right < 2; right++) {
        float side = right ? 1.0f : -1.0f;
        art_ball(&model, &iron, (ArtPlace){.at = {side * 0.3f, 1.45f, 0}, .stretch = {1, 0.7f, 1}, .joint = CHEST},
                 0.17f, 6);
        art_cone(&model, &iron, ON(LEFT_LEG + right, side * 0.12f, 0.04f, 0), 0.06f, 0.09f, 0.42f, 6);
    }
    art_save_model(&model, "models/warden.glb");
}

ART(wraith, "dungeon") {
    static const ArtPaint robe = {"Robe", 0x54408c, .gloss = 0.2f, .glow = 0.08f};
    static const ArtPaint witchlight = {"Witchlight", 0x80ff90, .glow = 4};
    static const TarnVec2 gown[] = {{0, 0.15f}, {0.34f, 0.45f}, {0.2f, 1.05f}, {0.3f, 1.42f}, {0.1f, 1.55f}};
    static const TarnVec2 hood[] = {{0.16f, -0.2f}, {0.22f, 0}, {0.15f, 0.18f}, {0, 0.38f}};
    ArtModel model = rigged();
    add_skull(&model, &witchlight);
    art_lathe(&model, &robe, (ArtPlace){.stretch = {1, 1, 0.75f}, .joint = CHEST}, gown, TARN_COUNT(gown), 7,
              ART_FACETED);
    art_lathe(&model, &robe, (ArtPlace){.at = {0, 1.7f, 0.1f}, .turn = {-12, 0, 0}, .joint = HEAD}, hood,
              TARN_COUNT(hood), 7, ART_FACETED);
    art_cone(&model, &robe, ON(LEFT_ARM, -0.3f, 0.88f, 0), 0.12f, 0.06f, 0.56f, 6);
    art_cone(&model, &robe, ON(RIGHT_ARM, 0.3f, 0.88f, 0), 0.12f, 0.06f, 0.56f, 6);
    art_ball(&model, &bone, ON(LEFT_ARM, -0.3f, 0.84f, 0), 0.05f, 6);
    art_ball(&model, &witchlight, ON(RIGHT_ARM, 0.3f, 0.78f, 0), 0.09f, 8);
    art_save_model(&model, "models/wraith.glb");
}
