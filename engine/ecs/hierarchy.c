#include "ecs/world.h"

#include <string.h>

#define TREE_FLAGS (TARN_COMPONENT_STRUCTURAL | TARN_COMPONENT_HIDDEN)

static const TarnField name_fields[] = {TARN_FIELD(TarnName, text, "What the entity is called."), {0}};

TARN_COMPONENT(TarnIdentity, "$Id", .flags = TREE_FLAGS);
TARN_COMPONENT(TarnName, "$Name", .flags = TREE_FLAGS, .type.fields = name_fields);
TARN_COMPONENT(TarnHierarchy, "$Hierarchy", .flags = TREE_FLAGS);
TARN_TAG(TarnDisabled, "$Disabled", .flags = TREE_FLAGS);
TARN_TAG(TarnInactive, "$Inactive", .flags = TREE_FLAGS | TARN_COMPONENT_TRANSIENT);

// Changing links through this is silent; the callers tell the bus about the entities whose saved place changes.
static TarnHierarchy *links_of(const TarnWorld *world, TarnEntity entity) {
    return (TarnHierarchy *)(tarn_entity_is_null(entity) ? &world->top : tarn_get(world, entity, TarnHierarchy));
}

static const TarnHierarchy *read_links(const TarnWorld *world, TarnEntity entity) {
    static const TarnHierarchy unlinked;
    const TarnHierarchy *links = links_of(world, entity);
    return links ? links : &unlinked;
}

TarnEntity tarn_entity_parent(const TarnWorld *world, TarnEntity entity) {
    return read_links(world, entity)->parent;
}

TarnEntity tarn_entity_first_child(const TarnWorld *world, TarnEntity parent) {
    return read_links(world, parent)->first_child;
}

TarnEntity tarn_entity_last_child(const TarnWorld *world, TarnEntity parent) {
    return read_links(world, parent)->last_child;
}

TarnEntity tarn_entity_next_sibling(const TarnWorld *world, TarnEntity entity) {
    return read_links(world, entity)->next;
}

TarnEntity tarn_entity_previous_sibling(const TarnWorld *world, TarnEntity entity) {
    return read_links(world, entity)->previous;
}

uint32_t tarn_entity_child_count(const TarnWorld *world, TarnEntity parent) {
    return read_links(world, parent)->child_count;
}

bool tarn_entity_is_within(const TarnWorld *world, TarnEntity entity, TarnEntity ancestor) {
    if (tarn_entity_child_count(world, ancestor) == 0) {
        return tarn_entity_equal(entity, ancestor);
    }
    while (!tarn_entity_is_null(entity) && !tarn_entity_equal(entity, ancestor)) {
        entity = tarn_entity_parent(world, entity);
    }
    return tarn_entity_equal(entity, ancestor);
}

static TarnEntity next_after_children(const TarnWorld *world, TarnEntity entity, TarnEntity root) {
    while (!tarn_entity_is_null(entity) && !tarn_entity_equal(entity, root)) {
        const TarnHierarchy *links = read_links(world, entity);
        if (!tarn_entity_is_null(links->next)) {
            return links->next;
        }
        entity = links->parent;
    }
    return TARN_NO_ENTITY;
}

TarnEntity tarn_entity_next_in_subtree(const TarnWorld *world, TarnEntity entity, TarnEntity root) {
    TarnEntity child = tarn_entity_first_child(world, entity);
    return tarn_entity_is_null(child) ? next_after_children(world, entity, root) : child;
}

TarnId tarn_entity_id(const TarnWorld *world, TarnEntity entity) {
    const TarnIdentity *identity = tarn_get(world, entity, TarnIdentity);
    return identity ? identity->id : (TarnId){0};
}

TarnEntity tarn_entity_by_id(const TarnWorld *world, TarnId id) {
    const uint64_t *handle = tarn_map_find(&world->entities_by_id, id);
    return handle ? (TarnEntity){(uint32_t)*handle, (uint32_t)(*handle >> 32)} : TARN_NO_ENTITY;
}

const char *tarn_entity_name(const TarnWorld *world, TarnEntity entity) {
    const TarnName *name = tarn_get(world, entity, TarnName);
    return name ? tarn_string_get(name->text) : "";
}

void tarn_entity_set_name(TarnWorld *world, TarnEntity entity, const char *name) {
    if (strcmp(tarn_entity_name(world, entity), name ? name : "") != 0) {
        tarn_set(world, entity, TarnName, {{name}});
        world->structure_revision++;
    }
}

