#include "remote/json_rpc.h"

#include <string.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
};

static void begin_message(TarnJsonWriter *writer, const TarnJson *id) {
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_string(writer, "jsonrpc", "2.0");
    if (id) {
        tarn_json_write_value(writer, "id", id);
    } else {
        tarn_json_write_null(writer, "id");
    }
}

static void write_error_with(TarnJsonWriter *writer, const TarnJson *id, int code, const char *message,
                             const char *data) {
    begin_message(writer, id);
    tarn_json_begin_object(writer, "error");
    tarn_json_write_integer(writer, "code", code);
    tarn_json_write_string(writer, "message", message);
    if (data) {
        tarn_json_write_raw(writer, "data", data, strlen(data));
    }
    tarn_json_end_object(writer);
    tarn_json_end_object(writer);
}

static void write_error(TarnJsonWriter *writer, const TarnJson *id, int code, const char *message) {
    write_error_with(writer, id, code, message, NULL);
}

static bool is_valid_id(const TarnJson *id) {
    return tarn_json_is(id, TARN_JSON_STRING) || tarn_json_is(id, TARN_JSON_NUMBER) || tarn_json_is(id, TARN_JSON_NULL);
}

static bool check_request(const TarnJson *request, TarnError *error) {
    if (!tarn_json_is(request, TARN_JSON_OBJECT)) {
        return tarn_fail(error, "a request is an object, not %s", tarn_json_describe(request));
    }
    const TarnJson *id = tarn_json_member(request, "id");
    if (id && !is_valid_id(id)) {
        return tarn_fail(error, "\"id\" is a string, a number or null, not %s", tarn_json_describe(id));
    }
    if (!tarn_text_equal(tarn_json_string(tarn_json_member(request, "jsonrpc"), NULL), "2.0")) {
        return tarn_fail(error, "a request needs \"jsonrpc\": \"2.0\"");
    }
    const TarnJson *method = tarn_json_member(request, "method");
    if (!tarn_json_is(method, TARN_JSON_STRING) || strlen(method->string) != method->count) {
        return tarn_fail(error, "a request needs a \"method\", such as \"schema.get\"");
    }
    const TarnJson *parameters = tarn_json_member(request, "params");
    if (parameters && !tarn_json_is(parameters, TARN_JSON_OBJECT) && !tarn_json_is(parameters, TARN_JSON_ARRAY)) {
        return tarn_fail(error, "\"params\" is an object, or is left out; it is %s here",
                         tarn_json_describe(parameters));
    }
    return true;
}

typedef struct CommandService {
    TarnRpcService service;
    TarnEditor *editor;
} CommandService;

static int call_command(TarnRpcService *service, const char *method, const TarnJson *parameters, TarnJsonWriter *writer,
                        TarnError *error) {
    if (tarn_json_is(parameters, TARN_JSON_ARRAY)) {
        // Many clients send an empty list for "no parameters".
        if (parameters->count > 0 && tarn_command_find(method)) {
            tarn_fail(error, "%s takes its parameters by name, in an object", method);
            return TARN_STATUS_BAD_PARAMETERS;
        }
        parameters = NULL;
    }
    return tarn_editor_execute(((CommandService *)service)->editor, method, parameters, writer, "result", error);
}

static int execute(TarnRpcService *service, const TarnJson *request, TarnJsonWriter *writer, TarnError *error) {
    service->error_data = NULL;
    return service->call(service, tarn_json_member(request, "method")->string, tarn_json_member(request, "params"),
                         writer, error);
}

// Returns whether it wrote a response.
static bool handle_request(TarnRpcService *service, const TarnJson *request, TarnJsonWriter *writer) {
    TarnError error = {0};
    const TarnJson *id = tarn_json_member(request, "id");
    if (!check_request(request, &error)) {
        write_error(writer, is_valid_id(id) ? id : NULL, INVALID_REQUEST, error.message);
        return true;
    }
    if (!id) {
        if (execute(service, request, NULL, &error) != TARN_STATUS_OK) {
            tarn_log(TARN_LOG_WARNING, "a notification failed, and has no id to answer to: %s", error.message);
        }
        return false;
    }
    TarnJsonMark start = tarn_json_mark(writer);
    begin_message(writer, id);
    int status = execute(service, request, writer, &error);
    if (status == TARN_STATUS_OK) {
        tarn_json_end_object(writer);
    } else {
        tarn_json_rewind(writer, start);
        write_error_with(writer, id, status, error.message, service->error_data);
    }
    return true;
}

static void handle_batch(TarnRpcService *service, const TarnJson *batch, TarnJsonWriter *writer) {
    if (batch->count == 0) {
        write_error(writer, NULL, INVALID_REQUEST, "a batch holds at least one request");
        return;
    }
    TarnJsonMark start = tarn_json_mark(writer);
    bool answered = false;
    tarn_json_begin_array(writer, NULL);
    TARN_JSON_EACH(request, batch) {
        answered |= handle_request(service, request, writer);
    }
    tarn_json_end_array(writer);
    if (!answered) {
        tarn_json_rewind(writer, start);
    }
}

TarnBuffer tarn_rpc_request(const char *method, const TarnJson *parameters) {
    TarnJsonWriter writer = {0};
    begin_message(&writer, &(TarnJson){.kind = TARN_JSON_NUMBER, .source = "1", .count = 1});
    tarn_json_write_string(&writer, "method", method);
    if (parameters) {
        tarn_json_write_value(&writer, "params", parameters);
    }
    tarn_json_end_object(&writer);
    return writer.text;
}

void tarn_rpc_handle(TarnEditor *editor, const char *message, size_t size, TarnBuffer *response) {
    tarn_rpc_serve(&(CommandService){{.call = call_command}, editor}.service, message, size, response);
}

// The parser forgives these in files that people write, but JSON has neither.
static bool check_plain(const char *message, size_t size, TarnError *error) {
    bool in_string = false;
    char last = 0;
    for (size_t i = 0; i < size; i++) {
        char letter = message[i];
        if (in_string) {
            in_string = letter != '"';
            i += letter == '\\';
        } else if (letter == '/' || (last == ',' && (letter == '}' || letter == ']'))) {
            return tarn_fail(error, "message:1:%zu: JSON has no comments or trailing commas", i + 1);
        } else if (letter > ' ') {
            in_string = letter == '"';
            last = letter;
        }
    }
    return true;
}

void tarn_rpc_serve(TarnRpcService *service, const char *message, size_t size, TarnBuffer *response) {
    TarnJsonWriter writer = {0};
    TarnJsonDocument document;
    TarnError error;
    if (size > TARN_RPC_MAX_MESSAGE) {
        tarn_fail(&error, "a message is at most %zu MB", TARN_RPC_MAX_MESSAGE >> 20);
        write_error(&writer, NULL, INVALID_REQUEST, error.message);
    } else if (!check_plain(message, size, &error) || !tarn_json_parse(&document, "message", message, size, &error)) {
        write_error(&writer, NULL, PARSE_ERROR, error.message);
    } else {
        if (document.root->kind == TARN_JSON_ARRAY) {
            handle_batch(service, document.root, &writer);
        } else {
            handle_request(service, document.root, &writer);
        }
        tarn_json_free(&document);
    }
    if (writer.text.size > 0) {
        tarn_buffer_append_text(&writer.text, "\n");
    }
    tarn_buffer_free(response);
    *response = writer.text;
}
