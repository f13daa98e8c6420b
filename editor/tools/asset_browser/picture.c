#include "tools/asset_browser/picture.h"

#include "asset/art_types.h"
#include "particles/effects.h"
#include "render/draw_list.h"
#include "render/geometry.h"
#include "render/view.h"
#include "tools/asset_browser/sound.h"
#include "tools/stage/scenery.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/scene.h>

#define BACKGROUND TARN_STUDIO_BACKGROUND
#define WAVE_COLOR 0x6fb3f2ffu
#define CHECKER_SIZE 8

bool tarn_picture_orbits(const char *type) {
    return tarn_text_equal(type, "model") || tarn_text_equal(type, "prefab") || tarn_text_equal(type, "material") ||
           tarn_text_equal(type, "particles");
}

bool tarn_picture_exists_for(const char *type) {
    return tarn_picture_orbits(type) || tarn_text_equal(type, "texture") || tarn_text_equal(type, "sound") ||
           tarn_text_equal(type, "font") || tarn_text_equal(type, "gradient");
}

void tarn_picture_subject_clear(TarnPictureSubject *subject) {
    if (subject->world) {
        tarn_world_destroy(subject->world);
    }
    tarn_asset_release(subject->assets, subject->handle);
    *subject = (TarnPictureSubject){0};
}

void tarn_picture_subject_set(TarnPictureSubject *subject, TarnAssets *assets, const TarnAssetEntry *entry) {
    tarn_picture_subject_clear(subject);
    subject->assets = assets;
    subject->entry = *entry;
    subject->handle =
        tarn_asset_acquire(assets, (TarnAssetRef){entry->id, entry->path, NULL}, tarn_asset_type_find(entry->type));
}

static bool build_scene(TarnPictureSubject *subject, TarnError *error) {
    TarnAssetRef asset = {subject->entry.id, subject->entry.path, NULL};
    tarn_scenery_build(subject->world, (TarnScenery){.sky = TARN_SCENERY_STUDIO});
    return !tarn_entity_is_null(tarn_scenery_spawn_asset(subject->world, asset, TARN_NO_ENTITY, error));
}

// By the sphere around the subject, so that it keeps its size as it turns.
static TarnView orbit_view(const TarnPictureSubject *subject, TarnPictureView picture, float aspect) {
    TarnAabb box = tarn_subtree_bounds(subject->world, TARN_NO_ENTITY);
    box = tarn_aabb_is_empty(box) ? tarn_particles_bounds(subject->world) : box;
    box = tarn_aabb_is_empty(box) ? (TarnAabb){{-1, -1, -1}, {1, 1, 1}} : box;
    float radius = tarn_text_equal(subject->entry.type, "material")
                       ? 0.56f
                       : tarn_max(tarn_vec3_length(tarn_vec3_subtract(box.max, box.min)) / 2, 1e-4f);
    float fov = 0.5f;
    float distance = radius / sinf(atanf(tanf(fov / 2) * tarn_min(aspect, 1))) / picture.zoom;
    TarnQuat rotation = tarn_quat_multiply(tarn_quat_from_axis_angle((TarnVec3){0, 1, 0}, picture.yaw),
                                           tarn_quat_from_axis_angle((TarnVec3){1, 0, 0}, picture.pitch));
    TarnView view = tarn_view_at(
        tarn_vec3_add(tarn_aabb_center(box), tarn_quat_rotate(rotation, (TarnVec3){0, 0, distance})), rotation);
    view.lens.fov = fov;
    view.lens.near = tarn_max(distance - radius * 2, distance / 100);
    view.lens.far = distance + radius * 2;
    view.interactive = picture.is_moving;
    if (picture.is_thumbnail && !tarn_text_equal(subject->entry.type, "material")) {
        tarn_view_frame(&view, box, (TarnVec2){aspect, 1});
    }
    tarn_scenery_face(subject->world, rotation);
    return view;
}

