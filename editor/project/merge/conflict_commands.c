// Lists the conflicts that a merge left, and settles them.
#include "command/history.h"
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/assets/meta.h"
#include "project/merge/merge.h"
#include "project/merge/outline.h"
#include "project/project.h"
#include "scene/entity_json.h"
#include "scene/scene_file.h"

#include <string.h>
#include <tarn/query.h>

// Larger files are scenes or data, and are not searched for the conflicts of settings and materials.
#define SEARCHED_FILE_SIZE ((uint64_t)1 << 20)

// The entity inside the instance that the conflict is about, if there is one.
static TarnEntity inner_entity(const TarnWorld *world, TarnEntity instance, const TarnJson *path) {
    TarnId source;
    bool is_inner = tarn_text_equal(tarn_json_string(tarn_json_at(path, 0), NULL), "overrides") &&
                    tarn_id_parse(tarn_json_string(tarn_json_at(path, 1), ""), &source);
    return is_inner ? tarn_entity_by_id(world, tarn_hash_pair(tarn_entity_id(world, instance), source))
                    : TARN_NO_ENTITY;
}

static void write_conflicts(TarnCall *call, const TarnJson *owner, const char *file, TarnEntity entity) {
    const TarnJson *conflicts = tarn_json_member(owner, TARN_CONFLICTS_KEY);
    for (uint32_t i = 0; i < tarn_json_count(conflicts); i++) {
        const TarnJson *conflict = &conflicts->items[i];
        const TarnWorld *world = tarn_editor_edited_world(call->editor);
        const TarnJson *path = tarn_json_member(conflict, "path");
        tarn_json_begin_object(call->result, NULL);
        if (file) {
            tarn_json_write_string(call->result, "file", file);
        } else {
            const char *name = tarn_entity_name(world, entity);
            TarnEntity inner = inner_entity(world, entity, path);
            if (!tarn_entity_is_null(inner)) {
                name = tarn_arena_format(&call->arena, "%s/%s", name, tarn_entity_name(world, inner));
                path = tarn_json_new(&call->arena, TARN_JSON_ARRAY, path->items + 2, path->count - 2);
            }
            tarn_json_write_id(call->result, "entity", tarn_entity_id(world, entity));
            tarn_json_write_string(call->result, "name", name);
        }
        tarn_json_write_integer(call->result, "index", i);
        tarn_json_write_string(call->result, "field", tarn_conflict_subject(&call->arena, path));
        TARN_JSON_EACH(side, conflict) {
            if (tarn_text_equal(side->key, "ours") || tarn_text_equal(side->key, "theirs")) {
                tarn_json_write_value(call->result, side->key, side);
            }
        }
        tarn_json_end_object(call->result);
    }
}

static void write_file_conflicts(TarnCall *call, const char *path) {
    const char *file = tarn_path_join(&call->arena, tarn_editor_directory(call->editor), path);
    TarnJsonDocument document = {0};
    TarnBuffer text = {0};
    size_t limit = tarn_text_ends_with(path, TARN_META_SUFFIX) ? TARN_META_MAX_SIZE : SEARCHED_FILE_SIZE;
    if (tarn_file_read(file, limit, &text, NULL) && strstr(text.data, "\"" TARN_CONFLICTS_KEY "\"") &&
        tarn_json_parse_buffer(&document, path, &text, NULL)) {
        write_conflicts(call, document.root, path, TARN_NO_ENTITY);
    }
    tarn_buffer_free(&text);
    tarn_json_free(&document);
}

static void write_all_conflicts(TarnCall *call) {
    TarnWorld *world = tarn_editor_edited_world(call->editor);
    tarn_json_begin_array(call->result, NULL);
    TarnQuery *query = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_READ(TarnUnknownData)}, .include_disabled = true});
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            TarnJsonDocument unknown;
            if (strstr(tarn_string_get(tarn_column(&rows, TarnUnknownData)[i].json), TARN_CONFLICTS_KEY) &&
                tarn_entity_unknown_data(world, rows.entities[i], &unknown)) {
                write_conflicts(call, unknown.root, NULL, rows.entities[i]);
                tarn_json_free(&unknown);
            }
        }
    }
    tarn_query_destroy(query);
    if (tarn_call_bool(call, "files", false)) {
        write_file_conflicts(call, TARN_PROJECT_FILE);
        TarnJsonDocument listing;
        tarn_editor_execute_text(call->editor, "asset.list", NULL, &listing, NULL);
        const TarnJson *assets = tarn_json_member(listing.root, "assets");
        TARN_JSON_EACH(asset, assets) {
            const char *path = tarn_json_string(tarn_json_member(asset, "path"), "");
            if (tarn_text_ends_with_folded(path, ".json") && strcmp(path, TARN_PROJECT_FILE) != 0) {
                write_file_conflicts(call, path);
            }
            write_file_conflicts(call, tarn_arena_format(&call->arena, "%s" TARN_META_SUFFIX, path));
        }
        tarn_json_free(&listing);
    }
    tarn_json_end_array(call->result);
}

