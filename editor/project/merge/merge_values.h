// Merges one JSON value, member by member.
#pragma once

#include "project/merge/merge.h"
#include "project/merge/outline.h"

typedef struct ValueMerge {
    TarnArena *arena;
    TarnMerge *result;
    const char *owner; // names the entity in the report; NULL for none
    TARN_ARRAY(TarnJson) path;
    TARN_ARRAY(TarnJson) conflicts; // not yet attached
} ValueMerge;

// NULL is an absent value, among the arguments and as the result.
const TarnJson *tarn_merge_value(ValueMerge *merge, const TarnJson *base, const TarnJson *ours, const TarnJson *theirs);
// Notes a conflict at the present path. `cause` is for the report; NULL describes the two values.
void tarn_merge_conflict(ValueMerge *merge, const TarnJson *ours, const TarnJson *theirs, const char *cause);
// Moves the noted conflicts into the object's list.
const TarnJson *tarn_merge_attach_conflicts(ValueMerge *merge, const TarnJson *object);
// For two scenes: the merged list of entities.
const TarnJson *tarn_merge_entities(ValueMerge *merge, const TarnOutline *base, const TarnOutline *ours,
                                    const TarnOutline *theirs);

// An instance as one side of a merge sees it.
typedef struct InstanceSides {
    TarnId id;
    bool is_ours;
    const TarnJson *base;
    const TarnJson *own;
    const TarnJson *other;
    const TarnMap *new_parents; // of the other side
} InstanceSides;

bool tarn_override_removes(const TarnJson *override);
// Finds the inner entities of instances under which that side has added, moved or edited an entity.
void tarn_merge_find_new_parents(const TarnOutline *base, const TarnOutline *side, TarnMap *parents);
// Returns `own` without the removals that the other side's edits object to, and notes a conflict for each of those.
const TarnJson *tarn_merge_removals(ValueMerge *merge, const InstanceSides *sides);
