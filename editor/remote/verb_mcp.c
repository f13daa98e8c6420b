// An MCP server on stdio, for clients that begin with "initialize" and for those that name a revision in each request.
#include "command/journal.h"
#include "command/set_aside.h"
#include "core/platform.h"
#include "project/code/trust.h"
#include "project/project.h"
#include "remote/clients.h"
#include "remote/manual.h"
#include "remote/mcp.h"
#include "remote/verb.h"

#include <string.h>

#define STATELESS_REVISION "2026-07-28"
#define META_PREFIX "io.modelcontextprotocol/"
#define MANUAL_URI "tarn://manual/"

enum {
    RESOURCE_NOT_FOUND = -32002,
    UNSUPPORTED_REVISION = -32022
};

// Newest first.
static const char *const handshake_revisions[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

static const char instructions[] =
    "Tarn is a 3D game engine, and these tools are its editor's commands: entity_create runs entity.create, and inside "
    "edit_batch methods keep their dots. Each edit is one undo step, and nothing reaches the scene's file until "
    "scene_save. Start with scene_outline. An entity is an id or a path of names such as /Level/Door; schema_component "
    "lists the components and presets, and gives a component's fields. Units are metres and radians, +Y is up, and "
    "cameras and lights look down -Z; transform_look_at aims them. A scene needs the presets camera, directional_light "
    "and sky_light to show "
    "anything. Look at it with render_screenshot. To try it, use play_start with paused, input_set, play_step, "
    "play_eval and play_stop. New warnings and errors in the log come with each result. text_write writes "
    "scripts/NAME.lua, which defines the component NAME, and tests/*.lua, which project_test runs. project_build "
    "exports. The manual is in the resources and in manual_read: read scripting.md and script-api.md before you write "
    "a script, testing.md before a test, and physics.md and game-ui.md for those.";

static void write_identity(TarnJsonWriter *result, const char *key) {
    tarn_json_begin_object(result, key);
    tarn_json_write_string(result, "name", "tarn");
    tarn_json_write_string(result, "version", TARN_VERSION);
    tarn_json_end_object(result);
}

static void write_capabilities(TarnJsonWriter *result) {
    static const char capabilities[] = "{\"tools\":{},\"resources\":{}}";
    tarn_json_write_raw(result, "capabilities", capabilities, sizeof capabilities - 1);
    tarn_json_write_string(result, "instructions", instructions);
}

static void initialize(const TarnJson *parameters, TarnJsonWriter *result) {
    const char *revision = handshake_revisions[0];
    for (size_t i = 0; i < TARN_COUNT(handshake_revisions); i++) {
        if (tarn_text_equal(tarn_json_string(tarn_json_member(parameters, "protocolVersion"), NULL),
                            handshake_revisions[i])) {
            revision = handshake_revisions[i];
        }
    }
    tarn_json_write_string(result, "protocolVersion", revision);
    write_identity(result, "serverInfo");
    write_capabilities(result);
}

static void write_revisions(TarnJsonWriter *writer, const char *key) {
    tarn_json_begin_array(writer, key);
    tarn_json_write_string(writer, NULL, STATELESS_REVISION);
    for (size_t i = 0; i < TARN_COUNT(handshake_revisions); i++) {
        tarn_json_write_string(writer, NULL, handshake_revisions[i]);
    }
    tarn_json_end_array(writer);
}

static void list_resources(TarnMcp *mcp, TarnJsonWriter *result) {
    tarn_json_begin_array(result, "resources");
    for (const TarnEmbeddedFile *page = tarn_manual_pages; page->path; page++) {
        const char *heading = page->bytes + strspn(page->bytes, "# ");
        tarn_json_begin_object(result, NULL);
        tarn_json_write_string(result, "uri", tarn_arena_format(&mcp->arena, MANUAL_URI "%s", page->path));
        tarn_json_write_string(result, "name", page->path);
        tarn_json_write_string(result, "title", tarn_arena_copy(&mcp->arena, heading, strcspn(heading, "\n")));
        tarn_json_write_string(result, "mimeType", "text/markdown");
        tarn_json_end_object(result);
    }
    tarn_json_end_array(result);
}

static bool read_resource(const TarnJson *parameters, TarnJsonWriter *result, TarnError *error) {
    const char *uri = tarn_json_string(tarn_json_member(parameters, "uri"), "");
    for (const TarnEmbeddedFile *page = tarn_manual_pages; page->path && tarn_text_starts_with(uri, MANUAL_URI);
         page++) {
        if (strcmp(uri + strlen(MANUAL_URI), page->path) == 0) {
            tarn_json_begin_array(result, "contents");
            tarn_json_begin_object(result, NULL);
            tarn_json_write_string(result, "uri", uri);
            tarn_json_write_string(result, "mimeType", "text/markdown");
            tarn_json_write_string(result, "text", page->bytes);
            tarn_json_end_object(result);
            tarn_json_end_array(result);
            return true;
        }
    }
    return tarn_fail(error, "there is no resource %.200s; resources/list lists them", uri);
}

static int dispatch(TarnMcp *mcp, const char *method, const TarnJson *parameters, bool stateless,
                    TarnJsonWriter *result, TarnError *error) {
    if (strcmp(method, "initialize") == 0) {
        initialize(parameters, result);
    } else if (strcmp(method, "server/discover") == 0) {
        write_revisions(result, "supportedVersions");
        write_capabilities(result);
    } else if (strcmp(method, "tools/list") == 0) {
        return tarn_mcp_list_tools(mcp, result, error);
    } else if (strcmp(method, "tools/call") == 0) {
        return tarn_mcp_call_tool(mcp, parameters, result, error);
    } else if (strcmp(method, "resources/list") == 0) {
        list_resources(mcp, result);
    } else if (strcmp(method, "resources/templates/list") == 0) {
        tarn_json_write_raw(result, "resourceTemplates", "[]", 2);
    } else if (strcmp(method, "resources/read") == 0) {
        return read_resource(parameters, result, error) ? TARN_STATUS_OK
               : stateless                              ? TARN_STATUS_BAD_PARAMETERS
                                                        : RESOURCE_NOT_FOUND;
    } else if (strcmp(method, "ping") != 0) {
        tarn_fail(error, "there is no method \"%.100s\"", method);
        return TARN_STATUS_UNKNOWN_METHOD;
    }
    return TARN_STATUS_OK;
}

static int refuse_revision(TarnMcp *mcp, const char *revision, TarnError *error) {
    TarnJsonWriter data = {0};
    tarn_json_begin_object(&data, NULL);
    write_revisions(&data, "supported");
    tarn_json_write_string(&data, "requested", revision);
    tarn_json_end_object(&data);
    mcp->service.error_data = tarn_arena_text(&mcp->arena, data.text.data);
    tarn_buffer_free(&data.text);
    tarn_fail(error, "the protocol revision %.40s is not supported", revision);
    return UNSUPPORTED_REVISION;
}

static int call(TarnRpcService *service, const char *method, const TarnJson *parameters, TarnJsonWriter *result,
                TarnError *error) {
    TarnMcp *mcp = (TarnMcp *)service;
    // No notification asks anything of this server: requests run to their end, so there is nothing to cancel.
    if (!result) {
        return TARN_STATUS_OK;
    }
    const char *revision =
        tarn_json_string(tarn_json_member(tarn_json_member(parameters, "_meta"), META_PREFIX "protocolVersion"), NULL);
    if (revision && strcmp(revision, STATELESS_REVISION) != 0) {
        return refuse_revision(mcp, revision, error);
    }
    bool stateless = revision || strcmp(method, "server/discover") == 0;
    tarn_json_begin_object(result, "result");
    int status = dispatch(mcp, method, parameters, stateless, result, error);
    if (stateless) {
        tarn_json_write_string(result, "resultType", "complete");
        if (strcmp(method, "tools/call") != 0) {
            tarn_json_write_integer(result, "ttlMs", 0);
            tarn_json_write_string(result, "cacheScope", "private");
        }
        tarn_json_begin_object(result, "_meta");
        write_identity(result, META_PREFIX "serverInfo");
        tarn_json_end_object(result);
    }
    tarn_json_end_object(result);
    return status;
}

static TarnExitStatus serve_mcp(TarnInvocation *invocation) {
    TarnMcp mcp = {.service.call = call,
                   .lists_core_only = tarn_invocation_option(invocation, "--core") != NULL,
                   .directory = tarn_project_locate(&invocation->arena, invocation->operands[0], &invocation->error)};
    if (!mcp.directory) {
        return TARN_EXIT_FAILURE;
    }
    tarn_project_trust_for_this_run(mcp.directory);
    TarnBuffer line = {0};
    TarnBuffer response = {0};
    for (bool connected = true; connected && tarn_clients_read_stdin(mcp.own, &line);) {
        tarn_rpc_serve(&mcp.service, line.data, line.size, &response);
        tarn_arena_free(&mcp.arena);
        connected = response.size == 0 || tarn_stdout_write(response.data, response.size);
    }
    // A client ends the server whenever it likes, so unsaved edits are kept as a crash would keep them.
    if (mcp.own && tarn_editor_has_unsaved_edits(mcp.own)) {
        tarn_editor_leave_journal(mcp.own);
    }
    tarn_editor_destroy(mcp.own);
    tarn_socket_client_close(mcp.joined);
    tarn_json_free(&mcp.schema);
    tarn_buffer_free(&line);
    tarn_buffer_free(&response);
    return TARN_EXIT_SUCCESS;
}

TARN_VERB(serve_mcp, .name = "mcp",
          .summary = "Offers the editor's commands to an AI agent, as an MCP server on stdio.",
          .details = "Joins the editor that has the project open, or else runs one with no window.",
          .operands = {{"PROJECT", "The project's folder.", false}},
          .options = {{"--core", NULL, "Lists only the 40 tools that most work needs; one of them runs the rest."}});
