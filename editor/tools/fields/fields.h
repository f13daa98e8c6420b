// An editor for any field table, over one value or several. It changes nothing itself, and reports what was edited:
//
//     TarnFieldEdit edit = tarn_fields_draw((TarnFieldsView){.editor = editor, .type = type, .value = settings});
//     if (tarn_field_edit_begin(&edit)) {
//         TarnRequest request = tarn_request_begin(editor, "project.set");
//         tarn_field_edit_write(&edit, &request.parameters, "settings", settings, (TarnId){0});
//         tarn_shell_send(&request, NULL);
//     }
//     tarn_field_edit_end(&edit);
#pragma once

#include "ecs/value.h"
#include "shell/shell.h"

typedef struct TarnFieldsView {
    TarnEditor *editor;
    const TarnStruct *type;
    const void *value; // the one that is shown
    // More values: fields in which any of these differs from `value` are marked as mixed.
    const void *const *others;
    uint32_t other_count;

    // All below may be zero.
    const void *defaults; // instead of the type's
    // Whose the values are, so that each keeps its own typed Euler angles.
    TarnId owner;
    const TarnId *other_owners;
    bool only_commits; // a drag reports one change, at its end: for costly commands

    // For a value that follows another, as an instance does. With one flag for each field of the table, the marks and
    // the reset buttons are for overrides, and not for what differs from the default.
    const bool *overridden;
    // Adds items to the context menu of a field of the table. It must leave the values in place.
    void (*menu_items)(const TarnField *field, void *context);
    void *context;
} TarnFieldsView;

// Lasts for the frame. All is zero if nothing happened; else test the flags in this order.
typedef struct TarnFieldEdit {
    bool began;
    bool changed;
    bool committed;
    bool cancelled;
    const TarnField *field; // of the view's own table
    // Whether tarn_field_edit_write gives the same for every value. Not so for one Euler angle, flag or list item.
    bool uniform;
    const struct TarnFieldChange *change;
    const TarnField *reverted; // the overridden field whose reset button was pressed; no flag is set for that
} TarnFieldEdit;

// A vector field's `options`, if it has any, name its parts: "Min" and "Max".
// A row for each field, in the present column. Ids are field names under the pushed ids: "position/x",
// "window/width", "materials/0". Beside them are "FIELD/reset", "LIST/add" and "LIST/0/remove".
TarnFieldEdit tarn_fields_draw(TarnFieldsView view);

// Writes an object with only what was edited, as it applies to `value`: {"position": {"y": 2}}. Call it once for
// each value.
void tarn_field_edit_write(const TarnFieldEdit *edit, TarnJsonWriter *writer, const char *key, const void *value,
                           TarnId owner);

// Call both in each frame: they make one undo step of a drag, which Escape takes back. The first returns whether to
// send a command between them.
bool tarn_field_edit_begin(const TarnFieldEdit *edit);
void tarn_field_edit_end(const TarnFieldEdit *edit);

// The same two for any widget's edit.
bool tarn_edit_begin(TarnEditor *editor, TarnUiEdit edit, const char *title);
void tarn_edit_end(TarnEditor *editor, TarnUiEdit edit);
// Makes the change in `value` itself, for a caller that sends it in a way of its own.
void tarn_field_edit_apply(const TarnFieldEdit *edit, void *value);

// For picking, from very many values, the few `others` that show all differences: returns true if `other` differs
// from `value` somewhere that no call with this map has seen.
bool tarn_fields_note_differences(TarnMap *seen, const TarnStruct *type, const void *value, const void *other);

// "Linear Damping" for "linear_damping", and "Rigid Body" for "RigidBody".
const char *tarn_title_of_name(TarnArena *arena, const char *name);
// The type with only these fields shown, in this order. The names are ended by NULL.
const TarnStruct *tarn_fields_subset(TarnArena *arena, const TarnStruct *type, const char *const *names);
