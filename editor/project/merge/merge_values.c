#include "project/merge/merge_values.h"

#include <string.h>

// Objects with more members than this, such as the overrides of a large model, are searched through a map.
#define SMALL_OBJECT 16

const char *tarn_conflict_subject(TarnArena *arena, const TarnJson *path) {
    const char *subject = "";
    TARN_JSON_EACH(item, path) {
        const char *key = tarn_json_string(item, "");
        if (strcmp(key, "components") != 0 || !tarn_json_next(path, item)) {
            subject = tarn_arena_format(arena, "%s%s%s", subject, subject[0] ? "." : "", key);
        }
    }
    return subject;
}

void tarn_merge_conflict(ValueMerge *merge, const TarnJson *ours, const TarnJson *theirs, const char *cause) {
    TarnArena *arena = merge->arena;
    const TarnJson *path = tarn_json_new(arena, TARN_JSON_ARRAY, merge->path.items, merge->path.count);
    const TarnJson *conflict = tarn_json_with(
        arena, tarn_json_with(arena, tarn_json_with(arena, NULL, "path", path), "ours", ours), "theirs", theirs);
    tarn_array_push(&merge->conflicts, *conflict);
    const char *subject = tarn_conflict_subject(arena, path);
    if (!cause) {
        cause = tarn_arena_format(arena, "ours is %s, theirs is %s",
                                  ours ? tarn_json_brief(arena, ours) : "removed or the default",
                                  theirs ? tarn_json_brief(arena, theirs) : "removed or the default");
    }
    tarn_buffer_format(&merge->result->report, "conflict: %s%s%s%s%s\n", merge->owner ? merge->owner : "",
                       merge->owner ? ": " : "", subject, subject[0] ? ": " : "", cause);
    merge->result->conflict_count++;
}

const TarnJson *tarn_merge_attach_conflicts(ValueMerge *merge, const TarnJson *object) {
    if (merge->conflicts.count == 0) {
        return object;
    }
    const TarnJson *earlier = tarn_json_member(object, TARN_CONFLICTS_KEY);
    TARN_JSON_EACH(conflict, earlier) {
        tarn_array_push(&merge->conflicts, *conflict);
    }
    for (uint32_t i = 0; i < merge->conflicts.count; i++) {
        merge->conflicts.items[i].key = NULL;
    }
    const TarnJson *list = tarn_json_new(merge->arena, TARN_JSON_ARRAY, merge->conflicts.items, merge->conflicts.count);
    merge->conflicts.count = 0;
    return tarn_json_with(merge->arena, object, TARN_CONFLICTS_KEY, list);
}

static const char *key_from_end(const ValueMerge *merge, uint32_t steps) {
    return steps < merge->path.count ? merge->path.items[merge->path.count - 1 - steps].string : "";
}

// A save leaves these out when they are empty, so there being none is no deletion.
static bool is_absent_when_empty(const ValueMerge *merge) {
    const char *key = key_from_end(merge, 0);
    return merge->owner && (strcmp(key, "components") == 0 || strcmp(key, "overrides") == 0 ||
                            strcmp(key, "Transform") == 0 || strcmp(key_from_end(merge, 1), "overrides") == 0);
}

typedef struct Members {
    const TarnJson *object;
    TarnMap positions;
} Members;

static Members index_members(const TarnJson *object) {
    Members members = {.object = tarn_json_is(object, TARN_JSON_OBJECT) ? object : NULL};
    for (uint32_t i = 0; tarn_json_count(members.object) > SMALL_OBJECT && i < object->count; i++) {
        tarn_map_put(&members.positions, tarn_hash_text(object->items[i].key), i);
    }
    return members;
}

static const TarnJson *member_of(const Members *members, const char *key) {
    if (members->positions.count == 0) {
        return tarn_json_member(members->object, key);
    }
    const uint64_t *position = tarn_map_find(&members->positions, tarn_hash_text(key));
    return position ? tarn_json_at(members->object, *position) : NULL;
}

// Members keep our order, and those that only they have come where they have them.
static const TarnJson *merge_members(ValueMerge *merge, const TarnJson *base, const TarnJson *ours,
                                     const TarnJson *theirs) {
    Members sides[] = {index_members(base), index_members(ours), index_members(theirs)};
    TARN_ARRAY(TarnJson) merged = {0};
    uint32_t our_next = 0;
    uint32_t their_next = 0;
    while (our_next < tarn_json_count(ours) || their_next < tarn_json_count(theirs)) {
        const TarnJson *our = tarn_json_at(ours, our_next);
        const TarnJson *their = tarn_json_at(theirs, their_next);
        bool only_theirs = their && !member_of(&sides[1], their->key);
        const char *key = only_theirs ? their->key : our ? our->key : NULL;
        our_next += !only_theirs && our;
        their_next += their && (only_theirs || !our || member_of(&sides[2], our->key));
        if (!key) {
            continue;
        }
        tarn_array_push(&merge->path,
                        (TarnJson){.kind = TARN_JSON_STRING, .string = key, .count = (uint32_t)strlen(key)});
        const TarnJson *value =
            tarn_merge_value(merge, member_of(&sides[0], key), member_of(&sides[1], key), member_of(&sides[2], key));
        merge->path.count--;
        if (value) {
            tarn_array_push(&merged, *value);
            merged.items[merged.count - 1].key = key;
        }
    }
    const TarnJson *object = merged.count > 0 || (ours && theirs)
                                 ? tarn_json_new(merge->arena, TARN_JSON_OBJECT, merged.items, merged.count)
                                 : NULL;
    tarn_array_free(&merged);
    for (size_t i = 0; i < TARN_COUNT(sides); i++) {
        tarn_map_free(&sides[i].positions);
    }
    return object;
}

