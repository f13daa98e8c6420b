// Archetype tables: rows of entities, and the graph that leads from one table to the next.
#include "ecs/value.h"
#include "ecs/world.h"

#include <string.h>

// Past this many rows a table grows by an eighth, which keeps its spare room small.
#define DOUBLING_LIMIT 32768

static uint32_t chunk_count(uint32_t rows) {
    return (rows + TARN_CHUNK_ROWS - 1) / TARN_CHUNK_ROWS;
}

Table *tarn_table_with_columns(TarnWorld *world, const Column *columns, uint32_t count) {
    uint32_t signature[TARN_MAX_COMPONENTS];
    for (uint32_t i = 0; i < count; i++) {
        signature[i] = columns[i].component_index * 2 + columns[i].disabled;
    }
    TarnId key = tarn_hash_bytes(count > 0 ? signature : NULL, count * sizeof signature[0]);
    const uint64_t *found = tarn_map_find(&world->tables_by_key, key);
    if (found) {
        return world->tables.items[*found];
    }

    Table *table = TARN_NEW(Table);
    table->index = world->tables.count;
    table->column_count = count;
    table->columns = TARN_NEW_ARRAY(Column, count);
    for (uint32_t i = 0; i < count; i++) {
        const Column *like = &columns[i];
        table->columns[i] = (Column){.size = like->size,
                                     .component_index = like->component_index,
                                     .component = like->component,
                                     .disabled = like->disabled};
        if (like->component_index >= table->column_number_count) {
            table->column_number_count = like->component_index + 1;
        }
    }
    table->column_numbers = TARN_NEW_ARRAY(uint16_t, table->column_number_count);
    for (uint32_t i = 0; i < count; i++) {
        table->column_numbers[columns[i].component_index] = (uint16_t)(i + 1);
    }
    table->in_scene = column_of(table, TARN_ID(TarnIdentity)->index);
    table->inactive = column_of(table, TARN_ID(TarnInactive)->index);
    table->newborn = column_of(table, TARN_ID(TarnNewborn)->index);
    table->hidden = table->newborn || column_of(table, TARN_ID(TarnSingletons)->index);
    tarn_array_push(&world->tables, table);
    tarn_map_put(&world->tables_by_key, key, table->index);
    return table;
}

Table *tarn_table_create_empty(TarnWorld *world) {
    return tarn_table_with_columns(world, NULL, 0);
}

static Table *make_edge(TarnWorld *world, Table *table, const TarnComponent *component) {
    if (component->index == 0) {
        tarn_panic("the component %s is not registered", component->type.name);
    }
    bool adds = !column_of(table, component->index);
    if (adds && table->column_count == TARN_MAX_COMPONENTS) {
        tarn_panic("an entity cannot have more than %d components", TARN_MAX_COMPONENTS);
    }
    Column columns[TARN_MAX_COMPONENTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i <= table->column_count; i++) {
        const Column *column = i < table->column_count ? &table->columns[i] : NULL;
        if (adds && (!column || strcmp(component->type.name, column->component->type.name) < 0)) {
            columns[count++] =
                (Column){.size = component->type.size, .component_index = component->index, .component = component};
            adds = false;
        }
        if (column && column->component_index != component->index) {
            columns[count++] = *column;
        }
    }
    while (table->edges.count <= component->index) {
        tarn_array_push(&table->edges, NULL);
    }
    table->edges.items[component->index] = tarn_table_with_columns(world, columns, count);
    return table->edges.items[component->index];
}

Table *tarn_table_toggle(TarnWorld *world, Table *table, const TarnComponent *component) {
    Table *known = component->index < table->edges.count ? table->edges.items[component->index] : NULL;
    return known ? known : make_edge(world, table, component);
}

