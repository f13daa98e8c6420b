#include "command/history.h"
#include "ecs/value.h"
#include "project/assets/file_steps.h"
#include "project/prefabs/authoring.h"
#include "scene/prefab_source.h"

#define SCOPE_PARAMETERS                                                                                               \
    TARN_REQUIRED("entity", ENTITY,                                                                                    \
                  "An instance's root, for the whole instance, or an entity inside it, for that one alone."),          \
        TARN_PARAMETER("type", COMPONENT, "Only this component of the entity."),                                       \
        TARN_PARAMETER("field", STRING, "Only this field of that component.")

static bool create_prefab(TarnCall *call) {
    const char *path = tarn_call_new_asset_path(call, tarn_call_string(call, "path", ""));
    if (!path) {
        return false;
    }
    if (!tarn_text_ends_with_folded(path, ".prefab.json")) {
        return tarn_call_reject(
            call, "path: a prefab's name ends in .prefab.json, as in assets/door.prefab.json, and \"%s\" does not",
            path);
    }
    TarnEntity entity = tarn_call_entity(call, "entity");
    TarnAssetRef asset;
    if (!tarn_prefab_create(call->editor, entity, path, &asset, call->error)) {
        return false;
    }
    tarn_json_write_id(call->result, "id", asset.id);
    tarn_json_write_string(call->result, "path", asset.path);
    tarn_json_write_id(call->result, "entity", tarn_entity_id(call->world, entity));
    return true;
}

TARN_COMMAND(create_prefab, .name = "prefab.create", .title = "Create Prefab", .flags = TARN_COMMAND_UNDOABLE,
             .unavailable = tarn_unless_editing,
             .help = "Saves a subtree as a prefab, and makes it an instance of that. Of an instance, this makes a "
                     "variant. The root keeps its id; those below it get new ones, and references follow. Result: the "
                     "prefab's id and path, and entity.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "The top of the subtree."),
                            TARN_REQUIRED("path", STRING, "A new file, such as assets/door.prefab.json.")});

typedef struct Scope {
    TarnPrefabPlace place;
    bool whole_instance;
    TarnOverrides overrides;
} Scope;

// The overrides that "entity", "type" and "field" stand for. Free them after a failure too.
static bool read_scope(TarnCall *call, Scope *scope) {
    *scope = (Scope){0};
    TarnEntity entity = tarn_call_entity(call, "entity");
    const TarnComponent *component = tarn_call_component(call, "type");
    const char *name = tarn_call_string(call, "field", NULL);
    if (name && !component) {
        return tarn_call_reject(call, "field: name its component with \"type\"");
    }
    const TarnField *field = name ? tarn_struct_lookup(&component->type, name, call->error) : NULL;
    if (name && !field) {
        return tarn_call_reject(call, NULL);
    }
    if (!tarn_prefab_locate(call->world, entity, &scope->place, call->error)) {
        return false;
    }
    scope->whole_instance = !component && tarn_entity_equal(entity, scope->place.root);
    tarn_prefab_list_overrides(call->world, entity, scope->whole_instance, &scope->overrides);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scope->overrides.count; i++) {
        TarnOverride override = scope->overrides.items[i];
        if (field && override.component == component && override.kind != TARN_OVERRIDE_FIELD) {
            return tarn_fail(call->error, "the instance has %s the whole of %s, so leave \"field\" out",
                             override.kind == TARN_OVERRIDE_ADDED_COMPONENT ? "added" : "removed",
                             component->type.name);
        }
        if (!component || (override.component == component && (!field || override.field == field))) {
            scope->overrides.items[kept++] = override;
        }
    }
    scope->overrides.count = kept;
    return true;
}

static bool check_level(TarnCall *call, const Scope *scope, TarnAssetRef level) {
    TarnAssetRef levels[TARN_PREFAB_MAX_NESTING];
    uint32_t count = tarn_prefab_levels(call->world, tarn_call_entity(call, "entity"), levels, TARN_COUNT(levels));
    const char *names = "";
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_id_equal(levels[i].id, level.id)) {
            return i == 0 || !scope->whole_instance ||
                   tarn_call_reject(call,
                                    "to: a whole instance applies to its own prefab, %s; name a component to go deeper",
                                    levels[0].path);
        }
        names = tarn_arena_format(&call->arena, "%s%s%s", names, i > 0 ? ", " : "", levels[i].path);
    }
    return tarn_call_reject(call, "to: this entity does not come from %s, but from %s", level.path, names);
}

