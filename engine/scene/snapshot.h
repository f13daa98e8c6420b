// Snapshots, as the editor's history builds them.
#pragma once

#include "core/json_writer.h"

#include <tarn/scene.h>

typedef struct TarnSnapshotEntry {
    TarnId id;
    TarnId parent;
    TarnId previous; // sibling
    size_t offset;   // of its name, state and components as JSON in the snapshot's text
    size_t size;     // 0 for an entity that does not exist
} TarnSnapshotEntry;

// All zero is empty.
struct TarnSnapshot {
    TARN_ARRAY(TarnSnapshotEntry) entries;
    TarnBuffer text;
    uint64_t components_revision; // when its first entity was captured
    bool whole_scene;
    bool has_instances; // or entities inside one, or right under one
    bool from_play;     // and so has no prefab links or unknown data, which restoring then leaves alone
};

// Adds the entity with this id as it is now, or its absence.
void tarn_snapshot_capture(TarnSnapshot *snapshot, const TarnWorld *world, TarnId id);
void tarn_snapshot_add_absence(TarnSnapshot *snapshot, TarnId id);
// For two snapshots of the same entities in the same order: drops what is the same in both and not needed to restore
// the rest, and gives back spare memory. Both end up empty if nothing differs.
void tarn_snapshot_keep_differences(TarnSnapshot *before, TarnSnapshot *after);
size_t tarn_snapshot_memory(const TarnSnapshot *snapshot);
void tarn_snapshot_release(TarnSnapshot *snapshot);