static bool draw_scene(TarnPictureSubject *subject, TarnPictureView picture, TarnTarget *target, TarnError *error) {
    uint64_t version = tarn_asset_version(subject->assets, subject->handle);
    if (subject->world && subject->world_version != version) {
        tarn_world_destroy(subject->world);
        subject->world = NULL;
    }
    if (!subject->world) {
        subject->world = tarn_world_create(&(TarnWorldDescription){.assets = subject->assets});
        subject->world_version = version;
        if (!build_scene(subject, error)) {
            return false;
        }
    }
    tarn_world_update_transforms(subject->world);
    TarnView view = orbit_view(subject, picture, (float)tarn_target_width(target) / (float)tarn_target_height(target));
    return tarn_render_view(subject->world, &view, target, error);
}

typedef struct Canvas {
    uint8_t *pixels;
    uint32_t width;
    uint32_t height;
} Canvas;

static void put_pixel(const Canvas *canvas, uint32_t x, uint32_t y, TarnRgba color) {
    uint8_t bytes[] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), 255};
    memcpy(canvas->pixels + ((size_t)y * canvas->width + x) * 4, bytes, 4);
}

static TarnRgba texel_at(const TarnTexture *texture, const TarnTextureLevel *level, uint32_t x, uint32_t y) {
    const uint8_t *bytes = level->pixels + ((size_t)y * level->width + x) * tarn_texture_pixel_size(texture->format);
    if (texture->format == TARN_TEXTURE_RGBA8) {
        return (TarnRgba)bytes[0] << 24 | (TarnRgba)bytes[1] << 16 | (TarnRgba)bytes[2] << 8 | bytes[3];
    }
    uint16_t halves[4];
    memcpy(halves, bytes, sizeof(halves));
    float values[4];
    for (int i = 0; i < 4; i++) {
        values[i] = tarn_min(tarn_max(tarn_half_to_float(halves[i]), 0), 1);
    }
    return tarn_rgba_from_color((TarnColor){values[0], values[1], values[2], values[3]});
}

static TarnRgba show_channels(TarnRgba texel, TarnChannels channels, uint32_t x, uint32_t y) {
    if (channels == TARN_CHANNELS_COLOR) {
        return texel;
    }
    if (channels == TARN_CHANNELS_ALL) {
        TarnRgba checker = (x / CHECKER_SIZE + y / CHECKER_SIZE) % 2 ? 0x666666ffu : 0x999999ffu;
        return tarn_rgba_mix(checker, texel | 0xff, (float)(texel & 0xff) / 255);
    }
    return ((texel >> (8 * (TARN_CHANNELS_ALPHA - channels))) & 0xff) * 0x01010101u;
}

static void paint_texture(const Canvas *canvas, const TarnTexture *texture, TarnChannels channels) {
    float scale =
        tarn_min((float)canvas->width / (float)texture->width, (float)canvas->height / (float)texture->height);
    uint32_t width = (uint32_t)tarn_min(tarn_max((float)texture->width * scale + 0.5f, 1), (float)canvas->width);
    uint32_t height = (uint32_t)tarn_min(tarn_max((float)texture->height * scale + 0.5f, 1), (float)canvas->height);
    const TarnTextureLevel *level = texture->levels;
    while (level + 1 < texture->levels + texture->level_count && level[1].width >= width) {
        level++;
    }
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            TarnRgba texel = texel_at(texture, level, x * level->width / width, y * level->height / height);
            put_pixel(canvas, x + (canvas->width - width) / 2, y + (canvas->height - height) / 2,
                      show_channels(texel, channels, x, y));
        }
    }
}

static void paint_waveform(const Canvas *canvas, const TarnSound *sound) {
    float *peaks = TARN_NEW_ARRAY(float, canvas->width);
    tarn_sound_peaks(sound, peaks, canvas->width);
    for (uint32_t x = 0; x < canvas->width; x++) {
        uint32_t middle = canvas->height / 2;
        uint32_t reach = (uint32_t)((float)middle * 0.9f * peaks[x]);
        for (uint32_t y = middle - reach; y <= middle + reach; y++) {
            put_pixel(canvas, x, y, WAVE_COLOR);
        }
    }
    tarn_free(peaks);
}

