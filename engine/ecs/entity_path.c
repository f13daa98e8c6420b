// Finds an entity from its id or its path of names.
#include "ecs/world.h"

#include <string.h>

// An entity whose path is the start of the wanted one.
typedef struct Candidate {
    TarnEntity entity;
    const char *rest;
} Candidate;

static bool fail_not_found(const TarnWorld *world, const char *path, Candidate furthest, TarnError *error) {
    TarnArena arena = {0};
    TarnSuggestion suggestion = {.typed = tarn_arena_copy(&arena, furthest.rest, strcspn(furthest.rest, "/"))};
    TARN_EACH_CHILD(child, world, furthest.entity) {
        tarn_suggestion_offer(&suggestion, tarn_entity_name(world, child));
    }
    if (tarn_entity_is_null(furthest.entity)) {
        tarn_fail(error, "there is no entity \"%.200s\": no root is named \"%.100s\"%s", path, suggestion.typed,
                  suggestion.hint);
    } else {
        tarn_fail(error, "there is no entity \"%.200s\": \"%.100s\" has no child \"%.100s\"%s", path,
                  tarn_entity_name(world, furthest.entity), suggestion.typed, suggestion.hint);
    }
    tarn_arena_free(&arena);
    return false;
}

// Names may repeat among siblings, and may hold slashes, so several branches can match the start of a path.
static TarnEntity find_by_path(const TarnWorld *world, const char *path, TarnError *error) {
    TARN_ARRAY(Candidate) open = {0};
    Candidate furthest = {TARN_NO_ENTITY, path + (path[0] == '/')};
    TarnEntity found[2] = {0};
    uint32_t found_count = 0;
    tarn_array_push(&open, furthest);
    while (open.count > 0) {
        Candidate candidate = open.items[--open.count];
        furthest = candidate.rest > furthest.rest ? candidate : furthest;
        TARN_EACH_CHILD(child, world, candidate.entity) {
            const char *name = tarn_entity_name(world, child);
            if (!tarn_text_starts_with(candidate.rest, name)) {
                continue;
            }
            const char *after = candidate.rest + strlen(name);
            if (*after == '/') {
                tarn_array_push(&open, (Candidate){child, after + 1});
            } else if (*after == '\0') {
                found[found_count > 0] = child;
                found_count++;
            }
        }
    }
    tarn_array_free(&open);
    if (found_count == 1) {
        return found[0];
    }
    if (found_count == 0) {
        fail_not_found(world, path, furthest, error);
    } else {
        tarn_fail(error, "the path \"%.200s\" is ambiguous: it fits %u entities, such as %s and %s; use an id", path,
                  found_count, tarn_id_text(tarn_entity_id(world, found[0])).text,
                  tarn_id_text(tarn_entity_id(world, found[1])).text);
    }
    return TARN_NO_ENTITY;
}

TarnEntity tarn_entity_find(const TarnWorld *world, const char *id_or_path, TarnError *error) {
    TarnId id;
    if (!tarn_id_parse(id_or_path, &id)) {
        return find_by_path(world, id_or_path ? id_or_path : "", error);
    }
    TarnEntity entity = tarn_entity_by_id(world, id);
    if (tarn_entity_is_null(entity)) {
        tarn_fail(error, "there is no entity with the id %s", id_or_path);
    }
    return entity;
}
