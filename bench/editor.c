// The CPU time of the whole editor's UI at 1920 by 1080 with 100,000 entities, beside that with 100; and what it costs
// to select them all and move them. Nothing is drawn, so the renderer's time is not in it.
#include "harness/editor.h"

#include "command/history.h"
#include "shell/shell_local.h"

#define FRAMES 41
#define MOVES 11

typedef enum Activity {
    STILL,
    SCROLLING,
    RELISTING,
    SELECTING,
    MOVING,
    DRAGGING,
    ACTIVITY_COUNT
} Activity;

static const BenchWork works[ACTIVITY_COUNT] = {
    {"A frame of the editor's UI, at 100,000 entities", "At 100", .most = 2},
    {"The UI while the hierarchy of 100,000 scrolls", "At 100"},
    {"The UI's frame after the tree of 100,000 has changed", "At 100"},
    {"Select all 100,000, with the next frame"},
    {"The UI's frame while all 100,000 move", "At 100"},
    {"A step of dragging a number in the inspector, for all 100,000"},
};

static void frame(TarnEditor *editor) {
    tarn_shell_settle(tarn_shell(editor), 1.0 / 60, false);
}

static void timed_frame(TarnEditor *editor, BenchSamples *samples) {
    BENCH_TIME(samples) {
        frame(editor);
    }
}

// With no parents, so that a move writes every one.
static void fill_scene(TarnEditor *editor, uint32_t count) {
    TarnWorld *world = tarn_editor_world(editor);
    tarn_editor_begin_load(editor);
    for (uint32_t i = 0; i < count; i++) {
        char *name = tarn_text_format("Crate %u", i);
        TarnEntity entity = tarn_scene_spawn_preset(world, "box", name, TARN_NO_ENTITY, NULL);
        tarn_write(world, entity, TarnTransform)->position = tarn_vec3((float)(i % 317), 0, (float)(i % 331));
        tarn_free(name);
    }
    tarn_editor_end_load(editor);
    tarn_world_update_transforms(world);
}

static void run_frames(TarnEditor *editor, BenchSamples *samples, bool scrolling) {
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    TarnVec2 over_rows = tarn_rect_center(tarn_ui_find(ui, "hierarchy/rows")->rect);
    for (int i = 0; i < FRAMES; i++) {
        if (scrolling) {
            tarn_ui_send_wheel(ui, over_rows, (TarnVec2){0, -3});
        }
        timed_frame(editor, samples);
    }
}

static void drag(TarnEditor *editor, BenchSamples *samples, const char *widget) {
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    TarnVec2 point = tarn_rect_center(tarn_ui_find(ui, widget)->rect);
    tarn_ui_send_motion(ui, point);
    tarn_ui_send_button(ui, point, TARN_UI_LEFT, true, 1);
    frame(editor);
    for (int i = 0; i < MOVES; i++) {
        point.x += 6;
        tarn_ui_send_motion(ui, point);
        timed_frame(editor, samples);
    }
    tarn_ui_send_button(ui, point, TARN_UI_LEFT, false, 1);
    frame(editor);
}

static void measure(uint32_t count, BenchSamples *const samples[ACTIVITY_COUNT]) {
    TarnEditor *editor = tarn_project_open(bench_project("empty"), &bench_error);
    bench_require(editor);
    fill_scene(editor, count);
    bench_command(editor, "ui.resize", "{\"width\": 1920, \"height\": 1080}");
    bench_command(editor, "selection.set", "{\"entities\": [\"/Crate 1\"]}");
    frame(editor);
    run_frames(editor, samples[STILL], false);
    run_frames(editor, samples[SCROLLING], true);
    for (int i = 0; i < 5; i++) {
        bench_command(editor, "entity.create", "{\"name\": \"Newcomer\"}");
        timed_frame(editor, samples[RELISTING]);
        BENCH_TIME(samples[SELECTING]) {
            bench_command(editor, "selection.all", "{}");
            frame(editor);
        }
    }
    tarn_gesture_begin(editor, "Move");
    for (int i = 0; i < MOVES; i++) {
        bench_command(editor, "transform.translate", "{\"offset\": [0.1, 0, 0]}");
        timed_frame(editor, samples[MOVING]);
    }
    tarn_gesture_end(editor);
    drag(editor, samples[DRAGGING], "inspector/Transform/position/y");
    tarn_editor_destroy(editor);
}

BENCH(frames) {
    BenchSamples unused = {0};
    BenchSamples *few[ACTIVITY_COUNT];
    BenchSamples *many[ACTIVITY_COUNT];
    for (int i = 0; i < ACTIVITY_COUNT; i++) {
        BenchRow *row = bench_row(works[i]);
        few[i] = works[i].peer ? &row->peer : &unused;
        many[i] = &row->tarn;
    }
    measure(100, few);
    measure(bench_size(100000), many);
    tarn_array_free(&unused.values);
}
