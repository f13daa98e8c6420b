// The look of each element.
#include "game_ui/local.h"
#include "render/labels.h"
#include "render/overlay.h"

#define WHITE 0xFFFFFFFFu
#define BLACK 0x000000FFu
#define DIMMED 0.45f

// One element while it is drawn.
typedef struct Brush {
    TarnWorld *world;
    TarnDrawList *list;
    const TarnGuiNode *node;
    const TarnGuiState *state;
    TarnVec2 screen;
    float em;
    float radius;
    float opacity;
    bool hovered;
    bool pressed;
    bool skinned; // it brings its own background
    TarnRgba text;
    TarnRgba accent;
    TarnRgba control;
} Brush;

static TarnRgba faded(const Brush *brush, TarnRgba color) {
    return tarn_rgba_fade(color, brush->opacity);
}

static TarnRgba shade(TarnRgba color, TarnRgba towards, float amount) {
    return tarn_rgba_mix(color, (towards & 0xFFFFFF00u) | (color & 0xFFu), amount);
}

static TarnRgba touched(const Brush *brush, TarnRgba color) {
    if (brush->pressed) {
        return shade(color, BLACK, 0.2f);
    }
    return brush->hovered ? shade(color, WHITE, 0.14f) : color;
}

static void fill(const Brush *brush, TarnRect rect, float radius, TarnRgba color) {
    if (!tarn_rect_is_empty(rect)) {
        radius = tarn_min(radius, tarn_min(rect.width, rect.height) / 2);
        tarn_draw_rect(brush->list, rect, radius, faded(brush, color));
    }
}

static void outline(const Brush *brush, TarnRect rect, float radius, float units, TarnRgba color) {
    float most = tarn_min(rect.width, rect.height) / 2;
    if (most > 0 && units > 0) {
        float thickness = tarn_min(tarn_max(units * brush->node->scale, 1), most);
        tarn_draw_border(brush->list, rect, tarn_min(radius, most), thickness, faded(brush, color));
    }
}

static void write_line(const Brush *brush, float x, const TarnTextLayout *layout, TarnRgba color) {
    TarnRect rect = brush->node->rect;
    TarnVec2 corner = {roundf(x), roundf(rect.y + (rect.height - layout->height) / 2)};
    tarn_draw_layout(brush->list, corner, layout, faded(brush, color));
}

static void draw_panel(const Brush *brush) {
    const TarnGuiNode *node = brush->node;
    const TarnGuiPanel *panel = node->panel;
    // A canvas's own panel covers the screen, which has no edge.
    bool whole = node->rect.width >= brush->screen.x && node->rect.height >= brush->screen.y;
    float radius = whole ? 0 : panel->radius * node->scale;
    if (panel->shadow > 0 && !whole) {
        TarnRect below = node->rect;
        below.y += panel->shadow * node->scale / 3;
        tarn_draw_shadow(brush->list, below, radius, panel->shadow * node->scale, faded(brush, 0x00000066u));
    }
    fill(brush, node->rect, radius, touched(brush, tarn_rgba_from_color(panel->color)));
    outline(brush, node->rect, radius, whole ? 0 : panel->border, tarn_rgba_from_color(panel->border_color));
}

static void draw_text(const Brush *brush) {
    const TarnGuiNode *node = brush->node;
    const TarnGuiText *text = node->text;
    const TarnTextLayout *layout = tarn_gui_text(brush->world, node, node->rect.width);
    float spare = text->wrap ? 0 : node->rect.width - layout->width;
    TarnVec2 corner = {roundf(node->rect.x + spare * (float)text->align / 2),
                       roundf(node->rect.y + (node->rect.height - layout->height) * (float)text->vertical_align / 2)};
    TarnColor base = node->style->text;
    TarnColor color = {base.r * text->color.r, base.g * text->color.g, base.b * text->color.b, base.a * text->color.a};
    if (text->shadow) {
        float drop = tarn_max(roundf(layout->size / 18), 1);
        tarn_draw_layout(brush->list, (TarnVec2){corner.x + drop / 2, corner.y + drop}, layout,
                         faded(brush, tarn_rgba_fade(BLACK, 0.65f * color.a)));
    }
    tarn_draw_layout(brush->list, corner, layout, faded(brush, tarn_rgba_from_color(color)));
}

