#include "support/editor/session.h"

#include "core/log.h"

#include <string.h>

static const char *create(TarnEditor *editor, const char *name, const char *rest) {
    return test_at(test_do(editor, "entity.create", "{'name': '%s'%s}", name, test_quoted(rest)), "id")->string;
}

static const char *child_names(TarnEditor *editor, const char *parent) {
    const char *names = "";
    const TarnJson *children = test_at(test_do(editor, "entity.get", "{'entity': '%s'}", parent), "children");
    TARN_JSON_EACH(child, children) {
        names = test_format("%s%s,", names,
                            test_at(test_do(editor, "entity.get", "{'entity': '%s'}", child->string), "name")->string);
    }
    return names;
}

TEST(mistakes_get_their_code_and_the_nearest_name) {
    TarnEditor *editor = test_editor("empty");
    create(editor, "Crate", "");

    static const struct {
        TarnStatus status;
        const char *method;
        const char *parameters;
        const char *message;
    } cases[] = {
        {TARN_STATUS_UNKNOWN_METHOD, "entity.creat", "{}", "did you mean \"entity.create\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.create", "{'nmae': 'A'}", "did you mean \"name\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.create", "{}", "needs the parameter \"name\""},
        {TARN_STATUS_BAD_PARAMETERS, "entity.create", "['A']", "must be an object"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.create", "{'name': 5}", "name: expected a string, not a number"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.create", "{'name': 'A', 'components': {'Spinn': {}}}",
         "did you mean \"Spin\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.create", "{'name': 'A', 'preset': 'spere'}", "did you mean \"sphere\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.get", "{'entity': '/Crat'}", "did you mean \"Crate\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.find", "{'with': ['Transfrom']}", "did you mean \"Transform\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.find", "{'limit': 0}", "limit: must be at least 1"},
        {TARN_STATUS_BAD_PARAMETERS, "entity.delete", "{'entities': '/Crate'}", "expected a list of entities"},
        {TARN_STATUS_BAD_PARAMETERS, "component.set",
         "{'entities': ['/Crate'], 'type': 'Transform', 'fields': {'positon': [0, 0, 0]}}",
         "did you mean \"position\"?"},
        {TARN_STATUS_BAD_PARAMETERS, "component.add",
         "{'entities': ['/Crate'], 'type': 'Primitive', 'fields': {'texture': 'assets/none.png'}}", "assets/none.png"},
        {TARN_STATUS_BAD_PARAMETERS, "component.add", "{'entities': ['/Crate'], 'type': '$Hierarchy'}",
         "there is no component"},
        {TARN_STATUS_FAILED, "component.set", "{'entities': ['/Crate'], 'type': 'Spin', 'fields': {}}",
         "\"Crate\" has no Spin"},
        {TARN_STATUS_FAILED, "component.remove", "{'entities': ['/Crate'], 'type': 'Transform'}", "cannot be removed"},
        {TARN_STATUS_FAILED, "play.step", "{}", "Play is not running"},
    };

    const char *before = test_scene_text(editor);
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        assert_contains(test_refused(editor, cases[i].status, cases[i].method, "%s", test_quoted(cases[i].parameters)),
                        cases[i].message);
    }
    assert_string_equal(test_scene_text(editor), before);
}

TEST(the_schema_describes_every_command_and_field) {
    const TarnJson *schema = test_do(test_editor("empty"), "schema.get", "{}");
    const TarnJson *commands = test_at(schema, "commands");
    assert_int_equal(commands->count, tarn_command_count());
    assert_string_equal(test_json_text(test_at(tarn_json_member(commands, "entity.reparent"), "required")),
                        "[\"entities\",\"parent\"]");
    assert_string_equal(test_json_text(test_at(schema, "components.Transform.properties.scale.default")), "[1,1,1]");
    TARN_JSON_EACH(group, schema) {
        TARN_JSON_EACH(item, group) {
            const TarnJson *properties = tarn_json_member(item, "properties");
            if (properties && strcmp(item->key, "Link") != 0 &&
                !tarn_json_string(tarn_json_member(item, "description"), "")[0]) {
                fail_msg("%s has no help", item->key);
            }
            TARN_JSON_EACH(property, properties) {
                if (strcmp(item->key, "Link") != 0 && !test_at(property, "description")->string[0]) {
                    fail_msg("%s.%s has no help", item->key, property->key);
                }
            }
        }
    }
}

TEST(reparenting_places_entities_at_an_index_among_the_others) {
    TarnEditor *editor = test_editor("empty");
    create(editor, "P", "");
    for (const char *name = "ABCD"; *name; name++) {
        create(editor, test_format("%c", *name), ", 'parent': '/P'");
    }
    test_do(editor, "entity.reparent", "{'entities': ['/P/A'], 'parent': '/P', 'index': 2}");
    assert_string_equal(child_names(editor, "/P"), "B,C,A,D,");
    test_do(editor, "entity.reparent", "{'entities': ['/P/D', '/P/C'], 'parent': '/P', 'index': 0}");
    assert_string_equal(child_names(editor, "/P"), "D,C,B,A,");
    test_do(editor, "entity.reparent", "{'entities': ['/P/D'], 'parent': '/P', 'index': 3}");
    assert_string_equal(child_names(editor, "/P"), "C,B,A,D,");
}

