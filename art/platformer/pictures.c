// The textures, the HUD's icons and the game's own.
#include "kit/picture.h"

static const TarnColor clear = {1, 1, 1, 0};

static TarnColor checks(float x, float y) {
    return art_color((x < 0.5f) == (y < 0.5f) ? 0xFFFFFF : 0xEAF0E6);
}

static TarnColor bricks(float x, float y) {
    float row = floorf(y * 4);
    float along = x * 2 + row / 2;
    bool is_mortar = fabsf(y * 4 - row - 0.5f) > 0.45f || fabsf(along - floorf(along) - 0.5f) > 0.475f;
    float shade = art_chance((int32_t)along % 2, (int32_t)row, 3);
    return is_mortar ? art_color(0xB9A495) : art_mix(art_color(0xFFFFFF), art_color(0xE6D6C8), shade);
}

static bool in_oval(float x, float y, float across, float down) {
    return hypotf(x / across, y / down) < 1;
}

static bool in_heart(float x, float y, float size) {
    float across = fabsf(x - 0.5f) / size;
    float up = (0.52f - y) / size;
    // A square on its corner, with a disc on each upper side.
    return across + fabsf(up) < 1 || in_oval(across - 0.5f, up - 0.5f, 0.7071f, 0.7071f);
}

static TarnColor heart(float x, float y) {
    y -= 0.03f;
    if (in_heart(x, y, 0.32f)) {
        return art_color(in_oval(x - 0.3f, y - 0.3f, 0.07f, 0.06f) ? 0xFFC4CC : 0xFF3D5A);
    }
    return in_heart(x, y - 0.015f, 0.405f) ? art_color(0xFFFFFF) : clear;
}

static TarnColor coin(float x, float y) {
    float out = hypotf(x - 0.5f, y - 0.5f);
    if (out > 0.41f) {
        return out < 0.48f ? art_color(0xFFFFFF) : clear;
    }
    bool is_groove = (out > 0.28f && out < 0.33f) || in_oval(x - 0.5f, y - 0.5f, 0.05f, 0.17f);
    return art_color(is_groove ? 0xE8900C : 0xFFCE2E);
}

static TarnColor fox_face(float x, float y) {
    float across = fabsf(x - 0.5f);
    if (in_oval(across - 0.13f, y - 0.55f, 0.032f, 0.05f) || in_oval(across, y - 0.68f, 0.045f, 0.035f)) {
        return art_color(0x43262A);
    }
    if (in_oval(across, y - 0.58f, 0.35f, 0.28f)) {
        return art_color(in_oval(across - 0.2f, y - 0.78f, 0.26f, 0.17f) ? 0xFFF4DF : 0xFF7F24);
    }
    float ear = (y - 0.1f) * 0.42f - fabsf(across - 0.22f);
    if (ear > 0 && y < 0.5f && across < 0.33f) {
        return art_color(ear > 0.05f ? 0x43262A : 0xFF7F24);
    }
    bool on_tile = hypotf(tarn_max(across - 0.3f, 0), tarn_max(fabsf(y - 0.5f) - 0.3f, 0)) < 0.2f;
    return on_tile ? art_mix(art_color(0x2F8CF0), art_color(0x9FE3FF), y) : clear;
}

ART(platformer_pictures, "platformer") {
    art_save_picture("models/checks.png", 128, checks);
    art_save_picture("models/bricks.png", 128, bricks);
    art_save_picture("ui/heart.png", 96, heart);
    art_save_picture("ui/coin.png", 96, coin);
    art_save_picture("ui/icon.png", 128, fox_face);
}
