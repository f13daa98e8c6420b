// Each command as an MCP tool.
#include "core/path.h"
#include "core/platform.h"
#include "project/merge/outline.h"
#include "project/project.h"
#include "remote/clients.h"
#include "remote/mcp.h"

#include <string.h>

#define AUTHOR "tarn mcp"
// Lists come in pages of this size unless the call says otherwise, so that an answer fits a model's context.
#define DEFAULT_LIMIT "100"
#define PICTURE_LIMIT ((size_t)32 << 20)

static bool reach_editor(TarnMcp *mcp, TarnError *error) {
    if (mcp->joined || mcp->own) {
        return true;
    }
    mcp->joined = tarn_editor_join(mcp->directory, AUTHOR);
    mcp->own = mcp->joined ? NULL : tarn_project_open_editor(mcp->directory, error);
    if (mcp->own) {
        tarn_clients_listen(mcp->own, NULL);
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

static const TarnJson *commands_of(TarnMcp *mcp, TarnError *error) {
    if (!mcp->schema.root && !tarn_mcp_ask(mcp, "schema.get", NULL, &mcp->schema, error)) {
        tarn_json_free(&mcp->schema);
    }
    return tarn_json_member(tarn_json_member(mcp->schema.root, "result"), "commands");
}

// Many clients take only letters, digits, _ and - in a tool's name.
static const char *tool_name(TarnMcp *mcp, const char *command) {
    char *name = tarn_arena_text(&mcp->arena, command);
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '_';
    }
    return name;
}

// These are about a JSON-RPC connection, which an MCP client does not have.
static bool is_tool(const TarnJson *command) {
    return !tarn_text_starts_with(command->key, "client.");
}

static bool takes_picture(const TarnJson *command) {
    return tarn_text_ends_with(command->key, ".screenshot");
}

static void write_tool(TarnMcp *mcp, const TarnJson *command, TarnJsonWriter *result) {
    tarn_json_begin_object(result, NULL);
    tarn_json_write_string(result, "name", tool_name(mcp, command->key));
    tarn_json_write_value(result, "title", tarn_json_member(command, "title"));
    tarn_json_write_string(
        result, "description",
        tarn_arena_format(
            &mcp->arena, "%s: %s%s", command->key, tarn_json_string(tarn_json_member(command, "description"), ""),
            takes_picture(command) ? " The picture comes back as an image, and \"path\" may be left out." : ""));
    tarn_json_begin_object(result, "inputSchema");
    tarn_json_write_string(result, "type", "object");
    tarn_json_write_value(result, "properties", tarn_json_member(command, "properties"));
    if (!takes_picture(command)) {
        tarn_json_write_value(result, "required", tarn_json_member(command, "required"));
    }
    tarn_json_write_bool(result, "additionalProperties", false);
    tarn_json_end_object(result);
    tarn_json_begin_object(result, "annotations");
    tarn_json_write_value(result, "readOnlyHint", tarn_json_member(command, "x-tarn-read-only"));
    tarn_json_write_value(result, "destructiveHint", tarn_json_member(command, "x-tarn-destructive"));
    tarn_json_write_bool(result, "openWorldHint", false);
    tarn_json_end_object(result);
    tarn_json_end_object(result);
}

int tarn_mcp_list_tools(TarnMcp *mcp, TarnJsonWriter *result, TarnError *error) {
    const TarnJson *commands = commands_of(mcp, error);
    tarn_json_begin_array(result, "tools");
    TARN_JSON_EACH(command, commands) {
        if (is_tool(command)) {
            write_tool(mcp, command, result);
        }
    }
    tarn_json_end_array(result);
    return commands ? TARN_STATUS_OK : TARN_STATUS_FAILED;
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
    static const TarnJson default_limit = {
        .kind = TARN_JSON_NUMBER, .source = DEFAULT_LIMIT, .count = sizeof DEFAULT_LIMIT - 1};
    const TarnJson *properties = tarn_json_member(command, "properties");
    if (tarn_json_member(properties, "cursor") && !tarn_json_member(arguments, "limit")) {
        arguments = tarn_json_with(&mcp->arena, arguments, "limit", &default_limit);
    }
    if (takes_picture(command) && !tarn_json_member(arguments, "path")) {
        arguments =
            tarn_json_with(&mcp->arena, arguments, "path", tarn_json_new_string(&mcp->arena, ".tarn/screenshot.png"));
    }
    return arguments;
}

// A command that fails is a result that the model can read and act on, not an error of the protocol.
static void run_tool(TarnMcp *mcp, const TarnJson *command, const TarnJson *arguments, TarnJsonWriter *result) {
    TarnError error;
    TarnJsonDocument response;
    const TarnJson *answer = tarn_mcp_ask(mcp, command->key, arguments, &response, &error);
    TarnJsonWriter text = {0};
    tarn_json_write_value(&text, NULL, answer);
    tarn_json_begin_array(result, "content");
    write_text(result, answer ? text.text.data : error.message);
    if (answer && takes_picture(command)) {
        write_picture(mcp, tarn_json_string(tarn_json_member(arguments, "path"), ""), result);
    }
    tarn_json_end_array(result);
    if (answer) {
        tarn_json_write_raw(result, "structuredContent", text.text.data, text.text.size);
    }
    tarn_json_write_bool(result, "isError", !answer);
    tarn_buffer_free(&text.text);
    tarn_json_free(&response);
}

int tarn_mcp_call_tool(TarnMcp *mcp, const TarnJson *parameters, TarnJsonWriter *result, TarnError *error) {
    const TarnJson *commands = commands_of(mcp, error);
    const TarnJson *arguments = tarn_json_member(parameters, "arguments");
    if (!commands) {
        return TARN_STATUS_FAILED;
    }
    if (arguments && arguments->kind != TARN_JSON_OBJECT && arguments->kind != TARN_JSON_NULL) {
        tarn_fail(error, "\"arguments\" must be an object");
        return TARN_STATUS_BAD_PARAMETERS;
    }
    TarnSuggestion suggestion = {.typed = tool_name(mcp, tarn_json_string(tarn_json_member(parameters, "name"), ""))};
    TARN_JSON_EACH(command, commands) {
        if (is_tool(command) && strcmp(tool_name(mcp, command->key), suggestion.typed) == 0) {
            run_tool(mcp, command,
                     with_defaults(mcp, command, tarn_json_is(arguments, TARN_JSON_OBJECT) ? arguments : NULL), result);
            return TARN_STATUS_OK;
        }
    }
    TARN_JSON_EACH(command, commands) {
        tarn_suggestion_offer(&suggestion, tool_name(mcp, command->key));
    }
    tarn_fail(error, "there is no tool \"%.100s\"%s", suggestion.typed, suggestion.hint);
    return TARN_STATUS_BAD_PARAMETERS;
}
