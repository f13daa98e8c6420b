// Finding entities, and the camera.
#include "render/placed.h"

#include "core/text.h"

#include <tarn/game.h>
#include <tarn/hierarchy.h>
#include <tarn/input.h>

static const TarnField tags_fields[] = {TARN_LIST_FIELD(TarnTags, tags, "Any words, such as enemy."), {0}};

TARN_COMPONENT(TarnTags, "Tags", .type.help = "Words by which scripts find this entity.", .type.fields = tags_fields,
               .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

TarnEntity tarn_game_find(TarnWorld *world, const char *name, TarnEntity within) {
    for (TarnEntity entity = tarn_entity_first_child(world, within); !tarn_entity_is_null(entity);
         entity = tarn_entity_next_in_subtree(world, entity, within)) {
        if (tarn_text_equal(tarn_entity_name(world, entity), name)) {
            return entity;
        }
    }
    return TARN_NO_ENTITY;
}

TarnEntity tarn_game_find_with(TarnWorld *world, const TarnComponent *component) {
    TarnQuery *query = tarn_query_create(world, &(TarnQueryDescription){.terms = {{component, 0}}});
    TarnRows rows = tarn_query_rows(query);
    TarnEntity found = TARN_NO_ENTITY;
    if (tarn_rows_next(&rows)) {
        found = rows.entities[0];
        tarn_rows_stop(&rows);
    }
    tarn_query_destroy(query);
    return found;
}

uint32_t tarn_game_count_with(TarnWorld *world, const TarnComponent *component) {
    TarnQuery *query = tarn_query_create(world, &(TarnQueryDescription){.terms = {{component, 0}}});
    uint32_t count = tarn_query_count(query);
    tarn_query_destroy(query);
    return count;
}

static bool holds(const TarnTags *tags, const char *tag) {
    for (uint32_t i = 0; tags && i < tags->tags.count; i++) {
        if (tarn_text_equal(tarn_string_get(tags->tags.items[i]), tag)) {
            return true;
        }
    }
    return false;
}

uint32_t tarn_game_find_tagged(TarnWorld *world, const char *tag, TarnEntity *entities, uint32_t capacity) {
    uint32_t count = 0;
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnTags)); tarn_rows_next(&rows);) {
        const TarnTags *tags = tarn_column(&rows, TarnTags);
        for (uint32_t i = 0; i < rows.count; i++) {
            if (holds(&tags[i], tag) && count++ < capacity) {
                entities[count - 1] = rows.entities[i];
            }
        }
    }
    return count;
}

bool tarn_entity_has_tag(const TarnWorld *world, TarnEntity entity, const char *tag) {
    return holds(tarn_enabled(world, entity, TarnTags), tag);
}

void tarn_entity_set_tag(TarnWorld *world, TarnEntity entity, const char *tag, bool present) {
    TarnTags *tags = present ? tarn_add(world, entity, TarnTags) : tarn_write(world, entity, TarnTags);
    if (tags && present && !holds(tags, tag)) {
        tarn_array_push(&tags->tags, (TarnString){0});
        tarn_string_set(&tags->tags.items[tags->tags.count - 1], tag);
    }
    for (uint32_t i = tags && !present ? tags->tags.count : 0; i > 0; i--) {
        if (tarn_text_equal(tarn_string_get(tags->tags.items[i - 1]), tag)) {
            tarn_string_set(&tags->tags.items[i - 1], NULL);
            tarn_array_remove(&tags->tags, i - 1);
        }
    }
}

bool tarn_game_set_camera(TarnWorld *world, TarnEntity camera, TarnError *error) {
    if (!tarn_has(world, camera, TarnCamera)) {
        return tarn_fail(error, "\"%s\" has no Camera", tarn_entity_name(world, camera));
    }
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnCamera)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            tarn_write(world, rows.entities[i], TarnCamera)->active = false;
        }
    }
    tarn_write(world, camera, TarnCamera)->active = true;
    return true;
}

bool tarn_game_world_to_screen(TarnWorld *world, TarnVec3 position, TarnVec2 *point) {
    TarnEntity camera = tarn_camera_active(world);
    return !tarn_entity_is_null(camera) &&
           tarn_camera_project(world, camera, position, tarn_input_view_size(world), point);
}

bool tarn_game_screen_ray(TarnWorld *world, TarnVec2 point, TarnRay *ray) {
    TarnEntity camera = tarn_camera_active(world);
    if (!tarn_entity_is_null(camera)) {
        *ray = tarn_camera_ray(world, camera, point, tarn_input_view_size(world));
    }
    return !tarn_entity_is_null(camera);
}
