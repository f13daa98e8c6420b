// What the files of the field editor share.
#pragma once

#include "tools/curves/curve_editor.h"
#include "tools/curves/gradient_editor.h"
#include "tools/fields/fields.h"

#define ALL_PARTS UINT32_MAX

// A field, or one item of a list, somewhere in the view's value.
typedef struct FieldPlace {
    const struct FieldPlace *outer;
    const TarnField *field;
    bool is_item;
    uint32_t index; // of an item
    TarnId key;     // a hash of the way here
} FieldPlace;

// A place, with what each of the view's values has there.
typedef struct FieldSlot {
    FieldPlace place;
    const char *id;
    const void *value;
    const void *const *others;
    const void *standard; // the default; NULL if there is none
} FieldSlot;

typedef enum FieldOperation {
    FIELD_SET,    // `parts` of a vector, or all
    FIELD_TURN,   // `parts` of the Euler angles in `item`
    FIELD_FLAGS,  // the bits in `parts`
    FIELD_APPEND, // `item`, or a default one
    FIELD_REMOVE,
    FIELD_RAISE, // swaps an item with the one before
    FIELD_LOWER,
} FieldOperation;

typedef struct TarnFieldChange {
    TarnEditor *editor;
    const TarnStruct *type;
    const FieldPlace *places; // outermost first
    uint32_t depth;
    FieldOperation operation;
    uint32_t parts;
    const void *item;
} FieldChange;

typedef struct FieldsPass {
    TarnFieldsView view;
    TarnUi *ui;
    struct FieldsMemory *memory;
    TarnFieldEdit edit;
} FieldsPass;

typedef struct FieldCurveView {
    TarnCurveView curve;
    TarnGradientView gradient;
} FieldCurveView;

// What the editor remembers between frames.
typedef struct FieldsMemory {
    TarnEditor *editor;
    bool in_gesture;
    TarnMap folds;           // by place: whether it is open
    TarnMap pages;           // by place: the first item shown
    TarnMap curve_positions; // by place
    TARN_ARRAY(FieldCurveView) curves;

    // From an owner, a place and a rotation to the angles that were typed for it.
    TarnMap angle_positions;
    TARN_ARRAY(TarnVec3) angles;

    // The choices of the picker that is open, and what each stands for.
    TarnId picker_key;
    TARN_ARRAY(TarnUiChoice) choices;
    TARN_ARRAY(TarnAssetRef) targets;
    TarnArena picker_arena;
} FieldsMemory;

FieldsMemory *tarn_fields_memory(TarnEditor *editor);

static inline bool place_is_list(const FieldPlace *place) {
    return place->field->list && !place->is_item;
}

static inline const void *list_item(const TarnField *field, const void *list, uint32_t index) {
    return ((const TarnAnyList *)list)->items + index * tarn_field_item_size(field);
}

static inline uint32_t list_count(const void *list) {
    return ((const TarnAnyList *)list)->count;
}

// The field as it describes what is at the place: for an item, not a list.
TarnField tarn_place_field(const FieldPlace *place);
// A bit for each axis, Euler angle or flag in which two things that are neither lists nor structs differ; else 1 or 0.
uint32_t tarn_item_differences(const TarnField *field, const void *a, const void *b);
// In degrees: those that were typed for this rotation, or else ones that give it.
TarnVec3 tarn_fields_angles(FieldsMemory *memory, TarnId owner, const FieldPlace *place, TarnQuat rotation);

// Makes the widget's edit, if there is one, that of the pass. `size` bytes of `item` are copied; with 0 it must last.
void tarn_fields_report(FieldsPass *pass, const FieldPlace *place, TarnUiEdit edit, FieldOperation operation,
                        const void *item, size_t size);

// An edit that is over at once.
static inline TarnUiEdit instant_edit(uint32_t parts) {
    return (TarnUiEdit){.began = true, .changed = true, .committed = true, .parts = parts};
}

// The control for anything but a list or a struct.
void tarn_fields_control(FieldsPass *pass, const FieldSlot *slot);
void tarn_fields_reference(FieldsPass *pass, const FieldSlot *slot, bool mixed);
// Lets the last widget take a dragged entity or asset that suits the field.
void tarn_fields_take_drop(FieldsPass *pass, const FieldPlace *place, FieldOperation operation);
const char *tarn_fields_asset_text(const FieldsPass *pass, TarnAssetRef reference);

// A curve or a gradient. Its control returns whether its editor is open.
bool tarn_fields_is_curve(const FieldPlace *place);
bool tarn_fields_curve_control(FieldsPass *pass, const FieldSlot *slot);
void tarn_fields_curve_editor(FieldsPass *pass, const FieldSlot *slot);