static bool list_conflicts(TarnCall *call) {
    TarnJsonWriter *result = call->result;
    TarnJsonWriter all = {0};
    call->result = &all;
    write_all_conflicts(call);
    call->result = result;
    TarnJsonDocument list;
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_json_parse_buffer(&list, "conflicts", &all.text, call->error) &&
                 tarn_call_page(call, tarn_json_count(list.root), &begin, &end);
    tarn_json_begin_array(result, "conflicts");
    for (uint32_t i = begin; i < end; i++) {
        tarn_json_write_value(result, NULL, tarn_json_at(list.root, i));
    }
    tarn_json_end_array(result);
    tarn_json_free(&list);
    return paged;
}

TARN_COMMAND(
    list_conflicts, .name = "conflict.list", .title = "Merge Conflicts", .flags = TARN_COMMAND_READ_ONLY,
    .help = "The conflicts that tarn merge left in the open scene. Result: conflicts, each {entity, name, "
            "index, field, ours, theirs}; a side that is absent deleted it.",
    .parameters = {
        TARN_PARAMETER("files", BOOL,
                       "Also those of the project file, of .meta files and of JSON assets that are no scenes, with "
                       "\"file\" in place of the entity."),
        TARN_PAGING_PARAMETERS});

static const char *const sides[] = {"ours", "theirs", NULL};

// Whether one side deleted an entity inside an instance, which the merge has kept.
static bool is_about_deletion(const TarnJson *conflict) {
    const TarnJson *path = tarn_json_member(conflict, "path");
    return tarn_json_count(path) == 2 && tarn_text_equal(tarn_json_string(&path->items[0], NULL), "overrides") &&
           (tarn_json_is(tarn_json_member(conflict, "ours"), TARN_JSON_STRING) ||
            tarn_json_is(tarn_json_member(conflict, "theirs"), TARN_JSON_STRING));
}

// The owner with the chosen value and without that conflict; NULL if the choice deletes it.
static bool settle(TarnCall *call, const TarnJson **owner, const TarnJson **conflict) {
    TarnArena *arena = &call->arena;
    const TarnJson *conflicts = tarn_json_member(*owner, TARN_CONFLICTS_KEY);
    int64_t index = tarn_call_integer(call, "index", 0);
    *conflict = tarn_json_at(conflicts, (size_t)index);
    if (!*conflict) {
        return tarn_call_reject(call, "there is no such conflict; conflict.list lists them");
    }
    TarnJson *others = tarn_json_new(arena, TARN_JSON_ARRAY, conflicts->items, conflicts->count);
    others->count--;
    memmove((TarnJson *)others->items + index, others->items + index + 1,
            (size_t)(others->count - index) * sizeof(TarnJson));
    *owner = tarn_json_with(arena, *owner, TARN_CONFLICTS_KEY, others->count > 0 ? others : NULL);
    const TarnJson *path = tarn_json_member(*conflict, "path");
    const TarnJson *value = tarn_json_member(*conflict, tarn_call_string(call, "take", ""));
    if (is_about_deletion(*conflict)) {
        return true;
    }
    *owner = tarn_json_count(path) > 0 ? tarn_json_with_path(arena, *owner, path, 0, value) : value ? *owner : NULL;
    return true;
}

static const char *file_of_call(TarnCall *call) {
    const char *given = tarn_call_string(call, "file", "");
    if (strcmp(given, TARN_PROJECT_FILE) == 0) {
        return given;
    }
    const char *suffix = tarn_text_ends_with(given, TARN_META_SUFFIX) ? TARN_META_SUFFIX : "";
    const char *asset =
        tarn_call_subject(call, tarn_arena_copy(&call->arena, given, strlen(given) - strlen(suffix)), false);
    return asset ? tarn_arena_format(&call->arena, "%s%s", asset, suffix) : NULL;
}

