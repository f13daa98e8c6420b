#include "stage.h"

#include "ecs/module.h"
#include "game/start.h"

#include <string.h>

static TarnScriptSource sources[16];
static uint32_t source_count;

static void forget_scripts(void *unused) {
    (void)unused;
    source_count = 0;
    tarn_scripts_clear();
    tarn_script_set_limits(TARN_SCRIPT_SECONDS, TARN_SCRIPT_MEMORY);
}

void script(const char *name, const char *text) {
    const char *path = test_format("scripts/%s.lua", name);
    test_defer(forget_scripts, NULL);
    uint32_t position = 0;
    while (position < source_count && strcmp(sources[position].path, path) != 0) {
        position++;
    }
    source_count += position == source_count;
    sources[position] =
        text ? (TarnScriptSource){.path = path, .text = text, .size = strlen(text)} : sources[--source_count];
    tarn_scripts_set(sources, source_count, NULL, NULL);
}

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *new_world(bool playing) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = playing});
    test_defer(destroy_world, world);
    if (playing) {
        tarn_game_start(world, &(TarnGameStart){.directory = test_path(""),
                                                .input = &tarn_starter_input_map,
                                                .view_size = {800, 600},
                                                .vsync = true,
                                                .files = tarn_user_files_open("Scripted")});
    }
    return world;
}

TarnEntity spawn(TarnWorld *world, const char *name, const char *component, const char *fields) {
    TarnError error;
    TarnEntity entity = tarn_scene_spawn(world, name, TARN_NO_ENTITY);
    assert_ok(tarn_entity_add_by_name(world, entity, component, fields ? test_quoted(fields) : NULL, &error));
    return entity;
}

void steps(TarnWorld *world, int count) {
    for (int i = 0; i < count; i++) {
        tarn_world_step(world);
    }
}

const char *lua(TarnWorld *world, const char *code) {
    TarnError error;
    TarnBuffer result = {0};
    assert_ok(tarn_script_evaluate(world, code, &result, &error));
    const char *shown = test_format("%s", tarn_buffer_text(&result));
    tarn_buffer_free(&result);
    return shown;
}

const char *lua_error_of(TarnWorld *world, const char *code) {
    TarnError error;
    TarnBuffer result = {0};
    bool succeeded = tarn_script_evaluate(world, code, &result, &error);
    tarn_buffer_free(&result);
    assert_false(succeeded);
    return test_format("%s", error.message);
}

static void free_bytes(void *bytes) {
    tarn_buffer_free(bytes);
    tarn_free(bytes);
}

TarnBuffer *save_scripts(TarnWorld *world) {
    TarnBuffer *bytes = TARN_NEW(TarnBuffer);
    test_defer(free_bytes, bytes);
    tarn_script_module.save(tarn_world_module(world, &tarn_script_module), bytes);
    return bytes;
}

bool restore_scripts(TarnWorld *world, const TarnBuffer *bytes, TarnError *error) {
    return tarn_script_module.restore(tarn_world_module(world, &tarn_script_module), bytes->data, bytes->size, error);
}
