#include "support/editor/session.h"

#include "core/platform.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCENE "project/scenes/main.scene.json"

static bool is_modified(TarnEditor *editor) {
    return test_at(test_do(editor, "scene.info", "{}"), "modified")->boolean;
}

static int count_changed_lines(const char *a, const char *b) {
    int changed = 0;
    while (*a || *b) {
        size_t a_length = strcspn(a, "\n");
        size_t b_length = strcspn(b, "\n");
        changed += a_length != b_length || strncmp(a, b, a_length) != 0;
        a += a_length + (a[a_length] != '\0');
        b += b_length + (b[b_length] != '\0');
    }
    return changed;
}

TEST(opening_selecting_and_saving_gives_the_same_bytes_and_one_edit_one_line) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *template = test_read(SCENE);
    test_do(editor, "selection.all", "{}");
    assert_false(is_modified(editor));
    test_do(editor, "scene.save", "{}");
    assert_string_equal(test_read(SCENE), template);

    test_do(editor, "entity.create",
            "{'name': 'Probe', 'index': 1, 'components': {'Transform': {'position': [1, 2, 3]}}}");
    test_do(editor, "scene.save", "{}");
    const char *before = test_read(SCENE);
    editor = test_editor_reopen(editor);
    test_do(editor, "component.set",
            "{'entities': ['/Probe'], 'type': 'Transform', 'fields': {'position': [1, 0.7, 3]}}");
    assert_true(is_modified(editor));
    test_do(editor, "scene.save", "{}");
    assert_int_equal(count_changed_lines(before, test_read(SCENE)), 1);
    test_do(editor, "edit.undo", "{}");
    assert_true(is_modified(editor));
    test_do(editor, "edit.redo", "{}");
    assert_false(is_modified(editor));
}

static void limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

// A write past the process's limit on file size fails halfway, as one on a full disk does.
TEST(a_save_on_a_full_disk_is_an_error_and_leaves_the_old_file_and_the_edits) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *old = test_read(SCENE);
    test_do(editor, "entity.create", "{'name': 'New'}");
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(100);
    TarnError error;
    TarnStatus status = tarn_editor_execute_text(editor, "scene.save", "{}", NULL, &error);
    limit_file_size(RLIM_INFINITY);
    assert_int_equal(status, TARN_STATUS_FAILED);
    assert_contains(error.message, "cannot save");
    assert_contains(error.message, "main.scene.json");
    assert_string_equal(test_read(SCENE), old);
    assert_true(is_modified(editor));
    TarnDirectory folder;
    assert_ok(tarn_directory_list(test_arena(), test_path("project/scenes"), &folder, &error));
    for (uint32_t i = 0; i < folder.count; i++) {
        assert_false(tarn_text_ends_with(folder.entries[i].name, ".tmp"));
    }
}

static void crash(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

TEST(a_crash_in_the_middle_of_a_save_leaves_a_whole_file) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *old = test_read(SCENE);
    test_do(editor, "entity.create", "{'name': 'New'}");
    size_t size = strlen(test_scene_text(editor));
    const size_t points[] = {0, 1, size / 2, size - 1, size};
    for (size_t i = 0; i < TARN_COUNT(points); i++) {
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, crash);
            limit_file_size(points[i]);
            tarn_editor_execute_text(editor, "scene.save", "{}", NULL, NULL);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_int_equal(WIFSIGNALED(status), points[i] < size);
        assert_string_equal(test_read(SCENE), points[i] < size ? old : test_scene_text(editor));
    }
}

TEST(nothing_drops_unsaved_edits_or_overwrites_a_file_unasked) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Mine'}");
    const char *edited = test_scene_text(editor);
    test_write("project/scenes/bad.scene.json", "{\n\"entities\": [,]}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.new", "{'path': 'scenes/b.scene.json'}"),
                    "unsaved edits");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.open", "{'path': 'scenes/main.scene.json'}"),
                    "unsaved edits");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "scene.open", "{'path': 'scenes/bad.scene.json', 'discard': true}"),
        "scenes/bad.scene.json:2:14:");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "scene.new", "{'path': 'scenes/bad.scene.json', 'discard': true}"),
        "exists already");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "scene.save", "{'path': '../out.scene.json'}"),
                    "outside the project");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "scene.save", "{'path': 'project.tarn.json'}"),
                    "ends in .scene.json");
    test_write(SCENE, "{\"entities\": [{\"name\": \"Theirs\"}]}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.save", "{}"), "has changed on disk");
    assert_string_equal(test_scene_text(editor), edited);
    test_do(editor, "scene.save", "{'path': 'scenes\\\\my level.scene.json'}");
    assert_string_equal(test_read("project/scenes/my level.scene.json"), edited);
    test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json'}");
    test_do(editor, "entity.get", "{'entity': '/Theirs'}");
}

TEST(saving_under_the_name_of_another_file_keeps_that_file) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/scenes/other.scene.json", "{\"version\": 1, \"entities\": [{\"name\": \"Kept\"}]}");
    const char *copy =
        test_at(test_do(editor, "scene.save", "{'path': 'scenes/other.scene.json'}"), "replaced")->string;
    assert_contains(test_read(test_format("project/%s", copy)), "Kept");
    assert_int_equal(tarn_json_count(test_at(test_json(test_read("project/scenes/other.scene.json")), "entities")), 0);
}
