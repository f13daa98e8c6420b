// Editing, saving, loading and playing a scene of 100,000 entities, against one of 1,000.
#include "measure.h"

#include "command/command.h"
#include "command/history.h"
#include "core/hash.h"
#include "core/path.h"
#include "core/platform_append.h"

#include <stdio.h>

#define EDITS 200

typedef struct Subject {
    TarnEditor *editor;
    const char *directory;
    const char *edit;
    const char *target;
} Subject;

static void run(const Subject *subject, const char *method, const char *parameters) {
    TarnError error;
    if (tarn_editor_execute_text(subject->editor, method, parameters, NULL, &error) != TARN_STATUS_OK) {
        tarn_panic("%s: %s", method, error.message);
    }
}

static Subject make_subject(TarnArena *arena, uint32_t count) {
    const char *temporary = getenv("TMPDIR");
    Subject subject = {.directory = tarn_arena_format(arena, "%s/tarn-bench-%s", temporary ? temporary : "/tmp",
                                                      tarn_id_text(tarn_id_random()).text)};
    TarnError error;
    subject.editor =
        tarn_directory_create(subject.directory, &error) ? tarn_editor_create(subject.directory, &error) : NULL;
    if (!subject.editor) {
        tarn_panic("%s", error.message);
    }
    TarnWorld *world = tarn_editor_world(subject.editor);
    TarnRandom random = {1};
    TarnEntity root = TARN_NO_ENTITY;
    tarn_editor_begin_load(subject.editor);
    for (uint32_t i = 0; i < count; i++) {
        TarnEntity entity = tarn_scene_spawn_preset(world, "box", tarn_arena_format(arena, "Box %u", i),
                                                    i % 10 ? root : TARN_NO_ENTITY, NULL);
        root = i % 10 ? root : entity;
        tarn_write(world, entity, TarnTransform)->position =
            tarn_vec3(tarn_random_range(&random, -99, 99), (float)(i % 7), (float)(i % 13));
        if (i == count / 2) {
            subject.target =
                tarn_arena_format(arena, "{\"entities\": [\"%s\"]}", tarn_id_text(tarn_entity_id(world, entity)).text);
        }
        if (i == count / 2) {
            subject.edit = tarn_arena_format(
                arena, "{\"entities\": [\"%s\"], \"type\": \"Transform\", \"fields\": {\"position\": [1, 2, 3]}}",
                tarn_id_text(tarn_entity_id(world, entity)).text);
        }
    }
    tarn_editor_end_load(subject.editor);
    return subject;
}

static void compare_edits(const Subject subjects[2], const char *title, const char *method, bool is_edit) {
    Samples samples[2] = {0};
    for (int round = 0; round < 42; round++) {
        const Subject *subject = &subjects[round % 2];
        sample_begin(&samples[round % 2]);
        for (int i = 0; i < EDITS; i++) {
            run(subject, method, is_edit ? subject->edit : subject->target);
            run(subject, "edit.undo", NULL);
        }
        sample_end(&samples[round % 2]);
    }
    printf("%s and its undo: %.1f us at 100,000 entities, %.1f us at 1,000 (%.2fx)\n", title,
           median(&samples[1]) * 1e6 / EDITS, median(&samples[0]) * 1e6 / EDITS,
           median(&samples[1]) / median(&samples[0]));
}

// Against appending about as many bytes to a file with nothing else done.
static void measure_journal(TarnArena *arena, const Subject *subject) {
    static const char event[700];
    TarnAppendFile *file =
        tarn_append_file_create(tarn_path_join(arena, subject->directory, "peer"), "", 0, false, NULL);
    Samples edits = {0};
    Samples appends = {0};
    for (int round = 0; round < 21; round++) {
        sample_begin(&edits);
        for (int i = 0; i < EDITS; i++) {
            run(subject, "entity.rename",
                i % 2 ? "{\"entity\": \"/Odd\", \"name\": \"Box 0\"}" : "{\"entity\": \"/Box 0\", \"name\": \"Odd\"}");
        }
        sample_end(&edits);
        sample_begin(&appends);
        for (int i = 0; i < EDITS; i++) {
            tarn_append_file_add(file, event, sizeof event, NULL);
        }
        sample_end(&appends);
    }
    tarn_append_file_close(file);
    printf("A whole edit with its journal entry: %.1f us; appending 700 bytes alone %.1f us\n",
           median(&edits) * 1e6 / EDITS, median(&appends) * 1e6 / EDITS);
}

static void measure_files(const Subject *subject) {
    Samples save = {0};
    Samples load = {0};
    Samples play = {0};
    for (int round = 0; round < 5; round++) {
        sample_begin(&save);
        run(subject, "scene.save", "{\"path\": \"scenes/large.scene.json\", \"overwrite\": true}");
        sample_end(&save);
        sample_begin(&load);
        run(subject, "scene.open", "{\"path\": \"scenes/large.scene.json\"}");
        sample_end(&load);
        sample_begin(&play);
        run(subject, "play.start", "{\"paused\": true}");
        run(subject, "play.stop", NULL);
        sample_end(&play);
    }
    printf("100,000 entities: save %.0f ms, open %.0f ms, Play and Stop %.0f ms (%.2fx of opening)\n",
           median(&save) * 1e3, median(&load) * 1e3, median(&play) * 1e3, median(&play) / median(&load));
}

int main(void) {
    TarnArena arena = {0};
    Subject subjects[] = {make_subject(&arena, 1000), make_subject(&arena, 100000)};
    compare_edits(subjects, "One edit", "component.set", true);
    compare_edits(subjects, "Deleting ten entities", "entity.delete", false);
    measure_journal(&arena, &subjects[0]);
    measure_files(&subjects[1]);
    for (size_t i = 0; i < TARN_COUNT(subjects); i++) {
        tarn_editor_destroy(subjects[i].editor);
        tarn_file_remove(subjects[i].directory, NULL);
    }
    tarn_arena_free(&arena);
    return 0;
}
