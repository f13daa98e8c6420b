// Widths first and then heights, since text wraps. For each, children say what they want and parents hand out room.
#include "game_ui/local.h"

// The most that a scroll view asks for by itself, in units.
#define SCROLL_VIEW_LENGTH 320.0f

#define EACH_CHILD(child, tree, node)                                                                                  \
    for (TarnGuiNode * (child) = (node) + 1; (child) < (tree)->nodes.items + (node)->end;                              \
         (child) = (tree)->nodes.items + (child)->end)

typedef struct Span {
    float start;
    float length;
} Span;

static bool scrolls(const TarnGuiNode *node, int axis) {
    return node->control == TARN_GUI_SCROLL_VIEW && (axis == 0 ? node->scroll->horizontal : node->scroll->vertical);
}

static float padding_before(const TarnGuiNode *node, int axis) {
    TarnVec4 padding = node->layout ? node->layout->padding : (TarnVec4){0};
    return (axis == 0 ? padding.x : padding.y) * node->scale;
}

static float padding_around(const TarnGuiNode *node, int axis) {
    TarnVec4 padding = node->layout ? node->layout->padding : (TarnVec4){0};
    float bar = scrolls(node, 1 - axis) ? GUI_BAR_ROOM : 0;
    return (bar + (axis == 0 ? padding.x + padding.z : padding.y + padding.w)) * node->scale;
}

static bool flows_along(const TarnGuiLayout *layout, int axis) {
    return layout->flow == (axis == 0 ? TARN_GUI_ROW : TARN_GUI_COLUMN);
}

static uint32_t columns_of(const TarnGuiLayout *layout) {
    return layout->columns > 0 ? layout->columns : 1;
}

static bool fits_contents(const TarnGuiNode *node, int axis) {
    return tarn_gui_axis(node->element.size, axis) <= 0 && tarn_gui_axis(node->element.stretch, axis) <= 0;
}

static float align_share(TarnGuiAlign align) {
    if (align == TARN_GUI_START) {
        return 0;
    }
    return align == TARN_GUI_END ? 1 : 0.5f;
}

// Of the row of a grid that starts at `first`.
static float row_height(const TarnGuiTree *tree, const TarnGuiNode *node, const TarnGuiNode *first) {
    float height = 0;
    uint32_t count = 0;
    for (const TarnGuiNode *child = first; child < tree->nodes.items + node->end && count < columns_of(node->layout);
         child = tree->nodes.items + child->end) {
        if (!child->element.floating) {
            height = tarn_max(height, child->wanted[1]);
            count++;
        }
    }
    return height;
}

static float measure_children(const TarnGuiTree *tree, TarnGuiNode *node, int axis) {
    const TarnGuiLayout *layout = node->layout;
    bool grid = layout && layout->flow == TARN_GUI_GRID;
    float spacing = layout ? layout->spacing * node->scale : 0;
    float longest = 0;
    float sum = -spacing;
    uint32_t count = 0;
    EACH_CHILD(child, tree, node) {
        if (child->element.floating) {
            continue;
        }
        float offset = layout ? 0 : fabsf(tarn_gui_axis(child->element.offset, axis)) * node->scale;
        longest = tarn_max(longest, child->wanted[axis] + offset);
        if (!grid) {
            sum += child->wanted[axis] + spacing;
        } else if (axis == 1 && count % columns_of(layout) == 0) {
            sum += row_height(tree, node, child) + spacing;
        }
        count++;
    }
    if (!layout || count == 0) {
        return longest;
    }
    if (grid && axis == 0) {
        return (longest + spacing) * (float)columns_of(layout) - spacing;
    }
    return grid || flows_along(layout, axis) ? sum : longest;
}

static void measure(const TarnGuiTree *tree, TarnGuiNode *node, int axis) {
    node->content[axis] = measure_children(tree, node, axis) + padding_around(node, axis);
    float size = tarn_gui_axis(node->element.size, axis) * node->scale;
    if (size > 0) {
        node->wanted[axis] = size;
        return;
    }
    float content = node->content[axis];
    if (scrolls(node, axis)) {
        content = tarn_min(content, SCROLL_VIEW_LENGTH * node->scale);
    }
    float margins = fits_contents(node, axis) ? 0 : -size;
    node->wanted[axis] = tarn_max(content, tarn_gui_own_length(tree->world, node, axis)) + margins;
}

static float length_within(const TarnGuiNode *node, int axis, float room) {
    float stretch = tarn_gui_axis(node->element.stretch, axis);
    if (stretch > 0) {
        return tarn_max(stretch * room + tarn_gui_axis(node->element.size, axis) * node->scale, 0);
    }
    bool gives_way = scrolls(node, axis) || (axis == 0 && node->text && node->text->wrap);
    return gives_way && fits_contents(node, axis) ? tarn_min(node->wanted[axis], room) : node->wanted[axis];
}

static void put(TarnGuiNode *node, int axis, float start, float length) {
    node->start[axis] = start + tarn_gui_axis(node->element.offset, axis) * node->scale;
    node->length[axis] = length;
}

