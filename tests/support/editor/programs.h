// The built programs, run as their users run them.
#pragma once

#include "support/test.h"

#define TEST_RUN(...) test_run((const char *const[]){__VA_ARGS__, NULL}, NULL)
#define TEST_TARN(...) TEST_RUN(test_program_path("tarn"), __VA_ARGS__)
// An export loads Vulkan as a player's machine does, where there is no validation layer.
#define TEST_RUN_EXPORT(...) TEST_RUN("/usr/bin/env", "-u", "TARN_GPU_VALIDATION", __VA_ARGS__)

// Fails the test, with what the program said, unless it ended with this status. Returns the run.
TestRun test_expect_status(TestRun run, int status, const char *file, int line);
#define assert_status(run, status) test_expect_status(run, status, __FILE__, __LINE__)
// Has the TypeScript compiler installed once for the build folder, and not for this test alone.
void test_share_typescript(void);
// Without its end.
const char *test_last_line(const char *text);

// A `tarn serve` process. It is stopped when the test ends.
typedef struct TestServer TestServer;

TestServer *test_server_start(const char *project);
// As test_do: returns the result, and fails the test on an error.
const TarnJson *test_server_do(TestServer *server, const char *method, const char *format, ...) TARN_PRINTF(3, 4);
// Ends its input, and fails the test unless it then exits with success.
void test_server_stop(TestServer *server);

typedef struct TestPicture {
    int width;
    int height;
    const uint8_t *pixels; // RGBA
} TestPicture;

TestPicture test_picture_load(const char *path);
// The share of the pixels that pass the test, 0 to 1.
double test_picture_share(TestPicture picture, bool (*passes)(int red, int green, int blue));
// The share of the pixels that differ visibly.
double test_picture_difference(TestPicture first, TestPicture second);

// A display for real windows, as a value for DISPLAY, until the test ends. Skips the test without Xvfb and xdotool.
const char *test_virtual_display(void);
