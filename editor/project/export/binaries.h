// Takes Linux programs, with the libraries that they need, out of the environment that they were built in.
#pragma once

#include "core/memory.h"

typedef struct TarnNeededLibrary {
    const char *path; // from the folder of libraries
    const char *source;
} TarnNeededLibrary;

typedef TARN_ARRAY(TarnNeededLibrary) TarnNeededLibraries;

// Adds those that the program reaches and the list lacks. The system's own are left out, with a warning unless they
// belong to the C library.
bool tarn_binary_list_libraries(TarnArena *arena, const char *program, TarnNeededLibraries *libraries,
                                TarnError *error);

typedef struct TarnBinaryCopy {
    const char *from;
    const char *to;
    const char *search_path; // for its libraries; no longer than the one that it has
    bool executable;
    bool keeps_environment_path; // for a copy that stays on this machine
} TarnBinaryCopy;

// The copy is stripped.
bool tarn_binary_copy(TarnBinaryCopy copy, TarnError *error);
