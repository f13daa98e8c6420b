#include "helpers.h"

#define MANY 130
#define LONG_LIST 100

static TarnEditor *crowded_editor(void) {
    TarnEditor *editor = furnished_editor();
    test_do(editor, "entity.create", "{'name': 'Canvas', 'components': {'GuiCanvas': {}}}");
    for (int i = 0; i < MANY; i++) {
        test_write(test_format("project/assets/%d.material.json", i), "{\"version\": 1}");
        test_write(test_format("project/scripts/module_%d.lua", i), "return 1");
        test_do(editor, "entity.create",
                "{'name': 'E', 'parent': '/Canvas', 'components': {'GuiElement': {}, 'Primitive': {}, "
                "'MeshRenderer': {'materials': ['assets/stone.material.json']}}}");
        tarn_log(TARN_LOG_INFO, "entry %d", i);
    }
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "selection.all", "{}");
    test_do(editor, "ui.tree", "{}");
    return editor;
}

static const TarnJson *longest_list(const TarnJson *result) {
    const TarnJson *longest = NULL;
    TARN_JSON_EACH(member, result) {
        longest = member->kind == TARN_JSON_ARRAY && member->count > tarn_json_count(longest) ? member : longest;
    }
    return longest;
}

static void check_pages(TarnEditor *editor, const TarnCommand *command, const char *members, const TarnJson *whole) {
    uint32_t limit = whole->count / 3 + 1;
    uint32_t position = 0;
    const char *cursor = "null";
    do {
        TarnError error;
        const TarnJson *page =
            try_command(editor, command, test_format("%s'limit': %u, 'cursor': %s", members, limit, cursor), &error);
        assert_ok(page != NULL);
        const TarnJson *items = test_at(page, whole->key);
        TARN_JSON_EACH(item, items) {
            if (items->count > limit || !tarn_json_equal(item, tarn_json_at(whole, position++))) {
                fail_msg("the pages of %s are not its whole list", command->name);
            }
        }
        cursor = test_json_text(test_at(page, "next"));
    } while (strcmp(cursor, "null") != 0);
    assert_int_equal(position, whole->count);
}

TEST(every_long_list_comes_in_pages_that_add_up_to_it) {
    TarnEditor *editor = crowded_editor();
    uint32_t long_lists = 0;
    EACH_COMMAND(command) {
        assert_int_equal(has_parameter(command, "cursor") && has_parameter(command, "limit"),
                         has_parameter(command, "cursor"));
        if (!(command->flags & TARN_COMMAND_READ_ONLY) || strcmp(command->name, "schema.get") == 0) {
            continue;
        }
        const char *members = required_members(command, NULL);
        if (strcmp(command->name, "asset.uses") == 0) {
            members = "'asset': 'assets/stone.material.json',";
        }
        const TarnJson *list = longest_list(try_command(editor, command, members, NULL));
        long_lists += tarn_json_count(list) > LONG_LIST;
        if (list && has_parameter(command, "cursor")) {
            check_pages(editor, command, members, list);
        } else if (list && list->count > LONG_LIST) {
            fail_msg("%s gives %u %s, and needs TARN_PAGING_PARAMETERS", command->name, list->count, list->key);
        }
    }
    assert_true(long_lists >= 10);
}

TEST(every_command_that_is_named_a_list_takes_a_cursor) {
    EACH_COMMAND(command) {
        if ((tarn_text_ends_with(command->name, ".list") || tarn_text_ends_with(command->name, ".find") ||
             tarn_text_ends_with(command->name, ".tree")) &&
            !has_parameter(command, "cursor")) {
            fail_msg("%s needs TARN_PAGING_PARAMETERS", command->name);
        }
    }
}

TEST(the_pages_of_a_scene_with_instances_and_of_the_schema_add_up) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Cart'}");
    test_do(editor, "entity.create", "{'name': 'Wheel', 'parent': '/Cart'}");
    test_do(editor, "prefab.create", "{'entity': '/Cart', 'path': 'assets/cart.prefab.json'}");
    test_do(editor, "entity.create", "{'name': 'Load', 'parent': '/Cart'}");
    test_do(editor, "entity.reparent", "{'entities': ['/Cart/Load'], 'parent': '/Cart', 'index': 0}");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/cart.prefab.json'}");
    const TarnJson *entities = test_at(test_do(editor, "scene.dump", "{}"), "entities");
    for (uint32_t i = 0; i < entities->count; i++) {
        const TarnJson *page = test_do(editor, "scene.dump", "{'limit': 1, 'cursor': '%u'}", i);
        assert_true(tarn_json_equal(test_at(page, "entities.0"), tarn_json_at(entities, i)));
        assert_int_equal(test_at(page, "next")->kind == TARN_JSON_NULL, i + 1 == entities->count);
    }
    const TarnJson *schema = test_do(editor, "schema.get", "{}");
    uint32_t count = 0;
    const char *cursor = "null";
    do {
        const TarnJson *page = test_do(editor, "schema.get", "{'limit': 70, 'cursor': %s}", cursor);
        assert_true(test_at(page, "commands")->count <= 70);
        count += test_at(page, "commands")->count + test_at(page, "components")->count;
        cursor = test_json_text(test_at(page, "next"));
    } while (strcmp(cursor, "null") != 0);
    assert_int_equal(count, test_at(schema, "commands")->count + test_at(schema, "components")->count);
}