Table *tarn_table_with_enabled(TarnWorld *world, Table *table, const TarnComponent *component, bool enabled) {
    Column columns[TARN_MAX_COMPONENTS];
    for (uint32_t i = 0; i < table->column_count; i++) {
        columns[i] = table->columns[i];
        if (columns[i].component == component) {
            columns[i].disabled = !enabled;
        }
    }
    return tarn_table_with_columns(world, columns, table->column_count);
}

static void release_value(const Column *column, uint32_t row) {
    if (column->component->owns_memory) {
        tarn_struct_release(&column->component->type, value_at(column, row));
    }
}

void tarn_table_destroy(Table *table) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        for (uint32_t row = 0; row < table->count && column->component->owns_memory; row++) {
            release_value(column, row);
        }
        tarn_free(column->values);
        tarn_free(column->ticks.chunks);
    }
    tarn_free(table->columns);
    tarn_free(table->column_numbers);
    tarn_free(table->entities);
    tarn_free(table->row_ticks.chunks);
    tarn_array_free(&table->edges);
    tarn_free(table);
}

static void grow_ticks(Ticks *ticks, uint32_t old_chunks, uint32_t chunks) {
    if (chunks > old_chunks) {
        ticks->chunks = tarn_reallocate(ticks->chunks, chunks * sizeof(uint64_t));
        memset(ticks->chunks + old_chunks, 0, (chunks - old_chunks) * sizeof(uint64_t));
    }
}

static void grow(Table *table) {
    uint32_t old_chunks = chunk_count(table->capacity);
    table->capacity += table->capacity == 0               ? 4
                       : table->capacity < DOUBLING_LIMIT ? table->capacity
                                                          : table->capacity / 8;
    table->entities = tarn_reallocate(table->entities, table->capacity * sizeof(TarnEntity));
    grow_ticks(&table->row_ticks, old_chunks, chunk_count(table->capacity));
    for (uint32_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        column->values = tarn_reallocate(column->values, (size_t)table->capacity * column->size);
        grow_ticks(&column->ticks, old_chunks, chunk_count(table->capacity));
    }
}

uint32_t tarn_table_append(TarnWorld *world, Table *table, TarnEntity entity) {
    if (table->count == table->capacity) {
        grow(table);
    }
    table->entities[table->count] = entity;
    mark_row(world, &table->row_ticks, table->count);
    return table->count++;
}

// Most components are a few words long, for which two overlapping moves beat a call of memcpy.
static inline void copy_value(char *to, const char *from, uint32_t size) {
    if (size >= 8 && size <= 16) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size > 0) {
        memcpy(to, from, size);
    }
}

void tarn_table_move(TarnWorld *world, Record *record, Table *target) {
    Table *source = table_of(world, record);
    uint32_t row = record->row;
    uint32_t target_row = target ? tarn_table_append(world, target, source->entities[row]) : 0;
    uint32_t last = --source->count;
    for (uint32_t i = 0; i < source->column_count; i++) {
        const Column *column = &source->columns[i];
        const Column *kept = target ? column_of(target, column->component_index) : NULL;
        if (kept) {
            copy_value(value_at(kept, target_row), value_at(column, row), column->size);
        } else {
            release_value(column, row);
        }
        if (row != last) {
            copy_value(value_at(column, row), value_at(column, last), column->size);
        }
    }
    if (row != last) {
        source->entities[row] = source->entities[last];
        world->records.items[source->entities[row].index].row = row;
    }
    mark_row(world, &source->row_ticks, row);
    record->table = target ? target->index : 0;
    record->row = target_row;
    world->structure_revision++;
}

size_t tarn_table_memory(const Table *table) {
    size_t ticks = chunk_count(table->capacity) * sizeof(uint64_t);
    size_t bytes =
        sizeof(Table) + table->capacity * sizeof(TarnEntity) + ticks + table->edges.capacity * sizeof(Table *);
    for (uint32_t i = 0; i < table->column_count; i++) {
        bytes += sizeof(Column) + (size_t)table->capacity * table->columns[i].size + ticks;
    }
    return bytes;
}
