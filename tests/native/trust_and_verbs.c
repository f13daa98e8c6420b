#include "core/platform.h"
#include "fixture.h"
#include "project/project.h"
#include "support/editor/ui.h"

#include <string.h>

// As a project that came from somebody else.
static TarnEditor *editor_with_strange_cart(void) {
    TarnEditor *editor = editor_with_cart();
    test_do(editor, "code.trust", "{'trusted': false}");
    assert_null(tarn_component_find("Mover"));
    assert_true(tarn_file_remove(test_path("project/.tarn/code"), NULL));
    return test_editor_reopen(editor);
}

TEST(the_editor_asks_once_before_it_builds_unknown_code) {
    TarnEditor *editor = editor_with_strange_cart();
    const char *saved = test_scene_text(editor);
    test_ui_screenshot(editor, "trust.png");
    test_ui_click(editor, test_ui_labelled(editor, "", "Not Now"));
    test_do(editor, "play.start", "{}");
    test_do(editor, "play.stop", "{}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "code.build", "{}"), "code.trust");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "project.build", "{'out': 'build'}"), "code.trust");
    assert_string_equal(code_state(editor), "untrusted");
    assert_int_equal(tarn_file_info(test_path("project/.tarn/code")).kind, TARN_FILE_MISSING);
    assert_null(test_ui_labelled(editor, "", "Trust and Build"));

    test_ui_menu(editor, "file.trust");
    test_ui_click(editor, test_ui_labelled(editor, "", "Trust and Build"));
    assert_near(cart_number(editor, "Mover.speed"), 3, 0);
    assert_string_equal(test_scene_text(editor), saved);
    editor = test_editor_reopen(editor);
    assert_string_equal(code_state(editor), "ready");
    assert_null(test_ui_labelled(editor, "", "Trust and Build"));
}

static const char *hash_after_ten_steps(TarnEditor *editor) {
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 10}");
    const char *hash = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
    test_do(editor, "play.stop", "{}");
    return hash;
}

TEST(run_serve_and_the_export_carry_the_code_without_asking) {
    TarnEditor *editor = editor_with_cart();
    test_write("project/assets/named.material.json", "{\"version\": 1}");
    test_write("project/assets/unused.material.json", "{\"version\": 1}");
    test_write("project/code/names.c", "const char *paint = \"assets/named.material.json\";\n");
    test_do(editor, "asset.refresh", "{}");
    const char *hash = hash_after_ten_steps(editor);
    test_do(editor, "code.trust", "{'trusted': false}");
    const char *project = test_path("project");

    TestRun run = assert_status(TEST_TARN("run", project, "--headless", "--steps", "10", "--hash"), 0);
    assert_string_equal(test_last_line(run.output), hash);
    assert_status(TEST_TARN("check", project), 0);
    assert_status(TEST_TARN("build", project, "--out", test_path("out")), 0);
    assert_true(tarn_file_remove(test_path("project/.tarn/code"), NULL));
    run = assert_status(TEST_RUN_EXPORT(test_path("out/project"), "--headless", "--steps", "10", "--hash"), 0);
    assert_string_equal(test_last_line(run.output), hash);
    const char *packed = assert_status(TEST_TARN("pack", "list", test_path("out/game.pack")), 0).output;
    assert_contains(packed, "named.material");
    assert_null(strstr(packed, "unused.material"));

    TarnBuffer module = {0};
    assert_true(tarn_file_read(test_path("out/lib/game.so"), 1 << 20, &module, NULL));
    bool names_this_machine = memmem(module.data, module.size, project, strlen(project)) != NULL;
    tarn_buffer_free(&module);
    assert_false(names_this_machine);

    // None of that is remembered.
    assert_contains(test_json_text(test_do(test_editor_reopen(editor), "code.status", "{}")), "untrusted");
}

TEST(serve_counts_as_consent) {
    TarnEditor *editor = editor_with_strange_cart();
    assert_string_equal(code_state(editor), "untrusted");
    TestServer *server = test_server_start(test_path("project"));
    assert_string_equal(test_at(test_server_do(server, "code.status", "{}"), "state")->string, "ready");
    test_server_stop(server);
}

TEST(broken_code_stops_run_check_and_build_by_name) {
    editor_with_cart();
    write_mover("float speed;", "", "transform->position.x += mover->sped;");
    const char *project = test_path("project");
    const char *place = test_format("code/mover.c:%d: ", MOVER_STEP_LINE);
    assert_contains(assert_status(TEST_TARN("run", project, "--headless", "--steps", "1"), 1).errors, place);
    assert_contains(assert_status(TEST_TARN("check", project), 1).output, place);
    assert_contains(assert_status(TEST_TARN("build", project, "--out", test_path("out")), 1).errors, place);
    assert_int_equal(tarn_file_info(test_path("out")).kind, TARN_FILE_MISSING);
}
