#include "tools/viewport/settings.h"

const char *const tarn_viewport_tool_names[] = {"select", "move", "rotate", "scale", "resize", "ruler", NULL};
const char *const tarn_gizmo_space_names[] = {"world", "local", NULL};
static const char *const pivot_names[] = {"origin", "center", NULL};

static const TarnField fields[] = {
    TARN_STRUCT_FIELD(TarnViewportSettings, camera, &tarn_editor_camera_type, "The editor's own camera."),
    TARN_FIELD(TarnViewportSettings, fly_speed, "Metres a second.", .min = TARN_LEAST_FLY_SPEED,
               .max = TARN_MOST_FLY_SPEED),
    TARN_FIELD(TarnViewportSettings, zoom_to_pointer, "In perspective too, the wheel zooms towards the pointer."),
    TARN_ENUM_FIELD(TarnViewportSettings, tool, tarn_viewport_tool_names, "What a drag does."),
    TARN_ENUM_FIELD(TarnViewportSettings, space, tarn_gizmo_space_names, "The axes along which to move and rotate."),
    TARN_ENUM_FIELD(TarnViewportSettings, pivot, pivot_names,
                    "Rotate and scale each entity about its own origin, or all about their centre."),
    TARN_FIELD(TarnViewportSettings, snap, "Drags go in steps. Holding Ctrl does the opposite."),
    TARN_FIELD(TarnViewportSettings, move_step, "Metres, for moving and resizing.", .min = 0.001, .max = 1000),
    TARN_FIELD(TarnViewportSettings, rotate_step, "The angle of a step.", .angle = true, .min = 0.001, .max = TARN_PI),
    TARN_FIELD(TarnViewportSettings, scale_step, "A part of the size at the start of the drag.", .min = 0.001,
               .max = 10),
    TARN_FIELD(TarnViewportSettings, snap_to_grid, "Moves end on multiples of the step, wherever they began."),
    TARN_FIELD(TarnViewportSettings, snap_to_vertices, "Moves go from a vertex of the selection to another vertex."),
    TARN_FIELD(TarnViewportSettings, grid, "Shows the ground grid."),
    TARN_FIELD(TarnViewportSettings, icons, "Shows icons for lights, cameras, labels and triggers."),
    TARN_FIELD(TarnViewportSettings, colliders, "Shows all colliders as wireframes."),
    TARN_FIELD(TarnViewportSettings, camera_preview, "Shows what the selected camera sees."),
    TARN_FIELD(TarnViewportSettings, stage_light, "A prefab that has lamps of its own gets a sun and a sky too."),
    TARN_ENUM_FIELD(TarnViewportSettings, debug_view, tarn_debug_view_names, "Shows one part of the renderer's work."),
    TARN_FIELD(TarnViewportSettings, editor_camera_in_play, "Play is seen through the editor's camera."),
    {0},
};

static const TarnViewportSettings defaults = {
    .camera = TARN_EDITOR_CAMERA_DEFAULTS,
    .fly_speed = 6,
    .tool = TARN_VIEWPORT_MOVE,
    .move_step = 0.5f,
    .rotate_step = TARN_PI / 12,
    .scale_step = 0.1f,
    .grid = true,
    .icons = true,
    .camera_preview = true,
    .stage_light = true,
};

const TarnStruct tarn_viewport_settings_type = {.name = "Viewport",
                                                .help = "The viewport's camera, tool and overlays.",
                                                .size = sizeof(TarnViewportSettings),
                                                .defaults = &defaults,
                                                .fields = fields};
