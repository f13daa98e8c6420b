#include "core/jobs.h"
#include "ecs/world.h"

// Rows in one job of a parallel query.
#define BATCH_ROWS (4 * TARN_CHUNK_ROWS)
// Waking the workers costs more than this many rows do.
#define FEW_ROWS (4 * BATCH_ROWS)

typedef struct Match {
    Table *table;
    Column *columns[TARN_MAX_TERMS];
} Match;

typedef struct Batch {
    uint32_t match;
    uint32_t first_row;
    uint32_t count;
    ChangeQueue queue;
} Batch;

struct TarnQuery {
    TarnWorld *world;
    TarnQueryDescription description;
    uint32_t term_count;
    bool filters_changes;
    TARN_ARRAY(Match) matches;
    uint32_t tables_seen;
    uint64_t last_run;
    // Kept from run to run, with their queues, so that a steady frame allocates nothing.
    TARN_ARRAY(Batch) batches;
};

TarnQuery *tarn_query_create(TarnWorld *world, const TarnQueryDescription *description) {
    TarnQuery *query = world->spare_query ? world->spare_query : TARN_NEW(TarnQuery);
    world->spare_query = NULL;
    *query =
        (TarnQuery){.world = world, .description = *description, .matches = query->matches, .batches = query->batches};
    query->matches.count = 0;
    for (; query->term_count < TARN_MAX_TERMS && description->terms[query->term_count].component; query->term_count++) {
        query->filters_changes |= (description->terms[query->term_count].flags & TARN_TERM_CHANGED) != 0;
    }
    tarn_array_push(&world->queries, query);
    return query;
}

void tarn_query_destroy(TarnQuery *query) {
    if (!query) {
        return;
    }
    TarnWorld *world = query->world;
    uint32_t position = world->queries.count - 1;
    while (world->queries.items[position] != query) {
        position--;
    }
    tarn_array_remove(&world->queries, position);
    tarn_query_free_spare(world);
    world->spare_query = query;
}

void tarn_query_free_spare(TarnWorld *world) {
    TarnQuery *query = world->spare_query;
    if (!query) {
        return;
    }
    world->spare_query = NULL;
    for (uint32_t i = 0; i < query->batches.count; i++) {
        tarn_queue_free(&query->batches.items[i].queue);
    }
    tarn_array_free(&query->batches);
    tarn_array_free(&query->matches);
    tarn_free(query);
}

void tarn_query_forget(TarnQuery *query) {
    query->matches.count = 0;
    query->tables_seen = 0;
    query->last_run = 0;
}

uint64_t *tarn_query_last_run(TarnQuery *query) {
    return &query->last_run;
}

static bool match_table(const TarnQuery *query, Match *match) {
    bool include_disabled = query->description.include_disabled;
    if (match->table->hidden || (match->table->inactive && !include_disabled)) {
        return false;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        TarnTerm term = query->description.terms[i];
        Column *column = column_of(match->table, term.component->index);
        match->columns[i] = column && (include_disabled || !column->disabled) ? column : NULL;
        if (term.flags & TARN_TERM_WITHOUT ? match->columns[i] != NULL
                                           : !match->columns[i] && !(term.flags & TARN_TERM_OPTIONAL)) {
            return false;
        }
    }
    return true;
}

static void match_new_tables(TarnQuery *query) {
    for (; query->tables_seen < query->world->tables.count; query->tables_seen++) {
        Match match = {.table = query->world->tables.items[query->tables_seen]};
        if (match_table(query, &match)) {
            tarn_array_push(&query->matches, match);
        }
    }
}

uint32_t tarn_query_count(TarnQuery *query) {
    match_new_tables(query);
    uint32_t count = 0;
    for (uint32_t i = 0; i < query->matches.count; i++) {
        count += query->matches.items[i].table->count;
    }
    return count;
}

TarnRows tarn_query_rows(TarnQuery *query) {
    if (tarn_batch_queue) {
        tarn_panic("a parallel query cannot run another query");
    }
    match_new_tables(query);
    TarnRows rows = {.world = query->world, .query = query, .since = query->last_run};
    // The query's own writes get this tick, and so do not count as news for it; all later ones do.
    query->last_run = query->world->tick++;
    tarn_defer_begin(query->world);
    return rows;
}

// The ticks that the query watches, and in which something is news.
typedef struct News {
    const uint64_t *chunks[TARN_MAX_TERMS + 1];
    uint32_t count;
    uint64_t since;
} News;

static void watch_ticks(News *news, const Ticks *ticks) {
    if (ticks->newest > news->since) {
        news->chunks[news->count++] = ticks->chunks;
    }
}

static inline bool has_changed(const News *news, uint32_t chunk) {
    bool changed = false;
    for (uint32_t i = 0; i < news->count; i++) {
        changed |= news->chunks[i][chunk] > news->since;
    }
    return changed;
}

// One edit in a large table leaves thousands of quiet chunks to pass, so they are tested in blocks with no branches.
static uint32_t skip_quiet_chunks(const News *news, uint32_t chunk, uint32_t end) {
    enum {
        BLOCK = 32
    };

    for (uint64_t borrows = 0; end - chunk >= BLOCK && !has_changed(news, chunk); chunk += BLOCK) {
        for (uint32_t i = 0; i < news->count; i++) {
            const uint64_t *ticks = news->chunks[i] + chunk;
            for (size_t j = 0; j < BLOCK; j++) {
                borrows |= news->since - ticks[j];
            }
        }
        if (borrows >> 63) {
            break;
        }
    }
    while (chunk < end && !has_changed(news, chunk)) {
        chunk++;
    }
    return chunk;
}

