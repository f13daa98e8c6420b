// The commands that add, move, size and anchor elements. Each changes fields, lays the screen out again, and corrects
// by what it measures, so that it holds for any parent.
#include "tools/ui_editor/placement.h"

#include "command/history.h"
#include "command/names.h"
#include "scene/edit.h"

#include <string.h>
#include <tarn/hierarchy.h>

// Between an element that is sent to an edge of the screen and that edge, in units.
#define SCREEN_MARGIN 24.0f
#define LONGEST 1e6f
#define SIZE_PARAMETER                                                                                                 \
    TARN_PARAMETER("size", VEC2, "Of the screen in pixels; by default the canvas's design size.", .min = 1,            \
                   .max = 16384)

typedef struct Placing {
    TarnCall *call;
    TarnGuiTree tree;
    const TarnGuiNode *node;
} Placing;

TarnAnchors tarn_element_anchors(const TarnGuiElement *element) {
    TarnVec2 min = {element->anchor.x * (1 - element->stretch.x), element->anchor.y * (1 - element->stretch.y)};
    return (TarnAnchors){min, {min.x + element->stretch.x, min.y + element->stretch.y}};
}

bool tarn_element_is_in_flow(const TarnGuiTree *tree, const TarnGuiNode *node) {
    const TarnGuiNode *parent = tarn_gui_parent(tree, node);
    return parent && parent->layout && !node->element.floating;
}

bool tarn_element_is_container(const TarnGuiTree *tree, const TarnGuiNode *node) {
    bool is_plain = node->control == TARN_GUI_NO_CONTROL && !node->text && !node->progress;
    return !tarn_gui_parent(tree, node) || node->layout || node->control == TARN_GUI_SCROLL_VIEW ||
           (is_plain && (!node->image || &tree->nodes.items[node->end] > node + 1));
}

TarnRect tarn_rect_union(TarnRect a, TarnRect b) {
    float x = tarn_min(a.x, b.x);
    float y = tarn_min(a.y, b.y);
    return (TarnRect){x, y, tarn_max(a.x + a.width, b.x + b.width) - x, tarn_max(a.y + a.height, b.y + b.height) - y};
}

static float *part_of(TarnVec2 *vector, int axis) {
    return axis == 0 ? &vector->x : &vector->y;
}

static float tidy(float units) {
    return roundf(tarn_clamp(units, -LONGEST, LONGEST) * 100) / 100 + 0.0f;
}

static bool lay_out(Placing *placing, TarnEntity entity) {
    TarnCall *call = placing->call;
    TarnEntity canvas = tarn_gui_canvas_of(call->world, entity);
    const TarnGuiCanvas *settings = tarn_get(call->world, canvas, TarnGuiCanvas);
    settings = settings ? settings : TARN_ID(TarnGuiCanvas)->type.defaults;
    tarn_gui_tree_build_one(&placing->tree, call->world, tarn_call_vec2(call, "size", settings->design_size), canvas);
    placing->node = tarn_gui_tree_find(&placing->tree, entity);
    return (placing->node && !tarn_entity_equal(entity, canvas)) ||
           tarn_call_reject(call, "\"%s\" is a canvas, disabled, or no UI element",
                            tarn_entity_name(call->world, entity));
}

static void store(Placing *placing, TarnGuiElement element) {
    TarnEntity entity = placing->node->entity;
    element.offset = (TarnVec2){tidy(element.offset.x), tidy(element.offset.y)};
    element.size = (TarnVec2){tidy(element.size.x), tidy(element.size.y)};
    tarn_set(placing->call->world, entity, TarnGuiElement, element);
    lay_out(placing, entity);
}