static void draw_progress(const Brush *brush) {
    const TarnGuiProgressBar *bar = brush->node->progress;
    TarnRect full = brush->node->rect;
    float share = tarn_clamp(bar->value, 0, 1);
    if (!brush->skinned) {
        fill(brush, full, brush->radius, tarn_rgba_fade(brush->control, 0.85f));
    }
    TarnRect part = full;
    if (bar->vertical) {
        part.height *= share;
        part.y += full.height - part.height;
    } else {
        part.width *= share;
    }
    // Cut from the full shape, so that a sliver keeps to the rounded end.
    tarn_draw_push_clip(brush->list, part);
    fill(brush, full, brush->radius, bar->color.a > 0 ? tarn_rgba_from_color(bar->color) : brush->accent);
    tarn_draw_pop_clip(brush->list);
}

static void draw_button(const Brush *brush) {
    const TarnGuiNode *node = brush->node;
    TarnRgba color = brush->text;
    if (!brush->skinned) {
        fill(brush, node->rect, brush->radius, touched(brush, node->button->primary ? brush->accent : brush->control));
        outline(brush, node->rect, brush->radius, 1, 0xFFFFFF14u);
    }
    if (!brush->skinned && node->button->primary) {
        TarnColor accent = node->style->accent;
        color = 0.21f * accent.r + 0.72f * accent.g + 0.07f * accent.b > 0.35f ? 0x14161CFFu : WHITE;
    }
    const TarnTextLayout *caption = tarn_gui_caption(brush->world, node, tarn_string_get(node->button->text), true);
    write_line(brush, node->rect.x + (node->rect.width - caption->width) / 2, caption, color);
}

static void draw_toggle(const Brush *brush) {
    const TarnGuiNode *node = brush->node;
    float height = 2 * roundf(0.6f * brush->em);
    float middle = roundf(tarn_rect_center(node->rect).y);
    TarnRect track = {node->rect.x + node->rect.width - 2.2f * brush->em, middle - height / 2, 2.2f * brush->em,
                      height};
    fill(brush, track, height, touched(brush, node->toggle->on ? brush->accent : shade(brush->control, WHITE, 0.08f)));
    TarnVec2 knob = {track.x + (node->toggle->on ? track.width - height / 2 : height / 2), middle};
    tarn_draw_circle(brush->list, knob, height * 0.38f, faded(brush, WHITE));
    write_line(brush, node->rect.x, tarn_gui_caption(brush->world, node, tarn_string_get(node->toggle->text), false),
               brush->text);
}

static void draw_slider(const Brush *brush) {
    TarnRect line = tarn_gui_slider_track(brush->node);
    line.y = roundf(line.y);
    TarnVec2 knob = {line.x + line.width * tarn_gui_slider_share(brush->node->slider), line.y};
    TarnRect track = tarn_rect_inset(line, -0.4f * brush->em, -tarn_max(roundf(0.18f * brush->em), 1));
    fill(brush, track, track.height, shade(brush->control, WHITE, 0.08f));
    track.width = knob.x - track.x;
    fill(brush, track, track.height, touched(brush, brush->accent));
    tarn_draw_circle(brush->list, knob, (brush->hovered || brush->pressed ? 0.54f : 0.48f) * brush->em,
                     faded(brush, WHITE));
}