// A saved place is a parent and a previous sibling, so the next sibling's changes too.
static void unlink_entity(TarnWorld *world, TarnEntity entity) {
    tarn_entity_will_change(world, entity);
    TarnHierarchy *links = links_of(world, entity);
    tarn_entity_will_change(world, links->next);
    TarnHierarchy *parent = links_of(world, links->parent);
    *(tarn_entity_is_null(links->previous) ? &parent->first_child : &links_of(world, links->previous)->next) =
        links->next;
    *(tarn_entity_is_null(links->next) ? &parent->last_child : &links_of(world, links->next)->previous) =
        links->previous;
    parent->child_count--;
}

static void link_entity(TarnWorld *world, TarnEntity entity, TarnEntity parent, TarnEntity before) {
    tarn_entity_will_change(world, before);
    TarnHierarchy *links = links_of(world, entity);
    TarnHierarchy *above = links_of(world, parent);
    TarnEntity *back_link = tarn_entity_is_null(before) ? &above->last_child : &links_of(world, before)->previous;
    links->parent = parent;
    links->next = before;
    links->previous = *back_link;
    *back_link = entity;
    *(tarn_entity_is_null(links->previous) ? &above->first_child : &links_of(world, links->previous)->next) = entity;
    above->child_count++;
    world->structure_revision++;
}

static bool is_child_or_null(const TarnWorld *world, TarnEntity entity, TarnEntity parent) {
    const TarnHierarchy *links = links_of(world, entity);
    return tarn_entity_is_null(entity) || (links && tarn_entity_equal(links->parent, parent));
}

bool tarn_entity_set_parent(TarnWorld *world, TarnEntity entity, TarnEntity parent, TarnEntity before,
                            TarnError *error) {
    const TarnHierarchy *links = tarn_get(world, entity, TarnHierarchy);
    if (!links || !links_of(world, parent)) {
        return tarn_fail(error, "only living scene entities can be parents and children");
    }
    if (!is_child_or_null(world, before, parent)) {
        return tarn_fail(error, "\"%s\" is not a child of the new parent", tarn_entity_name(world, before));
    }
    if (tarn_entity_equal(links->parent, parent)) {
        if (tarn_entity_equal(before, entity) || tarn_entity_equal(before, links->next)) {
            return true;
        }
    } else if (tarn_entity_is_within(world, parent, entity)) {
        return tarn_fail(error, "\"%s\" cannot go under \"%s\", which is %s: that would make a cycle",
                         tarn_entity_name(world, entity), tarn_entity_name(world, parent),
                         tarn_entity_equal(entity, parent) ? "itself" : "inside it");
    }
    unlink_entity(world, entity);
    link_entity(world, entity, parent, before);
    // The write marks the entity for transform propagation.
    tarn_component_write(world, entity, TARN_ID(TarnHierarchy));
    tarn_hierarchy_refresh_active(world, entity);
    return true;
}

bool tarn_entity_is_enabled(const TarnWorld *world, TarnEntity entity) {
    return tarn_entity_is_alive(world, entity) && !tarn_has(world, entity, TarnDisabled);
}

bool tarn_entity_is_active(const TarnWorld *world, TarnEntity entity) {
    return tarn_entity_is_alive(world, entity) && !tarn_has(world, entity, TarnInactive);
}

void tarn_hierarchy_refresh_active(TarnWorld *world, TarnEntity root) {
    if (world->deferring > 0) {
        tarn_defer(world, CHANGE_REFRESH_ACTIVE, root, NULL, NULL);
        return;
    }
    for (TarnEntity entity = root; tarn_entity_is_alive(world, entity);) {
        bool inactive =
            tarn_has(world, entity, TarnDisabled) || tarn_has(world, tarn_entity_parent(world, entity), TarnInactive);
        if (inactive == tarn_has(world, entity, TarnInactive)) {
            entity = next_after_children(world, entity, root);
            continue;
        }
        if (inactive) {
            tarn_add_tag(world, entity, TarnInactive);
        } else {
            tarn_remove(world, entity, TarnInactive);
        }
        entity = tarn_entity_next_in_subtree(world, entity, root);
    }
}

void tarn_entity_set_enabled(TarnWorld *world, TarnEntity entity, bool enabled) {
    if (enabled) {
        tarn_remove(world, entity, TarnDisabled);
    } else {
        tarn_add_tag(world, entity, TarnDisabled);
    }
    tarn_hierarchy_refresh_active(world, entity);
}

