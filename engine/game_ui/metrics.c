// Controls are measured in the size of their letters, so that a style scales them as one.
#include "game_ui/local.h"
#include "render/labels.h"

#include <SDL3/SDL_stdinc.h>

#define SECRET_MARK "\xE2\x80\xA2"
#define SECRET_MARK_SIZE ((uint32_t)sizeof SECRET_MARK - 1)
#define CONTROL_HEIGHT 2.2f
#define SHORTEST_THUMB 28.0f

float tarn_gui_em(const TarnGuiNode *node) {
    return node->style->font_size * node->scale;
}

static const TarnTextLayout *lay_out(TarnWorld *world, const TarnGuiNode *node, const char *text, TarnTextStyle style) {
    if (!tarn_asset_ref_is_null(node->style->font) && tarn_world_assets(world)) {
        style.font = tarn_label_font(world, node->style->font);
    }
    style.size = style.size > 1 ? tarn_min(style.size, TARN_FONT_MAX_SIZE) : 1;
    return tarn_fonts_layout(tarn_label_fonts(world), text, strlen(text), style);
}

const TarnTextLayout *tarn_gui_caption(TarnWorld *world, const TarnGuiNode *node, const char *text, bool bold) {
    return lay_out(world, node, text,
                   (TarnTextStyle){.font = bold ? TARN_FONT_MEDIUM : TARN_FONT_REGULAR, .size = tarn_gui_em(node)});
}

const TarnTextLayout *tarn_gui_text(TarnWorld *world, const TarnGuiNode *node, float width) {
    static const TarnTextAlign aligns[] = {TARN_ALIGN_LEFT, TARN_ALIGN_CENTER, TARN_ALIGN_RIGHT};
    const TarnGuiText *text = node->text;
    TarnTextStyle style = {
        .font = text->bold ? TARN_FONT_MEDIUM : TARN_FONT_REGULAR,
        .size = text->size > 0 ? text->size * node->scale : tarn_gui_em(node),
        // Rounding must not break a line that was given just the width that it asked for.
        .wrap_width = text->wrap && width > 0 ? width + 0.25f : 0,
        .align = aligns[(size_t)text->align % TARN_COUNT(aligns)],
    };
    return lay_out(world, node, tarn_string_get(text->text), style);
}

const TarnTextLayout *tarn_gui_typed(TarnWorld *world, const TarnGuiNode *node) {
    const char *text = tarn_string_get(node->input->text);
    TarnBuffer marks = {0};
    for (size_t i = node->input->secret ? SDL_utf8strlen(text) : 0; i > 0; i--) {
        tarn_buffer_append_text(&marks, SECRET_MARK);
    }
    const TarnTextLayout *layout =
        tarn_gui_caption(world, node, node->input->secret ? tarn_buffer_text(&marks) : text, false);
    tarn_buffer_free(&marks);
    return layout;
}

uint32_t tarn_gui_shown_offset(const TarnGuiNode *node, uint32_t offset) {
    const char *text = tarn_string_get(node->input->text);
    if (node->input->secret) {
        return (uint32_t)SDL_utf8strnlen(text, offset) * SECRET_MARK_SIZE;
    }
    return (uint32_t)SDL_strnlen(text, offset);
}

uint32_t tarn_gui_text_offset(const TarnGuiNode *node, uint32_t shown) {
    if (!node->input->secret) {
        return shown;
    }
    const char *text = tarn_string_get(node->input->text);
    const char *end = text;
    for (uint32_t i = 0; i < shown / SECRET_MARK_SIZE; i++) {
        SDL_StepUTF8(&end, NULL);
    }
    return (uint32_t)(end - text);
}

