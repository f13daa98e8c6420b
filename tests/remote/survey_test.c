#include "support/editor/session.h"

#include "core/platform.h"

#include <unistd.h>

static const char *create_box(TarnEditor *editor, const char *name, const char *parent, double y) {
    return test_at(test_do(editor, "entity.create",
                           "{'name': '%s', 'preset': 'box', 'parent': %s, 'components': {'Transform': {'position': [0, "
                           "%g, 0]}}}",
                           name, parent, y),
                   "id")
        ->string;
}

TEST(the_outline_bounds_and_overlaps_describe_a_scene_briefly) {
    TarnEditor *editor = test_editor("empty");
    const char *base = create_box(editor, "Base", "null", 0);
    const char *middle = create_box(editor, "Middle", "\"/Base\"", 1);
    const char *top = create_box(editor, "Top", "\"/Base/Middle\"", 1);
    const char *probe = create_box(editor, "Probe", "null", 2);
    const TarnJson *lines = test_at(test_do(editor, "scene.outline", "{}"), "lines");
    assert_string_equal(test_json_text(lines),
                        test_format("[\"Base %s +Primitive\",\"  Middle %s at [0, 1, 0] +Primitive (1 "
                                    "inside)\",\"Probe %s at [0, 2, 0] +Primitive\"]",
                                    base, middle, probe));
    assert_int_equal(test_at(test_do(editor, "scene.outline", "{'entity': '/Base', 'depth': 5}"), "lines")->count, 2);
    assert_string_equal(test_json_text(test_do(editor, "entity.bounds", "{'entity': '/Base'}")),
                        "{\"bounds\":{\"min\":[-0.5,-0.5,-0.5],\"max\":[0.5,2.5,0.5]}}");
    assert_string_equal(test_json_text(test_at(test_do(editor, "entity.overlaps", "{'entity': '/Probe'}"), "entities")),
                        test_format("[\"%s\"]", top));
}

TEST(text_files_are_written_with_undo_and_only_inside_the_project) {
    TarnEditor *editor = test_editor("empty");
    static const char *const paths[] = {"tests/notes.txt", "assets/data.json"};
    for (size_t i = 0; i < TARN_COUNT(paths); i++) {
        test_do(editor, "text.write", "{'path': '%s', 'text': '[1]'}", paths[i]);
        test_do(editor, "text.write", "{'path': '%s', 'text': '[2]'}", paths[i]);
        assert_string_equal(test_read(test_format("project/%s", paths[i])), "[2]");
        test_do(editor, "edit.undo", "{}");
        assert_string_equal(test_at(test_do(editor, "text.read", "{'path': '%s'}", paths[i]), "text")->string, "[1]");
        test_do(editor, "edit.undo", "{}");
        assert_int_equal(tarn_file_info(test_path(test_format("project/%s", paths[i]))).kind, TARN_FILE_MISSING);
    }
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "text.write", "{'path': 'assets/data.json', 'text': '[1'}"),
        "assets/data.json:1:3");
    test_write("outside/secret.txt", "secret");
    assert_int_equal(symlink(test_path("outside"), test_path("project/assets/link")), 0);
    static const char *const outside[] = {"assets/../../outside/secret.txt", "assets/link/secret.txt", ".git/config"};
    for (size_t i = 0; i < TARN_COUNT(outside); i++) {
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "text.read", "{'path': '%s'}", outside[i]);
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "text.write", "{'path': '%s', 'text': ''}", outside[i]);
    }
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "text.write", "{'path': 'assets/link/new/file.txt', 'text': ''}");
}
