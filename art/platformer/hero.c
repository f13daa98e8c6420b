// Pip the fox: one skinned mesh and its clips.
#include "kit/model.h"

// Each right limb follows its left one.
enum {
    ROOT,
    BODY,
    HEAD,
    TAIL,
    TAIL_TIP,
    SCARF,
    LEFT_EAR,
    RIGHT_EAR,
    LEFT_ARM,
    RIGHT_ARM,
    LEFT_LEG,
    RIGHT_LEG
};

static const ArtJoint joints[] = {
    {"Root", ROOT, {0, 0, 0}},
    {"Body", ROOT, {0, 0.5f, 0}},
    {"Head", BODY, {0, 0.76f, 0}},
    {"Tail", BODY, {0, 0.4f, 0.16f}},
    {"Tail Tip", TAIL, {0, 0.48f, 0.46f}},
    {"Scarf", BODY, {0, 0.74f, 0.18f}},
    {"Left Ear", HEAD, {-0.19f, 1.22f, 0}},
    {"Right Ear", HEAD, {0.19f, 1.22f, 0}},
    {"Left Arm", BODY, {-0.22f, 0.66f, 0}},
    {"Right Arm", BODY, {0.22f, 0.66f, 0}},
    {"Left Leg", BODY, {-0.12f, 0.34f, 0}},
    {"Right Leg", BODY, {0.12f, 0.34f, 0}},
};

static const ArtPaint fur = {.name = "Fur", .color = 0xFF7F24, .gloss = 0.2f};
static const ArtPaint cream = {.name = "Cream", .color = 0xFFF4DF, .gloss = 0.2f};
static const ArtPaint dark = {.name = "Dark", .color = 0x43262A, .gloss = 0.5f};
static const ArtPaint cloth = {.name = "Scarf", .color = 0x1F7FF0, .gloss = 0.2f};

static void add_side(ArtModel *model, uint32_t right) {
    float side = right ? 1 : -1;
    ArtPlace ear = {.at = {side * 0.19f, 1.2f, 0}, .turn = {0, 0, side * -18}, .stretch = {1, 1, 0.6f}};
    ear.joint = LEFT_EAR + right;
    art_cone(model, &fur, ear, 0.15f, 0.015f, 0.34f, 8);
    ear.at.z = -0.045f;
    art_cone(model, &dark, ear, 0.1f, 0.01f, 0.26f, 8);
    art_ball(model, &dark, (ArtPlace){.at = {side * 0.13f, 1.06f, -0.275f}, .stretch = {1, 1.5f, 0.7f}, .joint = HEAD},
             0.045f, 8);
    art_ball(model, &cream, (ArtPlace){.at = {side * 0.14f, 1.09f, -0.302f}, .joint = HEAD}, 0.015f, 6);
    art_ball(model, &cream, (ArtPlace){.at = {side * 0.19f, 0.9f, -0.11f}, .stretch = {1.3f, 0.8f, 1}, .joint = HEAD},
             0.15f, 10);
    uint32_t arm = LEFT_ARM + right;
    art_ball(model, &fur, (ArtPlace){.at = {side * 0.26f, 0.56f, 0}, .stretch = {1, 2.1f, 1}, .joint = arm}, 0.07f, 8);
    art_ball(model, &dark, (ArtPlace){.at = {side * 0.27f, 0.41f, 0}, .joint = arm}, 0.075f, 8);
    uint32_t leg = LEFT_LEG + right;
    art_ball(model, &fur, (ArtPlace){.at = {side * 0.12f, 0.23f, 0}, .stretch = {1, 1.9f, 1}, .joint = leg}, 0.09f, 8);
    art_ball(model, &dark, (ArtPlace){.at = {side * 0.12f, 0.07f, -0.04f}, .stretch = {1, 0.75f, 1.5f}, .joint = leg},
             0.1f, 10);
}

// The same turn for both limbs of a pair, mirrored.
static void turn_pair(ArtPose *poses, uint32_t left, float forward, float outward) {
    poses[left].turn = (TarnVec3){forward, 0, -outward};
    poses[left + 1].turn = (TarnVec3){forward, 0, outward};
}

static float wave(float phase) {
    return tarn_sin(2 * TARN_PI * phase);
}

static void idle(float phase, ArtPose *poses) {
    poses[BODY].grow.y = 0.025f * wave(2 * phase);
    poses[HEAD].turn = (TarnVec3){2 * wave(2 * phase), 14 * wave(phase), 3 * wave(phase)};
    poses[TAIL].turn = (TarnVec3){-15, 24 * wave(2 * phase), 0};
    poses[TAIL_TIP].turn.y = 24 * wave(2 * phase - 0.2f);
    poses[SCARF].turn.x = 55;
    turn_pair(poses, LEFT_ARM, 0, 14 + 4 * wave(2 * phase));
    turn_pair(poses, LEFT_EAR, 0, -5 * wave(2 * phase));
}

