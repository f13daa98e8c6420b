#include "remote/json_rpc.h"

#include "project/template.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <string.h>

// In the message, ' stands for ".
static const char *send(TarnEditor *editor, const char *message) {
    char *text = tarn_arena_text(test_arena(), message);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    TarnBuffer response = {0};
    tarn_rpc_handle(editor, text, strlen(text), &response);
    const char *copy = test_format("%s", tarn_buffer_text(&response));
    tarn_buffer_free(&response);
    return copy;
}

static void expect_error(const TarnJson *response, int code, const char *id) {
    assert_string_equal(test_at(response, "jsonrpc")->string, "2.0");
    assert_int_equal((int)test_at(response, "error.code")->number, code);
    assert_true(test_at(response, "error.message")->count > 0);
    assert_string_equal(test_json_text(test_at(response, "id")), id);
    assert_null(tarn_json_member(response, "result"));
}

static uint32_t entity_count(TarnEditor *editor) {
    return test_at(test_do(editor, "entity.find", "{}"), "entities")->count;
}

TEST(an_id_comes_back_as_it_was_written) {
    TarnEditor *editor = test_editor("empty");
    static const char *const ids[] = {"0", "-7", "1.50", "9007199254740993", "\"a\"", "\"\"", "null"};
    for (size_t index = 0; index < TARN_COUNT(ids); index++) {
        const char *request = test_format("{'jsonrpc': '2.0', 'id': %s, 'method': 'entity.find'}", ids[index]);
        const TarnJson *response = test_json(send(editor, request));
        assert_string_equal(test_json_text(test_at(response, "id")), ids[index]);
        assert_int_equal(test_at(response, "result.entities")->count, 0);
        assert_null(tarn_json_member(response, "error"));
    }
}

TEST(each_fault_has_its_code) {
    TarnEditor *editor = test_editor("empty");

    static const struct {
        const char *message;
        int code;
        const char *id;
    } cases[] = {
        {"{'jsonrpc': '2.0', 'id': 1, 'method'", -32700, "null"},
        {"\xff\xfd", -32700, "null"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.find', }", -32700, "null"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.find'} // all", -32700, "null"},
        {"{'jsonrpc': '2.0', 'id': '\\',]/', 'method': 'no.such'}", -32601, "\"\\\",]/\""},
        {"7", -32600, "null"},
        {"[]", -32600, "null"},
        {"{'id': 1, 'method': 'entity.find'}", -32600, "1"},
        {"{'jsonrpc': '1.0', 'id': 1, 'method': 'entity.find'}", -32600, "1"},
        {"{'jsonrpc': '2.0', 'method': 1}", -32600, "null"},
        {"{'jsonrpc': '2.0', 'id': {}, 'method': 'entity.find'}", -32600, "null"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.find', 'params': 'all'}", -32600, "1"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.fnid'}", -32601, "1"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.fnid', 'params': [1]}", -32601, "1"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.create', 'params': ['A']}", -32602, "1"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'entity.create', 'params': {'nmae': 'A'}}", -32602, "1"},
        {"{'jsonrpc': '2.0', 'id': 1, 'method': 'scene.open', 'params': {'path': 'no.scene.json'}}", -32000, "1"},
    };

    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        expect_error(test_json(send(editor, cases[index].message)), cases[index].code, cases[index].id);
    }
    assert_int_equal(entity_count(editor), 0);
}

TEST(a_notification_runs_and_is_never_answered) {
    TarnEditor *editor = test_editor("empty");
    assert_string_equal(send(editor, "{'jsonrpc': '2.0', 'method': 'entity.create', 'params': {'name': 'A'}}"), "");
    assert_string_equal(send(editor, "{'jsonrpc': '2.0', 'method': 'no.such'}"), "");
    assert_string_equal(send(editor, "[{'jsonrpc': '2.0', 'method': 'entity.create', 'params': {'name': 'B'}}]"), "");
    assert_int_equal(entity_count(editor), 2);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "no.such"), 1);
}

TEST(a_batch_answers_each_request_in_order_and_goes_on_after_a_fault) {
    TarnEditor *editor = test_editor("empty");
    const TarnJson *responses =
        test_json(send(editor, "[{'jsonrpc': '2.0', 'id': 1, 'method': 'no.such'},"
                               " {'jsonrpc': '2.0', 'method': 'entity.create', 'params': {'name': 'A'}}, 5,"
                               " {'jsonrpc': '2.0', 'id': 'b', 'method': 'entity.find', 'params': []}]"));
    assert_int_equal(responses->count, 3);
    expect_error(test_at(responses, "0"), -32601, "1");
    expect_error(test_at(responses, "1"), -32600, "null");
    assert_int_equal(test_at(responses, "2.result.entities")->count, 1);
}

TEST(serve_puts_one_line_for_each_request_on_stdout_and_nothing_else) {
    TarnError error;
    assert_ok(tarn_project_create(test_path("game"), "3d_starter", NULL, &error));
    const char *input =
        "\xEF\xBB\xBF{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"scene.dump\"}\r\n"
        "\r\n"
        "not json\n"
        "{\"jsonrpc\": \"2.0\", \"method\": \"entity.create\", \"params\": {\"name\": \"a\\nb\"}}\n"
        "{\"jsonrpc\": \"2.0\", \"id\": 2, \"method\": \"schema.get\"}\n"
        "{\"jsonrpc\": \"2.0\", \"id\": 3, \"method\": \"entity.get\", \"params\": {\"entity\": \"/Sun\"}}";
    const char *const arguments[] = {"/usr/bin/env",
                                     "TARN_LOG=debug",
                                     "VK_DRIVER_FILES=/none",
                                     test_program_path("tarn"),
                                     "serve",
                                     test_path("game"),
                                     NULL};
    TestRun run = assert_status(test_run(arguments, input), 0);
    static const char *const ids[] = {"1", "null", "2", "3"};
    const char *rest = run.output;
    for (size_t index = 0; index < TARN_COUNT(ids); index++) {
        size_t length = strcspn(rest, "\n");
        assert_int_equal(rest[length], '\n');
        const TarnJson *response = test_json(tarn_arena_copy(test_arena(), rest, length));
        assert_string_equal(test_json_text(test_at(response, "id")), ids[index]);
        assert_non_null(tarn_json_member(response, index == 1 ? "error" : "result"));
        rest += length + 1;
    }
    assert_string_equal(rest, "");
    assert_contains(run.errors, "RigidBody");
    assert_contains(run.errors, "had not saved");
}
