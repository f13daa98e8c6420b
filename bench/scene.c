// Saving, loading, editing and playing a large scene.
#include "harness/editor.h"
#include "harness/godot.h"

#include "command/history.h"
#include "core/platform_append.h"

#include <tarn/render.h>

#define EDITS 200

static TarnVec3 position_of(uint32_t number) {
    return tarn_vec3((float)(number * 7919ull % 19801) / 100, (float)(number % 7), (float)(number % 13));
}

// Every tenth box is the parent of the next nine. Returns a parent in the middle.
static TarnEntity fill_scene(TarnWorld *world, uint32_t count) {
    TarnEntity root = TARN_NO_ENTITY;
    TarnEntity middle = TARN_NO_ENTITY;
    for (uint32_t i = 0; i < count; i++) {
        TarnEntity entity =
            tarn_scene_spawn(world, tarn_arena_format(bench_arena(), "Box %u", i), i % 10 ? root : TARN_NO_ENTITY);
        tarn_add(world, entity, TarnPrimitive);
        tarn_write(world, entity, TarnTransform)->position = position_of(i);
        root = i % 10 ? root : entity;
        middle = i == count / 2 ? entity : middle;
    }
    return middle;
}

static double sum_positions(const TarnWorld *world) {
    double sum = 0;
    TARN_EACH_IN_SCENE(entity, world) {
        sum += tarn_get(world, entity, TarnTransform)->position.x;
    }
    return sum;
}

static void run_godot(BenchRow *save, BenchRow *load, uint32_t count, double expected_sum) {
    TarnBuffer input = {0};
    for (uint32_t i = 0; i < count; i++) {
        tarn_buffer_format(&input, "%g %g %g\n", position_of(i).x, position_of(i).y, position_of(i).z);
    }
    BenchSamples sum = {0};
    if (bench_godot_run(load, "scene", input.data,
                        (BenchMeasure[]){{"save", &save->peer}, {"load", &load->peer}, {"sum", &sum}, {0}})) {
        bool same = fabs(bench_godot_result(&sum) - expected_sum) < 1;
        bench_agree(save, same);
        bench_agree(load, same);
    }
    tarn_buffer_free(&input);
}

BENCH(files) {
    uint32_t count = bench_size(100000);
    BenchRow *load =
        bench_row((BenchWork){"Load a text scene of 100,000 entities", BENCH_GODOT, BENCH_MS, .most_ratio = 1.0 / 10});
    BenchRow *save = bench_row((BenchWork){"Save it", BENCH_GODOT, BENCH_MS, .most_ratio = 1.0 / 15});
    bench_note(save, "Tarn's time includes waiting for the disk, which Godot does not do.");
    TarnWorld *world = tarn_world_create(NULL);
    fill_scene(world, count);
    TarnId hash = tarn_world_hash(world);
    const char *file = tarn_path_join(bench_arena(), bench_scratch_folder(), "large.scene.json");
    for (int round = 0; round < bench_rounds(9); round++) {
        BENCH_TIME(&save->tarn) {
            bench_require(tarn_scene_save(world, file, &bench_error));
        }
        TarnWorld *loaded = tarn_world_create(NULL);
        BENCH_TIME(&load->tarn) {
            bench_require(tarn_scene_load(loaded, file, &bench_error));
        }
        if (round % 3 == 1) {
            TARN_REQUIRE(tarn_id_equal(hash, tarn_world_hash(loaded)));
            run_godot(save, load, count, sum_positions(loaded));
        }
        tarn_world_destroy(loaded);
    }
    tarn_world_destroy(world);
}

typedef struct Subject {
    TarnEditor *editor;
    const char *edit;
    const char *target;
} Subject;

static Subject make_subject(uint32_t count) {
    TarnEditor *editor = tarn_editor_create(bench_project("empty"), &bench_error);
    bench_require(editor);
    tarn_editor_begin_load(editor);
    TarnWorld *world = tarn_editor_world(editor);
    TarnIdText id = tarn_id_text(tarn_entity_id(world, fill_scene(world, count)));
    tarn_editor_end_load(editor);
    return (Subject){
        editor, BENCH_JSON("{'entities': ['%s'], 'type': 'Transform', 'fields': {'position': [1, 2, 3]}}", id.text),
        BENCH_JSON("{'entities': ['%s']}", id.text)};
}

static void do_and_undo(BenchSamples *samples, TarnEditor *editor, const char *method, const char *parameters) {
    BENCH_TIME(samples) {
        for (int i = 0; i < EDITS; i++) {
            bench_command(editor, method, parameters);
            bench_command(editor, "edit.undo", NULL);
        }
    }
}

BENCH(edits) {
    BenchRow *edit = bench_row(
        (BenchWork){"One edit and its undo, at 100,000 entities", "At 1,000", BENCH_US, .per = EDITS, .most_ratio = 2});
    BenchRow *deletion = bench_row(
        (BenchWork){"Delete ten entities and undo it, at 100,000 entities", "At 1,000", BENCH_US, .per = EDITS});
    Subject small = make_subject(1000);
    Subject large = make_subject(bench_size(100000));
    TarnId hash = tarn_world_hash(tarn_editor_world(large.editor));
    for (int round = 0; round < 21; round++) {
        do_and_undo(&edit->tarn, large.editor, "component.set", large.edit);
        do_and_undo(&edit->peer, small.editor, "component.set", small.edit);
        do_and_undo(&deletion->tarn, large.editor, "entity.delete", large.target);
        do_and_undo(&deletion->peer, small.editor, "entity.delete", small.target);
    }
    TARN_REQUIRE(tarn_id_equal(hash, tarn_world_hash(tarn_editor_world(large.editor))));
    tarn_editor_destroy(small.editor);
    tarn_editor_destroy(large.editor);
}

BENCH(journal) {
    static const char event[700];
    BenchRow *row =
        bench_row((BenchWork){"A rename with its journal entry", "Appending 700 bytes", BENCH_US, .per = EDITS});
    TarnEditor *editor = make_subject(1000).editor;
    TarnAppendFile *file =
        tarn_append_file_create(tarn_path_join(bench_arena(), bench_scratch_folder(), "peer"), "", 0, false, NULL);
    const char *renames[] = {BENCH_JSON("{'entity': '/Box 0', 'name': 'Odd'}"),
                             BENCH_JSON("{'entity': '/Odd', 'name': 'Box 0'}")};
    for (int round = 0; round < 21; round++) {
        BENCH_TIME(&row->tarn) {
            for (int i = 0; i < EDITS; i++) {
                bench_command(editor, "entity.rename", renames[i % 2]);
            }
        }
        BENCH_TIME(&row->peer) {
            for (int i = 0; i < EDITS; i++) {
                tarn_append_file_add(file, event, sizeof event, NULL);
            }
        }
    }
    tarn_append_file_close(file);
    tarn_editor_destroy(editor);
}

BENCH(play) {
    BenchRow *row =
        bench_row((BenchWork){"Play and Stop, at 100,000 entities", "Opening that scene", BENCH_MS, .most_ratio = 1});
    TarnEditor *editor = make_subject(bench_size(100000)).editor;
    const char *file = BENCH_JSON("{'path': 'scenes/large.scene.json'}");
    bench_command(editor, "scene.save", file);
    for (int round = 0; round < bench_rounds(7); round++) {
        BENCH_TIME(&row->peer) {
            bench_command(editor, "scene.open", file);
        }
        BENCH_TIME(&row->tarn) {
            bench_command(editor, "play.start", "{\"paused\": true}");
            bench_command(editor, "play.stop", NULL);
        }
    }
    tarn_editor_destroy(editor);
}
