// Runs each test in a Lua state of its own, on one editor that is put back between them.
#include "project/testing/runner.h"

#include "command/command.h"
#include "command/history.h"
#include "core/files.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/project.h"
#include "script/guest.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

#define DEFAULT_THRESHOLD 0.1
#define DEFAULT_TOLERANCE 0.005
#define LOG_LIMIT ((size_t)8 << 10)
#define LONGEST_PICTURE_NAME 100

extern const unsigned char tarn_test_library[];

typedef struct ExpectedError {
    const char *text;
    bool is_met;
} ExpectedError;

typedef struct Runner {
    TarnGuestHost host;
    TarnTestRun *run;
    TarnEditor *editor;
    const TarnTestLeg *leg;
    TarnTestPlace place;
    const char *start_scene;

    TarnTestResult result; // with no name while a file's tests are being listed
    TARN_ARRAY(const char *) declared;
    TARN_ARRAY(ExpectedError) expected;
    uint64_t log_start;
    uint64_t log_seen;
    TarnError game_error; // the first that was logged
} Runner;

static void add_failure(Runner *runner, const char *message) {
    tarn_buffer_format(&runner->result.failure, "%s%s", runner->result.failure.size > 0 ? "\n" : "", message);
}

static void note_entry(const TarnLogEntry *entry, void *context) {
    Runner *runner = context;
    TarnBuffer *log = &runner->result.log;
    runner->log_seen = entry->sequence;
    if (entry->severity > TARN_LOG_DEBUG) {
        tarn_buffer_format(log, "%s: %s\n", tarn_severity_names[entry->severity], entry->message);
    }
    if (log->size > LOG_LIMIT) {
        const char *kept = strchr(log->data + log->size - LOG_LIMIT / 2, '\n') + 1;
        size_t size = strlen(kept);
        memmove(log->data, kept, size);
        tarn_buffer_resize(log, size);
    }
    bool is_harmless = entry->severity != TARN_LOG_ERROR;
    for (uint32_t i = 0; entry->severity == TARN_LOG_ERROR && i < runner->expected.count; i++) {
        ExpectedError *expected = &runner->expected.items[i];
        if (strstr(entry->message, expected->text)) {
            expected->is_met = is_harmless = true;
        }
    }
    if (!is_harmless && !runner->game_error.message[0]) {
        tarn_fail(&runner->game_error, "an error was logged: %s", entry->message);
    }
}

static bool check_log(Runner *runner, TarnError *error) {
    if (runner->log_seen != tarn_log_latest()) {
        tarn_log_read(runner->log_seen, note_entry, runner);
    }
    return !runner->game_error.message[0] || tarn_fail(error, "%s", runner->game_error.message);
}

static TarnWorld *playing_world(TarnGuestHost *host) {
    TarnEditor *editor = ((Runner *)host)->editor;
    return tarn_editor_mode(editor) == TARN_MODE_EDIT ? NULL : tarn_editor_world(editor);
}

static void stop_play(Runner *runner) {
    if (playing_world(&runner->host)) {
        tarn_editor_execute(runner->editor, "play.stop", NULL, NULL, NULL, NULL);
    }
}

static const char *picture_path(Runner *runner, const char *folder, const char *name, const char *ending) {
    return tarn_arena_format(&runner->run->arena, "%s/%s%s", folder, name, ending);
}

static const char *picture_name(const TarnJson *parameters, TarnError *error) {
    const char *name = tarn_json_string(tarn_json_member(parameters, "name"), "");
    size_t length = 0;
    while (SDL_isalnum(name[length]) || name[length] == '_' || name[length] == '-') {
        length++;
    }
    if (length == 0 || length > LONGEST_PICTURE_NAME || name[length]) {
        tarn_fail(error, "a screenshot's name has up to %d letters, digits, _ and -", LONGEST_PICTURE_NAME);
        return NULL;
    }
    return name;
}

