#include "ecs/checkpoint.h"

#include "ecs/value.h"
#include "ecs/world.h"

// A value's bytes are followed by what its strings and lists point to.
static void save_owned(const TarnStruct *type, const char *value, TarnBuffer *bytes) {
    TARN_EACH_FIELD(field, type) {
        const char *items = value + field->offset;
        uint32_t count = 1;
        if (field->list) {
            const TarnAnyList *list = tarn_field_in(field, value);
            items = list->items;
            count = list->count;
            tarn_buffer_append(bytes, items, count * tarn_field_item_size(field));
        }
        for (uint32_t i = 0; field->type == TARN_FIELD_STRING && i < count; i++) {
            tarn_bytes_write_text(bytes, tarn_string_get(((const TarnString *)items)[i]));
        }
        for (uint32_t i = 0; field->type == TARN_FIELD_STRUCT && i < count; i++) {
            save_owned(field->structure, items + (size_t)i * field->structure->size, bytes);
        }
    }
}

static void restore_owned(const TarnStruct *type, char *value, TarnByteReader *reader) {
    TARN_EACH_FIELD(field, type) {
        char *items = value + field->offset;
        uint32_t count = 1;
        if (field->list) {
            TarnAnyList *list = tarn_field_in(field, value);
            count = list->capacity = list->count;
            items = list->items = count > 0 ? tarn_allocate(count * tarn_field_item_size(field)) : NULL;
            if (items) {
                tarn_bytes_read(reader, items, count * tarn_field_item_size(field));
            }
        }
        for (uint32_t i = 0; field->type == TARN_FIELD_STRING && i < count; i++) {
            TarnString *string = &((TarnString *)items)[i];
            string->text = NULL;
            tarn_string_set(string, tarn_bytes_read_text(reader));
        }
        for (uint32_t i = 0; field->type == TARN_FIELD_STRUCT && i < count; i++) {
            restore_owned(field->structure, items + (size_t)i * field->structure->size, reader);
        }
    }
}

static size_t size_of_ticks(const Table *table) {
    return (table->count + TARN_CHUNK_ROWS - 1) / TARN_CHUNK_ROWS * sizeof(uint64_t);
}

static void save_ticks(const Table *table, const Ticks *ticks, TarnBuffer *bytes) {
    TARN_WRITE_BYTES(bytes, ticks->newest);
    tarn_buffer_append(bytes, ticks->chunks, size_of_ticks(table));
}

static void restore_ticks(const Table *table, Ticks *ticks, TarnByteReader *reader) {
    TARN_READ_BYTES(reader, ticks->newest);
    tarn_bytes_read(reader, ticks->chunks, size_of_ticks(table));
}

// An empty table may name components that have gone, so nothing follows those pointers.
static void save_table(const Table *table, TarnBuffer *bytes) {
    TARN_WRITE_BYTES(bytes, table->column_count);
    tarn_buffer_append(bytes, table->columns, table->column_count * sizeof(Column));
    TARN_WRITE_BYTES(bytes, table->count);
    if (table->count == 0) {
        return;
    }
    tarn_buffer_append(bytes, table->entities, table->count * sizeof(TarnEntity));
    save_ticks(table, &table->row_ticks, bytes);
    for (const Column *column = table->columns; column < table->columns + table->column_count; column++) {
        save_ticks(table, &column->ticks, bytes);
        tarn_buffer_append(bytes, column->values, (size_t)table->count * column->size);
        for (uint32_t row = 0; column->component->owns_memory && row < table->count; row++) {
            save_owned(&column->component->type, value_at(column, row), bytes);
        }
    }
}

static void restore_table(TarnWorld *world, TarnByteReader *reader) {
    Column layout[TARN_MAX_COMPONENTS];
    uint32_t column_count;
    uint32_t count;
    TARN_READ_BYTES(reader, column_count);
    tarn_bytes_read(reader, layout, column_count * sizeof(Column));
    TARN_READ_BYTES(reader, count);
    Table *table = tarn_table_with_columns(world, layout, column_count);
    for (uint32_t row = 0; row < count; row++) {
        TarnEntity entity;
        TARN_READ_BYTES(reader, entity);
        tarn_table_append(world, table, entity);
    }
    if (count == 0) {
        return;
    }
    restore_ticks(table, &table->row_ticks, reader);
    for (Column *column = table->columns; column < table->columns + column_count; column++) {
        restore_ticks(table, &column->ticks, reader);
        tarn_bytes_read(reader, column->values, (size_t)count * column->size);
        for (uint32_t row = 0; column->component->owns_memory && row < count; row++) {
            restore_owned(&column->component->type, value_at(column, row), reader);
        }
    }
}

