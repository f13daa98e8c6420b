// A prefab is changed by opening it in a world of its own, a stage, and saving that.
#include "project/prefabs/authoring.h"

#include "ecs/value.h"
#include "project/assets/file_steps.h"
#include "scene/prefab_source.h"
#include "scene/scene_file.h"
#include "scene/snapshot.h"

// From ids in one world to ids in another.
typedef struct IdMap {
    TarnMap positions;
    TARN_ARRAY(TarnId) ids;
} IdMap;

static void map_id(IdMap *map, TarnId from, TarnId to) {
    tarn_map_put(&map->positions, from, map->ids.count);
    tarn_array_push(&map->ids, to);
}

static TarnId mapped(const IdMap *map, TarnId from) {
    const uint64_t *position = tarn_map_find(&map->positions, from);
    return position && map->ids.items ? map->ids.items[*position] : (TarnId){0};
}

static void free_map(IdMap *map) {
    tarn_map_free(&map->positions);
    tarn_array_free(&map->ids);
}

static TarnWorld *create_stage(const TarnEditor *editor) {
    return tarn_world_create(&(TarnWorldDescription){.assets = tarn_editor_assets(editor)});
}

static bool copy_subtree(TarnWorld *from, TarnEntity root, TarnWorld *to, TarnEntity parent, TarnEntity before,
                         TarnError *error) {
    TarnJsonWriter json = {0};
    tarn_scene_copy(&json, NULL, from, &root, 1);
    bool copied = tarn_scene_insert(to, json.text.data, json.text.size, parent, before, error);
    tarn_buffer_free(&json.text);
    return copied;
}

// Makes the entity a part of the instance, with its present id as its id in the source.
static void make_member(TarnWorld *world, TarnEntity entity, TarnId instance, IdMap *renamed) {
    TarnId id = tarn_entity_id(world, entity);
    map_id(renamed, id, tarn_hash_pair(instance, id));
    tarn_entity_set_id(world, entity, tarn_hash_pair(instance, id));
    tarn_remove(world, entity, TarnPrefabInstance);
    // Unknown data and pins have gone into the prefab.
    tarn_remove(world, entity, TarnUnknownData);
    tarn_set(world, entity, TarnPrefabMember, {{instance}, (int64_t)id.high, (int64_t)id.low});
}

static bool write_new_prefab(TarnEditor *editor, TarnEntity root, const char *path, TarnError *error) {
    TarnWorld *world = tarn_editor_edited_world(editor);
    TarnWorld *stage = create_stage(editor);
    bool written = copy_subtree(world, root, stage, TARN_NO_ENTITY, TARN_NO_ENTITY, error);
    if (written) {
        // A prefab cannot refer to the scene; such references stay with the instance, as overrides.
        IdMap inside = {0};
        TARN_EACH_IN_SCENE(entity, stage) {
            map_id(&inside, tarn_entity_id(stage, entity), tarn_entity_id(stage, entity));
        }
        tarn_scene_redirect(stage, TARN_NO_ENTITY, &inside.positions, inside.ids.items, true);
        free_map(&inside);
        TarnEntity top = tarn_entity_first_child(stage, TARN_NO_ENTITY);
        tarn_write(stage, top, TarnTransform)->position = tarn_vec3(0, 0, 0);
        tarn_entity_set_enabled(stage, top, true);
        TarnBuffer text = tarn_scene_text(stage);
        written = tarn_step_create_file(editor, path, &text, error);
        tarn_buffer_free(&text);
    }
    tarn_world_destroy(stage);
    return written;
}

