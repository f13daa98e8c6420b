// A scene file's entities by id, as plain JSON. Merging and comparing need no field tables, so they work on any game's
// components, also while its code is missing.
#pragma once

#include "core/hash.h"
#include "core/json_edit.h"

typedef struct TarnOutlineEntity {
    TarnId id;
    TarnId parent;
    const TarnJson *json; // with "id" and "parent" spelled as a save would spell them
} TarnOutlineEntity;

typedef struct TarnOutline {
    const TarnJson *root;                   // at the present version
    TARN_ARRAY(TarnOutlineEntity) entities; // in file order
    TarnMap positions;
} TarnOutline;

bool tarn_is_scene_document(const TarnJsonDocument *document);
// A document with no root is an empty scene. Free the outline after a failure too.
bool tarn_outline_read(TarnOutline *outline, const TarnJsonDocument *document, TarnArena *arena, TarnError *error);
void tarn_outline_free(TarnOutline *outline);
const TarnOutlineEntity *tarn_outline_find(const TarnOutline *outline, TarnId id);
const char *tarn_outline_name(const TarnOutlineEntity *entity);

// Like tarn_json_equal, but two asset references are the same if their ids and parts are.
bool tarn_json_same(const TarnJson *a, const TarnJson *b);
