#include "crash.h"

#include "core/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The number of this thread's calls that still succeed before one fails; negative for no failure.
static _Thread_local int calls_left = -1;

static bool fails_now(void) {
    bool fails = calls_left == 0;
    calls_left -= calls_left >= 0;
    errno = fails ? EIO : errno;
    return fails;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
ssize_t __real_write(int file, const void *bytes, size_t size);
int __real_rename(const char *from, const char *to);

ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    if (!fails_now()) {
        return __real_write(file, bytes, size);
    }
    __real_write(file, bytes, size / 2);
    errno = ENOSPC;
    return -1;
}

int __wrap_rename(const char *from, const char *to) {
    return fails_now() ? -1 : __real_rename(from, to);
}

// No power is cut here, so a sync that succeeds has nothing to do.
int __wrap_fsync(int file) {
    (void)file;
    return fails_now() ? -1 : 0;
}

int __wrap_fdatasync(int file) {
    return __wrap_fsync(file);
}

// NOLINTEND(bugprone-reserved-identifier)

TEST(whichever_write_rename_or_sync_fails_no_edit_is_lost) {
    static const char *const script[][2] = {
        {"entity.create", "{\"name\": \"A\"}"},
        {"scene.save", "{}"},
        {"entity.create", "{\"name\": \"B\"}"},
        {"edit.undo", "{}"},
        {"edit.redo", "{}"},
        {"scene.save", "{}"},
        {"entity.create", "{\"name\": \"C\"}"},
    };
    TarnEditor *editor = test_editor("empty");
    int failures = 0;
    for (bool reached = true; reached; failures++) {
        test_do(editor, "scene.new", "{'path': 'scenes/main.scene.json', 'overwrite': true, 'discard': true}");
        calls_left = failures;
        for (size_t i = 0; i < TARN_COUNT(script); i++) {
            const char *on_disk = test_read("project/scenes/main.scene.json");
            TarnError error;
            if (tarn_editor_execute_text(editor, script[i][0], script[i][1], NULL, &error) != TARN_STATUS_OK) {
                assert_contains(error.message, "cannot save");
                assert_true(tarn_editor_is_modified(editor));
                assert_string_equal(test_read("project/scenes/main.scene.json"), on_disk);
            }
        }
        reached = calls_left < 0;
        calls_left = -1;
        const char *scene = test_scene_text(editor);
        editor = crash_and_reopen(editor);
        assert_true(recover(editor));
        assert_string_equal(test_scene_text(editor), scene);
    }
    assert_true(failures > 15);
}

// Sends a burst of edits and saves, kills the editor at some moment, and returns how many edits it acknowledged.
static uint32_t edit_and_kill(TarnRandom *random, uint32_t first, uint32_t count) {
    TarnBuffer requests = {0};
    tarn_buffer_append_text(&requests, test_quoted("{'jsonrpc': '2.0', 'id': 'start', 'method': 'scene.recover'}\n"));
    for (uint32_t i = 0; i < count; i++) {
        tarn_buffer_append_text(
            &requests,
            test_quoted(test_format(
                "{'jsonrpc': '2.0', 'id': 'edit', 'method': 'entity.create', 'params': {'name': '%u'}}\n", first + i)));
        if (tarn_random_below(random, 3) == 0) {
            tarn_buffer_append_text(&requests,
                                    test_quoted("{'jsonrpc': '2.0', 'id': 'save', 'method': 'scene.save'}\n"));
        }
    }
    int input[2] = {0};
    int output[2] = {0};
    assert_true(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    const char *arguments[] = {test_program_path("tarn"), "serve", test_path("project"), NULL};
    pid_t child = 0;
    assert_int_equal(posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    assert_int_equal(write(input[1], requests.data, requests.size), requests.size);
    tarn_buffer_free(&requests);

    FILE *answers = fdopen(output[0], "r");
    uint32_t acknowledged = 0;
    uint32_t until_kill = tarn_random_below(random, count);
    char line[512];
    for (uint32_t read = 0; answers && fgets(line, sizeof line, answers); read++) {
        assert_null(strstr(line, "\"error\""));
        acknowledged += strstr(line, "\"edit\"") != NULL;
        if (read == until_kill) {
            usleep(tarn_random_below(random, 400));
            kill(child, SIGKILL);
        }
    }
    assert_true(answers && fclose(answers) == 0);
    close(input[1]);
    waitpid(child, NULL, 0);
    return acknowledged;
}

TEST(a_kill_at_hundreds_of_moments_loses_no_acknowledged_edit) {
    TarnEditor *editor = test_editor("empty");
    TarnRandom random = {12};
    for (int round = 0; round < 200; round++) {
        uint32_t before = tarn_world_entity_count(tarn_editor_world(editor));
        uint32_t acknowledged = edit_and_kill(&random, before, 6);
        editor = test_editor_reopen(editor);
        recover(editor);
        const TarnWorld *world = tarn_editor_world(editor);
        assert_uint_in_range(tarn_world_entity_count(world), before + acknowledged, before + 6);
        uint32_t number = 0;
        TARN_EACH_IN_SCENE(entity, world) {
            assert_string_equal(tarn_entity_name(world, entity), test_format("%u", number++));
        }
        if (number > 30) {
            test_do(editor, "scene.new", "{'path': 'scenes/main.scene.json', 'overwrite': true, 'discard': true}");
        }
        test_do(editor, "scene.save", "{}");
    }
}
