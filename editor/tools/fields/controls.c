// The control for each type of field.
#include "tools/fields/local.h"
#include "ui/drags.h"

#include <float.h>
#include <string.h>

#define DEGREES_PER_RADIAN 57.29577951308232
// Wider ranges are limits, not something to slide along.
#define WIDEST_SLIDER 10.0
#define TEXT_AREA_LINES 3

static uint32_t mixed_parts(const FieldsPass *pass, const FieldSlot *slot) {
    uint32_t parts = 0;
    for (uint32_t i = 0; i < pass->view.other_count; i++) {
        parts |= tarn_item_differences(slot->place.field, slot->value, slot->others[i]);
    }
    return parts;
}

static double to_shown(const TarnField *field, double stored) {
    return field->angle && isfinite(stored) ? round(stored * DEGREES_PER_RADIAN * 1e4) / 1e4 : stored;
}

static double to_stored(const TarnField *field, double shown) {
    double stored = field->angle ? shown / DEGREES_PER_RADIAN : shown;
    stored = field->min < field->max ? fmax(fmin(stored, field->max), field->min) : stored;
    return field->type == TARN_FIELD_DOUBLE ? stored : fmax(fmin(stored, (double)FLT_MAX), -(double)FLT_MAX);
}

static TarnUiNumberOptions number_options(const TarnField *field) {
    TarnUiNumberOptions options = {.min = to_shown(field, field->min), .max = to_shown(field, field->max)};
    if (field->angle) {
        options.unit = "°";
        options.step = 0.5;
    }
    if (field->type == TARN_FIELD_INT32 || field->type == TARN_FIELD_UINT32) {
        bool limited = options.min < options.max;
        options.min = fmax(limited ? options.min : -(double)INFINITY, field->type == TARN_FIELD_INT32 ? INT32_MIN : 0);
        options.max = fmin(limited ? options.max : (double)INFINITY,
                           field->type == TARN_FIELD_INT32 ? (double)INT32_MAX : (double)UINT32_MAX);
    }
    options.integer = field->type != TARN_FIELD_DOUBLE && tarn_field_float_count(field) == 0;
    return options;
}

typedef union Number {
    int32_t int32;
    uint32_t uint32;
    int64_t int64;
    float single;
    double wide;
} Number;

static double read_number(TarnFieldType type, const void *value) {
    switch (type) {
    case TARN_FIELD_INT32:
        return *(const int32_t *)value;
    case TARN_FIELD_UINT32:
        return *(const uint32_t *)value;
    case TARN_FIELD_INT64:
        return (double)*(const int64_t *)value;
    case TARN_FIELD_FLOAT:
        return (double)*(const float *)value;
    default:
        return *(const double *)value;
    }
}

static Number make_number(TarnFieldType type, double value) {
    switch (type) {
    case TARN_FIELD_INT32:
        return (Number){.int32 = (int32_t)value};
    case TARN_FIELD_UINT32:
        return (Number){.uint32 = (uint32_t)value};
    case TARN_FIELD_INT64:
        return (Number){.int64 = (int64_t)fmax(fmin(value, 0x1p62), -0x1p62)};
    case TARN_FIELD_FLOAT:
        return (Number){.single = (float)value};
    default:
        return (Number){.wide = value};
    }
}

static void number_control(FieldsPass *pass, const FieldSlot *slot) {
    const TarnField *field = slot->place.field;
    TarnUiNumberOptions options = number_options(field);
    double shown = to_shown(field, read_number(field->type, slot->value));
    bool slides = field->min < field->max && field->max - field->min <= WIDEST_SLIDER;
    TarnUiEdit edit = (slides ? tarn_ui_slider : tarn_ui_number)(pass->ui, slot->id, &shown, options);
    Number number = make_number(field->type, to_stored(field, shown));
    tarn_fields_report(pass, &slot->place, edit, FIELD_SET, &number, sizeof number);
}

