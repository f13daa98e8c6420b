// Gathers the entities that are shown, and answers questions about them.
#include "core/sort.h"
#include "ecs/module.h"
#include "game_ui/local.h"

#include <stdlib.h>

static uint32_t depth_of(const TarnWorld *world, TarnEntity entity) {
    uint32_t depth = 0;
    for (; !tarn_entity_is_null(entity); entity = tarn_entity_parent(world, entity)) {
        depth++;
    }
    return depth;
}

static int compare_in_hierarchy(const TarnWorld *world, TarnEntity a, TarnEntity b) {
    int deeper = (int)depth_of(world, a) - (int)depth_of(world, b);
    for (int i = 0; i < abs(deeper); i++) {
        a = deeper > 0 ? tarn_entity_parent(world, a) : a;
        b = deeper < 0 ? tarn_entity_parent(world, b) : b;
    }
    if (tarn_entity_equal(a, b)) {
        return deeper;
    }
    while (!tarn_entity_equal(tarn_entity_parent(world, a), tarn_entity_parent(world, b))) {
        a = tarn_entity_parent(world, a);
        b = tarn_entity_parent(world, b);
    }
    // From both at once, so that the cost is their distance and not the size of the scene.
    TarnEntity after_a = a;
    TarnEntity after_b = b;
    while (!tarn_entity_equal(after_a, b) && !tarn_entity_is_null(after_b)) {
        if (tarn_entity_equal(after_b, a) || tarn_entity_is_null(after_a)) {
            return 1;
        }
        after_a = tarn_entity_next_sibling(world, after_a);
        after_b = tarn_entity_next_sibling(world, after_b);
    }
    return -1;
}

static int compare_canvases(const void *a, const void *b) {
    const TarnGuiOrderedCanvas *first = a;
    const TarnGuiOrderedCanvas *second = b;
    if (first->order != second->order) {
        return first->order < second->order ? -1 : 1;
    }
    return compare_in_hierarchy(first->world, first->entity, second->entity);
}

static float canvas_scale(const TarnGuiCanvas *canvas, TarnVec2 size) {
    float by_width = size.x / tarn_max(canvas->design_size.x, 1);
    float by_height = size.y / tarn_max(canvas->design_size.y, 1);
    if (canvas->scaling == TARN_GUI_SCALE_TO_FIT) {
        return tarn_min(by_width, by_height);
    }
    return canvas->scaling == TARN_GUI_SCALE_BY_WIDTH ? by_width : by_height;
}

static void find_control(const TarnWorld *world, TarnGuiNode *node) {
    if (tarn_enabled(world, node->entity, TarnGuiButton)) {
        node->control = TARN_GUI_BUTTON;
        node->button = tarn_get(world, node->entity, TarnGuiButton);
    } else if (tarn_enabled(world, node->entity, TarnGuiToggle)) {
        node->control = TARN_GUI_TOGGLE;
        node->toggle = tarn_get(world, node->entity, TarnGuiToggle);
    } else if (tarn_enabled(world, node->entity, TarnGuiSlider)) {
        node->control = TARN_GUI_SLIDER;
        node->slider = tarn_get(world, node->entity, TarnGuiSlider);
    } else if (tarn_enabled(world, node->entity, TarnGuiTextInput)) {
        node->control = TARN_GUI_TEXT_INPUT;
        node->input = tarn_get(world, node->entity, TarnGuiTextInput);
    } else if (tarn_enabled(world, node->entity, TarnGuiScrollView)) {
        node->control = TARN_GUI_SCROLL_VIEW;
        node->scroll = tarn_get(world, node->entity, TarnGuiScrollView);
    }
}

// Returns whether the entity is an element. Others, such as a prefab's root, only pass their children through.
static bool read_node(const TarnWorld *world, TarnEntity entity, const TarnGuiNode *parent, TarnGuiNode *node) {
    const TarnGuiElement *element = tarn_enabled(world, entity, TarnGuiElement);
    const TarnGuiStyle *style = tarn_enabled(world, entity, TarnGuiStyle);
    *node = (TarnGuiNode){
        .entity = entity,
        .id = tarn_entity_id(world, entity),
        .canvas = parent->canvas,
        .element = element ? *element : *(const TarnGuiElement *)TARN_ID(TarnGuiElement)->type.defaults,
        .style = style ? style : parent->style,
        .layout = tarn_enabled(world, entity, TarnGuiLayout),
        .panel = tarn_enabled(world, entity, TarnGuiPanel),
        .image = tarn_enabled(world, entity, TarnGuiImage),
        .text = tarn_enabled(world, entity, TarnGuiText),
        .progress = tarn_enabled(world, entity, TarnGuiProgressBar),
        .scale = parent->scale,
    };
    node->opacity = parent->opacity * tarn_clamp(node->element.opacity, 0, 1);
    node->interactive = parent->interactive && node->element.interactive && node->opacity > 0;
    find_control(world, node);
    return element || style || node->layout || node->panel || node->image || node->text || node->progress ||
           node->control != TARN_GUI_NO_CONTROL;
}