TEST(copies_get_numbered_names_and_references_among_themselves) {
    TarnEditor *editor = test_editor("empty");
    const char *outside = create(editor, "P", "");
    create(editor, "Door", ", 'parent': '/P'");
    create(editor, "Key", test_format(", 'parent': '/P/Door', 'components': {'Link': {'target': '%s'}}", outside));
    create(editor, "Lever", ", 'parent': '/P', 'components': {'Link': {'target': '/P/Door/Key'}}");
    test_do(editor, "entity.duplicate", "{'entities': ['/P/Door', '/P/Lever', '/P/Door/Key']}");
    test_do(editor, "entity.duplicate", "{'entities': ['/P/Door']}");
    assert_string_equal(child_names(editor, "/P"), "Door,Door 3,Door 2,Lever,Lever 2,");
    const TarnJson *key = test_do(editor, "entity.get", "{'entity': '/P/Door 2/Key'}");
    assert_string_equal(test_at(key, "components.Link.target")->string, outside);
    assert_string_equal(
        test_at(test_do(editor, "entity.get", "{'entity': '/P/Lever 2'}"), "components.Link.target")->string,
        test_at(key, "id")->string);

    const char *text = test_json_text(test_at(test_do(editor, "entity.copy", "{'entities': ['/P/Door']}"), "text"));
    test_do(editor, "scene.new", "{'discard': true}");
    test_do(editor, "entity.paste", "{'text': %s}", text);
    assert_string_equal(child_names(editor, "/Door"), "Key,");
}

TEST(lists_come_whole_or_in_pages) {
    TarnEditor *editor = test_editor("empty");
    for (int i = 0; i < 5; i++) {
        create(editor, "Coin", i < 4 ? ", 'components': {'Spin': {}}" : "");
    }
    const TarnJson *whole = test_do(editor, "entity.find", "{'name': 'Coin', 'with': ['Spin']}");
    assert_true(test_at(whole, "entities")->count == 4 && !tarn_json_member(whole, "next"));
    const TarnJson *first = test_do(editor, "entity.find", "{'with': ['Spin'], 'limit': 3}");
    const TarnJson *second = test_do(editor, "entity.find", "{'with': ['Spin'], 'limit': 3, 'cursor': %s}",
                                     test_json_text(test_at(first, "next")));
    assert_string_equal(test_at(second, "entities.0")->string, test_at(whole, "entities.3")->string);
    assert_int_equal(test_at(second, "next")->kind, TARN_JSON_NULL);

    unsigned long long since = tarn_log_latest();
    tarn_log(TARN_LOG_WARNING, "one");
    tarn_log(TARN_LOG_INFO, "two");
    tarn_log(TARN_LOG_ERROR, "three");
    first = test_do(editor, "log.read", "{'since': %llu, 'severity': 'warning', 'limit': 1}", since);
    second = test_do(editor, "log.read", "{'since': %llu, 'severity': 'warning', 'cursor': %s}", since,
                     test_json_text(test_at(first, "next")));
    assert_string_equal(test_at(first, "entries.0.message")->string, "one");
    assert_string_equal(test_json_text(test_at(second, "entries")),
                        test_format("[{\"seq\":%llu,\"severity\":\"error\",\"message\":\"three\"}]", since + 3));
}

TEST(a_missing_component_is_shown_kept_through_edits_and_removable) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/scenes/a.scene.json",
               "{\"entities\": [{\"name\": \"A\", \"components\": {\"Health\": {\"points\": 3}}}]}");
    test_do(editor, "scene.open", "{'path': 'scenes/a.scene.json'}");
    test_do(editor, "entity.duplicate", "{'entities': ['/A']}");
    test_do(editor, "component.remove", "{'entities': ['/A'], 'type': 'Health'}");
    assert_null(tarn_json_member(test_do(editor, "entity.get", "{'entity': '/A'}"), "missing_components"));
    test_do(editor, "edit.undo", "{}");
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '/A'}"), "missing_components.Health.points")->number,
                3, 0);
    assert_near(test_at(test_do(editor, "scene.dump", "{}"), "entities.1.components.Health.points")->number, 3, 0);
}

TEST(hiding_and_locking_are_undoable_and_leave_the_scene_saved) {
    TarnEditor *editor = test_editor("empty");
    create(editor, "A", "");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "entity.hide", "{'entities': ['/A']}");
    test_do(editor, "entity.lock", "{'entities': ['/A']}");
    test_do(editor, "edit.undo", "{}");
    const TarnJson *entity = test_do(editor, "entity.get", "{'entity': '/A'}");
    assert_true(tarn_json_member(entity, "hidden") && !tarn_json_member(entity, "locked"));
    assert_false(tarn_editor_is_modified(editor));
}
