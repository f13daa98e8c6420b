// The viewport's menu entries and keys.
#include "ecs/value.h"
#include "shell/action.h"
#include "tools/viewport/viewport.h"

#include <string.h>

static bool has_selection(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    uint32_t count;
    tarn_editor_selection(editor, &count);
    return count > 0;
}

// In the game's view the keys belong to the game.
static bool shows_scene(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_editor_mode(editor) == TARN_MODE_EDIT || tarn_viewport_settings(editor)->editor_camera_in_play;
}

static bool can_transform(const TarnAction *action, TarnEditor *editor) {
    return shows_scene(action, editor) && has_selection(action, editor);
}

static bool is_tool(const TarnAction *action, TarnEditor *editor) {
    return tarn_viewport_settings(editor)->tool == (TarnViewportTool)action->value;
}

static void choose_tool(const TarnAction *action, TarnRequest *request) {
    tarn_json_begin_object(&request->parameters, "settings");
    tarn_json_write_string(&request->parameters, "tool", tarn_viewport_tool_names[action->value]);
    tarn_json_end_object(&request->parameters);
}

// A switch is the action "viewport.FIELD", for a setting that is a bool or has two options.
static const TarnField *switched_field(const TarnAction *action) {
    return tarn_struct_field(&tarn_viewport_settings_type, action->name + strlen("viewport."));
}

static bool is_switched_on(const TarnAction *action, TarnEditor *editor) {
    const TarnField *field = switched_field(action);
    const void *member = tarn_field_in(field, tarn_viewport_settings(editor));
    return field->type == TARN_FIELD_BOOL ? *(const bool *)member : *(const uint32_t *)member != 0;
}

static void flip_switch(const TarnAction *action, TarnRequest *request) {
    const TarnField *field = switched_field(action);
    bool on = !is_switched_on(action, request->editor);
    tarn_json_begin_object(&request->parameters, "settings");
    if (field->type == TARN_FIELD_BOOL) {
        tarn_json_write_bool(&request->parameters, field->name, on);
    } else {
        tarn_json_write_string(&request->parameters, field->name, field->options[on]);
    }
    tarn_json_end_object(&request->parameters);
}

static bool is_orthographic(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_viewport_settings(editor)->camera.orthographic;
}

static void flip_projection(const TarnAction *action, TarnRequest *request) {
    tarn_json_write_bool(&request->parameters, "orthographic", !is_orthographic(action, request->editor));
}

static bool is_debug_view(const TarnAction *action, TarnEditor *editor) {
    return tarn_viewport_settings(editor)->debug_view == (TarnDebugView)action->value;
}

static void choose_debug_view(const TarnAction *action, TarnRequest *request) {
    tarn_json_begin_object(&request->parameters, "settings");
    tarn_json_write_string(&request->parameters, "debug_view", tarn_debug_view_names[action->value]);
    tarn_json_end_object(&request->parameters);
}

// clang-format off
#define TOOL(id, text, picture, key, which)                                                                            \
    {.name = "viewport." id, .title = (text), .icon = (picture), .menu = "Transform", .order = (which),                \
     .shortcut = (key), .command = "viewport.set", .add_parameters = choose_tool, .available = shows_scene,            \
     .checked = is_tool, .value = (which)}
#define SWITCH(field, text, picture, in_menu, place, ...)                                                              \
    {.name = "viewport." field, .title = (text), .icon = (picture), .menu = (in_menu), .order = (place),               \
     .command = "viewport.set", .add_parameters = flip_switch, .checked = is_switched_on, __VA_ARGS__}
#define LOOK(side, text, place, key, second_key)                                                                       \
    {.name = "viewport.look_" side, .title = (text), .menu = "View/Look From", .order = (place), .shortcut = (key),    \
     .second_shortcut = (second_key), .command = "viewport.look", .parameters = "{'from': '" side "'}",                \
     .available = shows_scene}
#define SHADING(id, text, which)                                                                                       \
    {.name = "viewport.shading_" id, .title = (text), .menu = "View/Shading", .order = 290 + (which),                  \
     .command = "viewport.set", .add_parameters = choose_debug_view, .checked = is_debug_view, .value = (which)}