bool tarn_prefab_create(TarnEditor *editor, TarnEntity root, const char *path, TarnAssetRef *asset, TarnError *error) {
    TarnWorld *world = tarn_editor_edited_world(editor);
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        const TarnPrefabInstance *instance = tarn_get(world, entity, TarnPrefabInstance);
        if (instance && instance->missing) {
            return tarn_fail(error, "the source of \"%s\" is missing; restore it first",
                             tarn_entity_name(world, entity));
        }
    }
    if (tarn_has(world, root, TarnPrefabMember)) {
        tarn_prefab_unlink(world, root);
    }
    if (!write_new_prefab(editor, root, path, error)) {
        return false;
    }
    *asset = (TarnAssetRef){.path = tarn_text_intern(path)};
    tarn_assets_resolve(tarn_editor_assets(editor), asset);
    if (!tarn_prefab_source(world, *asset, error)) {
        return false;
    }

    IdMap renamed = {0};
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        if (!tarn_entity_equal(entity, root)) {
            make_member(world, entity, tarn_entity_id(world, root), &renamed);
        }
    }
    tarn_remove(world, root, TarnUnknownData);
    tarn_set(world, root, TarnPrefabInstance, {.asset = *asset});
    tarn_scene_redirect(world, TARN_NO_ENTITY, &renamed.positions, renamed.ids.items, false);
    free_map(&renamed);
    return true;
}

// A prefab opened beside one of its instances.
typedef struct Stage {
    TarnWorld *world;
    TarnAssetRef asset;
    TarnBuffer text_before;
    IdMap from_instance;
} Stage;

static bool open_stage(Stage *stage, TarnEditor *editor, TarnWorld *world, const TarnPrefabPlace *place,
                       TarnError *error) {
    *stage = (Stage){.world = create_stage(editor), .asset = place->asset};
    TarnAssets *assets = tarn_editor_assets(editor);
    if (!tarn_text_equal(tarn_assets_type_of(assets, place->asset), tarn_prefab_type.name)) {
        return tarn_fail(
            error,
            "%s is a model, which is read-only; prefab.create makes a prefab of this instance, with its overrides",
            place->asset.path);
    }
    const TarnBuffer *text = tarn_asset_require(assets, place->asset, &tarn_prefab_type, error);
    if (!text || !tarn_scene_read(stage->world, place->asset.path, text->data, text->size, error)) {
        return false;
    }
    stage->text_before = tarn_scene_text(stage->world);
    for (uint32_t i = 0; i < place->source->entities.count; i++) {
        map_id(&stage->from_instance, tarn_prefab_inner_id(place->source, i, tarn_entity_id(world, place->root)),
               place->source->entities.items[i].id);
    }
    return true;
}

// Saves it if `succeeded` and it has changed. Returns whether all went well.
static bool close_stage(Stage *stage, TarnEditor *editor, bool succeeded, TarnError *error) {
    TarnBuffer text = succeeded ? tarn_scene_text(stage->world) : (TarnBuffer){0};
    if (succeeded && !tarn_text_equal(text.data, stage->text_before.data)) {
        succeeded = tarn_step_rewrite(editor, stage->asset.path, &text, error);
    }
    tarn_buffer_free(&text);
    tarn_buffer_free(&stage->text_before);
    free_map(&stage->from_instance);
    tarn_world_destroy(stage->world);
    return succeeded;
}

static TarnEntity counterpart(const Stage *stage, const TarnWorld *world, TarnEntity entity) {
    return tarn_entity_by_id(stage->world, mapped(&stage->from_instance, tarn_entity_id(world, entity)));
}

typedef struct Translation {
    const IdMap *map;
    bool leaves_prefab;
} Translation;

static void translate_reference(const TarnField *field, void *item, void *context) {
    (void)field;
    Translation *translation = context;
    TarnEntityRef *reference = item;
    TarnId inside = mapped(translation->map, reference->id);
    translation->leaves_prefab |= tarn_id_is_null(inside) && !tarn_id_is_null(reference->id);
    reference->id = inside;
}

// Returns false, with null in their place, if the field has references to what the prefab does not hold.
static bool copy_field(const Stage *stage, const TarnField *field, void *to, const void *from) {
    TarnStruct one_field = {.fields = (const TarnField[]){*field, {0}}};
    Translation translation = {.map = &stage->from_instance};
    tarn_field_assign(field, tarn_field_in(field, to), tarn_field_in(field, from));
    tarn_struct_visit(&one_field, to, TARN_FIELD_ENTITY, translate_reference, &translation);
    return !translation.leaves_prefab;
}

