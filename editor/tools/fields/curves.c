// Curve and gradient fields: a small picture, which opens the editor beneath it.
#include "tools/fields/local.h"

#define GRAPH_HEIGHT 140.0f
#define BAR_HEIGHT 24.0f

bool tarn_fields_is_curve(const FieldPlace *place) {
    const TarnStruct *type = place->field->type == TARN_FIELD_STRUCT ? place->field->structure : NULL;
    return !place_is_list(place) && (type == &tarn_curve_struct || type == &tarn_gradient_struct);
}

// Both types are one list.
static void report(FieldsPass *pass, const FieldSlot *slot, TarnUiEdit edit, const void *value) {
    TarnAnyList list = *(const TarnAnyList *)value;
    size_t size = list.count * tarn_field_item_size(slot->place.field->structure->fields);
    list.items = size > 0 && edit.changed ? tarn_arena_copy(tarn_ui_arena(pass->ui), list.items, size) : NULL;
    list.count = list.capacity = list.items ? list.count : 0;
    tarn_fields_report(pass, &slot->place, edit, FIELD_SET, &list, sizeof list);
}

bool tarn_fields_curve_control(FieldsPass *pass, const FieldSlot *slot) {
    TarnUi *ui = pass->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const TarnStruct *type = slot->place.field->structure;
    const uint64_t *remembered = tarn_map_find(&pass->memory->folds, slot->place.key);
    bool open = remembered && *remembered;
    bool mixed = false;
    for (uint32_t i = 0; i < pass->view.other_count; i++) {
        mixed |= !tarn_struct_equal(type, slot->value, slot->others[i]);
    }
    tarn_ui_next_height(ui, theme->control_height);
    TarnUiArea area = tarn_ui_area(ui, tarn_ui_format(ui, "%s/fold", slot->id), "fold", 0);
    TarnRect picture = {area.rect.x + 24, area.rect.y + 4, tarn_max(area.rect.width - 29, 1), area.rect.height - 8};
    tarn_draw_rect(tarn_ui_draw_list(ui), area.rect, theme->radius, area.hovered ? theme->control : theme->field);
    tarn_draw_icon(tarn_ui_draw_list(ui), open ? TARN_ICON_CHEVRON_DOWN : TARN_ICON_CHEVRON_RIGHT,
                   (TarnVec2){area.rect.x + 13, area.rect.y + area.rect.height / 2}, theme->icon_size, theme->text_dim);
    if (mixed) {
        tarn_ui_draw_text(ui, picture, "—", (TarnUiLabel){.dim = true});
    } else if (type == &tarn_curve_struct) {
        tarn_curve_draw(ui, picture, slot->value, theme->accent_text);
    } else {
        tarn_gradient_draw(ui, picture, slot->value);
    }
    TarnGradient dropped = {0};
    if (type == &tarn_gradient_struct && tarn_gradient_take_drop(pass->view.editor, &dropped)) {
        report(pass, slot, instant_edit(0), &dropped);
        tarn_array_free(&dropped.stops);
    }
    tarn_ui_record(ui, slot->id, type == &tarn_curve_struct ? "curve" : "gradient", NULL,
                   (TarnUiValue){TARN_UI_BOOL, open, NULL}, area.rect);
    if (area.clicked[TARN_UI_LEFT]) {
        tarn_map_put(&pass->memory->folds, slot->place.key, !open);
    }
    return open;
}

static FieldCurveView *view_at(FieldsMemory *memory, TarnId key) {
    if (!tarn_map_find(&memory->curve_positions, key)) {
        tarn_map_put(&memory->curve_positions, key, memory->curves.count);
        tarn_array_push(&memory->curves, (FieldCurveView){0});
    }
    return &memory->curves.items[*tarn_map_find(&memory->curve_positions, key)];
}

void tarn_fields_curve_editor(FieldsPass *pass, const FieldSlot *slot) {
    const TarnField *field = slot->place.field;
    FieldCurveView *view = view_at(pass->memory, slot->place.key);
    void *copy = tarn_struct_new(field->structure, slot->value);
    TarnUiEdit edit = field->structure == &tarn_curve_struct
                          ? tarn_curve_editor(pass->ui, slot->id, copy, &view->curve,
                                              (TarnCurveOptions){.start = (float)field->min,
                                                                 .end = (float)field->max,
                                                                 .bounded = field->min < field->max,
                                                                 .height = GRAPH_HEIGHT})
                          : tarn_gradient_editor(pass->view.editor, slot->id, copy, &view->gradient, BAR_HEIGHT);
    report(pass, slot, edit, copy);
    tarn_struct_delete(field->structure, copy);
    tarn_ui_space(pass->ui, 2);
}
