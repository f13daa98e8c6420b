// Finds what a command changed under a preview, takes that back out of the scene, and makes keys of it.
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/document_edit.h"
#include "tools/animation/scene_pose.h"

#include <tarn/animation.h>

// A gizmo that turns an entity also rewrites its position, with rounding errors.
#define NOISE 1e-5f

typedef struct Recorder {
    TarnScenePose *pose;
    TarnWorld *world;
    TarnEntity root;
    TarnKeyedClip *clip;
    TarnArena arena;
    TarnError *error;
} Recorder;

typedef struct Change {
    const char *name;
    TarnKeyedField field;
    TarnKeyedValue value;
} Change;

typedef TARN_ARRAY(Change) Changes;

static bool list_fields(TarnKeyableFields *fields, TarnArena *arena, const char *prefix, const TarnField *field,
                        const void *value, const void *other) {
    TarnField item = *field;
    item.list = false;
    const TarnAnyList one = {.items = tarn_field_in(field, value), .count = 1};
    const TarnAnyList other_one = {.items = other ? tarn_field_in(field, other) : NULL, .count = other != NULL};
    const TarnAnyList *own = field->list ? (const TarnAnyList *)one.items : &one;
    const TarnAnyList *others = field->list && other ? (const TarnAnyList *)other_one.items : &other_one;
    bool is_whole = others->count <= own->count;
    for (uint32_t i = 0; i < own->count; i++) {
        const char *name = field->list ? tarn_arena_format(arena, "%s%s.%u", prefix, field->name, i)
                                       : tarn_arena_format(arena, "%s%s", prefix, field->name);
        size_t offset = i * tarn_field_item_size(field);
        TarnKeyableField found = {name, item, own->items + offset, i < others->count ? others->items + offset : NULL};
        if (field->type != TARN_FIELD_STRUCT) {
            tarn_array_push(fields, found);
            continue;
        }
        TARN_EACH_FIELD(inner, field->structure) {
            is_whole &=
                list_fields(fields, arena, tarn_arena_format(arena, "%s.", name), inner, found.value, found.other);
        }
    }
    return is_whole;
}

bool tarn_list_keyable_fields(TarnKeyableFields *fields, TarnArena *arena, const TarnField *field, const void *value,
                              const void *other) {
    return list_fields(fields, arena, "", field, value, other);
}

static void note_entity(TarnWatcher *watcher, TarnEntity entity, bool created) {
    TarnScenePose *pose = (TarnScenePose *)watcher;
    TarnWorld *world = tarn_editor_edited_world(pose->editor);
    TarnEntity root = tarn_entity_by_id(world, pose->root);
    if (!pose->is_laid || created || tarn_entity_is_null(root) || !tarn_entity_is_within(world, entity, root) ||
        !tarn_map_put(&pose->edited_ids, tarn_entity_id(world, entity), 0)) {
        return;
    }
    TarnEditedEntity edited = {.entity = entity, .enabled = tarn_entity_is_enabled(world, entity)};
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, entity, parts);
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_component_is_public(parts[i].component)) {
            const TarnStruct *type = &parts[i].component->type;
            parts[i].value = type->size > 0 ? tarn_struct_new(type, parts[i].value) : NULL;
            tarn_array_push(&edited.parts, parts[i]);
        }
    }
    tarn_array_push(&pose->edited, edited);
}

void tarn_recording_begin(TarnScenePose *pose) {
    pose->watcher.notify = note_entity;
    tarn_world_watch(tarn_editor_edited_world(pose->editor), &pose->watcher);
}

// `field` is NULL for a switch.
static bool is_covered(const TarnScenePose *pose, TarnEntity entity, const TarnComponent *component,
                       const TarnField *field) {
    for (uint32_t i = 0; i < pose->covered.count; i++) {
        const TarnCoveredField *covered = &pose->covered.items[i];
        if (tarn_entity_equal(covered->entity, entity) && covered->field.component == component &&
            covered->field.steps[0] == field) {
            return true;
        }
    }
    return false;
}