static bool has_members(const ValueMerge *merge, const TarnJson *value) {
    return value ? value->kind == TARN_JSON_OBJECT && !tarn_json_is_reference(value) : is_absent_when_empty(merge);
}

static bool removes_node(const ValueMerge *merge, const TarnJson *value) {
    return strcmp(key_from_end(merge, 1), "overrides") == 0 && tarn_override_removes(value);
}

const TarnJson *tarn_merge_value(ValueMerge *merge, const TarnJson *base, const TarnJson *ours,
                                 const TarnJson *theirs) {
    if (tarn_json_equal(base, ours)) {
        return theirs;
    }
    if (tarn_json_equal(base, theirs) || tarn_json_equal(ours, theirs)) {
        return ours;
    }
    if (has_members(merge, ours) && has_members(merge, theirs) && !removes_node(merge, ours) &&
        !removes_node(merge, theirs)) {
        return merge_members(merge, base, ours, theirs);
    }
    // An asset that has only moved changes the path beside its id, which is no edit.
    if (tarn_json_same(base, ours)) {
        return theirs;
    }
    if (tarn_json_same(base, theirs) || tarn_json_same(ours, theirs) ||
        (removes_node(merge, ours) && removes_node(merge, theirs))) {
        return ours;
    }
    // A .meta file's hash of its source is only a hint for finding that, and nobody could choose between two.
    TarnId hash;
    if (!merge->owner && merge->path.count == 1 && strcmp(key_from_end(merge, 0), "fingerprint") == 0 &&
        tarn_id_parse(tarn_json_string(ours, ""), &hash)) {
        return ours;
    }
    tarn_merge_conflict(merge, ours, theirs, NULL);
    bool we_deleted =
        removes_node(merge, ours) || (!tarn_json_is(ours, TARN_JSON_OBJECT) && tarn_json_is(theirs, TARN_JSON_OBJECT) &&
                                      !tarn_json_is_reference(theirs));
    return we_deleted ? theirs : ours;
}

static bool merge_scenes(ValueMerge *merge, const TarnJsonDocument *const documents[3], const TarnJson **root,
                         TarnError *error) {
    TarnOutline outlines[3] = {0};
    const TarnJson *rest[3] = {0};
    bool read = true;
    for (int i = 0; i < 3 && read; i++) {
        read = tarn_outline_read(&outlines[i], documents[i], merge->arena, error);
        rest[i] = tarn_json_with(merge->arena, outlines[i].root, "entities", NULL);
    }
    if (read) {
        *root = tarn_merge_value(merge, rest[0], rest[1], rest[2]);
        // What a scene has beside its entities means nothing to the editor, so the report alone tells of it.
        merge->conflicts.count = 0;
        *root = tarn_json_with(merge->arena, *root, "entities",
                               tarn_merge_entities(merge, &outlines[0], &outlines[1], &outlines[2]));
    }
    for (int i = 0; i < 3; i++) {
        tarn_outline_free(&outlines[i]);
    }
    return read;
}

bool tarn_merge(const TarnJsonDocument *base, const TarnJsonDocument *ours, const TarnJsonDocument *theirs,
                TarnMerge *result, TarnError *error) {
    *result = (TarnMerge){0};
    TarnArena arena = {0};
    ValueMerge merge = {.arena = &arena, .result = result};
    const TarnJson *root = NULL;
    bool merged = true;
    if (tarn_is_scene_document(ours) || tarn_is_scene_document(theirs)) {
        merged = merge_scenes(&merge, (const TarnJsonDocument *const[]){base, ours, theirs}, &root, error);
    } else {
        root = tarn_merge_value(&merge, base->root, ours->root, theirs->root);
        root = tarn_json_is(root, TARN_JSON_OBJECT) ? tarn_merge_attach_conflicts(&merge, root) : root;
    }
    if (merged) {
        result->text = tarn_json_file_text(root);
    }
    tarn_array_free(&merge.path);
    tarn_array_free(&merge.conflicts);
    tarn_arena_free(&arena);
    return merged;
}
