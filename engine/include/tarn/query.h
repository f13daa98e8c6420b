// Cached queries, which hand out components as columns.
#pragma once

#include <tarn/ecs.h>

#define TARN_MAX_TERMS 12

typedef struct TarnQuery TarnQuery;

typedef enum TarnTermFlags {
    TARN_TERM_WRITE = 1 << 0, // marks what it visits as changed
    TARN_TERM_OPTIONAL = 1 << 1,
    TARN_TERM_WITHOUT = 1 << 2,
    // Visits only rows near which one of the terms so marked has changed, or entities have come or gone, since this
    // query last ran. Changes are tracked for 256 rows at a time, so unchanged neighbours come along.
    TARN_TERM_CHANGED = 1 << 3,
} TarnTermFlags;

typedef struct TarnTerm {
    const TarnComponent *component;
    uint32_t flags;
} TarnTerm;

// clang-format off
#define TARN_READ(Type) {TARN_ID(Type), 0}
#define TARN_WRITE(Type) {TARN_ID(Type), TARN_TERM_WRITE}
#define TARN_OPTIONAL(Type) {TARN_ID(Type), TARN_TERM_OPTIONAL}
#define TARN_WITHOUT(Type) {TARN_ID(Type), TARN_TERM_WITHOUT}
#define TARN_CHANGED(Type) {TARN_ID(Type), TARN_TERM_CHANGED}
// clang-format on

typedef struct TarnQueryDescription {
    TarnTerm terms[TARN_MAX_TERMS];
    bool include_disabled; // also matches disabled entities and components
} TarnQueryDescription;

// A run of entities that have the same components.
typedef struct TarnRows {
    TarnWorld *world;
    uint32_t count;
    const TarnEntity *entities;
    void *columns[TARN_MAX_TERMS]; // by term; NULL for a tag or an absent component

    // The iteration's own state.
    TarnQuery *query;
    uint32_t match;
    uint32_t first_row;
    uint64_t since;
} TarnRows;

// The world destroys the queries that are left.
TarnQuery *tarn_query_create(TarnWorld *world, const TarnQueryDescription *description);
void tarn_query_destroy(TarnQuery *query);
// Ignores the changed filter.
uint32_t tarn_query_count(TarnQuery *query);

// for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) { ... }
// To leave the loop early, call tarn_rows_stop first.
TarnRows tarn_query_rows(TarnQuery *query);
bool tarn_rows_next(TarnRows *rows);
void tarn_rows_stop(TarnRows *rows);

void *tarn_rows_column(const TarnRows *rows, const TarnComponent *component);
// The column of a term of the query. Write to it only if the term says so.
#define tarn_column(rows, Type) ((Type *)tarn_rows_column(rows, TARN_ID(Type)))

// Visits the rows on all cores. `visit` may write its own rows, read anything that nobody writes, and destroy entities
// or add, set and remove components: those wait, and apply in row order at any thread count. It may not create
// entities.
void tarn_query_parallel(TarnQuery *query, void (*visit)(const TarnRows *rows, void *context), void *context);
