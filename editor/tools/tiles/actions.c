// The tile tool's buttons and keys. The keys act in the viewport, in place of its own, while a brush is chosen.
#include "shell/action.h"
#include "tools/tiles/tiles.h"

static bool is_painting(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_tile_brush_is_active(editor);
}

static bool has_map(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_tool_is_visible(editor, &tarn_tiles_tool) &&
           !tarn_entity_is_null(tarn_tile_target(tarn_tile_tool(editor)).entity);
}

static bool is_brush(const TarnAction *action, TarnEditor *editor) {
    return tarn_tile_tool(editor)->settings->brush == (TarnTileBrush)action->value;
}

static const TarnTileSettings *begin_settings(TarnRequest *request) {
    tarn_json_write_string(&request->parameters, "tool", tarn_tiles_tool.name);
    tarn_json_begin_object(&request->parameters, "settings");
    return tarn_tile_tool(request->editor)->settings;
}

static void choose_brush(const TarnAction *action, TarnRequest *request) {
    begin_settings(request);
    tarn_json_write_string(&request->parameters, "brush", tarn_tile_brush_names[action->value]);
    tarn_json_end_object(&request->parameters);
}

static void turn(const TarnAction *action, TarnRequest *request) {
    tarn_json_write_integer(&request->parameters, "turns", (begin_settings(request)->turns + action->value) & 3);
    tarn_json_end_object(&request->parameters);
}

static void change_level(const TarnAction *action, TarnRequest *request) {
    tarn_json_write_integer(&request->parameters, "level", begin_settings(request)->level + action->value);
    tarn_json_end_object(&request->parameters);
}

static void step_tile(const TarnAction *action, TarnRequest *request) {
    TarnTileTarget target = tarn_tile_target(tarn_tile_tool(request->editor));
    begin_settings(request);
    if (target.tile >= 0) {
        int32_t count = (int32_t)target.grid->palette.count;
        tarn_json_write_string(&request->parameters, "tile",
                               target.grid->palette.items[(target.tile + count + action->value) % count].name);
    }
    tarn_json_end_object(&request->parameters);
}

// clang-format off
#define ACTION(id, text, picture, key, function, number, ...)                                                          \
    {.name = "tiles." id, .title = (text), .icon = (picture), .shortcut = (key), .tool = "viewport",                   \
     .command = "tool.set", .add_parameters = (function), .value = (number), __VA_ARGS__}
#define BRUSH(id, text, picture, key, which)                                                                           \
    ACTION(id, text, picture, key, choose_brush, which, .available = has_map, .checked = is_brush)

static const TarnAction actions[] = {
    ACTION("off", "Stop Painting Tiles", TARN_ICON_SELECT, "Escape", choose_brush, TARN_BRUSH_OFF,
           .second_shortcut = "Q", .available = is_painting),
    BRUSH("paint", "Paint Tiles", TARN_ICON_BRUSH, "B", TARN_BRUSH_PAINT),
    BRUSH("erase", "Erase Tiles", TARN_ICON_ERASER, "N", TARN_BRUSH_ERASE),
    BRUSH("line", "Line of Tiles", TARN_ICON_LINE, "J", TARN_BRUSH_LINE),
    BRUSH("rectangle", "Rectangle of Tiles", TARN_ICON_RECTANGLE, "U", TARN_BRUSH_RECTANGLE),
    BRUSH("fill", "Fill with Tiles", TARN_ICON_FILL, "K", TARN_BRUSH_FILL),
    BRUSH("rotate", "Rotate Tiles", TARN_ICON_ROTATE, "O", TARN_BRUSH_ROTATE),
    BRUSH("pick", "Pick a Tile", TARN_ICON_PICKER, "I", TARN_BRUSH_PICK),
    ACTION("turn", "Turn the Tile Brush", TARN_ICON_REDO, "R", turn, 1, .available = is_painting),
    ACTION("turn_back", "Turn the Tile Brush Back", TARN_ICON_UNDO, "Shift+R", turn, -1, .available = is_painting),
    ACTION("level_up", "Paint One Level Up", TARN_ICON_ARROW_UP, "PageUp", change_level, 1,
           .second_shortcut = "]", .available = is_painting, .repeats = true),
    ACTION("level_down", "Paint One Level Down", TARN_ICON_ARROW_DOWN, "PageDown", change_level, -1,
           .second_shortcut = "[", .available = is_painting, .repeats = true),
    ACTION("next_tile", "Next Tile", TARN_ICON_ARROW_RIGHT, ".", step_tile, 1, .available = is_painting),
    ACTION("previous_tile", "Previous Tile", TARN_ICON_ARROW_LEFT, ",", step_tile, -1, .available = is_painting),
};
// clang-format on

TARN_AT_LOAD(register_tile_actions) {
    for (size_t i = 0; i < TARN_COUNT(actions); i++) {
        tarn_action_register(&actions[i]);
    }
}
