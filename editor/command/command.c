// The table of commands, and running one.
#include "command/editor_local.h"

#include <string.h>

static TARN_ARRAY(const TarnCommand *) by_name;

static uint32_t position_of(const char *name) {
    uint32_t low = 0;
    uint32_t high = by_name.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(by_name.items[middle]->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const TarnCommand *tarn_command_find(const char *name) {
    const TarnCommand *command = tarn_command_at(position_of(name));
    return command && strcmp(command->name, name) == 0 ? command : NULL;
}

void tarn_command_register(const TarnCommand *command) {
    if (tarn_command_find(command->name)) {
        tarn_panic("two commands are named %s", command->name);
    }
    uint32_t position = position_of(command->name);
    tarn_array_insert(&by_name, position, command);
}

uint32_t tarn_command_count(void) {
    return by_name.count;
}

const TarnCommand *tarn_command_at(uint32_t position) {
    return position < by_name.count ? by_name.items[position] : NULL;
}

const TarnCommand *tarn_command_lookup(const char *name, TarnError *error) {
    const TarnCommand *command = tarn_command_find(name);
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < by_name.count && !command; i++) {
        tarn_suggestion_offer(&suggestion, by_name.items[i]->name);
    }
    if (!command) {
        tarn_fail(error, "there is no method \"%.100s\"%s", name, suggestion.hint);
    }
    return command;
}

static bool run(TarnCall *call) {
    const TarnCommand *command = call->command;
    if (!tarn_call_bind(call)) {
        return false;
    }
    const char *reason = command->unavailable ? command->unavailable(call->editor) : NULL;
    if (reason) {
        return tarn_fail(call->error, "%s is not available: %s", command->name, reason);
    }
    if (!(command->flags & TARN_COMMAND_UNDOABLE)) {
        return command->run(call);
    }
    uint64_t entered = tarn_transaction_enter(call->editor, command->title ? command->title : command->name);
    bool succeeded = tarn_call_run_under_preview(call);
    return tarn_transaction_leave(call->editor, entered, succeeded, call->error);
}

TarnStatus tarn_editor_execute(TarnEditor *editor, const char *method, const TarnJson *parameters,
                               TarnJsonWriter *result, const char *key, TarnError *error) {
    const TarnCommand *command = tarn_command_lookup(method, error);
    if (!command) {
        return TARN_STATUS_UNKNOWN_METHOD;
    }
    TarnError unread_error;
    TarnJsonWriter unread_result = {0};
    TarnCall call = {
        .editor = editor,
        .world = tarn_editor_world(editor),
        .command = command,
        .parameters = parameters,
        .result = result ? result : &unread_result,
        .error = error ? error : &unread_error,
        .status = TARN_STATUS_FAILED,
    };
    call.error->message[0] = '\0';
    TarnJsonMark mark = tarn_json_mark(call.result);
    tarn_json_begin_object(call.result, key);
    bool hides = tarn_editor_preview_hides_from(editor, command);
    if (hides) {
        tarn_editor_hide_preview(editor);
    }
    Work work;
    tarn_work_begin(&work, editor, command);
    bool succeeded = run(&call);
    tarn_work_end(&work);
    if (hides) {
        tarn_editor_show_preview(editor);
    }
    if (succeeded) {
        tarn_json_end_object(call.result);
    } else {
        tarn_json_rewind(call.result, mark);
    }
    editor->revision += !(command->flags & TARN_COMMAND_READ_ONLY);
    tarn_buffer_free(&unread_result.text);
    tarn_arena_free(&call.arena);
    return succeeded ? TARN_STATUS_OK : call.status;
}

TarnStatus tarn_editor_execute_text(TarnEditor *editor, const char *method, const char *parameters,
                                    TarnJsonDocument *result, TarnError *error) {
    TarnJsonDocument parsed = {0};
    if (result) {
        *result = (TarnJsonDocument){0};
    }
    if (parameters && parameters[0] && !tarn_json_parse(&parsed, "parameters", parameters, strlen(parameters), error)) {
        return TARN_STATUS_BAD_PARAMETERS;
    }
    TarnJsonWriter writer = {0};
    TarnStatus status = tarn_editor_execute(editor, method, parsed.root, &writer, NULL, error);
    if (status == TARN_STATUS_OK && result && !tarn_json_parse_buffer(result, method, &writer.text, error)) {
        status = TARN_STATUS_FAILED;
    }
    tarn_buffer_free(&writer.text);
    tarn_json_free(&parsed);
    return status;
}

TarnRequest tarn_request_begin(TarnEditor *editor, const char *method) {
    TarnRequest request = {.editor = editor, .method = method};
    tarn_json_begin_object(&request.parameters, NULL);
    return request;
}

void tarn_request_entity(TarnRequest *request, const char *key, TarnEntity entity) {
    tarn_json_write_id(&request->parameters, key, tarn_entity_id(tarn_editor_world(request->editor), entity));
}

void tarn_request_entities(TarnRequest *request, const char *key, const TarnEntity *entities, uint32_t count) {
    tarn_json_begin_array(&request->parameters, key);
    for (uint32_t i = 0; i < count; i++) {
        tarn_request_entity(request, NULL, entities[i]);
    }
    tarn_json_end_array(&request->parameters);
}

void tarn_request_selection(TarnRequest *request) {
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(request->editor, &count);
    tarn_request_entities(request, "entities", selection, count);
}

bool tarn_request_send(TarnRequest *request, TarnJsonDocument *result) {
    TarnError error;
    tarn_json_end_object(&request->parameters);
    bool succeeded = tarn_editor_execute_text(request->editor, request->method, request->parameters.text.data, result,
                                              &error) == TARN_STATUS_OK;
    if (!succeeded) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    tarn_buffer_free(&request->parameters.text);
    return succeeded;
}