static bool resolve_in_file(TarnCall *call) {
    const char *path = file_of_call(call);
    TarnJsonDocument document = {0};
    bool resolved =
        path && tarn_json_parse_file(&document, tarn_path_join(&call->arena, tarn_editor_directory(call->editor), path),
                                     call->error);
    const TarnJson *root = document.root;
    const TarnJson *conflict = NULL;
    if (resolved && settle(call, &root, &conflict)) {
        TarnBuffer text = tarn_json_file_text(root ? root : tarn_json_with(&call->arena, NULL, "", NULL));
        resolved = tarn_step_rewrite(call->editor, path, &text, call->error);
        tarn_buffer_free(&text);
    }
    tarn_json_free(&document);
    return resolved && conflict;
}

// The choice is made in the scene's text, where a conflict's path leads, and the world is then made to match that.
static bool become(TarnCall *call, const TarnJson *scene) {
    TarnBuffer text = tarn_json_file_text(scene);
    TarnWorld *wanted = tarn_world_create(&(TarnWorldDescription){.assets = tarn_editor_assets(call->editor)});
    bool became = tarn_scene_insert(wanted, text.data, text.size, TARN_NO_ENTITY, TARN_NO_ENTITY, call->error);
    TarnSnapshot *snapshot = became ? tarn_snapshot_scene(wanted) : NULL;
    became = became && tarn_snapshot_restore(snapshot, call->world, call->error);
    tarn_snapshot_destroy(snapshot);
    tarn_world_destroy(wanted);
    tarn_buffer_free(&text);
    return became;
}

static bool resolve_in_scene(TarnCall *call, const TarnJson *scene) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    const TarnJson *listed = tarn_json_member(scene, "entities");
    TarnJson *entities = tarn_json_new(&call->arena, TARN_JSON_ARRAY, listed->items, listed->count);
    TarnJson *items = (TarnJson *)entities->items;
    TarnIdText id = tarn_id_text(tarn_entity_id(call->world, entity));
    uint32_t position = 0;
    while (position < entities->count && strcmp(tarn_json_member(&items[position], "id")->string, id.text) != 0) {
        position++;
    }
    const TarnJson *settled = tarn_json_at(entities, position);
    const TarnJson *conflict = NULL;
    if (!settle(call, &settled, &conflict)) {
        return false;
    }
    if (!settled) {
        tarn_entity_destroy(call->world, entity);
        return true;
    }
    items[position] = *settled;
    const TarnJson *also = tarn_call_option(call, "take", 0) == 1 ? tarn_json_member(conflict, "also") : NULL;
    for (uint32_t i = 0; also && i < entities->count; i++) {
        const TarnJson *parent = tarn_json_member(also, tarn_json_string(tarn_json_member(&items[i], "id"), ""));
        if (parent) {
            items[i] = *tarn_json_with(&call->arena, &items[i], "parent", parent);
        }
    }
    TarnId inner = tarn_entity_id(call->world, inner_entity(call->world, entity, tarn_json_member(conflict, "path")));
    bool became = become(call, tarn_json_with(&call->arena, scene, "entities", entities));
    if (became && is_about_deletion(conflict) && !tarn_json_member(conflict, tarn_call_string(call, "take", ""))) {
        tarn_entity_destroy(call->world, tarn_entity_by_id(call->world, inner));
    }
    return became;
}

static bool resolve_conflict(TarnCall *call) {
    if (!tarn_call_json(call, "entity") == !tarn_call_json(call, "file")) {
        return tarn_call_reject(call, "conflict.resolve needs either \"entity\" or \"file\"");
    }
    if (tarn_call_json(call, "file")) {
        return resolve_in_file(call);
    }
    TarnBuffer text = tarn_scene_text(call->world);
    TarnJsonDocument scene;
    bool resolved =
        tarn_json_parse_buffer(&scene, "the open scene", &text, call->error) && resolve_in_scene(call, scene.root);
    tarn_json_free(&scene);
    return resolved;
}

TARN_COMMAND(resolve_conflict, .name = "conflict.resolve", .title = "Resolve Conflict", .flags = TARN_COMMAND_UNDOABLE,
             .unavailable = tarn_unless_editing, .help = "Settles a merge conflict by taking one side.",
             .parameters = {TARN_REQUIRED("take", STRING, "The side.", .options = sides),
                            TARN_PARAMETER("entity", ENTITY, "The entity that has the conflict."),
                            TARN_PARAMETER("file", STRING, "Or the file that has it."),
                            TARN_PARAMETER("index", INTEGER, "Which of its conflicts; the default is the first.",
                                           .max = INFINITY)});