// A vector's options, if it has any, name its parts in place of the axes.
static TarnUiEdit named_parts(TarnUi *ui, const FieldSlot *slot, float *parts, uint32_t count, uint32_t mixed) {
    TarnUiEdit edit = {0};
    TarnUiNumberOptions options = number_options(slot->place.field);
    for (uint32_t i = 0; i < count; i++) {
        options.prefix = slot->place.field->options[i];
        tarn_ui_next_mixed(ui, mixed & 1u << i);
        TarnUiEdit part = tarn_ui_float(ui, tarn_ui_format(ui, "%s/%c", slot->id, "xyzw"[i]), &parts[i], options);
        part.parts = part.began || part.changed || part.committed ? 1u << i : 0;
        tarn_ui_merge_edit(&edit, part);
    }
    return edit;
}

static void vector_control(FieldsPass *pass, const FieldSlot *slot) {
    const TarnField *field = slot->place.field;
    uint32_t count = tarn_field_float_count(field);
    float parts[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = (float)to_shown(field, (double)((const float *)slot->value)[i]);
    }
    TarnUiEdit edit = field->options && tarn_field_option_count(field) == count
                          ? named_parts(pass->ui, slot, parts, count, mixed_parts(pass, slot))
                          : tarn_ui_vector(pass->ui, slot->id, parts, count, number_options(field));
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = (float)to_stored(field, (double)parts[i]);
    }
    tarn_fields_report(pass, &slot->place, edit, FIELD_SET, parts, sizeof parts);
}

static void rotation_control(FieldsPass *pass, const FieldSlot *slot) {
    const TarnFieldsView *view = &pass->view;
    TarnVec3 angles = tarn_fields_angles(pass->memory, view->owner, &slot->place, *(const TarnQuat *)slot->value);
    uint32_t mixed = 0;
    for (uint32_t i = 0; i < view->other_count; i++) {
        TarnVec3 other = tarn_fields_angles(pass->memory, view->other_owners ? view->other_owners[i] : view->owner,
                                            &slot->place, *(const TarnQuat *)slot->others[i]);
        mixed |= (other.x != angles.x ? 1u : 0) | (other.y != angles.y ? 2u : 0) | (other.z != angles.z ? 4u : 0);
    }
    float parts[] = {angles.x, angles.y, angles.z};
    tarn_ui_next_mixed(pass->ui, mixed);
    TarnUiEdit edit = tarn_ui_vector(pass->ui, slot->id, parts, 3, (TarnUiNumberOptions){.step = 0.5, .unit = "°"});
    angles = tarn_vec3(parts[0], parts[1], parts[2]);
    tarn_fields_report(pass, &slot->place, edit, FIELD_TURN, &angles, sizeof angles);
}

// Text counts once it is entered: a gesture that stayed open while someone types would swallow other commands.
static void text_control(FieldsPass *pass, const FieldSlot *slot) {
    const char *text = tarn_string_get(*(const TarnString *)slot->value);
    bool is_prose = tarn_text_equal(slot->place.field->name, "text") || strchr(text, '\n');
    TarnUiTextOptions options = {.lines = is_prose ? TEXT_AREA_LINES : 1};
    if (tarn_ui_text_field(pass->ui, slot->id, &text, options).committed) {
        TarnString string = {text};
        tarn_fields_report(pass, &slot->place, instant_edit(0), FIELD_SET, &string, sizeof string);
    }
}

static const char *flags_text(TarnUi *ui, const TarnField *field, uint32_t flags, uint32_t all) {
    if ((flags & all) == 0 || (flags & all) == all) {
        return flags & all ? "all" : "none";
    }
    const char *text = "";
    for (uint32_t bit = 0; field->options[bit]; bit++) {
        if (flags & 1u << bit) {
            text = tarn_ui_format(ui, "%s%s%s", text, text[0] ? ", " : "", field->options[bit]);
        }
    }
    return text;
}

static void set_flags(FieldsPass *pass, const FieldSlot *slot, uint32_t bits, bool on) {
    uint32_t flags = on ? bits : 0;
    tarn_fields_report(pass, &slot->place, instant_edit(bits), FIELD_FLAGS, &flags, sizeof flags);
}

