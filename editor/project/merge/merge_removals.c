// An instance saves the deletion of an inner entity as an override, so a conflict with it shows among no entities.
#include "project/merge/merge_values.h"

static const TarnJson *override_in(const TarnJson *instance, const char *key) {
    return tarn_json_member(tarn_json_member(instance, "overrides"), key);
}

bool tarn_override_removes(const TarnJson *override) {
    return tarn_json_bool(tarn_json_member(override, "removed"), false);
}

void tarn_merge_find_new_parents(const TarnOutline *base, const TarnOutline *side, TarnMap *parents) {
    for (uint32_t i = 0; i < side->entities.count; i++) {
        const TarnOutlineEntity *entity = &side->entities.items[i];
        if (!tarn_id_is_null(entity->parent) && !tarn_outline_find(side, entity->parent)) {
            const TarnOutlineEntity *original = tarn_outline_find(base, entity->id);
            if (!original || !tarn_json_same(original->json, entity->json)) {
                tarn_map_put(parents, entity->parent, 0);
            }
        }
    }
}

// The removed entity for 0, and then those that went with it.
static const char *removed_key(const TarnJson *removal, uint32_t number) {
    return number == 0 ? removal->key
                       : tarn_json_string(tarn_json_at(tarn_json_member(removal, "with"), number - 1), "");
}

// What the other side does to the removed entities, or NULL.
static const char *objection_to(const TarnJson *removal, const InstanceSides *sides) {
    for (uint32_t i = 0; i <= tarn_json_count(tarn_json_member(removal, "with")); i++) {
        const char *key = removed_key(removal, i);
        const TarnJson *edit = override_in(sides->other, key);
        TarnId source;
        if (edit && !tarn_override_removes(edit) && !tarn_json_same(edit, override_in(sides->base, key))) {
            return i == 0 ? "edits it" : "edits an entity below it";
        }
        if (tarn_id_parse(key, &source) && tarn_map_find(sides->new_parents, tarn_hash_pair(sides->id, source))) {
            return "adds or edits an entity below it";
        }
    }
    return NULL;
}

const TarnJson *tarn_merge_removals(ValueMerge *merge, const InstanceSides *sides) {
    TarnArena *arena = merge->arena;
    const TarnJson *written = tarn_json_member(sides->own, "overrides");
    const TarnJson *overrides = written;
    TARN_JSON_EACH(removal, written) {
        bool is_new = removal->key && tarn_override_removes(removal) &&
                      !tarn_override_removes(override_in(sides->base, removal->key)) &&
                      !tarn_override_removes(override_in(sides->other, removal->key));
        const char *objection = is_new ? objection_to(removal, sides) : NULL;
        if (!objection) {
            continue;
        }
        const TarnJson *kept = tarn_json_new_string(arena, "kept");
        tarn_array_push(&merge->path, *tarn_json_new_string(arena, "overrides"));
        tarn_array_push(&merge->path, *tarn_json_new_string(arena, removal->key));
        tarn_merge_conflict(merge, sides->is_ours ? NULL : kept, sides->is_ours ? kept : NULL,
                            tarn_arena_format(arena, "%s deletes this part of the instance, and %s %s",
                                              sides->is_ours ? "ours" : "theirs", sides->is_ours ? "theirs" : "ours",
                                              objection));
        merge->path.count -= 2;
        for (uint32_t i = 0; i <= tarn_json_count(tarn_json_member(removal, "with")); i++) {
            const TarnJson *original = override_in(sides->base, removed_key(removal, i));
            if (original || i == 0) {
                overrides = tarn_json_with(arena, overrides, removed_key(removal, i), original);
            }
        }
    }
    return overrides == written
               ? sides->own
               : tarn_json_with(arena, sides->own, "overrides", overrides->count > 0 ? overrides : NULL);
}
