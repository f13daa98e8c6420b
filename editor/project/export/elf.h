// Reads and relocates 64-bit ELF programs and libraries, so that an export needs neither patchelf nor strip.
#pragma once

#include "core/memory.h"
#include "core/text.h"

typedef struct TarnElfNeeds {
    const char **libraries;
    uint32_t count;
    const char *search_path; // its RPATH or RUNPATH, with colons between folders; "" for none
} TarnElfNeeds;

bool tarn_elf_read_needs(TarnArena *arena, const TarnBuffer *file, TarnElfNeeds *needs, TarnError *error);
// Writes over the search path in place, so the new one may be no longer. A file that has none stays as it is.
bool tarn_elf_set_search_path(TarnBuffer *file, const char *search_path, TarnError *error);
// Drops all that is not loaded at run time: debug information and the static symbol table.
bool tarn_elf_strip(TarnBuffer *file, TarnError *error);
