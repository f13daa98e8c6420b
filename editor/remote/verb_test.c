#include "core/platform.h"
#include "project/code/trust.h"
#include "project/testing/testing.h"
#include "remote/verb.h"

#include <string.h>

static void print_result(const TarnTestResult *result) {
    tarn_print("%s %s: %s (%llu steps, %s s)\n", result->failure.size > 0 ? "FAIL" : "ok  ", result->file, result->name,
               (unsigned long long)result->steps, tarn_fixed_text(result->seconds, 2).text);
    for (const char *line = tarn_buffer_text(&result->failure); *line;) {
        size_t length = strcspn(line, "\n");
        tarn_print("       %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

static bool save_report(TarnInvocation *invocation, const char *option, const TarnTestRun *run,
                        void (*write)(const TarnTestRun *run, TarnBuffer *text)) {
    const char *path = tarn_invocation_option(invocation, option);
    TarnBuffer text = {0};
    write(run, &text);
    bool saved = !path || tarn_file_save_unsynced(path, text.data, text.size, &invocation->error);
    tarn_buffer_free(&text);
    return saved;
}

static TarnExitStatus test_project(TarnInvocation *invocation) {
    TarnTestRun run = {.filter = tarn_invocation_option(invocation, "--filter"),
                       .update = tarn_invocation_option(invocation, "--update") != NULL,
                       .report = print_result};
    tarn_project_trust_for_this_run(invocation->operands[0]);
    bool ran = tarn_tests_run(&run, invocation->operands[0], &invocation->error);
    if (ran) {
        invocation->error.message[0] = '\0';
        tarn_print("%u passed, %u failed\n", run.results.count - run.failed, run.failed);
    }
    if (ran && run.results.count == 0) {
        tarn_log(TARN_LOG_WARNING, "no file " TARN_TEST_FOLDER "/*.lua declares a test");
    }
    bool passed = ran && save_report(invocation, "--junit", &run, tarn_test_run_write_junit) &&
                  save_report(invocation, "--json", &run, tarn_test_run_write_json) && run.failed == 0;
    tarn_test_run_free(&run);
    return passed ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(test_project, .name = "test", .summary = "Runs a project's gameplay tests with no window.",
          .details = "Runs tests/*.lua, prints a line for each test, and exits with 1 if any fails. For example:\n\n"
                     "  test(\"the ball falls\", function()\n"
                     "    test.wait(2)\n"
                     "    assert(test.find(\"Ball\").position.y < 1)\n"
                     "  end)",
          .operands = {{"PROJECT", "The project's folder."}},
          .options = {{"--filter", "TEXT", "Only the tests whose file or name holds this."},
                      {"--junit", "FILE", "Writes the results as JUnit XML."},
                      {"--json", "FILE", "Writes them as JSON."},
                      {"--update", NULL, "Screenshots that differ, or are new, become the references."}});
