// The Tests panel: runs the gameplay tests while the editor goes on, and lists how they went.
#include "project/code/trust.h"
#include "project/testing/testing.h"
#include "shell/action.h"
#include "shell/code_editor.h"
#include "shell/dialog.h"
#include "shell/tool.h"
#include "tools/asset_tool/kinds.h"

#include <SDL3/SDL.h>
#include <string.h>

#define DETAIL_HEIGHT 66.0f

typedef struct TestsPanel {
    TarnBuffer filter;
    uint32_t selected;
    bool must_reveal;
    bool lacks_trust;

    // The thread's own until it has set `done`.
    SDL_Thread *thread;
    SDL_AtomicInt done;
    TarnTestJob job;
    TarnJsonDocument results;
    TarnError error;
} TestsPanel;

extern const TarnTool tarn_tests_tool;

static int work(void *state) {
    TestsPanel *panel = state;
    tarn_tests_run_apart(&panel->job, &panel->results, &panel->error);
    SDL_SetAtomicInt(&panel->done, 1);
    return 0;
}

static const TarnJson *tests_of(const TestsPanel *panel) {
    return panel->thread ? NULL : tarn_json_member(panel->results.root, "tests");
}

static const char *text_of(const TarnJson *test, const char *key) {
    return tarn_json_string(tarn_json_member(test, key), "");
}

static void join(TestsPanel *panel) {
    SDL_WaitThread(panel->thread, NULL);
    panel->thread = NULL;
    if (SDL_GetAtomicInt(&panel->job.cancelled)) {
        panel->error.message[0] = '\0';
    }
    tarn_free(panel->job.filter);
    panel->job = (TarnTestJob){0};
    const TarnJson *tests = tests_of(panel);
    for (panel->selected = 0; panel->selected < tarn_json_count(tests); panel->selected++) {
        if (text_of(tarn_json_at(tests, panel->selected), "failure")[0]) {
            panel->must_reveal = true;
            break;
        }
    }
}

static void start(TarnToolContext *context) {
    TestsPanel *panel = context->state;
    const char *directory = tarn_editor_directory(context->editor);
    panel->lacks_trust = !tarn_project_is_trusted(directory);
    if (panel->thread || panel->lacks_trust) {
        return;
    }
    tarn_json_free(&panel->results);
    panel->error.message[0] = '\0';
    panel->job = (TarnTestJob){.directory = directory, .filter = tarn_text_copy(tarn_buffer_text(&panel->filter))};
    SDL_SetAtomicInt(&panel->done, 0);
    panel->thread = SDL_CreateThread(work, "tests", panel);
    if (!panel->thread) {
        tarn_fail(&panel->error, "%s", SDL_GetError());
        join(panel);
    }
}

static void update_tests(TarnToolContext *context) {
    TestsPanel *panel = context->state;
    // With no window, programs expect a settled UI.
    if (panel->thread && (SDL_GetAtomicInt(&panel->done) || !tarn_shell_has_window(context->shell))) {
        join(panel);
        tarn_editor_touch(context->editor);
    } else if (panel->thread) {
        tarn_shell_request_frame(context->shell);
    }
}

static void create_test(TarnToolContext *context) {
    const char *path = tarn_free_asset_path(context->editor, "tests", "game", ".lua");
    TarnRequest request = tarn_request_begin(context->editor, "text.write");
    tarn_json_write_string(&request.parameters, "path", path);
    tarn_json_write_string(&request.parameters, "text",
                           "test(\"the game runs for a second with no error\", function()\n"
                           "  test.wait(1)\n"
                           "end)\n");
    if (tarn_shell_send(&request, NULL)) {
        tarn_ui_toast(context->ui, TARN_LOG_INFO, "Made %s", path);
        if (tarn_shell_has_window(context->shell)) {
            tarn_shell_open_code(context->editor, path, 0);
        }
    }
}

static void draw_toolbar(TarnToolContext *context) {
    TestsPanel *panel = context->state;
    TarnUi *ui = context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 4);
    if (!panel->thread) {
        tarn_action_button(context->shell, "tests.run");
    } else if (tarn_ui_icon_button(ui, "stop", TARN_ICON_STOP, "Stop the Tests")) {
        SDL_SetAtomicInt(&panel->job.cancelled, 1);
    }
    if (tarn_ui_styled_button(ui, "new", "New Test",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS})) {
        create_test(context);
    }
    tarn_ui_search_box(ui, "filter", &panel->filter, "Run only tests that hold this");
    if (panel->thread) {
        tarn_ui_progress(ui, "progress", -1, "Running…");
    } else if (panel->results.root) {
        const TarnJson *root = panel->results.root;
        tarn_ui_label(ui, "summary",
                      tarn_ui_format(ui, "%d passed, %d failed%s",
                                     (int)tarn_json_number(tarn_json_member(root, "passed"), 0),
                                     (int)tarn_json_number(tarn_json_member(root, "failed"), 0),
                                     tarn_editor_is_modified(context->editor) ? ", without the unsaved edits" : ""));
    }
    tarn_ui_end_row(ui);
}

