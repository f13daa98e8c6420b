#include "command/set_aside.h"
#include "core/platform.h"
#include "ecs/module.h"
#include "project/code/trust.h"
#include "project/project.h"
#include "remote/clients.h"
#include "remote/verb.h"

static TarnExitStatus serve(TarnInvocation *invocation) {
    tarn_log_registry();
    tarn_project_trust_for_this_run(invocation->operands[0]);
    TarnEditor *editor = tarn_project_open_editor(invocation->operands[0], &invocation->error);
    if (!editor) {
        return TARN_EXIT_FAILURE;
    }
    tarn_clients_listen(editor, NULL);
    TarnBuffer line = {0};
    TarnBuffer response = {0};
    bool connected = true;
    while (connected && tarn_clients_read_stdin(editor, &line)) {
        tarn_clients_handle(editor, line.data, line.size, &response);
        connected = response.size == 0 || tarn_stdout_write(response.data, response.size);
    }
    if (tarn_editor_has_unsaved_edits(editor)) {
        tarn_log(TARN_LOG_WARNING, "the session ended with edits that scene.save had not saved");
    }
    tarn_buffer_free(&line);
    tarn_buffer_free(&response);
    tarn_editor_destroy(editor);
    if (!connected) {
        tarn_fail(&invocation->error, "the client stopped reading the responses");
    }
    return connected ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(serve, .name = "serve", .summary = "Runs the editor with no window, on JSON-RPC.",
          .details =
              "Reads JSON-RPC 2.0 from the standard input, a message a line, until that ends, and answers on the\n"
              "standard output. The start scene is open. schema.get lists every command:\n\n"
              "  {\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"schema.get\"}",
          .operands = {{"PROJECT", "The project's folder."}});
