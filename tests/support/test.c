#include "support/test.h"

#include "core/json_writer.h"
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"
#include "render/device.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Registered {
    const char *name;
    void (*run)(void);
} Registered;

typedef struct Cleanup {
    void (*run)(void *object);
    void *object;
} Cleanup;

static TARN_ARRAY(Registered) registered;
static TARN_ARRAY(Cleanup) cleanups;
static TarnArena arena;
static const char *scratch;
static uint64_t log_start;

void test_register(const char *name, void (*run)(void)) {
    tarn_array_push(&registered, (Registered){name, run});
}

void test_defer(void (*cleanup)(void *object), void *object) {
    tarn_array_push(&cleanups, (Cleanup){cleanup, object});
}

TarnArena *test_arena(void) {
    return &arena;
}

static const char *keep(TarnBuffer *text) {
    const char *kept = tarn_arena_copy(&arena, text->data, text->size);
    tarn_buffer_free(text);
    return kept;
}

const char *test_format(const char *format, ...) {
    TarnBuffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return keep(&text);
}

const char *test_quoted(const char *text) {
    char *copy = tarn_arena_text(&arena, text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

const char *test_path(const char *name) {
    return tarn_path_join(&arena, scratch, name);
}

const char *test_write(const char *name, const char *text) {
    TarnError error;
    assert_ok(tarn_file_save_unsynced(test_path(name), text, strlen(text), &error));
    return test_path(name);
}

const char *test_read(const char *name) {
    TarnError error;
    TarnBuffer text = {0};
    assert_ok(tarn_file_read(test_path(name), TARN_JSON_MAX_SIZE, &text, &error));
    return keep(&text);
}

static void free_document(void *document) {
    tarn_json_free(document);
}

const TarnJson *test_json(const char *text) {
    TarnError error;
    TarnJsonDocument *document = TARN_ARENA_NEW(&arena, TarnJsonDocument, 1);
    if (!tarn_json_parse(document, "text", text, strlen(text), &error)) {
        fail_msg("%s in: %.2000s", error.message, text);
    }
    test_defer(free_document, document);
    return document->root;
}

const char *test_json_text(const TarnJson *value) {
    TarnJsonWriter writer = {0};
    tarn_json_write_value(&writer, NULL, value);
    return keep(&writer.text);
}

const TarnJson *test_at(const TarnJson *value, const char *path) {
    const TarnJson *found = value;
    for (const char *rest = path; *rest;) {
        size_t length = strcspn(rest, ".");
        const char *key = tarn_arena_copy(&arena, rest, length);
        found = tarn_json_is(found, TARN_JSON_ARRAY) ? tarn_json_at(found, strtoul(key, NULL, 10))
                                                     : tarn_json_member(found, key);
        rest += length + (rest[length] == '.');
    }
    if (!found) {
        fail_msg("no \"%s\" in %.2000s", path, test_json_text(value));
    }
    return found;
}

const char *test_source_path(const char *name) {
    return tarn_path_join(&arena, TARN_SOURCE_DIRECTORY, name);
}

const char *test_program_path(const char *name) {
    return tarn_path_normalize(&arena, test_format("%s/../../bin/%s", tarn_program_path(), name));
}

const char *test_corpus_path(const char *name) {
    const char *corpus = getenv("TARN_CORPUS");
    if (!corpus) {
        fail_msg("%s", "TARN_CORPUS is not set: run `make corpus CORPUS=DIR`");
    }
    return tarn_path_join(&arena, corpus ? corpus : "", name);
}

typedef struct LogSearch {
    TarnSeverity severity;
    const char *part;
    uint32_t count;
} LogSearch;

static void count_entry(const TarnLogEntry *entry, void *context) {
    LogSearch *search = context;
    search->count += entry->severity == search->severity && strstr(entry->message, search->part);
}

uint32_t test_log_count(TarnSeverity severity, const char *part) {
    LogSearch search = {severity, part, 0};
    tarn_log_read(log_start, count_entry, &search);
    return search.count;
}

static void fail_on_report(const char *program, const char *text) {
    static const char *const reports[] = {"Sanitizer", "runtime error:", "VUID-", "Validation Error", "fatal: "};
    for (size_t i = 0; i < TARN_COUNT(reports); i++) {
        if (strstr(text, reports[i])) {
            fail_msg("%s reported:\n%.8000s", program, text);
        }
    }
}

TestRun test_run(const char *const *arguments, const char *input) {
    const char *streams[] = {test_write(".run/input", input ? input : ""), test_write(".run/output", ""),
                             test_write(".run/errors", "")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, streams[stream], stream == 0 ? O_RDONLY : O_WRONLY, 0);
    }
    // Programs report to stderr as they would for a user.
    TARN_ARRAY(char *) variables = {0};
    for (char **variable = environ; *variable; variable++) {
        if (strcmp(*variable, "TARN_LOG=off") != 0) {
            tarn_array_push(&variables, *variable);
        }
    }
    tarn_array_push(&variables, NULL);
    pid_t child = 0;
    int cause = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, variables.items);
    posix_spawn_file_actions_destroy(&actions);
    tarn_array_free(&variables);
    if (cause != 0) {
        fail_msg("cannot run %s: %s", arguments[0], strerror(cause));
    }
    int status = 0;
    waitpid(child, &status, 0);
    TestRun run = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), test_read(streams[1]),
                   test_read(streams[2])};
    fail_on_report(arguments[0], run.errors);
    return run;
}