static const TarnAction actions[] = {
    TOOL("select_tool", "Select Tool", TARN_ICON_SELECT, "Q", TARN_VIEWPORT_SELECT),
    TOOL("move_tool", "Move Tool", TARN_ICON_MOVE, "W", TARN_VIEWPORT_MOVE),
    TOOL("rotate_tool", "Rotate Tool", TARN_ICON_ROTATE, "E", TARN_VIEWPORT_ROTATE),
    TOOL("scale_tool", "Scale Tool", TARN_ICON_SCALE, "R", TARN_VIEWPORT_SCALE),
    TOOL("resize_tool", "Resize by Faces", TARN_ICON_RESIZE, "T", TARN_VIEWPORT_RESIZE),
    TOOL("ruler_tool", "Ruler", TARN_ICON_RULER, "M", TARN_VIEWPORT_RULER),

    SWITCH("space", "Local Axes", TARN_ICON_LOCAL, "Transform", 100, .shortcut = "X", .available = shows_scene),
    SWITCH("pivot", "Pivot at Centre", TARN_ICON_CENTER, "Transform", 101, .shortcut = "Z", .available = shows_scene),
    SWITCH("snap", "Snap in Steps", TARN_ICON_SNAP, "Transform", 200, .shortcut = "Y", .available = shows_scene),
    SWITCH("snap_to_grid", "Steps Align to the Grid", TARN_ICON_GRID, "Transform", 201, .available = shows_scene),
    SWITCH("snap_to_vertices", "Snap to Vertices", TARN_ICON_VERTEX, "Transform", 202, .available = shows_scene),
    {.name = "transform.drop", .title = "Drop to Surface", .icon = TARN_ICON_DROP, .menu = "Transform", .order = 300,
     .shortcut = "End", .second_shortcut = "PageDown", .command = "transform.drop", .available = can_transform},
    {.name = "transform.align_to_view", .title = "Align to View", .icon = TARN_ICON_CAMERA, .menu = "Transform",
     .order = 301, .shortcut = "Ctrl+Shift+F", .command = "transform.align_to_view", .available = can_transform},

    {.name = "viewport.frame", .title = "Frame Selection", .icon = TARN_ICON_FRAME, .menu = "View", .order = 0,
     .shortcut = "F", .command = "viewport.frame", .available = shows_scene},
    {.name = "viewport.frame_all", .title = "Frame All", .menu = "View", .order = 1, .shortcut = "Home",
     .command = "viewport.frame", .parameters = "{'entities': []}", .available = shows_scene},
    {.name = "viewport.look_as", .title = "Look from Selection", .menu = "View", .order = 2,
     .command = "viewport.look_as", .available = can_transform},
    LOOK("front", "Front", 100, "1", "Keypad 1"),
    LOOK("back", "Back", 101, "Ctrl+1", "Ctrl+Keypad 1"),
    LOOK("right", "Right", 102, "3", "Keypad 3"),
    LOOK("left", "Left", 103, "Ctrl+3", "Ctrl+Keypad 3"),
    LOOK("top", "Top", 104, "7", "Keypad 7"),
    LOOK("bottom", "Bottom", 105, "Ctrl+7", "Ctrl+Keypad 7"),
    {.name = "viewport.orthographic", .title = "Orthographic", .icon = TARN_ICON_ORTHOGRAPHIC, .menu = "View",
     .order = 110, .shortcut = "5", .second_shortcut = "Keypad 5", .command = "viewport.camera",
     .add_parameters = flip_projection, .available = shows_scene, .checked = is_orthographic},

    SWITCH("zoom_to_pointer", "Zoom to the Pointer", TARN_ICON_SEARCH, "View", 111, .available = shows_scene),
    SWITCH("grid", "Show Grid", TARN_ICON_GRID, "View", 200, .shortcut = "G", .available = shows_scene),
    SWITCH("icons", "Show Icons", TARN_ICON_POINT_LIGHT, "View", 201, .available = shows_scene),
    SWITCH("colliders", "Show Colliders", TARN_ICON_COLLIDER, "View", 202, .shortcut = "C"),
    SWITCH("stage_light", "Sun on a Prefab's Stage", TARN_ICON_DIRECTIONAL_LIGHT, "View", 204, .available = shows_scene),
    SWITCH("camera_preview", "Show Camera Preview", TARN_ICON_CAMERA, "View", 203, .available = shows_scene),
    SHADING("none", "Shaded", TARN_DEBUG_VIEW_NONE),
    SHADING("wireframe", "Wireframe", TARN_DEBUG_VIEW_WIREFRAME),
    SHADING("normals", "Normals", TARN_DEBUG_VIEW_NORMALS),
    SHADING("albedo", "Base Colour", TARN_DEBUG_VIEW_ALBEDO),
    SHADING("roughness", "Roughness", TARN_DEBUG_VIEW_ROUGHNESS),
    SHADING("occlusion", "Occlusion", TARN_DEBUG_VIEW_OCCLUSION),
    SHADING("cascades", "Shadow Cascades", TARN_DEBUG_VIEW_CASCADES),
    SHADING("overdraw", "Overdraw", TARN_DEBUG_VIEW_OVERDRAW),
    SWITCH("editor_camera_in_play", "Editor's Camera in Play", TARN_ICON_EYE, "View", 300, .shortcut = "F9"),
};
// clang-format on

TARN_AT_LOAD(register_viewport_actions) {
    for (size_t i = 0; i < TARN_COUNT(actions); i++) {
        tarn_action_register(&actions[i]);
    }
}
