// A game as a C program: describe it, and run it.
#pragma once

#include <tarn/ecs.h>

// Zero fields mean defaults.
typedef struct TarnAppDescription {
    // From main. The run flags are read from here: --headless, --steps, --record and the others that --help lists.
    int argc;
    char **argv;

    const char *title; // "Tarn"
    int32_t width;     // 1280
    int32_t height;    // 720
    bool fullscreen;

    // A project, an export, or a plain folder of scene files. By default the program's folder if that holds an export,
    // and otherwise the working folder. A project or an export also gives the defaults of the other fields.
    const char *directory;
    const char *scene; // the start scene, inside `directory`; with none, the scene starts empty

    // Adds to the start scene once it has loaded. Play begins from a copy of that scene, so state that is no part of a
    // scene belongs in a TARN_PHASE_STARTUP system. Returning false ends the program with the error.
    bool (*setup)(TarnWorld *world, TarnError *error);

    // Set it to tarn_editor, from <tarn/editor.h>, to open the scene in the editor instead of playing it.
    int (*editor)(const struct TarnAppDescription *description);
} TarnAppDescription;

// Runs to the end, and returns the exit status for main: 0 success, 1 failure, 2 wrong usage.
int tarn_app_run(const TarnAppDescription *description);
// Ends the game after this frame. In the editor it stops Play, once that is not paused.
void tarn_app_quit(TarnWorld *world);
