// The Model Context Protocol over the command table.
#pragma once

#include "core/platform_socket.h"
#include "remote/json_rpc.h"

// With --core, the tool that runs the commands which are not listed.
#define TARN_MCP_RUN_TOOL "command_run"

typedef struct TarnMcp {
    TarnRpcService service;
    const char *directory;
    // One of these, from the first use on: the editor that has the project open, or one of this program's own.
    TarnSocketClient *joined;
    TarnEditor *own;
    TarnJsonDocument schema;
    bool lists_core_only;
    int64_t log_seen;
    TarnArena arena; // for one message
} TarnMcp;

// Each writes members into the open result, or returns an error code.
int tarn_mcp_list_tools(TarnMcp *mcp, TarnJsonWriter *result, TarnError *error);
int tarn_mcp_call_tool(TarnMcp *mcp, const TarnJson *parameters, TarnJsonWriter *result, TarnError *error);
bool tarn_mcp_takes_picture(const TarnJson *command);
// The "commands" of schema.get.
const TarnJson *tarn_mcp_commands(TarnMcp *mcp, TarnError *error);
// Fails with the nearest name.
const TarnJson *tarn_mcp_find_command(TarnMcp *mcp, const char *tool, TarnError *error);
// Runs a command, as tarn_editor_ask does.
const TarnJson *tarn_mcp_ask(TarnMcp *mcp, const char *method, const TarnJson *parameters, TarnJsonDocument *response,
                             TarnError *error);
