// Tables: a header with columns that sort and resize, over a list.
#include "ui/local.h"

#define LEAST_COLUMN_WIDTH 32.0f
#define CELL_PADDING 8.0f

static UiTable *current_table(const TarnUi *ui) {
    TARN_REQUIRE(ui->tables.count > 0);
    return &ui->tables.items[ui->tables.count - 1];
}

static UiState *column_state(TarnUi *ui, const TarnUiColumn *column) {
    UiState *state = tarn_ui_state(ui, tarn_ui_key(ui, column->label));
    state->lasting = true;
    return state;
}

static void measure_columns(TarnUi *ui, UiTable *table, TarnRect rect) {
    float widths[TARN_UI_MAX_COLUMNS];
    float spare = rect.width;
    float shares = 0;
    for (uint32_t i = 0; i < table->column_count; i++) {
        float dragged = column_state(ui, &table->columns[i])->column_width;
        widths[i] = dragged > 0 ? dragged : table->columns[i].width;
        spare -= tarn_max(widths[i], 0);
        shares += widths[i] <= 0 ? 1 : 0;
    }
    table->edges[0] = rect.x;
    for (uint32_t i = 0; i < table->column_count; i++) {
        float width = widths[i] > 0 ? widths[i] : tarn_max(floorf(spare / shares), 2 * LEAST_COLUMN_WIDTH);
        table->edges[i + 1] = table->edges[i] + width;
    }
}

static TarnRect cell_rect(const UiTable *table, uint32_t column, TarnRect row) {
    return (TarnRect){table->edges[column], row.y, table->edges[column + 1] - table->edges[column], row.height};
}

static void header_cell(TarnUi *ui, const UiTable *table, uint32_t index, TarnRect header, TarnUiSort *sort) {
    const TarnUiColumn *column = &table->columns[index];
    UiWidget cell = tarn_ui_part(ui, column->label, cell_rect(table, index, header), UI_KEEPS_FOCUS);
    if (sort && tarn_ui_activated(ui, &cell)) {
        *sort = (TarnUiSort){index, sort->column == index && !sort->descending, true};
    }
    bool sorted = sort && sort->column == index;
    TarnRect rect = tarn_rect_inset(cell.rect, CELL_PADDING, 0);
    if (sorted) {
        float width = tarn_min(tarn_ui_text_width(ui, column->label, TARN_UI_STRONG) + 9, rect.width);
        float x = column->align == TARN_ALIGN_LEFT ? rect.x + width : rect.x + rect.width - width;
        tarn_draw_icon(tarn_ui_draw_list(ui), sort->descending ? TARN_ICON_CHEVRON_DOWN : TARN_ICON_CHEVRON_UP,
                       (TarnVec2){x, tarn_rect_center(rect).y}, 12, ui->theme.accent_text);
    }
    bool lit = sorted || (sort && cell.area.hovered);
    tarn_ui_draw_line(ui, rect, column->label,
                      (TarnUiLabel){.role = TARN_UI_STRONG, .dim = !lit, .align = column->align});
    tarn_ui_describe(ui, &cell, "column", column->label,
                     sorted ? tarn_ui_text_value(sort->descending ? "descending" : "ascending") : tarn_ui_no_value());
}

// The edge follows the pointer: after a column that fills, that means resizing the column on its right.
static void column_edge(TarnUi *ui, const UiTable *table, uint32_t index, TarnRect header) {
    bool after_fill = false;
    for (uint32_t i = 0; i <= index; i++) {
        after_fill |= table->columns[i].width <= 0;
    }
    uint32_t sized = after_fill && table->columns[index + 1].width > 0 ? index + 1 : index;
    TarnRect rect = {table->edges[index + 1] - 3, header.y, 7, header.height};
    UiWidget edge = tarn_ui_part(ui, tarn_ui_format(ui, "%s/edge", table->columns[index].label), rect, UI_KEEPS_FOCUS);
    UiState *state = column_state(ui, &table->columns[sized]);
    if (edge.area.pressed[TARN_UI_LEFT]) {
        ui->capture.start_value = cell_rect(table, sized, header).width;
    } else if (edge.area.dragging) {
        float travel = sized == index ? ui->capture.travel.x : -ui->capture.travel.x;
        state->column_width =
            tarn_clamp((float)ui->capture.start_value + travel, LEAST_COLUMN_WIDTH, header.width - 64);
    }
    bool lit = edge.area.hovered || edge.area.dragging;
    if (lit) {
        tarn_ui_set_cursor(ui, SDL_SYSTEM_CURSOR_EW_RESIZE);
    }
    tarn_draw_rect(tarn_ui_draw_list(ui), (TarnRect){rect.x + 3, rect.y + 5, 1, rect.height - 10}, 0,
                   lit ? ui->theme.accent_text : ui->theme.line);
    tarn_ui_describe(ui, &edge, "splitter", NULL, tarn_ui_no_value());
}

