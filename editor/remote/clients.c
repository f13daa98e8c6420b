#include "remote/clients.h"

#include "command/history.h"
#include "core/hash.h"
#include "core/platform.h"
#include "remote/json_rpc.h"
#include "remote/news.h"

#include <string.h>

// A flood of requests still leaves the window its frames.
#define SERVING_SECONDS 0.008
#define STDIN_CLIENT 0

typedef struct Client {
    uint64_t number;
    char *name;
    uint32_t topics;
} Client;

typedef struct Clients {
    TarnEditor *editor;
    TarnSocketServer *server;
    bool has_window;
    TARN_ARRAY(Client) known;
    uint64_t current;
    bool gesture_is_a_programs;
    double last_update;
    TarnNews news;
    TarnBuffer for_stdin;
} Clients;

static void *create_clients(TarnEditor *editor, TarnError *error) {
    (void)error;
    Clients *clients = TARN_NEW(Clients);
    clients->editor = editor;
    clients->last_update = tarn_seconds();
    return clients;
}

static void destroy_clients(void *state) {
    Clients *clients = state;
    tarn_socket_server_close(clients->server);
    for (uint32_t i = 0; i < clients->known.count; i++) {
        tarn_free(clients->known.items[i].name);
    }
    tarn_array_free(&clients->known);
    tarn_buffer_free(&clients->for_stdin);
    tarn_free(clients);
}

static const TarnEditorModule clients_module = {
    .name = "clients", .create = create_clients, .destroy = destroy_clients};

static Client *client_numbered(Clients *clients, uint64_t number) {
    for (uint32_t i = 0; i < clients->known.count; i++) {
        if (clients->known.items[i].number == number) {
            return &clients->known.items[i];
        }
    }
    tarn_array_push(
        &clients->known,
        (Client){.number = number, .name = number == STDIN_CLIENT ? NULL : tarn_text_copy("another program")});
    return &clients->known.items[clients->known.count - 1];
}

// From the real path, so that links and other spellings lead to the same editor.
static TarnIdText socket_name(const char *directory) {
    TarnArena arena = {0};
    const char *real = tarn_file_real_path(&arena, directory);
    TarnId name = tarn_hash_text(real ? real : directory);
    tarn_arena_free(&arena);
    return tarn_id_text(name);
}

void tarn_clients_listen(TarnEditor *editor, void (*wake)(void)) {
    Clients *clients = tarn_editor_module(editor, &clients_module);
    TarnError error;
    clients->has_window = wake != NULL;
    clients->server = tarn_socket_listen(socket_name(tarn_editor_directory(editor)).text, TARN_RPC_MAX_MESSAGE, &error);
    if (!clients->server) {
        tarn_log(TARN_LOG_INFO, "tarn do and tarn mcp will not reach this editor: %s", error.message);
    } else if (wake) {
        tarn_socket_set_waker(clients->server, wake);
    }
}

static void deliver(TarnTopic topic, const char *line, size_t size, void *context) {
    Clients *clients = context;
    for (uint32_t i = 0; i < clients->known.count; i++) {
        const Client *client = &clients->known.items[i];
        if (!(client->topics >> topic & 1)) {
            continue;
        }
        if (client->number == STDIN_CLIENT) {
            tarn_buffer_append(&clients->for_stdin, line, size);
        } else {
            tarn_socket_send(clients->server, client->number, line, size);
        }
    }
}

static void send_news(Clients *clients) {
    uint32_t topics = 0;
    for (uint32_t i = clients->known.count; i-- > 0;) {
        const Client *client = &clients->known.items[i];
        if (client->number == STDIN_CLIENT || tarn_socket_has_client(clients->server, client->number)) {
            topics |= client->topics;
        } else {
            tarn_free(client->name);
            tarn_array_remove(&clients->known, i);
        }
    }
    tarn_news_gather(&clients->news, clients->editor, topics, deliver, clients);
}

static void answer(Clients *clients, uint64_t number, const char *message, size_t size, TarnBuffer *response) {
    TarnEditor *editor = clients->editor;
    // With no window there are no frames, so time passes between requests.
    if (!clients->has_window) {
        double now = tarn_seconds();
        tarn_editor_update(editor, now - clients->last_update);
        clients->last_update = now;
    }
    clients->current = number;
    tarn_history_set_author(editor, client_numbered(clients, number)->name);
    tarn_rpc_handle(editor, message, size, response);
    tarn_history_set_author(editor, NULL);
    clients->gesture_is_a_programs = tarn_gesture_is_open(editor);
}

static bool is_blank(const TarnBuffer *line) {
    return strspn(tarn_buffer_text(line), " \t\r") == line->size;
}