static bool apply(TarnCall *call) {
    Scope scope;
    bool applied = read_scope(call, &scope);
    TarnAssetRef level = tarn_call_json(call, "to") ? tarn_call_asset(call, "to") : scope.place.asset;
    applied = applied && check_level(call, &scope, level) &&
              (scope.whole_instance ? tarn_prefab_apply_instance(call->editor, scope.place.root, call->error)
                                    : tarn_prefab_apply_overrides(call->editor, &scope.overrides, level, call->error));
    tarn_array_free(&scope.overrides);
    return applied;
}

TARN_COMMAND(
    apply, .name = "prefab.apply", .title = "Apply to Prefab", .flags = TARN_COMMAND_UNDOABLE,
    .unavailable = tarn_unless_editing,
    .help = "Moves overrides into the prefab's file, so that all its instances get them. References to the scene stay "
            "overrides, and so does the rotation of a whole instance.",
    .parameters = {
        SCOPE_PARAMETERS,
        TARN_PARAMETER(
            "to", ASSET,
            "A prefab nested in the instance's own, which is the default; prefab.overrides lists the levels.")});

static bool revert(TarnCall *call) {
    Scope scope;
    bool reverted = read_scope(call, &scope);
    if (reverted && scope.whole_instance) {
        reverted = !tarn_entity_is_null(tarn_prefab_revert_instance(call->world, scope.place.root, call->error));
    }
    for (uint32_t i = 0; reverted && !scope.whole_instance && i < scope.overrides.count; i++) {
        tarn_prefab_revert_override(call->world, &scope.overrides.items[i]);
    }
    tarn_array_free(&scope.overrides);
    return reverted;
}

TARN_COMMAND(revert, .name = "prefab.revert", .title = "Revert to Prefab", .flags = TARN_COMMAND_UNDOABLE,
             .unavailable = tarn_unless_editing,
             .help = "Drops overrides. A whole instance loses its added children and gets its removed ones back, and "
                     "keeps its name, position and rotation.",
             .parameters = {SCOPE_PARAMETERS});

static void write_override(TarnCall *call, const TarnOverride *override) {
    static const char *const kinds[] = {"field",   "added_component", "removed_component", "name",
                                        "enabled", "added_child",     "removed_child",     "moved_child"};
    tarn_json_begin_object(call->result, NULL);
    tarn_json_write_string(call->result, "kind", kinds[override->kind]);
    tarn_json_write_id(call->result, "entity", tarn_entity_id(call->world, override->entity));
    if (override->component) {
        tarn_json_write_string(call->result, "type", override->component->type.name);
    }
    if (override->kind == TARN_OVERRIDE_FIELD) {
        tarn_json_write_string(call->result, "field", override->field ? override->field->name : TARN_ENABLED_KEY);
    }
    if (override->child_name) {
        tarn_json_write_string(call->result, "child", override->child_name);
    }
    tarn_json_end_object(call->result);
}

static bool list_overrides(TarnCall *call) {
    Scope scope;
    uint32_t begin = 0;
    uint32_t end = 0;
    bool listed = read_scope(call, &scope) && tarn_call_page(call, scope.overrides.count, &begin, &end);
    tarn_json_begin_array(call->result, "overrides");
    for (uint32_t i = begin; i < end && i < scope.overrides.count; i++) {
        write_override(call, &scope.overrides.items[i]);
    }
    tarn_json_end_array(call->result);
    TarnAssetRef levels[TARN_PREFAB_MAX_NESTING];
    uint32_t count = tarn_prefab_levels(call->world, tarn_call_entity(call, "entity"), levels, TARN_COUNT(levels));
    tarn_json_begin_array(call->result, "levels");
    for (uint32_t i = 0; i < count; i++) {
        tarn_json_write_string(call->result, NULL, levels[i].path);
    }
    tarn_json_end_array(call->result);
    tarn_array_free(&scope.overrides);
    return listed;
}

TARN_COMMAND(list_overrides, .name = "prefab.overrides", .title = "Overrides", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: overrides, each {kind, entity} with type, field or child where they apply, and levels, "
                     "the files that the entity comes from, outermost first.",
             .parameters = {SCOPE_PARAMETERS, TARN_PAGING_PARAMETERS});
