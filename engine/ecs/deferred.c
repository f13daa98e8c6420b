// Changes of structure that wait for the end of an iteration.
#include "ecs/value.h"
#include "ecs/world.h"

_Thread_local ChangeQueue *tarn_batch_queue;

static TarnId change_key(TarnEntity entity, const TarnComponent *component) {
    return (TarnId){component->index, entity.index};
}

bool tarn_is_deferred(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    return tarn_map_find(&world->queue.latest, change_key(entity, component)) != NULL;
}

// Adds and sets of one component share one staged value, so that each sees what the one before it wrote.
static void *stage(TarnWorld *world, ChangeQueue *queue, Change change, const void *value) {
    const TarnStruct *type = &change.component->type;
    TarnId key = change_key(change.entity, change.component);
    const uint64_t *position = tarn_map_find(&queue->latest, key);
    Change *earlier = position ? &queue->changes.items[*position] : NULL;
    if (earlier && earlier->value) {
        earlier->kind = change.kind == CHANGE_SET ? CHANGE_SET : earlier->kind;
        if (value) {
            tarn_struct_assign(type, earlier->value, value);
        }
        return earlier->value;
    }
    const void *start = value || earlier ? value : tarn_component_get(world, change.entity, change.component);
    change.value = tarn_arena_allocate(&queue->values, type->size);
    tarn_struct_clone(type, change.value, start ? start : tarn_struct_defaults(type));
    tarn_map_put(&queue->latest, key, queue->changes.count);
    tarn_array_push(&queue->changes, change);
    return change.value;
}

void *tarn_defer(TarnWorld *world, ChangeKind kind, TarnEntity entity, const TarnComponent *component,
                 const void *value) {
    ChangeQueue *queue = tarn_batch_queue ? tarn_batch_queue : &world->queue;
    Change change = {kind, entity, component, NULL};
    if (kind == CHANGE_ADD || kind == CHANGE_SET) {
        return stage(world, queue, change, value);
    }
    if (kind == CHANGE_REMOVE && component != TARN_ID(TarnNewborn)) {
        tarn_map_put(&queue->latest, change_key(entity, component), queue->changes.count);
    }
    tarn_array_push(&queue->changes, change);
    return NULL;
}

static void apply(TarnWorld *world, const Change *change) {
    switch (change->kind) {
    case CHANGE_ADD: {
        void *stored = tarn_component_add(world, change->entity, change->component);
        if (stored) {
            tarn_struct_assign(&change->component->type, stored, change->value);
        }
        break;
    }
    case CHANGE_SET:
        tarn_component_set(world, change->entity, change->component, change->value);
        break;
    case CHANGE_REMOVE:
        tarn_component_remove(world, change->entity, change->component);
        break;
    case CHANGE_ENABLE:
    case CHANGE_DISABLE:
        tarn_component_set_enabled(world, change->entity, change->component, change->kind == CHANGE_ENABLE);
        break;
    case CHANGE_DESTROY:
        tarn_entity_destroy(world, change->entity);
        break;
    case CHANGE_REFRESH_ACTIVE:
        tarn_hierarchy_refresh_active(world, change->entity);
        break;
    }
    if (change->value) {
        tarn_struct_release(&change->component->type, change->value);
    }
}

void tarn_queue_apply(TarnWorld *world, ChangeQueue *queue) {
    for (uint32_t i = 0; i < queue->changes.count; i++) {
        const Change *change = &queue->changes.items[i];
        if (change->component) {
            tarn_map_remove(&queue->latest, change_key(change->entity, change->component));
        }
        apply(world, change);
    }
    queue->changes.count = 0;
    tarn_arena_reset(&queue->values);
}

void tarn_queue_free(ChangeQueue *queue) {
    for (uint32_t i = 0; i < queue->changes.count; i++) {
        if (queue->changes.items[i].value) {
            tarn_struct_release(&queue->changes.items[i].component->type, queue->changes.items[i].value);
        }
    }
    tarn_array_free(&queue->changes);
    tarn_map_free(&queue->latest);
    tarn_arena_free(&queue->values);
}

// Inside a parallel batch the world is already deferring, and its counter belongs to the main thread.
void tarn_defer_begin(TarnWorld *world) {
    if (!tarn_batch_queue) {
        world->deferring++;
    }
}

void tarn_defer_end(TarnWorld *world) {
    if (tarn_batch_queue || --world->deferring > 0 || world->flushing) {
        return;
    }
    world->flushing = true;
    // Observers may queue more while these apply.
    while (world->queue.changes.count > 0) {
        ChangeQueue applying = world->queue;
        world->queue = world->spare_queue;
        tarn_queue_apply(world, &applying);
        world->spare_queue = applying;
    }
    world->flushing = false;
}
