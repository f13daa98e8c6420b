#include "command/command.h"
#include "core/path.h"
#include "project/project.h"
#include "remote/clients.h"
#include "remote/verb.h"

#include <string.h>

// The working folder, or the nearest one above it that is a project.
static const char *enclosing_project(TarnArena *arena, TarnError *error) {
    const char *folder = tarn_path_absolute(arena, ".");
    while (!tarn_project_locate(arena, folder, NULL)) {
        const char *parent = tarn_path_directory(arena, folder);
        if (strcmp(parent, folder) == 0) {
            tarn_fail(error, "the working folder is in no project: name one with --project DIR");
            return NULL;
        }
        folder = parent;
    }
    return folder;
}

// These can repair a project whose start scene is missing or broken.
static bool works_without_scene(const char *method) {
    return tarn_text_starts_with(method, "project.") || tarn_text_starts_with(method, "asset.") ||
           tarn_text_starts_with(method, "schema.") || strcmp(method, "scene.new") == 0;
}

static bool run_and_save(TarnEditor *editor, const char *method, const TarnJson *parameters, TarnError *error) {
    if (!tarn_project_open_start_scene(editor, error) && !works_without_scene(method)) {
        return false;
    }
    tarn_editor_update(editor, 0);
    TarnJsonWriter result = {0};
    bool done = tarn_editor_execute(editor, method, parameters, &result, NULL, error) == TARN_STATUS_OK;
    if (done && tarn_editor_is_modified(editor)) {
        done = tarn_editor_execute(editor, "scene.save", NULL, NULL, NULL, error) == TARN_STATUS_OK ||
               tarn_fail_within(error, "the change was not saved");
    }
    if (done) {
        tarn_print("%s\n", tarn_buffer_text(&result.text));
    }
    tarn_buffer_free(&result.text);
    return done;
}

static bool send_to_editor(TarnSocketClient *editor, const char *method, const TarnJson *parameters, TarnError *error) {
    TarnJsonDocument response;
    const TarnJson *result = tarn_editor_ask(editor, method, parameters, &response, error);
    TarnJsonWriter text = {0};
    tarn_json_write_value(&text, NULL, result);
    if (result) {
        tarn_print("%s\n", text.text.data);
    }
    tarn_buffer_free(&text.text);
    tarn_json_free(&response);
    return result != NULL;
}

static TarnExitStatus do_command(TarnInvocation *invocation) {
    TarnError *error = &invocation->error;
    const char *text = invocation->operands[1] ? invocation->operands[1] : "{}";
    TarnJsonDocument parameters;
    if (!tarn_json_parse(&parameters, "JSON", text, strlen(text), error)) {
        return TARN_EXIT_USAGE;
    }
    if (parameters.root->kind != TARN_JSON_OBJECT) {
        tarn_fail(error, "JSON is an object of parameters, not %s", tarn_json_describe(parameters.root));
        tarn_json_free(&parameters);
        return TARN_EXIT_USAGE;
    }
    const char *project = tarn_invocation_option(invocation, "--project");
    project = project ? project : enclosing_project(&invocation->arena, error);
    project = project ? tarn_project_locate(&invocation->arena, project, error) : NULL;
    TarnSocketClient *open = project ? tarn_editor_join(project, "tarn do") : NULL;
    TarnEditor *editor = project && !open ? tarn_project_open(project, error) : NULL;
    bool done = open ? send_to_editor(open, invocation->operands[0], parameters.root, error)
                     : editor && run_and_save(editor, invocation->operands[0], parameters.root, error);
    tarn_socket_client_close(open);
    if (editor) {
        tarn_editor_destroy(editor);
    }
    tarn_json_free(&parameters);
    return done ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(do_command, .name = "do",
          .summary = "Sends one command to the open editor; with none, runs it on the start scene and saves.",
          .details = "Prints the result as JSON. \"tarn do schema.get\" lists every command. For example:\n\n"
                     "  tarn do entity.create '{\"name\": \"Ball\", \"preset\": \"dynamic_sphere\"}'",
          .operands = {{"METHOD", "The command, such as entity.create."},
                       {"JSON", "Its parameters, as an object.", .optional = true}},
          .options = {{"--project", "DIR", "The project; by default the one that holds the working folder."}});
