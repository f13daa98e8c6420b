// Tests on cmocka that register themselves. A suite's program runs all its tests, or those whose name holds its
// argument.
//
// Each test gets an empty scratch folder, which is also the home of the XDG folders. The environment selects lavapipe
// with Vulkan validation, no display, and TARN_STRICT. Set TARN_TEST_KEEP to keep the folders, and TARN_LOG to see the
// log.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/json.h"

#include <tarn/math.h>

void test_register(const char *name, void (*run)(void));

// clang-format off
#define TEST(name)                                                                                                     \
    static void name(void);                                                                                            \
    TARN_AT_LOAD(register_##name) {                                                                                    \
        test_register(#name, name);                                                                                    \
    }                                                                                                                  \
    static void name(void)
// clang-format on

// Strings and documents from these helpers last until the test ends.
TarnArena *test_arena(void);
const char *test_format(const char *format, ...) TARN_PRINTF(1, 2);
// Turns each ' into ", for JSON that stays readable in C.
const char *test_quoted(const char *text);
// In the scratch folder. An absolute path stays as it is, here and below.
const char *test_path(const char *name);
// Returns the path.
const char *test_write(const char *name, const char *text);
const char *test_read(const char *name);
const TarnJson *test_json(const char *text);
// Follows a path such as "components.Transform.position.1", and fails the test if it leads nowhere.
const TarnJson *test_at(const TarnJson *value, const char *path);
const char *test_json_text(const TarnJson *value);
// In the checkout, in the build's bin folder, and in the outside test data.
const char *test_source_path(const char *name);
const char *test_program_path(const char *name);
const char *test_corpus_path(const char *name);
// How many entries of this severity that hold `part` the test has logged.
uint32_t test_log_count(TarnSeverity severity, const char *part);
// Runs when the test ends, passed or failed, newest first.
void test_defer(void (*cleanup)(void *object), void *object);

typedef struct TestRun {
    int status;
    const char *output;
    const char *errors;
} TestRun;

// Runs a program to its end. `arguments` ends with NULL; `input` may be NULL. A sanitizer or Vulkan report fails the
// test.
TestRun test_run(const char *const *arguments, const char *input);

void test_assert_near(double actual, double expected, double tolerance, const char *file, int line);
void test_assert_contains(const char *text, const char *part, const char *file, int line);
void test_assert_ok(bool succeeded, const TarnError *error, const char *file, int line);

#define assert_near(actual, expected, tolerance) test_assert_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected_x, expected_y, expected_z, tolerance)                                        \
    do {                                                                                                               \
        TarnVec3 compared = (actual);                                                                                  \
        assert_near(compared.x, expected_x, tolerance);                                                                \
        assert_near(compared.y, expected_y, tolerance);                                                                \
        assert_near(compared.z, expected_z, tolerance);                                                                \
    } while (0)
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
// For a call that fills a TarnError named `error`.
#define assert_ok(call) test_assert_ok(call, &error, __FILE__, __LINE__)
