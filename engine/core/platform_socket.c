#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_socket.h"

#include "core/platform_local.h"

#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>
#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define MAX_CLIENTS 64

typedef struct Connection {
    uint64_t number;
    int socket;
    TarnLineReader input;
    TarnBuffer output;
    size_t sent;
    bool broken;
} Connection;

struct TarnSocketServer {
    struct sockaddr_un address;
    int listener;
    int events; // an epoll set of the listener and all connections
    size_t line_limit;
    TARN_ARRAY(Connection) connections;
    uint64_t last_number;
    uint32_t turn;

    void (*wake)(void);
    SDL_Thread *waker;
    SDL_Semaphore *drained;
    atomic_bool woken;
    int closing; // an eventfd that ends the waker
};

struct TarnSocketClient {
    int socket;
    TarnLineReader input;
};

// In /tmp and not under XDG_RUNTIME_DIR, since programs such as MCP clients start their servers with no variables.
static bool make_address(const char *name, struct sockaddr_un *address, TarnError *error) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = snprintf(address->sun_path, sizeof address->sun_path, "/tmp/tarn-%u", getuid());
    mkdir(address->sun_path, 0700);
    struct stat status;
    if (lstat(address->sun_path, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid() ||
        (status.st_mode & 077) != 0) {
        return tarn_fail(error, "%s must be a folder that belongs to you alone", address->sun_path);
    }
    snprintf(address->sun_path + length, sizeof address->sun_path - (size_t)length, "/%s", name);
    return true;
}

static bool is_same_user(int socket) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == getuid();
}

TarnSocketClient *tarn_socket_connect(const char *name) {
    struct sockaddr_un address;
    int descriptor = make_address(name, &address, NULL) ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
    if (descriptor < 0) {
        return NULL;
    }
    if (connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0 || !is_same_user(descriptor)) {
        close(descriptor);
        return NULL;
    }
    TarnSocketClient *client = TARN_NEW(TarnSocketClient);
    client->socket = descriptor;
    return client;
}

