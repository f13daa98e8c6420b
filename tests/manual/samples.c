// The manual's scripts, C code, shaders and JSON, played together as one game.
//
// The game is a 3D Starter with the files of project/ here. A sample whose name is a path becomes that file. Any other
// takes the place of @NAME@ in one of the files that end in ".in". project/tests/samples.lua checks what they do.
#include "core/path.h"
#include "pages.h"
#include "support/editor/programs.h"

#include <stdlib.h>
#include <string.h>

#define CONTEXT "tests/manual/project"

#ifdef __SANITIZE_ADDRESS__
// Compiling it costs most, and happens in Node.js.
#define PLAYS_TYPESCRIPT false
#else
#define PLAYS_TYPESCRIPT true
#endif

static bool is_whole_file(const Block *block) {
    return strchr(block->sample, '/');
}

static void write_context(const Manual *manual) {
    Paths files = files_below(CONTEXT);
    bool *placed = TARN_ARENA_NEW(test_arena(), bool, manual->block_count);
    for (uint32_t file = 0; file < files.count; file++) {
        const char *path = files.items[file];
        const char *text = test_read(test_source_path(test_format(CONTEXT "/%s", path)));
        for (uint32_t i = 0; i < manual->block_count; i++) {
            const Block *block = &manual->blocks[i];
            const char *mark = block_runner(block) == RUN_IN_PROJECT ? test_format("@%s@", block->sample) : NULL;
            if (mark && strstr(text, mark)) {
                // The compiler's messages then name the page.
                const char *line = strrchr(block->place, ':');
                const char *origin = test_format("\n#line %ld \"%.*s\"\n", strtol(line + 1, NULL, 10) + 1,
                                                 (int)(line - block->place), block->place);
                text = replaced(text, mark,
                                test_format("%s%s", tarn_text_equal(block->language, "c") ? origin : "", block->text));
                placed[i] = true;
            }
        }
        int length = (int)(strlen(path) - (tarn_text_ends_with(path, ".in") ? strlen(".in") : 0));
        test_write(test_format("game/%.*s", length, path), text);
    }
    for (uint32_t i = 0; i < manual->block_count; i++) {
        const Block *block = &manual->blocks[i];
        if (block_runner(block) == RUN_IN_PROJECT && !is_whole_file(block) && !placed[i]) {
            fail_msg("%s: no file of " CONTEXT " has @%s@", block->place, block->sample);
        }
    }
}

// A file that nothing names would only be loaded, or not even that.
static void write_whole_files(const Manual *manual) {
    const char *checks = test_read("game/tests/samples.lua");
    for (const Block *block = manual->blocks; block < manual->blocks + manual->block_count; block++) {
        if (block_runner(block) != RUN_IN_PROJECT || !is_whole_file(block)) {
            continue;
        }
        if (!tarn_text_starts_with(block->sample, "tests/") && !strstr(checks, block->sample)) {
            fail_msg("%s: no test of " CONTEXT "/tests/samples.lua names %s", block->place, block->sample);
        }
        if (PLAYS_TYPESCRIPT || !tarn_text_equal(block->language, "ts")) {
            test_write(test_format("game/%s", block->sample), block->text);
        }
    }
}

static void expect_clean(TestRun run) {
    const char *said = test_format("%s%s", run.output, run.errors);
    if (run.status != 0 || strstr(said, "warning") || strstr(said, "error")) {
        print_error("%s\n", said);
        fail();
    }
}

TEST(the_samples_of_code_and_files_work_in_a_game) {
    setenv("XDG_CACHE_HOME", test_program_path("../typescript_cache"), 1);
    Manual manual = manual_read();
    assert_status(TEST_TARN("new", test_path("game")), 0);
    write_art("game/assets");
    write_context(&manual);
    write_whole_files(&manual);
    test_write("game/tests/lib/options.lua",
               test_format("return { typescript = %s }", PLAYS_TYPESCRIPT ? "true" : "false"));
    assert_status(TEST_TARN("do", "asset.create_dungeon", "{\"path\": \"assets/crypt.dungeon.json\"}", "--project",
                            test_path("game")),
                  0);
    expect_clean(TEST_TARN("check", test_path("game")));
    expect_clean(TEST_TARN("test", test_path("game")));
}

TEST(the_requests_succeed) {
    Manual manual = manual_read();
    assert_status(TEST_TARN("new", test_path("game")), 0);
    for (const Block *block = manual.blocks; block < manual.blocks + manual.block_count; block++) {
        if (block_runner(block) != RUN_AS_REQUESTS) {
            continue;
        }
        const char *const serve[] = {test_program_path("tarn"), "serve", test_path("game"), NULL};
        const char *answers = assert_status(test_run(serve, block->text), 0).output;
        const char *requests = block->text;
        while (next_line(&requests)) {
            const char *answer = next_line(&answers);
            if (!answer || !tarn_json_member(test_json(answer), "result")) {
                fail_msg("%s: %s", block->place, answer ? answer : "no answer");
            }
        }
    }
}
