#include "viewport/stage.h"

#include <SDL3/SDL_surface.h>

TarnEditor *open_stage(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'discard': true}");
    test_do(editor, "selection.all", "{}");
    const TarnJson *all = test_at(test_do(editor, "selection.get", "{}"), "entities");
    test_do(editor, "entity.delete", "{'entities': %s}", test_json_text(all));
    set_camera(editor, "6, 5, 10", "0, 0, 0");
    test_ui_widget(editor, "viewport/view");
    return editor;
}

static const char *with_double_quotes(const char *text) {
    char *copy = tarn_arena_text(test_arena(), text);
    for (char *letter = copy; *letter; letter++) {
        *letter = *letter == '\'' ? '"' : *letter;
    }
    return copy;
}

void set_camera(TarnEditor *editor, const char *position, const char *target) {
    test_do(editor, "viewport.camera", "{'position': [%s], 'target': [%s]}", position, target);
}

void set_viewport(TarnEditor *editor, const char *settings) {
    test_do(editor, "viewport.set", "{'settings': {%s}}", with_double_quotes(settings));
}

void add_entity(TarnEditor *editor, const char *name, const char *preset, const char *parent, const char *transform) {
    test_do(editor, "entity.create", "{'name': '%s', 'preset': %s, 'parent': %s, 'components': {'Transform': {%s}}}",
            name, preset ? test_format("\"%s\"", preset) : "null", parent ? test_format("\"%s\"", parent) : "null",
            with_double_quotes(transform));
}

void select_entities(TarnEditor *editor, const char *paths) {
    test_do(editor, "selection.set", "{'entities': [%s]}", with_double_quotes(paths));
}

void import_sail(TarnEditor *editor) {
    // The buffer is the nine floats 0 0 0, 2 0 0, 0 2 0.
    const char *source = test_write(
        "sail.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 1]}],"
                     "\"nodes\": [{\"name\": \"Sail\", \"mesh\": 0}, {\"name\": \"Mast\"}],"
                     "\"meshes\": [{\"name\": \"Cloth\", \"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                     "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\","
                     "\"min\": [0, 0, 0], \"max\": [2, 2, 0]}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
                     "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
                     "AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAA\"}]}");
    test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets'}", source);
}

void import_texture(TarnEditor *editor) {
    SDL_Surface *surface = SDL_CreateSurface(4, 4, SDL_PIXELFORMAT_RGBA32);
    assert_true(SDL_SavePNG(surface, test_path("brick.png")));
    SDL_DestroySurface(surface);
    test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets'}", test_path("brick.png"));
}

TarnEntity entity_at(TarnEditor *editor, const char *path) {
    TarnError error;
    TarnEntity entity = tarn_entity_find(tarn_editor_world(editor), path, &error);
    assert_ok(!tarn_entity_is_null(entity));
    return entity;
}

TarnTransform transform_of(TarnEditor *editor, const char *path) {
    return *tarn_get(tarn_editor_world(editor), entity_at(editor, path), TarnTransform);
}

TarnVec3 world_axis(TarnEditor *editor, const char *path, int axis) {
    TarnMat4 matrix = tarn_entity_world_matrix(tarn_editor_world(editor), entity_at(editor, path));
    return tarn_mat4_column(&matrix, axis);
}

TarnVec3 world_position(TarnEditor *editor, const char *path) {
    return world_axis(editor, path, 3);
}

const char *selected_names(TarnEditor *editor) {
    const char *names = "";
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        names =
            test_format("%s%s%s", names, i > 0 ? "," : "", tarn_entity_name(tarn_editor_world(editor), selection[i]));
    }
    return names;
}

TarnVec3 vec3_at(const TarnJson *value, const char *path) {
    const TarnJson *list = test_at(value, path);
    return tarn_vec3(tarn_json_float(tarn_json_at(list, 0), NAN), tarn_json_float(tarn_json_at(list, 1), NAN),
                     tarn_json_float(tarn_json_at(list, 2), NAN));
}

const TarnJson *viewport_state(TarnEditor *editor) {
    return test_do(editor, "viewport.get", "{}");
}

static const char *numbers(TarnVec3 vector) {
    return test_format("%s, %s, %s", tarn_float_text(vector.x).text, tarn_float_text(vector.y).text,
                       tarn_float_text(vector.z).text);
}

TarnVec2 pixel_of(TarnEditor *editor, float x, float y, float z) {
    TarnVec3 point =
        vec3_at(test_do(editor, "viewport.project", "{'position': [%s]}", numbers(tarn_vec3(x, y, z))), "point");
    return (TarnVec2){point.x, point.y};
}

TarnVec2 beside(TarnVec2 point, float x, float y) {
    return (TarnVec2){point.x + x, point.y + y};
}

void click_place(TarnEditor *editor, float x, float y, float z, const char *modifiers) {
    test_ui_click_at(editor, pixel_of(editor, x, y, z), NULL, modifiers);
}

TarnVec2 handle_goal(TarnEditor *editor, const char *widget, TarnVec3 origin, TarnVec3 normal, TarnVec3 offset) {
    TarnVec2 grip = test_ui_center(editor, widget);
    const TarnJson *ray = test_do(editor, "viewport.pick", "{'point': [%s, %s]}", tarn_float_text(grip.x).text,
                                  tarn_float_text(grip.y).text);
    TarnVec3 start = vec3_at(ray, "origin");
    TarnVec3 direction = vec3_at(ray, "direction");
    float distance = tarn_vec3_dot(tarn_vec3_subtract(origin, start), normal) / tarn_vec3_dot(direction, normal);
    TarnVec3 goal = tarn_vec3_add(tarn_vec3_add(start, tarn_vec3_scale(direction, distance)), offset);
    return pixel_of(editor, goal.x, goal.y, goal.z);
}

void drag_widget(TarnEditor *editor, const char *widget, TarnVec2 to, const char *modifiers) {
    test_ui_drag_points(editor, test_ui_center(editor, widget), to, NULL, modifiers);
}
