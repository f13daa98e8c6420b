// Three-way merges of scenes, prefabs and other JSON files, and the differences between two scenes in words.
//
// A conflict leaves ours in place, or an edit where the other side deleted, and is noted in a list named "conflicts" on
// its entity, or at the top of a file that is no scene: {"path": [keys], "ours": value, "theirs": value}. A side with
// no value has deleted it, and an empty path is the entity itself.
#pragma once

#include "core/json.h"

#define TARN_CONFLICTS_KEY "conflicts"

typedef struct TarnMerge {
    TarnBuffer text;
    TarnBuffer report; // a line for each conflict
    uint32_t conflict_count;
} TarnMerge;

// `base` has no root if both sides added the file. Free the result's buffers.
bool tarn_merge(const TarnJsonDocument *base, const TarnJsonDocument *ours, const TarnJsonDocument *theirs,
                TarnMerge *result, TarnError *error);
// A line for each change.
bool tarn_diff(const TarnJsonDocument *before, const TarnJsonDocument *after, TarnBuffer *lines, TarnError *error);
// "Transform.position" for a conflict's path; "" for a whole entity.
const char *tarn_conflict_subject(TarnArena *arena, const TarnJson *path);
