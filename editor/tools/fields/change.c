// From what a widget reported to JSON for a command, and to one undo step.
#include "command/history.h"
#include "ecs/value_json.h"
#include "tools/fields/local.h"
#include "ui/drags.h"

#include <string.h>

#define MAX_TYPED_ANGLES (1u << 20)

static void *create_memory(TarnEditor *editor, TarnError *error) {
    (void)error;
    FieldsMemory *memory = TARN_NEW(FieldsMemory);
    memory->editor = editor;
    return memory;
}

static void destroy_memory(void *state) {
    FieldsMemory *memory = state;
    tarn_map_free(&memory->folds);
    tarn_map_free(&memory->pages);
    tarn_map_free(&memory->curve_positions);
    tarn_array_free(&memory->curves);
    tarn_map_free(&memory->angle_positions);
    tarn_array_free(&memory->angles);
    tarn_array_free(&memory->choices);
    tarn_array_free(&memory->targets);
    tarn_arena_free(&memory->picker_arena);
    tarn_free(memory);
}

// A widget that goes in the middle of a drag reports no end.
static void end_orphaned_gesture(void *state) {
    FieldsMemory *memory = state;
    const TarnUi *ui = memory->in_gesture ? tarn_shell_ui(tarn_shell(memory->editor)) : NULL;
    if (ui && !tarn_ui_is_editing(ui) && !tarn_ui_is_held(ui)) {
        memory->in_gesture = false;
        tarn_gesture_end(memory->editor);
    }
}

static const TarnEditorModule fields_module = {
    .name = "fields", .create = create_memory, .destroy = destroy_memory, .update = end_orphaned_gesture};

TARN_AT_LOAD(register_fields_module) {
    tarn_editor_module_register(&fields_module);
}

FieldsMemory *tarn_fields_memory(TarnEditor *editor) {
    return tarn_editor_module(editor, &fields_module);
}

TarnField tarn_place_field(const FieldPlace *place) {
    TarnField field = *place->field;
    field.list = place_is_list(place);
    return field;
}

// Adding zero drops the sign of a zero, as reading JSON does.
static TarnId angles_key(TarnId owner, const FieldPlace *place, TarnQuat rotation) {
    float parts[] = {rotation.x + 0.0f, rotation.y + 0.0f, rotation.z + 0.0f, rotation.w + 0.0f};
    return tarn_hash_pair(tarn_hash_pair(owner, place->key), tarn_hash_bytes(parts, sizeof parts));
}

static float rounded_degrees(float radians) {
    float degrees = (float)(round((double)tarn_degrees(radians) * 1000) / 1000);
    return degrees == -180 ? 180 : degrees + 0.0f;
}

static TarnVec3 derived_angles(TarnQuat rotation) {
    TarnVec3 angles = tarn_quat_to_euler(rotation);
    return tarn_vec3(rounded_degrees(angles.x), rounded_degrees(angles.y), rounded_degrees(angles.z));
}

TarnVec3 tarn_fields_angles(FieldsMemory *memory, TarnId owner, const FieldPlace *place, TarnQuat rotation) {
    const uint64_t *position = tarn_map_find(&memory->angle_positions, angles_key(owner, place, rotation));
    return position ? memory->angles.items[*position] : derived_angles(rotation);
}

static void turn(const TarnFieldEdit *edit, TarnId owner, TarnQuat *rotation) {
    const FieldChange *change = edit->change;
    FieldsMemory *memory = tarn_fields_memory(change->editor);
    const FieldPlace *place = &change->places[change->depth - 1];
    const TarnVec3 *typed = change->item;
    TarnVec3 angles = tarn_fields_angles(memory, owner, place, *rotation);
    angles.x = change->parts & 1 ? typed->x : angles.x;
    angles.y = change->parts & 2 ? typed->y : angles.y;
    angles.z = change->parts & 4 ? typed->z : angles.z;

    // Undo can come back to where a drag began and ended, but to none of the rotations between.
    TarnId former = angles_key(owner, place, *rotation);
    const uint64_t *passed = edit->began ? NULL : tarn_map_find(&memory->angle_positions, former);
    uint64_t position = passed ? *passed : memory->angles.count;
    if (passed) {
        tarn_map_remove(&memory->angle_positions, former);
        memory->angles.items[position] = angles;
    } else {
        tarn_array_push(&memory->angles, angles);
    }
    *rotation = tarn_quat_from_euler(tarn_vec3(tarn_radians(fmodf(angles.x, 720)), tarn_radians(fmodf(angles.y, 720)),
                                               tarn_radians(fmodf(angles.z, 720))));
    tarn_map_put(&memory->angle_positions, angles_key(owner, place, *rotation), position);
}

static uint32_t part_differences(const float *a, const float *b, uint32_t count) {
    uint32_t parts = 0;
    for (uint32_t i = 0; i < count; i++) {
        parts |= a[i] != b[i] ? 1u << i : 0;
    }
    return parts;
}

