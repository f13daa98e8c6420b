// The inside of the editor. Only this module includes it.
#pragma once

#include "command/command.h"
#include "command/history.h"
#include "command/names.h"
#include "command/play.h"
#include "command/scene_preview.h"
#include "command/visibility.h"
#include "core/file_guard.h"
#include "core/platform_append.h"
#include "ecs/scene_entity.h"
#include "scene/prefab.h"
#include "scene/snapshot.h"

typedef TARN_ARRAY(TarnEntityRef) EntityRefs;

// A singleton of the edited world.
typedef struct TarnEditorState {
    TarnEditorMode mode;
    EntityRefs selection;
    EntityRefs hidden;
    EntityRefs locked;
} TarnEditorState;

TARN_DECLARE_COMPONENT(TarnEditorState);

// One of the state's lists as handles into the present world, made again when either has changed.
typedef struct EntityIndex {
    TARN_ARRAY(TarnEntity) entities;
    TarnMap members; // by entity index
    bool valid;
    uint64_t world_serial;
    uint64_t structure_revision;
    uint64_t revision;
} EntityIndex;

typedef struct RecordChange {
    const TarnRecordKind *kind;
    char *key;
    TarnBuffer before;
    TarnBuffer after;
} RecordChange;

typedef struct Step {
    char *title;
    TarnSnapshot before;
    TarnSnapshot after;
    TARN_ARRAY(RecordChange) records;
    EntityRefs deselected; // by being deleted; undo selects them again
    // Numbers that name the scene's contents, to tell whether they are the saved ones.
    uint64_t scene_before;
    uint64_t scene_after;
    // What instances were expanded from when the step was made, if that has changed since; else NULL.
    TarnPrefabSources *sources;
    size_t memory;
} Step;

typedef struct PlayWatcher {
    TarnWatcher watcher;
    struct Transaction *transaction;
} PlayWatcher;

typedef struct Transaction {
    TarnWatcher watcher;
    PlayWatcher play_watcher;
    TarnEditor *editor;
    bool open;
    bool is_gesture;
    uint32_t commands; // undoable ones that are running, one inside another
    uint64_t touches;
    Step step;
    TarnMap touched; // entities and records that the step has captured
    TarnRandom id_stream;
} Transaction;

typedef struct History {
    TARN_ARRAY(Step) steps;
    uint32_t position;
    size_t memory;
    uint64_t scene;
    uint64_t saved_scene;
    uint64_t last_scene;
    TARN_ARRAY(TarnPrefabSources *) past_sources;
} History;

typedef struct Journal {
    char *path;
    TarnAppendFile *file;
    size_t size;
    size_t rewritten_size;
    // How far the history that the file holds reaches.
    uint32_t undoable;
    uint32_t redoable;
    bool outdated; // adding to it will not do; it has to be written anew
    bool broken;   // and that has failed
    bool recovering;

    char *leftover_path;
    char *leftover_scene;
    uint32_t other_process;
} Journal;

typedef struct AsideScene {
    TarnWorld *world;
    TarnAssetRef file;
    TarnId hash;
    bool file_is_missing;
    History history;
    Journal journal;
} AsideScene;

typedef struct ScenePreviewState {
    const TarnScenePreview *preview;
    bool is_laid;
    uint32_t hiders;
    uint32_t
        enclosing; // running commands, other than batches: what those run is a part of them, and no edit of its own
} ScenePreviewState;

typedef struct KeptValue {
    TarnAssetRef scene; // null for the open one
    TarnId entity;
    const char *type;
    TarnBuffer fields; // empty if the component is to go
    bool is_enabled;
} KeptValue;

typedef struct KeptValues {
    TARN_ARRAY(KeptValue) values;
    TarnMap positions; // by scene, entity and type; it also holds each entity with its type, and alone
} KeptValues;

typedef struct Play {
    TarnTimeline timeline;
    TarnEditor *editor;
    bool is_of_edited;
    bool has_unsaved_scene;
    bool has_reported_divergence;
    KeptValues kept;
} Play;

typedef struct EditorModuleState {
    const TarnEditorModule *module;
    void *state;
} EditorModuleState;

struct TarnEditor {
    char *directory;
    TarnAssets *assets;
    TarnWorld *edited;
    TarnWorld *playing;
    Play play;
    uint64_t world_serial;
    uint64_t revision;
    char *scene_path;
    TarnId scene_hash;
    bool file_is_missing;
    TARN_ARRAY(AsideScene) aside;
    TARN_ARRAY(EditorModuleState) modules;

    Transaction transaction;
    History history;
    Journal journal;
    ScenePreviewState preview;
    const char *author;
    uint32_t loading;
    bool reported_stray_change;
    bool restoring_records;

    EntityIndex selection;
    EntityIndex marks[TARN_MARK_COUNT];
    TarnSnapshot *scratch_snapshot;
};

static inline TarnEditorState *state_of(const TarnEditor *editor) {
    return tarn_singleton(editor->edited, TarnEditorState);
}

