// What goes stale in a manual: its references, links, pictures, and the names in its text.
#include "command/command.h"
#include "core/path.h"
#include "core/platform.h"
#include "pages.h"
#include "support/editor/programs.h"

#include <ctype.h>
#include <string.h>

// So that one run lists them all.
static int complain(const char *message) {
    print_error("%s\n", message);
    return 1;
}

TEST(the_references_are_those_of_the_tables) {
    static const char *const pages[][2] = {{"commands", "docs/reference/commands.md"},
                                           {"components", "docs/reference/components.md"},
                                           {"scripts", "docs/script-api.md"}};
    int faults = 0;
    for (size_t i = 0; i < TARN_COUNT(pages); i++) {
        const char *fresh = assert_status(TEST_TARN("reference", pages[i][0]), 0).output;
        if (strcmp(fresh, test_read(test_source_path(pages[i][1]))) != 0) {
            faults += complain(test_format("%s is stale: run `make references`", pages[i][1]));
        }
    }
    assert_int_equal(faults, 0);
}

// Without indentation, so that a page may show the inside of a function.
static const char *flush_left(const char *text) {
    TarnBuffer lines = {0};
    for (const char *line = next_line(&text); line; line = next_line(&text)) {
        tarn_buffer_format(&lines, "\n%s", line + strspn(line, " "));
    }
    const char *result = test_format("%s\n", tarn_buffer_text(&lines));
    tarn_buffer_free(&lines);
    return result;
}

static bool is_tested(const char *path) {
    return tarn_text_starts_with(path, "tests/") || tarn_text_starts_with(path, "examples/") ||
           tarn_text_starts_with(path, "templates/");
}

TEST(every_block_is_run_by_a_test) {
    Manual manual = manual_read();
    int faults = 0;
    for (const Block *block = manual.blocks; block < manual.blocks + manual.block_count; block++) {
        if (block_runner(block) == RUN_BY_NOTHING) {
            faults += complain(test_format("%s: nothing runs this block; see docs/development.md", block->place));
        } else if (block->file && !is_tested(block->file)) {
            faults += complain(test_format("%s: %s is in no folder that tests run", block->place, block->file));
        } else if (block->file &&
                   !strstr(flush_left(test_read(test_source_path(block->file))), flush_left(block->text))) {
            faults += complain(test_format("%s: the block is not a part of %s", block->place, block->file));
        }
    }
    assert_int_equal(faults, 0);
    assert_true(manual.block_count > 50);
}

// As GitHub makes it.
static const char *anchor_of(const char *heading) {
    char *anchor = TARN_ARENA_NEW(test_arena(), char, strlen(heading) + 1);
    char *end = anchor;
    for (const char *at = heading + strspn(heading, "# "); *at; at++) {
        if (isalnum((unsigned char)*at) || strchr(" -_", *at)) {
            *end++ = (char)(*at == ' ' ? '-' : tolower((unsigned char)*at));
        }
    }
    return anchor;
}

static bool has_anchor(const Manual *manual, const char *path, const char *anchor) {
    for (const Page *page = manual->pages; page < manual->pages + manual->page_count; page++) {
        const char *rest = tarn_text_equal(page->path, path) ? page->prose : "";
        for (const char *line = next_line(&rest); line; line = next_line(&rest)) {
            if (line[0] == '#' && tarn_text_equal(anchor_of(line), anchor)) {
                return true;
            }
        }
    }
    return false;
}

TEST(every_link_leads_somewhere) {
    Manual manual = manual_read();
    int faults = 0;
    for (const Page *page = manual.pages; page < manual.pages + manual.page_count; page++) {
        for (const char *at = strstr(page->prose, "]("); at; at = strstr(at + 1, "](")) {
            const char *link = tarn_arena_copy(test_arena(), at + 2, strcspn(at + 2, ")"));
            const char *anchor = strchr(link, '#');
            const char *path = test_format("%s/../%.*s", page->path, (int)strcspn(link, "#"), link);
            path = anchor == link ? page->path : tarn_path_normalize(test_arena(), path);
            if (!strstr(link, "://") && (tarn_file_info(test_source_path(path)).kind == TARN_FILE_MISSING ||
                                         (anchor && !has_anchor(&manual, path, anchor + 1)))) {
                faults += complain(test_format("%s: the link %s leads nowhere", page->path, link));
            }
        }
    }
    assert_int_equal(faults, 0);
}

TEST(the_readme_lists_every_page) {
    Manual manual = manual_read();
    int faults = 0;
    for (uint32_t i = 1; i < manual.page_count; i++) {
        if (!strstr(manual.pages[0].prose, test_format("](%s)", manual.pages[i].path))) {
            faults += complain(test_format("README.md has no link to %s", manual.pages[i].path));
        }
    }
    assert_int_equal(faults, 0);
}

TEST(every_picture_is_shown_and_has_a_script) {
    Manual manual = manual_read();
    Paths pictures = files_below("docs/images");
    Paths scripts = files_below("scripts/screenshots");
    int faults = 0;
    for (uint32_t picture = 0; picture < pictures.count; picture++) {
        const char *name = pictures.items[picture];
        bool is_shown = false;
        bool is_made = false;
        for (uint32_t i = 0; i < manual.page_count; i++) {
            is_shown |= strstr(manual.pages[i].prose, test_format("images/%s)", name)) != NULL;
        }
        for (uint32_t i = 0; i < scripts.count; i++) {
            const char *script = test_source_path(test_format("scripts/screenshots/%s", scripts.items[i]));
            is_made |= strstr(test_read(script), name) != NULL;
        }
        if (!is_shown || !is_made) {
            faults += complain(
                test_format("docs/images/%s is in no %s", name, is_shown ? "script of scripts/screenshots" : "page"));
        }
    }
    assert_int_equal(faults, 0);
}
