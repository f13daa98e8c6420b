// Other programs at an open editor: on its socket, and with no window, on its standard input.
#pragma once

#include "command/editor.h"
#include "core/json.h"
#include "core/platform_socket.h"

// Listens for as long as the editor is open, unless another editor of the project does. With a window, `wake` is called
// from another thread when tarn_clients_serve has something to do.
void tarn_clients_listen(TarnEditor *editor, void (*wake)(void));
// Answers what has arrived and sends notifications, for a few milliseconds at most. Returns whether more may be
// waiting. While the person at the editor is in the middle of a drag, it does nothing.
bool tarn_clients_serve(TarnEditor *editor);

// With no window: serves the socket until stdin has a line that is not blank, or ends. The editor may be NULL.
bool tarn_clients_read_stdin(TarnEditor *editor, TarnBuffer *line);
// Answers a message from the program on stdin. The response may be followed by notifications, a line each.
void tarn_clients_handle(TarnEditor *editor, const char *message, size_t size, TarnBuffer *response);

// The other end. NULL if no editor has the project open. `author` is what its history calls this program.
TarnSocketClient *tarn_editor_join(const char *directory, const char *author);
// Returns the result, or NULL with the command's error. Free `response` either way.
const TarnJson *tarn_editor_ask(TarnSocketClient *editor, const char *method, const TarnJson *parameters,
                                TarnJsonDocument *response, TarnError *error);
// The same for a response that is at hand. Takes the text over.
const TarnJson *tarn_rpc_result(TarnBuffer *text, TarnJsonDocument *response, TarnError *error);
