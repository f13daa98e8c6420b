#include "scene/overrides.h"

#include "ecs/value.h"
#include "scene/prefab_source.h"
#include "scene/scene_file.h"

#include <string.h>

static bool is_root(const TarnPrefabPlace *place) {
    return place->position == place->source->order.items[0];
}

bool tarn_prefab_locate(TarnWorld *world, TarnEntity entity, TarnPrefabPlace *place, TarnError *error) {
    const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
    TarnEntity root = member ? tarn_entity_by_id(world, member->instance.id) : entity;
    const TarnPrefabInstance *instance = tarn_get(world, root, TarnPrefabInstance);
    const TarnBlueprint *source = instance ? tarn_prefab_source(world, instance->asset, error) : NULL;
    const uint64_t *position =
        source && member ? tarn_map_find(&source->positions, tarn_prefab_member_source(member)) : NULL;
    if (!source || (member && !position)) {
        if (instance && !source) {
            tarn_fail_within(error, "the source of \"%s\" is missing", tarn_entity_name(world, root));
        } else {
            tarn_fail(error, "\"%s\" is not part of an instance of a model or a prefab%s",
                      tarn_entity_name(world, entity), tarn_world_is_playing(world) ? "; in Play, none is" : "");
        }
        return false;
    }
    *place = (TarnPrefabPlace){root, instance->asset, source, position ? (uint32_t)*position : source->order.items[0]};
    tarn_assets_resolve(tarn_world_assets(world), &place->asset);
    return true;
}

static const TarnPart *part_in(const TarnPart *parts, uint32_t count, const TarnComponent *component) {
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].component == component) {
            return &parts[i];
        }
    }
    return NULL;
}

static void list_fields(TarnEntity entity, const TarnPart *own, const TarnPart *inherited, const TarnJson *pins,
                        bool at_root, TarnOverrides *overrides) {
    const TarnComponent *component = own->component;
    if (own->disabled != inherited->disabled) {
        tarn_array_push(overrides,
                        (TarnOverride){.kind = TARN_OVERRIDE_FIELD, .entity = entity, .component = component});
    }
    TARN_EACH_FIELD(field, &component->type) {
        bool is_placement =
            at_root && component == TARN_ID(TarnTransform) && field->offset == offsetof(TarnTransform, position);
        bool pinned = tarn_json_is(tarn_json_member(pins, field->name), TARN_JSON_BOOL);
        if (!is_placement && (pinned || !tarn_field_equal(field, tarn_field_in(field, own->value),
                                                          tarn_field_in(field, inherited->value)))) {
            tarn_array_push(
                overrides,
                (TarnOverride){.kind = TARN_OVERRIDE_FIELD, .entity = entity, .component = component, .field = field});
        }
    }
}

static void list_components(TarnWorld *world, TarnEntity entity, const TarnPrefabPlace *place,
                            TarnOverrides *overrides) {
    TarnArena arena = {0};
    TarnParts inherited = {0};
    tarn_prefab_inherit(place->source, place->position, tarn_entity_id(world, place->root), &arena, &inherited);
    TarnJsonDocument unknown;
    tarn_entity_unknown_data(world, entity, &unknown);
    TarnPart own[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, entity, own);
    for (uint32_t i = 0; i < count; i++) {
        const TarnPart *base = part_in(inherited.items, inherited.count, own[i].component);
        const TarnJson *pins =
            tarn_json_member(tarn_json_member(unknown.root, "components"), own[i].component->type.name);
        if (base) {
            list_fields(entity, &own[i], base, pins, is_root(place), overrides);
        } else if (!tarn_component_is_bookkeeping(own[i].component)) {
            tarn_array_push(
                overrides,
                (TarnOverride){.kind = TARN_OVERRIDE_ADDED_COMPONENT, .entity = entity, .component = own[i].component});
        }
    }
    for (uint32_t i = 0; i < inherited.count; i++) {
        if (!part_in(own, count, inherited.items[i].component)) {
            tarn_array_push(overrides, (TarnOverride){.kind = TARN_OVERRIDE_REMOVED_COMPONENT,
                                                      .entity = entity,
                                                      .component = inherited.items[i].component});
        }
    }
    tarn_json_free(&unknown);
    tarn_parts_release(&inherited);
    tarn_arena_free(&arena);
}

