// The CPU time of the whole editor's UI at 1920 by 1080 with 100,000 entities, beside that with 100; and what it costs
// to select them all and move them. Nothing is drawn, so the renderer's time is not in it.
#include "command/history.h"
#include "core/platform.h"
#include "project/project.h"
#include "project/template.h"
#include "shell/shell_local.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    FEW = 100,
    MANY = 100000,
    FRAMES = 41,
    MOVES = 11
};

typedef enum Activity {
    STILL,
    SCROLLING,
    ALL_SELECTED,
    MOVING,
    ACTIVITY_COUNT
} Activity;

static double cpu_ms(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static void require(bool succeeded, const TarnError *error) {
    if (!succeeded) {
        tarn_panic("%s", error->message);
    }
}

static double run(TarnEditor *editor, const char *method, const char *parameters) {
    TarnError error;
    double start = cpu_ms();
    require(tarn_editor_execute_text(editor, method, parameters, NULL, &error) == TARN_STATUS_OK, &error);
    return cpu_ms() - start;
}

static double frame(TarnEditor *editor) {
    double start = cpu_ms();
    tarn_shell_settle(tarn_shell(editor), 1.0 / 60, false);
    return cpu_ms() - start;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

// With no parents, so that a move writes every one.
static void fill_scene(TarnEditor *editor, int count) {
    TarnWorld *world = tarn_editor_world(editor);
    tarn_editor_begin_load(editor);
    for (int i = 0; i < count; i++) {
        char *name = tarn_text_format("Crate %d", i);
        TarnEntity entity = tarn_scene_spawn_preset(world, "box", name, TARN_NO_ENTITY, NULL);
        tarn_write(world, entity, TarnTransform)->position = tarn_vec3((float)(i % 317), 0, (float)(i % 331));
        tarn_free(name);
    }
    tarn_editor_end_load(editor);
    tarn_world_update_transforms(world);
}

static double median_frame(TarnEditor *editor, bool scrolling) {
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    TarnVec2 over_rows = tarn_rect_center(tarn_ui_find(ui, "hierarchy/rows")->rect);
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        if (scrolling) {
            tarn_ui_send_wheel(ui, over_rows, (TarnVec2){0, -3});
        }
        times[i] = frame(editor);
    }
    return median(times, FRAMES);
}

static void drag(TarnEditor *editor, const char *widget) {
    TarnUi *ui = tarn_shell_ui(tarn_shell(editor));
    TarnVec2 point = tarn_rect_center(tarn_ui_find(ui, widget)->rect);
    double times[MOVES];
    tarn_ui_send_motion(ui, point);
    tarn_ui_send_button(ui, point, TARN_UI_LEFT, true, 1);
    frame(editor);
    double first = 0;
    for (int i = 0; i < MOVES; i++) {
        point.x += 6;
        tarn_ui_send_motion(ui, point);
        times[i] = frame(editor);
        first = i == 0 ? times[0] : first;
    }
    tarn_ui_send_button(ui, point, TARN_UI_LEFT, false, 1);
    double last = frame(editor);
    printf("  drag %-33s %6.1f ms a step (the first %.0f, the release %.0f)\n", widget, median(times, MOVES), first,
           last);
}

static void measure(const char *directory, int count, double frames[ACTIVITY_COUNT]) {
    TarnError error;
    TarnEditor *editor = tarn_project_open(directory, &error);
    require(editor != NULL, &error);
    fill_scene(editor, count);
    run(editor, "ui.resize", "{\"width\": 1920, \"height\": 1080}");
    run(editor, "selection.set", "{\"entities\": [\"/Crate 1\"]}");
    frame(editor);
    frames[STILL] = median_frame(editor, false);
    frames[SCROLLING] = median_frame(editor, true);
    run(editor, "entity.create", "{\"name\": \"Newcomer\"}");
    double relisting = frame(editor);
    double selecting = run(editor, "selection.all", "{}");
    selecting += frame(editor);
    frames[ALL_SELECTED] = median_frame(editor, false);

    double moves[MOVES];
    double moving_frames[MOVES];
    tarn_gesture_begin(editor, "Move");
    for (int i = 0; i < MOVES; i++) {
        moves[i] = run(editor, "transform.translate", "{\"offset\": [0.1, 0, 0]}");
        moving_frames[i] = frame(editor);
    }
    tarn_gesture_end(editor);
    frames[MOVING] = median(moving_frames, MOVES);
    if (count == MANY) {
        printf("The frame after the tree has changed:    %6.1f ms\n", relisting);
        printf("With all of %d entities:\n", count);
        printf("  %-38s %6.1f ms, with its frame\n", "select them", selecting);
        printf("  %-38s %6.1f ms a step\n", "move them, as the gizmo does", median(moves, MOVES));
        drag(editor, "inspector/Transform/position/y");
        printf("  %-38s %6.1f ms\n", "undo that", run(editor, "edit.undo", "{}"));
    }
    tarn_editor_destroy(editor);
}

int main(void) {
    static const char *const activities[] = {"one selected", "scrolling the hierarchy", "all selected",
                                             "all selected and moving"};
    TarnError error;
    const char *temporary = getenv("TMPDIR");
    char *scratch =
        tarn_text_format("%s/tarn-bench-%s", temporary ? temporary : "/tmp", tarn_id_text(tarn_id_random()).text);
    require(tarn_project_create(scratch, "empty", "bench", &error), &error);
    double few[ACTIVITY_COUNT];
    double many[ACTIVITY_COUNT];
    measure(scratch, FEW, few);
    measure(scratch, MANY, many);
    printf("A frame of the UI (the target is under 2 ms):\n");
    for (int i = 0; i < ACTIVITY_COUNT; i++) {
        printf("  %-38s %6.2f ms, %.1f times that with %d entities\n", activities[i], many[i], many[i] / few[i], FEW);
    }
    require(tarn_file_remove(scratch, &error), &error);
    tarn_free(scratch);
    return 0;
}