bool tarn_socket_ask(TarnSocketClient *client, const char *line, size_t size, TarnBuffer *answer) {
    for (size_t sent = 0; sent <= size;) {
        ssize_t count = sent < size ? send(client->socket, line + sent, size - sent, MSG_NOSIGNAL)
                                    : send(client->socket, "\n", 1, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    while (!tarn_line_reader_take(&client->input, answer)) {
        if (!tarn_line_reader_fill(&client->input, client->socket, SIZE_MAX / 8) && client->input.ended) {
            return false;
        }
    }
    // An answer that the end of the stream cut short is none.
    return !client->input.ended;
}

void tarn_socket_client_close(TarnSocketClient *client) {
    if (!client) {
        return;
    }
    close(client->socket);
    tarn_buffer_free(&client->input.bytes);
    tarn_free(client);
}

TarnSocketServer *tarn_socket_listen(const char *name, size_t line_limit, TarnError *error) {
    struct sockaddr_un address;
    if (!make_address(name, &address, error)) {
        return NULL;
    }
    TarnSocketClient *running = tarn_socket_connect(name);
    tarn_socket_client_close(running);
    if (running) {
        tarn_fail(error, "another program is listening on %s", address.sun_path);
        return NULL;
    }
    unlink(address.sun_path);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0 || fchmod(listener, 0600) != 0 ||
        bind(listener, (struct sockaddr *)&address, sizeof address) != 0 || listen(listener, MAX_CLIENTS) != 0) {
        tarn_fail(error, "cannot listen on %s: %s", address.sun_path, strerror(errno));
        if (listener >= 0) {
            close(listener);
        }
        return NULL;
    }
    TarnSocketServer *server = TARN_NEW(TarnSocketServer);
    server->address = address;
    server->listener = listener;
    server->line_limit = line_limit;
    server->events = epoll_create1(EPOLL_CLOEXEC);
    epoll_ctl(server->events, EPOLL_CTL_ADD, listener, &(struct epoll_event){.events = EPOLLIN});
    return server;
}

static void close_connection(const TarnSocketServer *server, Connection *connection) {
    epoll_ctl(server->events, EPOLL_CTL_DEL, connection->socket, NULL);
    close(connection->socket);
    tarn_buffer_free(&connection->input.bytes);
    tarn_buffer_free(&connection->output);
}

void tarn_socket_server_close(TarnSocketServer *server) {
    if (!server) {
        return;
    }
    if (server->drained) {
        eventfd_write(server->closing, 1);
        SDL_SignalSemaphore(server->drained);
        SDL_WaitThread(server->waker, NULL);
        SDL_DestroySemaphore(server->drained);
        close(server->closing);
    }
    unlink(server->address.sun_path);
    for (uint32_t i = 0; i < server->connections.count; i++) {
        close_connection(server, &server->connections.items[i]);
    }
    tarn_array_free(&server->connections);
    close(server->listener);
    close(server->events);
    tarn_free(server);
}

static void flush(const TarnSocketServer *server, Connection *connection) {
    while (connection->sent < connection->output.size && !connection->broken) {
        ssize_t count = send(connection->socket, connection->output.data + connection->sent,
                             connection->output.size - connection->sent, MSG_NOSIGNAL);
        if (count < 0 && errno == EAGAIN) {
            break;
        }
        connection->broken = count < 0 && errno != EINTR;
        connection->sent += count > 0 ? (size_t)count : 0;
    }
    if (connection->sent == connection->output.size) {
        tarn_buffer_free(&connection->output);
        connection->sent = 0;
    }
    // While answers wait to be read, no more requests are taken, so a client that does not read costs nothing.
    uint32_t wanted = connection->output.size > 0 || connection->broken ? EPOLLOUT : EPOLLIN;
    epoll_ctl(server->events, EPOLL_CTL_MOD, connection->socket, &(struct epoll_event){.events = wanted});
}

static void accept_clients(TarnSocketServer *server) {
    for (int socket; (socket = accept4(server->listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK)) >= 0;) {
        if (server->connections.count == MAX_CLIENTS || !is_same_user(socket)) {
            close(socket);
            continue;
        }
        epoll_ctl(server->events, EPOLL_CTL_ADD, socket, &(struct epoll_event){.events = EPOLLIN});
        tarn_array_push(&server->connections, (Connection){.number = ++server->last_number, .socket = socket});
    }
}

static bool take_line(const TarnSocketServer *server, Connection *connection, TarnBuffer *line) {
    if (connection->output.size > 0) {
        flush(server, connection);
    }
    if (connection->output.size > 0 || connection->broken) {
        return false;
    }
    while (!tarn_line_reader_take(&connection->input, line)) {
        if (!tarn_line_reader_fill(&connection->input, connection->socket, server->line_limit)) {
            connection->broken = connection->input.ended;
            return false;
        }
    }
    return true;
}

bool tarn_socket_next_line(TarnSocketServer *server, uint64_t *client, TarnBuffer *line) {
    accept_clients(server);
    for (uint32_t i = 0; i < server->connections.count; i++) {
        server->turn = (server->turn + 1) % server->connections.count;
        Connection *connection = &server->connections.items[server->turn];
        if (take_line(server, connection, line)) {
            *client = connection->number;
            return true;
        }
    }
    for (uint32_t i = server->connections.count; i-- > 0;) {
        if (server->connections.items[i].broken) {
            close_connection(server, &server->connections.items[i]);
            tarn_array_remove(&server->connections, i);
        }
    }
    if (atomic_exchange(&server->woken, false)) {
        SDL_SignalSemaphore(server->drained);
    }
    return false;
}

static Connection *find_connection(const TarnSocketServer *server, uint64_t client) {
    for (uint32_t i = 0; i < server->connections.count; i++) {
        if (server->connections.items[i].number == client && !server->connections.items[i].broken) {
            return &server->connections.items[i];
        }
    }
    return NULL;
}

bool tarn_socket_has_client(const TarnSocketServer *server, uint64_t client) {
    return find_connection(server, client) != NULL;
}

void tarn_socket_send(TarnSocketServer *server, uint64_t client, const char *bytes, size_t size) {
    Connection *connection = find_connection(server, client);
    if (!connection) {
        return;
    }
    connection->broken = connection->output.size > server->line_limit;
    if (!connection->broken) {
        tarn_buffer_append(&connection->output, bytes, size);
    }
    flush(server, connection);
}

static int wake_when_needed(void *data) {
    TarnSocketServer *server = data;
    for (;;) {
        struct pollfd watched[] = {{.fd = server->events, .events = POLLIN}, {.fd = server->closing, .events = POLLIN}};
        poll(watched, TARN_COUNT(watched), -1);
        if (watched[1].revents) {
            return 0;
        }
        atomic_store(&server->woken, true);
        server->wake();
        SDL_WaitSemaphore(server->drained);
    }
}

void tarn_socket_set_waker(TarnSocketServer *server, void (*wake)(void)) {
    server->wake = wake;
    server->closing = eventfd(0, EFD_CLOEXEC);
    server->drained = SDL_CreateSemaphore(0);
    server->waker = SDL_CreateThread(wake_when_needed, "tarn socket", server);
}

bool tarn_wait_for_stdin_or(const TarnSocketServer *server, bool waits) {
    struct pollfd watched[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = server ? server->events : -1, .events = POLLIN}};
    return tarn_stdin_has_line() || (poll(watched, TARN_COUNT(watched), waits ? -1 : 0) > 0 && watched[0].revents != 0);
}
