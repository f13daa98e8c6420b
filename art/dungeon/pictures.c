// The stone that covers walls and floors, and the pictures of the HUD.
#include "kit/picture.h"

typedef struct Stone {
    float inside; // 0 in the mortar, and 1 on the face
    float shade;  // the same all over one stone
} Stone;

// Courses of blocks, each shifted along by its own amount.
static Stone stone_at(float x, float y, int32_t columns, int32_t rows) {
    float down = y + (art_noise(x, y, 8, 3, 1) - 0.5f) * 0.022f;
    down = (down - floorf(down)) * (float)rows;
    int32_t row = (int32_t)down % rows;
    float along = x + (art_noise(x, y, 8, 3, 5) - 0.5f) * 0.022f +
                  (0.5f * (float)row + 0.3f * art_chance(row, 0, 2)) / (float)columns;
    along = (along - floorf(along)) * (float)columns;
    float to_side = (0.5f - fabsf(along - floorf(along) - 0.5f)) / (float)columns;
    float to_bed = (0.5f - fabsf(down - floorf(down) - 0.5f)) / (float)rows;
    return (Stone){art_ramp(0.002f, 0.016f, to_side) * art_ramp(0.002f, 0.016f, to_bed),
                   art_chance((int32_t)along % columns, row, 3)};
}

static TarnColor stone_color(Stone stone, float x, float y, uint32_t dark, uint32_t light) {
    TarnColor face = art_mix(art_color(dark), art_color(light), 0.5f * stone.shade + 0.6f * art_noise(x, y, 8, 4, 7));
    face = art_mix(face, art_color(0x4c5c3c), 0.6f * art_ramp(0.58f, 0.8f, art_noise(x, y, 4, 4, 11)));
    return art_mix(art_color(0x34312f), face, stone.inside);
}

static float stone_height(Stone stone, float x, float y) {
    return 0.009f * stone.inside * (0.6f + 0.6f * stone.shade) + 0.014f * art_noise(x, y, 8, 3, 13);
}

static TarnColor bricks(float x, float y) {
    return stone_color(stone_at(x, y, 4, 8), x, y, 0x565860, 0x9a968e);
}

static float bricks_height(float x, float y) {
    return stone_height(stone_at(x, y, 4, 8), x, y);
}

static TarnColor flags(float x, float y) {
    return stone_color(stone_at(x, y, 4, 4), x, y, 0x504c4a, 0x8c8478);
}

static float flags_height(float x, float y) {
    return stone_height(stone_at(x, y, 4, 4), x, y);
}

static TarnColor white(float alpha) {
    return (TarnColor){1, 1, 1, alpha};
}

static TarnColor key(float x, float y) {
    bool bow = fabsf(hypotf(x - 0.5f, y - 0.26f) - 0.16f) < 0.06f;
    bool shaft = fabsf(x - 0.5f) < 0.055f && y > 0.42f && y < 0.96f;
    bool teeth = x > 0.5f && x < 0.74f && (fabsf(y - 0.73f) < 0.045f || fabsf(y - 0.89f) < 0.045f);
    return white(bow || shaft || teeth);
}

static TarnColor flask(float x, float y) {
    float from_middle = hypotf(x - 0.5f, y - 0.63f);
    bool neck = fabsf(x - 0.5f) < 0.11f && y > 0.06f && y < 0.4f;
    TarnColor color = art_color(y < 0.18f ? 0xa87848 : from_middle < 0.28f && y > 0.5f ? 0xe83040 : 0xc8d4e0);
    color.a = neck || from_middle < 0.33f;
    return color;
}

static TarnColor coin(float x, float y) {
    float from_middle = hypotf(x - 0.5f, y - 0.5f);
    TarnColor color = art_color(fabsf(from_middle - 0.27f) < 0.03f ? 0xb07820 : 0xf4c450);
    color.a = from_middle < 0.4f;
    return color;
}

static TarnColor edges(float x, float y) {
    return white(art_ramp(0.2f, 0.72f, hypotf(x - 0.5f, y - 0.5f)));
}

// A flame in an archway.
static TarnColor icon(float x, float y) {
    float arch = hypotf(x - 0.5f, tarn_min(y - 0.48f, 0));
    float sway = 0.05f * tarn_sin(y * 12) * art_ramp(0.75f, 0.3f, y);
    float flame = hypotf((x - 0.5f - sway) * (1 + 3 * art_ramp(0.72f, 0.1f, y)), (y - 0.7f) * (y < 0.7f ? 0.42f : 1));
    TarnColor color = art_mix(art_color(0x70300f), art_color(0x14121c), art_ramp(0.1f, 0.34f, flame));
    color = flame < 0.18f ? art_mix(art_color(0xfff0b0), art_color(0xff6a1c), flame / 0.18f) : color;
    color = arch > 0.33f ? art_color(0x77757c) : color;
    color.a = arch < 0.45f && y < 0.96f;
    return color;
}

ART(dungeon_pictures, "dungeon") {
    art_save_picture("textures/bricks.png", 256, bricks);
    art_save_normal_map("textures/bricks_normal.png", 256, bricks_height);
    art_save_picture("textures/flags.png", 256, flags);
    art_save_normal_map("textures/flags_normal.png", 256, flags_height);
    art_save_picture("ui/key.png", 64, key);
    art_save_picture("ui/potion.png", 64, flask);
    art_save_picture("ui/coin.png", 64, coin);
    art_save_picture("ui/edges.png", 128, edges);
    art_save_picture("ui/icon.png", 128, icon);
}