static void list_entity(TarnWorld *world, TarnEntity entity, const TarnPrefabPlace *place, TarnOverrides *overrides) {
    const TarnBlueprintEntity *original = &place->source->entities.items[place->position];
    if (!is_root(place) && strcmp(tarn_entity_name(world, entity), original->name) != 0) {
        tarn_array_push(overrides, (TarnOverride){.kind = TARN_OVERRIDE_NAME, .entity = entity});
    }
    if (!is_root(place) && tarn_entity_is_enabled(world, entity) == original->disabled) {
        tarn_array_push(overrides, (TarnOverride){.kind = TARN_OVERRIDE_ENABLED, .entity = entity});
    }
    list_components(world, entity, place, overrides);
}

void tarn_prefab_list_overrides(TarnWorld *world, TarnEntity entity, bool whole, TarnOverrides *overrides) {
    TarnPrefabPlace place;
    if (!tarn_prefab_locate(world, entity, &place, NULL)) {
        return;
    }
    if (!whole) {
        list_entity(world, entity, &place, overrides);
        return;
    }
    TarnEntity *members = tarn_prefab_members(world, place.root, place.source);
    bool *moved = tarn_prefab_moves(world, place.source, members);
    TarnId instance = tarn_entity_id(world, place.root);
    for (uint32_t i = 0; i < place.source->order.count; i++) {
        place.position = place.source->order.items[i];
        const TarnBlueprintEntity *original = &place.source->entities.items[place.position];
        TarnEntity member = members[place.position];
        if (tarn_entity_is_null(member)) {
            if (!tarn_entity_is_null(members[original->parent])) {
                tarn_array_push(overrides, (TarnOverride){.kind = TARN_OVERRIDE_REMOVED_CHILD,
                                                          .entity = members[original->parent],
                                                          .child_name = original->name});
            }
            continue;
        }
        if (moved[place.position]) {
            tarn_array_push(overrides, (TarnOverride){.kind = TARN_OVERRIDE_MOVED_CHILD,
                                                      .entity = member,
                                                      .child_name = tarn_entity_name(world, member)});
        }
        list_entity(world, member, &place, overrides);
        TARN_EACH_CHILD(child, world, member) {
            const TarnPrefabMember *link = tarn_get(world, child, TarnPrefabMember);
            if (!link || !tarn_id_equal(link->instance.id, instance)) {
                tarn_array_push(overrides, (TarnOverride){.kind = TARN_OVERRIDE_ADDED_CHILD,
                                                          .entity = member,
                                                          .added_child = child,
                                                          .child_name = tarn_entity_name(world, child)});
            }
        }
    }
    tarn_free(moved);
    tarn_free(members);
}

void tarn_prefab_unpin(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const TarnField *field) {
    TarnJsonDocument unknown;
    tarn_entity_unknown_data(world, entity, &unknown);
    const TarnJson *components = tarn_json_member(unknown.root, "components");
    TARN_JSON_EACH(fields, components) {
        const TarnComponent *known = tarn_component_find(fields->key);
        if (!known || (component && known != component) || !tarn_component_has(world, entity, known)) {
            continue;
        }
        TARN_JSON_EACH(pin, fields) {
            const TarnField *pinned =
                pin->key && pin->kind == TARN_JSON_BOOL ? tarn_struct_field(&known->type, pin->key) : NULL;
            if (pinned && (!field || pinned == field)) {
                tarn_entity_forget_unknown(world, entity, fields->key, pin->key);
            }
        }
    }
    tarn_json_free(&unknown);
}

