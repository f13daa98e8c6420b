// Values that are shown in the edited scene without being part of it, such as a clip's pose.
//
// They are taken out while a command, a commit or the editor's modules run, so that no file, snapshot or Play has them.
#pragma once

#include "command/command.h"

typedef enum TarnPreviewRole {
    TARN_PREVIEW_HIDDEN, // the command finds the scene as it is
    TARN_PREVIEW_SEEN,   // it only looks, and sees the preview
    TARN_PREVIEW_EDITED, // it is undoable and changes values as they are shown, and `end_edit` decides what that means
} TarnPreviewRole;

typedef struct TarnScenePreview {
    TarnPreviewRole (*role)(const TarnCommand *command);
    // These two come in pairs, and may change the edited scene freely. `lift` leaves it exactly as `lay` found it.
    void (*lay)(TarnEditor *editor);
    void (*lift)(TarnEditor *editor);
    // Before `lay`, in the command's transaction: it calls tarn_transaction_touch_entity on all that `lay` will change.
    void (*begin_edit)(TarnEditor *editor);
    // Before `lift`. Returns whether the command succeeds.
    bool (*end_edit)(TarnEditor *editor, bool succeeded, TarnError *error);
} TarnScenePreview;

// For a command whose role is to be hidden from. NULL ends it. Nothing is previewed in Play.
void tarn_editor_set_preview(TarnEditor *editor, const TarnScenePreview *preview);
// Has the open transaction capture an entity of the edited scene as it is now.
void tarn_transaction_touch_entity(TarnEditor *editor, TarnEntity entity);

// They nest.
void tarn_editor_hide_preview(TarnEditor *editor);
void tarn_editor_show_preview(TarnEditor *editor);
// Whether the command needs those two around it.
bool tarn_editor_preview_hides_from(const TarnEditor *editor, const TarnCommand *command);
// Runs an undoable command, inside its transaction.
bool tarn_call_run_under_preview(TarnCall *call);
