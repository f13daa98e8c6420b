#include "support/editor/programs.h"

#include "core/platform.h"

#include <string.h>

// Installed once for each build folder.
static const char *official_client(void) {
    const char *folder = test_program_path("../mcp_client");
    if (TEST_RUN("/bin/sh", "-c", "command -v node && command -v npm").status != 0) {
        skip();
    }
    if (tarn_file_info(test_format("%s/node_modules/.package-lock.json", folder)).kind == TARN_FILE_MISSING) {
        test_write(test_format("%s/package.json", folder), "{\"private\": true}");
        assert_status(TEST_RUN("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts",
                               "@modelcontextprotocol/client@2.6.0"),
                      0);
    }
    return folder;
}

static void run_official_client(const char *revision) {
    assert_status(TEST_RUN("node", test_source_path("tests/remote/mcp_client.mjs"), official_client(),
                           test_program_path("tarn"), test_path("project"), revision),
                  0);
}

TEST(the_official_client_works_with_the_handshake_and_its_edits_can_be_recovered) {
    assert_status(TEST_TARN("new", test_path("project")), 0);
    run_official_client("");
    assert_contains(assert_status(TEST_TARN("do", "scene.recover", "--project", test_path("project")), 0).output,
                    "true");
    assert_contains(test_read("project/scenes/main.scene.json"), "\"Old\"");
}

TEST(the_official_client_works_with_the_stateless_revision_and_joins_an_open_editor) {
    assert_status(TEST_TARN("new", test_path("project")), 0);
    TestServer *server = test_server_start(test_path("project"));
    test_server_do(server, "scene.info", "{}");
    run_official_client("2026-07-28");
    assert_string_equal(test_json_text(test_at(test_server_do(server, "edit.history", "{}"), "steps")),
                        "[\"Batch (tarn mcp)\"]");
}

TEST(revisions_are_agreed_or_refused_with_those_that_work) {
    assert_status(TEST_TARN("new", test_path("project"), "--template", "empty"), 0);
    const char *input =
        test_quoted("{'jsonrpc': '2.0', 'id': 1, 'method': 'initialize', 'params': {'protocolVersion': '2024-11-05'}}\n"
                    "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}\n"
                    "{'jsonrpc': '2.0', 'id': 2, 'method': 'tools/list', 'params': {'_meta': "
                    "{'io.modelcontextprotocol/protocolVersion': '2099-01-01'}}}\n");
    const char *output =
        assert_status(
            test_run((const char *const[]){test_program_path("tarn"), "mcp", test_path("project"), NULL}, input), 0)
            .output;
    const char *second = strchr(output, '\n') + 1;
    assert_string_equal(
        test_at(test_json(test_format("%.*s", (int)(second - output), output)), "result.protocolVersion")->string,
        "2024-11-05");
    assert_near(test_at(test_json(second), "error.code")->number, -32022, 0);
    assert_string_equal(test_at(test_json(second), "error.data.supported.0")->string, "2026-07-28");
}

TEST(a_game_is_built_played_seen_tested_and_exported_through_mcp_alone) {
    assert_status(TEST_TARN("new", test_path("project"), "--template", "empty"), 0);
    assert_status(TEST_RUN("node", test_source_path("tests/remote/mcp_game.mjs"), official_client(),
                           test_program_path("tarn"), test_path("project")),
                  0);
    assert_contains(
        assert_status(TEST_RUN_EXPORT(test_path("project/build/Coins"), "--headless", "--steps", "10"), 0).errors,
        "3 coins to find");
}
