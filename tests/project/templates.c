#include "core/platform.h"
#include "project/project.h"
#include "project/template.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <signal.h>
#include <sys/resource.h>

static TarnVec3 world_position(TarnEditor *editor, const char *path) {
    const TarnJson *matrix = test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), "world_matrix");
    return tarn_vec3((float)matrix->items[12].number, (float)matrix->items[13].number, (float)matrix->items[14].number);
}

static uint32_t count_with(TarnEditor *editor, const char *component) {
    return test_at(test_do(editor, "entity.find", "{'with': ['%s']}", component), "entities")->count;
}

TEST(every_template_opens_cleanly_and_saves_to_the_same_bytes) {
    test_share_typescript();
    assert_true(tarn_template_count() >= 3);
    for (uint32_t index = 0; index < tarn_template_count(); index++) {
        TarnError error;
        const char *name = tarn_template_at(index)->name;
        assert_ok(tarn_project_create(test_path(name), name, NULL, &error));
        const char *scene = test_format("%s/" TARN_MAIN_SCENE, name);
        const char *before = test_read(scene);
        TarnEditor *editor = tarn_project_open_editor(test_path(name), &error);
        assert_ok(editor != NULL);
        assert_string_equal(tarn_editor_scene_path(editor), TARN_MAIN_SCENE);
        assert_string_equal(tarn_project_settings(editor)->name.text, name);
        test_do(editor, "scene.save", "{}");
        tarn_editor_destroy(editor);
        assert_string_equal(test_read(scene), before);
        assert_contains(test_read(test_format("%s/.gitignore", name)), "/.tarn/");
        assert_contains(test_read(test_format("%s/.gitattributes", name)), "eol=lf");
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "") + test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(the_starters_crates_fall_onto_the_yard_and_its_ball_rolls_down_the_ramp) {
    TarnEditor *editor = test_editor("3d_starter");
    assert_true(world_position(editor, "/Crates/Crate 7").y > 5);
    TarnVec3 ball = world_position(editor, "/Ball");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 240}");
    float height = world_position(editor, "/Crates/Crate 7").y;
    assert_true(height > 0.45f && height < 2);
    assert_true(world_position(editor, "/Ball").z > ball.z + 3);
}

TEST(planets_orbit_and_moons_follow_through_the_hierarchy_alone) {
    TarnEditor *editor = test_editor("solar_system");
    const char *earth = "/Sun/Earth Orbit/Earth";
    const char *moon = "/Sun/Earth Orbit/Earth/Moon Orbit/Moon";
    TarnVec3 earth_before = world_position(editor, earth);
    TarnVec3 arm_before = tarn_vec3_subtract(world_position(editor, moon), earth_before);
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 60}");
    TarnVec3 earth_after = world_position(editor, earth);
    TarnVec3 arm_after = tarn_vec3_subtract(world_position(editor, moon), earth_after);
    assert_true(tarn_vec3_distance(earth_before, earth_after) > 2);
    assert_near(tarn_vec3_length(earth_after), tarn_vec3_length(earth_before), 1e-3);
    assert_true(tarn_vec3_distance(arm_before, arm_after) > 1);
    assert_near(tarn_vec3_length(arm_after), tarn_vec3_length(arm_before), 1e-3);
    assert_int_equal(count_with(editor, "RigidBody"), 0);
}

TEST(the_belt_has_5000_asteroids_and_is_the_same_in_every_project) {
    TarnEditor *editor = test_editor("solar_system");
    TarnWorld *world = tarn_editor_world(editor);
    uint32_t asteroids = 0;
    TARN_EACH_CHILD(ring, world, tarn_entity_find(world, "/Sun/Asteroid Belt", NULL)) {
        asteroids += tarn_entity_child_count(world, ring);
    }
    assert_int_equal(asteroids, 5000);
    TarnError error;
    assert_ok(tarn_project_create(test_path("second"), "solar_system", NULL, &error));
    assert_string_equal(test_read("second/" TARN_MAIN_SCENE), test_read("project/" TARN_MAIN_SCENE));
}

TEST(a_folder_with_content_is_never_used) {
    test_write("taken/.notes", "mine");
    TestRun run = assert_status(TEST_TARN("new", test_path("taken")), 1);
    assert_contains(run.errors, "not empty (it holds .notes)");
    assert_int_equal(tarn_file_info(test_path("taken/scenes")).kind, TARN_FILE_MISSING);
    assert_contains(assert_status(TEST_TARN("new", test_path("taken/.notes")), 1).errors, "is a file");
    assert_string_equal(test_read("taken/.notes"), "mine");
}

TEST(a_fresh_repository_may_become_a_project_and_names_stay_text) {
    test_write("Tom's \"Gäme\"/.git/HEAD", "");
    assert_status(TEST_TARN("new", test_path("Tom's \"Gäme\"/")), 0);
    const TarnJson *file = test_json(test_read("Tom's \"Gäme\"/" TARN_PROJECT_FILE));
    assert_string_equal(test_at(file, "name")->string, "Tom's \"Gäme\"");
    assert_near(test_at(file, "version")->number, 1, 0);
}

TEST(a_creation_that_fails_leaves_nothing_behind) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    TarnError error;
    bool created = tarn_project_create(test_path("new/game"), "3d_starter", NULL, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(created);
    assert_contains(error.message, "main.scene.json");
    assert_int_equal(tarn_file_info(test_path("new")).kind, TARN_FILE_MISSING);
}

TEST(the_dungeon_first_opens_with_a_view_under_its_roof) {
    test_share_typescript();
    assert_near(test_at(test_do(test_editor("dungeon"), "viewport.camera", "{}"), "position.1")->number, 2, 0.5);
}
