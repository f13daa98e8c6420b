#include "fixture.h"

#include <string.h>

TARN_COMPONENT(Door, "Door",
               .type.fields = (const TarnField[]){TARN_FIELD(Door, speed, ""), TARN_FIELD(Door, key, ""), {0}});

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *own_world(TarnWorld *world) {
    test_defer(destroy_world, world);
    return world;
}

TarnWorld *empty_world(void) {
    return own_world(tarn_world_create(NULL));
}

TarnWorld *world_from(const char *text) {
    TarnError error;
    TarnWorld *world = empty_world();
    assert_ok(tarn_scene_read(world, "a.scene.json", test_quoted(text), strlen(text), &error));
    return world;
}

const char *text_of(TarnWorld *world) {
    TarnBuffer text = tarn_scene_text(world);
    const char *copy = tarn_arena_text(test_arena(), text.data);
    tarn_buffer_free(&text);
    return copy;
}

TarnEntity entity_at(const TarnWorld *world, const char *path) {
    TarnError error;
    TarnEntity entity = tarn_entity_find(world, path, &error);
    assert_ok(!tarn_entity_is_null(entity));
    return entity;
}

static const char *outline_below(const TarnWorld *world, TarnEntity parent) {
    const char *text = "";
    TARN_EACH_CHILD(child, world, parent) {
        text = test_format("%s%s%s", text, text[0] ? " " : "", tarn_entity_name(world, child));
        if (tarn_entity_child_count(world, child) > 0) {
            text = test_format("%s(%s)", text, outline_below(world, child));
        }
    }
    return text;
}

const char *outline(const TarnWorld *world) {
    return outline_below(world, TARN_NO_ENTITY);
}