TarnId tarn_world_new_id(TarnWorld *world) {
    if (!world->playing) {
        return tarn_id_random();
    }
    // A scene saved from one run holds ids that another run draws too.
    for (;;) {
        TarnId id = tarn_hash_pair((TarnId){0}, tarn_number_key(tarn_random_next(&world->ids)));
        if (!tarn_map_find(&world->entities_by_id, id)) {
            return id;
        }
    }
}

static Table *table_for_plan(TarnWorld *world, const TarnEntityPlan *plan) {
    const TarnComponent *const always[] = {TARN_ID(TarnIdentity), TARN_ID(TarnName), TARN_ID(TarnHierarchy)};
    Table *table = world->tables.items[0];
    for (size_t i = 0; i < TARN_COUNT(always); i++) {
        table = tarn_table_toggle(world, table, always[i]);
    }
    for (uint32_t i = 0; i < plan->part_count; i++) {
        const TarnPart *part = &plan->parts[i];
        if (!column_of(table, part->component->index)) {
            table = tarn_table_toggle(world, table, part->component);
        }
        if (part->disabled) {
            table = tarn_table_with_enabled(world, table, part->component, false);
        }
    }
    if (plan->disabled) {
        table = tarn_table_toggle(world, table, TARN_ID(TarnDisabled));
    }
    if (plan->disabled || tarn_has(world, plan->parent, TarnInactive)) {
        table = tarn_table_toggle(world, table, TARN_ID(TarnInactive));
    }
    return table;
}

static void give_id(TarnWorld *world, TarnEntity entity, TarnId id) {
    if (!tarn_map_put(&world->entities_by_id, id, (uint64_t)entity.generation << 32 | entity.index)) {
        tarn_panic("two entities have the id %s", tarn_id_text(id).text);
    }
    ((TarnIdentity *)tarn_get(world, entity, TarnIdentity))->id = id;
}

static void announce_creation(TarnWorld *world, TarnEntity entity) {
    for (TarnWatcher *watcher = world->watchers; watcher; watcher = watcher->next) {
        watcher->notify(watcher, entity, true);
    }
}

void tarn_entity_set_id(TarnWorld *world, TarnEntity entity, TarnId id) {
    tarn_entity_will_change(world, entity);
    tarn_entity_will_change(world, tarn_entity_next_sibling(world, entity));
    TARN_EACH_CHILD(child, world, entity) {
        tarn_entity_will_change(world, child);
    }
    tarn_map_remove(&world->entities_by_id, tarn_entity_id(world, entity));
    give_id(world, entity, id);
    world->structure_revision++;
    announce_creation(world, entity);
}

TarnEntity tarn_entity_create_in_scene(TarnWorld *world, const TarnEntityPlan *plan) {
    if (!links_of(world, plan->parent) || !is_child_or_null(world, plan->before, plan->parent)) {
        return TARN_NO_ENTITY;
    }
    TarnId id = tarn_id_is_null(plan->id) ? tarn_world_new_id(world) : plan->id;
    TarnEntity entity = tarn_entity_place(world, table_for_plan(world, plan), plan->parts, plan->part_count);
    give_id(world, entity, id);
    tarn_string_set(&((TarnName *)tarn_get(world, entity, TarnName))->text, plan->name);
    link_entity(world, entity, plan->parent, plan->before);
    announce_creation(world, entity);
    tarn_entity_announce(world, entity, plan->parts, plan->part_count);
    return entity;
}

// Children go first, so that each entity's observers and snapshot still see its parent.
void tarn_hierarchy_destroy_subtree(TarnWorld *world, TarnEntity root) {
    tarn_defer_begin(world);
    for (TarnEntity entity = root; !tarn_entity_is_null(entity);) {
        if (tarn_entity_child_count(world, entity) == 0) {
            tarn_entity_will_change(world, entity);
            tarn_entity_notify(world, entity, NULL, TARN_ON_REMOVE);
        }
        // Asked again, since an observer may have given it a child.
        if (tarn_entity_child_count(world, entity) > 0) {
            entity = tarn_entity_last_child(world, entity);
            continue;
        }
        TarnEntity next = tarn_entity_equal(entity, root) ? TARN_NO_ENTITY : tarn_entity_parent(world, entity);
        unlink_entity(world, entity);
        tarn_map_remove(&world->entities_by_id, tarn_entity_id(world, entity));
        tarn_entity_erase(world, entity);
        entity = next;
    }
    tarn_defer_end(world);
}
