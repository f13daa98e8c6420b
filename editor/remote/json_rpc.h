// JSON-RPC 2.0 over the command table, whatever carries the messages.
#pragma once

#include "command/command.h"

#define TARN_RPC_MAX_MESSAGE ((size_t)256 << 20)

// Handles one message, a request or a batch of them, and replaces `response` with the answer as one line. It is left
// empty where the protocol gives no answer: for notifications.
void tarn_rpc_handle(TarnEditor *editor, const char *message, size_t size, TarnBuffer *response);
