// Transactions and the undo history.
//
// No command has an inverse. The world tells the open transaction of each entity that is about to change, and history
// keeps snapshots from before and after.
#pragma once

#include "command/editor.h"
#include "core/text.h"

// The oldest steps go when the history outgrows this, but never the newest one.
#define TARN_HISTORY_MEMORY ((size_t)512 << 20)

// A gesture, such as a drag, makes all commands until its end one undo step. Cancelling undoes them.
void tarn_gesture_begin(TarnEditor *editor, const char *title);
void tarn_gesture_end(TarnEditor *editor);
// The same, for a gesture whose files are written at its end. If that fails, it is taken back.
bool tarn_gesture_finish(TarnEditor *editor, TarnError *error);
void tarn_gesture_cancel(TarnEditor *editor);
bool tarn_gesture_is_open(const TarnEditor *editor);

// Steps made from now on have this name after their title, as in "Delete Crate (tarn mcp)". NULL is the person at the
// editor. The text must last until the next call.
void tarn_history_set_author(TarnEditor *editor, const char *author);

// Lets a command give its undo step a more exact name than its title, such as "Set Transform".
void tarn_transaction_rename(TarnEditor *editor, const char *title);

// Something other than an entity that commands change and undo restores: a file, a setting, an asset's fields.
typedef struct TarnRecordKind {
    const char *name;
    // Appends the present state of the record `key`, "absent" being a state like any other.
    bool (*capture)(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error);
    bool (*restore)(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error);
    // For a kind that keeps its records in memory during a step: writes them out when the step is complete, undone or
    // redone. What it cannot write it drops, and the step fails. May be NULL.
    bool (*settle)(TarnEditor *editor, TarnError *error);
    // Before undo or redo, with the state that the step left or found: keeps what another program has written since.
    // May be NULL.
    void (*rescue)(TarnEditor *editor, const char *key, const TarnBuffer *expected);
} TarnRecordKind;

// Lets steps that a journal holds find their kind again.
void tarn_record_kind_register(const TarnRecordKind *kind);

// clang-format off
#define TARN_RECORD_KIND(variable, ...)                                                                                \
    static const TarnRecordKind variable = {__VA_ARGS__};                                                              \
    TARN_AT_LOAD(register_##variable) {                                                                                \
        tarn_record_kind_register(&variable);                                                                          \
    }                                                                                                                  \
    struct TarnRecordKind
// clang-format on

// An undoable command calls this before it changes the record. Undo restores records in the reverse order of these
// calls, and redo in that order. Unlike scene edits, records are undoable in Play too, and do not mark the scene
// unsaved.
bool tarn_transaction_touch(TarnEditor *editor, const TarnRecordKind *kind, const char *key, TarnError *error);

// Between these two the edited scene may change outside a transaction, without being marked unsaved: for loading, and
// for following an asset that changed. Any other change there is logged as an error, and with the variable TARN_STRICT
// set, as it is in tests, ends the program.
void tarn_editor_begin_load(TarnEditor *editor);
void tarn_editor_end_load(TarnEditor *editor);

// Steps 0 to position - 1 are done, and the rest are undone.
uint32_t tarn_history_count(const TarnEditor *editor);
uint32_t tarn_history_position(const TarnEditor *editor);
const char *tarn_history_title(const TarnEditor *editor, uint32_t step);
bool tarn_history_can_undo(const TarnEditor *editor);
bool tarn_history_can_redo(const TarnEditor *editor);
size_t tarn_history_memory(const TarnEditor *editor);
