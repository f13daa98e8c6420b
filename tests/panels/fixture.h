// An empty scene to build on, and a component with a field of every type.
#pragma once

#include "asset_database/fixtures.h"
#include "command/history.h"
#include "support/editor/ui.h"

typedef struct Waypoint {
    TarnVec3 place;
    float wait;
} Waypoint;

typedef struct Gadget {
    bool armed;
    int32_t charges;
    uint32_t serial;
    int64_t ticks;
    float power;
    float blend;
    float heading;
    double precise;
    TarnVec2 offset;
    TarnVec4 weights;
    TarnQuat aim;
    TarnColor tint;
    TarnString motto;
    uint32_t mode;
    uint32_t senses;
    TarnEntityRef target;
    TarnAssetRef picture;
    Waypoint home;
    TARN_ARRAY(float) delays;
    TARN_ARRAY(Waypoint) route;
    TARN_ARRAY(TarnEntityRef) friends;
    float secret;
} Gadget;

TARN_DECLARE_COMPONENT(Gadget);

// In a window tall enough for all of a Gadget.
TarnEditor *panels_editor(void);
// Returns its id. `parent` and `components` may be NULL.
const char *make(TarnEditor *editor, const char *name, const char *parent, const char *components);
// From paths such as "'/A', '/B'".
void select_paths(TarnEditor *editor, const char *paths);
TarnEntity entity_at(TarnEditor *editor, const char *path);
const TarnTransform *transform_at(TarnEditor *editor, const char *path);
const Gadget *gadget_at(TarnEditor *editor, const char *path);
// The widget id of its row in the hierarchy.
const char *row_of(TarnEditor *editor, const char *path);
// Names joined by spaces: of the visible rows, of the selection, and of a parent's children (NULL: the top).
const char *shown_rows(TarnEditor *editor);
const char *selected_names(TarnEditor *editor);
const char *child_names(TarnEditor *editor, const char *parent);
// The labels of the visible widgets of this kind under a prefix, joined by spaces.
const char *labels_of(TarnEditor *editor, const char *prefix, const char *kind);
bool is_mixed(TarnEditor *editor, const char *widget);
