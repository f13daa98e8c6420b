// The Model Context Protocol over the command table.
#pragma once

#include "core/platform_socket.h"
#include "remote/json_rpc.h"

typedef struct TarnMcp {
    TarnRpcService service;
    const char *directory;
    // One of these, from the first use on: the editor that has the project open, or one of this program's own.
    TarnSocketClient *joined;
    TarnEditor *own;
    TarnJsonDocument schema;
    TarnArena arena; // for one message
} TarnMcp;

// mcp_tools.c. Each writes members into the open result, or returns an error code.
int tarn_mcp_list_tools(TarnMcp *mcp, TarnJsonWriter *result, TarnError *error);
int tarn_mcp_call_tool(TarnMcp *mcp, const TarnJson *parameters, TarnJsonWriter *result, TarnError *error);
// Runs a command, as tarn_editor_ask does.
const TarnJson *tarn_mcp_ask(TarnMcp *mcp, const char *method, const TarnJson *parameters, TarnJsonDocument *response,
                             TarnError *error);
