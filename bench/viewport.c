// What the viewport's tools cost on the CPU with 100,000 entities selected. Each row is sent as input to the whole
// editor with no window, so it includes the panels and all frames until the UI settles, but no picture. The peer is a
// plain loop that moves the same entities with no editor, no undo and no UI.
#include "harness/editor.h"

#include "command/history.h"
#include "shell/shell.h"

enum {
    MOVE,
    FIRST_MOVE,
    RELEASE,
    UNDO,
    ROTATE,
    HOVER,
    CLICK,
    BOX,
    DROP,
    ROW_COUNT
};

static const BenchWork works[ROW_COUNT] = {
    {"A step of dragging 100,000 entities with the gizmo", "A plain loop"},
    {"The first step of that drag"},
    {"The release of that drag"},
    {"The undo of that drag"},
    {"A step of turning 100,000 about their centre"},
    {"The pointer over the gizmo of 100,000"},
    {"A click that picks one of 100,000"},
    {"A box that selects 100,000"},
    {"Drop 100,000 to the surface"},
};

static void run(TarnEditor *editor, BenchSamples *samples, const char *method, const char *parameters) {
    double start = bench_seconds();
    bench_command(editor, method, parameters);
    if (samples) {
        bench_add(samples, bench_seconds() - start);
    }
}

static void point_at(TarnEditor *editor, BenchSamples *samples, const char *method, TarnVec2 point, int shift) {
    char *parameters = tarn_text_format("{\"point\": [%d, %d]}", (int)point.x + shift, (int)point.y);
    run(editor, samples, method, parameters);
    tarn_free(parameters);
}

static TarnRect widget_rect(TarnEditor *editor, const char *id) {
    run(editor, NULL, "ui.tree", "{}");
    const TarnUiWidget *widget = tarn_ui_find(tarn_shell_ui(tarn_shell(editor)), id);
    TARN_REQUIRE(widget);
    return widget->rect;
}

static void fill_scene(TarnEditor *editor, int count, BenchSamples *peer) {
    run(editor, NULL, "scene.new", "{\"discard\": true}");
    TarnWorld *world = tarn_editor_world(editor);
    tarn_editor_begin_load(editor);
    tarn_scene_clear(world);
    int side = (int)sqrt(count) + 1;
    for (int i = 0; i < count; i++) {
        // The last one carries the gizmo, and stands in the middle.
        int place = (i + count / 2 + side / 2) % count;
        int row = place / side;
        TarnEntity entity = tarn_scene_spawn_preset(world, "box", "Box", TARN_NO_ENTITY, NULL);
        tarn_write(world, entity, TarnTransform)->position = tarn_vec3((float)(place % side) * 2, 2, (float)row * 2);
    }
    for (int round = 0; round < 5; round++) {
        bench_begin(peer);
        TARN_EACH_IN_SCENE(entity, world) {
            tarn_write(world, entity, TarnTransform)->position.y += 1;
        }
        tarn_world_update_transforms(world);
        bench_end(peer);
    }
    tarn_editor_end_load(editor);
    run(editor, NULL, "viewport.frame", "{}");
}

static void drag_handle(TarnEditor *editor, const char *id, BenchSamples *first, BenchSamples *further,
                        BenchSamples *release) {
    TarnVec2 grip = tarn_rect_center(widget_rect(editor, id));
    point_at(editor, NULL, "ui.press", grip, 0);
    point_at(editor, first, "ui.hover", grip, 10);
    for (int i = 0; i < 7; i++) {
        point_at(editor, further, "ui.hover", grip, 12 + i * 2);
    }
    run(editor, release, "ui.release", "{}");
}

BENCH(tools) {
    BenchRow *rows[ROW_COUNT];
    for (int i = 0; i < ROW_COUNT; i++) {
        rows[i] = bench_row(works[i]);
    }
    TarnEditor *editor = tarn_project_open_editor(bench_project("empty"), &bench_error);
    bench_require(editor);
    fill_scene(editor, (int)bench_size(100000), &rows[MOVE]->peer);
    TarnRect view = widget_rect(editor, "viewport/view");
    for (int round = 0; round < 3; round++) {
        run(editor, NULL, "viewport.set", "{\"settings\": {\"tool\": \"move\", \"pivot\": \"origin\"}}");
        run(editor, NULL, "selection.set", "{\"entities\": []}");
        point_at(editor, &rows[CLICK]->tarn, "ui.click", tarn_rect_center(view), 0);
        run(editor, NULL, "ui.key", "{\"key\": \"Ctrl+A\"}");
        point_at(editor, &rows[HOVER]->tarn, "ui.hover", tarn_rect_center(widget_rect(editor, "viewport/gizmo/x")), 0);
        drag_handle(editor, "viewport/gizmo/x", &rows[FIRST_MOVE]->tarn, &rows[MOVE]->tarn, &rows[RELEASE]->tarn);
        run(editor, &rows[UNDO]->tarn, "ui.key", "{\"key\": \"Ctrl+Z\"}");
    }
    run(editor, NULL, "viewport.set", "{\"settings\": {\"tool\": \"rotate\", \"pivot\": \"center\"}}");
    drag_handle(editor, "viewport/gizmo/y", NULL, &rows[ROTATE]->tarn, NULL);
    point_at(editor, NULL, "ui.press", (TarnVec2){view.x + 2, view.y + 2}, 0);
    point_at(editor, NULL, "ui.hover", (TarnVec2){view.x + view.width, view.y + view.height}, 0);
    run(editor, &rows[BOX]->tarn, "ui.release", "{}");
    run(editor, NULL, "entity.create",
        "{\"name\": \"Floor\", \"components\": {\"Primitive\": {\"size\": [4000, 1, 4000]}}}");
    run(editor, &rows[DROP]->tarn, "ui.key", "{\"key\": \"End\"}");
    tarn_editor_destroy(editor);
}
