// Questions that the shell's tests ask of the editor.
#pragma once

#include "support/editor/ui.h"

#include <string.h>

static inline uint32_t count_named(TarnEditor *editor, const char *name) {
    return tarn_json_count(test_at(test_do(editor, "entity.find", "{'name': '%s'}", name), "entities"));
}

static inline uint32_t count_selected(TarnEditor *editor) {
    uint32_t count = 0;
    tarn_editor_selection(editor, &count);
    return count;
}

static inline bool is_enabled(TarnEditor *editor, const char *id) {
    return test_at(test_ui_widget(editor, id), "enabled")->boolean;
}

// An empty project with one unsaved, selected entity named Crate.
static inline TarnEditor *editor_with_crate(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Crate'}");
    test_do(editor, "selection.set", "{'entities': ['/Crate']}");
    return editor;
}