static void draw_question(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 4);
    tarn_dialog_note(ui, "question", TARN_LOG_WARNING,
                     "Tests can do anything that you can on this computer. Run them only if you trust their authors.");
    if (tarn_dialog_button(ui, "trust", "Trust and Run", TARN_UI_DANGER)) {
        TarnRequest request = tarn_request_begin(context->editor, "code.trust");
        tarn_shell_send(&request, NULL);
        start(context);
    }
    tarn_ui_end_row(ui);
}

static void draw_row(TarnToolContext *context, uint32_t index) {
    TestsPanel *panel = context->state;
    TarnUi *ui = context->ui;
    const TarnJson *test = tarn_json_at(tests_of(panel), index);
    const char *file = text_of(test, "file");
    const char *failure = text_of(test, "failure");
    TarnUiItem item = {.label = text_of(test, "name"),
                       .detail = file,
                       .icon = failure[0] ? TARN_ICON_ERROR : TARN_ICON_SUCCESS,
                       .icon_color = failure[0] ? tarn_ui_theme(ui)->error : tarn_ui_theme(ui)->success,
                       .selected = index == panel->selected};
    TarnUiItemEvents events = tarn_ui_item(ui, tarn_ui_format(ui, "%u", index), item);
    panel->selected = events.select ? index : panel->selected;
    if (events.activate && tarn_path_is_code(file)) {
        bool has_line = tarn_text_starts_with(failure, file) && failure[strlen(file)] == ':';
        tarn_shell_open_code(context->editor, file, has_line ? (uint32_t)SDL_atoi(failure + strlen(file) + 1) : 0);
    }
}

static void draw_tests(TarnToolContext *context) {
    TestsPanel *panel = context->state;
    TarnUi *ui = context->ui;
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    draw_toolbar(context);
    if (panel->lacks_trust) {
        draw_question(context);
    }
    const TarnJson *tests = tests_of(panel);
    TarnUiRange range = tarn_ui_begin_list(ui, "rows", tarn_json_count(tests), 0);
    if (panel->must_reveal) {
        panel->must_reveal = false;
        tarn_ui_list_reveal(ui, panel->selected);
    }
    tarn_ui_list_keys(ui, &panel->selected);
    for (uint32_t index = range.first; index < range.end; index++) {
        draw_row(context, index);
    }
    tarn_ui_end_list(ui);
    if (!panel->thread && tarn_json_count(tests) == 0) {
        tarn_ui_draw_text(ui, tarn_ui_last(ui).rect,
                          tests ? "No file in tests/ declares a test" : "Play > Run Tests runs the Lua files in tests/",
                          (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
    }
    const char *detail =
        tests || panel->thread ? text_of(tarn_json_at(tests, panel->selected), "failure") : panel->error.message;
    if (detail[0]) {
        tarn_ui_next_height(ui, DETAIL_HEIGHT);
        tarn_ui_text_field(ui, "detail", &detail, (TarnUiTextOptions){.lines = 3, .read_only = true});
    }
    tarn_ui_end_column(ui);
}

static void destroy_tests(TarnToolContext *context) {
    TestsPanel *panel = context->state;
    SDL_SetAtomicInt(&panel->job.cancelled, 1);
    join(panel);
    tarn_json_free(&panel->results);
    tarn_buffer_free(&panel->filter);
}

TARN_TOOL(tarn_tests_tool, .name = "tests", .title = "Tests", .icon = TARN_ICON_CHECK, .place = TARN_PLACE_BOTTOM,
          .order = 50, .starts_closed = true, .no_padding = true, .no_scroll = true, .state_size = sizeof(TestsPanel),
          .destroy = destroy_tests, .draw = draw_tests, .update = update_tests);

static bool run_tests(TarnCall *call) {
    tarn_tool_show(call->editor, &tarn_tests_tool);
    start(tarn_tool_context(call->editor, &tarn_tests_tool));
    return true;
}

TARN_COMMAND(run_tests, .name = "tests.run", .title = "Run Tests",
             .help = "Runs the gameplay tests in the Tests panel. A program uses project.test.");
TARN_ACTION(run_tests, .name = "tests.run", .title = "Run Tests", .icon = TARN_ICON_PLAY, .menu = "Play", .order = 800,
            .shortcut = "Ctrl+Shift+T", .command = "tests.run");
