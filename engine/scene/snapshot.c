#include "scene/snapshot.h"

#include "ecs/value.h"
#include "scene/component_reload.h"
#include "scene/prefab.h"
#include "scene/scene_local.h"

#include <string.h>

void tarn_snapshot_add_absence(TarnSnapshot *snapshot, TarnId id) {
    tarn_array_push(&snapshot->entries, (TarnSnapshotEntry){.id = id, .offset = snapshot->text.size});
}

static bool is_of_an_instance(const TarnWorld *world, TarnEntity entity) {
    return tarn_has(world, entity, TarnPrefabInstance) || tarn_has(world, entity, TarnPrefabMember);
}

static void capture(TarnSnapshot *snapshot, const TarnWorld *world, TarnEntity entity) {
    TarnSnapshotEntry entry = {
        .id = tarn_entity_id(world, entity),
        .parent = tarn_entity_id(world, tarn_entity_parent(world, entity)),
        .previous = tarn_entity_id(world, tarn_entity_previous_sibling(world, entity)),
        .offset = snapshot->text.size,
    };
    if (snapshot->text.size == 0) {
        snapshot->components_revision = tarn_components_revision();
    }
    TarnJsonWriter writer = {.text = snapshot->text};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_string(&writer, "name", tarn_entity_name(world, entity));
    if (!tarn_entity_is_enabled(world, entity)) {
        tarn_json_write_bool(&writer, "enabled", false);
    }
    tarn_entity_write_snapshot(&writer, world, entity);
    tarn_json_end_object(&writer);
    snapshot->text = writer.text;
    snapshot->from_play = tarn_world_is_playing(world);
    snapshot->has_instances |=
        is_of_an_instance(world, entity) || is_of_an_instance(world, tarn_entity_parent(world, entity));
    entry.size = snapshot->text.size - entry.offset;
    tarn_array_push(&snapshot->entries, entry);
}

void tarn_snapshot_capture(TarnSnapshot *snapshot, const TarnWorld *world, TarnId id) {
    TarnEntity entity = tarn_entity_by_id(world, id);
    if (tarn_entity_is_null(entity)) {
        tarn_snapshot_add_absence(snapshot, id);
    } else {
        capture(snapshot, world, entity);
    }
}

TarnSnapshot *tarn_snapshot_scene(TarnWorld *world) {
    TarnSnapshot *snapshot = TARN_NEW(TarnSnapshot);
    snapshot->whole_scene = true;
    TARN_EACH_IN_SCENE(entity, world) {
        capture(snapshot, world, entity);
    }
    return snapshot;
}

TarnSnapshot *tarn_snapshot_entities(TarnWorld *world, const TarnEntity *entities, uint32_t count) {
    TarnSnapshot *snapshot = TARN_NEW(TarnSnapshot);
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_has(world, entities[i], TarnHierarchy)) {
            capture(snapshot, world, entities[i]);
        }
    }
    return snapshot;
}

static bool same_place(const TarnSnapshotEntry *a, const TarnSnapshotEntry *b) {
    return (a->size == 0) == (b->size == 0) && tarn_id_equal(a->parent, b->parent) &&
           tarn_id_equal(a->previous, b->previous);
}

static void keep_entry(TarnSnapshot *snapshot, uint32_t from, uint32_t to) {
    TarnSnapshotEntry entry = snapshot->entries.items[from];
    size_t offset = to > 0 ? snapshot->entries.items[to - 1].offset + snapshot->entries.items[to - 1].size : 0;
    if (entry.size > 0) {
        memmove(snapshot->text.data + offset, snapshot->text.data + entry.offset, entry.size);
    }
    entry.offset = offset;
    snapshot->entries.items[to] = entry;
}

static void shrink(TarnSnapshot *snapshot, uint32_t count) {
    snapshot->entries.count = count;
    snapshot->entries.capacity = count;
    snapshot->entries.items = tarn_reallocate(snapshot->entries.items, count * sizeof(TarnSnapshotEntry));
    tarn_buffer_resize(&snapshot->text,
                       count > 0 ? snapshot->entries.items[count - 1].offset + snapshot->entries.items[count - 1].size
                                 : 0);
    snapshot->text.capacity = snapshot->text.size + 1;
    snapshot->text.data = tarn_reallocate(snapshot->text.data, snapshot->text.capacity);
}

