// Gathers the results of the copies that run the tests, and starts another after a crash.
#include "core/bytes.h"
#include "core/platform.h"
#include "core/platform_isolate.h"
#include "project/project.h"
#include "project/testing/runner.h"
#include "render/device.h"

#include <SDL3/SDL_stdinc.h>

// Each message begins with one of these letters.
enum {
    BEGUN = 'B',
    RESULT = 'R',
    ENDED = 'E',
};

static TarnBuffer message_of(char letter) {
    TarnBuffer message = {0};
    TARN_WRITE_BYTES(&message, letter);
    return message;
}

static void tell(TarnBuffer *message) {
    tarn_copy_say(message->data, message->size);
    tarn_buffer_free(message);
}

void tarn_tests_tell_begun(TarnTestPlace place, const char *file, const char *name) {
    TarnBuffer message = message_of(BEGUN);
    double now = tarn_seconds();
    TARN_WRITE_BYTES(&message, place);
    TARN_WRITE_BYTES(&message, now);
    tarn_bytes_write_text(&message, file);
    tarn_bytes_write_text(&message, name);
    tell(&message);
}

void tarn_tests_tell_result(const TarnTestResult *result) {
    TarnBuffer message = message_of(RESULT);
    TARN_WRITE_BYTES(&message, result->steps);
    TARN_WRITE_BYTES(&message, result->seconds);
    tarn_bytes_write_text(&message, tarn_buffer_text(&result->failure));
    tarn_bytes_write_text(&message, tarn_buffer_text(&result->log));
    for (uint32_t i = 0; i < result->pictures.count; i++) {
        tarn_bytes_write_text(&message, result->pictures.items[i]);
    }
    tarn_bytes_write_text(&message, "");
    tell(&message);
}

static void run_leg(void *leg) {
    TarnError error;
    bool ran = tarn_tests_run_leg(leg, &error);
    tarn_gpu_close();
    TarnBuffer message = message_of(ENDED);
    tarn_bytes_write_text(&message, ran ? "" : error.message);
    tell(&message);
}

static const char *read_text(TarnTestRun *run, TarnByteReader *reader) {
    return tarn_arena_text(&run->arena, tarn_bytes_read_text(reader));
}

static void read_result(TarnTestRun *run, TarnByteReader *reader, TarnTestResult result) {
    TARN_READ_BYTES(reader, result.steps);
    TARN_READ_BYTES(reader, result.seconds);
    tarn_buffer_append_text(&result.failure, tarn_bytes_read_text(reader));
    tarn_buffer_append_text(&result.log, tarn_bytes_read_text(reader));
    for (const char *picture; (picture = read_text(run, reader))[0];) {
        tarn_array_push(&result.pictures, picture);
    }
    run->failed += result.failure.size > 0;
    tarn_array_push(&run->results, result);
}

// Returns whether tests may be left. Sets `refusal` if none could be run.
static bool supervise(TarnTestLeg *leg, const char **refusal) {
    TarnTestRun *run = leg->run;
    TarnBuffer said = {0};
    TarnError cause = {"exited"};
    bool survived = tarn_run_copy(run_leg, leg, &said, &cause);
    TarnByteReader reader = {.next = said.data, .left = said.size};
    TarnTestResult last = {.file = TARN_PROJECT_FILE, .name = "loads", .seconds = tarn_seconds()};
    const char *ending = NULL;
    leg->after = (TarnTestPlace){0};
    for (char letter; TARN_READ_BYTES(&reader, letter);) {
        if (letter == BEGUN) {
            TARN_READ_BYTES(&reader, leg->after);
            TARN_READ_BYTES(&reader, last.seconds);
            last.file = read_text(run, &reader);
            last.name = read_text(run, &reader);
        } else if (letter == RESULT) {
            read_result(run, &reader, last);
        } else {
            ending = read_text(run, &reader);
        }
    }
    tarn_buffer_free(&said);
    if (survived && ending) {
        *refusal = ending[0] ? ending : NULL;
        return false;
    }
    tarn_file_remove(leg->user_folder, NULL);
    tarn_buffer_format(&last.failure, "the game %s", cause.message);
    last.seconds = tarn_seconds() - last.seconds;
    run->failed++;
    tarn_array_push(&run->results, last);
    run->report(&last);
    return leg->after.file > 0;
}

bool tarn_tests_run(TarnTestRun *run, const char *project, TarnError *error) {
    TarnTestLeg leg = {.run = run, .directory = tarn_project_locate(&run->arena, project, error)};
    if (!leg.directory) {
        return false;
    }
    TarnId unique;
    tarn_entropy(&unique, sizeof unique);
    leg.user_folder =
        tarn_arena_format(&run->arena, "%s/" TARN_TEST_OUTPUT "/player-%s", leg.directory, tarn_id_text(unique).text);
    SDL_setenv_unsafe("XDG_DATA_HOME", leg.user_folder, true);
    const char *refusal = NULL;
    while (supervise(&leg, &refusal)) {
    }
    if (refusal) {
        return tarn_fail(error, "%s", refusal);
    }
    return run->results.count > 0 || !run->filter || tarn_fail(error, "no test matches \"%.100s\"", run->filter);
}

void tarn_test_result_free(TarnTestResult *result) {
    tarn_buffer_free(&result->failure);
    tarn_buffer_free(&result->log);
    tarn_array_free(&result->pictures);
}

void tarn_test_run_free(TarnTestRun *run) {
    for (uint32_t i = 0; i < run->results.count; i++) {
        tarn_test_result_free(&run->results.items[i]);
    }
    tarn_array_free(&run->results);
    tarn_arena_free(&run->arena);
}
