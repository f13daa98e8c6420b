// Play as a run that is recorded, and can be replayed and rewound.
#pragma once

#include "command/editor.h"
#include "runtime/timeline.h"

// NULL in Edit. For reading: commands move it.
const TarnTimeline *tarn_editor_timeline(const TarnEditor *editor);
// Call it when queuing input for the game. If Play stands in its past, what lies ahead is dropped.
void tarn_editor_take_over(TarnEditor *editor);
// While this holds, the game has recorded input and must not be given the devices'.
bool tarn_editor_is_replaying(const TarnEditor *editor);
// tarn_script_evaluate, as a part of the run.
bool tarn_editor_evaluate(TarnEditor *editor, const char *code, TarnBuffer *result, TarnError *error);
// Whether play.keep holds values of this entity, or with a component, of that.
bool tarn_editor_keeps(const TarnEditor *editor, TarnId entity, const TarnComponent *component);
// The `unavailable` of a command that needs Play.
const char *tarn_unless_playing(TarnEditor *editor);

// What only the project knows. The settings' strings are borrowed.
typedef struct TarnPlaySource {
    TarnGameSettings (*settings)(TarnEditor *editor);
    TarnGameStamp (*stamp)(TarnEditor *editor); // of the code and the assets
    // Replaces a file's text, as a part of the open undo step.
    bool (*rewrite)(TarnEditor *editor, const char *path, const TarnBuffer *text, TarnError *error);
} TarnPlaySource;

// Call it from TARN_AT_LOAD.
void tarn_play_source_register(const TarnPlaySource *source);