void tarn_snapshot_keep_differences(TarnSnapshot *before, TarnSnapshot *after) {
    // An entity that moved along with its previous sibling looks unchanged, but restoring has to move it back too.
    bool any_moved = false;
    for (uint32_t i = 0; i < before->entries.count; i++) {
        any_moved |= !same_place(&before->entries.items[i], &after->entries.items[i]);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < before->entries.count; i++) {
        const TarnSnapshotEntry *old = &before->entries.items[i];
        const TarnSnapshotEntry *new = &after->entries.items[i];
        if (old->size != new->size ||
            (old->size > 0 &&
             (any_moved || memcmp(before->text.data + old->offset, after->text.data + new->offset, old->size) != 0))) {
            keep_entry(before, i, kept);
            keep_entry(after, i, kept++);
        }
    }
    shrink(before, kept);
    shrink(after, kept);
}

size_t tarn_snapshot_memory(const TarnSnapshot *snapshot) {
    return snapshot->text.capacity + snapshot->entries.capacity * sizeof(TarnSnapshotEntry);
}

void tarn_snapshot_release(TarnSnapshot *snapshot) {
    tarn_array_free(&snapshot->entries);
    tarn_buffer_free(&snapshot->text);
}

void tarn_snapshot_destroy(TarnSnapshot *snapshot) {
    if (snapshot) {
        tarn_snapshot_release(snapshot);
    }
    tarn_free(snapshot);
}

// In Play it goes by bits, as the hash does, to which -0 is not 0.
static bool is_same_value(const TarnStruct *type, const void *a, const void *b, bool by_bits) {
    if (!by_bits) {
        return tarn_struct_equal(type, a, b);
    }
    TarnHasher hashers[2] = {0};
    tarn_struct_hash(type, a, &hashers[0]);
    tarn_struct_hash(type, b, &hashers[1]);
    return tarn_id_equal(tarn_hasher_finish(&hashers[0]), tarn_hasher_finish(&hashers[1]));
}

// Touches only what differs, so that observers and change ticks see no more than the edit itself did.
static void update_entity(TarnWorld *world, TarnEntity entity, const TarnEntityPlan *plan, const TarnParts *wanted,
                          const TarnSnapshot *snapshot) {
    TarnPart present[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, entity, present);
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_parts_find(wanted, present[i].component) &&
            !(snapshot->from_play && tarn_component_is_bookkeeping(present[i].component))) {
            tarn_component_remove(world, entity, present[i].component);
        }
    }
    for (uint32_t i = 0; i < wanted->count; i++) {
        const TarnPart *part = &wanted->items[i];
        const void *value = tarn_component_get(world, entity, part->component);
        if (!value || !is_same_value(&part->component->type, value, part->value, tarn_world_is_playing(world))) {
            tarn_component_set(world, entity, part->component, part->value);
        }
        tarn_component_set_enabled(world, entity, part->component, !part->disabled);
    }
    tarn_entity_set_name(world, entity, plan->name);
    if (tarn_entity_is_enabled(world, entity) == plan->disabled) {
        tarn_entity_set_enabled(world, entity, !plan->disabled);
    }
}

static bool restore_values(const TarnSnapshot *snapshot, const TarnSnapshotEntry *entry, TarnWorld *world,
                           TarnArena *arena, TarnError *error) {
    static const char *const known_keys[] = {"name", "enabled", NULL};
    TarnJsonDocument document;
    if (!tarn_json_parse(&document, "snapshot", snapshot->text.data + entry->offset, entry->size, error)) {
        return false;
    }
    TarnEntityReader reader = {.values.exact = true, .arena = arena, .snapshot = true, .known_keys = known_keys};
    TarnParts parts = {0};
    bool restored = tarn_entity_read_components(&reader, document.root, &parts, error);
    TarnEntityPlan plan = {
        .id = entry->id,
        .name = tarn_json_string(tarn_json_member(document.root, "name"), ""),
        .disabled = !tarn_json_bool(tarn_json_member(document.root, "enabled"), true),
        .parts = parts.items,
        .part_count = parts.count,
    };
    TarnEntity entity = tarn_entity_by_id(world, entry->id);
    if (tarn_entity_is_null(entity)) {
        tarn_scene_create(world, &plan);
    } else if (restored) {
        update_entity(world, entity, &plan, &parts, snapshot);
    }
    if (restored && snapshot->components_revision != tarn_components_revision()) {
        tarn_entity_keep_unknown(world, tarn_entity_by_id(world, entry->id),
                                 tarn_json_member(document.root, "components"));
    }
    if (!restored) {
        tarn_fail_within(error, "cannot restore \"%s\"", plan.name);
    }
    tarn_parts_release(&parts);
    tarn_json_free(&document);
    tarn_arena_reset(arena);
    return restored;
}

