// The ECS's storage. Only this module includes it.
#pragma once

#include "core/bytes.h"
#include "core/memory.h"
#include "ecs/module.h"
#include "ecs/scene_entity.h"

#include <string.h>

typedef struct TarnIdentity {
    TarnId id;
} TarnIdentity;

typedef struct TarnName {
    TarnString text;
} TarnName;

TARN_DECLARE_COMPONENT(TarnIdentity);
TARN_DECLARE_COMPONENT(TarnName);
// Switched off itself, and switched off itself or through an ancestor.
TARN_DECLARE_COMPONENT(TarnDisabled);
TARN_DECLARE_COMPONENT(TarnInactive);
// Created during an iteration that has not ended. No query matches its table, so it can be changed at once.
TARN_DECLARE_COMPONENT(TarnNewborn);
TARN_DECLARE_COMPONENT(TarnSingletons);

typedef struct Ticks {
    uint64_t *chunks;
    uint64_t newest;
} Ticks;

typedef struct Column {
    char *values;
    uint32_t size;
    // A copy, since an empty table can outlive its component's registration.
    uint32_t component_index;
    const TarnComponent *component;
    bool disabled;
    Ticks ticks;
} Column;

// All entities with one set of components: a column for each, in order of name.
typedef struct Table {
    uint16_t *column_numbers; // by component index; 0 for absent, else the column's position plus one
    uint32_t column_number_count;
    uint32_t column_count;
    Column *columns;
    TarnEntity *entities;
    uint32_t count;
    uint32_t capacity;
    uint32_t index;
    Ticks row_ticks;                  // rows coming and going
    TARN_ARRAY(struct Table *) edges; // by component index: the table with that component added or taken away
    bool in_scene;
    bool inactive;
    bool newborn;
    bool hidden;
} Table;

// An odd generation is alive. A dead record's row is the next free index.
typedef struct Record {
    uint32_t generation;
    uint32_t table;
    uint32_t row;
} Record;

typedef enum ChangeKind {
    CHANGE_ADD,
    CHANGE_SET,
    CHANGE_REMOVE,
    CHANGE_ENABLE,
    CHANGE_DISABLE,
    CHANGE_DESTROY,
    CHANGE_REFRESH_ACTIVE
} ChangeKind;

typedef struct Change {
    ChangeKind kind;
    TarnEntity entity;
    const TarnComponent *component;
    void *value;
} Change;

typedef struct ChangeQueue {
    TARN_ARRAY(Change) changes;
    TarnMap latest; // entity and component to the last add, set or remove of it
    TarnArena values;
} ChangeQueue;

typedef struct ModuleState {
    const TarnModule *module;
    void *state;
} ModuleState;

struct TarnWorld {
    TARN_ARRAY(Record) records;
    TARN_ARRAY(Table *) tables;
    uint32_t first_free;
    uint32_t entity_count;
    uint64_t tick;
    uint64_t revision;
    uint64_t structure_revision;
    TarnMap tables_by_key;

    uint32_t deferring;  // open iterations and observer calls
    TarnEntity observed; // whose observers are running
    ChangeQueue queue;
    ChangeQueue spare_queue;
    bool flushing;

    TARN_ARRAY(TarnObserver) observers;
    bool observers_muted;
    bool observers_missed;
    TarnWatcher *watchers;
    TARN_ARRAY(TarnQuery *) queries;
    TarnQuery *spare_query; // the last destroyed, so that one made anew in each frame allocates nothing
    TARN_ARRAY(ModuleState) modules;
    struct Schedule *schedule;

    TarnEntity singletons;
    TarnHierarchy top; // its children are the roots
    TarnMap entities_by_id;

    TarnAssets *assets;
    bool playing;
    TarnRandom random;
    TarnRandom ids;
};

// Set on a thread while it runs one batch of a parallel query.
extern _Thread_local ChangeQueue *tarn_batch_queue;

static inline Record *record_of(const TarnWorld *world, TarnEntity entity) {
    Record *record = &world->records.items[entity.index < world->records.count ? entity.index : 0];
    return record->generation == entity.generation && (entity.generation & 1) ? record : NULL;
}

static inline Table *table_of(const TarnWorld *world, const Record *record) {
    return world->tables.items[record->table];
}

