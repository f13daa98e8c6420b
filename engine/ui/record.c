// The record of visible widgets. A frame keeps only each one's own id; whole paths are built when someone asks.
#include "ui/local.h"

void tarn_ui_describe(TarnUi *ui, const UiWidget *widget, const char *kind, const char *label, TarnUiValue value) {
    TarnRect pixels = tarn_draw_to_pixels(tarn_ui_draw_list(ui), widget->shown);
    if (!widget->visible || tarn_rect_is_empty(pixels)) {
        return;
    }
    if (widget->mixed) {
        value = tarn_ui_no_value();
    } else if (value.kind == TARN_UI_TEXT) {
        value.text = tarn_arena_text(&ui->arena, value.text ? value.text : "");
    }
    TarnUiWidget described = {.id = tarn_arena_text(&ui->arena, widget->id),
                              .kind = kind,
                              .label = label ? tarn_arena_text(&ui->arena, label) : "",
                              .value = value,
                              .mixed = widget->mixed != 0,
                              .enabled = widget->enabled,
                              .rect = pixels};
    tarn_array_push(&ui->records, (UiRecord){ui->scope, described});
    ui->widgets = NULL;

    uint64_t place =
        (uint64_t)pixels.x << 48 | (uint64_t)pixels.y << 32 | (uint64_t)pixels.width << 16 | (uint64_t)pixels.height;
    ui->layout_hash = (ui->layout_hash ^ widget->key ^ place) * 0x9E3779B97F4A7C15ULL + (ui->layout_hash >> 29);
}

void tarn_ui_record(TarnUi *ui, const char *id, const char *kind, const char *label, TarnUiValue value, TarnRect rect) {
    UiWidget widget = {.id = id,
                       .key = tarn_ui_key(ui, id),
                       .shown = tarn_rect_intersect(rect, tarn_ui_clip(ui)),
                       .visible = true,
                       .enabled = ui->surface.disabled_depth == 0};
    tarn_ui_describe(ui, &widget, kind, label, value);
}

const TarnUiWidget *tarn_ui_widgets(TarnUi *ui, uint32_t *count) {
    *count = ui->records.count;
    if (ui->widgets) {
        return ui->widgets;
    }
    const char **prefixes = TARN_ARENA_NEW(&ui->arena, const char *, ui->scopes.count + 1);
    prefixes[0] = "";
    for (uint32_t i = 1; i < ui->scopes.count; i++) {
        const UiScope *scope = &ui->scopes.items[i];
        prefixes[i] = tarn_arena_format(&ui->arena, "%s%s/", prefixes[scope->parent], scope->name);
    }
    ui->widgets = TARN_ARENA_NEW(&ui->arena, TarnUiWidget, ui->records.count + 1);
    for (uint32_t i = 0; i < ui->records.count; i++) {
        const UiRecord *record = &ui->records.items[i];
        ui->widgets[i] = record->widget;
        ui->widgets[i].id = tarn_arena_format(&ui->arena, "%s%s", prefixes[record->scope], record->widget.id);
    }
    return ui->widgets;
}

const TarnUiWidget *tarn_ui_find(TarnUi *ui, const char *path) {
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(ui, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(widgets[i].id, path) == 0) {
            return &widgets[i];
        }
    }
    return NULL;
}

const char *tarn_ui_duplicate_id(TarnUi *ui) {
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(ui, &count);
    TarnMap seen = {0};
    const char *duplicate = NULL;
    for (uint32_t i = 0; i < count && !duplicate; i++) {
        duplicate = tarn_map_put(&seen, tarn_hash_text(widgets[i].id), i) ? NULL : widgets[i].id;
    }
    tarn_map_free(&seen);
    return duplicate;
}

static void write_value(TarnJsonWriter *writer, TarnUiValue value) {
    if (value.kind == TARN_UI_BOOL) {
        tarn_json_write_bool(writer, "value", value.number != 0);
    } else if (value.kind == TARN_UI_TEXT) {
        tarn_json_write_string(writer, "value", value.text);
    } else if (value.kind != TARN_UI_NUMBER) {
        tarn_json_write_null(writer, "value");
    } else if (fabs(value.number) < 1e7 && (double)(float)value.number == value.number) {
        tarn_json_write_float(writer, "value", (float)value.number);
    } else {
        tarn_json_write_double(writer, "value", value.number);
    }
}

void tarn_ui_write_widgets(TarnUi *ui, TarnJsonWriter *writer, const char *key) {
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(ui, &count);
    tarn_json_begin_array(writer, key);
    for (const TarnUiWidget *widget = widgets; widget < widgets + count; widget++) {
        const float rect[] = {widget->rect.x, widget->rect.y, widget->rect.width, widget->rect.height};
        tarn_json_begin_object(writer, NULL);
        tarn_json_write_string(writer, "id", widget->id);
        tarn_json_write_string(writer, "kind", widget->kind);
        tarn_json_write_string(writer, "label", widget->label);
        write_value(writer, widget->value);
        if (widget->mixed) {
            tarn_json_write_bool(writer, "mixed", true);
        }
        tarn_json_write_bool(writer, "enabled", widget->enabled);
        tarn_json_write_floats(writer, "rect", rect, 4);
        tarn_json_end_object(writer);
    }
    tarn_json_end_array(writer);
}
