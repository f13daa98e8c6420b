#include "support/editor/session.h"

#include "core/platform.h"

#include <string.h>

#define GATE "project/assets/gate.prefab.json"
#define POST_ID "000000000000000000000000000000aa"

static void write_gate(TarnEditor *editor, const char *post_name, const char *more) {
    test_write(
        GATE, test_format("{\"entities\": [{\"name\": \"Gate\", \"id\": \"00000000000000000000000000000001\", "
                          "\"components\": {\"Spin\": {\"speed\": 2}}},"
                          "{\"name\": \"Wing\", \"parent\": \"Gate\", \"id\": \"00000000000000000000000000000002\", "
                          "\"components\": {\"Link\": {\"target\": \"" POST_ID "\"}}}%s%s]}",
                          post_name ? test_format(", {\"name\": \"%s\", \"parent\": \"Gate\", \"id\": \"" POST_ID "\"}",
                                                  post_name)
                                    : "",
                          more));
    test_do(editor, "asset.refresh", "{}");
    tarn_editor_update(editor, 0);
}

static TarnEditor *editor_with_gate(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/main.scene.json', 'overwrite': true}");
    write_gate(editor, "Post", "");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/gate.prefab.json'}");
    return editor;
}

static const TarnJson *get(TarnEditor *editor, const char *path, const char *member) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), member);
}

TEST(an_instance_saves_only_its_link_and_its_overrides) {
    TarnEditor *editor = editor_with_gate();
    const TarnJson *saved = test_at(test_do(editor, "scene.dump", "{}"), "entities");
    assert_int_equal(saved->count, 1);
    assert_string_equal(test_at(saved, "0.prefab.path")->string, "assets/gate.prefab.json");
    assert_null(tarn_json_member(&saved->items[0], "components"));
    assert_null(tarn_json_member(&saved->items[0], "overrides"));

    test_do(editor, "component.set",
            "{'entities': ['/gate/Post'], 'type': 'Transform', 'fields': {'position': [1, 0, 0]}}");
    test_do(editor, "component.remove", "{'entities': ['/gate'], 'type': 'Spin'}");
    test_do(editor, "entity.delete", "{'entities': ['/gate/Wing']}");
    test_do(editor, "entity.create", "{'name': 'Sign', 'parent': '/gate', 'index': 0}");
    saved = test_at(test_do(editor, "scene.dump", "{}"), "entities");
    assert_string_equal(test_json_text(test_at(saved, "0.components")), "{\"Spin\":null}");
    assert_string_equal(test_json_text(test_at(saved, "0.overrides")),
                        "{\"00000000000000000000000000000002\":{\"removed\":true},\"" POST_ID
                        "\":{\"components\":{\"Transform\":{\"position\":[1,0,0]}}}}");
    const char *children = test_json_text(get(editor, "/gate", "children"));
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);
    assert_string_equal(test_json_text(get(editor, "/gate", "children")), children);
    assert_string_equal(test_scene_text(editor), test_read("project/scenes/main.scene.json"));
}

TEST(references_inside_a_prefab_point_into_each_instance) {
    TarnEditor *editor = editor_with_gate();
    test_do(editor, "entity.duplicate", "{'entities': ['/gate']}");
    assert_string_equal(get(editor, "/gate/Wing", "components.Link.target")->string,
                        get(editor, "/gate/Post", "id")->string);
    assert_string_equal(get(editor, "/gate 2/Wing", "components.Link.target")->string,
                        get(editor, "/gate 2/Post", "id")->string);
    assert_null(strstr(test_scene_text(editor), "overrides"));
}

TEST(instances_follow_their_source_while_overrides_hold) {
    TarnEditor *editor = editor_with_gate();
    test_do(editor, "component.set",
            "{'entities': ['/gate/Post'], 'type': 'Transform', 'fields': {'scale': [2, 2, 2]}}");
    test_do(editor, "scene.save", "{}");
    const char *saved = test_scene_text(editor);
    const char *id = get(editor, "/gate/Post", "id")->string;
    write_gate(editor, "Pillar", ", {\"name\": \"Lamp\", \"parent\": \"Gate\"}");
    assert_string_equal(get(editor, "/gate/Pillar", "id")->string, id);
    assert_near(get(editor, "/gate/Pillar", "components.Transform.scale.0")->number, 2, 0);
    assert_int_equal(get(editor, "/gate", "children")->count, 3);
    assert_false(tarn_editor_is_modified(editor));

    write_gate(editor, NULL, "");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "of this override is gone"), 1);
    assert_string_equal(test_scene_text(editor), saved);
    write_gate(editor, "Post", "");
    assert_near(get(editor, "/gate/Post", "components.Transform.scale.0")->number, 2, 0);
}

TEST(undo_after_the_source_changed_makes_no_overrides_of_its_old_values) {
    TarnEditor *editor = editor_with_gate();
    const char *plain = test_scene_text(editor);
    test_do(editor, "component.set",
            "{'entities': ['/gate/Post'], 'type': 'Transform', 'fields': {'scale': [2, 2, 2]}}");
    const char *scaled = test_scene_text(editor);
    test_do(editor, "entity.delete", "{'entities': ['/gate']}");
    write_gate(editor, "Pillar", ", {\"name\": \"Lamp\", \"parent\": \"Gate\"}");
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), scaled);
    get(editor, "/gate/Lamp", "id");
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), plain);
    get(editor, "/gate/Pillar", "id");
    test_do(editor, "edit.undo", "{}");
    assert_int_equal(test_at(test_do(editor, "entity.find", "{}"), "entities")->count, 0);
    test_do(editor, "edit.jump", "{'position': 2}");
    assert_string_equal(test_scene_text(editor), scaled);
}

TEST(an_instance_whose_source_is_missing_is_saved_back_unchanged) {
    TarnEditor *editor = editor_with_gate();
    test_do(editor, "component.set", "{'entities': ['/gate'], 'type': 'Spin', 'fields': {'speed': 1}}");
    test_do(editor, "entity.rename", "{'entity': '/gate/Wing', 'name': 'Left'}");
    test_do(editor, "entity.create", "{'name': 'Sign', 'parent': '/gate/Post'}");
    test_do(editor, "scene.save", "{}");
    const TarnJson *saved = test_do(editor, "scene.dump", "{}");
    assert_true(tarn_file_rename(test_path("project/assets"), test_path("away"), NULL));
    editor = test_editor_reopen(editor);
    assert_true(get(editor, "/gate", "prefab_missing")->boolean);
    assert_true(tarn_json_equal(test_do(editor, "scene.dump", "{}"), saved));

    assert_true(tarn_file_remove(test_path("project/assets"), NULL) &&
                tarn_file_rename(test_path("away"), test_path("project/assets"), NULL));
    test_do(editor, "asset.refresh", "{}");
    tarn_editor_update(editor, 0);
    get(editor, "/gate/Post/Sign", "id");
    assert_true(tarn_json_equal(test_do(editor, "scene.dump", "{}"), saved));
}

TEST(a_prefab_that_holds_itself_does_not_expand_for_ever) {
    TarnEditor *editor = editor_with_gate();
    write_gate(editor, "Post",
               ", {\"name\": \"Again\", \"parent\": \"Gate\", \"prefab\": \"assets/gate.prefab.json\"}");
    assert_int_equal(get(editor, "/gate/Again", "children")->count, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "contains itself"), 1);
}
