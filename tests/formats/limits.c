// What is too large is an error, and the editor goes on. The sanitizers cannot run under a cap on the address space.
#include "samples.h"

#include "core/platform.h"
#include "scene/scene_file.h"
#include "support/editor/programs.h"

#include <string.h>
#include <unistd.h>

#define OPEN                                                                                                           \
    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"scene.open\",\"params\":{\"path\":\"scenes/big.scene.json\"}}\n"
#define INFO "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"scene.info\"}\n"
#define BIG "project/scenes/big.scene.json"

#ifdef __SANITIZE_ADDRESS__
#define CAPPED false
#else
#define CAPPED true
#endif

// With few threads' worth of stacks and heaps, so that the cap means the same on any machine.
static const char *open_under_a_cap(void) {
    const char *script =
        CAPPED ? "ulimit -s 1024 -v 700000 && MALLOC_ARENA_MAX=1 exec \"$0\" serve \"$1\"" : "exec \"$0\" serve \"$1\"";
    TestRun run = test_run(
        (const char *const[]){"/bin/bash", "-c", script, test_program_path("tarn"), test_path("project"), NULL},
        OPEN INFO);
    assert_status(run, 0);
    assert_contains(test_last_line(run.output), "scenes/main.scene.json");
    return run.output;
}

static void write_repeated(const char *file, const char *start, const char *item, size_t count, const char *end) {
    TarnBuffer text = {0};
    tarn_buffer_append_text(&text, start);
    for (size_t i = 0; i < count; i++) {
        tarn_buffer_append_text(&text, item);
    }
    tarn_buffer_append_text(&text, end);
    assert_true(tarn_file_save_unsynced(test_path(file), text.data, text.size, NULL));
    tarn_buffer_free(&text);
}

// Each holds two of the one before, and the scene holds the last.
static void write_doubling_prefabs(const char *first, int levels) {
    test_write("project/assets/0.prefab.json", first);
    for (int level = 1; level <= levels; level++) {
        const char *instance = test_format("{\"prefab\": \"assets/%d.prefab.json\"}", level - 1);
        test_write(level < levels ? test_format("project/assets/%d.prefab.json", level) : BIG,
                   test_format("{\"entities\": [%s, %s]}", instance, instance));
    }
}

TEST(a_file_beyond_the_limit_of_size_or_nesting_is_refused) {
    sample_editor();
    assert_int_equal(truncate(test_write(BIG, "{"), (off_t)3 << 30), 0);
    assert_contains(open_under_a_cap(), "larger than the limit of 2000 MiB");
    write_repeated(BIG, "", "[", 1000000, "");
    assert_contains(open_under_a_cap(), "nest more than 128 deep");
}

TEST(prefabs_that_multiply_are_refused_before_any_is_expanded) {
    TarnEditor *editor = sample_editor();
    write_doubling_prefabs("{\"entities\": [{}]}", 80);
    assert_contains(open_under_a_cap(), "big.scene.json:1:15: with its instances the scene has more than the limit");
    test_do(editor, "asset.refresh", "{}");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "prefab.instantiate", "{'asset': 'assets/79.prefab.json'}"),
        "more than the limit");
    write_doubling_prefabs(test_format("{\"entities\": [{\"name\": \"%1000000s\"}]}", ""), 14);
    assert_contains(open_under_a_cap(), "MiB of text");
}

TEST(what_is_within_the_limits_but_not_within_the_memory_is_refused) {
    if (!CAPPED) {
        skip();
    }
    sample_editor();
    assert_int_equal(truncate(test_write(BIG, "{"), (off_t)1900 << 20), 0);
    assert_contains(open_under_a_cap(), "not enough memory");
    write_repeated(BIG, "{\"entities\": [], \"a\": [", "0,0,0,0,0,0,0,0,", 3000000, "0]}");
    assert_contains(open_under_a_cap(), "not enough memory");
    write_repeated(BIG, "{\"entities\": [", "{},", 2000000, "{}]}");
    assert_contains(open_under_a_cap(), "not enough memory");
    write_doubling_prefabs("{\"entities\": [{}]}", 21);
    assert_contains(open_under_a_cap(), "not enough memory");
}

TEST(a_scene_of_more_than_a_million_entities_loads) {
    if (!CAPPED) {
        skip();
    }
    TarnEditor *editor = sample_editor();
    write_repeated(BIG, "{\"entities\": [", "{\"name\": \"Stone\"},", 1100000, "]}");
    test_do(editor, "scene.open", "{'path': 'scenes/big.scene.json'}");
    assert_near(test_at(test_do(editor, "scene.info", "{}"), "entities")->number, 1100000, 0);
    write_repeated(BIG, "{\"entities\": [", "0,", TARN_SCENE_MAX_ENTITIES, "0]}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.open", "{'path': 'scenes/big.scene.json'}"),
                    "at most 8388608 entities");
}
