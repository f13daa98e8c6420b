#include "asset/assets.h"
#include "game_ui/local.h"

#define MISSING_COLOR 0xFF00FFFFu

// Where the three slices along one axis meet, on the screen and in the texture.
typedef struct Cuts {
    float pixels[4];
    float texture[4];
} Cuts;

static Cuts cut(const TarnGuiNode *node, TarnRect rect, float texels, int axis) {
    const TarnGuiImage *image = node->image;
    float start = axis == 0 ? rect.x : rect.y;
    float length = axis == 0 ? rect.width : rect.height;
    float first = axis == 0 ? image->region.x : image->region.y;
    float last = first + (axis == 0 ? image->region.z : image->region.w);
    float before = axis == 0 ? image->slices.x : image->slices.y;
    float after = axis == 0 ? image->slices.z : image->slices.w;
    // Slices that are too wide for the texture, or for the element, shrink in proportion.
    float kept = tarn_min((last - first) * texels / tarn_max(before + after, 1e-3f), 1);
    before *= kept;
    after *= kept;
    float scale = tarn_min(image->scale * node->scale, length / tarn_max(before + after, 1e-3f));
    return (Cuts){
        {roundf(start), roundf(start + before * scale), roundf(start + length - after * scale), roundf(start + length)},
        {first, first + before / texels, last - after / texels, last},
    };
}

void tarn_gui_draw_image(TarnWorld *world, TarnDrawList *list, const TarnGuiNode *node, TarnRgba tint) {
    GuiPicture *picture = tarn_gui_picture(world, node->image);
    if (picture && picture->texture) {
        uint64_t version = tarn_asset_version(tarn_world_assets(world), picture->handle);
        if (picture->uploaded_version != version || !picture->uploaded) {
            tarn_shared_texture_release(picture->uploaded);
            picture->uploaded = tarn_shared_texture_acquire(picture->texture, true);
            picture->uploaded_version = version;
        }
    }
    if (!picture || !picture->texture || !picture->uploaded) {
        tarn_draw_rect(list, node->rect, 0, picture ? tarn_rgba_fade(MISSING_COLOR, node->opacity) : tint);
        return;
    }
    TarnVec2 texels = {(float)picture->texture->width, (float)picture->texture->height};
    TarnVec2 shown = {texels.x * node->image->region.z, texels.y * node->image->region.w};
    TarnRect rect = node->rect;
    if (node->image->keep_aspect && shown.x > 0 && shown.y > 0) {
        float scale = tarn_min(rect.width / shown.x, rect.height / shown.y);
        rect = tarn_rect_inset(rect, (rect.width - shown.x * scale) / 2, (rect.height - shown.y * scale) / 2);
    }
    Cuts x = cut(node, rect, texels.x, 0);
    Cuts y = cut(node, rect, texels.y, 1);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            TarnRect part = {x.pixels[column], y.pixels[row], x.pixels[column + 1] - x.pixels[column],
                             y.pixels[row + 1] - y.pixels[row]};
            TarnRect uv = {x.texture[column], y.texture[row], x.texture[column + 1] - x.texture[column],
                           y.texture[row + 1] - y.texture[row]};
            if (!tarn_rect_is_empty(part)) {
                tarn_draw_image(list, part, &picture->uploaded->texture, uv, tint);
            }
        }
    }
}