uint32_t tarn_item_differences(const TarnField *field, const void *a, const void *b) {
    if (field->type == TARN_FIELD_FLAGS) {
        return *(const uint32_t *)a ^ *(const uint32_t *)b;
    }
    uint32_t count = tarn_field_float_count(field);
    if (count == 0) {
        TarnField item = *field;
        item.list = false;
        return !tarn_field_equal(&item, a, b);
    }
    uint32_t parts = part_differences(a, b, count);
    if (field->type != TARN_FIELD_QUAT || parts == 0) {
        return parts;
    }
    TarnVec3 first = derived_angles(*(const TarnQuat *)a);
    TarnVec3 second = derived_angles(*(const TarnQuat *)b);
    return part_differences((const float *)&first, (const float *)&second, 3);
}

static bool note_parts(TarnMap *seen, uint64_t key, uint32_t parts) {
    const uint64_t *known = parts ? tarn_map_find(seen, tarn_number_key(key)) : NULL;
    uint64_t before = known ? *known : 0;
    if ((parts & ~before) == 0) {
        return false;
    }
    tarn_map_put(seen, tarn_number_key(key), before | parts);
    return true;
}

static uint64_t inner_key(uint64_t key, uint32_t step) {
    return (key + step + 1) * 0x9E3779B97F4A7C15u;
}

static bool note_struct(TarnMap *seen, uint64_t key, const TarnStruct *type, const void *a, const void *b);

static bool note_item(TarnMap *seen, uint64_t key, const TarnField *field, const void *a, const void *b) {
    return field->type == TARN_FIELD_STRUCT ? note_struct(seen, key, field->structure, a, b)
                                            : note_parts(seen, key, tarn_item_differences(field, a, b));
}

// Only the items that all lists have are shown, so each new length counts as a difference.
static bool note_list(TarnMap *seen, uint64_t key, const TarnField *field, const void *a, const void *b) {
    bool found = note_parts(seen, ~inner_key(key, list_count(b)), list_count(a) != list_count(b));
    for (uint32_t i = 0; i < list_count(a) && i < list_count(b); i++) {
        found |= note_item(seen, inner_key(key, i), field, list_item(field, a, i), list_item(field, b, i));
    }
    return found;
}

static bool note_struct(TarnMap *seen, uint64_t key, const TarnStruct *type, const void *a, const void *b) {
    bool found = false;
    if (memcmp(a, b, type->size) == 0) {
        return false;
    }
    TARN_EACH_FIELD(field, type) {
        found |= (field->list ? note_list : note_item)(seen, inner_key(key, field->offset), field,
                                                       tarn_field_in(field, a), tarn_field_in(field, b));
    }
    return found;
}

bool tarn_fields_note_differences(TarnMap *seen, const TarnStruct *type, const void *value, const void *other) {
    return type->size > 0 && note_struct(seen, 0, type, value, other);
}

void tarn_fields_report(FieldsPass *pass, const FieldPlace *place, TarnUiEdit edit, FieldOperation operation,
                        const void *item, size_t size) {
    if (pass->view.only_commits) {
        edit.began = edit.changed = edit.committed;
        edit.cancelled = false;
    }
    if (!edit.began && !edit.changed && !edit.committed && !edit.cancelled) {
        return;
    }
    TarnArena *arena = tarn_ui_arena(pass->ui);
    uint32_t depth = 0;
    for (const FieldPlace *step = place; step; step = step->outer) {
        depth++;
    }
    FieldPlace *places = TARN_ARENA_NEW(arena, FieldPlace, depth);
    bool uniform = operation == FIELD_SET;
    uint32_t level = depth;
    for (const FieldPlace *step = place; step; step = step->outer) {
        places[--level] = *step;
        places[level].outer = NULL;
        uniform &= !step->is_item;
    }
    FieldChange *change = TARN_ARENA_NEW(arena, FieldChange, 1);
    *change = (FieldChange){.editor = pass->view.editor,
                            .type = pass->view.type,
                            .places = places,
                            .depth = depth,
                            .operation = operation,
                            .parts = edit.parts ? edit.parts : ALL_PARTS,
                            .item = size > 0 ? tarn_arena_copy(arena, item, size) : item};
    pass->edit = (TarnFieldEdit){edit.began,      edit.changed, edit.committed, edit.cancelled,
                                 places[0].field, uniform,      change,         NULL};
    if (edit.began && pass->memory->angles.count > MAX_TYPED_ANGLES) {
        pass->memory->angles.count = 0;
        tarn_map_free(&pass->memory->angle_positions);
    }
}

// What `value` has at the first `depth` places; NULL if one of its lists is too short.
static void *follow(const FieldChange *change, uint32_t depth, void *value) {
    for (uint32_t level = 0; level < depth; level++) {
        const FieldPlace *place = &change->places[level];
        if (place->is_item && place->index >= list_count(value)) {
            return NULL;
        }
        value =
            place->is_item ? (void *)list_item(place->field, value, place->index) : tarn_field_in(place->field, value);
    }
    return value;
}

static bool sets_parts(const FieldChange *change) {
    const FieldPlace *place = &change->places[change->depth - 1];
    return change->operation == FIELD_SET && change->parts != ALL_PARTS && !place_is_list(place) &&
           tarn_field_float_count(place->field) > 1;
}