static void revert_component(TarnWorld *world, const TarnOverride *override, const TarnPart *inherited) {
    const TarnComponent *component = override->component;
    if (!inherited) {
        tarn_entity_forget_unknown(world, override->entity, component->type.name, NULL);
        tarn_component_remove(world, override->entity, component);
        return;
    }
    if (override->field) {
        void *value = tarn_struct_new(&component->type, tarn_component_get(world, override->entity, component));
        tarn_field_assign(override->field, tarn_field_in(override->field, value),
                          tarn_field_in(override->field, inherited->value));
        tarn_component_set(world, override->entity, component, value);
        tarn_struct_delete(&component->type, value);
        tarn_prefab_unpin(world, override->entity, component, override->field);
        return;
    }
    if (override->kind == TARN_OVERRIDE_REMOVED_COMPONENT) {
        tarn_component_set(world, override->entity, component, inherited->value);
    }
    tarn_component_set_enabled(world, override->entity, component, !inherited->disabled);
}

void tarn_prefab_revert_override(TarnWorld *world, const TarnOverride *override) {
    TarnPrefabPlace place;
    if (!tarn_prefab_locate(world, override->entity, &place, NULL)) {
        return;
    }
    const TarnBlueprintEntity *original = &place.source->entities.items[place.position];
    if (override->kind == TARN_OVERRIDE_NAME) {
        tarn_entity_set_name(world, override->entity, original->name);
    } else if (override->kind == TARN_OVERRIDE_ENABLED) {
        tarn_entity_set_enabled(world, override->entity, !original->disabled);
    } else if (override->component) {
        TarnArena arena = {0};
        TarnParts inherited = {0};
        tarn_prefab_inherit(place.source, place.position, tarn_entity_id(world, place.root), &arena, &inherited);
        revert_component(world, override, part_in(inherited.items, inherited.count, override->component));
        tarn_parts_release(&inherited);
        tarn_arena_free(&arena);
    }
}

TarnEntity tarn_prefab_replace_instance(TarnWorld *world, TarnEntity root, const TarnBuffer *text, TarnError *error) {
    TarnId id = tarn_entity_id(world, root);
    TarnEntity parent = tarn_entity_parent(world, root);
    TarnEntity before = tarn_entity_next_sibling(world, root);
    tarn_entity_destroy(world, root);
    return tarn_scene_insert(world, text->data, text->size, parent, before, error) ? tarn_entity_by_id(world, id)
                                                                                   : TARN_NO_ENTITY;
}

TarnEntity tarn_prefab_revert_instance(TarnWorld *world, TarnEntity root, TarnError *error) {
    TarnPrefabPlace place;
    if (!tarn_prefab_locate(world, root, &place, error)) {
        return TARN_NO_ENTITY;
    }
    // An entity that was moved out of the instance took its id along. It stays where it is, under a new one.
    for (uint32_t i = 0; i < place.source->entities.count; i++) {
        TarnEntity entity =
            tarn_entity_by_id(world, tarn_prefab_inner_id(place.source, i, tarn_entity_id(world, place.root)));
        if (!tarn_entity_is_null(entity) && !tarn_entity_is_within(world, entity, place.root)) {
            tarn_entity_set_id(world, entity, tarn_world_new_id(world));
        }
    }
    TarnTransform placement = *tarn_get(world, place.root, TarnTransform);
    bool enabled = tarn_entity_is_enabled(world, place.root);
    TarnBuffer text =
        tarn_prefab_instance_text(tarn_entity_id(world, place.root), tarn_entity_name(world, place.root), place.asset);
    TarnEntity reverted = tarn_prefab_replace_instance(world, place.root, &text, error);
    tarn_buffer_free(&text);
    TarnTransform *transform = tarn_write(world, reverted, TarnTransform);
    if (transform) {
        transform->position = placement.position;
        transform->rotation = placement.rotation;
        tarn_entity_set_enabled(world, reverted, enabled);
    }
    return reverted;
}

