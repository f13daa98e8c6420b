#include "support/editor/programs.h"

#include <string.h>

static uint32_t count_spans(const TarnJson *events, const char *category, const char *name) {
    uint32_t count = 0;
    TARN_JSON_EACH(event, events) {
        count += strcmp(tarn_json_string(tarn_json_member(event, "cat"), ""), category) == 0 &&
                 (!name || strcmp(test_at(event, "name")->string, name) == 0);
    }
    return count;
}

TEST(a_trace_holds_each_frames_systems_and_the_passes_and_jobs_and_leaves_the_hash_alone) {
    const char *project = test_path("game");
    assert_status(TEST_TARN("new", project), 0);
    TestRun traced = TEST_TARN("run", project, "--steps=30", "--hash", "--size=32x18", "--screenshot",
                               test_path("last.png"), "--trace", test_path("traces/run.json"));
    assert_string_equal(assert_status(traced, 0).output,
                        TEST_TARN("run", project, "--steps=30", "--hash", "--size=32x18").output);

    const TarnJson *events = test_json(test_read("traces/run.json"));
    assert_string_equal(test_at(events, "0.args.name")->string, "main");
    assert_int_equal(count_spans(events, "frame", "fixed step"), 30);
    assert_int_equal(count_spans(events, "system", "debug_lines_step"), 30);
    assert_int_equal(count_spans(events, "pass", "tone_map"), 1);
    assert_true(count_spans(events, "job", NULL) > 0);

    // A span is written as it ends, so a step's systems come just before it.
    const TarnJson *previous = NULL;
    TARN_JSON_EACH(event, events) {
        if (strcmp(test_at(event, "name")->string, "fixed step") == 0) {
            double start = test_at(event, "ts")->number;
            assert_true(test_at(previous, "ts")->number >= start);
            assert_true(test_at(previous, "ts")->number <= start + test_at(event, "dur")->number);
        }
        previous = test_at(event, "tid")->number == 1 ? event : previous;
    }

    assert_contains(assert_status(TEST_TARN("run", project, "--steps=1", "--trace", project), 1).errors, project);
}
