// The manual's shell commands, each block in a folder of its own with `tarn` on the PATH.
//
// A sample's name is a function of context.sh, which prepares the folder; the default is in_project. /path/to/ and
// /tmp/ stand for folders in there. In a `console` block, the lines that do not start with $ are the output.
#include "core/path.h"
#include "pages.h"
#include "support/editor/programs.h"

#include <string.h>

static const char *lines_of(const char *text, bool commands) {
    const char *picked = "";
    for (const char *line = next_line(&text); line; line = next_line(&text)) {
        if (tarn_text_starts_with(line, "$ ") == commands) {
            picked = test_format("%s%s\n", picked, line + (commands ? 2 : 0));
        }
    }
    return picked;
}

static bool block_works(const Block *block, const char *folder) {
    bool is_console = tarn_text_equal(block->language, "console");
    const char *commands = is_console ? lines_of(block->text, true) : block->text;
    commands = replaced(replaced(commands, "/tmp/", test_format("%s/", folder)), "/path/to/", test_path("art/"));
    const char *script = test_format(". \"$source/tests/manual/context.sh\"\n%s >/dev/null\n%s\nafterwards",
                                     block->sample ? block->sample : "in_project", commands);
    test_write(test_format("%s/.script", folder), script);
    TestRun run = TEST_RUN_EXPORT(
        test_format("source=%s", test_source_path(".")), test_format("art=%s", test_path("art")),
        test_format("bin=%s", test_program_path(".")), "/bin/sh", "-ec", "cd \"$0\"; . ./.script", folder);
    bool works = run.status == 0 && !strstr(run.output, "\"error\":") &&
                 (!is_console || tarn_text_equal(run.output, lines_of(block->text, false)));
    if (!works) {
        print_error("%s ended with %d:\n%.3000s%.3000s\n", block->place, run.status, run.output, run.errors);
    }
    return works;
}

TEST(the_shell_commands_succeed) {
#ifdef __SANITIZE_ADDRESS__
    // They start the programs about a hundred times, which other suites do under the sanitizers.
    skip();
#endif
    Manual manual = manual_read();
    write_art("art");
    int faults = 0;
    for (uint32_t i = 0; i < manual.block_count; i++) {
        if (block_runner(&manual.blocks[i]) == RUN_IN_SHELL) {
            faults += !block_works(&manual.blocks[i], test_path(test_format("block%u", i)));
        }
    }
    assert_int_equal(faults, 0);
}
