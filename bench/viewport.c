// What the viewport's tools cost on the CPU with everything selected, at 10,000 and at 100,000 entities. Each row is
// sent as input to the whole editor with no window, so it includes the panels and all frames until the UI settles, but
// no picture. The peer is a plain loop that moves the same entities with no editor, no undo and no UI.
#include "measure.h"

#include "command/command.h"
#include "command/history.h"
#include "core/platform.h"
#include "project/project.h"
#include "project/template.h"
#include "shell/shell.h"

#include <stdio.h>

enum {
    PLAIN_LOOP,
    SELECT_ALL,
    HOVER,
    FIRST_MOVE,
    MOVE,
    RELEASE,
    UNDO,
    ROTATE,
    CLICK,
    BOX,
    DROP,
    ROW_COUNT
};

static const char *const row_names[] = {"peer: move in a plain loop",
                                        "select all",
                                        "pointer over the gizmo",
                                        "first move of a drag",
                                        "each further move",
                                        "release",
                                        "undo",
                                        "each move, rotating about the centre",
                                        "click to pick",
                                        "box selection",
                                        "drop all to the surface"};

static void run(TarnEditor *editor, Samples *samples, const char *method, const char *parameters) {
    Samples unused = {0};
    TarnError error;
    sample_begin(samples ? samples : &unused);
    if (tarn_editor_execute_text(editor, method, parameters, NULL, &error) != TARN_STATUS_OK) {
        tarn_panic("%s: %s", method, error.message);
    }
    sample_end(samples ? samples : &unused);
}

static void point_at(TarnEditor *editor, Samples *samples, const char *method, TarnVec2 point, int shift) {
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

static void fill_scene(TarnEditor *editor, int count, Samples *peer) {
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
        sample_begin(peer);
        TARN_EACH_IN_SCENE(entity, world) {
            tarn_write(world, entity, TarnTransform)->position.y += 1;
        }
        tarn_world_update_transforms(world);
        sample_end(peer);
    }
    tarn_editor_end_load(editor);
    run(editor, NULL, "viewport.frame", "{}");
}

static void drag_handle(TarnEditor *editor, const char *id, Samples *first, Samples *further, Samples *release) {
    TarnVec2 grip = tarn_rect_center(widget_rect(editor, id));
    point_at(editor, NULL, "ui.press", grip, 0);
    point_at(editor, first, "ui.hover", grip, 10);
    for (int i = 0; i < 7; i++) {
        point_at(editor, further, "ui.hover", grip, 12 + i * 2);
    }
    run(editor, release, "ui.release", "{}");
}

static void measure(TarnEditor *editor, int count, Samples samples[ROW_COUNT]) {
    fill_scene(editor, count, &samples[PLAIN_LOOP]);
    TarnRect view = widget_rect(editor, "viewport/view");
    for (int round = 0; round < 3; round++) {
        run(editor, NULL, "viewport.set", "{\"settings\": {\"tool\": \"move\", \"pivot\": \"origin\"}}");
        run(editor, NULL, "selection.set", "{\"entities\": []}");
        point_at(editor, &samples[CLICK], "ui.click", tarn_rect_center(view), 0);
        run(editor, &samples[SELECT_ALL], "ui.key", "{\"key\": \"Ctrl+A\"}");
        point_at(editor, &samples[HOVER], "ui.hover", tarn_rect_center(widget_rect(editor, "viewport/gizmo/x")), 0);
        drag_handle(editor, "viewport/gizmo/x", &samples[FIRST_MOVE], &samples[MOVE], &samples[RELEASE]);
        run(editor, &samples[UNDO], "ui.key", "{\"key\": \"Ctrl+Z\"}");
    }
    run(editor, NULL, "viewport.set", "{\"settings\": {\"tool\": \"rotate\", \"pivot\": \"center\"}}");
    drag_handle(editor, "viewport/gizmo/y", NULL, &samples[ROTATE], NULL);
    point_at(editor, NULL, "ui.press", (TarnVec2){view.x + 2, view.y + 2}, 0);
    point_at(editor, NULL, "ui.hover", (TarnVec2){view.x + view.width, view.y + view.height}, 0);
    run(editor, &samples[BOX], "ui.release", "{}");
    run(editor, NULL, "entity.create",
        "{\"name\": \"Floor\", \"components\": {\"Primitive\": {\"size\": [4000, 1, 4000]}}}");
    run(editor, &samples[DROP], "ui.key", "{\"key\": \"End\"}");
}

int main(void) {
    TarnError error;
    char *directory = tarn_text_format("%s/tarn-bench-%s", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp",
                                       tarn_id_text(tarn_id_random()).text);
    TarnEditor *editor =
        tarn_project_create(directory, "empty", "Bench", &error) ? tarn_project_open_editor(directory, &error) : NULL;
    if (!editor) {
        tarn_panic("%s", error.message);
    }
    static Samples small[ROW_COUNT];
    static Samples large[ROW_COUNT];
    measure(editor, 10000, small);
    measure(editor, 100000, large);
    printf("%-38s %10s %10s %8s %10s\n", "Viewport, median ms", "10,000", "100,000", "growth", "of peer");
    for (int row = 0; row < ROW_COUNT; row++) {
        printf("%-38s %10.2f %10.2f %7.1fx %9.1fx\n", row_names[row], median(&small[row]) * 1e3,
               median(&large[row]) * 1e3, median(&large[row]) / median(&small[row]),
               median(&large[row]) / median(&large[PLAIN_LOOP]));
    }
    tarn_editor_destroy(editor);
    tarn_file_remove(directory, NULL);
    tarn_free(directory);
    return 0;
}
