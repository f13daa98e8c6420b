#include "project/project.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <tarn/tarn.h>

typedef struct Countdown {
    int32_t steps;
} Countdown;

static const TarnField countdown_fields[] = {TARN_FIELD(Countdown, steps, "Until the game quits."), {0}};
TARN_COMPONENT(Countdown, "Countdown", .type.fields = countdown_fields);

// What the last run's world was like when it quit.
static uint64_t final_step;
static uint32_t final_entity_count;

static void count_down(const TarnRows *rows, const TarnFrame *frame) {
    if (--tarn_column(rows, Countdown)[0].steps == 0) {
        final_step = frame->step + 1;
        final_entity_count = tarn_world_entity_count(rows->world);
        tarn_app_quit(rows->world);
    }
}

TARN_SYSTEM(count_down, .phase = TARN_PHASE_FIXED, .each = count_down, .terms = {TARN_WRITE(Countdown)});

static bool add_countdown(TarnWorld *world, TarnError *error) {
    (void)error;
    tarn_set(world, tarn_scene_spawn(world, "Timer", TARN_NO_ENTITY), Countdown, {.steps = 3});
    return true;
}

static bool fail_setup(TarnWorld *world, TarnError *error) {
    (void)world;
    return tarn_fail(error, "no dice");
}

static int run_headless(TarnAppDescription description) {
    static char *arguments[] = {"game", "--headless", NULL};
    description.argc = 2;
    description.argv = arguments;
    final_step = 0;
    final_entity_count = 0;
    return tarn_app_run(&description);
}

TEST(a_game_plays_in_real_time_until_it_quits) {
    assert_int_equal(run_headless((TarnAppDescription){.directory = test_path(""), .setup = add_countdown}), 0);
    assert_int_equal(final_step, 3);
    assert_int_equal(final_entity_count, 1);
}

TEST(setup_adds_to_a_scene_from_a_plain_folder) {
    test_write("level.scene.json", "{\"entities\": [{\"name\": \"A\"}, {\"name\": \"B\"}]}");
    TarnAppDescription app = {.directory = test_path(""), .scene = "level.scene.json", .setup = add_countdown};
    assert_int_equal(run_headless(app), 0);
    assert_int_equal(final_entity_count, 3);
    app.scene = "missing.scene.json";
    assert_int_equal(run_headless(app), 1);
}

TEST(a_project_and_its_export_give_their_start_scene) {
    TarnEditor *editor = test_editor("3d_starter");
    uint32_t count = tarn_world_entity_count(tarn_editor_world(editor));
    test_do(editor, "project.build", "{'out': '%s'}", test_path("out"));
    assert_int_equal(run_headless((TarnAppDescription){.directory = test_path("project"), .setup = add_countdown}), 0);
    assert_int_equal(final_entity_count, count + 1);
    assert_int_equal(run_headless((TarnAppDescription){.directory = test_path("out"), .setup = add_countdown}), 0);
    assert_int_equal(final_entity_count, count + 1);
}

TEST(a_failed_setup_ends_the_program) {
    TarnAppDescription app = {.directory = test_path(""), .setup = fail_setup};
    assert_int_equal(run_headless(app), 1);
    TarnError error;
    assert_null(tarn_project_open_app(&app, &error));
    assert_contains(error.message, "no dice");
}

TEST(the_editor_edits_a_programs_own_components_without_a_project_file) {
    TarnError error;
    TarnEditor *editor =
        tarn_project_open_app(&(TarnAppDescription){.directory = test_path(""), .setup = add_countdown}, &error);
    assert_ok(editor != NULL);
    test_do(editor, "component.set", "{'entities': ['/Timer'], 'type': 'Countdown', 'fields': {'steps': 10}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 4}");
    const TarnJson *timer = test_do(editor, "entity.get", "{'entity': '/Timer'}");
    tarn_editor_destroy(editor);
    assert_near(test_at(timer, "components.Countdown.steps")->number, 6, 0);
}

TEST(quitting_in_the_editor_stops_play) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Timer', 'components': {'Countdown': {'steps': 2}}}");
    test_do(editor, "play.start", "{}");
    tarn_editor_update(editor, 1.5 * TARN_FIXED_DELTA);
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_PLAY);
    tarn_editor_update(editor, TARN_FIXED_DELTA);
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);
}
