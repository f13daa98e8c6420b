// Archetype tables: rows of entities, and the graph that leads from one table to the next.
#include "core/platform_pages.h"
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

Table *tarn_table_make_edge(TarnWorld *world, Table *table, const TarnComponent *component) {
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

// A tag's column has an address too, since that says that the entity has the tag.
static size_t size_of_column(uint32_t rows, const Column *column) {
    return column->size > 0 ? (size_t)rows * column->size : rows > 0;
}

void tarn_table_destroy(Table *table) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        for (uint32_t row = 0; row < table->count && column->component->owns_memory; row++) {
            release_value(column, row);
        }
        tarn_pages_resize(column->values, size_of_column(table->capacity, column), 0);
        tarn_free(column->ticks.chunks);
    }
    tarn_free(table->columns);
    tarn_free(table->column_numbers);
    tarn_pages_resize(table->entities, table->capacity * sizeof(TarnEntity), 0);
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

void tarn_table_grow(Table *table) {
    uint32_t old_capacity = table->capacity;
    uint32_t old_chunks = chunk_count(old_capacity);
    table->capacity += table->capacity == 0               ? 4
                       : table->capacity < DOUBLING_LIMIT ? table->capacity
                                                          : table->capacity / 8;
    table->entities =
        tarn_pages_resize(table->entities, old_capacity * sizeof(TarnEntity), table->capacity * sizeof(TarnEntity));
    grow_ticks(&table->row_ticks, old_chunks, chunk_count(table->capacity));
    for (uint32_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        column->values = tarn_pages_resize(column->values, size_of_column(old_capacity, column),
                                           size_of_column(table->capacity, column));
        grow_ticks(&column->ticks, old_chunks, chunk_count(table->capacity));
    }
}

void tarn_table_move(TarnWorld *world, Record *record, Table *target) {
    Table *source = table_of(world, record);
    uint32_t row = record->row;
    uint32_t target_row = target ? tarn_table_append(world, target, source->entities[row]) : 0;
    uint32_t last = --source->count;
    if (row != last) {
        TarnEntity filler = source->entities[last];
        source->entities[row] = filler;
        world->records.items[filler.index].row = row;
    }
    mark_row(world, &source->row_ticks, row);
    record->table = target ? target->index : 0;
    record->row = target_row;
    world->structure_revision++;
    // Copying bytes might change anything as far as the compiler knows, so all that is needed is read before.
    const Column *end = source->columns + source->column_count;
    for (const Column *column = source->columns; column < end; column++) {
        const Column *kept = target ? column_of(target, column->component_index) : NULL;
        uint32_t size = column->size;
        char *value = value_at(column, row);
        const char *last_value = value_at(column, last);
        if (kept) {
            copy_value(kept->values + (size_t)target_row * size, value, size);
        } else {
            release_value(column, row);
        }
        if (row != last) {
            copy_value(value, last_value, size);
        }
    }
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
