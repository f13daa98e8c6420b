#include "render/labels.h"

#include "asset/assets.h"
#include "ecs/module.h"
#include "render/placed.h"

#include <string.h>

// A Label's pixels are those of a screen that is this high.
#define DESIGN_HEIGHT 1080.0f

typedef struct LoadedFont {
    TarnAssetRef reference;
    TarnAssetHandle handle;
    uint64_t version;
    TarnFont font;
} LoadedFont;

typedef struct Labels {
    TarnAssets *assets;
    TarnFonts *fonts;
    TARN_ARRAY(LoadedFont) loaded;
    TarnDrawList list;
} Labels;

static void *create_labels(TarnWorld *world) {
    Labels *labels = TARN_NEW(Labels);
    labels->assets = tarn_world_assets(world);
    labels->fonts = tarn_fonts_create();
    return labels;
}

static void destroy_labels(void *state) {
    Labels *labels = state;
    for (uint32_t i = 0; i < labels->loaded.count; i++) {
        tarn_asset_release(labels->assets, labels->loaded.items[i].handle);
    }
    tarn_array_free(&labels->loaded);
    tarn_draw_free(&labels->list);
    tarn_fonts_destroy(labels->fonts);
    tarn_free(labels);
}

static const TarnModule labels_module = {.name = "labels", .create = create_labels, .destroy = destroy_labels};

static Labels *labels_of(TarnWorld *world) {
    return tarn_world_module(world, &labels_module);
}

TarnFonts *tarn_label_fonts(TarnWorld *world) {
    return labels_of(world)->fonts;
}

// A font that cannot be read is the built-in one, or its last good version.
static LoadedFont *load_font(Labels *labels, TarnAssetRef reference) {
    const TarnAssetType *type = tarn_asset_type_find("font");
    uint32_t index = 0;
    while (index < labels->loaded.count &&
           memcmp(&labels->loaded.items[index].reference, &reference, sizeof reference) != 0) {
        index++;
    }
    if (index == labels->loaded.count) {
        tarn_array_push(&labels->loaded, (LoadedFont){.reference = reference,
                                                      .handle = tarn_asset_acquire(labels->assets, reference, type)});
    }
    LoadedFont *loaded = &labels->loaded.items[index];
    if (tarn_asset_wait(labels->assets, loaded->handle, NULL) &&
        loaded->version != tarn_asset_version(labels->assets, loaded->handle)) {
        loaded->version = tarn_asset_version(labels->assets, loaded->handle);
        const TarnBuffer *file = tarn_asset_data(labels->assets, loaded->handle, type);
        TarnFont font;
        TarnError error;
        if (tarn_fonts_add(labels->fonts, tarn_asset_reference(labels->assets, loaded->handle).path, file->data,
                           file->size, &font, &error)) {
            loaded->font = font;
        } else {
            tarn_log(TARN_LOG_ERROR, "%s", error.message);
        }
    }
    return loaded;
}

TarnFont tarn_label_font(TarnWorld *world, TarnAssetRef font) {
    return load_font(labels_of(world), font)->font;
}

const TarnTextLayout *tarn_label_layout(TarnWorld *world, const TarnLabel *label, float size) {
    Labels *labels = labels_of(world);
    for (uint32_t i = 0; i < label->fallback_fonts.count; i++) {
        LoadedFont *fallback = load_font(labels, label->fallback_fonts.items[i]);
        if (fallback->font != TARN_FONT_REGULAR) {
            tarn_fonts_add_fallback(labels->fonts, fallback->font);
        }
    }
    static const TarnTextAlign aligns[] = {TARN_ALIGN_LEFT, TARN_ALIGN_CENTER, TARN_ALIGN_RIGHT};
    TarnTextStyle style = {
        .font = load_font(labels, label->font)->font,
        .size = size,
        .wrap_width = label->wrap_width * size / tarn_max(label->size, 1e-3f),
        .align = aligns[(size_t)label->align % TARN_COUNT(aligns)],
    };
    const char *text = tarn_string_get(label->text);
    const TarnTextLayout *layout = tarn_fonts_layout(labels->fonts, text, strlen(text), style);
    tarn_fonts_clear_fallbacks(labels->fonts);
    return layout;
}

static void add_screen_label(TarnWorld *world, TarnDrawList *list, const TarnLabel *label, TarnVec3 offset) {
    float scale = list->height / DESIGN_HEIGHT;
    float size = tarn_clamp(label->size * scale, 1, TARN_FONT_MAX_SIZE);
    const TarnTextLayout *layout = tarn_label_layout(world, label, size);
    TarnVec2 corner = {
        roundf(label->anchor.x * (list->width - tarn_label_width(label, layout)) + offset.x * scale),
        roundf(label->anchor.y * (list->height - layout->height) - offset.y * scale),
    };
    if (label->outline > 0) {
        tarn_draw_layout_outline(list, corner, layout, label->outline * size, tarn_label_outline_color(label));
    }
    tarn_draw_layout(list, corner, layout, tarn_rgba_from_color(label->color));
}

bool tarn_draw_screen_labels(TarnWorld *world, uint32_t layers, const char *notice, TarnTarget *target,
                             TarnError *error) {
    if (!notice && tarn_placed_count(world, TARN_ID(TarnLabel)) == 0) {
        return true;
    }
    Labels *labels = labels_of(world);
    tarn_fonts_next_frame(labels->fonts);
    tarn_draw_begin(&labels->list, labels->fonts, (float)tarn_target_width(target), (float)tarn_target_height(target),
                    1);
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnLabel)); tarn_rows_next(&rows);) {
        const TarnLabel *values = tarn_column(&rows, TarnLabel);
        for (uint32_t i = 0; i < rows.count; i++) {
            if (values[i].space == TARN_LABEL_SCREEN && values[i].layers & layers) {
                add_screen_label(world, &labels->list, &values[i],
                                 tarn_mat4_column(&tarn_column(&rows, TarnWorldTransform)[i].matrix, 3));
            }
        }
    }
    if (notice) {
        TarnLabel label = *(const TarnLabel *)TARN_ID(TarnLabel)->type.defaults;
        label.text.text = notice;
        label.color = (TarnColor){0.6f, 0.6f, 0.6f, 1};
        add_screen_label(world, &labels->list, &label, tarn_vec3(0, 0, 0));
    }
    return tarn_target_draw(target, &labels->list, error);
}
