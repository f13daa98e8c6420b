// The move, rotate and scale gizmos: where their handles are, how they look, and what dragging one does.
#pragma once

#include "tools/viewport/eye.h"
#include "tools/viewport/settings.h"
#include "ui/input.h"

struct TarnViewport;

// On the screen, at any distance.
#define TARN_GIZMO_SIZE 96.0f
#define TARN_GIZMO_RING 0.86f
#define TARN_GIZMO_TIP 0.8f
#define TARN_HANDLE_POINTS 65

typedef enum TarnHandleKind {
    TARN_HANDLE_AXIS,
    TARN_HANDLE_PLANE,
    TARN_HANDLE_CENTER,
    TARN_HANDLE_RING,
    TARN_HANDLE_VIEW_RING,
    TARN_HANDLE_VERTEX,
} TarnHandleKind;

typedef struct TarnHandle {
    const char *id;
    TarnHandleKind kind;
    uint32_t axis;      // of the gizmo, for an axis, a plane's normal or a ring's
    TarnVec3 direction; // the same in the world; towards the eye for the others
    TarnVec2 points[TARN_HANDLE_POINTS];
    uint32_t point_count;
    float opacity;
} TarnHandle;

typedef struct TarnGizmo {
    TarnEntity entity; // whose place and axes it shows
    TarnViewportTool tool;
    TarnVec3 origin;
    TarnQuat rotation;
    // From those.
    TarnVec2 center;
    float size; // metres
    TarnHandle handles[7];
    uint32_t handle_count; // the farthest first
} TarnGizmo;

typedef struct TarnGizmoDrag {
    TarnGizmo gizmo; // as the drag found it
    TarnHandle handle;
    TarnVec2 press;
    TarnAabb bounds; // of what moves, for sliding over surfaces
    // A ring is dragged around its centre, or if it is seen from the edge, along its tangent.
    TarnVec3 spoke;
    TarnVec2 tangent;
    bool edge_on;
    float swept;       // before snapping
    TarnVec3 own_axis; // if not zero, each entity turns about this axis of its own
    // The change so far.
    TarnVec3 offset;
    float angle;
    TarnVec3 factor;
    bool sent;
} TarnGizmoDrag;

// Fills in the rest from the tool, the origin and the rotation. Handles that are seen end on are left out.
void tarn_gizmo_lay_out(TarnGizmo *gizmo, const TarnEye *eye);
// The gizmo of the selection and the current tool; it may have no handles.
void tarn_gizmo_of_selection(struct TarnViewport *viewport, const TarnUiArea *area, TarnGizmo *gizmo);
TarnVec3 tarn_gizmo_axis(const TarnGizmo *gizmo, uint32_t axis);
const TarnHandle *tarn_gizmo_handle_at(const TarnGizmo *gizmo, TarnVec2 point);
// A point at which the pointer gets this handle and no other.
TarnVec2 tarn_gizmo_grip(const TarnGizmo *gizmo, const TarnHandle *handle);

void tarn_gizmo_draw(struct TarnViewport *viewport, const TarnGizmo *gizmo, const TarnHandle *hovered);
void tarn_gizmo_draw_drag(struct TarnViewport *viewport, const TarnGizmoDrag *drag);

void tarn_gizmo_drag_begin(struct TarnViewport *viewport, const TarnGizmo *gizmo, const TarnHandle *handle,
                           TarnVec2 press);
const char *tarn_gizmo_drag_title(const TarnGizmoDrag *drag);
// Returns false if the command failed.
bool tarn_gizmo_drag_to(struct TarnViewport *viewport, TarnVec2 pointer);
void tarn_gizmo_drag_revert(struct TarnViewport *viewport);
