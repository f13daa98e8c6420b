// JSON-RPC 2.0 over the command table, whatever carries the messages.
#pragma once

#include "command/command.h"

#define TARN_RPC_MAX_MESSAGE ((size_t)256 << 20)

// Handles one message, a request or a batch of them, and replaces `response` with the answer as one line. It is left
// empty where the protocol gives no answer: for notifications.
void tarn_rpc_handle(TarnEditor *editor, const char *message, size_t size, TarnBuffer *response);

// Another set of methods on the same protocol.
typedef struct TarnRpcService {
    // Writes the member "result" unless `writer` is NULL, or returns an error code. `parameters` may be NULL or a list.
    int (*call)(struct TarnRpcService *service, const char *method, const TarnJson *parameters, TarnJsonWriter *writer,
                TarnError *error);
    const char *error_data; // JSON that a failed call may leave for its error
} TarnRpcService;

void tarn_rpc_serve(TarnRpcService *service, const char *message, size_t size, TarnBuffer *response);
// One request, with no line end. Free it.
TarnBuffer tarn_rpc_request(const char *method, const TarnJson *parameters);