// Returns whether the prefab now has all of it. A field that it cannot take stays as it was.
static bool copy_override(const Stage *stage, const TarnWorld *world, const TarnOverride *override, TarnEntity target) {
    const TarnComponent *component = override->component;
    bool whole = true;
    if (override->kind == TARN_OVERRIDE_NAME) {
        tarn_entity_set_name(stage->world, target, tarn_entity_name(world, override->entity));
    } else if (override->kind == TARN_OVERRIDE_ENABLED) {
        tarn_entity_set_enabled(stage->world, target, tarn_entity_is_enabled(world, override->entity));
    } else if (override->kind == TARN_OVERRIDE_REMOVED_COMPONENT) {
        tarn_entity_forget_unknown(stage->world, target, component->type.name, NULL);
        tarn_component_remove(stage->world, target, component);
    } else {
        void *value = tarn_struct_new(&component->type, tarn_component_get(stage->world, target, component));
        TARN_EACH_FIELD(field, &component->type) {
            if (override->kind == TARN_OVERRIDE_ADDED_COMPONENT || field == override->field) {
                whole &= copy_field(stage, field, value, tarn_component_get(world, override->entity, component));
            }
        }
        if (whole || !override->field) {
            tarn_component_set(stage->world, target, component, value);
        }
        if (!override->field) {
            tarn_component_set_enabled(stage->world, target, component,
                                       tarn_component_is_enabled(world, override->entity, component));
        }
        tarn_struct_delete(&component->type, value);
    }
    return whole;
}

static bool apply_in(TarnEditor *editor, TarnWorld *world, const TarnOverrides *overrides, TarnAssetRef level,
                     TarnError *error);

// In the stage the changes are overrides of a nested instance, and move on down in the same way.
static bool apply_deeper(TarnEditor *editor, const Stage *stage, TarnEntity target, const TarnOverrides *moved,
                         TarnAssetRef level, TarnError *error) {
    TarnOverrides present = {0};
    TarnOverrides wanted = {0};
    tarn_prefab_list_overrides(stage->world, target, false, &present);
    for (uint32_t i = 0; i < present.count; i++) {
        const TarnOverride *candidate = &present.items[i];
        bool is_wanted = false;
        for (uint32_t j = 0; j < moved->count; j++) {
            const TarnOverride *override = &moved->items[j];
            bool both_fields = candidate->kind == TARN_OVERRIDE_FIELD && override->kind == TARN_OVERRIDE_FIELD;
            is_wanted |= candidate->component == override->component &&
                         (both_fields ? candidate->field == override->field
                                      : candidate->component || candidate->kind == override->kind);
        }
        if (is_wanted) {
            tarn_array_push(&wanted, *candidate);
        }
    }
    bool applied = apply_in(editor, stage->world, &wanted, level, error);
    tarn_array_free(&present);
    tarn_array_free(&wanted);
    return applied;
}

