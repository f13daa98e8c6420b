// The command table as MCP's list of tools. All of it goes into a model's context, so it says nothing twice.
#include "remote/mcp.h"

#include <string.h>

#define LARGEST_USEFUL_LIMIT 1e5

// What --core lists. Some clients take no more than 40 tools.
static const char *const core_commands[] = {
    "asset.import",  "asset.info",         "asset.list",        "asset.set",     "component.add",  "component.remove",
    "component.set", "edit.batch",         "edit.undo",         "entity.create", "entity.delete",  "entity.duplicate",
    "entity.find",   "entity.get",         "entity.reparent",   "game_ui.click", "game_ui.tree",   "input.set",
    "log.read",      "manual.read",        "play.eval",         "play.start",    "play.step",      "play.stop",
    "prefab.create", "prefab.instantiate", "project.build",     "project.set",   "project.test",   "render.screenshot",
    "scene.new",     "scene.open",         "scene.outline",     "scene.save",    "schema.command", "schema.component",
    "text.read",     "text.write",         "transform.look_at",
};

static const char run_tool[] =
    "{\"name\":\"" TARN_MCP_RUN_TOOL "\",\"description\":\"Runs any of the editor's other commands, for materials, "
    "animation, tile maps, rewinding and much more. schema_command finds them and gives their parameters.\","
    "\"inputSchema\":{\"type\":\"object\",\"properties\":{\"method\":{\"type\":\"string\",\"description\":\"Such as "
    "entity.rename.\"},\"params\":{\"type\":\"object\"}},\"required\":[\"method\"]},\"annotations\":{\"readOnlyHint\":"
    "false,\"destructiveHint\":true}}";

const TarnJson *tarn_mcp_commands(TarnMcp *mcp, TarnError *error) {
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

static bool is_listed(const TarnMcp *mcp, const TarnJson *command) {
    bool is_core = false;
    for (size_t i = 0; i < TARN_COUNT(core_commands); i++) {
        is_core |= strcmp(core_commands[i], command->key) == 0;
    }
    return mcp->lists_core_only ? is_core : is_tool(command);
}

bool tarn_mcp_takes_picture(const TarnJson *command) {
    return tarn_text_ends_with(command->key, ".screenshot");
}

const TarnJson *tarn_mcp_find_command(TarnMcp *mcp, const char *tool, TarnError *error) {
    const TarnJson *commands = tarn_mcp_commands(mcp, error);
    TarnSuggestion suggestion = {.typed = tool_name(mcp, tool)};
    TARN_JSON_EACH(command, commands) {
        if (is_tool(command) && strcmp(tool_name(mcp, command->key), suggestion.typed) == 0) {
            return command;
        }
    }
    TARN_JSON_EACH(command, commands) {
        tarn_suggestion_offer(&suggestion, tool_name(mcp, command->key));
    }
    tarn_fail(error, "there is no tool \"%.100s\"%s", suggestion.typed, suggestion.hint);
    return NULL;
}

static void write_schema(const char *key, const TarnJson *schema, TarnJsonWriter *result) {
    tarn_json_begin_object(result, key);
    TARN_JSON_EACH(member, schema) {
        bool is_far_limit = member->kind == TARN_JSON_NUMBER && fabs(member->number) > LARGEST_USEFUL_LIMIT;
        if (member->kind == TARN_JSON_OBJECT) {
            write_schema(member->key, member, result);
        } else if (!is_far_limit && !tarn_text_starts_with(member->key, "x-tarn-")) {
            tarn_json_write_value(result, member->key, member);
        }
    }
    tarn_json_end_object(result);
}

static void write_parameters(const TarnJson *command, TarnJsonWriter *result) {
    static const char limit[] = "{\"type\":\"integer\"}";
    static const char cursor[] = "{\"type\":\"string\",\"description\":\"The \\\"next\\\" of the page before.\"}";
    const TarnJson *properties = tarn_json_member(command, "properties");
    tarn_json_begin_object(result, "properties");
    TARN_JSON_EACH(parameter, properties) {
        if (strcmp(parameter->key, "cursor") == 0) {
            tarn_json_write_raw(result, "cursor", cursor, sizeof cursor - 1);
        } else if (strcmp(parameter->key, "limit") == 0 && tarn_json_member(properties, "cursor")) {
            tarn_json_write_raw(result, "limit", limit, sizeof limit - 1);
        } else {
            write_schema(parameter->key, parameter, result);
        }
    }
    tarn_json_end_object(result);
    const TarnJson *required = tarn_json_member(command, "required");
    if (tarn_json_count(required) > 0 && !tarn_mcp_takes_picture(command)) {
        tarn_json_write_value(result, "required", required);
    }
}

static void write_tool(TarnMcp *mcp, const TarnJson *command, TarnJsonWriter *result) {
    tarn_json_begin_object(result, NULL);
    tarn_json_write_string(result, "name", tool_name(mcp, command->key));
    tarn_json_write_string(result, "description",
                           tarn_arena_format(&mcp->arena, "%s: %s%s", command->key,
                                             tarn_json_string(tarn_json_member(command, "description"), ""),
                                             tarn_mcp_takes_picture(command)
                                                 ? " The picture comes back as an image, and \"path\" may be left out."
                                                 : ""));
    tarn_json_begin_object(result, "inputSchema");
    tarn_json_write_string(result, "type", "object");
    write_parameters(command, result);
    tarn_json_end_object(result);
    tarn_json_begin_object(result, "annotations");
    tarn_json_write_value(result, "readOnlyHint", tarn_json_member(command, "x-tarn-read-only"));
    tarn_json_write_value(result, "destructiveHint", tarn_json_member(command, "x-tarn-destructive"));
    tarn_json_write_bool(result, "openWorldHint", false);
    tarn_json_end_object(result);
    tarn_json_end_object(result);
}

int tarn_mcp_list_tools(TarnMcp *mcp, TarnJsonWriter *result, TarnError *error) {
    const TarnJson *commands = tarn_mcp_commands(mcp, error);
    tarn_json_begin_array(result, "tools");
    TARN_JSON_EACH(command, commands) {
        if (is_listed(mcp, command)) {
            write_tool(mcp, command, result);
        }
    }
    if (mcp->lists_core_only) {
        tarn_json_write_raw(result, NULL, run_tool, sizeof run_tool - 1);
    }
    tarn_json_end_array(result);
    return commands ? TARN_STATUS_OK : TARN_STATUS_FAILED;
}
