#include "support/editor/programs.h"
#include "support/editor/session.h"

#include "command/history.h"
#include "core/hash.h"
#include "core/platform.h"
#include "remote/clients.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const char *socket_path(void) {
    return test_format("/tmp/tarn-%u/%s", getuid(), tarn_id_text(tarn_hash_text(test_path("project"))).text);
}

static void close_socket(void *descriptor) {
    close(*(int *)descriptor);
}

static int connect_to_editor(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path, socket_path(), strlen(socket_path()));
    int *descriptor = TARN_ARENA_NEW(test_arena(), int, 1);
    *descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    test_defer(close_socket, descriptor);
    assert_true(*descriptor >= 0 && connect(*descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    return *descriptor;
}

static void send_request(int client, const char *method, const char *parameters) {
    const char *line =
        test_quoted(test_format("{'jsonrpc': '2.0', 'id': 1, 'method': '%s', 'params': %s}\n", method, parameters));
    assert_int_equal(send(client, line, strlen(line), MSG_NOSIGNAL), strlen(line));
}

// Lets the editor work, and returns all that it has sent.
static const char *receive(TarnEditor *editor, int client) {
    while (tarn_clients_serve(editor)) {
    }
    char *text = tarn_arena_allocate(test_arena(), 65536);
    recv(client, text, 65535, MSG_DONTWAIT);
    return text;
}

static atomic_int wakes;

static void wake(void) {
    wakes++;
}

static TarnEditor *listening_editor(void) {
    TarnEditor *editor = test_editor("empty");
    tarn_clients_listen(editor, wake);
    return editor;
}

TEST(tarn_do_reaches_the_open_editor_whose_history_names_it) {
    assert_status(TEST_TARN("new", test_path("project"), "--template", "empty"), 0);
    const char *saved = test_read("project/scenes/main.scene.json");
    TestServer *server = test_server_start(test_path("project"));
    test_server_do(server, "entity.create", "{'name': 'Unsaved'}");
    assert_int_equal(symlink(test_path("project"), test_path("link")), 0);
    assert_contains(assert_status(TEST_TARN("do", "entity.create", "{\"name\": \"Child\", \"parent\": \"/Unsaved\"}",
                                            "--project", test_path("link")),
                                  0)
                        .output,
                    "{\"id\":");
    assert_contains(assert_status(TEST_TARN("do", "entity.creat", "--project", test_path("project")), 1).errors,
                    "did you mean \"entity.create\"");
    assert_string_equal(test_json_text(test_at(test_server_do(server, "edit.history", "{}"), "steps")),
                        "[\"Create Unsaved\",\"Create Child (tarn do)\"]");
    assert_string_equal(test_read("project/scenes/main.scene.json"), saved);

    struct stat status;
    assert_true(stat(socket_path(), &status) == 0 && (status.st_mode & 077) == 0);
    test_server_stop(server);
    assert_int_equal(tarn_file_info(socket_path()).kind, TARN_FILE_MISSING);
}

TEST(a_command_wakes_the_window_and_waits_for_the_end_of_a_drag) {
    TarnEditor *editor = listening_editor();
    wakes = 0;
    int client = connect_to_editor();
    tarn_gesture_begin(editor, "Drag");
    test_do(editor, "entity.create", "{'name': 'Dragged'}");
    send_request(client, "entity.delete", "{'entities': ['/Dragged']}");
    while (wakes == 0) {
        usleep(1000);
    }
    assert_string_equal(receive(editor, client), "");
    tarn_gesture_end(editor);
    assert_contains(receive(editor, client), "\"result\"");
    assert_string_equal(tarn_history_title(editor, 0), "Drag");
    assert_string_equal(tarn_history_title(editor, 1), "Delete Dragged (another program)");
}

TEST(slow_halting_and_vanished_clients_do_not_hold_up_the_others) {
    TarnEditor *editor = listening_editor();
    int deaf = connect_to_editor();
    for (int i = 0; i < 30; i++) {
        send_request(deaf, "schema.get", "{}");
    }
    int halting = connect_to_editor();
    assert_int_equal(send(halting, "{\"jsonrpc\": \"2.0\", \"id\": 7, ", 28, 0), 28);
    int vanished = connect_to_editor();
    send_request(vanished, "schema.get", "{}");
    shutdown(vanished, SHUT_RDWR);
    int attentive = connect_to_editor();
    send_request(attentive, "scene.info", "{}");
    assert_contains(receive(editor, attentive), "main.scene.json");
    assert_int_equal(send(halting, "\"method\": \"scene.info\"}\r\n", 25, 0), 25);
    assert_contains(receive(editor, halting), "\"id\":7,\"result\"");
}

TEST(subscribers_hear_of_the_scene_the_selection_play_and_the_log) {
    TarnEditor *editor = listening_editor();
    int client = connect_to_editor();
    int other = connect_to_editor();
    send_request(client, "client.subscribe", "{'topics': ['scene', 'selection', 'play', 'log']}");
    assert_string_equal(receive(editor, client), "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}\n");
    const char *id = test_at(test_do(editor, "entity.create", "{'name': 'A'}"), "id")->string;
    assert_string_equal(test_at(test_json(receive(editor, client)), "params.created.0")->string, id);
    test_do(editor, "selection.all", "{}");
    assert_string_equal(test_at(test_json(receive(editor, client)), "params.entities.0")->string, id);
    tarn_log(TARN_LOG_WARNING, "news");
    assert_string_equal(test_at(test_json(receive(editor, client)), "params.message")->string, "news");
    test_do(editor, "play.start", "{'paused': true}");
    assert_contains(receive(editor, client), "\"mode\":\"paused\"");
    test_do(editor, "play.stop", "{}");
    test_do(editor, "scene.new", "{'discard': true}");
    assert_contains(receive(editor, client), "\"opened\":true");
    assert_string_equal(receive(editor, other), "");

    send_request(client, "client.subscribe", "{'topics': []}");
    receive(editor, client);
    test_do(editor, "entity.create", "{'name': 'B'}");
    assert_string_equal(receive(editor, client), "");
}