static void paint_gradient(const Canvas *canvas, const TarnGradient *gradient) {
    for (uint32_t x = 0; x < canvas->width; x++) {
        TarnRgba color = tarn_rgba_from_color(tarn_gradient_at(gradient, ((float)x + 0.5f) / (float)canvas->width));
        for (uint32_t y = canvas->height / 4; y < canvas->height * 3 / 4; y++) {
            put_pixel(canvas, x, y, show_channels(color, TARN_CHANNELS_ALL, x, y));
        }
    }
}

static bool draw_flat(const TarnPictureSubject *subject, TarnChannels channels, TarnTarget *target, TarnError *error) {
    Canvas canvas = {.width = tarn_target_width(target), .height = tarn_target_height(target)};
    canvas.pixels = tarn_allocate((size_t)canvas.width * canvas.height * 4);
    for (uint32_t y = 0; y < canvas.height; y++) {
        for (uint32_t x = 0; x < canvas.width; x++) {
            put_pixel(&canvas, x, y, BACKGROUND);
        }
    }
    const TarnTexture *texture = tarn_asset_data(subject->assets, subject->handle, &tarn_texture_type);
    const TarnSound *sound = tarn_asset_data(subject->assets, subject->handle, &tarn_sound_type);
    const TarnGradient *gradient = tarn_asset_data(subject->assets, subject->handle, &tarn_gradient_type);
    if (texture) {
        paint_texture(&canvas, texture, channels);
    } else if (gradient) {
        paint_gradient(&canvas, gradient);
    } else if (sound) {
        paint_waveform(&canvas, sound);
    }
    bool written = tarn_target_write(target, canvas.pixels, error);
    tarn_free(canvas.pixels);
    return written;
}

static bool draw_font(const TarnPictureSubject *subject, bool is_large, TarnTarget *target, TarnError *error) {
    const TarnBuffer *file = tarn_asset_data(subject->assets, subject->handle, tarn_asset_type_find("font"));
    TarnFonts *fonts = tarn_fonts_create();
    tarn_fonts_use_system_fonts(fonts, false);
    TarnTextStyle style = {.wrap_width = (float)tarn_target_width(target), .align = TARN_ALIGN_CENTER};
    bool drawn = tarn_fonts_add(fonts, subject->entry.path, tarn_buffer_text(file), file->size, &style.font, error);
    if (drawn) {
        float height = (float)tarn_target_height(target);
        style.size = is_large ? tarn_min(height / 8, style.wrap_width / 16) : height / 2;
        const char *text =
            is_large ? "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm\nnopqrstuvwxyz\n0123456789 ?!&" : "Ag";
        TarnDrawList list = {0};
        tarn_draw_begin(&list, fonts, style.wrap_width, height, 1);
        float text_height = tarn_draw_text(&list, (TarnVec2){0, 0}, text, style, 0).y;
        tarn_draw_rect(&list, (TarnRect){0, 0, style.wrap_width, height}, 0, BACKGROUND);
        tarn_draw_text(&list, (TarnVec2){0, (height - text_height) / 2}, text, style, 0xe8eaeeffu);
        drawn = tarn_target_draw(target, &list, error);
        tarn_draw_free(&list);
    }
    tarn_fonts_destroy(fonts);
    return drawn;
}

bool tarn_picture_draw(TarnPictureSubject *subject, TarnPictureView view, TarnTarget *target, TarnError *error) {
    if (!tarn_asset_wait(subject->assets, subject->handle, error)) {
        return false;
    }
    if (tarn_picture_orbits(subject->entry.type)) {
        return draw_scene(subject, view, target, error);
    }
    if (tarn_text_equal(subject->entry.type, "font")) {
        return draw_font(subject, !view.is_thumbnail, target, error);
    }
    return draw_flat(subject, view.channels, target, error);
}