static void flags_control(FieldsPass *pass, const FieldSlot *slot, uint32_t mixed) {
    TarnUi *ui = pass->ui;
    const TarnField *field = slot->place.field;
    uint32_t count = tarn_field_option_count(field);
    uint32_t all = count >= 32 ? UINT32_MAX : (1u << count) - 1;
    uint32_t flags = *(const uint32_t *)slot->value;
    if (!tarn_ui_begin_combo(ui, slot->id, flags_text(ui, field, flags, all), TARN_ICON_NONE)) {
        return;
    }
    if (tarn_ui_menu_item(ui, "$all", "All", (TarnUiMenuItem){.keep_open = true})) {
        set_flags(pass, slot, all, true);
    }
    if (tarn_ui_menu_item(ui, "$none", "None", (TarnUiMenuItem){.keep_open = true})) {
        set_flags(pass, slot, all, false);
    }
    tarn_ui_separator(ui);
    for (uint32_t bit = 0; bit < count; bit++) {
        bool differs = mixed & 1u << bit;
        TarnUiMenuItem item = {.icon = differs ? TARN_ICON_MINUS : TARN_ICON_NONE,
                               .checkable = !differs,
                               .checked = !differs && (flags & 1u << bit),
                               .keep_open = true};
        if (tarn_ui_menu_item(ui, field->options[bit], field->options[bit], item)) {
            set_flags(pass, slot, 1u << bit, !item.checked);
        }
    }
    tarn_ui_end_popup(ui);
}

void tarn_fields_control(FieldsPass *pass, const FieldSlot *slot) {
    const TarnField *field = slot->place.field;
    uint32_t mixed = mixed_parts(pass, slot);
    tarn_ui_next_mixed(pass->ui, mixed);
    switch (field->type) {
    case TARN_FIELD_BOOL: {
        bool on = *(const bool *)slot->value;
        TarnUiEdit edit = tarn_ui_checkbox(pass->ui, slot->id, NULL, &on);
        tarn_fields_report(pass, &slot->place, edit, FIELD_SET, &on, sizeof on);
        tarn_ui_space(pass->ui, TARN_UI_FILL);
        break;
    }
    case TARN_FIELD_INT32:
    case TARN_FIELD_UINT32:
    case TARN_FIELD_INT64:
    case TARN_FIELD_FLOAT:
    case TARN_FIELD_DOUBLE:
        number_control(pass, slot);
        break;
    case TARN_FIELD_VEC2:
    case TARN_FIELD_VEC3:
    case TARN_FIELD_VEC4:
        vector_control(pass, slot);
        break;
    case TARN_FIELD_QUAT:
        rotation_control(pass, slot);
        break;
    case TARN_FIELD_COLOR: {
        TarnColor color = *(const TarnColor *)slot->value;
        TarnUiEdit edit = tarn_ui_color(pass->ui, slot->id, &color, true);
        color = (TarnColor){(float)to_stored(field, (double)color.r), (float)to_stored(field, (double)color.g),
                            (float)to_stored(field, (double)color.b), (float)to_stored(field, (double)color.a)};
        tarn_fields_report(pass, &slot->place, edit, FIELD_SET, &color, sizeof color);
        break;
    }
    case TARN_FIELD_STRING:
        text_control(pass, slot);
        break;
    case TARN_FIELD_ENUM: {
        uint32_t index = *(const uint32_t *)slot->value;
        TarnUiEdit edit = tarn_ui_combo(pass->ui, slot->id, &index, field->options, tarn_field_option_count(field));
        tarn_fields_report(pass, &slot->place, edit, FIELD_SET, &index, sizeof index);
        break;
    }
    case TARN_FIELD_FLAGS:
        flags_control(pass, slot, mixed);
        break;
    case TARN_FIELD_ENTITY:
    case TARN_FIELD_ASSET:
        tarn_fields_reference(pass, slot, mixed != 0);
        break;
    case TARN_FIELD_STRUCT:
        break;
    }
}