static bool is_recorded(const TarnScenePose *pose, TarnEntity entity, const TarnComponent *component,
                        const TarnField *field) {
    return (pose->records && component != TARN_ID(TarnAnimator)) || is_covered(pose, entity, component, field);
}

static bool part_differs(const TarnKeyableField *field, uint32_t part) {
    float now = ((const float *)field->value)[part];
    return !field->other || fabsf(now - ((const float *)field->other)[part]) > NOISE * tarn_max(1, fabsf(now));
}

static bool differs(const TarnKeyableField *field) {
    uint32_t count = tarn_field_float_count(&field->item);
    bool found = count <= 1 && (!field->other || !tarn_field_equal(&field->item, field->value, field->other));
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        found |= part_differs(field, i);
    }
    return found;
}

static void add_change(Recorder *recorder, Changes *changes, TarnEntity entity, const char *component,
                       const char *name) {
    Change change = {.name = name};
    if (tarn_keyed_field_find(&change.field, component, name, NULL) &&
        tarn_keyed_field_read(&change.field, recorder->world, recorder->root, entity, &change.value)) {
        tarn_array_push(changes, change);
    }
}

// A vector of which the clip keys single parts goes on being keyed part by part.
static bool add_part_changes(Recorder *recorder, Changes *changes, TarnEntity entity, const char *path,
                             const char *component, const TarnKeyableField *field) {
    uint32_t count = tarn_field_float_count(&field->item);
    const char *names[4];
    bool has_part = false;
    for (uint32_t i = 0; i < count; i++) {
        names[i] = tarn_arena_format(&recorder->arena, "%s.%c", field->name,
                                     (field->item.type == TARN_FIELD_COLOR ? "rgba" : "xyzw")[i]);
        TarnKeyedTrack track = {.path = {path}, .component = {component}, .field = {names[i]}};
        has_part |= tarn_clip_track(recorder->clip, tarn_track_identity(&track)) != NULL;
    }
    for (uint32_t i = 0; has_part && i < count; i++) {
        if (part_differs(field, i)) {
            add_change(recorder, changes, entity, component, names[i]);
        }
    }
    return has_part;
}

// The scene is as it was by now, so a new track can start from there.
static void key_changes(Recorder *recorder, Changes *changes, TarnEntity entity, const char *path,
                        const char *component) {
    float time = tarn_clip_tidy_time(recorder->clip, recorder->pose->time);
    for (uint32_t i = 0; i < changes->count; i++) {
        Change *change = &changes->items[i];
        TarnKeyedTrack *track = tarn_clip_add_track(recorder->clip, path, component, change->name);
        TarnKeyedValue first;
        if (track->keys.count == 0 &&
            tarn_keyed_field_read(&change->field, recorder->world, recorder->root, entity, &first)) {
            tarn_track_set_value(track, &change->field, 0, &first);
            tarn_string_set(&first.text, NULL);
        }
        tarn_track_set_value(track, &change->field, time, &change->value);
        tarn_string_set(&change->value.text, NULL);
    }
    tarn_array_free(changes);
}

static const char *path_to(Recorder *recorder, TarnEntity entity) {
    TarnBuffer path = {0};
    bool found = tarn_track_path(recorder->world, recorder->root, entity, &path, recorder->error);
    const char *text = found ? tarn_arena_text(&recorder->arena, tarn_buffer_text(&path)) : NULL;
    tarn_buffer_free(&path);
    return text;
}

static bool record_switch(Recorder *recorder, TarnEntity entity, const TarnComponent *component, bool was_on) {
    bool is_on = component ? tarn_component_is_enabled(recorder->world, entity, component)
                           : tarn_entity_is_enabled(recorder->world, entity);
    if (is_on == was_on || !is_recorded(recorder->pose, entity, component, NULL)) {
        return true;
    }
    const char *path = path_to(recorder, entity);
    const char *type = component ? component->type.name : "";
    Changes changes = {0};
    if (path) {
        add_change(recorder, &changes, entity, type, component ? TARN_ENABLED_KEY : "enabled");
        tarn_keyed_field_write(&changes.items[0].field, recorder->world, recorder->root, entity,
                               &(TarnKeyedValue){.numbers.x = was_on});
        key_changes(recorder, &changes, entity, path, type);
    }
    return path != NULL;
}

