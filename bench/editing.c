// Edits that reach all of a large scene, each with the editor's next frame. With --scale, they show what grows faster
// than its job.
#include "harness/editor.h"

#include "core/hash.h"
#include "shell/shell_local.h"

#include <string.h>

#define ROUNDS 3

typedef struct Step {
    const char *title; // NULL for one that only prepares
    const char *method;
    const char *parameters; // NULL for the selection, as "entities"
} Step;

static const Step sibling_steps[] = {
    {"Search the hierarchy of 100,000", "ui.type", "{'text': 'Crate 77'}"},
    {NULL, "ui.key", "{'key': 'Ctrl+A'}"},
    {NULL, "ui.key", "{'key': 'Backspace'}"},
    {"Find 1 of 100,000 by name", "entity.find", "{'name': 'Crate 7'}"},
    {"Select 100,000 siblings", "selection.set", NULL},
    {"Duplicate 100,000 siblings", "entity.duplicate", NULL},
    {"Undo duplicating them", "edit.undo", "{}"},
    {"Delete 100,000 siblings", "entity.delete", NULL},
    {"Undo deleting them", "edit.undo", "{}"},
    {"Move 100,000 siblings to another parent", "entity.reparent", "{'parent': '/Other', 'index': 0, 'entities': %s}"},
    {"Undo moving them", "edit.undo", "{}"},
    {"Move the last of 100,000 siblings to the front", "entity.reparent",
     "{'parent': '/Parent', 'index': 0, 'entities': ['/Parent/Last']}"},
    {NULL, "edit.undo", "{}"},
};

static const Step instance_steps[] = {
    {NULL, "entity.rename", "{'entity': '/Other', 'name': 'Another'}"},
    {"Save 10,000 prefab instances of 4 entities", "scene.save", "{}"},
    {NULL, "entity.rename", "{'entity': '/Another', 'name': 'Other'}"},
    {NULL, "scene.save", "{}"},
    {"Open 10,000 instances", "scene.open", "{'path': 'scenes/main.scene.json'}"},
    {"Duplicate 10,000 instances", "entity.duplicate", NULL},
    {"Undo duplicating the instances", "edit.undo", "{}"},
    {"Delete 10,000 instances", "entity.delete", NULL},
    {"Undo deleting the instances", "edit.undo", "{}"},
    {NULL, "component.set",
     "{'entities': ['/Parent/Last/Part 1'], 'type': 'Transform', 'fields': {'position': {'y': 7}}}"},
    {"Apply an override to the prefab of 10,000", "prefab.apply", "{'entity': '/Parent/Last'}"},
    {"Undo applying it", "edit.undo", "{}"},
    {NULL, "edit.undo", "{}"},
};

static void frame(TarnEditor *editor) {
    tarn_shell_settle(tarn_shell(editor), 1.0 / 60, false);
}

static TarnId child_id(uint32_t number) {
    return tarn_hash_pair(tarn_hash_text("child"), tarn_number_key(number));
}

static void save_file(const char *project, const char *path, char *text) {
    bench_double_quotes(text);
    bench_require(
        tarn_file_save_unsynced(tarn_path_join(bench_arena(), project, path), text, strlen(text), &bench_error));
}

// `child` is what each of the parent's children has besides its id and name.
static TarnEditor *open_scene(const char *project, uint32_t count, const char *child) {
    TarnBuffer scene = {0};
    tarn_buffer_append_text(&scene, "{'version': 1, 'entities': [{'name': 'Other'}, {'name': 'Parent'}");
    for (uint32_t number = 0; number < count; number++) {
        tarn_buffer_format(
            &scene, ",{'id': '%s', 'parent': 'Parent', %s, 'name': ", tarn_id_text(child_id(number)).text, child);
        tarn_buffer_format(&scene, number + 1 < count ? "'Crate %u'}" : "'Last'}", number);
    }
    tarn_buffer_append_text(&scene, "]}");
    save_file(project, TARN_MAIN_SCENE, scene.data);
    tarn_buffer_free(&scene);
    TarnEditor *editor = tarn_project_open_editor(project, &bench_error);
    bench_require(editor && tarn_editor_scene_path(editor));
    frame(editor);
    return editor;
}

static void run_steps(TarnEditor *editor, uint32_t count, const Step *steps, uint32_t step_count) {
    TarnBuffer ids = {0};
    for (uint32_t number = 0; number < count; number++) {
        tarn_buffer_format(&ids, "%c'%s'", number ? ',' : '[', tarn_id_text(child_id(number)).text);
    }
    tarn_buffer_append_text(&ids, "]");
    BenchRow **rows = TARN_ARENA_NEW(bench_arena(), BenchRow *, step_count);
    for (int round = 0; round < ROUNDS; round++) {
        bench_command(editor, "ui.click", "{\"widget\": \"hierarchy/search\"}");
        for (uint32_t index = 0; index < step_count; index++) {
            const Step *step = &steps[index];
            const char *written = step->parameters ? step->parameters : "{'entities': %s}";
            const char *gap = strstr(written, "%s");
            char *parameters = gap ? tarn_text_format("%.*s%s%s", (int)(gap - written), written, ids.data, gap + 2)
                                   : tarn_text_format("%s", written);
            bench_double_quotes(parameters);
            double start = bench_seconds();
            bench_command(editor, step->method, parameters);
            frame(editor);
            if (step->title) {
                rows[index] = rows[index] ? rows[index] : bench_row((BenchWork){step->title});
                bench_add(&rows[index]->tarn, bench_seconds() - start);
            }
            tarn_free(parameters);
        }
    }
    tarn_buffer_free(&ids);
    tarn_editor_destroy(editor);
}

BENCH(siblings) {
    uint32_t count = bench_size(100000);
    TarnEditor *editor = open_scene(bench_project("empty"), count, "'components': {'Primitive': {}}");
    run_steps(editor, count, sibling_steps, TARN_COUNT(sibling_steps));
}

BENCH(instances) {
    uint32_t count = bench_size(10000);
    const char *project = bench_project("empty");
    save_file(project, "assets/crate.prefab.json",
              tarn_arena_text(bench_arena(),
                              "{'version': 1, 'entities': [{'name': 'Crate'},"
                              "{'name': 'Part 1', 'parent': 'Crate', 'components': {'Primitive': {}}},"
                              "{'name': 'Part 2', 'parent': 'Crate', 'components': {'Primitive': {}}},"
                              "{'name': 'Part 3', 'parent': 'Crate', 'components': {'Collider': {}}}]}"));
    run_steps(open_scene(project, count, "'prefab': 'assets/crate.prefab.json'"), count, instance_steps,
              TARN_COUNT(instance_steps));
}
