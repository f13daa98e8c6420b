// Creating and destroying entities, and changing their components.
#include "ecs/value.h"
#include "ecs/world.h"

#include <string.h>

#define INTERNAL_TAG (TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN)

TARN_TAG(TarnNewborn, "$Newborn", .flags = INTERNAL_TAG);
TARN_TAG(TarnSingletons, "$Singletons", .flags = INTERNAL_TAG);

static inline bool must_wait(const TarnWorld *world, TarnEntity entity, const Record *record) {
    return world->deferring > 0 &&
           (!table_of(world, record)->newborn || tarn_batch_queue || tarn_entity_equal(entity, world->observed));
}

static void tell_watchers(TarnWorld *world, TarnEntity entity) {
    const Record *record = record_of(world, entity);
    if (record && table_of(world, record)->in_scene) {
        for (TarnWatcher *watcher = world->watchers; watcher; watcher = watcher->next) {
            watcher->notify(watcher, entity, false);
        }
    }
}

void tarn_entity_will_change(TarnWorld *world, TarnEntity entity) {
    world->revision++;
    if (world->watchers) {
        tell_watchers(world, entity);
    }
}

static inline void will_change(TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    if (!(component->flags & TARN_COMPONENT_TRANSIENT)) {
        tarn_entity_will_change(world, entity);
    }
}

void tarn_entity_notify(TarnWorld *world, TarnEntity entity, const TarnComponent *component, TarnEvent event) {
    TarnEntity outer = world->observed;
    world->observed = entity;
    for (uint32_t i = 0; i < world->observers.count; i++) {
        TarnObserver observer = world->observers.items[i];
        if ((observer.events & event) &&
            (component ? observer.component == component : tarn_component_has(world, entity, observer.component))) {
            world->observers_missed |= world->observers_muted;
            if (!world->observers_muted) {
                observer.notify(world, entity, event, observer.context);
            }
        }
    }
    world->observed = outer;
}

static inline void notify_and_flush(TarnWorld *world, TarnEntity entity, const TarnComponent *component,
                                    uint32_t events) {
    if (world->observers.count == 0) {
        return;
    }
    tarn_defer_begin(world);
    if (events & TARN_ON_ADD) {
        tarn_entity_notify(world, entity, component, TARN_ON_ADD);
    }
    if (events & TARN_ON_SET) {
        tarn_entity_notify(world, entity, component, TARN_ON_SET);
    }
    tarn_defer_end(world);
}

static inline void construct(const Column *column, uint32_t row, const void *value) {
    const TarnComponent *component = column->component;
    const void *source = value ? value : component->type.defaults;
    source = source ? source : tarn_struct_defaults(&component->type);
    if (component->owns_memory) {
        tarn_struct_clone(&component->type, value_at(column, row), source);
    } else {
        copy_value(value_at(column, row), source, column->size);
    }
}

TarnEntity tarn_entity_place(TarnWorld *world, Table *table, const TarnPart *parts, uint32_t part_count) {
    if (world->deferring > 0) {
        if (tarn_batch_queue) {
            tarn_panic("a parallel query cannot create entities");
        }
        table = tarn_table_toggle(world, table, TARN_ID(TarnNewborn));
    }
    if (world->first_free == 0) {
        world->first_free = world->records.count;
        tarn_array_push(&world->records, (Record){0});
    }
    Record *record = &world->records.items[world->first_free];
    TarnEntity entity = {world->first_free, record->generation + 1};
    world->first_free = record->row;
    *record = (Record){entity.generation, table->index, tarn_table_append(world, table, entity)};
    for (uint32_t i = 0; i < table->column_count; i++) {
        const void *value = NULL;
        for (uint32_t part = 0; part < part_count; part++) {
            value = parts[part].component == table->columns[i].component ? parts[part].value : value;
        }
        construct(&table->columns[i], record->row, value);
    }
    world->entity_count++;
    world->revision++;
    world->structure_revision++;
    if (table->newborn) {
        tarn_defer(world, CHANGE_REMOVE, entity, TARN_ID(TarnNewborn), NULL);
    }
    return entity;
}

