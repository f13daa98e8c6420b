#include "support/editor/programs.h"

#include "support/editor/session.h"

#include <SDL3/SDL_surface.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

TestRun test_expect_status(TestRun run, int status, const char *file, int line) {
    if (run.status != status) {
        fail_msg("%s:%d: the exit status is %d and not %d\n%s%s", file, line, run.status, status, run.output,
                 run.errors);
    }
    return run;
}

const char *test_last_line(const char *text) {
    size_t end = strlen(text);
    end -= end > 0 && text[end - 1] == '\n';
    size_t start = end;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    return tarn_arena_copy(test_arena(), text + start, end - start);
}

typedef struct Child {
    pid_t process;
    FILE *input;
    FILE *output;
} Child;

// Returns its wait status.
static int finish_child(Child *child) {
    int status = 0;
    fclose(child->input);
    waitpid(child->process, &status, 0);
    fclose(child->output);
    child->process = 0;
    return status;
}

static void end_child(void *object) {
    Child *child = object;
    if (child->process) {
        kill(child->process, SIGTERM);
        finish_child(child);
    }
}

static Child *start_child(const char *const *arguments, const char *errors_file) {
    int input[2];
    int output[2];
    assert_int_equal(pipe2(input, O_CLOEXEC), 0);
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_file, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    Child *child = TARN_ARENA_NEW(test_arena(), Child, 1);
    int failure = posix_spawnp(&child->process, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    assert_int_equal(failure, 0);
    signal(SIGPIPE, SIG_IGN);
    child->input = fdopen(input[1], "w");
    child->output = fdopen(output[0], "r");
    test_defer(end_child, child);
    return child;
}

// "" at the end.
static const char *read_line(Child *child) {
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = getline(&line, &capacity, child->output);
    const char *copy = length > 0 ? tarn_arena_copy(test_arena(), line, (size_t)length - 1) : "";
    free(line);
    return copy;
}

struct TestServer {
    Child *child;
    const char *log;
    int last_id;
};

TestServer *test_server_start(const char *project) {
    TestServer *server = TARN_ARENA_NEW(test_arena(), TestServer, 1);
    server->log = test_path("serve.log");
    server->child = start_child((const char *const[]){test_program_path("tarn"), "serve", project, NULL}, server->log);
    return server;
}

const TarnJson *test_server_do(TestServer *server, const char *method, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *parameters = test_parameters(format, arguments);
    va_end(arguments);
    fprintf(server->child->input, "{\"jsonrpc\": \"2.0\", \"id\": %d, \"method\": \"%s\", \"params\": %s}\n",
            ++server->last_id, method, parameters);
    fflush(server->child->input);
    const char *line = read_line(server->child);
    const TarnJson *response = line[0] ? test_json(line) : NULL;
    const TarnJson *result = tarn_json_member(response, "result");
    if (!result) {
        fail_msg("%s %s gave \"%s\"\n%s", method, parameters, line, test_read(server->log));
    }
    assert_int_equal((int)tarn_json_number(tarn_json_member(response, "id"), 0), server->last_id);
    return result;
}

void test_server_stop(TestServer *server) {
    int status = finish_child(server->child);
    const char *log = test_read(server->log);
    if (status != 0 || strstr(log, "VUID-") || strstr(log, "SYNC-HAZARD")) {
        fail_msg("tarn serve ended with wait status %d\n%s", status, log);
    }
}

TestPicture test_picture_load(const char *path) {
    SDL_Surface *loaded = SDL_LoadPNG(test_path(path));
    SDL_Surface *converted = loaded ? SDL_ConvertSurface(loaded, SDL_PIXELFORMAT_RGBA32) : NULL;
    SDL_DestroySurface(loaded);
    if (!converted) {
        fail_msg("%s is no picture: %s", path, SDL_GetError());
        return (TestPicture){0};
    }
    TestPicture picture = {
        .width = converted->w,
        .height = converted->h,
        .pixels = tarn_arena_copy(test_arena(), converted->pixels, (size_t)converted->pitch * converted->h),
    };
    SDL_DestroySurface(converted);
    return picture;
}

double test_picture_share(TestPicture picture, bool (*passes)(int red, int green, int blue)) {
    int count = picture.width * picture.height;
    int passed = 0;
    for (int index = 0; index < count; index++) {
        const uint8_t *pixel = &picture.pixels[index * 4];
        passed += passes(pixel[0], pixel[1], pixel[2]);
    }
    return (double)passed / count;
}

double test_picture_difference(TestPicture first, TestPicture second) {
    assert_int_equal(first.width, second.width);
    assert_int_equal(first.height, second.height);
    int count = first.width * first.height;
    int differing = 0;
    for (int index = 0; index < count; index++) {
        const uint8_t *a = &first.pixels[index * 4];
        const uint8_t *b = &second.pixels[index * 4];
        differing += abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) > 24;
    }
    return (double)differing / count;
}

const char *test_virtual_display(void) {
    if (TEST_RUN("/bin/sh", "-c", "command -v Xvfb && command -v xdotool").status != 0) {
        print_message("This test needs Xvfb and xdotool.\n");
        skip();
    }
    // By default the server restarts when its last client leaves, and refuses the next one meanwhile.
    const char *const arguments[] = {"Xvfb", "-noreset", "-displayfd", "1",          "-nolisten",
                                     "tcp",  "-screen",  "0",          "800x600x24", NULL};
    const char *number = read_line(start_child(arguments, test_path("xvfb.log")));
    assert_true(number[0] != '\0');
    return test_format(":%s", number);
}

void test_share_typescript(void) {
    setenv("XDG_CACHE_HOME", test_program_path("../typescript_cache"), 1);
}