// What has gone into the prefab is reverted here. It comes back by inheritance once the instance follows the new file.
static bool apply_in(TarnEditor *editor, TarnWorld *world, const TarnOverrides *overrides, TarnAssetRef level,
                     TarnError *error) {
    if (overrides->count == 0) {
        return true;
    }
    TarnEntity entity = overrides->items[0].entity;
    TarnPrefabPlace place;
    if (!tarn_prefab_locate(world, entity, &place, error)) {
        return false;
    }
    Stage stage;
    bool applied = open_stage(&stage, editor, world, &place, error);
    TarnEntity target = applied ? counterpart(&stage, world, entity) : TARN_NO_ENTITY;
    if (applied && tarn_entity_is_null(target)) {
        applied = tarn_fail(error, "%s has no one root that could take this; give it one", place.asset.path);
    }
    TarnOverrides moved = {0};
    for (uint32_t i = 0; applied && i < overrides->count; i++) {
        const TarnOverride *override = &overrides->items[i];
        if (copy_override(&stage, world, override, target)) {
            tarn_array_push(&moved, *override);
        } else if (override->field && overrides->count == 1) {
            applied = tarn_fail(error, "%s.%s refers to an entity outside %s, so it can only be an override",
                                override->component->type.name, override->field->name, place.asset.path);
        }
    }
    applied = applied &&
              (tarn_id_equal(level.id, place.asset.id) || apply_deeper(editor, &stage, target, &moved, level, error));
    applied = close_stage(&stage, editor, applied, error);
    for (uint32_t i = 0; applied && i < moved.count; i++) {
        tarn_prefab_revert_override(world, &moved.items[i]);
    }
    tarn_array_free(&moved);
    return applied;
}

bool tarn_prefab_apply_overrides(TarnEditor *editor, const TarnOverrides *overrides, TarnAssetRef level,
                                 TarnError *error) {
    return apply_in(editor, tarn_editor_edited_world(editor), overrides, level, error);
}

static bool is_member_of(const TarnWorld *world, TarnEntity entity, TarnId instance) {
    const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
    return member && tarn_id_equal(member->instance.id, instance);
}

static bool map_added_subtree(Stage *stage, const TarnWorld *world, TarnEntity top, TarnId instance, TarnError *error) {
    TARN_EACH_IN_SUBTREE(entity, world, top) {
        TarnId id = tarn_entity_id(world, entity);
        if (!tarn_map_find(&stage->from_instance.positions, id)) {
            map_id(&stage->from_instance, id, id);
        } else if (!is_member_of(world, entity, instance)) {
            return tarn_fail(error, "\"%s\" has been outside the instance; put a duplicate in its place, or revert it",
                             tarn_entity_name(world, entity));
        }
    }
    return true;
}

// Each goes under the stage's root for now. It may hold entities of the instance, of which the stage then has two.
static bool copy_added_children(Stage *stage, TarnWorld *world, TarnEntity root, TarnError *error) {
    TarnId instance = tarn_entity_id(world, root);
    TarnEntityList tops = {0};
    bool copied = true;
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        TarnId id = tarn_entity_id(world, entity);
        bool is_added = !tarn_entity_equal(entity, root) && !is_member_of(world, entity, instance);
        if (copied && is_added && !tarn_id_equal(mapped(&stage->from_instance, id), id)) {
            tarn_array_push(&tops, entity);
            copied = map_added_subtree(stage, world, entity, instance, error);
        }
    }
    for (uint32_t i = 0; copied && i < tops.count; i++) {
        copied =
            tarn_prefab_check_nesting(world, tops.items[i], stage->asset, error) &&
            copy_subtree(world, tops.items[i], stage->world, counterpart(stage, world, root), TARN_NO_ENTITY, error);
        if (copied) {
            tarn_scene_redirect(stage->world, counterpart(stage, world, tops.items[i]), &stage->from_instance.positions,
                                stage->from_instance.ids.items, true);
        }
    }
    tarn_array_free(&tops);
    return copied;
}

// Gives the stage the instance's tree. Parents come first, so no step makes a cycle.
static bool copy_places(const Stage *stage, const TarnWorld *world, TarnEntity root, TarnError *error) {
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        TarnEntity target = counterpart(stage, world, entity);
        if (!tarn_entity_equal(entity, root) && !tarn_entity_is_null(target) &&
            !tarn_entity_set_parent(stage->world, target, counterpart(stage, world, tarn_entity_parent(world, entity)),
                                    TARN_NO_ENTITY, error)) {
            return false;
        }
    }
    return true;
}