void tarn_entity_announce(TarnWorld *world, TarnEntity entity, const TarnPart *parts, uint32_t part_count) {
    if (world->observers.count == 0) {
        return;
    }
    tarn_defer_begin(world);
    tarn_entity_notify(world, entity, NULL, TARN_ON_ADD);
    for (uint32_t i = 0; i < part_count; i++) {
        if (parts[i].value) {
            tarn_entity_notify(world, entity, parts[i].component, TARN_ON_SET);
        }
    }
    tarn_defer_end(world);
}

TarnEntity tarn_entity_create(TarnWorld *world) {
    return tarn_entity_place(world, world->tables.items[0], NULL, 0);
}

TarnEntity tarn_entity_create_with(TarnWorld *world, const TarnComponent *const *components, uint32_t count) {
    Table *table = world->tables.items[0];
    for (uint32_t i = 0; i < count; i++) {
        if (!column_of(table, components[i]->index)) {
            table = tarn_table_toggle(world, table, components[i]);
        }
    }
    TarnEntity entity = tarn_entity_place(world, table, NULL, 0);
    tarn_entity_announce(world, entity, NULL, 0);
    return entity;
}

void tarn_entity_erase(TarnWorld *world, TarnEntity entity) {
    Record *record = record_of(world, entity);
    if (!record) {
        return;
    }
    tarn_table_move(world, record, NULL);
    // A slot whose generations are used up is retired, so that no old handle comes back to life.
    if (++record->generation != 0) {
        record->row = world->first_free;
        world->first_free = entity.index;
    }
    world->entity_count--;
    world->revision++;
}

void tarn_entity_destroy(TarnWorld *world, TarnEntity entity) {
    const Record *record = record_of(world, entity);
    if (!record || entity.index == world->singletons.index) {
        return;
    }
    if (world->deferring > 0) {
        tarn_defer(world, CHANGE_DESTROY, entity, NULL, NULL);
    } else if (table_of(world, record)->in_scene) {
        tarn_hierarchy_destroy_subtree(world, entity);
    } else if (world->observers.count > 0) {
        tarn_defer_begin(world);
        tarn_entity_notify(world, entity, NULL, TARN_ON_REMOVE);
        tarn_entity_erase(world, entity);
        tarn_defer_end(world);
    } else {
        tarn_entity_erase(world, entity);
    }
}

bool tarn_entity_is_alive(const TarnWorld *world, TarnEntity entity) {
    return record_of(world, entity) != NULL;
}

uint32_t tarn_entity_components(const TarnWorld *world, TarnEntity entity, const TarnComponent **components,
                                uint32_t capacity) {
    const Record *record = record_of(world, entity);
    const Table *table = record ? table_of(world, record) : NULL;
    for (uint32_t i = 0; table && i < table->column_count && i < capacity; i++) {
        components[i] = table->columns[i].component;
    }
    return table ? table->column_count : 0;
}

uint32_t tarn_entity_parts(const TarnWorld *world, TarnEntity entity, TarnPart parts[TARN_MAX_COMPONENTS]) {
    const Record *record = record_of(world, entity);
    const Table *table = record ? table_of(world, record) : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; table && i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (tarn_component_is_saved(column->component)) {
            parts[count++] = (TarnPart){column->component, value_at(column, record->row), column->disabled};
        }
    }
    return count;
}

static inline Column *find_column(const TarnWorld *world, const Record *record, const TarnComponent *component) {
    return record ? column_of(table_of(world, record), component->index) : NULL;
}

bool tarn_component_has(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    return find_column(world, record_of(world, entity), component) != NULL;
}

bool tarn_component_is_enabled(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    const Column *column = find_column(world, record_of(world, entity), component);
    return column && !column->disabled;
}

const void *tarn_component_get(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    const Record *record = record_of(world, entity);
    const Column *column = find_column(world, record, component);
    return column ? value_at(column, record->row) : NULL;
}

