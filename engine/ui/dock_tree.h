// A dock's layout: a tree of splits whose leaves are groups of tabs, and floating groups above it.
#pragma once

#include "ui/dock.h"

// Bounds the depth of the tree too.
#define DOCK_MAX_PANELS 100

typedef struct DockNode {
    struct DockNode *parent;
    struct DockNode *children[2]; // both NULL in a group
    bool stacked;                 // one above the other
    float share;                  // of the first child
    TARN_ARRAY(char *) panels;
    uint32_t front;
    uint32_t former; // the front one before that, plus one; 0 for none
    TarnRect place;  // where a floating group was put
    TarnRect rect;   // where it is in this frame
} DockNode;

// Where a closed panel was: at a side of the node this many levels above another panel's group, or else floating.
typedef struct DockMemory {
    char *panel;
    char *beside;
    uint32_t levels;
    TarnDockSide side;
    float share;
    TarnRect place;
} DockMemory;

typedef struct DockTitle {
    const char *panel;
    TarnUiPanel style;
} DockTitle;

struct TarnDock {
    DockNode *root;
    TARN_ARRAY(DockNode *) floating; // from back to front
    TARN_ARRAY(DockMemory) closed;
    char *focused;
    DockNode *maximized; // a docked group that hides the others until the layout changes. It is not saved.
    uint64_t revision;

    // Of the frame being built.
    TarnRect rect;
    uint64_t shown_revision;
    TARN_ARRAY(DockTitle) titles;
};

typedef struct DockGroups {
    DockNode *items[DOCK_MAX_PANELS]; // the docked ones, then the floating ones from back to front
    uint32_t count;
} DockGroups;

DockGroups tarn_dock_groups(const TarnDock *dock);
// `index` may be NULL.
DockNode *tarn_dock_find(const TarnDock *dock, const char *panel, uint32_t *index);
// Its place among the floating groups, or -1.
int32_t tarn_dock_floating_index(const TarnDock *dock, const DockNode *group);
// Moves it into a group, before the tab that is now at `index`.
void tarn_dock_insert_tab(TarnDock *dock, const char *panel, DockNode *group, uint32_t index);
bool tarn_dock_is_covered(const TarnDock *dock, const DockNode *group);
void tarn_dock_free_node(DockNode *node);

// dock_drag.c: previews where a dragged tab would go, and puts it there on release.
void tarn_dock_drag_tab(TarnUi *ui, const char *panel, bool released);
// dock.c: the rectangle of a group's tab.
TarnRect tarn_dock_tab_rect(TarnUi *ui, const DockNode *group, uint32_t index);
TarnUiPanel tarn_dock_style(const TarnDock *dock, const char *panel);

#define DOCK_STRIP_HEIGHT 28.0f
