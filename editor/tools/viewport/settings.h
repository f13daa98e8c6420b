// What the viewport remembers between sessions.
#pragma once

#include "tools/viewport/camera.h"

typedef enum TarnViewportTool {
    TARN_VIEWPORT_SELECT,
    TARN_VIEWPORT_MOVE,
    TARN_VIEWPORT_ROTATE,
    TARN_VIEWPORT_SCALE,
    TARN_VIEWPORT_RESIZE,
    TARN_VIEWPORT_RULER,
} TarnViewportTool;

typedef enum TarnGizmoSpace {
    TARN_SPACE_WORLD,
    TARN_SPACE_LOCAL
} TarnGizmoSpace;

typedef enum TarnGizmoPivot {
    TARN_PIVOT_ORIGIN,
    TARN_PIVOT_CENTER
} TarnGizmoPivot;

typedef struct TarnViewportSettings {
    TarnEditorCamera camera;
    float fly_speed;
    bool zoom_to_pointer;
    TarnViewportTool tool;
    TarnGizmoSpace space;
    TarnGizmoPivot pivot;
    bool snap;
    float move_step;
    float rotate_step;
    float scale_step;
    bool snap_to_grid;
    bool snap_to_vertices;
    bool grid;
    bool icons;
    bool colliders;
    bool camera_preview;
    bool stage_light;
    TarnDebugView debug_view;
    bool editor_camera_in_play;
} TarnViewportSettings;

#define TARN_LEAST_FLY_SPEED 0.05f
#define TARN_MOST_FLY_SPEED 2000.0f

extern const TarnStruct tarn_viewport_settings_type;
// Each is ended by NULL.
extern const char *const tarn_viewport_tool_names[];
extern const char *const tarn_gizmo_space_names[];