TarnUiRange tarn_ui_begin_table(TarnUi *ui, const char *id, const TarnUiColumn *columns, uint32_t column_count,
                                uint32_t row_count, TarnUiSort *sort) {
    TARN_REQUIRE(column_count > 0 && column_count <= TARN_UI_MAX_COLUMNS);
    const TarnUiTheme *theme = &ui->theme;
    float rows_height = theme->row_height * tarn_clamp((float)row_count, 1, 12);
    TarnRect rect = tarn_ui_place(
        ui, (UiSize){.width = 300, .height = theme->row_height + rows_height, .share_x = 1, .share_y = 1});
    TarnRect header = tarn_ui_cut_top(&rect, theme->row_height);
    bool scrolls = theme->row_height * (float)row_count > rect.height + 0.5f;
    UiTable table = {.column_count = column_count};
    memcpy(table.columns, columns, sizeof(TarnUiColumn) * column_count);
    if (sort) {
        sort->changed = false;
    }

    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_ui_push_id(ui, id);
    tarn_ui_push_id(ui, "header");
    measure_columns(ui, &table, (TarnRect){header.x, header.y, header.width - (scrolls ? 10.0f : 0), header.height});
    tarn_draw_rect(list, header, theme->radius - 1, theme->header);
    tarn_draw_push_clip(list, header);
    for (uint32_t i = 0; i < column_count; i++) {
        header_cell(ui, &table, i, header, sort);
    }
    for (uint32_t i = 0; i + 1 < column_count; i++) {
        column_edge(ui, &table, i, header);
    }
    tarn_draw_pop_clip(list);
    tarn_ui_pop_id(ui);
    tarn_ui_pop_id(ui);

    rect.height = tarn_max(rect.height, 1);
    tarn_ui_next_rect(ui, rect);
    TarnUiRange range = tarn_ui_begin_list(ui, id, row_count, 0);
    table.next_row = range.first;
    tarn_array_push(&ui->tables, table);
    return range;
}

void tarn_ui_end_table(TarnUi *ui) {
    TARN_REQUIRE(ui->tables.count > 0);
    ui->tables.count--;
    tarn_ui_end_list(ui);
}

TarnUiItemEvents tarn_ui_table_row(TarnUi *ui, const char *id, bool selected) {
    UiTable *table = current_table(ui);
    table->row = tarn_ui_widget(ui, tarn_arena_text(&ui->arena, id), (UiSize){.share_x = 1}, 0);
    table->next_column = 0;
    if (table->next_row++ % 2 == 1) {
        tarn_draw_rect(tarn_ui_draw_list(ui), table->row.rect, 0, tarn_rgba_fade(ui->theme.hover, 0.3f));
    }
    tarn_ui_draw_item_background(ui, &table->row, selected);
    tarn_ui_describe(ui, &table->row, "row", NULL, tarn_ui_bool_value(selected));
    return tarn_ui_item_events(&table->row, selected);
}

void tarn_ui_table_cell(TarnUi *ui) {
    UiTable *table = current_table(ui);
    TARN_REQUIRE(table->next_column < table->column_count);
    tarn_ui_next_rect(ui, tarn_rect_inset(cell_rect(table, table->next_column++, table->row.rect), 4, 2));
    ui->next.in_cell = true;
}

void tarn_ui_table_text(TarnUi *ui, const char *text) {
    tarn_ui_table_cell(ui);
    const UiTable *table = current_table(ui);
    const TarnUiColumn *column = &table->columns[table->next_column - 1];
    ui->next.rect = tarn_rect_inset(ui->next.rect, CELL_PADDING - 4, 0);
    tarn_ui_styled_label(ui, column->label, text, (TarnUiLabel){.align = column->align});
    ui->surface.last = table->row;
}