static void add_node(TarnGuiTree *tree, TarnGuiNode *node, uint32_t parent) {
    while (tree->positions.count <= node->entity.index) {
        tarn_array_push(&tree->positions, 0);
    }
    tree->positions.items[node->entity.index] = tree->nodes.count;
    node->parent = parent;
    node->end = tree->nodes.count + 1;
    tarn_array_push(&tree->nodes, *node);
}

static void add_canvas(TarnGuiTree *tree, TarnEntity canvas) {
    const TarnWorld *world = tree->world;
    uint32_t parent = tree->nodes.count;
    const TarnGuiCanvas *settings = tarn_get(world, canvas, TarnGuiCanvas);
    TarnGuiNode screen = {
        .canvas = parent,
        .style = TARN_ID(TarnGuiStyle)->type.defaults,
        .scale = tarn_max(canvas_scale(settings ? settings : TARN_ID(TarnGuiCanvas)->type.defaults, tree->size), 1e-4f),
        .opacity = 1,
        .interactive = true,
    };
    TarnGuiNode node;
    read_node(world, canvas, &screen, &node);
    add_node(tree, &node, parent);
    TarnEntity entity = tarn_entity_first_child(world, canvas);
    while (!tarn_entity_is_null(entity)) {
        bool shown = tarn_entity_is_enabled(world, entity) && !tarn_enabled(world, entity, TarnGuiCanvas);
        if (shown && read_node(world, entity, &tree->nodes.items[parent], &node)) {
            add_node(tree, &node, parent);
            parent = tree->nodes.count - 1;
        }
        TarnEntity next = shown ? tarn_entity_first_child(world, entity) : TARN_NO_ENTITY;
        while (tarn_entity_is_null(next) && !tarn_entity_equal(entity, canvas)) {
            if (tarn_entity_equal(tree->nodes.items[parent].entity, entity)) {
                parent = tree->nodes.items[parent].parent;
            }
            next = tarn_entity_next_sibling(world, entity);
            entity = tarn_entity_parent(world, entity);
        }
        entity = next;
    }
}

static void begin_tree(TarnGuiTree *tree, TarnWorld *world, TarnVec2 size) {
    tree->world = world;
    tree->size = size;
    tree->revision = tarn_world_revision(world);
    tree->structure_revision = tarn_world_structure_revision(world);
    tree->nodes.count = 0;
}

static void finish_tree(TarnGuiTree *tree) {
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        const TarnGuiNode *node = &tree->nodes.items[i];
        TarnGuiNode *parent = &tree->nodes.items[node->parent];
        parent->end = node->end > parent->end ? node->end : parent->end;
        parent->holds_controls |= node->holds_controls || (node->control != TARN_GUI_NO_CONTROL && node->interactive);
    }
    tarn_gui_lay_out(tree);
}

void tarn_gui_tree_build(TarnGuiTree *tree, TarnWorld *world, TarnVec2 size) {
    begin_tree(tree, world, size);
    tree->canvases.count = 0;
    for (TarnRows rows = tarn_query_rows(tarn_gui_of(world)->canvases); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            tarn_array_push(&tree->canvases, (TarnGuiOrderedCanvas){world, rows.entities[i],
                                                                    tarn_column(&rows, TarnGuiCanvas)[i].order});
        }
    }
    tarn_sort(tree->canvases.items, tree->canvases.count, sizeof(TarnGuiOrderedCanvas), compare_canvases);
    for (uint32_t i = 0; i < tree->canvases.count; i++) {
        add_canvas(tree, tree->canvases.items[i].entity);
    }
    finish_tree(tree);
}

void tarn_gui_tree_build_one(TarnGuiTree *tree, TarnWorld *world, TarnVec2 size, TarnEntity canvas) {
    begin_tree(tree, world, size);
    add_canvas(tree, canvas);
    finish_tree(tree);
}

static TarnRect magnified(TarnRect rect, float zoom, TarnVec2 corner) {
    return (TarnRect){corner.x + rect.x * zoom, corner.y + rect.y * zoom, rect.width * zoom, rect.height * zoom};
}

void tarn_gui_tree_magnify(TarnGuiTree *tree, float zoom, TarnVec2 corner) {
    tree->size = (TarnVec2){tree->size.x * zoom, tree->size.y * zoom};
    for (TarnGuiNode *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count; node++) {
        node->scale *= zoom;
        node->rect = magnified(node->rect, zoom, corner);
        node->clip = magnified(node->clip, zoom, corner);
        for (int axis = 0; axis < 2; axis++) {
            node->start[axis] = tarn_gui_axis(corner, axis) + node->start[axis] * zoom;
            node->length[axis] *= zoom;
            node->content[axis] *= zoom;
            node->scroll_range[axis] *= zoom;
        }
    }
}

void tarn_gui_tree_free(TarnGuiTree *tree) {
    tarn_array_free(&tree->nodes);
    tarn_array_free(&tree->positions);
    tarn_array_free(&tree->canvases);
}