static inline Column *column_of(const Table *table, uint32_t component_index) {
    uint32_t number = component_index < table->column_number_count ? table->column_numbers[component_index] : 0;
    return number ? &table->columns[number - 1] : NULL;
}

static inline char *value_at(const Column *column, uint32_t row) {
    return column->values + (size_t)row * column->size;
}

// Most components are a few words long, for which two overlapping moves beat a call of memcpy.
static inline void copy_value(char *to, const char *from, uint32_t size) {
    if (size >= 8 && size <= 16) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else if (size > 0) {
        memcpy(to, from, size);
    }
}

static inline void mark_row(const TarnWorld *world, Ticks *ticks, uint32_t row) {
    ticks->chunks[row / TARN_CHUNK_ROWS] = world->tick;
    ticks->newest = world->tick;
}

// table.c
Table *tarn_table_create_empty(TarnWorld *world);
// Only the kinds of the columns are read.
Table *tarn_table_with_columns(TarnWorld *world, const Column *columns, uint32_t count);
void tarn_table_destroy(Table *table);
Table *tarn_table_make_edge(TarnWorld *world, Table *table, const TarnComponent *component);
Table *tarn_table_with_enabled(TarnWorld *world, Table *table, const TarnComponent *component, bool enabled);
void tarn_table_grow(Table *table);
// Values that the target lacks are released, and those that the source lacks are not initialized. NULL drops the row.
void tarn_table_move(TarnWorld *world, Record *record, Table *target);
size_t tarn_table_memory(const Table *table);

// The table with that component added or taken away.
static inline Table *tarn_table_toggle(TarnWorld *world, Table *table, const TarnComponent *component) {
    Table *known = component->index < table->edges.count ? table->edges.items[component->index] : NULL;
    return known ? known : tarn_table_make_edge(world, table, component);
}

// The new row's values are not initialized.
static inline uint32_t tarn_table_append(TarnWorld *world, Table *table, TarnEntity entity) {
    if (table->count == table->capacity) {
        tarn_table_grow(table);
    }
    uint32_t row = table->count++;
    table->entities[row] = entity;
    mark_row(world, &table->row_ticks, row);
    return row;
}

// entity.c
TarnEntity tarn_entity_place(TarnWorld *world, Table *table, const TarnPart *parts, uint32_t part_count);
void tarn_entity_announce(TarnWorld *world, TarnEntity entity, const TarnPart *parts, uint32_t part_count);
// The entity must have no children, and no place among siblings.
void tarn_entity_erase(TarnWorld *world, TarnEntity entity);
void tarn_entity_will_change(TarnWorld *world, TarnEntity entity);
// Tells the observers of one component, or with NULL of all that the entity has.
void tarn_entity_notify(TarnWorld *world, TarnEntity entity, const TarnComponent *component, TarnEvent event);

// hierarchy.c
void tarn_hierarchy_destroy_subtree(TarnWorld *world, TarnEntity root);
void tarn_hierarchy_refresh_active(TarnWorld *world, TarnEntity root);

// deferred.c
void tarn_defer_begin(TarnWorld *world);
void tarn_defer_end(TarnWorld *world);
// Returns the staged value of an add or a set.
void *tarn_defer(TarnWorld *world, ChangeKind kind, TarnEntity entity, const TarnComponent *component,
                 const void *value);
// Whether a change to this component of this entity is waiting.
bool tarn_is_deferred(const TarnWorld *world, TarnEntity entity, const TarnComponent *component);
// Applies the changes through the public API, and empties the queue.
void tarn_queue_apply(TarnWorld *world, ChangeQueue *queue);
void tarn_queue_free(ChangeQueue *queue);

// query.c
// For when the tables are made anew. Its next run sees every row as changed.
void tarn_query_forget(TarnQuery *query);
void tarn_query_free_spare(TarnWorld *world);
uint64_t *tarn_query_last_run(TarnQuery *query);

// schedule.c
void tarn_schedule_save(TarnWorld *world, TarnBuffer *bytes);
void tarn_schedule_restore(TarnWorld *world, TarnByteReader *reader);
void tarn_schedule_destroy(struct Schedule *schedule);
