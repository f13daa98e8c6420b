// Calls commands as MCP tools.
#include "core/json_edit.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/project.h"
#include "remote/clients.h"
#include "remote/mcp.h"

#include <string.h>

#define AUTHOR "tarn mcp"
// Lists come in pages of this size unless the call says otherwise, so that an answer fits a model's context.
#define DEFAULT_LIMIT "100"
#define DEFAULT_PICTURE_WIDTH "800"
#define NUMBER(text) {.kind = TARN_JSON_NUMBER, .source = (text), .count = sizeof(text) - 1}
#define QUOTED_LOG_ENTRIES 5
#define SHOWN_DIFFERENCES 3
#define PICTURE_LIMIT ((size_t)32 << 20)

// Gives the warnings and errors that have been logged since the last time. A model would not think of looking.
static TarnBuffer take_log(TarnMcp *mcp) {
    TarnBuffer text = {0};
    TarnJsonDocument parameters;
    TarnJsonDocument response;
    const char *query =
        tarn_arena_format(&mcp->arena, "{\"severity\": \"warning\", \"since\": %lld}", (long long)mcp->log_seen);
    tarn_json_parse(&parameters, "log.read", query, strlen(query), NULL);
    const TarnJson *entries =
        tarn_json_member(tarn_mcp_ask(mcp, "log.read", parameters.root, &response, &(TarnError){0}), "entries");
    TARN_JSON_EACH(entry, entries) {
        tarn_json_integer(tarn_json_member(entry, "seq"), &mcp->log_seen);
        if (entry - entries->items < QUOTED_LOG_ENTRIES) {
            tarn_buffer_format(&text, "%sLogged %s: %s", text.size > 0 ? "\n" : "",
                               tarn_json_string(tarn_json_member(entry, "severity"), ""),
                               tarn_json_string(tarn_json_member(entry, "message"), ""));
        }
    }
    if (tarn_json_count(entries) > QUOTED_LOG_ENTRIES) {
        tarn_buffer_format(&text, "\nlog_read gives %u more.", entries->count - QUOTED_LOG_ENTRIES);
    }
    tarn_json_free(&response);
    tarn_json_free(&parameters);
    return text;
}

static bool reach_editor(TarnMcp *mcp, TarnError *error) {
    if (mcp->joined || mcp->own) {
        return true;
    }
    mcp->joined = tarn_editor_join(mcp->directory, AUTHOR);
    mcp->own = mcp->joined ? NULL : tarn_project_open_editor(mcp->directory, error);
    if (mcp->own) {
        tarn_clients_listen(mcp->own, NULL);
    }
    mcp->log_seen = 0;
    if (mcp->joined) {
        TarnBuffer old_news = take_log(mcp);
        tarn_buffer_free(&old_news);
    }
    return mcp->joined || mcp->own;
}

const TarnJson *tarn_mcp_ask(TarnMcp *mcp, const char *method, const TarnJson *parameters, TarnJsonDocument *response,
                             TarnError *error) {
    *response = (TarnJsonDocument){0};
    if (!reach_editor(mcp, error)) {
        return NULL;
    }
    if (mcp->own) {
        TarnBuffer request = tarn_rpc_request(method, parameters);
        TarnBuffer text = {0};
        tarn_clients_handle(mcp->own, request.data, request.size, &text);
        tarn_buffer_free(&request);
        return tarn_rpc_result(&text, response, error);
    }
    const TarnJson *result = tarn_editor_ask(mcp->joined, method, parameters, response, error);
    if (!response->root) {
        tarn_socket_client_close(mcp->joined);
        mcp->joined = NULL;
        tarn_fail(error, "the editor has closed; the next call opens the project again from its files");
    }
    return result;
}

static void write_text(TarnJsonWriter *result, const char *text) {
    tarn_json_begin_object(result, NULL);
    tarn_json_write_string(result, "type", "text");
    tarn_json_write_string(result, "text", text);
    tarn_json_end_object(result);
}

static void write_picture(TarnMcp *mcp, const char *path, TarnJsonWriter *result) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    TarnBuffer png = {0};
    if (!tarn_file_read(tarn_path_join(&mcp->arena, mcp->directory, path), PICTURE_LIMIT, &png, NULL)) {
        return;
    }
    char *base64 = tarn_arena_allocate(&mcp->arena, (png.size + 2) / 3 * 4 + 1);
    for (size_t group = 0; group * 3 < png.size; group++) {
        size_t present = png.size - group * 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (i < present ? (uint8_t)png.data[group * 3 + i] : 0u);
        }
        for (size_t i = 0; i < 4; i++) {
            base64[group * 4 + i] = i <= present ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    tarn_json_begin_object(result, NULL);
    tarn_json_write_string(result, "type", "image");
    tarn_json_write_string(result, "mimeType", "image/png");
    tarn_json_write_string(result, "data", base64);
    tarn_json_end_object(result);
    tarn_buffer_free(&png);
}

