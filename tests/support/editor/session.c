#include "support/editor/session.h"

#include "project/project.h"
#include "project/template.h"

#include "scene/scene_file.h"

#include <string.h>

#define MAX_EDITORS 4

// Reopening replaces the editor in its slot, so that the end of the test closes the right one.
static TarnEditor *open_editors[MAX_EDITORS];

static void close_slot(void *object) {
    TarnEditor **slot = object;
    if (*slot) {
        tarn_editor_destroy(*slot);
        *slot = NULL;
    }
}

static TarnEditor **slot_of(const TarnEditor *editor) {
    for (size_t index = 0; index < MAX_EDITORS; index++) {
        if (open_editors[index] == editor) {
            return &open_editors[index];
        }
    }
    tarn_panic("that editor is not from test_editor, or too many are open");
}

static TarnEditor *open_into(TarnEditor **slot, const char *directory) {
    TarnError error;
    *slot = tarn_project_open(directory, &error);
    assert_ok(*slot != NULL);
    assert_ok(tarn_project_open_start_scene(*slot, &error));
    return *slot;
}

TarnEditor *test_editor(const char *template_name) {
    TarnError error;
    assert_ok(tarn_project_create(test_path("project"), template_name, NULL, &error));
    TarnEditor **slot = slot_of(NULL);
    test_defer(close_slot, slot);
    return open_into(slot, test_path("project"));
}

TarnEditor *test_editor_reopen(TarnEditor *editor) {
    TarnEditor **slot = slot_of(editor);
    const char *directory = test_format("%s", tarn_editor_directory(editor));
    close_slot(slot);
    return open_into(slot, directory);
}

const char *test_parameters(const char *format, va_list arguments) {
    const char *quoted = test_quoted(format);
    TarnBuffer text = {0};
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    tarn_buffer_format_list(&text, quoted, arguments);
#pragma GCC diagnostic pop
    const char *parameters = tarn_arena_text(test_arena(), text.size > 0 ? text.data : "{}");
    tarn_buffer_free(&text);
    return parameters;
}

const TarnJson *test_do(TarnEditor *editor, const char *method, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *parameters = test_parameters(format, arguments);
    va_end(arguments);

    TarnJsonWriter result = {0};
    TarnError error;
    TarnStatus status = tarn_editor_execute(editor, method, test_json(parameters), &result, NULL, &error);
    const char *text = tarn_arena_text(test_arena(), tarn_buffer_text(&result.text));
    tarn_buffer_free(&result.text);
    if (status != TARN_STATUS_OK) {
        fail_msg("%s %s failed with %d: %s", method, parameters, status, error.message);
    }
    return test_json(text);
}

const char *test_refused(TarnEditor *editor, TarnStatus status, const char *method, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *parameters = test_parameters(format, arguments);
    va_end(arguments);

    TarnError error = {0};
    TarnStatus actual = tarn_editor_execute(editor, method, test_json(parameters), NULL, NULL, &error);
    if (actual != status) {
        fail_msg("%s %s gave %d and not %d: %s", method, parameters, actual, status, error.message);
    }
    return test_format("%s", error.message);
}

const char *test_scene_text(TarnEditor *editor) {
    TarnBuffer saved = tarn_scene_text(tarn_editor_edited_world(editor));
    const char *text = tarn_arena_text(test_arena(), saved.data);
    tarn_buffer_free(&saved);
    return text;
}