static bool compare_picture(Runner *runner, const char *name, const TarnJson *parameters, TarnError *error) {
    TarnArena *arena = &runner->run->arena;
    const char *directory = tarn_editor_directory(runner->editor);
    const char *reference = picture_path(runner, TARN_TEST_REFERENCES, name, ".png");
    const char *actual = picture_path(runner, TARN_TEST_OUTPUT, name, ".png");
    const char *difference = picture_path(runner, TARN_TEST_OUTPUT, name, ".diff.png");
    TarnPictureComparison comparison = {
        .reference = tarn_files_locate(arena, directory, reference, error),
        .actual = tarn_path_join(arena, directory, actual),
        .difference = tarn_path_join(arena, directory, difference),
        .threshold = tarn_json_number(tarn_json_member(parameters, "threshold"), DEFAULT_THRESHOLD),
        .tolerance = tarn_json_number(tarn_json_member(parameters, "tolerance"), DEFAULT_TOLERANCE),
    };
    TarnError cause;
    tarn_file_remove(comparison.difference, NULL);
    if (!comparison.reference || tarn_pictures_match(&comparison, &cause)) {
        return comparison.reference != NULL;
    }
    if (runner->run->update) {
        tarn_log(TARN_LOG_INFO, "%s is the new reference", reference);
        return tarn_directory_create(tarn_path_directory(arena, comparison.reference), error) &&
               tarn_file_copy(comparison.actual, comparison.reference, error);
    }
    const char *shown = tarn_file_info(comparison.difference).kind == TARN_FILE_REGULAR ? difference : actual;
    tarn_array_push(&runner->result.pictures, shown);
    add_failure(runner, tarn_arena_format(arena,
                                          "the screenshot \"%s\": %s. See %s; if it is right, update the "
                                          "references with --update",
                                          name, cause.message, shown));
    return true;
}

static const char *kept_text(Runner *runner, const TarnJson *parameters, const char *key) {
    return tarn_arena_text(&runner->run->arena, tarn_json_string(tarn_json_member(parameters, key), ""));
}

// What library.lua asks beside commands.
static bool serve(Runner *runner, const char *request, const TarnJson *parameters, TarnJsonWriter *result,
                  TarnError *error) {
    if (strcmp(request, "job") == 0) {
        tarn_json_begin_object(result, NULL);
        tarn_json_write_string(result, "file", runner->result.file);
        tarn_json_write_string(result, "name", runner->result.name);
        tarn_json_write_integer(result, "log", (int64_t)runner->log_start);
        tarn_json_end_object(result);
    } else if (strcmp(request, "has_quit") == 0) {
        tarn_json_write_bool(result, NULL, tarn_game_wants_to_quit(tarn_editor_world(runner->editor)));
    } else if (strcmp(request, "picture_path") == 0 || strcmp(request, "compare") == 0) {
        const char *name = picture_name(parameters, error);
        tarn_json_write_string(result, NULL, picture_path(runner, TARN_TEST_OUTPUT, name ? name : "", ".png"));
        return name && (strcmp(request, "compare") != 0 || compare_picture(runner, name, parameters, error));
    } else if (strcmp(request, "expect_error") == 0) {
        tarn_array_push(&runner->expected,
                        (ExpectedError){kept_text(runner, parameters, "text"),
                                        tarn_json_bool(tarn_json_member(parameters, "optional"), false)});
    } else if (strcmp(request, "declare") == 0 && !runner->result.name) {
        tarn_array_push(&runner->declared, kept_text(runner, parameters, "name"));
    } else if (strcmp(request, "stop") == 0) {
        stop_play(runner);
    }
    return true;
}

static bool answer(TarnGuestHost *host, const char *method, const TarnJson *parameters, TarnJsonWriter *result,
                   TarnError *error) {
    Runner *runner = (Runner *)host;
    bool answered = false;
    if (tarn_text_starts_with(method, "runner.")) {
        answered = serve(runner, strchr(method, '.') + 1, parameters, result, error);
    } else if (!runner->result.name && strcmp(method, "text.read") != 0) {
        tarn_fail(error, "no game runs while a file loads; do this inside test(\"name\", function() ... end)");
    } else if (strcmp(method, "project.test") == 0) {
        tarn_fail(error, "a test cannot run the tests");
    } else {
        answered = tarn_editor_execute(runner->editor, method, parameters, result, NULL, error) == TARN_STATUS_OK;
        if (answered && strcmp(method, "play.step") == 0) {
            runner->result.steps += (uint64_t)tarn_json_number(tarn_json_member(parameters, "steps"), 1);
        }
    }
    if (result->text.size == 0) {
        tarn_json_write_null(result, NULL);
    }
    return answered && check_log(runner, error);
}

static void put_back(Runner *runner) {
    TarnEditor *editor = runner->editor;
    stop_play(runner);
    bool has_history = tarn_history_count(editor) > 0;
    tarn_editor_execute_text(editor, "edit.jump", "{\"position\": 0}", NULL, NULL);
    if (has_history || !tarn_text_equal(tarn_editor_scene_path(editor), runner->start_scene)) {
        TarnRequest request = tarn_request_begin(editor, "scene.open");
        tarn_json_write_string(&request.parameters, "path", runner->start_scene);
        tarn_json_write_bool(&request.parameters, "discard", true);
        tarn_request_send(&request, NULL);
    }
    tarn_file_remove(runner->leg->user_folder, NULL);
}