static void run(float phase, ArtPose *poses) {
    float stride = wave(phase);
    poses[BODY].move.y = 0.09f * stride * stride;
    poses[BODY].turn = (TarnVec3){-14, 9 * stride, 0};
    poses[HEAD].turn = (TarnVec3){10, -7 * stride, 0};
    poses[TAIL].turn = (TarnVec3){10 * wave(2 * phase), 16 * stride, 0};
    poses[TAIL_TIP].turn = (TarnVec3){16 * wave(2 * phase - 0.2f), 18 * wave(phase - 0.2f), 0};
    poses[SCARF].turn.x = 14 * wave(2 * phase);
    poses[LEFT_LEG].turn.x = 62 * stride;
    poses[RIGHT_LEG].turn.x = -62 * stride;
    poses[LEFT_ARM].turn = (TarnVec3){-65 * stride, 0, -22};
    poses[RIGHT_ARM].turn = (TarnVec3){65 * stride, 0, 22};
    turn_pair(poses, LEFT_EAR, 20 + 10 * wave(2 * phase), 0);
}

static void jump(float phase, ArtPose *poses) {
    poses[HEAD].turn.x = 12;
    poses[TAIL].turn.x = 25 + 15 * phase;
    poses[SCARF].turn.x = 50;
    poses[LEFT_LEG].turn.x = 45 + 20 * phase;
    poses[RIGHT_LEG].turn.x = -35;
    poses[LEFT_ARM].turn = (TarnVec3){-45, 0, -30};
    poses[RIGHT_ARM].turn.z = 115 + 15 * phase;
    turn_pair(poses, LEFT_EAR, 30, -10);
}

static void fall(float phase, ArtPose *poses) {
    poses[HEAD].turn.x = -10;
    poses[TAIL].turn.x = -40;
    poses[TAIL_TIP].turn.x = -20 + 8 * wave(phase);
    poses[SCARF].turn.x = -30 + 14 * wave(phase);
    poses[LEFT_LEG].turn = (TarnVec3){22 * wave(phase), 0, -14};
    poses[RIGHT_LEG].turn = (TarnVec3){-22 * wave(phase), 0, 14};
    turn_pair(poses, LEFT_ARM, 0, 105 + 18 * wave(phase));
}

static void flip(float phase, ArtPose *poses) {
    poses[BODY].turn.x = -360 * phase * (2 - phase);
    turn_pair(poses, LEFT_LEG, 70, 0);
    turn_pair(poses, LEFT_ARM, 60, 10);
}

static void hurt(float phase, ArtPose *poses) {
    poses[BODY].turn.x = 35 * (1 - phase * phase);
    poses[HEAD].turn.y = 20 * wave(2 * phase);
    turn_pair(poses, LEFT_LEG, 50, 15);
    turn_pair(poses, LEFT_ARM, 70, 45);
    turn_pair(poses, LEFT_EAR, 0, -50);
}

static void cheer(float phase, ArtPose *poses) {
    float hop = 4 * phase * (1 - phase);
    poses[BODY].move.y = 0.35f * hop;
    poses[HEAD].turn.x = 14 * hop;
    poses[TAIL].turn = (TarnVec3){-20, 35 * wave(2 * phase), 0};
    poses[SCARF].turn.x = 45;
    turn_pair(poses, LEFT_LEG, 0, 25 * hop);
    turn_pair(poses, LEFT_ARM, 0, 70 + 55 * hop);
}

ART(fox, "platformer") {
    static const ArtClip clips[] = {{"Idle", 3, idle},      {"Run", 0.42f, run},  {"Jump", 0.3f, jump},
                                    {"Fall", 0.3f, fall},   {"Flip", 0.6f, flip}, {"Hurt", 0.45f, hurt},
                                    {"Cheer", 0.55f, cheer}};
    ArtModel model = {
        .joints = joints, .joint_count = TARN_COUNT(joints), .clips = clips, .clip_count = TARN_COUNT(clips)};
    art_ball(&model, &fur, (ArtPlace){.at = {0, 0.52f, 0}, .stretch = {1, 1.2f, 0.9f}, .joint = BODY}, 0.24f, 14);
    art_ball(&model, &cream, (ArtPlace){.at = {0, 0.5f, -0.09f}, .stretch = {1, 1.2f, 0.85f}, .joint = BODY}, 0.17f,
             10);
    art_ball(&model, &fur, (ArtPlace){.at = {0, 1.01f, 0}, .stretch = {1.12f, 0.95f, 1}, .joint = HEAD}, 0.31f, 18);
    art_ball(&model, &cream, (ArtPlace){.at = {0, 0.92f, -0.26f}, .stretch = {1.1f, 0.8f, 1.3f}, .joint = HEAD}, 0.12f,
             10);
    art_ball(&model, &dark, (ArtPlace){.at = {0, 0.95f, -0.41f}, .joint = HEAD}, 0.042f, 8);
    art_ring(&model, &cloth, (ArtPlace){.at = {0, 0.73f, 0}, .joint = BODY}, 0.17f, 0.07f, 12);
    art_box(&model, &cloth, (ArtPlace){.at = {0.07f, 0.74f, 0.34f}, .turn = {0, 14, 0}, .joint = SCARF},
            (TarnVec3){0.15f, 0.04f, 0.34f}, 0.015f);
    art_ball(&model, &fur,
             (ArtPlace){.at = {0, 0.45f, 0.39f}, .turn = {-15, 0, 0}, .stretch = {1, 1, 1.7f}, .joint = TAIL}, 0.15f,
             10);
    art_ball(&model, &cream,
             (ArtPlace){.at = {0, 0.52f, 0.59f}, .turn = {-25, 0, 0}, .stretch = {1, 1, 1.6f}, .joint = TAIL_TIP},
             0.11f, 10);
    add_side(&model, 0);
    add_side(&model, 1);
    art_save_model(&model, "models/fox.glb");
}