static void give_length(Placing *placing, int axis, float length) {
    const TarnGuiNode *node = placing->node;
    const TarnGuiNode *parent = tarn_gui_parent(&placing->tree, node);
    TarnGuiElement element = node->element;
    float stretch = tarn_gui_axis(element.stretch, axis);
    if (tarn_element_is_in_flow(&placing->tree, node) &&
        parent->layout->flow == (axis ? TARN_GUI_COLUMN : TARN_GUI_ROW)) {
        element.grow = 0;
    }
    *part_of(&element.size, axis) = (tarn_max(length, node->scale) - stretch * parent->length[axis]) / node->scale;
    store(placing, element);
    // Padding and scroll bars leave less to stretch over than the whole parent.
    if (stretch > 0 && fabsf(placing->node->length[axis] - length) > 0.01f) {
        *part_of(&element.size, axis) += (length - placing->node->length[axis]) / placing->node->scale;
        store(placing, element);
    }
}

static void give_corner(Placing *placing, TarnVec2 corner) {
    const TarnGuiNode *node = placing->node;
    if (!tarn_element_is_in_flow(&placing->tree, node)) {
        TarnGuiElement element = node->element;
        element.offset.x += (corner.x - node->rect.x) / node->scale;
        element.offset.y += (corner.y - node->rect.y) / node->scale;
        store(placing, element);
    }
}

static void give_anchors(Placing *placing, TarnAnchors anchors, bool moves) {
    TarnRect rect = placing->node->rect;
    TarnGuiElement element = placing->node->element;
    const TarnGuiNode *parent = tarn_gui_parent(&placing->tree, placing->node);
    float margin = tarn_gui_parent(&placing->tree, parent) ? 0 : SCREEN_MARGIN;
    bool resizes[2];
    element.floating |= parent->layout != NULL;
    for (int axis = 0; axis < 2; axis++) {
        float low = tarn_gui_axis(anchors.min, axis);
        float stretch = tarn_max(tarn_gui_axis(anchors.max, axis) - low, 0);
        float anchor = stretch < 1 ? tarn_clamp(low / (1 - stretch), 0, 1) : 0.5f;
        resizes[axis] = moves ? stretch == 0 && *part_of(&element.stretch, axis) > 0
                              : stretch > 0 || *part_of(&element.stretch, axis) > 0;
        *part_of(&element.stretch, axis) = stretch;
        *part_of(&element.anchor, axis) = anchor;
        if (moves) {
            *part_of(&element.offset, axis) = margin * (1 - 2 * anchor);
            *part_of(&element.size, axis) *= stretch > 0 ? 0 : 1;
        }
    }
    store(placing, element);
    for (int axis = 0; axis < 2; axis++) {
        float length = axis == 0 ? rect.width : rect.height;
        if (resizes[axis] || (!moves && fabsf(placing->node->length[axis] - length) > 0.01f)) {
            give_length(placing, axis, length);
        }
    }
    if (!moves) {
        give_corner(placing, (TarnVec2){rect.x, rect.y});
    }
}

// Tied to the nearest corner, edge or middle, it keeps its place on screens of other shapes.
static void give_middle(Placing *placing, TarnVec2 point) {
    if (tarn_element_is_in_flow(&placing->tree, placing->node)) {
        TarnGuiElement element = placing->node->element;
        element.offset = (TarnVec2){0, 0};
        store(placing, element);
        return;
    }
    const TarnGuiNode *parent = tarn_gui_parent(&placing->tree, placing->node);
    TarnGuiElement element = placing->node->element;
    for (int axis = 0; axis < 2; axis++) {
        float share = (tarn_gui_axis(point, axis) - parent->start[axis]) / tarn_max(parent->length[axis], 1);
        *part_of(&element.anchor, axis) = tarn_clamp(floorf(share * 3), 0, 2) / 2;
    }
    store(placing, element);
    TarnRect rect = placing->node->rect;
    give_corner(placing, (TarnVec2){point.x - rect.width / 2, point.y - rect.height / 2});
    element = placing->node->element;
    element.offset = (TarnVec2){roundf(element.offset.x), roundf(element.offset.y)};
    store(placing, element);
}