static TarnVec2 control_size(TarnWorld *world, const TarnGuiNode *node) {
    float em = tarn_gui_em(node);
    const TarnTextLayout *caption;
    switch (node->control) {
    case TARN_GUI_BUTTON:
        caption = tarn_gui_caption(world, node, tarn_string_get(node->button->text), true);
        return (TarnVec2){caption->width + CONTROL_HEIGHT * em,
                          CONTROL_HEIGHT * em + caption->height - caption->line_height};
    case TARN_GUI_TOGGLE:
        caption = tarn_gui_caption(world, node, tarn_string_get(node->toggle->text), false);
        return (TarnVec2){caption->width + (caption->width > 0 ? 3 : 2.2f) * em, tarn_max(1.6f * em, caption->height)};
    case TARN_GUI_SLIDER:
        return (TarnVec2){10 * em, 1.6f * em};
    case TARN_GUI_TEXT_INPUT:
        return (TarnVec2){10 * em, CONTROL_HEIGHT * em};
    default:
        return (TarnVec2){0, 0};
    }
}

static float image_length(TarnWorld *world, const TarnGuiNode *node, int axis) {
    const TarnGuiImage *image = node->image;
    const GuiPicture *picture = tarn_gui_picture(world, image);
    TarnVec2 texels = {64, 64};
    if (picture && picture->texture) {
        texels = (TarnVec2){(float)picture->texture->width * image->region.z,
                            (float)picture->texture->height * image->region.w};
    }
    if (axis == 1 && image->keep_aspect && texels.x > 0) {
        return node->length[0] * texels.y / texels.x;
    }
    return tarn_gui_axis(texels, axis) * image->scale * node->scale;
}

float tarn_gui_own_length(TarnWorld *world, const TarnGuiNode *node, int axis) {
    float length = tarn_gui_axis(control_size(world, node), axis);
    if (node->text) {
        const TarnTextLayout *text = tarn_gui_text(world, node, axis == 0 ? 0 : node->length[0]);
        length = tarn_max(length, axis == 0 ? text->width : text->height);
    }
    if (node->progress) {
        bool along = axis == (node->progress->vertical ? 1 : 0);
        length = tarn_max(length, (along ? 10 : 0.7f) * tarn_gui_em(node));
    }
    // Behind anything else, an image is a background and takes the size of that.
    bool alone = length == 0 && node->content[axis == 0 ? 0 : 1] == 0;
    return node->image && alone ? image_length(world, node, axis) : length;
}

TarnRect tarn_gui_typing_rect(const TarnGuiNode *node) {
    return tarn_rect_inset(node->rect, tarn_min(0.6f * tarn_gui_em(node), node->rect.width / 2), 0);
}

TarnRect tarn_gui_slider_track(const TarnGuiNode *node) {
    return tarn_rect_inset(node->rect, tarn_min(0.5f * tarn_gui_em(node), node->rect.width / 2), node->rect.height / 2);
}

float tarn_gui_slider_share(const TarnGuiSlider *slider) {
    float range = slider->max - slider->min;
    return range != 0 ? tarn_clamp((slider->value - slider->min) / range, 0, 1) : 0;
}

float tarn_gui_scrolled(const TarnGuiNode *node, int axis) {
    return tarn_clamp(tarn_gui_axis(node->scroll->scroll, axis) * node->scale, 0, node->scroll_range[axis]);
}

TarnRect tarn_gui_bar(const TarnGuiNode *node, int axis) {
    TarnRect rect = node->rect;
    float room = GUI_BAR_ROOM * node->scale;
    if (node->scroll_range[axis] <= 0) {
        return (TarnRect){0};
    }
    return axis == 0 ? (TarnRect){rect.x, rect.y + rect.height - room, rect.width, room}
                     : (TarnRect){rect.x + rect.width - room, rect.y, room, rect.height};
}

TarnRect tarn_gui_thumb(const TarnGuiNode *node, int axis) {
    TarnRect bar = tarn_gui_bar(node, axis);
    if (tarn_rect_is_empty(bar)) {
        return bar;
    }
    float whole = node->length[axis];
    float length = tarn_max(whole * whole / node->content[axis], tarn_min(SHORTEST_THUMB * node->scale, whole / 2));
    float start = node->start[axis] + (whole - length) * tarn_gui_scrolled(node, axis) / node->scroll_range[axis];
    return axis == 0 ? (TarnRect){start, bar.y, length, bar.height} : (TarnRect){bar.x, start, bar.width, length};
}
