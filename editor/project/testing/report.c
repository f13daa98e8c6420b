// A run's results as JUnit XML and as JSON.
#include "project/testing/testing.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

static void append_escaped(TarnBuffer *text, const char *raw, size_t size) {
    while (size > 0) {
        uint32_t letter = SDL_StepUTF8(&raw, &size);
        if (letter == 0) {
            break;
        }
        bool is_allowed = (letter >= ' ' && letter != 0xfffe && letter != 0xffff) || letter == '\n' || letter == '\t';
        char bytes[4];
        if (letter == '<' || letter == '>' || letter == '&' || letter == '"') {
            tarn_buffer_format(text, "&#%u;", letter);
        } else {
            tarn_buffer_append(text, bytes, (size_t)(SDL_UCS4ToUTF8(is_allowed ? letter : 0xfffd, bytes) - bytes));
        }
    }
}

static void append_attribute(TarnBuffer *text, const char *name, const char *value) {
    tarn_buffer_format(text, " %s=\"", name);
    append_escaped(text, value, strcspn(value, "\n"));
    tarn_buffer_append_text(text, "\"");
}

static void write_case(TarnBuffer *text, const TarnTestResult *result) {
    tarn_buffer_append_text(text, "    <testcase");
    append_attribute(text, "classname", result->file);
    append_attribute(text, "name", result->name);
    append_attribute(text, "file", result->file);
    tarn_buffer_format(text, " time=\"%s\">\n", tarn_fixed_text(result->seconds, 3).text);
    if (result->failure.size > 0) {
        tarn_buffer_append_text(text, "      <failure");
        append_attribute(text, "message", result->failure.data);
        tarn_buffer_append_text(text, ">");
        append_escaped(text, result->failure.data, result->failure.size);
        tarn_buffer_append_text(text, "</failure>\n");
    }
    if (result->log.size > 0) {
        tarn_buffer_append_text(text, "      <system-out>");
        append_escaped(text, result->log.data, result->log.size);
        tarn_buffer_append_text(text, "</system-out>\n");
    }
    tarn_buffer_append_text(text, "    </testcase>\n");
}

void tarn_test_run_write_junit(const TarnTestRun *run, TarnBuffer *text) {
    tarn_buffer_format(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%u\" failures=\"%u\">\n",
                       run->results.count, run->failed);
    const TarnTestResult *results = run->results.items;
    for (uint32_t first = 0, end = 0; first < run->results.count; first = end) {
        uint32_t failed = 0;
        double seconds = 0;
        for (; end < run->results.count && strcmp(results[end].file, results[first].file) == 0; end++) {
            failed += results[end].failure.size > 0;
            seconds += results[end].seconds;
        }
        tarn_buffer_append_text(text, "  <testsuite");
        append_attribute(text, "name", results[first].file);
        tarn_buffer_format(text, " tests=\"%u\" failures=\"%u\" errors=\"0\" time=\"%s\">\n", end - first, failed,
                           tarn_fixed_text(seconds, 3).text);
        for (uint32_t i = first; i < end; i++) {
            write_case(text, &results[i]);
        }
        tarn_buffer_append_text(text, "  </testsuite>\n");
    }
    tarn_buffer_append_text(text, "</testsuites>\n");
}

void tarn_test_run_write_json(const TarnTestRun *run, TarnBuffer *text) {
    TarnJsonWriter writer = {.text = *text, .pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "passed", run->results.count - run->failed);
    tarn_json_write_integer(&writer, "failed", run->failed);
    tarn_json_begin_array(&writer, "tests");
    for (uint32_t i = 0; i < run->results.count; i++) {
        const TarnTestResult *result = &run->results.items[i];
        tarn_json_begin_object(&writer, NULL);
        tarn_json_write_string(&writer, "file", result->file);
        tarn_json_write_string(&writer, "name", result->name);
        tarn_json_write_bool(&writer, "passed", result->failure.size == 0);
        tarn_json_write_integer(&writer, "steps", (int64_t)result->steps);
        if (result->failure.size > 0) {
            tarn_json_write_string(&writer, "failure", result->failure.data);
            tarn_json_write_string(&writer, "log", tarn_buffer_text(&result->log));
            tarn_json_begin_array(&writer, "pictures");
            for (uint32_t j = 0; j < result->pictures.count; j++) {
                tarn_json_write_string(&writer, NULL, result->pictures.items[j]);
            }
            tarn_json_end_array(&writer);
        }
        tarn_json_end_object(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    *text = writer.text;
}
