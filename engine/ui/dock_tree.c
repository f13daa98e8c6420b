// Changes to a dock's layout.
#include "ui/dock_tree.h"

#include <string.h>

TarnDock *tarn_dock_create(void) {
    return TARN_NEW(TarnDock);
}

void tarn_dock_free_node(DockNode *node) {
    if (!node) {
        return;
    }
    tarn_dock_free_node(node->children[0]);
    tarn_dock_free_node(node->children[1]);
    for (uint32_t i = 0; i < node->panels.count; i++) {
        tarn_free(node->panels.items[i]);
    }
    tarn_array_free(&node->panels);
    tarn_free(node);
}

static void forget(TarnDock *dock, uint32_t index) {
    tarn_free(dock->closed.items[index].panel);
    tarn_free(dock->closed.items[index].beside);
    tarn_array_remove(&dock->closed, index);
}

void tarn_dock_clear(TarnDock *dock) {
    dock->maximized = NULL;
    tarn_dock_free_node(dock->root);
    dock->root = NULL;
    while (dock->floating.count > 0) {
        tarn_dock_free_node(dock->floating.items[--dock->floating.count]);
    }
    while (dock->closed.count > 0) {
        forget(dock, dock->closed.count - 1);
    }
    dock->revision++;
}

void tarn_dock_destroy(TarnDock *dock) {
    if (!dock) {
        return;
    }
    tarn_dock_clear(dock);
    tarn_array_free(&dock->floating);
    tarn_array_free(&dock->closed);
    tarn_array_free(&dock->titles);
    tarn_free(dock->focused);
    tarn_free(dock);
}

static void collect_groups(DockNode *node, DockGroups *groups) {
    if (node && node->children[0]) {
        collect_groups(node->children[0], groups);
        collect_groups(node->children[1], groups);
    } else if (node) {
        TARN_REQUIRE(groups->count < DOCK_MAX_PANELS);
        groups->items[groups->count++] = node;
    }
}

DockGroups tarn_dock_groups(const TarnDock *dock) {
    DockGroups groups = {0};
    collect_groups(dock->root, &groups);
    for (uint32_t i = 0; i < dock->floating.count; i++) {
        collect_groups(dock->floating.items[i], &groups);
    }
    return groups;
}

DockNode *tarn_dock_find(const TarnDock *dock, const char *panel, uint32_t *index) {
    DockGroups groups = tarn_dock_groups(dock);
    for (uint32_t i = 0; i < groups.count; i++) {
        for (uint32_t tab = 0; tab < groups.items[i]->panels.count; tab++) {
            if (tarn_text_equal(groups.items[i]->panels.items[tab], panel)) {
                if (index) {
                    *index = tab;
                }
                return groups.items[i];
            }
        }
    }
    return NULL;
}