static void put_aligned(TarnGuiNode *node, int axis, Span room, TarnGuiAlign align) {
    bool fills = align == TARN_GUI_FILL && fits_contents(node, axis);
    float length = fills ? room.length : length_within(node, axis, room.length);
    put(node, axis, room.start + (room.length - length) * align_share(align), length);
}

static void put_anchored(TarnGuiNode *node, int axis, Span room) {
    float length = length_within(node, axis, room.length);
    put(node, axis, room.start + (room.length - length) * tarn_gui_axis(node->element.anchor, axis), length);
}

// Moves the start, or widens the spacing, by the room that `count` parts leave.
static void justify(TarnGuiAlign align, float left, uint32_t count, float *start, float *spacing) {
    if (left > 0 && align != TARN_GUI_FILL) {
        *start += left * align_share(align);
    } else if (left > 0 && count > 1) {
        *spacing += left / (float)(count - 1);
    }
}

static void arrange_along(const TarnGuiTree *tree, TarnGuiNode *node, int axis, Span room) {
    float spacing = node->layout->spacing * node->scale;
    float left = room.length + spacing;
    float growth = 0;
    uint32_t count = 0;
    EACH_CHILD(child, tree, node) {
        if (!child->element.floating) {
            left -= length_within(child, axis, room.length) + spacing;
            growth += tarn_max(child->element.grow, 0);
            count++;
        }
    }
    justify(node->layout->justify, growth > 0 ? 0 : left, count, &room.start, &spacing);
    EACH_CHILD(child, tree, node) {
        if (!child->element.floating) {
            float share = child->element.grow > 0 ? left * child->element.grow / growth : 0;
            put(child, axis, room.start, tarn_max(length_within(child, axis, room.length) + share, 0));
            room.start += child->length[axis] + spacing;
        }
    }
}

static void arrange_grid(const TarnGuiTree *tree, TarnGuiNode *node, int axis, Span room) {
    uint32_t columns = columns_of(node->layout);
    float spacing = node->layout->spacing * node->scale;
    Span cell = {room.start, tarn_max((room.length + spacing) / (float)columns - spacing, 0)};
    if (axis == 1) {
        uint32_t total = 0;
        EACH_CHILD(child, tree, node) {
            total += !child->element.floating;
        }
        float left = room.length + padding_around(node, 1) - node->content[1];
        justify(node->layout->justify, left, (total + columns - 1) / columns, &cell.start, &spacing);
    }
    uint32_t count = 0;
    EACH_CHILD(child, tree, node) {
        if (child->element.floating) {
            continue;
        }
        if (axis == 0) {
            cell.start = room.start + (float)(count % columns) * (cell.length + spacing);
        } else if (count % columns == 0) {
            cell.start += count > 0 ? cell.length + spacing : 0;
            cell.length = row_height(tree, node, child);
        }
        put_aligned(child, axis, cell, node->layout->align);
        count++;
    }
}

static void arrange(const TarnGuiTree *tree, TarnGuiNode *node, int axis) {
    Span whole = {node->start[axis], node->length[axis]};
    Span room = whole;
    node->scroll_range[axis] = 0;
    if (scrolls(node, axis) && node->content[axis] > whole.length + 0.5f) {
        node->scroll_range[axis] = node->content[axis] - whole.length;
        room = (Span){whole.start - tarn_gui_scrolled(node, axis), node->content[axis]};
    }
    room.start += padding_before(node, axis);
    room.length = tarn_max(room.length - padding_around(node, axis), 0);

    const TarnGuiLayout *layout = node->layout;
    bool across = layout && layout->flow != TARN_GUI_GRID && !flows_along(layout, axis);
    EACH_CHILD(child, tree, node) {
        if (child->element.floating || !layout) {
            put_anchored(child, axis, child->element.floating ? whole : room);
        } else if (across) {
            put_aligned(child, axis, room, layout->align);
        }
    }
    if (layout && layout->flow == TARN_GUI_GRID) {
        arrange_grid(tree, node, axis, room);
    } else if (layout && !across) {
        arrange_along(tree, node, axis, room);
    }
}

void tarn_gui_lay_out(TarnGuiTree *tree) {
    TarnGuiNode *nodes = tree->nodes.items;
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = tree->nodes.count; i-- > 0;) {
            measure(tree, &nodes[i], axis);
        }
        for (uint32_t i = 0; i < tree->nodes.count; i++) {
            if (nodes[i].canvas == i) {
                put(&nodes[i], axis, 0, tarn_gui_axis(tree->size, axis));
            }
            arrange(tree, &nodes[i], axis);
        }
    }
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        TarnGuiNode *node = &nodes[i];
        const TarnGuiNode *parent = tarn_gui_parent(tree, node);
        node->rect = (TarnRect){node->start[0], node->start[1], node->length[0], node->length[1]};
        node->clip = parent ? parent->clip : (TarnRect){0, 0, tree->size.x, tree->size.y};
        if (parent && (parent->control == TARN_GUI_SCROLL_VIEW || (parent->panel && parent->panel->clip))) {
            node->clip = tarn_rect_intersect(node->clip, parent->rect);
        }
    }
}