static void place_entity(TarnWorld *world, const TarnSnapshotEntry *entry) {
    TarnEntity entity = tarn_entity_by_id(world, entry->id);
    TarnEntity parent = tarn_entity_by_id(world, entry->parent);
    TarnEntity previous = tarn_entity_by_id(world, entry->previous);
    TarnEntity before = TARN_NO_ENTITY;
    if (tarn_id_is_null(entry->previous)) {
        before = tarn_entity_first_child(world, parent);
    } else if (!tarn_entity_is_null(previous) && tarn_entity_equal(tarn_entity_parent(world, previous), parent)) {
        before = tarn_entity_next_sibling(world, previous);
    }
    tarn_entity_set_parent(world, entity, parent, before, NULL);
}

// Each entity goes right after its previous sibling, once that one is in its own place.
static void restore_places(const TarnSnapshot *snapshot, TarnWorld *world) {
    TarnMap unplaced = {0};
    tarn_map_reserve(&unplaced, snapshot->entries.count);
    for (uint32_t i = 0; i < snapshot->entries.count; i++) {
        const TarnSnapshotEntry *entry = &snapshot->entries.items[i];
        if (entry->size == 0) {
            continue;
        }
        tarn_map_put(&unplaced, entry->id, i);
        // With all wrong parents gone first, no step on the way can make a cycle.
        TarnEntity entity = tarn_entity_by_id(world, entry->id);
        TarnId parent = tarn_entity_id(world, tarn_entity_parent(world, entity));
        if (!tarn_id_is_null(parent) && !tarn_id_equal(parent, entry->parent)) {
            tarn_entity_set_parent(world, entity, TARN_NO_ENTITY, TARN_NO_ENTITY, NULL);
        }
    }
    TARN_ARRAY(const TarnSnapshotEntry *) chain = {0};
    for (uint32_t i = 0; i < snapshot->entries.count; i++) {
        for (const uint64_t *next = tarn_map_find(&unplaced, snapshot->entries.items[i].id); next;) {
            const TarnSnapshotEntry *entry = &snapshot->entries.items[*next];
            tarn_array_push(&chain, entry);
            tarn_map_remove(&unplaced, entry->id);
            next = tarn_map_find(&unplaced, entry->previous);
        }
        while (chain.count > 0) {
            place_entity(world, chain.items[--chain.count]);
        }
    }
    tarn_array_free(&chain);
    tarn_map_free(&unplaced);
}

static void destroy_others(const TarnSnapshot *snapshot, TarnWorld *world) {
    TarnMap wanted = {0};
    for (uint32_t i = 0; i < snapshot->entries.count; i++) {
        tarn_map_put(&wanted, snapshot->entries.items[i].id, 0);
    }
    TARN_ARRAY(TarnEntity) others = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        if (!tarn_map_find(&wanted, tarn_entity_id(world, entity))) {
            tarn_array_push(&others, entity);
        }
    }
    for (uint32_t i = 0; i < others.count; i++) {
        tarn_entity_destroy(world, others.items[i]);
    }
    tarn_array_free(&others);
    tarn_map_free(&wanted);
}

bool tarn_snapshot_restore(const TarnSnapshot *snapshot, TarnWorld *world, TarnError *error) {
    // One entity that no longer fits its field table must not keep the others from coming back.
    bool restored = true;
    TarnArena arena = {0};
    for (uint32_t i = 0; i < snapshot->entries.count; i++) {
        if (snapshot->entries.items[i].size > 0) {
            restored &= restore_values(snapshot, &snapshot->entries.items[i], world, &arena, restored ? error : NULL);
        }
    }
    tarn_arena_free(&arena);
    restore_places(snapshot, world);
    for (uint32_t i = 0; snapshot->components_revision != tarn_components_revision() && i < snapshot->entries.count;
         i++) {
        if (snapshot->entries.items[i].size > 0) {
            tarn_entity_take_up_types(world, tarn_entity_by_id(world, snapshot->entries.items[i].id),
                                      snapshot->components_revision);
        }
    }
    for (uint32_t i = 0; i < snapshot->entries.count; i++) {
        if (snapshot->entries.items[i].size == 0) {
            tarn_entity_destroy(world, tarn_entity_by_id(world, snapshot->entries.items[i].id));
        }
    }
    if (snapshot->whole_scene) {
        destroy_others(snapshot, world);
    }
    return restored;
}
