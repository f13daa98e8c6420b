#include "project/merge/outline.h"

#include "core/json_writer.h"
#include "ecs/migration.h"
#include "scene/scene_file.h"

#include <string.h>

bool tarn_json_same(const TarnJson *a, const TarnJson *b) {
    if (tarn_json_is_reference(a) && tarn_json_is_reference(b)) {
        return tarn_json_equal(tarn_json_member(a, "id"), tarn_json_member(b, "id")) &&
               tarn_json_equal(tarn_json_member(a, "part"), tarn_json_member(b, "part"));
    }
    if (!a || !b || a->kind != b->kind || tarn_json_count(a) == 0 || a->count != b->count) {
        return tarn_json_equal(a, b);
    }
    for (uint32_t i = 0; i < a->count; i++) {
        const TarnJson *other = &b->items[i];
        if (a->kind == TARN_JSON_OBJECT && strcmp(a->items[i].key, other->key) != 0) {
            other = tarn_json_member(b, a->items[i].key);
        }
        if (!tarn_json_same(&a->items[i], other)) {
            return false;
        }
    }
    return true;
}

bool tarn_is_scene_document(const TarnJsonDocument *document) {
    return tarn_json_is(tarn_json_member(document->root, "entities"), TARN_JSON_ARRAY);
}

const TarnOutlineEntity *tarn_outline_find(const TarnOutline *outline, TarnId id) {
    const uint64_t *position = tarn_map_find(&outline->positions, id);
    return position ? &outline->entities.items[*position] : NULL;
}

const char *tarn_outline_name(const TarnOutlineEntity *entity) {
    return entity ? tarn_json_string(tarn_json_member(entity->json, "name"), "") : "";
}

static const TarnJson *with_id(TarnArena *arena, const TarnJson *json, const char *key, TarnId id) {
    const TarnJson *written = tarn_json_member(json, key);
    bool is_canonical =
        tarn_id_is_null(id) ? !written : tarn_text_equal(tarn_json_string(written, NULL), tarn_id_text(id).text);
    return is_canonical ? json : tarn_json_with(arena, json, key, tarn_json_new_id(arena, id));
}

static bool resolve_parents(TarnOutline *outline, const TarnJsonDocument *document, TarnArena *arena,
                            TarnError *error) {
    TarnMap names = {0};
    bool resolved = true;
    for (uint32_t i = 0; i < outline->entities.count && resolved; i++) {
        TarnOutlineEntity *entity = &outline->entities.items[i];
        const TarnJson *written = tarn_json_member(entity->json, "parent");
        const char *parent = tarn_json_string(written, "");
        if (parent[0] && !tarn_id_parse(parent, &entity->parent)) {
            for (uint32_t j = names.count > 0 ? outline->entities.count : 0; j < outline->entities.count; j++) {
                TarnId key = tarn_hash_text(tarn_outline_name(&outline->entities.items[j]));
                if (!tarn_map_put(&names, key, j)) {
                    tarn_map_put(&names, key, UINT64_MAX);
                }
            }
            const uint64_t *position = tarn_map_find(&names, tarn_hash_text(parent));
            resolved = (position && *position != UINT64_MAX) ||
                       tarn_json_fail(document, written, error, "no one entity is named \"%s\"", parent);
            entity->parent = position && resolved ? outline->entities.items[*position].id : (TarnId){0};
        }
        entity->json = with_id(arena, with_id(arena, entity->json, "id", entity->id), "parent", entity->parent);
    }
    tarn_map_free(&names);
    return resolved;
}

bool tarn_outline_read(TarnOutline *outline, const TarnJsonDocument *document, TarnArena *arena, TarnError *error) {
    *outline = (TarnOutline){0};
    if (!document->root) {
        return true;
    }
    outline->root = tarn_document_upgrade(document, "scene", TARN_SCENE_VERSION, arena, error);
    if (!outline->root) {
        return false;
    }
    const TarnJson *entities = tarn_json_member(outline->root, "entities");
    if (!tarn_json_is(entities, TARN_JSON_ARRAY)) {
        return tarn_json_fail(document, document->root, error, "a scene needs a list named \"entities\"");
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        TarnOutlineEntity entity = {.json = &entities->items[i]};
        if (!tarn_scene_read_id(document, entity.json, i, &entity.id, error)) {
            return false;
        }
        if (!tarn_map_put(&outline->positions, entity.id, i)) {
            return tarn_json_fail(document, entity.json, error,
                                  "duplicate id %s; open and save the scene to give this entity its own",
                                  tarn_id_text(entity.id).text);
        }
        tarn_array_push(&outline->entities, entity);
    }
    return resolve_parents(outline, document, arena, error);
}

void tarn_outline_free(TarnOutline *outline) {
    tarn_array_free(&outline->entities);
    tarn_map_free(&outline->positions);
}
