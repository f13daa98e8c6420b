// The tests run in a program of their own, so that they disturb neither the open scene nor the player's saves.
#include "command/command.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_spawn.h"
#include "project/code/trust.h"
#include "project/testing/testing.h"

#define QUOTED_OUTPUT 400

static const char *tarn_program(TarnArena *arena) {
    const char *folder = tarn_path_directory(arena, tarn_program_path());
    const char *beside = tarn_path_join(arena, folder, "tarn");
    // Other programs that link the editor may lie in a folder next to bin/.
    return tarn_file_info(beside).kind == TARN_FILE_REGULAR ? beside : tarn_path_join(arena, folder, "../bin/tarn");
}

bool tarn_tests_run_apart(TarnTestJob *job, TarnJsonDocument *results, TarnError *error) {
    if (!tarn_project_is_trusted(job->directory)) {
        return tarn_fail(error, "tests can do all that the user can, so the project must be trusted first: code.trust");
    }
    TarnArena arena = {0};
    TarnId unique;
    tarn_entropy(&unique, sizeof unique);
    const char *file =
        tarn_arena_format(&arena, "%s/" TARN_TEST_OUTPUT "/%s.json", job->directory, tarn_id_text(unique).text);
    const char *arguments[8] = {tarn_program(&arena), "test", job->directory, "--json", file};
    size_t count = 5;
    if (job->filter && job->filter[0]) {
        arguments[count++] = tarn_arena_format(&arena, "--filter=%s", job->filter);
    }
    arguments[count] = job->update ? "--update" : NULL;
    TarnProcess *process = tarn_process_start(arguments, job->directory, error);
    TarnBuffer output = {0};
    if (process) {
        tarn_process_finish(process, &job->cancelled, &output);
    }
    const char *last_words =
        tarn_buffer_text(&output) + (output.size > QUOTED_OUTPUT ? output.size - QUOTED_OUTPUT : 0);
    bool ran = process && (tarn_json_parse_file(results, file, NULL) ||
                           tarn_fail(error, "the tests did not run to their end: %s", last_words));
    tarn_file_remove(file, NULL);
    tarn_buffer_free(&output);
    tarn_arena_free(&arena);
    return ran;
}

static void write_tests(TarnCall *call, const TarnJson *tests, uint32_t begin, uint32_t end) {
    uint32_t position = 0;
    tarn_json_begin_array(call->result, "tests");
    for (int passed = 0; passed <= 1; passed++) {
        TARN_JSON_EACH(test, tests) {
            bool is_due = tarn_json_bool(tarn_json_member(test, "passed"), false) == passed;
            if (is_due && position >= begin && position < end) {
                tarn_json_write_value(call->result, NULL, test);
            }
            position += is_due;
        }
    }
    tarn_json_end_array(call->result);
}

static bool run_tests(TarnCall *call) {
    TarnTestJob job = {.directory = tarn_editor_directory(call->editor),
                       .filter = tarn_call_string(call, "filter", NULL),
                       .update = tarn_call_bool(call, "update", false)};
    TarnJsonDocument results;
    if (!tarn_tests_run_apart(&job, &results, call->error)) {
        return false;
    }
    const TarnJson *tests = tarn_json_member(results.root, "tests");
    uint32_t begin;
    uint32_t end;
    bool paged = tarn_call_page(call, tarn_json_count(tests), &begin, &end);
    if (paged) {
        tarn_json_write_value(call->result, "passed", tarn_json_member(results.root, "passed"));
        tarn_json_write_value(call->result, "failed", tarn_json_member(results.root, "failed"));
        write_tests(call, tests, begin, end);
    }
    if (tarn_editor_is_modified(call->editor)) {
        tarn_json_write_string(call->result, "notice",
                               "The open scene has unsaved edits, which the tests did not see; scene.save saves them");
    } else if (tarn_json_count(tests) == 0) {
        tarn_json_write_string(call->result, "notice", "No file tests/*.lua declares a test; see testing.md");
    }
    tarn_json_free(&results);
    return paged;
}

TARN_COMMAND(run_tests, .name = "project.test", .title = "Run Tests", .flags = TARN_COMMAND_DESTRUCTIVE,
             .help = "Runs the gameplay tests, tests/*.lua, on the saved project; testing.md says how to write them. "
                     "Result: passed and failed (counts), and tests, failures first.",
             .parameters = {TARN_PARAMETER("filter", STRING, "Only tests whose file or name holds this."),
                            TARN_PARAMETER("update", BOOL, "Screenshots that differ replace their references."),
                            TARN_PAGING_PARAMETERS});