static void draw_selection(const Brush *brush, const TarnTextLayout *layout, float x) {
    const TarnGuiNode *node = brush->node;
    uint32_t caret = tarn_gui_shown_offset(node, brush->state->caret);
    uint32_t anchor = tarn_gui_shown_offset(node, brush->state->anchor);
    TarnRect mark = {x, node->rect.y + (node->rect.height - layout->line_height) / 2, 0, layout->line_height};
    // Glyph by glyph, since text that runs both ways has a selection in several pieces.
    for (uint32_t i = 0; i < layout->lines[0].glyph_count; i++) {
        mark.width = layout->glyphs[i].advance;
        if ((layout->glyphs[i].offset >= caret) != (layout->glyphs[i].offset >= anchor)) {
            fill(brush, mark, 0, tarn_rgba_fade(brush->accent, 0.7f));
        }
        mark.x += mark.width;
    }
    if (brush->state->blink < 0.6f) {
        mark.width = tarn_max(roundf(brush->em / 12), 1);
        mark.x = roundf(x + tarn_layout_caret(layout, caret).x - mark.width / 2);
        fill(brush, mark, 0, brush->text);
    }
}

static void draw_text_input(const Brush *brush) {
    const TarnGuiNode *node = brush->node;
    bool typing = tarn_id_equal(brush->state->typing.id, node->id);
    if (!brush->skinned) {
        fill(brush, node->rect, brush->radius, shade(brush->control, BLACK, 0.35f));
        outline(brush, node->rect, brush->radius, typing ? 2 : 1,
                typing ? brush->accent : touched(brush, shade(brush->control, WHITE, 0.12f)));
    }
    TarnRect room = tarn_gui_typing_rect(node);
    float x = room.x - (typing ? brush->state->text_scroll * node->scale : 0);
    tarn_draw_push_clip(brush->list, tarn_rect_inset(room, -brush->em / 8, 0));
    const TarnTextLayout *layout = tarn_gui_typed(brush->world, node);
    if (layout->glyph_count == 0) {
        write_line(brush, x, tarn_gui_caption(brush->world, node, tarn_string_get(node->input->placeholder), false),
                   tarn_rgba_fade(brush->text, DIMMED));
    }
    if (typing) {
        draw_selection(brush, layout, x);
    }
    write_line(brush, x, layout, brush->text);
    tarn_draw_pop_clip(brush->list);
}

static void draw_scroll_bars(const Brush *brush) {
    float inset = 4 * brush->node->scale;
    for (int axis = 0; axis < 2; axis++) {
        fill(brush, tarn_rect_inset(tarn_gui_bar(brush->node, axis), inset, inset), inset,
             tarn_rgba_fade(brush->text, 0.07f));
        fill(brush, tarn_rect_inset(tarn_gui_thumb(brush->node, axis), inset, inset), inset,
             tarn_rgba_fade(brush->text, tarn_id_equal(brush->state->pressed.id, brush->node->id) ? 0.7f : 0.35f));
    }
}

static Brush brush_for(TarnWorld *world, TarnDrawList *list, const TarnGuiTree *tree, const TarnGuiNode *node) {
    static const TarnGuiState at_rest = {0};
    const TarnGuiState *state = tarn_get(world, tarn_world_entity(world), TarnGuiState);
    state = state ? state : &at_rest;
    bool reacts = node->interactive && node->control != TARN_GUI_NO_CONTROL && node->control != TARN_GUI_SCROLL_VIEW;
    bool dimmed = !node->interactive && node->control != TARN_GUI_NO_CONTROL && tarn_gui_parent(tree, node);
    bool hovered = reacts && tarn_id_equal(state->hovered.id, node->id);
    return (Brush){
        .world = world,
        .list = list,
        .node = node,
        .state = state,
        .screen = tree->size,
        .em = tarn_gui_em(node),
        .radius = node->style->radius * node->scale,
        .opacity = node->opacity * (dimmed ? DIMMED : 1),
        .hovered = hovered,
        .pressed = hovered && tarn_id_equal(state->pressed.id, node->id),
        .skinned = node->panel || node->image,
        .text = tarn_rgba_from_color(node->style->text),
        .accent = tarn_rgba_from_color(node->style->accent),
        .control = tarn_rgba_from_color(node->style->control),
    };
}