static void begin(Runner *runner, const char *file, const char *name) {
    runner->result = (TarnTestResult){.file = file, .name = name, .seconds = tarn_seconds()};
    tarn_tests_tell_begun(runner->place, file, name ? name : "loads");
    runner->expected.count = 0;
    runner->game_error.message[0] = '\0';
    runner->log_start = runner->log_seen = tarn_log_latest();
}

// Loading is reported only if it fails. Returns whether it passed.
static bool finish(Runner *runner) {
    TarnTestResult *result = &runner->result;
    TarnError error;
    if (!check_log(runner, &error) && result->failure.size == 0) {
        add_failure(runner, error.message);
    }
    for (uint32_t i = 0; i < runner->expected.count && result->failure.size == 0; i++) {
        if (!runner->expected.items[i].is_met) {
            tarn_fail(&error, "the expected error \"%s\" did not come", runner->expected.items[i].text);
            add_failure(runner, error.message);
        }
    }
    bool passed = result->failure.size == 0;
    bool is_repeated = runner->place.file == 0 && runner->leg->after.file > 0;
    if ((result->name || !passed) && !is_repeated) {
        result->name = result->name ? result->name : "loads";
        result->seconds = tarn_seconds() - result->seconds;
        runner->run->report(result);
        tarn_tests_tell_result(result);
    }
    tarn_test_result_free(result);
    return passed;
}

static bool run_program(Runner *runner, const char *file, const char *name) {
    TarnBuffer failure = {0};
    begin(runner, file, name);
    if (!tarn_guest_run(&runner->host, (const char *)tarn_test_library, &failure)) {
        add_failure(runner, tarn_buffer_text(&failure));
    }
    tarn_buffer_free(&failure);
    put_back(runner);
    return finish(runner);
}

static void run_file(Runner *runner, const char *file, uint32_t number) {
    TarnTestRun *run = runner->run;
    TarnTestPlace after = runner->leg->after;
    if (number < after.file || (number == after.file && after.test == 0)) {
        return;
    }
    runner->declared.count = 0;
    runner->place = (TarnTestPlace){number, 0};
    uint32_t count = run_program(runner, file, NULL) ? runner->declared.count : 0;
    for (uint32_t i = number == after.file ? after.test : 0; i < count; i++) {
        const char *name = runner->declared.items[i];
        runner->place.test = i + 1;
        if (!run->filter ||
            tarn_text_contains_folded(tarn_arena_format(&run->arena, "%s: %s", file, name), run->filter)) {
            run_program(runner, file, name);
        }
    }
}

static bool run_files(Runner *runner, TarnError *error) {
    TarnTestRun *run = runner->run;
    if (!tarn_project_open_start_scene(runner->editor, error)) {
        return false;
    }
    runner->start_scene = tarn_editor_scene_path(runner->editor);
    runner->start_scene = runner->start_scene ? tarn_arena_text(&run->arena, runner->start_scene) : NULL;
    tarn_editor_update(runner->editor, 0);
    tarn_editor_catch_up(runner->editor);
    finish(runner);
    TarnDirectory folder = {0};
    tarn_directory_list(&run->arena,
                        tarn_path_join(&run->arena, tarn_editor_directory(runner->editor), TARN_TEST_FOLDER), &folder,
                        NULL);
    for (uint32_t i = 0; i < folder.count; i++) {
        const TarnDirectoryEntry *entry = &folder.entries[i];
        if (entry->kind == TARN_FILE_REGULAR && entry->name[0] != '.' && tarn_text_ends_with(entry->name, ".lua")) {
            run_file(runner, tarn_path_join(&run->arena, TARN_TEST_FOLDER, entry->name), i + 1);
        }
    }
    tarn_tests_tell_begun((TarnTestPlace){0}, TARN_PROJECT_FILE, "closes");
    return true;
}

bool tarn_tests_run_leg(const TarnTestLeg *leg, TarnError *error) {
    Runner runner = {.host = {answer, playing_world}, .run = leg->run, .leg = leg};
    begin(&runner, TARN_PROJECT_FILE, NULL);
    runner.editor = tarn_project_open(leg->directory, error);
    bool ran = runner.editor && run_files(&runner, error);
    tarn_editor_destroy(runner.editor);
    tarn_array_free(&runner.declared);
    tarn_array_free(&runner.expected);
    return ran;
}