const TarnGuiNode *tarn_gui_tree_find(const TarnGuiTree *tree, TarnEntity entity) {
    uint32_t position = entity.index < tree->positions.count ? tree->positions.items[entity.index] : UINT32_MAX;
    bool found = position < tree->nodes.count && tarn_entity_equal(tree->nodes.items[position].entity, entity);
    return found ? &tree->nodes.items[position] : NULL;
}

const TarnGuiNode *tarn_gui_parent(const TarnGuiTree *tree, const TarnGuiNode *node) {
    const TarnGuiNode *parent = &tree->nodes.items[node->parent];
    return parent == node ? NULL : parent;
}

const char *tarn_gui_kind(const TarnGuiTree *tree, const TarnGuiNode *node) {
    static const char *const controls[] = {NULL, "button", "toggle", "slider", "text_input", "scroll_view"};
    if (!tarn_gui_parent(tree, node)) {
        return "canvas";
    }
    if (node->control != TARN_GUI_NO_CONTROL) {
        return controls[node->control];
    }
    if (node->progress || node->text) {
        return node->progress ? "progress_bar" : "text";
    }
    if (node->image || node->panel) {
        return node->image ? "image" : "panel";
    }
    return "group";
}

static TarnGuiMode mode_of(const TarnGuiTree *tree, const TarnGuiNode *canvas) {
    return tarn_get(tree->world, canvas->entity, TarnGuiCanvas)->mode;
}

const TarnGuiNode *tarn_gui_hit(const TarnGuiTree *tree, TarnVec2 point) {
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        const TarnGuiNode *node = &tree->nodes.items[i];
        if (!tree->nodes.items[node->canvas].interactive || node->opacity <= 0) {
            continue;
        }
        bool solid = node->control != TARN_GUI_NO_CONTROL || (node->panel && node->panel->takes_pointer);
        if (solid && tarn_rect_contains(tarn_rect_intersect(node->rect, node->clip), point)) {
            // A panel inside a button is part of the button.
            const TarnGuiNode *owner = node;
            while (owner && owner->control == TARN_GUI_NO_CONTROL) {
                owner = tarn_gui_parent(tree, owner);
            }
            return owner ? owner : node;
        }
        if (node->canvas == i && mode_of(tree, node) == TARN_GUI_MODAL) {
            return node;
        }
    }
    return NULL;
}

// A scroll view with controls follows their focus; one without, such as the credits, needs the focus itself.
bool tarn_gui_is_focusable(const TarnGuiNode *node) {
    if (node->control == TARN_GUI_SCROLL_VIEW) {
        return node->interactive && !node->holds_controls && node->scroll_range[0] + node->scroll_range[1] > 0;
    }
    return node->interactive && node->control != TARN_GUI_NO_CONTROL;
}

const TarnGuiNode *tarn_gui_menu_focus(const TarnGuiTree *tree, const TarnGuiNode *menu) {
    if (!menu) {
        return NULL;
    }
    TarnId id = tarn_get(tree->world, menu->entity, TarnGuiCanvas)->focus.id;
    const TarnGuiNode *focus = tarn_gui_tree_find(tree, tarn_entity_by_id(tree->world, id));
    if (focus && focus->canvas == menu->canvas && tarn_gui_is_focusable(focus)) {
        return focus;
    }
    for (uint32_t i = menu->canvas; i < menu->end; i++) {
        if (tarn_gui_is_focusable(&tree->nodes.items[i])) {
            return &tree->nodes.items[i];
        }
    }
    return NULL;
}

const TarnGuiNode *tarn_gui_menu(const TarnGuiTree *tree) {
    for (uint32_t end = tree->nodes.count; end > 0; end = tree->nodes.items[end - 1].canvas) {
        const TarnGuiNode *canvas = &tree->nodes.items[tree->nodes.items[end - 1].canvas];
        TarnGuiMode mode = mode_of(tree, canvas);
        if (canvas->interactive &&
            (mode == TARN_GUI_MODAL || (mode == TARN_GUI_MENU && tarn_gui_menu_focus(tree, canvas)))) {
            return canvas;
        }
    }
    return NULL;
}

const TarnGuiNode *tarn_gui_tree_focus(const TarnGuiTree *tree) {
    const TarnGuiState *state = tarn_get(tree->world, tarn_world_entity(tree->world), TarnGuiState);
    const TarnGuiNode *typing =
        state ? tarn_gui_tree_find(tree, tarn_entity_by_id(tree->world, state->typing.id)) : NULL;
    const TarnGuiNode *menu = tarn_gui_menu(tree);
    return typing && (!menu || typing->canvas > menu->canvas) ? typing : tarn_gui_menu_focus(tree, menu);
}

TarnEntity tarn_gui_canvas_of(const TarnWorld *world, TarnEntity entity) {
    while (!tarn_entity_is_null(entity) && !tarn_enabled(world, entity, TarnGuiCanvas)) {
        entity = tarn_entity_parent(world, entity);
    }
    return entity;
}