void *tarn_component_write(TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    const Record *record = record_of(world, entity);
    Column *column = find_column(world, record, component);
    if (!column) {
        return NULL;
    }
    if (world->deferring > 0 && tarn_batch_queue) {
        return tarn_defer(world, CHANGE_SET, entity, component, NULL);
    }
    will_change(world, entity, component);
    mark_row(world, &column->ticks, record->row);
    return value_at(column, record->row);
}

// The singletons are in no query, so they never have to wait.
static inline bool value_must_wait(const TarnWorld *world, TarnEntity entity, const Record *record,
                                   const TarnComponent *component) {
    if (!must_wait(world, entity, record) || (entity.index == world->singletons.index && !tarn_batch_queue)) {
        return false;
    }
    return tarn_batch_queue || !find_column(world, record, component) || tarn_is_deferred(world, entity, component);
}

static inline Column *attach(TarnWorld *world, TarnEntity entity, Record *record, const TarnComponent *component,
                             const void *value) {
    will_change(world, entity, component);
    Table *target = tarn_table_toggle(world, table_of(world, record), component);
    // The value may lie in the target's own column, which is about to be reallocated.
    void *rescued = value && target->count == target->capacity ? tarn_struct_new(&component->type, value) : NULL;
    tarn_table_move(world, record, target);
    Column *column = column_of(target, component->index);
    construct(column, record->row, rescued ? rescued : value);
    if (rescued) {
        tarn_struct_delete(&component->type, rescued);
    }
    return column;
}

void *tarn_component_add(TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    Record *record = record_of(world, entity);
    if (!record) {
        return NULL;
    }
    if (value_must_wait(world, entity, record, component)) {
        return tarn_defer(world, CHANGE_ADD, entity, component, NULL);
    }
    if (!find_column(world, record, component)) {
        Column *column = attach(world, entity, record, component, NULL);
        if (world->observers.count == 0) {
            mark_row(world, &column->ticks, record->row);
            return value_at(column, record->row);
        }
        notify_and_flush(world, entity, component, TARN_ON_ADD);
    }
    return tarn_component_write(world, entity, component);
}

void tarn_component_set(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const void *value) {
    Record *record = record_of(world, entity);
    if (!record) {
        return;
    }
    if (!value) {
        value = tarn_struct_defaults(&component->type);
    }
    if (value_must_wait(world, entity, record, component)) {
        tarn_defer(world, CHANGE_SET, entity, component, value);
        return;
    }
    void *stored = tarn_component_write(world, entity, component);
    if (!stored) {
        attach(world, entity, record, component, value);
    } else if (component->owns_memory) {
        tarn_struct_assign(&component->type, stored, value);
    } else {
        memmove(stored, value, component->type.size);
    }
    notify_and_flush(world, entity, component, stored ? TARN_ON_SET : TARN_ON_ADD | TARN_ON_SET);
}

void tarn_component_remove(TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    Record *record = record_of(world, entity);
    if (record && must_wait(world, entity, record)) {
        tarn_defer(world, CHANGE_REMOVE, entity, component, NULL);
        return;
    }
    if (!find_column(world, record, component)) {
        return;
    }
    will_change(world, entity, component);
    bool observed = world->observers.count > 0;
    if (observed) {
        tarn_defer_begin(world);
        tarn_entity_notify(world, entity, component, TARN_ON_REMOVE);
        record = record_of(world, entity);
    }
    if (record && find_column(world, record, component)) {
        tarn_table_move(world, record, tarn_table_toggle(world, table_of(world, record), component));
    }
    if (observed) {
        tarn_defer_end(world);
    }
}

void tarn_component_set_enabled(TarnWorld *world, TarnEntity entity, const TarnComponent *component, bool enabled) {
    Record *record = record_of(world, entity);
    const Column *column = find_column(world, record, component);
    if (record && must_wait(world, entity, record)) {
        tarn_defer(world, enabled ? CHANGE_ENABLE : CHANGE_DISABLE, entity, component, NULL);
    } else if (record && column && column->disabled == enabled) {
        will_change(world, entity, component);
        tarn_table_move(world, record, tarn_table_with_enabled(world, table_of(world, record), component, enabled));
    }
}