uint32_t tarn_prefab_levels(TarnWorld *world, TarnEntity entity, TarnAssetRef *levels, uint32_t capacity) {
    TarnPrefabPlace place;
    uint32_t count = 0;
    for (bool found = tarn_prefab_locate(world, entity, &place, NULL); found && count < capacity;) {
        levels[count] = place.asset;
        tarn_assets_resolve(tarn_world_assets(world), &levels[count++]);
        const TarnBlueprintEntity *original = &place.source->entities.items[place.position];
        place.asset = original->origin;
        place.source = tarn_asset_ref_is_null(place.asset) ? NULL : tarn_prefab_source(world, place.asset, NULL);
        const uint64_t *position = place.source ? tarn_map_find(&place.source->positions, original->origin_id) : NULL;
        found = place.source && (position || tarn_id_is_null(original->origin_id));
        place.position = position ? (uint32_t)*position : found ? place.source->order.items[0] : 0;
    }
    return count;
}

static TarnEntity first_below(const TarnWorld *world, TarnEntity root) {
    return tarn_entity_is_null(root) ? tarn_entity_first_child(world, root) : root;
}

bool tarn_prefab_check_nesting(TarnWorld *world, TarnEntity root, TarnAssetRef prefab, TarnError *error) {
    if (!tarn_text_equal(tarn_assets_type_of(tarn_world_assets(world), prefab), tarn_prefab_type.name)) {
        return true;
    }
    TarnMap seen = {0};
    TARN_ARRAY(TarnAssetRef) held = {0};
    for (TarnEntity entity = first_below(world, root); !tarn_entity_is_null(entity);
         entity = tarn_entity_next_in_subtree(world, entity, root)) {
        const TarnPrefabInstance *instance = tarn_get(world, entity, TarnPrefabInstance);
        if (instance && tarn_map_put(&seen, instance->asset.id, 0)) {
            tarn_array_push(&held, instance->asset);
        }
    }
    for (uint32_t i = 0; i < held.count; i++) {
        const TarnBlueprint *source = tarn_prefab_source(world, held.items[i], NULL);
        for (uint32_t j = 0; source && j < source->entities.count; j++) {
            if (tarn_map_put(&seen, source->entities.items[j].origin.id, 0)) {
                tarn_array_push(&held, source->entities.items[j].origin);
            }
        }
    }
    bool contains_itself = tarn_map_find(&seen, prefab.id) != NULL;
    tarn_map_free(&seen);
    tarn_array_free(&held);
    return !contains_itself || tarn_fail(error, "%s would contain itself", prefab.path);
}

typedef struct Redirection {
    const TarnMap *map;
    const TarnId *ids;
    bool clear_others;
    bool writes;
    bool changes;
} Redirection;

static void redirect_reference(const TarnField *field, void *item, void *context) {
    (void)field;
    Redirection *redirection = context;
    TarnEntityRef *reference = item;
    const uint64_t *position = tarn_map_find(redirection->map, reference->id);
    TarnId target = position ? redirection->ids[*position] : redirection->clear_others ? (TarnId){0} : reference->id;
    redirection->changes |= !tarn_id_equal(target, reference->id);
    if (redirection->writes) {
        reference->id = target;
    }
}

void tarn_scene_redirect(TarnWorld *world, TarnEntity root, const TarnMap *map, const TarnId *ids, bool clear_others) {
    for (TarnEntity entity = first_below(world, root); !tarn_entity_is_null(entity);
         entity = tarn_entity_next_in_subtree(world, entity, root)) {
        TarnPart parts[TARN_MAX_COMPONENTS];
        uint32_t count = tarn_entity_parts(world, entity, parts);
        for (uint32_t i = 0; i < count; i++) {
            // It looks first, so that only what does change gets into an undo step.
            Redirection redirection = {.map = map, .ids = ids, .clear_others = clear_others};
            const TarnComponent *component = parts[i].component;
            if (!tarn_component_is_bookkeeping(component)) {
                tarn_struct_visit(&component->type, (void *)parts[i].value, TARN_FIELD_ENTITY, redirect_reference,
                                  &redirection);
            }
            redirection.writes = true;
            if (redirection.changes) {
                tarn_struct_visit(&component->type, tarn_component_write(world, entity, component), TARN_FIELD_ENTITY,
                                  redirect_reference, &redirection);
            }
        }
    }
}
