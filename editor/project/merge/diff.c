#include "project/merge/merge_values.h"

#include <string.h>

// A path shows this many names, so that a deep scene does not give long lines.
#define PATH_NAMES 6
#define SHORT_ID 6

typedef struct Diff {
    TarnArena arena;
    TarnBuffer *lines;
    const char *owner;
    bool is_inner; // the owner is inside an instance
    TARN_ARRAY(TarnJson) path;
} Diff;

static const char *path_of(Diff *diff, const TarnOutline *outline, const TarnOutlineEntity *entity) {
    const char *path = "";
    for (int i = 0; entity && i < PATH_NAMES; i++, entity = tarn_outline_find(outline, entity->parent)) {
        path = tarn_arena_format(&diff->arena, "/%s%s", tarn_outline_name(entity), path);
    }
    return entity ? tarn_arena_format(&diff->arena, "...%s", path) : path[0] ? path : "the top";
}

static void compare_values(Diff *diff, const TarnJson *before, const TarnJson *after);

static void compare_member(Diff *diff, const char *key, const TarnJson *before, const TarnJson *after) {
    tarn_array_push(&diff->path, (TarnJson){.kind = TARN_JSON_STRING, .string = key, .count = (uint32_t)strlen(key)});
    compare_values(diff, before, after);
    diff->path.count--;
}

static bool has_members(const TarnJson *value) {
    return tarn_json_is(value, TARN_JSON_OBJECT) && !tarn_json_is_reference(value);
}

// Only the prefab knows the names inside an instance, so this gives the start of the id that it has there.
static void compare_overrides(Diff *diff, const TarnJson *before, const TarnJson *after) {
    const char *key = diff->path.items[1].string;
    Diff inner = {.lines = diff->lines,
                  .is_inner = true,
                  .owner = tarn_arena_format(
                      &diff->arena, "%sinner entity %.*s: ", diff->owner,
                      (int)tarn_utf8_valid_prefix(key, strlen(key) < SHORT_ID ? strlen(key) : SHORT_ID), key)};
    if (tarn_override_removes(before) != tarn_override_removes(after)) {
        tarn_buffer_format(diff->lines, "%s%s\n", inner.owner,
                           tarn_override_removes(after) ? "removed" : "brought back");
    }
    if (!tarn_override_removes(after)) {
        compare_values(&inner, tarn_override_removes(before) ? NULL : before, after);
    }
    tarn_array_free(&inner.path);
    tarn_arena_free(&inner.arena);
}

static void compare_values(Diff *diff, const TarnJson *before, const TarnJson *after) {
    if (tarn_json_same(before, after)) {
        return;
    }
    if (diff->owner[0] && !diff->is_inner && diff->path.count == 2 &&
        strcmp(diff->path.items[0].string, "overrides") == 0) {
        compare_overrides(diff, before, after);
        return;
    }
    const char *outer = diff->path.count >= 2 ? diff->path.items[diff->path.count - 2].string : "";
    bool is_component =
        strcmp(outer, "components") == 0 && strcmp(diff->path.items[diff->path.count - 1].string, "Transform") != 0;
    const char *subject = tarn_conflict_subject(
        &diff->arena, tarn_json_new(&diff->arena, TARN_JSON_ARRAY, diff->path.items, diff->path.count));
    // In an instance, a component that is not named is inherited.
    bool is_inherited = diff->is_inner && (!before || !after) && (has_members(before) || has_members(after));
    if (is_component && !is_inherited && has_members(before) != has_members(after)) {
        tarn_buffer_format(diff->lines, "%s%s %s%s%s\n", diff->owner, has_members(after) ? "added" : "removed", subject,
                           tarn_json_count(after) > 0 ? " " : "",
                           tarn_json_count(after) > 0 ? tarn_json_brief(&diff->arena, after) : "");
    } else if ((!before || has_members(before)) && (!after || has_members(after))) {
        TARN_JSON_EACH(member, before) {
            compare_member(diff, member->key, member, tarn_json_member(after, member->key));
        }
        TARN_JSON_EACH(member, after) {
            if (!tarn_json_member(before, member->key)) {
                compare_member(diff, member->key, NULL, member);
            }
        }
    } else {
        const char *absent = diff->is_inner ? "the prefab's" : "its default";
        tarn_buffer_format(diff->lines, "%s%s changed from %s to %s\n", diff->owner, subject,
                           before ? tarn_json_brief(&diff->arena, before) : absent,
                           after ? tarn_json_brief(&diff->arena, after) : absent);
    }
}