static bool place(TarnCall *call) {
    Placing placing = {.call = call};
    bool found = lay_out(&placing, tarn_call_entity(call, "entity"));
    if (found) {
        TarnRect rect = placing.node->rect;
        for (int axis = 0; axis < 2; axis++) {
            const char *name = axis == 0 ? "width" : "height";
            if (tarn_call_json(call, name)) {
                give_length(&placing, axis, (float)tarn_call_number(call, name, 0));
            }
        }
        if (tarn_call_json(call, "middle")) {
            give_middle(&placing, tarn_call_vec2(call, "middle", (TarnVec2){0, 0}));
        } else {
            give_corner(&placing, tarn_call_vec2(call, "corner", (TarnVec2){rect.x, rect.y}));
        }
    }
    tarn_gui_tree_free(&placing.tree);
    return found;
}

TARN_COMMAND(place, .name = "game_ui.place", .title = "Place Element", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Gives an element a size and a place, in the pixels of game_ui.tree. In a layout, only the size.",
             .parameters = {
                 TARN_REQUIRED("entity", ENTITY, "The element."),
                 TARN_PARAMETER("corner", VEC2, "Its top left; by default that stays.", .min = -1e6, .max = 1e6),
                 TARN_PARAMETER("middle", VEC2, "Or its middle, which also picks the nearest anchor.", .min = -1e6,
                                .max = 1e6),
                 TARN_PARAMETER("width", NUMBER, "By default it stays as it is set.", .max = 1e6),
                 TARN_PARAMETER("height", NUMBER, "The same.", .max = 1e6), SIZE_PARAMETER});

static bool move(TarnCall *call) {
    uint32_t count;
    const TarnEntity *entities = tarn_call_top_entities(call, "entities", &count);
    TarnVec2 by = tarn_call_vec2(call, "by", (TarnVec2){0, 0});
    for (uint32_t i = 0; i < count; i++) {
        TarnGuiElement *element = tarn_add(call->world, entities[i], TarnGuiElement);
        element->offset = (TarnVec2){tidy(element->offset.x + by.x), tidy(element->offset.y + by.y)};
    }
    return true;
}

TARN_COMMAND(move, .name = "game_ui.move", .title = "Move Elements", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds to the offsets of elements.",
             .parameters = {
                 TARN_REQUIRED("entities", ENTITIES, "The elements."),
                 TARN_REQUIRED("by", VEC2, "Right and down, in the canvas's units.", .min = -1e6, .max = 1e6)});

static bool anchor(TarnCall *call) {
    uint32_t count;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    TarnAnchors anchors = {.min = tarn_call_vec2(call, "min", (TarnVec2){0, 0})};
    anchors.max = tarn_call_vec2(call, "max", anchors.min);
    if (anchors.max.x < anchors.min.x || anchors.max.y < anchors.min.y) {
        return tarn_call_reject(call, "max: it cannot be less than \"min\"");
    }
    Placing placing = {.call = call};
    bool found = true;
    for (uint32_t i = 0; i < count && (found = lay_out(&placing, entities[i])); i++) {
        give_anchors(&placing, anchors, tarn_call_bool(call, "move", false));
    }
    tarn_gui_tree_free(&placing.tree);
    return found;
}

TARN_COMMAND(anchor, .name = "game_ui.anchor", .title = "Anchor", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Ties elements to a point of their parent, or stretches them between two, and leaves them where "
                     "they are. One in a layout starts to float.",
             .parameters = {
                 TARN_REQUIRED("entities", ENTITIES, "The elements."),
                 TARN_REQUIRED("min", VEC2, "[0, 0] is the top left, and [1, 1] the bottom right.", .max = 1),
                 TARN_PARAMETER("max", VEC2, "The other point; by default the same.", .max = 1),
                 TARN_PARAMETER("move", BOOL, "Also moves them to the anchor."), SIZE_PARAMETER});

static const char *const alignments[] = {"left",   "center",      "right", "spread_across", "top", "middle",
                                         "bottom", "spread_down", NULL};

// Where the element at `index` starts when the gaps between all are even.
static float spread_start(const TarnGuiNode *nodes, uint32_t count, uint32_t index, int axis, float start,
                          float length) {
    float before = 0;
    float rank = 0;
    for (uint32_t i = 0; i < count; i++) {
        float ahead = nodes[i].start[axis] - nodes[index].start[axis];
        bool precedes = ahead < 0 || (ahead == 0 && i < index);
        before += precedes ? nodes[i].length[axis] : 0;
        rank += precedes ? 1 : 0;
        length -= nodes[i].length[axis];
    }
    return start + before + rank * length / tarn_max((float)count - 1, 1);
}