// Moves `first_row` to the next rows that the query visits, and returns where they end.
static uint32_t next_run(const TarnQuery *query, const Match *match, uint64_t since, uint32_t *first_row) {
    uint32_t count = match->table->count;
    if (!query->filters_changes) {
        return count;
    }
    News news = {.since = since};
    watch_ticks(&news, &match->table->row_ticks);
    for (uint32_t i = 0; i < query->term_count; i++) {
        if ((query->description.terms[i].flags & TARN_TERM_CHANGED) && match->columns[i]) {
            watch_ticks(&news, &match->columns[i]->ticks);
        }
    }
    if (news.count == 0) {
        return *first_row;
    }
    *first_row =
        skip_quiet_chunks(&news, *first_row / TARN_CHUNK_ROWS, (count - 1) / TARN_CHUNK_ROWS + 1) * TARN_CHUNK_ROWS;
    uint32_t end = *first_row;
    while (end < count && has_changed(&news, end / TARN_CHUNK_ROWS)) {
        end += TARN_CHUNK_ROWS;
    }
    return end < count ? end : count;
}

static void mark_writes(const TarnRows *rows, const Match *match) {
    const TarnQuery *query = rows->query;
    uint64_t tick = query->last_run;
    bool saved = false;
    for (uint32_t i = 0; i < query->term_count; i++) {
        Column *column = match->columns[i];
        if (!column || !(query->description.terms[i].flags & TARN_TERM_WRITE)) {
            continue;
        }
        uint32_t last_chunk = (rows->first_row + rows->count - 1) / TARN_CHUNK_ROWS;
        for (uint32_t chunk = rows->first_row / TARN_CHUNK_ROWS; chunk <= last_chunk; chunk++) {
            column->ticks.chunks[chunk] = column->ticks.chunks[chunk] > tick ? column->ticks.chunks[chunk] : tick;
        }
        column->ticks.newest = column->ticks.newest > tick ? column->ticks.newest : tick;
        saved |= !(column->component->flags & TARN_COMPONENT_TRANSIENT);
    }
    rows->world->revision += saved;
    if (saved && rows->world->watchers && match->table->in_scene) {
        for (uint32_t i = 0; i < rows->count; i++) {
            tarn_entity_will_change(rows->world, rows->entities[i]);
        }
    }
}

static void point_at_rows(TarnRows *rows) {
    const Match *match = &rows->query->matches.items[rows->match];
    rows->entities = match->table->entities + rows->first_row;
    for (uint32_t i = 0; i < rows->query->term_count; i++) {
        const Column *column = match->columns[i];
        rows->columns[i] = column && column->size > 0 ? value_at(column, rows->first_row) : NULL;
    }
}

bool tarn_rows_next(TarnRows *rows) {
    const TarnQuery *query = rows->query;
    if (!query) {
        return false;
    }
    rows->first_row += rows->count;
    for (; rows->match < query->matches.count; rows->match++, rows->first_row = 0) {
        const Match *match = &query->matches.items[rows->match];
        uint32_t end =
            rows->first_row < match->table->count ? next_run(query, match, rows->since, &rows->first_row) : 0;
        if (end > rows->first_row) {
            rows->count = end - rows->first_row;
            point_at_rows(rows);
            mark_writes(rows, match);
            return true;
        }
    }
    tarn_rows_stop(rows);
    return false;
}

void tarn_rows_stop(TarnRows *rows) {
    if (!rows->query) {
        return;
    }
    // Changes in rows that were not reached are still news next time.
    if (rows->match < rows->query->matches.count) {
        rows->query->last_run = rows->since;
    }
    rows->query = NULL;
    rows->count = 0;
    tarn_defer_end(rows->world);
}

void *tarn_rows_column(const TarnRows *rows, const TarnComponent *component) {
    for (uint32_t i = 0; i < rows->query->term_count; i++) {
        if (rows->query->description.terms[i].component == component) {
            return rows->columns[i];
        }
    }
    tarn_panic("the query has no term for the component %s", component->type.name);
}

typedef struct ParallelRun {
    TarnQuery *query;
    void (*visit)(const TarnRows *rows, void *context);
    void *context;
} ParallelRun;

static void run_batches(uint32_t begin, uint32_t end, void *context) {
    const ParallelRun *run = context;
    for (uint32_t i = begin; i < end; i++) {
        Batch *batch = &run->query->batches.items[i];
        TarnRows rows = {.world = run->query->world,
                         .count = batch->count,
                         .query = run->query,
                         .match = batch->match,
                         .first_row = batch->first_row};
        point_at_rows(&rows);
        tarn_batch_queue = &batch->queue;
        run->visit(&rows, run->context);
        tarn_batch_queue = NULL;
    }
}

void tarn_query_parallel(TarnQuery *query, void (*visit)(const TarnRows *rows, void *context), void *context) {
    tarn_defer_begin(query->world);
    uint32_t batch_count = 0;
    uint32_t row_count = 0;
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        for (uint32_t done = 0; done < rows.count; done += BATCH_ROWS) {
            if (batch_count == query->batches.count) {
                tarn_array_push(&query->batches, (Batch){0});
            }
            Batch *batch = &query->batches.items[batch_count++];
            batch->match = rows.match;
            batch->first_row = rows.first_row + done;
            batch->count = rows.count - done < BATCH_ROWS ? rows.count - done : BATCH_ROWS;
        }
        row_count += rows.count;
    }
    tarn_jobs_parallel_for(batch_count, row_count <= FEW_ROWS ? batch_count : 1, run_batches,
                           &(ParallelRun){query, visit, context});
    for (uint32_t i = 0; i < batch_count; i++) {
        tarn_queue_apply(query->world, &query->batches.items[i].queue);
    }
    tarn_defer_end(query->world);
}