static void swap_items(const TarnField *field, TarnAnyList *list, uint32_t first) {
    size_t size = tarn_field_item_size(field);
    for (size_t i = first * size; first + 1 < list->count && i < (first + 1) * size; i++) {
        char byte = list->items[i];
        list->items[i] = list->items[i + size];
        list->items[i + size] = byte;
    }
}

static void apply(const TarnFieldEdit *edit, TarnId owner, void *value) {
    const FieldChange *change = edit->change;
    const FieldPlace *place = &change->places[change->depth - 1];
    TarnField field = tarn_place_field(place);
    void *target = follow(change, change->depth, value);
    if (!target) {
        return;
    }
    if (sets_parts(change)) {
        for (uint32_t i = 0; i < tarn_field_float_count(&field); i++) {
            ((float *)target)[i] = (change->parts & 1u << i ? (const float *)change->item : (const float *)target)[i];
        }
    } else if (change->operation == FIELD_SET) {
        tarn_field_assign(&field, target, change->item);
    } else if (change->operation == FIELD_TURN) {
        turn(edit, owner, target);
    } else if (change->operation == FIELD_FLAGS) {
        uint32_t *flags = target;
        *flags = (*flags & ~change->parts) | (*(const uint32_t *)change->item & change->parts);
    } else if (change->operation == FIELD_APPEND) {
        uint32_t count = list_count(target);
        tarn_list_resize(&field, target, count + 1);
        field.list = false;
        if (change->item) {
            tarn_field_assign(&field, (void *)list_item(&field, target, count), change->item);
        }
    } else if (change->operation == FIELD_REMOVE) {
        tarn_list_remove(place->field, follow(change, change->depth - 1, value), place->index);
    } else {
        swap_items(place->field, follow(change, change->depth - 1, value),
                   place->index - (change->operation == FIELD_RAISE));
    }
}

static void write_parts(TarnJsonWriter *writer, const TarnField *field, const float *values, uint32_t parts) {
    static const char *const names[][4] = {{"x", "y", "z", "w"}, {"r", "g", "b", "a"}};
    tarn_json_begin_object(writer, field->name);
    for (uint32_t i = 0; i < 4 && i < tarn_field_float_count(field); i++) {
        if (parts & 1u << i) {
            tarn_json_write_float(writer, names[field->type == TARN_FIELD_COLOR][i], values[i]);
        }
    }
    tarn_json_end_object(writer);
}

void tarn_field_edit_write(const TarnFieldEdit *edit, TarnJsonWriter *writer, const char *key, const void *value,
                           TarnId owner) {
    const FieldChange *change = edit->change;
    void *edited = tarn_struct_new(change->type, value);
    apply(edit, owner, edited);

    // Commands replace a list whole, so the way in ends at the first one.
    uint32_t level = 0;
    tarn_json_begin_object(writer, key);
    for (; level + 1 < change->depth && !change->places[level].field->list; level++) {
        tarn_json_begin_object(writer, change->places[level].field->name);
    }
    const TarnField *field = change->places[level].field;
    const void *member = follow(change, level + 1, edited);
    if (!field->list && sets_parts(change)) {
        write_parts(writer, field, member, change->parts);
    } else {
        tarn_field_write(&(TarnValueWriter){writer, tarn_editor_assets(change->editor)}, field->name, field, member);
    }
    for (uint32_t open = 0; open <= level; open++) {
        tarn_json_end_object(writer);
    }
    tarn_struct_delete(change->type, edited);
}

void tarn_field_edit_apply(const TarnFieldEdit *edit, void *value) {
    apply(edit, (TarnId){0}, value);
}

bool tarn_edit_begin(TarnEditor *editor, TarnUiEdit edit, const char *title) {
    if (edit.began && !edit.cancelled) {
        tarn_gesture_begin(editor, title);
        tarn_fields_memory(editor)->in_gesture = true;
    }
    return edit.changed;
}

void tarn_edit_end(TarnEditor *editor, TarnUiEdit edit) {
    FieldsMemory *memory = edit.committed || edit.cancelled ? tarn_fields_memory(editor) : NULL;
    if (memory && memory->in_gesture) {
        memory->in_gesture = false;
        (edit.cancelled ? tarn_gesture_cancel : tarn_gesture_end)(editor);
    }
}

bool tarn_field_edit_begin(const TarnFieldEdit *edit) {
    if (edit->began && !edit->committed && !edit->cancelled) {
        TarnEditor *editor = edit->change->editor;
        const char *type = edit->change->type->name;
        tarn_edit_begin(editor, (TarnUiEdit){.began = true},
                        tarn_ui_format(tarn_shell_ui(tarn_shell(editor)), "Set %s%s%s", type ? type : "",
                                       type ? "." : "", edit->field->name));
    }
    return edit->changed;
}

void tarn_field_edit_end(const TarnFieldEdit *edit) {
    if (edit->change) {
        tarn_edit_end(edit->change->editor, (TarnUiEdit){.committed = edit->committed, .cancelled = edit->cancelled});
    }
}
