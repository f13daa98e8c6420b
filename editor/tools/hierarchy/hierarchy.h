// The hierarchy: the scene's tree as rows.
#pragma once

#include "core/hash.h"
#include "shell/tool.h"

extern const TarnTool tarn_hierarchy_tool;

// The rest is shared by the hierarchy's files.

#define TARN_NO_ROW UINT32_MAX

// Instances start folded and all else open, so these hold only the exceptions.
typedef struct TarnHierarchySettings {
    TARN_ARRAY(TarnEntityRef) folded;
    TARN_ARRAY(TarnEntityRef) unfolded;
    TarnEntityRef revealed;
} TarnHierarchySettings;

typedef struct TarnHierarchyRow {
    TarnEntity entity;
    uint32_t depth;
    bool open;
    bool matches; // false for a row that a search shows only as the parent of a match
} TarnHierarchyRow;

typedef struct TarnHierarchyPanel {
    TarnToolContext *context;
    TarnHierarchySettings *settings;
    TarnBuffer search;

    TarnMap folds;     // from an id to whether it is open: the settings' two lists
    TarnId folds_hash; // of those lists
    TARN_ARRAY(TarnHierarchyRow) rows;
    TarnId rows_key;
    uint32_t match_count;

    TarnId cursor;
    uint32_t cursor_row;
    TarnId anchor; // where a range starts
    bool had_selection;
    bool scrolls_to_cursor;
    float list_height;
    TarnId renaming;
    TarnId future_prefab; // while its file is being chosen
    TarnMap dragged;      // by id
} TarnHierarchyPanel;

TarnHierarchyPanel *tarn_hierarchy_panel(TarnEditor *editor);

// rows.c

// Flattens the tree again if it, the folds or the search have changed.
void tarn_hierarchy_update_rows(TarnHierarchyPanel *panel);
uint32_t tarn_hierarchy_row_of(const TarnHierarchyPanel *panel, TarnId id);
// With `deep`, all below them too. A null entity stands for the scene.
void tarn_hierarchy_fold(TarnHierarchyPanel *panel, const TarnEntity *entities, uint32_t count, bool open, bool deep);
// Unfolds what is above it, moves the cursor there and scrolls to it.
void tarn_hierarchy_reveal(TarnHierarchyPanel *panel, TarnEntity entity);

// drag.c

// These act on the last widget. A NULL row stands for the top of the scene.
void tarn_hierarchy_drag_row(TarnHierarchyPanel *panel, TarnEntity entity);
void tarn_hierarchy_take_drops(TarnHierarchyPanel *panel, const TarnHierarchyRow *row);
