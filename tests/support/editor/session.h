// An editor on a scratch project, driven through its commands.
#pragma once

#include "command/command.h"
#include "support/test.h"

// Makes the project "project" in the scratch folder from a template, and opens it. It closes when the test ends.
TarnEditor *test_editor(const char *template_name);
// Closes the editor and opens its project again.
TarnEditor *test_editor_reopen(TarnEditor *editor);

// Runs a command, and fails the test if it fails. In the format, ' stands for ", which keeps the JSON readable.
const TarnJson *test_do(TarnEditor *editor, const char *method, const char *format, ...) TARN_PRINTF(3, 4);
// Runs a command that must fail with this status, and returns its message.
const char *test_refused(TarnEditor *editor, TarnStatus status, const char *method, const char *format, ...)
    TARN_PRINTF(4, 5);
// The scene as it would be saved.
const char *test_scene_text(TarnEditor *editor);
// Formats parameters as test_do does.
const char *test_parameters(const char *format, va_list arguments) TARN_PRINTF(1, 0);