bool tarn_clients_serve(TarnEditor *editor) {
    Clients *clients = tarn_editor_module(editor, &clients_module);
    clients->gesture_is_a_programs &= tarn_gesture_is_open(editor);
    if (!clients->server || (clients->has_window && tarn_gesture_is_open(editor) && !clients->gesture_is_a_programs)) {
        return false;
    }
    double end = tarn_seconds() + SERVING_SECONDS;
    TarnBuffer line = {0};
    TarnBuffer response = {0};
    uint64_t number = 0;
    bool more = true;
    while (more && tarn_seconds() < end) {
        send_news(clients);
        more = tarn_socket_next_line(clients->server, &number, &line);
        if (more && !is_blank(&line)) {
            answer(clients, number, line.data, line.size, &response);
            tarn_socket_send(clients->server, number, response.data, response.size);
        }
    }
    tarn_buffer_free(&line);
    tarn_buffer_free(&response);
    return more;
}

bool tarn_clients_read_stdin(TarnEditor *editor, TarnBuffer *line) {
    Clients *clients = editor ? tarn_editor_module(editor, &clients_module) : NULL;
    do {
        for (bool has_input = false; !has_input;) {
            bool busy = clients && tarn_clients_serve(editor);
            if (clients && clients->for_stdin.size > 0) {
                tarn_stdout_write(clients->for_stdin.data, clients->for_stdin.size);
                tarn_buffer_free(&clients->for_stdin);
            }
            has_input = tarn_wait_for_stdin_or(clients ? clients->server : NULL, !busy);
        }
        if (!tarn_stdin_read_line(line, TARN_RPC_MAX_MESSAGE)) {
            return false;
        }
    } while (is_blank(line));
    return true;
}

void tarn_clients_handle(TarnEditor *editor, const char *message, size_t size, TarnBuffer *response) {
    Clients *clients = tarn_editor_module(editor, &clients_module);
    answer(clients, STDIN_CLIENT, message, size, response);
    send_news(clients);
    tarn_buffer_append(response, clients->for_stdin.data, clients->for_stdin.size);
    tarn_buffer_free(&clients->for_stdin);
}

static bool identify(TarnCall *call) {
    Clients *clients = tarn_editor_module(call->editor, &clients_module);
    Client *client = client_numbered(clients, clients->current);
    tarn_free(client->name);
    client->name = tarn_text_format("%.60s", tarn_call_string(call, "name", ""));
    tarn_history_set_author(call->editor, client->name);
    return true;
}

TARN_COMMAND(identify, .name = "client.identify", .title = "Identify", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Names this program in the undo history.",
             .parameters = {TARN_REQUIRED("name", STRING, "Shown after the title of each step that it makes.")});

static bool subscribe(TarnCall *call) {
    Clients *clients = tarn_editor_module(call->editor, &clients_module);
    uint32_t topics = 0;
    TARN_JSON_EACH(name, tarn_call_json(call, "topics")) {
        for (uint32_t topic = 0; tarn_topic_names[topic]; topic++) {
            topics |= (uint32_t)tarn_text_equal_folded(name->string, tarn_topic_names[topic]) << topic;
        }
    }
    // What happened before now is no news.
    send_news(clients);
    client_numbered(clients, clients->current)->topics = topics;
    send_news(clients);
    return true;
}

TARN_COMMAND(subscribe, .name = "client.subscribe", .title = "Subscribe", .flags = TARN_COMMAND_READ_ONLY,
             .help = "From now on this connection gets the notifications scene.changed, selection.changed, "
                     "play.changed and log.entry for these topics, and no others.",
             .parameters = {TARN_REQUIRED("topics", STRINGS, "An empty list ends all.", .options = tarn_topic_names)});

const TarnJson *tarn_rpc_result(TarnBuffer *text, TarnJsonDocument *response, TarnError *error) {
    if (!tarn_json_parse_buffer(response, "the editor's answer", text, error)) {
        return NULL;
    }
    const TarnJson *result = tarn_json_member(response->root, "result");
    if (!result) {
        tarn_fail(error, "%s",
                  tarn_json_string(tarn_json_member(tarn_json_member(response->root, "error"), "message"),
                                   "the editor's answer has no result"));
    }
    return result;
}

const TarnJson *tarn_editor_ask(TarnSocketClient *editor, const char *method, const TarnJson *parameters,
                                TarnJsonDocument *response, TarnError *error) {
    *response = (TarnJsonDocument){0};
    TarnBuffer request = tarn_rpc_request(method, parameters);
    TarnBuffer text = {0};
    bool answered = tarn_socket_ask(editor, request.data, request.size, &text) ||
                    tarn_fail(error, "the editor closed before it answered");
    const TarnJson *result = answered ? tarn_rpc_result(&text, response, error) : NULL;
    tarn_buffer_free(&request);
    tarn_buffer_free(&text);
    return result;
}

TarnSocketClient *tarn_editor_join(const char *directory, const char *author) {
    TarnSocketClient *editor = tarn_socket_connect(socket_name(directory).text);
    TarnJson name = {.key = "name", .kind = TARN_JSON_STRING, .string = author, .count = (uint32_t)strlen(author)};
    TarnJsonDocument response = {0};
    if (editor &&
        !tarn_editor_ask(editor, "client.identify", &(TarnJson){.kind = TARN_JSON_OBJECT, .items = &name, .count = 1},
                         &response, NULL)) {
        tarn_socket_client_close(editor);
        editor = NULL;
    }
    tarn_json_free(&response);
    return editor;
}
