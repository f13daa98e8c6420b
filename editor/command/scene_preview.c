#include "command/editor_local.h"

static void set_laid(TarnEditor *editor, bool laid) {
    ScenePreviewState *state = &editor->preview;
    if (laid == state->is_laid || (laid && (!state->preview || editor->playing))) {
        return;
    }
    state->is_laid = laid;
    tarn_editor_begin_load(editor);
    (laid ? state->preview->lay : state->preview->lift)(editor);
    tarn_editor_end_load(editor);
    tarn_world_update_transforms(editor->edited);
}

void tarn_editor_set_preview(TarnEditor *editor, const TarnScenePreview *preview) {
    TARN_REQUIRE(!editor->preview.is_laid);
    editor->preview.preview = preview;
}

void tarn_editor_hide_preview(TarnEditor *editor) {
    if (editor->preview.hiders++ == 0) {
        set_laid(editor, false);
    }
}

void tarn_editor_show_preview(TarnEditor *editor) {
    if (--editor->preview.hiders == 0) {
        set_laid(editor, true);
    }
}

bool tarn_editor_preview_hides_from(const TarnEditor *editor, const TarnCommand *command) {
    // These run frames, in which a panel may start a preview.
    if (tarn_text_starts_with(command->name, "ui.")) {
        return false;
    }
    return !editor->preview.preview || editor->preview.preview->role(command) != TARN_PREVIEW_SEEN;
}

bool tarn_call_run_under_preview(TarnCall *call) {
    TarnEditor *editor = call->editor;
    ScenePreviewState *state = &editor->preview;
    const TarnScenePreview *preview = editor->playing || state->enclosing > 0 ? NULL : state->preview;
    bool is_edit = preview && preview->role(call->command) == TARN_PREVIEW_EDITED;
    bool encloses = !tarn_text_equal(call->command->name, "edit.batch");
    state->enclosing += encloses;
    if (is_edit) {
        preview->begin_edit(editor);
        set_laid(editor, true);
    }
    bool succeeded = call->command->run(call);
    if (is_edit) {
        succeeded = preview->end_edit(editor, succeeded, call->error);
        set_laid(editor, false);
    }
    state->enclosing -= encloses;
    return succeeded;
}
