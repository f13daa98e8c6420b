// Several commands as one undo step.
#include "command/command.h"
#include "command/history.h"

#include <stdlib.h>
#include <string.h>

typedef struct Batch {
    TarnCall *call;
    // Where each finished command's result lies in the call's own result, and that text parsed once it is needed.
    size_t *starts;
    size_t *ends;
    TarnJsonDocument *results;
    uint32_t done;
} Batch;

static const TarnJson *follow(Batch *batch, const char *reference) {
    char *rest = NULL;
    unsigned long number = strtoul(reference + 1, &rest, 10);
    if (number >= batch->done || (*rest != '.' && *rest != '\0')) {
        return NULL;
    }
    TarnJsonDocument *result = &batch->results[number];
    const char *text = batch->call->result->text.data + batch->starts[number];
    const char *opening = strchr(text, '{');
    if (!result->root) {
        tarn_json_parse(result, "result", opening,
                        batch->ends[number] - batch->starts[number] - (size_t)(opening - text), NULL);
    }
    const TarnJson *value = result->root;
    while (*rest == '.') {
        size_t length = strcspn(rest + 1, ".");
        const char *key = tarn_arena_copy(&batch->call->arena, rest + 1, length);
        bool is_index = tarn_json_is(value, TARN_JSON_ARRAY) && length > 0 && strspn(key, "0123456789") == length;
        value = is_index ? tarn_json_at(value, strtoul(key, NULL, 10)) : tarn_json_member(value, key);
        rest += length + 1;
    }
    return value;
}

// Replaces references in `value`, which is a copy; its items are copied as it goes.
static bool substitute(Batch *batch, TarnJson *value) {
    if (value->kind == TARN_JSON_STRING && value->string[0] == '$' && value->string[1] == '$') {
        value->string++;
        value->count--;
    } else if (value->kind == TARN_JSON_STRING && value->string[0] == '$' && value->string[1] >= '0' &&
               value->string[1] <= '9') {
        const TarnJson *found = follow(batch, value->string);
        if (!found) {
            return tarn_call_reject(
                batch->call, "\"%.100s\" is not part of an earlier result; start a literal $ with $$", value->string);
        }
        const char *key = value->key;
        *value = *found;
        value->key = key;
    } else if (tarn_json_count(value) > 0) {
        TarnJson *items = tarn_arena_copy(&batch->call->arena, value->items, value->count * sizeof(TarnJson));
        value->items = items;
        for (uint32_t i = 0; i < value->count; i++) {
            if (!substitute(batch, &items[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool check_entry(TarnCall *call, const TarnJson *entry) {
    const char *method = tarn_json_string(tarn_json_member(entry, "method"), NULL);
    if (!method) {
        return tarn_call_reject(call, "expected {\"method\": ..., \"params\": ...}");
    }
    TARN_JSON_EACH(member, entry) {
        if (strcmp(member->key, "method") != 0 && strcmp(member->key, "params") != 0) {
            return tarn_call_reject(call, "expected only \"method\" and \"params\", not \"%.100s\"", member->key);
        }
    }
    const TarnCommand *command = tarn_command_lookup(method, call->error);
    if (!command) {
        return tarn_call_reject(call, NULL);
    }
    return (command->flags & TARN_COMMAND_UNDOABLE) ||
           tarn_call_reject(call, "%s is not undoable, and so cannot be in a batch", method);
}

static bool run_entry(Batch *batch, const TarnJson *entry) {
    TarnCall *call = batch->call;
    const char *method = tarn_json_member(entry, "method")->string;
    const TarnJson *given = tarn_json_member(entry, "params");
    TarnJson parameters = given ? *given : (TarnJson){0};
    // A batch inside a batch refers to its own results.
    bool succeeded = strcmp(method, call->command->name) == 0 || substitute(batch, &parameters);
    if (succeeded) {
        batch->starts[batch->done] = call->result->text.size;
        TarnStatus status = tarn_editor_execute(call->editor, method, &parameters, call->result, NULL, call->error);
        batch->ends[batch->done] = call->result->text.size;
        succeeded = status == TARN_STATUS_OK;
        call->status = succeeded ? call->status : status;
    }
    return succeeded || tarn_fail_within(call->error, "commands[%u] (%s)", batch->done, method);
}

static bool run_batch(TarnCall *call) {
    const TarnJson *commands = tarn_call_json(call, "commands");
    for (uint32_t i = 0; i < commands->count; i++) {
        if (!check_entry(call, &commands->items[i])) {
            return tarn_fail_within(call->error, "commands[%u]", i);
        }
    }
    if (tarn_call_json(call, "title")) {
        tarn_transaction_rename(call->editor, tarn_call_string(call, "title", ""));
    }
    Batch batch = {
        .call = call,
        .starts = TARN_ARENA_NEW(&call->arena, size_t, commands->count),
        .ends = TARN_ARENA_NEW(&call->arena, size_t, commands->count),
        .results = TARN_ARENA_NEW(&call->arena, TarnJsonDocument, commands->count),
    };
    tarn_json_begin_array(call->result, "results");
    while (batch.done < commands->count && run_entry(&batch, &commands->items[batch.done])) {
        batch.done++;
    }
    tarn_json_end_array(call->result);
    for (uint32_t i = 0; i < batch.done; i++) {
        tarn_json_free(&batch.results[i]);
    }
    return batch.done == commands->count;
}

TARN_COMMAND(
    run_batch, .name = "edit.batch", .title = "Batch", .flags = TARN_COMMAND_UNDOABLE,
    .help = "Runs undoable commands as one undo step, all or nothing. A whole string such as \"$0.id\" or "
            "\"$1.entities.0\" stands for a part of an earlier result, and $$ starts a literal $. Result: results.",
    .parameters = {TARN_REQUIRED("commands", LIST, "Each is {method, params}."),
                   TARN_PARAMETER("title", STRING, "The undo step's name.")});
