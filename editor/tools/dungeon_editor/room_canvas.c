// Drawing a room template.
#include "tools/dungeon_editor/dungeon_editor.h"

#include <string.h>

#define SIZE TARN_MAX_ROOM_SIZE

static int32_t width_of(const TarnRoomTemplate *room) {
    size_t width = 0;
    for (uint32_t z = 0; z < room->rows.count; z++) {
        size_t length = strlen(tarn_string_get(room->rows.items[z]));
        width = length > width ? length : width;
    }
    return (int32_t)width;
}

void tarn_dungeon_resize_room(TarnRoomTemplate *room, int32_t width, int32_t depth) {
    TarnGridPoint old = {width_of(room), (int32_t)room->rows.count};
    tarn_list_resize(tarn_struct_field(&tarn_room_template_struct, "rows"), (TarnAnyList *)&room->rows,
                     (uint32_t)depth);
    for (int32_t z = 0; z < depth; z++) {
        char row[SIZE + 1] = {0};
        for (int32_t x = 0; x < width; x++) {
            row[x] = (char)(x < old.x && z < old.z ? tarn_room_template_at(room, x, z) : TARN_SYMBOL_FLOOR);
        }
        tarn_string_set(&room->rows.items[z], row);
    }
}

void tarn_dungeon_draw_room_size(TarnToolContext *context, TarnRoomTemplate *room) {
    TarnUi *ui = context->ui;
    float size[] = {(float)width_of(room), (float)room->rows.count};
    tarn_ui_begin_property(ui, "size", "Size", "Cells. A smaller size crops the east and the south.", false);
    TarnUiEdit edit =
        tarn_ui_vector(ui, "size", size, 2, (TarnUiNumberOptions){.min = 1, .max = SIZE, .integer = true});
    tarn_ui_end_property(ui);
    // Only at the end, so that a drag which passes a smaller size loses nothing.
    if (edit.committed) {
        tarn_dungeon_resize_room(room, (int32_t)tarn_max(size[0], 1), (int32_t)tarn_max(size[1], 1));
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Resize Room");
    }
}

static void brush_button(TarnToolContext *context, const char *id, const char *label, char symbol, const char *help) {
    DungeonState *state = context->state;
    TarnUiButtonStyle style = {.look = TARN_UI_FLAT, .toggle = true, .on = state->brush == symbol, .tooltip = help};
    if (tarn_ui_styled_button(context->ui, id, label, style)) {
        state->brush = symbol;
    }
}

static void draw_brushes(TarnToolContext *context, const TarnDungeonDesign *design) {
    TarnUi *ui = context->ui;
    tarn_ui_begin_toolbar(ui, "brush");
    brush_button(context, "wall", "Wall", TARN_SYMBOL_WALL, "A drag that begins on the brush's own mark rubs it out");
    brush_button(context, "floor", "Floor", TARN_SYMBOL_FLOOR, NULL);
    brush_button(context, "doorway", "Doorway", TARN_SYMBOL_DOORWAY,
                 "Floor at the edge where a corridor may join\nWith none, one may join anywhere");
    brush_button(context, "center", "Centre", TARN_SYMBOL_CENTER, "Where the start, the exit or a key stands");
    for (uint32_t i = 0; i < design->spawns.count; i++) {
        const TarnDungeonSpawn *spawn = &design->spawns.items[i];
        if (tarn_string_get(spawn->symbol)[0]) {
            brush_button(context, spawn->symbol.text, tarn_string_get(spawn->kind), spawn->symbol.text[0], NULL);
        }
    }
    tarn_ui_end_toolbar(ui);
}

static void draw_symbol(TarnUi *ui, const TarnDungeonDesign *design, TarnRect rect, char symbol, bool at_edge) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnVec2 center = tarn_rect_center(rect);
    if (symbol == TARN_SYMBOL_DOORWAY) {
        TarnRgba color = tarn_rgba_from_color(tarn_dungeon_spot_color(design, TARN_SPOT_DOOR));
        tarn_draw_border(list, rect, 0, rect.width / 5, at_edge ? color : tarn_ui_theme(ui)->error);
    } else if (symbol == TARN_SYMBOL_CENTER) {
        tarn_draw_icon(list, TARN_ICON_STAR, center, rect.width * 0.7f, PLAN_WALL_COLOR);
    } else if (symbol != TARN_SYMBOL_WALL && symbol != TARN_SYMBOL_FLOOR) {
        TarnRgba color = PLAN_CORRIDOR_COLOR;
        for (uint32_t i = 0; i < design->spawns.count; i++) {
            const TarnDungeonSpawn *spawn = &design->spawns.items[i];
            color = tarn_string_get(spawn->symbol)[0] == symbol ? tarn_rgba_from_color(spawn->color) : color;
        }
        tarn_draw_circle(list, center, rect.width * 0.42f, color);
        tarn_ui_draw_text(ui, rect, tarn_ui_format(ui, "%c", symbol),
                          (TarnUiLabel){.role = TARN_UI_STRONG, .color = 0xffffffffu, .align = TARN_ALIGN_CENTER});
    }
}