static void draw_node(const Brush *brush, bool focused) {
    static void (*const controls[])(const Brush *) = {
        [TARN_GUI_BUTTON] = draw_button,           [TARN_GUI_TOGGLE] = draw_toggle,
        [TARN_GUI_SLIDER] = draw_slider,           [TARN_GUI_TEXT_INPUT] = draw_text_input,
        [TARN_GUI_SCROLL_VIEW] = draw_scroll_bars,
    };
    const TarnGuiNode *node = brush->node;
    if (node->panel) {
        draw_panel(brush);
    }
    if (node->image) {
        TarnRgba tint = tarn_rgba_from_color(node->image->color);
        // White cannot be brightened, so a picture under the pointer darkens a little.
        tint = shade(tint, BLACK, (brush->hovered ? 0.1f : 0) + (brush->pressed ? 0.2f : 0));
        tarn_gui_draw_image(brush->world, brush->list, node, faded(brush, tint));
    }
    if (node->progress) {
        draw_progress(brush);
    }
    if (controls[node->control]) {
        controls[node->control](brush);
    }
    if (node->text) {
        draw_text(brush);
    }
    if (focused && !brush->state->pointer_leads && (node->control != TARN_GUI_TEXT_INPUT || brush->skinned)) {
        float gap = 5 * node->scale;
        bool bare = node->control == TARN_GUI_TOGGLE || node->control == TARN_GUI_SLIDER;
        outline(brush, tarn_rect_inset(node->rect, bare ? -1.2f * gap : -gap, bare ? -gap / 2 : -gap),
                brush->radius + (bare ? 0 : gap), 2, brush->text);
    }
}

static bool draw_tree(const TarnGuiTree *tree, const TarnGuiNode *focus, TarnTarget *target, TarnError *error) {
    TarnWorld *world = tree->world;
    Gui *gui = tarn_gui_of(world);
    TarnVec2 size = {(float)tarn_target_width(target), (float)tarn_target_height(target)};
    tarn_draw_begin(&gui->list, tarn_label_fonts(world), size.x, size.y, 1);
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const TarnGuiNode *node = &tree->nodes.items[i];
        // Text may be larger than its element, and rings and shadows lie outside it.
        float reach = node->text ? size.y : (8 + (node->panel ? 2 * node->panel->shadow : 0)) * node->scale;
        if (node->opacity > 0 &&
            !tarn_rect_is_empty(tarn_rect_intersect(tarn_rect_inset(node->rect, -reach, -reach), node->clip))) {
            Brush brush = brush_for(world, &gui->list, tree, node);
            tarn_draw_push_clip(&gui->list, node->clip);
            draw_node(&brush, node == focus);
            tarn_draw_pop_clip(&gui->list);
        }
    }
    return tarn_target_draw(target, &gui->list, error);
}

bool tarn_gui_tree_draw(const TarnGuiTree *tree, TarnTarget *target, TarnError *error) {
    tarn_fonts_next_frame(tarn_label_fonts(tree->world));
    return draw_tree(tree, NULL, target, error);
}

static bool draw_canvases(TarnWorld *world, TarnTarget *target, TarnError *error) {
    TarnGuiTree *tree = &tarn_gui_of(world)->drawn;
    tarn_fonts_next_frame(tarn_label_fonts(world));
    tarn_gui_tree_build(tree, world, (TarnVec2){(float)tarn_target_width(target), (float)tarn_target_height(target)});
    const TarnGuiNode *focus = tarn_world_is_playing(world) ? tarn_gui_menu_focus(tree, tarn_gui_menu(tree)) : NULL;
    return draw_tree(tree, focus, target, error);
}

TARN_AT_LOAD(register_gui_overlay) {
    static TarnOverlay overlay = {.is_shown = tarn_gui_has_canvas, .draw = draw_canvases};
    tarn_overlay_register(&overlay);
}