static bool copy_instance(Stage *stage, TarnWorld *world, const TarnPrefabPlace *place, const TarnOverrides *overrides,
                          TarnError *error) {
    if (!copy_added_children(stage, world, place->root, error) || !copy_places(stage, world, place->root, error)) {
        return false;
    }
    TarnEntity *members = tarn_prefab_members(world, place->root, place->source);
    for (uint32_t i = 0; i < place->source->entities.count; i++) {
        // What the instance has removed goes, and so does the second copy of what it has moved.
        TarnId id =
            tarn_entity_is_null(members[i]) ? place->source->entities.items[i].id : tarn_entity_id(world, members[i]);
        if (!tarn_entity_equal(members[i], place->root)) {
            tarn_entity_destroy(stage->world, tarn_entity_by_id(stage->world, id));
        }
    }
    tarn_free(members);
    for (uint32_t i = 0; i < overrides->count; i++) {
        const TarnOverride *override = &overrides->items[i];
        bool is_placement = tarn_entity_equal(override->entity, place->root) &&
                            override->component == TARN_ID(TarnTransform) && override->field &&
                            override->field->type == TARN_FIELD_QUAT;
        TarnEntity target = counterpart(stage, world, override->entity);
        if (override->kind < TARN_OVERRIDE_ADDED_CHILD && !is_placement && !tarn_entity_is_null(target)) {
            copy_override(stage, world, override, target);
        }
    }
    return true;
}

// The instance as it is, written against the new file: all that is left are the overrides that could not move.
static bool write_remainder(TarnEditor *editor, TarnWorld *world, TarnEntity root, const TarnOverrides *overrides,
                            IdMap *renamed, TarnJsonWriter *text, TarnError *error) {
    TarnWorld *copy = create_stage(editor);
    TarnSnapshot snapshot = {0};
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        tarn_snapshot_capture(&snapshot, world, tarn_entity_id(world, entity));
    }
    bool copied = tarn_snapshot_restore(&snapshot, copy, error);
    tarn_snapshot_release(&snapshot);
    TarnId instance = tarn_entity_id(world, root);
    for (uint32_t i = 0; i < overrides->count; i++) {
        tarn_prefab_unpin(copy, tarn_entity_by_id(copy, tarn_entity_id(world, overrides->items[i].entity)), NULL, NULL);
        TarnEntity added = tarn_entity_by_id(copy, tarn_entity_id(world, overrides->items[i].added_child));
        TARN_EACH_IN_SUBTREE(entity, copy, added) {
            if (!is_member_of(copy, entity, instance)) {
                make_member(copy, entity, instance, renamed);
            }
        }
    }
    tarn_scene_redirect(copy, TARN_NO_ENTITY, &renamed->positions, renamed->ids.items, false);
    tarn_scene_copy(text, NULL, copy, (TarnEntity[]){tarn_entity_by_id(copy, instance)}, 1);
    tarn_world_destroy(copy);
    return copied;
}

bool tarn_prefab_apply_instance(TarnEditor *editor, TarnEntity root, TarnError *error) {
    TarnWorld *world = tarn_editor_edited_world(editor);
    TarnPrefabPlace place;
    if (!tarn_prefab_locate(world, root, &place, error)) {
        return false;
    }
    TarnOverrides overrides = {0};
    tarn_prefab_list_overrides(world, root, true, &overrides);
    Stage stage;
    bool applied =
        open_stage(&stage, editor, world, &place, error) && copy_instance(&stage, world, &place, &overrides, error);
    applied = close_stage(&stage, editor, applied, error);

    IdMap renamed = {0};
    TarnJsonWriter remainder = {0};
    if (applied && overrides.count > 0) {
        applied = write_remainder(editor, world, root, &overrides, &renamed, &remainder, error) &&
                  !tarn_entity_is_null(tarn_prefab_replace_instance(world, root, &remainder.text, error));
        tarn_scene_redirect(world, TARN_NO_ENTITY, &renamed.positions, renamed.ids.items, false);
    }
    tarn_buffer_free(&remainder.text);
    free_map(&renamed);
    tarn_array_free(&overrides);
    return applied;
}