// Returns what is wrong with the room, or NULL.
static const char *draw_cells(TarnUi *ui, const TarnDungeonDesign *design, const TarnRoomTemplate *room,
                              TarnRect first) {
    TarnRoomShape shape = tarn_room_shape(room);
    const char *warning = shape.width ? NULL : "It has no floor, so it is never used";
    int32_t width = width_of(room);
    for (int32_t z = 0; z < (int32_t)room->rows.count; z++) {
        for (int32_t x = 0; x < width; x++) {
            char symbol = tarn_room_template_at(room, x, z);
            TarnGridPoint in = {x - shape.corner.x, z - shape.corner.z};
            bool is_used = in.x >= 0 && in.z >= 0 && shape.symbols[in.z][in.x] != TARN_SYMBOL_WALL;
            bool at_edge = in.x == 0 || in.z == 0 || in.x == shape.width - 1 || in.z == shape.depth - 1;
            bool is_cut_off = !is_used && symbol != TARN_SYMBOL_WALL;
            warning = is_cut_off                                  ? "Red floor is cut off, and becomes wall"
                      : symbol == TARN_SYMBOL_DOORWAY && !at_edge ? "A doorway counts only at the edge"
                                                                  : warning;
            TarnRect rect = {first.x + (float)x * first.width, first.y + (float)z * first.width, first.width - 1,
                             first.width - 1};
            tarn_draw_rect(tarn_ui_draw_list(ui), rect, 0,
                           is_used      ? PLAN_FLOOR_COLOR
                           : is_cut_off ? tarn_ui_theme(ui)->error
                                        : PLAN_WALL_COLOR);
            draw_symbol(ui, design, rect, symbol, at_edge);
            tarn_ui_record(ui, tarn_ui_format(ui, "canvas/%d/%d", x, z), "cell", tarn_ui_format(ui, "%c", symbol),
                           (TarnUiValue){0}, rect);
        }
    }
    return warning;
}

// The point is in cells.
static void put_symbol(TarnRoomTemplate *room, TarnVec2 point, char symbol) {
    int32_t width = width_of(room);
    if (!tarn_rect_contains((TarnRect){0, 0, (float)width, (float)room->rows.count}, point)) {
        return;
    }
    for (int32_t z = 0; z < (int32_t)room->rows.count; z++) {
        char row[SIZE + 1] = {0};
        for (int32_t x = 0; x < width; x++) {
            char old = tarn_room_template_at(room, x, z);
            bool moves = old == TARN_SYMBOL_CENTER && symbol == old;
            row[x] = (char)(x == (int32_t)point.x && z == (int32_t)point.y ? symbol : moves ? TARN_SYMBOL_FLOOR : old);
        }
        tarn_string_set(&room->rows.items[z], row);
    }
}

static void paint(TarnToolContext *context, TarnRoomTemplate *room, TarnUiArea area, TarnRect first) {
    DungeonState *state = context->state;
    TarnVec2 point = {(area.pointer.x - first.x) / first.width, (area.pointer.y - first.y) / first.width};
    TarnUiEdit edit = {.began = area.pressed[TARN_UI_LEFT],
                       .changed = area.pressed[TARN_UI_LEFT] || area.held[TARN_UI_LEFT],
                       .committed = area.released[TARN_UI_LEFT],
                       .cancelled = area.cancelled};
    if (edit.began) {
        char under = tarn_room_template_at(room, (int32_t)floorf(point.x), (int32_t)floorf(point.y));
        bool is_inside =
            point.x < (float)width_of(room) && point.y < (float)room->rows.count && point.x >= 0 && point.y >= 0;
        state->stroke = point;
        state->ink = (char)(is_inside && under == state->brush ? TARN_SYMBOL_FLOOR : state->brush);
    }
    if (edit.changed) {
        int32_t steps =
            1 + (int32_t)tarn_min(4 * hypotf(point.x - state->stroke.x, point.y - state->stroke.y), 8 * SIZE);
        for (int32_t i = 1; i <= steps; i++) {
            float along = (float)i / (float)steps;
            put_symbol(
                room,
                (TarnVec2){tarn_lerp(state->stroke.x, point.x, along), tarn_lerp(state->stroke.y, point.y, along)},
                state->ink);
        }
        state->stroke = point;
    }
    if (edit.changed || edit.committed || edit.cancelled) {
        tarn_tool_apply(context, edit, "Draw Room");
    }
}

void tarn_dungeon_draw_room(TarnToolContext *context, const TarnDungeonDesign *design, TarnRoomTemplate *room) {
    TarnUi *ui = context->ui;
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    draw_brushes(context, design);
    TarnUiArea area = tarn_ui_area(ui, "canvas", "canvas", 0);
    tarn_draw_rect(tarn_ui_draw_list(ui), area.rect, 0, tarn_ui_theme(ui)->field);
    TarnVec2 cells = {tarn_max((float)width_of(room), 1), tarn_max((float)room->rows.count, 1)};
    float side =
        floorf(tarn_clamp(tarn_min((area.rect.width - 24) / cells.x, (area.rect.height - 56) / cells.y), 2, 44));
    TarnVec2 center = tarn_rect_center(area.rect);
    TarnRect first = {floorf(center.x - cells.x * side / 2), floorf(center.y - cells.y * side / 2), side, side};
    paint(context, room, area, first);
    const char *warning = draw_cells(ui, design, room, first);
    if (warning) {
        TarnRect line = {area.rect.x + 8, area.rect.y + area.rect.height - 24, area.rect.width - 16, 20};
        tarn_ui_draw_text(ui, line, warning, (TarnUiLabel){.color = tarn_ui_theme(ui)->warning});
        tarn_ui_record(ui, "canvas/warning", "label", warning, (TarnUiValue){0}, line);
    }
    tarn_ui_end_column(ui);
}