void tarn_world_save_entities(TarnWorld *world, TarnBuffer *bytes) {
    TARN_REQUIRE(world->deferring == 0);
    TARN_WRITE_BYTES(bytes, world->first_free);
    TARN_WRITE_BYTES(bytes, world->entity_count);
    TARN_WRITE_BYTES(bytes, world->top);
    TARN_WRITE_BYTES(bytes, world->random);
    TARN_WRITE_BYTES(bytes, world->ids);
    TARN_WRITE_BYTES(bytes, world->records.count);
    tarn_buffer_append(bytes, world->records.items, world->records.count * sizeof(Record));
    TARN_WRITE_BYTES(bytes, world->tables.count);
    for (uint32_t i = 0; i < world->tables.count; i++) {
        save_table(world->tables.items[i], bytes);
    }
    tarn_schedule_save(world, bytes);
}

// Queries visit tables in the order in which they were made, so even an empty one from another time must go.
static void drop_tables(TarnWorld *world) {
    for (uint32_t i = 0; i < world->queries.count; i++) {
        tarn_query_forget(world->queries.items[i]);
    }
    for (uint32_t i = 0; i < world->tables.count; i++) {
        tarn_table_destroy(world->tables.items[i]);
    }
    world->tables.count = 0;
    tarn_map_clear(&world->tables_by_key);
}

static void index_ids(TarnWorld *world) {
    tarn_map_clear(&world->entities_by_id);
    TARN_EACH_IN_SCENE(entity, world) {
        tarn_map_put(&world->entities_by_id, tarn_entity_id(world, entity),
                     (uint64_t)entity.generation << 32 | entity.index);
    }
}

static void restore_entities(TarnWorld *world, TarnByteReader *reader) {
    TARN_REQUIRE(world->deferring == 0);
    drop_tables(world);
    TARN_READ_BYTES(reader, world->first_free);
    TARN_READ_BYTES(reader, world->entity_count);
    TARN_READ_BYTES(reader, world->top);
    TARN_READ_BYTES(reader, world->random);
    TARN_READ_BYTES(reader, world->ids);
    uint32_t count;
    TARN_READ_BYTES(reader, count);
    tarn_array_reserve(&world->records, count);
    world->records.count = count;
    tarn_bytes_read(reader, world->records.items, count * sizeof(Record));
    TARN_READ_BYTES(reader, count);
    for (uint32_t i = 0; i < count; i++) {
        restore_table(world, reader);
    }
    tarn_schedule_restore(world, reader);
    TARN_REQUIRE(!reader->failed);
    index_ids(world);
    world->revision++;
    world->structure_revision++;
}

static void tell_rewound(TarnWorld *world) {
    for (uint32_t i = 0; i < world->modules.count; i++) {
        ModuleState module = world->modules.items[i];
        if (module.module->rewound) {
            module.module->rewound(module.state);
        }
    }
}

void tarn_world_restore_entities(TarnWorld *world, const char *bytes, size_t size) {
    restore_entities(world, &(TarnByteReader){.next = bytes, .left = size});
    tell_rewound(world);
}

bool tarn_world_mute_observers(TarnWorld *world, bool muted) {
    bool missed = world->observers_missed;
    world->observers_muted = muted;
    world->observers_missed = false;
    return missed;
}

// Modules are only ever added, so each keeps its place in the list.
void tarn_world_save(TarnWorld *world, TarnBuffer *bytes) {
    tarn_world_save_entities(world, bytes);
    for (uint32_t i = 0; i < world->modules.count; i++) {
        ModuleState module = world->modules.items[i];
        size_t size = 0;
        TARN_WRITE_BYTES(bytes, size);
        size_t start = bytes->size;
        if (module.module->save) {
            module.module->save(module.state, bytes);
        }
        size = bytes->size - start;
        memcpy(bytes->data + start - sizeof size, &size, sizeof size);
    }
}

void tarn_world_save_modules(TarnWorld *world, const TarnModule *left_out, TarnBuffer *bytes) {
    for (uint32_t i = 0; i < world->modules.count; i++) {
        ModuleState module = world->modules.items[i];
        if (module.module->save && module.module != left_out) {
            module.module->save(module.state, bytes);
        }
    }
}

// For a module that was first asked for after the checkpoint.
static bool restore_as_new(TarnWorld *world, ModuleState module, TarnError *error) {
    TarnBuffer bytes = {0};
    if (module.module->save) {
        void *fresh = module.module->create(world);
        module.module->save(fresh, &bytes);
        module.module->destroy(fresh);
    }
    bool restored = module.module->restore(module.state, tarn_buffer_text(&bytes), bytes.size, error);
    tarn_buffer_free(&bytes);
    return restored;
}

bool tarn_world_restore(TarnWorld *world, const char *bytes, size_t size, TarnError *error) {
    TarnByteReader reader = {.next = bytes, .left = size};
    restore_entities(world, &reader);
    bool restored = true;
    for (uint32_t i = 0; i < world->modules.count; i++) {
        ModuleState module = world->modules.items[i];
        size_t module_size = 0;
        const char *saved = TARN_READ_BYTES(&reader, module_size) ? tarn_bytes_take(&reader, module_size) : NULL;
        if (module.module->restore) {
            TarnError *first_error = restored ? error : NULL;
            restored &= saved ? module.module->restore(module.state, saved, module_size, first_error)
                              : restore_as_new(world, module, first_error);
        }
    }
    tell_rewound(world);
    return restored;
}