static void list_missing(Diff *diff, const TarnOutline *outline, const TarnOutline *other, const char *verb) {
    for (uint32_t i = 0; i < outline->entities.count; i++) {
        const TarnOutlineEntity *entity = &outline->entities.items[i];
        bool is_move = tarn_json_bool(tarn_json_member(entity->json, "moved"), false);
        if (!tarn_outline_find(other, entity->id) && is_move) {
            tarn_buffer_format(diff->lines, "%s a move of \"%s\" within its instance\n", verb,
                               tarn_outline_name(entity));
        } else if (!tarn_outline_find(other, entity->id)) {
            tarn_buffer_format(diff->lines, "%s %s\n", verb, path_of(diff, outline, entity));
        }
        tarn_arena_reset(&diff->arena);
    }
}

static void compare_entities(Diff *diff, const TarnOutline *before, const TarnOutline *after) {
    // For each parent, the old position of its last child so far; UINT64_MAX once a new order has been reported.
    TarnMap last_child = {0};
    for (uint32_t i = 0; i < after->entities.count; i++) {
        const TarnOutlineEntity *new = &after->entities.items[i];
        const TarnOutlineEntity *old = tarn_outline_find(before, new->id);
        if (!old) {
            continue;
        }
        tarn_arena_reset(&diff->arena);
        TarnId key = tarn_hash_pair(new->parent, new->parent);
        const uint64_t *last = tarn_map_find(&last_child, key);
        uint64_t position = (uint64_t)(old - before->entities.items);
        if (!tarn_id_equal(old->parent, new->parent)) {
            tarn_buffer_format(diff->lines, "Moved %s to %s\n", path_of(diff, before, old),
                               path_of(diff, after, tarn_outline_find(after, new->parent)));
        } else if (!last || *last != UINT64_MAX) {
            if (last && *last > position) {
                tarn_buffer_format(diff->lines, "Reordered the children of %s\n",
                                   path_of(diff, after, tarn_outline_find(after, new->parent)));
            }
            tarn_map_put(&last_child, key, last && *last > position ? UINT64_MAX : position);
        }
        if (tarn_json_same(old->json, new->json)) {
            continue;
        }
        if (strcmp(tarn_outline_name(old), tarn_outline_name(new)) != 0) {
            tarn_buffer_format(diff->lines, "Renamed %s to \"%s\"\n", path_of(diff, before, old),
                               tarn_outline_name(new));
        }
        diff->owner = tarn_arena_format(&diff->arena, "%s: ", path_of(diff, after, new));
        compare_values(
            diff, tarn_json_with(&diff->arena, tarn_json_with(&diff->arena, old->json, "name", NULL), "parent", NULL),
            tarn_json_with(&diff->arena, tarn_json_with(&diff->arena, new->json, "name", NULL), "parent", NULL));
    }
    tarn_map_free(&last_child);
}

bool tarn_diff(const TarnJsonDocument *before, const TarnJsonDocument *after, TarnBuffer *lines, TarnError *error) {
    Diff diff = {.lines = lines, .owner = ""};
    TarnArena arena = {0};
    TarnOutline old = {0};
    TarnOutline new = {0};
    bool are_scenes = tarn_is_scene_document(before) || tarn_is_scene_document(after);
    bool read = !are_scenes ||
                (tarn_outline_read(&old, before, &arena, error) && tarn_outline_read(&new, after, &arena, error));
    if (read && are_scenes) {
        list_missing(&diff, &old, &new, "Removed");
        list_missing(&diff, &new, &old, "Added");
        compare_entities(&diff, &old, &new);
    } else if (read) {
        compare_values(&diff, before->root, after->root);
    }
    tarn_outline_free(&old);
    tarn_outline_free(&new);
    tarn_array_free(&diff.path);
    tarn_arena_free(&diff.arena);
    tarn_arena_free(&arena);
    return read;
}