void test_assert_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_msg("%s:%d: %.9g is not within %g of %.9g", file, line, actual, tolerance, expected);
    }
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        fail_msg("%s:%d: no \"%s\" in: %.4000s", file, line, part, text ? text : "NULL");
    }
}

void test_assert_ok(bool succeeded, const TarnError *error, const char *file, int line) {
    if (!succeeded) {
        fail_msg("%s:%d: %s", file, line, error->message);
    }
}

static int begin_test(void **state) {
    (void)state;
    static const char *const homes[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"};
    const char *temporary = getenv("TMPDIR");
    char *pattern = tarn_path_join(&arena, temporary ? temporary : "/tmp", "tarn-test-XXXXXX");
    if (!mkdtemp(pattern)) {
        return 1;
    }
    scratch = tarn_file_real_path(&arena, pattern);
    for (size_t i = 0; i < TARN_COUNT(homes); i++) {
        setenv(homes[i], test_path(test_format(".home/%s", homes[i])), 1);
    }
    log_start = tarn_log_latest();
    return 0;
}

static int end_test(void **state) {
    (void)state;
    while (cleanups.count > 0) {
        Cleanup cleanup = cleanups.items[--cleanups.count];
        cleanup.run(cleanup.object);
    }
    if (getenv("TARN_TEST_KEEP")) {
        print_message("kept %s\n", scratch);
    } else {
        tarn_file_remove(scratch, NULL);
    }
    tarn_arena_free(&arena);
    return 0;
}

static void run_test(void **state) {
    ((const Registered *)*state)->run();
}

static void prepare_environment(void) {
    const char *driver = TARN_TOOLS_DIRECTORY "/share/vulkan/icd.d/lvp_icd.x86_64.json";
    if (tarn_file_info(driver).kind == TARN_FILE_REGULAR) {
        setenv("VK_DRIVER_FILES", driver, 0);
        setenv("VK_LAYER_PATH", TARN_TOOLS_DIRECTORY "/share/vulkan/explicit_layer.d", 0);
    }
    // Suites share compiled shaders, which lavapipe is slow to make.
    setenv("MESA_SHADER_CACHE_DIR", test_program_path("../shader_cache"), 0);
    setenv("TARN_GPU_VALIDATION", "1", 0);
    setenv("TARN_STRICT", "1", 1);
    setenv("TARN_LOG", "off", 0);
    setenv("LSAN_OPTIONS", "print_suppressions=0:suppressions=" TARN_SOURCE_DIRECTORY "/tests/support/leaks.txt", 0);
    setenv("UBSAN_OPTIONS", "print_stacktrace=1", 0);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
}

// The sanitizers read their variables before main, so this program gives them the same settings through their hooks.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_options(void) {
    return "print_suppressions=0:suppressions=" TARN_SOURCE_DIRECTORY "/tests/support/leaks.txt";
}

const char *__ubsan_default_options(void) {
    return "print_stacktrace=1";
}

// NOLINTEND(bugprone-reserved-identifier)

int main(int count, char **arguments) {
    prepare_environment();
    TARN_ARRAY(struct CMUnitTest) tests = {0};
    for (uint32_t i = 0; i < registered.count; i++) {
        Registered *test = &registered.items[i];
        if (count < 2 || strstr(test->name, arguments[1])) {
            tarn_array_push(&tests, (struct CMUnitTest){test->name, run_test, begin_test, end_test, test});
        }
    }
    int failed = tests.count > 0
                     ? _cmocka_run_group_tests(tarn_path_name(arguments[0]), tests.items, tests.count, NULL, NULL)
                     : 1;
    tarn_array_free(&tests);
    tarn_gpu_close();
    return failed != 0;
}
