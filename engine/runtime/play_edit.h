// A change made to a playing world from outside, as JSON that can be applied again with no editor:
//
//     {"title": "Move", "ids": ID, "entities": [{"id": ID, "before": STATE, "after": STATE}]}
//
// A state is {"parent": ID, "previous": ID, "entity": {...}}, or absent along with the entity. "ids" is the stream that
// new ids are drawn from. Only what differs between the two states is applied, so that an edit also fits a run that
// other code has led elsewhere.
#pragma once

#include "ecs/scene_entity.h"
#include "scene/snapshot.h"

typedef struct TarnPlayEdit {
    TarnWatcher watcher;
    TarnWorld *world;
    TarnSnapshot before;
    TarnMap touched;
} TarnPlayEdit;

// It must stay in place until its end.
void tarn_play_edit_begin(TarnPlayEdit *edit, TarnWorld *world);
// Returns whether anything was touched, and then appends the JSON.
bool tarn_play_edit_end(TarnPlayEdit *edit, const char *title, TarnBuffer *json);
bool tarn_play_edit_apply(TarnWorld *world, const char *json, size_t size, TarnError *error);
// Lasts as long as the arena.
const char *tarn_play_edit_title(TarnArena *arena, const char *json, size_t size);
