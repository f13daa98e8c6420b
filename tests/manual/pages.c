#include "pages.h"

#include "core/path.h"
#include "core/platform.h"

#include <string.h>

#define MOST_FILES 1024
#define MOST_BLOCKS 1024

const char *next_line(const char **text) {
    if (!**text) {
        return NULL;
    }
    size_t length = strcspn(*text, "\n");
    const char *line = tarn_arena_copy(test_arena(), *text, length);
    *text += length + ((*text)[length] == '\n');
    return line;
}

static const char *kept(TarnBuffer *buffer) {
    const char *text = tarn_arena_text(test_arena(), tarn_buffer_text(buffer));
    tarn_buffer_free(buffer);
    return text;
}

const char *replaced(const char *text, const char *part, const char *replacement) {
    TarnBuffer result = {0};
    for (const char *found = strstr(text, part); found; found = strstr(text, part)) {
        tarn_buffer_format(&result, "%.*s%s", (int)(found - text), text, replacement);
        text = found + strlen(part);
    }
    tarn_buffer_append_text(&result, text);
    return kept(&result);
}

Paths files_below(const char *folder) {
    Paths files = {.items = TARN_ARENA_NEW(test_arena(), const char *, MOST_FILES)};
    const char *prefixes[MOST_FILES] = {""};
    for (uint32_t done = 0, count = 1; done < count; done++) {
        TarnDirectory listing = {0};
        TarnError error;
        const char *inner = test_format("%s/%s", folder, prefixes[done]);
        assert_ok(tarn_directory_list(test_arena(), test_source_path(inner), &listing, &error));
        for (uint32_t i = 0; i < listing.count; i++) {
            const char *path = test_format("%s%s", prefixes[done], listing.entries[i].name);
            assert_true(count < MOST_FILES && files.count < MOST_FILES);
            if (listing.entries[i].kind == TARN_FILE_DIRECTORY) {
                prefixes[count++] = test_format("%s/", path);
            } else {
                files.items[files.count++] = path;
            }
        }
    }
    return files;
}

static const char *note_in(const char *line, const char *key) {
    const char *start = test_format("<!-- %s: ", key);
    line += strspn(line, " ");
    if (!tarn_text_starts_with(line, start) || !tarn_text_ends_with(line, " -->")) {
        return NULL;
    }
    return tarn_arena_copy(test_arena(), line + strlen(start), strlen(line) - strlen(start) - strlen(" -->"));
}

static void read_page(Manual *manual, const char *path) {
    const char *rest = test_read(test_source_path(path));
    const char *previous = "";
    TarnBuffer prose = {0};
    TarnBuffer code = {0};
    Block *open = NULL;
    size_t fence_indent = 0;
    int number = 1;
    for (const char *line = next_line(&rest); line; previous = line, line = next_line(&rest), number++) {
        size_t indent = strspn(line, " ");
        bool is_fence = tarn_text_starts_with(line + indent, "```") || tarn_text_starts_with(line + indent, "~~~");
        tarn_buffer_format(&prose, "%s\n", open || is_fence ? "" : line);
        if (open && is_fence) {
            open->text = kept(&code);
            open = NULL;
        } else if (open) {
            tarn_buffer_format(&code, "%s\n", line + (indent < fence_indent ? indent : fence_indent));
        } else if (is_fence) {
            assert_true(manual->block_count < MOST_BLOCKS);
            open = &manual->blocks[manual->block_count++];
            *open = (Block){.place = test_format("%s:%d", path, number),
                            .language = line + indent + strlen("```"),
                            .file = note_in(previous, "file"),
                            .sample = note_in(previous, "sample")};
            fence_indent = indent;
        }
    }
    if (open) {
        fail_msg("%s: the block has no end", open->place);
    }
    manual->pages[manual->page_count++] = (Page){path, kept(&prose)};
}

Manual manual_read(void) {
    Paths files = files_below("docs");
    Manual manual = {.pages = TARN_ARENA_NEW(test_arena(), Page, files.count + 1),
                     .blocks = TARN_ARENA_NEW(test_arena(), Block, MOST_BLOCKS)};
    read_page(&manual, "README.md");
    for (uint32_t i = 0; i < files.count; i++) {
        if (tarn_text_ends_with(files.items[i], ".md")) {
            read_page(&manual, test_format("docs/%s", files.items[i]));
        }
    }
    return manual;
}

Runner block_runner(const Block *block) {
    if (block->file) {
        return RUN_AS_FILE;
    }
    if (tarn_text_equal(block->language, "sh") || tarn_text_equal(block->language, "console")) {
        return RUN_IN_SHELL;
    }
    if (tarn_text_starts_with(block->text, "{\"jsonrpc\"")) {
        return RUN_AS_REQUESTS;
    }
    if (!block->sample) {
        return RUN_BY_NOTHING;
    }
    return tarn_text_starts_with(block->sample, "first-game ") ? RUN_IN_FIRST_GAME : RUN_IN_PROJECT;
}