// editor.c
// Takes over `world` as the edited one, with an empty history and selection.
void tarn_editor_replace_scene(TarnEditor *editor, TarnWorld *world, const char *path, TarnId hash);
// For commands that replace a world or move through history: ends a gesture, and fails inside an undoable command.
bool tarn_editor_settle(TarnEditor *editor, TarnError *error);
// Expands the edited scene's instances from their sources as they are now. Returns the former ones, or NULL if it
// failed.
TarnPrefabSources *tarn_editor_expand_afresh(TarnEditor *editor);
// Expands the edited scene's instances again if a source has changed. It waits while a transaction is open.
// Returns whether it did.
bool tarn_editor_follow_prefabs(TarnEditor *editor);

// play.c
typedef struct PlayPlan {
    TarnAssetRef scene; // null for the open one
    uint64_t seed;
    const char *replay;
    const char *record;
    size_t checkpoint_memory;
    bool hashes_seldom;
} PlayPlan;

bool tarn_play_begin(TarnEditor *editor, const PlayPlan *plan, TarnError *error);
void tarn_play_end(TarnEditor *editor);
void tarn_play_set_paused(TarnEditor *editor, bool paused);
void tarn_play_advance(TarnEditor *editor, double seconds);
// Completes the recording's start with what only a file needs, and is too slow for every Play.
void tarn_play_describe_start(TarnEditor *editor);
bool tarn_play_rewrite_scene(TarnEditor *editor, const char *path, TarnWorld *world, TarnError *error);
// Logs it once, and then returns true.
bool tarn_play_report_divergence(TarnEditor *editor);

// play_keep.c
void tarn_kept_apply(TarnEditor *editor, const KeptValues *kept);
void tarn_kept_free(KeptValues *kept);

// transaction.c
const TarnRecordKind *tarn_record_kind_find(const char *name);
bool tarn_records_settle(TarnEditor *editor, TarnError *error);
void tarn_transaction_init(TarnEditor *editor);
// Returns what tarn_transaction_leave needs.
uint64_t tarn_transaction_enter(TarnEditor *editor, const char *title);
// Returns whether the change stands.
bool tarn_transaction_leave(TarnEditor *editor, uint64_t entered, bool succeeded, TarnError *error);

// file_guard.c
typedef struct Work {
    TarnFileGuard guard;
    TarnFileGuard *outer;
    TarnEditor *editor;
    const TarnCommand *command; // NULL for an update
} Work;

void tarn_work_begin(Work *work, TarnEditor *editor, const TarnCommand *command);
void tarn_work_end(Work *work);
bool tarn_record_restore(TarnEditor *editor, const RecordChange *change, const TarnBuffer *state, TarnError *error);

// history.c
void tarn_record_change_free(RecordChange *change);
void tarn_step_free(Step *step);
// Takes the step over.
void tarn_history_push(TarnEditor *editor, Step *step);
// Takes over the sources that the scene has just stopped using, for the steps made with them.
void tarn_history_keep_sources(TarnEditor *editor, TarnPrefabSources *sources);
// Moves the position by one step, and returns the snapshot that the scene must then be given; NULL at either end.
const TarnSnapshot *tarn_history_move(TarnEditor *editor, bool forward);
void tarn_history_clear(TarnEditor *editor);

// journal.c
char *tarn_journal_new_path(const TarnEditor *editor);
void tarn_journal_open(TarnEditor *editor);
void tarn_journal_close(TarnEditor *editor);
// After the history has got a step, and after it has moved by one.
void tarn_journal_add_step(TarnEditor *editor);
void tarn_journal_add_move(TarnEditor *editor, bool forward);
// Before the scene is saved, and after its file has been saved, moved or rewritten.
void tarn_journal_announce_save(TarnEditor *editor, const char *path, TarnId hash);
void tarn_journal_follow_file(TarnEditor *editor);
// Starts the file again from the scene and the history as they are.
void tarn_journal_rewrite(TarnEditor *editor);

// journal_recovery.c
// Notes other editors and the newest leftover with unsaved edits, and removes leftovers that have none.
void tarn_journal_look_around(TarnEditor *editor);

// scene_commands.c
// Fails if there are unsaved edits and the call has no "discard".
bool tarn_call_may_leave_scene(TarnCall *call);

// set_aside.c
// Leaves the editor with no scene: call tarn_editor_replace_scene next.
void tarn_editor_set_scene_aside(TarnEditor *editor);
void tarn_editor_take_scene_back(TarnEditor *editor);
void tarn_editor_drop_aside(TarnEditor *editor);

// selection.c
const EntityIndex *tarn_index_update(TarnEditor *editor, EntityIndex *index, const EntityRefs *list);
void tarn_index_free(EntityIndex *index);
// Drops deleted entities from the selection, and appends them to `dropped` unless that is NULL.
void tarn_selection_prune(TarnEditor *editor, EntityRefs *dropped);
void tarn_selection_add(TarnEditor *editor, const EntityRefs *entities);

// parameters.c
// Checks the call's parameters against its command, and resolves entities, assets and components.
bool tarn_call_bind(TarnCall *call);
// The halves of tarn_call_page, for a list whose cursor is not a position.
bool tarn_call_cursor(TarnCall *call, uint64_t *cursor);
void tarn_call_write_next(TarnCall *call, bool more, uint64_t cursor);
