// Entities that the editor's view hides or will not pick. This is the editor's own state, and never reaches a scene
// file.
#pragma once

#include "command/editor.h"

typedef enum TarnEditorMark {
    TARN_MARK_HIDDEN,
    TARN_MARK_LOCKED,
    TARN_MARK_COUNT
} TarnEditorMark;

// True also through an ancestor.
bool tarn_editor_is_hidden(TarnEditor *editor, TarnEntity entity);
bool tarn_editor_is_locked(TarnEditor *editor, TarnEntity entity);
// Whether the entity itself has the mark.
bool tarn_editor_is_marked(TarnEditor *editor, TarnEntity entity, TarnEditorMark mark);
// The living entities that have the mark themselves. The list lasts until the next command or update.
const TarnEntity *tarn_editor_hidden(TarnEditor *editor, uint32_t *count);
const TarnEntity *tarn_editor_locked(TarnEditor *editor, uint32_t *count);
// Sets the marks with no undo step, for reopening a project.
void tarn_editor_restore_marks(TarnEditor *editor, TarnEditorMark mark, const TarnId *ids, uint32_t count);