int32_t tarn_dock_floating_index(const TarnDock *dock, const DockNode *group) {
    for (uint32_t i = 0; i < dock->floating.count; i++) {
        if (dock->floating.items[i] == group) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void replace_node(TarnDock *dock, DockNode *old, DockNode *replacement) {
    DockNode *parent = old->parent;
    *(parent ? &parent->children[parent->children[1] == old] : &dock->root) = replacement;
    if (replacement) {
        replacement->parent = parent;
    }
}

static void remove_group(TarnDock *dock, DockNode *group) {
    int32_t floating = tarn_dock_floating_index(dock, group);
    DockNode *split = group->parent;
    if (floating >= 0) {
        tarn_array_remove(&dock->floating, (uint32_t)floating);
    } else if (split) {
        replace_node(dock, split, split->children[split->children[0] == group]);
        tarn_free(split);
    } else {
        dock->root = NULL;
    }
    tarn_dock_free_node(group);
}

// Returns a copy of its name, which the caller then owns.
static char *take_panel(TarnDock *dock, const char *panel) {
    char *name = tarn_text_copy(panel);
    uint32_t index = 0;
    DockNode *group = tarn_dock_find(dock, name, &index);
    dock->revision++;
    for (uint32_t i = dock->closed.count; i > 0; i--) {
        if (strcmp(dock->closed.items[i - 1].panel, name) == 0) {
            forget(dock, i - 1);
        }
    }
    if (group) {
        tarn_free(group->panels.items[index]);
        tarn_array_remove(&group->panels, index);
        bool returns = group->front == index && group->former > 0;
        group->front = returns ? group->former - 1 : group->front;
        group->front -= group->front > 0 && group->front >= index;
        group->former = 0;
        dock->maximized = NULL;
        if (group->panels.count == 0) {
            remove_group(dock, group);
        }
    }
    return name;
}

static DockNode *new_group(char *name) {
    DockNode *group = TARN_NEW(DockNode);
    tarn_array_push(&group->panels, name);
    return group;
}

static void attach(TarnDock *dock, char *name, DockNode *target, TarnDockSide side, float share) {
    if (!target) {
        dock->root = new_group(name);
        return;
    }
    if (side == TARN_DOCK_TAB || tarn_dock_floating_index(dock, target) >= 0) {
        while (target->children[0]) {
            target = target->children[target->share < 0.5f];
        }
        tarn_array_push(&target->panels, name);
        return;
    }
    bool second = side == TARN_DOCK_RIGHT || side == TARN_DOCK_BOTTOM;
    share = share > 0 ? tarn_clamp(share, 0.02f, 0.98f) : 0.5f;
    DockNode *split = TARN_NEW(DockNode);
    replace_node(dock, target, split);
    split->stacked = side == TARN_DOCK_TOP || side == TARN_DOCK_BOTTOM;
    split->share = second ? 1 - share : share;
    split->children[second] = new_group(name);
    split->children[!second] = target;
    split->children[0]->parent = split;
    split->children[1]->parent = split;
}

void tarn_dock_place(TarnDock *dock, const char *panel, const char *beside, TarnDockSide side, float share) {
    char *neighbour = beside ? tarn_text_copy(beside) : NULL;
    char *name = take_panel(dock, panel);
    DockNode *target = tarn_dock_find(dock, neighbour, NULL);
    attach(dock, name, target ? target : dock->root, side, share);
    tarn_free(neighbour);
}

void tarn_dock_insert_tab(TarnDock *dock, const char *panel, DockNode *group, uint32_t index) {
    uint32_t from = 0;
    bool within = tarn_dock_find(dock, panel, &from) == group;
    if (within && group->panels.count == 1) {
        return;
    }
    index -= within && from < index;
    char *name = take_panel(dock, panel);
    tarn_array_insert(&group->panels, index, name);
    group->front = index;
}

void tarn_dock_float(TarnDock *dock, const char *panel, TarnRect rect) {
    DockNode *group = new_group(take_panel(dock, panel));
    group->place = rect;
    tarn_array_push(&dock->floating, group);
}

static void reopen(TarnDock *dock, const char *panel) {
    DockMemory memory = {0};
    for (uint32_t i = 0; i < dock->closed.count; i++) {
        memory = strcmp(dock->closed.items[i].panel, panel) == 0 ? dock->closed.items[i] : memory;
    }
    DockNode *target = tarn_dock_find(dock, memory.beside, NULL);
    for (uint32_t i = 0; i < memory.levels && target && target->parent; i++) {
        target = target->parent;
    }
    bool was_docked = memory.panel && tarn_rect_is_empty(memory.place);
    if (target || was_docked) {
        attach(dock, take_panel(dock, panel), target ? target : dock->root, memory.side, memory.share);
    } else {
        tarn_dock_float(dock, panel, memory.place);
    }
}

void tarn_dock_show(TarnDock *dock, const char *panel) {
    char *name = tarn_text_copy(panel);
    if (!tarn_dock_is_open(dock, name)) {
        reopen(dock, name);
    }
    uint32_t index = 0;
    DockNode *group = tarn_dock_find(dock, name, &index);
    int32_t floating = tarn_dock_floating_index(dock, group);
    if (floating >= 0 && (uint32_t)floating + 1 < dock->floating.count) {
        tarn_array_remove(&dock->floating, (uint32_t)floating);
        tarn_array_push(&dock->floating, group);
        dock->revision++;
    }
    dock->maximized = tarn_dock_is_covered(dock, group) ? NULL : dock->maximized;
    dock->revision += group->front != index;
    group->former = group->front != index ? group->front + 1 : group->former;
    group->front = index;
    tarn_free(dock->focused);
    dock->focused = name;
}

void tarn_dock_close(TarnDock *dock, const char *panel) {
    uint32_t index = 0;
    const DockNode *group = tarn_dock_find(dock, panel, &index);
    if (!group) {
        return;
    }
    DockMemory memory = {.place = group->place};
    const DockNode *split = group->parent;
    if (group->panels.count > 1) {
        memory.beside = tarn_text_copy(group->panels.items[index == 0]);
    } else if (split) {
        bool second = split->children[1] == group;
        const DockNode *other = split->children[!second];
        for (; other->children[0]; memory.levels++) {
            other = other->children[other->share < 0.5f];
        }
        memory.beside = tarn_text_copy(other->panels.items[other->front]);
        memory.side = (TarnDockSide)((split->stacked ? TARN_DOCK_TOP : TARN_DOCK_LEFT) + second);
        memory.share = second ? 1 - split->share : split->share;
    }
    memory.panel = take_panel(dock, panel);
    if (dock->closed.count == DOCK_MAX_PANELS) {
        forget(dock, 0);
    }
    tarn_array_push(&dock->closed, memory);
}

bool tarn_dock_is_covered(const TarnDock *dock, const DockNode *group) {
    return dock->maximized && dock->maximized != group && tarn_dock_floating_index(dock, group) < 0;
}

bool tarn_dock_is_open(const TarnDock *dock, const char *panel) {
    return tarn_dock_find(dock, panel, NULL) != NULL;
}

bool tarn_dock_is_visible(const TarnDock *dock, const char *panel) {
    uint32_t index = 0;
    const DockNode *group = tarn_dock_find(dock, panel, &index);
    return group && group->front == index && !tarn_dock_is_covered(dock, group);
}

const char *tarn_dock_focused(const TarnDock *dock) {
    return tarn_dock_is_visible(dock, dock->focused) ? dock->focused : NULL;
}

uint64_t tarn_dock_revision(const TarnDock *dock) {
    return dock->revision;
}
