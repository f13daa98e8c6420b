// The README and the pages under docs/, taken apart.
//
// A comment on the line above a fenced block says how the block is run:
//   <!-- file: PATH -->    It is a part of that file, which another test builds or runs.
//   <!-- sample: NAME -->  What NAME means depends on the language: see samples.c and shell.c.
#pragma once

#include "support/test.h"

typedef struct Block {
    const char *place; // "docs/input.md:7"
    const char *language;
    const char *text;
    const char *file;   // or NULL
    const char *sample; // or NULL
} Block;

typedef struct Page {
    const char *path;  // in the checkout
    const char *prose; // with the lines of its blocks left empty
} Page;

typedef struct Manual {
    Page *pages;
    uint32_t page_count;
    Block *blocks;
    uint32_t block_count;
} Manual;

// Which test runs a block.
typedef enum Runner {
    RUN_BY_NOTHING,
    RUN_AS_FILE,
    RUN_IN_SHELL,
    RUN_AS_REQUESTS,
    RUN_IN_PROJECT,
    RUN_IN_FIRST_GAME
} Runner;

typedef struct Paths {
    const char **items;
    uint32_t count;
} Paths;

// All of these last until the test ends.
Manual manual_read(void);
Runner block_runner(const Block *block);
// The files below a folder of the checkout, as paths from that folder.
Paths files_below(const char *folder);
// Takes the line at *text without its end, and moves on. NULL at the end of the text.
const char *next_line(const char **text);
const char *replaced(const char *text, const char *part, const char *replacement);

// Writes what the samples take for granted into a folder of the scratch folder: models, pictures and sounds.
void write_art(const char *folder);