static bool align(TarnCall *call) {
    uint32_t count;
    const TarnEntity *entities = tarn_call_top_entities(call, "entities", &count);
    int axis = tarn_call_option(call, "to", 0) / 4;
    int way = tarn_call_option(call, "to", 0) % 4;
    TarnGuiNode *nodes = TARN_ARENA_NEW(&call->arena, TarnGuiNode, count + 1);
    Placing placing = {.call = call};
    TarnRect room = {0};
    bool found = true;
    for (uint32_t i = 0; i < count && (found = lay_out(&placing, entities[i])); i++) {
        nodes[i] = *placing.node;
        room = i > 0 ? tarn_rect_union(room, nodes[i].rect) : nodes[i].rect;
        room = count == 1 && way < 3 ? tarn_gui_parent(&placing.tree, placing.node)->rect : room;
    }
    float start = axis == 0 ? room.x : room.y;
    float length = axis == 0 ? room.width : room.height;
    for (uint32_t i = 0; found && i < count; i++) {
        TarnVec2 corner = {nodes[i].rect.x, nodes[i].rect.y};
        *part_of(&corner, axis) = way == 3 ? spread_start(nodes, count, i, axis, start, length)
                                           : start + (length - nodes[i].length[axis]) * (float)way / 2;
        lay_out(&placing, entities[i]);
        give_corner(&placing, corner);
    }
    tarn_gui_tree_free(&placing.tree);
    return found;
}

TARN_COMMAND(align, .name = "game_ui.align", .title = "Align", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Lines elements up with each other, or a single one with its parent. Those in a layout stay.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "The elements."),
                            TARN_REQUIRED("to", STRING, "Spreading makes the gaps even.", .options = alignments),
                            SIZE_PARAMETER});

static TarnEntity parent_for_element(TarnCall *call) {
    if (tarn_call_json(call, "parent")) {
        return tarn_call_entity(call, "parent");
    }
    TARN_EACH_IN_SCENE(entity, call->world) {
        if (tarn_has(call->world, entity, TarnGuiCanvas) && tarn_entity_is_active(call->world, entity)) {
            return entity;
        }
    }
    return tarn_scene_spawn_preset(call->world, "ui_canvas", NULL, TARN_NO_ENTITY, NULL);
}

void tarn_call_finish_element(TarnCall *call, TarnEntity entity) {
    tarn_number_names(call->world, &entity, 1);
    tarn_transaction_rename(call->editor,
                            tarn_arena_format(&call->arena, "Add %s", tarn_entity_name(call->world, entity)));
    tarn_json_write_id(call->result, "id", tarn_entity_id(call->world, entity));
}

static bool add(TarnCall *call) {
    const TarnPreset *preset = tarn_preset_lookup(tarn_call_string(call, "preset", ""), call->error);
    if (!preset || !tarn_text_equal(preset->category, "UI")) {
        return preset ? tarn_call_reject(call, "preset: %s is not one of the UI", preset->name)
                      : tarn_call_reject(call, NULL);
    }
    TarnEntity parent =
        strstr(preset->components, "GuiCanvas") ? tarn_call_entity(call, "parent") : parent_for_element(call);
    TarnEntity entity = tarn_scene_spawn_preset(call->world, preset->name, NULL, parent, call->error);
    if (tarn_entity_is_null(entity)) {
        return false;
    }
    tarn_call_finish_element(call, entity);
    return true;
}

TARN_COMMAND(add, .name = "game_ui.add", .title = "Add Element", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds an element as the UI editor's palette does. Result: id.",
             .parameters = {
                 TARN_REQUIRED("preset", STRING, "Such as ui_button or ui_panel."),
                 TARN_PARAMETER("parent", ENTITY, "By default the first canvas that is shown, or a new one.")});