static bool record_field(Recorder *recorder, TarnEntity entity, const TarnPart *before, const TarnField *field) {
    const TarnComponent *component = before->component;
    const void *now = tarn_component_get(recorder->world, entity, component);
    if (tarn_field_equal(field, tarn_field_in(field, now), tarn_field_in(field, before->value)) ||
        !is_recorded(recorder->pose, entity, component, field)) {
        return true;
    }
    TarnKeyableFields fields = {0};
    if (!tarn_list_keyable_fields(&fields, &recorder->arena, field, now, before->value)) {
        tarn_array_free(&fields);
        return !is_covered(recorder->pose, entity, component, field) ||
               tarn_fail(recorder->error, "the previewed clip keys %s; end the preview to remove an item", field->name);
    }
    const char *path = path_to(recorder, entity);
    Changes changes = {0};
    for (uint32_t i = 0; path && i < fields.count; i++) {
        if (differs(&fields.items[i]) &&
            !add_part_changes(recorder, &changes, entity, path, component->type.name, &fields.items[i])) {
            add_change(recorder, &changes, entity, component->type.name, fields.items[i].name);
        }
    }
    tarn_array_free(&fields);
    tarn_field_assign(field, tarn_field_in(field, tarn_component_write(recorder->world, entity, component)),
                      tarn_field_in(field, before->value));
    key_changes(recorder, &changes, entity, path, component->type.name);
    return path != NULL;
}

static bool record_entity(Recorder *recorder, const TarnEditedEntity *edited) {
    bool recorded = record_switch(recorder, edited->entity, NULL, edited->enabled);
    for (uint32_t i = 0; recorded && i < edited->parts.count; i++) {
        const TarnPart *part = &edited->parts.items[i];
        if (tarn_component_has(recorder->world, edited->entity, part->component)) {
            recorded = record_switch(recorder, edited->entity, part->component, !part->disabled);
            TARN_EACH_FIELD(field, &part->component->type) {
                recorded = recorded && record_field(recorder, edited->entity, part, field);
            }
        }
    }
    return recorded;
}

static bool record(TarnScenePose *pose, TarnError *error) {
    Recorder recorder = {.pose = pose, .world = tarn_editor_edited_world(pose->editor), .error = error};
    recorder.root = tarn_entity_by_id(recorder.world, pose->root);
    recorder.clip = tarn_document_edit_begin(pose->editor, pose->clip, &tarn_animation_type, error);
    if (!recorder.clip) {
        return !pose->records;
    }
    bool recorded = true;
    for (uint32_t i = 0; recorded && i < pose->edited.count; i++) {
        recorded = !tarn_entity_is_alive(recorder.world, pose->edited.items[i].entity) ||
                   record_entity(&recorder, &pose->edited.items[i]);
    }
    tarn_arena_free(&recorder.arena);
    return tarn_document_edit_end(pose->editor, pose->clip, &tarn_animation_type, recorder.clip, recorded, error);
}

bool tarn_recording_end(TarnEditor *editor, bool succeeded, TarnError *error) {
    TarnScenePose *pose = tarn_scene_pose(editor);
    tarn_world_unwatch(tarn_editor_edited_world(editor), &pose->watcher);
    succeeded = succeeded && (pose->edited.count == 0 || record(pose, error));
    while (pose->edited.count > 0) {
        TarnEditedEntity *edited = &pose->edited.items[--pose->edited.count];
        for (uint32_t i = 0; i < edited->parts.count; i++) {
            if (edited->parts.items[i].value) {
                tarn_struct_delete(&edited->parts.items[i].component->type, (void *)edited->parts.items[i].value);
            }
        }
        tarn_array_free(&edited->parts);
    }
    tarn_map_free(&pose->edited_ids);
    return succeeded;
}