static const TarnJson *with_defaults(TarnMcp *mcp, const TarnJson *command, const TarnJson *arguments) {
    static const TarnJson default_limit = NUMBER(DEFAULT_LIMIT);
    static const TarnJson default_width = NUMBER(DEFAULT_PICTURE_WIDTH);
    const TarnJson *properties = tarn_json_member(command, "properties");
    if (tarn_json_member(properties, "cursor") && !tarn_json_member(arguments, "limit")) {
        arguments = tarn_json_with(&mcp->arena, arguments, "limit", &default_limit);
    }
    if (tarn_mcp_takes_picture(command) && !tarn_json_member(arguments, "path")) {
        arguments =
            tarn_json_with(&mcp->arena, arguments, "path", tarn_json_new_string(&mcp->arena, ".tarn/screenshot.png"));
    }
    if (tarn_mcp_takes_picture(command) && tarn_json_member(properties, "width") &&
        !tarn_json_member(arguments, "width") && !tarn_json_member(arguments, "height")) {
        arguments = tarn_json_with(&mcp->arena, arguments, "width", &default_width);
    }
    return arguments;
}

static void write_test_pictures(TarnMcp *mcp, const TarnJson *tests, TarnJsonWriter *result) {
    uint32_t shown = 0;
    TARN_JSON_EACH(test, tests) {
        const TarnJson *pictures = tarn_json_member(test, "pictures");
        for (uint32_t i = 0; i < tarn_json_count(pictures) && shown < SHOWN_DIFFERENCES; i++, shown++) {
            write_picture(mcp, tarn_json_string(tarn_json_at(pictures, i), ""), result);
        }
    }
}

// A command that fails is a result that the model can read and act on, not an error of the protocol.
static void run_tool(TarnMcp *mcp, const TarnJson *command, const TarnJson *arguments, TarnJsonWriter *result) {
    TarnError error;
    TarnJsonDocument response;
    const TarnJson *answer = tarn_mcp_ask(mcp, command->key, arguments, &response, &error);
    TarnJsonWriter text = {0};
    tarn_json_write_value(&text, NULL, answer);
    tarn_json_begin_array(result, "content");
    const char *page =
        strcmp(command->key, "manual.read") == 0 ? tarn_json_string(tarn_json_member(answer, "text"), NULL) : NULL;
    write_text(result, page ? page : answer ? text.text.data : error.message);
    if (answer && tarn_mcp_takes_picture(command)) {
        write_picture(mcp, tarn_json_string(tarn_json_member(arguments, "path"), ""), result);
    }
    write_test_pictures(mcp, strcmp(command->key, "project.test") == 0 ? tarn_json_member(answer, "tests") : NULL,
                        result);
    TarnBuffer log = mcp->own || mcp->joined ? take_log(mcp) : (TarnBuffer){0};
    if (log.size > 0 && strcmp(command->key, "log.read") != 0) {
        write_text(result, log.data);
    }
    tarn_buffer_free(&log);
    tarn_json_end_array(result);
    if (answer && !page) {
        tarn_json_write_raw(result, "structuredContent", text.text.data, text.text.size);
    }
    tarn_json_write_bool(result, "isError", !answer);
    tarn_buffer_free(&text.text);
    tarn_json_free(&response);
}

static bool is_object_or_absent(const TarnJson *value) {
    return !value || value->kind == TARN_JSON_OBJECT || value->kind == TARN_JSON_NULL;
}

int tarn_mcp_call_tool(TarnMcp *mcp, const TarnJson *parameters, TarnJsonWriter *result, TarnError *error) {
    const TarnJson *name = tarn_json_member(parameters, "name");
    const TarnJson *arguments = tarn_json_member(parameters, "arguments");
    if (!tarn_mcp_commands(mcp, error)) {
        return TARN_STATUS_FAILED;
    }
    bool is_indirect = tarn_text_equal(tarn_json_string(name, NULL), TARN_MCP_RUN_TOOL);
    if (is_indirect) {
        name = tarn_json_member(arguments, "method");
        arguments = tarn_json_member(arguments, "params");
    }
    const TarnJson *command = tarn_mcp_find_command(mcp, tarn_json_string(name, ""), error);
    if (command && is_object_or_absent(arguments)) {
        run_tool(mcp, command,
                 with_defaults(mcp, command, tarn_json_is(arguments, TARN_JSON_OBJECT) ? arguments : NULL), result);
        return TARN_STATUS_OK;
    }
    if (command) {
        tarn_fail(error, "\"%s\" must be an object", is_indirect ? "params" : "arguments");
    }
    if (!is_indirect) {
        return TARN_STATUS_BAD_PARAMETERS;
    }
    tarn_json_begin_array(result, "content");
    write_text(result, error->message);
    tarn_json_end_array(result);
    tarn_json_write_bool(result, "isError", true);
    return TARN_STATUS_OK;
}
