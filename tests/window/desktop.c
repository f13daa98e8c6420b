#include "desktop.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Only a failing test waits this long.
#define PATIENCE_SECONDS 90
#define POLLS_A_SECOND 10
#define EXIT_SKIPPED 77

static pid_t program;
static const char *window;

static void clean_up(void *unused) {
    (void)unused;
    if (program) {
        kill(program, SIGKILL);
        waitpid(program, NULL, 0);
        program = 0;
    }
    unsetenv("DISPLAY");
}

static void pause_briefly(void) {
    usleep(1000000 / POLLS_A_SECOND);
}

static void find_window(void) {
    for (int poll = 0; poll < PATIENCE_SECONDS * POLLS_A_SECOND; poll++) {
        TestRun run = TEST_RUN("xdotool", "search", "--onlyvisible", "--name", "Tarn$");
        if (run.status == 0) {
            window = test_last_line(run.output);
            return;
        }
        pause_briefly();
    }
    fail_msg("no window appeared\n%s", test_read("tarn.log"));
}

void desktop_start(const char *project) {
    desktop_start_with((const char *const[]){project, NULL});
}

void desktop_start_with(const char *const *given) {
    if (!getenv("DISPLAY")) {
        setenv("DISPLAY", test_virtual_display(), 1);
        test_defer(clean_up, NULL);
    }
    // The desktop's file dialog is whatever the test has put in its bin folder. With none, the editor uses its own.
    const char *arguments[24] = {"env",
                                 "SDL_VIDEO_DRIVER=x11",
                                 "SDL_FILE_DIALOG_DRIVER=zenity",
                                 test_format("PATH=%s", test_path("bin")),
                                 "TARN_LOG=debug",
                                 test_format("HOME=%s", test_path("")),
                                 test_program_path("tarn")};
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    while (*given) {
        arguments[count++] = *given++;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, test_path("tarn.log"), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    int failure = posix_spawnp(&program, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(failure, 0);
    find_window();
    XDOTOOL("windowfocus", "--sync", window);
}

const char *desktop_finish(void) {
    int status = 0;
    for (int poll = 0; waitpid(program, &status, WNOHANG) == 0; poll++) {
        if (poll == PATIENCE_SECONDS * POLLS_A_SECOND) {
            fail_msg("the program did not end\n%s", test_read("tarn.log"));
        }
        pause_briefly();
    }
    program = 0;
    const char *log = test_read("tarn.log");
    if (status != 0 || strstr(log, "VUID-") || strstr(log, "SYNC-HAZARD") || strstr(log, "runtime error")) {
        fail_msg("the program ended with wait status %d\n%s", status, log);
    }
    return log;
}

void desktop_signal(int number) {
    assert_int_equal(kill(program, number), 0);
}

void desktop_point(TarnVec2 point) {
    XDOTOOL("mousemove", "--window", window, test_format("%d", (int)point.x), test_format("%d", (int)point.y));
}

void desktop_click(TarnVec2 point) {
    desktop_point(point);
    XDOTOOL("click", "1");
}

void desktop_resize(int width, int height) {
    XDOTOOL("windowsize", "--sync", window, test_format("%d", width), test_format("%d", height));
}

void desktop_await_title(const char *title) {
    const char *shown = "";
    for (int poll = 0; poll < PATIENCE_SECONDS * POLLS_A_SECOND; poll++) {
        TestRun run = TEST_RUN("xdotool", "getwindowname", window);
        shown = test_last_line(run.output);
        if (run.status != 0 || strcmp(shown, title) == 0) {
            break;
        }
        pause_briefly();
    }
    if (strcmp(shown, title) != 0) {
        fail_msg("the title is \"%s\" and not \"%s\"\n%s", shown, title, test_read("tarn.log"));
    }
}

static bool is_installed(const char *name) {
    bool found = false;
    for (const char *folder = getenv("PATH"); folder && *folder && !found;) {
        size_t length = strcspn(folder, ":");
        char *path = tarn_text_format("%.*s/%s", (int)length, folder, name);
        found = access(path, X_OK) == 0;
        tarn_free(path);
        folder += length + (folder[length] != '\0');
    }
    return found;
}

// Tests that are skipped one by one would let the suite count as passed.
TARN_AT_LOAD(skip_the_suite_without_a_display_server) {
    if (!is_installed("Xvfb") || !is_installed("xdotool")) {
        print_message("Skipped: these tests need Xvfb and xdotool.\n");
        exit(EXIT_SKIPPED);
    }
}
