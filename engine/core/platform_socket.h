// Lines of text between programs of one user on one machine, over a Unix socket. Nothing here touches the network.
#pragma once

#include "core/text.h"

typedef struct TarnSocketServer TarnSocketServer;
typedef struct TarnSocketClient TarnSocketClient;

// `name` is a file name. The socket lies in a folder that only this user can enter, and both ends check that the other
// is the same user. Fails if a server of that name is running; one that has died leaves nothing in the way.
TarnSocketServer *tarn_socket_listen(const char *name, size_t line_limit, TarnError *error);
void tarn_socket_server_close(TarnSocketServer *server);

// None of these waits. Clients are numbered from 1, and a number is never used twice.

// Takes a whole line from some client, if one has arrived. Clients take turns.
bool tarn_socket_next_line(TarnSocketServer *server, uint64_t *client, TarnBuffer *line);
// A client that leaves more than the line limit unread is dropped.
void tarn_socket_send(TarnSocketServer *server, uint64_t client, const char *bytes, size_t size);
bool tarn_socket_has_client(const TarnSocketServer *server, uint64_t client);
// `wake` runs on another thread when there is something to do, and not again until tarn_socket_next_line has found
// nothing.
void tarn_socket_set_waker(TarnSocketServer *server, void (*wake)(void));

// Returns whether stdin has input or has ended. With `waits`, not before that or before the server, which may be NULL,
// has something to do.
bool tarn_wait_for_stdin_or(const TarnSocketServer *server, bool waits);

// NULL if no such server is running.
TarnSocketClient *tarn_socket_connect(const char *name);
// Sends a line and waits for one. False if the server has gone.
bool tarn_socket_ask(TarnSocketClient *client, const char *line, size_t size, TarnBuffer *answer);
void tarn_socket_client_close(TarnSocketClient *client);
